"""The games' character set."""

import string
from collections.abc import Sequence

from linkcable.games.pokemon.gameboy.text import Charset

_RUNS: dict[int, Sequence[str]] = {
    0x54: ["POKé"],
    0x6D: ":",
    0x70: "\u2018\u2019“”·…",
    0x7F: " " + string.ascii_uppercase + "():;[]" + string.ascii_lowercase + "é",
    0xBB: ["'d", "'l", "'s", "'t", "'v"],
    0xE0: ["'", "PK", "MN", "-", "'r", "'m", "?", "!", "."],
    0xEC: "▷▶▼♂$×./,♀" + string.digits,
}
CHARSET = Charset(_RUNS)
CHARACTERS, decode = CHARSET.characters, CHARSET.decode
