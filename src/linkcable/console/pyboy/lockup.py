"""Ends the frame in which a game crashes.

An illegal opcode locks a Game Boy's processor, and the screen stays as it is. PyBoy gives that opcode no time, so its
frame never ends. A thread watches for this, and halts the processor for good.
"""

import logging
import threading
import time
import weakref
from typing import Any

logger = logging.getLogger(__name__)

ILLEGAL_OPCODES = frozenset(b"\xd3\xdb\xdd\xe3\xe4\xeb\xec\xed\xf4\xfc\xfd")
_HALT = 0x76
_ROM_END, _BANK_BYTES = 0x8000, 0x4000
_HIGH_RAM, _ENABLED_INTERRUPTS = 0xFF80, 0xFFFF
_SECONDS_BETWEEN_LOOKS = 0.2


class Ticker:
    """Runs a PyBoy's frames, and always returns."""

    def __init__(self, pyboy: Any, rom: bytes) -> None:
        self._pyboy, self._rom = pyboy, rom
        self.hooked: set[int] = set()
        """PyBoy marks a hook with an illegal opcode, and stays on it during the callback."""
        self._is_ticking = False
        self._last_seen: tuple[int, int] | None = None
        self._patched: list[tuple[int, int]] = []
        self._patching = threading.Lock()
        threading.Thread(target=_keep_watch, args=(weakref.ref(self),), name="lock-up watch", daemon=True).start()

    def tick(self, frames: int, *, draw: bool) -> None:
        self._is_ticking = True
        try:
            self._pyboy.tick(frames, draw, False)
        finally:
            self._is_ticking = False
        if self._patched:
            with self._patching:
                while self._patched:
                    bank, offset = self._patched.pop()
                    self._pyboy.memory[bank, offset] = self._rom[bank * _BANK_BYTES + offset]

    def look(self) -> None:
        """Called from the other thread. No game time passes on the opcode, so it doesn't matter when."""
        address = self._pyboy.register_file.PC
        seen, self._last_seen = self._last_seen, (self._pyboy.frame_count, address) if self._is_ticking else None
        is_stuck = seen and seen == self._last_seen and address not in self.hooked
        if is_stuck and self._pyboy.memory[address] in ILLEGAL_OPCODES:
            logger.warning("The game has crashed: it ran into an illegal opcode at $%04X.", address)
            self._halt(address)

    def _halt(self, address: int) -> None:
        memory = self._pyboy.memory
        memory[_ENABLED_INTERRUPTS] = 0
        if address >= _ROM_END:
            memory[_HIGH_RAM] = _HALT
            self._pyboy.register_file.PC = _HIGH_RAM
            return
        # Moving the processor out of ROM could tear its fetch. PyBoy doesn't tell which bank is in.
        offset = address % _BANK_BYTES
        with self._patching:
            for bank, opcode in enumerate(self._rom[offset::_BANK_BYTES]):
                if opcode in ILLEGAL_OPCODES:
                    self._patched.append((bank, offset))
                    memory[bank, offset] = _HALT


def _keep_watch(reference: "weakref.ref[Ticker]") -> None:
    while ticker := reference():
        ticker.look()
        del ticker
        time.sleep(_SECONDS_BETWEEN_LOOKS)
