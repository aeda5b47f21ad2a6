"""Tells when the screen has settled. Motion that only repeats itself, like water or a bouncing menu, is rest."""

from collections.abc import Callable
from functools import cache

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import Mask
from linkcable.vision.pixels import LIGHTNESS, Pixels, is_flat

Cells = npt.NDArray[np.uint64]
"""One hash for each square of 8 by 8 pixels."""

_CELL = 8
_SAMPLES_REMEMBERED = 48
_UPHEAVAL = 1 / 3
_FADE = 0.02
_TREMOR = 0.08


class Stillness:
    """Watches the screen in 8x8 squares. A square is "news" when it shows something that it has not shown lately."""

    def __init__(self, is_afloat: Callable[[], bool] = lambda: False) -> None:
        """Waves that fill the screen look like a jolt, so none counts while the player `is_afloat`."""
        self._is_afloat = is_afloat
        self.quiet_frames = 0
        """How long no square has been news."""
        self.calm_frames = 0
        """How long only a small part has been news, as when people stroll about."""
        self.is_bustling = False
        """Whether something kept moving all through the quiet time, such as a person running in circles.

        Water doesn't count.
        """
        self.is_blank = False
        self.is_fading = False
        """Whether the picture has got lighter or darker since the last look."""
        self.is_shaking = False
        """Whether the picture has jolted since the last look."""
        self._history: Cells = np.zeros((0, 0, 0), np.uint64)
        """The last samples, in a ring."""
        self._samples = 0
        self._cells: Cells = np.zeros((0, 0), np.uint64)
        self._lightness = 0.0
        self._pixels: Pixels = np.zeros((0, 0), np.uint16)
        self._idle_motion: Mask | bool = False
        self._changed: Mask | bool = False

    def see(self, pixels: Pixels, frames: int) -> None:
        if not self._samples:
            self._cells = _cells(pixels)
            self._history = np.stack([self._cells] * (_SAMPLES_REMEMBERED + 1))
        is_same = pixels is self._pixels
        cells = self._cells if is_same else _cells(pixels)
        changed = self._cells != cells
        changes = np.count_nonzero(changed)
        news = np.count_nonzero((self._history != cells).all(axis=0)) if changes else 0
        # Even strides would keep to the crests of waves, or to their troughs.
        light = self._lightness if is_same else float(LIGHTNESS.take(pixels[::3, ::5]).mean())
        self.is_blank = is_flat(pixels)
        # Fading back in shows the same pictures as fading out, so it is not news.
        self.is_fading = is_fading = self.is_blank or abs(light - self._lightness) > _FADE
        is_astir = not is_fading and changes > _TREMOR * cells.size
        self.is_shaking = bool(is_astir and _is_jolt(self._pixels, pixels) and not self._is_afloat())
        upheaval = is_fading or self.is_shaking or news > _UPHEAVAL * cells.size
        self.calm_frames = 0 if upheaval else self.calm_frames + frames
        self.quiet_frames = 0 if upheaval or news else self.quiet_frames + frames
        self._idle_motion = self._idle_motion | changed if self.quiet_frames else False
        self.is_bustling = self.quiet_frames > 0 and (self.is_bustling or bool((changed & self._changed).any()))
        self._changed = changed
        self._history[self._samples % len(self._history)] = self._cells = cells
        self._samples += 1
        self._lightness, self._pixels = light, pixels

    def restart(self) -> None:
        """A button was pressed: what follows is news even if it was seen a moment ago."""
        self._history[:] = self._cells
        self.quiet_frames = self.calm_frames = 0
        self._idle_motion = False

    def looks_like(self, pixels: Pixels) -> bool:
        """Whether the screen differs from this earlier picture only in squares that move by themselves."""
        return bool(((_cells(pixels) == self._cells) | self._idle_motion).all())


def changed_cells(before: Pixels, after: Pixels) -> Mask:
    return np.asarray(_cells(before) != _cells(after))


def _is_jolt(before: Pixels, after: Pixels) -> bool:
    """Whether the whole picture moved by a pixel. A shaking scene repeats itself, yet is not at rest."""
    inner = after[1:-1:3, 1:-1]
    unmoved = np.count_nonzero(inner != before[1:-1:3, 1:-1])
    shifts = (before[:-2:3, 1:-1], before[2::3, 1:-1], before[1:-1:3, :-2], before[1:-1:3, 2:])
    return any(3 * np.count_nonzero(inner != shifted) < unmoved for shifted in shifts)


def _cells(pixels: Pixels) -> Cells:
    fours = pixels.view(np.uint64) * _weights(pixels.shape[0], pixels.shape[1] // 4)
    bands = fours.reshape(pixels.shape[0] // _CELL, _CELL, -1).sum(axis=1)
    return np.asarray(bands[:, ::2] + bands[:, 1::2], np.uint64)


@cache
def _weights(rows: int, columns: int) -> Cells:
    return np.random.default_rng(0).integers(1 << 63, size=(rows, columns), dtype=np.uint64) | np.uint64(1)
