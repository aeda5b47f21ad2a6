"""Where the player has been: the maps, as last seen, and the exits that were used."""

from linkcable.console.protocol import Probe
from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.gameboy.links import Warp
from linkcable.games.pokemon.gameboy.visits import BlockVisits
from linkcable.games.pokemon.gen1.maps.atlas import Atlas
from linkcable.games.pokemon.gen1.maps.names import map_name
from linkcable.games.pokemon.gen1.memory import Gen1Memory, StoryFlag


class Visits(BlockVisits):
    def __init__(self, knowledge: dict[str, str], probe: Probe, memory: Gen1Memory, atlas: Atlas) -> None:
        super().__init__(knowledge)
        self._memory, self._atlas = memory, atlas
        rom = memory.tables.rom
        probe.watch(*rom.map_loads, self.note_map)
        for site in rom.warp_starts:
            probe.watch(*site, self._note_exit)

    def note_map(self) -> None:
        memory = self._memory
        if memory.playing and self._atlas.has(memory.spot.area):
            self.note_area(memory.spot.area, memory.read(memory.ram.trainer_id, 2).hex(), lambda: memory.towns)

    def note_blocks(self, area: int, blocks: bytes) -> None:
        data, tables = self._atlas.map(area), self._memory.tables
        cut = set(tables.rows(tables.rom.cut_blocks, 2)) if blocks != data.blocks and data.tileset.has_trees else ()
        self._keep_blocks(self._blocks_key(area), data.blocks, blocks, cut)

    def blocks(self, area: int) -> bytes:
        return self._kept_blocks(self._blocks_key(area), self._atlas.map(area).blocks)

    def _blocks_key(self, area: int) -> str:
        # One switch moves the gates of all the mansion's floors.
        switched = map_name(area).startswith("Pokémon Mansion") and self._memory.flag(StoryFlag.MANSION_SWITCH)
        return f"blocks {area} switched" if switched else f"blocks {area}"

    def _note_exit(self) -> None:
        spot = self._memory.spot
        if not self._atlas.has(spot.area):
            return
        data = self._atlas.map(spot.area)
        live = self._memory.read(self._memory.ram.warps, 4 * len(data.warps))  # An elevator's change.
        warps = (Warp(*live[start : start + 4]) for start in range(0, len(live), 4))
        warp = next((warp for warp in warps if (warp.x, warp.y) == spot[1:]), None)
        if warp or data.tile(spot.x, spot.y) in data.tileset.holes:
            self.note_exit(spot)
        if warp and (end := self._atlas.destination(spot.area, warp)):
            self.note_exit(Spot(end[0], end[1].x, end[1].y))
