"""The route: one text file to a chapter, one step to a line.

A line is a verb of `Traveller` and its argument. `yellow:` or `red, blue:` before it limits it to those editions.
"""

from dataclasses import dataclass
from importlib.resources import files

_FOLDER = files(__package__) / "chapters"
_FILES = {path.name[3:].removesuffix(".txt"): path for path in sorted(_FOLDER.iterdir(), key=lambda path: path.name)}
CHAPTERS = tuple(_FILES)


@dataclass(frozen=True)
class Step:
    verb: str
    argument: str
    editions: tuple[str, ...]
    """Empty for all."""

    def __str__(self) -> str:
        return f"{self.verb} {self.argument}".strip()


def read_chapter(name: str) -> list[Step]:
    lines = (line.partition("#")[0].strip() for line in _FILES[name].read_text(encoding="utf-8").splitlines())
    return [_parse(line) for line in lines if line]


def _parse(line: str) -> Step:
    editions, colon, rest = line.partition(":")
    limited = bool(colon) and editions.split(",")[0] in ("red", "blue", "yellow")
    verb, _, argument = (rest.strip() if limited else line).partition(" ")
    return Step(verb, argument.strip(), tuple(editions.replace(",", " ").split()) if limited else ())
