"""Held items, pockets, eggs, the contest and the bank, on the real games."""

import re

import pytest

from tests.support import gen2

GIVE_ITEM, GIVE_EGG = 0x1F, 0x2E


@pytest.fixture(params=["crystal", "gold"])
def hands(start, request):
    hands = start("zephyr-badge", request.param)
    hands.set_party("CROCONAW 25 SCRATCH, WATER GUN, LEER, RAGE", "PIDGEY 9 GUST")
    hands.write(hands.ram.special_call, 0)
    return hands


def test_items_are_given_swapped_and_taken(hands):
    hands.set_bag({"BERRY": 2, "GREAT BALL": 1})
    numbers = hands.tables.item_numbers
    hands.manage("give", "BERRY", "PIDGEY")
    assert hands.member(1, gen2.HELD) == numbers["BERRY"] and "holds BERRY" in hands.state("party")
    assert "BERRY is in the bag" in hands.manage("give", "GREAT BALL", "2")
    assert (hands.member(1, gen2.HELD), hands.bag) == (numbers["GREAT BALL"], {"BERRY": 2})
    assert "Took GREAT BALL" in hands.manage("take", "PIDGEY")
    assert (hands.member(1, gen2.HELD), hands.bag) == (0, {"BERRY": 2, "GREAT BALL": 1})


def test_each_pocket_is_listed_and_reached_from_any_other(hands):
    machines = {f"TM{number:02}": 2 for number in range(1, 13)}
    hands.set_bag({"POTION": 30, "NUGGET": 1, "ULTRA BALL": 3, "ITEMFINDER": 1, "HM01": 1} | machines)
    listed = hands.state("items")
    assert "Items (2/20): POTION ×30, NUGGET ×1\nBalls (1/12): ULTRA BALL ×3\nKey items (1/25): ITEMFINDER\n" in listed
    hands.manage("toss", "25 POTION, 2 ULTRA BALL")
    assert "knows SCRATCH, WATER GUN, CUT, RAGE" in hands.manage("teach", "CUT", "CROCONAW, LEER")
    assert "ITEMFINDER" in hands.manage("use", "ITEMFINDER").partition("\n")[2]
    hands.walk("to Violet Mart")
    money = hands.money
    hands("shop", action="sell", item="TM11, NUGGET, ULTRA BALL")
    assert hands.bag == {"POTION": 5, "ITEMFINDER": 1, "HM01": 1} | machines | {"TM11": 1}
    assert hands.money == money + 1000 + 5000 + 600


def test_an_egg_keeps_its_secret_until_it_hatches_on_a_walk(hands):
    hands.queue((GIVE_EGG, hands.tables.kinds["MAGBY"], 5))
    reply = hands("press", buttons="W4") + hands.state("party")
    assert "3 EGG" in reply and "MAGBY" not in reply
    assert "EGG" in hands.manage("deposit", "EGG") and "MAGBY" not in hands.state("box")
    hands.manage("withdraw", "EGG")
    hands.set_member(2, gen2.HAPPINESS, 1)
    hands.write(hands.ram.steps, 0x7C)
    reply = hands.walk("to Violet Mart")
    assert "EVENT: gift: MAGBY" in reply and "came out of its EGG" in reply
    assert "Hot L5" in hands.talk(answer="YES, Hot")


def test_the_contest_is_entered_played_and_judged(hands):
    hands.set_bag({"POTION": 1, "GREAT BALL": 5})
    hands.manage("wait", "Tuesday")
    hands.warp("Route 35", 3, 6)  # Its grass is nearer to the gate than that of the grounds.
    hands.walk("to Park South Gate")
    reply = hands.talk("2,1", "YES, YES")
    assert hands.place == "Contest Grounds" and "contest: 20 min and 20 balls left" in reply
    assert "PARK BALL ×20, GREAT BALL ×5" in hands.state("items") and len(hands.species) == 1
    assert "stays shut" in hands.refused("manage", action="use", target="POTION")
    for _ in range(20):
        if not hands.number(hands.ram.in_battle):
            hands.manage("seek", "CATERPIE, WEEDLE")
        if "EVENT: capture" in hands.battle("item", "PARK BALL"):
            break
    assert hands.number(hands.ram.park_balls) < 20 and not hands.number(hands.ram.in_battle)
    reply = hands.manage("wait", qty=1)
    assert "Time's up" in reply and "winner" in reply and "nickname" in reply
    assert "GREAT BALL" not in reply
    assert re.search(r"(CATERPIE|WEEDLE) L\d+ \d+/\d+", reply.partition("\n")[0]), reply
    hands.talk(answer="NO")
    assert len(hands.species) == 3 and "contest" not in hands.state("summary")


def test_an_amount_is_saved_with_mom(hands):
    hands.set_money(54_321)
    hands.warp("Home 1F", 6, 6)
    reply = hands.talk("Mom")
    if "GET" not in reply:
        hands.talk(answer="YES")
        hands.talk("Mom")
    hands.talk(answer="YES, SAVE, 12908")
    assert (hands.money, hands.number(hands.ram.savings, 3)) == (54_321 - 12_908, 12_908)


