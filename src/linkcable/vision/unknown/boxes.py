"""Finds the text box of an unknown game."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import Mask, Rect
from linkcable.vision.pixels import Pixels, colours_by_area, is_flat

CELL = 8

_TILE_ROWS = range(2, 9)
"""How many rows of text a tiled box may hold."""
_PLACES = ((False, 0, 0), (True, 0, 0), (False, 1, 1), (True, 0, 1))
"""Whether a box is at the top, and how many tiles it is from that edge and from the sides."""
_LEAST_WIDTH = 0.6
_HEIGHTS = range(14, 73)
_RULE_REACH = 20
_LEAST_RULE = 0.6
_LEAST_FOOT = 32
_LEAST_EDGE = 0.4


@dataclass(frozen=True)
class GuessedBox:
    inside: Rect
    is_framed: bool
    """Whether a frame goes round it. Otherwise it is a plain band across the screen."""
    is_tiled: bool
    """Whether it is built as GB Studio builds its boxes, so that each row of tiles is a line of text."""


def tiled_boxes(pixels: Pixels) -> Iterator[GuessedBox]:
    """Boxes at the screen's bottom or top, or one tile from its edges, whose sides are each one tile repeated."""
    height, width = pixels.shape
    tiles = _tiles(pixels)
    for is_at_top, lift, inset in _PLACES:
        outward = (tiles if is_at_top else tiles[::-1])[lift:, inset : tiles.shape[1] - inset]
        if not _is_edge(outward[0]):
            continue
        has_sides = not is_flat(outward[1, [0, -1]])
        is_framed = has_sides or bool((outward[0, 1] != outward[1, 0]).any())
        if (is_at_top or inset) and (not has_sides or (is_flat(outward[0, 1:3]) and inset)):
            continue  # Away from the screen's foot, only a whole frame makes a box.
        if lines := (_framed_rows if is_framed else _plain_rows)(outward):
            top, side = (lift + 1) * CELL if is_at_top else height - (lift + 1 + lines) * CELL, (inset + 1) * CELL
            yield GuessedBox(Rect(side, top, width - side, top + lines * CELL), is_framed, is_tiled=True)


