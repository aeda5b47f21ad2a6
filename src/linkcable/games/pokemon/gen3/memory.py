"""What the game's memory says of the player: the party, the bag, the boxes and the Pokédex."""

import struct
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from linkcable.games.pokemon.gen3.battles import STAT_NAMES, Battles
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.cartridge.records import BOXED_BYTES, MEMBER_BYTES, Record, ailment, read_record
from linkcable.games.pokemon.gen3.cartridge.tables import COIN_CASE, TOP_LEVEL, Tables
from linkcable.games.pokemon.gen3.text import plain
from linkcable.games.pokemon.model import Battle, Box, Boxed, DexEntry, Pocket, Pokemon, SafariGame, Stack, TrainerCard
from linkcable.games.pokemon.ports import GameState

PARTY_SIZE, BOX_SIZE, BOX_COUNT = 6, 30, 14

_EGG = "EGG"
_NATURES = 25
_OWNED, _SEEN, _DEX_BYTES = 0x28, 0x5C, 52
_FIRST_BOX, _BOX_NAMES, _BOX_NAME_BYTES = 4, 0x8344, 9
_RIVALS_NAME = 0x3A4C
_VEHICLES = {0x10: "diving", 0x08: "surfing", 0x06: "cycling"}
_RECAP = (2, 3)


class _Places(NamedTuple):
    """Offsets in the save blocks, and the numbers of flags and variables."""

    key: int
    money: int
    stored: int
    stored_capacity: int
    repel: int
    safari: int
    pokedex: int
    first_badge: int
    badges: tuple[str, ...]


_HOENN_BADGES = ("Stone", "Knuckle", "Dynamo", "Heat", "Balance", "Feather", "Mind", "Rain")
_KANTO_BADGES = ("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth")
_EMERALD = _Places(0xAC, 0x490, 0x498, 50, 0x4021, 0x88C, 0x861, 0x867, _HOENN_BADGES)
_FIRE_RED = _Places(0xF20, 0x290, 0x298, 30, 0x4020, 0x800, 0x829, 0x820, _KANTO_BADGES)


