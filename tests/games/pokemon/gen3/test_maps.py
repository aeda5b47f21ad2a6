"""The third generation's maps, read from a constructed cartridge."""

import struct

import pytest

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import ON_FOOT, Chore, Spot, Stance
from linkcable.games.overworld.drawing import draw_area
from tests.support.gen3_constructed import ORB, SALVE, WORLD
from tests.support.gen3_constructed_maps import Drawn

UP, DOWN, LEFT, RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
TOWN, NEXT, SEABED, GYM, MART = 0, 1, 50, 0x303, 0x204
AFLOAT = Stance(1, "surfing")
END = b"\x02"


def land(rows, code="BPEE", **parts):
    game = Drawn(code)
    game.draw(TOWN, rows, **parts)
    return game.region().area(TOWN)


def move(area, x, y, direction, stance=ON_FOOT):
    return next((one for one in area.moves(Spot(area.id, x, y), stance) if one.direction is direction), None)


def rides(area, x, y):
    return {(one.chore, one.to[1:]) for one in area.moves(Spot(area.id, x, y)) if one.carried}


@pytest.mark.parametrize("code", ["BPEE", "BPRE"])
def test_tiles_are_drawn_by_behaviour_and_level(code):
    assert land(".H,-~ #^_e|", code).rows == [".H,-~", "#^_e|"]


def test_names_join_the_cartridges_place_with_our_words():
    region = Drawn().region()
    assert [region.name(area) for area in (TOWN, MART, GYM, 0x7000)] == [
        "Moss Town",
        "Moss Mart",
        "Moss Gym",
        "Map 112.0",
    ]
    assert region.name(NEXT) == "Moss Town 2"


def test_a_bridge_keeps_the_level_of_whoever_is_on_it():
    area = land("#,# ~-~ #,#")
    assert move(area, 1, 0, DOWN).stance == Stance(4)
    assert move(area, 1, 1, DOWN, Stance(4))
    assert not move(area, 1, 1, RIGHT, Stance(4))
    assert move(area, 1, 1, RIGHT, AFLOAT).stance == AFLOAT
    assert not move(area, 1, 1, DOWN, AFLOAT)


def test_only_steps_join_two_levels_and_only_the_shore_the_water():
    area = land(".,~ H,~ ..~")
    assert not move(area, 0, 0, RIGHT)
    assert move(area, 0, 1, RIGHT).stance == Stance(4)
    assert not move(area, 1, 0, RIGHT)
    assert move(area, 1, 2, RIGHT).chore == Chore.SURF
    assert move(area, 2, 2, LEFT).stance == Stance(3)


def test_a_fence_on_one_side_of_a_tile_bars_both_ways():
    area = land(".].")
    assert move(area, 0, 0, RIGHT)
    assert not move(area, 1, 0, RIGHT)
    assert not move(area, 2, 0, LEFT)


def test_ledges_ice_and_spinners_carry_the_player():
    assert move(land(". ^ ."), 0, 2, UP).to.y == 0
    assert move(land(".__.."), 0, 0, RIGHT).to.x == 3
    assert move(land(".__#"), 0, 0, RIGHT).to.x == 2
    assert move(land(".→..+.", "BPRE"), 0, 0, RIGHT).to.x == 4


def test_a_waterfall_is_a_chore_upwards_and_a_slide_downwards():
    area = land("~ | | ~")
    assert (move(area, 0, 3, UP).chore, move(area, 0, 3, UP).to.y) == (Chore.WATERFALL, 0)
    assert (move(area, 0, 0, DOWN).chore, move(area, 0, 0, DOWN).to.y) == (None, 3)


def test_a_current_runs_on_into_the_next_map():
    game = Drawn()
    game.draw(TOWN, "### ~ee", links=[(4, 1, 0, NEXT)])
    game.draw(NEXT, "e~~")
    ride = move(game.region().area(TOWN), 0, 1, RIGHT)
    assert (ride.to, ride.exit.kind) == (Spot(NEXT, 1, 0), "edge")


