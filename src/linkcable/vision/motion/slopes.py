"""How well each shift of the view explains a frame, by the slopes of its shading. A tint or fog hardly matters."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.directions import Direction
from linkcable.console.layout import TILE, Mask, Rect
from linkcable.vision.pixels import LIGHTNESS, Pixels

Floats = npt.NDArray[np.float32]

WAYS = (Direction.LEFT, Direction.RIGHT, Direction.UP, Direction.DOWN)
LIKELY, PROOF = 1.5, 2.0
"""One look counts for little more than the first and at most the second, since waves can look just like a shift."""
_FASTEST = 4
"""Pixels a frame."""
_BEYOND_LIKELY = 0.1
_FRAMES_TO_CRAWL = 4
_SHADES = LIGHTNESS.astype(np.float32)
_LINES = 24
"""About how many rows, and how many columns, are compared."""
_SAMPLES = 300
_TOLERANCE = 0.2
_DARK_SHARE = 0.7
_LEAST_SLOPES, _FEW_SLOPES = 12, 40
_BLUR = 0.6
"""A flash, or the blur of poison, leaves less than this share of the slopes."""
_LONGEST_BLUR = 24
_FARTHEST = 2 * TILE
_FAIR_FIT = 0.55
_NOISE = 0.04
_CHANCE = 0.2
"""How much better than standing a shift may fit by mere chance."""
_MAY_BE_FOG = 0.6
_UNTOLD = np.zeros((len(WAYS), TILE + 1), np.float32)
_STANDING = np.where(np.arange(TILE + 1), _UNTOLD - PROOF, _UNTOLD)


class _Shading(NamedTuple):
    """Of some lines of a frame, put end to end."""

    slopes: Floats
    places: npt.NDArray[np.intp]
    """Where they are not level."""
    contrast: float


class _Sample(NamedTuple):
    pixels: Pixels
    shadings: list[_Shading]
    """Along the rows, and along the columns."""

    def is_blurred_beside(self, sharp: "_Sample") -> bool:
        pairs = zip(self.shadings, sharp.shadings, strict=True)
        return all(len(one.places) <= _BLUR * len(other.places) for one, other in pairs)


class _Lines:
    """Some of the screen's rows, or some of its columns."""

    def __init__(self, places: npt.NDArray[np.intp], counted: Mask, *, is_dark: bool) -> None:
        self._places, self._is_dark = np.ascontiguousarray(places), is_dark
        self._counts = counted.take(places)
        self._counts[:, 0] = False

    def shading(self, pixels: Pixels) -> _Shading:
        some, counts = pixels.take(self._places), self._counts
        if self._is_dark:  # The rim of the light stands still.
            lit = np.logical_or.accumulate(some, axis=1) & np.logical_or.accumulate(some[:, ::-1], axis=1)[:, ::-1]
            counts = counts & lit & np.roll(lit, 1)
        shades = _SHADES.take(some.ravel())
        slopes = (shades[1:] - shades[:-1]) * counts.ravel()[1:]
        places = np.flatnonzero(slopes[_FARTHEST:-_FARTHEST] != 0) + _FARTHEST
        return _Shading(slopes, places, float(abs(slopes).sum()))


