"""What the game's memory says of a battle. Its battlers are numbered 0 and 2 on the player's side, and 1 and 3."""

import struct
from collections.abc import Sequence
from dataclasses import replace
from enum import IntFlag

from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.cartridge.records import ailment, is_shiny
from linkcable.games.pokemon.gen3.cartridge.tables import Tables
from linkcable.games.pokemon.gen3.text import plain
from linkcable.games.pokemon.model import Battle, Pokemon

STAT_NAMES = ("ATK", "DEF", "SPD", "SP.ATK", "SP.DEF")
ACTION_MENUS = (
    "HandleInputChooseAction@battle_controller_player",
    "HandleInputChooseAction@battle_controller_safari",
    "HandleInputChooseAction@battle_controller_oak_old_man",
)
MOVE_MENUS = ("HandleInputChooseMove", "OakOldManHandleInputChooseMove")
TARGET_MENU = "HandleInputChooseTarget"

_PICKING_A_MEMBER = (
    "WaitForMonSelection@battle_controller_player",
    "WaitForMonSelection@battle_controller_oak_old_man",
)
_IN_THE_BAG = ("CompleteWhenChoseItem@battle_controller_player", "CompleteWhenChoseItem@battle_controller_oak_old_man")
_DECIDING = (*ACTION_MENUS, *MOVE_MENUS, TARGET_MENU, *_PICKING_A_MEMBER, *_IN_THE_BAG)
_RANDOM_ENCOUNTERS = ("CB2_EndWildBattle", "CB2_EndSafariBattle")
_BATTLER = struct.Struct("<H5H4H5x5b2xBBBx4BHBxHH11s13xIIII")
_RESTRICTIONS = struct.Struct("<4xHH11xB8x")
_NEUTRAL_STAGE = 6
_TORMENTED = 1 << 31
_SWITCHES, _SWITCHES_TO = 2, 0x5C
_WEATHERS = {0x07: "rain", 0x18: "a sandstorm", 0x60: "strong sun", 0x80: "hail"}
_TRAINERS = 855
_KANTO_RIVALS = ("RIVAL", "CHAMPION")


class Kind(IntFlag):
    TRAINER = 1 << 3
    SAFARI = 1 << 7
    ROAMER = 1 << 10
    UNVEILED = 1 << 13
    GHOST_OR_TWO_TRAINERS = 1 << 15
    """The first in FireRed and LeafGreen, the second in Emerald."""
    WITH_AN_ALLY = 1 << 22


