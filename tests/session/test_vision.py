import shutil

import pytest

from linkcable.games.demo import DEMO_GBA
from linkcable.games.demo.scorer import DemoScorer
from linkcable.observation import Event
from linkcable.players.demo import WINNING_MILESTONE, play_vision
from linkcable.session.modes.vision import PadAndScreen
from tests.support.consoles import system_core
from tests.support.mgba import HOST, Mgba, free_port
from tests.support.playing import entries, ok, refusal

TOOLS = ["screenshot", "walk", "raw_input", "process_dialogue", "read_journal", "write_journal"]


def test_a_gba_cartridge_gets_exactly_the_vision_tools_whatever_its_name(open_session, tmp_path):
    session = open_session(shutil.copyfile(DEMO_GBA, tmp_path / "misnamed.gb"), core=system_core())
    assert list(session.tools) == TOOLS


def test_vision_code_gets_a_pad_and_a_screen_and_no_memory(open_session):
    handed = PadAndScreen(open_session().console)
    assert [name for name in dir(handed) if not name.startswith("__")] == ["frame", "pixels", "run"]


def test_no_reply_depends_on_the_referee(open_session, monkeypatch):
    def play(name):
        session = open_session(mode="vision", session_name=name)
        play_vision(session)
        refusal(session, "raw_input", inputs="JUMP")
        ok(session, "read_journal")
        pictures = [path.read_bytes() for path in sorted(session.path.rglob("*.png"))]
        return (
            [str(each) for each in session.metrics.milestones],
            [each.reply for each in entries(session.path)],
            pictures,
        )

    seen, *replies = play("honest")
    monkeypatch.setattr(DemoScorer, "look", lambda scorer: [Event("story", "Invented")])
    invented, *same_replies = play("lying")
    assert WINNING_MILESTONE in seen
    assert invented == ["story: Invented"]
    assert replies == same_replies


def test_a_wrong_call_still_shows_the_screen(open_session):
    session = open_session(mode="vision")
    ok(session, "screenshot")
    reply = session.call("raw_input", inputs="L")
    assert (reply.is_error, len(reply.pictures)) == (True, 1)


def test_before_desktop_mgba_runs_a_call_says_how_to_connect_it(open_session):
    session = open_session(mgba_host=HOST, mgba_port=free_port())
    assert list(session.tools) == TOOLS
    assert "Scripting" in refusal(session, "screenshot")


@pytest.fixture
def mgba(tmp_path):
    with Mgba(tmp_path / "mgba", DEMO_GBA) as running:
        yield running


def test_desktop_sessions_keep_their_own_saves_and_resume(mgba, open_session):
    def desktop(name, **options):
        return open_session(mgba_port=mgba.port, session_name=name, **options)

    with desktop("winner") as winner:
        play_vision(winner)
        ok(winner, "write_journal", content="Won.")
        assert str(winner.metrics.milestones[-1]) == WINNING_MILESTONE
        assert not winner.metrics.conditions.verifiable
        save, screen = winner.path / "game.sav", ok(winner, "screenshot").view
    won = save.read_bytes()
    with desktop("other") as other:
        assert "saved game" not in ok(other, "raw_input", inputs="W60 START").text
    with desktop("winner", resume=True) as again:
        assert ok(again, "screenshot").view == screen
        assert again.console.battery() == won
    with desktop("winner") as anew:
        assert "saved game" in ok(anew, "raw_input", inputs="W60 START").text
        mgba.stop()
        assert "mGBA" in refusal(anew, "screenshot")
        assert ok(anew, "read_journal").view.startswith("Won.")
    assert save.read_bytes() == won
