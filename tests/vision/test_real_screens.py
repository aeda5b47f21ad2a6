"""Each screen of the real games that has a layout. Assisted mode sets the scene, and memory says what came of it."""

import re
import struct
from contextlib import ExitStack

import pytest

from linkcable.games.layouts import layout_of
from linkcable.games.pokemon.gen3.text import decode
from linkcable.vision import Vision
from tests.support import gen1, gen2, gen3
from tests.support.gen3_hands import FIRST_BADGE, Hands, after, field

BOTH = pytest.mark.parametrize("hands", ["emerald", "firered"], indirect=True)
GAME_BOY = pytest.mark.parametrize("hands", ["red", "crystal"], indirect=True)
GOODS = ("POTION", "ANTIDOTE", "REPEL", "REVIVE", "RARE CANDY", "ETHER", "X ATTACK", "SUPER POTION", "NUGGET")
CLOCK, STARTERS = 0x9D, 0x9F


@pytest.fixture
def hands(request, tmp_path):
    game = getattr(request, "param", "emerald")
    starts = {"red": gen1.after("thunder-badge"), "crystal": gen2.after("fog-badge")}
    with ExitStack() as stack:
        session = stack.enter_context(
            (starts.get(game) or after(FIRST_BADGE[game], game)).open(tmp_path, images="never")
        )
        session.call("state")
        yield {"red": gen1.Hands, "crystal": gen2.JohtoHands}[game](session, game) if game in starts else Hands(session)


def eyes(hands):
    cartridge = hands.session.profile.context.cartridge
    return Vision(hands.session.console, cartridge.pad, layout_of(cartridge), scale=1)


def from_start(hands, labels):
    vision = eyes(hands)
    vision.raw_input("START:8")
    return vision, vision.process_dialogue(labels)


def at_the_pc(hands):
    hands.warp(*((11, 5, 10, 2) if hands.is_emerald else (6, 5, 11, 2)))
    vision = eyes(hands)
    vision.raw_input("UP A", read=True)
    return vision


def selection(reply):
    return re.search(r"▶([^|]*)", reply.view)[1].strip()


@BOTH
@pytest.mark.parametrize("gender", [0, 1])
def test_an_item_of_another_pocket_is_tossed_by_name_and_number(hands, gender):
    hands.write(hands.player + 8, gender)
    for item in (*GOODS, "GREAT BALL"):
        hands.put(item, 24)
    vision, reply = from_start(hands, "BAG, ITEMS")
    vision.raw_input("DOWN*4")
    before = vision.screenshot()
    missed = vision.process_dialogue("MASTER BALL")
    assert "not in this menu" in missed.summary and selection(missed) == selection(before)
    assert "no higher than 24" in vision.process_dialogue("GREAT BALL, TOSS, 25").summary
    reply = vision.process_dialogue("13, YES")
    assert (hands.count("GREAT BALL"), selection(reply)) == (11, "GREAT BALL ×11")


@BOTH
def test_a_ball_is_thrown_by_name(hands):
    hands.put("MASTER BALL", 1)
    hands.meet("DITTO", 5, "SPLASH")
    vision = eyes(hands)
    *_, entry, question = vision.process_dialogue("BAG, MASTER BALL, USE").transcript
    assert "transform" in entry and "nickname" in question
    assert "keyboard for 10 letters" in vision.process_dialogue("YES").view
    vision.process_dialogue("type Jo-7 ♀.")
    assert decode(hands.record(hands.number("gPlayerPartyCount") - 1)[8:18]) == "Jo-7 ♀."


@BOTH
def test_a_machine_is_chosen_by_number_and_the_move_to_forget_by_name(hands):
    hands.set_party("MEW 9 POUND, CUT, LEER, GROWL")
    for number in (*range(20, 30), 44):
        hands.put(f"TM{number}", 1)
    vision, _ = from_start(hands, "BAG" if hands.is_emerald else "BAG, TM CASE, OPEN")
    reply = vision.process_dialogue("TM44, USE, YES, MEW, YES" if hands.is_emerald else "TM44, USE, MEW, YES")
    assert re.search(r"▶POUND PP10/35 \| CUT .* \| REST", reply.view)
    vision.process_dialogue("LEER")
    assert hands.known(0) == ["POUND", "CUT", "REST", "GROWL"]


@BOTH
def test_goods_out_of_view_are_bought(hands):
    hands.set_money(9000)
    hands.warp(*((11, 7, 3, 3) if hands.is_emerald else (6, 3, 4, 3)))
    vision, item = eyes(hands), "X DEFEND" if hands.is_emerald else "REPEL"
    had = hands.count(item)
    vision.raw_input("LEFT A", read=True)
    vision.process_dialogue(f"BUY, {item}, 12, YES")
    assert hands.count(item) == had + 12


