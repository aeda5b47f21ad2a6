"""The audit's auditor passes true replies, and catches a planted lie of each kind."""

from dataclasses import replace

import pytest

from benchmarks.audit.auditor import Auditor, is_unsure
from benchmarks.audit.evidence import Cut, Evidence, Facts, Press
from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.games.pokemon.prompts import Asks, Menu
from linkcable.observation import Observation

UP, LEFT = Direction.UP, Direction.LEFT
ASKING = Facts(Asks.YES_OR_NO, Menu(("YES", "NO"), 0))
PAGE = Press(Button.A, Facts(Asks.PAGE))
BLOCKED = "Stopped: blocked by a wall, water, an object or a person, which you now face."


def reply(summary, *transcript, view="", hint=""):
    return Observation(summary=summary, transcript=transcript, view=view, hint=hint, pictures=(b"",))


WALK = Evidence(
    "walk", {}, reply("Walked up 2, left 1.", view="Facing left."), after=Facts(facing=LEFT), trail=[UP, UP, LEFT]
)
BUMP = Evidence("walk", {}, reply(f"Walked up 1 of 3. {BLOCKED}"), after=Facts(facing=UP), trail=[UP])
TALK = Evidence(
    "process_dialogue",
    {},
    reply("Stopped at a choice.", "One.", "Two.", "Three?", view="Choice: ▶YES | NO"),
    after=ASKING,
    messages=["One. Two.", "Three?"],
    presses=[PAGE, PAGE],
)
ANSWER = Evidence(
    "process_dialogue", {}, reply("Chose YES, then read on."), before=ASKING, presses=[Press(Button.A, ASKING)]
)


def saying(evidence, **words):
    return replace(evidence, reply=replace(evidence.reply, **words))


LIES = {
    "a tile too many": ("steps", saying(WALK, summary="Walked up 3, left 1.")),
    "a tile too few": ("steps", saying(WALK, summary="Walked up 2.")),
    "a slide left out": ("steps", replace(WALK, trail=[*WALK.trail, LEFT])),
    "a ledge left out": ("steps", replace(WALK, jumps=1)),
    "facing": ("facing", saying(WALK, view="Facing up.")),
    "no obstacle": ("stop", replace(BUMP, is_way_clear=True)),
    "no door": ("stop", saying(BUMP, summary="Walked up 1. Then you went through a door to another place.")),
    "no battle": ("stop", saying(BUMP, summary="Walked up 1. Then a battle began.")),
    "a warp left out": ("stop", replace(WALK, trail=[*WALK.trail, Cut.WARP])),
    "an early end": ("stop", replace(saying(TALK, summary="The text has ended.", view=""), after=Facts(Asks.PAGE))),
    "a message lost": ("text", saying(TALK, transcript=("One.", "Three?"))),
    "a message twice": ("text", saying(TALK, transcript=("One.", "Two.", "Two.", "Three?"))),
    "messages out of order": ("text", saying(TALK, transcript=("Two.", "One.", "Three?"))),
    "a letter wrong": ("text", saying(TALK, transcript=("One.", "Twa.", "Three?"))),
    "the last message lost": ("text", replace(saying(TALK, transcript=("One.", "Two."), view=""), after=Facts())),
    "the selection": ("menu", saying(TALK, view="Choice: YES | ▶NO")),
    "the labels' order": ("menu", saying(TALK, view="Choice: NO | ▶YES")),
    "a label": ("menu", saying(TALK, view="Choice: ▶YES | MAYBE")),
    "a menu left out": ("menu", saying(TALK, view="")),
    "no menu": ("menu", saying(WALK, view="Choice: ▶YES | NO")),
    "an answer unasked": ("unasked", replace(TALK, presses=[PAGE, Press(Button.A, ASKING)])),
    "another answer": ("unasked", saying(ANSWER, summary="Chose NO, then read on.")),
    "a press denied": ("unasked", saying(TALK, summary="No text box is open; nothing was pressed.")),
}


@pytest.mark.parametrize("evidence", [WALK, BUMP, TALK, ANSWER], ids=["walk", "bump", "talk", "answer"])
def test_a_true_reply_passes(evidence):
    assert Auditor().faults(evidence) == []


@pytest.mark.parametrize("lie", LIES)
def test_a_planted_lie_is_caught(lie):
    kind, evidence = LIES[lie]
    assert {fault.partition(":")[0] for fault in Auditor().faults(evidence)} == {kind}


def test_a_walk_that_admits_its_doubt_is_unsure_and_not_false():
    doubtful = saying(BUMP, summary="Walked up 2 of 3. Stopped: unsure why.")
    assert (is_unsure(doubtful), is_unsure(BUMP), Auditor().faults(doubtful)) == (True, False, [])
