"""The character codes of the third generation's English games."""

import re
from string import ascii_lowercase, ascii_uppercase, digits

END = 0xFF
_RUNS = {
    0xBB: ascii_uppercase + ascii_lowercase + "▶:",
    0xA1: digits + "!?.-·…“”‘’♂♀¥,×/",
    0x1B: "é",
    0x2D: "&+",
    0x34: ("Lv", "=", ";"),
    0x53: ("PK", "MN"),
    0x5B: "%()",
    0x79: "↑↓←→",
    0x85: "<>",
    0x100: ("↑", "↓", "←", "→", "+", "Lv", "PP", "ID", "No", "_"),
}
CHARACTERS = {first + offset: text for first, run in _RUNS.items() for offset, text in enumerate(run)}
"""Codes from 0x100 on are the extra symbols, which strings reach through an escape."""
POKEBLOCK = dict(enumerate(("PO", "Ké", "BL", "OC", "K"), start=0x55))
"""One word squeezed into five glyphs, which the small fonts lack."""

_BUTTON, _SYMBOL, _CONTROL = 0xF8, 0xF9, 0xFC
_BREAKS = (0xFA, 0xFB, 0xFE)
_SPACING_CONTROLS = (0x0D, 0x0F, 0x11, 0x12, 0x13)
_BUTTONS = ("A", "B", "L", "R", "START", "SELECT", "UP", "DOWN", "LEFT", "RIGHT", "UP/DOWN", "LEFT/RIGHT", "D-PAD")
_TOKEN = re.compile(
    rb"\xfc(?:\x04...|[\x0b\x10]..|[\x01-\x03\x05\x06\x08\x0c-\x0e\x11-\x14].|.)|[\xf7-\xf9\xfd].|[^\xff]", re.DOTALL
)
"""A character, or a control code with its arguments."""
_STRING = re.compile(b"(?:" + _TOKEN.pattern + b")*+", re.DOTALL)
_AS_TYPED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "¥": "$"})
_LETTERS = CHARACTERS | POKEBLOCK


def decode(data: bytes) -> str:
    """A name, which has no control codes."""
    return "".join(CHARACTERS.get(code, " ") for code in data.partition(bytes([END]))[0]).strip()


def up_to_end(data: bytes) -> bytes:
    """The string with which these bytes begin."""
    found = _STRING.match(data)
    return found[0] if found else b""


def plain(data: bytes) -> str:
    """Any string on one line, with the quotes and the money sign of a keyboard."""
    text = "".join(map(_spell, _TOKEN.findall(up_to_end(data))))
    return as_typed(" ".join(re.sub(r"(?<=\w-)\n", "", text).split()))


def as_typed(text: str) -> str:
    return text.translate(_AS_TYPED)


def _spell(token: bytes) -> str:
    code, *arguments = token
    if not arguments:
        return "\n" if code in _BREAKS else _LETTERS.get(code, " ")
    if code == _SYMBOL:
        return CHARACTERS.get(0x100 + arguments[0], " ")
    if code == _BUTTON:
        return _BUTTONS[arguments[0] % len(_BUTTONS)]
    return " " if code == _CONTROL and arguments[0] in _SPACING_CONTROLS else ""
