"""What work RAM says about the player: place, party, bag, progress and the battle."""

import struct
from collections.abc import Callable
from dataclasses import replace
from enum import IntEnum

from linkcable.console.protocol import Memory
from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gameboy.memory import BOX_SIZE, PARTY_SIZE, TOP_LEVEL, WorkRam, pp_left, status_of
from linkcable.games.pokemon.gameboy.tables import decimal
from linkcable.games.pokemon.gameboy.text import NAME_BYTES
from linkcable.games.pokemon.gen1.cartridge.tables import Tables
from linkcable.games.pokemon.gen1.cartridge.text import CHARSET, decode
from linkcable.games.pokemon.gen1.maps.names import TOWNS
from linkcable.games.pokemon.model import Battle, Box, Boxed, DexEntry, Pocket, Pokemon, SafariGame, Stack, TrainerCard
from linkcable.games.pokemon.ports import GameState

BADGES = ("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth")
BAG_SIZE, STORE_SIZE = 20, 50
MEMBER_BYTES = 44
SAFARI_THROWS = ("BALL", "ROCK", "BAIT")

_MEMBER = struct.Struct(">BHxBBBx4s2x3s10x2s4sB5H")
_FIGHTER = struct.Struct(">BHxBBBx4s2sB5H4s")
_BOXED_BYTES, _BOXED_START, _BOXED_NAMES = 33, 22, 0x386
_STATS = ("ATK", "DEF", "SPD", "SPC")
_DEX_BYTES = 19
_COIN_CASE = 0x45
_PLACE_IN_PARTY = 3
_BOX_COUNT, _BOX_BYTES, _BOXES_ARE_SET_UP = 12, 0x462, 0x80
_SAVE_BANK_BYTES, _FIRST_BOX_BANK, _BOXES_TO_A_BANK = 0x2000, 2, 6
_STACK_BYTES, _NICKNAME = 0xFE, 2
_WILD, _TRAINERS, _SAFARI = 1, 2, 2


class Vehicle(IntEnum):
    FEET = 0
    BICYCLE = 1
    SURF = 2


_VEHICLES: dict[int, str] = {Vehicle.BICYCLE: "cycling", Vehicle.SURF: "surfing"}


class StoryFlag(IntEnum):
    """Story flags, numbered alike in the three editions."""

    HAS_POKEDEX = 0x025
    IN_SAFARI_ZONE = 0x24F
    MANSION_SWITCH = 0x278
    FIRST_SEAFOAM_DAM_BOULDER = 0x9C8
    SECOND_SEAFOAM_DAM_BOULDER = 0x9C9


