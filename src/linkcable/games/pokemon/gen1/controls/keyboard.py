"""Typing on the naming screen."""

import string

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gameboy.dialogue import LONGEST_FOR_A_PERSON, LONGEST_FOR_A_POKEMON
from linkcable.games.pokemon.gameboy.keyboard import towards, typable
from linkcable.games.pokemon.gameboy.screen import WIDTH
from linkcable.games.pokemon.gameboy.text import END
from linkcable.games.pokemon.gen1.controls.pad import Gen1Pad

_COLUMNS, _FIRST_ROW = 9, 5
# The two keys after the brackets, PK and MN, and the last one, END, have no character.
_KEYS = string.ascii_uppercase + " ×():;[]\0\0-?!♂♀/.,"
_POKEMON_NAME = 2
_MAX_CURSOR_MOVES = 20


def longest_name(pad: Gen1Pad) -> int:
    pokemon = pad.memory.byte(pad.memory.ram.name_kind) >= _POKEMON_NAME
    return LONGEST_FOR_A_POKEMON if pokemon else LONGEST_FOR_A_PERSON


def type_name(pad: Gen1Pad, name: str) -> None:
    """Replace whatever is typed with this name, and confirm it."""
    memory, longest = pad.memory, longest_name(pad)
    name = typable(name, longest, _KEYS + string.ascii_lowercase, "×():;[]-?!♂♀/.,")
    for _ in range(longest):
        if memory.read(memory.ram.typed_name, 1) != bytes([END]):
            pad.tap(Button.B)
    for letter in name:
        if letter.isalpha() and letter.islower() != bool(memory.byte(memory.ram.lower_case)):
            pad.tap(Button.SELECT)
        _move_to(pad, *divmod(_KEYS.index(letter.upper()), _COLUMNS))
        pad.tap(Button.A)
    pad.tap(Button.START)
    pad.advance()


def _move_to(pad: Gen1Pad, row: int, column: int) -> None:
    memory = pad.memory
    for _ in range(_MAX_CURSOR_MOVES):
        y, x = divmod(memory.bits(memory.ram.cursor_tile, 2) - memory.ram.screen, WIDTH)
        if not (button := towards(((y - _FIRST_ROW) // 2, x // 2), (row, column))):
            return
        pad.tap(button)
