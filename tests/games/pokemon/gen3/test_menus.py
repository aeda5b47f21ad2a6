"""The bag, the party, shops, the PC and the screens that the profile doesn't know, on the real games."""

import re

import pytest

from tests.support import gen3
from tests.support.gen3_hands import Hands
from tests.support.roms import real_rom

ONE_OF_EACH_POCKET = ("POTION", "GREAT BALL", "TM06", "ORAN BERRY")


def to_the_mart(hands):
    hands.set_money(90_000)
    return hands.walk("to Rustboro Mart" if hands.is_emerald else "to Pewter Mart")


def test_every_pocket_is_listed_and_tossed_from(hands):
    for item in ONE_OF_EACH_POCKET:
        hands.put(item, 24)
    listed = hands.state("items")
    assert len(re.findall(r"\(\d+/\d+\): ", listed)) == 5 and listed.count("×24") == 4
    reply = hands.manage("toss", "13 potion, great ball, 2 oran berry")
    assert [hands.count(item) for item in ONE_OF_EACH_POCKET] == [11, 0, 24, 22] and "hint" not in reply


def test_every_pocket_is_sold_from(hands):
    to_the_mart(hands)
    for item in ONE_OF_EACH_POCKET:
        hands.put(item, 12)
    reply = hands.shop("11 potion, all great ball, 2 TM06, oran berry", action="sell")
    assert [hands.count(item) for item in ONE_OF_EACH_POCKET] == [1, 0, 10, 11]
    assert f"for ${hands.money - 90_000}." in reply and "hint" not in reply


def test_a_list_is_bought(hands):
    to_the_mart(hands)
    had = hands.count("POKé BALL"), hands.count("ANTIDOTE")
    assert "for $5000. $85000 left" in hands.shop("23 poke ball, 4 antidote")
    assert (hands.count("POKé BALL"), hands.count("ANTIDOTE"), hands.money) == (had[0] + 23, had[1] + 4, 85_000)


def test_a_shop_and_the_bag_are_worked_by_label(hands):
    to_the_mart(hands)
    hands.put("GREAT BALL", 3)
    assert "POTION $300" in hands.talk("clerk", "BUY")
    assert "A number from 1 to 99" in hands.answer("POTION")
    assert "$900" in hands.answer("3")
    hands.answer("YES, CLOSE")
    assert hands.money == 89_100
    hands.press("START")
    assert "GREAT BALL ×3" in hands.answer("BAG, POKé BALLS pocket")
    assert "A number from 1 to 3" in hands.answer("GREAT BALL, TOSS")
    assert re.search(r"Threw away 2|Threw away.*2", hands.answer("2, YES")) and hands.count("GREAT BALL") == 1
    assert "hint" not in hands.answer("CLOSE")


def test_a_vending_machine_sells_one_at_a_time(hands):
    hands.set_money(1000)
    hands.warp(*((13, 21, 9, 3) if hands.is_emerald else (10, 5, 10, 5)))
    assert "Bought 2 SODA POP for $600" in hands.shop("soda pop", 2)
    assert (hands.count("SODA POP"), hands.money) == (2, 400)


def test_held_items_are_given_swapped_and_taken(hands):
    hands.set_party("MEW 9", "EEVEE 9")
    for item in ("LEFTOVERS", "ORAN BERRY"):
        hands.put(item, 1)
    assert "EEVEE holds LEFTOVERS." in hands.manage("give", "leftovers", "eevee")
    assert "LEFTOVERS is in the bag" in hands.manage("give", "oran berry", "eevee")
    assert hands.items[hands.member(1, "held")] == "ORAN BERRY" and "holds ORAN BERRY" in hands.state("party")
    assert "Took ORAN BERRY from EEVEE" in (reply := hands.manage("take", "eevee")) and "hint" not in reply
    assert (hands.member(1, "held"), hands.count("LEFTOVERS"), hands.count("ORAN BERRY")) == (0, 1, 1)


def test_the_party_view_has_the_nature_and_ability_of_the_summary_screen(hands):
    hands.set_party("MUDKIP 9")
    nature, ability = re.search(r"WATER, (\w+), (\w+), ATK", hands.state("party")).groups()
    hands.press("START")
    summary = hands.answer("POKéMON, MUDKIP, SUMMARY") + hands.press("RIGHT")
    assert f"{nature} nature" in summary and ability in summary and "don't know this screen" in summary
    assert "hint" not in hands.answer("CLOSE")


