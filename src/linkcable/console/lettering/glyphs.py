"""Reads one row of ink by matching it exactly against a font.

A column of up to 16 pixels is one number, so a glyph is a short list of numbers and needs no tolerance.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import CURSOR, Font, Mask

Columns = npt.NDArray[np.uint16]

_MARGIN = 16
_ANCHOR_WIDTH = 4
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
            if shape.distinctive
        ]
        self._anchors = np.unique(np.array([start[:_ANCHOR_WIDTH] for start in starts], np.uint16).view(np.uint64))

    def _add(self, text: str, columns: list[int]) -> None:
        lead = next((x for x, column in enumerate(columns) if column), None)
        if lead is None:
            return
        distinctive = text == CURSOR or (text.isalnum() and len(set(columns) - {0}) >= 3)
        shape = _Shape(text, columns, lead, sum(column.bit_count() for column in columns), distinctive)
        self._by_first_column.setdefault(columns[lead], []).append(shape)

    def likely_rows(self, columns: Columns) -> list[int]:
        """The rows of `all_columns` in which a distinctive glyph starts after a blank column."""
        band = columns & np.uint16((1 << self.height) - 1)
        inked = band.ravel() != 0
        starts = np.flatnonzero(~inked[:-_ANCHOR_WIDTH] & inked[1:-3] & inked[2:-2] & inked[3:-1]) + 1
        # Four columns of 16 bits make one number.
        keys = band.ravel()[starts[:, None] + np.arange(_ANCHOR_WIDTH)].view(np.uint64).ravel()
        known = self._anchors.take(np.searchsorted(self._anchors, keys), mode="clip") == keys
        return sorted(set((starts[known] // band.shape[1]).tolist()))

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


def columns_of(ink: Mask) -> list[int]:
    """Each column of a band as a number, its top pixel being the lowest bit."""
    return list(((1 << np.arange(len(ink))) @ ink).tolist())


def all_columns(ink: Mask) -> Columns:
    """For every pixel, the column of 16 that starts there."""
    columns = ink.astype(np.uint16)
    for reach in (1, 2, 4, 8):
        columns[:-reach] |= columns[reach:] << reach
    return columns


def spell(letters: Sequence[Letter], space: int) -> str:
    """Letters as text, with one space for each gap."""
    text = "".join(letter.text for letter in letters[:1])
    for before, letter in pairwise(letters):
        text += f" {letter.text}" if letter.left - before.right >= space else letter.text
    return _ROUND.sub(_letter_or_digit, text)


def _letter_or_digit(run: re.Match[str]) -> str:
    """Choose between `O` and `0` by their neighbours, since most fonts draw them alike."""
    before, after = run.string[: run.start()], run.string[run.end() :]
    if re.search(r"\d[.,]?$", before) or after[:1].isdigit():
        return "0" * len(run[0])
    in_a_word = before[-1:].isalpha() or re.match(r"[-.…’']?[^\W\d]", after)
    return ("O" if in_a_word else "0") * len(run[0])
