"""Hoenn or Kanto as it stands now, and single steps in it."""

from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Cell, Chore, Exit, Move, Spot, Stance, Thing, Tile
from linkcable.games.overworld.visits import Visits
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.controls.waits import Wait
from linkcable.games.pokemon.gen3.maps import behaviours, puzzles, stunts
from linkcable.games.pokemon.gen3.maps.atlas import FACINGS, METATILE, SOLID, Atlas, Ground, MapType
from linkcable.games.pokemon.gen3.maps.avatar import MARGIN, Avatar, Gait
from linkcable.games.pokemon.gen3.maps.darkness import Darkness
from linkcable.games.pokemon.gen3.maps.flying import FlyMap
from linkcable.games.pokemon.gen3.maps.looks import ONE_OF_A_KIND
from linkcable.games.pokemon.gen3.maps.names import map_name
from linkcable.games.pokemon.gen3.maps.scripts import Scripts, Story
from linkcable.games.pokemon.gen3.maps.steps import Feet
from linkcable.games.pokemon.gen3.maps.survey import MapState, Surveyor
from linkcable.games.pokemon.gen3.maps.terrain import CYCLING, GET_OFF, SURFING, Terrain
from linkcable.games.pokemon.gen3.maps.things import ANYWHERE, Things
from linkcable.games.pokemon.model import FieldMove, Offer, Purpose, Service
from linkcable.games.pokemon.ports import Region

_MACH_BIKE, _ACRO_BIKE, _BICYCLE, _CARD_KEY, _LIFT_KEY, _TOWN_MAP = 259, 272, 360, 355, 356, 361
_BIKES = {stunts.CLIMB: _MACH_BIKE, stunts.RACE: _MACH_BIKE, stunts.HOP: _ACRO_BIKE, stunts.BALANCE: _ACRO_BIKE}
_OBSTACLES = {
    stunts.CLIMB: "a muddy slope",
    stunts.RACE: "cracked floor",
    stunts.HOP: "a bumpy slope",
    stunts.BALANCE: "a rail",
    GET_OFF: "ground that bikes can't cross",
}
_OUTDOORS = (MapType.TOWN, MapType.CITY, MapType.ROUTE, MapType.SEA)
_POKENAV_FLAG = 0x862
_ARRIVAL_WARP, _DOOR_WARP, _LAYOUT, _TRAINER_ID = 0x06, 0x14, 0x32, 0x0A
_ENCOUNTER_SHIFT = 24
_AREAS_KEPT = 48
_IN_A_CENTER = {Service.HEALING: "nurse", Service.BOXES: "PC", Service.STORED_ITEMS: "PC"}
_ELSEWHERE = {Service.STORED_ITEMS: "item PC"}


