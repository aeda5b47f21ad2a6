"""A run: a console from power-on, with the log that can bring it back to any point."""

import shutil
import time

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Console
from linkcable.errors import ConsoleError, SessionError
from linkcable.files import write_atomically
from linkcable.games.registry import find_scorer
from linkcable.records.entries import LOG_FORMAT, Conditions, Entry
from linkcable.records.log import BEGINNING, DamagedLog, Log
from linkcable.records.metrics import Metrics
from linkcable.records.playback import play_entry
from linkcable.records.recorder import Recorder
from linkcable.session.checkpoints import Checkpoint, Header, Progress, autosaves, write_autosave
from linkcable.session.folder import Folder
from linkcable.session.journal import Journal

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
        """The profile's own copy. Each change to it goes into the next entry."""
        self._emulator = console
        self._autosave_every = autosave_every
        self._unsaved_entries = 0
        self._unsaved_seconds = 0.0
        self._battery: bytes | None = None

    @property
    def metrics(self) -> Metrics:
        return self.progress.metrics

    def start(self, battery: bytes | None) -> None:
        conditions = self.metrics.conditions
        conditions.battery = self.log.keep(battery) if battery else None
        self.console.referee.restart()
        self.console.run(conditions.seed)
        self.commit(Entry(kind="start", format=LOG_FORMAT, conditions=conditions))

    def resume(self, conditions: Conditions) -> list[str]:
        """Come back to the log's last entry, and return what the model should know of how that went."""
        notices = self._load_autosave() + self._play_rest_of_log()
        self.knowledge.update(self.progress.knowledge)
        self.console.referee.remember(self.metrics.reached)
        self.console.referee.restart()
        self.commit(Entry(kind="resume", format=LOG_FORMAT, conditions=conditions))
        return notices

    def commit(self, entry: Entry) -> None:
        """Log an entry with all that has happened since the last, then bring the other files up to it."""
        if entry.kind != "call":  # A call's entry was sealed for its reply.
            self.console.seal(entry)
        entry.time = round(time.time(), 3)
        entry.learnt = self._changes_of_knowledge()
        self.log.append(entry)
        self.progress.add(entry)
        self._unsaved_entries += 1
        self._unsaved_seconds += entry.seconds
        disk = self.folder.disk
        logged = disk.attempt("the log", self.log.flush)
        if self.journal.unsaved is not None:
            disk.attempt("the journal", self.journal.flush)
        try:
            if entry.inputs or entry.kind != "call":
                disk.attempt("the game save", self._store_battery)
            if logged and self._autosave_is_due(entry):
                disk.attempt("the autosave", self._autosave)
        except ConsoleError:
            # Desktop mGBA has gone. The next call says so, and the files stay as they were.
            return

    def checkpoint(self) -> Checkpoint:
        """The game as the last entry left it."""
        header = Header(
            title=self.cartridge.title,
            cartridge=self.cartridge.sha1,
            core=self.console.core,
            place=self.log.end,
            progress=self.progress,
        )
        return Checkpoint(header, self.console.save_state())

    def load(self, checkpoint: Checkpoint) -> None:
        """Go back to a checkpoint as a move in this run: its metrics and its log go on."""
        checkpoint.check_fits(self.cartridge.sha1, self.console.core)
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
            entry.kind == "stop"
            or self._unsaved_entries >= self._autosave_every
            or self._unsaved_seconds >= _AUTOSAVE_AFTER_SECONDS
            or (bool(entry.inputs) and not self.console.replayable)
        )

    def _autosave(self) -> None:
        write_autosave(self.folder.run, self.checkpoint())
        self._unsaved_entries, self._unsaved_seconds = 0, 0.0
        self.store_metrics()

    def _load_autosave(self) -> list[str]:
        """Load the newest autosave that is whole. With none, the log is played from power-on."""
        damaged: list[str] = []
        for path in autosaves(self.folder.run):
            try:
                checkpoint = Checkpoint.read(path)
                checkpoint.check_fits(self.cartridge.sha1, self.console.core)
                if not self.log.holds(checkpoint.header.place):
                    raise DamagedLog
                self._emulator.load_state(checkpoint.state)
            except (SessionError, ConsoleError):
                damaged.append(path.name)
                continue
            self.progress = checkpoint.header.progress
            self.log.end = checkpoint.header.place
            self.console.frames = self.metrics.frames
            break
        if not damaged:
            return []
        fallback = "power-on" if self.log.end == BEGINNING else "the autosave before"
        return [f"The autosave {', '.join(damaged)} was damaged, so the log was played again from {fallback}."]

    def _play_rest_of_log(self) -> list[str]:
        notices: list[str] = []
        last: Entry | None = None
        drifted = False
        try:
            for last, self.log.end in self.log.read(self.log.end):  # noqa: B020
                again = play_entry(self.console, last, lambda load: self.log.blob(load[1]))
                drifted |= again.hash != last.hash
                self.progress.add(last)
                self._unsaved_entries += 1
                self._unsaved_seconds += last.seconds
        except DamagedLog as error:
            copy = self.log.path.with_name(f"damaged-{int(time.time())}.jsonl")
            if not self.folder.disk.attempt("the log", lambda: shutil.copyfile(self.log.path, copy)):
                raise
            notices.append(f"{error} Play goes on from the line before; the old log is kept as {copy.name}.")
        if drifted:
            notices.append("The log did not lead to the same memory as before, so the game may stand elsewhere.")
        if last and last.tool == "write_journal" and last.reply and not last.reply.is_error:
            # The process may have died between the entry and the file.
            self.journal.write(last.arguments["content"])
        return notices
