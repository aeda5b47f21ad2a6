"""The maps as the cartridge stores them."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gameboy.links import Connection, Warp
from linkcable.games.pokemon.gen2.cartridge.scripts import Op, commands
from linkcable.games.pokemon.gen2.cartridge.tables import Tables
from linkcable.games.pokemon.gen2.maps.names import map_names

MARGIN = 4
"""What the game adds to a sprite's coordinates."""
OBJECT = struct.Struct("<BBBBxBBBxHH")
WAY_BACK = 0xFF
"""As the warp that a warp leads to: wherever the player came from, or an elevator has gone."""

_HEADER = struct.Struct("<BBBHBxBx")
_ATTRIBUTES = struct.Struct("<xBBBHBHHB")
_CONNECTION = struct.Struct(">H6xbb2x")
_WARP, _SIGN = struct.Struct(">BBBH"), struct.Struct("<BBBH")
_CONNECTION_BITS = ((8, Direction.UP), (4, Direction.DOWN), (2, Direction.LEFT), (1, Direction.RIGHT))
_TILESET_BYTES, _COLLISIONS_AT, _TRIGGER_BYTES, _SCENE_BYTES = 15, 6, 8, 4
_OUTDOORS, _INDOORS, _CAVES, _DARK, _TILES_CALLBACK = (1, 2), 3, (4, 7), 4, 1
_LAND_BYTES, _WATER_BYTES = 47, 9
_SHAKABLE_TREES, _OPEN_GROUND = (0x15, 0x1D), (0x00, 0x18)
_SOLID_BLOCK = b"\xff" * 4


class Sign(NamedTuple):
    y: int
    x: int
    kind: int
    script: int


class MapObject(NamedTuple):
    sprite: int
    y: int
    x: int
    movement: int
    first_hour: int
    last_hour: int
    """Without a first hour, this has a bit for each time of day."""
    kind: int
    script: int
    hidden_by: int


@dataclass(frozen=True)
class MapData:
    id: int
    tileset: int
    environment: int
    landmark: int
    dark: bool
    width: int
    """In blocks of 2x2 tiles."""
    blocks: bytes
    scripts: Far
    connections: list[Connection]
    warps: list[Warp]
    signs: list[Sign]
    objects: list[MapObject]

    @property
    def is_outdoors(self) -> bool:
        return self.environment in _OUTDOORS

    @property
    def is_indoors(self) -> bool:
        """A gate or a cave is not."""
        return self.environment == _INDOORS

    @property
    def is_cave(self) -> bool:
        """Wild Pokémon live on all its floor."""
        return self.environment in _CAVES

    def script(self, address: int) -> Far:
        return Far(self.scripts.bank, address)