class Gen3Memory(GameState):
    def __init__(self, bus: Bus) -> None:
        self.bus, self.tables = bus, Tables(bus.revision, bus.rom)
        self.battles = Battles(bus, self.tables)
        self._at, self._symbols = _EMERALD if bus.is_emerald else _FIRE_RED, bus.symbols
        self.pokemon = lru_cache(2 * PARTY_SIZE)(self._pokemon)
        self._species_in = lru_cache(1)(self._name_species)

    @property
    def title(self) -> str:
        return self.bus.revision.title

    @property
    def in_recap(self) -> bool:
        """FireRed and LeafGreen replay scenes of the past before they continue a game."""
        return not self.bus.is_emerald and self.bus.u8(self._symbols["gQuestLogState"]) in _RECAP

    @property
    def playing(self) -> bool:
        return bool(self.bus.pointer("gMapHeader")) and not self.in_recap

    @property
    def rival(self) -> str:
        if self.bus.is_emerald:
            return "BRENDAN" if self.bus.u8(self.bus.player_block + 8) else "MAY"
        return plain(self.bus.read(self.bus.world_block + _RIVALS_NAME, 8))

    @property
    def trainer_id(self) -> int:
        return self.bus.u32(self.bus.player_block + 10)

    @property
    def card(self) -> TrainerCard:
        name, owned, seen = plain(self.bus.read(self.bus.player_block, 8)), self._dex(_OWNED), self._dex(_SEEN)
        return TrainerCard(name, self.trainer_id & 0xFFFF, self.rival, owned.bit_count(), seen.bit_count())

    @property
    def _key(self) -> int:
        """What the game hides money and quantities with."""
        return self.bus.u32(self.bus.player_block + self._at.key)

    @property
    def money(self) -> int:
        return self.bus.u32(self.bus.world_block + self._at.money) ^ self._key

    @property
    def coins(self) -> int | None:
        case = self.tables.item(COIN_CASE)
        if all(item != case for item, _ in self.pocket(case.pocket).stacks):
            return None
        return self.bus.u16(self.bus.world_block + self._at.money + 4) ^ self._key & 0xFFFF

    def _dex(self, offset: int) -> int:
        return int.from_bytes(self.bus.read(self.bus.player_block + offset, _DEX_BYTES), "little")

    @property
    def owned(self) -> frozenset[str]:
        return self._species_in(self._dex(_OWNED))

    def _name_species(self, bits: int) -> frozenset[str]:
        return frozenset(name for number, name in self.tables.dex.items() if bits >> number - 1 & 1)

    @property
    def pokedex(self) -> list[DexEntry] | None:
        if not self.bus.flag(self._at.pokedex):
            return None
        owned, seen = self.owned, self._dex(_SEEN)
        return [DexEntry(at, name, name in owned) for at, name in self.tables.dex.items() if seen >> at - 1 & 1]

    @property
    def badges(self) -> list[str]:
        flags = self.bus.flags >> self._at.first_badge
        return [name for bit, name in enumerate(self._at.badges) if flags >> bit & 1]

    @property
    def slots(self) -> list[Record | None]:
        """The party as it lies in memory, and as the party menu shows it."""
        data = self.bus.read(self._symbols["gPlayerParty"], PARTY_SIZE * MEMBER_BYTES)
        return [read_record(data[start : start + MEMBER_BYTES]) for start in range(0, len(data), MEMBER_BYTES)]

    @property
    def records(self) -> list[Record]:
        """The player's own members, in the order that they have outside battle."""
        slots = self.slots
        return [record for slot in self.battles.own_slots() if (record := slots[slot])]

    @property
    def party(self) -> list[Pokemon]:
        return [self.pokemon(record) for record in self.records]

    def _pokemon(self, record: Record) -> Pokemon:
        if record.is_egg:
            return Pokemon(_EGG, _EGG, 0, 0, 0, "", (), (), (), {}, is_egg=True)
        tables, species = self.tables, self.tables.species(record.species)
        moves = tuple(map(tables.move, filter(None, record.moves)))
        return Pokemon(
            plain(record.nickname),
            species.name,
            record.level,
            record.hp,
            record.max_hp,
            ailment(record.status),
            species.types,
            moves,
            record.pp[: len(moves)],
            dict(zip(STAT_NAMES, record.stats, strict=True)),
            tables.experience(species)[record.level + 1] - record.experience if record.level < TOP_LEVEL else None,
            tables.item(record.item) if record.item else None,
            ability=tables.ability(species.abilities[record.ability_slot]),
            nature=tables.nature(record.personality % _NATURES),
        )

    def pocket(self, number: int) -> Pocket:
        address, capacity = self.bus.unpack("IB", self._symbols["gBagPockets"] + 8 * number)
        return self._pocket(self.tables.pocket_names[number], address, capacity, self._key & 0xFFFF)

    def _pocket(self, name: str, address: int, capacity: int, key: int) -> Pocket:
        slots = struct.iter_unpack("<HH", self.bus.read(address, 4 * capacity))
        return Pocket(name, capacity, [Stack(self.tables.item(item), count ^ key) for item, count in slots if item])

    @property
    def pockets(self) -> list[Pocket]:
        return [self.pocket(number) for number in range(len(self.tables.pocket_names))]

    @property
    def stored_items(self) -> Pocket:
        return self._pocket("PC", self.bus.world_block + self._at.stored, self._at.stored_capacity, 0)

    def box_places(self, number: int) -> list[Boxed | None]:
        """A box's 30 places, row by row."""
        size = BOX_SIZE * BOXED_BYTES
        data = self.bus.read(self.bus.pointer("gPokemonStoragePtr") + _FIRST_BOX + (number - 1) * size, size)
        records = (read_record(data[start : start + BOXED_BYTES]) for start in range(0, size, BOXED_BYTES))
        return [record and self._boxed(record) for record in records]

    def _boxed(self, record: Record) -> Boxed:
        if record.is_egg:
            return Boxed(_EGG, _EGG, 0)
        species = self.tables.species(record.species)
        level = bisect_right(self.tables.experience(species), record.experience) - 1
        return Boxed(plain(record.nickname), species.name, level)

    def _box(self, number: int) -> Box:
        names = self.bus.pointer("gPokemonStoragePtr") + _BOX_NAMES
        name = plain(self.bus.read(names + (number - 1) * _BOX_NAME_BYTES, _BOX_NAME_BYTES))
        return Box(number, name, BOX_SIZE, [boxed for boxed in self.box_places(number) if boxed])

    @property
    def box(self) -> Box:
        return self._box(self.bus.u8(self.bus.pointer("gPokemonStoragePtr")) % BOX_COUNT + 1)

    @property
    def boxes(self) -> Sequence[Box]:
        return [self._box(number) for number in range(1, BOX_COUNT + 1)]

    @property
    def battle(self) -> Battle | None:
        return self.battles.current(self.party, self.rival) if self.bus.in_battle else None

    @property
    def vehicle(self) -> str:
        flags = self.bus.u8(self._symbols["gPlayerAvatar"])
        return next((name for bits, name in _VEHICLES.items() if flags & bits), "")

    @property
    def repel_steps(self) -> int:
        return self.bus.variable(self._at.repel)

    @property
    def safari(self) -> SafariGame | None:
        if not self.bus.flag(self._at.safari):
            return None
        steps = self.bus.u16(self._symbols.first("sSafariZoneStepCounter", "gSafariZoneStepCounter"))
        return SafariGame(steps, self.bus.u8(self._symbols["gNumSafariBalls"]))

    @property
    def clock(self) -> str:
        return ""
