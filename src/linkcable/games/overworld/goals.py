"""From what a model typed to the orders of a walk."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from linkcable.console.directions import DIRECTION_WORDS, MAX_PATH_CHARACTERS, MAX_STEPS, Direction, Leg, parse_steps
from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.overworld.area import Chore, Spot, Thing, Tile
from linkcable.games.overworld.drawing import describe_doorway, describe_things
from linkcable.games.overworld.places import Undecided, find_places, goes_on, known_places, place_goal
from linkcable.games.overworld.routes import Goal, Search
from linkcable.games.overworld.world import Maps

_SEPARATOR = re.compile(r";|\bthen\b|,(?=\s*(?:to|push)\s)", re.IGNORECASE)
_GOAL = re.compile(r"(?:(?:go|walk)\s+)?to\b\s*(.*)", re.IGNORECASE | re.DOTALL)
_COORDINATES = re.compile(r"(.*?)\s*(?:\bat\b)?\s*\(?(?:x=)?(?<![0-9])(-?[0-9]{1,4})\s*,\s*(?:y=)?(-?[0-9]{1,4})\)?")
_EDGE = re.compile(r"(north|south|west|east|up|down|left|right)(?: edge| exit)?")
_EXAMPLES = 'Right ones: "up 5, right 3", "to 23,25", "to north edge", "to" a place or a person.'
_GROUNDS = {"grass": Tile.GRASS, "tall grass": Tile.GRASS, "water": Tile.WATER}
_MAX_ORDERS = 40
_TILE_WORDS = "tile position square spot door stairs ladder exit edge warp pad hole current elevator floor item"


@dataclass(frozen=True)
class Steps:
    legs: list[Leg]


@dataclass(frozen=True)
class Pushes:
    legs: list[Leg]


Order = Steps | Pushes | str
"""A string is a goal. It is looked up when its turn comes, on the map where the player then is."""


def parse_orders(path: str) -> list[Order]:
    """Read `to Route 1; up 3; push left`."""
    parts = [part.strip(" ,\t\r\n") for part in _SEPARATOR.split(path[: MAX_PATH_CHARACTERS + 1])]
    parts = [" ".join(part.split()) for part in parts if part]
    if len(path) > MAX_PATH_CHARACTERS or len(parts) > _MAX_ORDERS:
        raise WrongCall(f"The path is over {MAX_PATH_CHARACTERS} characters or {_MAX_ORDERS} parts. Send less of it.")
    if not parts:
        raise WrongCall(f"The path is empty. {_EXAMPLES}")
    orders = [_parse_order(part) for part in parts]
    if sum(leg.steps for order in orders if not isinstance(order, str) for leg in order.legs) > MAX_STEPS:
        raise WrongCall(f"The path is over {MAX_STEPS} steps. Send it in parts.")
    return orders


def _parse_order(part: str) -> Order:
    if goal := _GOAL.fullmatch(part):
        if not goal[1]:
            raise WrongCall(f'"to" needs a goal. {_EXAMPLES}')
        return goal[1]
    first = re.match(r"[a-z]*", part.lower())
    assert first
    if first[0] == "push":
        return Pushes(parse_steps(part[first.end() :]))
    is_goal = first[0] not in DIRECTION_WORDS or part.lower().endswith("edge")
    if is_goal and (first[0] or _COORDINATES.fullmatch(part)):
        return part
    return Steps(parse_steps(part))


def check_first(world: Maps, orders: list[Order]) -> None:
    """Raise the `WrongCall` that the first goal would, before anything is pressed."""
    if isinstance(orders[0], str) and not world.in_the_dark():
        with contextlib.suppress(Undecided):
            find_goal(world, orders[0])


def find_goal(world: Maps, text: str) -> Goal | Thing:
    """A tile, an edge, a thing on this map, or a place that was visited or that a known exit leads to."""
    text = _bare(text)
    nearest = text.lower().startswith("nearest ")
    text = text[len("nearest ") :] if nearest else text
    if coordinates := _COORDINATES.fullmatch(text):
        x, y = int(coordinates[2]), int(coordinates[3])
        return _tile_goal(world, _named_area(world, coordinates[1], x, y), x, y)
    if direction := _edge_named(text):
        return _edge_goal(world, direction)
    if ground := _GROUNDS.get(" ".join(names.words(text))):
        return _ground_goal(world, ground)
    if ways := [way for way in world.area(world.here().area).exits if way.chore and way.kind == text.lower()]:
        return Goal(f"a place to {ways[0].kind}", exits=frozenset(ways), nearby=True)
    things = world.things(world.here().area)
    labels = [thing.label for thing in things]
    if not _called_exactly(things, text) and (places := find_places(world, text, nearest, labels)):
        return place_goal(world, text, places, nearest)
    if found := things_called(things, text):
        return _one_thing(world, found, nearest)
    doors = [way for way in world.area(world.here().area).exits if way.kind == "door" and way.to is None]
    if doors and text.lower() in ("door", "outside", "out", "exit"):
        return Goal("the door", exits=frozenset(doors), nearby=True)
    known = [*labels, *(world.name(area) for area in known_places(world))]
    town, asked = names.words(world.name(world.here().area))[:1], set(names.words(text))
    known = [name for name in known if (has := names.words(name))[:1] == town and asked & {*has[1:]}] or known
    raise WrongCall(
        f'No person or thing here, and no known place, is called "{text[:40]}". Nearest: {names.nearest(text, known)}.'
        " A place is known once you have seen an exit to it."
    )


def lies_further(world: Maps, text: str) -> bool:
    """Whether a walk that has reached a `stopover` for this goal has to go on."""
    return bool(_edge_named(_bare(text))) or goes_on(world, _bare(text))


def things_called(things: Sequence[Thing], text: str) -> list[Thing]:
    found = _called_exactly(things, text)
    return found or [things[index] for index in names.matches(text, [thing.label for thing in things])]


def shore(world: Maps) -> Thing:
    """The nearest water on this map that can be faced from land."""
    here = world.here()
    area = world.area(here.area)
    water = area.spots_of(Tile.WATER)
    if not water:
        raise WrongCall(f"There is no water on the map of {world.name(area.id)}.")
    banks = {spot.beside(way, -1): way for way in Direction for spot in water if spot.beside(way, -1) not in water}
    bank = Search(world, here, within=area.id).nearest(banks.__contains__) or min(banks, key=here.distance)
    return Thing("the water", bank.beside(banks[bank]), kind="sign", solid=False, facing=banks[bank])


def _bare(text: str) -> str:
    return re.sub(r"^the\s+", "", text.strip(), flags=re.IGNORECASE)


def _edge_named(text: str) -> Direction | None:
    edge = _EDGE.fullmatch(" ".join(names.words(text)))
    return DIRECTION_WORDS[edge[1]] if edge else None


def _called_exactly(things: Sequence[Thing], text: str) -> list[Thing]:
    return [thing for thing in things if names.exact(text, [thing.name, thing.alias or thing.name, thing.label])]


def find_thing(world: Maps, text: str) -> Thing:
    """Something on this map to talk to, by name or by tile. Any tile can be tried."""
    text = re.sub(r"^(?:to\s+)?(?:the\s+)?", "", " ".join(text[:MAX_PATH_CHARACTERS].split()), flags=re.IGNORECASE)
    here = world.here().area
    things = world.things(here)
    if coordinates := _COORDINATES.fullmatch(text):
        others = [world.name(area) for area in world.visited() if area != here]
        if names.words(coordinates[1]) and (named := names.exact(coordinates[1], others)):
            raise WrongCall(f'That is on another map. Go there first: walk("to {others[named[0]]}").')
        spot = _spot(world, here, int(coordinates[2]), int(coordinates[3]))
        return _thing_at(things, spot) or Thing("the tile", spot, kind="sign", solid=False)
    nearest = text.lower().startswith("nearest ")
    text = text[len("nearest ") :] if nearest else text
    if found := things_called(things, text):
        return _one_thing(world, found, nearest)
    raise WrongCall(f'Nobody here is called "{text[:40]}". Here: {describe_things(things) or "nobody"}.')


def approach(world: Maps, thing: Thing) -> dict[Spot, Direction]:
    """The spots from which a thing can be talked to, each with the way to face."""
    area = world.area(thing.at.area)
    leaving = {way.at for way in area.exits if way.on_entry} | {Spot(area.id, *cell) for cell in area.slides}
    spots = {}
    for direction in [thing.facing] if thing.facing else Direction:
        spot = thing.at.beside(direction, -1)
        if area.tile(spot) is Tile.COUNTER and thing.kind != "sign":
            spot = spot.beside(direction, -1)
        if (spot not in leaving or spot == world.here()) and area.in_touch(spot, thing):
            spots[spot] = direction
    return spots


def _one_thing(world: Maps, found: list[Thing], nearest: bool) -> Thing:
    if len(found) > 1 and not nearest:
        example = f'"{found[0].at}" or "nearest {found[0].name}"'
        raise WrongCall(f"Several fit: {describe_things(found)}. Name one, as in {example}.")
    if len(found) > 1:
        spots = {spot: thing for thing in found for spot in approach(world, thing)}
        here = world.here()
        route = Search(world, here, within=here.area).route(Goal("", spots=frozenset(spots)))
        if route is not None:
            return spots.get(route[-1].onto if route else here, found[0])
    return found[0]


def _thing_at(things: Sequence[Thing], spot: Spot) -> Thing | None:
    return next((thing for thing in things if thing.at == spot), None)


def _spot(world: Maps, area: int, x: int, y: int) -> Spot:
    ground = world.area(area)
    if not ground.holds(x, y):
        limits = f"x runs from 0 to {ground.width - 1} and y from 0 to {ground.height - 1}"
        raise WrongCall(f"{x},{y} is not on the map of {world.name(area)}, where {limits}.")
    return Spot(area, x, y)


def _named_area(world: Maps, prefix: str, x: int, y: int) -> int | None:
    """The map that `Route 4 24,5` names; None when the prefix only labels a tile of this map, as replies do."""
    if not names.words(prefix):
        return None
    spot, visited = Spot(world.here().area, x, y), sorted(world.visited())
    known = [world.name(area) for area in visited]
    exact = [visited[index] for index in names.exact(prefix, known)]
    if exact and world.area(exact[0]).holds(x, y):
        return exact[0]
    labels = [world.name(way.to.area) for way in world.area(spot.area).exits if way.at == spot and way.to]
    if names.matches(prefix, labels):
        return None
    if exact:
        return exact[0]
    plain = set(names.words(prefix)) <= {*_TILE_WORDS.split(), *DIRECTION_WORDS, *_GROUNDS}
    if plain or things_called(world.things(spot.area), prefix) or names.partial(prefix, [world.name(spot.area)]):
        return None
    if len(partial := names.partial(prefix, known)) == 1:
        return visited[partial[0]]
    raise WrongCall(
        f'No single visited map is called "{prefix[:40]}". Nearest: {names.nearest(prefix, known)}. '
        f'For a tile of this map: walk("to {spot}").'
    )


def _tile_goal(world: Maps, named: int | None, x: int, y: int) -> Goal | Thing:
    here = world.here()
    area = here.area if named is None else named
    spot = _spot(world, area, x, y)
    name = str(spot) if area == here.area else f"{world.name(area)} {spot}"
    ground = world.area(area)
    if exits := [way for way in ground.exits if way.at == spot and way.kind != "elevator" and not way.chore]:
        if named is not None:  # As the status line gives a place: stand there, if that can be done.
            return Goal(name, frozenset([spot]), frozenset(way for way in exits if not way.push))
        doorway = next(doorway for doorway in ground.doorways if exits[0] in doorway)
        return Goal(name, exits=frozenset(exits if exits[0].secret else doorway), nearby=True)
    thing = _thing_at(world.things(area), spot) if area == here.area else None
    clears = thing and thing.chore and thing.chore in world.abilities()
    if thing and not thing.wanders and not clears and (thing.solid or ground.tile(spot) in (Tile.WALL, Tile.COUNTER)):
        return thing
    return Goal(name, spots=frozenset([spot]), nearby=named is None)


def _ground_goal(world: Maps, ground: Tile) -> Goal | Thing:
    if ground is Tile.WATER and Chore.SURF not in world.abilities():
        return shore(world)
    area, name = world.area(world.here().area), ground.name.lower()
    spots = area.spots_of(ground)
    if not spots:
        raise WrongCall(f"There is no {name} on the map of {world.name(area.id)}.")
    return Goal(f"the {name}", spots=spots, nearby=True)


def _edge_goal(world: Maps, direction: Direction) -> Goal:
    area = world.area(world.here().area)
    exits = [way for way in area.exits if way.push is direction and way.kind == "edge"]
    has_own_edges = not _opens_on_an_edge(world, area.id, direction)
    if not exits and has_own_edges:
        exits = [way for way in area.exits if way.push is direction and way.kind == "door"]
    if not exits and has_own_edges and area.id not in world.outdoors():  # A hole in a wall is walked into like stairs.
        exits = [way for way in area.exits if way.kind == "door" and not area.holds(*way.at.beside(direction)[1:])]
    if not exits and world.outdoors() and area.id not in world.outdoors():
        with contextlib.suppress(WrongCall, Undecided):
            outside = place_goal(world, "outside", find_places(world, "outside", False, []), False)
            return replace(outside, stopover=True)
    if not exits:
        others = "; ".join(describe_doorway(world, doorway) for doorway in area.doorways)
        raise WrongCall(f"{world.name(area.id)} has no way out to the {direction.compass}. Exits: {others or 'none'}.")
    return Goal(f"the {direction.compass} edge", exits=frozenset(exits), nearby=True)


def _opens_on_an_edge(world: Maps, room: int, direction: Direction) -> bool:
    """Whether this is a room, and the map outside has an edge on that side."""
    outside = (
        {way.to.area for way in world.area(room).exits if way.to} & {*world.outdoors()} if world.is_room(room) else ()
    )
    return any(way.push is direction and way.kind == "edge" for area in outside for way in world.area(area).exits)