class Atlas:
    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.names = map_names(tables.rom.is_crystal)
        self._maps: dict[int, MapData] = {}
        self._grounds: dict[int, list[bytes]] = {}

    def map(self, area: int) -> MapData:
        if area not in self._maps:
            self._maps[area] = self._read_map(area)
        return self._maps[area]

    @cached_property
    def outdoors(self) -> frozenset[int]:
        return frozenset(area for area in self.names if self._header(area)[2] in _OUTDOORS)

    def ground(self, area: int) -> list[bytes]:
        """The kind of each tile, as the cartridge has the map."""
        if area not in self._grounds:
            self._grounds[area] = self.ground_of(self.map(area), self.map(area).blocks)
        return self._grounds[area]

    def ground_of(self, data: MapData, blocks: bytes) -> list[bytes]:
        entry = self.tables.rom.tilesets.plus(data.tileset * _TILESET_BYTES + _COLLISIONS_AT)
        start = self.tables.pointer(entry.plus(1), self.tables.read(entry, 1)[0])
        kinds = _SOLID_BLOCK + self.tables.read(start.plus(4), 4 * 255)
        rows = (blocks[at : at + data.width] for at in range(0, len(blocks), data.width))
        return [b"".join(kinds[4 * block + half :][:2] for block in row) for row in rows for half in (0, 2)]

    def shakable_trees(self, area: int) -> list[Spot]:
        """Those for Headbutt that one can stand beside."""
        kinds = {Spot(area, x, y): kind for y, row in enumerate(self.ground(area)) for x, kind in enumerate(row)}
        trees = (spot for spot, kind in kinds.items() if kind in _SHAKABLE_TREES)
        return [tree for tree in trees if any(kinds.get(tree.beside(way)) in _OPEN_GROUND for way in Direction)]

    def end_of(self, warp: Warp) -> Warp | None:
        """The warp that this one leads to."""
        warps = self.map(warp.to_map).warps if warp.to_map in self.names else []
        return warps[warp.to_warp - 1] if 1 <= warp.to_warp <= len(warps) else None

    def other_blocks(self, data: MapData) -> Iterator[tuple[int, int]]:
        """The blocks that a map may get when it is entered, such as opened doors: each place and block."""
        tables = self.tables
        at = data.scripts.plus(1 + _SCENE_BYTES * tables.read(data.scripts, 1)[0])
        for kind, address in struct.iter_unpack("<BH", tables.read(at.plus(1), 3 * tables.read(at, 1)[0])):
            for code, values in commands(tables, data.script(address)) if kind == _TILES_CALLBACK else ():
                if code == Op.CHANGE_BLOCK:
                    yield values[1] // 2 * data.width + values[0] // 2, values[2]

    def regrowing(self, data: MapData) -> set[bytes]:
        """Each pair of a block that a field move removes and the block that it leaves."""
        tables, pairs = self.tables, set[bytes]()
        for table in (tables.rom.cut_blocks, tables.rom.whirlpool_blocks):
            for tileset, low, high in tables.rows(table, 3):
                if tileset == data.tileset:
                    pairs |= {row[:2] for row in tables.rows(Far(table.bank, high << 8 | low), 3)}
        return pairs

    def elevator(self, data: MapData) -> tuple[Sign, list[Warp]] | None:
        """The panel, and the floors in the order of its menu."""
        for sign in data.signs[:1] if len(data.signs) == 1 else ():
            for code, values in commands(self.tables, data.script(sign.script)):
                if code == Op.ELEVATOR:
                    floors = self.tables.rows(data.script(int.from_bytes(values, "little") + 1), 4)
                    return sign, [Warp(0, 0, warp, group << 8 | number) for _, warp, group, number in floors]
        return None

    @cached_property
    def fly_points(self) -> list[tuple[int, int]]:
        """In the order of the map's cursor, each as the number of its flag and its area. Johto's come first."""
        tables = self.tables
        spawns = [spawn for _, spawn in tables.rows(tables.rom.fly_points, 2)]
        return [(spawn, int.from_bytes(tables.read(tables.rom.spawns.plus(4 * spawn), 2))) for spawn in spawns]

    @cached_property
    def habitats(self) -> tuple[frozenset[int], frozenset[int]]:
        """The maps with wild Pokémon on land, and those with some in the water."""
        rom = self.tables.rom

        def areas(width: int, *tables: Far) -> frozenset[int]:
            return frozenset(int.from_bytes(row[:2]) for table in tables for row in self.tables.rows(table, width))

        land = areas(_LAND_BYTES, rom.wild_land, rom.kanto_wild_land)
        return land, areas(_WATER_BYTES, rom.wild_water, rom.kanto_wild_water)

    def _header(self, area: int) -> tuple[int, ...]:
        group = self.tables.pointer(self.tables.rom.map_groups.plus(2 * ((area >> 8) - 1)))
        return _HEADER.unpack(self.tables.read(group.plus(((area & 0xFF) - 1) * _HEADER.size), _HEADER.size))

    def _read_map(self, area: int) -> MapData:
        bank, tileset, environment, address, landmark, light = self._header(area)
        at = Far(bank, address)

        def take(length: int) -> bytes:
            nonlocal at
            data, at = self.tables.read(at, length), at.plus(length)
            return data

        height, width, blocks_bank, blocks, bank, scripts, events, sides = _ATTRIBUTES.unpack(take(_ATTRIBUTES.size))
        connections = [
            Connection(way, *_CONNECTION.unpack(take(_CONNECTION.size))) for bit, way in _CONNECTION_BITS if sides & bit
        ]
        at = Far(bank, events + 2)
        warps = [Warp(*values) for values in _WARP.iter_unpack(take(take(1)[0] * _WARP.size))]
        take(take(1)[0] * _TRIGGER_BYTES)
        signs = [Sign(*values) for values in _SIGN.iter_unpack(take(take(1)[0] * _SIGN.size))]
        objects = [MapObject(*values) for values in OBJECT.iter_unpack(take(take(1)[0] * OBJECT.size))]
        layout = self.tables.read(Far(blocks_bank, blocks), width * height)
        return MapData(
            *(area, tileset, environment, landmark, light & 0x0F == _DARK, width, layout),
            *(Far(bank, scripts), connections, warps, signs, objects),
        )
