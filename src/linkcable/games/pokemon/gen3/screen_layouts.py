"""What tells each screen of Emerald, FireRed and LeafGreen from the others, and where it has its menu and text."""

from dataclasses import replace
from string import digits

from linkcable.console.buttons import Button
from linkcable.console.screens import (
    Block,
    Board,
    Cell,
    Fighter,
    Keyboard,
    Keys,
    Listing,
    Mark,
    Paint,
    Rect,
    Screen,
    Table,
    Words,
)

WHITE = 0x7FFF
SCROLL_ARROW = 0x7D40, 0x4080
_STATUS = ((0x6198, "PSN"), (0x5EE3, "PAR"), (0x5291, "SLP"), (0x46DC, "FRZ"), (0x71CA, "BRN"), (0x5884, "FNT"))
_MACHINES = ((r"^No(\d\d)", r"TM\1"), (r"^(?:No)?(\d) ", r"HM0\1 "))


def _dot(x: int, y: int, colour: int) -> Paint:
    return Paint(Rect(x, y, x + 2, y + 1), colour)


def _hidden(area: Rect) -> Block:
    return Block(area, is_told=False)


def _goods(first_row: Rect, count: int) -> Listing:
    return Listing(first_row.stacked(count), cursor_left=first_row.left, scrolls=True)


def _fighter(area: Rect, x: int, y: int, *, is_own: bool) -> Fighter:
    fills = frozenset((0x2F50, 0x66A1, 0x5509))
    return Fighter(area, Rect(x, y - 2, x + 48, y + 3), is_own, fills, 0x250B, tags=_STATUS)


FIGHTERS = (
    _fighter(Rect(14, 16, 104, 40), 52, 33, is_own=False),
    _fighter(Rect(14, 4, 104, 28), 52, 22, is_own=False),
    _fighter(Rect(2, 30, 92, 54), 40, 47, is_own=False),
    _fighter(Rect(136, 74, 226, 108), 174, 91, is_own=True),
    _fighter(Rect(136, 61, 226, 86), 175, 78, is_own=True),
    _fighter(Rect(148, 86, 238, 111), 187, 103, is_own=True),
)


_LEVEL_UP = tuple(
    Table(area, r"HP .*SPEED \+?\d+$", (Paint(Rect(202, area.top + 8, 203, area.bottom - 8), WHITE),))
    for area in (Rect(150, 62, 234, 160), Rect(150, 6, 234, 104))  # In a battle, and on the party's screen.
)
HOENN_TABLES = (*_LEVEL_UP, Table(Rect(6, 12, 90, 28), "^[^a-z]+$", centres=(48,)))
KANTO_TABLES = (*_LEVEL_UP, Table(Rect(0, 2, 184, 18), "^[^a-z]+$", centres=(52, 64, 84, 96)))
KANTO_SHEETS = tuple(
    Table(
        Rect(0, 0, 240, 160),
        "^(CONTROLS )?NEXT (BACK )?(?!BACK)",
        (_dot(2, 2, 0x01F8), _dot(120, 158, foot), Paint(Rect(48, 24, 240, 144), ink, 200)),
    )
    for foot, ink in ((0x014E, WHITE), (0x35AD, 0x318C))
)
"""The controls and the preface, before a new game. Their letters fade in, and count once they have their colour."""
HOENN_PARTY, KANTO_PARTY = ((_dot(2, 2, border), _dot(2, 100, border)) for border in (0x4665, 0x11AC))


def _party(border: tuple[Paint, ...], ground: int) -> list[Screen]:
    """For a single battle or none, a double one, and one beside a partner. Picking three of them adds a button."""
    left, right = Rect(8, 8, 88, 64), Rect(96, 8, 240, 32)
    arrangements = (
        ((_dot(40, 100, ground),), (left.moved(0, 16), *right.stacked(5))),
        ((_dot(160, 12, ground),), (*left.stacked(2), *(right.moved(0, y) for y in (8, 32, 64, 88)))),
        ((), (*left.stacked(2), *right.stacked(4, 32))),
    )
    two_buttons = Rect(184, 128, 240, 144).stacked(2)
    return [
        Screen(
            (*border, *signs, *words),
            Listing((*panels, *buttons), Mark.COLOUR, colour=0x7DC6, least=40, tags=_STATUS, has_icons=True),
        )
        for signs, panels in arrangements
        for words, buttons in (((Words(two_buttons[0], "CONFIRM"),), two_buttons), ((), (Rect(184, 134, 240, 154),)))
    ]


