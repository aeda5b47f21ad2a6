"""One map's tiles and exits, and the moves between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from linkcable.console.directions import Direction

Cell = tuple[int, int]


class Spot(NamedTuple):
    area: int
    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x},{self.y}"

    def beside(self, direction: Direction, steps: int = 1) -> "Spot":
        return Spot(self.area, self.x + direction.dx * steps, self.y + direction.dy * steps)

    def distance(self, other: "Spot") -> int:
        return abs(self.x - other.x) + abs(self.y - other.y)


class Stance(NamedTuple):
    """What decides the moves from a tile, besides the tile. The route search tells two stances on one tile apart."""

    level: int = 0
    """On a bridge or under it."""
    vehicle: str = ""


ON_FOOT = Stance()


class Tile(StrEnum):
    """A kind of ground. The value is its sign on a drawn map."""

    FLOOR = "."
    PLATFORM = ","
    STEPS = "H"
    WALL = "#"
    GRASS = '"'
    WATER = "~"
    TREE = "T"
    COUNTER = "="
    LOCKED_DOOR = "L"
    GATE = "X"
    SPINNER = "*"
    LEDGE_DOWN = "v"
    LEDGE_LEFT = "<"
    LEDGE_RIGHT = ">"
    LEDGE_UP = "^"
    BRIDGE = "-"
    ICE = "_"
    THIN_ICE = "i"
    CRACKED = "x"
    DEEP_WATER = ":"
    WATERFALL = "|"
    WHIRLPOOL = "%"
    CURRENT_UP = "n"
    CURRENT_DOWN = "s"
    CURRENT_LEFT = "w"
    CURRENT_RIGHT = "e"
    ARROW_UP = "↑"
    ARROW_DOWN = "↓"
    ARROW_LEFT = "←"
    ARROW_RIGHT = "→"
    STOP = "+"
    MUDDY_SLOPE = "/"
    BUMPY_SLOPE = "b"
    RAIL = "r"
    SWITCH = "S"


class Chore(StrEnum):
    """What has to be done before a move. These are the common ones; a game may name others of its own."""

    CUT = "cut"
    SURF = "surf"
    UNLOCK = "unlock"
    OPEN = "open"
    LIGHT = "light"
    RIDE = "ride"
    SMASH = "smash"
    WATERFALL = "waterfall"
    WHIRLPOOL = "whirlpool"
    DIVE = "dive"


LEDGES = {Tile[f"LEDGE_{way.name}"]: way for way in Direction}
CURRENTS = {Tile[f"CURRENT_{way.name}"]: way for way in Direction}
ARROWS = {Tile[f"ARROW_{way.name}"]: way for way in Direction}
_CHORES = {Tile.TREE: Chore.CUT, Tile.WATER: Chore.SURF, Tile.LOCKED_DOOR: Chore.UNLOCK, Tile.GATE: Chore.OPEN}
_SOLID = {Tile.WALL, Tile.COUNTER, *LEDGES}
_DIRECTIONS = tuple(Direction)
WEAK_FLOORS = ("cracked floor", "broken floor")
_PATCHES = ("dive", "surface", *WEAK_FLOORS)
GRASS_COST = 3  # Worth a short detour: it saves encounters.
CHORE_COST = 25
EXIT_COST = 4


@dataclass(frozen=True)
class Exit:
    """One tile that leads off the map."""

    at: Spot
    kind: str
    """`door`, `edge`, `warp pad`, `hole`, `current`, `elevator`, `dive` or `surface`, or one of `WEAK_FLOORS`."""
    to: Spot | None
    """Where the player comes to stand; None when that isn't known."""
    push: Direction | None = None
    """The way to walk while standing on it. Without one, stepping on the tile is enough."""
    onto: Tile = Tile.FLOOR
    """The ground on the far side of an edge."""
    chore: str | None = None
    """What has to be done while standing on it, such as diving. Walking over it does nothing."""
    choice: int | None = None
    """The entry of an elevator's menu, in a game that leaves the choosing to its caller."""

    @property
    def on_entry(self) -> bool:
        """Whether stepping on the tile takes it."""
        return not self.push and not self.chore

    @property
    def secret(self) -> bool:
        """Whether only using it tells where it leads."""
        return self.kind in ("warp pad", "hole", "current", *WEAK_FLOORS)


@dataclass(frozen=True)
class Thing:
    """A person, or something else to talk to."""

    name: str
    at: Spot
    key: int = 0
    """Tells a wandering person from others of the same name."""
    kind: str = "person"
    """`person`, `object`, `boulder`, `tree`, `rock` or `sign`. Signs are part of the scenery."""
    wanders: bool = False
    solid: bool = True
    facing: Direction | None = None
    """The way that the player must face to use it, if only one works."""
    alias: str = ""
    """The name by which a person has introduced themself."""
    beaten: bool = False
    patrols: bool = False
    """It wanders along a fixed round, without a rest."""
    chore: str | None = None
    """What clears it out of the way."""
    level: int = 0
    """If not 0, it is only in the way of a `Stance` with this level, or with none."""
    moved_by: str = ""
    """How a puzzle shifts it, such as `the red switches move it`."""

    def meets(self, stance: Stance) -> bool:
        return not self.level or stance.level in (0, self.level)

    @property
    def label(self) -> str:
        looks = f"beaten {self.name}" if self.beaten else self.name
        return f"{self.alias} ({looks})" if self.alias else looks

    def __str__(self) -> str:
        return f"{self.alias or self.name} {self.at}"


