"""Tells from the shape of the ink whether a box holds prose, a menu or something else. No letter is read."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from itertools import islice, pairwise

import numpy as np

from linkcable.console.layout import BoxKind, Mask, Rect
from linkcable.vision.ocr.lines import Line
from linkcable.vision.pixels import Pixels, colours_by_area
from linkcable.vision.text.pages import TextPage
from linkcable.vision.unknown import cards
from linkcable.vision.unknown.boxes import (
    CELL,
    GuessedBox,
    inked_columns,
    inked_rows,
    ruled_boxes,
    side_box,
    stands_out,
    tiled_boxes,
)

_WIDEST_SPACE = 18
"""A wider gap in a line divides columns, as in a status bar or a row of options."""
_PORTRAIT = 16
_LARGE_PORTRAITS = range(14, 41)
_LETTER_HEIGHT = 4
_LEAST_PAPER = 0.5
_MOST_INKS = 4
_MOST_STROKE_WIDTH = 3.5
_WIDEST_LETTER = 12
_WIDEST_WORD = 48
"""Outlined letters run together."""
_TWO_LINES = 14
_THIN_JOINT = 0.5
_INDENT = 5
_ARROW_CORNER = 20
_DOTS_OF_AN_ELLIPSIS = 3
_ELLIPSIS_MARKS = 6
_INVERTED = 0.55


class Shape(Enum):
    PROSE = auto()
    """Lines that start at the left edge of a box."""
    RAGGED = auto()
    """Prose or a menu: the lines start in different places."""
    MENU = auto()
    """Lines one tile from the edge, with a mark before one of them: GB Studio's menus, whatever their cursor."""
    UNCLEAR = auto()
    """Writing that may be a title, a caption or a status bar."""


@dataclass(frozen=True, kw_only=True)
class GuessedPage(TextPage):
    shape: Shape
    panel: Pixels = field(compare=False, repr=False)
    """The text on plain paper."""
    screen: Pixels = field(compare=False, repr=False)
    """The whole picture in which it was found."""
    written: tuple[Line, ...] = field(default=(), compare=False)
    """What OCR read. Known only where it has no box."""
    box: GuessedBox | None = None
    was_typed: bool = False
    """Whether its letters were seen to come in reading order. Known only where it has no box."""
    follows_another: bool = False
    """Whether a page has just gone from the same place. Known only where it has no box."""
    is_at_foot: bool = False
    """Whether it stands where GB Studio writes, in a box that has no frame and so may not show at all."""
    is_ellipsis: bool = False
    """Whether it is one line of dots in a frame, in which OCR finds no text."""

    def read(self) -> list[Line]:
        if self.written:
            return list(self.written)
        # A box whose lines are off the grid of tiles may be found a line too small.
        room = Rect(self.area.left, self.area.top - CELL, self.area.right, self.area.bottom + CELL)
        about = [line for line in cards.on_screen(self.screen) if cards.is_in(line, room)]
        return max(cards.on_panel(self.panel), about, key=lambda lines: len(cards.rows_of(lines)))


def guess_page(pixels: Pixels) -> GuessedPage | None:
    """The likeliest text box on the screen. Its area leaves out a speaker's portrait."""
    unclear = None
    if (side := side_box(pixels)) and (menu := _page_in(pixels, side)) and menu.shape is Shape.MENU:
        return menu
    for find in (tiled_boxes, ruled_boxes):
        for box in find(pixels):
            page = _page_in(pixels, box)
            if page and page.shape is not Shape.UNCLEAR:
                return page
            unclear = unclear or page
    return unclear


def is_writing(inside: Pixels, paper: int, widest_mark: int = _WIDEST_LETTER, *, is_tiled: bool = False) -> bool:
    """Whether a panel holds thin strokes of few colours, which fall apart into letters."""
    ink = inside != paper
    strokes = np.count_nonzero(ink[:, 1:] & (inside[:, 1:] != inside[:, :-1]))
    if not strokes or ink.mean() > 1 - _LEAST_PAPER or np.count_nonzero(ink) > strokes * _MOST_STROKE_WIDTH:
        return False
    widths = [end - start for line in _lines(ink, is_tiled=is_tiled) for start, end in inked_columns(line)]
    return len(colours_by_area(inside)) <= _MOST_INKS + 1 and bool(np.median(widths) <= widest_mark)


def _page_in(pixels: Pixels, box: GuessedBox) -> GuessedPage | None:
    area = box.inside
    paper = colours_by_area(pixels[area.slices][::2, ::2])[0]
    area = replace(area, left=area.left + _portrait_width(pixels[area.slices] != paper, is_tiled=box.is_tiled))
    inside = pixels[area.slices]
    if box.is_tiled and box.is_framed:
        inside = _on_one_paper(inside)
        paper = colours_by_area(inside[::2, ::2])[0]
    if not is_writing(inside, paper, _WIDEST_WORD if box.is_framed else _WIDEST_LETTER, is_tiled=box.is_tiled):
        return None
    lines = [inked_columns(line) for line in _lines(inside != paper, is_tiled=box.is_tiled)]
    ink = inside != paper
    has_letters = _has_letters(ink)
    is_ellipsis = box.is_framed and not has_letters and _is_one_line(ink)
    if not is_ellipsis and (_is_pattern(inside, lines) or not (box.is_tiled or has_letters)):
        return None
    shape = _shape(lines, box, area)
    is_at_foot = box.is_tiled and not box.is_framed and shape is Shape.PROSE
    if not box.is_framed and shape is not Shape.MENU:
        shape = Shape.PROSE if shape is Shape.PROSE and stands_out(pixels, area, paper) else Shape.UNCLEAR
    kind = BoxKind.TALK if shape in (Shape.PROSE, Shape.RAGGED) else BoxKind.PROMPT
    return GuessedPage(
        area, kind, shape=shape, panel=inside, screen=pixels, box=box, is_at_foot=is_at_foot, is_ellipsis=is_ellipsis
    )


