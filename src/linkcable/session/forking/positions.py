"""Getting the game as it stood at a call of a stored run."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from linkcable.console.cartridge import Cartridge
from linkcable.console.factory import power_on
from linkcable.console.protocol import Console
from linkcable.errors import LinkcableError, SessionError
from linkcable.games.registry import find_scorer
from linkcable.records.entries import Played
from linkcable.records.recorder import Recorder
from linkcable.records.replay import OnFrames, check_cartridge, check_verifiable
from linkcable.records.scorers import scorer_hash
from linkcable.session.forking.rebuilding import Rebuilding
from linkcable.session.storage.checkpoints import Header
from linkcable.session.storage.finding import FoundRun
from linkcable.session.storage.stored_run import StoredRun
from linkcable.session.winding import Winding


@dataclass(frozen=True)
class Request:
    call: int | None
    """None is the run's end."""
    rom: Path | None
    core: Path | None
    seed: int
    on_frames: OnFrames | None


@dataclass(frozen=True)
class Position:
    entries: int
    """How many of the source's entries lead here."""
    state: bytes
    battery: bytes | None
    core: str
    scorer: str
    rom: Path | None
    idling: Played
    """The seed's frames, which come after those entries and before the state."""
    header: Header | None
    """Of the kept state from which it was reached."""
    replayed: int
    notes: list[str]


def reach(run: FoundRun, stored: StoredRun, request: Request) -> Position:
    entries = _entries_through(run, stored, request.call)
    conditions = stored.conditions()
    if run.is_export:
        check_verifiable(conditions)
    if not conditions.verifiable:
        return _kept_position(run, stored, entries, request)
    cartridge = run.cartridge(request.rom, conditions)
    check_cartridge(conditions, cartridge)
    battery = stored.first_battery()
    with closing(power_on(cartridge, battery, conditions.clock, request.core, played_on=conditions.core)) as console:
        return _replayed_position(run, stored, entries, request, cartridge, console)


def _entries_through(run: FoundRun, stored: StoredRun, call: int | None) -> int:
    if call is None:
        return len(stored.lines)
    ends = [1, *(entry.number + 1 for entry in stored.entries() if entry.is_call)]
    if not 0 <= call < len(ends):
        whole = " ".join([f"{run.name} has {len(ends) - 1:,} calls.", *stored.faults])
        raise SessionError(f"{whole} Choose --at from 0 to {len(ends) - 1}.")
    return ends[call]


def _replayed_position(
    run: FoundRun, stored: StoredRun, entries: int, request: Request, cartridge: Cartridge, console: Console
) -> Position:
    winding = (Rebuilding if run.is_export else Winding)(stored, cartridge, console)
    # A state from a little later is the same, if the game has not run since.
    same_until = next((entry.number for entry in stored.entries(entries) if entry.inputs or entry.kind == "lost"), None)
    reached = winding.wind(same_until or len(stored.lines), stored.all_states(), request.on_frames)
    may_fall_short = request.call is None and not run.is_export
    if not reached or (reached.obstacle and not may_fall_short) or (reached.has_odd_line and run.is_export):
        why = (reached and reached.obstacle) or "Its log doesn't lead to the memory that it did before."
        played_on = stored.conditions().core
        cores = f" It was played on {played_on}, and this is {console.core}." if played_on != console.core else ""
        raise SessionError(f"{run.name} can't be forked there. {why}{cores}")
    entries = min(entries, reached.entries)
    start = reached.start
    header = start.header if start.entries <= entries else None
    frame = stored.entry(entries - 1).frame
    idler = Recorder(console, cartridge, find_scorer(cartridge), lambda state: None)
    idler.frames = frame
    idler.referee.remember(stored.progress(entries, header).metrics.reached)
    idler.referee.restart()
    idler.run(request.seed, draw=True)
    return Position(
        entries=entries,
        idling=idler.seal(),
        state=console.save_state(),
        battery=console.battery(),
        core=console.core,
        scorer=scorer_hash(cartridge),
        rom=cartridge.path,
        header=header,
        replayed=frame - (stored.entry(start.entries - 1).frame if start.entries else 0),
        notes=[*stored.faults, *filter(None, [reached.obstacle])],
    )


def _kept_position(run: FoundRun, stored: StoredRun, entries: int, request: Request) -> Position:
    """A run that can't be replayed is forked at the last state that was kept, up to that point."""
    if request.seed:
        raise SessionError(f"{run.name} is not verifiable, so a fork of it takes no seed.")
    frame = stored.entry(entries - 1).frame
    usable = [kept for kept in stored.all_states() if kept.line_checksum is None and stored.holds(kept)]
    kept = next((kept for kept in usable if stored.entry(kept.entries - 1).frame <= frame), None)
    if not kept:
        calls = sorted({stored.progress(kept.entries).metrics.last_call for kept in usable})
        choice = f"Choose --at from: {', '.join(map(str, calls))}." if calls else "It has none."
        raise SessionError(f"{run.name} is not verifiable, so a fork needs a state that was kept. {choice}")
    state, header = stored.read_state(kept)
    assert header
    notes = [*stored.faults, "The run is not verifiable, so the fork starts from a kept state and isn't either."]
    if header.progress.metrics.last_frame < frame:
        entries, frame = kept.entries, header.progress.metrics.last_frame
        notes.append("No state was kept at that call, so the fork stands at the last one before it.")
    battery, rom = _battery_in(run, stored, state, header, request)
    if battery is None and run.battery.is_file():
        battery = run.battery.read_bytes()
        notes.append("Its game save is the one with which the source ended.")
    return Position(entries, state, battery, header.core, "", rom, Played(frame, [], "", []), None, 0, notes)


def _battery_in(
    run: FoundRun, stored: StoredRun, state: bytes, header: Header, request: Request
) -> tuple[bytes | None, Path | None]:
    """The game save within a state, if an embedded emulator can load it, and the ROM's path if that is known."""
    conditions, rom = stored.conditions(), None
    if request.rom:
        check_cartridge(conditions, run.cartridge(request.rom))
    with suppress(LinkcableError):
        cartridge = run.cartridge(request.rom, conditions)
        rom = cartridge.path
        with closing(power_on(cartridge, None, conditions.clock, request.core, played_on=header.core)) as console:
            header.check_fits(cartridge.sha1, console.core)
            console.load_state(state)
            return console.battery(), rom
    return None, rom
