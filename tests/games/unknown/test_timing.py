"""Exact time in a game without a profile or a known layout, on the demo under another title."""

import numpy as np
import pytest

from linkcable.console.buttons import GAME_BOY_PAD, Button
from linkcable.console.cartridge import load_cartridge
from linkcable.console.script import parse_script
from linkcable.console.timing import play_timed
from linkcable.games.demo import DEMO_GB
from linkcable.games.generic import GenericProfile
from linkcable.games.profile import Context
from linkcable.games.unknown.profile import UnknownGameProfile
from linkcable.server.guide import load_guide
from tests.support.playing import demo_variant, entries, ok
from tests.vision.film import Film, field, opened

A, RIGHT, NONE = Button.A, Button.RIGHT, Button.NONE
TOOLS = {"assisted": ("press", "buttons"), "vision": ("raw_input", "inputs")}


def send(session, script, **more):
    """The reply to a script, and the frames that the log holds for it."""
    tool, argument = TOOLS[session.mode]
    return ok(session, tool, **{argument: script}, **more), entries(session.path)[-1].frames_run


@pytest.fixture(params=TOOLS)
def unknown(request, open_session, tmp_path):
    return lambda title="OTHER", **options: open_session(
        demo_variant(tmp_path / "game.gb", title), mode=request.param, scale=1, **options
    )


@pytest.mark.parametrize("title", ["OTHER", "TETRIS"])
def test_a_script_that_ends_in_a_hold_or_a_wait_runs_exactly_its_frames(unknown, title):
    session = unknown(title)
    for script, told, frames in [
        ("W200", "Ran 200 frames.", 200),
        ("START W10", "Ran 14 frames.", 14),
        ("A:4 W10", "Ran 14 frames.", 14),
        ("RIGHT:7 RIGHT+A:3", "Ran 10 frames, and 1 with the pad released.", 11),
    ]:
        reply, ran = send(session, script)
        assert (reply.summary[: len(told)], ran) == (told, frames)


def test_a_tap_waits_for_the_game_and_says_how_long(unknown):
    session = unknown()
    send(session, "W200")
    reply, ran = send(session, "START")
    assert ran > 30
    assert f"Ran {ran} frames." in reply.summary


def test_a_wait_is_not_counted_as_a_press(open_session, tmp_path):
    session = open_session(demo_variant(tmp_path / "game.gb", "OTHER"))
    assert send(session, "W200 START")[0].summary.startswith("Made 1 press.")


def test_a_strip_comes_only_when_asked_for_and_something_moved(unknown):
    session = unknown()
    send(session, "W200 START W150")
    assert "Nothing moved" in send(session, "B:1 W3", strip=True)[0].summary
    reply, ran = send(session, "RIGHT:24 W8", strip=True)
    assert ("frames 8, 16, 24, 32" in reply.summary, ran, len(reply.pictures)) == (True, 32, 2)
    assert np.array_equal(opened(reply.pictures[-1])[:, -160:], session.console.frame())
    assert len(send(session, "LEFT:24 W8")[0].pictures) == 1


@pytest.mark.parametrize("mode", TOOLS)
@pytest.mark.parametrize("is_known", [True, False])
def test_no_settle_turns_all_waiting_off(open_session, tmp_path, mode, is_known):
    session = open_session(None if is_known else demo_variant(tmp_path / "game.gb"), mode=mode, settle=False)
    assert [send(session, script)[1] for script in ("W200", "START", "DOWN*2")] == [200, 5, 13]
    assert "Nothing waits" in session.tools[TOOLS[mode][0]].description


class Pad(list):
    def run(self, frames, buttons=NONE, *, draw=False):
        self.append((frames, buttons))


@pytest.mark.parametrize(
    ("script", "held"),
    [
        ("RIGHT:9 RIGHT+A:5 W1", [(9, RIGHT), (5, RIGHT | A), (1, NONE)]),
        ("A*2 W5", [(4, A), (4, NONE), (4, A), (5, NONE)]),
        ("A:4*2", [(3, A), (1, NONE), (4, A), (1, NONE)]),
    ],
)
def test_holds_run_into_each_other_and_repeats_stay_separate_presses(script, held):
    pad = Pad()
    play_timed(pad, parse_script(script, GAME_BOY_PAD), lambda: False)
    assert pad == held


def runner(film):
    """It scrolls until B is pressed."""
    return field(0 if Button.B in film.presses else film.time // 4 % 250, player=False)


def on_film(profile, film):
    return profile(Context(load_cartridge(DEMO_GB), film)).press


@pytest.mark.parametrize("first", ["A", "W200"])
@pytest.mark.parametrize("mode", TOOLS)
def test_in_a_game_seen_not_to_rest_a_tap_is_brief_until_it_rests_again(mode, first):
    film = Film(runner)
    press = film.vision(None, scale=1).raw_input if mode == "vision" else on_film(UnknownGameProfile, film)

    def cost(script):
        before = film.time
        return press(script).summary, film.time - before

    press(first)
    summary, frames = cost("A")
    assert ("still moving" in summary, frames < 30) == (True, True)
    assert cost("A*3")[1] < 90
    press("B W40")
    summary, frames = cost("A")
    assert ("still moving" in summary, frames > 30) == (False, True)


def test_a_plug_in_keeps_waiting_for_as_long_as_it_says():
    class Patient(GenericProfile):
        settle_frames = 400

    film = Film(runner)
    press = on_film(Patient, film)
    press("A:4")
    press("A:4")
    assert film.time == 2 * 404


def test_the_guides_and_tools_of_an_unknown_game_teach_no_other_game(unknown):
    session = unknown()
    guide = load_guide(session.mode, None, session.short_guide, session.whole_guide)
    said = " ".join([guide.instructions, guide.text, *(tool.description for tool in session.tools.values())])
    assert not [word for word in ("Viridian", "Pokémon", "battle", "TACKLE", "talk(", "ledge") if word in said]
    assert all(
        "exactly its frames" in text for text in (guide.instructions, session.tools[TOOLS[session.mode][0]].description)
    )
