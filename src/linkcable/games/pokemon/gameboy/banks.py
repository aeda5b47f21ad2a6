"""Addresses in a banked cartridge, and reading there."""

from collections.abc import Iterator
from typing import NamedTuple

BANK_BYTES = 0x4000
LIST_END = 0xFF


class Far(NamedTuple):
    """An address in the cartridge."""

    bank: int
    address: int

    @property
    def offset(self) -> int:
        """The position in the cartridge's file."""
        return self.address if self.address < BANK_BYTES else (self.bank - 1) * BANK_BYTES + self.address

    def plus(self, count: int) -> "Far":
        return Far(self.bank, self.address + count)


class Loop(NamedTuple):
    """Code in which the game waits, and the bank that is switched in meanwhile (0: any)."""

    start: Far
    length: int

    def holds(self, address: int) -> bool:
        return 0 <= address - self.start.address < self.length


class Banks:
    def __init__(self, data: bytes) -> None:
        self._data = data

    def read(self, far: Far, length: int) -> bytes:
        return self._data[far.offset : far.offset + length]

    def pointer(self, far: Far, bank: int | None = None) -> Far:
        """Follow a pointer, into its own bank unless another is given."""
        return Far(far.bank if bank is None else bank, int.from_bytes(self.read(far, 2), "little"))

    def rows(self, far: Far, width: int, end: int = LIST_END) -> Iterator[bytes]:
        """The entries of a table that ends at a mark."""
        for offset in range(far.offset, len(self._data) - width, width):
            if self._data[offset] == end:
                return
            yield self._data[offset : offset + width]

    def values(self, far: Far, end: int = LIST_END) -> frozenset[int]:
        return frozenset(row[0] for row in self.rows(far, 1, end))
