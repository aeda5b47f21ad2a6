"""Charmaps, which say what character each tile shows, and the text that they find on a Game Boy's screen."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from linkcable.console.protocol import Memory
from linkcable.errors import LinkcableError
from linkcable.files import read_text

MAX_CHARMAP_BYTES = 100_000

_EXAMPLE = 'A right one: {"0x80": "A", "$81": "B", "7F": " "}.'
_TILE_ID = re.compile(r"(?:0x|\$)?0*([0-9a-f]{1,2})")

_LCD_REGISTERS = 0xFF40
_WINDOW_ON, _WINDOW_USES_HIGH_MAP, _BACKGROUND_USES_HIGH_MAP = 0x20, 0x40, 0x08
_TILE_MAPS = 0x9800
_MAP_SIDE, _MAP_BYTES = 32, 1024
_COLUMNS, _ROWS, _TILE_PIXELS = 20, 18, 8
_WINDOW_X_OFFSET = 7


def load_charmap(path: Path) -> dict[int, str]:
    return parse_charmap(read_text(path, "charmap", MAX_CHARMAP_BYTES), str(path))


def parse_charmap(text: str, name: str) -> dict[int, str]:
    """Read a JSON object of hex tile ids (`0x80`, `$80` or `80`) to characters."""
    try:
        table = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise LinkcableError(f"The charmap {name} is not JSON: {error}. {_EXAMPLE}") from error
    if not isinstance(table, dict) or not table:
        raise LinkcableError(f"The charmap {name} is not an object of tile ids and characters. {_EXAMPLE}")
    charmap: dict[int, str] = {}
    for key, character in table.items():
        tile = _TILE_ID.fullmatch(key.strip().lower())
        if not tile:
            raise LinkcableError(f"In the charmap {name}, {key[:20]!r} is no hex tile id from 00 to FF. {_EXAMPLE}")
        if not isinstance(character, str):
            raise LinkcableError(f"In the charmap {name}, the value of {key[:20]!r} is no string. {_EXAMPLE}")
        charmap[int(tile[1], 16)] = character.encode(errors="replace").decode()
    return charmap


def screen_text(memory: Memory, charmap: Mapping[int, str]) -> str:
    """The visible rows that hold any character of the charmap."""
    rows = ("".join(charmap.get(tile, " ") for tile in row).strip() for row in visible_tiles(memory))
    return "\n".join(row for row in rows if row)


def visible_tiles(memory: Memory) -> list[bytes]:
    """The tile ids on the screen: the scrolled background, with the window over it."""
    control, _, scroll_y, scroll_x, *_, window_y, window_x = memory.read(_LCD_REGISTERS, 12)
    background = _tile_map(memory, bool(control & _BACKGROUND_USES_HIGH_MAP))
    top, left = scroll_y // _TILE_PIXELS, scroll_x // _TILE_PIXELS
    rows = [(background[(top + row) % _MAP_SIDE] * 2)[left : left + _COLUMNS] for row in range(_ROWS)]
    if control & _WINDOW_ON:
        window = _tile_map(memory, bool(control & _WINDOW_USES_HIGH_MAP))
        top, left = window_y // _TILE_PIXELS, max(window_x - _WINDOW_X_OFFSET, 0) // _TILE_PIXELS
        for row in range(top, _ROWS):
            rows[row] = (rows[row][:left] + window[row - top])[:_COLUMNS]
    return rows


def _tile_map(memory: Memory, high: bool) -> list[bytes]:
    tiles = memory.read(_TILE_MAPS + high * _MAP_BYTES, _MAP_BYTES)
    return [tiles[start : start + _MAP_SIDE] for start in range(0, _MAP_BYTES, _MAP_SIDE)]
