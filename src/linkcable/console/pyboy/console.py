"""The console protocol on PyBoy."""

import io
import time
import warnings
from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property
from importlib.metadata import version
from typing import Any

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Frame
from linkcable.console.pyboy import clock
from linkcable.console.pyboy.lockup import Ticker
from linkcable.console.roms.headers import MOST_RAM_CODE, header_checksum
from linkcable.console.roms.mappers import MBC2_CELLS
from linkcable.console.saves import ClockReading, clock_footer, pack_mbc2, split_save, trim_save
from linkcable.errors import CartridgeError, ConsoleError

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using SDL2 binaries")
    from pyboy import PyBoy
    from pyboy.utils import PyBoyException, WindowEvent

_KEYS = {
    Button.A: (WindowEvent.PRESS_BUTTON_A, WindowEvent.RELEASE_BUTTON_A),
    Button.B: (WindowEvent.PRESS_BUTTON_B, WindowEvent.RELEASE_BUTTON_B),
    Button.SELECT: (WindowEvent.PRESS_BUTTON_SELECT, WindowEvent.RELEASE_BUTTON_SELECT),
    Button.START: (WindowEvent.PRESS_BUTTON_START, WindowEvent.RELEASE_BUTTON_START),
    Button.RIGHT: (WindowEvent.PRESS_ARROW_RIGHT, WindowEvent.RELEASE_ARROW_RIGHT),
    Button.LEFT: (WindowEvent.PRESS_ARROW_LEFT, WindowEvent.RELEASE_ARROW_LEFT),
    Button.UP: (WindowEvent.PRESS_ARROW_UP, WindowEvent.RELEASE_ARROW_UP),
    Button.DOWN: (WindowEvent.PRESS_ARROW_DOWN, WindowEvent.RELEASE_ARROW_DOWN),
}
_KEY_BITS = [(int(button), press, release) for button, (press, release) in _KEYS.items()]
_RAM_BANKS = {3: 4, 4: 16, 5: 8}
_RAM_BANK_BYTES = 0x2000
_SAVE_RAM = range(0xA000, 0xC000)
_BANKED, _BANK_SWITCH = range(0xD000, 0xE000), 0xFF70
_FIRST_FRAMES_DRAWN = 8
"""The first picture that PyBoy ever renders has the window a line off, so it is spent on the boot ROM."""


