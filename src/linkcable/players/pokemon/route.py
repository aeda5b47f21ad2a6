"""Reads a route: a folder in `routes/` with a `route.toml` (see `settings.py`) and a text file for each chapter.

Chapters are named like `02-boulder-badge.txt`, and are played in the order of their numbers. A line is one step:

    walk to Pewter Gym          # A verb and its argument. A comment starts with #.
    red, blue: talk 7,3         # Only in these editions.
    include heal                # The steps of heal.txt, in the same folder.
    train 10                    # A few verbs take the lines indented below them.
        hunt right 2, left 2
"""

import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from linkcable.players.pokemon.assisted.johto import JohtoVerbs
from linkcable.players.pokemon.assisted.kanto import KantoVerbs
from linkcable.players.pokemon.assisted.verbs import AssistedVerbs
from linkcable.players.pokemon.settings import RouteSettings
from linkcable.players.pokemon.steps import RouteStep
from linkcable.players.pokemon.vision.verbs import VisionVerbs

_ROUTES = Path(__file__).with_name("routes")
_VERB_SETS: dict[tuple[str, str], type[AssistedVerbs | VisionVerbs]] = {
    ("assisted", ""): AssistedVerbs,
    ("assisted", "kanto"): KantoVerbs,
    ("assisted", "johto"): JohtoVerbs,
    ("vision", ""): VisionVerbs,
}
"""By a route's `mode` and `extra_verbs`."""
_LINE = re.compile(r"(?:(?P<editions>\w+(?:, *\w+)*): *)?(?P<verb>\S+)\s*(?P<argument>.*)")


class BadRoute(ValueError):
    """A mistake in a route's files, or a route or chapter that doesn't exist."""


class ScriptedRoute:
    """Reads all its files at once, so that a mistake shows before the first call is made."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        file = folder / "route.toml"
        try:
            self.settings = RouteSettings(**tomllib.loads(file.read_text(encoding="utf-8-sig")))
        except (OSError, ValueError) as error:
            raise BadRoute(f"{file}: {error}") from error
        mode, extra = self.settings.mode, self.settings.extra_verbs
        if (mode, extra) not in _VERB_SETS:
            raise BadRoute(f"{file}: {mode} mode has no extra verbs {extra!r}. Add the set to {__name__}.")
        self.verbs = _VERB_SETS[mode, extra]
        self._chapters = {path.stem[3:]: self._read(path) for path in sorted(folder.glob("[0-9][0-9]-*.txt"))}
        self.chapters = tuple(self._chapters)

    def between(self, after: str | None, until: str | None) -> tuple[str, ...]:
        """The chapters that follow `after`, up to and including `until`. None leaves that end open."""
        return self.chapters[self._index(after) + 1 if after else 0 : self._index(until) + 1 if until else None]

    def steps(self, chapter: str, edition: str = "") -> tuple[RouteStep, ...]:
        """A chapter's steps, without those that are for other editions."""
        self._index(chapter)
        return _for_edition(self._chapters[chapter], edition)

    def parse(self, text: str, edition: str = "") -> tuple[RouteStep, ...]:
        """Like `steps`, for lines that are in no file."""
        return _for_edition(self._parse(text, "The text", ()), edition)

    def _index(self, chapter: str) -> int:
        if chapter not in self.chapters:
            raise BadRoute(f"No chapter {chapter!r}. There are: {', '.join(self.chapters)}.")
        return self.chapters.index(chapter)

    def _read(self, file: Path, reading: tuple[Path, ...] = ()) -> list[RouteStep]:
        return self._parse(file.read_text(encoding="utf-8-sig"), str(file), (*reading, file))

    def _parse(self, text: str, source: str, reading: tuple[Path, ...]) -> list[RouteStep]:
        """`reading` has the files whose `include` lines led here."""
        steps: list[RouteStep] = []
        for where, is_indented, step in self._lines(text, source):
            new = self._include(step, where, reading) if step.verb == "include" else [step]
            if not is_indented:
                steps += new
            elif any(self.verbs.takes_block(inner.verb) for inner in new):
                raise BadRoute(f"{where}: one indented block can't hold another.")
            elif steps and self.verbs.takes_block(steps[-1].verb):
                steps[-1] = replace(steps[-1], block=(*steps[-1].block, *new))
            else:
                raise BadRoute(f"{where}: the line is indented, but the step above it takes no indented lines.")
        return steps

    def _lines(self, text: str, source: str) -> Iterator[tuple[str, bool, RouteStep]]:
        """For each line with a step: its place for an error message, whether it is indented, and the step."""
        verbs, known = ["include", *self.verbs.names()], [edition.lower() for edition in self.settings.editions]
        for number, line in enumerate(text.splitlines(), 1):
            if not (found := _LINE.fullmatch(line.partition("#")[0].strip())):
                continue
            where, editions = f"{source}, line {number}", tuple(re.findall(r"\w+", found["editions"] or ""))
            if unknown := [edition for edition in editions if edition not in known]:
                raise BadRoute(f"{where}: no edition {unknown[0]!r}. There are: {', '.join(known)}.")
            if found["verb"] not in verbs:
                raise BadRoute(f"{where}: no verb {found['verb']!r}. There are: {', '.join(sorted(verbs))}.")
            yield where, line[0].isspace(), RouteStep(found["verb"], found["argument"], editions)

    def _include(self, step: RouteStep, where: str, reading: tuple[Path, ...]) -> list[RouteStep]:
        file = self._folder / f"{step.argument}.txt"
        if not file.is_file():
            raise BadRoute(f"{where}: there is no file {file} to include.")
        if file in reading:
            raise BadRoute(f"{where}: {file.name} would include itself.")
        if step.editions:
            raise BadRoute(f"{where}: an include can't be limited to editions. Limit the lines of {file.name}.")
        return self._read(file, reading)


def shipped_routes() -> list[str]:
    return sorted(file.parent.name for file in _ROUTES.glob("*/route.toml"))


@cache
def load_route(name: str) -> ScriptedRoute:
    """The route in `routes/<name>`."""
    if name not in shipped_routes():
        raise BadRoute(f"No route {name!r}. There are: {', '.join(shipped_routes())}.")
    return ScriptedRoute(_ROUTES / name)


def _for_edition(steps: Iterable[RouteStep], edition: str) -> tuple[RouteStep, ...]:
    kept = (step for step in steps if not step.editions or edition in step.editions)
    return tuple(replace(step, block=_for_edition(step.block, edition)) for step in kept)
