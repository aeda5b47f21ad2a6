"""Recognises a game's own message boxes, and reads the page in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linkcable.console.layout import ARROW, BoxKind, Mask, MessageBox, Rect
from linkcable.console.lettering.glyphs import Letter, Typeface, columns_of, spell
from linkcable.vision.pixels import Pixels, colours_by_area, is_flat
from linkcable.vision.text.braille import read_braille
from linkcable.vision.text.signs import shows

_MOST_COLOURS = 8
_LEAST_PAPER = 0.5
_SCROLL_LOOKS = 6
_SHADOW_OF_A_DOT = 3
_MOST_STRAY_INK = 0.25


@dataclass(frozen=True)
class TextPage:
    """A message box on the screen."""

    area: Rect
    kind: BoxKind
    lines: tuple[str, ...] | None = None
    """None when the text can't be read as it stands, as in the middle of a scroll."""
    has_arrow: bool = False
    is_notice: bool = False
    """It waits for A in a box that otherwise describes a menu's selection."""

    @property
    def text(self) -> str:
        return " ".join(line for line in self.lines or () if line)

    @property
    def is_empty(self) -> bool:
        return self.lines == ()


class PageReader:
    """Reads the page in the first of a game's boxes that is on the screen."""

    def __init__(self, boxes: Sequence[MessageBox], faces: Sequence[Typeface]) -> None:
        self._boxes = boxes
        self._faces = list(faces)
        self._arrows = {glyph.ink.tobytes() for face in faces for glyph in face.font.glyphs if glyph.text == ARROW}
        self._open: MessageBox | None = None
        self._illegible_looks = 0
        self._last_read: dict[MessageBox, tuple[bytes, TextPage | None]] = {}

    def read(self, pixels: Pixels) -> TextPage | None:
        was_open, self._open = self._open, None
        self._illegible_looks += 1
        for box in self._boxes:
            page = self._read_once(pixels[box.area.slices], box) if _has_frame(pixels, box) else None
            if page and box.notices:
                page = replace(page, is_notice=True) if re.search(box.notices, page.text) else None
            if page and page.lines and box.arrow and self._is_arrow(pixels[box.arrow.slices]):
                page = replace(page, has_arrow=True)
            if page and page.lines is not None:
                self._illegible_looks = 0
            # A panel that stays illegible for longer than a scroll merely looks like the box.
            if page and (not self._illegible_looks or (box is was_open and self._illegible_looks <= _SCROLL_LOOKS)):
                self._open = box
                return page
        return None

    def _is_arrow(self, cell: Pixels) -> bool:
        return (cell != cell[0, 0]).tobytes() in self._arrows

    def _read_once(self, inside: Pixels, box: MessageBox) -> TextPage | None:
        contents = inside.tobytes()
        if box not in self._last_read or self._last_read[box][0] != contents:
            self._last_read[box] = contents, self._read_box(inside, box)
        return self._last_read[box][1]

    def _read_box(self, inside: Pixels, box: MessageBox) -> TextPage | None:
        if box.braille:
            text = read_braille(inside, *box.braille)
            return TextPage(box.area, box.kind, (text,)) if text else None
        paper, *inks = colours_by_area(inside)
        if len(inks) >= _MOST_COLOURS or (inside == paper).mean() < _LEAST_PAPER:
            return None
        if not inks:
            return TextPage(box.area, box.kind, ())
        if (inside[0] != paper).any():  # Scrolling text reaches the top row, and so does a narrower window's frame.
            return TextPage(box.area, box.kind)
        tops = [line - box.area.top for line in box.lines]
        for face in self._faces:
            if rows := _read_rows(inside, inks, tops, face):
                self._faces.sort(key=lambda other: other is not face)  # The next page is likely in the same font.
                lines = [
                    spell([letter for letter in row if letter.text != ARROW], face.space, face.has_twins)
                    for row in rows
                ]
                while lines and not lines[-1]:
                    lines.pop()
                return TextPage(box.area, box.kind, tuple(lines), any(c.text == ARROW for row in rows for c in row))
        return TextPage(box.area, box.kind)


def _has_frame(pixels: Pixels, box: MessageBox) -> bool:
    # Nearly every look finds no box, and single pixels are far cheaper to compare than strips.
    if box.braille:
        return shows(box.signs, pixels)
    area = box.area
    paper = pixels.item(area.top, area.right - 1)
    if paper not in (pixels.item(area.top, area.left), pixels.item(area.bottom - 1, area.right - 1)):
        return False
    for edge in box.edges:
        colour = pixels.item(edge.top, edge.left)
        if colour == paper or colour != pixels.item(edge.bottom - 1, edge.right - 1):
            return False
    return (
        shows(box.signs, pixels)
        and all(is_flat(pixels[edge.slices]) for edge in box.edges)
        and all(_is_unbroken(pixels[rim.slices] != paper) for rim in box.rims)
    )


def _is_unbroken(rim: Mask) -> bool:
    return bool(rim.any(axis=int(rim.shape[0] > rim.shape[1])).all())


def _read_rows(inside: Pixels, inks: list[int], tops: list[int], face: Typeface) -> list[list[Letter]] | None:
    """The letters of each line; None unless this font, on these lines, explains the ink."""
    rows: list[list[Letter]] = [[] for _ in tops]
    unexplained: list[int] = []
    for colour in inks:
        ink = inside == colour
        read = [face.read(columns_of(ink[top + face.top :][: face.height]))[0] for top in tops]
        total = int(np.count_nonzero(ink))
        if sum(letter.ink for letters in read for letter in letters) < total * (1 - _MOST_STRAY_INK):
            unexplained.append(total)
            continue
        for row, letters in zip(rows, read, strict=True):
            row += [
                new for new in letters if not any(new.left < old.right - 2 and old.left < new.right - 2 for old in row)
            ]
    # A shadow is a colour that no glyph explains, and a dot casts the largest one.
    if sum(unexplained) > _SHADOW_OF_A_DOT * sum(letter.ink for row in rows for letter in row):
        return None
    return [sorted(row, key=lambda letter: letter.left) for row in rows]