def test_a_tm_is_not_tossed_and_a_ball_not_used_in_the_field(hands):
    hands.set_bag({"TM09": 1, "GREAT BALL": 1})
    assert "A Mart buys it" in hands.refused("manage", action="toss", target="TM09")
    assert "offers no USE" in hands.manage("use", "GREAT BALL")
    assert hands.bag == {"TM09": 1, "GREAT BALL": 1}


def test_the_puzzle_says_how_it_is_left(hands):
    hands.warp("Ruins Northeast Chamber", 3, 4)
    reply = hands.talk("3,2")
    assert 'press("START") gives up' in reply and "♂" not in reply
    assert "hint" not in hands("press", buttons="START")


def test_a_lost_battle_is_a_white_out(hands):
    hands.set_party("MAGIKARP 2 SPLASH")
    hands.meet("RATICATE", 40, ["SWIFT"])
    reply = hands.battle("fight", "SPLASH")
    assert "EVENT: blackout" in reply and "You woke in" in reply


def test_a_faint_asks_who_comes_next(hands):
    hands.set_party("MAGIKARP 2 SPLASH", "CROCONAW 60 SURF")
    hands.meet("RATICATE", 20, ["SWIFT"])
    assert 'battle("switch"' in hands.battle("fight", "SPLASH")
    assert "Beat RATICATE" in hands.battle("auto", "finish")


def test_forget_with_no_move_to_learn_plays_no_turn(hands):
    hands.meet("RATTATA", 2)
    assert "No Pokémon is trying to learn" in hands.refused("battle", action="forget", target="LEER")


def test_a_word_that_a_line_breaks_is_whole_and_a_compound_keeps_its_hyphen(hands):
    hands.walk("to Violet Mart")
    assert " eventually " in hands.talk("old woman")
    hands.walk("to Violet City")
    assert " normal-type " in hands.talk("lass")


def test_the_prize_counter_lists_all_its_prizes_and_its_question_is_told(start):
    hands = start("plain-badge")
    hands.give("BLUE CARD")
    hands.warp("Radio Tower 2F", 12, 6)
    assert "| CARBOS 5 points | CALCIUM 5 points | HP UP 5 points | CANCEL" in hands.talk("12,7")
    assert "\n> CALCIUM? " in hands.talk(answer="CALCIUM")


def test_a_slot_machine_is_played_without_a_wait_running_out(hands):
    hands.give("COIN CASE")
    hands.write(hands.ram.coins, 0, 50)
    hands.warp("Goldenrod Game Corner", 5, 7)
    frames = hands.session.console.frames
    hint = re.search(r'press\("(.*)"\) stops them', hands.talk("nearest game machine", "3"))
    assert "Play again?" in hands.press(hint[1]) + hands.talk()
    assert hands.session.console.frames - frames < 3000


def test_the_wait_for_a_printer_is_given_up(hands):
    hands.warp("Cianwood Photo Studio", 2, 4)
    assert "waits for a printer" in hands.talk("2,3", "YES, PIDGEY")
    hands.answer("CLOSE")
    hands.walk("down 1")
    assert hands.xy == (2, 5)


def test_a_trainer_of_the_battle_tower_has_the_name_that_the_game_says(start):
    hands = start("plain-badge")
    hands.set_party("SNORLAX 10 SWIFT", "PIDGEY 9 GUST", "ABRA 10 PSYCHIC")
    hands.warp("Battle Tower 1F", 7, 7)
    assert "press works this screen" in hands.talk("7,6", "NO, Challenge, YES")
    hands.press("A")
    assert re.search(r"> (.+) wants to battle!\n.*\n\1's ", hands.talk(), re.DOTALL)


def test_a_member_is_trained_boxed_and_released(hands):
    assert "Trained PIDGEY from L9 to L10" in hands.manage("train", "PIDGEY", qty=10)
    assert hands.member(1, gen2.LEVEL) == 10
    hands.manage("deposit", "PIDGEY")
    assert "Released PIDGEY L10" in hands.manage("release", "PIDGEY")
    assert (len(hands.species), hands.number(hands.ram.box)) == (1, 0)


def test_a_gift_of_several_is_counted(start):
    hands = start("zephyr-badge")
    hands.queue((GIVE_ITEM, hands.tables.item_numbers["GREAT BALL"], 5))
    assert "Got 5 GREAT BALL." in hands.walk("down 1")


def test_an_ether_works_on_one_move(hands):
    hands.give("ETHER")
    hands.set_member(0, gen2.PP, 1, 1, 1, 1)
    hands.manage("use", "ETHER", "CROCONAW, LEER")
    assert list(hands.read(hands.ram.party + gen2.PP, 4)) == [1, 1, 11, 1]


def test_a_rod_is_cast_until_something_bites(hands):
    hands.give("GOOD ROD")
    hands.walk("to Violet City")
    assert "The hooked" in hands.manage("use", "GOOD ROD")
