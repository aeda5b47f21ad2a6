"""Menus without a cursor: the party, whose selection has a frame, and a battle's target, which blinks."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.layout import Panels, Rect, Target
from linkcable.console.lettering.lines import TextLine
from linkcable.vision.pixels import Pixels
from linkcable.vision.text.menus import Label, VisibleMenu

_LEAST_FRAME_PIXELS = 60
_LEVEL = re.compile(r"Lv ?\d+")
_BLINKING_SHARE = 0.1
_LEAST_COLOURS_LOST = 3


def find_panels(pixels: Pixels, lines: Sequence[TextLine], screens: Sequence[Panels]) -> VisibleMenu | None:
    """The party in its true order. While a message covers the button that leaves it, it takes no choice."""
    for screen in screens:
        leave, members = _inside(lines, screen.leave), [_inside(lines, area) for area in screen.members]
        count = next((at for at, texts in enumerate(members) if not texts), len(members))
        if not (leave and count) or any(members[count:]) or not all(map(_is_one_member, members[:count])):
            continue
        if sum(map(len, members)) + len(leave) < sum(line.area.bottom < screen.leave.top - 8 for line in lines):
            continue  # The panels of another arrangement.
        texts = [" ".join(texts).replace("/ ", "/") for texts in (*members[:count], leave)]
        labels = tuple(Label(text, row, 0) for row, text in enumerate(texts))
        framed = [np.count_nonzero(pixels[area.slices] == screen.highlight) for area in screen.members[:count]]
        selected = int(np.argmax(framed)) if max(framed) >= _LEAST_FRAME_PIXELS else count
        return VisibleMenu(Rect(0, 0, pixels.shape[1], screen.leave.top - 8), labels, labels[selected])
    return None


def _is_one_member(texts: Sequence[str]) -> bool:
    return len(_LEVEL.findall(" ".join(texts))) <= 1 and not texts[0][0].isdigit() and not _LEVEL.match(texts[0])


def _inside(lines: Sequence[TextLine], area: Rect) -> list[str]:
    return [
        line.text
        for line in lines
        if area.top <= line.middle < area.bottom and area.left <= line.area.left < area.right
    ]


def find_target(frames: Sequence[Pixels], lines: Sequence[TextLine], targets: Sequence[Target]) -> VisibleMenu | None:
    """`frames` are the last few. A target is chosen only in a battle of three or four."""
    named = [(target, texts[0]) for target in targets if (texts := _inside(lines, target.name))]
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
