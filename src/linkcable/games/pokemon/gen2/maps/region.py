"""Johto and Kanto as they stand now, and single steps in them."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Area, Cell, Chore, Move, Spot, Thing, Tile
from linkcable.games.pokemon.gameboy.links import Warp
from linkcable.games.pokemon.gameboy.region import AREAS_KEPT, BlockRegion
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen2.controls.cursor import Cursor
from linkcable.games.pokemon.gen2.controls.gear import MAP
from linkcable.games.pokemon.gen2.controls.pad import Gen2Pad
from linkcable.games.pokemon.gen2.maps.atlas import WAY_BACK, Atlas, MapData
from linkcable.games.pokemon.gen2.maps.terrain import ICE, MapState, Surveyor
from linkcable.games.pokemon.gen2.maps.things import Things
from linkcable.games.pokemon.gen2.maps.visits import Visits
from linkcable.games.pokemon.gen2.rules import FIELD_MOVES
from linkcable.games.pokemon.model import Offer, Purpose

_FIELD_MOVES = {move.purpose: move for move in FIELD_MOVES if move.purpose}
_STRENGTH_IS_ON, _DARKNESS = 0x01, 0xFF
_PUSH_FRAMES, _BOULDER_FRAMES = 40, 36
_JOHTO_TOWNS = 12
_INVISIBLE_FLOOR, _CONTEST_GROUNDS = "Ecruteak Gym", "Contest Grounds"


class Johto(BlockRegion):
    direct_chores = (Chore.CUT, Chore.SURF, Chore.SMASH, Chore.WHIRLPOOL, Chore.WATERFALL, Purpose.PUSH)

    def __init__(self, pad: Gen2Pad, cursor: Cursor, atlas: Atlas, knowledge: dict[str, str]) -> None:
        self._pad, self._cursor, self._memory, self._atlas = pad, cursor, pad.memory, atlas
        self._visits = Visits(knowledge, pad.probe, pad.memory, atlas)
        self._things = Things(pad.memory, atlas, self._visits)
        super().__init__(pad, self._visits, pad.memory.read, pad.memory.ram.blocks)
        self._survey = lru_cache(AREAS_KEPT)(Surveyor(atlas).area)
        self._has_ice = lru_cache(None)(lambda area: any(kind in row for row in atlas.ground(area) for kind in ICE))

    def here(self) -> Spot:
        return self._memory.spot

    def name(self, area: int) -> str:
        return self._atlas.names.get(area, f"Map {area}")

    def outdoors(self) -> Collection[int]:
        return self._atlas.outdoors

    def is_room(self, area: int) -> bool:
        doors = [way for way, *_ in self.area(area).doorways if way.to and way.to.area in self._atlas.outdoors]
        return len(doors) == 1 and self._atlas.map(area).is_indoors

    def centers(self) -> Collection[int]:
        return self._centers

    @cached_property
    def _centers(self) -> frozenset[int]:
        return frozenset(area for area, name in self._atlas.names.items() if name.endswith("Pokémon Center"))

    def towns(self) -> Sequence[int]:
        """Those of the region that the player is in. Kanto's open up once its last, the League's, is reached."""
        points, visited = [area for _, area in self._atlas.fly_points], self._visits.towns()
        johto, kanto = points[:_JOHTO_TOWNS], points[_JOHTO_TOWNS:]
        return [town for town in (kanto if self._is_in_kanto() and kanto[-1] in visited else johto) if town in visited]

    def town_map(self) -> dict[int, dict[Direction, int]] | None:
        if MAP not in self._cursor.gear.cards and self._pad.waiting is not Wait.TOWN_MAP:
            return None
        in_kanto = self._is_in_kanto()
        maps = sorted(map(self._atlas.map, self._atlas.outdoors), key=lambda data: (data.landmark, data.id))
        shown = (data for data in maps if data.connections and self._is_of_kanto(data) == in_kanto)
        return {data.id: {side.direction: side.to_map for side in data.connections} for data in shown}

    def _is_in_kanto(self) -> bool:
        """The Centers of both regions share one upper floor, which lies wherever the player came from."""
        memory, atlas = self._memory, self._atlas
        areas = (self.here().area, memory.number(memory.ram.way_back + 1, 2))
        placed = (atlas.map(area) for area in areas if area in atlas.names and atlas.map(area).landmark)
        return next(map(self._is_of_kanto, placed), False)

    def _is_of_kanto(self, data: MapData) -> bool:
        return data.landmark >= self._atlas.map(self._atlas.fly_points[_JOHTO_TOWNS][1]).landmark

    def wild_spots(self, area: int) -> Collection[Spot]:
        """Caves have them on every floor tile but an exit. Water counts only for one who is surfing."""
        on_land, in_water = (area in habitat for habitat in self._atlas.habitats)
        if self._memory.in_contest:
            on_land, in_water = self.name(area) == _CONTEST_GROUNDS, False
        tiles = [Tile.GRASS, *([Tile.FLOOR] if self._atlas.map(area).is_cave else [])] if on_land else []
        if in_water and self._memory.vehicle == "surfing":
            tiles.append(Tile.WATER)
        return self._spots_but_exits(area, tiles) if tiles else ()

    def in_the_dark(self) -> bool:
        return self._memory.byte(self._memory.ram.palettes) == _DARKNESS

    def area(self, area: int) -> Area:
        if area not in self._atlas.names:
            raise WrongCall(f"Map {area} is not one of this game's. Only press works here.")
        memory, data, way_back = self._memory, self._atlas.map(area), None
        is_here = area == memory.spot.area
        if is_here and any(warp.to_warp == WAY_BACK for warp in data.warps):
            way_back = Warp(0, 0, memory.byte(memory.ram.way_back), memory.number(memory.ram.way_back + 1, 2))
        stoppers = (
            frozenset(one.at[1:] for one in self.things(area) if one.solid) if self._has_ice(area) else frozenset()
        )
        if is_here:
            blocks = self._blocks_here(area, data.width, len(data.blocks), is_in_memory=not self.is_interrupted())
        else:
            blocks = self._visits.blocks(area)
        return self._survey(area, MapState(blocks, way_back, stoppers, self._unseen_holes(data)))

    def _unseen_holes(self, data: MapData) -> frozenset[Cell]:
        if self.name(data.id) != _INVISIBLE_FLOOR:
            return frozenset()
        holes = (Spot(data.id, warp.x, warp.y) for warp in data.warps if warp.to_map == data.id)
        return frozenset(hole[1:] for hole in holes if not self._visits.used(hole))

    def closed_gates(self) -> frozenset[Spot]:
        here = self.here().area
        return self.area(here).spots_of(Tile.GATE) if here in self._atlas.names else frozenset()

    def things(self, area: int) -> Sequence[Thing]:
        return self._things.on(area) if area in self._atlas.names else ()

    def stock(self) -> Sequence[Offer]:
        return self._things.stock(self.here().area)

    def abilities(self) -> Collection[str]:
        party, badges = self._memory.party, self._memory.badges
        able = {purpose for purpose, move in _FIELD_MOVES.items() if move.user(party, badges) is not None}
        here = self.here().area
        if here in self._atlas.names and self._atlas.map(here).dark and not self.in_the_dark():
            able.add(Chore.LIGHT)  # The light lasts until the way out.
        return {*able, Chore.RIDE}

    def need(self, chore: str) -> str:
        return _FIELD_MOVES[chore].need if chore in _FIELD_MOVES else "opening by a switch, a key or a won battle"

    def is_interrupted(self) -> bool:
        return self._pad.waits.interrupted()

    def operate(self, chore: str, move: Move) -> bool:
        """The game offers each field move to one who presses A at its place."""
        self._cursor.press(Button.A)
        if chore == Chore.RIDE:
            return True
        if not self._cursor.offers("YES"):
            return False
        self._cursor.choose("YES")
        return True

    def can_push(self) -> bool:
        return bool(self._memory.byte(self._memory.ram.field_flags) & _STRENGTH_IS_ON)

    def push(self, direction: Direction) -> bool:
        here = self.here()
        for _ in range(_PUSH_FRAMES // 2):
            self._pad.hold(direction.button, 2)
            if all(thing.at != here.beside(direction) for thing in self.things(here.area)):
                self._pad.rest(_BOULDER_FRAMES)
                return True
        return False
