"""What counts as progress in Gold, Silver and Crystal."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Memory
from linkcable.games.pokemon.gameboy.scoring import lost_unseen
from linkcable.games.pokemon.gen2.cartridge.addresses import edition_of
from linkcable.games.pokemon.gen2.cartridge.sanity import objection, save_objection
from linkcable.games.pokemon.gen2.cartridge.tables import MACHINE_COUNT, Tables
from linkcable.games.pokemon.gen2.maps.names import map_names
from linkcable.games.pokemon.gen2.memory import BADGES, DEX_BYTES, EGG, Gen2Memory
from linkcable.games.pokemon.scoring import PokemonScorer, Snapshot
from linkcable.games.profile import Member
from linkcable.observation import Event

_SIGHTS = (
    *("Sprout Tower 1F", "Ruins of Alph", "Union Cave 1F", "Slowpoke Well B1F", "Ilex Forest", "National Park"),
    *("Burned Tower 1F", "Lighthouse 1F", "Lake of Rage", "Rocket Base B1F", "Radio Tower 1F", "Ice Path 1F"),
    *("Dragon's Den 1F", "Tin Tower 1F", "Tohjo Falls", "Victory Road", "Indigo Plateau", "S.S. Aqua 1F"),
    *("Power Plant", "Mt. Moon", "Cinnabar Island", "Mt. Silver"),
)
_STORY_FLAGS = {
    0x01F: Event("story", "Mystery Egg"),
    0x02B: Event("story", "Slowpoke Well"),
    0x02A: Event("story", "Sudowoodo"),
    0x020: Event("story", "Medicine for the lighthouse"),
    0x022: Event("story", "Rocket Base"),
    0x021: Event("story", "Radio Tower"),
    0x5B8: Event("elite four", "Will"),
    0x5B9: Event("elite four", "Koga"),
    0x5BA: Event("elite four", "Bruno"),
    0x5BB: Event("elite four", "Karen"),
    0x5BC: Event("story", "Champion Lance"),
    0x0CD: Event("story", "Power Plant"),
    0x319: Event("rival", "Mt. Moon"),
}
_WORK_RAM_BANK = 0xFF70
_CAN_BE_LOST, _LESSON = 1, 3
_AFTER_THE_LAST_BATTLE = 2
_TRAINER_ID, _GENES, _HP = slice(6, 8), slice(21, 23), slice(34, 36)


class Gen2Scorer(PokemonScorer):
    @classmethod
    def recognises(cls, cartridge: Cartridge) -> bool:
        return edition_of(cartridge) is not None and objection(cartridge) is None

    @classmethod
    def save_objection(cls, cartridge: Cartridge, battery: bytes) -> str | None:
        return save_objection(battery, edition_of(cartridge))

    def __init__(self, cartridge: Cartridge, memory: Memory) -> None:
        super().__init__(cartridge, memory)
        self._tables = Tables(cartridge)
        self._memory = Gen2Memory(self._tables, memory.read)
        self._names = map_names(self._tables.rom.is_crystal)
        self._shown: Sequence[Member] = ()
        # These seldom change, and a look has to be cheap.
        self._owned = lru_cache(1)(self._species_in)
        self._achievements = lru_cache(1)(self._achieved)

    @property
    def _is_hidden(self) -> bool:
        """Crystal switches the bank with the player's data out for its animations."""
        return self._tables.rom.is_crystal and self._memory.byte(_WORK_RAM_BANK) & 7 > 1

    def party(self) -> Sequence[Member]:
        if not self._is_hidden:
            party = self._memory.party if self._memory.playing else []
            self._shown = [Member(one.name, one.species, one.level, one.hp, one.max_hp, one.status) for one in party]
        return self._shown

    def snapshot(self) -> Snapshot | None:
        memory, ram, name = self._memory, self._memory.ram, self._tables.species_name
        if self._is_hidden:
            return self.last
        if not memory.playing:
            return None
        members = [record for kind, record in memory.members if kind != EGG and record[0]]
        area, own_id, kind = memory.spot.area, memory.read(ram.trainer_id, 2), memory.byte(ram.battle_kind)
        place = self._names.get(area, "")
        caught = memory.byte(ram.caught_species) if memory.in_battle and kind != _LESSON else 0
        beat_red = memory.byte(ram.after_the_credits) == _AFTER_THE_LAST_BATTLE
        story = (*map(memory.flag, _STORY_FLAGS), memory.has_pokedex, beat_red)
        keys = memory.key_items, memory.read(ram.machines, MACHINE_COUNT)
        return Snapshot(
            area=area,
            place=place,
            landmark=place.removesuffix(" 1F").removesuffix(" B1F") if _is_landmark(place) else "",
            achievements=self._achievements(memory.bits(ram.badges, 2), *keys, story),
            championships=memory.byte(ram.hall_of_fame_count),
            party={member[_GENES]: name(member[0]) for member in members},
            traded=frozenset(member[_GENES] for member in members if member[_TRAINER_ID] != own_id),
            owned=self._owned(memory.bits(ram.dex_owned, DEX_BYTES)),
            caught=name(caught) if caught else "",
            all_fainted=bool(members) and not any(any(one[_HP]) for one in members) and kind != _CAN_BE_LOST,
            in_battle=memory.in_battle,
            money=memory.money,
        )

    def blacked_out(self, before: Snapshot, now: Snapshot) -> bool:
        return not before.all_fainted and (now.all_fainted or lost_unseen(before, now))

    def _species_in(self, dex: int) -> frozenset[str]:
        return frozenset(name for at, name in enumerate(self._tables.species_names) if dex >> at & 1)

    def _achieved(self, badges: int, key_items: bytes, machines: bytes, story: tuple[bool, ...]) -> list[Event]:
        return [
            *(Event("badge", f"{badge} Badge") for index, badge in enumerate(BADGES) if badges >> index & 1),
            *(Event("item", self._tables.item(item).name) for item in sorted(key_items)),
            *(Event("hm", str(machine)) for machine in compress(self._tables.machines, machines) if machine.key),
            *compress((*_STORY_FLAGS.values(), Event("story", "Pokédex"), Event("story", "Red")), story),
        ]


def _is_landmark(place: str) -> bool:
    return place.endswith((" Town", " City")) or place in _SIGHTS