def test_machines_are_taught(hands):
    hands.set_party("MEW 9 POUND, GROWL, LEER", "MAGIKARP 9")
    for machine in ("TM06", "TM13", "TM24", "HM03"):
        hands.put(machine, 1)
    assert "MEW knows POUND, GROWL, LEER, SURF." in hands.manage("teach", "surf", "mew")
    assert "MEW knows POUND, TOXIC, LEER, SURF." in (reply := hands.manage("teach", "TM06", "mew, growl"))
    assert "MEW forgot" in reply and "> MEW learned TOXIC!" in reply and reply.count("Poof!") == 1
    assert "New: ICE BEAM" in hands.manage("teach", "ice beam", "mew")
    assert "hint" not in hands.battle("forget", "none")
    assert "did not learn" in (reply := hands.manage("teach", "TM24", "magikarp")) and "hint" not in reply
    assert [hands.count(machine) for machine in ("TM06", "TM13", "TM24", "HM03")] == [0, 1, 1, 1]


def test_candies_stones_and_medicine(hands):
    hands.set_party("EEVEE 5 TACKLE", "CATERPIE 5")
    for item in ("RARE CANDY", "WATER STONE", "MOON STONE", "PP UP", "REVIVE", "REPEL"):
        hands.put(item, 3)
    assert "EVENT: evolution: CATERPIE into METAPOD" in hands.manage("use", "rare candy", "2", qty=3)
    hands.put("GREAT BALL", 1)
    assert "GREAT BALL was not used" in hands.manage("use", "great ball")
    assert "MOON STONE was not used" in hands.manage("use", "moon stone", "eevee")
    assert "EVENT: evolution: EEVEE into VAPOREON" in hands.manage("use", "water stone", "eevee")
    assert "PP UP: 2 left" in hands.manage("use", "pp up", "1, tackle")
    hands.change(1, hp=0)
    assert "REVIVE: 2 left" in hands.manage("use", "revive", "2") and hands.member(1, "hp")
    assert "REPEL: 2 left" in (reply := hands.manage("use", "repel")) and "hint" not in reply
    assert hands.member(1, "level") == 8 and "Repel: 100 steps" in hands.state("summary")


def test_the_pc(hands):
    hands.set_party("MEW 9", "EEVEE 10", "DITTO 11", "ABRA 12")
    hands.put("POTION", 30)
    assert "Deposited 21 POTION" in hands.manage("deposit", "potion", qty=21)
    assert "Withdrew 12 POTION" in hands.manage("withdraw", "potion", qty=12) and hands.count("POTION") == 21
    hands.manage("deposit", "eevee, abra")
    assert "Box 14 is in use" in hands.manage("box", "14")
    hands.manage("deposit", "ditto")
    hands.manage("box", "1")
    assert "Released EEVEE L10" in hands.manage("release", "eevee")
    assert "Box 1 (in use) 1/30: ABRA L12\nBox 14 1/30: DITTO L11" in hands.state("box")
    assert "hint" not in hands.manage("withdraw", "abra")
    assert [hands.species[hands.member(slot, "species")] for slot in (0, 1)] == ["MEW", "ABRA"]


def test_what_the_game_keeps_in_the_bag_is_refused_before_any_press(hands):
    for item in ("OLD ROD", "GREAT BALL", "TM06"):
        hands.put(item, 1)
    assert "doesn't take OLD ROD" in hands.manage("deposit", "old rod")
    assert "deposit" not in hands.manage("toss", "old rod").splitlines()[1]
    assert ("Deposited 1" if hands.is_emerald else "doesn't take") in hands.manage("deposit", "great ball")
    assert "can't be tossed" in hands.manage("toss", "TM06")


def test_the_last_pokemon_that_can_fight_stays_in_the_party(hands):
    hands.set_party("MEW 9")
    hands.perform(gen3.give_egg(hands.species.index("TOGEPI")))
    reply = hands.manage("deposit", "mew")
    assert "last POKéMON" in reply and "The PC refused" in reply and "hint" not in reply


