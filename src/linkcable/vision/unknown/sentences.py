"""Finds writing that has no plain box: letters that were typed one after another, or that run on as sentences do."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import BoxKind, Mask, Rect
from linkcable.vision.pixels import LIGHTNESS, Pixels, colours_by_area
from linkcable.vision.unknown.evidence import judge
from linkcable.vision.unknown.marks import LetterRow, Mark, letter_rows, small_marks
from linkcable.vision.unknown.writing import GuessedPage, Shape

_LEVELS = (0.2, 0.35, 0.5, 0.65, 0.8)
_PAPER = 0x7FFF
_LOOKS_TO_FORGET = 40
_WIDEST_LEADING = 10
_WIDEST_PARAGRAPH_GAP = 34
_INDENT = 5
_STOPS_WIDTH = 24
_WORD_GAP = 2
_SMALL_PRINT_MARGIN = 10
_LEAST_VARIETY, _LEAST_TYPED_VARIETY = 0.4, 0.3
_LETTERS_COMPARED = 16
_LEAST_TYPED = 6
_LEAST_LETTERS = 9
_MOST_LOST = 0.1
_LONGEST_PAUSE_LOOKS = 12
_STEPS_TO_A_STEP_BACK = 3
_MOST_AT_ONCE = 2 / 3
_LEAST_WORDS = 5
_WORDS_IN_A_LINE, _WORDS_IN_AN_UNFINISHED_LINE = 2, 2.3
_LEAST_IN_LETTERS = 0.7
_LEAST_FLUSH = 0.8


class _Ink(NamedTuple):
    """All that is darker, or lighter, than a level. That takes in a letter's every shade, on any ground."""

    level: float
    is_light: bool

    def on(self, pixels: Pixels) -> Mask:
        return np.asarray(((self.level < LIGHTNESS) == self.is_light)[pixels])


class _Find(NamedTuple):
    page: GuessedPage
    letters: int
    ink: _Ink
    is_close: bool
    """Whether a close search found it."""


class SentenceFinder:
    """Trying every ink is too slow for each look. So `search` does that, and `see` follows the ink that it found."""

    def __init__(self) -> None:
        self._looks = self._last_seen = 0
        self._pixels: Pixels = np.zeros((0, 0), np.uint16)
        self._changed_at: npt.NDArray[np.int32] = np.zeros((0, 0), np.int32)
        """The look at which each pixel last changed."""
        self._ink: _Ink | None = None
        self._find: _Find | None = None

    def see(self, pixels: Pixels) -> GuessedPage | None:
        self._looks += 1
        if pixels.shape != self._pixels.shape:
            self._pixels, self._changed_at = pixels, np.zeros(pixels.shape, np.int32)
        changed = pixels != self._pixels
        self._pixels, self._changed_at[changed] = pixels, self._looks
        if self._ink and changed.any():
            self._find = self._follow(self._ink)
        if self._find:
            self._last_seen = self._looks
        elif self._looks - self._last_seen > _LOOKS_TO_FORGET:
            self._ink = None
        return self._find.page if self._find else None

    def search(self, *, closely: bool = False) -> GuessedPage | None:
        """The page in the picture that was last seen. A close search has OCR read even a few words, which is slow."""
        if not self._find:
            finds = [find for ink in _inks(self._pixels) if (find := self._find_in(ink, closely=closely))]
            # Of two inks that have all the letters, the scarcer has less of the ground.
            best = max(finds, key=lambda find: (find.letters, -find.ink.on(self._pixels).sum()), default=None)
            if best and judge(best.page, was_typed=False).is_worth_telling:
                self._find, self._ink, self._last_seen = best, best.ink, self._looks
        return self._find.page if self._find else None

    def _follow(self, ink: _Ink) -> _Find | None:
        """The last page for as long as it stands and gains no letters, whatever blinks or drifts beside it."""
        last = self._find
        if last:
            letters = last.page.panel != _PAPER
            lost = letters & ~small_marks(ink.on(self._pixels))[1][last.page.area.slices]
            if lost.sum() <= _MOST_LOST * letters.sum():
                find = self._find_in(ink, closely=last.is_close)
                return find if find and find.letters > last.letters else last
        return self._find_in(ink, closely=False)

    def _find_in(self, ink: _Ink, *, closely: bool) -> _Find | None:
        inked = ink.on(self._pixels)
        marks, letter_ink = small_marks(inked)
        rows = [row for row in letter_rows(marks) if _is_clean(row, inked)]
        blocks = [block for block in _blocks(rows, _WIDEST_LEADING) if _variety(block) >= _LEAST_TYPED_VARIETY]
        typed = [block for block in blocks if self._was_typed(block, letter_ink)]
        prose = [
            block
            for block in blocks
            if _variety(block) >= _LEAST_VARIETY
            and (_letter_count(block) >= _LEAST_LETTERS if closely else _runs_on(block, len(inked)))
        ]
        if not (typed or prose):
            return None
        block = max(typed or prose, key=_letter_count)
        letters = _letter_count(block)
        # A card's other paragraphs are of the same page.
        paragraphs = [row for row in rows if any(row in each for each in typed)] if typed else rows
        block = next(card for card in _blocks(paragraphs, _WIDEST_PARAGRAPH_GAP) if block[0] in card)
        letters = _letter_count(block) if typed else letters
        area = _area_of(block, marks, inked.shape[1])
        panel = np.where(letter_ink[area.slices], 0, _PAPER).astype(np.uint16)
        page = GuessedPage(area, BoxKind.TALK, shape=Shape.RAGGED, panel=panel, was_typed=bool(typed))
        return _Find(page, letters, ink, closely)

    def _was_typed(self, block: list[LetterRow], ink: Mask) -> bool:
        """Whether the letters came in reading order, a few at a time. A score does too, but has no words."""
        places = [Rect(*letter[:4]).slices for row in block for letter in row.letters]
        looks = np.array([self._changed_at[place][ink[place]].max() for place in places])
        counts = np.unique(looks[looks > 0], return_counts=True)[1]
        if counts.sum() < max(_LEAST_TYPED, len(looks) / 2):
            return False
        pauses = np.diff(looks)
        steps = np.count_nonzero((pauses > 0) & (pauses <= _LONGEST_PAUSE_LOOKS))
        if steps <= _STEPS_TO_A_STEP_BACK * np.count_nonzero(pauses < 0):
            return False
        is_gradual = steps > 1 and counts.max() <= _MOST_AT_ONCE * counts.sum()
        return block[-1].ends_a_sentence or bool(is_gradual and _word_count(block) > 1)


