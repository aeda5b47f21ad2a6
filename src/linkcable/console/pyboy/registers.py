"""The fields of PyBoy's cartridge clock, which its interface gives out and takes only inside a whole state.

A state takes as long to save as a few hundred frames take to run, and the clock is needed after every call.
"""

import gc
from typing import Any

FAR_FUTURE = 2.0**40
"""As the host's time of a save or of the last access, this makes PyBoy add nothing for the time since."""

_OWNERS = ("Motherboard", "MBC3", "RTC")
_FIELDS = (
    *("day_carry", "day_high", "day_latch_high", "day_latch_low", "day_low", "halt", "hour_latch", "hours"),
    *("last_cycles", "latch_enabled", "min_latch", "minutes", "rtc_cycles", "sec_latch", "seconds", "timelock"),
    "timezero",
)
_CHECKSUM = 0x131E0B1
"""Cython's, of these names. It pickles the fields in their order."""
_COUNTERS = ("seconds", "minutes", "hours", "day_low", "day_high", "halt", "day_carry")
_CYCLES_PER_SECOND = 1 << 22
_LONGEST_PAUSE = _CYCLES_PER_SECOND // 4


class Registers:
    def __init__(self, clock: Any) -> None:
        self._clock = clock
        self._lead: int | None = None
        """By how many cycles the clock should be ahead of the processor."""

    def read(self) -> list[int]:
        """The counters, the day's ninth bit, halt and carry."""
        fields = self._fields()
        return [fields[name] for name in _COUNTERS]

    def ignore_host_time(self) -> None:
        """At the next access."""
        self._set(timezero=FAR_FUTURE)

    def take_out_host_time(self) -> None:
        """Call this after every run. A block copy from the clock's registers makes many accesses on one cycle.

        The clock then gains what that took the host. A game that sets it moves it further, or back.
        """
        fields = self._fields()
        seconds = ((fields["day_low"] * 24 + fields["hours"]) * 60 + fields["minutes"]) * 60 + fields["seconds"]
        lead = seconds * _CYCLES_PER_SECOND + fields["rtc_cycles"] - fields["last_cycles"]
        gain = 0 if self._lead is None else lead - self._lead
        if not 0 < gain < _LONGEST_PAUSE:
            self._lead = lead
        elif gain <= fields["rtc_cycles"]:  # Else after the next run, so that no second is taken back.
            self._set(rtc_cycles=fields["rtc_cycles"] - gain)

    def forget(self) -> None:
        """A state was loaded."""
        self._lead = None

    def _set(self, **values: float) -> None:
        self._clock.__setstate__(tuple((self._fields() | values).values()))

    def _fields(self) -> dict[str, Any]:
        return dict(zip(_FIELDS, self._clock.__reduce__()[1][2], strict=True))


def find_registers(pyboy: Any) -> Registers | None:
    """None for a PyBoy that is built in another way."""
    part = pyboy
    for name in _OWNERS:
        part = next((one for one in gc.get_referents(part) if type(one).__name__.startswith(name)), None)
    try:
        _, (_, checksum, fields), *_ = part.__reduce__()
    except (TypeError, ValueError):
        return None
    return Registers(part) if checksum == _CHECKSUM and len(fields or ()) == len(_FIELDS) else None
