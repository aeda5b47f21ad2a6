"""What each kind of tile does. The games number them alike, but for a few."""

from collections.abc import Mapping
from dataclasses import dataclass

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import ARROWS, CURRENTS, LEDGES, Tile

UP, DOWN, LEFT, RIGHT = Direction.UP, Direction.DOWN, Direction.LEFT, Direction.RIGHT
WATERFALL, THIN_ICE, CRACKED_ICE, HOLE, DOOR, COUNTER, PC = 0x13, 0x26, 0x27, 0x66, 0x69, 0x80, 0x83
MUDDY_SLOPE, BUMPY_SLOPE, CRACKED_FLOOR = 0xD0, 0xD1, 0xD2
"""Only in Emerald, like the rails."""
UPRIGHT_RAILS, LEVEL_RAILS, LONE_RAILS = (0xD3, 0xD5), (0xD4, 0xD6), (0xD3, 0xD4)
DOWNHILL = (0xD0, 0xD1)
"""FireRed's Cycling Road."""
SPIN_STOP = 0x58
NO_SURFACING = (0x19, 0x2A)


def _four(first: int) -> dict[int, Direction]:
    return dict(enumerate((RIGHT, LEFT, UP, DOWN), first))


JUMPS, FLOWS, SPINS = _four(0x38), _four(0x50), _four(0x54)
_BELTS = _four(0x40) | _four(0x44)
_FENCES: dict[int, tuple[Direction, ...]] = {number: (side,) for number, side in _four(0x30).items()}
_FENCES |= {0x34: (UP, RIGHT), 0x35: (UP, LEFT), 0x36: (DOWN, RIGHT), 0x37: (DOWN, LEFT)}
_ARROW_WARPS = _four(0x62)
_WATER = {0x10, 0x11, 0x12, 0x15, WATERFALL, *FLOWS}


@dataclass(frozen=True)
class Behaviours:
    water: frozenset[int]
    launches: frozenset[int]
    """The water that can be surfed onto from land."""
    deep: frozenset[int]
    slippery: frozenset[int]
    carries: Mapping[int, Direction]
    spins: Mapping[int, Direction]
    """These carry the player on over plain floor too."""
    fences: Mapping[int, tuple[Direction, ...]]
    """The sides that can't be crossed."""
    needs_bike: frozenset[int]
    bars_bikes: frozenset[int]
    warps: Mapping[int, str]
    """The kind of exit that stepping on a warp is."""
    pushed_warps: Mapping[int, Direction]
    steps_out: Mapping[int, Direction]
    """The step that the game takes for one who arrives on such a tile."""
    tiles: Mapping[int, Tile]
    fixtures: Mapping[int, str]


def _tiles(numbers: Mapping[int, Direction], kinds: Mapping[Tile, Direction]) -> dict[int, Tile]:
    return {number: tile for number, way in numbers.items() for tile in kinds if kinds[tile] is way}


_TILES = dict.fromkeys(_WATER, Tile.WATER) | _tiles(JUMPS, LEDGES) | _tiles(FLOWS, CURRENTS) | _tiles(_BELTS, ARROWS)
_TILES |= {2: Tile.GRASS, WATERFALL: Tile.WATERFALL, THIN_ICE: Tile.THIN_ICE, CRACKED_ICE: Tile.CRACKED}
_TILES |= {COUNTER: Tile.COUNTER, 0x48: Tile.ICE}
_WARPS = dict.fromkeys((0x60, 0x61, DOOR, 0x6A, 0x6B), "door") | {0x67: "warp pad", 0x68: "hole"}
_STEPS_OUT = {0x60: DOWN, DOOR: DOWN, 0x6A: RIGHT, 0x6B: RIGHT}
_CARRIES = _BELTS | FLOWS | {WATERFALL: DOWN}

EMERALD = Behaviours(
    water=frozenset({*_WATER, 0x14, 0x19, 0x6C, 0x6D, 0x6F}),
    launches=frozenset({*_WATER, 0x14} - {WATERFALL}),
    deep=frozenset({0x11, 0x12, 0x14}),
    slippery=frozenset({0x20, 0x48}),
    carries=_CARRIES | {MUDDY_SLOPE: DOWN},
    spins={},
    fences=_FENCES | {0xC0: (UP, DOWN), 0xC1: (LEFT, RIGHT)},
    needs_bike=frozenset({BUMPY_SLOPE, *UPRIGHT_RAILS, *LEVEL_RAILS}),
    bars_bikes=frozenset({0x03, 0x0A, 0x28, 0x74, 0x75, 0x76, 0x77}),
    warps=_WARPS | {0x0E: "warp pad", 0x0F: "hole", 0x29: "hole", 0x6C: "door", 0x6E: "door", 0x70: "door"},
    pushed_warps=_ARROW_WARPS | {0x1B: UP, 0x1C: DOWN, 0x6D: DOWN},
    steps_out=_STEPS_OUT | {0x6C: DOWN, 0x6E: UP, 0x8D: DOWN, 0x68: RIGHT},
    tiles=_TILES
    | dict.fromkeys((0x03, 0x22, 0x24, 0x2A), Tile.GRASS)
    | dict.fromkeys((0x14, 0x19, 0x6C, 0x6D, 0x6F), Tile.WATER)
    | dict.fromkeys(UPRIGHT_RAILS + LEVEL_RAILS, Tile.RAIL)
    | {0x20: Tile.ICE, MUDDY_SLOPE: Tile.MUDDY_SLOPE, BUMPY_SLOPE: Tile.BUMPY_SLOPE, CRACKED_FLOOR: Tile.CRACKED},
    fixtures={PC: "PC", 0x85: "wall map", 0x86: "TV", 0x87: "feeder"},
)
FIRERED = Behaviours(
    water=frozenset({*_WATER, 0x1A, 0x1B}),
    launches=frozenset({*_WATER, 0x1A, 0x1B} - {WATERFALL, 0x11}),
    deep=frozenset(),
    slippery=frozenset({0x23, 0x48}),
    carries=_CARRIES,
    spins=SPINS,
    fences=_FENCES,
    needs_bike=frozenset(),
    bars_bikes=frozenset({0x0A}),
    warps=_WARPS | {HOLE: "hole", 0x71: "warp pad"},
    pushed_warps=_ARROW_WARPS | {0x6C: RIGHT, 0x6D: LEFT, 0x6E: RIGHT, 0x6F: LEFT},
    steps_out=_STEPS_OUT,
    tiles=_TILES
    | _tiles(SPINS, ARROWS)
    | {0x1A: Tile.WATER, 0x1B: Tile.WATER, 0x20: Tile.SWITCH, 0x23: Tile.ICE, SPIN_STOP: Tile.STOP, 0xD1: Tile.GRASS},
    fixtures={PC: "PC", 0x85: "wall map", 0x86: "TV"},
)
EMERALD_WILD_LAND = frozenset({0x02, 0x03, 0x05, 0x06, 0x08, 0x0B, 0x24, 0x25})
EMERALD_WILD_WATER = frozenset({0x10, 0x11, 0x12, 0x15, 0x22, 0x2A})