def test_field_moves_that_no_walk_uses(hands):
    hands.set_party("CHANSEY 30 SOFTBOILED, TELEPORT, DIG", "EEVEE 30")
    hands.change(1, hp=1)
    hands.manage("field", "softboiled", "eevee")
    assert hands.member(1, "hp") == 1 + hands.member(0, "max_hp") // 5
    reply = hands.manage("field", "dig")
    assert "Can't use that here" in reply and "DIG did nothing here" in reply and "hint" not in reply
    hands.walk("to outside")
    before = hands.backstage.position
    assert "Used TELEPORT" in hands.manage("field", "teleport") and hands.backstage.position != before


def test_a_saved_game_is_continued_after_a_reset(hands):
    where = hands.state("summary").splitlines()[0]
    for _ in range(2):  # The second save overwrites the first.
        assert "saved the game" in hands.manage("save")
    hands.press("A+B+START+SELECT:8")
    assert "▶CONTINUE | NEW GAME" in hands.talk()
    reply = hands.answer("CONTINUE")
    assert reply.splitlines()[0] == where and "EVENT" not in reply and "hint" not in reply


def test_fast_text_was_set_in_the_games_own_options(hands):
    hands.write(hands.player + 0x14, 0, 2)
    assert "hint" not in hands.walk("down 1")
    assert hands.number(hands.player + 0x14, 2) == 0x602


def test_the_slots_are_said_to_be_unknown_and_press_works_them(hands):
    hands.put("COIN CASE", 1)
    hands.perform(*([] if hands.is_emerald else [gen3.set_flag(0x243)]))
    hands.write(hands.purse + 4, 50 ^ hands.key & 0xFFFF, 2)
    hands.warp(*((10, 3, 4, 7) if hands.is_emerald else (10, 14, 4, 9)))
    reply = hands.talk("3,7" if hands.is_emerald else "5,9")
    reply = hands.answer("YES") if "YES" in reply else reply
    assert "don't know this screen" in reply and "press works" in reply
    hands.press("DOWN")
    assert "YES" in hands.press("B")
    assert "hint" not in hands.answer("YES")


@pytest.mark.parametrize("label", ["POKéDEX", "OPTION", 4])
def test_each_screen_of_the_start_menu_opens_and_closes(hands, label):
    entries = hands.press("START").partition("Menu: ")[2].splitlines()[0].replace("▶", "").split(" | ")
    reply = hands.answer(entries[entries.index("SAVE") - 1] if label == 4 else label)
    assert "don't know this screen" in reply and len(reply.splitlines()) > 5
    assert "hint" not in hands.answer("CLOSE") and not hands.backstage.is_scripted


def test_firereds_help_is_a_screen_of_its_own(start):
    hands = start("firered")
    for _ in range(2):  # The first time, it begins with a welcome.
        assert 'press("A L") leaves it' in hands.press("L")
        assert "hint" not in hands.press("A L")


def test_an_egg_hatches_on_a_walk(hands):
    hands.set_party("MEW 9")
    hands.perform(gen3.give_egg(hands.species.index("MAGIKARP")))
    hands.change(1, friendship=0)
    for _ in range(14):
        if "hatched" in (reply := hands.walk("; ".join(["down 1; up 1"] * 10))):
            break
    assert "hatched MAGIKARP" in reply and "Flop L5" in hands.answer("YES, Flop")


@pytest.mark.parametrize(("time", "hours", "minutes"), [("10:00", 10, 0), ("11:59 pm", 23, 59), ("3:07", 3, 7)])
def test_the_clock_is_set_by_the_time(start, time, hours, minutes):
    hands = start("emerald")
    hands.backstage.perform(gen3.special(0x9D))
    assert "asks for the time" in hands.press("W2")
    assert "hint" not in hands.answer(time)
    assert (hands.number(0x03005CF8 + 2), hands.number(0x03005CF8 + 3)) == (hours, minutes)


@pytest.mark.parametrize("game", ["emerald", "firered", "firered1", "leafgreen", "leafgreen1"])
def test_each_revision_plays_from_power_on(open_session, game):
    hands = Hands(open_session(real_rom(game), mode="assisted", images="never"))
    hands.talk()
    hands.answer("NEW GAME, GIRL" if hands.is_emerald else "GIRL")
    assert "has no ~" in hands.answer("a~") and "takes 7" in hands.answer("Abcdefgh")
    hands.answer("Jo-7 ♀.")
    hands.answer("YES" if hands.is_emerald else "YES, NEW NAME, Al, YES")
    assert "Jo-7 ♀., ID" in hands.state("summary") and "Walked 1 step" in hands.walk("right 1")
