"""How well each shift of the view explains a frame, by the slopes of its shading. A tint or fog hardly matters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.directions import Direction
from linkcable.console.layout import TILE, Rect
from linkcable.vision.pixels import LIGHTNESS, Pixels

Floats = npt.NDArray[np.float32]

WAYS = (Direction.LEFT, Direction.RIGHT, Direction.UP, Direction.DOWN)
PROOF = 2.0
"""The most that one look counts for, since waves can look just like a shift."""
FASTEST = 4
"""Pixels a frame."""
_FRAMES_TO_CRAWL = 4
_SHADES = LIGHTNESS.astype(np.float32)
_LINES = 24
"""About how many rows, and how many columns, are compared."""
_SAMPLES = 300
_TOLERANCE = 0.2
_DARK_SHARE = 0.7
_LEAST_SLOPES = 12
_BLUR = 0.6
"""A flash, or the blur of poison, leaves less than this share of the slopes."""
_LOOKS_AT_A_BLUR = 6
_NOISE = 0.04
_CHANCE = 0.2
"""How much better than standing a shift may fit by mere chance."""
_UNTOLD = np.zeros((len(WAYS), TILE + 1), np.float32)
_STANDING = np.where(np.arange(TILE + 1), _UNTOLD - PROOF, _UNTOLD)


class _Shading(NamedTuple):
    slopes: Floats
    places: npt.NDArray[np.intp]
    """Where they are not level."""
    contrast: float


class Slopes:
    """Compares each frame with the one before."""

    def __init__(self, pixels: Pixels, player: Rect, banners: Sequence[Rect] = ()) -> None:
        # What doesn't move with the map: the sprite, which is taller than its tile, and a banner with its frame.
        ignored = [Rect(player.left - 2, player.top - TILE // 2, player.right + 2, player.bottom + 2)]
        ignored += [Rect(0, it.top - TILE, it.right + TILE, it.bottom + TILE) for it in banners]
        counted = np.ones(pixels.shape, np.bool_)
        for area in ignored:
            counted[area.slices] = False
        places = np.arange(pixels.size).reshape(pixels.shape)
        rows, columns = (int(pixels.any(axis=axis).sum()) // _LINES | 1 for axis in (1, 0))
        lines = places[::rows], places.T[::columns]
        self._places = np.concatenate([some.ravel() for some in lines])
        """The rows end to end, and then the columns."""
        counts = counted.take(self._places)
        counts[np.concatenate([np.arange(some.size) % some.shape[1] == 0 for some in lines])] = False
        self._counts, self._columns_start = counts[1:].astype(np.float32), lines[0].size
        self._is_dark = np.count_nonzero(pixels) < (1 - _DARK_SHARE) * pixels.size
        self._pixels, self._slopes = pixels, self._slopes_of(pixels)
        self._blurred_looks = 0

    def compare(self, pixels: Pixels, frames: int) -> Floats:
        """For each of the `WAYS`, and each shift from 0 to `TILE` pixels: how much likelier it is than standing.

        That is the log of the odds, and 0 where the frame doesn't tell.
        """
        if pixels is self._pixels:
            return _STANDING
        before, slopes, self._pixels = self._slopes, self._slopes_of(pixels), pixels
        if len(slopes.places) <= _BLUR * len(before.places) and self._blurred_looks < _LOOKS_AT_A_BLUR:
            self._blurred_looks += 1
            return _UNTOLD
        was_blurred, self._blurred_looks, self._slopes = self._blurred_looks > 0, 0, slopes
        if len(before.places) <= _BLUR * len(slopes.places):
            return _UNTOLD
        if was_blurred:  # All that the frame before the blur can tell is whether the view has stopped since.
            fits = self._fits(before, slopes, TILE)
            return _STANDING if abs(int(fits.max(axis=0).argmax()) - TILE) < frames else _UNTOLD
        return _evidence(self._fits(before, slopes, min(TILE, FASTEST * frames)), frames // _FRAMES_TO_CRAWL)

    def _fits(self, before: _Shading, after: _Shading, reach: int) -> Floats:
        """Along the rows and along the columns, the share of the slopes that each shift explains."""
        old, fits = before.slopes, np.zeros((2, 2 * reach + 1), np.float32)
        if abs(after.contrast - before.contrast) > _TOLERANCE / 2 * before.contrast:  # The picture fades.
            old = old * (after.contrast / before.contrast)
        shifts, split = np.arange(-reach, reach + 1)[:, None], after.places.searchsorted(self._columns_start)
        for axis, places in enumerate((after.places[:split], after.places[split:])):
            if len(places) >= _LEAST_SLOPES:
                some = places[:: len(places) // _SAMPLES + 1]
                slopes = after.slopes.take(some)
                weights = np.sqrt(abs(slopes))  # Fog has the gentlest slopes.
                matches = abs(old.take(shifts + some) - slopes) <= _TOLERANCE * abs(slopes)
                fits[axis] = matches @ weights / weights.sum()
        return fits

    def _slopes_of(self, pixels: Pixels) -> _Shading:
        some = pixels.take(self._places)
        shades = _SHADES.take(some)
        slopes = (shades[1:] - shades[:-1]) * self._counts
        if self._is_dark:  # The rim of the light stands still.
            slopes[(some[1:] == 0) | (some[:-1] == 0)] = 0
        return _Shading(slopes, np.flatnonzero(slopes[TILE:-TILE] != 0) + TILE, float(abs(slopes).sum()))


def _evidence(fits: Floats, crawl: int) -> Floats:
    """`crawl` is how far fog may have crawled."""
    reach = fits.shape[1] // 2
    near = slice(reach - crawl, reach + crawl + 1)
    odds = np.log((fits + _NOISE) / (1 + _NOISE - fits))
    gains = odds - odds[:, near].max(axis=1, keepdims=True)  # A shift must also beat fog over a still map.
    gains[:, near] = odds[:, near] - odds[:, reach, None]
    # A frame that standing doesn't explain either is little proof against a shift.
    gains = np.maximum(gains, -PROOF * fits[:, near].max(axis=1, keepdims=True)) - _CHANCE
    evidence = _UNTOLD.copy()
    evidence[::2, 1 : reach + 1], evidence[1::2, 1 : reach + 1] = gains[:, reach - 1 :: -1], gains[:, reach + 1 :]
    # Fog over a moving map fits a pixel more or less, and speaks for any shift that fits too.
    own, beside = evidence[:, 2:-1], np.maximum(evidence[:, 1:-2], evidence[:, 3:])
    evidence[:, 2:-1] = np.where(own > _CHANCE, np.maximum(own, beside - _CHANCE), own)
    return np.minimum(np.maximum(evidence, -PROOF), PROOF)
