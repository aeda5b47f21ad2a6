"""Measures how far the map has scrolled, from the slopes of its shading. A tint, fog or darkness hardly matters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.directions import Direction
from linkcable.console.layout import TILE, Rect
from linkcable.vision.pixels import LIGHTNESS, Pixels

Slopes = npt.NDArray[np.float32]

_AXES = ((Direction.LEFT, Direction.RIGHT), (Direction.UP, Direction.DOWN))
_SHADES = LIGHTNESS.astype(np.float32)
_SLOWEST, _FASTEST = 0.5, 4
"""Pixels a frame."""
_LINES = 24
"""About how many rows, and how many columns, are compared."""
_SAMPLES = 400
_TOLERANCE = 0.2
_DARK_SHARE = 0.7
_LEAST_CHANGE = 0.05
"""The share of the slopes that must have changed. A striped floor may look the same after a shift."""
_BETTER = 0.8
"""A movement must leave at most this share of what standing doesn't explain."""
_LEAST_SLOPES = 12
_FLASH = 0.25
"""A flash leaves less than this share of the slopes."""
_FAINT, _SURE, _BEYOND_DOUBT = 0.2, 0.38, 0.8
_BIAS = 0.1
_MOST_LOST_FRAMES = 12
_SLACK = 6


class _Shift(NamedTuple):
    direction: Direction
    pixels: int
    fit: float


