"""The pictures in a reply: the screen with its grid, and strips of smaller ones."""

import io
from collections.abc import Sequence
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from linkcable.console.layout import TILE, Rect
from linkcable.vision.pixels import Pixels, channels

_LINE = (255, 0, 255)
_PLAYER = (255, 255, 0)
_GAP = 4


def screen_picture(pixels: Pixels, scale: int) -> bytes:
    return _png(_enlarged(pixels, scale))


def grid_picture(pixels: Pixels, scale: int, origin: Rect, spared: Sequence[Rect]) -> bytes:
    """The screen under a grid of tiles, with each one's offset from the origin in a margin. Text gets no lines."""
    plain = _enlarged(pixels, scale)
    screen = plain.copy()
    pen = ImageDraw.Draw(screen)
    thickness = (scale + 1) // 2
    for x in range(origin.left % TILE * scale, screen.width, TILE * scale):
        pen.line([(x, 0), (x, screen.height)], _LINE, thickness)
    for y in range(origin.top % TILE * scale, screen.height, TILE * scale):
        pen.line([(0, y), (screen.width, y)], _LINE, thickness)
    left, top, right, bottom = _corners(origin, scale)
    pen.rectangle((left - thickness, top - thickness, right + thickness, bottom + thickness), None, "black", thickness)
    pen.rectangle((left, top, right, bottom), outline=_PLAYER, width=thickness)  # Alone it is lost on a pale floor.
    for area in spared:
        screen.paste(plain.crop(_corners(area, scale)), _corners(area, scale))
    picture = _margins(screen.size, scale, origin).copy()
    picture.paste(screen, (picture.width - screen.width, picture.height - screen.height))
    return _png(picture)


def strip_picture(frames: Sequence[Pixels]) -> bytes:
    """Frames from left to right, at their own size."""
    padded = [np.pad(frame, ((0, 0), (0, _GAP))) for frame in frames]
    return screen_picture(np.hstack(padded)[:, :-_GAP], 1)


def pages_picture(pages: Sequence[Pixels]) -> bytes:
    """Text boxes from top to bottom."""
    width = max(page.shape[1] for page in pages)
    padded = [np.pad(page, ((0, _GAP), (0, width - page.shape[1]))) for page in pages]
    return screen_picture(np.vstack(padded)[:-_GAP], 2)


@cache
def _margins(size: tuple[int, int], scale: int, origin: Rect) -> Image.Image:
    """A canvas whose top and left edges name the columns and rows as `walk` would: L2 is two tiles left."""
    font_size = 6 + 3 * scale
    font = ImageFont.load_default(font_size)
    left, top = font_size * 7 // 4, font_size * 4 // 3
    canvas = Image.new("RGB", (size[0] + left, size[1] + top))
    pen = ImageDraw.Draw(canvas)
    for offset in range(-TILE, TILE):
        colour = "white" if offset else _PLAYER
        x = (origin.left + offset * TILE + TILE // 2) * scale
        y = (origin.top + offset * TILE + TILE // 2) * scale
        if 0 < x < size[0]:
            pen.text((left + x, top / 2), _offset_name(offset, "LR"), colour, font, "mm")
        if 0 <= y <= size[1]:  # The rows at the edges may be cut in half.
            middle = min(max(y, font_size / 2), size[1] - font_size / 2)
            pen.text((left / 2, top + middle), _offset_name(offset, "UD"), colour, font, "mm")
    return canvas


def _offset_name(offset: int, ways: str) -> str:
    return f"{ways[offset > 0]}{abs(offset)}" if offset else "0"


def _corners(area: Rect, scale: int) -> tuple[int, int, int, int]:
    return area.left * scale, area.top * scale, area.right * scale, area.bottom * scale


def _enlarged(pixels: Pixels, scale: int) -> Image.Image:
    levels = channels(pixels)
    picture = Image.fromarray(levels << 3 | levels >> 2)
    return picture.resize((picture.width * scale, picture.height * scale), Image.Resampling.NEAREST)


def _png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()
