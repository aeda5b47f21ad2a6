"""The console protocol on an embedded mGBA."""

from contextlib import nullcontext
from pathlib import Path

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge
from linkcable.console.envelope import seal, unseal
from linkcable.console.gba_memory import ROM_START, SAVE_CHIP_SIZES, check_writable
from linkcable.console.libretro.clock import DEFAULT_CLOCK, in_utc, uptime_ms, with_clock
from linkcable.console.libretro.core import Core
from linkcable.console.libretro.discovery import find_core
from linkcable.console.libretro.picture import ADVANCE_SCREEN, Picture
from linkcable.console.libretro.state import MACHINE_BYTES, State
from linkcable.console.protocol import Frame, Pixels
from linkcable.console.saves import trim_save
from linkcable.errors import ConsoleError

_REGION_BYTES = 1 << 24
_ROM_MIRRORS = range(ROM_START, ROM_START + 6 * _REGION_BYTES)
_ERASED = b"\xff"
_BATCH_FRAMES = 600
"""The most frames run at once. Ctrl-C takes effect between batches."""


class LibretroConsole:
    """A headless GBA. Instances share nothing.

    `core` is the core's file, or None to look for one. `clock` is what the cartridge's clock reads at power-on.
    """

    probe = None
    _machine_bytes = MACHINE_BYTES
    _save_memory_bytes = SAVE_CHIP_SIZES[-1]
    _screen = ADVANCE_SCREEN

    def __init__(
        self,
        cartridge: Cartridge,
        battery: bytes | None = None,
        *,
        core: Path | None = None,
        clock: int = DEFAULT_CLOCK,
    ) -> None:
        self._cartridge = cartridge
        self._path = find_core(core)
        self._running: Core | None = None
        self._power_on(trim_save(battery, cartridge, "given") if battery else b"", clock * 1000)
        self.core = f"mGBA {self._core.version}"
        self.replayable = not cartridge.has_clock or self._sets_clock

    @property
    def _core(self) -> Core:
        if self._running is None:
            raise ConsoleError("The console is closed. Open a new one.")
        return self._running

    def _rom(self) -> bytes:
        return self._cartridge.data

    def _options(self) -> dict[bytes, bytes]:
        return {}

    def _power_on(self, battery: bytes, epoch_ms: int) -> None:
        self._running = Core(self._path, self._rom(), self._options())
        self._picture = Picture()
        self._epoch_ms = epoch_ms
        self._put_battery(battery)
        state = self._core.serialize()
        # The 0.7 core has no extra records, and reads the host's clock.
        self._sets_clock = len(state) > self._machine_bytes
        self._put_machine(state[: self._machine_bytes], epoch_ms)

    def _machine(self) -> bytes:
        return self._core.serialize()[: self._machine_bytes]

    def _put_machine(self, machine: bytes, epoch_ms: int) -> bool:
        return self._core.unserialize(with_clock(machine, epoch_ms) if self._sets_clock else machine)

    def _put_battery(self, battery: bytes) -> None:
        self._core.save_memory(self._save_memory_bytes)[:] = battery.ljust(self._save_memory_bytes, _ERASED)

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        core = self._core
        with in_utc() if self._cartridge.has_clock else nullcontext():
            for left in range(frames, 0, -_BATCH_FRAMES):
                core.run(min(left, _BATCH_FRAMES), buttons, draw=draw and left <= _BATCH_FRAMES)
        if draw and frames > 0:
            self._picture = core.picture(self._screen[1])

    def frame(self) -> Frame:
        return self._picture.frame(self._screen)

    def pixels(self) -> Pixels:
        return self._picture.packed(self._screen)

    def read(self, address: int, length: int) -> bytes:
        """Read memory. Addresses with nothing behind them read as zeros."""
        offset = address % _REGION_BYTES
        inside = min(length, _REGION_BYTES - offset)
        data = bytes(self._region(address - offset)[offset : offset + inside]).ljust(inside, b"\0")
        return data if inside == length else data + self.read(address + inside, length - inside)

    def _region(self, start: int) -> memoryview:
        if start in _ROM_MIRRORS:  # mGBA may move its copy of the ROM without updating the map.
            return memoryview(self._cartridge.data)[start % (2 * _REGION_BYTES) :]
        return self._core.regions.get(start) or memoryview(b"")

    def write(self, address: int, data: bytes) -> None:
        check_writable(address, len(data))
        offset = address % _REGION_BYTES
        self._region(address - offset)[offset : offset + len(data)] = data

    def save_state(self) -> bytes:
        state = State(self._epoch_ms, self._machine(), self._save_chip(), self._picture)
        return seal(state.pack(), self.core, self._cartridge)

    def load_state(self, state: bytes) -> None:
        saved = State.unpack(unseal(state, self.core, self._cartridge))
        if not self._put_machine(saved.machine, saved.epoch_ms):
            self._put_machine(self._machine(), self._epoch_ms)  # It took the clock all the same.
            raise ConsoleError(f"{self.core} refuses this state. The game is as it was.")
        self._put_battery(saved.battery)
        self._epoch_ms = saved.epoch_ms
        self._picture = saved.picture

    def battery(self) -> bytes | None:
        memory = bytes(self._core.save_memory(self._save_memory_bytes))
        # mGBA takes an EEPROM for the smallest until the game reaches past its end, so its size may be too low.
        used = max(self._core.save_size(), len(memory.rstrip(_ERASED)))
        return memory[: min(size for size in SAVE_CHIP_SIZES if size >= used)] if used else None

    def _save_chip(self) -> bytes:
        """The cartridge's RAM, with or without a battery."""
        return self.battery() or b""

    def _clock_now_ms(self) -> int:
        return self._epoch_ms + uptime_ms(self._machine())

    def reset(self) -> None:
        battery, now_ms = self.battery(), self._clock_now_ms()
        self.close()
        self._power_on(battery or b"", now_ms)

    def close(self) -> None:
        if self._running is not None:
            self._running.close()
            self._running = None
