"""`manage`, `shop` and `state` on the real games, checked against memory."""

import pytest

from tests.support import gen1
from tests.support.gen1 import HP, MAX_HP, POTION

HM01, TM24, TM34 = 0xC4, 0xE0, 0xEA


@pytest.fixture
def hands(start):
    hands = start("thunder-badge")
    hands.set_party(*gen1.TEAM[:1], "ODDISH 13 ABSORB, CUT", *gen1.TEAM[2:])
    return hands


def test_lead_and_swap_order_the_party(hands):
    first, second, third, fourth = hands.species
    assert "Order: PIDGEY, ODDISH, WARTORTLE, DROWZEE." in hands.manage("lead", "pidgey")
    hands.manage("swap", "2", "drowzee")
    assert hands.species == [third, fourth, first, second]
    assert "1 PIDGEY" in hands.refused("manage", action="lead", target="mew")


def test_use_works_on_a_pokemon_as_often_as_it_helps(hands):
    hands.give(POTION, 5)
    hands.set_member(1, HP, 0, 1)
    assert "Name a Pokémon" in hands.refused("manage", action="use", target="potion")
    assert "POTION: 3 left." in hands.manage("use", "potion", "oddish", qty=4)
    assert (hands.member(1, HP, 2), hands.items()[POTION]) == (hands.member(1, MAX_HP, 2), 3)
    assert "POTION was not used." in hands.manage("use", "potion", "oddish")


def test_an_ether_takes_a_move(hands):
    hands.give(gen1.ETHER, 1)
    hands.set_member(0, gen1.PP, 0, 0)
    assert "one move" in hands.refused("manage", action="use", target="ether", target2="1")
    hands.manage("use", "ether", "wartortle, 2")
    assert list(hands.read(gen1.PARTY + gen1.PP, 2)) == [0, 10]


def test_save_writes_the_battery_and_a_reset_continues_from_it(hands):
    place = hands.place
    assert "saved the game" in hands.manage("save")
    hands.walk("down 1")
    hands("reset_game", confirm=True)
    assert "EVENT" not in hands.talk(answer="continue")
    assert hands.place == place


@pytest.mark.parametrize("game", ["red", "yellow"])
def test_heal_walks_to_the_nearest_center(start, game):
    hands = start("boulder-badge", game)
    hands.set_member(0, HP, 0, 5)
    assert "Healed at Pewter Pokémon Center." in hands.manage("heal")
    assert hands.member(0, HP, 2) == hands.member(0, MAX_HP, 2)


def test_teach_asks_what_to_forget_or_is_told(hands):
    hands.give(TM34, 2)
    assert 'battle("forget"' in hands.manage("teach", "tm34", "wartortle")
    assert "hint" not in hands.battle("forget", "none")
    assert "WARTORTLE knows BIDE" in hands.manage("teach", "bide", "wartortle, 1")
    assert (hands.moves()[0], hands.items()[TM34]) == (0x75, 1)


def test_teach_reports_a_pokemon_that_cannot_learn_it(hands):
    moves = hands.moves(2)
    reply = hands.manage("teach", "hm01", "pidgey")
    assert "not compatible" in reply
    assert "PIDGEY did not learn CUT." in reply
    assert "hint" not in reply
    assert hands.moves(2) == moves


def test_an_hm_move_is_not_forgotten(start):
    hands = start("boulder-badge")
    hands.set_party("BLASTOISE 40 SURF, BITE, BUBBLE, TACKLE")
    hands.give(TM34, 1)
    assert "can't be forgotten" in hands.refused("manage", action="teach", target="tm34", target2="1, surf")


def test_field_moves_and_fly(start):
    hands = start("earth-badge")
    hands.set_party(gen1.CHAMPION, "ODDISH 13 CUT", "PIDGEY 14 FLY", "DROWZEE 13 POUND")
    assert "visited town" in hands.refused("manage", action="fly", target="Indigo Plateau")
    assert "Flew to Vermilion City." in hands.manage("fly", "vermilion")
    assert hands.place == (5, 11, 4)
    assert "CUT did nothing here." in hands.manage("field", "cut")
    hands.walk("to 15,17; down 1")
    assert "Used CUT." in hands.manage("field", "cut")
    assert "Walked 2 steps." in hands.walk("down 2")
    hands.set_member(3, gen1.MOVES, 0x64)
    hands.manage("field", "teleport")
    assert hands.place == (1, 23, 26)
    assert "a Pokémon with SOFTBOILED" in hands.refused("manage", action="field", target="softboiled")


def test_toss_takes_a_number_or_all(hands):
    hands.give(POTION, 9)
    assert "Tossed 7 POTION; 2 left." in hands.manage("toss", "potion", qty=7)
    assert "from 1 to 2" in hands.refused("manage", action="toss", target="potion", qty=3)
    hands.manage("toss", "potion")
    assert POTION not in hands.items()
    assert "too important" in hands.refused("manage", action="toss", target="hm01")


