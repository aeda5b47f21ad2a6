"""MBC3's clock on PyBoy, kept in step with frames.

PyBoy counts CPU cycles, but only when the clock is accessed, and it adds the host's time in two cases: on a load, and
when two accesses fall on the same cycle. Everything here is there to rule those out.
"""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from linkcable.console.pyboy.registers import FAR_FUTURE, find_registers
from linkcable.console.saves import ClockReading

# Two host times enclose the flags, the registers and the cycles into the second.
_RECORD = struct.Struct("<d2B5B2BQd")
_COUNTER = slice(8, -8)
_HALT_AT = 15
_LATCH_ADDRESS = 0x6000
_NO_COMMAND = 2
_MOST_DAYS = 512
_HALT, _CARRY = 0x40, 0x80

MARKED = _RECORD.pack(0, 1, 1, 59, 58, 23, 0xA5, 1, 1, 1, 0x2B5AC3, FAR_FUTURE)
"""The record of a halted clock, which can be found again in a state."""


def record_of(reading: ClockReading) -> bytes:
    """What PyBoy takes as its `rtc_file`."""
    *counters, flags = reading
    halt, carry = bool(flags & _HALT), bool(flags & _CARRY)
    return _RECORD.pack(0, halt, carry, *counters, flags & 1, halt, carry, 0, FAR_FUTURE)


def place_in(marked_state: bytes) -> slice:
    """Where a state holds the clock, counted from its end."""
    start = marked_state.rindex(MARKED[_COUNTER]) - _COUNTER.start - len(marked_state)
    return slice(start, start + _RECORD.size)


class Clock:
    def __init__(self, pyboy: Any, place: slice) -> None:
        self._pyboy = pyboy
        self._place = place
        self._is_current = True
        self._registers = find_registers(pyboy)

    def before_running(self) -> None:
        """The game's next access may fall on the cycle of ours."""
        if not self._is_current:
            return
        if self._registers:
            self._registers.ignore_host_time()
        else:
            with self.held():  # The next best: only the microseconds since this access can get in.
                self._access()
        self._is_current = False

    def after_running(self) -> None:
        if self._registers:
            self._registers.take_out_host_time()

    @contextmanager
    def held(self) -> Iterator[None]:
        """Bring the clock up to date, and keep it still for the block."""
        if not self._is_current:
            self._access()
            self._is_current = True
        self._pyboy.rtc_lock_experimental(True)
        try:
            yield
        finally:
            self._pyboy.rtc_lock_experimental(False)

    def save_state(self) -> bytes:
        """A state with no host time in it."""
        file = io.BytesIO()
        with self.held():
            self._pyboy.save_state(file)
        state = bytearray(file.getvalue())
        state[self._place] = _RECORD.pack(0, *_RECORD.unpack(state[self._place])[1:-1], FAR_FUTURE)
        return bytes(state)

    def load_state(self, state: bytes) -> None:
        # A state lacks the latched reading, which the game may be about to fetch. A halted twin can be latched freely.
        halted = bytearray(state)
        if len(halted) >= -self._place.start:
            halted[self._place.start + _HALT_AT] = 1
        if self._registers:
            self._registers.forget()
        self._pyboy.load_state(io.BytesIO(halted))
        for command in (0, 1):
            self._pyboy.memory[_LATCH_ADDRESS] = command
        self._is_current = True
        with self.held():
            self._pyboy.load_state(io.BytesIO(state))
            self._access()

    def advanced(self, seconds: int) -> bytes:
        """A state like the present one, with the clock so much later. A halted clock stays as it is."""
        state = bytearray(self.save_state())
        *head, second, minute, hour, day, high_day, halt, carry, cycles, saved_at = _RECORD.unpack(state[self._place])
        now = (((high_day << 8 | day) * 24 + hour) * 60 + minute) * 60 + second
        minutes, second = divmod(now if halt else now + seconds, 60)
        hours, minute = divmod(minutes, 60)
        days, hour = divmod(hours, 24)
        counters = second, minute, hour, days & 0xFF, days >> 8 & 1, halt, carry or days >= _MOST_DAYS
        state[self._place] = _RECORD.pack(*head, *counters, cycles, saved_at)
        return bytes(state)

    def record(self) -> bytes:
        return self.save_state()[self._place]

    def reading(self) -> ClockReading:
        with self.held():
            registers = self._registers and self._registers.read()
        seconds, minutes, hours, day, high_day, halt, carry = registers or _RECORD.unpack(self.record())[3:-2]
        return ClockReading(seconds, minutes, hours, day, high_day | halt * _HALT | carry * _CARRY)

    def _access(self) -> None:
        self._pyboy.memory[_LATCH_ADDRESS] = _NO_COMMAND
