"""Where Gold, Silver and Crystal keep their font and player sprites, and how they arrange their screens."""

from dataclasses import replace
from string import digits

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import CURSOR, MessageBox, Rect, ScreenLayout
from linkcable.console.screens import Block, Fighter, Keyboard, Keys, Listing, Mark, Paint, Screen, Table, Words
from linkcable.games.pokemon.gameboy.layout import BOX, TOP_LEVEL, Graphics, goods, tile_layout
from linkcable.games.pokemon.gen2.cartridge.addresses import Rom, edition_of
from linkcable.games.pokemon.gen2.cartridge.text import LETTERS, SYMBOLS

_LEVEL_AFTER_FONT = 0x4E0
_WHITE = 0x7FFF
_SIDES = (Rect(0, 112, 8, 120), Rect(152, 112, 160, 120))
_WHOLE = replace(BOX, rims=(*_SIDES, Rect(8, 136, 144, 144), Rect(0, 120, 8, 136)), arrow=Rect(144, 136, 152, 144))
_PHONE = Paint(Rect(8, 30, 152, 31), 0x73F4), Paint(Rect(2, 32, 3, 88), 0x56B5)
_BOXES = (
    replace(_WHOLE, signs=_PHONE, notices="^(?!Whom do)."),  # The list keeps its cursor during a call.
    _WHOLE,
    replace(_WHOLE, area=Rect(8, 112, 152, 136), rims=(*_WHOLE.rims, Rect(8, 104, 64, 112))),  # Below the money.
    MessageBox(Rect(8, 112, 152, 120), (112,), rims=(*_SIDES, Rect(64, 120, 152, 128))),  # Above a quantity.
    # The Pokédex's entry after a catch, which lacks the row of buttons that it has in the Pokédex itself.
    MessageBox(
        Rect(11, 88, 155, 128), (88, 104, 120), (Rect(32, 85, 144, 87),), signs=(Paint(Rect(16, 136, 144, 144), 0),)
    ),
)
"""The options offer eight frames, and not all have a straight line."""

_LETTERS, _COLUMNS = ("ABCDEFGHI", "JKLMNOPQR", "STUVWXYZ "), tuple(range(16, 145, 16))
_OTHER_CASE = Rect(0, 128, 64, 136)
_KEYBOARD = Keyboard(
    pages=(
        Keys((Words(_OTHER_CASE, "^lower"),), (*_LETTERS, "-?!/.,"), _COLUMNS),
        Keys((Words(_OTHER_CASE, "^UPPER"),), (*map(str.lower, _LETTERS), "×():;[]"), _COLUMNS),
    ),
    rows=tuple(range(64, 113, 16)),
    mark=Rect(-1, 0, 0, 8),
    entry=Rect(40, 48, 128, 56),
    blanks=Rect(32, 48, 136, 56),
    to_keys=Button.UP,
    submit=(Button.START, Button.A),
)
_POCKETS = {"ITEMS": (10, 64), "BALLS": (12, 64), "KEY ITEMS": (3, 64), "TM/HM": (5, 64)}
"""For each, a pixel of the lettering on its plate that the others lack."""
_MACHINES = ((r"^(\d\d) ", r"TM\1 "), (r"^H(\d) ", r"HM0\1 "))
_PACK = (Paint(Rect(0, 0, 160, 1)), Paint(Rect(8, 60, 32, 61)))


def _pocket(name: str, x: int, y: int) -> Screen:
    rows = replace(goods(40, 16, 5), cursor_left=56, pocket=name, pockets=tuple(_POCKETS), rewrites=_MACHINES)
    return Screen((*_PACK, Paint(Rect(x, y, x + 1, y + 1), _WHITE)), rows)


