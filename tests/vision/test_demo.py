"""Vision mode on both builds of the demo, through MCP, checked against memory."""

import random
from difflib import SequenceMatcher
from itertools import count

import pytest

from linkcable.console.cartridge import load_cartridge
from linkcable.console.directions import Direction
from linkcable.games.demo import DEMO_GB, DEMO_GBA
from linkcable.games.demo.data import Flag, Mode, read_game
from linkcable.games.demo.scorer import DemoScorer
from linkcable.observation import Event
from linkcable.players.demo import play_vision
from tests.support.consoles import system_core
from tests.support.selection import slow
from tests.support.serving import served

TO_THE_KEEPER = ("right 2, down 4", "down 1, right 7, up 1")
KEEPER = [
    "KEEPER: PIP! The storm blew out the beacon.",
    "The ferry is due at 10, with 40 souls aboard.",
    "My old knees can't manage the steps.",
    "Will you light the lamp?",
]


@pytest.fixture(params=[DEMO_GB, DEMO_GBA], ids=["gb", "gba"])
def rom(request):
    if request.param == DEMO_GBA:
        system_core()
    return request.param


@pytest.fixture
def start(rom, open_session):
    """`start(*walks)` gives a session after these walks from the start, and a look at its memory."""

    def start(*walks):
        session, cartridge = open_session(rom, mode="vision", scale=1), load_cartridge(rom)
        session.call("raw_input", inputs="W180 START")
        for steps in walks:
            session.call("walk", steps=steps)
        return session, lambda: read_game(cartridge, session.console)

    return start


@pytest.fixture
def unknown_game(monkeypatch):
    monkeypatch.setattr("linkcable.session.modes.vision.layout_of", lambda cartridge: None)


def test_random_walks_report_the_true_distance(start):
    session, game = start("right 2, down 4", "down 1")
    dice, outcomes = random.Random(3), set()
    for _ in range(25):
        way, steps, before = dice.choice(list(Direction)), dice.randint(1, 4), game()
        if way is Direction.UP and before.x in (2, 8):
            continue  # The two doors.
        summary, after = session.call("walk", steps=f"{way} {steps}").summary, game()
        tiles = abs(after.x - before.x) + abs(after.y - before.y)
        cause = "blocked by a wall, water, an object or a person, which you now face"
        blocked = f"Walked {way} {tiles} of {steps}. Stopped: {cause}."
        assert summary == (f"Walked {way} {steps}." if tiles == steps else blocked)
        outcomes.add(tiles == steps)
    assert outcomes == {True, False}


def test_a_door_ends_the_queue_and_brings_a_strip(start):
    session, game = start()
    reply = session.call("walk", steps="right 2, down 6, right 3")
    assert "through a door" in reply.summary
    assert "Not walked: right 3." in reply.summary
    assert (game().place, game().x, len(reply.pictures)) == ("Gull Island", 2, 2)


def test_a_conversation_is_told_whole_and_stops_at_its_choice(start):
    session, game = start(*TO_THE_KEEPER)
    told = session.call("raw_input", inputs="A").transcript
    reply = session.call("process_dialogue")
    assert " ".join(told + reply.transcript) == " ".join(KEEPER)
    assert (reply.view, game().mode) == ("Choice: ▶YES | NO", Mode.CHOICE)


@pytest.mark.parametrize(("answer", "flags"), [("yes", Flag.HAS_KEY), ("no", 0)])
def test_an_answer_is_given_and_the_conversation_is_not_begun_again(start, answer, flags):
    session, game = start(*TO_THE_KEEPER)
    session.call("raw_input", inputs="A")
    session.call("process_dialogue")
    reply = session.call("process_dialogue", choose=answer)
    assert "lamp?" not in reply.text
    assert (game().flags, game().mode, reply.view) == (flags, Mode.WALKING, "Facing up.")
    assert "nothing was pressed" in session.call("process_dialogue").summary


def test_an_unknown_key_is_refused_before_any_is_pressed(start):
    session, game = start()
    before = game()
    reply = session.call("raw_input", inputs="RIGHT:32 X")
    assert reply.is_error
    assert (game().x, len(reply.pictures)) == (before.x, 1)


@pytest.mark.usefixtures("unknown_game")
def test_an_unknown_game_is_read_by_ocr_and_its_choice_is_left_open(start):
    session, game = start(*TO_THE_KEEPER)
    session.call("raw_input", inputs="A")
    reply = session.call("process_dialogue")
    assert SequenceMatcher(None, " ".join(reply.transcript), " ".join(KEEPER)).ratio() > 0.95
    assert "OCR" in reply.summary
    assert game().mode == Mode.CHOICE


def test_no_reply_depends_on_the_referee(rom, open_session, monkeypatch):
    slow("Playing the demo twice")

    def replies_and_milestones(name):
        session, replies = open_session(rom, mode="vision", session_name=name, scale=1), []
        with served(session) as client:
            play_vision(Recording(client, replies))
            replies.append(client.call("read_journal"))
            return replies, len(session.metrics.milestones)

    honest, milestones = replies_and_milestones("honest")
    lies = (Event("badge", f"Lie {number}") for number in count())
    monkeypatch.setattr(DemoScorer, "look", lambda scorer: [next(lies)])
    lied_to, false_milestones = replies_and_milestones("lied-to")
    assert 0 < milestones < false_milestones
    assert honest == lied_to


class Recording:
    def __init__(self, client, replies):
        self.client, self.replies = client, replies

    def call(self, tool, **arguments):
        self.replies.append(self.client.call(tool, **arguments))
        return self.replies[-1]
