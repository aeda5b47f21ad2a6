"""The screens on which a name or a number is entered."""

import datetime
import string

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gameboy.keyboard import towards, typable
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen2.controls.pad import Gen2Pad
from linkcable.games.pokemon.ports import Refused

MOST_MONEY = 999_999

_COLUMNS, _BOX_NAME, _MAX_CURSOR_MOVES = 9, 4, 20
_CURSOR_COLUMN, _CURSOR_ROW = 12, 13
_UPPER, _LOWER = string.ascii_uppercase + " ", string.ascii_lowercase + " "
_KEYS = (_UPPER + "-?!/.,", _LOWER + "×():;[]")
_BOX_KEYS = (_UPPER + "×():;[]\0\0-?!♂♀/.,&", _LOWER + "\0" * 8 + string.digits)
"""In upper and lower case. A key that is no single character is left out."""
_LEAP = 10


def type_name(pad: Gen2Pad, name: str) -> None:
    """Replace whatever is typed with this name, and confirm it."""
    byte, ram = pad.memory.byte, pad.memory.ram
    cases = _BOX_KEYS if byte(ram.name_kind) == _BOX_NAME else _KEYS
    signs = "".join(key for key in "".join(cases) if not key.isalpha() and key not in " \0")
    name = typable(name, byte(ram.longest_name), "".join(cases), signs)
    for _ in range(byte(ram.name_length)):
        pad.tap(Button.B)
    for letter in name:
        if letter not in cases[byte(ram.lower_case) & 1]:
            pad.tap(Button.SELECT)
        _move_to(pad, divmod(cases[byte(ram.lower_case) & 1].index(letter), _COLUMNS))
        pad.tap(Button.A)
    pad.tap(Button.START)
    _confirm(pad)


def _move_to(pad: Gen2Pad, key: tuple[int, int]) -> None:
    memory = pad.memory
    cursor = memory.bits(memory.ram.name_cursor, 2)
    for _ in range(_MAX_CURSOR_MOVES):
        if not (button := towards((memory.byte(cursor + _CURSOR_ROW), memory.byte(cursor + _CURSOR_COLUMN)), key)):
            return
        pad.tap(button)


def set_time(pad: Gen2Pad, time: datetime.time) -> None:
    """The hour, then the minutes. The game asks whether each is right, and YES is the first answer."""
    ram, rom = pad.memory.ram, pad.memory.tables.rom
    for loop, dial, value, count in (
        (rom.hour_loop, ram.hour_dial, time.hour, 24),
        (rom.minute_loop, ram.minute_dial, time.minute, 60),
    ):
        if pad.waits.loop() is loop:
            _turn(pad, dial, value, count)
            _confirm(pad)
            _confirm(pad)


def set_quantity(pad: Gen2Pad, quantity: int) -> None:
    memory, ram = pad.memory, pad.memory.ram
    if pad.waiting is not Wait.QUANTITY:
        raise Refused
    if pad.waits.loop() is memory.tables.rom.bank_loop:
        _set_amount(pad, quantity)
    else:
        for _ in range((quantity - memory.byte(ram.quantity)) // _LEAP):
            pad.tap(Button.RIGHT)
        _turn(pad, ram.quantity, quantity, memory.byte(ram.most_quantity))
    _confirm(pad)


def _set_amount(pad: Gen2Pad, amount: int) -> None:
    """At the bank, a cursor picks the digit that UP and DOWN change."""
    memory, ram, digits = pad.memory, pad.memory.ram, len(str(MOST_MONEY))
    for _ in range(digits * _MAX_CURSOR_MOVES):
        now, wanted = f"{memory.number(ram.bank_amount, 3):0{digits}}", f"{amount:0{digits}}"
        place = next((at for at in range(digits) if now[at] != wanted[at]), None)
        if place is None:
            return
        sideways = towards((0, memory.byte(ram.bank_digit)), (0, place))
        pad.tap(sideways or (Button.UP if wanted[place] > now[place] else Button.DOWN))


def _turn(pad: Gen2Pad, dial: int, value: int, count: int) -> None:
    """The number wraps round."""
    for _ in range(count):
        ahead = (value - pad.memory.byte(dial)) % count
        if not ahead:
            return
        pad.tap(Button.UP if ahead <= count // 2 else Button.DOWN)


def _confirm(pad: Gen2Pad) -> None:
    pad.transcript.drop_question()
    pad.tap(Button.A)
    pad.advance()