def test_a_door_is_entered_from_below_and_left_one_tile_further():
    game = Drawn()
    game.draw(TOWN, ".D ..", warps=[(1, 0, 0, MART)])
    game.draw(MART, ". m", warps=[(0, 1, 0, TOWN)], kind=8)
    region = game.region()
    assert move(region.area(TOWN), 1, 1, UP).to == Spot(MART, 0, 1)
    assert not move(region.area(TOWN), 0, 0, RIGHT)
    assert move(region.area(MART), 0, 1, DOWN).to == Spot(TOWN, 1, 1)


def test_deep_water_leads_to_the_same_tile_below():
    game = Drawn()
    game.draw(TOWN, "~::", links=[(5, 0, 0, SEABED)])
    game.draw(SEABED, "..#", links=[(6, 0, 0, TOWN)], kind=5)
    region = game.region()
    assert [(way.kind, way.to) for way in region.area(TOWN).exits] == [("dive", Spot(SEABED, 1, 0))]
    assert [way.to.x for way in region.area(SEABED).exits] == [0, 1]


def test_the_mach_bike_needs_a_longer_run_up_for_cracks_than_for_a_slope():
    assert ("ride up", (0, 0)) in rides(land(". / . ."), 0, 3)
    assert not rides(land(". / ."), 0, 2)
    cracked = land("...xx.")
    assert move(cracked, 2, 0, RIGHT).exit.kind == "cracked floor"
    (ride,) = [one for one in cracked.moves(Spot(TOWN, 1, 0)) if one.carried and one.to.x == 5]
    assert [direction for _, direction in cracked.rides[Spot(TOWN, 1, 0), ride]][:3] == [LEFT, RIGHT, RIGHT]


def test_the_acro_bike_hops_bumps_and_jumps_between_rails():
    assert rides(land(". b b ."), 0, 3) == {("hop up", (0, 0))}
    assert rides(land(".rr## ##rr."), 0, 0) == {("ride a rail", (4, 1))}


def test_a_map_is_shown_as_its_script_will_leave_it_and_its_gates_are_marked():
    game = Drawn()
    shut = game.allocate(struct.pack("<B4H", 0xA2, 1, 0, 1, 1) + b"\x03", True)
    game.draw(GYM, "...", on_load=struct.pack("<BHBBI", 0x2B, 0x100, 0x07, 0, shut) + END, kind=8)
    region = game.region()
    assert region.area(GYM).rows == [".X."]
    game.set_flag(0x100)
    assert region.area(GYM).rows == ["..."]


def test_things_go_by_their_looks_and_what_is_hidden_stays_so():
    game = Drawn()
    battle = game.allocate(struct.pack("<BBHH8x", 0x5C, 0, 7, 0) + END, True)
    objects = [(1, 55, 0, 0, 3, 8, battle, 0), (2, 82, 1, 0, 3, 0, 0, 0), (3, 59, 2, 0, 3, 0, 0, 0x200)]
    objects += [(4, 204, 3, 0, 3, 0x4C, 0, 0), (5, 55, 4, 0, 3, 0x39, 0, 0)]
    game.draw(TOWN, "..... .....", objects=objects, signs=[(0, 1, 0, 0), (1, 1, 7, SALVE)])
    game.set_flag(0x200)
    game.set_flag(0x507)
    things = game.region().things(TOWN)
    assert [(thing.label, thing.chore) for thing in things] == [
        ("beaten hiker", None),
        ("small tree", Chore.CUT),
        ("odd tree", None),
        ("sign", None),
    ]


def test_a_clerk_near_the_player_is_where_memory_says_and_sells_what_the_script_lists():
    game = Drawn()
    clerk = (1, 83, 0, 0, 3, 8, game.allocate(struct.pack("<BI", 0x86, game.rom("3H", ORB, SALVE, 0)) + END, True), 0)
    game.draw(MART, "....", objects=[clerk], kind=8)
    game.put(WORLD + 0xC70, "BBxxhhBB6xIH", *clerk)
    game.row("gObjectEvents", 1, "BB3xBBxBHB4xhh16x", 1, 0, 83, 8, 1, MART, 3, 7 + 1, 7)
    region = game.region((MART, 3, 0))
    assert "0 .P.@" in draw_area(region)
    assert [(offer.item.name, offer.position) for offer in region.stock()] == [("ORB", 0), ("SALVE", 1)]
    assert f"map {MART}" in game.knowledge
