"""What only the tests know of Emerald and FireRed: their memory, to check replies by and to set a scene."""

import struct
from dataclasses import dataclass

_SCRATCH = 0x0203FF00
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
    _LEADERS_LEVEL = 0x020244EC + 84
    _REPEL_STEPS = 0x139C + 2 * 0x21

    def repel(self):
        """Keep every wild Pokémon away for 250 steps."""
        self.console.write(self._LEADERS_LEVEL, bytes([100]))
        self.console.write(self.word(self.at.save_block) + self._REPEL_STEPS, bytes([250, 0]))
