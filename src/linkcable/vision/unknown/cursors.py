"""Finds a menu's cursor: by its shape if it is the usual triangle, or else by how it follows the directions."""

from itertools import pairwise

import numpy as np

from linkcable.console.layout import Mask, Rect
from linkcable.vision.motion.stillness import changed_cells
from linkcable.vision.pixels import Pixels, colours_by_area, matches
from linkcable.vision.text.menus import VisibleMenu, panel_around
from linkcable.vision.unknown.boxes import inked_columns
from linkcable.vision.unknown.writing import is_writing

_TIPS = ((5, 3, 1), (6, 4, 2))
"""The heights of the last three columns of a triangle that points right."""
_LEAST_LETTERS = 2
_LABEL = 32
_MOST_BLINKING_CELLS = 8
_LEAST_CURSOR_PIXELS = 6
_MOST_BY_CHANCE = 16
_MOVED_TO_ONE_BY_CHANCE = 48
_MOVED_TO_A_LIVELY_PIXEL = 128
_LEAST_LIT = 0.25


class CursorTrial:
    """What the screen showed before, and after each of four taps: a direction, its opposite, and both again."""

    def __init__(self, standing: list[Pixels]) -> None:
        self.first = standing[-1]
        self.answers: list[list[Pixels]] = []
        self._before, self._after = standing, list[Pixels]()
        self._steady = ~np.any(np.array(standing) != self.first, axis=0)

    def discount(self, untouched: list[Pixels]) -> None:
        """Leave out whatever moves in these pictures, between which nothing was pressed."""
        self._after = untouched
        self._steady &= (np.array(untouched) == untouched[-1]).all(axis=0)

    def has_answered(self, *, is_writing_on: bool) -> bool:
        """On a screen that is otherwise still, any answer to a direction counts, even one that can't be taken back."""
        has_cursor = self.has_cursor or self.has_lively_cursor or self.has_spinning_cursor
        return has_cursor or (self.has_moved_a_still_screen and not is_writing_on)

    @property
    def may_blink(self) -> bool:
        steady = self._steady.astype(np.uint16)
        return bool(0 < changed_cells(steady, np.ones_like(steady)).sum() <= _MOST_BLINKING_CELLS)

    @property
    def has_stirred(self) -> bool:
        return any(self._moved(pictures).any() for pictures in self.answers)

    @property
    def has_cursor(self) -> bool:
        """Whether some pixels changed alike and came back both times. An idle animation keeps its own time."""
        for away in (0, 1):
            once, again = self.answers[away], self.answers[away + 2]
            # Where a cursor has gone, it may blink, or glow in many colours.
            blinks = np.array([np.equal(again, picture).mean(axis=0) >= _LEAST_LIT for picture in once])
            gone = (self._moved(once) & (blinks | self._moved(_late(again)).all(axis=0))).any(axis=0)
            back = [~self._moved(_late(pictures)).any(axis=0) for pictures in self.answers[1 - away :: 2]]
            # Where much else has moved, a few pixels do so by chance.
            moved = int(self._moved(again).any(axis=0).sum())
            needed = max(min(moved // 2, _MOST_BY_CHANCE), _LEAST_CURSOR_PIXELS, moved // _MOVED_TO_ONE_BY_CHANCE)
            if np.all([gone, *back], axis=0).sum() >= needed:
                return True
        return False

    @property
    def has_lively_cursor(self) -> bool:
        """Whether some pixels took a colour after both taps of one direction that they have at no other time.

        That finds a cursor which spins or bobs, and one on a ground that never rests.
        """
        moved = (np.concatenate([self._before, *self.answers]) != self.first).any(axis=0)
        for away in (0, 1):
            others = [
                *_late(self.answers[1 - away]),
                *_late(self.answers[3 - away]),
                *self._before,
                *([] if away else self._after),
            ]
            once, again, never = (np.array(it)[:, moved] for it in (self.answers[away], self.answers[away + 2], others))
            is_own = ((once[:, None] == again).mean(axis=1) >= _LEAST_LIT) & ~(once[:, None] == never).any(axis=1)
            if away and self._after:  # The last tap's colour must stay.
                is_own &= (once[:, None] == np.array(self._after)[:, moved]).mean(axis=1) >= _LEAST_LIT
            if is_own.any(axis=0).sum() >= max(_MOST_BY_CHANCE, moved.sum() // _MOVED_TO_A_LIVELY_PIXEL):
                return True
        return False

    @property
    def has_spinning_cursor(self) -> bool:
        """Whether something new showed all the time after one direction, and never after the other."""
        shows = [self._moved(_late(pictures)).any(axis=(1, 2)) for pictures in self.answers]
        return any(
            np.concatenate(shows[away::2]).all() and not np.concatenate(shows[1 - away :: 2]).any() for away in (0, 1)
        )

    @property
    def has_moved_a_still_screen(self) -> bool:
        """A screen that is slow to rest again counts if it stirred at once after two taps."""
        if not (self._steady.all() and any(self._moved(pictures).any() for pictures in self.answers[2:])):
            return False
        at_once = sum((before[-1] != after[0]).any() for before, after in pairwise([self._before, *self.answers]))
        return at_once > 1 or all((np.array(_late(pictures)) == pictures[-1]).all() for pictures in self.answers[1:])

    @property
    def is_back(self) -> bool:
        """Whether the last tap undid most of what the one before had changed."""
        away, back = (self._moved(pictures[-1:]).sum() for pictures in self.answers[-2:])
        return bool(2 * back < away)

    @property
    def began_at_the_end(self) -> bool:
        """Whether it is the first direction that brings the screen back, as at the end of a list."""
        there, back = (self._moved(_late(pictures)).sum() for pictures in self.answers[2:])
        return bool(there < back)

    def _moved(self, pictures: list[Pixels]) -> Mask:
        return np.asarray((np.array(pictures) != self.first) & self._steady)


def _late(pictures: list[Pixels]) -> list[Pixels]:
    """Those by which a cursor that slides has arrived."""
    return pictures[len(pictures) // 4 :]


def guess_menu(pixels: Pixels) -> VisibleMenu | None:
    """A small solid triangle that points right, at writing on plain paper."""
    for heights in _TIPS:
        tip = _tip(heights)
        for top, left in np.argwhere(matches(pixels, tip)):
            cell = Rect(int(left) - 3, int(top) - 2, int(left) + tip.shape[1] + 1, int(top) + len(tip) + 2)
            ink = pixels[top + len(tip) // 2, left]
            if (
                len(colours_by_area(pixels[cell.slices])) > 3
                or (pixels[top + 1 : top + len(tip) - 1, left - 1] != ink).any()
            ):
                continue
            panel = panel_around(pixels, cell)
            label = pixels[Rect(cell.right, cell.top, min(panel.right, cell.right + _LABEL), cell.bottom).slices]
            paper = colours_by_area(pixels[cell.slices])[0]
            if len(inked_columns(label != paper)) >= _LEAST_LETTERS and is_writing(label, paper):
                return VisibleMenu(panel)
    return None


def _tip(heights: tuple[int, ...]) -> Mask:
    """The shape of a cursor's tip with these column heights, with blank pixels above, below and after it."""
    tip = np.zeros((heights[0] + 2, len(heights) + 1), np.bool_)
    for x, height in enumerate(heights):
        tip[1 + x : 1 + x + height, x] = True
    return tip
