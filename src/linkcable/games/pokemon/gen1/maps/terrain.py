"""From a map's blocks and warps to the `Area` that routes are planned on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import LEDGES, Area, Cell, Exit, Spot, Tile
from linkcable.games.pokemon.gameboy.links import Connection, Warp
from linkcable.games.pokemon.gen1.maps.atlas import Atlas, MapData
from linkcable.games.pokemon.gen1.maps.names import MAP_NUMBERS, map_name
from linkcable.games.pokemon.gen1.maps.outdoors import Outdoors, crossings
from linkcable.games.pokemon.gen1.maps.tilesets import TilesetId, threshold_tiles

DARK_MAPS = frozenset({MAP_NUMBERS["Rock Tunnel 1F"], MAP_NUMBERS["Rock Tunnel B1F"]})

# The game has the following in its code, not in tables.
_THRESHOLD_TILESETS = (TilesetId.OVERWORLD, TilesetId.SHIP, TilesetId.HARBOUR, TilesetId.PLATEAU)
_USES_THRESHOLDS = {
    "S.S. Anne 3F": False,
    "Rocket Hideout B1F": True,
    "Rocket Hideout B2F": True,
    "Rocket Hideout B4F": True,
    "Rock Tunnel 1F": True,
}
"""A doormat works when the player walks from it into a threshold tile, or else off the map's edge. The tileset
decides which, except on these maps."""
_BOW_THRESHOLD = 0x15
_CARD_KEY_TILES, _TOP_FLOOR_CARD_KEY_TILES = (0x18, 0x24), (0x18, 0x24, 0x5E)
_CURRENTS = {"Seafoam Islands B3F": [(15, 8)]}
_COUNTER_CURRENTS = {"Seafoam Islands B4F": [(20, 16), (21, 16), (20, 17), (21, 17)]}
_NO_SURFING = ("Route 16", "Route 17", "Route 18")

_ENTERABLE = {Tile.FLOOR, Tile.GRASS, Tile.WATER, Tile.PLATFORM, Tile.STEPS}


@dataclass(frozen=True)
class MapState:
    """What can differ from the map in the cartridge."""

    blocks: bytes
    currents: bool = False
    elevator_door: tuple[int, int] | None = None
    """The warp and the map that an elevator's door opens on."""


