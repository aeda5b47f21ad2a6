"""What only the tests know of Emerald and FireRed: their memory, to check replies by and to set a scene."""

import struct
from dataclasses import dataclass

_SCRATCH = 0x0203FF00
_BORDER = 7
_END = b"\x02"


@dataclass(frozen=True)
class _Addresses:
    save_block: int
    script: int
    script_status: int
    script_commands: tuple
    controls_locked: int
    printers: int


_ADDRESSES = {
    "BPEE": _Addresses(0x03005D8C, 0x03000E40, 0x03000E38, (0x081DB67C, 0x081DBA08), 0x03000F2C, 0x020201B0),
    "BPRE": _Addresses(0x03005008, 0x03000EB0, 0x03000EA8, (0x0815F9B4, 0x0815FD08), 0x03000F9C, 0x02020034),
    "BPGE": _Addresses(0x03005008, 0x03000EB0, 0x03000EA8, (0x0815F990, 0x0815FCE4), 0x03000F9C, 0x02020034),
}


def give(species, level):
    return struct.pack("<BHB11x", 0x79, species, level)


def give_item(item, count):
    return struct.pack("<BHH", 0x44, item, count)


def set_flag(flag):
    return struct.pack("<BH", 0x29, flag)


def wild_battle(species, level):
    return struct.pack("<BHBHB", 0xB6, species, level, 0, 0xB7)


def trainer_battle(trainer, last_words):
    """`last_words` is the address of any string."""
    return struct.pack("<BBHHI", 0x5C, 3, trainer, 0, last_words)


def give_egg(species):
    return struct.pack("<BH", 0x7A, species)


def special(number):
    """Call one of the game's own routines, and wait for it."""
    return struct.pack("<BHB", 0x25, number, 0x27)


def warp(group, number, x, y):
    return struct.pack("<BBBBHHB", 0x39, group, number, 0xFF, x, y, 0x27)


def call(address):
    """Emerald's PokéNav rings, and the caller says the string at this address."""
    return struct.pack("<BIB", 0xDF, address, 0x66)


def say(address):
    """Show the string at this address, wait for a press, and close the box."""
    return struct.pack("<BIBBB", 0x67, address, 0x66, 0x6D, 0x68)


class Backstage:
    def __init__(self, console, cartridge):
        self.console = console
        self.at = _ADDRESSES[cartridge.game_code]  # Scripts run only on revision 0.

    def unpack(self, layout, address):
        return struct.unpack(layout, self.console.read(address, struct.calcsize(layout)))

    def word(self, address):
        return self.unpack("<I", address)[0]

    def perform(self, *commands):
        """Have the game's own script engine run these commands."""
        self.console.write(_SCRATCH, b"".join(commands) + _END)
        self.console.write(self.at.script, struct.pack("<BBBxII80xII", 0, 1, 0, 0, _SCRATCH, *self.at.script_commands))
        self.console.write(self.at.script_status, b"\0")

    @property
    def position(self):
        return self.unpack("<hh", self.word(self.at.save_block))

    @property
    def map(self):
        return self.unpack("<BB", self.word(self.at.save_block) + 4)

    @property
    def is_scripted(self):
        return self.console.read(self.at.controls_locked, 1) != b"\0"


class EmeraldBackstage(Backstage):
    _MAIN_FLAGS = 0x030022C0 + 0x439
    _HEADER = 0x02037318
    _GRID = 0x03005DC0
    _LEADERS_LEVEL = 0x020244EC + 84
    _REPEL_STEPS = 0x139C + 2 * 0x21

    def repel(self):
        """Keep every wild Pokémon away for 250 steps."""
        self.console.write(self._LEADERS_LEVEL, bytes([100]))
        self.console.write(self.word(self.at.save_block) + self._REPEL_STEPS, bytes([250, 0]))

    @property
    def is_in_battle(self):
        return bool(self.console.read(self._MAIN_FLAGS, 1)[0] & 2)

    @property
    def size(self):
        return self.unpack("<ii", self.word(self._HEADER))

    def tile(self, x, y):
        """Whether it is solid, its elevation, and its behaviour."""
        width, height, grid = self.unpack("<iiI", self._GRID)
        if not (0 <= x + _BORDER < width and 0 <= y + _BORDER < height):
            return True, 0, 0
        (cell,) = self.unpack("<H", grid + 2 * ((y + _BORDER) * width + x + _BORDER))
        metatile = cell & 0x3FF
        tileset = self.word(self.word(self._HEADER) + (20 if metatile >= 512 else 16))
        behaviour = self.console.read(self.word(tileset + 16) + 2 * (metatile % 512), 1)[0]
        return bool(cell & 0xC00) or metatile == 0x3FF, cell >> 12, behaviour

    def _events(self, index, size):
        events = self.word(self._HEADER + 4)
        first = self.word(events + 4 + 4 * index)
        return [first + size * number for number in range(self.console.read(events + index, 1)[0])]

    def warps(self):
        return {self.unpack("<hh", event) for event in self._events(1, 8)}

    def triggers(self):
        return {self.unpack("<hh", event) for event in self._events(2, 16)}

    def people(self):
        """Of each one who is there: home, how far they stray, and how far they see."""
        # Scripts move people's homes, and do so in the save block's copy of the list.
        first = self.word(self.at.save_block) + 0xC70
        for event in range(first, first + 24 * len(self._events(0, 24)), 24):
            x, y, strays, is_trainer, sight, flag = self.unpack("<4xhhxxBxHH4xH", event)
            if not (flag and self.has_flag(flag)):
                yield (x, y), (strays & 15, strays >> 4), sight if is_trainer else 0

    def has_flag(self, flag):
        return bool(self.console.read(self.word(self.at.save_block) + 0x1270 + flag // 8, 1)[0] >> flag % 8 & 1)
