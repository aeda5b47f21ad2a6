"""Reading numbers, names and flags from work RAM."""

from collections.abc import Callable

from linkcable.games.pokemon.gameboy.text import NAME_BYTES, Charset

PARTY_SIZE, BOX_SIZE, TOP_LEVEL = 6, 20, 100

_STATUSES = ((0x07, "SLP"), (0x08, "PSN"), (0x10, "BRN"), (0x20, "FRZ"), (0x40, "PAR"))

Read = Callable[[int, int], bytes]


def status_of(bits: int) -> str:
    return next((label for mask, label in _STATUSES if bits & mask), "")


def pp_left(stored: bytes) -> tuple[int, ...]:
    """The top bits count PP UPs."""
    return tuple(left & 0x3F for left in stored)


class WorkRam:
    def __init__(self, read: Read, charset: Charset, events: int) -> None:
        self.read, self._decode, self._events = read, charset.decode, events

    def byte(self, address: int) -> int:
        return self.read(address, 1)[0]

    def bits(self, address: int, length: int) -> int:
        return int.from_bytes(self.read(address, length), "little")

    def name(self, address: int) -> str:
        return self._decode(self.read(address, NAME_BYTES)).strip()

    def flag(self, number: int) -> bool:
        return bool(self.byte(self._events + number // 8) >> number % 8 & 1)
