"""Field moves, rough ground and the ways to travel, on the real games."""

import re

import pytest

from tests.support import gen2

HAS_POWER = 0x0CD
SWIMMER = "FERALIGATR 70 SURF, WHIRLPOOL, WATERFALL, STRENGTH"


@pytest.fixture(params=["crystal", "gold"])
def hands(start, request):
    """With all badges of Johto, no call to come, and no wild Pokémon in the way."""
    hands = start("zephyr-badge", request.param)
    hands.set_party(SWIMMER, "SANDSLASH 30 HEADBUTT, ROCK SMASH, CUT, FLASH", "PIDGEY 9 FLY")
    hands.write(hands.ram.badges, 0xFF)
    hands.write(hands.ram.special_call, 0)
    hands.write(hands.ram.repel_steps, 255)
    return hands


def test_a_waterfall_is_climbed_and_ridden_down(hands):
    hands.warp("Tohjo Falls", 13, 14)
    reply = hands.walk("to 24,14")
    assert hands.xy == (24, 14) and reply.count("used WATERFALL") == 1
    hands.set_party("FERALIGATR 70 SURF")
    assert "a waterfall at" in (reply := hands.walk("to 13,14")) and "WATERFALL and the Rising Badge" in reply


def test_a_whirlpool_is_cleared_on_the_way(hands):
    hands.warp("Dragon's Den B1F", 5, 18)
    assert "used WHIRLPOOL" in hands.walk("to 10,22", "finish")
    assert hands.xy == (10, 22)


def test_a_cracked_rock_is_smashed_on_the_way(hands):
    hands.warp("Cianwood City", 10, 28)
    assert "cracked rock" in hands.state("nearby")
    hands.talk("10,27", "YES", on_battle="run")
    if hands.number(hands.ram.in_battle):
        hands.battle("run")
    assert "10,27" not in hands.state("nearby")
    hands.warp("Dark Cave West", 15, 14)
    hands.set_party("SANDSLASH 70 FLASH, SWIFT")
    assert "a cracked rock at 16,14 needs a Pokémon with ROCK SMASH" in hands.walk("to 17,14")
    hands.set_party("SANDSLASH 70 FLASH, ROCK SMASH")
    assert "used ROCK SMASH" in hands.walk("to 17,14", "finish")
    if hands.number(hands.ram.in_battle):
        hands.battle("run")
        hands.walk("to 17,14")
    assert hands.xy == (17, 14)


def test_headbutt_shakes_the_tree_that_is_faced(hands):
    hands.warp("Route 29", 26, 9)
    x, y = re.search(r"Trees for HEADBUTT: (\d+),(\d+)", hands.manage("field", "HEADBUTT")).groups()
    assert "HEADBUTT" in hands.talk(f"{x},{y}", on_battle="run")
    assert "did a HEADBUTT" in hands.talk(answer="YES")
    if hands.number(hands.ram.in_battle):
        hands.battle("run")
    assert "Used HEADBUTT" in hands.manage("field", "HEADBUTT")


def test_a_route_slides_over_ice_to_an_item(hands):
    hands.warp("Ice Path 1F", 4, 19)
    assert "EVENT: hm: HM07 WATERFALL" in hands.talk("31,7", on_battle="run")


def test_every_slide_ends_where_the_map_says(hands):
    region = hands.session.profile.game.region
    hands.warp("Ice Path B2F West", 17, 2)
    slid, been = 0, set()
    for _ in range(16):
        here = region.here()
        moves = [move for move in region.area(here.area).moves(here) if not move.exit]
        move = max(moves, key=lambda move: (move.to not in been, here.distance(move.to)))
        been.add(move.to)
        hands("press", buttons=move.direction.button.name)
        assert hands.xy == move.to[1:]
        slid += here.distance(move.to) > 1
    assert slid >= 4


def test_a_dark_cave_is_lit_for_a_route(hands):
    hands.warp("Dark Cave West", 3, 15)
    assert "FLASH" in hands.walk("to 3,13")
    assert hands.xy == (3, 13)


def test_the_gyms_invisible_floor_is_known_only_by_falling(start):
    hands = start("fog-badge")
    holes = hands.state("map").count("hole ")
    assert 0 < holes < 25


def test_a_fruit_tree_bears_once_a_day(hands):
    hands.warp("Route 29", 12, 3)
    for picked in (1, 1):
        hands.talk("fruit tree")
        assert hands.bag["BERRY"] == picked
    hands.manage("wait", qty=24)
    hands.talk("fruit tree")
    assert hands.bag["BERRY"] == 2


def test_the_elevator_is_ridden_to_a_named_floor(hands):
    hands.warp("Goldenrod Dept. Store 1F", 2, 1)
    hands.walk("to Elevator; to 6F")
    assert hands.place == "Goldenrod Dept. Store 6F"
    money = hands.money
    assert "Bought 2 SODA POP for $600" in hands("shop", item="2 soda pop")
    assert (hands.bag["SODA POP"], hands.money) == (2, money - 600)


def test_the_train_runs_to_kanto_and_back(hands):
    hands.set_flag(HAS_POWER)
    hands.give("PASS")
    hands.warp("Goldenrod Station", 8, 16)
    assert "Saffron Station" in hands.talk("officer", "YES").partition("\n")[0]
    assert "EVENT: landmark: Saffron City" in hands.walk("to Saffron City")
    hands.walk("to Saffron Station")
    hands.talk("officer", "YES")
    assert hands.place == "Goldenrod Station"


def test_the_ship_has_brought_the_player_to_kanto(start):
    hands = start("thunder-badge")
    assert hands.place == "Vermilion Gym" and "S.S. Aqua B1F" in hands.state("places")
    assert "Nearest: Vermilion City, Indigo Plateau" in hands.refused("manage", action="fly", target="Olivine")


def test_the_ship_is_boarded_on_the_day_that_it_sails(start):
    hands = start("thunder-badge")
    hands.manage("wait", "Wednesday")
    hands.walk("to Vermilion Port")
    hands.walk("to 7,12")
    hands.answer("YES")
    assert hands.place == "S.S. Aqua 1F"


def test_a_flight_from_a_centers_upper_floor_stays_in_its_region(start):
    hands = start("thunder-badge")
    hands.walk("to Vermilion Pokémon Center; to Cable Club 2F")
    assert "Flew to Indigo Plateau" in hands.manage("fly", "Indigo")


def test_the_south_edge_from_indoors_is_that_of_the_town(hands):
    hands.walk("to Violet Mart; to south edge")
    assert hands.place == "Route 32"


def test_the_slope_of_the_cycling_road_is_climbed_and_stood_on(hands):
    hands.give("BICYCLE")
    hands.warp("Route 17", 4, 8)
    hands.walk("to 6,3")
    assert hands.xy == (6, 3)
    hands.walk("left 2, up 1")
    assert hands.xy == (4, 2)


def test_poison_ends_in_a_white_out(hands):
    hands.set_party("PIDGEY 9 FLY")
    hands.set_member(0, gen2.STATUS, gen2.POISONED, 0, 0, 1)
    money = hands.money
    assert "would faint" in hands.walk("to Violet Mart")
    assert "EVENT: blackout" in hands.walk("to Violet Mart")
    assert hands.money == money // 2
