"""Finds the likeliest path of a view that moves only in whole steps, each in one of a few gaits.

It is Viterbi's algorithm. A single look can mislead, as when waves are redrawn or fog drifts, but a whole step hardly
can. Costs are in the units of `slopes.PROOF`.
"""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.directions import Direction
from linkcable.console.layout import TILE
from linkcable.vision.motion.slopes import LIKELY, WAYS, Floats

Indexes = npt.NDArray[np.intp]
Gait = tuple[int, ...]
"""The pixels that each frame of a step moves."""

_WALKING, _RUNNING, _DRIFTING = (1,) * 16, (2,) * 8, (2, 3, 3) * 2
_GAITS: dict[Gait, float] = {
    _WALKING: 0.2,
    _RUNNING: 0.3,
    _DRIFTING: 0.4,
    (4,) * 4: 0.5,
    (4, 4, 4, 4, 0): 0.5,  # Downhill on a bike.
    (1, 1, 0) * 8: 1.5,  # On stairs.
    (1, 0) * 16: 2.0,  # The hop onto land.
}
"""With what a step costs. Where nothing tells, the view therefore stands."""
_ASKED_START, _UNASKED_START, _UNASKED_STOP, _CORNER, _NEW_GAIT = 1.5, 2.6, 0.7, 1.2, 1.2
_LAG, _USUAL_LAG = 2.0, 0.6
"""Of a look with frames in which the game stood still, as it does at the edge of a map.

Any cheaper, and the waves of the open sea pass for that. Any dearer, and such frames add up to a tile too many.
"""
_OVERRULED = 2.0
_ASKED_WEIGHT = 1.15
"""It decides between ways that look alike."""
_UNITS = {way: complex(way.dx, way.dy) for way in WAYS}


class Motion(NamedTuple):
    way: Direction | None = None
    gait: Gait = ()
    frames: int = 0
    """How many of the step's have passed."""

    @property
    def speed(self) -> float:
        return TILE / len(self.gait) if self.gait else 0

    @property
    def offset(self) -> int:
        return sum(self.gait[: self.frames])


class _Sequel(NamedTuple):
    """What one look can lead to."""

    motion: Motion
    move: complex
    cost: float


class _Edges(NamedTuple):
    """Every way from one motion to the next, sorted by their targets."""

    targets: Indexes
    firsts: Indexes
    """Where each target's begin."""
    sources: Indexes
    shifts: Indexes
    """Places in the flat evidence."""
    costs: Floats
    moves: npt.NDArray[np.complex64]


_MOTIONS = [Motion(), *(Motion(way, gait, at + 1) for way, gait in product(WAYS, _GAITS) for at in range(len(gait)))]
_INDEXES = {motion: index for index, motion in enumerate(_MOTIONS)}


class Lattice:
    """Keeps, for each motion that the view may be in, the best path to it."""

    def __init__(self, *, lags: bool) -> None:
        """A game that `lags` often loses two frames, as those of the Game Boy do."""
        self._lags = lags
        self._places = np.zeros(len(_MOTIONS), np.complex64)
        self._scores: Floats
        self._put(Motion(), 0)

    @property
    def motion(self) -> Motion:
        return _MOTIONS[self._best]

    @property
    def place(self) -> tuple[int, int]:
        place = self._places[self._best]
        return int(place.real), int(place.imag)

    def see(self, evidence: Floats, frames: int, asked: Direction | None) -> None:
        """`asked` is the direction on the pad."""
        if asked:
            evidence, row = evidence.copy(), WAYS.index(asked)
            evidence[row] = np.maximum(evidence[row], _ASKED_WEIGHT * evidence[row])
        edges = _edges(frames, asked, self._lags)
        scores = self._scores.take(edges.sources) + evidence.take(edges.shifts) - edges.costs
        self._scores = np.maximum.reduceat(scores, edges.firsts)
        winners = np.flatnonzero(scores == self._scores.take(edges.targets))
        places = self._places.take(edges.sources.take(winners)) + edges.moves.take(winners)
        self._places[edges.targets.take(winners)] = places
        self._best = int(self._scores.argmax())

    def halt(self, *, ends_step: bool) -> None:
        """No more can be seen. A step that is under way has either ended by itself, or was never begun."""
        motion, place = self.motion, self._places[0]
        # A step that is only presumed, since the pad was held into a fade, is no better than standing.
        is_seen = self._scores[self._best] - self._scores[0] > LIKELY
        if motion.way and ends_step and is_seen:
            place = self._places[self._best] + (TILE - motion.offset) * _UNITS[motion.way]
        self._put(Motion(), place)

    def resume(self, motion: Motion, place: tuple[int, int], pixels: int) -> None:
        """Go back to an earlier motion and place, from which the view seems to have moved on this far."""
        assert motion.way
        offset = (motion.offset + pixels - 1) % TILE + 1
        now = motion._replace(frames=int(np.cumsum(motion.gait).searchsorted(offset)) + 1)
        others = self._scores - self._scores.max() - _OVERRULED
        self._put(now, complex(*place) + (pixels + now.offset - offset) * _UNITS[motion.way])
        self._scores = np.maximum(self._scores, others)

    def _put(self, motion: Motion, place: complex) -> None:
        self._best, self._scores = _INDEXES[motion], np.full(len(_MOTIONS), -np.inf, np.float32)
        self._scores[self._best], self._places[self._best] = 0, place