class Move(NamedTuple):
    """One press of a direction, and what comes of it."""

    direction: Direction
    onto: Spot
    """The tile that is stepped on or jumped to."""
    to: Spot | None
    """Where the player ends, after any exit or slide."""
    cost: int
    chore: str | None = None
    exit: Exit | None = None
    stance: Stance = ON_FOOT
    """The player's afterwards."""
    carried: bool = False
    """The chore itself moves the player, as an elevator does, and no step follows."""
    puzzle: str = ""
    """What the step works, such as `a floor switch`. It changes the map, so a route takes it only as its last."""

    @property
    def in_place(self) -> bool:
        """Whether it is a chore such as diving, for which the direction means nothing."""
        return bool(self.exit and self.exit.chore)


@dataclass(frozen=True, eq=False)
class Area:
    """A map without its people. Keep one for as long as its ground is the same: it remembers its moves.

    A game with bridges, ice or vehicles subclasses this and overrides `find_moves`.
    """

    id: int
    rows: Sequence[str]
    """One `Tile` sign to a tile."""
    exits: Sequence[Exit] = ()
    slides: Mapping[Cell, Cell] = field(default_factory=dict)
    """Where each spinner carries the player."""
    barriers: frozenset[tuple[Cell, Cell]] = frozenset()
    """Steps (from, to) that can't be taken though the ground allows them: a change of height."""
    dark: bool = False
    """Whether it needs `Chore.LIGHT`."""
    notes: Sequence[str] = ()
    """What a player sees of a puzzle that the tiles can't show. It is printed on arriving, and with the whole map."""
    _moves: dict[tuple[Spot, Stance], tuple[Move, ...]] = field(default_factory=dict, repr=False)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def holds(self, x: int, y: int) -> bool:
        return 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])

    def spots_of(self, tile: Tile) -> frozenset[Spot]:
        rows = ((y, row) for y, row in enumerate(self.rows) if tile in row)
        return frozenset(Spot(self.id, x, y) for y, row in rows for x, sign in enumerate(row) if sign == tile)

    def tile(self, spot: Spot) -> Tile:
        return _TILES[self.rows[spot.y][spot.x]] if self.holds(spot.x, spot.y) else Tile.WALL

    def in_touch(self, spot: Spot, thing: Thing) -> bool:
        """Whether a thing hears one who stands on this tile beside it."""
        return True

    def moves(self, spot: Spot, stance: Stance = ON_FOOT) -> tuple[Move, ...]:
        moves = self._moves.get((spot, stance))
        if moves is None:
            moves = self._moves[spot, stance] = tuple(self.find_moves(spot, stance))
        return moves

    @cached_property
    def doorways(self) -> list[list[Exit]]:
        """The exits as a player counts them: a wide door, or an unbroken stretch of an edge, is one."""
        groups: list[list[Exit]] = []
        patches: dict[str, list[Exit]] = {}
        for way in sorted(self.exits, key=lambda way: way.at):
            if way.kind in _PATCHES:
                patches.setdefault(way.kind, []).append(way)
                continue
            group = next((group for group in groups if _continues(group[-1], way)), None)
            if group is None:
                groups.append([way])
            else:
                group.append(way)
        return [*groups, *patches.values()]

    @cached_property
    def _exits_at(self) -> dict[Spot, list[Exit]]:
        exits: dict[Spot, list[Exit]] = {}
        for way in self.exits:
            exits.setdefault(way.at, []).append(way)
        return exits

    def find_moves(self, spot: Spot, stance: Stance) -> Iterator[Move]:
        """The moves on flat ground, where the stance makes no difference."""
        afloat = self.tile(spot) is Tile.WATER
        pushed = [way for way in self._exits_at.get(spot, ()) if way.push]
        for way in pushed:
            assert way.push
            chore = Chore.RIDE if way.kind == "elevator" else _chore(way.onto, afloat)
            yield Move(
                way.push, spot, way.to, CHORE_COST if chore else EXIT_COST, chore, way, carried=chore is Chore.RIDE
            )
        for way in self._exits_at.get(spot, ()):
            if way.chore:
                yield Move(Direction.DOWN, spot, way.to, CHORE_COST, way.chore, way, carried=True)
        for direction in _DIRECTIONS:
            onto = spot.beside(direction)
            tile = self.tile(onto)
            if (spot[1:], onto[1:]) in self.barriers or (pushed and any(way.push is direction for way in pushed)):
                continue
            if LEDGES.get(tile) is direction:
                onto = onto.beside(direction)
                tile = self.tile(onto)
                if not self.holds(onto.x, onto.y):
                    continue
            if tile not in _SOLID:
                yield self._step(direction, onto, tile, afloat)

    def _step(self, direction: Direction, onto: Spot, tile: Tile, afloat: bool) -> Move:
        chore = _chore(tile, afloat)
        cost = CHORE_COST if chore else GRASS_COST if tile is Tile.GRASS else 1
        for way in self._exits_at.get(onto, ()):
            if way.on_entry:
                return Move(direction, onto, way.to, cost + EXIT_COST, chore, way)
        if slide := self.slides.get(onto[1:]):
            end = Spot(self.id, *slide)
            return Move(direction, onto, end, cost + 2 * onto.distance(end))
        return Move(direction, onto, onto, cost, chore)


_TILES = {tile.value: tile for tile in Tile}


def _chore(tile: Tile, afloat: bool) -> Chore | None:
    return None if afloat and tile is Tile.WATER else _CHORES.get(tile)


def _continues(last: Exit, way: Exit) -> bool:
    same_end = (last.to and last.to.area) == (way.to and way.to.area)
    return last.at.distance(way.at) == 1 and same_end and last.kind == way.kind != "warp pad"