def _keyboard(bar: int) -> Screen:
    letters, columns = ("ABCDEF .", "GHIJKL ,", "MNOPQRS", "TUVWXYZ"), (38, 50, 62, 94, 106, 118, 130, 161)
    pages = (
        Keys((_dot(172, 140, 0x3EB8),), letters, columns),
        Keys((_dot(172, 140, 0x6A6E),), tuple(map(str.lower, letters)), columns),
        Keys((_dot(172, 140, 0x4AED),), (f"{digits[:5]} ", digits[5:], "!?♂♀/-", "…“”‘’"), tuple(range(38, 149, 22))),
    )
    entry, blanks = Rect(72, 49, 164, 65), Rect(72, 62, 164, 66)
    keyboard = Keyboard(
        pages, (88, 104, 120, 136), Rect(-6, -5, -5, -2), entry, blanks, Button.LEFT, (Button.START, Button.A)
    )
    hidden = _hidden(Rect(0, 0, 240, 16)), _hidden(Rect(0, 48, 240, 160))
    return Screen((_dot(2, 2, bar), _dot(100, 67, 0x737A)), keyboard, hidden)


STORAGE = (_dot(2, 140, 0x4A55), _dot(76, 140, 0x4A55), _dot(230, 2, 0x39CF))


def _storage() -> list[Screen]:
    name, glove = Rect(0, 86, 80, 132), (Rect(-9, -11, 9, 9),)
    blocks = Block(name), _hidden(Rect(80, 0, 240, 40))
    box = [Cell(column, row, 100 + 24 * column, 32 + 24 * row) for row in range(5) for column in range(6)]
    above = Cell(0, -1, 162, 12, "BOX TITLE"), Cell(0, -2, 120, 14, "PARTY POKéMON"), Cell(1, -2, 208, 14, "CLOSE BOX")
    party = [Cell(0, 0, 104, 52), *(Cell(0, row, 152, 24 * row - 20) for row in range(1, 6))]
    which_box = Listing((Rect(120, 72, 200, 104),), Mark.ALONE, scrolls=True, onward=Button.RIGHT)
    return [
        Screen((*STORAGE, _dot(130, 68, 0x7B6E), _dot(188, 68, 0x7B6E)), which_box, blocks),
        Screen(
            (*STORAGE, _dot(90, 20, 0x26B4)),
            Board((*party, Cell(0, 6, 152, 132, "CANCEL")), name, glove, 0x6F7E, 10),
            (*blocks, _hidden(Rect(128, 140, 176, 160))),
        ),
        Screen(STORAGE, Board((*box, *above), name, glove, 0x6F7E, 10), blocks),
    ]


def _fly_map(columns: range, rows: range, name: Rect, *towns: tuple[int, int]) -> Board:
    """A town is known by so many pixels of its icon's colour, or by the face of the player who stands on it."""
    cells = tuple(Cell(column, row, 8 * column, 8 * row) for row in rows for column in columns)
    corners = tuple(Rect(x, y, x + 4, y + 1) for x in (-2, 6) for y in (-2, 9))
    spots = tuple(Paint(Rect(0, 0, 8, 8), colour, least) for colour, least in (*towns, (0x7F12, 3)))
    return Board(cells, name, corners, WHITE, 16, spots)


