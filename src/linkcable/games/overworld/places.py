"""Finding the map that a name means."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.overworld.area import Exit
from linkcable.games.overworld.routes import Goal, Search
from linkcable.games.overworld.world import Maps

_FLOOR = re.compile(r"\b(B?)(\d+)F\b")


class Undecided(Exception):
    """Several ways fit the goal, and they lead to different places. The message lists them."""


def _leads(world: Maps, area: int) -> list[int]:
    exits = world.area(area).exits
    return list(dict.fromkeys(way.to.area for way in exits if way.to and (not way.secret or world.tried(way))))


def known_places(world: Maps) -> list[int]:
    visited = sorted({*world.visited(), world.here().area})
    return sorted({*visited, *(place for area in visited for place in _leads(world, area))})


def find_places(world: Maps, text: str, nearest: bool, thing_names: list[str]) -> list[int]:
    """A full name wins. A part of a name means the closest places that fit, unless a thing on this map does."""

    def fitting(areas: Iterable[int], match: Callable[[str, list[str]], list[int]] = names.partial) -> list[int]:
        listed = list(dict.fromkeys(areas))
        return [listed[index] for index in match(text, [world.name(area) for area in listed])]

    here = world.here().area
    neighbours = _leads(world, here)
    if found := fitting([*neighbours, *world.visited()], names.exact) or _by_a_plain_word(world, text, neighbours):
        return found
    if not nearest and (found := fitting(neighbours)):
        return _in_reach(world, found) or found
    if names.partial(text, thing_names):
        return []
    known = known_places(world)
    next_door = [place for area in neighbours if area in world.visited() for place in _leads(world, area)]
    return fitting(known, names.exact) or fitting(() if nearest else next_door) or fitting(known)


def _by_a_plain_word(world: Maps, text: str, neighbours: list[int]) -> list[int]:
    """`outside`, `upstairs`, `downstairs`."""
    word, here = "".join(names.words(text)), world.here().area
    if word == "outside" and here in world.outdoors():
        return [here]
    if word in ("outside", "out", "exit"):
        outside = [area for area in neighbours if area in world.outdoors()]
        if outside or word != "outside":
            return outside or neighbours
        unvisited = [area for area in neighbours if area not in world.visited()]
        return _nearest_outdoors(world, neighbours) or unvisited or neighbours
    if word not in ("upstairs", "downstairs"):
        return []
    sign, floor = 1 if word == "upstairs" else -1, _floor(world.name(here)) or 1
    numbered = [area for area in neighbours if sign * ((_floor(world.name(area)) or floor) - floor) > 0]
    if numbered or here in world.outdoors():
        return numbered
    # Stairs may lead to a place whose name has no floor in it.
    return [area for area in neighbours if area not in world.outdoors() and not _floor(world.name(area))]


def just_outside(world: Maps) -> list[int]:
    """This map if it is out of doors, or else the visited ones that its doors open on."""
    here = world.here().area
    areas = [here] if here in world.outdoors() else _leads(world, here)
    return [area for area in areas if area in world.outdoors() and area in {*world.visited(), here}]


def _nearest_outdoors(world: Maps, rooms: list[int]) -> list[int]:
    """Beyond these rooms, through as few visited ones as may be."""
    seen = {world.here().area, *rooms}
    while rooms:
        rooms = sorted({area for room in rooms if room in world.visited() for area in _leads(world, room)} - seen)
        seen.update(rooms)
        if outside := [area for area in rooms if area in world.outdoors()]:
            return outside
    return []


def _floor(name: str) -> int | None:
    floor = _FLOOR.search(name)
    return int(floor[2]) * (-1 if floor[1] else 1) if floor else None


def _in_reach(world: Maps, places: list[int]) -> list[int]:
    if len(places) == 1:
        return places
    here = world.here()
    reached = {way.to.area for way in Search(world, here, within=here.area).flood().exits if way.to}
    return [place for place in places if place in reached]


def goes_on(world: Maps, text: str) -> bool:
    """Whether a walk that has reached a stopover can get nearer to what was named."""
    here = world.here().area
    if names.same(text, "outside"):
        return bool(world.outdoors()) and here not in world.outdoors()
    return not names.same(text, world.name(here)) and bool(names.exact(text, [*map(world.name, _leads(world, here))]))


def place_goal(world: Maps, text: str, places: list[int], nearest: bool) -> Goal:
    if len(places) > 1 and not nearest:
        listed = [world.name(area) for area in places]
        raise WrongCall(f'Several places fit: {names.nearest("", listed)}. Name one, or put "nearest" before it.')
    if len(places) > 1:
        return Goal("the nearest one", areas=frozenset(places))
    goal = Goal(world.name(places[0]), areas=frozenset(places))
    if not nearest and places[0] != world.here().area:
        _check_decided(world, places[0])
    return replace(goal, stopover=not nearest and not names.same(text, goal.name))


def _check_decided(world: Maps, place: int) -> None:
    here = world.here()

    def leads_there(way: Exit) -> bool:
        return way.to is not None and way.to.area == place and way.kind == "door"

    doorways = [doorway for doorway in world.area(here.area).doorways if leads_there(doorway[0])]
    if len(doorways) < 2:
        return
    reachable = Search(world, here, within=here.area).flood().exits
    arrivals = [way.to for doorway in doorways for way in doorway if way in reachable and way.to]
    if sum(any(way in reachable for way in doorway) for doorway in doorways) < 2:
        return
    if set(arrivals) <= Search(world, arrivals[0], within=place).flood().reached:
        return
    listed = "; ".join(
        f"{doorway[0].at} ({'reachable' if any(way in reachable for way in doorway) else 'out of reach'}, "
        f"{'tried' if any(world.tried(way) for way in doorway) else 'untried'})"
        for doorway in doorways
    )
    raise Undecided(
        f'{len(doorways)} ways lead to {world.name(place)}: {listed}. Pick one, as in walk("to {doorways[0][0].at}")'
    )
