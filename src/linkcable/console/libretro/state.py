"""What the embedded GBA console saves.

mGBA's own extra records are left out: loading its copy of the battery save would hide later saves from us.
"""

import struct
from dataclasses import dataclass

from linkcable.console.libretro.picture import Picture

MACHINE_BYTES = 0x61000
"""The length of mGBA's state without its extra records."""

_HEADER = struct.Struct(f"<qB{MACHINE_BYTES}sI")


@dataclass(frozen=True)
class State:
    epoch_ms: int
    machine: bytes
    battery: bytes
    picture: Picture

    def pack(self) -> bytes:
        header = _HEADER.pack(self.epoch_ms, self.picture.pixel_format, self.machine, len(self.battery))
        return header + self.battery + self.picture.pixels

    @classmethod
    def unpack(cls, data: bytes) -> "State":
        epoch_ms, pixel_format, machine, battery_bytes = _HEADER.unpack_from(data)
        rest = data[_HEADER.size :]
        return cls(epoch_ms, machine, rest[:battery_bytes], Picture(rest[battery_bytes:], pixel_format))