@BOTH
def test_items_go_into_the_pc_and_come_out(hands):
    hands.put("NUGGET", 9)
    vision = at_the_pc(hands)
    reply = vision.process_dialogue("#2, ITEM STORAGE, DEPOSIT, NUGGET, 7")
    assert (hands.count("NUGGET"), selection(reply)) == (2, "NUGGET ×2")
    vision.raw_input("B")
    reply = vision.process_dialogue(f"WITHDRAW, NUGGET, {'' if hands.is_emerald else 'WITHDRAW,'} 3")
    assert (hands.count("NUGGET"), selection(reply)) == (5, "NUGGET ×4") and "Withdrew 3" in reply.transcript[-1]


@BOTH
def test_pokemon_go_into_a_box_and_come_out(hands):
    hands.set_party("MEW 9", "EEVEE 10", "DITTO 11", "ABRA 100")
    vision = at_the_pc(hands)
    vision.process_dialogue("#1, DEPOSIT, ABRA, STORE, BOX1")
    vision.process_dialogue("EEVEE, STORE, BOX1, CANCEL, YES")
    assert "ABRA | EEVEE" in vision.process_dialogue("WITHDRAW, PIKACHU").summary
    vision.process_dialogue("EEVEE, WITHDRAW, CLOSE BOX, YES")
    assert [hands.species[hands.member(slot, "species")] for slot in range(3)] == ["MEW", "DITTO", "EEVEE"]


@BOTH
def test_a_town_is_flown_to(hands):
    hands.set_party("PIDGEOT 40 FLY")
    hands.earn_badges()
    hands.walk("to outside")
    vision, before = from_start(hands, "POKéMON, PIDGEOT, FLY")
    assert vision.process_dialogue("ATLANTIS").view == before.view
    vision.process_dialogue("OLDALE" if hands.is_emerald else "VIRIDIAN CITY")
    assert hands.backstage.map == ((0, 10) if hands.is_emerald else (3, 1))


def test_a_call_is_made_on_the_pokenav(tmp_path):
    with after("knuckle-badge", "emerald").open(tmp_path, images="never") as session:
        (hands := Hands(session)).walk("to outside")
        _, reply = from_start(hands, "POKéNAV, MATCH CALL, DAD, CALL")
    assert reply.transcript[1].startswith("DAD: ") and selection(reply).endswith("DAD")


def test_a_starter_is_taken_from_the_bag(hands):
    hands.set_party("MEW 9")
    hands.backstage.perform(gen3.special(STARTERS))
    vision = eyes(hands)
    assert selection(vision.process_dialogue()).endswith("TORCHIC")
    vision.process_dialogue("TREECKO, YES")
    assert hands.species[hands.member(1, "species")] == "TREECKO"


def test_the_clock_is_confirmed(hands):
    hands.backstage.perform(gen3.special(CLOCK))
    vision = eyes(hands)
    assert vision.process_dialogue().view == "Choice: ▶CONFIRM"
    vision.process_dialogue("CONFIRM, YES")
    assert not hands.backstage.is_scripted


@BOTH
@pytest.mark.parametrize(("status", "word"), [(2, "SLP"), (8, "PSN"), (16, "BRN"), (32, "FRZ"), (64, "PAR")])
def test_a_battle_shows_health_and_status(hands, status, word):
    hands.set_party("CELEBI 30", "EEVEE 9")
    for slot in (0, 1):
        hands.change(slot, status=status, hp=17)
    hands.meet("CHANSEY", 30, "SPLASH", hp=70, status=status)
    vision, most = eyes(hands), field(hands.record(0, hands.enemy_party), "max_hp")
    view = vision.screenshot().view
    assert abs(int(re.search(rf"foe CHANSEY Lv30 HP (\d+)% {word} ", view)[1]) / 100 - 70 / most) < 1 / 40
    assert f"your CELEBI Lv30 17/{hands.member(0, 'max_hp')} {word} " in view
    assert f"| EEVEE 17/{hands.member(1, 'max_hp')} {word} |" in vision.process_dialogue("POKéMON").view


@BOTH
def test_a_level_ups_figures_are_told(hands):
    hands.set_party("CELEBI 9 SWIFT")
    speed = hands.member(0, "speed")
    hands.meet("CHANSEY", 7, "SPLASH", hp=1)
    gains, totals = (line for line in eyes(hands).process_dialogue("FIGHT, SWIFT").transcript if "SPEED" in line)
    assert gains.endswith(f"SPEED +{hands.member(0, 'speed') - speed}")
    assert re.search(rf"HP {hands.member(0, 'max_hp')}, ATTACK .* SPEED {hands.member(0, 'speed')}$", totals)


