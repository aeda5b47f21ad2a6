"""Typing a name."""

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.text import CHARACTERS, END, as_typed
from linkcable.games.pokemon.ports import Refused

LONGEST_FOR_A_PERSON, LONGEST_FOR_A_POKEMON = 7, 10

_TYPED, _PAGE, _CURSOR_SPRITE, _TEMPLATE = 0x1800, 0x1E22, 0x1E23, 0x1E28
_SPRITE_BYTES, _SPRITE_VARIABLES = 0x44, 0x2E
_PAGES = (2, 1, 0)
"""The number on the screen of each keyboard in the cartridge: small letters, capitals, symbols."""
_ROWS, _COLUMNS = 4, 8
_MAX_PRESSES = 40
_FRAME_COUNTER, _SHUFFLE_FRAMES = 0x24, 61


def longest_name(pad: Gen3Pad) -> int:
    return pad.bus.u8(pad.bus.u32(pad.bus.pointer("sNamingScreen") + _TEMPLATE) + 1)


def type_name(pad: Gen3Pad, name: str) -> None:
    keys, longest = _keys(pad), longest_name(pad)
    letters = name.replace("’", "'")
    if missing := sorted(set(letters) - set(keys)):
        others = "".join(key for key in keys if not key.isalnum() and key != " ")
        raise WrongCall(f"The keyboard has no {' '.join(missing[:10])}. It has letters, digits, spaces and {others}")
    if len(letters) > longest:
        raise WrongCall(f"That name has {len(letters)} characters, and the game takes {longest}. Give a shorter one.")
    screen = pad.bus.pointer("sNamingScreen")
    if not pad.memory.playing:
        # The game seeds its random numbers with the time spent here, which would undo any idle frames before it.
        pad.rest(pad.bus.u32(pad.bus.symbols["gMain"] + _FRAME_COUNTER) % _SHUFFLE_FRAMES)
    for _ in pad.bus.read(screen + _TYPED, longest).partition(bytes([END]))[0]:
        pad.tap(Button.B)
    for letter in letters:
        _go_to(pad, screen, *keys[letter])
        pad.tap(Button.A)
    pad.tap(Button.START)
    pad.tap(Button.A)
    pad.advance()


def _keys(pad: Gen3Pad) -> dict[str, tuple[int, int, int]]:
    """The page, column and row of each character."""
    codes = pad.bus.read(pad.bus.symbols["sKeyboardChars"], len(_PAGES) * _ROWS * _COLUMNS)
    keys: dict[str, tuple[int, int, int]] = {}
    for index, code in enumerate(codes):
        (page, row), column = divmod(index // _COLUMNS, _ROWS), index % _COLUMNS
        character = CHARACTERS.get(code, " ")
        keys.setdefault(character if character == "‘" else as_typed(character), (_PAGES[page], column, row))
    return keys


def _go_to(pad: Gen3Pad, screen: int, page: int, column: int, row: int) -> None:
    bus = pad.bus
    sprite = bus.symbols["gSprites"] + _SPRITE_BYTES * bus.u8(screen + _CURSOR_SPRITE) + _SPRITE_VARIABLES
    for _ in range(_MAX_PRESSES):
        x, y = bus.unpack("hh", sprite)
        if bus.u8(screen + _PAGE) != page:
            pad.tap(Button.SELECT)
        elif x != column:
            pad.nudge(Button.RIGHT if column > x else Button.LEFT)
        elif y != row:
            pad.nudge(Button.DOWN if row > y else Button.UP)
        else:
            return
    raise Refused
