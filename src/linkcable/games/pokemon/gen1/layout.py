"""Where Red, Blue and Yellow keep their font and player sprites, and how they arrange their screens."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase, digits

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import MessageBox, Rect, ScreenLayout
from linkcable.console.screens import Block, Fighter, Keyboard, Keys, Listing, Mark, Paint, Screen, Table, Words
from linkcable.games.pokemon.gameboy.layout import BOX, TOP_LEVEL, Graphics, goods, tile_layout

_RUNS: dict[int, Sequence[str]] = {
    0x80: ascii_uppercase + "():;[]" + ascii_lowercase + "é",
    0xBB: ("'d", "'l", "'s", "'t", "'v"),
    0xE0: ("'", "PK", "MN", "-", "'r", "'m", "?", "!", "."),
    0xED: "▶▼♂¥×./,♀" + digits,
}
_SYMBOLS = {0x70: "‘’“”·…"}
_EDGES = (Rect(8, 140, 152, 141), Rect(2, 104, 3, 136))
_BOXES = (
    replace(BOX, edges=_EDGES),
    # An entry of the Pokédex.
    MessageBox(
        Rect(8, 80, 152, 136),
        (88, 104, 120),
        (Rect(8, 139, 152, 140), Rect(8, 3, 152, 4)),
        rims=(Rect(8, 72, 152, 80),),
    ),
)
_RED_AND_BLUE = Graphics(0x11A80, 0x12288, (0x14180, 0x14000, 0x176C0), 0x11F60)
_OFFSETS = {
    "POKEMON RED": _RED_AND_BLUE,
    "POKEMON BLUE": _RED_AND_BLUE,
    "POKEMON YELLOW": Graphics(0x10600, 0x10E18, (0x14571, 0x143F1, 0x17AB1, 0xFEDEF), 0x10AE0),
}

_LETTERS, _COLUMNS = ("ABCDEFGHI", "JKLMNOPQR", "STUVWXYZ "), tuple(range(16, 145, 16))
_SIGNS = ("×():;[]", "-?!♂♀/.,")
_OTHER_CASE = Rect(0, 120, 160, 128)
_KEYBOARD = Keyboard(
    pages=(
        Keys((Words(_OTHER_CASE, "^lower"),), (*_LETTERS, *_SIGNS), _COLUMNS),
        Keys((Words(_OTHER_CASE, "^UPPER"),), (*map(str.lower, _LETTERS), *_SIGNS), _COLUMNS),
    ),
    rows=tuple(range(40, 105, 16)),
    mark=Rect(-8, 0, 0, 8),
    entry=Rect(80, 16, 160, 24),
    blanks=Rect(72, 24, 160, 32),
    to_keys=Button.UP,
    submit=(Button.START,),
)
_SCREENS = (
    Screen(
        (Words(_OTHER_CASE, "^(lower case|UPPER CASE)"),),
        _KEYBOARD,
        (Block(Rect(80, 16, 160, 24), is_told=False), Block(Rect(0, 32, 160, 144), is_told=False)),
    ),
    Screen(
        (Paint(Rect(40, 18, 150, 19)), Paint(Rect(34, 24, 35, 56)), Words(Rect(48, 32, 56, 40), ".")),
        goods(40, 32, 4),
        (Block(Rect(0, 0, 32, 96), is_told=False), Block(Rect(88, 104, 160, 144), is_told=False)),
    ),
    Screen(
        (Words(Rect(104, 0, 128, 8), r"^(Lv\d|100)"), Words(Rect(24, 0, 32, 8), ".")),
        Listing(Rect(0, 0, 160, 16).stacked(6), rewrites=TOP_LEVEL),
        (Block(Rect(0, 104, 160, 144), is_told=False),),
    ),
    Screen(
        (Words(Rect(0, 0, 8, 8), "^To "),),
        Listing((Rect(0, 0, 144, 8),), Mark.ALONE, scrolls=True, rewrites=(("^To ", ""),)),
    ),
    Screen(
        (Words(Rect(0, 8, 112, 16), "^CONTENTS"),),
        Listing(Rect(0, 16, 112, 32).stacked(7), scrolls=True, rewrites=((r"^\d+$", "-"), (r"^\d+ ", ""))),
    ),
    Screen((Words(Rect(0, 8, 160, 16), "^TEXT SPEED"),), is_by_hand=True),
)
_FIGHTERS = (
    Fighter(
        Rect(0, 0, 96, 16),
        Rect(32, 19, 80, 20),
        is_own=False,
        signs=(Paint(Rect(32, 18, 80, 19)), Paint(Rect(31, 19, 32, 21))),
    ),
    Fighter(
        Rect(80, 56, 160, 88),
        Rect(96, 75, 144, 76),
        is_own=True,
        signs=(Paint(Rect(96, 74, 144, 75)), Paint(Rect(95, 75, 96, 77))),
    ),
)
_TABLES = (Table(Rect(80, 24, 152, 88), r"^ATTACK \d.*SPECIAL \d+$", (Paint(Rect(80, 18, 150, 19)),)),)
_COUNTERS = (Rect(128, 80, 129, 81), Rect(64, 80, 65, 81))


def gen1_layout(cartridge: Cartridge) -> ScreenLayout | None:
    offsets = _OFFSETS.get(cartridge.title)
    layout = tile_layout(cartridge.data, offsets, _RUNS, _SYMBOLS, _BOXES) if offsets else None
    return layout and replace(layout, screens=_SCREENS, counters=_COUNTERS, fighters=_FIGHTERS, tables=_TABLES)
