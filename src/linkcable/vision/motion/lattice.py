"""Finds the likeliest path of a view that moves only in whole steps, each at one of a few speeds.

It is Viterbi's algorithm. A single look can mislead, as when waves are redrawn or fog drifts, but a whole step hardly
can. Costs are in the units of `slopes.PROOF`.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from math import ceil, floor
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.directions import Direction
from linkcable.console.layout import TILE
from linkcable.vision.motion.slopes import FASTEST, WAYS, Floats

Indexes = npt.NDArray[np.intp]

_SPEEDS = {0.5: 1.5, 2 / 3: 1.0, 1: 0.2, 2: 0.3, 8 / 3: 0.5, FASTEST: 0.5}
"""Pixels a frame, and what a tile at that speed costs. Where nothing tells, the view therefore stands."""
_CARRYING_SPEEDS = (2, 8 / 3)
_ASKED_START, _UNASKED_START, _CORNER = 1.5, 2.6, 1.4
_UNASKED_STOP = 0.7
_ASKED_BONUS = 0.05
"""For each look. It decides between ways that look alike."""
_NEW_SPEED = 1.2
_PAUSE, _PAUSE_FRAMES = 0.6, 2
"""The oldest games lose this many frames between two steps, every other time."""
_LAG, _HALT = 2.6, 1.4
"""Within a step. Lag costs more than one look can prove, or waves would pass for it."""


class Motion(NamedTuple):
    way: Direction | None = None
    speed: float = 0
    offset: int = 0
    """How far the step has got. At `TILE` it has just ended."""


_Sequel = tuple[Motion, Direction, int, float]
"""What one look can lead to: the motion, the shift that the look shows, and the cost."""

_UNITS = {way: complex(way.dx, way.dy) for way in WAYS}
_MOTIONS = [Motion(), *(Motion(*parts) for parts in product(WAYS, _SPEEDS, range(1, TILE + 1)))]
_INDEXES = {motion: index for index, motion in enumerate(_MOTIONS)}
_ROWS = np.arange(len(_MOTIONS))
_STANDING = np.where(_ROWS == 0, 0, -np.inf).astype(np.float32)


class _Ways(NamedTuple):
    """A row for each motion, with a column for each way in which one look leads to it."""

    sources: Indexes
    shifts: Indexes
    """Places in the flat evidence."""
    costs: Floats
    moves: npt.NDArray[np.complex64]


class Lattice:
    """Keeps, for each motion that the view may be in, the best path to it."""

    def __init__(self) -> None:
        self._scores = _STANDING
        self._places = np.zeros(len(_MOTIONS), np.complex64)
        self._best = 0

    @property
    def motion(self) -> Motion:
        return _MOTIONS[self._best]

    @property
    def place(self) -> tuple[int, int]:
        place = self._places[self._best]
        return int(place.real), int(place.imag)

    def halt(self, *, ends_step: bool) -> None:
        """No more can be seen. A step that is under way has either ended by itself, or was never begun."""
        way, _, offset = self.motion
        if way and ends_step:
            self._places[0] = self._places[self._best] + (TILE - offset) * _UNITS[way]
        self._scores, self._best = _STANDING, 0

    def resume(self, motion: Motion, place: tuple[int, int], pixels: int) -> None:
        """Go back to an earlier motion and place, from which the view is known to have moved on this far."""
        assert motion.way
        self._best = _INDEXES[motion._replace(offset=(motion.offset + pixels - 1) % TILE + 1)]
        self._scores = np.where(self._best == _ROWS, 0, -np.inf).astype(np.float32)
        self._places[self._best] = complex(*place) + pixels * _UNITS[motion.way]

    def see(self, evidence: Floats, frames: int, asked: Direction | None) -> None:
        """`asked` is the direction on the pad."""
        ways = _ways(frames, asked)
        scores = self._scores.take(ways.sources) + evidence.take(ways.shifts) - ways.costs
        picks = _ROWS, scores.argmax(axis=1)
        self._scores, self._places = scores[picks], self._places.take(ways.sources[picks]) + ways.moves[picks]
        self._best = int(self._scores.argmax())


@cache
def _ways(frames: int, asked: Direction | None) -> _Ways:
    into: list[list[tuple[int, int, float, complex]]] = [[] for _ in _MOTIONS]
    for source, motion in enumerate(_MOTIONS):
        for target, way, pixels, cost in _sequels(motion, frames, asked):
            cost -= _ASKED_BONUS if pixels and way is asked else 0
            into[_INDEXES[target]].append((source, _shift(way, pixels), cost, pixels * _UNITS[way]))
        for target, left, cost in _corners(motion, frames):
            assert motion.way and target.way
            longer = (motion.way, left) if left > target.offset else (target.way, target.offset)
            move = left * _UNITS[motion.way] + target.offset * _UNITS[target.way]
            into[_INDEXES[target]].append((source, _shift(*longer), cost, move))
    width = max(map(len, into))
    table = np.array([row + [(0, 0, np.inf, 0)] * (width - len(row)) for row in into])
    sources, shifts, costs = (table[:, :, part].real for part in range(3))
    moves = table[:, :, 3].astype(np.complex64)
    return _Ways(sources.astype(np.intp), shifts.astype(np.intp), costs.astype(np.float32), moves)


def _shift(way: Direction, pixels: int) -> int:
    return WAYS.index(way) * (TILE + 1) + min(pixels, TILE)


def _sequels(now: Motion, frames: int, asked: Direction | None) -> Iterator[_Sequel]:
    stop = _UNASKED_STOP if asked and asked is now.way else 0
    if now.offset in (0, TILE):
        yield Motion(), WAYS[0], 0, stop
        yield from _starts(now, frames, asked)
    if not now.way:
        return
    left, due = TILE - now.offset, now.speed * frames
    yield now, now.way, 0, _HALT if left else _PAUSE
    if 0 < left < due:
        yield Motion() if stop else now._replace(offset=TILE), now.way, left, stop
    paused = due - (FASTEST if now.speed == FASTEST else _PAUSE_FRAMES * now.speed)
    pause = 0 if now.speed == FASTEST else _PAUSE  # A bike that rolls downhill loses a frame at every tile.
    for pixels in range(max(1, floor(paused)), ceil(due) + 1):
        lag = 0 if pixels >= floor(due) else pause if pixels == paused and pixels >= left else _LAG
        steps, offset = divmod(now.offset + pixels - 1, TILE)
        yield now._replace(offset=offset + 1), now.way, pixels, steps * _SPEEDS[now.speed] + lag
    spare = frames - left / now.speed
    for speed, toll in _SPEEDS.items():
        if spare > 0 and speed != now.speed:
            for beyond in {min(TILE, rounded(spare * speed)) for rounded in (floor, ceil)} - {0}:
                yield Motion(now.way, speed, beyond), now.way, left + beyond, toll + _NEW_SPEED


def _starts(now: Motion, frames: int, asked: Direction | None) -> Iterator[_Sequel]:
    """A step in a new direction, which may have begun at any frame of the look."""
    for way, (speed, toll) in product(WAYS, _SPEEDS.items()):
        if way is not now.way:
            start = _CORNER if now.way else _ASKED_START if way is asked else _UNASKED_START
            for pixels in range(1, min(ceil(speed * frames), TILE) + 1):
                yield Motion(way, speed, pixels), way, pixels, start + toll


def _corners(now: Motion, frames: int) -> Iterator[tuple[Motion, int, float]]:
    """A step ends and the ground turns the player aside, in one look: the new motion, the old step's rest, the cost."""
    left = TILE - now.offset
    if now.way and left and now.speed >= 1 and (spare := frames - left / now.speed) > 0:
        for way, speed in product(WAYS, _CARRYING_SPEEDS):
            if way.dx**2 != now.way.dx**2 and (pixels := min(TILE, round(spare * speed))):
                yield Motion(way, speed, pixels), left, _CORNER + _SPEEDS[speed]
