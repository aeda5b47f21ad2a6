"""The towns that can be flown to, and where they are on the Fly map."""

from functools import cached_property

from linkcable.games.overworld.area import Cell
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps.atlas import Atlas
from linkcable.games.pokemon.gen3.maps.names import current_map

_HOENN_TOWNS, _FIRST_HOENN_FLAG, _HOENN_CURSOR = 16, 0x86F, (1, 2)
_LEAGUE, _LEAGUE_FLAG, _FRONTIER, _FRONTIER_FLAG = 0x100A, 0x8B4, 0x1A0E, 0x8A8
_KANTO_FLAGS = {0x300 + number: 0x890 + number for number in range(11)}
_KANTO_FLAGS |= {0x30C + number: 0x89B + number for number in range(7)} | {0x316: 0x8A2, 0x31C: 0x8A3}
_CENTER_SECTIONS = {0x316: 0x63, 0x31C: 0x64}
_KANTO_PAGES = (
    "sRegionMapSections_Kanto",
    "sRegionMapSections_Sevii123",
    "sRegionMapSections_Sevii45",
    "sRegionMapSections_Sevii67",
)
_PAGE_WIDTH, _PAGE_HEIGHT = 22, 15


class FlyMap:
    def __init__(self, bus: Bus, atlas: Atlas) -> None:
        self._bus, self._atlas = bus, atlas

    @cached_property
    def _flags(self) -> dict[int, int]:
        if not self._bus.is_emerald:
            return _KANTO_FLAGS
        towns = sorted(range(_HOENN_TOWNS), key=self._section)
        flags = {town: _FIRST_HOENN_FLAG + self._section(town) for town in towns}
        return flags | {_LEAGUE: _LEAGUE_FLAG, _FRONTIER: _FRONTIER_FLAG}

    def _section(self, area: int) -> int:
        return self._atlas.section_and_type(area)[0]

    def visited(self) -> list[int]:
        flags = self._bus.flags
        return [town for town, flag in self._flags.items() if flags >> flag & 1]

    def towns(self) -> list[int]:
        """FireRed shows only the mainland or the group of islands where the player is."""
        if self._bus.is_emerald:
            return self.visited()
        page = self._page(self._section(current_map(self._bus)))
        return [town for town in self.visited() if self._page(self._section(town)) == page]

    def _page(self, section: int) -> bytes:
        """Its towns and routes, and then its dungeons."""
        pages = [self._bus.rom_bytes(self._bus.symbols[name], 2 * _PAGE_WIDTH * _PAGE_HEIGHT) for name in _KANTO_PAGES]
        return next((page for page in pages if section in page), pages[0])

    def cell(self, town: int) -> Cell:
        if not self._bus.is_emerald:
            section = _CENTER_SECTIONS.get(town) or self._section(town)
            y, x = divmod(self._page(section).index(section), _PAGE_WIDTH)
            return x, y
        x, y, _, height = self._atlas.unpack("4B", self._bus.symbols["gRegionMapEntries"] + 8 * self._section(town))
        # The top of Ever Grande City is the League.
        return x + _HOENN_CURSOR[0], y + _HOENN_CURSOR[1] + (0 if town == _LEAGUE else height - 1)
