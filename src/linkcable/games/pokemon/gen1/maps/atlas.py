"""The maps as the cartridge stores them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Cell
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gameboy.links import Connection, Warp
from linkcable.games.pokemon.gen1.cartridge.tables import Tables
from linkcable.games.pokemon.gen1.maps.names import MAP_NAMES, OUTDOORS, map_name, sprite_names
from linkcable.games.pokemon.gen1.maps.tilesets import Tileset, read_tileset

BACK_OUTSIDE = 0xFF
SPRITE_MARGIN = 4
"""What the game adds to a sprite's coordinates."""

_CONNECTION_BITS = ((8, Direction.UP), (4, Direction.DOWN), (2, Direction.LEFT), (1, Direction.RIGHT))
_CONNECTION_BYTES = 11
_WILD_BYTES = 20
_WANDERS, _TRAINER, _ITEM = 0xFE, 0x40, 0x80
_SLIDE_KEYS = {0x10: Direction.RIGHT, 0x20: Direction.LEFT, 0x40: Direction.UP, 0x80: Direction.DOWN}


class Sign(NamedTuple):
    y: int
    x: int
    text: int


class Sprite(NamedTuple):
    number: int
    name: str
    x: int
    y: int
    wanders: bool
    text: int
    is_trainer: bool = False


@dataclass(frozen=True)
class MapData:
    id: int
    bank: int
    tileset: Tileset
    width: int
    """In blocks of 2x2 squares."""
    blocks: bytes
    border: int
    texts: Far
    connections: list[Connection]
    warps: list[Warp]
    signs: list[Sign]
    sprites: list[Sprite]

    @cached_property
    def tiles(self) -> list[bytes]:
        return self.tileset.tiles(self.blocks, self.width)

    def tile(self, x: int, y: int) -> int | None:
        return self.tiles[y][x] if 0 <= y < len(self.tiles) and 0 <= x < len(self.tiles[0]) else None


