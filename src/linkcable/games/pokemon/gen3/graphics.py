"""Decodes fonts, page arrows and player sprites from a third-generation cartridge."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import ARROW, CURSOR, Font, Glyph, Pose, Rect, head_poses
from linkcable.games.pokemon.gen3.text import CHARACTERS, POKEBLOCK

Shades = npt.NDArray[np.uint8]

_INK = 1
_WIDTHS_BYTES = 0x200
_GLYPH_BYTES_PER_COLUMN = 4
_SPRITE_HEIGHT = 32
_HEAD_ROWS = 12
_DIGITS = range(0xA1, 0xAB)


@dataclass(frozen=True)
class FontPlace:
    """Where the 512 glyphs of a font start. The table of their widths follows them."""

    offset: int
    cell_width: int = 16
    height: int = 15

    @property
    def widths_offset(self) -> int:
        return self.offset + _WIDTHS_BYTES * self.cell_width * _GLYPH_BYTES_PER_COLUMN


@dataclass(frozen=True)
class SpritePlace:
    """Where a sprite's frames start, and which of them face down, up and left."""

    offset: int
    width: int = 16
    frames: tuple[int, int, int] = (0, 1, 2)
    coasting: tuple[int, ...] = ()


def is_font(rom: bytes, place: FontPlace) -> bool:
    """In the right place, all digits are equally wide."""
    widths = set(rom[place.widths_offset + _DIGITS.start : place.widths_offset + _DIGITS.stop])
    return len(widths) == 1 and 4 <= min(widths) <= 8


def read_font(rom: bytes, place: FontPlace, extra: list[Glyph]) -> Font:
    widths = rom[place.widths_offset : place.widths_offset + _WIDTHS_BYTES]
    # Two bits to a pixel, each row of a tile being a little-endian word with its leftmost pixel on top.
    rows = np.frombuffer(rom[place.offset : place.widths_offset], "<u2")
    shades = rows[:, None] >> np.arange(14, -1, -2) & 3
    cells = shades.reshape(-1, 2, place.cell_width // 8, 8, 8).swapaxes(2, 3).reshape(-1, 16, place.cell_width)
    characters = CHARACTERS | POKEBLOCK if place.height == FontPlace.height else CHARACTERS
    glyphs = [Glyph(text, cells[code, : place.height, : widths[code]] == _INK) for code, text in characters.items()]
    return Font((*glyphs, *extra), space=widths[0])


def read_tiles(rom: bytes, offset: int, width: int, height: int) -> Shades:
    """A picture stored as rows of 8 by 8 tiles, four bits to a pixel."""
    pairs = np.frombuffer(rom, np.uint8, width * height // 2, offset)
    tiles = np.stack([pairs & 15, pairs >> 4], axis=1).reshape(height // 8, width // 8, 8, 8)
    return tiles.swapaxes(1, 2).reshape(height, width)


def arrow_glyphs(pictures: list[Shades]) -> Iterator[Glyph]:
    """An arrow's outline and its filling have a colour each, and either tells that it is there."""
    for picture in pictures:
        for shade in np.unique(picture[picture > 0]):
            yield Glyph(ARROW, picture == shade)


def battle_cursor() -> Glyph:
    """A battle's cursor is no letter but a tile: a triangle of nine rows with a blunt tip."""
    ink = np.zeros((15, 7), np.bool_)
    for column, height in enumerate((9, 9, 7, 5, 3), start=1):
        top = 3 + (9 - height) // 2
        ink[top : top + height, column] = True
    return Glyph(CURSOR, ink)


def read_poses(rom: bytes, place: SpritePlace, tile: Rect) -> Iterator[Pose]:
    frame_bytes = place.width * _SPRITE_HEIGHT // 2
    frames = [
        read_tiles(rom, place.offset + frame * frame_bytes, place.width, _SPRITE_HEIGHT) for frame in place.frames
    ]
    left = (tile.left + tile.right - place.width) // 2
    return head_poses(frames, left, tile.bottom - _SPRITE_HEIGHT, _HEAD_ROWS)
