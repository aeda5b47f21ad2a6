"""Where each revision keeps its variables, tables and functions, by name.

The addresses are in `symbols.txt` here and in `maps/`: a name, and then a column for each of `REVISIONS`. The names are
those that the games' public documentation uses. `name@file` tells apart two that are called alike, and a dash stands
where a game has no such thing.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from linkcable.console.cartridge import Cartridge

_REVISION_BYTE = 0xBC
_TABLES = (Path(__file__).with_name("symbols.txt"), Path(__file__).parents[1] / "maps" / "symbols.txt")


class Revision(NamedTuple):
    game_code: str
    number: int
    title: str

    @property
    def is_emerald(self) -> bool:
        return self.game_code == "BPEE"


REVISIONS = (
    Revision("BPEE", 0, "Pokémon Emerald"),
    Revision("BPRE", 0, "Pokémon FireRed"),
    Revision("BPRE", 1, "Pokémon FireRed"),
    Revision("BPGE", 0, "Pokémon LeafGreen"),
    Revision("BPGE", 1, "Pokémon LeafGreen"),
)


class Symbols:
    def __init__(self, addresses: dict[str, int]) -> None:
        self._addresses = addresses
        self._names = {address: name for name, address in addresses.items() if address}

    def __getitem__(self, name: str) -> int:
        """0 in a game that has no such thing."""
        return self._addresses[name]

    def first(self, *names: str) -> int:
        """For a thing that Emerald and FireRed call differently."""
        return next(filter(None, map(self.__getitem__, names)), 0)

    def name_of(self, pointer: int) -> str:
        """Of a function, whose pointer has its lowest bit set, or of data. Empty if the tables don't have it."""
        return self._names.get(pointer) or self._names.get(pointer & ~1, "")


def revision_of(cartridge: Cartridge) -> Revision | None:
    return next(
        (
            one
            for one in REVISIONS
            if one.game_code == cartridge.game_code and one.number == cartridge.data[_REVISION_BYTE]
        ),
        None,
    )


@cache
def symbols_of(revision: Revision) -> Symbols:
    lines = (line for table in _TABLES for line in table.read_text(encoding="ascii").splitlines())
    column = 1 + REVISIONS.index(revision)
    return Symbols({row[0]: 0 if row[column] == "-" else int(row[column], 16) for row in map(str.split, lines)})