def _on_one_paper(inside: Pixels) -> Pixels:
    """Give the unwritten tiles the colour behind the letters, where a font brings a background of its own."""
    if inside.shape[1] % CELL:
        return inside
    tiles = inside.reshape(len(inside) // CELL, CELL, -1, CELL).swapaxes(1, 2).copy()
    is_unwritten = (tiles == tiles[:, :, :1, :1]).all(axis=(2, 3))
    written = tiles[~is_unwritten]
    if not written.size or (written == (paper := colours_by_area(written)[0])).mean() < _INVERTED:
        return inside
    tiles[is_unwritten] = paper
    return tiles.swapaxes(1, 2).reshape(inside.shape)


def _shape(lines: list[list[tuple[int, int]]], box: GuessedBox, area: Rect) -> Shape:
    """`lines` holds, for each line, where each of its letters starts and ends."""
    starts = sorted(line[0][0] for line in lines)
    if box.is_tiled and len(lines) > 1 and starts[0] < CELL <= starts[1] and starts[-1] < 2 * CELL:
        return Shape.MENU
    gaps = _gaps(lines, area.right - area.left - _ARROW_CORNER) or [0]
    is_keyboard = len(gaps) > _ELLIPSIS_MARKS and np.median(gaps) >= CELL
    # A longer text may have one double space.
    has_columns = sum((gap > _WIDEST_SPACE) + (gap > _WIDEST_SPACE + CELL) for gap in gaps) > (len(lines) > 2)
    if has_columns or is_keyboard or starts[0] >= 2 * CELL:
        return Shape.UNCLEAR
    is_centred = all(abs(area.right - area.left - line[-1][1] - line[0][0]) <= CELL for line in lines)
    is_ragged = starts[-1] - starts[0] > _INDENT
    if is_centred and not box.is_tiled and (is_ragged or not (box.is_framed or len(lines) > 1)):
        return Shape.UNCLEAR  # A title or a caption.
    is_indented = is_ragged or max(gaps) > _WIDEST_SPACE or (box.is_tiled and starts[0] >= CELL and area.left == CELL)
    return Shape.RAGGED if is_indented else Shape.PROSE


def _gaps(lines: list[list[tuple[int, int]]], end: int) -> list[int]:
    return [after[0] - before[1] for line in lines for before, after in pairwise(line) if after[0] < end]


def _portrait_width(ink: Mask, *, is_tiled: bool) -> int:
    """How much of a box's left side is one picture, rather than the first letters of several lines."""
    left, right = next(iter(inked_columns(ink)), (0, 0))
    tallest = max((bottom - top for top, bottom in inked_rows(ink[:, left:right])), default=0)
    if right - left in _LARGE_PORTRAITS and left < 2 * CELL and tallest > _PORTRAIT + 2:
        return right
    # GB Studio's is two tiles square, and the text may touch it.
    corner = ink[:_PORTRAIT, :_PORTRAIT]
    across, down = corner[:, CELL - 1 : CELL + 1].all(axis=1), corner[CELL - 1 : CELL + 1].all(axis=0)
    is_one = len(corner) == _PORTRAIT and across.sum() >= 2 and down.sum() >= 2 and corner[4:12].any(axis=1).all()
    return _PORTRAIT if is_one and is_tiled else 0


def _has_letters(ink: Mask) -> bool:
    """Whether there are two marks at least that are taller than a dot."""
    marks = (line[:, left:right] for line in _lines(ink, is_tiled=False) for left, right in inked_columns(line))
    return len(list(islice((1 for mark in marks if mark.any(axis=1).sum() >= _LETTER_HEIGHT), 2))) == 2


def _is_one_line(ink: Mask) -> bool:
    """Whether there is one row of three marks or more. An arrow that bobs above or below it doesn't count."""
    rows = [marks for top, bottom in inked_rows(ink) if (marks := len(inked_columns(ink[top:bottom]))) > 1]
    return len(rows) == 1 and rows[0] >= _DOTS_OF_AN_ELLIPSIS


def _is_pattern(inside: Pixels, lines: list[list[tuple[int, int]]]) -> bool:
    """Whether the ink repeats from tile to tile, as grass or a fence does. A short "..." doesn't count."""
    if max(len(line) for line in lines) <= _ELLIPSIS_MARKS:
        return False
    ink = np.count_nonzero(inside != colours_by_area(inside)[0])
    return any(np.count_nonzero(inside[:, step:] != inside[:, :-step]) < ink / 2 for step in (CELL, 2 * CELL))


def _lines(ink: Mask, *, is_tiled: bool) -> list[Mask]:
    """The rows of each line. Lines that touch are cut apart at the height of a tile, but large letters are not."""
    spans = [(0, len(ink))] if is_tiled else inked_rows(ink)
    lines: list[Mask] = []
    for top, bottom in spans:
        profile = ink[top:bottom].sum(axis=1)
        touch = len(profile) >= _TWO_LINES and profile[CELL - 1 : -1 : CELL].mean() < profile.mean() * _THIN_JOINT
        step = CELL if is_tiled or touch else bottom - top
        lines += [ink[row : min(row + step, bottom)] for row in range(top, bottom, step)]
    lines = [line for line in lines if line.any()]
    # What is left of a tall letter, or a page arrow under the text, is no line.
    full = [line for line in lines if len(inked_columns(line)) >= 2 and line.any(axis=1).sum() >= 3]
    return full or lines
