"""Plans the rides that need one of Emerald's bikes. Each is one move of a route, from a standstill to a standstill."""

from collections import deque
from collections.abc import Iterator
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import CHORE_COST, Move, Spot, Stance
from linkcable.games.pokemon.gen3.maps.behaviours import (
    BUMPY_SLOPE,
    CRACKED_FLOOR,
    LEVEL_RAILS,
    LONE_RAILS,
    MUDDY_SLOPE,
    UPRIGHT_RAILS,
)

if TYPE_CHECKING:
    from linkcable.games.pokemon.gen3.maps.terrain import Step, Terrain

CLIMB, RACE, HOP, BALANCE = "ride up", "race across", "hop up", "ride a rail"
MACH_CHORES = {MUDDY_SLOPE: CLIMB, CRACKED_FLOOR: RACE}
_TOP_GEAR = 2
_LONGEST_RUN = 4  # Of plain tiles in a row: enough to gather speed, or to roll out.


class Trick(Enum):
    PEDAL = auto()
    COAST = auto()
    HOP = auto()
    SIDE_JUMP = auto()


Presses = tuple[tuple[Trick, Direction], ...]
_PEDALS = tuple((Trick.PEDAL, way) for way in Direction)
_OPTIONS: dict[Direction | None, Presses] = {
    None: _PEDALS,
    **{way: (*_PEDALS, (Trick.COAST, way)) for way in Direction},
}
"""On the Mach Bike, by its heading."""


class _Rider(NamedTuple):
    at: Spot
    stance: Stance
    heading: Direction | None = None
    gear: int = 0
    momentum: int = 0
    """How many tiles the bike would roll on."""
    has_crossed: bool = False


def run_ups(terrain: "Terrain") -> frozenset[Spot]:
    """The tiles from which a ride may start."""
    if not terrain.atlas.is_emerald:
        return frozenset()
    ground, wanted = terrain.ground, {*MACH_CHORES, *terrain.kinds.needs_bike}
    tiles = [divmod(index, ground.width) for index, one in enumerate(ground.behaviours) if one in wanted]
    near = [(dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if abs(dx) + abs(dy) <= 2]
    return frozenset(Spot(terrain.id, x + dx, y + dy) for y, x in tiles for dx, dy in near)


def plan(terrain: "Terrain", start: Spot, stance: Stance) -> Iterator[tuple[Move, Presses]]:
    yield from _on_the_mach_bike(terrain, start, stance)
    yield from _on_the_acro_bike(terrain, start, stance)


def _free_step(terrain: "Terrain", spot: Spot, stance: Stance, direction: Direction) -> "Step | None":
    key = spot, stance, direction
    if key not in terrain.bike_steps:
        step, barred = terrain.step(*key), terrain.kinds.bars_bikes
        is_free = step and not step.chore and step.to not in terrain.fixed and step.behaviour not in barred
        terrain.bike_steps[key] = step if is_free else None
    return terrain.bike_steps[key]


def _on_the_mach_bike(terrain: "Terrain", start: Spot, stance: Stance) -> Iterator[tuple[Move, Presses]]:
    """Top gear comes with the second tile, and it is kept round corners. Slopes and cracked floors need it."""
    first = _Rider(start, stance)
    queue = deque[tuple[_Rider, Presses, tuple[Spot, ...], int]]([(first, (), (), 0)])
    seen, ends = {first}, {start}
    while queue:
        rider, presses, crossed, run = queue.popleft()
        for trick, direction in _OPTIONS[rider.heading]:
            coasts = trick is Trick.COAST
            step = _free_step(terrain, rider.at, rider.stance, direction) if rider.momentum or not coasts else None
            way = terrain.exit_at(step.to) if step and step.behaviour != CRACKED_FLOOR else None
            if not step or way:  # It has rolled out, hit a wall, or left the map.
                if crossed and (not way.secret if way else run) and (end := way.at if way else rider.at) not in ends:
                    ends.add(end)
                    chore = MACH_CHORES[terrain.ground.behaviour(*crossed[0][1:])]
                    to, cost = way.to if way else end, 2 * CHORE_COST + len(presses)
                    move = Move(presses[0][1], crossed[0], to, cost, chore, way, rider.stance, carried=True)
                    yield move, (*presses, (trick, direction))
                continue
            gear = rider.momentum - 1 if coasts else min(_TOP_GEAR, rider.gear + 1)
            momentum = gear if coasts else rider.gear + rider.gear // 2
            is_special = step.behaviour in MACH_CHORES
            if step.to.area != start.area or step.to.distance(rider.at) > 1 or step.to in crossed:
                continue
            if is_special and (gear < _TOP_GEAR or (step.behaviour == MUDDY_SLOPE and direction is not Direction.UP)):
                continue
            if step.behaviour == CRACKED_FLOOR and rider.gear < _TOP_GEAR:
                continue  # The floor gives way unless the step onto it is already at top speed.
            if not is_special and (run == _LONGEST_RUN or step.behaviour in terrain.kinds.needs_bike):
                continue
            after = _Rider(step.to, step.stance, direction, gear, momentum, rider.has_crossed or is_special)
            if after not in seen:
                seen.add(after)
                trail = (*crossed, step.to) if is_special else crossed
                queue.append((after, (*presses, (trick, direction)), trail, 0 if is_special else run + 1))


def _on_the_acro_bike(terrain: "Terrain", start: Spot, stance: Stance) -> Iterator[tuple[Move, Presses]]:
    """Over bumpy slopes and rails, to each piece of plain ground that they reach."""
    queue = deque[tuple[Spot, Stance, Presses]]([(start, stance, ())])
    seen, needs_bike = {start}, terrain.kinds.needs_bike
    while queue:
        spot, stance, presses = queue.popleft()
        under = terrain.ground.behaviour(spot.x, spot.y)
        for direction in Direction:
            step = _free_step(terrain, spot, stance, direction)
            if not step or step.to in seen or step.to.area != start.area or step.to.distance(spot) > 1:
                continue
            if not (trick := _trick(under, step.behaviour, direction)):
                continue
            ride = (*presses, (trick, direction))
            if step.behaviour in needs_bike:
                seen.add(step.to)
                queue.append((step.to, step.stance, ride))
            elif under in needs_bike:
                seen.add(step.to)
                chore, cost = HOP if under == BUMPY_SLOPE else BALANCE, 2 * CHORE_COST + len(ride)
                yield Move(ride[0][1], start.beside(ride[0][1]), step.to, cost, chore, None, step.stance, True), ride


def _trick(under: int, ahead: int, direction: Direction) -> Trick | None:
    """A rail is ridden along its length, and reached or left sideways by a jump."""
    along, across = (UPRIGHT_RAILS, LEVEL_RAILS) if direction.dy else (LEVEL_RAILS, UPRIGHT_RAILS)
    if under in across or ahead in across:
        return None if under in along or ahead in along or BUMPY_SLOPE in (under, ahead) else Trick.SIDE_JUMP
    if BUMPY_SLOPE in (under, ahead):
        return Trick.HOP
    return None if ahead in LONE_RAILS else Trick.PEDAL
