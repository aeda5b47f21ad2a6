"""Measures how far the map has scrolled, from the slopes of its shading. A tint, fog or darkness hardly matters."""

from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.directions import Direction
from linkcable.console.layout import TILE, Rect
from linkcable.vision.pixels import LIGHTNESS, Pixels

Slopes = npt.NDArray[np.float32]

_REACH = TILE
_LINES = 40
"""About how many rows, and how many columns, are compared."""
_STEEPEST = 0.15
"""Slopes are cut to this, so that a few raindrops don't outweigh a pale floor."""
_DARK_SHARE = 0.7
_LEAST_CHANGE = 0.3
"""The share of the slopes that must have changed. A passer-by changes fewer."""
_LEAST_SLOPES = 12
_SURE = 0.4
_BIAS = 0.1
_SLACK = 6


class _Shift(NamedTuple):
    direction: Direction
    pixels: int


class Odometer:
    """Adds up the view's movement in pixels, from one sampled frame to the next."""

    def __init__(self, pixels: Pixels, player: Rect) -> None:
        self.x = self.y = 0
        self.pace = 0.0
        """Pixels a frame, at the last look."""
        # The sprite is taller than its tile, and wider on a bike or on water.
        self._player = Rect(player.left - 2, player.top - TILE // 2, player.right + 2, player.bottom + 2)
        self._is_dark = np.count_nonzero(pixels) < (1 - _DARK_SHARE) * pixels.size
        lit = [np.flatnonzero(pixels.any(axis=axis)) for axis in (1, 0)]
        self._every = [max(1, len(lines) // _LINES) for lines in lit]
        self._pixels, self._slopes = pixels, self._slopes_of(pixels)
        self._heading: Direction | None = None
        self._owed = 0

    def along(self, direction: Direction) -> int:
        return self.x * direction.dx + self.y * direction.dy

    def see(self, pixels: Pixels, frames: int, expected: Direction) -> bool:
        """Take in a frame, and return whether the view moved. If several movements fit, the expected one wins."""
        is_lost, shift = False, None
        if not np.array_equal(pixels, self._pixels):
            before, self._slopes, self._pixels = self._slopes, self._slopes_of(pixels), pixels
            is_lost, shift = self._compare(before, frames, self._heading or expected)
        if shift:
            self._move(shift.direction, shift.pixels + (self._owed if shift.direction is self._heading else 0))
            self._heading, self.pace, self._owed = shift.direction, shift.pixels / frames, 0
        elif is_lost and self._heading and not self._owed:
            # Water has redrawn itself, or poison has blurred the screen. A step that has begun is sure to end.
            due = round(self.pace * frames)
            sure = min(due, -self.along(self._heading) % TILE)
            self._move(self._heading, sure)
            self._owed = due - sure
            return True
        else:
            self._heading, self.pace, self._owed = None, 0, 0
        return shift is not None

    def align(self) -> None:
        """The view has stopped, which it does only on a tile."""
        self.x, self.y = (_on_a_tile(self.x), _on_a_tile(self.y))

    def _move(self, direction: Direction, pixels: int) -> None:
        self.x += pixels * direction.dx
        self.y += pixels * direction.dy

    def _compare(self, before: list[Slopes], frames: int, expected: Direction) -> tuple[bool, _Shift | None]:
        """Whether much has changed that no movement explains, and else the movement."""
        best, best_score, is_lost = None, 0.0, False
        for ways, old, new in zip(_AXES, before, self._slopes, strict=True):
            changed = old != new
            if np.count_nonzero(changed) < max(_LEAST_SLOPES, _LEAST_CHANGE * np.count_nonzero(new)):
                continue
            is_lost = True
            # What has not changed is left out: a banner, still fog, the rim of the light in a cave.
            old, new = np.pad((old * changed).ravel(), _REACH), (new * changed).ravel()
            fits = np.correlate(old, new) / (np.sqrt(old.dot(old) * new.dot(new)) + 1e-9)
            for way, some in zip(ways, (fits[_REACH - 1 :: -1], fits[_REACH + 1 :]), strict=True):
                usual = max(self.pace, 1) * frames
                scores = some + _BIAS * (way is expected) - _BIAS * abs(_PIXELS - usual) / _REACH
                step = int(scores.argmax())
                if some[step] > max(_SURE, fits[_REACH]) and scores[step] > best_score:
                    best, best_score = _Shift(way, step + 1), float(scores[step])
        return is_lost, best

    def _slopes_of(self, pixels: Pixels) -> list[Slopes]:
        """How the shading changes along some of the rows, and along some of the columns."""
        rows, columns = self._player.slices
        slopes = []
        for lines, every, across, along in zip(
            (pixels, pixels.T), self._every, (rows, columns), (columns, rows), strict=True
        ):
            some = lines[::every]
            shades = _SHADES.take(some)
            slope = np.clip(shades[:, 1:] - shades[:, :-1], -_STEEPEST, _STEEPEST)
            slope[across.start // every : across.stop // every + 1, along] = 0
            if self._is_dark:
                slope[(some[:, 1:] == 0) | (some[:, :-1] == 0)] = 0
            slopes.append(slope)
        return slopes


_AXES = ((Direction.LEFT, Direction.RIGHT), (Direction.UP, Direction.DOWN))
_PIXELS = np.arange(1, _REACH + 1)
_SHADES = LIGHTNESS.astype(np.float32)


def _on_a_tile(pixels: int) -> int:
    nearest = round(pixels / TILE) * TILE
    return nearest if abs(pixels - nearest) <= _SLACK else pixels
