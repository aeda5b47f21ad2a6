"""Finds the player's sprite, which shows that the screen is the map and which way the player faces."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from linkcable.console.layout import Pose
from linkcable.vision.pixels import LIGHTNESS, Pixels

_BOBBING = (0, 1, -1, 2, -2, 3, -3, 4)
"""How many rows lower than usual the head may be: in a stride, on the waves, or under water."""
_JUMPING = (-12, -11, -10)
_LEAST_FIT = 0.72
_FIT_IN_THE_AIR, _AIR_MARGIN = 0.85, 0.15
"""A jump must fit by that much better than standing, since an awning may hide the player and look like them."""
_GOOD_FIT = 0.9
_CLEAR_FIT = 0.97
_LEAST_CONTRAST = 0.04
_CROWN_ROWS = 5


class Avatar:
    """A pose fits where each of its palette indexes has about one shade, whatever the tint, the fog or the rain."""

    def __init__(self, poses: Sequence[Pose], width: int) -> None:
        self._poses, self._width = poses, width
        parts = [[_places(pose, shade, width) for shade in np.unique(pose.shades) if shade] for pose in poses]
        groups = [group for pose in parts for group in pose]
        self._places = np.concatenate(groups) if groups else np.zeros(0, np.intp)
        self._sizes = np.array([len(group) for group in groups], np.intp)
        self._group_starts = np.cumsum(self._sizes) - self._sizes
        self._pose_starts = np.cumsum([0, *map(len, parts)])[:-1]
        self._pose_sizes = np.array([sum(map(len, pose)) for pose in parts])
        self._last_drop = 0
        self._seems_in_the_air = False

    def find(self, pixels: Pixels, *, is_expected: bool) -> tuple[Pose, int] | None:
        """The pose on the screen, and how many rows lower than usual. Where it is expected, part may be hidden."""
        fit, pose, drop = self._best(pixels, sorted(_BOBBING, key=lambda drop: drop != self._last_drop))
        if not pose or fit < (_LEAST_FIT if is_expected else _GOOD_FIT):
            return None
        self._last_drop = drop
        return pose, drop

    def is_in_the_air(self, pixels: Pixels) -> bool:
        """A doubtful fit must hold for two looks, since scenery can fit by chance for one."""
        fit, seemed_so = self._best(pixels, _JUMPING)[0], self._seems_in_the_air
        margin = fit - self._best(pixels, _BOBBING)[0] if fit >= _FIT_IN_THE_AIR else 0
        self._seems_in_the_air = margin > _AIR_MARGIN
        return self._seems_in_the_air and (seemed_so or fit >= _GOOD_FIT or margin > 2 * _AIR_MARGIN)

    def _best(self, pixels: Pixels, drops: Sequence[int]) -> tuple[float, Pose | None, int]:
        best: tuple[float, Pose | None, int] = 0, None, 0
        for drop in drops if self._poses else ():
            shades = LIGHTNESS.take(pixels.take(self._places + drop * self._width))
            sums = np.add.reduceat(shades, self._group_starts)
            mean_part = np.add.reduceat(sums, self._pose_starts) ** 2 / self._pose_sizes
            explained = np.add.reduceat(sums**2 / self._sizes, self._pose_starts) - mean_part
            spread = np.add.reduceat(shades**2, self._group_starts[self._pose_starts]) - mean_part
            fits = explained / np.maximum(spread, self._pose_sizes * _LEAST_CONTRAST**2)
            if fits.max() > best[0]:
                best = float(fits.max()), self._poses[int(fits.argmax())], drop
            if best[0] > _CLEAR_FIT:
                break
        return best


def crowns(poses: Sequence[Pose]) -> list[Pose]:
    """What shows of a tall sprite above long grass or a roof. It may look the same from the front and from behind."""
    return [replace(pose, shades=pose.shades[:_CROWN_ROWS]) for pose in poses if len(pose.shades) > 2 * _CROWN_ROWS]


def _places(pose: Pose, shade: int, width: int) -> np.ndarray:
    rows, columns = np.nonzero(pose.shades == shade)
    return np.asarray((pose.top + rows) * width + pose.left + columns)
