"""Noting the maps and exits as the player uses them."""

from linkcable.console.protocol import Probe
from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.gameboy.visits import BlockVisits
from linkcable.games.pokemon.gen2.maps.atlas import Atlas
from linkcable.games.pokemon.gen2.memory import Gen2Memory


class Visits(BlockVisits):
    def __init__(self, knowledge: dict[str, str], probe: Probe, memory: Gen2Memory, atlas: Atlas) -> None:
        super().__init__(knowledge)
        self._memory, self._atlas = memory, atlas
        probe.watch(*memory.tables.rom.map_loads, self.note_map)
        probe.watch(*memory.tables.rom.warp_starts, self._note_warp)

    def towns(self) -> list[int]:
        """Those of both regions whose place for landing the player has been to."""
        visited = self._memory.bits(self._memory.ram.towns_visited, 4)
        return [area for flag, area in self._atlas.fly_points if visited >> flag & 1]

    def note_map(self) -> None:
        memory = self._memory
        if memory.playing and memory.spot.area in self._atlas.names:
            self.note_area(memory.spot.area, memory.read(memory.ram.trainer_id, 2).hex(), self.towns)

    def note_blocks(self, area: int, blocks: bytes) -> None:
        data = self._atlas.map(area)
        cut = self._atlas.regrowing(data) if blocks != data.blocks else ()
        self._keep_blocks(f"blocks {area}", data.blocks, blocks, cut)

    def blocks(self, area: int) -> bytes:
        return self._kept_blocks(f"blocks {area}", self._atlas.map(area).blocks)

    def _note_warp(self) -> None:
        spot = self._memory.spot
        warps = self._atlas.map(spot.area).warps if spot.area in self._atlas.names else []
        if warp := next((warp for warp in warps if (warp.x, warp.y) == spot[1:]), None):
            self.note_exit(spot)
            end = self._atlas.end_of(warp)
            if end:
                self.note_exit(Spot(warp.to_map, end.x, end.y))
