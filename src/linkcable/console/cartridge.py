"""A cartridge's bytes, and what its header says."""

import hashlib
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path

from linkcable.console.buttons import ADVANCE_PAD, GAME_BOY_PAD, Button
from linkcable.errors import CartridgeError

MAX_CARTRIDGE_BYTES = 32 * 1024 * 1024

_BATTERY_TYPES = {0x03, 0x06, 0x09, 0x0F, 0x10, 0x13, 0x1B, 0x1E}
_CLOCK_TYPES = {0x0F, 0x10}


class System(Enum):
    GB = "Game Boy"
    GBC = "Game Boy Color"
    GBA = "Game Boy Advance"


@dataclass(frozen=True)
class Cartridge:
    data: bytes = field(repr=False)
    system: System
    path: Path | None = None

    @cached_property
    def sha1(self) -> str:
        return hashlib.sha1(self.data).hexdigest()

    @property
    def title(self) -> str:
        raw = self.data[0xA0:0xAC] if self.system is System.GBA else self.data[0x134:0x143]
        return "".join(chr(code) for code in raw.split(b"\0")[0] if 32 <= code < 127).strip()

    @property
    def game_code(self) -> str:
        """A GBA header's four letters, such as `BPEE`; empty on other systems."""
        return self.data[0xAC:0xB0].decode("ascii", "replace") if self.system is System.GBA else ""

    @property
    def pad(self) -> Button:
        return ADVANCE_PAD if self.system is System.GBA else GAME_BOY_PAD

    @property
    def has_battery(self) -> bool:
        # A GBA header doesn't say; the emulator finds out when the game first saves.
        return self.system is System.GBA or self.data[0x147] in _BATTERY_TYPES

    @cached_property
    def has_clock(self) -> bool:
        if self.system is System.GBA:
            return b"SIIRTC_V" in self.data  # The clock chip's driver carries this tag.
        return self.data[0x147] in _CLOCK_TYPES


def load_cartridge(path: Path) -> Cartridge:
    """Read a cartridge file. The system is told from its contents, not its name."""
    path = path.expanduser()
    try:
        with path.open("rb") as file:
            data = file.read(MAX_CARTRIDGE_BYTES + 1)
    except OSError as error:
        raise CartridgeError(f"Can't read {path}: {error.strerror}. Give the path of a ROM file.") from error
    return identify(data, path.resolve())


def identify(data: bytes, path: Path | None = None) -> Cartridge:
    """Check a cartridge's header and length."""
    name = path or "The cartridge"
    if len(data) > MAX_CARTRIDGE_BYTES:
        raise CartridgeError(f"{name} is over 32 MB, larger than any cartridge. Give a .gb, .gbc or .gba file.")
    if len(data) >= 0xC0 and data[0xB2] == 0x96 and (sum(data[0xA0:0xBE]) + 0x19) & 0xFF == 0:
        return Cartridge(data, System.GBA, path)
    if len(data) >= 0x150 and (sum(data[0x134:0x14E]) + 25) & 0xFF == 0 and data[0x148] <= 8:
        size = 0x8000 << data[0x148]
        if len(data) < size:
            raise CartridgeError(f"{name} is truncated: {len(data):,} of {size:,} bytes. Copy or dump it again.")
        return Cartridge(data, System.GBC if data[0x143] & 0x80 else System.GB, path)
    raise CartridgeError(f"{name} has no valid Game Boy header. Give a .gb, .gbc or .gba file.")
