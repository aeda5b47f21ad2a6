"""Where Red, Blue and Yellow keep their font and player sprites, and where they draw their text box."""

from collections.abc import Sequence
from string import ascii_lowercase, ascii_uppercase, digits

from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import Rect, ScreenLayout
from linkcable.games.pokemon.gameboy.layout import Graphics, tile_layout

_RUNS: dict[int, Sequence[str]] = {
    0x80: ascii_uppercase + "():;[]" + ascii_lowercase + "é",
    0xBB: ("'d", "'l", "'s", "'t", "'v"),
    0xE0: ("'", "PK", "MN", "-", "'r", "'m", "?", "!", "."),
    0xED: "▶▼♂¥×./,♀" + digits,
}
_SYMBOLS = {0x70: "‘’“”·…"}
_EDGES = (Rect(8, 140, 152, 141), Rect(2, 104, 3, 136))
_RED_AND_BLUE = Graphics(0x11A80, 0x12288, (0x14180, 0x14000, 0x176C0))
_OFFSETS = {
    "POKEMON RED": _RED_AND_BLUE,
    "POKEMON BLUE": _RED_AND_BLUE,
    "POKEMON YELLOW": Graphics(0x10600, 0x10E18, (0x14571, 0x143F1, 0x17AB1, 0xFEDEF)),
}


def gen1_layout(cartridge: Cartridge) -> ScreenLayout | None:
    offsets = _OFFSETS.get(cartridge.title)
    return tile_layout(cartridge.data, offsets, _RUNS, _SYMBOLS, [_EDGES]) if offsets else None
