"""The menu that most screens share. Memory has its shape and its cursor, and only the screen has its labels."""

from typing import NamedTuple

from linkcable.console.layout import CURSOR
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.controls.windows import Windows

_LEAST_ROW_HEIGHT = 8


class PlainMenu(NamedTuple):
    labels: tuple[str, ...]
    cursor: int
    columns: int


def plain_cursor(bus: Bus) -> int:
    return bus.u8(bus.symbols["sMenu@menu"] + 2)


def read_plain_menu(bus: Bus, windows: Windows) -> PlainMenu | None:
    """None unless its cursor is on the screen: the game leaves the last menu's figures in memory."""
    left, top, cursor, _, last, number, _, width, height, columns = bus.unpack("10B", bus.symbols["sMenu@menu"])
    window = windows.shown(number)
    if not window or not height:
        return None
    if top + last * height + _LEAST_ROW_HEIGHT <= window.height or not (width and columns):
        columns, width = 1, window.width
    cells: list[list[str]] = [[] for _ in range(last + 1)]
    for x, y, text in windows.pieces(window):
        cell = (y - top) // height * columns + min(max(x - left, 0) // width, columns - 1)
        if 0 <= cell <= last:
            cells[cell].append(text)
    if cursor > last or cells[cursor][:1] != [CURSOR]:
        return None
    return PlainMenu(tuple(" ".join(text for text in cell if text != CURSOR) for cell in cells), cursor, columns)
