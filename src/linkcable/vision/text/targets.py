"""The choice of a target in a double battle, who is marked only by blinking."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.layout import Rect, Target
from linkcable.console.lettering.lines import TextLine
from linkcable.vision.pixels import Pixels
from linkcable.vision.text.menus import Label, VisibleMenu
from linkcable.vision.text.signs import inside

_LEVEL = re.compile(r"Lv ?\d+")
_BLINKING_SHARE = 0.1
_LEAST_COLOURS_LOST = 3


def find_target(frames: Sequence[Pixels], lines: Sequence[TextLine], targets: Sequence[Target]) -> VisibleMenu | None:
    """`frames` are the last few. A target is chosen only in a battle of three or four."""
    named = [(target, found[0].text) for target in targets if (found := inside(lines, target.name))]
    shares = [_blinking(frames, target.sprite) for target, _ in named] if len(named) > 2 else [0.0]
    if max(shares) < _BLINKING_SHARE:
        return None
    blinking = shares.index(max(shares))
    names = (f"{'your ' if target.is_own else ''}{_LEVEL.sub('', name).strip()}" for target, name in named)
    labels = tuple(Label(name, 0, column) for column, name in enumerate(names))
    return VisibleMenu(Rect(0, 0, 0, 0), labels, labels[blinking], onward=Button.RIGHT)


def _blinking(frames: Sequence[Pixels], area: Rect) -> float:
    """The share of a patch whose colours go and come back. A fighter who only bobs keeps all their colours."""
    views = [frame[area.slices] for frame in frames]
    colours = [len(np.unique(view)) for view in views]
    if max(colours) - min(colours) < _LEAST_COLOURS_LOST:
        return 0.0  # FireRed tints those whom a move would hit: other colours, but as many.
    vanished = [1 - np.isin(one, other).mean() for one, other in pairwise(views)]
    appeared = [1 - np.isin(other, one).mean() for one, other in pairwise(views)]
    return float(min(max(vanished, default=0), max(appeared, default=0)))
