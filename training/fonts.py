"""Fonts as bitmaps, and ways to make one font into many."""

import contextlib
import gzip
import io
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import freetype
import numpy as np
from PIL import Image

from linkcable.console.layout import Mask
from linkcable.vision.ocr.networks import ALPHABET, FOREIGN

OTHER_SCRIPTS = "".join(map(chr, [*range(0x3042, 0x3094), *range(0x30A2, 0x30F4), *range(0x4E0B, 0x9000, 97)]))
CYRILLIC = "бгджзилфцчшщъыьэюяБГДЖИЛПФЦЧШЩЫЭЮЯ"
_PIXEL_SIZES = range(5, 28)
_HEIGHTS = range(5, 17)


class Glyph(NamedTuple):
    ink: Mask
    rise: int
    """How many of its rows are above the baseline."""


@dataclass(frozen=True)
class Font:
    glyph: Callable[[str], Glyph | None]

    @property
    def height(self) -> int:
        """That of its capitals."""
        capital = self.glyph("H")
        return len(capital.ink) if capital else 0

    def changed(self, change: Callable[[Glyph], Glyph]) -> "Font":
        return Font(cache(lambda letter: (glyph := self.glyph(letter)) and trimmed(*change(glyph))))


def trimmed(ink: Mask, rise: int) -> Glyph | None:
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not rows.size:
        return None
    return Glyph(ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], rise - int(rows[0]))


def load(folder: Path) -> tuple[list[Font], list[Font]]:
    """The pixel fonts in a folder, and its outline fonts drawn at small sizes."""
    pixel, outline = [], []
    for path in sorted(folder.iterdir()):
        if "emoji" in path.name:
            continue
        face = freetype.Face(io.BytesIO(gzip.decompress(path.read_bytes())) if path.suffix == ".gz" else str(path))
        if size := _pixel_size(face):
            pixel.append(_drawn(face, size))
        else:
            outline += [_drawn(face, size * 64) for size in (8, 9, 10, 11, 12, 13, 15, 18, 22)]
    return _distinct(pixel), _distinct(outline)


def icons(folder: Path) -> Iterator[Mask]:
    """Emoji, to stand for sprites."""
    for path in sorted(folder.glob("*emoji-[0-9]*")):
        face = freetype.Face(str(path))
        for index, (code, _) in enumerate(face.get_chars()):
            if code > 0x1F300 and (glyph := _glyph(face, (10, 14, 14, 22, 30)[index % 5] * 64, chr(code))):
                yield glyph.ink


def _pixel_size(face: freetype.Face) -> int | None:
    """The size at which a font is made of whole pixels, in 64ths of a pixel."""
    if not face.is_scalable:
        return face.available_sizes[0].y_ppem
    for size in _PIXEL_SIZES:
        face.set_pixel_sizes(0, size)
        face.load_char("g", freetype.FT_LOAD_RENDER | freetype.FT_LOAD_NO_HINTING | freetype.FT_LOAD_NO_BITMAP)
        shades = np.array(face.glyph.bitmap.buffer)
        if shades.size and (np.abs(shades - 128) > 100).mean() > 0.95:
            return size * 64
    return None


def _drawn(face: freetype.Face, size: int) -> Font:
    letters = ALPHABET.replace(FOREIGN, "") + OTHER_SCRIPTS + CYRILLIC
    return Font(cache(lambda letter: _glyph(face, size, letter) if letter in letters else None))


def _glyph(face: freetype.Face, size: int, letter: str) -> Glyph | None:
    if not face.get_char_index(letter):
        return None
    with contextlib.suppress(freetype.FT_Exception):
        if face.is_scalable:
            face.set_char_size(0, size)
        face.load_char(letter, freetype.FT_LOAD_RENDER | freetype.FT_LOAD_TARGET_MONO | freetype.FT_LOAD_FORCE_AUTOHINT)
        bitmap = face.glyph.bitmap
        bits = np.unpackbits(np.array(bitmap.buffer, np.uint8).reshape(bitmap.rows, bitmap.pitch), axis=1)
        return trimmed(bits.astype(np.bool_), face.glyph.bitmap_top)
    return None


