"""A run: a console from power-on, with the log that can bring it back to any point."""

import time
from contextlib import suppress

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Console
from linkcable.console.saves import split_save
from linkcable.errors import ConsoleError, LinkcableError
from linkcable.files import write_atomically
from linkcable.games.registry import find_scorer
from linkcable.records.entries import LOG_FORMAT, Conditions, Entry, Played
from linkcable.records.log import Log
from linkcable.records.metrics import Metrics
from linkcable.records.recorder import Recorder
from linkcable.session.storage.checkpoints import Checkpoint, Header, write_autosave
from linkcable.session.storage.folder import Folder
from linkcable.session.storage.journal import Journal
from linkcable.session.storage.kept import is_waypoint_due, write_waypoint
from linkcable.session.storage.progress import Progress, text_checksum

# However few the calls, a resume never has more play than this to repeat.
_AUTOSAVE_AFTER_SECONDS = 15


class Run:
    def __init__(
        self, folder: Folder, cartridge: Cartridge, console: Console, conditions: Conditions, autosave_every: int
    ) -> None:
        self.folder = folder
        self.cartridge = cartridge
        self.log = Log(folder.run)
        self.journal = Journal(folder.journal)
        self.console = Recorder(console, cartridge, find_scorer(cartridge), self.log.keep)
        self.progress = Progress(metrics=Metrics(conditions=conditions))
        self.knowledge: dict[str, str] = {}
        """What the profile has learnt, such as visited maps. The profile edits it, and each change is logged."""
        self._autosave_every = autosave_every
        self._unsaved_entries = 0
        self._unsaved_seconds = 0.0
        self._battery: bytes | None = None
        self._battery_is_due = False

    @property
    def metrics(self) -> Metrics:
        return self.progress.metrics

    def start(self, battery: bytes | None) -> None:
        conditions = self.metrics.conditions
        if battery:
            self.log.keep(battery)
        self.console.referee.restart()
        self.console.run(conditions.seed)
        self.commit(Entry(kind="start", format=LOG_FORMAT, conditions=conditions, journal=self._unlogged_journal()))

    def go_on(self, conditions: Conditions) -> None:
        """Resume, once the console, `progress` and the log's end have been brought to the same point."""
        self.knowledge.update(self.progress.knowledge)
        self.console.referee.remember(self.metrics.reached)
        self.console.referee.restart()
        with suppress(OSError, ConsoleError):
            stored, battery = self.folder.battery.read_bytes(), self.console.battery()
            # A clock's footer also holds the host's time, which is no reason to write the file again.
            if battery and split_save(battery, self.cartridge) == split_save(stored, self.cartridge):
                self._battery = battery
        self.commit(Entry(kind="resume", format=LOG_FORMAT, conditions=conditions, journal=self._unlogged_journal()))

    def _unlogged_journal(self) -> str | None:
        with suppress(LinkcableError):
            text = self.journal.read()
            return None if text_checksum(text) == self.progress.journal_checksum else text
        return None

    def commit(self, draft: Entry, played: Played | None = None) -> Entry:
        """Complete an entry, log it, update the other files, and return it as logged.

        Give `played` if the recorder was sealed already, as it is for a call, whose reply needs the events.
        """
        added = vars(played or self.console.seal()) | {
            "number": self.log.end.entries,
            "time": round(time.time(), 3),
            "learnt": self._changes_of_knowledge(),
        }
        entry = draft.model_copy(update=added)
        self.log.append(entry)
        self.progress.add(entry)
        self._unsaved_entries += 1
        self._unsaved_seconds += entry.seconds
        self._store(entry)
        if entry.mark:
            self.store_metrics()
        return entry

    def _store(self, entry: Entry) -> None:
        disk = self.folder.disk
        logged = disk.attempt("the log", self.log.flush)
        if self.journal.unsaved is not None:
            disk.attempt("the journal", self.journal.flush)
        try:
            # In desktop mGBA a person may have saved between two calls.
            if self._battery_is_due or entry.inputs or entry.kind != "call" or not self.console.replayable:
                self._battery_is_due = not disk.attempt("the game save", self._store_battery)
            if logged and self._autosave_is_due(entry):
                disk.attempt("the autosave", lambda: self._autosave(prune=entry.kind != "resume"))
        except ConsoleError:
            # Desktop mGBA has gone. The next call says so, and the files stay as they were.
            return

    def checkpoint(self) -> Checkpoint:
        """The game as the last entry left it."""
        header = Header(
            title=self.cartridge.name,
            cartridge=self.cartridge.sha1,
            core=self.console.core,
            place=self.log.end,
            progress=self.progress,
        )
        return Checkpoint(header, self.console.save_state())

    def load(self, checkpoint: Checkpoint) -> None:
        """Load a checkpoint. The load is logged as an input; the log and the metrics are not turned back."""
        checkpoint.header.check_fits(self.cartridge.sha1, self.console.core)
        place = checkpoint.header.place
        self.console.load_state(checkpoint.state, place.entries - 1 if self.log.holds(place) else None)
        self.knowledge.clear()
        self.knowledge.update(checkpoint.header.progress.knowledge)

    def store_metrics(self) -> None:
        data = self.metrics.model_dump_json(indent=2).encode()
        self.folder.disk.attempt("the metrics", lambda: write_atomically(self.folder.run / "metrics.json", data))

    def _changes_of_knowledge(self) -> dict[str, str | None]:
        known, now = self.progress.knowledge, self.knowledge
        if known == now:
            return {}
        return {key: now.get(key) for key in known | now if known.get(key) != now.get(key)}

    def _store_battery(self) -> None:
        battery = self.console.battery()
        if battery and battery != self._battery:
            write_atomically(self.folder.battery, battery)
            self._battery = battery

    def _autosave_is_due(self, entry: Entry) -> bool:
        return (
            entry.kind in ("resume", "stop")
            or self._unsaved_entries >= self._autosave_every
            or self._unsaved_seconds >= _AUTOSAVE_AFTER_SECONDS
            or (bool(entry.inputs) and not self.console.replayable)
        )

    def _autosave(self, prune: bool) -> None:
        checkpoint = self.checkpoint()
        write_autosave(self.folder.run, checkpoint, prune=prune)
        if is_waypoint_due(self.folder.run, self.metrics.last_frame):
            write_waypoint(self.folder.run, checkpoint)
        self._unsaved_entries, self._unsaved_seconds = 0, 0.0
        self.store_metrics()