class Atlas:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self._sprite_names = sprite_names(tables.rom.yellow)
        self._maps: dict[int, MapData] = {}
        self._tilesets: dict[int, Tileset] = {}

    def has(self, number: int) -> bool:
        return number in MAP_NAMES and (self.tables.rom.yellow or number != max(MAP_NAMES))

    def map(self, number: int) -> MapData:
        if number not in self._maps:
            self._maps[number] = self._read_map(number)
        return self._maps[number]

    def destination(self, number: int, warp: Warp) -> tuple[int, Warp] | None:
        """The map and the warp on it that a warp leads to."""
        maps = [warp.to_map] if warp.to_map != BACK_OUTSIDE else self._outsides.get(number, [])
        ends = [(area, end) for area in maps if self.has(area) for end in self.map(area).warps[warp.to_warp :][:1]]
        if len(ends) < 2:
            return ends[0] if ends else None

        # A building between two outdoor maps: the right one has a warp that leads back to this very door.
        def detour(end: tuple[int, Warp]) -> int:
            back = self.map(number).warps[end[1].to_warp :][:1] if end[1].to_map == number else []
            return abs(back[0].x - warp.x) + abs(back[0].y - warp.y) if back else 1000

        return min(ends, key=detour)

    @cached_property
    def _outsides(self) -> dict[int, list[int]]:
        outsides: dict[int, list[int]] = {}
        for number in filter(self.has, OUTDOORS):
            for inside in {warp.to_map for warp in self.map(number).warps}:
                outsides.setdefault(inside, []).append(number)
        return outsides

    @cached_property
    def toggles(self) -> dict[tuple[int, int], int]:
        """For each map and sprite that the story can hide, the number of its flag."""
        rows = self.tables.rows(self.tables.rom.toggled_objects, 3)
        return {(area, sprite): flag for flag, (area, sprite, _) in enumerate(rows)}

    def fixtures(self, number: int) -> list[tuple[str, int, int]]:
        """What can be used though it is neither sprite nor sign. Hidden items are stored alike, and left out."""
        found = []
        start = self._fixture_lists.get(number)
        for y, x, _, bank, low, high in self.tables.rows(start, 6) if start else ():
            name = self.tables.rom.fixture_names.get(Far(bank, high << 8 | low), "fixture")
            if name:
                found.append((name, x, y))
        return found

    @cached_property
    def _fixture_lists(self) -> dict[int, Far]:
        tables, rom = self.tables, self.tables.rom
        if rom.fixture_lists is None:
            rows = tables.rows(rom.fixture_maps, 3)
            return {area: Far(rom.fixture_maps.bank, high << 8 | low) for area, low, high in rows}
        rows = tables.rows(rom.fixture_maps, 1)
        return {row[0]: tables.pointer(rom.fixture_lists.plus(2 * index)) for index, row in enumerate(rows)}

    def slides(self, number: int) -> dict[Cell, Cell]:
        """Where each spinner of a map lets go of the player."""
        table = self.tables.rom.spinners.get(map_name(number))
        ends = {}
        for y, x, low, high in self.tables.rows(table, 4) if table else ():
            assert table
            legs = [(_SLIDE_KEYS[key], steps) for key, steps in self.tables.rows(Far(table.bank, high << 8 | low), 2)]
            ends[x, y] = x + sum(way.dx * steps for way, steps in legs), y + sum(way.dy * steps for way, steps in legs)
        for start in ends:
            for _ in ends:  # One spinner can end on another.
                ends[start] = ends.get(ends[start], ends[start])
        return ends

    def wild_rates(self, number: int) -> tuple[int, int]:
        """How often wild Pokémon appear on land and on water. A rate is followed by its species unless it is 0."""
        table = self.tables.read(self.tables.pointer(self.tables.rom.wild_pokemon.plus(2 * number)), _WILD_BYTES + 2)
        return table[0], table[1 + _WILD_BYTES if table[0] else 1]

    def floors(self, number: int) -> list[Warp]:
        """An elevator's floors, in the order of its menu."""
        table = self.tables.rom.elevators.get(map_name(number))
        if not table:
            return []
        count = self.tables.read(table, 1)[0]
        data = self.tables.read(table.plus(count + 2), 2 * count)
        return [Warp(0, 0, warp, area) for warp, area in zip(data[::2], data[1::2], strict=True)]

    def _read_map(self, number: int) -> MapData:
        tables, rom = self.tables, self.tables.rom
        bank = tables.read(rom.map_banks.plus(number), 1)[0]
        header = tables.pointer(rom.map_headers.plus(2 * number), bank)
        tileset, height, width, *_, sides = tables.read(header, 10)
        if tileset not in self._tilesets:
            self._tilesets[tileset] = read_tileset(tables, tileset)
        at = header.plus(10)
        connections = []
        for direction in (direction for bit, direction in _CONNECTION_BITS if sides & bit):
            data = tables.read(at, _CONNECTION_BYTES)
            connections.append(Connection(direction, data[0], data[7], data[8]))
            at = at.plus(_CONNECTION_BYTES)
        objects = iter(tables.read(tables.pointer(at), 1024))

        def take(count: int) -> list[int]:
            return [next(objects) for _ in range(count)]

        border = next(objects)
        warps = [Warp(*take(4)) for _ in range(next(objects))]
        signs = [Sign(*take(3)) for _ in range(next(objects))]
        sprites = []
        for sprite in range(1, next(objects) + 1):
            look, y, x, movement, _, text = take(6)
            take(2 if text & _TRAINER else 1 if text & _ITEM else 0)
            name = self._sprite_names.get(look, "person")
            if sprite == 1 and map_name(number).endswith(" Gym"):
                name = f"leader {name}"
            x, y = x - SPRITE_MARGIN, y - SPRITE_MARGIN
            sprites.append(Sprite(sprite, name, x, y, movement == _WANDERS, text & 0x3F, bool(text & _TRAINER)))
        blocks = tables.read(tables.pointer(header.plus(3)), width * height)
        texts = tables.pointer(header.plus(5))
        return MapData(
            number, bank, self._tilesets[tileset], width, blocks, border, texts, connections, warps, signs, sprites
        )
