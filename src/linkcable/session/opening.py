"""Opening a session: which game save it starts with, and whether its last run goes on."""

import calendar
import hashlib
import time
from collections.abc import Callable
from contextlib import ExitStack, closing

from linkcable import __version__
from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Console
from linkcable.console.saves import read_save, save_beside
from linkcable.errors import LinkcableError, SessionError
from linkcable.files import write_atomically
from linkcable.records.entries import Conditions
from linkcable.records.log import DamagedLog, Log
from linkcable.session.folder import Folder, Manifest
from linkcable.session.run import Run
from linkcable.session.setup import Setup

PowerOn = Callable[[bytes | None, int], Console]
"""Starts the console with a game save and a time for its clock."""


class Opening:
    """The steps from a locked folder to a run that is ready to play."""

    def __init__(self, setup: Setup, folder: Folder, cartridge: Cartridge, power_on: PowerOn, guide: str) -> None:
        self._setup = setup
        self._options = setup.options
        self._folder = folder
        self._cartridge = cartridge
        self._power_on = power_on
        self._guide = guide
        self.notices: list[str] = []
        self.resumed = False

    def run(self) -> Run:
        manifest = self._folder.manifest_for(self._cartridge)
        imported = self._import(manifest)
        self.resumed = self._options.resume and self._folder.has_run and not imported
        self._folder.store(manifest)
        run = self._resume() if self.resumed else self._start(imported)
        if imported:
            manifest.imported = sorted({*manifest.imported, hashlib.sha1(imported).hexdigest()})
            self._folder.store(manifest)
        return run

    def _import(self, manifest: Manifest) -> bytes | None:
        options = self._options
        if options.save:
            path, battery = options.save, read_save(options.save, self._cartridge)
            # A client passes the same flags at every restart; the save must not undo the play since.
            if options.resume and self._folder.has_run and hashlib.sha1(battery).hexdigest() in manifest.imported:
                return None
        else:
            first_start = not self._folder.has_run and not self._folder.battery.exists()
            wanted = first_start and self._cartridge.has_battery and not (options.fresh or options.strict)
            beside = save_beside(self._cartridge.path) if wanted and self._cartridge.path else None
            if not beside:
                return None
            try:
                path, battery = beside, read_save(beside, self._cartridge)
            except LinkcableError as error:
                raise SessionError(f"{error} Or start without it: --fresh.") from error
        self.notices.append(f"Imported the game save {path.name}; that file itself is never changed.")
        return battery

    def _start(self, imported: bytes | None) -> Run:
        battery = imported
        if not imported and not self._options.strict and self._folder.battery.exists():
            battery = read_save(self._folder.battery, self._cartridge)
        clock = calendar.timegm(time.localtime())
        with ExitStack() as on_failure:
            console = on_failure.enter_context(closing(self._power_on(battery, clock)))
            self._archive()
            conditions = self._conditions(console, self._options.seed, clock, None)
            run = Run(self._folder, self._cartridge, console, conditions, self._options.autosave_every)
            run.start(battery)
            on_failure.pop_all()
        return run

    def _archive(self) -> None:
        folder = self._folder
        if folder.has_run:
            self.notices.append("The console was powered on anew; the earlier run is in the session's archive.")
        elif folder.battery.exists():
            # A save that a person put there belongs to no run, and is kept like one.
            copy = folder.run / folder.battery.name
            folder.disk.attempt("the archive", lambda: write_atomically(copy, folder.battery.read_bytes()))
        folder.archive_run()

    def _resume(self) -> Run:
        log = Log(self._folder.run)
        first = self._first_conditions(log)
        battery = log.blob(first.battery) if first.battery else None
        with ExitStack() as on_failure:
            console = on_failure.enter_context(closing(self._power_on(battery, first.clock)))
            if console.core != first.core:
                raise SessionError(
                    f"This run was played on {first.core}, and this is {console.core}. Use that emulator, "
                    "or leave out --resume to power on with the session's game save."
                )
            run = Run(self._folder, self._cartridge, console, first, self._options.autosave_every)
            self.notices += run.resume(self._conditions(console, first.seed, first.clock, first.battery))
            on_failure.pop_all()
        last = f" The last action: {run.progress.recap[-1]}" if run.progress.recap else ""
        self.notices.append(f"Resumed after {run.metrics.calls} calls; read_journal() tells the story so far.{last}")
        return run

    def _first_conditions(self, log: Log) -> Conditions:
        way_out = "Leave out --resume to power on with the session's game save."
        try:
            first = log.conditions()
        except DamagedLog as error:
            raise SessionError(f"{error} {way_out}") from error
        if first.cartridge != self._cartridge.sha1:
            raise SessionError(f"This run was played with another cartridge, {first.title}. Give that ROM.")
        return first

    def _conditions(self, console: Console, seed: int, clock: int, battery: str | None) -> Conditions:
        profile = self._setup.profile
        return Conditions(
            model=self._options.ai_model,
            mode=self._setup.mode,
            profile=profile.name if profile else "none",
            title=self._cartridge.title,
            cartridge=self._cartridge.sha1,
            core=console.core,
            version=__version__,
            guide=hashlib.sha1(self._guide.encode()).hexdigest()[:12] if self._guide else "none",
            strict=self._options.strict,
            fast_text=self._options.fast_text and profile is not None,
            seed=seed,
            clock=clock,
            battery=battery,
            verifiable=console.replayable,
        )