def _distinct(fonts: list[Font]) -> list[Font]:
    found = {}
    for font in fonts:
        glyphs = [font.glyph(letter) for letter in "HAagt"]
        if all(glyphs) and font.height in _HEIGHTS:
            drop = font.height - glyphs[0].rise  # Some fonts put the baseline under their descenders.
            shapes = tuple(glyph.ink.tobytes() for glyph in glyphs)
            found[shapes] = font.changed(lambda glyph, drop=drop: Glyph(glyph.ink, glyph.rise + drop))
    return list(found.values())


def varied(font: Font, random: Random) -> Font:
    """The font as an artist might redraw it to fit a tile."""
    capital = font.glyph("H")
    height, width = capital.ink.shape
    if height > 8 and random.random() < 0.35:
        font = font.changed(_shrunk(random.choice((6, 7, 7)) / height, random.choice((5, 6, 7, 7)) / max(width, 5)))
    elif width <= 6 and random.random() < 0.3:
        font = font.changed(_widened(random.choice((1, 2))))
    if random.random() < 0.25:
        font = font.changed(_with_short_tails(random.choice((0, 1, 1))))
    if random.random() < 0.2 and width > 4:
        font = font.changed(_bold)
    if random.random() < 0.05:
        font = font.changed(_slanted(random.choice((2, 3, 4))))
    if random.random() < 0.15 and height > 5:
        font = font.changed(_roughened(random))
    if random.random() < 0.04 and font.height < 10:
        across = random.choice((1, 2, 2))
        font = font.changed(lambda glyph: Glyph(glyph.ink.repeat(2, 0).repeat(across, 1), 2 * glyph.rise))
    return font


def _shrunk(down: float, across: float) -> Callable[[Glyph], Glyph]:
    def change(glyph: Glyph) -> Glyph:
        size = max(round(glyph.ink.shape[1] * across), 1), max(round(len(glyph.ink) * down), 1)
        shades = np.array(Image.fromarray(glyph.ink.astype(np.float32)).resize(size, Image.Resampling.BOX))
        return Glyph(shades > 0.4 * shades.max(), round(glyph.rise * down))

    return change


def _widened(by: int) -> Callable[[Glyph], Glyph]:
    def change(glyph: Glyph) -> Glyph:
        width = glyph.ink.shape[1]
        extra = [] if width < 3 else [width // 2] if by == 1 else [1, width - 2]
        return Glyph(glyph.ink[:, sorted([*range(width), *extra])], glyph.rise)

    return change


def _with_short_tails(depth: int) -> Callable[[Glyph], Glyph]:
    return lambda glyph: Glyph(glyph.ink, max(glyph.rise, len(glyph.ink) - depth))


def _bold(glyph: Glyph) -> Glyph:
    """Strokes grow to the right, but not into a gap of one pixel."""
    ink = np.pad(glyph.ink, ((0, 0), (0, 2)))
    return Glyph(ink | (np.roll(ink, 1, 1) & ~np.roll(ink, -1, 1)), glyph.rise)


def _slanted(rows_to_a_step: int) -> Callable[[Glyph], Glyph]:
    def change(glyph: Glyph) -> Glyph:
        ink = np.pad(glyph.ink, ((0, 0), (8, 16)))
        rows = [np.roll(row, (glyph.rise - index) // rows_to_a_step) for index, row in enumerate(ink)]
        return Glyph(np.array(rows), glyph.rise)

    return change


def _roughened(random: Random) -> Callable[[Glyph], Glyph]:
    def change(glyph: Glyph) -> Glyph:
        ink = glyph.ink.copy()
        if ink.sum() > 10:
            ink[random.randrange(len(ink)), random.randrange(ink.shape[1])] ^= True
        return Glyph(ink, glyph.rise)

    return change
