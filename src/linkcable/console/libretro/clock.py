"""A cartridge clock that follows frames, whatever the host's date and time zone."""

import ctypes
import os
import struct
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

DEFAULT_CLOCK = 1_767_261_600
"""2026-01-01 10:00:00. A clock's reading is in seconds since 1970, with no time zone."""

_CYCLES_PER_FRAME = 280_896
_CYCLES_PER_SECOND = 1 << 24
_FRAME_COUNTER = struct.Struct("<508xI")
_RECORD_HEADER = struct.Struct("<Iiq")
_CLOCK_RECORD = struct.Struct("<i4xq")
_CLOCK_TAG = 4
_FAKE_EPOCH = 2

_zone_lock = threading.RLock()


def with_clock(machine: bytes, epoch_ms: int) -> bytes:
    """An mGBA state whose one extra record makes the clock read `epoch_ms` plus the frames since power-on."""
    header = _RECORD_HEADER.pack(_CLOCK_TAG, _CLOCK_RECORD.size, len(machine) + 2 * _RECORD_HEADER.size)
    end_of_headers = bytes(_RECORD_HEADER.size)
    return machine + header + end_of_headers + _CLOCK_RECORD.pack(_FAKE_EPOCH, epoch_ms)


def uptime_ms(machine: bytes) -> int:
    frames: int = _FRAME_COUNTER.unpack_from(machine)[0]
    return frames * _CYCLES_PER_FRAME * 1000 // _CYCLES_PER_SECOND


@contextmanager
def in_utc() -> Iterator[None]:
    """Put the process in UTC for the block.

    mGBA passes its clock through `localtime`. Shifting the epoch by the zone's offset instead would still let
    daylight saving through.
    """
    with _zone_lock:
        if time.tzname == ("UTC", "UTC"):
            yield
            return
        zone = os.environ.get("TZ")
        _set_zone("UTC0")
        try:
            yield
        finally:
            _set_zone(zone)


def _set_zone(zone: str | None) -> None:
    # Not through os.environ, which another thread may be reading.
    if zone is None:
        os.unsetenv("TZ")
    else:
        os.putenv("TZ", zone)
    if sys.platform == "win32":
        for runtime in (ctypes.cdll.msvcrt, ctypes.cdll.ucrtbase):  # A core may be linked against either.
            runtime._putenv(f"TZ={zone or ''}".encode())
            runtime._tzset()
    else:
        time.tzset()
