"""What a reader of screens gives, and the reader that goes by a game's own fonts and boxes."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from linkcable.console.layout import CURSOR, Rect, ScreenLayout
from linkcable.console.lettering.glyphs import Typeface
from linkcable.console.lettering.lines import TextLine, find_lines
from linkcable.vision.pixels import Pixels
from linkcable.vision.text.highlights import find_panels, find_target
from linkcable.vision.text.menus import VisibleMenu, find_menu
from linkcable.vision.text.pages import PageReader, TextPage
from linkcable.vision.text.transcripts import GlyphFollower, PageFollower

_NEAR = 40
_LOOKS_AT_A_BLINK = 4


@dataclass(frozen=True)
class Caption:
    text: str
    area: Rect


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
        self._pages = PageReader(layout.boxes, self._faces)
        self._layout = layout
        self._latest: deque[Pixels] = deque(maxlen=_LOOKS_AT_A_BLINK)

    def page(self, pixels: Pixels) -> TextPage | None:
        if not self._latest or not np.array_equal(self._latest[-1], pixels):
            self._latest.append(pixels)
        return self._pages.read(pixels)

    def screen(self, pixels: Pixels) -> ScreenText:
        page = self.page(pixels)
        lines = find_lines(pixels, self._faces)
        menu = find_menu(pixels, lines)
        if menu:
            menu = find_target(self._latest, lines, self._layout.targets) or menu
        elif party := find_panels(pixels, lines, self._layout.panels):
            return ScreenText(None, party, _captions([line for line in lines if line.top > party.area.bottom][:-1]))
        taken = [part.area for part in (page if page and page.lines else None, menu) if part]
        rest = [line for line in lines if line.text != CURSOR and not any(line.area.overlaps(area) for area in taken)]
        return ScreenText(page, menu, _captions(rest))

    def new_transcript(self) -> PageFollower:
        return GlyphFollower()


def _captions(lines: list[TextLine]) -> tuple[Caption, ...]:
    """Group lines that are close together on a row, like a name and its level."""
    captions: list[Caption] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before and line.is_beside(before) and line.area.left - before.area.right <= _NEAR:
            last = captions.pop()
            captions.append(Caption(f"{last.text} {line.text}", replace(last.area, right=line.area.right)))
        else:
            captions.append(Caption(line.text, line.area))
    return tuple(captions)
