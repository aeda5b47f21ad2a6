"""Bringing a console to a point of a stored run: the nearest kept state, then the log's inputs since."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Console
from linkcable.errors import ConsoleError, SessionError
from linkcable.records.entries import Entry, Load
from linkcable.records.playback import play_inputs
from linkcable.records.recorder import Recorder
from linkcable.records.replay import OnFrames
from linkcable.session.storage.checkpoints import Header
from linkcable.session.storage.kept import KeptState
from linkcable.session.storage.stored_run import StoredRun

_STARTS_TRIED = 2
_KEPT_BATTERIES = 8


@dataclass(frozen=True)
class Start:
    """Where a winding began: at a kept state, or at power-on."""

    state: bytes
    kept: KeptState | None = None
    header: Header | None = None

    @property
    def entries(self) -> int:
        return self.kept.entries if self.kept else 0


@dataclass
class Reached:
    """The latest whole point that a winding came to. The console stands there."""

    start: Start
    entries: int
    obstacle: str | None = None
    """Why it went no further, if it fell short."""
    has_odd_line: bool = False
    """Whether a line's hash was wrong on the way, though the memory at the end is right."""
    batteries: list[bytes] = field(default_factory=list)
    """The last few versions of the game save on the way."""


class Winding:
    """Winds a console that has just been powered on. A subclass may extend `state` and `play`."""

    def __init__(self, stored: StoredRun, cartridge: Cartridge, console: Console) -> None:
        self.stored = stored
        self.unusable: dict[KeptState, str] = {}
        """The states that were passed over, and why."""
        self.console = Recorder(console, cartridge, None, lambda state: None)
        self._emulator = console
        self._cartridge = cartridge

    def wind(self, entries: int, states: Sequence[KeptState], on_frames: OnFrames | None = None) -> Reached | None:
        """Go to just after so many entries, or as near as can be. None if there is nowhere to start from."""
        tries: list[Reached] = []
        for start in islice(self._starts(entries, states), _STARTS_TRIED):
            tries.append(self._play(start, entries, on_frames))
            if not tries[-1].obstacle:
                return tries[-1]
        best = max(tries, key=lambda reached: reached.entries, default=None)
        if not best or not best.entries:
            return None
        self._emulator.load_state(best.start.state)
        again = self._play(best.start, best.entries, on_frames)
        again.obstacle = best.obstacle
        return again

    def state(self, load: Load) -> bytes:
        return self.stored.log.state(load)

    def play(self, entry: Entry) -> None:
        play_inputs(self.console, entry, self.state, draw=True)

    def _starts(self, entries: int, states: Sequence[KeptState]) -> Iterator[Start]:
        """Load each usable state in turn, the nearest first."""
        powered_on = self._emulator.save_state() if self._can_start_at_power_on() else None
        is_untouched, last = True, entries + 1
        for kept in states:
            if kept.entries < last and (start := self._load(kept)):
                is_untouched, last = False, kept.entries
                yield start
        if powered_on:
            if not is_untouched or any(kept.line_checksum is not None for kept in self.unusable):
                self._emulator.load_state(powered_on)
            yield Start(powered_on)

    def _can_start_at_power_on(self) -> bool:
        conditions = self.stored.conditions()
        if not (conditions.verifiable and self._emulator.replayable):
            return not self.stored.entry(-1).frame
        return not conditions.battery or bool(self.stored.first_battery())

    def _load(self, kept: KeptState) -> Start | None:
        try:
            state, header = self.stored.read_state(kept)
            if header:
                header.check_fits(self._cartridge.sha1, self._emulator.core)
            self._emulator.load_state(state)
            if not header and not self._has_memory_of(kept.entries):
                raise SessionError("Its memory is not that of the log.")
        except (SessionError, ConsoleError) as error:
            self.unusable[kept] = str(error)
            return None
        return Start(state, kept, header)

    def _has_memory_of(self, entries: int) -> bool:
        moves = (entry for entry in map(self.stored.entry, reversed(range(entries))) if entry.inputs)
        last = next(moves, None)
        return bool(last and last.has_hash(self.console.hash_after(last.inputs)))

    def _play(self, start: Start, entries: int, on_frames: OnFrames | None) -> Reached:
        reached = Reached(start, start.entries)
        first = self.console.frames = self.stored.entry(start.entries - 1).frame if start.entries else 0
        total = self.stored.entry(entries - 1).frame - first
        self.console.heartbeat = lambda: on_frames(self.console.frames - first, total) if on_frames else None
        self._note_battery(reached)
        for entry in self.stored.entries(start.entries, entries):
            line = f"Line {entry.number + 1} of the log"
            try:
                self.play(entry)
            except (SessionError, ConsoleError) as error:
                self.console.seal()
                reached.obstacle = reached.obstacle or f"{line} can't be played again: {error}"
                break
            played = self.console.seal()
            if played.frame != entry.frame:
                reached.obstacle = reached.obstacle or f"{line} was lost, and no usable state was kept after it."
                break
            if entry.hash and played.hash and not entry.has_hash(played.hash):
                reached.obstacle = reached.obstacle or f"{line} doesn't lead to the memory that it did before."
            elif entry.inputs or not reached.obstacle:
                reached.has_odd_line |= bool(reached.obstacle)
                reached.entries, reached.obstacle = entry.number + 1, None
                if entry.inputs:
                    self._note_battery(reached)
        if on_frames:
            on_frames(total, total)
        return reached

    def _note_battery(self, reached: Reached) -> None:
        if battery := self._emulator.battery():
            reached.batteries = [*(each for each in reached.batteries[-_KEPT_BATTERIES:] if each != battery), battery]