class Slopes:
    """Compares each frame with the one before."""

    def __init__(self, pixels: Pixels, player: Rect, banners: Sequence[Rect] = ()) -> None:
        # What doesn't move with the map: the sprite, which is taller than its tile, and a banner with its frame.
        self._counted = np.ones(pixels.shape, np.bool_)
        self._counted[Rect(player.left - 2, player.top - TILE // 2, player.right + 2, player.bottom + 2).slices] = False
        counted = self._counted.copy()
        for banner in banners:
            counted[Rect(0, banner.top - TILE, banner.right + TILE, banner.bottom + TILE).slices] = False
        self._is_dark = bool(np.count_nonzero(pixels) < (1 - _DARK_SHARE) * pixels.size)
        places = np.arange(pixels.size).reshape(pixels.shape)
        self._all_places = places, places.T
        self._lines = [
            _Lines(lines[:: int(pixels.any(axis=axis).sum()) // _LINES | 1], counted, is_dark=self._is_dark)
            for lines, axis in zip(self._all_places, (1, 0), strict=True)
        ]
        self._latest = self._sharp = self._sample(pixels)
        self.blurred_frames = 0
        """How long the picture has been too blurred to compare."""
        self._across: Floats | None = None

    def compare(self, pixels: Pixels, frames: int) -> Floats:
        """For each of the `WAYS`, and each shift from 0 to `TILE` pixels: how much likelier it is than standing.

        That is the log of the odds, and 0 where the frame doesn't tell.
        """
        self._across = None
        if pixels is self._latest.pixels:
            self.blurred_frames += frames if self.blurred_frames else 0
            return _STANDING
        last, self._latest = self._latest, self._sample(pixels)
        is_blurred = self._latest.is_blurred_beside(self._sharp) and self.blurred_frames < _LONGEST_BLUR
        evidence = _evidence(self._fits(last, min(TILE, _FASTEST * frames)), frames // _FRAMES_TO_CRAWL)
        if is_blurred or self.blurred_frames:  # The blocks of a blur keep their place, whatever the view does.
            evidence = np.maximum(evidence, -_CHANCE)
        if self.blurred_frames and not is_blurred:
            self._across = self._fits(self._sharp, _FARTHEST)
        if is_blurred:
            self.blurred_frames += frames
        else:
            self._sharp, self.blurred_frames = self._latest, 0
        return evidence

    def moved_in_blur(self, way: Direction, most: int) -> int | None:
        """If the last frame ended a blur: how far the view has moved since before it, where that is plain."""
        if self._across is None or most > _FARTHEST:
            return None
        fits = self._across[abs(way.dy)][_FARTHEST :: way.dx + way.dy][: most + 1]
        return int(fits.argmax()) if fits.max() >= _FAIR_FIT else None

    @cached_property
    def _all_lines(self) -> list[_Lines]:
        return [_Lines(places, self._counted, is_dark=self._is_dark) for places in self._all_places]

    def _sample(self, pixels: Pixels) -> _Sample:
        return _Sample(pixels, [lines.shading(pixels) for lines in self._lines])

    def _fits(self, earlier: _Sample, reach: int) -> Floats:
        """Along the rows and along the columns, the share of the latest slopes that each shift explains."""
        fits = np.zeros((2, 2 * reach + 1), np.float32)
        for axis, (before, after) in enumerate(zip(earlier.shadings, self._latest.shadings, strict=True)):
            if len(after.places) >= _FEW_SLOPES:
                fits[axis] = _fits(before, after, reach)
            else:  # A bare corridor may have no more than a lamp to go by.
                lines = self._all_lines[axis]
                fits[axis] = _fits(lines.shading(earlier.pixels), lines.shading(self._latest.pixels), reach)
        return fits


def _fits(before: _Shading, after: _Shading, reach: int) -> Floats | float:
    if min(len(before.places), len(after.places)) < _LEAST_SLOPES:
        return 0
    some = after.places[:: len(after.places) // _SAMPLES + 1]
    slopes, shifted = after.slopes.take(some), before.slopes.take(np.arange(-reach, reach + 1)[:, None] + some)
    weights = np.sqrt(abs(slopes))  # Fog has the gentlest slopes.
    fits: Floats = np.asarray((abs(shifted - slopes) <= _TOLERANCE * abs(slopes)) @ weights, np.float32)
    if abs((gain := after.contrast / before.contrast) - 1) > _TOLERANCE / 2:  # The picture may be fading.
        fits = np.maximum(fits, (abs(shifted * gain - slopes) <= _TOLERANCE * abs(slopes)) @ weights)
    return fits / float(weights.sum())


def _evidence(fits: Floats, crawl: int) -> Floats:
    """`crawl` is how far fog may have crawled."""
    reach = fits.shape[1] // 2
    near = slice(reach - crawl, reach + crawl + 1)
    odds = np.log((fits + _NOISE) / (1 + _NOISE - fits))
    gains = odds - odds[:, near].max(axis=1, keepdims=True)  # A shift must also beat fog over a still map.
    gains[:, near] = np.minimum(odds[:, near] - odds[:, reach, None], _MAY_BE_FOG)
    # A frame that standing doesn't explain either is little proof against a shift.
    gains = np.maximum(gains, -PROOF * fits[:, near].max(axis=1, keepdims=True)) - _CHANCE
    evidence = _UNTOLD.copy()
    evidence[::2, 1 : reach + 1], evidence[1::2, 1 : reach + 1] = gains[:, reach - 1 :: -1], gains[:, reach + 1 :]
    if crawl:  # Fog over a moving map fits a pixel more or less, and speaks for any shift that fits too.
        evidence[:, crawl + 1] = np.maximum(evidence[:, crawl + 1], np.minimum(evidence[:, crawl], 0))
        own, beside = evidence[:, 2:-1], np.maximum(evidence[:, 1:-2], evidence[:, 3:])
        evidence[:, 2:-1] = np.where(own > _CHANCE, np.maximum(own, beside - _CHANCE), own)
    return np.maximum(np.minimum(evidence, LIKELY + (evidence - LIKELY) * _BEYOND_LIKELY), -PROOF)
