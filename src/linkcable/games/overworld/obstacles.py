"""Saying why the way is shut."""

from collections.abc import Collection

from linkcable.console.paths import Direction
from linkcable.games.overworld.area import LEDGES, Chore, Move, Spot, Tile
from linkcable.games.overworld.drawing import describe_doorways
from linkcable.games.overworld.routes import Goal, Search
from linkcable.games.overworld.world import World

_GROUND = {Chore.CUT: "a small tree", Chore.SURF: "water", Chore.UNLOCK: "a locked door", Chore.RIDE: "an elevator"}


def blocked_step(world: World, direction: Direction, move: Move | None) -> str:
    """What stands in the way of one plain step."""
    here = world.here()
    onto = here.beside(direction)
    thing = next((thing for thing in world.things(here.area) if thing.at == onto and thing.solid), None)
    tile = world.area(here.area).tile(onto)
    if thing and not world.in_the_dark():
        return f"{thing.name} is at {onto}" + (f'; walk("push {direction}") pushes it' * (thing.kind == "boulder"))
    if move and move.chore:
        if move.chore in world.abilities():
            return f'{_GROUND[move.chore]} is at {onto}; a goal such as walk("to {onto}") gets past it'
        return f"{_GROUND[move.chore]} is at {onto}, which needs {world.need(move.chore)}"
    if tile in LEDGES:
        return f"the ledge at {onto} can only be jumped {LEDGES[tile]}"
    if not move and tile not in (Tile.WALL, Tile.COUNTER):
        return f"{onto} is at another height"
    return f"the way is blocked at {onto}"


def no_route(world: World, goal: Goal, failed: Search, avoid: Collection[Spot]) -> str:
    """What is in the way of a goal, and how near the player can get."""
    wishful = Search(world, failed.start, wishful=True, within=failed.within, avoid=avoid)
    spot = failed.start
    for move in wishful.route(goal) or ():
        if obstacle := _obstacle(world, wishful, spot, move):
            return f"{obstacle}. Nearest reachable: {_place(world, spot)}"
        spot = move.to or spot
    targets = [*goal.spots, *(way.at for way in goal.exits)] or [
        way.at for area in world.visited() for way in world.area(area).exits if way.to and way.to.area in goal.areas
    ]
    targets = [target for target in targets if target.area == failed.start.area] or targets
    pairs = [(spot.distance(target), spot) for target in targets for spot in failed.reached if spot.area == target.area]
    reason = "walls, ledges or heights cut it off, and no known way leads round"
    if pairs:
        reason += f". Nearest reachable: {_place(world, min(pairs)[1])}"
    untried = [
        doorway
        for doorway in world.area(failed.start.area).doorways
        if not any(world.tried(way) for way in doorway) and any(way in failed.exits for way in doorway)
    ]
    return reason + (f". Untried exits in reach: {describe_doorways(world, untried, marks=False)}" if untried else "")


def _obstacle(world: World, search: Search, spot: Spot, move: Move) -> str | None:
    thing = search.standing.get(move.onto)
    if thing and not thing.wanders and move.onto != spot:
        return f"{thing.name} is in the way at {_place(world, move.onto)}"
    if move.chore and move.chore not in world.abilities():
        return f"{_GROUND[move.chore]} at {_place(world, move.onto)} needs {world.need(move.chore)}"
    if move.to and world.area(move.to.area).dark and Chore.LIGHT not in world.abilities():
        return f"{world.name(move.to.area)} is dark, which needs {world.need(Chore.LIGHT)}"
    return None


def _place(world: World, spot: Spot) -> str:
    return str(spot) if spot.area == world.here().area else f"{world.name(spot.area)} {spot}"
