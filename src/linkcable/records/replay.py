"""A whole run played again from power-on, and the check that it went as its log says."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from linkcable.console.cartridge import Cartridge
from linkcable.console.factory import power_on
from linkcable.errors import CartridgeError, LinkcableError, SessionError
from linkcable.games.registry import find_scorer
from linkcable.observation import Event
from linkcable.records.entries import PLAIN_HASH_DIGITS, Conditions, Entry, Load, Played, Sighting
from linkcable.records.metrics import Metrics
from linkcable.records.playback import play_inputs
from linkcable.records.recorder import Recorder
from linkcable.records.recording import Recording
from linkcable.records.rules import Differs, HasTool, Rules

OnFrames = Callable[[int, int], None]
"""A progress callback, given the frames done and the frames in all."""


class Replay:
    """Replays a recording on a new console. Iterate over `entries`, and `play` each."""

    def __init__(self, recording: Recording, cartridge: Cartridge, core: Path | None = None) -> None:
        self.conditions = conditions = recording.conditions()
        check_verifiable(conditions)
        check_cartridge(conditions, cartridge)
        self.entries = recording.entries
        self._recording = recording
        self._loads_to_come: Counter[int | None] = Counter()
        self._states: dict[int, bytes] = {}
        self.total_frames = 0
        for entry in recording.entries():
            self._loads_to_come.update(what[2] for what in entry.inputs if what[0] == "load")
            self.total_frames = entry.frame
        self.foreign_loads = self._loads_to_come[None]
        battery = recording.blob(conditions.battery) if conditions.battery else None
        console = power_on(cartridge, battery, conditions.clock, core, played_on=conditions.core)
        self.console = Recorder(console, cartridge, find_scorer(cartridge), lambda state: None)

    def play(self, entry: Entry) -> Played:
        """Give the console an entry's inputs, and return what they lead to now."""
        play_inputs(self.console, entry, self.state)
        return self.finish(entry)

    def finish(self, entry: Entry) -> Played:
        again = self.console.seal()
        if self._loads_to_come[entry.number]:
            self._states[entry.number] = self.console.save_state()
        return again

    def close(self) -> None:
        self.console.close()

    def state(self, load: Load) -> bytes:
        """The state for a logged load. One of this run is taken from the replay, so a forged file can't replace it."""
        _, name, saved_after = load
        if saved_after is None:
            return self._recording.blob(name)
        if saved_after not in self._states:
            raise SessionError("it loads a state that the run had not reached")
        self._loads_to_come[saved_after] -= 1
        return self._states[saved_after] if self._loads_to_come[saved_after] else self._states.pop(saved_after)


@dataclass
class Verdict:
    metrics: Metrics
    """The metrics of the run up to the first difference, with the events that the replay saw."""
    foreign_loads: int
    """Loads of states from other runs. How those states came about is not checked."""
    difference: str | None = None
    """The first difference between the log and the replay, or None."""
    only_logged: Counter[Event] = field(default_factory=Counter)
    only_replayed: Counter[Event] = field(default_factory=Counter)
    is_rescored: bool = False
    """Whether the log's events, which another scorer told, differ from the replay's."""


def verify(
    recording: Recording,
    cartridge: Cartridge,
    core: Path | None = None,
    on_frames: OnFrames | None = None,
    has_tool: HasTool = lambda conditions, tool: True,
) -> Verdict:
    with closing(Replay(recording, cartridge, core)) as replay:
        verdict = Verdict(Metrics(conditions=replay.conditions), replay.foreign_loads)
        _check_entries(replay, Rules(replay.conditions, cartridge, has_tool), verdict, on_frames)
        if verdict.difference and replay.console.core != replay.conditions.core:
            verdict.difference += f" The run was played on {replay.conditions.core}, and this is {replay.console.core}."
    logged, replayed = verdict.only_logged, verdict.only_replayed
    verdict.only_logged, verdict.only_replayed = logged - replayed, replayed - logged
    return verdict


def _check_entries(replay: Replay, rules: Rules, verdict: Verdict, on_frames: OnFrames | None) -> None:
    for entry in replay.entries():
        try:
            rules.check(entry)
            events = _replayed_events(replay, entry, rules)
        except LinkcableError as error:
            call = f"Call {verdict.metrics.last_call + 1} ({entry.tool[:40]})"
            what = call if entry.kind == "call" else f"The {entry.kind} entry"
            verdict.difference = f"{what}, on line {entry.number + 1} of the log, differs: {str(error).rstrip('.')}."
            return
        if events != entry.events:
            verdict.is_rescored = True
            verdict.only_logged.update(seen.event for seen in entry.events)
            verdict.only_replayed.update(seen.event for seen in events)
        verdict.metrics.add(entry.model_copy(update={"events": events}))
        if on_frames:
            on_frames(entry.frame, replay.total_frames)


def _replayed_events(replay: Replay, entry: Entry, rules: Rules) -> list[Sighting]:
    again = replay.play(entry)
    if again.frame != entry.frame and entry.kind == "lost":
        raise Differs("the inputs that were there are lost to damage")
    if again.frame != entry.frame:
        raise Differs(f"it ends at frame {again.frame}, not {entry.frame}")
    played = again.hash if rules.hashes_banks else again.hash[:PLAIN_HASH_DIGITS]
    if played != entry.hash:
        raise Differs(f"its inputs and memory hash to {played or 'nothing'}, not {entry.hash[:24] or 'nothing'}")
    if rules.has_same_scorer and again.events != entry.events:
        raise Differs(f"the referee sees {_events(again)}, not {_events(entry)}")
    return again.events


def _events(entry: Entry | Played) -> str:
    return ", ".join(f"{seen.event} at frame {seen.frame}" for seen in entry.events) or "no event"


def check_verifiable(conditions: Conditions) -> None:
    if not conditions.verifiable:
        raise SessionError(
            f"This run is not verifiable: {conditions.core} ran {conditions.title} by the host's clock, so the same "
            "inputs lead to other memory. Only an embedded core that keeps its own time can be replayed."
        )


def check_cartridge(conditions: Conditions, cartridge: Cartridge) -> None:
    if cartridge.sha1 != conditions.cartridge:
        raise CartridgeError(
            f"The run was played on {conditions.title} (SHA-1 {conditions.cartridge}), and {cartridge.path} has "
            f"SHA-1 {cartridge.sha1}. Give that ROM with --rom."
        )
