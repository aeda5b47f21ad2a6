"""Joining lines of text that may break in the middle of a word."""

import re

from linkcable.games.pokemon.gameboy.text import Charset

_BROKEN = re.compile(r"([^\W\d]+)-$")
_FIRST_WORD = re.compile(r"[^\W\d]+")
_PARTICIPLE = re.compile(r"[a-z]{4,}ing|[a-z]{6,}ed")
_FIRST_LETTER_CODE = 0x7F


class Hyphens:
    """The games mark a broken word and a compound alike, so the cartridge's other text serves as the dictionary."""

    def __init__(self, data: bytes, charset: Charset) -> None:
        self._data = data
        self._codes = {sign: code for code, sign in charset.characters.items() if code >= _FIRST_LETTER_CODE}
        in_a_word = bytes(code for sign, code in self._codes.items() if sign.isalpha() or sign == "-")
        self._word_ends = b"(?![" + re.escape(in_a_word) + b"])"

    def join(self, text: str, line: str) -> str:
        head, tail = _BROKEN.search(text), _FIRST_WORD.match(line)
        if not head:
            return f"{text} {line}".strip()
        return text + line if not tail or self._is_compound(head[1], tail[0]) else text[:-1] + line

    def _is_compound(self, head: str, tail: str) -> bool:
        if self._has(f"{head}-{tail}"):
            return True
        if self._has(head + tail):
            return False
        is_a_word = bool(_PARTICIPLE.fullmatch(tail)) or self._has(f" {tail.lower()}")
        return self._has(f"-{tail}") or (is_a_word and self._has(f" {head.lower()}"))

    def _has(self, ending: str) -> bool:
        if not self._codes.keys() >= set(ending):
            return False
        return bool(re.search(re.escape(bytes(map(self._codes.__getitem__, ending))) + self._word_ends, self._data))
