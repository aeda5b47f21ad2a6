"""Follows the route, and reacts to what the replies say. It never looks at anything else."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Any, Protocol

from linkcable.players.emerald.fighter import Fighter
from linkcable.players.emerald.steps import Enter, Press, Read, Step, Talk, Train, Walk

_PATIENCE = 30
_WALKED = re.compile(r"^Walked (.*?)\.", re.MULTILINE)
_TILES = re.compile(r"(?:up|down|left|right) (?:about )?(\d+)")
_MORE_TEXT = re.compile(r"more text|process_dialogue\(\) reads on")
_CHOICE = re.compile(r"^Choice: (.*)", re.MULTILINE)


class Lost(Exception):
    """The game did something that the route doesn't provide for."""


class _Reply(Protocol):
    @property
    def text(self) -> str: ...


class _Client(Protocol):
    def call(self, tool: str, /, **arguments: Any) -> _Reply: ...


class Player:
    def __init__(self, client: _Client) -> None:
        self._client = client
        self._fighter = Fighter()
        self._reply = ""

    def play(self, route: Mapping[str, Iterable[Step]], until: str | None = None, *, resume: bool = False) -> None:
        """Play up to and with the chapter `until`. With `resume`, start after the one that the journal names."""
        note = re.search(r"Finished: ([\w-]+)\. Level (\d+)\.", self._call("read_journal")) if resume else None
        names = list(route)
        start = names.index(note[1]) + 1 if note else 0
        self._fighter.level = int(note[2]) if note else self._fighter.level
        for name in names[start : names.index(until) + 1 if until else None]:
            self.follow(route[name])
            self._call("write_journal", content=f"Finished: {name}. Level {self._fighter.level}.")

    def follow(self, steps: Iterable[Step]) -> None:
        for step in steps:
            match step:
                case Walk(path):
                    self._walk(path, to_door=False)
                case Enter(path):
                    self._walk(path, to_door=True)
                case Read(until, answers):
                    self._read(until, answers)
                case Talk(facing, until, answers):
                    self._walk_once(f"{facing} 1")
                    self._call("raw_input", inputs="A")
                    self._read(until, answers)
                case Press(inputs, until):
                    self._press(inputs, until)
                case Train():
                    self._train(step)

    def _call(self, tool: str, **arguments: str) -> str:
        self._reply = self._client.call(tool, **arguments).text
        self._fighter.notice(self._reply)
        if "whited out" in self._reply:
            raise self._lost("The battle was lost")
        return self._reply

    def _walk(self, path: str, *, to_door: bool) -> None:
        steps = [way for way, count in map(str.split, path.split(",")) for _ in range(int(count))]
        stalls = 0
        while steps:
            tiles = self._walk_once(_as_path(steps))
            if to_door and "through a door" in self._reply:
                return
            steps = steps[tiles:]
            stalls = 0 if tiles else stalls + 1
            if stalls > _PATIENCE:
                raise self._lost(f"The way {path} stays blocked")
            # What starts on the last tile is the next step's to read, unless it is a battle.
            if "a battle began" in self._reply or (steps and "blocked" not in self._reply):
                self._read()
        if to_door:
            raise self._lost(f"There is no door at {path}")

    def _walk_once(self, path: str) -> int:
        """Walk, after dealing with whatever is open, and count the tiles."""
        if not (walked := _WALKED.search(self._call("walk", steps=path))):
            self._read()
            return 0
        return sum(map(int, _TILES.findall(walked[1])))

    def _read(self, until: str = "", answers: tuple[str, ...] = ()) -> None:
        left, seen, choice, silences = list(answers), until in self._reply, "", 0
        while silences <= _PATIENCE:
            reply = self._call("process_dialogue", **({"choose": choice} if choice else {}))
            seen |= until in reply
            menu = _CHOICE.search(reply)
            labels = menu[1].replace("▶", "").split(" | ") if menu else []
            choice = self._fighter.decide(reply, labels) or "" if menu else ""
            if menu and not choice and left:
                choice = left.pop(0)
            if not choice and seen and not left and not _MORE_TEXT.search(reply):
                return
            silences = 0 if "> " in reply else silences + 1
        raise self._lost(f'The words "{until}" never came')

    def _press(self, inputs: str, until: str) -> None:
        if not any(until in self._call("raw_input", inputs=inputs) for _ in range(_PATIENCE)):
            raise self._lost(f'{inputs} never brought up "{until}"')

    def _train(self, plan: Train) -> None:
        fighter = self._fighter
        while fighter.level < plan.level:
            self.follow(plan.there)
            fighter.is_hunting = True
            while fighter.level < plan.level and not fighter.is_tired:
                self._walk(plan.pace, to_door=False)
            fighter.is_hunting = False
            self.follow(plan.back)

    def _lost(self, problem: str) -> Lost:
        return Lost(f"{problem}. The last reply was:\n{self._reply}")


def _as_path(steps: list[str]) -> str:
    return ", ".join(f"{way} {len(list(run))}" for way, run in groupby(steps))
