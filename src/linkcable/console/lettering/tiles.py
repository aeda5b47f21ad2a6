"""Reads a font whose glyphs each fill one of the screen's tiles, by looking every tile up."""

from collections.abc import Iterator

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import ARROW, CURSOR, Mask
from linkcable.console.lettering.glyphs import Letter, Typeface

_SIDE = 8
_WORD = 3
_SIGNS = ("×", "¥", "Lv")


class TileReader:
    def __init__(self, face: Typeface) -> None:
        self.face = face
        self._glyphs: dict[int, tuple[str, int, int]] = {}
        """By shape: the text, how much ink it has, and the first pixel of that."""
        for glyph in face.font.glyphs:
            if glyph.ink.any() and glyph.text != ARROW:
                entry = glyph.text, int(glyph.ink.sum()), int(glyph.ink.argmax())
                self._glyphs.setdefault(_shapes(glyph.ink.reshape(1, -1) != glyph.ink[0, 0])[0], entry)

    def runs(self, pixels: npt.NDArray[np.uint16]) -> Iterator[tuple[tuple[Letter, ...], int, int]]:
        """Letters with no more than one blank tile between them, with their top row and colour."""
        yield from self._runs(pixels, 0)
        # A layer may be scrolled sideways. Only a word proves it, since half a letter can look like a sign.
        for shift in range(1, _SIDE):
            runs = list(self._runs(pixels[:, shift : shift - _SIDE], shift))
            if any(len({letter.text for letter in run if letter.distinctive}) >= _WORD for run, _, _ in runs):
                yield from runs

    def _runs(self, pixels: npt.NDArray[np.uint16], shift: int) -> Iterator[tuple[tuple[Letter, ...], int, int]]:
        rows, columns = (side // _SIDE for side in pixels.shape)
        tiles = pixels.reshape(rows, _SIDE, columns, _SIDE).swapaxes(1, 2).reshape(rows * columns, -1)
        shapes = _shapes(tiles != tiles[:, :1])
        run: list[Letter] = []
        last = colour = 0
        for at, shape in enumerate(shapes):
            if shape not in self._glyphs:
                continue
            text, ink, first_pixel = self._glyphs[shape]
            if run and not (at // columns == last // columns and _joins(run, text, shapes[last + 1 : at])):
                yield tuple(run), last // columns * _SIDE, colour
                run = []
            left = shift + at % columns * _SIDE
            run.append(Letter(text, left, left + _SIDE, ink, text.isalnum()))
            last, colour = at, tiles.item(at, first_pixel)
        if run:
            yield tuple(run), last // columns * _SIDE, colour


def _shapes(tiles: Mask) -> list[int]:
    return list(np.packbits(tiles, axis=1).view(np.uint64).ravel().tolist())


def _joins(run: list[Letter], text: str, between: list[int]) -> bool:
    """A cursor stands alone, and a count, price or level begins anew."""
    return len(between) <= 1 and not any(between) and CURSOR not in (text, run[-1].text) and text not in _SIGNS