def side_box(pixels: Pixels) -> GuessedBox | None:
    """A framed box in the right half of the screen's foot, where GB Studio opens its one-column menu."""
    height, width = pixels.shape
    outward = _tiles(pixels)[::-1, width // CELL // 2 :]
    has_corner = (outward[0, 0] != outward[0, 1]).any()
    lines = _framed_rows(outward) if has_corner and _is_edge(outward[0]) else 0
    inside = Rect(width // 2 + CELL, height - (lines + 1) * CELL, width - CELL, height - CELL)
    return GuessedBox(inside, is_framed=True, is_tiled=True) if lines else None


def _tiles(pixels: Pixels) -> Pixels:
    """Rows x columns of tiles, each as a flat run of pixels."""
    rows, columns = pixels.shape[0] // CELL, pixels.shape[1] // CELL
    return pixels.reshape(rows, CELL, columns, CELL).swapaxes(1, 2).reshape(rows, columns, -1)


def _is_edge(row: Pixels) -> bool:
    """Whether a row repeats one tile. A name tag or a page arrow may cover a part."""
    tiles = [tile.tobytes() for tile in row[1:-1]]
    return any(tiles.count(tiles[at]) >= _LEAST_EDGE * len(tiles) for at in (0, len(row) // 2, -2))


def _framed_rows(outward: Pixels) -> int:
    """How many rows from the screen's edge have the same two side tiles, if a top edge follows them."""
    sides = outward[1:, [0, -1]]
    lines = int(_run_lengths((sides == sides[0]).all(axis=(1, 2))[None])[0])
    if lines not in _TILE_ROWS or not _is_edge(outward[lines + 1]):
        return 0
    inside = outward[1 : lines + 1, 1:-1]
    if not is_flat(sides[0, 0]) and (inside == sides[0, 0]).all(axis=2).mean() >= _LEAST_EDGE:
        return 0  # A patterned ground.
    paper = colours_by_area(inside[:, :, ::5])[0]
    is_open = (outward[lines + 1] == paper).all(axis=1).mean() >= _LEAST_RULE
    return 0 if is_open else lines


def _plain_rows(outward: Pixels) -> int:
    """How many rows from the screen's edge lead up to the blank row beyond the text, in a band with no frame."""
    is_blank = (outward == outward[0, 1, 0]).all(axis=2)
    has_text = False
    for row in range(_TILE_ROWS.stop + 1):
        if not is_blank[row, 0] or (not row and not is_blank[row].all()):
            break
        if has_text and is_blank[row].all():
            return row - 1 if row > 2 else 0  # A line on its own at the screen's edge is a caption.
        has_text = has_text or not is_blank[row].all()
    return 0


def ruled_boxes(pixels: Pixels) -> list[GuessedBox]:
    """Wide, plain panels anywhere that have straight top and bottom edges, the lowest first."""
    width = pixels.shape[1]
    centre = width // 2
    lefts, rights = _plain_spans(pixels)
    tried: dict[tuple[int, int, int], int] = {}
    boxes = []
    for bottom in np.flatnonzero(rights - lefts >= width * _LEAST_WIDTH)[::-1].tolist():
        left, right, paper = int(lefts[bottom]), int(rights[bottom]), int(pixels[bottom, centre])
        if bottom >= tried.get((left, right, paper), len(pixels)):
            continue
        margins = pixels[bottom::-1, [left, right - 1]] == paper
        top = tried[left, right, paper] = int(bottom + 1 - _run_lengths(margins.T).max())
        area = Rect(left, top, right, bottom + 1)
        if area.bottom - area.top in _HEIGHTS and (_is_ruled(pixels, area, paper) or _is_foot(pixels, area, paper)):
            boxes.append(GuessedBox(area, left > 0 and right < width, is_tiled=False))
    return boxes


def inked_columns(ink: Mask) -> list[tuple[int, int]]:
    """Where each stretch of columns with ink starts and ends: in a line of text, the letters."""
    flags = np.zeros(ink.shape[1] + 2, np.bool_)
    flags[1:-1] = ink.any(axis=0)
    edges = np.flatnonzero(flags[1:] != flags[:-1]).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def inked_rows(ink: Mask) -> list[tuple[int, int]]:
    return inked_columns(ink.T)


def _plain_spans(pixels: Pixels) -> tuple[npt.NDArray[np.intp], npt.NDArray[np.intp]]:
    """For each row, how far to the left and right the colour of its middle pixel reaches."""
    centre = pixels.shape[1] // 2
    like_centre = pixels == pixels[:, centre : centre + 1]
    return centre - _run_lengths(like_centre[:, centre - 1 :: -1]), centre + _run_lengths(like_centre[:, centre:])


def stands_out(pixels: Pixels, band: Rect, paper: int) -> bool:
    """Whether a picture ends just above a plain band, which tells a box from words on a title's background."""
    above = pixels[max(band.top - _RULE_REACH, 0) : band.top]
    return bool(((above != paper).mean(axis=1) > _LEAST_RULE).any())


def _run_lengths(rows: Mask) -> npt.NDArray[np.intp]:
    """How many flags at the start of each row are set."""
    return np.asarray(np.where(rows.all(axis=1), rows.shape[1], rows.argmin(axis=1)))


def _is_foot(pixels: Pixels, area: Rect, paper: int) -> bool:
    """Whether a panel is a deep band across the screen's foot, which cuts straight through the picture above."""
    is_across = (area.left, area.right, area.bottom) == (0, pixels.shape[1], len(pixels))
    return is_across and area.bottom - area.top >= _LEAST_FOOT and (pixels[area.top - 1] != paper).mean() > _LEAST_RULE


def _is_ruled(pixels: Pixels, area: Rect, paper: int) -> bool:
    """Whether a panel has straight top and bottom edges, as a box does and a patch of sand or sky seldom does."""
    rules = [
        pixels[row, area.left + CELL : area.right - CELL]
        for row in (area.top - 1, area.bottom)
        if 0 <= row < len(pixels)
    ]
    return area.top > 0 and all(is_flat(rule) and rule[0] != paper for rule in rules)