def _titles(ground: int, saved_game: Rect) -> list[Screen]:
    """The menu before the game, with a saved game and without. All but the selected window are shaded."""
    row, signs = Rect(16, 8, 224, 24), (_dot(2, 2, ground), _dot(2, 150, ground))
    arrangements = {
        "^CONTINUE": (saved_game, *row.moved(0, saved_game.bottom + 8).stacked(3, 32)),
        "^NEW GAME": row.stacked(2, 32),
    }
    return [
        Screen((*signs, Words(row, first)), Listing(rows, Mark.COLOUR, colour=WHITE, least=600))
        for first, rows in arrangements.items()
    ]


MATCH_CALL = (_dot(2, 2, 0x7D04), _dot(236, 156, 0x1372))
RELEARNER = (Paint(Rect(0, 120, 20, 160)), Paint(Rect(10, 8, 130, 9), WHITE))
HOENN_BAG = (Paint(Rect(120, 10, 160, 11), 0x7F91), _dot(230, 12, 0x7F91))
HOENN_ITEM_PC = (Paint(Rect(130, 9, 160, 14), WHITE), Paint(Rect(10, 8, 104, 9), WHITE))


def _hoenn() -> list[Screen]:
    goods, description = _goods(Rect(112, 16, 240, 32), 8), Block(Rect(0, 104, 108, 152))
    overlays = Block(Rect(0, 88, 104, 104), "^IN BAG"), description
    pockets = ("ITEMS", "POKé BALLS", "TMs & HMs", "BERRIES", "KEY ITEMS")
    bag = [
        Screen(
            (Paint(Rect(42 + 8 * at, 27, 46 + 8 * at, 31), dot), *HOENN_BAG),
            replace(goods, pocket=pocket, pockets=pockets, rewrites=_MACHINES if "TM" in pocket else ()),
            overlays,
        )
        for at, pocket in enumerate(pockets)
        for dot in (0x7C00, 0x36DA)  # A boy's and a girl's.
    ]
    navigator = (_dot(2, 2, 0x1372), _dot(2, 26, 0x37B6))
    contacts = Listing(Rect(100, 8, 240, 24).stacked(8), Mark.COLOUR, colour=0x2E70, least=20, scrolls=True)
    options = Listing(Rect(0, 72, 88, 88).stacked(3), Mark.COLOUR, colour=0x4B14, least=20)
    buttons = _hidden(Rect(0, 144, 240, 160))
    moves = Listing(Rect(118, 32, 240, 48).stacked(5), Mark.COLOUR, colour=0x7D46, least=200)
    return [
        *bag,
        Screen(HOENN_BAG, goods, overlays),
        Screen((Paint(Rect(120, 10, 160, 11), 0x7F34),), goods, overlays),
        Screen(
            (Words(Rect(0, 8, 112, 24), "^(WITHDRAW|TOSS) ITEM$"), *HOENN_ITEM_PC),
            _goods(Rect(128, 16, 240, 32), 8),
            (description,),
        ),
        *_party(HOENN_PARTY, 0x674F),
        Screen(
            (_dot(84, 28, 0x281F), Words(Rect(0, 0, 100, 16), "BATTLE MOVES")),
            moves,
            (_hidden(Rect(80, 32, 118, 112)), Block(Rect(80, 120, 240, 152))),
        ),
        Screen((_dot(2, 2, 0x318C), Words(Rect(0, 144, 120, 160), "^FLY to")), _HOENN_MAP),
        Screen((*RELEARNER, Words(Rect(8, 8, 136, 24), "MOVES$")), _goods(Rect(152, 8, 240, 24), 6)),
        Screen(navigator, Listing(Rect(112, 30, 240, 34).stacked(24), Mark.OUTDENT)),
        Screen((*MATCH_CALL, Words(Rect(0, 72, 88, 88), "^CALL$")), options, (_hidden(Rect(96, 0, 240, 144)), buttons)),
        Screen(MATCH_CALL, contacts, (_hidden(Rect(0, 70, 96, 144)), buttons)),
        *_storage(),
        _keyboard(0x09DC),
        Screen(
            (_dot(2, 2, 0x1D66), _dot(236, 100, 0x1D66), Words(Rect(0, 120, 240, 152), "POKéMON")),
            Listing((Rect(0, 24, 240, 112),), Mark.ALONE, scrolls=True, onward=Button.RIGHT),
            (Block(Rect(0, 120, 240, 152)),),
        ),
        Screen((_dot(2, 2, 0x26D7), Words(Rect(184, 128, 240, 144), "CONFIRM")), _CLOCK),
        *_titles(0x465F, Rect(16, 8, 224, 56)),
    ]


