"""How well each shift of the view explains a frame, by the slopes of its shading. A tint or fog hardly matters."""

from collections import deque
from collections.abc import Sequence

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
_LOOKS_AT_A_BLUR = 5
_NOISE = 0.04
_CHANCE = 0.2
"""How much better than standing a shift may fit by mere chance."""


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
        self._contrast = _contrast(self._slopes)
        self._amounts = deque([np.count_nonzero(self._slopes[TILE:-TILE])], _LOOKS_AT_A_BLUR)
        """How many slopes the last frames had."""

    def compare(self, pixels: Pixels, frames: int) -> Floats:
        """For each of the `WAYS`, and each shift from 0 to `TILE` pixels: how much likelier it is than standing.

        That is the log of the odds, and 0 where the frame doesn't tell.
        """
        evidence = np.zeros((len(WAYS), TILE + 1), np.float32)
        if pixels is self._pixels:
            evidence[:, 1:] = -PROOF
            return evidence
        before, self._slopes, self._pixels = self._slopes, self._slopes_of(pixels), pixels
        places = np.flatnonzero(self._slopes[TILE:-TILE] != 0) + TILE
        was, self._contrast = self._contrast, _contrast(self._slopes)
        self._amounts.append(len(places))
        if min(self._amounts[-1], self._amounts[-2]) <= _BLUR * max(self._amounts):
            return evidence
        if abs(self._contrast - was) > _TOLERANCE / 2 * was:  # The picture fades.
            before = before * (self._contrast / was)
        reach, crawls = min(TILE, FASTEST * frames), frames // _FRAMES_TO_CRAWL
        shifts, split = np.arange(-reach, reach + 1)[:, None], places.searchsorted(self._columns_start)
        for row, along in ((0, places[:split]), (2, places[split:])):
            if len(along) >= _LEAST_SLOPES:
                some = along[:: len(along) // _SAMPLES + 1]
                slopes = self._slopes.take(some)
                weights = np.sqrt(abs(slopes))  # Fog has the gentlest slopes.
                fits = (abs(before.take(shifts + some) - slopes) <= _TOLERANCE * abs(slopes)) @ weights / weights.sum()
                odds = np.log((fits + _NOISE) / (1 + _NOISE - fits))
                crawl = slice(reach - crawls, reach + crawls + 1)
                near = odds[crawl] - odds[reach]
                odds -= odds[crawl].max()  # A larger shift must also do better than fog that crawls over a still map.
                odds[crawl] = near
                # A frame that standing doesn't explain either is little proof against a shift.
                odds = np.maximum(odds - _CHANCE, -_CHANCE - PROOF * fits[crawl].max())
                odds[reach] = 0
                evidence[row, : reach + 1], evidence[row + 1, : reach + 1] = odds[reach::-1], odds[reach:]
        # Fog that crawls over a moving map fits a pixel more or less, and speaks for any shift that fits too.
        own, beside = evidence[:, 2:-1], np.maximum(evidence[:, 1:-2], evidence[:, 3:])
        evidence[:, 2:-1] = np.where(own > _CHANCE, np.maximum(own, beside - _CHANCE), own)
        return np.minimum(np.maximum(evidence, -PROOF), PROOF)

    def _slopes_of(self, pixels: Pixels) -> Floats:
        some = pixels.take(self._places)
        shades = _SHADES.take(some)
        slopes: Floats = (shades[1:] - shades[:-1]) * self._counts
        if self._is_dark:  # The rim of the light stands still.
            slopes[(some[1:] == 0) | (some[:-1] == 0)] = 0
        return slopes


def _contrast(slopes: Floats) -> float:
    return float(abs(slopes).sum())