class Gen1Memory(WorkRam, GameState):
    def __init__(self, tables: Tables, memory: Memory, battery: Callable[[], bytes | None] = bytes) -> None:
        self._battery = battery
        self.tables = tables
        self.ram = tables.ram
        super().__init__(memory.read, CHARSET, tables.ram.events)
        self._party: tuple[bytes, list[Pokemon]] = (b"", [])

    @property
    def title(self) -> str:
        return f"Pokémon {self.tables.edition}"

    @property
    def playing(self) -> bool:
        """Whether a game is loaded: the play clock runs."""
        return bool(self.byte(self.ram.warp_flags) & 1)

    @property
    def spot(self) -> Spot:
        area, _, _, y, x = self.read(self.ram.map, 5)
        return Spot(area, x, y)

    @property
    def vehicle(self) -> str:
        return _VEHICLES.get(self.byte(self.ram.vehicle), "")

    @property
    def towns(self) -> list[int]:
        """Those that were visited."""
        visited = self.bits(self.ram.towns_visited, 2)
        return [town for town in TOWNS if visited >> town & 1]

    @property
    def repel_steps(self) -> int:
        return self.byte(self.ram.repel_steps)

    @property
    def safari(self) -> SafariGame | None:
        if not self.flag(StoryFlag.IN_SAFARI_ZONE):
            return None
        return SafariGame(int.from_bytes(self.read(self.ram.safari_steps, 2)), self.byte(self.ram.safari_balls))

    @property
    def clock(self) -> str:
        return ""

    @property
    def card(self) -> TrainerCard:
        ram = self.ram
        owned, seen = self.dex_owned.bit_count(), self.bits(ram.dex_seen, _DEX_BYTES).bit_count()
        number = int.from_bytes(self.read(ram.trainer_id, 2))
        return TrainerCard(self.name(ram.player_name), number, self.name(ram.rival_name), owned, seen)

    @property
    def money(self) -> int:
        return decimal(self.read(self.ram.money, 3))

    @property
    def coins(self) -> int | None:
        return decimal(self.read(self.ram.coins, 2)) if self.carries(_COIN_CASE) else None

    @property
    def pokedex(self) -> list[DexEntry] | None:
        if not self.flag(StoryFlag.HAS_POKEDEX):
            return None
        owned, seen = self.dex_owned, self.bits(self.ram.dex_seen, _DEX_BYTES)
        numbered = self.tables.dex_numbers.items()
        return [DexEntry(at, name, bool(owned >> (at - 1) & 1)) for name, at in numbered if seen >> (at - 1) & 1]

    @property
    def badges(self) -> list[str]:
        bits = self.byte(self.ram.badges)
        return [badge for index, badge in enumerate(BADGES) if bits >> index & 1]

    @property
    def dex_owned(self) -> int:
        """One bit to a Pokédex number."""
        return self.bits(self.ram.dex_owned, _DEX_BYTES)

    @property
    def party(self) -> list[Pokemon]:
        members = self.members
        names = self.read(self.ram.party_names, len(members) // MEMBER_BYTES * NAME_BYTES)
        if self._party[0] != members + names:
            party = [self._member(members, names, index) for index in range(len(members) // MEMBER_BYTES)]
            self._party = members + names, party
        return self._party[1]

    @property
    def members(self) -> bytes:
        """The party's records, without that of a newcomer who waits for a nickname and isn't filled in yet.

        The list of species differs from the records then, and also in the middle of an evolution. The species that
        the game is dealing with is the listed one in the first case, and the record's in the second. They
        agree where a member that has left was of the newcomer's species, since its record stays behind.
        """
        count = min(self.byte(self.ram.party_count), PARTY_SIZE)
        members = self.read(self.ram.party, count * MEMBER_BYTES)
        listed, current = self.byte(self.ram.party_count + count), self.byte(self.ram.current_species)
        differs = count and members[-MEMBER_BYTES] != listed and (current == listed or not members[-MEMBER_BYTES])
        is_unfilled = differs or (current == listed and self._is_naming(self.tables.rom.naming_for_party))
        return members[:-MEMBER_BYTES] if is_unfilled else members

    def _is_naming(self, sequel: Far) -> bool:
        """Whether the stack has this bank and address to return to. The routine's next call overwrites them."""
        if self.byte(self.ram.name_kind) != _NICKNAME:
            return False
        stack = self.read(self.ram.stack_bottom - _STACK_BYTES, _STACK_BYTES)
        return struct.pack("<BH", *sequel) in stack

    def _member(self, members: bytes, names: bytes, index: int) -> Pokemon:
        species, hp, status, first, second, moves, experience, _, pp, level, *stats = _MEMBER.unpack_from(
            members, index * MEMBER_BYTES
        )
        name = decode(names[index * NAME_BYTES : (index + 1) * NAME_BYTES]).strip()
        member = self._pokemon(name, species, level, hp, status, (first, second), moves, pp, stats)
        missing = self.tables.experience_at(member.species, level + 1) - int.from_bytes(experience)
        return replace(member, to_next_level=max(0, missing) if level < TOP_LEVEL else None)

    def _fighter(self, name: int, address: int) -> Pokemon:
        species, hp, status, first, second, moves, _, level, *stats, pp = _FIGHTER.unpack(
            self.read(address, _FIGHTER.size)
        )
        return self._pokemon(self.name(name), species, level, hp, status, (first, second), moves, pp, stats)

    def _pokemon(
        self,
        name: str,
        species: int,
        level: int,
        hp: int,
        status: int,
        types: tuple[int, int],
        moves: bytes,
        pp: bytes,
        stats: list[int],
    ) -> Pokemon:
        known = tuple(self.tables.move(move) for move in moves.partition(b"\0")[0])
        return Pokemon(
            name,
            self.tables.species_name(species),
            level,
            hp,
            stats[0],
            status_of(status),
            tuple(map(self.tables.type, dict.fromkeys(types))),
            known,
            pp_left(pp[: len(known)]),
            dict(zip(_STATS, stats[1:], strict=True)),
        )

    @property
    def in_battle(self) -> bool:
        return self.byte(self.ram.in_battle) in (_WILD, _TRAINERS)

    @property
    def in_safari_battle(self) -> bool:
        return self.in_battle and self.byte(self.ram.battle_kind) == _SAFARI

    @property
    def battle(self) -> Battle | None:
        if not self.in_battle:
            return None
        ram, is_wild = self.ram, self.byte(self.ram.in_battle) == _WILD
        own, foe = self._fighter(ram.active_name, ram.active), self._fighter(ram.enemy_name, ram.enemy)
        if disabled := self.byte(ram.disabled_move) >> 4:
            own = replace(own, disabled=disabled - 1)
        if is_wild and foe.name == "GHOST":
            foe = replace(foe, unidentified=True)
        return Battle(
            own=[own],
            members=[self.byte(ram.active_member)],
            foes=[foe],
            foe_numbers=[0 if is_wild else self.byte(ram.enemy + _PLACE_IN_PARTY)],
            trainer=None if is_wild else self.name(ram.trainer_name),
            by_chance=is_wild and not self.byte(ram.opponent),
            throwables=SAFARI_THROWS if self.in_safari_battle else (),
        )

    @property
    def pockets(self) -> list[Pocket]:
        return [self._pocket("Bag", self.ram.bag, BAG_SIZE)]

    @property
    def stored_items(self) -> Pocket:
        return self._pocket("PC", self.ram.stored_items, STORE_SIZE)

    def carries(self, item: int) -> bool:
        return item in self.item_numbers

    @property
    def item_numbers(self) -> bytes:
        """What is in the bag, in its order."""
        return self.read(self.ram.bag + 1, 2 * min(self.byte(self.ram.bag), BAG_SIZE))[::2]

    def _pocket(self, name: str, address: int, capacity: int) -> Pocket:
        data = self.read(address + 1, 2 * min(self.byte(address), capacity))
        return Pocket(name, capacity, list(map(Stack, map(self.tables.item, data[::2]), data[1::2])))

    @property
    def box(self) -> Box:
        """A catch that waits for its nickname is left out. It already heads the species and names, not the records."""
        number, data = (self.byte(self.ram.box_number) & 0x7F) + 1, self.read(self.ram.box, _BOX_BYTES)
        return self._box(number, data, newcomers=self.in_battle and self._is_naming(self.tables.rom.naming_for_box))

    @property
    def boxes(self) -> list[Box]:
        """Only the one in use is in work RAM. The others are in the game save, once a box has been changed."""
        in_use, is_set_up = self.box, self.byte(self.ram.box_number) & _BOXES_ARE_SET_UP
        save = (self._battery() if is_set_up else None) or b""
        boxes = []
        for index in range(_BOX_COUNT):
            bank, place = divmod(index, _BOXES_TO_A_BANK)
            start = (_FIRST_BOX_BANK + bank) * _SAVE_BANK_BYTES + place * _BOX_BYTES
            boxes.append(in_use if index + 1 == in_use.number else self._box(index + 1, save[start:][:_BOX_BYTES]))
        return boxes

    def _box(self, number: int, data: bytes, newcomers: int = 0) -> Box:
        pokemon = [
            Boxed(
                decode(data[_BOXED_NAMES + index * NAME_BYTES :][:NAME_BYTES]).strip(),
                self.tables.species_name(data[1 + index]),
                data[_BOXED_START + (index - newcomers) * _BOXED_BYTES + 3],
            )
            for index in range(newcomers, data[0] if data and data[0] <= BOX_SIZE else 0)
        ]
        return Box(number, f"BOX {number}", BOX_SIZE, pokemon)
