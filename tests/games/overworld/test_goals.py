"""Goals whose names could mislead a walk."""

import pytest

from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Area, Spot, Thing
from tests.support.world import PaperWorld, door

TOWN, HOUSE, ATTIC, GATE, WOOD, FIELD = range(6)


def village(at, visited):
    town = [door(TOWN, 0, 2, (HOUSE, 1, 1)), door(TOWN, 3, 2, (GATE, 1, 0))]
    areas = {
        "Town": (".... .... ....", [*town, door(TOWN, 2, 0, (FIELD, 0, 0), "edge", Direction.UP)]),
        "House 1F": ("### ... ###", [door(HOUSE, 0, 1, (TOWN, 1, 2)), door(HOUSE, 2, 1, (ATTIC, 1, 1))]),
        "House 2F": ("### ... ###", [door(ATTIC, 0, 1, (HOUSE, 1, 1))]),
        "Old Wood Gate": ("...", [door(GATE, 0, 0, (TOWN, 2, 2)), door(GATE, 2, 0, (WOOD, 0, 0))]),
        "Old Wood": ("..",),
        "Field": ("..",),
    }
    world = PaperWorld(areas, at, [Thing("sign", Spot(TOWN, 0, 0), kind="sign")], visited=visited)
    world.outdoors = lambda: (TOWN, FIELD)
    return world


@pytest.mark.parametrize("place", ["Lighthouse", "Old Wood", "Huose 1F"])
def test_a_tile_of_an_unknown_map_is_not_looked_for_on_this_one(place):
    with pytest.raises(WrongCall, match=r'No single visited map .* walk\("to 1,1"\)'):
        village((TOWN, 2, 1), {TOWN, HOUSE}).walk(f"to {place} 1,1")


@pytest.mark.parametrize(
    ("goal", "summary"),
    [
        ("Old Wood Gate 3,2", "Entered Old Wood Gate."),
        ("north edge 2,0", "Entered Field."),
        ("sign 0,0", "Facing sign 0,0."),
        ("tile 1,1", "Reached 1,1."),
    ],
)
def test_a_tile_may_be_labelled_as_replies_label_it(goal, summary):
    assert village((TOWN, 2, 1), {TOWN}).walk(f"to {goal}") == summary


@pytest.mark.parametrize(
    ("at", "goal", "end"),
    [
        ((ATTIC, 2, 1), "outside", "Town"),
        ((TOWN, 2, 1), "old wood", "Old Wood"),
        ((ATTIC, 2, 1), "north edge", "Field"),
    ],
)
def test_a_walk_goes_on_through_a_room_that_it_has_just_come_to_know(at, goal, end):
    assert village(at, {at[0]}).walk(f"to {goal}") == f"Entered {end}."


def test_a_walk_that_cannot_go_on_from_a_stopover_says_that_it_stopped_short():
    summary = village((ATTIC, 2, 1), {ATTIC}).walk("to south edge")
    assert summary.startswith("Stopped short of south edge, in Town: Town has no way out to the south.")


def test_downstairs_may_be_a_place_without_a_floor_in_its_name():
    areas = {"Hut": ("...", [door(0, 0, 0, (1, 0, 0)), door(0, 2, 0, (2, 0, 0))]), "Road": (".",), "Tunnel": (".",)}
    world = PaperWorld(areas, (0, 1, 0))
    world.outdoors = lambda: (1,)
    assert world.walk("to downstairs") == "Entered Tunnel."


def test_a_hole_in_the_wall_is_a_way_out_on_that_side():
    world = PaperWorld({"Room": ("#.# ...", [door(0, 1, 0, (1, 0, 0))]), "Yard": (".",)}, (0, 0, 1))
    assert world.walk("to north edge") == "Entered Yard."


def test_without_a_way_to_swim_a_walk_to_water_ends_facing_it():
    world = PaperWorld({"Beach": ("~#...~",)}, (0, 2, 0))
    assert world.walk("to water") == "Facing the water 5,0."
    assert (world.spot.x, world.direction) == (4, Direction.RIGHT)


def test_water_that_is_barred_is_called_water():
    world = PaperWorld({"Road": (".~",)}, (0, 0, 0))
    world.areas = [Area(0, [".~"], barriers=frozenset({((0, 0), (1, 0))}))]
    assert world.walk("right") == "Stopped after 0 of 1 step: the water at 1,0 can't be entered from here."


def test_an_untried_house_that_may_lead_past_an_obstacle_is_named_first():
    shops = [door(0, x, 0, (2 + x % 2, 0, 0)) for x in (3, 4, 5, 6, 7)]
    exits = [door(0, 0, 0, (1, 0, 0)), door(0, 9, 0, (1, 1, 0)), *shops]
    areas = {"Town": ("........#. ........T.", exits), "Cottage": ("..",), "Inn": (".",), "Store": (".",)}
    assert "Untried exits near it: Cottage 0,0;" in PaperWorld(areas, (0, 1, 1), visited={0}).walk("to 9,1")


def test_the_steps_of_all_parts_are_counted():
    assert PaperWorld({"Road": ("......",)}, (0, 0, 0)).walk("right 3; left 2") == "Walked 5 steps."
    summary = PaperWorld({"Road": ("......",)}, (0, 0, 0)).walk("to 3,0; left 2")
    assert summary == "Walked 2 steps. That was the last of 2 parts."


def test_a_player_whom_a_scene_led_somewhere_is_told_of_the_exits_there():
    areas = {"Town": ("...",), "Attic": ("...", [door(1, 2, 0, (2, 0, 0))]), "Hall": (".",)}
    reply = PaperWorld(areas, (1, 0, 0), visited={0, 1}).walk("to Town")
    assert "no known way leads there from here. Untried exits near you: Hall 2,0" in reply
