"""The text on the screen, read from the game's own copy of its tiles."""

import re

from linkcable.games.pokemon.gameboy.memory import Read
from linkcable.games.pokemon.gameboy.text import END, Charset

WIDTH, HEIGHT = 20, 18
BOX_TOP_LEFT, BOX_ACROSS, BOX_SIDE, BOX_BOTTOM_LEFT = 0x79, 0x7A, 0x7C, 0x7D

_MESSAGE_TOP = 12
_SPACE, _MORE_SIGN = 0x7F, 0xEE
_SYMBOLS = range(0x70, 0x76)
_PICTURE_ROW = re.compile(b"|".join(bytes(range(first, first + 49, 7)) for first in range(0x80, 0x87)))
"""A Pokémon's picture of 7 by 7 tiles may be kept in the font's place, column by column."""
_LEVEL_SIGN, _LETTER_L = re.compile(rb"\x6e(?=[\xf6-\xff])"), b"\x8b"
_MESSAGE_ONLY = bytes(_SPACE if code < 0x6D or code in (END, _MORE_SIGN) else code for code in range(256))


class Screen:
    def __init__(self, read: Read, start: int, charset: Charset) -> None:
        self._read, self._start, self._decode = read, start, charset.decode
        # Outside the message box, the tiles below the font's are bars and frames.
        self._letters = bytes(code if code > _SPACE and code in charset.characters else _SPACE for code in range(256))
        self._symbols = bytes(code if code in _SYMBOLS else self._letters[code] for code in range(256))

    def row(self, y: int) -> bytes:
        return self._read(self._start + y * WIDTH, WIDTH) if 0 <= y < HEIGHT else bytes(WIDTH)

    def letters(self, tiles: bytes, *, with_symbols: bool = False) -> str:
        shown = _LEVEL_SIGN.sub(_LETTER_L, tiles).translate(self._symbols if with_symbols else self._letters)
        return " ".join(self._decode(shown).split())

    def lines(self) -> list[str]:
        """Every row that has text on it."""
        rows = (self.letters(_PICTURE_ROW.sub(b"", self.row(y))).removesuffix("▼").rstrip() for y in range(HEIGHT))
        return [row for row in rows if row]

    def message(self) -> tuple[str, str] | None:
        """The two lines of the message box, if one is open."""
        tiles = self._read(self._start + _MESSAGE_TOP * WIDTH, 5 * WIDTH)
        upper, lower = tiles[2 * WIDTH : 3 * WIDTH], tiles[4 * WIDTH :]
        is_under_a_box = tiles[0] == BOX_SIDE and tiles[WIDTH] == BOX_BOTTOM_LEFT  # As at a prize counter.
        if not (tiles[0] == BOX_TOP_LEFT or is_under_a_box) or upper[0] != BOX_SIDE:
            return None
        return self._message_line(upper), self._message_line(lower)

    def asks(self, words: str) -> bool:
        return words in " ".join(self.message() or ())

    def _message_line(self, tiles: bytes) -> str:
        """Up to the box's right side, or to a menu that lies over it."""
        return self._decode(tiles[1:].partition(bytes([BOX_SIDE]))[0].translate(_MESSAGE_ONLY)).strip()
