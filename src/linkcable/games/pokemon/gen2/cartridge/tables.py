"""Species, moves, items and trainers, as the player's own cartridge has them."""

import struct
from enum import IntEnum
from functools import cached_property

from linkcable.console.cartridge import Cartridge
from linkcable.games.pokemon.gameboy.banks import LIST_END
from linkcable.games.pokemon.gameboy.tables import CommonTables
from linkcable.games.pokemon.gen2.cartridge.addresses import Ram, Rom, edition_of
from linkcable.games.pokemon.gen2.cartridge.effects import describe_effect
from linkcable.games.pokemon.gen2.cartridge.text import CHARSET, decode
from linkcable.games.pokemon.model import Aim, Item, MoveData, PokemonType

SPECIES_COUNT, MACHINE_COUNT = 251, 57
PARK_BALL, COIN_CASE = 0xB1, 0x36

_MOVE_COUNT, _ITEM_COUNT, _CLASS_COUNT = 251, 0xF9, 67
_SPECIES_NAME_BYTES, _SPECIES_BYTES, _MOVE_BYTES, _CONTACT_BYTES = 10, 32, 7, 12
_TYPES, _GROWTH_RATE, _MACHINE_BITS = slice(7, 9), 22, slice(24, 32)
_ITEM = struct.Struct("<HBBBBB")
_CANT_BE_TOSSED, _USED_ON_A_MEMBER = 0x80, 5
_RODS, _FOR_ONE_MOVE = (0x3A, 0x3B, 0x3D), (0x3E, 0x3F, 0x40, 0x96)
_MOST_TRAINER_BYTES = 2048


class PocketId(IntEnum):
    """In the pack's order."""

    ITEMS = 0
    BALLS = 1
    KEY_ITEMS = 2
    MACHINES = 3


_POCKETS = {2: PocketId.KEY_ITEMS, 3: PocketId.BALLS, 4: PocketId.MACHINES}


class Tables(CommonTables):
    def __init__(self, cartridge: Cartridge) -> None:
        self.edition = edition_of(cartridge) or "Crystal"
        self.ram, self.rom = Ram(self.edition), Rom(self.edition)
        super().__init__(cartridge.data, self.rom, CHARSET)

    @cached_property
    def species_names(self) -> list[str]:
        """In the Pokédex's order, which is that of their numbers from 1."""
        names = self.read(self.rom.species_names, SPECIES_COUNT * _SPECIES_NAME_BYTES)
        return [decode(names[at : at + _SPECIES_NAME_BYTES]) for at in range(0, len(names), _SPECIES_NAME_BYTES)]

    def species_name(self, species: int) -> str:
        return self.species_names[species - 1] if 1 <= species <= len(self.species_names) else "?"

    def species_row(self, species: int) -> bytes:
        row = self.read(self.rom.species.plus((max(species, 1) - 1) * _SPECIES_BYTES), _SPECIES_BYTES)
        return row.ljust(_SPECIES_BYTES, b"\0")

    def types_of(self, species: int) -> bytes:
        return self.species_row(species)[_TYPES]

    def types(self, numbers: bytes) -> tuple[PokemonType, ...]:
        return tuple(map(self.type, dict.fromkeys(numbers)))

    def experience_at(self, species: int, level: int) -> int:
        return self.experience_by_rate(self.species_row(species)[_GROWTH_RATE], level)

    def can_learn(self, species: str, machine: Item) -> bool:
        if species not in self.species_names or machine not in self.machines:
            return False
        bits = int.from_bytes(self.species_row(self.species_names.index(species) + 1)[_MACHINE_BITS], "little")
        return bool(bits >> self.machines.index(machine) & 1)

    def move(self, number: int) -> MoveData:
        return self._moves.get(number) or MoveData(number, "?", self.type(0), 0, 0, 0)

    def item(self, number: int) -> Item:
        return self._items.get(number) or Item(number, "?")

    @cached_property
    def machines(self) -> list[Item]:
        """The TMs, then the HMs."""
        return [item for item in self._items.values() if item.move]

    @cached_property
    def high_critical_moves(self) -> frozenset[int]:
        return self.values(self.rom.high_critical_moves)

    def class_name(self, trainer_class: int) -> str:
        return "".join(self.names(self.rom.class_names, _CLASS_COUNT)[trainer_class - 1 :][:1])

    def trainer_name(self, trainer_class: int, number: int) -> str:
        """A class lists its trainers one after the other: a name, a party and an end mark."""
        listed = self.read(self.pointer(self.rom.trainers.plus(2 * (trainer_class - 1))), _MOST_TRAINER_BYTES)
        return decode(b"".join(listed.split(bytes([LIST_END]))[number - 1 :][:1]))

    def contact_name(self, contact: int) -> str:
        trainer_class, number = self.read(self.rom.contacts.plus(contact * _CONTACT_BYTES), 2)
        if trainer_class:
            return self.trainer_name(trainer_class, number)
        return decode(self.read(self.pointer(self.rom.contact_names.plus(2 * number)), 12)).partition(":")[0]

    def floor_name(self, floor: int) -> str:
        return decode(self.read(self.pointer(self.rom.floor_names.plus(2 * floor)), 5))

    @cached_property
    def _moves(self) -> dict[int, MoveData]:
        moves = {}
        for number, name in enumerate(self.names(self.rom.move_names, _MOVE_COUNT), 1):
            _, effect, power, kind, accuracy, pp, chance = self.read(self.rom.moves.plus((number - 1) * _MOVE_BYTES), 7)
            about = describe_effect(number, effect, power, chance == 0xFF, number in self.high_critical_moves)
            moves[number] = MoveData(number, name, self.type(kind), power, accuracy / 255, pp, effect, about)
        return moves

    @cached_property
    def _items(self) -> dict[int, Item]:
        items, taught = {}, map(self.move, self.read(self.rom.machine_moves, MACHINE_COUNT))
        for number, name in enumerate(self.names(self.rom.item_names, _ITEM_COUNT), 1):
            row = self.read(self.rom.items.plus((number - 1) * _ITEM.size), _ITEM.size)
            price, _, _, limits, kind, uses = _ITEM.unpack(row)
            pocket = _POCKETS.get(kind, PocketId.ITEMS)
            move = next(taught, None) if pocket is PocketId.MACHINES else None
            is_key, aim = bool(limits & _CANT_BE_TOSSED), _aim(number, pocket, uses)
            items[number] = Item(number, name, price, is_key, move, aim, pocket, can_be_tossed=not move)
        return items


def _aim(item: int, pocket: PocketId, uses: int) -> Aim:
    """`uses` has a digit for the overworld and one for battles."""
    if item in _RODS:
        return Aim.WATER
    if item in _FOR_ONE_MOVE:
        return Aim.MOVE
    if pocket is PocketId.BALLS:
        return Aim.WILD_POKEMON
    return Aim.MEMBER if pocket is PocketId.MACHINES or _USED_ON_A_MEMBER in divmod(uses, 16) else Aim.NOTHING
