"""Reads an unknown game's screen by guesses and OCR, and follows its pages by their ink."""

from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

import numpy as np

from linkcable.console.layout import BoxKind, Mask, Rect
from linkcable.vision.pixels import Pixels, colours_by_area
from linkcable.vision.text.menus import Label, VisibleMenu
from linkcable.vision.text.pages import TextPage
from linkcable.vision.text.readers import Caption, ScreenText
from linkcable.vision.text.transcripts import PageFollower
from linkcable.vision.unknown import cards
from linkcable.vision.unknown.boxes import CELL, GuessedBox, inked_columns
from linkcable.vision.unknown.cursors import guess_menu
from linkcable.vision.unknown.evidence import Verdict, judge
from linkcable.vision.unknown.sentences import SentenceFinder
from linkcable.vision.unknown.words import Wording
from linkcable.vision.unknown.writing import GuessedPage, Shape, guess_page

_SAMPLES_TO_REST = 4
_GROWTHS_OF_TYPING = 3
_ARROW_PIXELS, _ARROW_COLUMNS = 64, 12
_LOST_BY_A_SHORT_PAGE = 0.25
_SAME_LINE = 0.8
_FEW_LINES = 3
"""Two pages of speech may have this many alike."""


class GuessingReader:
    def __init__(self) -> None:
        self._last: GuessedPage | None = None
        self._pixels: Pixels = np.zeros((0, 0), np.uint16)
        self._sentences = SentenceFinder()
        self._follower = PictureFollower(self._sentences)

    def page(self, pixels: Pixels) -> GuessedPage | None:
        boxed, loose = self._boxed_page(pixels), self._sentences.see(pixels)
        if boxed and boxed.area == self._follower.false_box:
            boxed = None
        return loose if loose and (not boxed or boxed.shape is Shape.UNCLEAR) else boxed

    def _boxed_page(self, pixels: Pixels) -> GuessedPage | None:
        if np.array_equal(pixels, self._pixels):
            return self._last
        page, last, self._pixels = guess_page(pixels), self._last, pixels
        # A blinking arrow can join a line to the picture below it. The line is still there, and still of the page.
        if page and last and last.kind is BoxKind.TALK and page.area.top == last.area.top:
            is_less = page.area.bottom < last.area.bottom or page.shape is Shape.UNCLEAR
            if is_less and np.count_nonzero(pixels[last.area.slices] != last.panel) <= _ARROW_PIXELS:
                return last
        # An arrow that bobs beside a few dots can make them look like no writing.
        if not page and last and last.kind is BoxKind.TALK and _has_only_stirred(last, pixels):
            return last
        self._last = page
        return page

    def screen(self, pixels: Pixels) -> ScreenText:
        page, menu = self.page(pixels), guess_menu(pixels)
        if not (menu or self._follower.is_text(page)):
            page = self._sentences.search() or page
        if page and page.shape is Shape.MENU:
            return ScreenText(None, _tiled_menu(pixels, page.area))
        if page and page.kind is BoxKind.TALK and (lines := _legible(page)):
            verdict = self._follower.judge(page)
            kind = BoxKind.PROMPT if verdict in (Verdict.PROMPT, Verdict.OPTIONS) else page.kind
            is_no_page = verdict is Verdict.NO_WRITING or (menu and Wording(lines).labels == len(lines))
            page = None if is_no_page else replace(page, lines=tuple(lines), kind=kind)
        if not menu:
            return ScreenText(page, None)
        labels = cards.rows_of(cards.on_panel(pixels[menu.area.slices]))
        return ScreenText(page, menu, tuple(Caption(label, menu.area) for label in labels if len(label) > 2))

    def new_transcript(self) -> "PictureFollower":
        self._follower = PictureFollower(self._sentences)
        return self._follower


def _has_only_stirred(page: GuessedPage, pixels: Pixels) -> bool:
    inside, paper = pixels[page.area.slices], colours_by_area(page.panel)[0]
    has_its_ink = np.count_nonzero(inside != paper) > np.count_nonzero(page.panel != paper) / 2
    return bool(has_its_ink and np.count_nonzero(inside != page.panel) <= 2 * _ARROW_PIXELS)


def _has_gone(page: Mask, shown: Mask) -> bool:
    """A short page may lose no more ink than a blinking arrow has. But an arrow is narrow, and never comes first."""
    lost, whole = page & ~shown, int(page.sum())
    columns, start = np.flatnonzero(lost.any(axis=0)), int(page.any(axis=0).argmax())
    is_no_arrow = len(columns) > _ARROW_COLUMNS or columns[0] < start + CELL
    return bool(lost.sum() > min(_ARROW_PIXELS, whole * (_LOST_BY_A_SHORT_PAGE if is_no_arrow else 0.5)))


def _legible(page: GuessedPage) -> list[str]:
    """Its rows of text. There are none if it is in another script, which is better shown than told."""
    rows = cards.rows_of(page.read()) or (["..."] if page.is_ellipsis else [])
    return [] if Wording(rows).is_foreign else rows


def _unscrolled(lines: list[str], last: list[str]) -> list[str]:
    """Without the lines that the last page had too, if this is that page scrolled up or down."""
    for count in range(min(len(lines), len(last)), 0, -1):
        is_part = count < len(lines) or count < len(last) or count > _FEW_LINES
        if is_part and _are_alike(lines[:count], last[-count:]):
            return lines[count:]
        if count > _FEW_LINES and _are_alike(lines[-count:], last[:count]):
            return []
    return lines


