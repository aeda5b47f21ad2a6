"""Turns a map's data into an `Area`: a sign for each tile, and the exits."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import LEDGES, Cell, Chore, Exit, Spot, Tile
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps import behaviours, puzzles
from linkcable.games.pokemon.gen3.maps.atlas import (
    DIVE_LINK,
    DYNAMIC,
    FACINGS,
    LEVEL_SHIFT,
    SOLID,
    SURFACE_LINK,
    Atlas,
    Ground,
    MapData,
    MapType,
    Warp,
)
from linkcable.games.pokemon.gen3.maps.names import map_name
from linkcable.games.pokemon.gen3.maps.scripts import Op, Scripts
from linkcable.games.pokemon.gen3.maps.terrain import ANY_LEVEL, BOTH_LEVELS, SHORE_LEVEL, Terrain

_HAS_GATES = re.compile("Gym|Silph|Mansion|Rocket|Victory Road|New Mauville|Trick House Puzzle")
"""Elsewhere, a wall that a script can open is a secret."""
_SWITCH_VARIABLE, _ON_ENTERING = 0x8000, (1, 5)
_MAUVILLE_GYM = 0x0A00


class MapState(NamedTuple):
    """All that can differ between two looks at a map."""

    ground: Ground
    door: Spot | None = None
    """Where a warp leads that scripts point, such as an elevator's door."""
    dive: Spot | None = None
    fixed: frozenset[Spot] = frozenset()
    turnstiles: tuple[puzzles.Turnstile, ...] = ()


