"""Reading a running game by name: numbers, the save blocks, flags, and which of its functions are at work."""

import struct
from typing import Any, NamedTuple

from linkcable.console.gba_memory import ROM_START
from linkcable.console.protocol import Memory
from linkcable.games.pokemon.gen3.cartridge.symbols import Revision, symbols_of

_TASK = struct.Struct("<I?3x16h")
_TASK_COUNT = 16
_SCREEN_CALLBACK, _DRAWING_CALLBACK, _STATE_BITS, _IN_BATTLE = 4, 12, 0x439, 2
_FADE_BYTE, _FADING = 7, 0x80
_FIRST_VARIABLE = 0x4000
_FLAG_BYTES = 0x120


class Task(NamedTuple):
    """One of the functions that the game runs at each frame, with its own variables."""

    name: str
    """Empty for one that the symbol tables don't have."""
    data: tuple[int, ...]


class Bus:
    def __init__(self, revision: Revision, rom: bytes, memory: Memory) -> None:
        self.revision, self.is_emerald, self.rom = revision, revision.is_emerald, rom
        self.symbols = symbols_of(revision)
        self.read = memory.read
        self._flags, self._variables = (0x1270, 0x139C) if self.is_emerald else (0xEE0, 0x1000)

    def u8(self, address: int) -> int:
        return self.read(address, 1)[0]

    def u16(self, address: int) -> int:
        return int.from_bytes(self.read(address, 2), "little")

    def u32(self, address: int) -> int:
        return int.from_bytes(self.read(address, 4), "little")

    def unpack(self, layout: str, address: int) -> tuple[Any, ...]:
        """`layout` is as for `struct`, and little-endian."""
        return struct.unpack(f"<{layout}", self.read(address, struct.calcsize(f"<{layout}")))

    def rom_bytes(self, address: int, length: int) -> bytes:
        return self.rom[address - ROM_START : address - ROM_START + length]

    def pointer(self, name: str) -> int:
        """What the pointer of that name points to."""
        return self.u32(self.symbols[name])

    @property
    def world_block(self) -> int:
        """The save block of the map, the bag and the story. The game moves it at every battle and door."""
        return self.pointer("gSaveBlock1Ptr")

    @property
    def player_block(self) -> int:
        """The save block of the player's name, the options and the Pokédex."""
        return self.pointer("gSaveBlock2Ptr")

    def flag(self, number: int) -> bool:
        return bool(self.u8(self.world_block + self._flags + number // 8) >> number % 8 & 1)

    @property
    def flags(self) -> int:
        """All of the story's flags, flag N being bit N."""
        length = self._variables - self._flags if self.is_emerald else _FLAG_BYTES
        return int.from_bytes(self.read(self.world_block + self._flags, length), "little")

    def variable(self, number: int) -> int:
        """One of the story's variables, which are numbered from 0x4000."""
        return self.u16(self.world_block + self._variables + 2 * (number - _FIRST_VARIABLE))

    @property
    def screen(self) -> str:
        """The name of the main callback, which tells the overworld from a battle, the bag and so on."""
        return self.symbols.name_of(self.u32(self.symbols["gMain"] + _SCREEN_CALLBACK))

    @property
    def tasks(self) -> list[Task]:
        table = _TASK.iter_unpack(self.read(self.symbols["gTasks"], _TASK.size * _TASK_COUNT))
        return [Task(self.symbols.name_of(row[0]), row[2:]) for row in table if row[1]]

    @property
    def in_battle(self) -> bool:
        return bool(self.u8(self.symbols["gMain"] + _STATE_BITS) & _IN_BATTLE)

    @property
    def is_between_screens(self) -> bool:
        """While it builds a screen the game may move its save blocks, and has tasks that don't run yet."""
        return not self.u32(self.symbols["gMain"] + _DRAWING_CALLBACK)

    @property
    def is_fading(self) -> bool:
        return bool(self.u8(self.symbols["gPaletteFade"] + _FADE_BYTE) & _FADING)
