"""The games' character set."""

import string

from linkcable.games.pokemon.gameboy.text import Charset

LETTERS = {
    0x80: string.ascii_uppercase + "():;[]" + string.ascii_lowercase,
    0xD0: ("'d", "'l", "'m", "'r", "'s", "'t", "'v"),
    0xE0: ("'", "PK", "MN", "-"),
    0xE6: "?!.&é",
}
"""With the signs and digits that follow them, these are the font's."""
SYMBOLS = {0x70: ("PO", "Ké", "“", "”", "·", "…")}

_IN_NAMES_ONLY = {0x1F: " ", 0x24: ["POKé"], 0x4A: ["PKMN"], 0x54: ["POKé"], 0x5D: ["TRAINER", "ROCKET"], 0x6D: ":"}
CHARSET = Charset({**_IN_NAMES_ONLY, **SYMBOLS, **LETTERS, 0x7F: " ", 0xEC: "▷▶▼♂$×./,♀" + string.digits})
decode = CHARSET.decode
