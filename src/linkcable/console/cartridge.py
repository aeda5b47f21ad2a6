"""A cartridge's bytes, and what its header says."""

import hashlib
import io
import zipfile
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path

from linkcable.console.buttons import ADVANCE_PAD, GAME_BOY_PAD, Button
from linkcable.errors import CartridgeError
from linkcable.files import ZIP_ERRORS, read_member, reason

MAX_CARTRIDGE_BYTES = 32 * 1024 * 1024

_BATTERY_TYPES = {0x03, 0x06, 0x09, 0x0F, 0x10, 0x13, 0x1B, 0x1E}
_CLOCK_TYPES = {0x0F, 0x10}
_MBC2_TYPES = {0x05, 0x06}
_RAM_BYTES = {1: 2048, 2: 8192, 3: 32768, 4: 131072, 5: 65536}
# Nintendo's save libraries carry these tags.
_ADVANCE_SAVE_BYTES = {b"FLASH1M_V": 131072, b"FLASH512_V": 65536, b"FLASH_V": 65536, b"SRAM_V": 32768}
_ROM_SUFFIXES = (".gb", ".gbc", ".sgb", ".gba")
_ADVANCE_GAME_BYTES = dict.fromkeys(("BPE", "BPR", "BPG"), 16 * 1024 * 1024)
_LEAST_ADVANCE_BYTES = 512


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
    def save_bytes(self) -> int:
        """The least that a whole battery save of this cartridge holds."""
        if self.system is System.GBA:
            return next((size for tag, size in _ADVANCE_SAVE_BYTES.items() if tag in self.data), 512)
        return 512 if self.data[0x147] in _MBC2_TYPES else _RAM_BYTES.get(self.data[0x149], 8192)

    @cached_property
    def has_clock(self) -> bool:
        if self.system is System.GBA:
            return b"SIIRTC_V" in self.data  # The clock chip's driver carries this tag.
        return self.data[0x147] in _CLOCK_TYPES


def load_cartridge(path: Path) -> Cartridge:
    """Read a cartridge file, zipped or not. The system is told from its contents, not its name."""
    try:
        path = path.expanduser()
        with path.open("rb") as file:
            data = file.read(MAX_CARTRIDGE_BYTES + 1)
    except (OSError, RuntimeError, ValueError) as error:
        raise CartridgeError(f"Can't read {path}: {reason(error)}. Give the path of a ROM file.") from error
    return parse_cartridge(data, path.resolve())


def parse_cartridge(data: bytes, path: Path) -> Cartridge:
    if data.startswith(b"PK\x03\x04") and len(data) <= MAX_CARTRIDGE_BYTES:
        data = _unzip(data, path)
    return identify(data, path)


def _unzip(data: bytes, path: Path) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # macOS adds a `._` twin of each file.
            files = [file for file in archive.infolist() if file.file_size and "/._" not in f"/{file.filename}"]
            roms = [file for file in files if file.filename.lower().endswith(_ROM_SUFFIXES)] or files
            if len(roms) != 1:
                raise CartridgeError(f"{path} doesn't hold exactly one ROM. Unpack the one to play.")
            return read_member(archive, roms[0].filename, MAX_CARTRIDGE_BYTES)
    except ZIP_ERRORS as error:
        raise CartridgeError(f"Can't unpack {path}: {error}. Unpack the ROM yourself, or copy it again.") from error


def identify(data: bytes, path: Path | None = None) -> Cartridge:
    """Check a cartridge's header and length."""
    name = path or "The cartridge"
    if len(data) > MAX_CARTRIDGE_BYTES:
        raise CartridgeError(f"{name} is over 32 MB, larger than any cartridge. Give a .gb, .gbc or .gba file.")
    if len(data) >= 0xC0 and data[0xB2] == 0x96 and (sum(data[0xA0:0xBE]) + 0x19) & 0xFF == 0:
        cartridge = Cartridge(data, System.GBA, path)
        # A GBA header gives no length, so only that of a known game can be checked.
        _check_length(data, _ADVANCE_GAME_BYTES.get(cartridge.game_code[:3], _LEAST_ADVANCE_BYTES), name)
        return cartridge
    if len(data) >= 0x150 and (sum(data[0x134:0x14E]) + 25) & 0xFF == 0 and data[0x148] <= 8:
        _check_length(data, 0x8000 << data[0x148], name)
        return Cartridge(data, System.GBC if data[0x143] & 0x80 else System.GB, path)
    raise CartridgeError(f"{name} has no valid Game Boy header. Give a .gb, .gbc or .gba file.")


def _check_length(data: bytes, size: int, name: Path | str) -> None:
    if len(data) < size:
        raise CartridgeError(f"{name} is truncated: {len(data):,} of {size:,} bytes. Copy or dump it again.")
