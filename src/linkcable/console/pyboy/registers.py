"""Reading the registers of PyBoy's cartridge clock, which its interface gives out only inside a whole state.

A state takes as long to save as a few hundred frames take to run, and the game save needs the clock after every call.
"""

import gc
from collections.abc import Callable
from typing import Any

_OWNERS = ("Motherboard", "MBC3", "RTC")
_FIELDS = (
    *("day_carry", "day_high", "day_latch_high", "day_latch_low", "day_low", "halt", "hour_latch", "hours"),
    *("last_cycles", "latch_enabled", "min_latch", "minutes", "rtc_cycles", "sec_latch", "seconds", "timelock"),
    "timezero",
)
_CHECKSUM = 0x131E0B1
"""Cython's, of these names. It pickles the fields in their order."""
_WANTED = ("seconds", "minutes", "hours", "day_low", "day_high", "halt", "day_carry")


def find_registers(pyboy: Any) -> Callable[[], list[int]] | None:
    """What reads the counters, the day's ninth bit, halt and carry. None for a PyBoy that is built in another way."""
    part = pyboy
    for name in _OWNERS:
        part = next((one for one in gc.get_referents(part) if type(one).__name__.startswith(name)), None)
    try:
        _, (_, checksum, fields), *_ = part.__reduce__()
    except (TypeError, ValueError):
        return None
    if checksum != _CHECKSUM or len(fields or ()) != len(_FIELDS):
        return None
    places = list(map(_FIELDS.index, _WANTED))

    def read() -> list[int]:
        fields = part.__reduce__()[1][2]
        return [fields[place] for place in places]

    return read
