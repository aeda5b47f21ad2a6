"""Keeps one frame of each scene that an action passes through."""

import numpy as np
import numpy.typing as npt

from linkcable.vision.pixels import Pixels, is_flat

_STEADY = 0.85
_SAME_SCENE = 0.35
_FRAMES_TO_COUNT = 16
_MOST_FRAMES = 4
_LEAST_LIT = 0.15


class Scenes:
    """Splits frames into scenes. One ends at a blank screen, or when most colours are replaced."""

    def __init__(self, first: Pixels) -> None:
        self.blanks = 0
        """How often the screen went blank."""
        self.frames_to_black = 0
        """How long it took until it first went black. A flash may blank it sooner."""
        self._was_black = False
        self._first = self._latest = first
        self._frames = [first]
        self._kept = self._previous = _palette(first)
        self._steady_frames = 0
        self._was_blank = self._is_cut = False

    def see(self, pixels: Pixels, frames: int, *, is_blank: bool) -> None:
        palette = self._previous if pixels is self._latest else _palette(pixels)
        self._latest = pixels
        is_steady = not is_blank and _likeness(palette, self._previous) > _STEADY
        self._steady_frames = self._steady_frames + frames if is_steady else 0
        self.frames_to_black += 0 if self._was_black else frames
        self._was_black |= is_blank and not pixels.item(0)
        self.blanks += is_blank and not self._was_blank
        self._is_cut |= is_blank
        self._previous, self._was_blank = palette, is_blank
        if self._steady_frames < _FRAMES_TO_COUNT:
            return
        if not self._is_cut and _likeness(palette, self._kept) > _SAME_SCENE:
            self._frames.pop()
        self._frames.append(pixels)
        self._kept, self._is_cut = palette, False

    @property
    def passed(self) -> list[Pixels]:
        """The scenes before the present one, thinned to a few; none if the last action's picture shows them all."""
        left_behind = self._frames if self._is_cut else self._frames[:-1]
        frames = [frame for frame in left_behind if not _is_empty(frame)]
        if not frames or (len(frames) == 1 and (frames[0] == self._first).mean() > _STEADY):
            return []
        picks = np.linspace(0, len(frames) - 1, min(len(frames), _MOST_FRAMES)).round()
        return [frames[int(pick)] for pick in picks]


def _is_empty(pixels: Pixels) -> bool:
    """Blank, or as black as a battle's opening."""
    return is_flat(pixels) or bool(np.count_nonzero(pixels) < _LEAST_LIT * pixels.size)


def _palette(pixels: Pixels) -> npt.NDArray[np.float64]:
    """Each colour's share of the screen. A prime number of bins keeps the colours well enough apart."""
    sample = pixels[::3, ::3].ravel()
    return np.bincount(sample % 509, minlength=509) / len(sample)


def _likeness(one: npt.NDArray[np.float64], other: npt.NDArray[np.float64]) -> float:
    return float(np.minimum(one, other).sum())
