"""Reads one row of ink by matching it exactly against a font.

A column of up to 16 pixels is one number, so a glyph is a short list of numbers and needs no tolerance.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import CURSOR, Font, Mask

Columns = npt.NDArray[np.uint16]

_MARGIN = 16
_ANCHOR_WIDTH = 4
_ROWS_REMEMBERED = 256
_ROUND = re.compile(r"[O0]+")


@dataclass(frozen=True)
class Letter:
    """A glyph on the screen, from the left of its cell to where the next one would start."""

    text: str
    left: int
    right: int
    ink: int
    """How many pixels of ink it accounts for."""
    distinctive: bool
    """Whether the shape is too intricate to turn up in scenery by chance."""


@dataclass(frozen=True)
class _Shape:
    text: str
    columns: list[int]
    lead: int
    ink: int
    distinctive: bool


class Typeface:
    """A font, indexed for reading. It looks only at the band of rows that plain letters reach."""

    def __init__(self, font: Font) -> None:
        self.space = font.space
        self.font = font
        rounds = [glyph.ink for glyph in font.glyphs if glyph.text in ("O", "0")]
        self.has_twins = len(rounds) > 1 and np.array_equal(rounds[0], rounds[1])
        """Whether `O` and `0` look the same."""
        self.read_row = lru_cache(_ROWS_REMEMBERED)(self._read_row)
        """`read` for the bytes of a row of `all_columns`, remembered."""
        plain = [glyph.ink.any(axis=1) for glyph in font.glyphs if glyph.text.isascii()]
        rows = np.concatenate([np.flatnonzero(inked) for inked in plain])
        self.top = int(rows.min())
        self.height = int(rows.max()) + 1 - self.top
        self._by_first_column: dict[int, list[_Shape]] = {}
        for glyph in font.glyphs:
            self._add(glyph.text, columns_of(glyph.ink[self.top : self.top + self.height]))
        for shapes in self._by_first_column.values():
            shapes.sort(key=lambda shape: shape.lead - len(shape.columns))
        starts = [
            [*shape.columns[shape.lead :], 0]
            for shapes in self._by_first_column.values()
            for shape in shapes
            if shape.distinctive or shape.text in "+O0123456789"
        ]
        self.anchors = np.array([start[:_ANCHOR_WIDTH] for start in starts], np.uint16).reshape(-1, _ANCHOR_WIDTH)
        """The first columns of each distinctive glyph, and of each figure."""

    def _add(self, text: str, columns: list[int]) -> None:
        lead = next((x for x, column in enumerate(columns) if column), None)
        if lead is None:
            return
        distinctive = text == CURSOR or (text.isalnum() and len(set(columns) - {0}) >= 3)
        shape = _Shape(text, columns, lead, sum(column.bit_count() for column in columns), distinctive)
        self._by_first_column.setdefault(columns[lead], []).append(shape)

    def _read_row(self, columns: bytes) -> list[Letter]:
        return self.read(memoryview(columns).cast("H"))[0]

    def read(self, columns: Sequence[int]) -> tuple[list[Letter], int]:
        """The letters in a row of columns, and how many pixels of ink belong to none."""
        mask = (1 << self.height) - 1
        row = [0] * _MARGIN + [column & mask for column in columns] + [0] * _MARGIN
        letters: list[Letter] = []
        stray = done = 0
        for x, column in enumerate(row):
            if not column or x < done:
                continue
            for shape in self._by_first_column.get(column, ()):
                left = x - shape.lead
                if row[left : left + len(shape.columns)] == shape.columns:
                    done = left + len(shape.columns)
                    letters.append(Letter(shape.text, left - _MARGIN, done - _MARGIN, shape.ink, shape.distinctive))
                    break
            else:
                stray += column.bit_count()
        return letters, stray


class Anchors:
    """Finds the rows in which a distinctive glyph of any of some fonts starts after a blank column."""

    def __init__(self, faces: Sequence[Typeface]) -> None:
        self._band = np.uint16((1 << min(face.height for face in faces)) - 1)
        self._faces: dict[int, set[int]] = {}
        for index, face in enumerate(faces):
            # Four columns of 16 bits make one number.
            for key in (face.anchors & self._band).view(np.uint64).ravel().tolist():
                self._faces.setdefault(key, set()).add(index)
        self._keys = np.array(sorted(self._faces), np.uint64)

    def find(self, columns: Columns) -> list[tuple[int, int]]:
        """The font's index and the row, for the rows of `all_columns`."""
        band = (columns & self._band).ravel()
        inked = band != 0
        starts = np.flatnonzero(~inked[:-_ANCHOR_WIDTH] & inked[1:-3] & inked[2:-2] & inked[3:-1]) + 1
        if not len(starts) or not len(self._keys):
            return []
        keys = np.ndarray(len(band) - _ANCHOR_WIDTH + 1, np.uint64, band, strides=band.strides)[starts]
        known = self._keys.take(np.searchsorted(self._keys, keys), mode="clip") == keys
        hits = zip(keys[known].tolist(), (starts[known] // columns.shape[1]).tolist(), strict=True)
        return sorted({(face, row) for key, row in hits for face in self._faces[key]})


def columns_of(ink: Mask) -> list[int]:
    """Each column of a band as a number, its top pixel being the lowest bit."""
    return list(((1 << np.arange(len(ink))) @ ink).tolist())


def all_columns(ink: Mask) -> Columns:
    """For every pixel, the column of 16 that starts there."""
    columns = ink.astype(np.uint16)
    for reach in (1, 2, 4, 8):
        columns[:-reach] |= columns[reach:] << reach
    return columns


def spell(letters: Sequence[Letter], space: int, has_twins: bool = True) -> str:
    """Letters as text, with one space for each gap."""
    text = "".join(letter.text for letter in letters[:1])
    for before, letter in pairwise(letters):
        text += f" {letter.text}" if letter.left - before.right >= space else letter.text
    return _ROUND.sub(_letter_or_digit, text) if has_twins else text


def _letter_or_digit(run: re.Match[str]) -> str:
    """Choose between `O` and `0` by their neighbours, since most fonts draw them alike."""
    before, after = run.string[: run.start()], run.string[run.end() :]
    if re.search(r"\d[.,]?$", before) or after[:1].isdigit():
        return "0" * len(run[0])
    in_a_word = before[-1:].isalpha() or re.match(r"[-.…’']?[^\W\d]", after)
    return ("O" if in_a_word else "0") * len(run[0])
