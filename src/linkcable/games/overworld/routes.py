"""The search for a route. It presses nothing."""

import heapq
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

from linkcable.games.overworld.area import CHORE_COST, ON_FOOT, Area, Chore, Exit, Move, Spot, Stance, Thing, Tile
from linkcable.games.overworld.world import Maps

_WANDERER_COST = 8
_OBSTACLE_COST = 200

Node = tuple[Spot, Stance]


@dataclass(frozen=True)
class Goal:
    """Reached by standing on one of the spots, passing one of the exits, or entering one of the areas."""

    name: str
    spots: frozenset[Spot] = frozenset()
    exits: frozenset[Exit] = frozenset()
    areas: frozenset[int] = frozenset()
    nearby: bool = False
    """It was named as a part of the current map."""
    stopover: bool = False
    """It may be only on the way to what was named, which is looked up again from there."""
    stands: bool = False
    """Sliding over one of the spots isn't enough."""
    about: Spot | None = None
    """The thing that the spots lie beside. There may be none from which it can be reached."""

    def holds(self, spot: Spot) -> bool:
        return spot in self.spots or spot.area in self.areas


@dataclass
class Search:
    """Cheapest routes from one spot, over the maps that the player knows.

    A `wishful` search goes through people, trees, water, locks and darkness, as few as it can: its route shows what
    is in the way.
    """

    world: Maps
    start: Spot
    wishful: bool = False
    within: int | None = None
    """Stay on this map."""
    avoid: Collection[Spot] = ()
    exits: set[Exit] = field(default_factory=set)
    """Those that were reached so far."""

    def __post_init__(self) -> None:
        self._abilities = set(self.world.abilities())
        self._visited = {*self.world.visited(), self.start.area}
        self._areas: dict[int, Area] = {}
        self._links: dict[Node, tuple[Node, Move] | None] = {}
        self._ends_here = False
        self.standing: dict[Spot, Thing] = {}

    @property
    def reached(self) -> set[Spot]:
        return {spot for spot, _ in self._links}

    def route(self, goal: Goal) -> list[Move] | None:
        if goal.holds(self.start):
            return []
        spots, areas, exits = goal.spots, goal.areas, goal.exits
        if not (areas or exits) and all(map(self._is_wall, spots)):
            self.within = self.start.area  # To search all other maps would be in vain.
        ends = {*areas, *(spot.area for spot in spots), *(way.at.area for way in exits)}
        self._ends_here = ends == {self.start.area}
        pointed = {way.at for way in exits if way.to is None}  # A script may point such a door on the way.
        passed = () if goal.stands else spots
        for origin, move in self._explore(goal):
            to = move.to
            leaves = move.exit and (move.exit in exits or move.exit.at in pointed)
            if leaves or (to and (to in spots or to.area in areas)) or move.onto in passed:
                return [*self._route_to(origin), move]
        return None

    def wishfully(self) -> "Search":
        """The same search, `wishful`. It keeps the maps that this one has worked out."""
        search = Search(self.world, self.start, wishful=True, within=self.within, avoid=self.avoid)
        search._areas, search.standing = self._areas, self.standing
        return search

    def _is_wall(self, spot: Spot) -> bool:
        """Of this map, and no door in it."""
        area = self._area(self.start.area)
        return spot.area == area.id and area.tile(spot) is Tile.WALL and all(way.at != spot for way in area.exits)

    def nearest(self, fits: Callable[[Spot], bool]) -> Spot | None:
        if fits(self.start):
            return self.start
        ends = (move.to for _, move in self._explore(Goal("")) if move.to and self._may_go(move))
        return next(filter(fits, ends), None)

    def flood(self) -> "Search":
        """Fill `reached` and `exits`."""
        for _ in self._explore(Goal("")):
            pass
        return self

    def _explore(self, goal: Goal) -> Iterator[tuple[Node, Move]]:
        """Yield moves in the order of their total cost."""
        order = count()
        queue: list[tuple[int, int, Node, Move]] = []
        links, standing, abilities, avoid = self._links, self.standing, self._abilities, self.avoid
        shunned, shunned_cost = self.world.shunned(), self.world.longest_detour
        in_the_dark = Chore.LIGHT not in abilities and self.world.in_the_dark()
        glimpsed = self.world.glimpsed() if in_the_dark else ()
        node, cost = (self.start, self.world.stance() if self.start == self.world.here() else ON_FOOT), 0
        links[node] = None
        while True:
            spot = node[0]
            for move in self._area(spot.area).moves(*node):
                if (move.to is move.onto and (move.to, move.stance) in links) or move.onto in avoid:
                    continue
                if glimpsed and spot.area == self.start.area and move.onto not in glimpsed:
                    continue
                total = cost + move.cost + (shunned_cost if move.onto in shunned else 0)
                thing = standing.get(move.onto)
                if thing and thing.level and not thing.meets(move.stance):
                    thing = None
                if thing and thing.chore and not move.chore and move.onto != spot:
                    move, thing, total = move._replace(chore=thing.chore), None, total + CHORE_COST
                if move.puzzle and self.wishful:
                    total += _OBSTACLE_COST
                if thing and thing.wanders:
                    total += _WANDERER_COST
                elif (thing and move.onto != spot) or (move.chore and move.chore not in abilities):
                    if not self.wishful:
                        continue
                    total += _OBSTACLE_COST
                heapq.heappush(queue, (total, next(order), node, move))
            while True:
                if not queue:
                    return
                cost, _, origin, move = heapq.heappop(queue)
                if move.exit:
                    self.exits.add(move.exit)
                    if move.exit.secret and move.exit not in goal.exits and not self.world.tried(move.exit):
                        continue
                    if self.within is not None and not (move.to and move.to.area == self.within):
                        continue
                yield origin, move
                if move.to and (node := (move.to, move.stance)) not in links and self._may_go(move):
                    links[node] = origin, move
                    break

    def _may_go(self, move: Move) -> bool:
        if move.puzzle and not self.wishful:
            return False
        if not move.exit or not move.to:
            return True
        if move.to.area not in self._visited:
            return False
        if self._ends_here and move.to.area in self.world.outdoors() and self._has_one_way_out:
            return False  # It could only come back by the same door.
        return self.wishful or Chore.LIGHT in self._abilities or not self._area(move.to.area).dark

    @cached_property
    def _has_one_way_out(self) -> bool:
        """Whether the start is in a building or cave whose visited maps have a single doorway to the open air."""
        rooms, doors, outdoors = [self.start.area], 0, self.world.outdoors()
        for room in rooms:
            leads = [way.to.area for way, *_ in self._area(room).doorways if way.to]
            doors += sum(area in outdoors for area in leads)
            if doors > 1 or room in outdoors:
                return False
            rooms += [area for area in set(leads) - {*rooms} if area in self._visited and area not in outdoors]
        return True

    def _area(self, number: int) -> Area:
        area = self._areas.get(number)
        if area is None:
            area = self._areas[number] = self.world.area(number)
            self.standing.update({thing.at: thing for thing in self.world.things(number) if thing.solid})
        return area

    def _route_to(self, node: Node) -> list[Move]:
        moves = []
        while link := self._links[node]:
            node, move = link
            moves.append(move)
        return moves[::-1]
