"""What counts as progress in Emerald, FireRed and LeafGreen."""

import re
from collections.abc import Hashable, Sequence
from functools import cache

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Memory
from linkcable.games.pokemon.gen3 import milestones
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.cartridge.sanity import objection
from linkcable.games.pokemon.gen3.cartridge.symbols import revision_of
from linkcable.games.pokemon.gen3.memory import Gen3Memory
from linkcable.games.pokemon.gen3.saves import save_objection
from linkcable.games.pokemon.gen3.text import as_typed, decode, plain
from linkcable.games.pokemon.scoring import PokemonScorer, Snapshot
from linkcable.games.profile import Member
from linkcable.observation import Event

_SECTION = 0x14
_HOENN_SECTIONS, _KANTO_SECTIONS = range(213), range(0x58, 0xC5)
_FOES_NAME, _NAME_BYTES = 0x88, 11
_DEFEATS, _CAUGHT = (2, 3), 7
_NOT_THE_PLAYERS_OWN = {True: 0x0D3F0B02, False: 0x00090B12}
"""Kinds of battle that neither catch nor black out, in Emerald and not: links, lessons, and the battle facilities."""
_KEPT_IN = ("KEY ITEMS", "TMs & HMs", "TM CASE")


class Gen3Scorer(PokemonScorer):
    @classmethod
    def recognises(cls, cartridge: Cartridge) -> bool:
        return objection(cartridge) is None

    @classmethod
    def save_objection(cls, cartridge: Cartridge, battery: bytes) -> str | None:
        return save_objection(battery, is_emerald=cartridge.game_code == "BPEE")

    def __init__(self, cartridge: Cartridge, memory: Memory) -> None:
        super().__init__(cartridge, memory)
        revision = revision_of(cartridge)
        assert revision
        self._bus = Bus(revision, cartridge.data, memory)
        self._game = Gen3Memory(self._bus)
        self._story = milestones.EMERALD if revision.is_emerald else milestones.FIRE_RED
        self._pockets = [at for at, name in enumerate(self._game.tables.pocket_names) if name in _KEPT_IN]
        self._place = cache(self._place_name)
        self._starter: list[Event] = []
        self._outcome, self._counts = 0, False

    def party(self) -> Sequence[Member]:
        party = (one for one in self._game.party if not one.is_egg) if self._game.playing else ()
        return [Member(one.name, one.species, one.level, one.hp, one.max_hp, one.status) for one in party]

    def snapshot(self) -> Snapshot | None:
        bus, game, tables = self._bus, self._game, self._game.tables
        if not game.playing:
            return None
        records, in_battle = game.records, bus.in_battle
        is_rewriting = len(records) < bus.u8(bus.symbols["gPlayerPartyCount"]) and not in_battle
        if is_rewriting or bus.is_between_screens:
            return self.last
        party: dict[Hashable, str] = {
            one.personality: tables.species(one.species).name for one in records if not one.is_egg
        }
        if party and not self._starter:
            self._starter = [Event("starter", next(iter(party.values())))]
            self._earned.add(self._starter[0].name)
        outcome = self._own_outcome()
        section = bus.u8(bus.symbols["gMapHeader"] + _SECTION)
        # A wild Pokémon is called by its species, and a DITTO keeps that name when it takes another's shape.
        caught = plain(bus.read(bus.symbols["gBattleMons"] + _FOES_NAME, _NAME_BYTES)) if outcome == _CAUGHT else ""
        return Snapshot(
            area=section,
            place=self._place(section),
            landmark=self._place(section),
            achievements=self._achievements(),
            party=party,
            traded=frozenset(one.personality for one in records if one.trainer != game.trainer_id),
            # A catch is in the Pokédex long before the battle says how it ended.
            owned=self.last.owned if in_battle and self.last else game.owned,
            caught=caught,
            all_fainted=bool(party) and not any(one.hp for one in records if not one.is_egg),
            in_battle=in_battle,
            lost_battle=outcome in _DEFEATS,
        )

    def _own_outcome(self) -> int:
        """The last battle's outcome still stands when the next one's kind is set, so it is judged only once."""
        battles = self._game.battles
        if battles.outcome != self._outcome:
            self._outcome, self._counts = battles.outcome, not battles.kind & _NOT_THE_PLAYERS_OWN[self._bus.is_emerald]
        return self._outcome if self._counts else 0

    def blacked_out(self, before: Snapshot, now: Snapshot) -> bool:
        poisoned_out = now.all_fainted and not (before.all_fainted or now.in_battle)
        return poisoned_out or (now.lost_battle and not before.lost_battle)

    def _achievements(self) -> list[Event]:
        flags, kept = self._bus.flags, (item for at in self._pockets for item, _ in self._game.pocket(at).stacks)
        return [
            *(event for flag, event in self._story.items() if flags >> flag & 1),
            *(Event("badge", f"{badge} Badge") for badge in self._game.badges),
            *(Event("hm" if item.move else "item", item.name) for item in kept if item.key),
            *self._starter,
        ]

    def _place_name(self, section: int) -> str:
        bus = self._bus
        if section not in (_HOENN_SECTIONS if bus.is_emerald else _KANTO_SECTIONS):
            return ""
        if bus.is_emerald:
            pointer = bus.u32(bus.symbols["gRegionMapEntries"] + 8 * section + 4)
        else:
            pointer = bus.u32(bus.symbols["sMapNames"] + 4 * (section - _KANTO_SECTIONS.start))
        name = as_typed(" ".join(decode(bus.rom_bytes(pointer, 24)).split()))
        return re.sub(r"[\w']+", lambda word: word[0].capitalize(), name)