def test_items_go_into_the_pc_and_come_back(hands):
    hands.give(gen1.NUGGET, 9)
    assert "Deposited 4 NUGGET." in hands.manage("deposit", "nugget", qty=4)
    assert "Deposited 1 HM01. No Pokémon or item" in hands.manage("deposit", "hm01, mew")
    assert hands.items(gen1.STORED_ITEMS) == {POTION: 1, gen1.NUGGET: 4, HM01: 1}
    assert "PC: POTION ×1, NUGGET ×4, HM01 CUT" in hands.state("items")
    hands.manage("withdraw", "nugget")
    assert hands.items()[gen1.NUGGET] == 9


def test_the_bedrooms_pc_serves_items(start):
    hands = start("intro")
    hands.manage("withdraw", "potion")
    assert hands.items() == {POTION: 1}


@pytest.mark.parametrize("game", ["red", "yellow"])
def test_pokemon_go_into_boxes_and_come_back(start, game):
    hands = start("boulder-badge", game)
    hands.set_party(*gen1.TEAM)
    party, name = hands.species, hands.nickname(1)
    assert f"{name} is in box 1." in hands.manage("deposit", name)
    assert (hands.number(gen1.BOX), party[1] in hands.species) == (1, False)
    assert "Box 12 is in use" in hands.manage("box", "12")
    assert (hands.number(gen1.BOX_NUMBER) & 0x7F, hands.number(gen1.BOX)) == (11, 0)
    assert f"Box 1 1/20: {name} L" in hands.state("box")
    hands.manage("box", "box 1")
    hands.manage("withdraw", name)
    assert hands.species[-1] == party[1]


@pytest.mark.parametrize("game", ["red", "yellow"])
def test_shop_lists_buys_and_sells(start, game):
    hands = start("boulder-badge", game)
    hands.set_money(3000)
    hands.walk("to Route 2")
    assert "Go to a Mart" in hands.refused("shop", item="potion")
    hands.walk("to Pewter City")
    reply = hands("shop", action="list")
    assert reply.startswith("Pewter Mart") and "POKé BALL $200, POTION $300, ESCAPE ROPE $550" in reply
    money, balls = hands.money, hands.items().get(gen1.POKE_BALL, 0)
    reply = hands("shop", item="poke ball", qty=3)
    assert f"Bought 3 POKé BALL for $600. ${money - 600} left.\nBag: " in reply
    assert (hands.money, hands.items()[gen1.POKE_BALL]) == (money - 600, balls + 3)
    assert f"enough for {hands.money // 550}" in hands.refused("shop", item="escape rope", qty=99)
    assert "Nearest: " in hands.refused("shop", item="potoin")
    assert "▶BUY" in hands.talk("clerk")
    assert "Sold 2 POKé BALL for $200." in hands("shop", action="sell", item="poke ball", qty=2)
    assert (hands.money, hands.items()[gen1.POKE_BALL]) == (money - 400, balls + 1)


def test_shop_finds_the_clerk_who_has_it_and_the_vending_machine(start):
    hands = start("rainbow-badge")
    hands.set_money(3000)
    hands.walk("to Celadon Dept. Store 2F")
    hands("shop", item="tm33")
    assert hands.items()[0xE9] == 1
    hands.walk("to Celadon Dept. Store Roof")
    money, had = hands.money, hands.items().get(gen1.FRESH_WATER, 0)
    assert "Bought 2 FRESH WATER for $400." in hands("shop", item="fresh water", qty=2)
    assert (hands.money, hands.items()[gen1.FRESH_WATER]) == (money - 400, had + 2)


def test_a_clerk_who_is_not_selling_yet_is_no_reason_to_go_elsewhere(start):
    hands = start("intro")
    hands.script(
        "commit; walk to Home 1F; walk to Pallet Town; meet to north edge; talk 7,3 > YES, NO; meet to Pallet Town; "
        "hurry to Pallet Town; hurry to Route 1; hurry to Viridian City; hurry to Viridian Mart"
    )
    assert "selling nothing now" in hands.refused("shop", action="list")


def test_a_full_bag_is_refused_before_the_clerk_is_asked(start):
    hands = start("boulder-badge")
    hands.set_money(3000)
    hands.walk("to Pewter Mart")
    for item in range(0xC9, 0xC9 + 20 - len(hands.items())):
        hands.give(item, 1)
    assert "bag is full" in hands.refused("shop", item="escape rope")


def test_state_sections_agree_with_memory(hands):
    hp, most, level = hands.member(0, HP, 2), hands.member(0, MAX_HP, 2), hands.member(0, gen1.LEVEL)
    x, y = hands.xy
    summary = hands.state("summary")
    assert summary.startswith(f"Vermilion Gym {x},{y} | WARTORTLE L{level} {hp}/{most}")
    assert f"| ${hands.money} | 3 badges" in summary
    assert f"ID {hands.number(gen1.TRAINER_ID, 2):05}" in summary
    assert f"ATK {hands.member(0, 36, 2)} DEF {hands.member(0, 38, 2)}" in hands.state("party")
    assert f"Bag ({len(hands.items())}/20): " in hands.state("items")
    assert "No battle is on." in hands.state("battle")
    assert all(part in hands.state("full") for part in ("Badges: Boulder, Cascade, Thunder", "ATK", "Bag", "Legend"))
