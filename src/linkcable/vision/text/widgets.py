"""Reads the menus that a layout describes: lists, quantities, boards and keyboards."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from linkcable.console.layout import CURSOR
from linkcable.console.lettering.glyphs import Letter, Typeface, columns_of, spell
from linkcable.console.lettering.lines import TextLine
from linkcable.console.screens import Board, Cell, Keyboard, Keys, Listing, Mark, Paint, Rect
from linkcable.vision.pixels import Pixels, colours_by_area
from linkcable.vision.text.menus import VisibleMenu, is_dimmed
from linkcable.vision.text.naming import Label
from linkcable.vision.text.signs import count, inside, shows, tags_in, text_of, tidy

NOTHING = "(nothing)"
"""The label of a cell that is empty."""
_COUNTER = re.compile(r"×(\d{2,3})")
_KEY_WIDTH = 8
_MOSTLY = 0.6


@dataclass(frozen=True, kw_only=True)
class VisibleList(VisibleMenu):
    listing: Listing = field(compare=False)
    pocket: str = ""
    pockets: tuple[str, ...] = ()

    @property
    def hint(self) -> str:
        if self.pockets:
            return (
                'process_dialogue(choose="LABEL") picks from any pocket. '
                f"A pocket's name shows it: {', '.join(self.pockets)}."
            )
        return super().hint


@dataclass(frozen=True, kw_only=True)
class VisibleCounter(VisibleMenu):
    value: int

    @property
    def hint(self) -> str:
        return 'It asks how many: process_dialogue(choose="3") sets a number and confirms it.'


@dataclass(frozen=True, kw_only=True)
class VisibleBoard(VisibleMenu):
    board: Board = field(compare=False)
    cell: Cell
    spots: tuple[Cell, ...] = field(compare=False)
    """The cells that are worth pointing at."""

    @property
    def hint(self) -> str:
        return 'Only the selection is named. process_dialogue(choose="NAME") looks for any other and picks it.'


@dataclass(frozen=True, kw_only=True)
class VisibleKeyboard(VisibleMenu):
    keyboard: Keyboard = field(compare=False)
    page: Keys
    key: tuple[int, int] | None
    """The cursor's column and row. None while it is on a button."""
    typed: str
    room: int

    def __str__(self) -> str:
        return f'a keyboard for {self.room} letters, with "{self.typed}" typed'

    @property
    def hint(self) -> str:
        return 'process_dialogue(choose="type Name") enters a name, and choose="OK" accepts what is typed.'


def read_list(listing: Listing, frames: Sequence[Pixels], lines: Sequence[TextLine]) -> VisibleList | None:
    """None unless it shows a selection. `frames` are the last few, since a mark may blink."""
    pixels = frames[-1]
    rows = {at: found for at, area in enumerate(listing.rows) if (found := inside(lines, area))}
    marked = _marked_row(listing, frames, lines, rows)
    if marked is None or marked not in rows:
        return None
    if listing.has_icons:
        rows = {at: [_with_covered_letter(found[0], frames), *found[1:]] for at, found in rows.items()}
    labels = {
        at: _label(listing, at, found, tags_in(pixels, listing.rows[at], listing.tags)) for at, found in rows.items()
    }
    # Some lists scroll on until their last row is empty.
    is_full = listing.scrolls and len(rows) >= len(listing.rows) - 1
    return VisibleList(
        listing.rows[marked],
        tuple(labels.values()),
        labels[marked],
        is_partial=is_full or bool(listing.pocket),
        listing=listing,
        pocket=listing.pocket,
        pockets=listing.pockets,
    )


def _with_covered_letter(line: TextLine, frames: Sequence[Pixels]) -> TextLine:
    """Put back a first letter of which the last frames have shown most, if only one letter is that much like it."""
    area, face = line.area, line.face
    strip = Rect(max(area.left - 2 * _KEY_WIDTH, 0), area.top, area.left, area.bottom).slices
    seen = np.logical_or.reduce([frame[strip] == line.colour for frame in frames])
    if not seen[:, -face.space :].any():
        return line
    fitting: dict[int, list[Letter]] = {}
    for glyph in face.font.glyphs:
        ink = glyph.ink[face.top :][: face.height]
        shown = seen[:, -ink.shape[1] :]
        if glyph.text.isascii() and glyph.text.isalpha() and shown.shape == ink.shape and not (shown & ~ink).any():
            letter = Letter(glyph.text, area.left - ink.shape[1], area.left, int(shown.sum()), distinctive=False)
            if letter.ink >= _MOSTLY * ink.sum():
                fitting.setdefault(int(ink.sum()) - letter.ink, []).append(letter)
    best = fitting[min(fitting)] if fitting else []
    return replace(line, letters=(*best, *line.letters)) if len(best) == 1 else line


def _label(listing: Listing, row: int, lines: list[TextLine], tags: list[str]) -> Label:
    text = " ".join([text_of(lines), *tags])
    for pattern, replacement in listing.rewrites:
        text = re.sub(pattern, replacement, text)
    return Label(text, row, 0, tuple(line.text for line in lines))


