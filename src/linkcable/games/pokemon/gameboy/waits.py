"""What a game can wait for, and the processor's stack, which tells it."""

import struct
from enum import Enum, auto

from linkcable.console.protocol import Probe
from linkcable.games.pokemon.gameboy.banks import Loop
from linkcable.games.pokemon.gameboy.memory import Read

_STACK_BYTES = 0xFF


class Wait(Enum):
    """The loops in which a game waits for the pad."""

    FREE = auto()
    """The player can walk."""
    PAGE = auto()
    TITLE = auto()
    MENU = auto()
    QUANTITY = auto()
    NAME = auto()
    FLY = auto()
    TOWN_MAP = auto()
    WHEELS = auto()
    """A slot machine spins."""
    CLOCK = auto()
    SCREEN = auto()
    """A screen with controls of its own: the options, or one whose loop isn't known."""


class CallStack:
    def __init__(self, probe: Probe, read: Read, bottom: int, vblank: Loop, saved_by_vblank: int) -> None:
        self._register, self._read, self._bottom = probe.register, read, bottom
        self._vblank, self._saved_by_vblank = vblank, saved_by_vblank

    def addresses(self) -> tuple[int, ...]:
        """The instruction that is about to run, then the stack from its top.

        A frame ends inside an interrupt. The registers that it has saved can hold anything, so they are left out.
        """
        top = self._register("SP")
        words = (self._bottom - top) // 2
        if not 0 <= 2 * words <= _STACK_BYTES:
            return ()
        stack = (self._register("PC"), *struct.unpack(f"<{words}H", self._read(top, 2 * words)))
        for depth, address in enumerate(stack):
            if self._vblank.holds(address):
                return stack[depth + 1 + self._saved_by_vblank :]
        return stack