def _are_alike(lines: list[str], others: list[str]) -> bool:
    """One of several may be cut by the box's edge, or have a pointer beside it."""
    alike = sum(SequenceMatcher(None, *pair).ratio() > _SAME_LINE for pair in zip(lines, others, strict=True))
    return alike >= len(lines) - (len(lines) > _FEW_LINES)


def _tiled_menu(pixels: Pixels, area: Rect) -> VisibleMenu:
    """A menu with its cursor in the first column of tiles. It has labels if OCR finds one for each row with ink."""
    inside = pixels[area.slices]
    rows = [row for row in (inside != colours_by_area(inside)[0]).reshape(-1, CELL, inside.shape[1]) if row.any()]
    texts = cards.rows_of(cards.on_panel(inside[:, CELL:]))
    has_columns = any(after[0] - before[1] > 2 * CELL for row in rows for before, after in pairwise(inked_columns(row)))
    if len(texts) != len(rows) or has_columns:
        return VisibleMenu(area)
    labels = tuple(Label(text, row, 0) for row, text in enumerate(texts))
    return VisibleMenu(area, labels, labels[int(np.argmax([row[:, :CELL].sum() for row in rows]))], is_guessed=True)


class PictureFollower(PageFollower):
    """Follows text in an unknown font by its ink, and hands each page that came to rest to OCR."""

    def __init__(self, sentences: SentenceFinder) -> None:
        super().__init__()
        self._sentences = sentences
        self.pages_gone = 0
        self.false_box: Rect | None = None
        """A box of scenery or figures, which is passed over so that it hides no page."""
        self.turned_box: GuessedBox | None = None
        """The box in which this call last turned a page."""
        self.ink: Mask = np.zeros((0, 0), np.bool_)
        """All that the open page has shown, so a blinking arrow is always in it."""
        self._last_lines: list[str] = []
        self._last_page: Pixels | None = None
        self._start_page()

    def _start_page(self) -> None:
        self.ink = np.zeros_like(self.ink)
        self._growths = self._samples_at_rest = self._ink_told = 0
        self._rested: GuessedPage | None = None
        self._is_vouched_for = False
        self._lines_told: list[str] = []

    @property
    def was_typed(self) -> bool:
        """Whether the open page was seen to appear letter by letter, as a title or a status bar never does."""
        return self._growths >= _GROWTHS_OF_TYPING

    def is_text(self, page: TextPage | None) -> bool:
        """Whether this is a page or a menu, and not what may be a title or a status bar."""
        if not isinstance(page, GuessedPage):
            return False
        return page.shape is not Shape.UNCLEAR or self.was_typed or self._is_vouched_for

    def judge(self, page: GuessedPage) -> Verdict:
        return judge(page, was_typed=self.was_typed, follows_a_page=bool(page.box and page.box == self.turned_box))

    def look_closely(self, page: TextPage | None) -> bool:
        """Have OCR read whatever writing there is, and follow it from now on if it is a page."""
        if self._sentences.search():
            return True
        if isinstance(page, GuessedPage) and page.is_at_foot and self.judge(page).is_worth_telling:
            self._is_vouched_for = True
        return self._is_vouched_for

    def see(self, pixels: Pixels, page: TextPage | None) -> None:
        ink = np.zeros(pixels.shape, np.bool_)
        if isinstance(page, GuessedPage):
            ink[page.area.slices] = page.panel != colours_by_area(page.panel)[0]
        if self.ink.shape != ink.shape:
            self.ink = np.zeros_like(ink)
        lost = np.count_nonzero(self.ink & ~ink)
        if lost and _has_gone(self.ink, ink):
            self.tell_open_page()
            self._start_page()
            self.pages_gone += 1
            self.changes += 1
        if (ink & ~self.ink).any():
            self.changes += 1
            self._growths += not lost and bool(self.ink.any())
            self._samples_at_rest = 0
        self.ink = self.ink | ink
        self._samples_at_rest += 1
        is_new = self._samples_at_rest == _SAMPLES_TO_REST or not self._rested
        if isinstance(page, GuessedPage) and self._samples_at_rest >= _SAMPLES_TO_REST and is_new:
            is_page = page.kind is BoxKind.TALK or self.was_typed or self._is_vouched_for
            self._rested = page if is_page else None

    def vouch_for(self, page: GuessedPage) -> None:
        """What had the shape of a menu has proved to be a page."""
        self._rested = page

    @property
    def messages_told(self) -> int:
        return len(self._told.messages)

    def take_back(self, messages_kept: int) -> None:
        """The later ones, and the open page, describe a menu's items. They are no pages that went by."""
        self.tell_open_page()
        self.pass_over_open_page()
        del self._told.messages[messages_kept:]

    def pass_over_open_page(self) -> None:
        """Leave the open page out of the transcript, which has it already, or should not."""
        self._ink_told = int(self.ink.sum())

    def tell_open_page(self) -> None:
        if self._rested is None or (self._ink_told and np.count_nonzero(self.ink) <= self._ink_told + _ARROW_PIXELS):
            return
        self.pass_over_open_page()
        panel = self._rested.panel
        is_told = self._last_page is not None and np.array_equal(self._last_page, panel)
        if is_told or self.judge(self._rested) is Verdict.NO_WRITING:
            return
        self._last_page = panel
        lines = _legible(self._rested)
        if not lines:
            self._told.unread.append(panel)
        elif lines != self._last_lines and Wording(lines).labels < len(lines):  # A box may flicker, or be a menu.
            if untold := [line for line in _unscrolled(lines, self._last_lines) if line not in self._lines_told]:
                self._told.messages.append(" ".join(untold))
            self._last_lines = self._lines_told = lines