class Gen3Region(Region):
    screen_tiles, longest_detour = (15, 11), 1000
    direct_chores = (Chore.CUT, Chore.SMASH, Chore.SURF, Chore.WATERFALL, Chore.DIVE, Purpose.PUSH)

    def __init__(self, pad: Gen3Pad, knowledge: dict[str, str], field_moves: Sequence[FieldMove]) -> None:
        self._pad, self._bus = pad, pad.bus
        self._atlas, self._scripts, self._avatar = Atlas(pad.bus), Scripts(pad.bus), Avatar(pad.bus)
        self._surveyor = Surveyor(pad.bus, self._atlas, self._scripts)
        self._visits, self._fly_map = Visits(knowledge), FlyMap(pad.bus, self._atlas)
        self._things = Things(pad.bus, self._atlas, self._scripts, self._surveyor, self._visits.name_of)
        self._feet, self._darkness = Feet(pad, self._avatar), Darkness(pad.bus, self._atlas, self._visits)
        self._survey = lru_cache(_AREAS_KEPT)(self._surveyor.area)
        self._field_moves = {move.purpose: move for move in field_moves if move.purpose}
        kinds = self._surveyor.kinds
        self._stopped_by_objects = {*kinds.slippery, *kinds.spins, *kinds.needs_bike, *behaviours.FLOWS}
        self._stopped_by_objects |= {behaviours.CRACKED_FLOOR}
        self._last_area: Terrain | None = None

    def here(self) -> Spot:
        x, y, group, number = self._bus.unpack("hhBB", self._bus.world_block) if self._bus.world_block else (0,) * 4
        return Spot(group << 8 | number, x, y)

    def stance(self) -> Stance:
        gait = self._avatar.gait
        vehicle = SURFING if gait & Gait.SURFING else CYCLING if gait & (Gait.MACH_BIKE | Gait.ACRO_BIKE) else ""
        return Stance(self._avatar.sprite.level, vehicle)

    def name(self, area: int) -> str:
        return map_name(self._bus, area)

    def visited(self) -> Collection[int]:
        return self._visits.visited

    def shunned(self) -> Collection[Spot]:
        return self._visits.turned_back_at(self._stage()) if self._visits.turned_back else ()

    def scene_tiles(self, area: int) -> Collection[Spot]:
        story = Story(self._bus, self._bus.flags, is_entering=area != self.here().area)
        conditions = self._atlas.trigger_conditions(area)
        return {Spot(area, x, y) for x, y, variable, value in conditions if variable and story.value(variable) == value}

    def is_room(self, area: int) -> bool:
        doors = [way for way, *_ in self.area(area).doorways if way.to and way.to.area in self._outdoors]
        return len(doors) == 1 and self._atlas.map(area).type == MapType.INDOOR and "Gate" not in self.name(area)

    def _stage(self) -> str:
        """A badge or a key item is what opens a way."""
        keys = sum(item.key for pocket in self._pad.memory.pockets for item, _ in pocket.stacks)
        return f"{len(self._pad.memory.badges)} {keys}"

    def outdoors(self) -> Collection[int]:
        return self._outdoors

    @cached_property
    def _outdoors(self) -> frozenset[int]:
        return frozenset(area for area in self._atlas.ids if self._atlas.section_and_type(area)[1] in _OUTDOORS)

    def centers(self) -> Collection[int]:
        return self._centers

    @cached_property
    def _centers(self) -> frozenset[int]:
        return frozenset(
            area
            for area in self._atlas.ids
            if self.name(area).endswith(("Center", "League")) and "Pokémon" in self.name(area)
        )

    def towns(self) -> Sequence[int]:
        return self._fly_map.towns()

    def town_cell(self, town: int) -> Cell:
        """Where the Fly map's cursor has to be, as the game counts it."""
        return self._fly_map.cell(town)

    def town_map(self) -> dict[int, dict[Direction, int]] | None:
        if not (self._bus.flag(_POKENAV_FLAG) if self._bus.is_emerald else _TOWN_MAP in self._carried()):
            return None
        maps = (self._atlas.map(area) for area in sorted(self._outdoors))
        sides = {data.id: {FACINGS[one.side]: one.to_map for one in data.links if one.side in FACINGS} for data in maps}
        group = 0 if self._bus.is_emerald else 3
        return {area: links for area, links in sides.items() if area >> 8 == group and links}

    def wild_spots(self, area: int) -> Collection[Spot]:
        """Water counts only for one who is on it or under it."""
        on_land, in_water = self._atlas.wild_tables(area)
        in_water = in_water and bool(self._avatar.gait & (Gait.SURFING | Gait.DIVING))
        if not (on_land or in_water):
            return ()
        terrain, attributes = self.area(area), self._atlas.attributes(self._atlas.map(area).layout)

        def is_wild(attribute: int) -> bool:
            if not self._bus.is_emerald:
                return (False, on_land, in_water, False)[attribute >> _ENCOUNTER_SHIFT & 3]
            behaviour = attribute & 0xFF
            return (
                on_land
                if behaviour in behaviours.EMERALD_WILD_LAND
                else in_water and behaviour in behaviours.EMERALD_WILD_WATER
            )

        cells = enumerate(terrain.ground.cells)
        indexes = (index for index, cell in cells if not cell & SOLID and is_wild(attributes[cell & METATILE]))
        spots = {Spot(area, index % terrain.width, index // terrain.width) for index in indexes}
        return spots - {way.at for way in terrain.exits if not way.chore}

    def note_visit(self) -> None:
        bus, here = self._bus, self.here()
        if not self._pad.memory.playing or here.area not in self._atlas.ids:
            return
        self._visits.note_area(here.area, bus.read(bus.player_block + _TRAINER_ID, 4).hex(), self._fly_map.visited)
        warps, arrival = self._atlas.map(here.area).warps, bus.u8(bus.world_block + _ARRIVAL_WARP)
        if arrival < len(warps):
            door, far_end = Spot(here.area, *warps[arrival][:2]), self._surveyor.far_end(warps[arrival])
            self._visits.note_exit(door)
            if far_end and self._surveyor.far_end(self._atlas.map(far_end.area).warps[warps[arrival].to_warp]) == door:
                self._visits.note_exit(far_end)

    def note_name(self, person: Thing, name: str) -> None:
        self._visits.note_name(person.at.area, person.key, name)

    def note_speaker(self, name: str) -> None:
        if name in ONE_OF_A_KIND:
            self._visits.note_name(ANYWHERE, list(ONE_OF_A_KIND).index(name), name)

    def note_turned_back(self, spot: Spot) -> None:
        """A line of tiles bars the way, and a player who has met one doesn't try each of the others."""
        triggers = {Spot(spot.area, x, y) for x, y, _ in self._atlas.map(spot.area).triggers} - {spot}
        line, stage = [spot], self._stage()
        for tile in line:
            self._visits.note_turned_back(tile, stage)
            line += [other for other in triggers if max(abs(other.x - tile.x), abs(other.y - tile.y)) == 1]
            triggers -= set(line)

    def forget(self) -> None:
        self._last_area = None
        self._visits.forget()

    def tried(self, way: Exit) -> bool:
        return super().tried(way) if way.kind in ("edge", "elevator") or way.chore else self._visits.used(way.at)

    def in_the_dark(self) -> bool:
        return self._darkness.is_dark

    def glimpsed(self) -> Collection[Spot]:
        return self._darkness.glimpsed(self.here()) if self.in_the_dark() else ()

    def area(self, area: int) -> Terrain:
        if area not in self._atlas.ids:
            raise WrongCall(f"Map {area >> 8}.{area & 0xFF} is not one of this game's. Only press works here.")
        data, is_current = self._atlas.map(area), area == self.here().area
        arrival = self._scripts.arrival(data)
        ground = (is_current and self._live_ground()) or self._atlas.ground(arrival.layout, b"", tuple(arrival.tiles))
        fixed: frozenset[Spot] = frozenset()
        if any(behaviour in ground.behaviours for behaviour in self._stopped_by_objects):
            fixed = frozenset(thing.at for thing in self.things(area) if thing.solid and not thing.wanders)
        door = (
            self._pointed_door()
            if is_current and any(warp.to_map not in self._atlas.ids for warp in data.warps)
            else None
        )
        turnstiles = puzzles.turnstiles(self._bus, self._atlas, area, is_current)
        terrain = self._survey(area, MapState(ground, door, arrival.dive, fixed, turnstiles))
        if is_current:
            self._last_area = terrain
            self.note_visit()
        return terrain

    def _live_ground(self) -> Ground | None:
        """None while the game is between two maps."""
        bus = self._bus
        layout = bus.u16(bus.world_block + _LAYOUT)
        stride, rows, start = bus.unpack("iiI", bus.symbols.first("gBackupMapLayout", "VMap"))
        width, height = self._atlas.size(layout) if layout else (0, 0)
        if not layout or (stride, rows) != (width + 2 * MARGIN + 1, height + 2 * MARGIN):
            return None
        grid = bus.read(start + 2 * MARGIN * (stride + 1), 2 * stride * height)
        cells = b"".join(grid[row : row + 2 * width] for row in range(0, len(grid), 2 * stride))
        return self._atlas.ground(layout, cells)

    def _pointed_door(self) -> Spot | None:
        group, number, warp, x, y = self._bus.unpack("BBBxhh", self._bus.world_block + _DOOR_WARP)
        if (area := group << 8 | number) not in self._atlas.ids or not any((area, warp, x, y)):
            return None
        warps = self._atlas.map(area).warps
        return Spot(area, *warps[warp][:2]) if warp < len(warps) else Spot(area, x, y)

    def closed_gates(self) -> frozenset[Spot]:
        here = self.here().area
        return self.area(here).spots_of(Tile.GATE) if here in self._atlas.ids else frozenset()

    def things(self, area: int) -> Sequence[Thing]:
        things = self._things.on(area) if area in self._atlas.ids else []
        if area != self.here().area or not self.in_the_dark() or Chore.LIGHT in self.abilities():
            return things
        seen = self.glimpsed()
        return [thing for thing in things if thing.at in seen]

    def provider(self, service: Service) -> Thing | None:
        here = self.here().area
        names = _IN_A_CENTER if here in self._centers else _ELSEWHERE
        name = "clerk" if service is Service.SHOP else names.get(service)
        return next((thing for thing in self.things(here) if thing.name == name), None)

    def stock(self) -> Sequence[Offer]:
        return self._things.stock(self.here().area, self._pad.memory.tables.item)

    def _carried(self) -> set[int]:
        return {item.id for pocket in self._pad.memory.pockets for item, _ in pocket.stacks}

    def abilities(self) -> Collection[str]:
        party, badges, carried = self._pad.memory.party, self._pad.memory.badges, self._carried()
        able = {purpose for purpose, move in self._field_moves.items() if move.user(party, badges) is not None}
        able |= {chore for chore, bike in _BIKES.items() if bike in carried} | {GET_OFF}
        here = self.here().area
        if _CARD_KEY in carried:
            able.add(Chore.UNLOCK)
        if _LIFT_KEY in carried or not self.name(here).startswith("Rocket Hideout"):
            able.add(Chore.RIDE)
        is_cave = here in self._atlas.ids and self._atlas.map(here).is_cave
        if is_cave and not self.in_the_dark():  # The light lasts until the way out.
            able.add(Chore.LIGHT)
        elif self.in_the_dark() and not is_cave:
            able.discard(Chore.LIGHT)
        return able

    def obstacle(self, chore: str) -> str:
        return _OBSTACLES.get(chore) or super().obstacle(chore)

    def need(self, chore: str) -> str:
        if chore == Chore.LIGHT and self.in_the_dark() and not self._atlas.map(self.here().area).is_cave:
            return "more light, which each win here gives"
        if chore in self._field_moves:
            return self._field_moves[chore].need
        if chore in _BIKES:
            return f"the {self._pad.memory.tables.item(_BIKES[chore]).name}"
        return "opening by a switch, a puzzle or a won battle" if chore == Chore.OPEN else "a key"

    def vehicle_for(self, chore: str) -> int | None:
        if chore == GET_OFF:
            return min(self._carried() & {_MACH_BIKE, _ACRO_BIKE, _BICYCLE}, default=None)
        return None if self._avatar.gait & (Gait.MACH_BIKE | Gait.ACRO_BIKE) else _BIKES.get(chore)

    def facing(self) -> Direction:
        return self._avatar.sprite.facing

    def face(self, direction: Direction) -> None:
        self._feet.face(direction)

    def step(self, direction: Direction) -> bool:
        stepped, here, terrain = self._feet.step(direction), self.here(), self._last_area
        if stepped and terrain and terrain.exit_at(here):
            self._visits.note_exit(here)
        self._darkness.look_round(here)
        return stepped

    def is_interrupted(self) -> bool:
        return not self._pad.is_free

    def operate(self, chore: str, move: Move) -> bool:
        pad, start = self._pad, self.here()
        if chore in _BIKES:
            terrain = self.area(start.area)
            terrain.moves(start, self.stance())
            presses = next(
                (ride for (at, one), ride in terrain.rides.items() if (at, one[:3]) == (start, move[:3])), ()
            )
            self._feet.ride(presses)
            return bool(presses)
        if chore == GET_OFF:
            return self.stance().vehicle != CYCLING
        pad.tap(Button.B if move.exit and move.exit.kind == "surface" else Button.A)
        waiting = pad.advance()
        if chore not in self.direct_chores:
            return True
        if waiting is not Wait.MENU:
            return False
        pad.tap(Button.A)  # YES
        pad.advance()
        return True

    def can_push(self) -> bool:
        return self._bus.flag(0x889 if self._bus.is_emerald else 0x805)

    def push(self, direction: Direction) -> bool:
        return self._feet.push(direction)