def _inks(pixels: Pixels) -> list[_Ink]:
    colours = colours_by_area(pixels)
    shades = np.unique(LIGHTNESS[colours])
    levels = ((shades[1:] + shades[:-1]) / 2).tolist()
    if len(levels) > len(_LEVELS):  # Dim letters on black, or pale ones on white, need the level next to the ground.
        levels = [*_LEVELS, min(levels, key=lambda level: abs(level - LIGHTNESS[colours[0]]))]
    return [_Ink(level, side) for level in levels for side in (True, False)]


def _area_of(block: list[LetterRow], marks: list[Mark], screen_width: int) -> Rect:
    """It takes in the stops at the ends of lines, and a last line that is too short to be known as one."""
    left, right = min(row.left for row in block), max(row.right for row in block)
    bottom = max(row.bottom for row in block)
    below = [mark.bottom for mark in marks if left <= mark.left < right and -2 <= mark.top - bottom <= _INDENT]
    return Rect(
        max(left - 1, 0), max(block[0].top - 2, 0), min(right + _STOPS_WIDTH, screen_width), max([bottom, *below])
    )


def _is_clean(row: LetterRow, ink: Mask) -> bool:
    """Whether little but the letters is in the line. Marks in scenery have others all round them."""
    in_line = np.count_nonzero(ink[row.top : row.bottom, row.left : row.right])
    return sum(letter.size for letter in row.letters) >= _LEAST_IN_LETTERS * int(in_line)


def _blocks(rows: list[LetterRow], widest_leading: int) -> list[list[LetterRow]]:
    """Lines that follow one another closely."""
    blocks: list[list[LetterRow]] = []
    for row in rows:
        for block in blocks:
            is_under = any(row.left < other.right and other.left < row.right for other in block)
            if is_under and row.top - block[-1].bottom <= widest_leading:
                block.append(row)
                break
        else:
            blocks.append([row])
    return blocks


def _letter_count(block: list[LetterRow]) -> int:
    return sum(len(row.letters) for row in block)


def _word_count(block: list[LetterRow]) -> int:
    gaps = np.array([after.left - before.right for row in block for before, after in pairwise(row.letters)])
    return len(block) + int(np.count_nonzero(gaps >= 1.5 * np.median(gaps) + _WORD_GAP))


def _variety(block: list[LetterRow]) -> float:
    """How much the marks differ: letters do, and bricks and trees don't."""
    shapes = {letter.shape for row in block for letter in row.letters}
    return len(shapes) / min(_letter_count(block), _LETTERS_COMPARED)


def _runs_on(block: list[LetterRow], screen_height: int) -> bool:
    """Whether lines hold several words each, and end a sentence or are set flush left. Credits and lists do neither."""
    words, ends = _word_count(block), block[-1].ends_a_sentence
    if words < max(_LEAST_WORDS, (_WORDS_IN_A_LINE if ends else _WORDS_IN_AN_UNFINISHED_LINE) * len(block)):
        return False
    if len(block) <= 2:
        return ends and block[-1].bottom < screen_height - _SMALL_PRINT_MARGIN
    lefts = np.array([row.left for row in block])
    return ends or bool((lefts - lefts.min() <= _INDENT).mean() >= _LEAST_FLUSH)