class Surveyor:
    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._outdoors = Outdoors(atlas)
        self._thresholds = threshold_tiles(atlas.tables)

    def area(self, number: int, state: MapState) -> Area:
        data = self._atlas.map(number)
        tiles = data.tileset.tiles(state.blocks, data.width)
        slides = self._atlas.slides(number)
        holes = list(self._holes(data, tiles))
        marks = dict.fromkeys(self._outdoors.cut_off(number), Tile.WALL) | dict.fromkeys(slides, Tile.SPINNER)
        marks |= dict.fromkeys(self._gates(data, tiles), Tile.GATE)
        rows = self._rows(data, tiles, marks | {hole.at[1:]: Tile.FLOOR for hole in holes})
        exits = [*self._doors(data, tiles, rows, state), *holes, *self._rides(data)]
        for connection in data.connections:
            exits += self._edge(data, rows, connection)
        barriers = set(self._barriers(data, tiles))
        if state.currents:
            exits += [Exit(Spot(number, *cell), "current", None) for cell in _CURRENTS.get(map_name(number), ())]
            for x, y in _COUNTER_CURRENTS.get(map_name(number), ()):
                barriers.add(((x, y - 1), (x, y)))
        return Area(number, rows, exits, slides, frozenset(barriers), dark=number in DARK_MAPS)

    def _rows(self, data: MapData, tiles: list[bytes], marks: dict[Cell, Tile]) -> list[str]:
        signs, name = bytearray(data.tileset.signs), map_name(data.id)
        if name.startswith("Silph Co.") and name.endswith("F") and name != "Silph Co. 1F":
            for tile in _TOP_FLOOR_CARD_KEY_TILES if name == "Silph Co. 11F" else _CARD_KEY_TILES:
                signs[tile] = ord(Tile.LOCKED_DOOR)
        for tile in data.tileset.holes:
            signs[tile] = ord(Tile.WALL)
        rows = [bytearray(row.translate(signs)) for row in tiles]
        for (x, y), mark in marks.items():
            if rows[y][x] != ord(Tile.LOCKED_DOOR):
                rows[y][x] = ord(mark)
        return [row.decode() for row in rows]

    def _gates(self, data: MapData, tiles: list[bytes]) -> Iterator[Cell]:
        """Floor that a script has walled off."""
        signs = data.tileset.signs
        for y, (original, row) in enumerate(zip(data.tiles, tiles, strict=True)):
            for x, (was, now) in enumerate(zip(original, row, strict=True)) if original != row else ():
                if (chr(signs[was]), chr(signs[now])) == (Tile.FLOOR, Tile.WALL):
                    yield x, y

    def _barriers(self, data: MapData, tiles: list[bytes]) -> Iterator[tuple[Cell, Cell]]:
        tileset = data.tileset
        watched = {ledge for _, ledge in tileset.ledges} | {tile for tile, _ in tileset.heights}
        moored = map_name(data.id) in _NO_SURFING  # The bicycle can't be left there.
        height, width = len(tiles), len(tiles[0])
        for y, row in enumerate(tiles):
            for x, tile in enumerate(row):
                if tile not in watched and not moored:
                    continue
                sign = chr(tileset.signs[tile])
                for from_x, from_y in ((x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)):
                    if not (0 <= from_x < width and 0 <= from_y < height):
                        continue
                    pair = tiles[from_y][from_x], tile
                    no_jump = sign in LEDGES and pair not in tileset.ledges
                    if pair in tileset.heights or no_jump or (moored and sign == Tile.WATER):
                        yield (from_x, from_y), (x, y)

    def _doors(self, data: MapData, tiles: list[bytes], rows: list[str], state: MapState) -> Iterator[Exit]:
        elevator = bool(self._atlas.floors(data.id))
        for warp in data.warps:
            if elevator and not state.elevator_door:
                continue
            if state.elevator_door:
                warp = Warp(warp.y, warp.x, *state.elevator_door)
            to = self._arrival(data.id, warp)
            if not to or warp.y >= len(rows) or warp.x >= len(rows[0]) or rows[warp.y][warp.x] not in _ENTERABLE:
                continue
            at, tile = Spot(data.id, warp.x, warp.y), tiles[warp.y][warp.x]
            if tile in data.tileset.stairs:
                yield Exit(at, "warp pad" if tile in data.tileset.pads else "door", to)
            else:
                yield from (Exit(at, "door", to, way) for way in Direction if self._leads_out(data, tiles, at, way))

    def _leads_out(self, data: MapData, tiles: Sequence[bytes], at: Spot, direction: Direction) -> bool:
        ahead, name = at.beside(direction), map_name(data.id)
        on_map = 0 <= ahead.y < len(tiles) and 0 <= ahead.x < len(tiles[0])
        if not _USES_THRESHOLDS.get(name, data.tileset.id in _THRESHOLD_TILESETS):
            return not on_map
        border = data.tileset.tiles(bytes([data.border]), 1)
        tile = tiles[ahead.y][ahead.x] if on_map else border[ahead.y % 2][ahead.x % 2]
        if chr(data.tileset.signs[tile]) in _ENTERABLE and on_map:
            return False
        return tile == _BOW_THRESHOLD if name == "S.S. Anne Bow" else tile in self._thresholds[direction]

    def _arrival(self, number: int, warp: Warp) -> Spot | None:
        if not (end := self._atlas.destination(number, warp)):
            return None
        area, (y, x, _, _) = end
        data = self._atlas.map(area)
        on_a_door = y + 1 < len(data.tiles) and data.tiles[y][x] in data.tileset.doors
        return Spot(area, x, y + on_a_door)

    def _holes(self, data: MapData, tiles: list[bytes]) -> Iterator[Exit]:
        """The rim of each pit: the rest of one can't be stepped on."""
        holes = data.tileset.holes
        for y in range(1, len(tiles) - 1) if holes else ():
            for x in range(1, len(tiles[0]) - 1):
                around = (tiles[y + way.dy][x + way.dx] for way in Direction)
                if tiles[y][x] in holes and any(
                    chr(data.tileset.signs[t]) in _ENTERABLE for t in around if t not in holes
                ):
                    yield Exit(Spot(data.id, x, y), "hole", None)

    def _rides(self, data: MapData) -> Iterator[Exit]:
        """One exit to each floor, taken by facing the panel."""
        for floor in self._atlas.floors(data.id):
            panel = Spot(data.id, data.signs[0].x, data.signs[0].y)
            yield Exit(panel.beside(Direction.DOWN), "elevator", self._arrival(data.id, floor), Direction.UP)

    def _edge(self, data: MapData, rows: list[str], connection: Connection) -> Iterator[Exit]:
        beyond = self._atlas.map(connection.to_map)
        for (x, y), to in crossings(self._atlas, data, connection):
            onto = Tile(chr(beyond.tileset.signs[beyond.tiles[to.y][to.x]]))
            if rows[y][x] in _ENTERABLE and onto in _ENTERABLE:
                yield Exit(Spot(data.id, x, y), "edge", to, connection.direction, onto)