_SHORT_LIST = Paint(Rect(8, 88, 152, 96), 0, 100)
_STORED = Listing(
    Rect(72, 32, 152, 48).stacked(5), Mark.COLOUR, least=60, marks=Rect(80, 29, 144, 30).stacked(5, 16), scrolls=True
)
_SCREENS = (
    Screen(
        (Words(_OTHER_CASE, "^(lower|UPPER)"), Words(Rect(0, 8, 160, 40), "^(?!BOX).*NAME")),
        _KEYBOARD,
        (Block(Rect(0, 48, 160, 144), is_told=False),),
    ),
    *(_pocket(name, *pixel) for name, pixel in _POCKETS.items()),
    Screen((Words(Rect(96, 8, 160, 16), "^¥"), Words(Rect(16, 32, 24, 40), ".")), goods(8, 32, 4)),
    Screen(
        (Words(Rect(8, 24, 16, 112), "^CANC"), Words(Rect(24, 8, 32, 16), ".")),
        Listing(Rect(0, 8, 160, 24).stacked(7), rewrites=TOP_LEVEL),
        (Block(Rect(0, 128, 88, 136), "^Choose a P$", is_told=False),),
    ),
    Screen((Words(Rect(32, 16, 40, 80), CURSOR), Words(Rect(40, 16, 48, 24), "."), _SHORT_LIST), goods(32, 16, 4)),
    Screen((Words(Rect(0, 16, 16, 24), "^CURRENT"),), goods(8, 48, 4, right=80)),
    Screen((*_PHONE, Words(Rect(16, 32, 24, 40), ":")), goods(8, 32, 4)),
    Screen((Words(Rect(0, 8, 16, 24), "^Now on"),), goods(104, 16, 4)),
    Screen(
        (
            Words(Rect(0, 128, 16, 136), "^(Choose a|Move to|What.s up)"),
            Words(Rect(72, 32, 80, 40), "."),
            Words(Rect(72, 8, 160, 16), "."),
        ),
        _STORED,
    ),
    Screen((Words(Rect(16, 0, 24, 8), r"^Where\?"),), Listing((Rect(8, 8, 144, 16),), Mark.ALONE, scrolls=True)),
)
_FIGHTERS = (
    Fighter(
        Rect(0, 0, 96, 16),
        Rect(32, 19, 80, 20),
        is_own=False,
        signs=(Paint(Rect(28, 22, 84, 23)), Paint(Rect(31, 18, 32, 22))),
    ),
    Fighter(
        Rect(80, 56, 160, 88),
        Rect(96, 75, 144, 76),
        is_own=True,
        signs=(Paint(Rect(96, 78, 144, 79)), Paint(Rect(95, 74, 96, 78))),
    ),
)
_TABLES = (
    Table(
        Rect(80, 8, 152, 88),
        r"^ATTACK \d.*SPEED \d+$",
        (Paint(Rect(80, 16, 88, 80), _WHITE), Paint(Rect(72, 16, 80, 80), 0, 32)),
    ),
    Table(Rect(8, 128, 152, 136), "^[^a-z]+$", (Paint(Rect(16, 112, 144, 113)),), centres=(78,)),
)
_COUNTERS = (Rect(128, 80, 129, 81), Rect(64, 128, 65, 129))


def gen2_layout(cartridge: Cartridge) -> ScreenLayout | None:
    if not (edition := edition_of(cartridge)):
        return None
    rom = Rom(edition)
    sprites = {rom.walker, rom.cyclist, rom.surfer, rom.girl_walker, rom.girl_cyclist}
    offsets = tuple(sorted(sprite.offset for sprite in sprites))
    graphics = Graphics(rom.font.offset, rom.symbols.offset, offsets, rom.font.offset + _LEVEL_AFTER_FONT)
    layout = tile_layout(cartridge.data, graphics, {**LETTERS, 0xED: "▶▼♂¥×./,♀" + digits}, SYMBOLS, _BOXES)
    return layout and replace(layout, screens=_SCREENS, counters=_COUNTERS, fighters=_FIGHTERS, tables=_TABLES)
