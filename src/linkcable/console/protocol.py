"""The one interface behind which every emulator sits."""

from collections.abc import Callable
from typing import Any, Protocol, runtime_checkable

import numpy as np
import numpy.typing as npt

from linkcable.console.buttons import Button

Frame = npt.NDArray[np.uint8]
"""A picture as rows x columns x RGB."""
Pixels = npt.NDArray[np.uint16]
"""Rows x columns of 15-bit colours, which is all the depth that these consoles have."""


class Controls(Protocol):
    """A pad and a screen: all that a person at the console has."""

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        """Hold exactly these buttons for these frames. With `draw`, the last frame is rendered."""

    def frame(self) -> Frame:
        """A copy of the last frame that was rendered."""


@runtime_checkable
class PackedScreen(Protocol):
    """What `Controls` add that have the picture at hand with one number for each pixel."""

    def pixels(self) -> Pixels:
        """A copy of the last frame that was rendered."""


def pack(frame: Frame) -> Pixels:
    red, green, blue = (np.ascontiguousarray(frame.transpose(2, 0, 1)) >> 3).astype(np.uint16)
    return np.asarray(red << 10 | green << 5 | blue, np.uint16)


def packed_screen(controls: Controls) -> Callable[[], Pixels]:
    """The quickest way to the last frame as `Pixels`."""
    return controls.pixels if isinstance(controls, PackedScreen) else lambda: pack(controls.frame())


class Memory(Protocol):
    """The console's address space, read-only."""

    def read(self, address: int, length: int) -> bytes: ...


class Probe(Protocol):
    """A debugger's view of a Game Boy's processor. Using it leaves the game as it is."""

    def byte(self, address: int) -> int:
        """One byte, faster than `read`."""

    def register(self, name: str) -> int:
        """`A`, `B`, `C`, `D`, `E`, `F`, `HL`, `SP` or `PC`."""

    def watch(self, bank: int, address: int, callback: Callable[[], None]) -> None:
        """Call back whenever this instruction is about to run. It survives loads and resets."""

    def game_wrapper(self) -> Any:
        """PyBoy's wrapper for the running game."""


@runtime_checkable
class BankedMemory(Protocol):
    """What a `Probe` adds that can read the banks which the game has not switched in."""

    def read_bank(self, bank: int, address: int, length: int) -> bytes:
        """From one bank of the save chip (`A000-BFFF`) or of a Game Boy Color's work RAM (`D000-DFFF`)."""

    def read_with_first_bank(self, address: int, length: int) -> bytes:
        """Like `read`, as if work RAM's bank 1 were switched in."""

    def work_ram_banks(self) -> bytes:
        """Banks 1 to 7 of a Game Boy Color; nothing for a Game Boy, whose one bank is always in view."""


@runtime_checkable
class Timekeeper(Protocol):
    """What a `Console` adds that can let a cartridge's clock run on while the game stands still."""

    def advance_clock(self, seconds: int) -> None:
        """Raises `ConsoleError` if the cartridge has no clock."""


class Console(Controls, Memory, Protocol):
    """An emulator with a cartridge in it. An embedded one stands still between calls."""

    @property
    def core(self) -> str:
        """The emulator and its version, such as `PyBoy 2.8.1`."""

    @property
    def replayable(self) -> bool:
        """Whether the same inputs always end in the same memory."""

    @property
    def probe(self) -> Probe | None:
        """The debugger's view, where the emulator has one."""

    def write(self, address: int, data: bytes) -> None: ...

    def save_state(self) -> bytes: ...

    def load_state(self, state: bytes) -> None:
        """Load a state, with no button held. A refused one raises `ConsoleError` and changes nothing."""

    def battery(self) -> bytes | None:
        """The battery save as a `.sav` file holds it; None when the cartridge has no battery."""

    def reset(self) -> None:
        """Power-cycle. The battery save stays."""

    def close(self) -> None: ...
