"""Maps drawn in text, written into a constructed cartridge in the real games' layout."""

import struct

from linkcable.games.pokemon.gen3.maps.region import Gen3Region
from tests.support.gen3_constructed import WORLD, Constructed, encoded

SOLID = 0x400
SIGNS = {
    ".": (0x00, 3, 0),
    "#": (0x00, 0, SOLID),
    ",": (0x00, 4, 0),
    "H": (0x00, 0, 0),
    "-": (0x00, 15, 0),
    "~": (0x15, 1, 0),
    ":": (0x12, 1, 0),
    "|": (0x13, 1, 0),
    "e": (0x50, 1, 0),
    "^": (0x3A, 3, SOLID),
    "_": (0x48, 3, 0),
    "→": (0x54, 3, 0),
    "+": (0x58, 3, 0),
    "]": (0x30, 3, 0),
    "D": (0x69, 0, SOLID),
    "m": (0x65, 3, 0),
    "/": (0xD0, 3, 0),
    "x": (0xD2, 3, 0),
    "b": (0xD1, 3, 0),
    "r": (0xD6, 3, 0),
}
"""Each with its behaviour, level and collision. Its place here is its metatile."""
_SECTION = {True: 0, False: 0x58}


class Drawn(Constructed):
    """Every map is one tile of floor until it is drawn."""

    def __init__(self, game_code="BPEE"):
        super().__init__(game_code)
        behaviours = [behaviour for behaviour, _, _ in SIGNS.values()]
        attributes = self.rom(f"{len(SIGNS)}{'H' if self.is_emerald else 'I'}2560x", *behaviours)
        self._tileset, self._layouts = self.rom("16xII", attributes, attributes), 0
        self._groups = [self.rom("128I", *[0] * 128) for _ in range(43)]
        self.put("gMapGroups", "43I", *self._groups)
        name = self.allocate(encoded("MOSS TOWN"), True)
        self.put(*(("gRegionMapEntries", "4xI") if self.is_emerald else ("sMapNames", "I")), name)
        self.put("gWildMonHeaders", "B", 0xFF)
        blank = self._header(".")
        for group in self._groups:
            self.put(group, "128I", *[blank] * 128)

    def rom(self, layout, *values):
        return self.allocate(struct.pack(f"<{layout}", *values), True)

    def _list(self, layout, rows):
        return self.allocate(b"".join(struct.pack(f"<{layout}", *row) for row in rows), True)

    def _header(self, rows, objects=(), warps=(), signs=(), links=(), on_load=None, kind=1):
        rows, self._layouts = rows.split(), self._layouts + 1
        cells = [list(SIGNS).index(sign) | SIGNS[sign][1] << 12 | SIGNS[sign][2] for sign in "".join(rows)]
        layout = self.rom("ii4xIII", len(rows[0]), len(rows), self.rom(f"{len(cells)}H", *cells), self._tileset, 0)
        self.row("gMapLayouts", self._layouts - 1, "I", layout)
        lists = (self._list("BBxxhhBB6xIH2x", objects), self._list("hhxBH", warps), 0, self._list("hhxB2xI", signs))
        events = self.rom("4B4I", len(objects), len(warps), 0, len(signs), *lists)
        scripts = self.rom("BIB", 1, self.allocate(on_load, True), 0) if on_load else self.rom("B", 0)
        connections = self.rom("II", len(links), self._list("B3xiBB2x", links))
        fields = (layout, events, scripts, connections, self._layouts, _SECTION[self.is_emerald], kind)
        return self.rom("4I2xHB2xB4x", *fields)

    def draw(self, number, rows, **parts):
        self.put(self._groups[number >> 8] + 4 * (number & 0xFF), "I", self._header(rows, **parts))

    def region(self, at=(0x101, 0, 0)):
        """By default the player is on a map that isn't drawn."""
        self.put(WORLD, "hhBBb", at[1], at[2], at[0] >> 8, at[0] & 0xFF, -1)
        self.knowledge = {}
        return Gen3Region(self.pad, self.knowledge, ())
