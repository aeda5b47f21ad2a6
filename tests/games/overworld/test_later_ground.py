"""What the later games add: things that a chore clears, dives, puzzles, wide maps and a little light."""

import pytest

from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Area, Chore, Exit, Spot, Stance, Thing
from linkcable.games.overworld.drawing import draw_area, draw_nearby
from linkcable.games.overworld.goals import find_thing
from tests.support.world import PaperWorld

ROCK = Thing("cracked rock", Spot(0, 1, 0), kind="rock", chore=Chore.SMASH)


class ChoreWorld(PaperWorld):
    def do(self, chore, move):
        self.people = [thing for thing in self.people if thing.at != move.onto]
        self.spot = move.to if move.carried else self.spot
        return super().do(chore, move)


class Switched(Area):
    def find_moves(self, spot, stance):
        for move in super().find_moves(spot, stance):
            yield move._replace(puzzle="a floor switch") if self.tile(move.onto) == "S" else move


def sea(**options):
    dives = [Exit(Spot(0, x, 0), "dive", Spot(1, x, 0), chore=Chore.DIVE) for x in (1, 3)]
    return ChoreWorld({"Sea": (".:.:.", dives), "Seabed": (".....",)}, (0, 0, 0), **options)


def test_a_route_smashes_a_rock_only_when_no_short_way_leads_round():
    narrow = ChoreWorld({"Cave": ("...",)}, (0, 0, 0), [ROCK], able=[Chore.SMASH])
    wide = ChoreWorld({"Cave": ("... ...",)}, (0, 0, 0), [ROCK], able=[Chore.SMASH])
    assert narrow.walk("to 2,0") == wide.walk("to 2,0") == "Reached 2,0."
    assert (narrow.chores, wide.chores) == ([Chore.SMASH], [])


def test_a_rock_that_cannot_be_smashed_is_named_with_what_it_needs():
    world = ChoreWorld({"Cave": ("...",)}, (0, 0, 0), [ROCK])
    assert "a cracked rock at 1,0 needs a way to smash" in world.walk("to 2,0")
    assert "a cracked rock is at 1,0, which needs a way to smash" in world.walk("right 2")
    assert "0 @R." in draw_area(world)


def test_someone_on_a_bridge_does_not_block_the_way_under_it():
    above = Thing("hiker", Spot(0, 1, 0), level=4)
    assert not above.meets(Stance(level=1))
    assert above.meets(Stance(level=4))


def test_deep_water_is_crossed_and_stood_on_without_diving():
    world = sea(able=[Chore.DIVE])
    assert world.walk("to 4,0; to 3,0") == "Reached 3,0."
    assert "blocked" in world.walk("down")
    assert not world.chores


def test_a_dive_is_made_where_the_player_is_or_on_the_way_to_a_place():
    by_word, by_place = sea(able=[Chore.DIVE]), sea(able=[Chore.DIVE])
    assert by_word.walk("to 3,0; dive") == by_place.walk("to Seabed") == "Entered Seabed."
    assert (by_word.spot, by_place.spot) == (Spot(1, 3, 0), Spot(1, 1, 0))
    assert draw_area(sea()).count('Seabed by "dive"') == 1


def test_a_route_steps_on_a_puzzles_tile_only_when_that_is_its_goal():
    world = PaperWorld({"Gym": (".S.",)}, (0, 0, 0))
    world.areas = [Switched(0, [".S."])]
    assert "a floor switch at 1,0 is a puzzle" in world.walk("to 2,0")
    assert world.walk("to 1,0; to 2,0") == "Reached 2,0."


def test_a_ledge_that_faces_up_is_jumped_only_upwards():
    moves = Area(0, [".", "^", "."]).moves
    assert [(move.direction, move.to.y) for move in moves(Spot(0, 0, 2))] == [(Direction.UP, 0)]
    assert not moves(Spot(0, 0, 0))


def test_the_ruler_gives_the_hundreds_of_a_wide_map():
    world = PaperWorld({"Route": ("." * 120,)}, (0, 110, 0))
    assert draw_nearby(world).splitlines()[:3] == ["  1   1", "  0   1", "  6789012345"]


def test_in_the_dark_only_the_tiles_that_were_seen_are_drawn_and_routed_over():
    world = PaperWorld({"Cave": (".....",)}, (0, 3, 0))
    world.in_the_dark, world.glimpsed = lambda: True, lambda: {Spot(0, x, 0) for x in (0, 2, 3, 4)}
    assert draw_area(world).splitlines()[:2] == ["  01234", "0 . .@."]
    assert "No route to 0,0 over the tiles that you have seen" in world.walk("to 0,0")
    assert world.walk("to 2,0") == "Reached 2,0."


def test_of_two_boulders_the_one_that_was_named_is_pushed():
    boulders = [Thing("boulder", Spot(0, *at), kind="boulder") for at in ((1, 0), (2, 1))]
    world = PaperWorld({"Cave": (".... ....",)}, (0, 1, 1), boulders)
    assert world.walk("to 1,0; push right") == "Pushed the boulder to 2,0."


def test_a_tile_of_another_map_is_not_talked_to_on_this_one():
    with pytest.raises(WrongCall, match='walk\\("to Seabed"\\)'):
        find_thing(sea(), "Seabed 2,0")
    assert find_thing(sea(), "Sea 2,0").at == Spot(0, 2, 0)