class Battles:
    def __init__(self, bus: Bus, tables: Tables) -> None:
        self._bus, self._symbols, self._tables = bus, bus.symbols, tables
        self._shown: set[int] = set()
        """The personalities of the foes whose ability a message has named."""

    @property
    def kind(self) -> int:
        return self._bus.pointer("gBattleTypeFlags")

    @property
    def outcome(self) -> int:
        """It stays until the next battle starts."""
        return self._bus.u8(self._symbols["gBattleOutcome"])

    def controller(self, battler: int) -> str:
        """The function that acts for one of the player's battlers."""
        return self._symbols.name_of(self._bus.u32(self._symbols["gBattlerControllerFuncs"] + 4 * battler))

    @property
    def deciding(self) -> int:
        """The battler for which the player is choosing."""
        return 2 if self._count > 2 and self.controller(2) in _DECIDING else 0

    @property
    def _count(self) -> int:
        return self._bus.u8(self._symbols["gBattlersCount"])

    def own_slots(self) -> Sequence[int]:
        """Where in memory each of the player's members is. A battle's party menu sorts them anew while it is open."""
        if not self._bus.in_battle:
            return range(6)
        members, controller = range(3 if self.kind & Kind.WITH_AN_ALLY else 6), self.controller(self.deciding)
        screen = self._bus.screen
        if screen != "CB2_UpdatePartyMenu" and (controller not in _PICKING_A_MEMBER or screen == "BattleMainCB2"):
            return members
        order = [int(digit, 16) for digit in self._bus.read(self._symbols["gBattlePartyCurrentOrder"], 3).hex()]
        return [order.index(member) for member in members if member in order]

    def standing_foes(self) -> list[int]:
        """In the order in which a turn's messages name them."""
        return [battler for battler in range(1, self._count, 2) if self._is_present(battler) and self._read(battler).hp]

    def _is_present(self, battler: int) -> bool:
        return battler < self._count and not self._bus.u8(self._symbols["gAbsentBattlerFlags"]) >> battler & 1

    def hear(self, message: str) -> None:
        """Note a foe's ability once the game has named it."""
        for battler in range(1, self._count, 2):
            ability, personality = self._bus.unpack("32xB39xI", self._address(battler))
            if (name := self._tables.ability(ability)) and name in message and self._read(battler).name in message:
                self._shown.add(personality)

    def forget(self) -> None:
        self._shown.clear()

    def current(self, party: Sequence[Pokemon], rival: str) -> Battle | None:
        if self.outcome or not party:
            return None
        bus, kind, first = self._bus, self.kind, self.deciding
        places = bus.unpack("4H", self._symbols["gBattlerPartyIndexes"])
        others = [first ^ 2] if self._is_present(first ^ 2) else []
        ally = self._read(others.pop()) if others and kind & Kind.WITH_AN_ALLY else None
        own, standing = [first, *others], self.standing_foes() or [1]
        foes = [self._foe(battler) for battler in standing]
        is_safari, weather = kind & Kind.SAFARI, bus.u16(self._symbols["gBattleWeather"])
        is_random = self._symbols.name_of(bus.u32(self._symbols["gMain"] + 8)) in _RANDOM_ENCOUNTERS
        return Battle(
            party[:1] if is_safari else [self._own(battler) for battler in own],
            [0] if is_safari else [min(places[battler], len(party) - 1) for battler in own],
            foes,
            [places[battler] for battler in standing],
            self._trainers(rival) if kind & Kind.TRAINER else None,
            is_random and not kind & Kind.ROAMER and not foes[0].is_shiny,
            self._throwables if is_safari else (),
            ally,
            self._coming(first),
            next((name for bits, name in _WEATHERS.items() if weather & bits), ""),
        )

    @property
    def _throwables(self) -> tuple[str, ...]:
        return ("BALL", "POKéBLOCK", "GO NEAR") if self._bus.is_emerald else ("BALL", "BAIT", "ROCK")

    def _coming(self, deciding: int) -> list[int]:
        if (
            not deciding
            or not self._is_present(0)
            or self._bus.u8(self._symbols["gChosenActionByBattler"]) != _SWITCHES
        ):
            return []
        return [self._bus.u8(self._bus.pointer("gBattleStruct") + _SWITCHES_TO)]

    def _trainers(self, rival: str) -> str:
        are_two = self._bus.is_emerald and self.kind & Kind.GHOST_OR_TWO_TRAINERS
        names = []
        for symbol in ("gTrainerBattleOpponent_A", "gTrainerBattleOpponent_B")[: 2 if are_two else 1]:
            number = self._bus.u16(self._symbols[symbol])
            title, name = self._tables.trainer(number) if number < _TRAINERS else ("", "a trainer")
            names.append(f"{title} {rival if not self._bus.is_emerald and title in _KANTO_RIVALS else name}".strip())
        return " & ".join(names)

    def _address(self, battler: int) -> int:
        return self._symbols["gBattleMons"] + battler * _BATTLER.size

    def _foe(self, battler: int) -> Pokemon:
        foe = replace(self._read(battler), held=None)
        if (
            not self._bus.is_emerald
            and self.kind & (Kind.GHOST_OR_TWO_TRAINERS | Kind.UNVEILED) == Kind.GHOST_OR_TWO_TRAINERS
        ):
            return replace(foe, name="GHOST", species="GHOST", ability="", is_shiny=False, unidentified=True)
        return foe if self._bus.u32(self._address(battler) + 0x48) in self._shown else replace(foe, ability="")

    def _own(self, battler: int) -> Pokemon:
        """With the moves that Disable, Encore, Taunt and Torment forbid."""
        bus, member = self._bus, self._read(battler)
        data = bus.read(self._symbols["gDisableStructs"] + battler * _RESTRICTIONS.size, _RESTRICTIONS.size)
        disabled, encored, taunt_turns = _RESTRICTIONS.unpack(data)
        is_tormented = bus.u32(self._address(battler) + 0x50) & _TORMENTED
        repeated = bus.u16(self._symbols["gLastMoves"] + 2 * battler) if is_tormented else 0
        barred = (
            slot
            for slot, move in enumerate(member.moves)
            if move.id in (disabled, repeated) or encored not in (0, move.id) or (taunt_turns & 15 and not move.power)
        )
        return replace(member, barred=tuple(barred))

    def _read(self, battler: int) -> Pokemon:
        tables, fields = self._tables, _BATTLER.unpack(self._bus.read(self._address(battler), _BATTLER.size))
        species, stats, moves, stages, pp = fields[0], fields[1:6], fields[6:10], fields[10:15], fields[18:22]
        ability, *types = fields[15:18]
        hp, level, max_hp, item, nickname, personality, status, _, trainer = fields[22:]
        known = tuple(map(tables.move, filter(None, moves)))
        return Pokemon(
            plain(nickname),
            tables.species(species).name,
            level,
            hp,
            max_hp,
            ailment(status),
            tuple(map(tables.type, dict.fromkeys(types))),
            known,
            pp[: len(known)],
            dict(zip(STAT_NAMES, map(_staged, stats, stages), strict=True)),
            held=tables.item(item) if item else None,
            is_shiny=is_shiny(personality, trainer),
            ability=tables.ability(ability),
        )


def _staged(stat: int, stage: int) -> int:
    change = stage - _NEUTRAL_STAGE
    return stat * (2 + max(change, 0)) // (2 + max(-change, 0))
