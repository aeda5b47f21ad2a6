"""Splits ink into its connected marks, and finds the lines of letters among them."""

from typing import NamedTuple

import numpy as np

from linkcable.console.layout import Mask

WIDEST_SPACE = 18
"""A wider gap in a line divides columns, as in a status bar or a row of options."""

_LETTER_HEIGHTS = range(4, 15)
_TALLEST_MARK = 26
_WIDEST_WORD = 64
"""Italic letters run together."""
_LARGEST_DOT = 4
_DEEPEST_TAIL = 3
_LEAST_ON_THE_BASELINE = 3
_LOWEST_LINE = 5
_MOST_OFF_THE_BASELINE = 0.4


class Mark(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int
    size: int
    """In pixels of ink."""

    @property
    def shape(self) -> tuple[int, int, int]:
        return self.right - self.left, self.bottom - self.top, self.size


class LetterRow(NamedTuple):
    letters: list[Mark]
    ends_a_sentence: bool
    """Whether it ends in a dot on the baseline, as `.`, `!` and `?` do."""

    @property
    def left(self) -> int:
        return self.letters[0].left

    @property
    def right(self) -> int:
        return self.letters[-1].right

    @property
    def top(self) -> int:
        return min(letter.top for letter in self.letters)

    @property
    def bottom(self) -> int:
        return max(letter.bottom for letter in self.letters)


def small_marks(ink: Mask) -> tuple[list[Mark], Mask]:
    """The marks that are no larger than three touching lines of a word, and their ink."""
    padded = np.pad(ink, ((0, 0), (1, 1)))
    starts = padded[:, 1:-1] & ~padded[:, :-2]
    rows, lefts = np.nonzero(starts)
    rights = np.nonzero(padded[:, 1:-1] & ~padded[:, 2:])[1] + 1
    if not rows.size:
        return [], ink
    runs = np.cumsum(starts).reshape(ink.shape) - 1
    # A run that touches one in another row, also by a corner, is beside or over it where one of the two starts.
    beside = np.pad(np.where(ink, runs, -1), 1, constant_values=-1)
    others = np.concatenate([beside[rows + dy, lefts + dx] for dy in (0, 2) for dx in (0, 1)])
    ones, others = np.tile(np.arange(rows.size), 4)[others >= 0], others[others >= 0]
    roots = np.arange(rows.size)
    while (roots[ones] != roots[others]).any():
        first, second = roots[ones], roots[others]
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second))
        roots = roots[roots[roots]]
    left, right, bottom = lefts.copy(), rights.copy(), rows + 1
    np.minimum.at(left, roots, lefts)
    np.maximum.at(right, roots, rights)
    np.maximum.at(bottom, roots, rows + 1)
    sizes = np.bincount(roots, rights - lefts, rows.size).astype(np.intp)
    is_small = (sizes > 0) & (right - left <= _WIDEST_WORD) & (bottom - rows <= _TALLEST_MARK)
    marks = np.stack([left, rows, right, bottom, sizes], axis=1)[is_small].tolist()
    return [Mark(*mark) for mark in marks], ink & is_small[roots][runs]


def letter_rows(marks: list[Mark]) -> list[LetterRow]:
    """Letters that stand side by side on one baseline, from the top down."""
    letters: dict[int, list[Mark]] = {}
    dots = []
    for mark in marks:
        width, height, _ = mark.shape
        if height in _LETTER_HEIGHTS:
            letters.setdefault(mark.bottom, []).append(mark)
        elif max(width, height) <= _LARGEST_DOT:
            dots.append(mark)
    rows = []
    taken: set[Mark] = set()
    for baseline in sorted(letters, key=lambda bottom: -len(letters[bottom])):
        if len(letters[baseline]) < _LEAST_ON_THE_BASELINE:
            break
        near = (
            mark for bottom in range(baseline - 1, baseline + _DEEPEST_TAIL + 1) for mark in letters.get(bottom, ())
        )
        stops = [dot.left for dot in dots if -1 <= dot.bottom - baseline <= 2]
        free = sorted(mark for mark in near if mark not in taken and mark.top < baseline - 2)
        for piece in _split_at_gaps(free, stops):
            standing = sum(mark.bottom == baseline for mark in piece)
            is_level = standing >= max(_LEAST_ON_THE_BASELINE, (1 - _MOST_OFF_THE_BASELINE) * len(piece))
            if is_level and baseline - min(mark.top for mark in piece) >= _LOWEST_LINE:
                taken.update(piece)
                end = range(piece[-1].right - 1, piece[-1].right + 8)
                rows.append(LetterRow(piece, any(dot.left in end and abs(dot.bottom - baseline) <= 1 for dot in dots)))
    return sorted(rows, key=lambda row: row.top)


def _split_at_gaps(marks: list[Mark], stops: list[int]) -> list[list[Mark]]:
    """`stops` is where the commas and full stops are. Each takes a letter's room."""
    pieces: list[list[Mark]] = []
    for mark in marks:
        end = pieces[-1][-1].right if pieces else 0
        if not pieces or mark.left - end > WIDEST_SPACE + 8 * any(end <= stop < end + 8 for stop in stops):
            pieces.append([])
        pieces[-1].append(mark)
    return pieces
