"""What the regions of both generations do alike."""

from collections.abc import Collection, Iterable

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Exit, Spot, Thing, Tile
from linkcable.games.pokemon.gameboy.memory import Read
from linkcable.games.pokemon.gameboy.pad import Pad
from linkcable.games.pokemon.gameboy.visits import BlockVisits
from linkcable.games.pokemon.model import Service
from linkcable.games.pokemon.ports import Region

AREAS_KEPT = 256  # Routes cross the same maps again and again. With the moves that they remember, all take 25 MB.

_BORDER_BLOCKS = 3
_IN_A_CENTER = {Service.HEALING: "nurse", Service.BOXES: "PC", Service.STORED_ITEMS: "PC"}
_ELSEWHERE = {Service.STORED_ITEMS: "item PC"}
"""Outside the Centers, a nurse's sprite or a PC can be one that doesn't serve."""


class BlockRegion(Region):
    """Its maps are made of blocks, and the current one's are in memory, inside a border."""

    def __init__(self, pad: Pad, visits: BlockVisits, read: Read, blocks_address: int) -> None:
        self._legs, self._noted, self._read, self._blocks_address = pad, visits, read, blocks_address
        self._last_seen: dict[int, bytes] = {}

    def visited(self) -> Collection[int]:
        return self._noted.visited

    def shunned(self) -> Collection[Spot]:
        return self._noted.turned_back

    def tried(self, way: Exit) -> bool:
        return super().tried(way) if way.kind in ("edge", "elevator") else self._noted.used(way.at)

    def note_visit(self) -> None:
        self._noted.note_map()

    def note_name(self, person: Thing, name: str) -> None:
        self._noted.note_name(person.at.area, person.key, name)

    def note_turned_back(self, spot: Spot) -> None:
        self._noted.note_turned_back(spot)

    def forget(self) -> None:
        self._last_seen = {}
        self._noted.forget()

    def provider(self, service: Service) -> Thing | None:
        here = self.here().area
        givers = _IN_A_CENTER if here in self.centers() else _ELSEWHERE
        name = "clerk" if service is Service.SHOP else givers.get(service)
        return next((thing for thing in self.things(here) if thing.name == name), None)

    def facing(self) -> Direction:
        return self._legs.facing

    def face(self, direction: Direction) -> None:
        self._legs.face(direction)

    def step(self, direction: Direction) -> bool:
        return self._legs.step(direction)

    def _spots_but_exits(self, area: int, tiles: Iterable[Tile]) -> set[Spot]:
        ground = self.area(area)
        return {spot for tile in tiles for spot in ground.spots_of(tile)} - {way.at for way in ground.exits}

    def _blocks_here(self, area: int, width: int, count: int, *, is_in_memory: bool) -> bytes:
        """Battles and some screens borrow the memory that holds the map. Meanwhile it is as it was last seen."""
        if is_in_memory:
            stride = width + 2 * _BORDER_BLOCKS
            rows = self._read(self._blocks_address + _BORDER_BLOCKS * (stride + 1), stride * (count // width))
            self._last_seen = {area: b"".join(rows[at : at + width] for at in range(0, len(rows), stride))}
            self._noted.note_blocks(area, self._last_seen[area])
        return self._last_seen.get(area) or self._noted.blocks(area)
