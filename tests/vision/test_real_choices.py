"""Choices, fog and the dark on the real games. Assisted mode sets each scene, and memory says what came of it."""

import pytest

from linkcable.games.layouts import layout_of
from linkcable.vision import Vision
from tests.support import gen3
from tests.support.gen3_hands import FIRST_BADGE, Hands, after, field

BOTH = pytest.mark.parametrize("hands", ["emerald", "firered"], indirect=True)


@pytest.fixture
def hands(request, tmp_path):
    game = getattr(request, "param", "emerald")
    with after(FIRST_BADGE[game], game).open(tmp_path, images="never") as session:
        yield Hands(session)


def eyes(hands):
    return Vision(hands.console, hands.cartridge.pad, layout_of(hands.cartridge), scale=1)


@BOTH
def test_the_party_is_in_its_true_order_and_is_chosen_by_name(hands):
    hands.set_party("MUDKIP 30", "ZIGZAGOON 9", "WINGULL 12")
    vision = eyes(hands)
    vision.raw_input("START")
    assert "Choice: ▶MUDKIP Lv30" in (view := vision.process_dialogue("POKéMON").view)
    assert view.index("ZIGZAGOON") < view.index("WINGULL") < view.index("CANCEL")
    vision.process_dialogue("WINGULL, SWITCH")
    vision.raw_input("UP A")
    assert hands.species[hands.member(1, "species")] == "WINGULL"


def test_a_machine_out_of_view_is_chosen_by_its_move(hands):
    for item in ("HM01", *(f"TM2{number}" for number in range(10))):
        hands.put(item, 1)
    hands.press("START")
    hands.answer("BAG, TMs & HMs pocket")
    vision = eyes(hands)
    before = vision.screenshot().view
    assert "▶TM20 SAFEGUARD ×1 | TM21" in before and vision.process_dialogue("SURF").view == before
    assert "Chose HM01 CUT" in vision.process_dialogue("CUT").summary


@BOTH
@pytest.mark.parametrize("target", [0, 1])
def test_a_move_goes_to_the_foe_that_is_named(hands, target):
    hands.set_party("CELEBI 60 FALSE SWIPE", "MEWTWO 60 SPLASH")
    hands.challenge(483 if hands.is_emerald else 484)
    foes = [hands.record(place, hands.enemy_party) for place in (0, 1)]
    vision = eyes(hands)
    assert "your MEWTWO" in vision.process_dialogue("FIGHT, FALSE SWIPE").view
    vision.process_dialogue(f"{hands.species[field(foes[target], 'species')]}, FIGHT, SPLASH")
    assert [field(hands.record(place, hands.enemy_party), "hp") == 1 for place in (0, 1)] == [not target, bool(target)]


def test_the_last_page_closes_in_fog(hands):
    hands.warp(24, 4, 5, 9)
    hands.backstage.perform(gen3.say(hands.at["gSpeciesNames"] + 11))
    reply = eyes(hands).process_dialogue()
    assert reply.summary.startswith("The text has ended.")  # The place's banner may be told too.
    assert (len(reply.transcript), hands.backstage.is_scripted) == (1, False)


def test_steps_are_counted_in_dewfords_dark_gym(hands):
    hands.warp(3, 3, 5, 26)
    vision = eyes(hands)
    assert vision.walk("up 1, left 3").summary.startswith("Walked up 1, left 1 of 3. Stopped: blocked")
    assert hands.backstage.position == (4, 25)
