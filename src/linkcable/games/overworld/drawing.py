"""Maps as text."""

from collections.abc import Collection, Iterable, Sequence

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import ARROWS, CURRENTS, WEAK_FLOORS, Area, Chore, Exit, Spot, Thing, Tile
from linkcable.games.overworld.routes import Search
from linkcable.games.overworld.world import Maps

_THING_SIGNS = {"person": "P", "object": "o", "boulder": "B", "sign": "?", "tree": "T", "rock": "R"}
_EXIT_SIGNS = {"door": "D", "elevator": "D", "warp pad": "W", "hole": "O", "broken floor": "O", "current": "C"}
_LEGEND: dict[str, str] = {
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
    Tile.GATE: "closed gate",
    Tile.SPINNER: "spinner",
    Tile.LEDGE_DOWN: "ledge (jump down)",
    Tile.LEDGE_LEFT: "ledge (jump left)",
    Tile.LEDGE_RIGHT: "ledge (jump right)",
    Tile.LEDGE_UP: "ledge (jump up)",
    Tile.BRIDGE: "bridge (over and under)",
    Tile.ICE: "ice (you slide)",
    Tile.THIN_ICE: "thin ice (cracks under you)",
    Tile.CRACKED: "cracked (you fall through)",
    Tile.DEEP_WATER: "deep water (dive or surface here)",
    Tile.WATERFALL: "waterfall",
    Tile.WHIRLPOOL: "whirlpool",
    **{tile: f"current {way.compass}" for tile, way in CURRENTS.items()},
    **{tile: f"carries you {way}" for tile, way in ARROWS.items()},
    Tile.STOP: "ends a spin",
    Tile.MUDDY_SLOPE: "muddy slope",
    Tile.BUMPY_SLOPE: "bumpy slope",
    Tile.RAIL: "rail",
    Tile.SWITCH: "floor switch",
    "R": "cracked rock",
    "D": "door or stairs",
    "W": "warp pad",
    "O": "hole",
    "C": "current",
    "P": "person",
    "o": "object",
    "B": "boulder",
    "?": "sign or fixture",
}
_SCENERY = ("sign", "fixture", "statue", "berry tree", "soft soil", "bookshelf", "shelf", "TV")
_MAX_LISTED = 8


def draw_area(world: Maps) -> str:
    """The whole current map with its coordinates, legend, exits and people."""
    if world.in_the_dark():
        return _too_dark(world, whole=True)
    here = world.here()
    area, things = world.area(here.area), world.things(here.area)
    search = Search(world, here, within=here.area).flood()
    rows = _rows(area, things, here, range(area.width), range(area.height))
    used = set("".join(rows))
    lines = [
        f"{world.name(area.id)}, {area.width}x{area.height}; x runs right, y down.",
        *_ruled(rows, range(area.width), range(area.height)),
        "Legend: " + ", ".join(f"{sign} {meaning}" for sign, meaning in _LEGEND.items() if sign in used),
        f"Exits: {describe_doorways(world, area.doorways, search.exits) or 'none'}",
        f"Here: {describe_things(things, None) or 'nobody'}",
        *area.notes,
    ]
    return "\n".join(lines)


def draw_nearby(world: Maps, *, whole_lists: bool = False) -> str:
    """The tiles on the screen, with the exits and people on them, or with those of the whole map."""
    if world.in_the_dark():
        return _too_dark(world)
    here = world.here()
    area, things = world.area(here.area), world.things(here.area)
    columns, rows = world.screen_tiles
    xs, ys = _window(here.x, columns, area.width), _window(here.y, rows, area.height)

    def listed(spot: Spot, notable: bool = True) -> bool:
        return (whole_lists and notable) or (spot.x in xs and spot.y in ys)

    doorways = [ways for ways in area.doorways if any(listed(way.at) for way in ways)]
    shut: list[list[Exit]] = []
    if whole_lists and len(doorways) > 1:
        reachable = Search(world, here, within=here.area).flood().exits
        shut = [ways for ways in doorways if reachable.isdisjoint(ways)]
        doorways = [ways for ways in doorways if ways not in shut]
    leads = {ways[0].to.area for ways in doorways if ways[0].to}
    elsewhere = dict.fromkeys(
        world.name(ways[0].to.area) for ways in shut if ways[0].to and _leads_elsewhere(ways[0], leads)
    )
    people = describe_things([thing for thing in things if listed(thing.at, thing.name not in _SCENERY)])
    lists = {
        "Exits" if whole_lists else "Exits in view": describe_doorways(world, doorways),
        "Exits in other parts of this map": ", ".join(elsewhere),
        "Here" if whole_lists else "In view": people,
    }
    lines = [
        *_ruled(_rows(area, things, here, xs, ys), xs, ys),
        *(f"{title}: {text}" for title, text in lists.items() if text),
        *(area.notes if whole_lists else ()),
    ]
    return "\n".join(lines)


