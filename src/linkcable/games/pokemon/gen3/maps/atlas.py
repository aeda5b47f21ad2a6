"""The maps as the cartridge has them: ground, warps, connections, objects and signs."""

import struct
from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from linkcable.console.directions import Direction
from linkcable.console.gba_memory import ROM_START
from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.gen3.cartridge.bus import Bus

FACINGS = {1: Direction.DOWN, 2: Direction.UP, 3: Direction.LEFT, 4: Direction.RIGHT}
DIVE_LINK, SURFACE_LINK = 5, 6
DYNAMIC = 0x7F7F
"""As a warp's map: wherever a script or the way in has pointed it."""
METATILE, SOLID, LEVEL_SHIFT = 0x3FF, 0xC00, 12
OBJECT = struct.Struct("<BBBxhhBB6xIH2x")
_METATILES = 1024
_GROUNDS_KEPT = 128
_LAST_SIGN_KIND = 4  # The other kinds are hidden items and secret bases.
_NO_MAP = 0xFF


class MapType(IntEnum):
    TOWN = 1
    CITY = 2
    ROUTE = 3
    CAVE = 4
    UNDERWATER = 5
    SEA = 6
    INDOOR = 8


class Warp(NamedTuple):
    x: int
    y: int
    to_warp: int
    to_map: int


class Link(NamedTuple):
    """A map that lies beside, below or above another."""

    side: int
    offset: int
    to_map: int


class Template(NamedTuple):
    """A person or object, as it is on entering the map."""

    number: int
    look: int
    is_copy: int
    """It belongs to the next map, and is only shown here."""
    x: int
    y: int
    level: int
    movement: int
    script: int
    hidden_by: int


class Sign(NamedTuple):
    x: int
    y: int
    kind: int
    script: int


class Trigger(NamedTuple):
    x: int
    y: int
    script: int


@dataclass(frozen=True)
class MapData:
    id: int
    layout: int
    section: int
    type: int
    is_cave: bool
    """Dark until Flash is used."""
    allows_cycling: bool
    scripts: tuple[tuple[int, int], ...]
    """When each runs, and its address."""
    objects: tuple[Template, ...]
    warps: tuple[Warp, ...]
    triggers: tuple[Trigger, ...]
    signs: tuple[Sign, ...]
    links: tuple[Link, ...]


@dataclass(frozen=True, eq=False)
class Ground:
    """One layout's tiles, row after row."""

    width: int
    height: int
    cells: "array[int]"
    """Each has a metatile, whether it is solid, and its level."""
    behaviours: bytes

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.height

    def cell(self, x: int, y: int) -> int:
        return self.cells[y * self.width + x] if self.holds(x, y) else SOLID

    def behaviour(self, x: int, y: int) -> int:
        return self.behaviours[y * self.width + x] if self.holds(x, y) else 0


@cache
def name_patterns(is_emerald: bool) -> dict[int, str]:
    """Every map, by its group times 256 plus its number. The files have a line to a group."""
    text = Path(__file__).with_name(f"names-{'emerald' if is_emerald else 'firered'}.txt").read_text(encoding="utf-8")
    groups = enumerate(line.split("|") for line in text.splitlines())
    return {group << 8 | number: pattern for group, row in groups for number, pattern in enumerate(row)}


