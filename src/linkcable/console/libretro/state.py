"""The embedded GBA console's save state.

It wraps mGBA's own, which has no checksum and no picture, and whose copy of the battery save would shadow ours.
"""

import struct
import zlib
from dataclasses import dataclass

from linkcable.console.libretro.picture import Picture
from linkcable.errors import ConsoleError

MACHINE_BYTES = 0x61000
"""The length of mGBA's state without its extra records."""

_MAGIC = b"linkcable gba state 1\n"
_HEADER = struct.Struct(f"<40s40sqB{MACHINE_BYTES}sI")
_MAX_BYTES = 1 << 20


@dataclass(frozen=True)
class State:
    core: str
    cartridge_sha1: str
    epoch_ms: int
    machine: bytes
    battery: bytes
    picture: Picture

    def pack(self) -> bytes:
        header = _HEADER.pack(
            self.core.encode(),
            self.cartridge_sha1.encode(),
            self.epoch_ms,
            self.picture.pixel_format,
            self.machine,
            len(self.battery),
        )
        return _MAGIC + zlib.compress(header + self.battery + self.picture.pixels, level=1)

    @classmethod
    def unpack(cls, data: bytes) -> "State":
        body = _inflate(data.removeprefix(_MAGIC)) if data.startswith(_MAGIC) else b""
        if len(body) < _HEADER.size:
            raise ConsoleError("This state is damaged, or not from the embedded GBA core. The game is as it was.")
        core, sha1, epoch_ms, pixel_format, machine, battery_bytes = _HEADER.unpack_from(body)
        rest = body[_HEADER.size :]
        return cls(
            core.rstrip(b"\0").decode(errors="replace"),
            sha1.decode(errors="replace"),
            epoch_ms,
            machine,
            rest[:battery_bytes],
            Picture(rest[battery_bytes:], pixel_format),
        )


def _inflate(data: bytes) -> bytes:
    """The whole stream with its checksum right, or nothing."""
    stream = zlib.decompressobj()
    try:
        body = stream.decompress(data, _MAX_BYTES)
    except zlib.error:
        return b""
    return body if stream.eof else b""
