"""Compares what the replies told with what the game printed."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from linkcable.games.pokemon.prompts import Asks

from .evidence import Evidence

_SIGNS = str.maketrans("0", "O")
_KEPT_CHARACTERS = 400
_MACHINE = re.compile(r"[TH]M\d+")
_ASIDE = re.compile(r"^\(On the phone.*|^.*\bWT .*?lbs?\.?")
"""The caller's name and the heading of a Pokédex entry are no messages."""
_PIECE, _MOST = 10, 0.7
_NOT_PRINTED = re.compile(r"(MAX\. )?HP \+?\d+, |ATTACK \d+, |\(braille")
"""A level-up's table and braille, which the profiles don't read, are not checked."""
_HANGING_UP = "Click"
"""The second generation's profile leaves it out."""


def squeezed(text: str) -> str:
    """Letters and digits only. A nought and an O have the same ink."""
    return re.sub(r"[^A-Za-z1-9]", "", unicodedata.normalize("NFKD", text).translate(_SIGNS))


def is_same_label(told: str, true: str) -> bool:
    """A reply may add a price or a level to a label, and memory a move's name to a TM's."""
    if machine := _MACHINE.match(true):
        return any(is_same_label(told, f" {part}") for part in (machine[0], true[machine.end() :]))
    one, other = (squeezed(label).upper() for label in (told, true))
    return bool(one and other) and (other in one or one in other)


class Script:
    """Every message must be told once and in order, by the time that the player is free again."""

    def __init__(self) -> None:
        self._untold = ""
        self._shown: list[str] = []
        """Text of the last calls that appeared all at once, and so passed no printer."""
        self._described: list[str] = []
        """What replies have given as being on the screen, since the last told message."""

    def faults(self, evidence: Evidence) -> Iterator[str]:
        self._untold += "".join(squeezed(_ASIDE.sub("", text)) for text in evidence.messages)
        facts = (evidence.before, *(press.facts for press in evidence.presses), evidence.after)
        self._shown = [*self._shown[-1:], *(squeezed(one.box) for one in facts)]
        self._described.append(squeezed(evidence.reply.view))
        last = ""
        for message in evidence.reply.transcript:
            words = "" if _NOT_PRINTED.match(message) else squeezed(message)
            skipped = self._untold.partition(words)[0] if words else ""
            if words in self._untold and (self._was_described(skipped) or not self._is_instant(words)):
                lost, _, self._untold = self._untold.partition(words) if words else ("", "", self._untold)
                yield from self._lost(lost)
            elif words == last or not self._is_instant(words):
                yield f"text: {message!r} was not printed; next is {self._untold[:60]!r}"
                if self._untold[:6] == words[:6] or self._untold[: len(words)][-6:] == words[-6:]:
                    self._untold = self._untold[len(words) :]
            last = words
        if evidence.after.asks is Asks.STEP:
            lost, self._untold = self._untold, ""
            yield from self._lost(lost)
            self._described = []

    def _is_instant(self, words: str) -> bool:
        return words == _HANGING_UP or any(words in shown for shown in self._shown)

    def _was_described(self, words: str) -> bool:
        """A sheet such as a Pokédex entry is given in another order than memory has it."""
        pieces = textwrap.wrap(words, _PIECE)
        return sum(any(piece in view for view in self._described) for piece in pieces) >= _MOST * len(pieces)

    def _lost(self, words: str) -> Iterator[str]:
        if not self._was_described(words):
            yield f"text: {words[:_KEPT_CHARACTERS]!r} was not told"
