"""Reading ahead in the scripts of people and maps, as far as their commands are plain ones."""

from collections.abc import Callable, Iterator
from enum import IntEnum

from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gen2.cartridge.tables import Tables


class Op(IntEnum):
    """Commands, by Crystal's numbers."""

    CALL = 0x00
    JUMP = 0x03
    IF_EQUAL = 0x06
    IF_NOT_EQUAL = 0x07
    IF_FALSE = 0x08
    IF_TRUE = 0x09
    COMMON_SCRIPT = 0x0C
    READ_VARIABLE = 0x1C
    GIVE_ITEM = 0x1F
    CHECK_MONEY = 0x24
    CHECK_TIME = 0x2B
    CHECK_EVENT = 0x31
    CHECK_FLAG = 0x34
    CHANGE_BLOCK = 0x7A
    SHOP = 0x94
    ELEVATOR = 0x95


_ONLY_IN_CRYSTAL = 0x52
_ARGUMENT_BYTES: dict[int, int] = {
    **dict.fromkeys((0x47, 0x49, 0x50, 0x54, 0x55, 0x59, 0x6B), 0),  # Text boxes, menus, and facing the player.
    **dict.fromkeys((Op.READ_VARIABLE, Op.CHECK_TIME), 1),
    **dict.fromkeys((Op.CALL, Op.JUMP, Op.IF_FALSE, Op.IF_TRUE, Op.COMMON_SCRIPT, Op.GIVE_ITEM, Op.ELEVATOR), 2),
    **dict.fromkeys((Op.CHECK_EVENT, Op.CHECK_FLAG, 0x0F, 0x4C, 0x4F), 2),  # And a routine, a text or a menu.
    **dict.fromkeys((Op.IF_EQUAL, Op.IF_NOT_EQUAL, Op.CHANGE_BLOCK, Op.SHOP), 3),
    Op.CHECK_MONEY: 4,
}
_QUESTIONS = (Op.READ_VARIABLE, Op.CHECK_TIME, Op.CHECK_EVENT, Op.CHECK_FLAG)
_BRANCHES = (Op.CALL, Op.IF_EQUAL, Op.IF_NOT_EQUAL, Op.IF_FALSE, Op.IF_TRUE)

Answer = Callable[[int, int], int]
"""What a command that asks about the game would get now, given the command and its argument."""


def commands(tables: Tables, start: Far, answer: Answer | None = None) -> Iterator[tuple[int, bytes]]:
    """Each command with its arguments: along the way that `answer` decides, or without it along every way."""
    ways, seen, value = [start], set[Far](), 0
    while ways:
        at = ways.pop()
        code = int.from_bytes(tables.read(at, 1) or b"\xff")
        code += code >= _ONLY_IN_CRYSTAL and not tables.rom.is_crystal
        if at in seen or code not in _ARGUMENT_BYTES:
            continue
        seen.add(at)
        data = tables.read(at.plus(1), _ARGUMENT_BYTES[code])
        yield code, data
        onward, target = at.plus(1 + len(data)), Far(at.bank, int.from_bytes(data[-2:], "little"))
        if answer and code in _QUESTIONS:
            value = answer(code, int.from_bytes(data, "little"))
        if code == Op.JUMP:
            ways.append(target)
        elif code in _BRANCHES and (not answer or code == Op.CALL):
            ways += [onward, target]
        elif code in _BRANCHES:
            is_equal = value == (data[0] if code in (Op.IF_EQUAL, Op.IF_NOT_EQUAL) else 0)
            ways.append(target if is_equal == (code in (Op.IF_EQUAL, Op.IF_FALSE)) else onward)
        elif code != Op.COMMON_SCRIPT:
            ways.append(onward)
