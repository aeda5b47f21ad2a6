"""The curious player's checks pass a true reply, and catch the same reply with a lie of each kind in it."""

from dataclasses import replace

import pytest

from linkcable.observation import Event, Observation
from tests.support.curious.claims import CLAIMS, Turn, verdicts
from tests.support.curious.events import KINDS, Ledger
from tests.support.curious.truth import Creature, Facts

TAD = Creature(1, "Tad", "TADPOLE", 9, 20, 30, "", ("CHOP", "SOAK"), 55, frozenset({"TM01"}))
HOP = Creature(2, "Hop", "FROG", 5, 18, 18, "", ("CHOP",), 7)
NEWT = Creature(3, "NEWT", "NEWT", 4, 10, 20)
BEFORE = Facts(place="Town", xy=(3, 4), money=900, party=(TAD, HOP), bag={"SNACK": 3}, balls=2)
STATUS = "Town 3,4 | Tad L9 20/30, Hop L5 18/18 | $900 | 0 badges"
QUESTION = Observation(view="New: BOOM (PLAIN, 100%, 5 PP). Known: CHOP (PLAIN, 100%, 9 PP); SOAK (DAMP, 80%, 5 PP).")
HEALED = (replace(TAD, hp=30), HOP)


def lie(kind, section, text, true, false, tool="manage", arguments=None, was=None, **changes):
    """`text` has `{}` for the true or the false words. `was` and `changes` are how memory differs from `BEFORE`."""

    def turn(words):
        before, reply = replace(BEFORE, **was or {}), Observation(**{section: text.format(words)})
        return Turn(tool, arguments or {}, before, reply, replace(before, **changes), QUESTION)

    return pytest.param(kind, turn(true), turn(false), id=f"{kind}: {false}")


def deed(kind, true, false, tool="walk", arguments=None, **reply):
    """The same reply, with memory that bears it out and memory that doesn't."""
    turns = (
        Turn(tool, arguments or {}, BEFORE, Observation(**reply), replace(BEFORE, **changes), QUESTION)
        for changes in (true, false)
    )
    return pytest.param(kind, *turns, id=kind)


def knowing(*moves):
    return {"party": (replace(TAD, moves=moves), HOP)}


