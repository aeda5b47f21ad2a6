"""The text on the screen, read from the pixels of the game's own windows with the cartridge's fonts."""

import struct
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from linkcable.console.layout import Font
from linkcable.console.lettering.glyphs import Typeface
from linkcable.console.lettering.lines import TextLine, find_lines
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.graphics import read_tiles
from linkcable.games.pokemon.gen3.text import as_typed

_WINDOW = struct.Struct("<5BxHI")
_WINDOW_COUNT, _LAYERS = 32, 4
_VIDEO_MEMORY, _BLOCK_BYTES, _BLOCK_SIDE = 0x06000000, 0x800, 32
_SCREEN_WIDTH, _SCREEN_HEIGHT = 240, 160
_TILE_BYTES, _TILE_NUMBER = 32, 0x3FF
_MESSAGE_TOPS, _MESSAGE_WIDTH = range(112, 144), 112  # Below them, the PokéNav names its buttons.
_MARGIN = 2
"""Blank rows above a window's pixels, since a font's tallest letters may begin at its very top."""


class Window(NamedTuple):
    """One that is on the screen. All figures are pixels."""

    number: int
    left: int
    top: int
    width: int
    height: int
    tiles: bytes
    """With those blanked that something else has replaced."""


class Windows:
    def __init__(self, bus: Bus, fonts: Sequence[Font]) -> None:
        self._bus, self._fonts = bus, fonts
        self._find = lru_cache(2 * _WINDOW_COUNT)(self._find_lines)

    @cached_property
    def _faces(self) -> list[Typeface]:
        return [Typeface(font) for font in self._fonts]

    def shown(self, number: int) -> Window | None:
        bus = self._bus
        row = bus.read(bus.symbols["gWindows"] + _WINDOW.size * (number % _WINDOW_COUNT), _WINDOW.size)
        layer, left, top, width, height, first_tile, address = _WINDOW.unpack(row)
        if layer >= _LAYERS or not (address and width and height) or left + width > _BLOCK_SIDE:
            return None
        display, *registers = bus.unpack("H6x12H", bus.symbols["sGpuRegBuffer"])
        control, scroll_x, scroll_y = registers[layer], *registers[_LAYERS + 2 * layer :][:2]
        is_wide, is_tall = control >> 14 & 1, control >> 15
        x, y = (8 * left - scroll_x) % (256 << is_wide), (8 * top - scroll_y) % (256 << is_tall)
        y -= 256 << is_tall if y >= _SCREEN_HEIGHT else 0
        if not display >> 8 + layer & 1 or x >= _SCREEN_WIDTH or y + 8 * height <= 0:
            return None
        block = (control >> 8 & 31) + (top // _BLOCK_SIDE if is_wide else 0)
        entries = bus.read(_VIDEO_MEMORY + block * _BLOCK_BYTES + 2 * _BLOCK_SIDE * top, 2 * _BLOCK_SIDE * height)
        placed = np.frombuffer(entries, "<u2").reshape(height, _BLOCK_SIDE)[:, left : left + width].ravel()
        is_own = (placed - first_tile - np.arange(width * height)) & _TILE_NUMBER == 0
        if not is_own.any():
            return None
        tiles = np.frombuffer(bus.read(address, _TILE_BYTES * width * height), np.uint8).reshape(-1, _TILE_BYTES)
        return Window(number, x, y, 8 * width, 8 * height, (tiles * is_own[:, None]).tobytes())

    def all_shown(self) -> list[Window]:
        return [window for number in range(_WINDOW_COUNT) if (window := self.shown(number))]

    def pieces(self, window: Window) -> list[tuple[int, int, str]]:
        """Each run of text: where in the window it begins, the middle of its height, and what it says."""
        return self._find(window.tiles, window.width, window.height)

    def _find_lines(self, tiles: bytes, width: int, height: int) -> list[tuple[int, int, str]]:
        pixels = np.pad(read_tiles(tiles, 0, width, height), ((_MARGIN, 16), (2, 4)), "edge").astype(np.uint16)
        pixels[:_MARGIN] = pixels[-16:] = np.bincount(pixels.ravel()).argmax()
        pixels[:, :2] = pixels[:, -4:] = pixels[0, 2]
        lines: list[TextLine] = find_lines(pixels, self._faces)
        return [(line.area.left - 2, line.middle - _MARGIN, as_typed(line.text)) for line in lines]

    def text(self, window: Window | None) -> str:
        return " ".join(text for _, _, text in self.pieces(window)) if window else ""

    def lines(self) -> list[str]:
        """The screen's rows of text, from the top."""
        placed = [
            ((window.top + middle) // 8, window.left + left, text)
            for window in self.all_shown()
            for left, middle, text in self.pieces(window)
            if 0 <= window.top + middle < _SCREEN_HEIGHT
        ]
        rows = groupby(sorted(set(placed)), key=lambda piece: piece[0])
        return [" ".join(text for _, _, text in row).replace("▶ ", "▶") for _, row in rows]

    def message(self) -> str | None:
        """What the wide box at the bottom says; None when there is no such box."""
        boxes = [one for one in self.all_shown() if one.top in _MESSAGE_TOPS and one.width >= _MESSAGE_WIDTH]
        return " ".join(filter(None, map(self.text, boxes))) if boxes else None