def _marked_row(
    listing: Listing, frames: Sequence[Pixels], lines: Sequence[TextLine], rows: dict[int, list[TextLine]]
) -> int | None:
    if not rows:
        return None
    if listing.mark is Mark.ALONE:
        return min(rows)
    if listing.mark is Mark.OUTDENT:
        lefts = sorted((found[0].area.left, at) for at, found in rows.items())
        return lefts[0][1] if len(lefts) > 1 and lefts[0][0] < lefts[1][0] else None
    if listing.mark is Mark.COLOUR:
        for pixels in reversed(frames):
            most, at = max(
                (count(pixels, area, listing.colour), at) for at, area in enumerate(listing.marks or listing.rows)
            )
            if most >= listing.least:
                return at
        return None
    for cursor in (line for line in lines if is_cursor_of(listing, line)):
        for at, found in rows.items():
            if listing.rows[at].top <= cursor.middle < listing.rows[at].bottom:
                return None if is_dimmed(frames[-1], cursor, found[0]) else at
    return None


def is_cursor_of(listing: Listing, line: TextLine) -> bool:
    return (
        listing.mark is Mark.CURSOR
        and line.text == CURSOR
        and abs(line.area.left - listing.cursor_left) <= 1
        and listing.rows[0].top <= line.middle < listing.rows[-1].bottom
    )


def read_counter(corners: Sequence[Rect], lines: Sequence[TextLine]) -> VisibleCounter | None:
    """The quantity that is asked for, with the price beside it."""
    for line in lines:
        if (number := _COUNTER.match(line.text)) and any(it.holds(line.area.left, line.top) for it in corners):
            after = [it for it in lines if it.top == line.top and it.area.left > line.area.left and it.text[0] == "¥"]
            label = Label(text_of([line, *after]), 0, 0)
            area = Rect(line.area.left, line.top, [line, *after][-1].area.right, line.area.bottom)
            return VisibleCounter(area, (label,), label, is_partial=True, value=int(number[1]))
    return None


def read_board(board: Board, pixels: Pixels, lines: Sequence[TextLine]) -> VisibleBoard | None:
    is_pointer = pixels == board.colour

    def covered(cell: Cell) -> int:
        return sum(int(np.count_nonzero(is_pointer[patch.moved(cell.x, cell.y).slices])) for patch in board.pointer)

    def is_spot(cell: Cell) -> bool:
        paints = (Paint(spot.area.moved(cell.x, cell.y), spot.colour, spot.least) for spot in board.spots)
        return not cell.label and (not board.spots or any(shows([paint], pixels) for paint in paints))

    here = max(board.cells, key=covered)
    if covered(here) < board.least:
        return None
    # A species follows a nickname after a slash, and is mostly the same.
    parts = tuple(dict.fromkeys(line.text.removeprefix("/") for line in inside(lines, board.name)))
    selected = Label(here.label or tidy(" ".join(parts)) or NOTHING, here.row, here.column, parts)
    buttons = [Label(cell.label, cell.row, cell.column) for cell in board.cells if cell.label and cell != here]
    labels = tuple(sorted([selected, *buttons], key=lambda label: (label.row, label.column)))
    spots = tuple(filter(is_spot, board.cells))
    return VisibleBoard(board.name, labels, selected, is_partial=True, board=board, cell=here, spots=spots)


def read_keyboard(
    keyboard: Keyboard, frames: Sequence[Pixels], lines: Sequence[TextLine], face: Typeface
) -> VisibleKeyboard | None:
    """`frames` are the last few, since the cursor may blink."""
    pixels = frames[-1]
    page = next((page for page in keyboard.pages if shows(page.signs, pixels, lines)), None)
    if not page:
        return None
    blanks = pixels[keyboard.blanks.slices]
    inked = np.flatnonzero((blanks != colours_by_area(blanks)[0]).any(axis=0))
    label = Label("OK", 0, 0)
    return VisibleKeyboard(
        keyboard.entry,
        (label,),
        is_partial=True,
        keyboard=keyboard,
        page=page,
        key=_marked_key(keyboard, page, pixels) or _marked_key(keyboard, page, frames[-2:][0]),
        typed=_typed(keyboard, pixels[keyboard.entry.slices], face),
        room=-(-int(inked[-1] + 1 - inked[0]) // _KEY_WIDTH) if len(inked) else 0,
    )


def _marked_key(keyboard: Keyboard, page: Keys, pixels: Pixels) -> tuple[int, int] | None:
    paper = colours_by_area(pixels[keyboard.rows[0] : keyboard.rows[-1], page.columns[0] : page.columns[-1]])[0]
    marks = {
        (column, row): int(np.count_nonzero(pixels[keyboard.mark.moved(x, y).slices] != paper))
        for row, y in enumerate(keyboard.rows)
        for column, x in enumerate(page.columns)
    }
    key = max(marks, key=marks.__getitem__)
    return key if marks[key] else None


def _typed(keyboard: Keyboard, entry: Pixels, face: Typeface) -> str:
    keys = {key for page in keyboard.pages for row in page.rows for key in row}
    readings: list[list[Letter]] = [[]]
    for colour in colours_by_area(entry)[1:]:
        letters = face.read(columns_of(entry[face.top :][: face.height] == colour))
        readings.append([letter for letter in letters if letter.text in keys or letter.text.isalpha()])
    return spell(max(readings, key=lambda letters: sum(letter.ink for letter in letters)), _KEY_WIDTH, face.has_twins)
