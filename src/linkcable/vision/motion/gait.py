"""Steps in the dark, where the light may show only plain floor. The player's own legs tell them instead."""

from linkcable.console.directions import Direction
from linkcable.vision.watcher import Watcher

_DARK_SHARE = 0.85
_LOOK_FRAMES = 2
_TURN_FRAMES = 12
_STEP_FRAMES = 16
_STRIDES = {1: range(6, 11), 0: range(14, 19), 2: range(24, 40)}
"""By the tiles gained, how long the player is out of the standing pose: for a step, a bump and a jump."""
_HIDDEN = -1
"""The player didn't show again, as under a bridge."""


def must_grope(watcher: Watcher) -> bool:
    return bool(watcher.pose and watcher.pose.strides and (watcher.pixels == 0).mean() > _DARK_SHARE)


def take_step(watcher: Watcher, direction: Direction, patience: int = 0) -> int | None:
    """Try one step on foot, and return the tiles gained; None when the player's sprite doesn't tell.

    A game that ignores the press is tried again, for `patience` frames.
    """
    end = watcher.frames + patience
    while not (stride := _stride(watcher, direction)):
        if watcher.frames >= end or watcher.has_box or watcher.scenes.blanks or watcher.should_stop():
            return None
    if watcher.scenes.blanks:  # It was a fade that hid the player.
        return None
    tiles = next((tiles for tiles, frames in _STRIDES.items() if stride in frames), None)
    watcher.run(_STEP_FRAMES + _LOOK_FRAMES if tiles == 0 else _STEP_FRAMES - _STRIDES[1].start)
    return tiles


def _stride(watcher: Watcher, direction: Direction) -> int:
    """Turn and tap, and count the frames that the player is out of the standing pose."""
    if watcher.facing is not direction:
        watcher.run(_LOOK_FRAMES, direction.button)
        watcher.run(_TURN_FRAMES)
        if watcher.facing is not direction:
            return 0
    watcher.run(_LOOK_FRAMES, direction.button)
    stride = 0
    for _ in range(_STRIDES[2].stop // _LOOK_FRAMES):
        if not watcher.stance or watcher.stance[1]:
            stride += _LOOK_FRAMES
        elif stride:
            return stride
        watcher.run(_LOOK_FRAMES)
    return _HIDDEN if stride else 0
