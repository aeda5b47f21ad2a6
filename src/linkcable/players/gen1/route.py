"""The route: one text file to a chapter, one step to a line.

A line is a method of `Verbs` and its argument. `yellow:` or `red, blue:` before it limits it to those editions.
"""

from dataclasses import dataclass
from importlib.resources import files

from linkcable.players.gen1.journey import BlackedOut, Journey
from linkcable.players.gen1.verbs import Verbs

_FOLDER = files(__package__) / "chapters"
_FILES = {path.name[3:].removesuffix(".txt"): path for path in sorted(_FOLDER.iterdir(), key=lambda path: path.name)}
CHAPTERS = tuple(_FILES)

_MAX_BLACKOUTS = 25


@dataclass(frozen=True)
class Step:
    verb: str
    argument: str
    editions: tuple[str, ...]
    """Empty for all."""


def read_chapter(name: str, edition: str) -> list[Step]:
    lines = (line.partition("#")[0].strip() for line in _FILES[name].read_text(encoding="utf-8").splitlines())
    steps = [_parse(line) for line in lines if line]
    return [step for step in steps if not step.editions or edition in step.editions]


def follow(chapter: list[Step], journey: Journey) -> None:
    """After a black-out, walk back and take the step again, or start again from the chapter's `commit`."""
    table, verbs = journey.table, Verbs(journey)
    index, restart, place, lost = 0, 0, "", False
    limit = table.blackouts + _MAX_BLACKOUTS
    while index < len(chapter):
        if table.blackouts > limit:
            raise table.stuck("Too many black-outs")
        try:
            if lost:
                journey.hurry(f"to {place}")
                lost = False
            if not journey.committed:
                restart, place = index, table.last.place
            getattr(verbs, chapter[index].verb)(chapter[index].argument)
            index += 1
        except BlackedOut:
            index, lost, journey.committed = restart, True, False


def _parse(line: str) -> Step:
    editions, colon, rest = line.partition(":")
    limited = bool(colon) and editions.split(",")[0] in ("red", "blue", "yellow")
    verb, _, argument = (rest.strip() if limited else line).partition(" ")
    return Step(verb, argument.strip(), tuple(editions.replace(",", " ").split()) if limited else ())