LIES = [
    lie("no_internal_error", "summary", "{}", "Done.", "Internal error (KeyError)"),
    deed("no_spent_wait", {}, {"spent_waits": 1}),
    deed("an_error_pressed_nothing", {}, {"fingerprint": b"moved"}, is_error=True),
    *(
        lie("status_line", "status", STATUS.replace(true, "{}"), true, false)
        for true, false in [("Town", "Road"), ("3,4", "3,44"), ("20/30", "21/30"), ("$900", "$90"), ("0 b", "1 b")]
    ),
    lie("status_line", "status", "Town 3,4 | Tad L9 20/30{} | $900 | 0 badges", ", 1 unchanged", ""),
    lie(
        "status_line",
        "status",
        "Town 3,4 | Tad L9 20/30, {} | $900 | 0 badges",
        "Hop L5 1/18",
        "1 unchanged",
        party=(TAD, replace(HOP, hp=1)),
    ),
    lie("hint", "hint", "{}", "battle: auto, fight", "", wait="turn"),
    lie("hint", "hint", "{}", "", "battle: auto, fight"),
    lie("hint", "hint", "{}", 'talk(answer="a label")', 'talk(answer="YES") or talk(answer="NO")', wait="menu"),
    lie("hint", "hint", "{}", "talk() reads on.", "The game is busy", wait="other", fingerprint=b"moved"),
    lie("cursor", "view", "Menu: {} | QUIT", "BUY | ▶SELL", "▶BUY | SELL", at_cursor="SELL"),
    lie("reached", "summary", "Reached {}.", "3,4", "3,5", "walk", {"path": "to 3,4"}),
    deed("reached", {"place": "Lighthouse"}, {}, "walk", {"path": "to Lighthouse 3,4"}, summary="Reached 3,4."),
    lie("place", "summary", "Entered {}. On the way: ran from NEWT L4.", "Mt. Moon", "Town", place="Mt. Moon"),
    lie("escort", "summary", "Stopped: the scene took you to Town {}.", "3,4", "9,9"),
    lie("steps", "summary", "Walked {} steps.", 5, 3, "walk", {"path": "up 2; left 3"}, xy=(0, 2)),
    lie("steps", "summary", "Stopped after {} of 4 steps: a wall.", 1, 2, "walk", {"path": "up 4"}, xy=(3, 3)),
    lie("gates", "summary", "Gates {}: 1,1.", "opened", "closed", open_tiles=frozenset({(1, 1)})),
    lie("beaten_marks", "view", "Here: sign 0,0; {}hiker 5,5", "beaten ", "", trainers={(5, 5): True}),
    lie("beaten_marks", "view", "In view: {}hiker 5,5", "", "beaten ", trainers={(5, 5): False}),
    lie("hp_changes", "summary", "HP: Tad {}.", "20→30", "9→30", "battle", party=HEALED),
    lie("enemy", "view", "Wild NEWT L4 DAMP {}% vs Tad", 50, 100, foe=NEWT),
    deed("in_battle", {"foe": NEWT}, {}, summary="Stopped: a wild battle started."),
    deed("not_in_battle", {}, {"foe": NEWT}, summary="No battle is on."),
    lie("money_lost", "summary", "and ${} poorer.", 450, 400, money=450, blackouts=1),
    deed("healed", {"party": HEALED}, {}, summary="Healed at Town."),
    deed(
        "move_forgotten",
        knowing("CHOP", "BOOM"),
        knowing("BOOM", "SOAK"),
        "battle",
        {"action": "forget", "target": "SOAK"},
    ),
    lie("purchase", "summary", "Bought {} SNACK for $200. $700 left.", 2, 3, "shop", money=700, bag={"SNACK": 5}),
    lie("purchase", "summary", "Sold 3 SNACK for ${}. $950 left.", 50, 60, "shop", money=950, bag={}),
    lie("purchase", "summary", "Bought {} coins for $900. $0 left.", 50, 100, "shop", money=0, coins=50),
    lie("tossed", "summary", "Tossed {} SNACK; 2 left.", 1, 2, bag={"SNACK": 2}),
    lie("items_left", "summary", "SNACK: {} left.", 2, 3, bag={"SNACK": 2}),
    deed("not_used", {}, {"bag": {"SNACK": 2}}, "manage", summary="SNACK was not used."),
    lie("items_stored", "summary", "Deposited {} SNACK.", 3, 2, bag={}, stored={"SNACK": 3}),
    lie("deposited", "summary", "{} is in box 1.", "Hop", "Tad", party=(TAD,), boxed=(HOP,)),
    lie("withdrawn", "summary", "{} is in the party.", "NEWT", "Hop", party=(TAD, HOP, NEWT)),
    lie("released", "summary", "Released {}.", "NEWT L4", "Hop L5", was={"boxed": (HOP, NEWT)}, boxed=(HOP,)),
    lie("order", "summary", "Order: {}.", "Tad, Hop", "Hop, Tad"),
    lie("move_taught", "summary", "Tad knows {}.", "CHOP, SOAK", "CHOP, BOOM"),
    lie("levels_trained", "summary", "Trained Hop from L5 to L{} in", 6, 7, party=(TAD, replace(HOP, level=6))),
    lie("species_found", "summary", "Found {} in Town.", "NEWT", "FROG", foe=NEWT),
    lie("experience_and_moves", "view", "2 Hop L5, {} EXP to L6: CHOP (PLAIN, 9 PP)", 7, 8, "state"),
    lie("experience_and_moves", "view", "2 Hop L5, 7 EXP to L6: {} (PLAIN, 9 PP)", "CHOP", "SOAK", "state"),
    lie("item_counts", "view", "Bag (2/20): KEY, TM01 SOAK ×{}\nPC: nothing", 2, 3, "state", bag={"KEY": 1, "TM01": 2}),
    lie("box", "view", "Box 1 (in use) 1/20: Hop {}L5", "(FROG) ", "", "state", boxed=(HOP,)),
    lie("learners", "view", "TM01 teaches SOAK (DAMP). {} can learn it.", "Tad", "Tad, Hop", "state"),
    lie("coins", "view", "Coins: {}.", 50, 0, "state", coins=50),
    lie("pokedex", "view", "Seen only (1): {}", "3 NEWT", "2 FROG", "state", seen=frozenset({"NEWT"})),
]


def judged(kind, turn):
    return {is_true for name, _, is_true in verdicts(turn) if name == kind}


@pytest.mark.parametrize(("kind", "true", "false"), LIES)
def test_a_false_claim_is_caught(kind, true, false):
    assert (judged(kind, true), judged(kind, false)) == ({True}, {False})


HAPPENINGS = {
    "capture: NEWT": {"party": (TAD, HOP, NEWT), "balls": 1},
    "gift: NEWT": {"party": (TAD, HOP, NEWT)},
    "evolution: TADPOLE into TOAD": {"party": (replace(TAD, species="TOAD"), HOP)},
    "trade: FROG for NEWT": {"party": (TAD, replace(NEWT, traded=True))},
    "badge: Reed Badge": {"badges": ("Reed",)},
    "item: KEY": {"key_items": frozenset({"KEY"})},
    "hm: HM01 SNIP": {"key_items": frozenset({"HM01"})},
    "blackout: Town": {"blackouts": 1},
}


def event_faults(changes, *told):
    """The events come in the middle of a battle, a call before memory shows them."""
    ledger, events = Ledger(), tuple(Event(*event.split(": ")) for event in told)
    ledger.restart(BEFORE)
    assert not ledger.faults(Observation(events=events), replace(BEFORE, wait="other", foe=NEWT))
    return [fault.partition(":")[0] for fault in ledger.faults(Observation(), replace(BEFORE, **changes))]


@pytest.mark.parametrize(("event", "changes"), HAPPENINGS.items())
def test_a_missing_invented_doubled_or_mistaken_event_is_caught(event, changes):
    other = "gift: NEWT" if event.startswith("capture") else "capture: NEWT"
    assert event_faults(changes, event) == []
    assert event_faults(changes) == ["missing event"]
    assert event_faults({}, event) == event_faults(changes, event, event) == ["wrong event"]
    assert event_faults(changes, other) == ["wrong event", "missing event"]


def test_every_check_has_a_lie_to_catch():
    assert {case.values[0] for case in LIES} == {holds.__name__ for holds, *_ in CLAIMS}
    assert {event.partition(":")[0] for event in HAPPENINGS} == set(KINDS)
