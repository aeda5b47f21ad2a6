"""What no log that linkcable wrote can hold. A verification checks each entry against these before it plays it."""

from collections.abc import Callable

from linkcable.console.cartridge import Cartridge
from linkcable.errors import LinkcableError
from linkcable.games.registry import fast_text_address
from linkcable.records.entries import FIRST_FORMAT_WITH_BANKS, INTERVENTIONS, Conditions, Entry
from linkcable.records.scorers import scorer_hash

HasTool = Callable[[Conditions, str], bool]

_OPENINGS = ("start", "resume", "fork")
_AT_THE_PAD = ("keys", "handback")
_MAY_PLAY = ("start", "fork", "call", *INTERVENTIONS, *_AT_THE_PAD)
_TOOLS_THAT_PRESS_NOTHING = ("", "read_journal", "write_journal")


class Differs(LinkcableError):
    """An entry is not what its run could have logged."""


class Rules:
    """Give `check` every entry in order."""

    def __init__(self, conditions: Conditions, cartridge: Cartridge, has_tool: HasTool) -> None:
        self._conditions = conditions
        self._has_tool = has_tool
        self._option = fast_text_address(cartridge)
        self._scorer = scorer_hash(cartridge)
        self._pad_is_taken = False
        self.hashes_banks = False
        """Whether the entries since the last start, resume or fork are of a format that does."""
        self.has_same_scorer = bool(self._scorer)
        """Whether today's scorer told every event so far, so that a replay must see the same."""

    def check(self, entry: Entry) -> None:
        if entry.conditions:
            self._conditions = entry.conditions
            self.hashes_banks = (entry.format or 0) >= FIRST_FORMAT_WITH_BANKS
            self.has_same_scorer &= entry.conditions.scorer == self._scorer
        self._check_kind(entry)
        if entry.kind == "call":
            self._check_tool(entry)
        if entry.kind in ("start", "fork"):
            self._check_start(entry)
        self._check_jumps(entry)

    def _check_kind(self, entry: Entry) -> None:
        kind = entry.kind
        if kind != "lost" and (
            bool(entry.conditions) != (kind in _OPENINGS) or (kind == "start") == bool(entry.number)
        ):
            raise Differs("only a start, a resume or a fork sets conditions, and a run has one start")
        if bool(entry.origin) != (kind == "fork"):
            raise Differs("a fork names its source, and no other entry does")
        if kind != "call" and (entry.tool or entry.reply):
            raise Differs("it holds a call, and isn't counted as one")
        if entry.inputs and kind not in _MAY_PLAY:
            raise Differs("it has inputs, and is neither a call nor a person's play")
        if kind in _AT_THE_PAD and not self._pad_is_taken:
            raise Differs("nobody had taken the pad")
        self._pad_is_taken = kind in ("pad", "lost") or (self._pad_is_taken and kind not in ("handback", *_OPENINGS))

    def _check_tool(self, entry: Entry) -> None:
        conditions = self._conditions
        if entry.tool and not self._has_tool(conditions, entry.tool):
            strict = " under --strict" if conditions.strict else ""
            raise Differs(f"{conditions.mode[:20]} mode has no such tool{strict}")
        if entry.inputs and entry.tool in _TOOLS_THAT_PRESS_NOTHING:
            raise Differs("that call presses nothing, yet it has inputs")

    def _check_start(self, entry: Entry) -> None:
        conditions = self._conditions
        if entry.inputs != ([(conditions.seed, 0)] if conditions.seed else []):
            raise Differs(f"it doesn't idle for the {conditions.seed} frames of its seed")
        if conditions.strict and conditions.battery and entry.kind == "start":
            raise Differs("a strict run starts from a game save")

    def _check_jumps(self, entry: Entry) -> None:
        conditions = self._conditions
        for what in entry.inputs:
            if what[0] not in ("load", "reset", "write", "clock"):
                continue
            if conditions.mode == "vision" and entry.kind == "call":
                raise Differs(f"a call in vision mode has a {what[0]}")
            if what[0] == "clock":
                continue
            if what[0] == "write" and conditions.fast_text and what[1] == self._option and len(what[2]) == 2:
                continue
            if conditions.strict:
                raise Differs(f"a strict run has a {what[0]}")
            if what[0] == "write" and not entry.writes_by_hand:
                raise Differs("it writes memory, and the metrics don't count that")
