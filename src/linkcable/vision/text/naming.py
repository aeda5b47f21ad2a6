"""A menu's labels, and which of them a model's words name."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field

_NUMBER = re.compile(r"^(No|[TH]M)?\d+ (?=\D)")
_DETAILS = re.compile(r" (?:[¥×]|Lv ?\d|\d+/\d|PP ?\d)")
_ANSWERS = ("YES", "NO")


@dataclass(frozen=True)
class Label:
    text: str
    row: int
    column: int
    parts: tuple[str, ...] = field(default=(), compare=False)
    """The pieces of text that it was put together from."""

    @property
    def name(self) -> str:
        """Its text without a count, price, level or health."""
        return _DETAILS.split(self.text)[0]


def named(labels: Iterable[Label], wanted: str) -> list[Label]:
    """The labels that have just this name, whatever its case, accents and punctuation."""
    name = plain(wanted)
    return [label for label in labels if name and name in _names(label)]


def begun(labels: Iterable[Label], wanted: str) -> list[Label]:
    """The labels that begin so. An answer to a question is never short for something else."""
    name = plain(wanted)
    if not name or name in _ANSWERS:
        return named(labels, wanted)
    return [label for label in labels if any(one.startswith(name) for one in _names(label))]


def begins_with_words(label: Label, wanted: str) -> bool:
    words = label.text.split()
    return any(plain("".join(words[:count])) == plain(wanted) for count in range(1, len(words)))


def _names(label: Label) -> set[str]:
    """A label also goes by its number alone, by what is left without that, and by each of its pieces."""
    names = {label.text, label.name, _NUMBER.sub("", label.text), _NUMBER.sub("", label.name)}
    if (number := _NUMBER.match(label.text)) and number[1]:
        names |= {number[0], number[0].replace("0", "", 1) if number[0][2] == "0" else ""}
    names |= {part for part in label.parts if part[0].isalpha() and not _DETAILS.match(f" {part}")}
    return set(map(plain, names)) - {""}


def plain(text: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text).upper() if c.isalnum() or c in "♂♀")
    return letters.replace("0", "O").replace("PKMN", "POKEMON")