class Surveyor:
    def __init__(self, bus: Bus, atlas: Atlas, scripts: Scripts) -> None:
        self._bus, self._atlas, self._scripts = bus, atlas, scripts
        self.kinds = behaviours.EMERALD if bus.is_emerald else behaviours.FIRERED
        self.gates = cache(self._gates)

    def area(self, number: int, state: MapState) -> Terrain:
        data, ground = self._atlas.map(number), state.ground
        dives = list(self._dives(data, state))
        exits = [*self._warps(data, state), *self._edges(data, ground), *self._holes(data, ground), *dives]
        switches = self._switches(data)
        signs = dict.fromkeys(switches, Tile.SWITCH) | {way.at[1:]: Tile.DEEP_WATER for way in dives}

        signs |= {cell: sign for cell, sign in self.gates(number).items() if ground.cell(*cell) & SOLID}
        notes = puzzles.arrow_notes(self._scripts, data, ground) if self._bus.is_emerald else []
        return Terrain(
            number,
            self._rows(data, ground, signs),
            [*exits, *self._floors(data, ground)],
            dark=data.is_cave,
            notes=[puzzles.TURNSTILE_NOTE] if state.turnstiles else notes,
            atlas=self._atlas,
            kinds=self.kinds,
            ground=ground,
            fixed=state.fixed,
            turnstiles=frozenset(step for one in state.turnstiles for step in one.crossings()),
            switches_are_puzzles=bool(switches),
            is_underwater=data.type == MapType.UNDERWATER,
        )

    def _rows(self, data: MapData, ground: Ground, special: dict[Cell, Tile]) -> list[str]:
        tiles, is_underwater = self.kinds.tiles, data.type == MapType.UNDERWATER

        @cache
        def sign(behaviour: int, solid: int, level: int) -> str:
            tile = tiles.get(behaviour)
            if solid:
                return tile if tile and (tile in LEDGES or tile is Tile.COUNTER) else Tile.WALL
            if tile and not (is_underwater and tile is Tile.WATER):
                return tile
            return Tile.BRIDGE if level == BOTH_LEVELS else Tile.PLATFORM if level > SHORE_LEVEL else Tile.FLOOR

        cells = zip(ground.behaviours, ground.cells, strict=True)
        signs = [sign(behaviour, cell & SOLID, cell >> LEVEL_SHIFT) for behaviour, cell in cells]
        for index, cell in enumerate(ground.cells):
            if cell >> LEVEL_SHIFT == ANY_LEVEL and signs[index] == Tile.FLOOR:
                y, x = divmod(index, ground.width)
                near = [ground.cell(x + way.dx, y + way.dy) for way in Direction]
                if any(SHORE_LEVEL < one >> LEVEL_SHIFT < BOTH_LEVELS and not one & SOLID for one in near):
                    signs[index] = Tile.STEPS
        for (x, y), tile in special.items():
            if ground.holds(x, y):
                signs[y * ground.width + x] = tile
        return ["".join(signs[start : start + ground.width]) for start in range(0, len(signs), ground.width)]

    def _gates(self, number: int) -> dict[Cell, Tile]:
        """The tiles that a script can open, with their sign for while they are shut."""
        data, name = self._atlas.map(number), map_name(self._bus, number)
        if not _HAS_GATES.search(name) or name == "Mossdeep Gym":
            return {}
        ground, changes = self._atlas.plain_ground(number), self._tile_changes(self._scripts.of_map(data))
        # One script may serve all floors of a building, but what runs on entering is about this one.
        own = self._tile_changes(address for when, address in data.scripts if when in _ON_ENTERING) or changes
        opened = {cell for cell, solid in changes if not solid}
        cells = {cell for cell, _ in own if cell in opened or not ground.cell(*cell) & SOLID}
        locks = {(sign.x, sign.y) for sign in data.signs} if name.startswith("Silph") else set()
        return {cell: Tile.LOCKED_DOOR if cell in locks else Tile.GATE for cell in cells}

    def _tile_changes(self, scripts: Iterable[int]) -> set[tuple[Cell, bool]]:
        rows = (one.unpack("4H") for script in scripts for one in self._scripts.find(script, Op.SET_TILE))
        return {((x, y), bool(solid)) for x, y, _, solid in rows}

    def _switches(self, data: MapData) -> list[Cell]:
        if not self._bus.is_emerald or not _HAS_GATES.search(map_name(self._bus, data.id)):
            return []
        find = self._scripts.find
        return [
            (x, y)
            for x, y, script in data.triggers
            if data.id == _MAUVILLE_GYM or find(script, Op.SET_TILE, Op.MOVE_STATUES)
        ]

    def landing(self, spot: Spot) -> Spot:
        """Where a warp to this tile leaves the player."""
        if spot.area not in self._atlas.ids:
            return spot
        arrival = self._scripts.arrival(self._atlas.map(spot.area))
        behaviour = self._atlas.behaviour_at(arrival.layout, spot.x, spot.y, arrival.tiles)
        way = self.kinds.steps_out.get(behaviour)
        return spot.beside(way) if way else spot

    def far_end(self, warp: Warp) -> Spot | None:
        warps = self._atlas.map(warp.to_map).warps if warp.to_map in self._atlas.ids else ()
        return Spot(warp.to_map, *warps[warp.to_warp][:2]) if warp.to_warp < len(warps) else None

    def _warps(self, data: MapData, state: MapState) -> Iterator[Exit]:
        for warp in {(warp.x, warp.y): warp for warp in reversed(data.warps)}.values():
            behaviour = state.ground.behaviour(warp.x, warp.y)
            push, kind = self.kinds.pushed_warps.get(behaviour), self.kinds.warps.get(behaviour)
            end = state.door if warp.to_map == DYNAMIC else self.far_end(warp)
            if (push or kind) and (behaviour == behaviours.DOOR or not state.ground.cell(warp.x, warp.y) & SOLID):
                yield Exit(Spot(data.id, warp.x, warp.y), kind or "door", end and self.landing(end), push)
        for x, y, script in data.triggers:
            for command in self._scripts.find(script, Op.WARP_BY_PAD):
                yield Exit(Spot(data.id, x, y), "warp pad", command.spot)

    def _edges(self, data: MapData, ground: Ground) -> Iterator[Exit]:
        for direction in dict.fromkeys(FACINGS[link.side] for link in data.links if link.side in FACINGS):
            xs = range(ground.width) if direction.dy else [0 if direction.dx < 0 else ground.width - 1]
            ys = range(ground.height) if direction.dx else [0 if direction.dy < 0 else ground.height - 1]
            for spot in (Spot(data.id, x, y) for x in xs for y in ys if not ground.cell(x, y) & SOLID):
                to = self._atlas.beyond(spot, direction)
                there = to and self._atlas.plain_ground(to.area)
                if (
                    to
                    and there
                    and (
                        not there.cell(to.x, to.y) & SOLID
                        or behaviours.JUMPS.get(there.behaviour(to.x, to.y)) is direction
                    )
                ):
                    yield Exit(spot, "edge", to, direction)

    def _holes(self, data: MapData, ground: Ground) -> Iterator[Exit]:
        """A floor that breaks drops the player on the same tile of the map below."""
        kinds = {behaviours.CRACKED_ICE: "cracked floor"}
        if self._bus.is_emerald:
            kinds |= {behaviours.CRACKED_FLOOR: "cracked floor", behaviours.HOLE: "broken floor"}
        if kinds.keys().isdisjoint(ground.behaviours):
            return
        falls = (
            one for script in self._scripts.of_map(data) for one in self._scripts.find(script, Op.FALL, Op.POINT_HOLES)
        )
        below = next((fall.spot.area for fall in falls if fall.spot.area in self._atlas.ids), None)
        for index, behaviour in enumerate(ground.behaviours):
            if behaviour in kinds and not ground.cells[index] & SOLID:
                y, x = divmod(index, ground.width)
                yield Exit(Spot(data.id, x, y), kinds[behaviour], None if below is None else Spot(below, x, y))

    def _dives(self, data: MapData, state: MapState) -> Iterator[Exit]:
        is_below = data.type == MapType.UNDERWATER
        other = next(
            (link.to_map for link in data.links if link.side == (SURFACE_LINK if is_below else DIVE_LINK)), None
        )
        if other is None and not state.dive:
            return
        ground, there = state.ground, None if other is None else self._atlas.plain_ground(other)
        for index, behaviour in enumerate(ground.behaviours):
            y, x = divmod(index, ground.width)
            fits = behaviour not in behaviours.NO_SURFACING if is_below else behaviour in self.kinds.deep
            if fits and not ground.cells[index] & SOLID and not (there and there.cell(x, y) & SOLID):
                to = state.dive if other is None else Spot(other, x, y)
                yield Exit(Spot(data.id, x, y), "surface" if is_below else "dive", to, chore=Chore.DIVE)

    def _floors(self, data: MapData, ground: Ground) -> Iterator[Exit]:
        """An elevator's panel points the door at a floor for each entry of its menu."""
        for sign in (sign for sign in data.signs if self._scripts.find(sign.script, Op.POINT_DOOR)):
            panel = Spot(data.id, sign.x, sign.y)
            push = next((way for way in Direction if not ground.cell(*panel.beside(way, -1)[1:]) & SOLID), None)
            commands = self._scripts.all_of(sign.script)
            for test, jump in pairwise(commands):
                if push and test.op == Op.COMPARE and jump.op == Op.GOTO_IF:
                    variable, choice = test.unpack("HH")
                    floors = {one.spot for one in self._scripts.find(jump.target, Op.POINT_DOOR)}
                    if variable == _SWITCH_VARIABLE and len(floors) == 1:
                        yield Exit(panel.beside(push, -1), "elevator", self.landing(*floors), push, choice=choice)