class Odometer:
    """Adds up the view's movement in pixels, from one sampled frame to the next."""

    def __init__(self, pixels: Pixels, player: Rect, banners: Sequence[Rect] = ()) -> None:
        self.x = self.y = 0
        self.pace = 0.0
        """Pixels a frame, at the last look."""
        # What doesn't move with the map: the sprite, which is taller than its tile, and a banner with its frame.
        self._ignored = [Rect(player.left - 2, player.top - TILE // 2, player.right + 2, player.bottom + 2)]
        self._ignored += [Rect(0, it.top - TILE, it.right + TILE, it.bottom + TILE) for it in banners]
        self._is_dark = np.count_nonzero(pixels) < (1 - _DARK_SHARE) * pixels.size
        self._every = [int(pixels.any(axis=axis).sum()) // _LINES | 1 for axis in (1, 0)]
        self._pixels, self._slopes = pixels, self._slopes_of(pixels)
        self._last_seen = self._slopes
        self._heading: Direction | None = None
        self._is_under_way = self._is_even = False
        self._owed = self._lost_frames = 0
        self._guessed: list[tuple[Direction, int]] = []

    def along(self, direction: Direction) -> int:
        return self.x * direction.dx + self.y * direction.dy

    def see(self, pixels: Pixels, frames: int, expected: Direction) -> bool:
        """Take in a frame, and return whether the view seems to move. Of several movements, the expected one wins."""
        is_lost, shift = False, None
        if pixels is not self._pixels:
            before, self._slopes, self._pixels = self._slopes, self._slopes_of(pixels), pixels
            is_lost, shift = self._compare(before, frames, self._heading or expected)
        if self._lost_frames and self._catch_up(frames):
            return True
        self._last_seen = self._last_seen if is_lost and not shift else self._slopes
        due = round(self.pace * frames)
        if self._heading and self._is_even and shift and shift.fit < _BEYOND_DOUBT and abs(shift.pixels - due) <= 2:
            shift = _Shift(self._heading, due, shift.fit) if shift.direction is self._heading else shift
        if shift:
            self._follow(shift, frames)
        elif is_lost and self._heading and self._lost_frames < _MOST_LOST_FRAMES:
            # Water has redrawn itself, or poison has blurred the screen. A step that has begun is sure to end.
            sure = min(due, -self.along(self._heading) % TILE) if self._is_under_way else 0
            self._move(self._heading, sure)
            self._guessed.append((self._heading, sure))
            self._owed, self._lost_frames = self._owed + due - sure, self._lost_frames + frames
        else:
            self._heading, self.pace, self._owed, self._lost_frames = None, 0, 0, 0
            self._is_under_way = self._is_even = False
            self._guessed = self._guessed if is_lost else []
        return self._heading is not None

    def align(self) -> None:
        """The view has stopped, which it does only on a tile."""
        self.x, self.y = _on_a_tile(self.x), _on_a_tile(self.y)

    def take_back_guesses(self) -> None:
        """What hid the map was a fade to another scene, and no step went on behind it."""
        while self._guessed:
            direction, pixels = self._guessed.pop()
            self._move(direction, -pixels)

    def _catch_up(self, frames: int) -> bool:
        """After a flash, compare with the frame before it: the game may have stood still meanwhile."""
        assert self._heading
        _, shift = self._compare(self._last_seen, self._lost_frames + frames, self._heading)
        if not shift or shift.fit < _BEYOND_DOUBT or not self._is_under_way:
            return False
        self.take_back_guesses()
        self._move(shift.direction, shift.pixels)
        self._last_seen, self._owed, self._lost_frames = self._slopes, 0, 0
        return True

    def _follow(self, shift: _Shift, frames: int) -> None:
        """Waves look like movement for one frame, so a movement counts from its second look on."""
        goes_on, pace = shift.direction is self._heading, shift.pixels / frames
        self._owed = shift.pixels + (self._owed if goes_on or self._is_under_way else 0)
        self._is_under_way = goes_on or (self._is_under_way and shift.fit >= _BEYOND_DOUBT)
        if self._is_under_way and not goes_on:
            self.align()  # A turn is made on a tile.
        if self._is_under_way:
            self._move(shift.direction, self._owed)
            self._owed = 0
            self._guessed.clear()
        self._is_even = goes_on and self.pace >= 1 and abs(pace - self.pace) <= (pace > 2) / frames
        self._heading, self.pace, self._lost_frames = shift.direction, pace, 0

    def _move(self, direction: Direction, pixels: int) -> None:
        self.x += pixels * direction.dx
        self.y += pixels * direction.dy

    def _compare(self, before: list[Slopes], frames: int, expected: Direction) -> tuple[bool, _Shift | None]:
        """Whether neither a movement nor standing explains the frame, and else the movement, if any."""
        fewer, more = sorted(sum(map(np.count_nonzero, slopes)) for slopes in (before, self._slopes))
        if fewer < _FLASH * more:
            return True, None
        best, best_score, standing = None, 0.0, []
        reach = min(TILE, _FASTEST * frames)
        oddness = abs(np.arange(1, reach + 1) - max(self.pace, 1) * frames) / TILE
        for ways, old, new in zip(_AXES, before, self._slopes, strict=True):
            places = np.flatnonzero(new[reach:-reach]) + reach
            if len(places) < _LEAST_SLOPES:
                continue
            places = places[:: len(places) // _SAMPLES + 1]
            slopes = new[places]
            if np.count_nonzero(old[places] != slopes) < _LEAST_CHANGE * len(places):
                standing.append(1.0)
                continue
            near = old.take(np.arange(-reach, reach + 1)[:, None] + places)
            fits = np.count_nonzero(abs(near - slopes) <= _TOLERANCE * abs(slopes), axis=1) / len(places)
            standing.append(float(fits[reach]))
            usual = np.sort(fits)[reach]
            for way, some in zip(ways, (fits[reach - 1 :: -1], fits[reach + 1 :]), strict=True):
                scores = some + _BIAS * ((way is expected) - oddness)
                step = int(scores.argmax())
                # Thick fog leaves little to match, but that little stands out. Fog itself only crawls.
                least = max(_FAINT, 3 * usual) if way is expected else _SURE
                least = _BEYOND_DOUBT if step + 1 < _SLOWEST * frames else min(least, _SURE)
                if some[step] > max(least, 1 - _BETTER * (1 - fits[reach])) and scores[step] > best_score:
                    best, best_score = _Shift(way, step + 1, float(some[step])), float(scores[step])
        return min(standing, default=1) < _FAINT, best

    def _slopes_of(self, pixels: Pixels) -> list[Slopes]:
        """How the shading changes along some of the rows, and along some of the columns."""
        slopes = []
        for lines, every, order in zip((pixels, pixels.T), self._every, (1, -1), strict=True):
            some = lines[::every]
            shades = _SHADES.take(some)
            slope = shades[:, 1:] - shades[:, :-1]
            for across, along in (area.slices[::order] for area in self._ignored):
                slope[across.start // every : across.stop // every + 1, along] = 0
            if self._is_dark:  # The rim of the light stands still.
                slope[(some[:, 1:] == 0) | (some[:, :-1] == 0)] = 0
            slopes.append(slope.ravel())
        return slopes


def _on_a_tile(pixels: int) -> int:
    nearest = round(pixels / TILE) * TILE
    return nearest if abs(pixels - nearest) <= _SLACK else pixels
