"""Carrying out a walk, and telling how it ended."""

from dataclasses import dataclass

from linkcable.console.directions import Direction, Leg
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Chore, Move, Spot, Thing
from linkcable.games.overworld.goals import Order, Pushes, Steps, approach, find_goal, lies_further
from linkcable.games.overworld.obstacles import blocked_step, no_route, way_to_a_scene
from linkcable.games.overworld.places import Undecided
from linkcable.games.overworld.routes import Goal, Search
from linkcable.games.overworld.world import Legs, Maps

_OUT_OF_TIME = "the call ran out of time; call again to go on"
_MAX_PLANS = 60
_MAX_BUMPS = 12
_MAX_CHASES = 12
_MAX_DETOUR_MAPS = 4
_MAX_STOPOVERS = 6
_STEP_TRIES = 4


@dataclass(frozen=True)
class Walked:
    summary: str
    done: bool
    """Whether the walk got where it should, and nothing else happened there."""
    steps: int = 0
    """Of an order of plain steps that was carried out."""


class Walker:
    def __init__(self, world: Maps, legs: Legs | None = None) -> None:
        """A `World` is its own legs."""
        moves = legs or world
        assert isinstance(moves, Legs)
        self.world, self._legs = world, moves
        self._named: Spot | None = None
        """The thing that the last order of this walk went up to."""

    def walk(self, orders: list[Order]) -> Walked:
        """Follow the orders until one falls short. A first goal that is unknown raises `WrongCall`."""
        if len(orders) == 1:
            return self._follow_order(orders[0])
        steps = 0
        for number, order in enumerate(orders, 1):
            try:
                walked = self._follow_order(order)
            except WrongCall as error:
                if number == 1:
                    raise
                walked = Walked(str(error), False)
            if not walked.done:
                return Walked(f"Part {number} of {len(orders)}: {walked.summary}", False)
            steps += walked.steps
        if not isinstance(orders[-1], Steps):
            return walked
        if all(isinstance(order, Steps) for order in orders):
            return Walked(walked.summary.replace(_count(walked.steps, "step"), _count(steps, "step"), 1), True)
        return Walked(f"{walked.summary} That was the last of {len(orders)} parts.", True)

    def go_to(self, goal: Goal) -> Walked:
        return self._light() or self._travel(goal)

    def go_to_thing(self, thing: Thing) -> Walked:
        """Walk up to a thing, following it if it wanders, and face it."""
        world = self.world
        if dark := self._light():
            return dark
        for _ in range(_MAX_CHASES):
            spots = approach(world, thing)
            goal = Goal(str(thing), spots=frozenset(spots), nearby=True, stands=True, about=thing.at)
            walked = self._travel(goal)
            if not walked.done:
                return walked
            if thing.patrols and self._waylay(thing):
                return Walked(f"Facing {thing}.", True)
            thing = self._now(thing)  # A trainer may have walked up, or a scene have moved them.
            if direction := approach(world, thing).get(world.here()):
                self._legs.face(direction)
                if interruption := self._legs.settle():
                    return Walked(f"Reached {thing}; {interruption}.", False)
                if world.here() in approach(world, thing) and self._legs.facing() in (direction, None):
                    return Walked(f"Facing {thing}.", True)
        return Walked(f"Couldn't catch up with {thing}. Try again.", False)

    def _now(self, thing: Thing) -> Thing:
        others = self.world.things(thing.at.area) if thing.wanders or thing.key else ()
        return next((now for now in others if now.key == thing.key), thing)

    def _waylay(self, thing: Thing) -> bool:
        """Face the tile where it was, until its round brings it there again."""
        if not (direction := approach(self.world, thing).get(self.world.here())):
            return False
        self._legs.face(direction)
        return self._legs.wait_until(lambda: self._now(thing).at == thing.at)

    def _follow_order(self, order: Order) -> Walked:
        named, self._named = self._named, None
        if isinstance(order, Steps):
            return self._step(order.legs)
        if isinstance(order, Pushes):
            return self._push(order.legs, named)
        if self.world.in_the_dark() and Chore.LIGHT not in self.world.abilities() and not self.world.glimpsed():
            return self._too_dark()
        for stopovers in range(_MAX_STOPOVERS):
            try:
                goal = find_goal(self.world, order)
            except (Undecided, WrongCall) as error:
                if stopovers:
                    return Walked(f"Stopped short of {order}, in {self._place()}: {str(error).rstrip('.')}.", False)
                if isinstance(error, WrongCall):
                    raise
                return Walked(f"{error}.", False)
            if isinstance(goal, Thing):
                self._named = goal.at
                return self.go_to_thing(goal)
            walked = self.go_to(goal)
            if not (walked.done and goal.stopover and lies_further(self.world, order)):
                return walked
        return Walked(f"Stopped short of {order}, in {self._place()}: no known way leads on.", False)

    def _place(self) -> str:
        return self.world.name(self.world.here().area)

    def _too_dark(self) -> Walked:
        need = self.world.need(Chore.LIGHT)
        return Walked(f'It is too dark to find a way: that needs {need}. Steps such as "up 3" still work.', False)

    def _light(self) -> Walked | None:
        if not self.world.in_the_dark():
            return None
        if Chore.LIGHT not in self.world.abilities():
            return None if self.world.glimpsed() else self._too_dark()
        failure = self._legs.do(Chore.LIGHT, None)
        return Walked(f"Stopped: {failure}.", False) if failure else None

    def _travel(self, goal: Goal, within: int | None = None) -> Walked:
        world = self.world
        bumps: dict[Spot, int] = {}
        has_tried_a_scene = False
        for _ in range(_MAX_PLANS):
            avoid = {spot for spot, times in bumps.items() if times >= _MAX_BUMPS}
            search = Search(world, world.here(), within=within, avoid=avoid)
            route = search.route(goal)
            if route is None:
                if avoid:
                    return Walked(f"Stopped short of {goal.name}: the way stays blocked at {min(avoid)}.", False)
                if world.in_the_dark():
                    return Walked(
                        f"No route to {goal.name} over the tiles that you have seen. Explore by steps.", False
                    )
                wished = search.wishfully().route(goal) or []
                if has_tried_a_scene or not (start := way_to_a_scene(world, search, wished)):
                    return Walked(f"No route to {goal.name}: {no_route(world, goal, search, wished)}.", False)
                has_tried_a_scene = True
                if walked := self._long_way_round(goal, wished) or self._follow_route(goal, start, bumps, ends=False):
                    return walked
                continue
            if not route:
                return Walked(f"At {goal.name}.", True)
            if detour := self._long_way_round(goal, route):
                return detour
            if walked := self._follow_route(goal, route, bumps):
                return walked
        return Walked(f"Stopped short of {goal.name}: the way keeps changing. Call again to go on.", False)

    def _long_way_round(self, goal: Goal, route: list[Move]) -> Walked | None:
        """A goal on this map that can be reached only through many others is offered, not walked."""
        area = self.world.here().area
        maps = [move.to.area for move in route if move.to and move.to.area != move.onto.area]
        if not goal.nearby or len(maps) <= _MAX_DETOUR_MAPS:
            return None
        through = ", ".join(dict.fromkeys(self.world.name(other) for other in maps if other != area))
        call = f'walk("to {self.world.name(area)} {route[-1].onto}")'
        return Walked(f"No route to {goal.name} from this part of the map. {call} goes round by {through}.", False)

    def _follow_route(
        self, goal: Goal, route: list[Move], bumps: dict[Spot, int], *, ends: bool = True
    ) -> Walked | None:
        """None when a new plan is needed: the world turned out different, or this one never `ends` at the goal."""
        world = self.world
        origin, settled = world.here(), True
        for number, move in enumerate(route, 1):
            last = number == len(route)
            if settled and (warning := self._legs.warning(len(route) - number + 1)):
                return Walked(f"Stopped short of {goal.name}: {warning}.", False)
            if self._legs.should_stop():
                return Walked(f"Stopped short of {goal.name}: {self._legs.settle() or _OUT_OF_TIME}.", False)
            if not move.chore and self._legs.take(move) and not last:
                origin, settled = move.onto, False
                continue
            interruption = self._legs.settle()
            if move.chore and not interruption:
                if world.here() != origin:
                    return None
                interruption = self._legs.do(move.chore, move)
                if not interruption and world.here() == origin and not move.carried:
                    self._legs.take(move)
                interruption = interruption or self._legs.settle()
            here = world.here()
            arrived = _arrived(move, origin, here)
            if (last and ends and arrived) or goal.holds(here):
                return Walked(self._arrival(goal, move, interruption), not interruption)
            if interruption:
                return Walked(f"Stopped short of {goal.name}: {interruption}.", False)
            if here == origin and not move.chore:
                self._bump(move, bumps)
            if move.carried and move.chore != Chore.RIDE and not arrived:
                return Walked(f"Stopped short of {goal.name}: the try to {move.chore} ended at {here}.", False)
            if dark := self._light():
                return dark
            if here != move.to or not self._still_open(here, route[number:]):
                return None
            origin, settled = here, True
        return None

    def _arrival(self, goal: Goal, move: Move, interruption: str | None) -> str:
        here = self.world.here()
        if move.exit and here.area != move.onto.area:
            text = f"Entered {self.world.name(here.area)}"
        elif move.onto != move.to and not move.carried:
            text = f"Stepped on {move.onto} and was carried to {here}"
        else:
            text = f"Reached {goal.name}"
        return f"{text}; {interruption}." if interruption else f"{text}."

    def _bump(self, move: Move, bumps: dict[Spot, int]) -> None:
        """Wait for a wanderer to pass; give up sooner on a tile that is shut for no known reason."""
        crowded = any(
            thing.wanders and thing.at.distance(move.onto) <= 1 for thing in self.world.things(move.onto.area)
        )
        bumps[move.onto] = bumps.get(move.onto, 0) + (1 if crowded else _MAX_BUMPS // 3)
        self._legs.pause()

    def _still_open(self, spot: Spot, route: list[Move]) -> bool:
        """Whether the plan for this map fits it as it really is."""
        area = self.world.area(spot.area)
        taken = {thing.at: thing for thing in self.world.things(spot.area) if thing.solid and not thing.wanders}
        stance = self.world.stance()
        for move in route:
            thing = taken.get(move.onto)
            if thing and thing.meets(move.stance):
                if not thing.chore or thing.chore != move.chore:
                    return False
                move = move._replace(chore=None)
            if move not in area.moves(spot, stance):
                return False
            if move.exit or not move.to:
                break
            spot, stance = move.to, move.stance
        return True

    def _step(self, legs: list[Leg]) -> Walked:
        world = self.world
        total = sum(leg.steps for leg in legs)
        done = tries = 0

        def stopped(reason: str) -> Walked:
            if done >= total:
                return Walked(f"Walked {_count(done, 'step')}; {reason}.", False)
            return Walked(f"Stopped after {done} of {_count(total, 'step')}: {reason}.", False)

        spot = world.here()
        area, obstacles = world.area(spot.area), self._obstacles()
        if warning := self._legs.warning(total):
            return stopped(warning)
        for leg in legs:
            left = leg.steps
            while left > 0:
                if self._legs.should_stop():
                    return stopped(self._legs.settle() or _OUT_OF_TIME)
                moves = area.moves(spot, world.stance())
                move = next((move for move in moves if move.direction is leg.direction and not move.in_place), None)
                if not move or move.chore or move.onto in obstacles:
                    interruption = self._legs.settle()
                    if not interruption:
                        self._legs.face(leg.direction)
                    return stopped(interruption or self._legs.settle() or blocked_step(world, leg.direction, move))
                length = max(1, spot.distance(move.onto))
                if self._legs.take(move):
                    spot, done, left, tries = move.onto, done + length, left - length, 0
                    continue
                interruption = self._legs.settle()
                if world.here() == spot and move.to != spot:
                    tries += 1
                    if interruption or tries == _STEP_TRIES:
                        return stopped(interruption or blocked_step(world, leg.direction, move))
                    self._legs.pause()  # A passer-by, or a battle that began as the player turned.
                    continue
                spot, done, left, tries = world.here(), done + length, left - length, 0
                if reason := interruption or self._carried(move, spot):
                    finished = not interruption and done >= total
                    return Walked(stopped(reason).summary, finished, done)
                if warning := self._legs.warning(total - done):
                    return stopped(warning)
                area, obstacles = world.area(spot.area), self._obstacles()
            total -= left  # A ledge can carry one tile too far.
        interruption = self._legs.settle()
        return stopped(interruption) if interruption else Walked(f"Walked {_count(done, 'step')}.", True, done)

    def _carried(self, move: Move, spot: Spot) -> str | None:
        """Why steps can't go on from here: they were meant for another place."""
        if move.exit and move.exit.kind != "edge":
            return f"the {move.exit.kind} at {move.onto} led to {self.world.name(spot.area)} {spot}"
        if spot != move.onto and not move.exit:
            return f"you were carried from {move.onto} to {spot}"
        return None

    def _obstacles(self) -> set[Spot]:
        things = self.world.things(self.world.here().area)
        return {thing.at for thing in things if thing.chore or thing.kind == "boulder"}

    def _boulders(self) -> set[Spot]:
        return {thing.at for thing in self.world.things(self.world.here().area) if thing.kind == "boulder"}

    def _push(self, legs: list[Leg], named: Spot | None) -> Walked:
        """Push one boulder along the legs, walking round it between them."""
        world = self.world
        boulder = named if named and named in self._boulders() else world.here().beside(legs[0].direction)
        if boulder not in self._boulders():
            beside = [spot for spot in self._boulders() if spot.distance(world.here()) == 1]
            if len(beside) != 1:
                raise WrongCall('Stand beside one boulder first, as in walk("to 5,15; push down, right 3").')
            boulder = beside[0]
        pushes: list[Direction] = [leg.direction for leg in legs for _ in range(leg.steps)]
        for done, direction in enumerate(pushes):
            behind = boulder.beside(direction, -1)
            failure = self._get_behind(behind) or self._legs.push(direction)
            if failure:
                return Walked(f"Stopped after {done} of {len(pushes)} pushes: {failure}.", False)
            boulder = boulder.beside(direction)
            if boulder not in self._boulders():
                return Walked(f"Pushed the boulder to {boulder}, where it fell.", done == len(pushes) - 1)
        return Walked(f"Pushed the boulder to {boulder}.", True)

    def _get_behind(self, spot: Spot) -> str | None:
        # Leaving the map would put the boulder back.
        goal = Goal(f"{spot} behind the boulder", spots=frozenset([spot]), stands=True)
        walked = self._travel(goal, within=spot.area)
        return None if walked.done else walked.summary[0].lower() + walked.summary[1:].rstrip(".")


def _arrived(move: Move, origin: Spot, here: Spot) -> bool:
    if move.exit:
        return here not in (origin, move.onto) and (move.to is None or here.area == move.to.area)
    return here == move.to


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
