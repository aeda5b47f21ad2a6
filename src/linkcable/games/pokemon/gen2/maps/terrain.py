"""From a map's blocks and warps to the `Area` that routes are planned on."""

from collections.abc import Iterator
from dataclasses import dataclass

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import LEDGES, Cell, Exit, Spot, Tile
from linkcable.games.pokemon.gameboy.links import Connection, Warp
from linkcable.games.pokemon.gen2.maps.atlas import WAY_BACK, Atlas, MapData
from linkcable.games.pokemon.gen2.maps.ground import JohtoArea

ICE = (0x23, 0x2B)

_UP, _DOWN, _LEFT, _RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
_BY_PERMISSION = {0: Tile.FLOOR, 1: Tile.WATER}
_KINDS = {
    Tile.GRASS: (0x08, 0x14, 0x18, *range(0x48, 0x4D)),
    Tile.TREE: (0x12, 0x1A),
    Tile.ICE: ICE,
    Tile.WHIRLPOOL: (0x24, 0x2C),
    Tile.WATERFALL: (0x33, 0x3B),
    Tile.CURRENT_RIGHT: (0x30, 0x38),
    Tile.CURRENT_LEFT: (0x31, 0x39),
    Tile.CURRENT_UP: (0x32, 0x3A),
    Tile.COUNTER: (0x90, 0x98),
}
_SIDES = ((_RIGHT,), (_LEFT,), (_UP,), (_DOWN,), (_DOWN, _RIGHT), (_DOWN, _LEFT), (_UP, _RIGHT), (_UP, _LEFT))
_BRINKS = dict(enumerate(_SIDES, 0xA0))
"""The tiles from which the player jumps, over the wall on these sides."""
_FENCED = dict(enumerate(_SIDES, 0xB0)) | dict(enumerate(_SIDES, 0xC0))
"""The tiles that can't be left or entered on these sides."""
_MATS = {0x70: _DOWN, 0x76: _LEFT, 0x78: _UP, 0x7E: _RIGHT}
_DOORS, _WARP_PAD, _PITS = range(0x70, 0x80), 0x7C, (0x60, 0x68)
_STEPS_OUT = (0x71, 0x79, 0x7A, 0x7B)
"""One who arrives on these walks down a tile."""
_LEDGE_SIGNS = {way: tile for tile, way in LEDGES.items()}
_ENTERABLE = (Tile.FLOOR, Tile.GRASS, Tile.WATER)


@dataclass(frozen=True)
class MapState:
    """What can differ from the map in the cartridge."""

    blocks: bytes
    way_back: Warp | None = None
    stoppers: frozenset[Cell] = frozenset()
    unseen: frozenset[Cell] = frozenset()
    """Holes that look like floor, and that the player has not fallen through."""


