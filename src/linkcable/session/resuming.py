"""Bringing a run back to its latest whole point. What can't be used is set aside, and nothing is deleted."""

from contextlib import closing, suppress
from pathlib import Path

from linkcable.console.cartridge import Cartridge
from linkcable.console.factory import power_on
from linkcable.console.protocol import Console
from linkcable.errors import LinkcableError, SessionError
from linkcable.files import NotText, write_atomically
from linkcable.records.entries import Conditions
from linkcable.session.run import Run
from linkcable.session.storage.checkpoints import autosaves
from linkcable.session.storage.folder import Folder
from linkcable.session.storage.kept import KeptState, write_waypoint
from linkcable.session.storage.stored_run import StoredRun
from linkcable.session.winding import Reached, Winding

LEAVE_OUT_RESUME = "Leave out --resume to power on with the session's game save."

_NAMED_STATES = 3
_SAVE_PAGE_BYTES = 256


def resume(run: Run, stored: StoredRun, emulator: Console, conditions: Conditions) -> list[str] | None:
    """Restore a run, and return notices for the model; or None if no point of it is whole.

    `emulator` is the bare console, without the recorder.
    """
    winding = Winding(stored, run.cartridge, emulator)
    reached = winding.wind(len(stored.lines), stored.all_states() if stored.faults else stored.own_states)
    played_on = stored.conditions().core
    went_astray = not reached or (not reached.start.kept and (reached.obstacle or reached.has_odd_line))
    if went_astray and played_on != emulator.core:
        raise other_core(played_on, emulator.core)
    if not reached:
        return None
    run.progress = stored.progress(reached.entries, reached.start.header)
    run.log.end = stored.place(reached.entries)
    run.console.frames = run.metrics.last_frame
    unusable = {kept: why for kept, why in winding.unusable.items() if kept in stored.own_states}
    notices = [
        *_mend(run, stored, reached, unusable),
        *_keep_other_save(run.folder, reached),
        *_finish_journal(run, stored, reached),
    ]
    run.go_on(conditions)
    return notices


def other_core(played_on: str, core: str) -> SessionError:
    return SessionError(f"This run needs {played_on}, and can't go on with {core}. {LEAVE_OUT_RESUME}")


def last_battery(folder: Folder, cartridge: Cartridge, core: Path | None) -> bytes | None:
    """The game save at the latest whole point of a session's run, if there is one."""
    with suppress(LinkcableError):
        stored = StoredRun(folder.run, folder.states)
        if stored.lines:
            first, battery = stored.conditions(), stored.first_battery()
            with closing(power_on(cartridge, battery, first.clock, core, played_on=first.core)) as console:
                if Winding(stored, cartridge, console).wind(len(stored.lines), stored.all_states()):
                    return console.battery()
    return None


def _mend(run: Run, stored: StoredRun, reached: Reached, unusable: dict[KeptState, str]) -> list[str]:
    """Make the log and the states agree with the point that was reached, after copying them as they are."""
    faults = [*stored.faults, *(f"The state {kept.path.name} can't be used: {why}" for kept, why in unusable.items())]
    faults = faults[: len(stored.faults) + _NAMED_STATES] + ([reached.obstacle] if reached.obstacle else [])
    if not faults:
        return ["A line of the log has a wrong hash, so the run will not verify."] if reached.has_odd_line else []
    folder, lines = run.folder, stored.lines[: reached.entries]
    leaving = [kept.path for kept in stored.own_states if kept in unusable or kept.entries > reached.entries]
    where = folder.set_aside([run.log.path, folder.battery, *autosaves(folder.run), *leaving])

    def rewrite() -> None:
        if run.metrics.lost_frames:
            write_waypoint(folder.run, run.checkpoint())  # No replay gets past the lost lines to here.
        for path in leaving:
            path.unlink(missing_ok=True)
        if lines != stored.original:
            write_atomically(run.log.path, b"".join(lines))

    folder.disk.require("the mended log", rewrite)
    return [" ".join([*faults, _way_on(run, stored, reached), f"The files as they were found are in {where}."])]


def _way_on(run: Run, stored: StoredRun, reached: Reached) -> str:
    kept = reached.start.kept
    way = f"The state {kept.path.name} was loaded" if kept else "The log was played again from power-on"
    way += f", and play goes on after call {run.metrics.last_call}, the latest whole point."
    if stored.has_new_gaps and run.metrics.lost_frames:
        return f"{way} Some inputs before it are lost, so the run no longer verifies."
    return way


def _keep_other_save(folder: Folder, reached: Reached) -> list[str]:
    """Move aside a game save that the run can't account for, since the run's own is about to take its place."""
    try:
        found = folder.battery.read_bytes()
    except OSError:
        return []
    if _without_footer(found) in map(_without_footer, reached.batteries):
        return []
    where = folder.set_aside([folder.battery])
    folder.disk.require("the game save", folder.battery.unlink)
    return [
        f"{folder.battery.name} is not the game save of this point of the run: it is damaged, or from another time. "
        f"The run's own takes its place, and that file is kept in {where}."
    ]


def _without_footer(battery: bytes) -> bytes:
    return battery[: len(battery) // _SAVE_PAGE_BYTES * _SAVE_PAGE_BYTES]


def _finish_journal(run: Run, stored: StoredRun, reached: Reached) -> list[str]:
    """The process may have died between logging a journal and writing it. A file that is newer has been edited."""
    since = stored.entries(max(reached.start.entries - 1, 0), reached.entries)
    written = [(entry.time, text) for entry in since if entry.tool and (text := entry.journal_after) is not None]
    path = run.folder.journal
    if not written or (path.exists() and path.stat().st_mtime >= written[-1][0]):
        return []
    try:
        run.journal.write(written[-1][1])
    except NotText as error:
        return [f"The journal's last version is in the log. {error}"]
    return []
