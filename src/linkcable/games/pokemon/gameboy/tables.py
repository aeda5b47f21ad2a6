"""The tables that both generations store alike: types, growth rates and lists of names."""

from functools import cached_property
from typing import Protocol

from linkcable.games.pokemon.gameboy.banks import Banks, Far
from linkcable.games.pokemon.gameboy.hyphens import Hyphens
from linkcable.games.pokemon.gameboy.text import END, Charset
from linkcable.games.pokemon.model import PokemonType

_LONGEST_NAME = 14
_SEPARATOR = 0xFE
"""In the type chart, this single byte comes before the rows that a move can suspend."""


class CommonPlaces(Protocol):
    type_names: Far
    type_effects: Far
    growth_rates: Far


def decimal(data: bytes) -> int:
    """A number stored two digits to a byte."""
    digits = data.hex()
    return int(digits) if digits.isdigit() else 0


class CommonTables(Banks):
    def __init__(self, data: bytes, places: CommonPlaces, charset: Charset) -> None:
        super().__init__(data)
        self._places, self._decode = places, charset.decode
        self.hyphens = Hyphens(data, charset)
        self._types: dict[int, PokemonType] = {}

    def names(self, far: Far, count: int) -> list[str]:
        """Names that follow each other, each with an end mark."""
        return [self._decode(name) for name in self.read(far, count * _LONGEST_NAME).split(bytes([END]))[:count]]

    def type(self, number: int) -> PokemonType:
        if number not in self._types:
            name = self._decode(self.read(self.pointer(self._places.type_names.plus(2 * number)), 12))
            self._types[number] = PokemonType(number, name)
        return self._types[number]

    def effectiveness(self, attack: PokemonType, defender: tuple[PokemonType, ...]) -> float:
        factor = 1.0
        for kind in defender:
            factor *= self._type_effects.get((attack.id, kind.id), 1.0)
        return factor

    @cached_property
    def _type_effects(self) -> dict[tuple[int, int], float]:
        chart = bytes(row[0] for row in self.rows(self._places.type_effects, 1) if row[0] != _SEPARATOR)
        rows = zip(chart[::3], chart[1::3], chart[2::3], strict=False)
        return {(attack, defence): tenths / 10 for attack, defence, tenths in rows}

    def experience_by_rate(self, rate: int, level: int) -> int:
        """A growth rate is a cubic: a fraction, a signed factor of the square, a factor, and what is taken off."""
        fraction, square, linear, less = self.read(self._places.growth_rates.plus(4 * rate), 4)
        cubed = (fraction >> 4) * level**3 // max(1, fraction & 15)
        return cubed + (-(square & 0x7F) if square & 0x80 else square) * level**2 + linear * level - less
