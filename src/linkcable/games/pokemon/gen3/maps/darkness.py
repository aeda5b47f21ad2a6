"""How far the player sees in a dark place, and what they have seen there."""

from linkcable.games.overworld.area import Spot
from linkcable.games.overworld.visits import Visits
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps.atlas import Atlas

_LEVEL = 0x30
_SIGHT = {2: 4, 3: 3, 4: 3, 5: 2, 6: 2}
"""In Emerald, in tiles, by the level. At level 1, which Flash gives, nearly the whole screen is lit."""


class Darkness:
    def __init__(self, bus: Bus, atlas: Atlas, visits: Visits) -> None:
        self._bus, self._atlas, self._visits = bus, atlas, visits

    @property
    def _level(self) -> int:
        block = self._bus.world_block
        return self._bus.u8(block + _LEVEL) if block else 0

    @property
    def is_dark(self) -> bool:
        return self._level > 1

    def look_round(self, here: Spot) -> None:
        if not self.is_dark or here.area not in self._atlas.ids:
            return
        sight = _SIGHT.get(self._level, 1) if self._bus.is_emerald else 1
        ground, reach = self._atlas.plain_ground(here.area), range(-sight, sight + 1)
        lit = ((here.x + dx, here.y + dy) for dx in reach for dy in reach if dx * dx + dy * dy <= sight * sight + 1)
        self._visits.note_glimpses(here.area, sum(1 << y * ground.width + x for x, y in lit if ground.holds(x, y)))

    def glimpsed(self, here: Spot) -> set[Spot]:
        self.look_round(here)
        width, bits = self._atlas.plain_ground(here.area).width, f"{self._visits.glimpses(here.area):b}"[::-1]
        return {Spot(here.area, index % width, index // width) for index, bit in enumerate(bits) if bit == "1"}
