"""Finds and follows writing that has no plain box."""

from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import BoxKind, Mask, Rect
from linkcable.vision.ocr.lines import Line
from linkcable.vision.ocr.networks import FOREIGN
from linkcable.vision.pixels import Pixels, colours_by_area
from linkcable.vision.unknown import cards
from linkcable.vision.unknown.evidence import judge
from linkcable.vision.unknown.prose import wordiest
from linkcable.vision.unknown.writing import GuessedPage, Shape

_PAPER = 0x7FFF
_LOOKS_TO_FORGET = 40
_LOOKS_TO_A_READING = 3
_LOOKS_TO_STAND = 5
_LEAST_TYPED = 6
_MOST_LOST, _MOST_MERGED = 0.1, 0.2
_SAME_TEXT = 0.9
_LONGEST_PAUSE_LOOKS = 12
_STEPS_TO_A_STEP_BACK = 3
_MOST_AT_ONCE = 2 / 3
_NEXT_LINES = 24


class _Find(NamedTuple):
    page: GuessedPage
    ink: Mask
    """Of the whole screen."""
    pixels: Pixels
    """The screen when it was last read."""


class SentenceFinder:
    """OCR is too slow for each look. So `search` reads the screen, and `see` watches the ink that it found."""

    def __init__(self) -> None:
        self._looks = self._last_read = 0
        self._last_seen = -_LOOKS_TO_FORGET
        self._pixels: Pixels = np.zeros((0, 0), np.uint16)
        self._changed_at: npt.NDArray[np.int32] = np.zeros((0, 0), np.int32)
        """The look at which each pixel last changed."""
        self._find: _Find | None = None
        self._looks_stood = 0
        self._last_stood = -_LOOKS_TO_FORGET, 0
        """When a page last stood still, and its top. A line that scrolls by vouches for nothing."""

    def see(self, pixels: Pixels) -> GuessedPage | None:
        self._looks += 1
        if pixels.shape != self._pixels.shape:
            self._pixels, self._changed_at = pixels, np.zeros(pixels.shape, np.int32)
        self._changed_at[pixels != self._pixels], self._pixels = self._looks, pixels
        is_due = self._looks - self._last_read >= _LOOKS_TO_A_READING
        last = self._find
        if self._find:
            self._find = self._follow(self._find, may_read=is_due)
        elif is_due and self._looks - self._last_seen < _LOOKS_TO_FORGET and self._changed_at.max() > self._last_read:
            self.search()  # The next page may be coming.
        if self._find:
            self._last_seen = self._looks
            self._looks_stood = self._looks_stood + 1 if last and last.page is self._find.page else 0
            if self._looks_stood >= _LOOKS_TO_STAND:
                self._last_stood = self._looks, self._find.page.area.top
        return self._find.page if self._find else None

    def search(self) -> GuessedPage | None:
        """The page in the picture that was last seen."""
        if not self._find and (find := self._read()) and self._is_worth_following(find):
            self._find, self._last_seen = find, self._looks
        return self._find.page if self._find else None

    def _is_worth_following(self, find: _Find) -> bool:
        """Words that are still being typed may yet become a sentence."""
        is_growing = find.page.was_typed and self._looks - self._changed_at[find.ink].max() <= _LOOKS_TO_A_READING
        return bool(is_growing) or judge(find.page, was_typed=False).is_worth_telling

    def _follow(self, last: _Find, *, may_read: bool) -> _Find | None:
        """The last page for as long as it stands and gains no letters, whatever blinks or drifts beside it."""
        changed, area = self._pixels != last.pixels, last.page.area
        if _has_lost_ink(last, self._pixels):
            find = self._read()
            if find and _is_same(find.page, last.page):  # Its colours changed, or a sprite passed.
                return find._replace(page=last.page)
            return find if find and self._is_worth_following(find) else None
        if not (may_read and changed[area.top : area.bottom + _NEXT_LINES].any()):
            return last
        find = self._read()
        if not (find and _goes_on(last.page, find.page)):
            return last._replace(pixels=np.where(last.ink, last.pixels, self._pixels))
        return self._find_of(list(find.page.written), find.ink | (last.ink & ~changed))

    def _read(self) -> _Find | None:
        self._last_read = self._looks
        lines = everything = cards.on_screen(self._pixels)
        if not lines:
            return None
        paragraphs = cards.paragraphs(lines)
        ink = np.zeros(self._pixels.shape, np.bool_)
        for line in lines:
            _add_ink(ink, self._pixels, line)
        if typed := [paragraph for paragraph in paragraphs if self._was_typed(paragraph, ink)]:
            lines = [line for line in lines if any(line in paragraph for paragraph in typed)]
        main = wordiest(typed or paragraphs)
        papers = {self._paper_of(line) for line in main}
        card = cards.card_around(main, [line for line in lines if self._paper_of(line) in papers])
        for line in set(everything) - set(card):
            ink[_room_of(line).slices] = False
        return self._find_of(card, ink) if ink.any() else None

    def _paper_of(self, line: Line) -> int:
        """A sign in the scenery may stand close to a page, but on another ground."""
        return colours_by_area(self._pixels[max(line.area.top - 2, 0) : line.area.bottom + 2, line.area.slices[1]])[0]

    def _find_of(self, card: list[Line], ink: Mask) -> _Find:
        rows, columns = np.flatnonzero(ink.any(axis=1)).tolist(), np.flatnonzero(ink.any(axis=0)).tolist()
        height, width = ink.shape
        # The margin keeps the paper the commonest colour.
        area = Rect(max(columns[0] - 8, 0), max(rows[0] - 3, 0), min(columns[-1] + 9, width), min(rows[-1] + 4, height))
        stood_at, last_top = self._last_stood
        page = GuessedPage(
            area,
            BoxKind.TALK,
            shape=Shape.RAGGED,
            panel=np.where(ink[area.slices], 0, _PAPER).astype(np.uint16),
            screen=self._pixels,
            written=tuple(card),
            follows_another=self._looks - stood_at < _LOOKS_TO_FORGET and abs(area.top - last_top) <= 1,
            was_typed=any(self._was_typed(paragraph, ink) for paragraph in cards.paragraphs(card)),
        )
        return _Find(page, ink, self._pixels)

    def _was_typed(self, paragraph: list[Line], ink: Mask) -> bool:
        """Whether the letters came in reading order, a few at a time. A score does too, but has no words."""
        places = [
            np.s_[line.area.top : line.area.bottom, max(place - 1, 0) : place + 2]
            for line in paragraph
            for letter, place in zip(line.text, line.places, strict=True)
            if letter.isalpha() or letter == FOREIGN
        ]
        looks = np.array([self._changed_at[place][ink[place]].max() for place in places if ink[place].any()], np.int32)
        counts = np.unique(looks[looks > 0], return_counts=True)[1]
        if counts.sum() < max(_LEAST_TYPED, len(looks) / 2):
            return False
        pauses = np.diff(looks)
        steps = np.count_nonzero((pauses > 0) & (pauses <= _LONGEST_PAUSE_LOOKS))
        if steps <= _STEPS_TO_A_STEP_BACK * np.count_nonzero(pauses < 0):
            return False
        return paragraph[-1].text.endswith(tuple(".!?")) or bool(
            steps > 1 and counts.max() <= _MOST_AT_ONCE * counts.sum()
        )


