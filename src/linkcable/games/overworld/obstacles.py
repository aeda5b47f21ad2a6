"""Saying why the way is shut."""

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import LEDGES, Chore, Move, Spot, Tile
from linkcable.games.overworld.drawing import describe_doorway
from linkcable.games.overworld.routes import Goal, Search
from linkcable.games.overworld.world import Maps

_MAX_LEADS = 4
_STEPS_OF_A_SCENE = 12


def blocked_step(world: Maps, direction: Direction, move: Move | None) -> str:
    """What stands in the way of one plain step."""
    here = world.here()
    onto = here.beside(direction)
    thing = next((thing for thing in world.things(here.area) if thing.at == onto and thing.solid), None)
    tile = world.area(here.area).tile(onto)
    if thing and thing.chore and move and not world.in_the_dark():
        move = move._replace(chore=thing.chore)
    elif thing and not world.in_the_dark():
        return f"{thing.name} is at {onto}" + (
            f'; walk("push {direction}") pushes it' if thing.kind == "boulder" else ""
        )
    if move and move.chore:
        if move.chore in world.abilities():
            return f'{world.obstacle(move.chore)} is at {onto}; a goal such as walk("to {onto}") gets past it'
        return f"{world.obstacle(move.chore)} is at {onto}, which needs {world.need(move.chore)}"
    if tile in LEDGES:
        return f"the ledge at {onto} can only be jumped {LEDGES[tile]}"
    if not move and tile is Tile.WATER:
        return f"the water at {onto} can't be entered from here"
    if not move and tile not in (Tile.WALL, Tile.COUNTER) and not world.in_the_dark():
        return f"{onto} is at another height"
    return f"the way is blocked at {onto}"


def way_to_a_scene(world: Maps, failed: Search, wished: list[Move]) -> list[Move]:
    """If a person is the first thing in the way, the moves up to a scene just before them, which may clear it."""
    spot = failed.start
    for count, move in enumerate(wished):
        if _obstacle(world, failed, spot, move):
            thing = failed.standing.get(move.onto)
            scenes = (
                {*world.scene_tiles(move.onto.area)} - {*world.shunned()} if thing and thing.kind == "person" else ()
            )
            near = range(max(0, count - _STEPS_OF_A_SCENE), count)
            return next((wished[: at + 1] for at in near if wished[at].onto in scenes), [])
        spot = move.to or spot
    return []


def no_route(world: Maps, goal: Goal, failed: Search, wished: list[Move]) -> str:
    """What is in the way of a goal, and how near the player can get. `wished` is the wishful route, if any."""
    targets = _targets(world, goal, failed.start.area)
    spot = failed.start
    for move in wished:
        if obstacle := _obstacle(world, failed, spot, move):
            return f"{obstacle}. Nearest reachable: {_place(world, spot)}{_leads(world, failed, targets)}"
        spot = move.to or spot
    reached = failed.reached
    pairs = [(spot.distance(target), spot) for target in targets for spot in reached if spot.area == target.area]
    if not pairs and (leads := _leads(world, failed, [failed.start], near="you")):  # As after a scene led the way here.
        return f"no known way leads there from here{leads}"
    nearest = f". Nearest reachable: {_place(world, min(pairs)[1])}" if pairs else ""
    return f"walls, ledges or heights cut it off, and no known way leads round{nearest}{_leads(world, failed, targets)}"


def _targets(world: Maps, goal: Goal, area: int) -> list[Spot]:
    """The goal's tiles, or the known exits to it. Those on this map stand for all."""
    if goal.about and not goal.spots:
        return [goal.about]
    targets = [*goal.spots, *(way.at for way in goal.exits)] or [
        way.at for known in world.visited() for way in world.area(known).exits if way.to and way.to.area in goal.areas
    ]
    return [target for target in targets if target.area == area] or targets


def _leads(world: Maps, failed: Search, targets: list[Spot], near: str = "it") -> str:
    """The untried exits in reach: first those of buildings with a door that is out of reach, then the closest."""
    leads = []
    for area in {target.area for target in targets}:
        doorways = world.area(area).doorways
        beyond = {way.to.area for way, *_ in doorways if way.to and way.kind == "door" and way not in failed.exits}
        for doorway in doorways:
            if not failed.exits.isdisjoint(doorway) and not any(world.tried(way) for way in doorway):
                distance = min(doorway[0].at.distance(target) for target in targets if target.area == area)
                passes = doorway[0].to is not None and doorway[0].to.area in beyond
                where = "" if area == failed.start.area else f" in {world.name(area)}"
                leads.append((not passes, distance, describe_doorway(world, doorway, edge_spot=True) + where))
    listed = "; ".join(dict.fromkeys(text for *_, text in sorted(leads)[:_MAX_LEADS]))
    return listed and f". Untried exits near {near}: {listed}"


def _obstacle(world: Maps, search: Search, spot: Spot, move: Move) -> str | None:
    thing = search.standing.get(move.onto)
    if thing and not thing.wanders and not thing.chore and thing.meets(move.stance) and move.onto != spot:
        way_out = "; talk picks it up" if thing.name == "item ball" else thing.moved_by and f"; {thing.moved_by}"
        return f"{thing.name} is in the way at {_place(world, move.onto)}{way_out}"
    if move.chore and move.chore not in world.abilities():
        return f"{world.obstacle(move.chore)} at {_place(world, move.onto)} needs {world.need(move.chore)}"
    if move.puzzle:
        step = f'"{move.direction}" from {spot}'
        return f"{move.puzzle} at {_place(world, move.onto)} is a puzzle, left to your own steps, such as {step}"
    if move.to and world.area(move.to.area).dark and Chore.LIGHT not in world.abilities():
        return f"{world.name(move.to.area)} is dark, which needs {world.need(Chore.LIGHT)}"
    return None


def _place(world: Maps, spot: Spot) -> str:
    return str(spot) if spot.area == world.here().area else f"{world.name(spot.area)} {spot}"
