"""What a reader of screens gives, and the reader that goes by a game's own fonts, boxes and screens."""

import re
from collections import deque
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from linkcable.console.layout import CURSOR, BoxKind, ScreenLayout
from linkcable.console.lettering.glyphs import Typeface
from linkcable.console.lettering.lines import LineFinder, TextLine
from linkcable.console.screens import Block, Board, Keyboard, Listing, Mark, Screen
from linkcable.vision.pixels import Pixels
from linkcable.vision.text import widgets
from linkcable.vision.text.captions import Caption, group, take_blocks, take_fighters
from linkcable.vision.text.menus import VisibleMenu, find_menu
from linkcable.vision.text.pages import PageReader, TextPage
from linkcable.vision.text.signs import shows
from linkcable.vision.text.tables import TableWatch
from linkcable.vision.text.targets import find_target
from linkcable.vision.text.transcripts import GlyphFollower, PageFollower

__all__ = ["Caption", "GlyphReader", "Reader", "ScreenText"]

_LOOKS_AT_A_BLINK = 4
_PIXELS_OF_AN_ARROW = 64
_ANY_SCREEN = Screen(())


@dataclass(frozen=True)
class ScreenText:
    """All the text of one frame."""

    page: TextPage | None
    menu: VisibleMenu | None
    captions: tuple[Caption, ...] = ()
    """Text that is in neither the message box nor the menu."""


class Reader(Protocol):
    def page(self, pixels: Pixels) -> TextPage | None:
        """Read only the message box, which is cheap enough for every sampled frame."""

    def screen(self, pixels: Pixels) -> ScreenText:
        """Read all text on the screen. It is slower, and meant for a screen at rest."""

    def new_transcript(self) -> PageFollower: ...


class GlyphReader:
    def __init__(self, layout: ScreenLayout) -> None:
        self._faces = [Typeface(font) for font in layout.fonts]
        self._lines = LineFinder(self._faces, layout.counters)
        self._pages = PageReader(layout.boxes, self._faces)
        self._tables = TableWatch(layout.tables, self._faces)
        self._sheets = TableWatch(layout.sheets, self._faces)
        self._layout = layout
        self._latest: deque[Pixels] = deque(maxlen=_LOOKS_AT_A_BLINK)
        self._with_arrow: Pixels | None = None

    def page(self, pixels: Pixels) -> TextPage | None:
        last = self._latest[-1] if self._latest else None
        if last is not pixels and (last is None or not np.array_equal(last, pixels)):
            self._latest.append(pixels)
        page = self._pages.read(pixels)
        if page and page.is_empty and (figures := self._tables.figures(pixels)):
            page = TextPage(figures[0].area, BoxKind.TALK, (figures[1],))  # They wait for A beside an empty box.
        if not page and (sheet := self._sheets.figures(pixels)):
            page = TextPage(sheet[0].area, BoxKind.TALK, (re.sub(sheet[0].pattern, "", sheet[1]),))
        if not page or page.has_arrow:
            self._with_arrow = pixels if page else None
        return page

    def screen(self, pixels: Pixels) -> ScreenText:
        page, lines = self.page(pixels), self._lines.find(self._uncovered(pixels))
        screen = next((it for it in self._layout.screens if shows(it.signs, pixels, lines)), _ANY_SCREEN)
        menu = None if page and self._is_waiting(page, pixels) else self._menu(screen, page, pixels, lines)
        taken = [part.area for part in (page if page and page.lines else None, menu) if part]
        rest = [line for line in lines if line.text != CURSOR and not any(line.area.overlaps(area) for area in taken)]
        # The rows of a list are told as its labels or, while something else is asked, not at all.
        rows = screen.menu.rows if isinstance(screen.menu, Listing) else ()
        tables = [Block(it.area, it.pattern) for it in self._layout.tables if not it.centres]
        captions = [
            *take_blocks(tables, rest),
            *take_fighters(self._layout.fighters, pixels, rest),
            *take_blocks([*screen.blocks, *(Block(row, is_told=not (menu or page)) for row in rows)], rest),
        ]
        captions += group(pixels, rest)
        return ScreenText(page, menu, tuple(sorted(captions, key=lambda caption: caption.area.top // 8)))

    def new_transcript(self) -> PageFollower:
        return GlyphFollower(TableWatch(self._layout.tables, self._faces))

    def _uncovered(self, pixels: Pixels) -> Pixels:
        """A list's arrow bobs over the feet of some letters, which one of the last looks has seen."""
        colours = self._layout.scroll_colours
        covered = np.flatnonzero(np.logical_or.reduce([pixels == colour for colour in colours]))
        if not len(covered):
            return pixels
        pixels = pixels.copy()
        for earlier in reversed(self._latest):
            pixels.flat[covered] = earlier.flat[covered]
            covered = covered[np.isin(pixels.flat[covered], colours)]
        return pixels

    def _is_waiting(self, page: TextPage, pixels: Pixels) -> bool:
        """Whether a page waits for A, whatever cursor still shows beside it. Its arrow may just have blinked off."""
        if page.has_arrow:
            return True
        return self._with_arrow is not None and int(np.count_nonzero(self._with_arrow != pixels)) <= _PIXELS_OF_AN_ARROW

    def _menu(self, screen: Screen, page: TextPage | None, pixels: Pixels, lines: list[TextLine]) -> VisibleMenu | None:
        """What is on top: a menu that was opened over the screen's own, then a quantity, then the screen's own."""
        own, layout = screen.menu, self._layout
        if screen.is_by_hand:
            return None
        if isinstance(own, Keyboard):
            return None if page else widgets.read_keyboard(own, list(self._latest), lines, self._faces[0])
        others = [line for line in lines if not (isinstance(own, Listing) and widgets.is_cursor_of(own, line))]
        if menu := find_menu(pixels, others, layout.scroll_colours):
            panels = list(take_fighters(layout.fighters, pixels, list(lines)))
            targets = layout.targets if len(panels) > 2 or not layout.fighters else ()
            return find_target(self._latest, lines, targets, menu.area) or menu
        if page and page.is_notice:
            return None
        if counter := widgets.read_counter(layout.counters, lines):
            return counter
        if isinstance(own, Board):
            return None if page else widgets.read_board(own, pixels, lines)
        # A cursor goes pale while a message is open, but a highlight stays.
        if not own or (page and own.mark in (Mark.COLOUR, Mark.OUTDENT)):
            return None
        return widgets.read_list(own, self._latest, lines)
