"""What memory says about the player: place, time, party, pack, progress and the battle."""

import struct
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.gameboy.memory import BOX_SIZE, PARTY_SIZE, TOP_LEVEL, Read, WorkRam, pp_left, status_of
from linkcable.games.pokemon.gameboy.text import NAME_BYTES
from linkcable.games.pokemon.gen2.cartridge.tables import COIN_CASE, MACHINE_COUNT, PARK_BALL, PocketId, Tables
from linkcable.games.pokemon.gen2.cartridge.text import CHARSET, decode
from linkcable.games.pokemon.model import Battle, Box, Boxed, DexEntry, Pocket, Pokemon, SafariGame, Stack, TrainerCard
from linkcable.games.pokemon.ports import GameState

BADGES = (
    *("Zephyr", "Hive", "Plain", "Fog", "Mineral", "Storm", "Glacier", "Rising"),
    *("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth"),
)
WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
TIMES_OF_DAY = {"morning": 4, "day": 10, "night": 18}
"""Each with the hour at which it begins."""
MEMBER_BYTES, EGG, DEX_BYTES, BOX_COUNT = 48, 0xFD, 32, 14
ON_A_MAP = 2

_MEMBER = struct.Struct(">BB4s2x3s12x4s4xBBx7H")
_FIGHTER = struct.Struct(">BB4s2x4sxBBx7H2s")
_STATS = ("ATK", "DEF", "SPD", "SP.ATK", "SP.DEF")
_EGG = Pokemon("EGG", "EGG", 0, 0, 0, "", (), (), (), {}, is_egg=True)
_BLANKS = b"\xeb\xf2"  # While a name is typed, these fill its free places.
_HATCHING = 8  # The script, at whose end a hatchling gets its name.
_ITEMS, _BALLS, _KEY_ITEMS, _STORED_ITEMS = 20, 12, 25, 50
_SAVE_RAM, _BOX_BYTES, _BOXES_TO_A_BANK, _BOX_NAME_BYTES = 0xA000, 0x450, 7, 9
_BOX_IN_USE_BANK, _FIRST_BOX_BANK = 1, 2
_BOXED_START, _BOXED_BYTES, _BOXED_NAMES = 22, 32, 0x372
_WILD, _TRAINERS, _PLACED_BY_A_SCRIPT = 1, 2, 0x80
_ORDINARY, _FISHING, _CONTEST, _TREE = 0, 4, 6, 8
_RIVALS = (9, 42)
_WEATHERS = {1: "rain", 2: "strong sun", 3: "a sandstorm"}
_HAS_POKEDEX, _CONTEST_IS_ON, _CONTEST_MINUTES = 0x01, 0x04, 20
_ENEMY_GENES, _SHINY_MASK, _SHINY = 6, 0x2FFF, 0x2AAA

ReadBank = Callable[[int, int, int], bytes]
"""Given a bank, an address and a length."""


class Vehicle(IntEnum):
    BICYCLE = 1
    SURF = 4
    PIKACHU = 8


_VEHICLES: dict[int, str] = {Vehicle.BICYCLE: "cycling", Vehicle.SURF: "surfing", Vehicle.PIKACHU: "surfing"}


def time_of_day(hour: int) -> str:
    return next((name for name, start in reversed(TIMES_OF_DAY.items()) if start <= hour), "night")