_HOENN_MAP = _fly_map(range(1, 29), range(2, 17), Rect(128, 116, 240, 156), (0x7E98, 2))
_CLOCK = Listing((Rect(184, 128, 240, 144),), Mark.ALONE)


def _kanto() -> list[Screen]:
    goods = _goods(Rect(89, 8, 240, 24), 6)
    description = Block(Rect(36, 112, 180, 160))
    overlays = Block(Rect(0, 88, 96, 108), "^IN BAG"), Block(Rect(0, 0, 88, 40)), description
    frame = (_dot(234, 30, 0x7B2E), _dot(120, 4, 0x7B2E))
    left, right = (Paint(Rect(x, 62, x + 16, 82), SCROLL_ARROW[0], 20) for x in (0, 64))
    arrows = {"ITEMS": (right,), "KEY ITEMS": (left, right), "POKé BALLS": (left,)}
    # At the PC the title doesn't name the pocket, so arrows tell it. The one with both must be tried first.
    bag = [
        Screen((*frame, *arrows[pocket]), replace(goods, pocket=pocket, pockets=tuple(arrows)), overlays)
        for pocket in ("KEY ITEMS", "ITEMS", "POKé BALLS")
    ]
    moves = Listing(Rect(160, 18, 240, 46).stacked(5), Mark.COLOUR, colour=0x70E0, least=200)
    return [
        *bag,
        Screen(frame, goods, overlays),
        Screen((_dot(232, 30, 0x7EF0), _dot(120, 4, 0x7F74)), goods, overlays),
        Screen((_dot(234, 30, 0x533D), _dot(120, 4, 0x533D)), _goods(Rect(89, 8, 240, 24), 7), overlays),
        Screen(
            (_dot(234, 30, 0x7FF8), _dot(120, 4, 0x6399)),
            replace(_goods(Rect(80, 8, 240, 24), 5), rewrites=_MACHINES),
            (Block(Rect(32, 118, 170, 152), "selected"), Block(Rect(96, 96, 240, 160)), _hidden(Rect(0, 96, 96, 160))),
        ),
        Screen(
            (_dot(234, 30, 0x36BC), _dot(120, 4, 0x739D)),
            _goods(Rect(57, 8, 210, 24), 6),
            (_hidden(Rect(0, 0, 56, 48)), description),
        ),
        *_party(KANTO_PARTY, 0x26B4),
        Screen(
            (Words(Rect(0, 0, 100, 16), "^POKéMON INFO"),),
            blocks=(_hidden(Rect(120, 16, 164, 112)), _hidden(Rect(0, 104, 90, 114))),
        ),
        Screen(
            (_dot(100, 20, 0x66BD), Words(Rect(0, 0, 100, 16), "KNOWN MOVES")),
            moves,
            (Block(Rect(0, 96, 120, 160)), _hidden(Rect(120, 0, 160, 160)), _hidden(Rect(0, 32, 120, 96))),
        ),
        Screen(
            (_dot(2, 2, 0x09DC), _dot(2, 80, 0x6737), _dot(20, 80, WHITE)),
            _fly_map(range(4, 26), range(4, 19), Rect(24, 16, 144, 32), (0x7CE2, 5), (WHITE, 28)),
            (_hidden(Rect(0, 0, 240, 16)),),
        ),
        *_storage(),
        _keyboard(0x01F8),
        Screen((Words(Rect(0, 0, 240, 16), "TABLE OF CONTENTS|^POKéMON LIST|^SEARCH"),), is_by_hand=True),
        *_titles(0x2552, Rect(16, 8, 224, 88)),
    ]


HOENN_SCREENS, KANTO_SCREENS = tuple(_hoenn()), tuple(_kanto())
