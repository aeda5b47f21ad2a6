"""A cartridge's bytes, and what its header says."""

import hashlib
import io
import re
import zipfile
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from pathlib import Path

from linkcable.console.buttons import ADVANCE_PAD, GAME_BOY_PAD, Button
from linkcable.console.roms.headers import Truncated, read_image
from linkcable.console.roms.mappers import Mapper, mapper_of
from linkcable.console.roms.strangers import what_else
from linkcable.errors import CartridgeError
from linkcable.files import ZIP_ERRORS, read_member, reason

MAX_CARTRIDGE_BYTES = 32 * 1024 * 1024

_RAM_BYTES = {1: 2048, 2: 8192, 3: 32768, 4: 131072, 5: 65536}
# Nintendo's save libraries carry these tags.
_ADVANCE_SAVE_BYTES = {b"FLASH1M_V": 131072, b"FLASH512_V": 65536, b"FLASH_V": 65536, b"SRAM_V": 32768}
_ROM_SUFFIXES = (".gb", ".gbc", ".cgb", ".sgb", ".gba")
# Later colour games end their title with a product code, whose last letter is the language.
_PRODUCT_CODE = re.compile(rb"[ABHKV][A-Z0-9]{2}[DEFIJKPSUXY]")
_NEW_LICENSEE = 0x33


class System(Enum):
    GB = "Game Boy"
    GBC = "Game Boy Color"
    GBA = "Game Boy Advance"


@dataclass(frozen=True)
class Cartridge:
    data: bytes = field(repr=False)
    system: System
    path: Path | None = None
    warnings: tuple[str, ...] = ()
    """What is off in the file, though it runs."""

    @cached_property
    def sha1(self) -> str:
        return hashlib.sha1(self.data).hexdigest()

    @property
    def title(self) -> str:
        """The header's title field, by which profiles know a game. It may be empty, or end in a product code."""
        raw = self.data[0xA0:0xAC] if self.system is System.GBA else self.data[0x134:0x143]
        return "".join(chr(code) for code in raw.split(b"\0")[0] if 32 <= code < 127).strip()

    @property
    def name(self) -> str:
        """What to call the game in a reply or a report."""
        data = self.data
        has_code = self.system is System.GBC and data[0x14B] == _NEW_LICENSEE and data[0x144:0x146] != bytes(2)
        if has_code and len(self.title) == len(data[0x134:0x143]) and _PRODUCT_CODE.fullmatch(data[0x13F:0x143]):
            return self.title[:-4].strip()
        return self.title or (self.path.stem if self.path else "Untitled")

    @property
    def mapper(self) -> Mapper:
        """Of a Game Boy cartridge."""
        return mapper_of(self.data[0x147])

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
        return self.system is System.GBA or self.mapper.has_battery

    @cached_property
    def save_bytes(self) -> int:
        """The least that a whole battery save of this cartridge holds."""
        if self.system is System.GBA:
            return next((size for tag, size in _ADVANCE_SAVE_BYTES.items() if tag in self.data), 512)
        own = self.mapper.save_bytes
        # A clock cartridge that should have no RAM gets it if its header asks.
        return own if own or (own == 0 and not self.data[0x149]) else _RAM_BYTES.get(self.data[0x149], 8192)

    @cached_property
    def has_clock(self) -> bool:
        if self.system is System.GBA:
            return b"SIIRTC_V" in self.data  # The clock chip's driver carries this tag.
        return self.mapper.has_clock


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
            if len({(rom.CRC, rom.file_size) for rom in roms}) != 1:  # A game's zip may have a copy for its web page.
                raise CartridgeError(f"{path} doesn't hold exactly one ROM. Unpack the one to play.")
            return read_member(archive, roms[0].filename, MAX_CARTRIDGE_BYTES)
    except ZIP_ERRORS as error:
        raise CartridgeError(f"Can't unpack {path}: {error}. Unpack the ROM yourself, or copy it again.") from error


def identify(data: bytes, path: Path | None = None) -> Cartridge:
    """Take whatever an emulator would run, and refuse any other file by what it is."""
    name = path or "The cartridge"
    if told := what_else(data):
        raise CartridgeError(f"{name} {told}")
    if len(data) > MAX_CARTRIDGE_BYTES:
        raise CartridgeError(f"{name} is over 32 MB, larger than any cartridge. Give a .gb, .gbc or .gba file.")
    try:
        image = read_image(data)
    except Truncated as error:
        raise CartridgeError(f"{name} is truncated: {error}. Copy or dump it again.") from error
    if not image:
        raise CartridgeError(f"{name} has no valid Game Boy header. Give a .gb, .gbc or .gba file.")
    system = System.GBA if image.is_advance else System.GBC if image.data[0x143] & 0x80 else System.GB
    return Cartridge(image.data, system, path, tuple(image.warnings))
