"""Finds text anywhere on the screen, in any colour."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import ARROW, CURSOR, Rect
from linkcable.console.lettering.glyphs import Columns, Letter, Typeface, all_columns, spell

Pixels = npt.NDArray[np.uint16]
"""Rows x columns, with one number for each colour."""

_STEM = 4
_INK_REACH = 32
"""How far from an upright stroke to look for text. Round digits have none, but are seldom further from one."""
_SURE_LENGTH = 4
_SUBSTANCE = re.compile(rf"\w\w|\d|{CURSOR}")
_FIGURE = re.compile(r"(Lv)?\d[\d/ ]*")
_MOST_COLOURS = 4


@dataclass(frozen=True)
class TextLine:
    """Letters of one font and colour with no more than a space between them. A cursor is a line of its own."""

    letters: tuple[Letter, ...]
    top: int
    face: Typeface
    colour: int

    @property
    def text(self) -> str:
        return spell(self.letters, self.face.space)

    @property
    def area(self) -> Rect:
        return Rect(self.letters[0].left, self.top, self.letters[-1].right, self.top + self.face.height)

    @property
    def middle(self) -> int:
        return self.top + self.face.height // 2

    def is_beside(self, other: "TextLine") -> bool:
        return abs(self.middle - other.middle) <= _STEM

    def split_at(self, columns: set[int]) -> Iterator["TextLine"]:
        """The parts of this line, cut before each word that starts in one of these columns."""
        start = 0
        for index, letter in enumerate(self.letters):
            if index and letter.left in columns and letter.left > self.letters[index - 1].right:
                yield replace(self, letters=self.letters[start:index])
                start = index
        yield replace(self, letters=self.letters[start:])


def find_lines(pixels: Pixels, faces: Sequence[Typeface]) -> list[TextLine]:
    """Every line on the screen, in reading order."""
    found: list[TextLine] = []
    doubtful: list[TextLine] = []
    for colour, top, bottom in _inks(pixels):
        columns = all_columns(pixels[top:bottom] == colour)
        for face in faces:
            for row in face.likely_rows(columns):
                letters, _ = face.read(columns[row].tolist())
                lines = [TextLine(run, top + row, face, colour) for run in _runs(letters, face.space)]
                kept = found if any(_is_convincing(line, pixels) for line in lines) else doubtful
                kept += [line for line in lines if _has_substance(line) and _stands_free(line, columns[row])]
    found += [line for line in doubtful if _is_figure_among(line, found, pixels)]
    return _in_reading_order(_without_overlaps(found))


def _inks(pixels: Pixels) -> Iterator[tuple[int, int, int]]:
    """The colours that draw upright strokes on a plain ground, each with the rows around those strokes."""
    same_below = pixels[:-1] == pixels[1:]
    upright = same_below[: 2 - _STEM] & same_below[1:-1] & same_below[_STEM - 2 :]
    heads = pixels[: 1 - _STEM]
    strokes = upright[:, 1:] & upright[:, :-1] & (heads[:, 1:] != heads[:, :-1])
    rows, columns = np.nonzero(strokes)
    colours = heads[rows, columns + 1]
    for colour in np.unique(colours):
        own = rows[colours == colour]
        yield int(colour), max(int(own[0]) - _INK_REACH, 0), int(own[-1]) + _INK_REACH


def _runs(letters: list[Letter], space: int) -> Iterator[tuple[Letter, ...]]:
    run: list[Letter] = []
    for letter in letters:
        if letter.text == ARROW:
            continue
        if run and (letter.left - run[-1].right >= 2 * space or CURSOR in (letter.text, run[-1].text)):
            yield tuple(run)
            run = []
        run.append(letter)
    if run:
        yield tuple(run)


def _is_convincing(line: TextLine, pixels: Pixels) -> bool:
    """Whether a line is really text. Scenery can look like a letter or two, but has more than three colours."""
    shapes = {letter.text for letter in line.letters if letter.distinctive}
    if len(shapes) >= _SURE_LENGTH:
        return True
    is_word = bool(shapes) and sum(letter.text.isalnum() for letter in line.letters) >= 2
    return (is_word or CURSOR in shapes) and len(np.unique(pixels[line.area.slices])) <= _MOST_COLOURS


def _is_figure_among(line: TextLine, sure: list[TextLine], pixels: Pixels) -> bool:
    """Whether a short number, such as a level, has the font and colour of a line that is surely text."""
    if not _FIGURE.fullmatch(line.text) or not any((it.face, it.colour) == (line.face, line.colour) for it in sure):
        return False
    is_plain = len(np.unique(pixels[line.area.slices])) <= _MOST_COLOURS
    return len(line.letters) > 1 or (is_plain and any(line.is_beside(other) for other in sure))


def _has_substance(line: TextLine) -> bool:
    return bool(_SUBSTANCE.search(line.text))


def _stands_free(line: TextLine, columns: Columns) -> bool:
    """Whether a line is clear of other ink. A short one that isn't is a scrap of text in another font."""
    if len(line.letters) >= _SURE_LENGTH or line.text == CURSOR:
        return True
    beside = columns[line.area.right :][:2]
    return not (beside & np.uint16((1 << line.face.height) - 1)).any()


def _without_overlaps(lines: list[TextLine]) -> list[TextLine]:
    """Where two readings share pixels, as with a shadow or a similar font, the one that explains more ink stays."""
    kept: list[TextLine] = []
    for line in sorted(lines, key=lambda line: -sum(letter.ink for letter in line.letters)):
        area = line.area
        core = Rect(area.left + 2, area.top + _STEM, area.right - 2, area.bottom - _STEM + 1)
        if not any(core.overlaps(other.area) for other in kept):
            kept.append(line)
    return kept


def _in_reading_order(lines: list[TextLine]) -> list[TextLine]:
    def row(line: TextLine) -> int:
        return min(other.middle for other in lines if other.is_beside(line))

    return sorted(lines, key=lambda line: (row(line), line.area.left))