class PyBoyConsole:
    """A headless PyBoy without sound. It is its own `Probe`."""

    core = f"PyBoy {version('pyboy')}"

    replayable = True
    has_sound = False

    def __init__(self, cartridge: Cartridge, battery: bytes | None = None) -> None:
        self._cartridge = cartridge
        self._ram_banks = _RAM_BANKS.get(cartridge.data[0x149], 1)
        self._is_color = bool(cartridge.data[0x143] & 0x80)
        self._watches: list[tuple[int, int, Callable[[], None]]] = []
        self._footer: tuple[ClockReading, bytes] | None = None
        chip, reading = split_save(trim_save(battery, cartridge, "given") if battery else b"", cartridge)
        self._power_on(chip, clock.record_of(reading))

    def _power_on(self, chip: bytes, clock_record: bytes) -> None:
        self._pyboy = self._start(chip, clock_record)
        self._memory = self._pyboy.memory
        self._ticker = Ticker(self._pyboy, self._cartridge.data)
        self._clock = clock.Clock(self._pyboy, self._clock_place) if self._cartridge.has_clock else None
        self._held = 0
        self._frames_to_draw = _FIRST_FRAMES_DRAWN
        for watch in self._watches:
            self._hook(*watch)

    def _hook(self, bank: int, address: int, callback: Callable[[], None]) -> None:
        self._ticker.hooked.add(address)
        self._pyboy.hook_register(bank, address, _call, callback)

    def _start(self, chip: bytes, clock_record: bytes) -> PyBoy:
        try:
            pyboy = PyBoy(
                io.BytesIO(_with_mended_header(self._cartridge.data)),
                ram_file=io.BytesIO(chip.ljust(self._ram_banks * _RAM_BANK_BYTES, b"\0")) if chip else None,
                rtc_file=io.BytesIO(clock_record),
                window="null",
                sound_emulated=self.has_sound,
                no_input=True,
                log_level="CRITICAL",
            )
        except (PyBoyException, KeyError) as error:
            raise CartridgeError(f"PyBoy can't run this cartridge ({error}). Try another dump or game.") from error
        pyboy.set_emulation_speed(0)
        return pyboy

    @cached_property
    def _clock_place(self) -> slice:
        twin, state = self._start(b"", clock.MARKED), io.BytesIO()
        twin.save_state(state)
        twin.stop(save=False)
        return clock.place_in(state.getvalue())

    @property
    def probe(self) -> "PyBoyConsole":
        return self

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        if buttons != self._held:
            wanted = int(buttons)
            changed = wanted ^ self._held
            for bit, press, release in _KEY_BITS:
                if changed & bit:
                    self._pyboy.send_input(press if wanted & bit else release)
            self._held = wanted
        if self._clock and frames:
            self._clock.before_running()
        while self._frames_to_draw and frames:
            self._ticker.tick(1, draw=True)
            self._frames_to_draw, frames = self._frames_to_draw - 1, frames - 1
        self._ticker.tick(frames, draw=draw)
        if self._clock:
            self._clock.after_running()

    def frame(self) -> Frame:
        rgba = self._pyboy.screen.ndarray
        return np.stack([rgba[:, :, channel] for channel in range(3)], axis=2)  # Far faster than copying a slice.

    def read(self, address: int, length: int) -> bytes:
        if self._clock and address < _SAVE_RAM.stop and address + length > _SAVE_RAM.start:
            with self._clock.held():  # The clock's registers may be showing there.
                return bytes(self._memory[address : address + length]) if length else b""
        return bytes(self._memory[address : address + length]) if length else b""

    def write(self, address: int, data: bytes) -> None:
        with self._clock.held() if self._clock else nullcontext():
            for offset, value in enumerate(data):
                self._memory[address + offset] = value

    def save_state(self) -> bytes:
        if self._clock:
            return self._clock.save_state()
        file = io.BytesIO()
        self._pyboy.save_state(file)
        return file.getvalue()

    def load_state(self, state: bytes) -> None:
        # PyBoy changes the machine while it reads, so a refusal half way needs undoing.
        before = self.save_state()
        if self._frames_to_draw:
            self.run(self._frames_to_draw)
        try:
            self._load(state)
        except (PyBoyException, AssertionError, ValueError, IndexError, OverflowError) as error:
            self._load(before)
            raise ConsoleError(f"{self.core} refuses this state ({error}). The game is as it was.") from error
        for _, release in _KEYS.values():
            self._pyboy.send_input(release)
        self._held = 0

    def _load(self, state: bytes) -> None:
        if self._clock:
            self._clock.load_state(state)
        else:
            self._pyboy.load_state(io.BytesIO(state))

    def battery(self) -> bytes | None:
        if not self._cartridge.has_battery:
            return None
        if self._cartridge.mapper.name == "MBC2":
            return pack_mbc2(self._save_chip()[:MBC2_CELLS])
        if not self._clock:
            return self._save_chip()
        reading = self._clock.reading()
        if not self._footer or self._footer[0] != reading:
            self._footer = reading, clock_footer(reading, int(time.time()))
        return (self._save_chip() if self._cartridge.save_bytes else b"") + self._footer[1]

    def _save_chip(self) -> bytes:
        return b"".join(self.read_bank(bank, _SAVE_RAM.start, len(_SAVE_RAM)) for bank in range(self._ram_banks))

    def read_bank(self, bank: int, address: int, length: int) -> bytes:
        # PyBoy refuses a banked slice that includes the bank's last byte.
        last = address + length - 1
        head = bytes(self._memory[bank, address:last]) if length > 1 else b""
        return head + bytes([self._memory[bank, last]]) if length else b""

    def read_with_first_bank(self, address: int, length: int) -> bytes:
        if length == 1 and address >= _SAVE_RAM.stop:  # The commonest read by far, and a slice takes thrice as long.
            return bytes(
                (self._memory[1, address] if address in _BANKED and self._is_color else self._memory[address],)
            )
        end = address + length
        if address >= _BANKED.stop or end <= _BANKED.start or not self._is_color or self._memory[_BANK_SWITCH] & 7 <= 1:
            return self.read(address, length)
        first, last = max(address, _BANKED.start), min(end, _BANKED.stop)
        return (
            self.read(address, first - address) + self.read_bank(1, first, last - first) + self.read(last, end - last)
        )

    def work_ram_banks(self) -> bytes:
        banks = range(1, 8) if self._is_color else ()
        return b"".join(self.read_bank(bank, _BANKED.start, len(_BANKED)) for bank in banks)

    def advance_clock(self, seconds: int) -> None:
        if not self._clock:
            raise ConsoleError("This cartridge has no clock.")
        self.load_state(self._clock.advanced(seconds))

    def reset(self) -> None:
        chip = self._save_chip() if self._cartridge.has_battery else b""
        clock_record = self._clock.record() if self._clock else b""
        self._pyboy.stop(save=False)
        self._power_on(chip, clock_record)

    def close(self) -> None:
        self._pyboy.stop(save=False)

    def byte(self, address: int) -> int:
        return self._memory[address]  # type: ignore[no-any-return]

    def register(self, name: str) -> int:
        return getattr(self._pyboy.register_file, name)  # type: ignore[no-any-return]

    def watch(self, bank: int, address: int, callback: Callable[[], None]) -> None:
        self._watches.append((bank, address, callback))
        self._hook(bank, address, callback)

    def game_wrapper(self) -> Any:
        return self._pyboy.game_wrapper


def _with_mended_header(data: bytes) -> bytes:
    """PyBoy refuses a wrong checksum or RAM size, which other emulators pass over."""
    header = bytearray(data[:0x150])
    if header[0x149] > MOST_RAM_CODE:
        header[0x149] = 0
    header[0x14D] = header_checksum(bytes(header))
    return bytes(header) + data[0x150:]


def _call(callback: Callable[[], None]) -> None:
    callback()