@cache
def _edges(frames: int, asked: Direction | None, lags: bool) -> _Edges:
    found = [(index, index, 0, np.inf, 0j) for index in range(len(_MOTIONS))]  # So that every target has one.
    losses = (
        dict.fromkeys(range(2, frames + 1, 2), _USUAL_LAG) if lags else dict.fromkeys({1, min(2, frames), frames}, _LAG)
    )
    for source, motion in enumerate(_MOTIONS):
        if lags and motion.gait not in ((), _WALKING, _RUNNING):
            continue
        for lost, lag in {0: 0.0, **(losses if motion.way else {})}.items():
            for target, move, cost in _sequels(motion, frames - lost, asked):
                found.append((_INDEXES[target], source, _shift(move), cost + lag, move))
    targets, sources, shifts, costs, moves = map(np.array, zip(*sorted(found, key=lambda one: one[0]), strict=True))
    firsts = targets.searchsorted(np.arange(len(_MOTIONS)))
    return _Edges(targets, firsts, sources, shifts, costs.astype(np.float32), moves.astype(np.complex64))


def _shift(move: complex) -> int:
    """Round a corner, the longer part is what shows."""
    row, pixels = (0, move.real) if abs(move.real) >= abs(move.imag) else (2, move.imag)
    return (row + (pixels > 0)) * (TILE + 1) + min(int(abs(pixels)), TILE)


def _sequels(now: Motion, frames: int, asked: Direction | None) -> Iterator[_Sequel]:
    if not now.way:
        yield _Sequel(now, 0, 0)
        for way, gait, since in product(WAYS, _GAITS, range(1, frames + 1)):
            yield _steps(way, gait, since, 0, _ASKED_START if way is asked else _UNASKED_START)
        return
    move, spare = sum(now.gait[now.frames :][:frames]) * _UNITS[now.way], now.frames + frames - len(now.gait)
    if spare <= 0:
        yield _Sequel(now._replace(frames=now.frames + frames), move, 0)
        return
    yield _Sequel(Motion(), move, _UNASKED_STOP if asked is now.way else 0)
    for gait in _GAITS:
        yield _steps(now.way, gait, spare, move, 0 if gait == now.gait else _NEW_GAIT)
    for way, gait in product(WAYS, (_WALKING, _RUNNING, _DRIFTING)):
        if way is not now.way:
            yield _steps(way, gait, spare, move, _CORNER)


def _steps(way: Direction, gait: Gait, frames: int, move: complex, cost: float) -> _Sequel:
    """Add these frames of steps from a tile on."""
    tiles, rest = divmod(frames - 1, len(gait))
    motion = Motion(way, gait, rest + 1)
    return _Sequel(motion, move + (tiles * TILE + motion.offset) * _UNITS[way], cost + (tiles + 1) * _GAITS[gait])
