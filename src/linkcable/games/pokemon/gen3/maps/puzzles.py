"""What a player sees of the puzzles that are no tiles: turnstiles, and the arrows along which statues move."""

from collections.abc import Iterator
from typing import NamedTuple

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Spot, Thing
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps.atlas import METATILE, Atlas, Ground, MapData
from linkcable.games.pokemon.gen3.maps.scripts import Op, Scripts

_TURNSTILES = {0x0C01: ("sRotatingGate_FortreePuzzleConfig", 8), 0x1D08: ("sRotatingGate_TrickHousePuzzleConfig", 11)}
_ARMS = (Direction.UP, Direction.RIGHT, Direction.DOWN, Direction.LEFT)
_FIRST_VARIABLE = 0x4000
_FIRST_ARROW = {0x0E00: 0x250, 0x1D09: 0x298}
_COLOURS, _ARROWS = ("Yellow", "Blue", "Green", "Purple", "Red"), "→↓←↑"
TURNSTILE_NOTE = (
    "A turnstile's post is at the top left corner of its tile, and its arms lie between tiles. "
    "A step into an arm swings it a quarter turn, unless an arm would hit a wall."
)


class Turnstile(NamedTuple):
    at: Spot
    arms: tuple[tuple[Direction, int], ...]
    """Each with its length."""

    @property
    def thing(self) -> Thing:
        arms = ", ".join(f"{way.compass} {length}" for way, length in self.arms)
        return Thing(f"turnstile (arms {arms})", self.at, kind="sign", solid=False)

    def crossings(self) -> Iterator[tuple[Spot, Spot]]:
        """The steps through its arms, both ways."""
        for way, length in self.arms:
            for along in range(length):
                one = self.at.beside(way, along + (way.dx + way.dy < 0))
                other = one.beside(Direction.LEFT if way.dy else Direction.UP)
                yield from ((one, other), (other, one))


def turnstiles(bus: Bus, atlas: Atlas, area: int, is_current: bool) -> tuple[Turnstile, ...]:
    """They are put back whenever the map is entered."""
    if not bus.is_emerald or area not in _TURNSTILES:
        return ()
    table, count = _TURNSTILES[area]
    found = []
    for index, (x, y, shape, turns) in enumerate(atlas.rows("hhBB2x", bus.symbols[table], count)):
        if is_current:
            turns = bus.variable(_FIRST_VARIABLE + index // 2) >> 8 * (index % 2) & 0xFF
        pairs = atlas.rows("BB", bus.symbols["sRotatingGate_ArmLayout"] + 8 * shape, len(_ARMS))
        lengths = [(way, sum(pairs[(arm - turns) % len(_ARMS)])) for arm, way in enumerate(_ARMS)]
        found.append(Turnstile(Spot(area, x, y), tuple(arm for arm in lengths if arm[1])))
    return tuple(found)


def moved_by(ground: Ground, spot: Spot) -> str:
    """For Emerald: what shifts the one who stands on this tile."""
    first = _FIRST_ARROW.get(spot.area)
    colour, arrow = divmod((ground.cell(spot.x, spot.y) & METATILE) - first, 8) if first else (-1, 0)
    is_arrow = 0 <= colour < len(_COLOURS) and arrow < len(_ARROWS)
    return f"a {_COLOURS[colour].lower()} switch moves what stands there" if is_arrow else ""


def arrow_notes(scripts: Scripts, data: MapData, ground: Ground) -> list[str]:
    """For Emerald: the switches and arrows of each colour."""
    if data.id not in _FIRST_ARROW:
        return []
    notes = ["A switch moves whatever stands on the arrows of its colour by one tile."]
    for number, colour in enumerate(_COLOURS):
        switches = [
            f"{x},{y}"
            for x, y, script in data.triggers
            if any(command.unpack("H") == (number,) for command in scripts.find(script, Op.MOVE_STATUES))
        ]
        first = _FIRST_ARROW[data.id] + 8 * number
        arrows = [
            f"{index % ground.width},{index // ground.width}{_ARROWS[(cell & METATILE) - first]}"
            for index, cell in enumerate(ground.cells)
            if first <= cell & METATILE < first + len(_ARROWS)
        ]
        if switches:
            notes.append(f"{colour} switches {' '.join(switches)}; arrows {' '.join(arrows)}")
    return notes
