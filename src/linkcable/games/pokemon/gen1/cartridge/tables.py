"""Species, moves, items and types, as the player's own cartridge has them."""

from functools import cached_property

from linkcable.console.cartridge import Cartridge
from linkcable.games.pokemon.gameboy.tables import CommonTables, decimal
from linkcable.games.pokemon.gen1.cartridge.addresses import Ram, Rom, edition_of
from linkcable.games.pokemon.gen1.cartridge.effects import describe_effect
from linkcable.games.pokemon.gen1.cartridge.text import CHARSET, decode
from linkcable.games.pokemon.model import Aim, Item, MoveData

_SPECIES_COUNT = 190
_SPECIES_NAME_BYTES = 10
_MOVE_COUNT = 165
_NAMED_ITEMS = 0x61
_PRICED_ITEMS = 0x53
_FIRST_HM, _FIRST_TM, _TM_COUNT, _HM_COUNT = 0xC4, 0xC9, 50, 5
_SPECIES_BYTES, _GROWTH_RATE, _MACHINE_BITS, _MEW = 28, 19, slice(20, 27), 151
_RODS = (0x4C, 0x4D, 0x4E)
_BALLS = (1, 2, 3, 4, 8)
_FOR_ONE_MOVE = (0x4F, 0x50, 0x51)  # PP UP and the two ETHERs.


class Tables(CommonTables):
    def __init__(self, cartridge: Cartridge) -> None:
        self.edition = edition_of(cartridge) or "Red"
        self.ram = Ram(self.edition)
        self.rom = Rom(self.edition)
        super().__init__(cartridge.data, self.rom, CHARSET)

    def species_name(self, species: int) -> str:
        if not 1 <= species <= _SPECIES_COUNT:
            return "?"
        return decode(self.read(self.rom.species_names.plus((species - 1) * _SPECIES_NAME_BYTES), _SPECIES_NAME_BYTES))

    @cached_property
    def species_by_dex_number(self) -> dict[int, int]:
        numbers = self.read(self.rom.dex_numbers, _SPECIES_COUNT)
        return {number: species for species, number in enumerate(numbers, 1) if number}

    @cached_property
    def dex_numbers(self) -> dict[str, int]:
        """By name, in the Pokédex's order."""
        return {self.species_name(species): number for number, species in sorted(self.species_by_dex_number.items())}

    def can_learn(self, species: str, machine: Item) -> bool:
        bit = machine.id - _FIRST_TM if machine.id >= _FIRST_TM else _TM_COUNT + machine.id - _FIRST_HM
        return bool(int.from_bytes(self._species_row(species)[_MACHINE_BITS], "little") >> bit & 1)

    def experience_at(self, species: str, level: int) -> int:
        return self.experience_by_rate(self._species_row(species)[_GROWTH_RATE], level)

    def _species_row(self, species: str) -> bytes:
        number = self.dex_numbers.get(species, 1)
        row = self.rom.species.plus((number - 1) * _SPECIES_BYTES)
        return self.read(self.rom.mew if self.rom.mew and number == _MEW else row, _SPECIES_BYTES)

    def move(self, number: int) -> MoveData:
        return self._moves.get(number) or MoveData(number, "?", self.type(0), 0, 0, 0)

    def item(self, number: int) -> Item:
        return self._items.get(number) or Item(number, "?")

    @cached_property
    def high_critical_moves(self) -> frozenset[int]:
        return self.values(self.rom.high_critical_moves)

    @cached_property
    def hm_moves(self) -> frozenset[MoveData | None]:
        return frozenset(self.item(_FIRST_HM + index).move for index in range(_HM_COUNT))

    @cached_property
    def _moves(self) -> dict[int, MoveData]:
        moves = {}
        for number, name in enumerate(self.names(self.rom.move_names, _MOVE_COUNT), 1):
            _, effect, power, kind, accuracy, pp = self.read(self.rom.moves.plus((number - 1) * 6), 6)
            about = describe_effect(number, effect, number in self.high_critical_moves)
            moves[number] = MoveData(number, name, self.type(kind), power, accuracy / 255, pp, effect, about)
        return moves

    @cached_property
    def _items(self) -> dict[int, Item]:
        key_items = int.from_bytes(self.read(self.rom.key_items, 11), "little")
        aims = dict.fromkeys(self.values(self.rom.party_items), Aim.MEMBER)
        aims |= dict.fromkeys(_FOR_ONE_MOVE, Aim.MOVE) | dict.fromkeys(_BALLS, Aim.WILD_POKEMON)
        aims |= dict.fromkeys(_RODS, Aim.WATER)
        items = {}
        for index, name in enumerate(self.names(self.rom.item_names, _NAMED_ITEMS)):
            price = decimal(self.read(self.rom.item_prices.plus(3 * index), 3)) if index < _PRICED_ITEMS else 0
            is_key = bool(key_items >> index & 1)
            items[index + 1] = Item(index + 1, name, price, is_key, aim=aims.get(index + 1, Aim.NOTHING))
        moves = [self.move(number) for number in self.read(self.rom.machine_moves, _TM_COUNT + _HM_COUNT)]
        thousands = self.read(self.rom.machine_prices, _TM_COUNT // 2).hex()
        for index, move in enumerate(moves[:_TM_COUNT]):
            price = int(thousands[index], 16) * 1000
            items[_FIRST_TM + index] = Item(_FIRST_TM + index, f"TM{index + 1:02}", price, move=move, aim=Aim.MEMBER)
        for index, move in enumerate(moves[_TM_COUNT:]):
            items[_FIRST_HM + index] = Item(_FIRST_HM + index, f"HM{index + 1:02}", key=True, move=move, aim=Aim.MEMBER)
        return items