def _has_lost_ink(find: _Find, pixels: Pixels) -> bool:
    """Letters also go when all round them takes their colour."""
    edges, edges_now = (find.ink[:, 1:] & (picture[:, 1:] != picture[:, :-1]) for picture in (find.pixels, pixels))
    is_recoloured = np.count_nonzero(find.ink & (pixels != find.pixels)) > _MOST_LOST * np.count_nonzero(find.ink)
    return bool(is_recoloured or np.count_nonzero(edges & ~edges_now) > _MOST_MERGED * np.count_nonzero(edges))


def _room_of(line: Line) -> Rect:
    """With the tails of its letters."""
    return Rect(line.area.left, line.area.top, line.area.right, line.area.bottom + 1)


def _add_ink(ink: Mask, pixels: Pixels, line: Line) -> None:
    """The letters' colour is the one that has most strokes in the line and is scarcest round it."""
    room = _room_of(line)
    inside = pixels[room.slices]
    strokes = np.bincount(inside[:, 1:][inside[:, 1:] != inside[:, :-1]], minlength=2**15)
    rows = [row for row in (room.top - 1, room.top - 2, room.bottom, room.bottom + 1) if 0 <= row < len(pixels)]
    around = np.bincount(pixels[rows, room.left : room.right].ravel(), minlength=2**15)
    ink[room.slices] |= inside == np.argmax(strokes - around)


def _text(page: GuessedPage) -> str:
    return "".join(line.text for line in page.written).replace(" ", "")


def _is_same(page: GuessedPage, other: GuessedPage) -> bool:
    is_level = abs(page.written[0].area.top - other.written[0].area.top) <= 2
    return is_level and SequenceMatcher(None, _text(page), _text(other)).ratio() >= _SAME_TEXT


def _goes_on(page: GuessedPage, later: GuessedPage) -> bool:
    """Whether letters were added. A blinking arrow may be read as one, but not in a new place each time."""
    end, later_end = page.written[-1].area, later.written[-1].area
    is_further = later_end.top >= end.bottom - 2 or (later_end.bottom > end.top and later_end.right > end.right + 1)
    return is_further and len(_text(later)) > len(_text(page)) and later.area.top < page.area.bottom
