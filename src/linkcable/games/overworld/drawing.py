"""Maps as text."""

from collections.abc import Collection, Iterable, Sequence

from linkcable.games.overworld.area import Area, Exit, Spot, Thing, Tile
from linkcable.games.overworld.routes import Search
from linkcable.games.overworld.world import World

TOO_DARK = "It is too dark to see the map."

_THING_SIGNS = {"person": "P", "object": "o", "boulder": "B", "sign": "?"}
_EXIT_SIGNS = {"door": "D", "elevator": "D", "warp pad": "W", "hole": "O", "current": "C"}
_LEGEND = {
    "@": "you",
    Tile.FLOOR: "floor",
    Tile.PLATFORM: "raised floor",
    Tile.STEPS: "steps up to it",
    Tile.WALL: "wall",
    Tile.GRASS: "grass",
    Tile.WATER: "water",
    Tile.TREE: "small tree",
    Tile.COUNTER: "counter",
    Tile.LOCKED_DOOR: "locked door",
    Tile.SPINNER: "spinner",
    Tile.LEDGE_DOWN: "ledge (jump down)",
    Tile.LEDGE_LEFT: "ledge (jump left)",
    Tile.LEDGE_RIGHT: "ledge (jump right)",
    "D": "door or stairs",
    "W": "warp pad",
    "O": "hole",
    "C": "current",
    "P": "person",
    "o": "object",
    "B": "boulder",
    "?": "sign or fixture",
}
_SCENERY = ("sign", "fixture", "statue")
# The player stands left of the screen's middle.
_SEEN_LEFT, _SEEN_RIGHT, _SEEN_UP, _SEEN_DOWN = 4, 5, 4, 4


def draw_area(world: World) -> str:
    """The whole current map with its coordinates, legend, exits and people."""
    if world.in_the_dark():
        return TOO_DARK
    here = world.here()
    area, things = world.area(here.area), world.things(here.area)
    search = Search(world, here, within=here.area).flood()
    rows = _rows(area, things, here, range(area.width), range(area.height))
    used = set("".join(rows))
    margin = len(str(area.height - 1))
    rulers = ["".join(f"{x // 10 % 10}" if x % 10 == 0 else " " for x in range(area.width))] * (area.width > 10)
    rulers.append("".join(str(x % 10) for x in range(area.width)))
    lines = [
        f"{world.name(area.id)}, {area.width}x{area.height}; x runs right, y down.",
        *(f"{'':{margin}} {ruler}".rstrip() for ruler in rulers),
        *(f"{y:{margin}} {row}" for y, row in enumerate(rows)),
        "Legend: " + ", ".join(f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in used),
        f"Exits: {describe_doorways(world, area.doorways, search.exits) or 'none'}",
        f"Here: {describe_things(things) or 'nobody'}",
    ]
    return "\n".join(lines)


def draw_nearby(world: World, *, whole_lists: bool = False) -> str:
    """The 10x9 tiles on the screen, with the exits and people on them, or with those of the whole map."""
    if world.in_the_dark():
        return TOO_DARK
    here = world.here()
    area, things = world.area(here.area), world.things(here.area)
    xs = range(max(0, here.x - _SEEN_LEFT), min(area.width, here.x + _SEEN_RIGHT + 1))
    ys = range(max(0, here.y - _SEEN_UP), min(area.height, here.y + _SEEN_DOWN + 1))

    def listed(spot: Spot, notable: bool = True) -> bool:
        return (whole_lists and notable) or (spot.x in xs and spot.y in ys)

    doorways = describe_doorways(world, [ways for ways in area.doorways if any(listed(way.at) for way in ways)])
    people = describe_things([thing for thing in things if listed(thing.at, thing.name not in _SCENERY)])
    lines = [
        f"x {xs.start}-{xs.stop - 1}, y {ys.start}-{ys.stop - 1}:",
        *_rows(area, things, here, xs, ys),
        doorways and f"Exits: {doorways}",
        people and f"Here: {people}",
    ]
    return "\n".join(line for line in lines if line)


def describe_things(things: Iterable[Thing]) -> str:
    """`sign 3,4 7,9; nurse 3,1`"""
    spots: dict[str, list[str]] = {}
    for thing in things:
        spots.setdefault(thing.name, []).append(str(thing.at))
    return "; ".join(f"{name} {' '.join(at)}" for name, at in spots.items())


def describe_doorways(
    world: World, doorways: Iterable[Sequence[Exit]], reachable: Collection[Exit] | None = None, *, marks: bool = True
) -> str:
    """Each doorway with its destination, and whether it is untried or, if `reachable` is given, out of reach."""
    described = []
    for doorway in doorways:
        tried = any(world.tried(way) for way in doorway)
        notes = ["untried"] if marks and not tried else []
        if reachable is not None and not any(way in reachable for way in doorway):
            notes.append("out of reach")
        text = describe_doorway(world, doorway, edge_spot=reachable is not None or not marks)
        described.append(text + (f" ({', '.join(notes)})" if notes else ""))
    return "; ".join(dict.fromkeys(described))


def describe_doorway(world: World, doorway: Sequence[Exit], *, edge_spot: bool = False) -> str:
    way = doorway[(len(doorway) - 1) // 2]
    if way.to is None or (way.secret and not world.tried(way)):
        return f"{way.kind} {way.at}"
    name = world.name(way.to.area)
    if way.kind == "edge" and way.push:
        return f"{way.push.compass} edge{f' {way.at}' * edge_spot} to {name}"
    if way.secret:
        return f"{way.kind} {way.at} to {'' if way.to.area == way.at.area else name + ' '}{way.to}"
    return f"{name} by elevator" if way.kind == "elevator" else f"{name} {way.at}"


def _rows(area: Area, things: Iterable[Thing], here: Spot, xs: range, ys: range) -> list[str]:
    signs = {way.at[1:]: _EXIT_SIGNS[way.kind] for way in area.exits if way.kind in _EXIT_SIGNS}
    signs |= {thing.at[1:]: _THING_SIGNS[thing.kind] for thing in things}
    signs[here[1:]] = "@"
    return ["".join(signs.get((x, y), area.rows[y][x]) for x in xs) for y in ys]
