"""Species, moves, items, types and trainers, read from the player's cartridge."""

import struct
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from linkcable.console.gba_memory import ROM_START
from linkcable.games.pokemon.gen3.cartridge.symbols import Revision, symbols_of
from linkcable.games.pokemon.gen3.text import plain
from linkcable.games.pokemon.model import Aim, Item, MoveData, PokemonType

SPECIES_COUNT, MOVE_COUNT, TOP_LEVEL = 412, 355, 100
COIN_CASE, TM_CASE, BERRY_POUCH = 260, 364, 365

_TYPE_COUNT, _ABILITY_COUNT, _PLACEHOLDER_SPECIES = 18, 78, range(252, 277)
_MACHINES, _FIRST_HM = range(289, 347), 339
_RODS = range(262, 265)
_FOR_ONE_MOVE = (34, 35, 69, 71, 138)
_USED_FROM_THE_PARTY = 1
_ONE_TARGET = 0
_END_OF_CHART, _DIVIDER = 0xFF, 0xFE
_LONGEST_TEXT = 160


class Species(NamedTuple):
    name: str
    types: tuple[PokemonType, ...]
    growth: int
    abilities: tuple[int, int]


class Tables:
    def __init__(self, revision: Revision, rom: bytes) -> None:
        self._rom, self._symbols = rom, symbols_of(revision)
        self.pocket_names = (
            ("ITEMS", "POKé BALLS", "TMs & HMs", "BERRIES", "KEY ITEMS")
            if revision.is_emerald
            else ("ITEMS", "KEY ITEMS", "POKé BALLS", "TM CASE", "BERRY POUCH")
        )
        self._is_emerald = revision.is_emerald
        self._item_count = 377 if revision.is_emerald else 375
        self.species, self.move, self.item = cache(self._species), cache(self._move), cache(self._item)

    def _row(self, layout: str, index: int, *names: str) -> tuple[Any, ...]:
        row = struct.Struct(f"<{layout}")
        return row.unpack_from(self._rom, self._symbols.first(*names) - ROM_START + index * row.size)

    def text_at(self, address: int) -> str:
        start = address - ROM_START
        return plain(self._rom[start : start + _LONGEST_TEXT]) if start >= 0 else ""

    def type(self, number: int) -> PokemonType:
        return PokemonType(number, plain(*self._row("7s", number % _TYPE_COUNT, "gTypeNames")))

    def ability(self, number: int) -> str:
        return plain(*self._row("13s", number, "gAbilityNames")) if 0 < number < _ABILITY_COUNT else ""

    def nature(self, number: int) -> str:
        return self.text_at(*self._row("I", number, "gNatureNamePointers"))

    def _species(self, number: int) -> Species:
        number = number if number < SPECIES_COUNT else 0
        *types, growth, first, second = self._row("6xBB11xB2xBB4x", number, "gBaseStats", "gSpeciesInfo")
        name = plain(*self._row("11s", number, "gSpeciesNames"))
        return Species(name, tuple(map(self.type, dict.fromkeys(types))), growth, (first, second or first))

    @cached_property
    def species_numbers(self) -> dict[str, int]:
        return {self.species(at).name: at for at in range(1, SPECIES_COUNT) if at not in _PLACEHOLDER_SPECIES}

    @cached_property
    def dex(self) -> dict[int, str]:
        """The species by their national numbers."""
        table = ("gSpeciesToNationalPokedexNum", "sSpeciesToNationalPokedexNum")
        return dict(sorted((self._row("H", at - 1, *table)[0], name) for name, at in self.species_numbers.items()))

    def experience(self, species: Species) -> Sequence[int]:
        """What each level takes, from level 0 on."""
        return self._row(f"{TOP_LEVEL + 1}I", species.growth, "gExperienceTables")

    def _move(self, number: int) -> MoveData:
        number = number if number < MOVE_COUNT else 0
        effect, power, kind, accuracy, pp, reach = self._row("5BxB5x", number, "gBattleMoves")
        name = plain(*self._row("13s", number, "gMoveNames"))
        about = self.text_at(*self._row("I", number - 1, "gMoveDescriptionPointers")) if effect else ""
        chance = accuracy / 100 or 1.0
        return MoveData(
            number, name, self.type(kind), power, chance, pp, effect, about.rstrip("."), reach == _ONE_TARGET
        )

    def reach(self, move: MoveData) -> int:
        """The game's bits for whom a move hits."""
        return int(self._row("6xB5x", move.id, "gBattleMoves")[0])

    def _item(self, number: int) -> Item:
        number = number if number < self._item_count else 0
        name, price, is_key, pocket, use = self._row("14s2xH6xBxBB16x", number, "gItems")
        move = self.move(*self._row("H", number - _MACHINES.start, "sTMHMMoves")) if number in _MACHINES else None
        aims = {
            Aim.WILD_POKEMON: self.pocket_names[pocket - 1] == "POKé BALLS",
            Aim.WATER: number in _RODS,
            Aim.MOVE: number in _FOR_ONE_MOVE,
            Aim.MEMBER: use == _USED_FROM_THE_PARTY,
        }
        aim = next((aim for aim, fits in aims.items() if fits), Aim.NOTHING)
        is_stored = not is_key if self._is_emerald else pocket == 1
        return Item(number, plain(name), price, bool(is_key), move, aim, pocket - 1, is_stored, can_be_tossed=not move)

    @cached_property
    def hm_moves(self) -> list[MoveData | None]:
        return [self.item(number).move for number in range(_FIRST_HM, _MACHINES.stop)]

    def can_learn(self, species: str, machine: Item) -> bool:
        (bits,) = self._row("Q", self.species_numbers.get(species, 0), "gTMHMLearnsets", "sTMHMLearnsets")
        return bool(bits >> machine.id - _MACHINES.start & 1)

    @cached_property
    def _chart(self) -> dict[tuple[int, int], float]:
        start = self._symbols["gTypeEffectiveness"] - ROM_START
        chart = {}
        for attacker, defender, tenths in struct.iter_unpack("3B", self._rom[start : start + 3 * _TYPE_COUNT**2]):
            if attacker == _END_OF_CHART:
                break
            if attacker != _DIVIDER:
                chart[attacker, defender] = tenths / 10
        return chart

    def effectiveness(self, attacker: PokemonType, defenders: Sequence[PokemonType]) -> float:
        factor = 1.0
        for defender in defenders:
            factor *= self._chart.get((attacker.id, defender.id), 1)
        return factor

    def trainer(self, number: int) -> tuple[str, str]:
        """Their class and their name."""
        kind, name = self._row("xB2x12s24x", number, "gTrainers")
        return plain(*self._row("13s", kind, "gTrainerClassNames")), plain(name)
