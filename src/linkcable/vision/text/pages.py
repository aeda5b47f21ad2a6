"""Recognises a game's own message boxes, and reads the page in them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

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
_LEAST_SHADOW = 64
"""More pixels than an arrow has."""
_VIEWS_REMEMBERED = 8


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
        self._readers = [_BoxReader(box, faces) for box in boxes]
        self._open: _BoxReader | None = None
        self._illegible_looks = 0

    def read(self, pixels: Pixels) -> TextPage | None:
        was_open, self._open = self._open, None
        self._illegible_looks += 1
        for reader in self._readers:
            page = reader.read(pixels)
            if page and page.is_empty and not was_open and reader.is_vague:
                continue
            if page and page.lines is not None:
                self._illegible_looks = 0
            # A panel that stays illegible for longer than a scroll merely looks like the box.
            if page and (not self._illegible_looks or (reader is was_open and self._illegible_looks <= _SCROLL_LOOKS)):
                self._open = reader
                return page
        return None


class _BoxReader:
    def __init__(self, box: MessageBox, faces: Sequence[Typeface]) -> None:
        self._box = box
        self.is_vague = bool(box.rims) and box.kind is not BoxKind.BATTLE
        """Its frame can be any, so until it has had text it may be scenery, such as a pond."""
        self._faces = list(faces)
        self._arrows = {glyph.ink.tobytes() for face in faces for glyph in face.font.glyphs if glyph.text == ARROW}
        self._shadows: set[int] = set()
        """Colours that no glyph explained on the last page, and that are therefore not tried first on the next."""
        self._pixels: Pixels | None = None
        self._page: TextPage | None = None
        self._read_inside = lru_cache(_VIEWS_REMEMBERED)(self._read_view)

    def read(self, pixels: Pixels) -> TextPage | None:
        if pixels is not self._pixels:
            self._pixels, self._page = pixels, self._read(pixels) if _has_frame(pixels, self._box) else None
        return self._page

    def _read(self, pixels: Pixels) -> TextPage | None:
        box = self._box
        page = self._read_inside(pixels[box.area.slices].tobytes())
        if page and box.notices:
            return replace(page, is_notice=True) if re.search(box.notices, page.text) else None
        if page and page.lines and box.arrow:
            cell = pixels[box.arrow.slices]
            return replace(page, has_arrow=True) if (cell != cell[0, 0]).tobytes() in self._arrows else page
        return page

    def _read_view(self, view: bytes) -> TextPage | None:
        box = self._box
        inside = np.frombuffer(view, np.uint16).reshape(-1, box.area.right - box.area.left)
        if box.braille:
            text = read_braille(inside, *box.braille)
            return TextPage(box.area, box.kind, (text,)) if text else None
        written = inside[inside != inside[0, -1]]
        if written.size > inside.size * (1 - _LEAST_PAPER):
            return None
        inks = colours_by_area(written)
        if len(inks) >= _MOST_COLOURS:
            return None
        if not inks:
            return TextPage(box.area, box.kind, ())
        # Scrolling text reaches the top row, and so does a narrower window's frame.
        is_legible = box.lines[0] == box.area.top or is_flat(inside[0])
        return self._read_text(inside, inks) if is_legible else TextPage(box.area, box.kind)

    def _read_text(self, inside: Pixels, inks: list[int]) -> TextPage:
        box = self._box
        tops = [line - box.area.top for line in box.lines]
        tries = [(face, set[int]()) for face in self._faces]
        for face, shadows in [(self._faces[0], self._shadows), *tries] if self._shadows else tries:
            if rows := _read_rows(inside, inks, tops, face, shadows):
                self._faces.sort(key=lambda other: other is not face)  # The next page is likely in the same font.
                self._shadows = shadows
                lines = [spell([it for it in row if it.text != ARROW], face.space, face.has_twins) for row in rows]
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


def _overlaps(new: Letter, row: list[Letter]) -> bool:
    return any(new.left < old.right - 2 and old.left < new.right - 2 for old in row)


def _is_unbroken(rim: Mask) -> bool:
    return bool(rim.any(axis=int(rim.shape[0] >= rim.shape[1])).all())


def _read_rows(
    inside: Pixels, inks: list[int], tops: list[int], face: Typeface, shadows: set[int]
) -> list[list[Letter]] | None:
    """The letters of each line; None unless this font, on these lines, explains the ink.

    The colours in `shadows` are not read, and the commonest that can't be read joins them.
    """
    rows: list[list[Letter]] = [[] for _ in tops]
    unexplained: list[int] = []
    for colour in inks:
        ink = inside == colour
        total = int(np.count_nonzero(ink))
        bands = [] if colour in shadows else [ink[top + face.top :][: face.height] for top in tops]
        read = [face.read(columns_of(band)) for band in bands]
        if sum(letter.ink for letters in read for letter in letters) < total * (1 - _MOST_STRAY_INK):
            if not unexplained and total > _LEAST_SHADOW:
                shadows.add(colour)
            unexplained.append(total)
            continue
        for row, letters in zip(rows, read, strict=True):
            row += [new for new in letters if not (row and _overlaps(new, row))]
    # A shadow is a colour that no glyph explains, and a dot casts the largest one.
    if sum(unexplained) > _SHADOW_OF_A_DOT * sum(letter.ink for row in rows for letter in row):
        return None
    if face.font.is_tiled and any(letter.left % face.space for row in rows for letter in row):
        return None  # The screen is shaking, and may have pushed a letter out of the box.
    return [sorted(row, key=lambda letter: letter.left) for row in rows]
