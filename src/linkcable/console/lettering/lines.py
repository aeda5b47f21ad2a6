"""Finds text anywhere on the screen, in any colour."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from linkcable.console.layout import ARROW, CURSOR, Mask, Rect
from linkcable.console.lettering.glyphs import Anchors, Columns, Letter, Typeface, all_columns, spell
from linkcable.console.lettering.tiles import TileReader
from linkcable.console.protocol import Pixels

_STEM = 4
_INK_REACH = 32
"""How far from an upright stroke to look for text. Round digits have none, but are seldom further from one."""
_SURE_LENGTH = 4
_SUBSTANCE = re.compile(rf"\w\w|\d|^\+$|{CURSOR}")
_FIGURE = re.compile(r"(Lv|[×+¥] ?)?\d[\d/ ]*|\+")
_SIGNS = ("×", "+")
_SIGN_REACH = 20
_TALLEST = 16
_MOST_COLOURS = 4


@dataclass(frozen=True)
class TextLine:
    """Letters of one font and colour with no more than a space between them. A cursor is a line of its own."""

    letters: tuple[Letter, ...]
    top: int
    face: Typeface
    colour: int

    @cached_property
    def text(self) -> str:
        return spell(self.letters, self.face.space, self.face.has_twins)

    @cached_property
    def area(self) -> Rect:
        return Rect(self.letters[0].left, self.top, self.letters[-1].right, self.top + self.face.height)

    @cached_property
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


class LineFinder:
    """Reads one screen after another, and looks again only at the rows that have changed."""

    def __init__(self, faces: Sequence[Typeface], figures: Sequence[Rect] = ()) -> None:
        """`figures` are places where a lone number may begin. One such as `×22` has no upright stroke to find it by."""
        self._figures = figures
        self._faces = [face for face in faces if not face.font.is_tiled]
        self._tiled = [TileReader(face) for face in faces if face.font.is_tiled]
        self._pixels: Pixels | None = None
        self._readings: list[tuple[TextLine, bool]] = []
        """Each with whether its row is surely text."""
        self._lines: list[TextLine] = []

    def find(self, pixels: Pixels) -> list[TextLine]:
        """Every line on the screen, in reading order."""
        changed = np.ones(len(pixels), np.bool_) if self._pixels is None else (pixels != self._pixels).any(axis=1)
        if not changed.any():
            return self._lines
        stale = np.convolve(changed, np.ones(_TALLEST, np.bool_))[_TALLEST - 1 :]
        kept = [reading for reading in self._readings if not stale[reading[0].top]]
        fresh = list(self._scan(pixels, stale)) if self._faces else []
        self._pixels, self._readings = pixels, kept + fresh
        found = [line for line, is_sure in self._readings if is_sure]
        found += [line for line, is_sure in self._readings if not is_sure and _is_figure_among(line, found, pixels)]
        found.sort(key=lambda line: (line.colour, self._faces.index(line.face)))
        found = _without_overlaps(found)
        for reader in self._tiled:
            lines = (TextLine(run, top, reader.face, colour) for run, top, colour in reader.runs(pixels))
            found += filter(_has_substance, lines)
        self._lines = _in_reading_order(found)
        return self._lines

    def _scan(self, pixels: Pixels, stale: Mask) -> Iterator[tuple[TextLine, bool]]:
        """The lines whose top row is a stale one."""
        anchors, rows = _anchors(tuple(self._faces)), np.flatnonzero(stale)
        inks = _inks(pixels)
        for place in self._figures:
            colours = set(pixels[place.bottom :][: 2 * _STEM, place.right :][:, :_TALLEST].ravel().tolist())
            for colour in colours if len(colours) <= _MOST_COLOURS else ():
                first, last = inks.get(colour, (place.top, place.bottom))
                inks[colour] = min(first, place.top), max(last, place.bottom)
        for colour, (first, last) in inks.items():
            top, bottom = max(first, int(rows[0])), min(last, int(rows[-1]) + 1)
            if top >= bottom:
                continue
            columns = all_columns(pixels[top : bottom + _TALLEST] == colour)[: bottom - top]
            for index, row in anchors.find(columns):
                if stale[top + row]:
                    yield from _read_row(pixels, columns[row], top + row, self._faces[index], colour)


def find_lines(pixels: Pixels, faces: Sequence[Typeface]) -> list[TextLine]:
    """Every line of one picture, in reading order."""
    return LineFinder(faces).find(pixels)


_anchors = lru_cache(4)(Anchors)


def _read_row(
    pixels: Pixels, columns: Columns, top: int, face: Typeface, colour: int
) -> Iterator[tuple[TextLine, bool]]:
    lines = [TextLine(run, top, face, colour) for run in _runs(face.read(columns), face.space)]
    is_sure = any(_is_convincing(line, pixels) for line in lines)
    return ((line, is_sure) for line in lines if _has_substance(line) and _stands_free(line, columns))


def _inks(pixels: Pixels) -> dict[int, tuple[int, int]]:
    """The colours that draw upright strokes on a plain ground, each with the rows around those strokes."""
    width, flat = pixels.shape[1], pixels.ravel()
    same_below = flat[:-width] == flat[width:]
    upright = same_below[: -2 * width] & same_below[width:-width] & same_below[2 * width :]
    heads = flat[: len(upright)]
    strokes = np.flatnonzero(upright[1:] & upright[:-1] & (heads[1:] != heads[:-1])) + 1
    strokes = strokes[strokes % width > 0]
    colours, rows = heads[strokes].tolist(), (strokes // width).tolist()
    lasts, firsts = dict(zip(colours, rows, strict=True)), dict(zip(colours[::-1], rows[::-1], strict=True))
    return {colour: (max(firsts[colour] - _INK_REACH, 0), last + _INK_REACH) for colour, last in lasts.items()}


def _runs(letters: list[Letter], space: int) -> Iterator[tuple[Letter, ...]]:
    run: list[Letter] = []
    for letter in letters:
        if letter.text == ARROW:
            continue
        # A count is set flush right, away from its sign.
        is_count = len(run) == 1 and run[0].text in _SIGNS and letter.text in "O0123456789"
        reach = _SIGN_REACH if is_count else 2 * space
        if run and (letter.left - run[-1].right >= reach or CURSOR in (letter.text, run[-1].text)):
            yield tuple(run)
            run = []
        run.append(letter)
    if run:
        yield tuple(run)


def _is_convincing(line: TextLine, pixels: Pixels) -> bool:
    """Whether a line is really text. Scenery can look like a letter or two, but has more than three colours."""
    shapes = {letter.text for letter in line.letters if letter.distinctive}
    alphanumeric = {letter.text for letter in line.letters if letter.text.isalnum()}
    if len(shapes) >= _SURE_LENGTH or (len(shapes) > 1 and len(alphanumeric) > _SURE_LENGTH):
        return True
    is_word = bool(shapes) and sum(letter.text.isalnum() for letter in line.letters) >= 2
    return (is_word or CURSOR in shapes) and _colours(line, pixels) <= _MOST_COLOURS


def _is_figure_among(line: TextLine, sure: list[TextLine], pixels: Pixels) -> bool:
    """Whether a short number, such as a level, has the font and colour of a line that is surely text."""
    if not _FIGURE.fullmatch(line.text):
        return False
    if line.text[0] in _SIGNS and any(it.colour == line.colour and it.is_beside(line) for it in sure):
        return True  # A count may have a font of its own.
    if not any((it.face, it.colour) == (line.face, line.colour) for it in sure):
        return False
    is_plain = _colours(line, pixels) <= _MOST_COLOURS
    return len(line.letters) > 1 or (is_plain and any(line.is_beside(other) for other in sure))


def _colours(line: TextLine, pixels: Pixels) -> int:
    return len(set(pixels[line.area.slices].ravel().tolist()))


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
    middles = {line.middle for line in lines}

    def row(line: TextLine) -> int:
        return min(middle for middle in middles if abs(middle - line.middle) <= _STEM)

    return sorted(lines, key=lambda line: (row(line), line.area.left))