def _too_dark(world: Maps, *, whole: bool = False) -> str:
    if Chore.LIGHT in world.abilities():
        return "It is too dark to see the map. A walk to a goal lights it."
    need = world.need(Chore.LIGHT)
    if not (seen := world.glimpsed()):
        return f'It is too dark to see the map: that needs {need}. Steps such as "up 3" still work.'
    here = world.here()
    area, things = world.area(here.area), [thing for thing in world.things(here.area) if thing.at in seen]
    xs = range(min(spot.x for spot in seen), max(spot.x for spot in seen) + 1)
    ys = range(min(spot.y for spot in seen), max(spot.y for spot in seen) + 1)
    if not whole:
        near_x, near_y = (_window(at, size, 1000) for at, size in zip(here[1:], world.screen_tiles, strict=True))
        xs, ys = (range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in ((xs, near_x), (ys, near_y)))
    rows = [
        "".join(sign if Spot(area.id, x, y) in seen else " " for x, sign in zip(xs, row, strict=True)).rstrip()
        for y, row in zip(ys, _rows(area, things, here, xs, ys), strict=True)
    ]
    people = describe_things(thing for thing in things if thing.at.x in xs and thing.at.y in ys)
    note = f"It is dark, which needs {need}. Blank tiles are unseen; goals work on the others, and steps anywhere."
    return "\n".join([*_ruled(rows, xs, ys), *([f"Seen: {people}"] if people else []), note])


def _leads_elsewhere(way: Exit, reachable_areas: Collection[int]) -> bool:
    return not way.secret and way.to is not None and way.to.area not in reachable_areas


def _window(position: int, size: int, limit: int) -> range:
    """Round the player, who stands just left of the screen's middle, but not past the map's ends."""
    start = max(0, min(position - (size - 1) // 2, limit - size))
    return range(start, min(limit, start + size))


def _ruled(rows: list[str], xs: range, ys: range) -> list[str]:
    """The rows with their y, under the digits of x."""
    margin = len(str(ys[-1]))
    tens = "".join(str(x // 10 % 10) if x % 10 == 0 or x == xs.start else " " for x in xs)
    units = "".join(str(x % 10) for x in xs)
    rulers = [tens, units] if xs[-1] >= 10 else [units]
    if xs[-1] >= 100:
        rulers.insert(0, "".join(str(x // 100) if x >= 100 and (x % 10 == 0 or x == xs.start) else " " for x in xs))
    return [
        *(f"{'':{margin}} {ruler}".rstrip() for ruler in rulers),
        *(f"{y:{margin}} {row}" for y, row in zip(ys, rows, strict=True)),
    ]


def describe_things(things: Iterable[Thing], most: int | None = _MAX_LISTED) -> str:
    """`sign 3,4 7,9; nurse 3,1`"""
    spots: dict[str, list[str]] = {}
    for thing in things:
        spots.setdefault(thing.label, []).append(str(thing.at))
    return "; ".join(
        f"{name} {' '.join(at[:most])}{'' if at[:most] == at else ' and more'}" for name, at in spots.items()
    )


def describe_doorways(
    world: Maps, doorways: Iterable[Sequence[Exit]], reachable: Collection[Exit] | None = None, *, marks: bool = True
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


def describe_doorway(world: Maps, doorway: Sequence[Exit], *, edge_spot: bool = False) -> str:
    way = doorway[(len(doorway) - 1) // 2]
    if way.kind in WEAK_FLOORS:
        below = next((one.to for one in doorway if world.tried(one)), None)
        return f"{way.kind} to {world.name(below.area)}" if below else way.kind
    if way.to is None or (way.secret and not world.tried(way)):
        return f"{way.kind} {way.at}"
    name = world.name(way.to.area)
    if way.chore:
        return f'{name} by "{way.kind}"'
    if way.kind == "edge" and way.push:
        return f"{way.push.compass} edge{f' {way.at}' if edge_spot else ''} to {name}"
    if way.secret:
        return f"{way.kind} {way.at} to {'' if way.to.area == way.at.area else name + ' '}{way.to}"
    return f"{name} by elevator" if way.kind == "elevator" else f"{name} {way.at}"


def _rows(area: Area, things: Iterable[Thing], here: Spot, xs: range, ys: range) -> list[str]:
    signs = {way.at[1:]: _EXIT_SIGNS[way.kind] for way in area.exits if way.kind in _EXIT_SIGNS}
    signs |= {thing.at[1:]: _THING_SIGNS[thing.kind] for thing in things}
    signs[here[1:]] = "@"
    return ["".join(signs.get((x, y), area.rows[y][x]) for x in xs) for y in ys]


def describe_gates(closed_before: frozenset[Spot], closed_now: frozenset[Spot]) -> str:
    """Which gates have opened and closed, each by its top left tile."""
    sentences = []
    for change, tiles in (("opened", closed_before - closed_now), ("closed", closed_now - closed_before)):
        corners = [tile for tile in tiles if not {tile.beside(Direction.UP), tile.beside(Direction.LEFT)} & tiles]
        if corners:
            sentences.append(f"Gates {change}: {'; '.join(map(str, sorted(corners)))}.")
    return " ".join(sentences)


def describe_moved(before: Iterable[Thing], now: Iterable[Thing]) -> str:
    """What a switch has shifted. A pushed boulder is reported by its push."""
    was = {thing.key: thing.at for thing in before if thing.key and not thing.wanders and thing.kind != "boulder"}
    moved = [f"{thing.name} {was[thing.key]}→{thing.at}" for thing in now if was.get(thing.key, thing.at) != thing.at]
    return f"Moved: {'; '.join(moved)}." if moved else ""
