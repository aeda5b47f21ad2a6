"""Tells whether the signs of a layout show."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from linkcable.console.layout import CURSOR
from linkcable.console.lettering.lines import TextLine
from linkcable.console.screens import Paint, Rect, Tags, Words
from linkcable.vision.pixels import Pixels, lightness

_DARK = 0.5
_LEAST_TAG_PIXELS = 70


def shows(signs: Iterable[Paint | Words], pixels: Pixels, lines: Sequence[TextLine] = ()) -> bool:
    for sign in signs:
        if isinstance(sign, Words):
            if not _is_written(sign, lines):
                return False
        elif not _is_painted(sign, pixels):
            return False
    return True


def _is_written(sign: Words, lines: Sequence[TextLine]) -> bool:
    if sign.pattern == CURSOR:
        return any(line.text == CURSOR and sign.area.holds(line.area.left, line.middle) for line in lines)
    return bool(re.search(sign.pattern, text_of(inside(lines, sign.area))))


def _is_painted(sign: Paint, pixels: Pixels) -> bool:
    if sign.least:
        return count(pixels, sign.area, sign.colour or 0) >= sign.least
    first = pixels.item(sign.area.top, sign.area.left)
    if first != sign.colour and (sign.colour is not None or lightness(first) >= _DARK):
        return False
    if np.count_nonzero(pixels[sign.area.slices] != first):
        return False
    return bool(sign.colour is not None or lightness(first) <= lightness(pixels[::4, ::2]).min())


def count(pixels: Pixels, area: Rect, colour: int) -> int:
    return int(np.count_nonzero(pixels[area.slices] == colour))


def inside(lines: Iterable[TextLine], area: Rect) -> list[TextLine]:
    """The lines that begin in an area, without any cursor."""
    return [line for line in lines if area.holds(line.area.left, line.middle) and line.text != CURSOR]


def text_of(lines: Iterable[TextLine]) -> str:
    return tidy(" ".join(line.text for line in lines))


def tidy(text: str) -> str:
    """Close the gaps that right-aligned figures leave, as in `5/ 26` and `× 1`."""
    return re.sub(r"(?<=[/×+¥]) +(?=\d)", "", text)


def tags_in(pixels: Pixels, area: Rect, tags: Tags) -> list[str]:
    """A tag is a plate some 20 pixels wide, whose top row has no lettering. A sprite has no such row of its colour."""
    found = []
    for colour, word in tags:
        ground = pixels[area.slices] == colour
        if np.count_nonzero(ground) >= _LEAST_TAG_PIXELS and b"\1" * 16 in ground.tobytes():
            found.append(word)
    return found
