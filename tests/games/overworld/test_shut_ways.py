"""Goals to which no route leads at first sight."""

import pytest

from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Area, Spot, Thing
from tests.support.world import PaperWorld, door


class Guarded(PaperWorld):
    """A guard at 4,0, and a scene at 2,0 that may send him off."""

    def __init__(self, leaves, kind="person"):
        super().__init__({"Lane": ("......",)}, (0, 0, 0), [Thing("guard", Spot(0, 4, 0), 1, kind)])
        self._leaves = leaves

    def scene_tiles(self, area):
        return {Spot(0, 2, 0)}

    def settle(self):
        self.people = [] if self._leaves and self.spot.x == 2 else self.people


def test_a_walk_sets_off_the_scene_that_clears_its_way():
    assert Guarded(leaves=True).walk("to 5,0") == "Reached 5,0."


def test_someone_who_stays_after_the_scene_is_in_the_way():
    world = Guarded(leaves=False)
    assert world.walk("to 5,0").startswith("No route to 5,0: guard is in the way at 4,0.")
    assert world.spot.x == 2


def test_no_scene_is_tried_for_a_thing():
    world = Guarded(leaves=True, kind="object")
    assert world.walk("to 5,0").startswith("No route")
    assert not world.trail


def test_what_a_puzzle_shifts_is_said_to_be_part_of_it():
    statue = Thing("statue", Spot(0, 1, 0), 1, "object", moved_by="a red switch moves it")
    assert "at 1,0; a red switch moves it." in PaperWorld({"Gym": ("...",)}, (0, 0, 0), [statue]).walk("to 2,0")


@pytest.mark.parametrize(("goal", "searched"), [("2,0", {0}), ("6,0", {0, 1})])
def test_other_maps_are_searched_unless_the_goal_is_a_wall(goal, searched):
    town = ("..#.#..", [door(0, 1, 0, (1, 0, 0)), door(0, 5, 0, (1, 2, 0))])
    world, asked = PaperWorld({"Town": town, "Cave": (".#.",)}, (0, 0, 0)), set()
    world.things = lambda area: asked.add(area) or []
    assert world.walk(f"to {goal}").startswith(f"No route to {goal}: walls")
    assert asked == searched


@pytest.mark.parametrize(("is_room", "end"), [(True, "Road"), (False, "Town")])
def test_the_south_edge_of_a_room_is_that_of_the_map_outside(is_room, end):
    house = (". .", [door(0, 0, 1, (1, 0, 0), push=Direction.DOWN)])
    town = (". .", [door(1, 0, 1, (2, 0, 0), "edge", Direction.DOWN)])
    world = PaperWorld({"House": house, "Town": town, "Road": (".",)}, (0, 0, 0))
    world.outdoors, world.is_room = lambda: {1, 2}, lambda area: is_room and area == 0
    assert world.walk("to south edge") == f"Entered {end}."


@pytest.mark.parametrize(("doors", "summary", "searched"), [(1, "No route to 3,0", {0}), (2, "Entered Gym", {0, 1})])
def test_the_world_outside_is_searched_only_from_a_building_with_another_door(doors, summary, searched):
    gym = ("..#..", [door(0, 0, 0, (1, 1, 0)), door(0, 4, 0, (1, 1, 0))][:doors])
    town = ("...", [door(1, 0, 0, (0, 1, 0)), door(1, 2, 0, (0, 3, 0))][:doors])
    world, asked = PaperWorld({"Gym": gym, "Town": town}, (0, 1, 0)), set()
    world.outdoors, world.things = lambda: {1}, lambda area: asked.add(area) or []
    assert world.walk("to 3,0").startswith(summary)
    assert asked == searched


def test_for_a_thing_that_no_tile_touches_the_nearest_tile_is_named(monkeypatch):
    monkeypatch.setattr(Area, "in_touch", lambda area, spot, thing: False)
    world = PaperWorld({"Cave": ("..###",)}, (0, 0, 0), [Thing("whale", Spot(0, 4, 0))])
    assert "Nearest reachable: 1,0" in world.walk("to whale")


def test_an_unknown_house_is_answered_with_the_houses_of_this_town():
    places = ["Bigtown Gym", "Bigtown House 1", *(f"Elm House {number}" for number in range(9))]
    with pytest.raises(WrongCall, match=r"Nearest: Bigtown House 1\. "):
        PaperWorld(dict.fromkeys(places, (".",)), (0, 0, 0)).walk("to Elmo's house")
