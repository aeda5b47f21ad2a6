"""Which outdoor ground can ever be stood on.

The maps have strips of floor behind their fences, some running off the edge. They would show as ways out.
"""

from collections.abc import Iterator
from functools import cache, cached_property

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import LEDGES, Cell, Spot, Tile
from linkcable.games.pokemon.gameboy.links import Connection
from linkcable.games.pokemon.gen1.maps.atlas import Atlas, MapData
from linkcable.games.pokemon.gen1.maps.names import OUTDOORS


def crossings(atlas: Atlas, data: MapData, connection: Connection) -> Iterator[tuple[Cell, Spot]]:
    """Each tile along an edge that has a tile of the next map beyond it."""
    direction, beyond = connection.direction, atlas.map(connection.to_map)
    last_x, last_y = len(data.tiles[0]) - 1, len(data.tiles) - 1
    for along in range(last_x + 1 if direction.dy else last_y + 1):
        if direction.dy:
            cell = along, 0 if direction is Direction.UP else last_y
            to = Spot(beyond.id, (along + connection.x) % 256, connection.y)
        else:
            cell = 0 if direction is Direction.LEFT else last_x, along
            to = Spot(beyond.id, connection.x, (along + connection.y) % 256)
        if beyond.tile(to.x, to.y) is not None:
            yield cell, to


class _Ground:
    """A map as one number, a bit to a tile, with an empty column between the rows."""

    def __init__(self, data: MapData) -> None:
        self.stride = len(data.tiles[0]) + 1
        self._signs = b"#".join(row.translate(data.tileset.signs) for row in data.tiles)[::-1]
        self.open = self._mask(set(Tile) - {Tile.WALL, *LEDGES})
        self._ledges = [(self._mask({tile}), way.dx + way.dy * self.stride) for tile, way in LEDGES.items()]
        self.reached = 0

    def _mask(self, tiles: set[Tile]) -> int:
        return int(self._signs.translate(_digits("".join(sorted(tiles)))), 2)

    def has(self, x: int, y: int) -> bool:
        return bool(self.reached >> (y * self.stride + x) & 1)

    def flood(self, x: int, y: int) -> bool:
        """True when that reached new ground."""
        before = self.reached
        grown = before | 1 << (y * self.stride + x) & self.open
        while grown != self.reached:
            self.reached = grown
            grown |= (grown << 1 | grown >> 1 | grown << self.stride | grown >> self.stride) & self.open
            for ledges, step in self._ledges:
                grown |= _shift(_shift(grown, step) & ledges, step) & self.open
        return self.reached != before


@cache
def _digits(signs: str) -> bytes:
    return bytes(ord("1" if chr(code) in signs else "0") for code in range(256))


def _shift(bits: int, step: int) -> int:
    return bits << step if step > 0 else bits >> -step


class Outdoors:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas

    def cut_off(self, number: int) -> Iterator[Cell]:
        """The tiles that no walking, swimming or cutting from any door leads to."""
        ground = self._grounds.get(number)
        bits = f"{ground.open & ~ground.reached:b}"[::-1] if ground else ""
        return (divmod(index, ground.stride)[::-1] for index, bit in enumerate(bits) if ground and bit == "1")

    @cached_property
    def _grounds(self) -> dict[int, _Ground]:
        atlas = self._atlas
        grounds = {number: _Ground(atlas.map(number)) for number in filter(atlas.has, OUTDOORS)}
        for number, ground in grounds.items():
            for warp in atlas.map(number).warps:
                ground.flood(warp.x, warp.y)
        changed = set(grounds)
        while changed:
            data = atlas.map(changed.pop())
            for connection in data.connections:
                for cell, to in crossings(atlas, data, connection):
                    if grounds[data.id].has(*cell) and grounds[to.area].flood(to.x, to.y):
                        changed.add(to.area)
        return grounds