class Surveyor:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        permissions = atlas.tables.read(atlas.tables.rom.permissions, 256)
        signs = [_BY_PERMISSION.get(permission & 0x0F, Tile.WALL) for permission in permissions]
        self._signs = dict(enumerate(signs)) | {kind: tile for tile, kinds in _KINDS.items() for kind in kinds}

    def area(self, number: int, state: MapState) -> JohtoArea:
        atlas, data = self._atlas, self._atlas.map(number)
        ground = atlas.ground(number) if state.blocks == data.blocks else atlas.ground_of(data, state.blocks)
        rows = [list(map(self._signs.__getitem__, row)) for row in ground]
        for x, y in self._gates(data, state.blocks, ground):
            rows[y][x] = Tile.GATE
        barriers = set(_fences(ground))
        _mark_ledges(ground, rows, barriers)
        exits = [*self._doors(data, ground, state), *self._rides(data)]
        for connection in data.connections:
            exits += self._edge(data, ground, connection)
        drawn = ["".join(row) for row in rows]
        return JohtoArea(number, drawn, exits, {}, frozenset(barriers), data.dark, stoppers=state.stoppers)

    def _gates(self, data: MapData, blocks: bytes, ground: list[bytes]) -> Iterator[Cell]:
        """Walls that are plain floor in the cartridge, or after something has happened."""
        if self._atlas.names[data.id] == "Home 2F":
            return  # Its furniture changes.
        others = [(at, block) for at, block in enumerate(data.blocks) if block != blocks[at]]
        for at, block in [*others, *self._atlas.other_blocks(data)]:
            top, left = divmod(at, data.width)
            upper, lower = self._atlas.ground_of(data, bytes([block]))
            for corner, kind in enumerate(upper + lower if at < len(blocks) else b""):
                x, y = 2 * left + corner % 2, 2 * top + corner // 2
                if not kind and self._signs[ground[y][x]] is Tile.WALL:
                    yield x, y

    def _doors(self, data: MapData, ground: list[bytes], state: MapState) -> Iterator[Exit]:
        taken = set(state.unseen)
        for warp in data.warps:
            kind = _kind(ground, warp.x, warp.y)
            if (kind not in _DOORS and kind not in _PITS) or (warp.x, warp.y) in taken:
                continue
            taken.add((warp.x, warp.y))
            leads = state.way_back if warp.to_warp == WAY_BACK else warp
            if leads and (to := self._arrival(leads)):
                name = "hole" if kind in _PITS else "warp pad" if kind == _WARP_PAD else "door"
                yield Exit(Spot(data.id, warp.x, warp.y), name, to, _MATS.get(kind))

    def _arrival(self, warp: Warp) -> Spot | None:
        if not (end := self._atlas.end_of(warp)):
            return None
        return Spot(warp.to_map, end.x, end.y + (_kind(self._atlas.ground(warp.to_map), end.x, end.y) in _STEPS_OUT))

    def _rides(self, data: MapData) -> Iterator[Exit]:
        """One exit to each floor, taken by facing the panel."""
        if elevator := self._atlas.elevator(data):
            panel, floors = elevator
            for choice, floor in enumerate(floors):
                yield Exit(Spot(data.id, panel.x, panel.y + 1), "elevator", self._arrival(floor), _UP, choice=choice)

    def _edge(self, data: MapData, ground: list[bytes], connection: Connection) -> Iterator[Exit]:
        way, height, width = connection.direction, len(ground), len(ground[0])
        beyond = self._atlas.ground(connection.to_map)
        for along in range(width if way.dy else height):
            if way.dy:
                x, y = along, 0 if way is _UP else height - 1
                to = Spot(connection.to_map, x + connection.x, connection.y & 0xFF)
            else:
                x, y = 0 if way is _LEFT else width - 1, along
                to = Spot(connection.to_map, connection.x & 0xFF, y + connection.y)
            here, there = ground[y][x], _kind(beyond, to.x, to.y)
            if (
                self._signs[here] in _ENTERABLE
                and self._signs[there] in _ENTERABLE
                and not _is_fenced(here, there, way)
            ):
                yield Exit(Spot(data.id, x, y), "edge", to, way, self._signs[there])


def _kind(ground: list[bytes], x: int, y: int) -> int:
    return ground[y][x] if 0 <= y < len(ground) and 0 <= x < len(ground[0]) else 0xFF


def _is_fenced(left: int, entered: int, way: Direction) -> bool:
    return way in _FENCED.get(left, ()) or any(
        (side.dx, side.dy) == (-way.dx, -way.dy) for side in _FENCED.get(entered, ())
    )


def _cells(ground: list[bytes], kinds: dict[int, tuple[Direction, ...]]) -> Iterator[tuple[Cell, Direction]]:
    for y, row in enumerate(ground):
        for x, kind in enumerate(row) if not kinds.keys().isdisjoint(row) else ():
            yield from (((x, y), side) for side in kinds.get(kind, ()))


def _fences(ground: list[bytes]) -> Iterator[tuple[Cell, Cell]]:
    for (x, y), side in _cells(ground, _FENCED):
        beyond = x + side.dx, y + side.dy
        yield from (((x, y), beyond), (beyond, (x, y)))


def _mark_ledges(ground: list[bytes], rows: list[list[Tile]], barriers: set[tuple[Cell, Cell]]) -> None:
    for (x, y), side in _cells(ground, _BRINKS):
        ledge_x, ledge_y = x + side.dx, y + side.dy
        if _kind(ground, ledge_x, ledge_y) == 0xFF:
            continue
        step = (x, y), (ledge_x, ledge_y)
        if rows[ledge_y][ledge_x] is Tile.WALL:
            rows[ledge_y][ledge_x] = _LEDGE_SIGNS[side]
            barriers.discard(step)
