"""The verbs of a vision route, for any game.

`until WORDS` after a verb's argument names text that has to show before the step is done, and `> YES, NO` gives the
answers to the menus on the way.
"""

import re
from collections.abc import Sequence
from itertools import groupby

from linkcable.players.pokemon.settings import RouteSettings
from linkcable.players.pokemon.steps import RouteStep, Verbs
from linkcable.players.pokemon.vision.fighter import VisionFighter
from linkcable.players.script import Caller, Stuck

_PATIENCE = 30
_LAPS_A_CALL = 4
_WALKED = re.compile(r"^Walked (.*?)\.", re.MULTILINE)
_TILES = re.compile(r"(?:up|down|left|right) (\d+)")
_MORE_TEXT = re.compile(r"more text|process_dialogue\(\) reads on")
_TEXT_WAS_READ = re.compile(r"^(> |Choice: )", re.MULTILINE)
_CHOICE = re.compile(r"^Choice: (.*)", re.MULTILINE)


class VisionVerbs(Verbs):
    def __init__(self, client: Caller, settings: RouteSettings) -> None:
        self._client = client
        self._fighter = VisionFighter(settings.attacks)
        self._reply = ""
        self._has_read = False
        """Whether the last call was an input that went on to read."""
        self._wanted_level = 0

    def note_finished(self, chapter: str) -> None:
        self._call("write_journal", content=f"Finished: {chapter}. Level {self._fighter.level}.")

    def last_finished(self) -> str | None:
        if not (note := re.search(r"Finished: ([\w-]+)\. Level (\d+)\.", self._call("read_journal"))):
            return None
        self._fighter.level = int(note[2])
        return note[1]

    def walk(self, path: str) -> None:
        """`walk up 4, left 2`: all of it, whatever battles and passers-by come between."""
        self._walk(path, to_door=False)

    def enter(self, path: str) -> None:
        """`enter up 5`: walk until a door or stairs take the player elsewhere."""
        self._walk(path, to_door=True)

    def read(self, argument: str) -> None:
        """`read until your desk > YES`. A battle on the way is played out; no other question is answered."""
        _, until, answers = _split(argument)
        self._read(until, answers)

    def talk(self, argument: str) -> None:
        """`talk up until see you again > YES`: face that way, press A, and read."""
        facing, until, answers = _split(argument)
        self._call("raw_input", inputs=f"{facing.upper()} A", read=True)
        self._read(until, answers)

    def press(self, argument: str) -> None:
        """`press DOWN A` presses once. `press START until NEW GAME` repeats until the words show."""
        inputs, until, _ = _split(argument)
        if not any(until in self._call("raw_input", inputs=inputs) for _ in range(_PATIENCE)):
            raise self._stuck(f'{inputs} never brought up "{until}"')

    def train(self, level: str, block: Sequence[RouteStep]) -> None:
        """`train 10`: repeat the indented steps until the leader has that level. They go out, `hunt`, and heal."""
        if not any(step.verb == "hunt" for step in block):
            raise self._stuck(f"`train {level}` has no `hunt` indented below it, so it would never end")
        self._wanted_level = int(level)
        while self._fighter.level < self._wanted_level:
            self.follow(block)

    def hunt(self, path: str) -> None:
        """`hunt right 2, left 2`, within `train`: pace and fight wild Pokémon until tired, or strong enough."""
        fighter = self._fighter
        fighter.is_hunting = True
        lap, taken = _steps(path), 0
        while fighter.level < self._wanted_level and not fighter.is_tired:
            taken = (taken + self._walk_once(_as_path(lap[taken:] + lap * _LAPS_A_CALL))) % len(lap)
            if "a battle began" in self._reply:
                self._read()
        if taken:
            self.walk(_as_path(lap[taken:]))
        fighter.is_hunting = False

    def _call(self, tool: str, **arguments: str | bool) -> str:
        self._reply = self._client.call(tool, **arguments).text
        self._has_read = "read" in arguments and bool(_TEXT_WAS_READ.search(self._reply))
        self._fighter.notice(self._reply)
        if "whited out" in self._reply:
            raise self._stuck("The battle was lost")
        return self._reply

    def _walk(self, path: str, *, to_door: bool) -> None:
        steps, stalls = _steps(path), 0
        while steps:
            tiles = self._walk_once(_as_path(steps))
            if to_door and "through a door" in self._reply:
                return
            steps = steps[tiles:]
            stalls = 0 if tiles else stalls + 1
            if stalls > _PATIENCE:
                raise self._stuck(f"The way {path} stays blocked")
            # What starts on the last tile is the next step's to read, unless it is a battle.
            if "a battle began" in self._reply or (steps and "blocked" not in self._reply):
                self._read()
        if to_door:
            raise self._stuck(f"There is no door at {path}")

    def _walk_once(self, path: str) -> int:
        """Returns the number of tiles walked. If open text prevents the walk, read that instead."""
        if not (walked := _WALKED.search(self._call("walk", steps=path, read=True))):
            self._read()
            return 0
        return sum(map(int, _TILES.findall(walked[1])))

    def _read(self, until: str = "", answers: tuple[str, ...] = ()) -> None:
        left, seen, choice, silences = list(answers), until in self._reply, "", 0
        while silences <= _PATIENCE:
            if not self._has_read:
                self._call("process_dialogue", **({"choose": choice} if choice else {}))
            reply, self._has_read = self._reply, False
            seen |= until in reply
            menu = _CHOICE.search(reply)
            labels = menu[1].replace("▶", "").split(" | ") if menu else []
            choice = self._fighter.decide(reply, labels) or "" if menu else ""
            if menu and not choice and left:
                choice = left.pop(0)
            if not choice and seen and not left and not _MORE_TEXT.search(reply):
                return
            silences = 0 if "> " in reply else silences + 1
        raise self._stuck(f'The words "{until}" never came')

    def _stuck(self, problem: str) -> Stuck:
        return Stuck(f"{problem}. The last reply:\n{self._reply}")


def _split(argument: str) -> tuple[str, str, tuple[str, ...]]:
    """`up until later > YES, NO` gives `up`, `later` and the two answers. Any part may be missing."""
    rest, _, answers = f" {argument}".partition(" > ")
    first, _, until = rest.partition(" until ")
    return first.strip(), until, tuple(answers.split(", ")) if answers else ()


def _steps(path: str) -> list[str]:
    return [way for way, count in map(str.split, path.split(",")) for _ in range(int(count))]


def _as_path(steps: list[str]) -> str:
    return ", ".join(f"{way} {len(list(run))}" for way, run in groupby(steps))
