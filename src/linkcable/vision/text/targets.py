"""The choice of a target in a double battle, who is marked only by blinking."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.layout import Mask, Rect, Target
from linkcable.console.lettering.lines import TextLine
from linkcable.vision.pixels import Pixels
from linkcable.vision.text.menus import Label, VisibleMenu
from linkcable.vision.text.signs import inside

_LEVEL = re.compile(r"Lv ?\d+")
_LEAST_OUTLINE = 8
_BOB = 2


def find_target(
    frames: Sequence[Pixels], lines: Sequence[TextLine], targets: Sequence[Target], moves: Rect
) -> VisibleMenu | None:
    """`frames` are the last few, and `moves` is the menu that stays open meanwhile.

    A target is chosen only in a battle of three or four.
    """
    named = [(target, found[0].text) for target in targets if (found := inside(lines, target.name))]
    blinks = [_blinking(frames, target.sprite) for target, _ in named] if len(named) > 2 else [0]
    if max(blinks) < _LEAST_OUTLINE:
        return None
    blinking = blinks.index(max(blinks))
    names = (f"{'your ' if target.is_own else ''}{_LEVEL.sub('', name).strip()}" for target, name in named)
    labels = tuple(Label(name, 0, column) for column, name in enumerate(names))
    return VisibleMenu(moves, labels, labels[blinking], onward=Button.RIGHT)


def _blinking(frames: Sequence[Pixels], area: Rect) -> int:
    """How many pixels of outline go and come back. One who bobs only moves theirs, and one who is tinted keeps them."""
    views = [frame[area.slices] for frame in frames]
    outlines = [view[:, 1:] != view[:, :-1] for view in views]
    changes = [(_missing(one, other), _missing(other, one)) for one, other in pairwise(outlines)]
    return min(map(max, zip(*changes, strict=True)), default=0)


def _missing(outline: Mask, other: Mask) -> int:
    nearby = np.logical_or.reduce([other[shift:][: len(other) - 2 * _BOB] for shift in range(2 * _BOB + 1)])
    return int(np.count_nonzero(outline[_BOB:-_BOB] & ~nearby))