class Gen2Memory(WorkRam, GameState):
    def __init__(self, tables: Tables, read: Read, read_bank: ReadBank = lambda bank, address, length: b"") -> None:
        """`read` must show work RAM's bank 1. `read_bank` is needed only for the boxes."""
        super().__init__(read, CHARSET, tables.ram.events)
        self.tables, self.ram, self._read_bank = tables, tables.ram, read_bank
        self._party: tuple[bytes, list[Pokemon]] = (b"", [])

    def number(self, address: int, length: int) -> int:
        return int.from_bytes(self.read(address, length))

    @property
    def title(self) -> str:
        return f"Pokémon {self.tables.edition}"

    @property
    def playing(self) -> bool:
        """The play clock runs, or stands still for the Hall of Fame."""
        return bool(self.byte(self.ram.timer_flags) & 1) or self.byte(self.ram.map_status) == ON_A_MAP

    @property
    def spot(self) -> Spot:
        """An area's number is its group's times 256, plus the map's in the group."""
        group, number, y, x = self.read(self.ram.map, 4)
        return Spot(group << 8 | number, x, y)

    @property
    def vehicle(self) -> str:
        return _VEHICLES.get(self.byte(self.ram.vehicle), "")

    @property
    def time(self) -> tuple[int, int, int]:
        """The weekday from Sunday, the hour and the minute."""
        return self.byte(self.ram.day) % 7, self.byte(self.ram.hours), self.byte(self.ram.minutes)

    @property
    def clock(self) -> str:
        day, hour, minute = self.time
        left = min(self.byte(self.ram.contest_minutes) + 1, _CONTEST_MINUTES)  # The officer rounds up.
        contest = f", contest: {left} min and {self.byte(self.ram.park_balls)} balls left" if self.in_contest else ""
        return f"{WEEKDAYS[day][:3]} {hour}:{minute:02} {time_of_day(hour)}{contest}"

    @property
    def in_contest(self) -> bool:
        return bool(self.byte(self.ram.more_status_flags) & _CONTEST_IS_ON)

    @property
    def repel_steps(self) -> int:
        return self.byte(self.ram.repel_steps)

    @property
    def safari(self) -> SafariGame | None:
        return None

    @property
    def card(self) -> TrainerCard:
        ram = self.ram
        owned, seen = (self.bits(address, DEX_BYTES).bit_count() for address in (ram.dex_owned, ram.dex_seen))
        number = self.number(ram.trainer_id, 2)
        return TrainerCard(self.name(ram.player_name), number, self.name(ram.rival_name), owned, seen)

    @property
    def money(self) -> int:
        return self.number(self.ram.money, 3)

    @property
    def coins(self) -> int | None:
        return self.number(self.ram.coins, 2) if COIN_CASE in self.key_items else None

    @property
    def has_pokedex(self) -> bool:
        return bool(self.byte(self.ram.status_flags) & _HAS_POKEDEX)

    @property
    def pokedex(self) -> list[DexEntry] | None:
        if not self.has_pokedex:
            return None
        owned, seen = self.bits(self.ram.dex_owned, DEX_BYTES), self.bits(self.ram.dex_seen, DEX_BYTES)
        numbered = enumerate(self.tables.species_names)
        return [DexEntry(at + 1, name, bool(owned >> at & 1)) for at, name in numbered if seen >> at & 1]

    @property
    def badges(self) -> list[str]:
        bits = self.bits(self.ram.badges, 2)
        return [badge for index, badge in enumerate(BADGES) if bits >> index & 1]

    @property
    def members(self) -> list[tuple[int, bytes]]:
        """For each, the species as the party's list has it, which alone tells an egg; and the record."""
        count, *listed = self.read(self.ram.party_count, 1 + PARTY_SIZE)
        records = self.read(self.ram.party, min(count, PARTY_SIZE) * MEMBER_BYTES)
        starts = range(0, len(records), MEMBER_BYTES)
        return [(kind, records[at : at + MEMBER_BYTES]) for kind, at in zip(listed, starts, strict=False)]

    @property
    def party(self) -> list[Pokemon]:
        ram = self.ram
        stored = self.read(ram.party_count, ram.party_names + PARTY_SIZE * NAME_BYTES - ram.party_count)
        stored += self.read(ram.contest_catch, 1)
        if self._party[0] != stored:
            members = enumerate(self.members)
            self._party = stored, [_EGG if kind == EGG else self._member(at, record) for at, (kind, record) in members]
        return self._party[1]

    def _member(self, index: int, record: bytes) -> Pokemon:
        species, held, moves, experience, pp, level, status, *numbers = _MEMBER.unpack(record)
        name, types = self.ram.party_names + index * NAME_BYTES, self.tables.types_of(species)
        member = self._pokemon(name, species, level, status, types, moves, pp, numbers)
        if record == self.read(self.ram.contest_catch, MEMBER_BYTES):  # It has yet to be given a name.
            member = replace(member, name=member.species)
        missing = self.tables.experience_at(species, level + 1) - int.from_bytes(experience)
        to_next_level = max(0, missing) if level < TOP_LEVEL else None
        return replace(member, to_next_level=to_next_level, held=self.tables.item(held) if held else None)

    def _fighter(self, name: int, address: int, is_own: bool) -> Pokemon:
        species, held, moves, pp, level, status, *numbers, types = _FIGHTER.unpack(self.read(address, _FIGHTER.size))
        fighter = self._pokemon(name, species, level, status, types, moves, pp, numbers)
        if not is_own:
            return fighter
        disabled = self.byte(self.ram.disabled_move)
        slot = moves.index(disabled) if disabled and disabled in moves else None
        return replace(fighter, disabled=slot, held=self.tables.item(held) if held else None)

    def _pokemon(
        self,
        name: int,
        species: int,
        level: int,
        status: int,
        types: bytes,
        moves: bytes,
        pp: bytes,
        numbers: list[int],
    ) -> Pokemon:
        tables, (hp, max_hp, *stats) = self.tables, numbers
        known = tuple(map(tables.move, moves.partition(b"\0")[0]))
        return Pokemon(
            self._nickname(self.read(name, NAME_BYTES), species),
            tables.species_name(species),
            level,
            hp,
            max_hp,
            status_of(status),
            tables.types(types),
            known,
            pp_left(pp[: len(known)]),
            dict(zip(_STATS, stats, strict=True)),
        )

    def _nickname(self, stored: bytes, species: int) -> str:
        is_typed = any(code in _BLANKS for code in stored.partition(b"\x50")[0])
        name = decode(stored).strip()
        is_hatching = name == _EGG.name and self.byte(self.ram.script) == _HATCHING
        return self.tables.species_name(species) if is_typed or is_hatching else name

    @property
    def in_battle(self) -> bool:
        return self.byte(self.ram.in_battle) in (_WILD, _TRAINERS)

    @property
    def battle(self) -> Battle | None:
        if not self.in_battle:
            return None
        ram, byte, is_wild = self.ram, self.byte, self.byte(self.ram.in_battle) == _WILD
        is_rare = self.number(ram.enemy + _ENEMY_GENES, 2) & _SHINY_MASK == _SHINY
        is_ordinary = byte(ram.battle_kind) in (_ORDINARY, _FISHING, _CONTEST, _TREE) and not is_rare
        foe = self._fighter(ram.enemy_name, ram.enemy, is_own=False)
        return Battle(
            own=[self._fighter(ram.active_name, ram.active, is_own=True)],
            members=[byte(ram.active_member)],
            foes=[replace(foe, is_shiny=is_rare)],
            foe_numbers=[0 if is_wild else byte(ram.enemy_member)],
            trainer=None if is_wild else self._trainer(),
            by_chance=is_wild and is_ordinary and not byte(ram.battle_flags) & _PLACED_BY_A_SCRIPT,
            weather=self.weather,
        )

    @property
    def weather(self) -> str:
        return _WEATHERS.get(self.byte(self.ram.weather), "")

    def _trainer(self) -> str:
        tables, kind = self.tables, self.byte(self.ram.trainer_class)
        if tables.rom.is_crystal and self.byte(self.ram.in_battle_tower) & 1:
            return f"{tables.class_name(kind)} {self.name(self.ram.tower_trainer_name)}"
        if kind in _RIVALS:
            return self.name(self.ram.rival_name)
        return f"{tables.class_name(kind)} {tables.trainer_name(kind, self.byte(self.ram.trainer_number))}"

    @property
    def key_items(self) -> bytes:
        return self.read(self.ram.key_items + 1, min(self.byte(self.ram.key_items), _KEY_ITEMS))

    @property
    def pockets(self) -> list[Pocket]:
        """A contest's balls are listed with the others, though the game keeps them apart."""
        ram, tables = self.ram, self.tables
        machines = zip(tables.machines, self.read(ram.machines, MACHINE_COUNT), strict=False)
        pockets = {
            PocketId.ITEMS: self._pocket("Items", ram.items, _ITEMS),
            PocketId.BALLS: self._pocket("Balls", ram.balls, _BALLS),
            PocketId.KEY_ITEMS: Pocket("Key items", _KEY_ITEMS, [Stack(tables.item(one), 1) for one in self.key_items]),
            PocketId.MACHINES: Pocket("TM/HM", MACHINE_COUNT, [Stack(*held) for held in machines if held[1]]),
        }
        if self.in_contest and (left := self.byte(ram.park_balls)):
            balls = pockets[PocketId.BALLS]
            pockets[PocketId.BALLS] = replace(balls, stacks=[Stack(tables.item(PARK_BALL), left), *balls.stacks])
        return list(pockets.values())

    @property
    def stored_items(self) -> Pocket:
        return self._pocket("PC", self.ram.stored_items, _STORED_ITEMS)

    def _pocket(self, name: str, address: int, capacity: int) -> Pocket:
        data = self.read(address + 1, 2 * min(self.byte(address), capacity))
        return Pocket(name, capacity, list(map(Stack, map(self.tables.item, data[::2]), data[1::2])))

    @property
    def box(self) -> Box:
        data = self._read_bank(_BOX_IN_USE_BANK, self.ram.box, _BOX_BYTES)
        return self._box(self.byte(self.ram.box_number) % BOX_COUNT, data)

    @property
    def boxes(self) -> list[Box]:
        """Until a new game has been saved, the boxes that aren't in use still hold an older game's Pokémon."""
        in_use, has_saved = self.box, self.byte(self.ram.has_saved)
        boxes = []
        for index in range(BOX_COUNT):
            bank, place = divmod(index, _BOXES_TO_A_BANK)
            data = self._read_bank(_FIRST_BOX_BANK + bank, _SAVE_RAM + place * _BOX_BYTES, _BOX_BYTES)
            boxes.append(in_use if index + 1 == in_use.number else self._box(index, data if has_saved else b""))
        return boxes

    def _box(self, index: int, data: bytes) -> Box:
        pokemon = [
            Boxed(_EGG.name, _EGG.species, 0)
            if species == EGG
            else Boxed(
                self._nickname(data[_BOXED_NAMES + at * NAME_BYTES :][:NAME_BYTES], species),
                self.tables.species_name(species),
                data[_BOXED_START + (at + 1) * _BOXED_BYTES - 1],
            )
            for at, species in enumerate(data[1 : 1 + data[0]] if data and data[0] <= BOX_SIZE else b"")
        ]
        name = decode(self.read(self.ram.box_names + index * _BOX_NAME_BYTES, _BOX_NAME_BYTES))
        return Box(index + 1, name, BOX_SIZE, pokemon)
