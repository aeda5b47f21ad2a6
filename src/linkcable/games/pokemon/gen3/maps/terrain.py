"""What one press of a direction does: levels, water, ledges, and the tiles that carry the player."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import (
    CHORE_COST,
    EXIT_COST,
    GRASS_COST,
    ON_FOOT,
    Area,
    Chore,
    Exit,
    Move,
    Spot,
    Stance,
    Thing,
    Tile,
)
from linkcable.games.pokemon.gen3.maps import stunts
from linkcable.games.pokemon.gen3.maps.atlas import LEVEL_SHIFT, SOLID, Atlas, Ground
from linkcable.games.pokemon.gen3.maps.behaviours import DOOR, JUMPS, SPIN_STOP, WATERFALL, Behaviours

SURFING, CYCLING = "surfing", "cycling"
GET_OFF = "get off the bike"
ANY_LEVEL, SHORE_LEVEL, BOTH_LEVELS = 0, 3, 15
_STANCES = {vehicle: [Stance(level, vehicle) for level in range(16)] for vehicle in ("", SURFING, CYCLING)}
_WAYS = [(way, way.dx, way.dy) for way in Direction]
_OPPOSITE = {way: way.opposite for way in Direction}
_LONGEST_SLIDE = 400
_TILE_CHORES: dict[str, str] = {Tile.LOCKED_DOOR: Chore.UNLOCK, Tile.GATE: Chore.OPEN}
_PUZZLES: dict[str, str] = {Tile.THIN_ICE: "thin ice", Tile.SWITCH: "a floor switch"}


class Step(NamedTuple):
    to: Spot
    stance: Stance
    behaviour: int
    chore: str | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Terrain(Area):
    atlas: Atlas
    kinds: Behaviours
    ground: Ground
    fixed: frozenset[Spot] = frozenset()
    """Objects that would stop a slide or a bike."""
    turnstiles: frozenset[tuple[Spot, Spot]] = frozenset()
    """The steps that push an arm."""
    switches_are_puzzles: bool = False
    is_underwater: bool = False
    rides: dict[tuple[Spot, Move], stunts.Presses] = field(default_factory=dict, repr=False)
    """How to ride each of the moves that need a bike, by where it starts."""
    bike_steps: dict[tuple[Spot, Stance, Direction], Step | None] = field(default_factory=dict, repr=False)
    """The rides from neighbouring tiles try the same steps again and again."""

    def stance_at(self, spot: Spot) -> Stance:
        """Of one who has just arrived there."""
        ground = self._ground_of(spot.area)
        level = ground.cell(spot.x, spot.y) >> LEVEL_SHIFT
        afloat = ground.behaviour(spot.x, spot.y) in self.kinds.water and not (
            self.is_underwater and spot.area == self.id
        )
        return _STANCES[SURFING if afloat else ""][ANY_LEVEL if level == BOTH_LEVELS else level]

    def in_touch(self, spot: Spot, thing: Thing) -> bool:
        level = self.ground.cell(spot.x, spot.y) >> LEVEL_SHIFT
        return not thing.level or level in (ANY_LEVEL, BOTH_LEVELS, thing.level)

    def _ground_of(self, area: int) -> Ground:
        return self.ground if area == self.id else self.atlas.plain_ground(area)

    def step(self, spot: Spot, stance: Stance, direction: Direction) -> Step | None:
        """To the next tile, or over a ledge, as far as the ground allows. Tiles that need a bike are let through."""
        ground, kinds = self._ground_of(spot.area), self.kinds
        fenced = direction in kinds.fences.get(ground.behaviour(spot.x, spot.y), ())
        to = spot.beside(direction)
        if not ground.holds(to.x, to.y):
            if not (beyond := self.atlas.beyond(spot, direction)):
                return None
            to, ground = beyond, self._ground_of(beyond.area)
        cell, behaviour = ground.cell(to.x, to.y), ground.behaviour(to.x, to.y)
        level, vehicle = stance
        chore: str | None = None
        if JUMPS.get(behaviour) is direction:
            to = to.beside(direction)
            if not ground.holds(to.x, to.y):
                return None
            cell, behaviour = ground.cell(to.x, to.y), ground.behaviour(to.x, to.y)
        elif cell & SOLID or fenced or _OPPOSITE[direction] in kinds.fences.get(behaviour, ()):
            return None
        elif level != ANY_LEVEL and cell >> LEVEL_SHIFT not in (ANY_LEVEL, BOTH_LEVELS, level):
            if vehicle == SURFING and cell >> LEVEL_SHIFT == SHORE_LEVEL:
                vehicle = ""
            elif vehicle != SURFING and level == SHORE_LEVEL and behaviour in kinds.launches:
                vehicle, chore = SURFING, Chore.SURF
            else:
                return None
        if vehicle == CYCLING and behaviour in kinds.bars_bikes:
            vehicle, chore = "", GET_OFF
        level = level if cell >> LEVEL_SHIFT == BOTH_LEVELS else cell >> LEVEL_SHIFT
        return Step(to, _STANCES[vehicle][level], behaviour, chore)

    def exit_at(self, spot: Spot, push: Direction | None = None) -> Exit | None:
        ways = self._exits_at.get(spot)
        return next((way for way in ways if way.push is push and not way.chore), None) if ways else None

    @cached_property
    def _plain(self) -> Mapping[tuple[int, int], tuple[Spot, int, int]]:
        """The tiles with nothing special about them, which are most: each with its level and its cost."""
        kinds, ground = self.kinds, self.ground
        special = {*kinds.fences, *kinds.carries, *kinds.spins, *kinds.slippery, *kinds.needs_bike, *kinds.bars_bikes}
        special |= JUMPS.keys()
        taken = {way.at[1:] for way in self.exits if way.on_entry or way.push} | {at[1:] for at, _ in self.turnstiles}
        plain = {}
        for index, (cell, behaviour, sign) in enumerate(
            zip(ground.cells, ground.behaviours, "".join(self.rows), strict=True)
        ):
            if not cell & SOLID and behaviour not in special and sign not in _PUZZLES:
                y, x = divmod(index, ground.width)
                if (x, y) not in taken:
                    plain[x, y] = Spot(self.id, x, y), cell >> LEVEL_SHIFT, GRASS_COST if sign == Tile.GRASS else 1
        return plain

    def find_moves(self, spot: Spot, stance: Stance) -> Iterator[Move]:
        stance = self.stance_at(spot) if stance == ON_FOOT else stance
        _, x, y = spot
        plain = self._plain
        from_plain = (x, y) in plain and stance.level != ANY_LEVEL
        for direction, dx, dy in _WAYS:
            if from_plain and (onto := plain.get((x + dx, y + dy))) and onto[1] == stance.level:
                yield Move(direction, onto[0], onto[0], onto[2], None, None, stance)
            elif move := self._move(spot, stance, direction):
                yield move
        for way in self._exits_at.get(spot, ()):
            if way.chore and way.to and (self.is_underwater or stance.vehicle == SURFING):
                yield Move(Direction.DOWN, spot, way.to, CHORE_COST, way.chore, way, carried=True)
            elif way.kind == "elevator":
                assert way.push
                yield Move(way.push, spot, way.to, CHORE_COST, Chore.RIDE, way, carried=True)
        if spot in self._run_ups and stance.vehicle != SURFING:
            for move, presses in stunts.plan(self, spot, stance):
                self.rides[spot, move] = presses
                yield move

    @cached_property
    def _run_ups(self) -> frozenset[Spot]:
        return stunts.run_ups(self)

    def _move(self, spot: Spot, stance: Stance, direction: Direction) -> Move | None:
        way, ahead = self.exit_at(spot, direction), spot.beside(direction)
        if way and way.kind == "door":
            return Move(direction, spot, way.to, EXIT_COST, None, way)
        if (
            self.ground.behaviour(ahead.x, ahead.y) == DOOR
            and direction is Direction.UP
            and (door := self.exit_at(ahead))
        ):
            return Move(direction, ahead, door.to, EXIT_COST, None, door)
        if chore := _TILE_CHORES.get(self.tile(ahead)):
            return Move(direction, ahead, ahead, CHORE_COST, chore, stance=stance)
        step = self.step(spot, stance, direction)
        if not step or step.behaviour in self.kinds.needs_bike:
            return None
        if step.behaviour == WATERFALL and direction is Direction.UP:
            top = ahead
            while self.ground.behaviour(top.x, top.y) == WATERFALL:
                top = top.beside(direction)
            return Move(direction, ahead, top, CHORE_COST, Chore.WATERFALL, stance=step.stance, carried=True)
        onto = step.to if step.to.area == self.id else spot
        cost = CHORE_COST if step.chore else GRASS_COST if self.tile(onto) is Tile.GRASS else 1
        end, length, way = self._slide(spot, step, direction)
        if way and way.on_entry:
            return Move(direction, onto, way.to, cost + length + EXIT_COST, step.chore, way)
        puzzle = "a turnstile" if (spot, onto) in self.turnstiles else _PUZZLES.get(self.tile(onto), "")
        if self.tile(onto) is Tile.SWITCH and not self.switches_are_puzzles:
            puzzle = ""
        return Move(direction, onto, end.to, cost + length, step.chore, way, end.stance, puzzle=puzzle)

    def _slide(self, spot: Spot, step: Step, direction: Direction) -> tuple[Step, int, Exit | None]:
        """Where the player comes to rest after a step, how much further that is, and the exit that it takes."""
        kinds, edge, is_spinning = self.kinds, None, False
        for length in range(_LONGEST_SLIDE):
            if step.to.area != spot.area:
                edge = edge or self.exit_at(spot, direction)
            spot, behaviour = step.to, step.behaviour
            if way := self.exit_at(spot):
                return step, length, way
            is_spinning = behaviour in kinds.spins or (is_spinning and behaviour != SPIN_STOP)
            carried = kinds.spins.get(behaviour) or kinds.carries.get(behaviour)
            if not (carried or is_spinning or behaviour in kinds.slippery):
                break
            direction = carried or direction
            onward = self.step(spot, step.stance, direction)
            if not onward or onward.chore or onward.to in self.fixed:
                break
            step = onward
        return step, length, edge
