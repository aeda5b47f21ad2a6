"""Reads one row of ink by matching it exactly against a font.

A column of up to 16 pixels is one number, so a glyph is a short list of numbers and needs no tolerance.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import CURSOR, Font, Mask

Columns = npt.NDArray[np.uint16]

_MARGIN = bytes(32)
_ANCHOR_WIDTH = 4
_SURELY_A_WORD = 4
_ROWS_REMEMBERED = 256
_WEIGHTS = (1 << np.arange(16, dtype=np.uint16))[:, None]
_ROUND = re.compile(r"[O0]+")


class Letter(NamedTuple):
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
    columns: bytes
    """Two to a column."""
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
        self._read = lru_cache(_ROWS_REMEMBERED)(self._read_bytes)
        plain = [glyph.ink.any(axis=1) for glyph in font.glyphs if glyph.text.isascii()]
        rows = np.concatenate([np.flatnonzero(inked) for inked in plain])
        self.top = int(rows.min())
        self.height = int(rows.max()) + 1 - self.top
        self._by_first_column: dict[bytes, list[_Shape]] = {}
        self._band = np.uint16((1 << self.height) - 1)
        for glyph in font.glyphs:
            self._add(glyph.text, columns_of(glyph.ink[self.top : self.top + self.height]).tolist())
        for shapes in self._by_first_column.values():
            shapes.sort(key=lambda shape: 2 * shape.lead - len(shape.columns))
        starts = [
            [*memoryview(shape.columns).cast("H")[shape.lead :], *[0] * _ANCHOR_WIDTH]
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
        packed = np.array(columns, np.uint16).tobytes()
        shape = _Shape(text, packed, lead, sum(column.bit_count() for column in columns), distinctive)
        self._by_first_column.setdefault(packed[2 * lead :][:2], []).append(shape)

    def read(self, columns: Columns) -> list[Letter]:
        """The letters in a row of columns."""
        return self._read((columns & self._band).tobytes())

    def _read_bytes(self, columns: bytes) -> list[Letter]:
        row = _MARGIN + columns + _MARGIN
        letters: list[Letter] = []
        done = 0
        for at in (2 * np.flatnonzero(np.frombuffer(row, np.uint16))).tolist():
            if at < done:
                continue
            shape = self._shape_at(row, at)
            if not shape and at <= done + 2 and len(letters) >= _SURELY_A_WORD:
                # The line below may reach into this one's lowest row.
                shape = self._shape_at((np.frombuffer(row, np.uint16) & self._band >> 1).tobytes(), at)
            if shape:
                start = at - 2 * shape.lead
                done = start + len(shape.columns)
                left, right = (start - len(_MARGIN)) // 2, (done - len(_MARGIN)) // 2
                letters.append(Letter(shape.text, left, right, shape.ink, shape.distinctive))
        return letters

    def _shape_at(self, row: bytes, at: int) -> _Shape | None:
        for shape in self._by_first_column.get(row[at : at + 2], ()):
            if row.startswith(shape.columns, at - 2 * shape.lead):
                return shape
        return None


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


def columns_of(ink: Mask) -> Columns:
    """Each column of a band as a number, its top pixel being the lowest bit."""
    columns: Columns = np.add.reduce(ink * _WEIGHTS[: len(ink)], dtype=np.uint16)
    return columns


def all_columns(ink: Mask) -> Columns:
    """For every pixel, the column of 16 that starts there."""
    columns = ink.astype(np.uint16)
    for reach in (1, 2, 4, 8):
        columns[:-reach] |= columns[reach:] << reach
    return columns


def spell(letters: Sequence[Letter], space: int, has_twins: bool = True) -> str:
    """Letters as text, with one space for each gap."""
    rest = [f" {it.text}" if it.left - before.right >= space else it.text for before, it in pairwise(letters)]
    text = letters[0].text + "".join(rest) if letters else ""
    return _ROUND.sub(_letter_or_digit, text) if has_twins else text


def _letter_or_digit(run: re.Match[str]) -> str:
    """Choose between `O` and `0` by their neighbours, since most fonts draw them alike."""
    before, after = run.string[: run.start()], run.string[run.end() :]
    if re.search(r"\d[.,]?$", before) or after[:1].isdigit():
        return "0" * len(run[0])
    in_a_word = before[-1:].isalpha() or re.match(r"[-.…’']?[^\W\d]", after)
    return ("O" if in_a_word else "0") * len(run[0])
