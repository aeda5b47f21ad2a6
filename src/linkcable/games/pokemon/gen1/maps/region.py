"""Kanto as it stands now, and single steps in it."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Area, Chore, Move, Spot, Thing, Tile
from linkcable.games.pokemon.gameboy.cursor import Style
from linkcable.games.pokemon.gameboy.region import AREAS_KEPT, BlockRegion
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen1.controls.cursor import Cursor
from linkcable.games.pokemon.gen1.controls.pad import Gen1Pad
from linkcable.games.pokemon.gen1.controls.waits import BOULDER_MOVES
from linkcable.games.pokemon.gen1.maps.atlas import Atlas
from linkcable.games.pokemon.gen1.maps.names import CENTERS, OUTDOORS, map_name
from linkcable.games.pokemon.gen1.maps.terrain import DARK_MAPS, MapState, Surveyor
from linkcable.games.pokemon.gen1.maps.things import Things
from linkcable.games.pokemon.gen1.maps.tilesets import TilesetId
from linkcable.games.pokemon.gen1.maps.visits import Visits
from linkcable.games.pokemon.gen1.memory import StoryFlag, Vehicle
from linkcable.games.pokemon.gen1.rules import FIELD_MOVES
from linkcable.games.pokemon.model import Offer

_FIELD_MOVES = {move.purpose: move for move in FIELD_MOVES if move.purpose}
_CARD_KEY, _LIFT_KEY, _TOWN_MAP = 0x30, 0x4A, 0x05
_STRENGTH_IS_ON = 0x01
_PUSH_FRAMES = 40


class Kanto(BlockRegion):
    def __init__(self, pad: Gen1Pad, cursor: Cursor, knowledge: dict[str, str]) -> None:
        self._pad, self._cursor, self._memory = pad, cursor, pad.memory
        self._atlas = Atlas(pad.memory.tables)
        self._visits = Visits(knowledge, pad.probe, pad.memory, self._atlas)
        self._things = Things(pad.memory, self._atlas, self._visits)
        super().__init__(pad, self._visits, pad.memory.read, pad.memory.ram.blocks)
        self._survey = lru_cache(AREAS_KEPT)(Surveyor(self._atlas).area)

    def here(self) -> Spot:
        return self._memory.spot

    def name(self, area: int) -> str:
        return map_name(area)

    def outdoors(self) -> Collection[int]:
        return OUTDOORS

    def centers(self) -> Collection[int]:
        return CENTERS

    def towns(self) -> Sequence[int]:
        return self._memory.towns

    def town_map(self) -> dict[int, dict[Direction, int]] | None:
        if not self._memory.carries(_TOWN_MAP) and self._pad.waiting is not Wait.TOWN_MAP:
            return None
        maps = map(self._atlas.map, filter(self._atlas.has, OUTDOORS))
        return {data.id: {side.direction: side.to_map for side in data.connections} for data in maps}

    def wild_spots(self, area: int) -> Collection[Spot]:
        """Caves and buildings have them on every floor tile but an exit. Water counts only for one who is surfing."""
        on_land, on_water = self._atlas.wild_rates(area) if self._atlas.has(area) else (0, 0)
        in_the_open = area in OUTDOORS or self._atlas.map(area).tileset.id == TilesetId.FOREST
        tiles = ([Tile.GRASS] if in_the_open else [Tile.FLOOR, Tile.PLATFORM]) if on_land else []
        if on_water and self._memory.byte(self._memory.ram.vehicle) == Vehicle.SURF:
            tiles.append(Tile.WATER)
        return self._spots_but_exits(area, tiles) if tiles else ()

    def in_the_dark(self) -> bool:
        return bool(self._memory.byte(self._memory.ram.darkness))

    def area(self, area: int) -> Area:
        memory = self._memory
        if not self._atlas.has(area):
            raise WrongCall(f"Map {area} is not one of this game's. Only press works here.")
        door = None
        if area == memory.spot.area:
            data, is_shown = self._atlas.map(area), not memory.in_battle and not memory.byte(memory.ram.text_open) & 1
            blocks = self._blocks_here(area, data.width, len(data.blocks), is_in_memory=is_shown)
            if self._atlas.floors(area):
                door = memory.byte(memory.ram.warps + 2), memory.byte(memory.ram.warps + 3)
        else:
            blocks = self._visits.blocks(area)
        currents = map_name(area).startswith("Seafoam") and not (
            memory.flag(StoryFlag.FIRST_SEAFOAM_DAM_BOULDER) and memory.flag(StoryFlag.SECOND_SEAFOAM_DAM_BOULDER)
        )
        return self._survey(area, MapState(blocks, currents, door))

    def closed_gates(self) -> frozenset[Spot]:
        here = self.here().area
        return self.area(here).spots_of(Tile.GATE) if self._atlas.has(here) else frozenset()

    def things(self, area: int) -> Sequence[Thing]:
        return self._things.on(area)

    def stock(self) -> Sequence[Offer]:
        return self._things.stock(self.here().area)

    def abilities(self) -> Collection[str]:
        party, badges = self._memory.party, self._memory.badges
        able = {purpose for purpose, move in _FIELD_MOVES.items() if move.user(party, badges) is not None}
        if self._memory.carries(_CARD_KEY):
            able.add(Chore.UNLOCK)
        if self._memory.carries(_LIFT_KEY) or not map_name(self.here().area).startswith("Rocket Hideout"):
            able.add(Chore.RIDE)
        if self.here().area in DARK_MAPS and not self.in_the_dark():  # The light lasts until the way out.
            able.add(Chore.LIGHT)
        return able

    def need(self, chore: str) -> str:
        if chore in _FIELD_MOVES:
            return _FIELD_MOVES[chore].need
        return "opening by a switch, a quiz machine or a won battle" if chore == Chore.OPEN else "a key"

    def is_interrupted(self) -> bool:
        return self._pad.waits.interrupted()

    def operate(self, chore: str, move: Move) -> bool:
        self._pad.tap(Button.A)
        self._pad.advance()
        if chore == Chore.UNLOCK:
            return True
        if not move.to or not self._cursor.is_open(Style.LIST):
            return False
        self._cursor.choose([floor.to_map for floor in self._atlas.floors(move.onto.area)].index(move.to.area))
        return True

    def can_push(self) -> bool:
        return bool(self._memory.byte(self._memory.ram.field_flags) & _STRENGTH_IS_ON)

    def push(self, direction: Direction) -> bool:
        for _ in range(_PUSH_FRAMES // 2):
            self._pad.hold(direction.button, 2)
            if self._memory.byte(self._memory.ram.boulder_flags) & BOULDER_MOVES:
                return True
        return False
