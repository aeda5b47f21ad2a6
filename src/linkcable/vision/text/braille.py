"""Copies a sign in braille dot for dot. What it means is the player's riddle."""

from itertools import pairwise

import numpy as np

from linkcable.vision.pixels import Pixels

_DOT = 3
_CELL_PITCH = 16
_BLANK = 0x2800


def read_braille(pixels: Pixels, paper: int, raised: int, flat: int) -> str:
    """Every cell shows all six of its places as small squares. Empty unless the squares make whole cells."""
    dots = {place: colour == raised for colour in (raised, flat) for place in _squares(pixels, colour, paper)}
    rows = sorted({y for _, y in dots})
    lines = []
    for ys in (rows[at : at + 3] for at in range(0, len(rows), 3)):
        xs = sorted({x for x, y in dots if y in ys})
        if len(ys) < 3 or len(xs) % 2 or any((x, y) not in dots for x in xs for y in ys):
            return ""
        line = ""
        for (before, left), right in zip(pairwise([xs[0], *xs[::2]]), xs[1::2], strict=True):
            bits = [dots[x, y] for x in (left, right) for y in ys]
            line += " " if left - before > _CELL_PITCH else ""
            line += chr(_BLANK + sum(bit << at for at, bit in enumerate(bits)))
        lines.append(line)
    return f"(braille, not translated) {' '.join(lines)}" if lines else ""


def _squares(pixels: Pixels, colour: int, paper: int) -> list[tuple[int, int]]:
    """The corners of the squares of this colour that have paper all around them."""
    is_ink, is_paper = pixels == colour, pixels == paper
    corners = np.argwhere(is_ink[1:, 1:] & is_paper[:-1, 1:] & is_paper[1:, :-1] & is_paper[:-1, :-1]).tolist()
    return [
        (x, y)
        for y, x in corners
        if np.count_nonzero(is_ink[y + 1 :][:_DOT, x + 1 :][:, :_DOT]) == _DOT**2
        and np.count_nonzero(is_paper[y:][: _DOT + 2, x:][:, : _DOT + 2]) == (_DOT + 2) ** 2 - _DOT**2
    ]
