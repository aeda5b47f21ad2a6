"""What counts as progress in Red, Blue and Yellow."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import compress

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Memory
from linkcable.games.pokemon.gameboy.scoring import lost_unseen
from linkcable.games.pokemon.gen1.cartridge.addresses import edition_of
from linkcable.games.pokemon.gen1.cartridge.sanity import objection
from linkcable.games.pokemon.gen1.cartridge.tables import Tables
from linkcable.games.pokemon.gen1.maps.names import MAP_NUMBERS, TOWNS, map_name
from linkcable.games.pokemon.gen1.memory import BADGES, MEMBER_BYTES, Gen1Memory
from linkcable.games.pokemon.gen1.saves import save_objection
from linkcable.games.pokemon.scoring import PokemonScorer, Snapshot
from linkcable.games.profile import Member
from linkcable.observation import Event

_SIGHTS = (
    "Viridian Forest|Mt. Moon 1F|Bill's House|S.S. Anne 1F|Diglett's Cave|Rock Tunnel 1F|Pokémon Tower 1F|"
    "Rocket Hideout B1F|Silph Co. 1F|Safari Zone Middle|Seafoam Islands 1F|Power Plant|Pokémon Mansion 1F|"
    "Victory Road 1F|Cerulean Cave 1F"
)
_LANDMARKS = {town: map_name(town) for town in TOWNS} | {
    MAP_NUMBERS[name]: name.removesuffix(" 1F").removesuffix(" B1F").removesuffix(" Middle")
    for name in _SIGHTS.split("|")
}
_STORY_FLAGS = {
    0x023: Event("rival", "Oak's Lab"),
    0x025: Event("story", "Pokédex"),
    0x525: Event("rival", "Route 22"),
    0x098: Event("rival", "Cerulean City"),
    0x0EF: Event("rival", "Pokémon Tower"),
    0x740: Event("rival", "Silph Co."),
    0x526: Event("rival", "Route 22 again"),
    0x6A7: Event("story", "Giovanni in the hideout"),
    0x78F: Event("story", "Giovanni in Silph Co."),
    0x8E1: Event("elite four", "Lorelei"),
    0x8E9: Event("elite four", "Bruno"),
    0x8F1: Event("elite four", "Agatha"),
    0x8FE: Event("elite four", "Lance"),
    0x901: Event("rival", "Champion"),
}
_SHIP_RIVAL_BEATEN = 3  # That fight sets no flag; its map's script moves on to this stage.
_ORDINARY_BATTLE, _SAFARI_BATTLE = 0, 2
_OAKS_LAB = MAP_NUMBERS["Oak's Lab"]
_POISONED_OUT = 0xFF  # Menus use the same byte for small numbers.
_TRAINER_ID = slice(12, 14)
_DNA = slice(27, 29)
"""A member's individual values, which tell it from the others and outlast its evolution."""


class Gen1Scorer(PokemonScorer):
    @classmethod
    def recognises(cls, cartridge: Cartridge) -> bool:
        return edition_of(cartridge) is not None and objection(cartridge) is None

    @classmethod
    def save_objection(cls, cartridge: Cartridge, battery: bytes) -> str | None:
        return save_objection(battery, edition_of(cartridge))

    def __init__(self, cartridge: Cartridge, memory: Memory) -> None:
        super().__init__(cartridge, memory)
        self._tables = Tables(cartridge)
        self._memory = Gen1Memory(self._tables, memory)
        # These seldom change, and a look has to be cheap.
        self._name = cache(self._tables.species_name)
        self._owned = lru_cache(1)(self._species_in)
        self._achievements = lru_cache(1)(self._achieved)

    def party(self) -> Sequence[Member]:
        party = self._memory.party if self._memory.playing else []
        return [Member(one.name, one.species, one.level, one.hp, one.max_hp, one.status) for one in party]

    def snapshot(self) -> Snapshot | None:
        memory, ram = self._memory, self._memory.ram
        if not memory.playing:
            return None
        byte, records = memory.byte, memory.members
        members = [records[start : start + MEMBER_BYTES] for start in range(0, len(records), MEMBER_BYTES)]
        area, own_id = byte(ram.map), memory.read(ram.trainer_id, 2)
        all_fainted = bool(members) and not any(member[1] or member[2] for member in members)
        caught = byte(ram.caught_species) if byte(ram.battle_kind) in (_ORDINARY_BATTLE, _SAFARI_BATTLE) else 0
        story = (*map(memory.flag, _STORY_FLAGS), byte(ram.ship_rival_stage) >= _SHIP_RIVAL_BEATEN)
        return Snapshot(
            area=area,
            place=map_name(area),
            landmark=_LANDMARKS.get(area, ""),
            achievements=self._achievements(byte(ram.badges), memory.item_numbers, story),
            championships=byte(ram.hall_of_fame_count),
            party={member[_DNA]: self._name(member[0]) for member in members},
            traded=frozenset(member[_DNA] for member in members if member[_TRAINER_ID] != own_id),
            owned=self._owned(memory.dex_owned),
            caught=self._name(caught) if caught else "",
            # The first fight may be lost without a black-out. The poison flag lasts until the next step.
            all_fainted=(all_fainted and area != _OAKS_LAB) or byte(ram.poison_blackout) == _POISONED_OUT,
            in_battle=memory.in_battle,
            money=memory.money,
        )

    def blacked_out(self, before: Snapshot, now: Snapshot) -> bool:
        return not before.all_fainted and (now.all_fainted or lost_unseen(before, now))

    def _species_in(self, dex: int) -> frozenset[str]:
        numbered = self._tables.species_by_dex_number.items()
        return frozenset(self._name(species) for number, species in numbered if dex >> (number - 1) & 1)

    def _achieved(self, badges: int, bag: bytes, story: tuple[bool, ...]) -> list[Event]:
        items = map(self._tables.item, sorted(set(bag)))
        return [
            *(Event("badge", f"{badge} Badge") for index, badge in enumerate(BADGES) if badges >> index & 1),
            *(Event("hm" if item.move else "item", str(item)) for item in items if item.key),
            *compress((*_STORY_FLAGS.values(), Event("rival", "S.S. Anne")), story),
        ]