class Atlas:
    def __init__(self, bus: Bus) -> None:
        self._bus, self.is_emerald = bus, bus.is_emerald
        self.ids = name_patterns(bus.is_emerald).keys()
        self.map = cache(self._map)
        self.ground = lru_cache(_GROUNDS_KEPT)(self._ground)
        self._attributes = cache(self._read_attributes)

    def unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self._bus.rom, address - ROM_START)

    def rows(self, layout: str, address: int, count: int) -> list[tuple[Any, ...]]:
        data = self._bus.rom_bytes(address, struct.calcsize(f"<{layout}") * count) if address else b""
        return list(struct.iter_unpack(f"<{layout}", data))

    def _header(self, number: int) -> int:
        (group,) = self.unpack("I", self._bus.symbols["gMapGroups"] + 4 * (number >> 8))
        return int(self.unpack("I", group + 4 * (number & 0xFF))[0])

    def section_and_type(self, number: int) -> tuple[int, int]:
        """Quicker than reading the whole map."""
        section, kind = self.unpack("20xB2xB", self._header(number))
        return section, kind

    def _map(self, number: int) -> MapData:
        fields = self.unpack("4xIII2xHBBxBBxB", self._header(number))
        events, scripts, links, layout, section, cave, kind, cycling, flags = fields
        objects, warps, triggers, signs, *lists = self.unpack("4B4I", events)
        link_count, first_link = self.unpack("II", links) if links else (0, 0)
        listed: list[tuple[int, int]] = []
        while self.unpack("B", scripts + 5 * len(listed))[0]:
            listed.append(self.unpack("BI", scripts + 5 * len(listed)))
        return MapData(
            number,
            layout,
            section,
            kind,
            bool(cave),
            bool((flags if self.is_emerald else cycling) & 1),
            tuple(listed),
            tuple(Template(*row) for row in self.rows(OBJECT.format[1:], lists[0], objects)),
            tuple(Warp(*row) for row in self.rows("hhxBH", lists[1], warps)),
            tuple(Trigger(*row) for row in self.rows("hh8xI", lists[2], triggers) if row[2]),
            tuple(Sign(*row) for row in self.rows("hhxB2xI", lists[3], signs) if row[2] <= _LAST_SIGN_KIND),
            tuple(
                Link(side, offset, group << 8 | other)
                for side, offset, group, other in self.rows("B3xiBB2x", first_link, link_count)
            ),
        )

    def trigger_conditions(self, number: int) -> list[tuple[int, int, int, int]]:
        """Each trigger's tile, and the variable and the value that arm it."""
        count, first = self.unpack("2xB9xI", self.unpack("4xI", self._header(number))[0])
        return [row[:4] for row in self.rows("hh2xHH2xI", first, count) if row[4]]

    def _layout(self, layout: int) -> tuple[Any, ...]:
        """Its width, height, cells and two tilesets."""
        return self.unpack("ii4xIII", self.unpack("I", self._bus.symbols["gMapLayouts"] + 4 * (layout - 1))[0])

    def size(self, layout: int) -> tuple[int, int]:
        width, height, *_ = self._layout(layout)
        return width, height

    def _read_attributes(self, primary: int, secondary: int) -> list[int]:
        kind, pointer_at, shared = ("H", 16, 512) if self.is_emerald else ("I", 20, 640)
        attributes: list[int] = []
        for tileset, count in ((primary, shared), (secondary, _METATILES - shared)):
            attributes += (
                self.unpack(f"{count}{kind}", self.unpack("I", tileset + pointer_at)[0]) if tileset else [0] * count
            )
        return attributes

    def attributes(self, layout: int) -> list[int]:
        """Of each metatile. The lowest byte is its behaviour."""
        return self._attributes(*self._layout(layout)[3:])

    def _ground(self, layout: int, live: bytes = b"", changes: tuple[tuple[int, int, int, bool], ...] = ()) -> Ground:
        """From the cartridge unless `live` has the cells. A change is a tile, its metatile and whether it is solid."""
        width, height, start, *_ = self._layout(layout)
        cells = array("H", live or self._bus.rom_bytes(start, 2 * width * height))
        for x, y, metatile, solid in changes:
            if 0 <= x < width and 0 <= y < height:
                at = y * width + x
                cells[at] = cells[at] & ~(METATILE | SOLID) | metatile & METATILE | (SOLID if solid else 0)
        attributes = self.attributes(layout)
        return Ground(width, height, cells, bytes([attributes[cell & METATILE] & 0xFF for cell in cells]))

    def behaviour_at(self, layout: int, x: int, y: int, changes: Iterable[tuple[int, int, int, bool]]) -> int:
        """Of one tile, without reading the others."""
        width, height, start, *_ = self._layout(layout)
        if not (0 <= x < width and 0 <= y < height):
            return 0
        (cell,) = self.unpack("H", start + 2 * (y * width + x))
        metatile = {change[:2]: change[2] for change in changes}.get((x, y), cell)
        return self.attributes(layout)[metatile & METATILE] & 0xFF

    def plain_ground(self, number: int) -> Ground:
        """Before any script has changed it."""
        return self.ground(self.map(number).layout)

    def beyond(self, spot: Spot, direction: Direction) -> Spot | None:
        """The next map's tile, for a step off this one's edge."""
        for side, offset, other in self.map(spot.area).links:
            if FACINGS.get(side) is direction and other in self.ids:
                width, height = self.size(self.map(other).layout)
                x = spot.x - offset if direction.dy else 0 if direction.dx > 0 else width - 1
                y = spot.y - offset if direction.dx else 0 if direction.dy > 0 else height - 1
                if 0 <= x < width and 0 <= y < height:
                    return Spot(other, x, y)
        return None

    def wild_tables(self, number: int) -> tuple[bool, bool]:
        """Whether the map has wild Pokémon on land, and in the water."""
        address = self._bus.symbols["gWildMonHeaders"]
        while (row := self.unpack("BB2xII", address))[0] != _NO_MAP:
            if row[0] << 8 | row[1] == number:
                return bool(row[2]), bool(row[3])
            address += 20
        return False, False