@pytest.mark.parametrize(("hands", "frames"), [("emerald", 20), ("firered", 10)], indirect=["hands"])
def test_a_message_is_read_in_every_frame_of_the_options(hands, frames):
    hands.set_party("MEW 9")
    hands.put("POTION", 1)
    vision, _ = from_start(hands, "BAG, POTION")
    state = hands.console.save_state()
    for frame in range(frames):
        hands.console.load_state(state)
        hands.write(hands.player + 0x14, hands.number(hands.player + 0x14) & 7 | frame << 3)
        hands.console.run(1, draw=True)
        vision.forget()
        assert vision.process_dialogue("USE, MEW").transcript == ("It won’t have any effect.",), frame


def test_braille_is_copied(hands):
    hands.warp(24, 71, 10, 3)
    (message,) = eyes(hands).raw_input("UP A", read=True).transcript
    assert re.fullmatch(r"\(braille, not translated\) [⠁-⠿]{3} [⠁-⠿]{5}", message) and not hands.backstage.is_scripted


@pytest.mark.parametrize("weather", [3, 6, 7, 8, 11, 13], ids=["rain", "fog", "ash", "sand", "shade", "downpour"])
def test_text_is_read_in_any_weather_and_in_the_battle_that_begins_there(hands, weather):
    hands.walk("to outside")
    hands.backstage.perform(struct.pack("<BHB", 0xA4, weather, 0xA5))
    hands.console.run(400)
    hands.backstage.perform(gen3.say(hands.at["gSpeciesNames"] + 11), gen3.wild_battle(1, 5))
    reply = eyes(hands).process_dialogue()
    assert reply.transcript[:2] == ("BULBASAUR", "Wild BULBASAUR appeared!") and selection(reply) == "FIGHT"


def bag_of(hands):
    if isinstance(hands, gen2.JohtoHands):
        return hands.bag
    return {name: hands.items().get(number, 0) for name, number in hands.tables.item_numbers.items()}


@GAME_BOY
def test_a_game_boy_bag_is_searched_and_a_quantity_set(hands):
    hands.give("GREAT BALL", 24)
    vision, before = from_start(hands, "PACK" if isinstance(hands, gen2.JohtoHands) else "ITEM")
    missed = vision.process_dialogue("MASTER BALL")
    assert selection(missed) == selection(before) and len(missed.transcript) <= 1
    assert selection(vision.process_dialogue("GREAT BALL, TOSS, 13, YES")) == "GREAT BALL ×11"
    assert bag_of(hands)["GREAT BALL"] == 11


@GAME_BOY
def test_a_game_boy_party_is_chosen_by_name_and_a_level_up_is_told(hands):
    hands.set_party("MEW 9 POUND", "RATTATA 8 TACKLE")
    hands.give("RARE CANDY", 1)
    is_johto = isinstance(hands, gen2.JohtoHands)
    _, reply = from_start(hands, f"{'PACK' if is_johto else 'ITEM'}, RARE CANDY, USE, RATTATA")
    speed = hands.member(1, 42 if is_johto else 40, 2)
    assert any(re.match(rf"ATTACK \d+, .*SPEED {speed}\b", message) for message in reply.transcript)


@GAME_BOY
def test_a_game_boy_battle_shows_health_and_a_name_is_typed(hands):
    hands.set_party("MEW 30 POUND")
    hands.give("MASTER BALL", 1)
    is_johto = isinstance(hands, gen2.JohtoHands)
    hands.meet("RATTATA" if is_johto else 0xA5, 20)
    vision = eyes(hands)
    assert re.search(r"foe RATTATA Lv20.? HP 100% \| your MEW Lv30 (\d+)/\1", vision.screenshot().view)
    vision.process_dialogue("PACK, MASTER BALL, USE" if is_johto else "ITEM, MASTER BALL")
    vision.process_dialogue("YES, type AlxZ")
    assert (hands.name(hands.ram.nicknames + 11) if is_johto else hands.nickname(1)) == "AlxZ"


@pytest.mark.parametrize("hands", ["crystal"], indirect=True)
@pytest.mark.parametrize("frame", range(8))
def test_crystals_box_is_read_in_every_frame_of_the_options(hands, frame):
    hands.write(0xCFCE, frame)
    _, reply = from_start(hands, "SAVE")
    assert reply.transcript[-1] == "Would you like to save the game?" and selection(reply) == "YES"
