"""Tasks that start at a call of an exported run. Each start is replayed once, and every job is a fork of that."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

from linkcable.agent.naming import session_name
from linkcable.bench.jobs import CheckedStart, Job
from linkcable.bench.tasks import Task
from linkcable.console.cartridge import load_cartridge
from linkcable.errors import LinkcableError
from linkcable.files import read_limited
from linkcable.records.recording import MAX_PACK_BYTES, Pack
from linkcable.records.replay import OnFrames, check_cartridge, check_verifiable
from linkcable.records.reports.comparison import is_named
from linkcable.session.forking import fork
from linkcable.session.storage.folder import Folder


def checked_start(name: str, task: Task, run: Path, rom: Path) -> CheckedStart:
    """The task's start in that exported run. Raise if the task couldn't be played from there; nothing is replayed."""
    assert task.start
    data = read_limited(run, "exported run", MAX_PACK_BYTES)
    pack, calls = Pack(data, str(run)), 0
    check_verifiable(pack.conditions())
    check_cartridge(pack.conditions(), load_cartridge(rom))
    for entry in pack.entries():
        calls += entry.is_call
        if any(is_named(str(sighting.event), task.goal) for sighting in entry.events if sighting.event.milestone):
            raise LinkcableError(f"{name} starts after its goal, at call {calls:,} of {run}. Choose an earlier call.")
        if calls == task.start.call:
            return CheckedStart(run=run, call=calls, sha1=hashlib.sha1(data).hexdigest())
    raise LinkcableError(f"{name} starts at call {task.start.call:,}, and {run} has {calls:,}. Choose an earlier call.")


def unreplayed(jobs: Sequence[Job]) -> list[Job]:
    """One job for each start that is needed and not yet kept."""
    waiting = {_kept(job).path: job for job in jobs if job.start and not (job.model and job.folder.has_run)}
    return [job for path, job in waiting.items() if not path.exists()]


def replay_start(job: Job, on_frames: OnFrames) -> None:
    assert job.start
    _fork(job, job.start.run, _kept(job), at=job.start.call, on_frames=on_frames)


def begin_at_start(job: Job) -> None:
    """Make the job's session, which stands at its task's start."""
    assert job.start
    kept = _kept(job).path
    try:
        _fork(job, kept, job.folder, at=job.start.call, seed=job.seed)
    except LinkcableError as error:
        raise LinkcableError(f"{error} Delete {kept}, and it is replayed again.") from error


def _fork(
    job: Job, source: Path, target: Folder, at: int | None, seed: int = 0, on_frames: OnFrames | None = None
) -> None:
    name, data_dir = target.path.name, target.path.parents[1]
    fork(
        source,
        name,
        at=at,
        data_dir=data_dir,
        rom=job.rom,
        core=job.core,
        task=job.task_name,
        seed=seed,
        on_frames=on_frames,
    )


def _kept(job: Job) -> Folder:
    assert job.start
    return Folder.named(session_name(job.task_name, job.start.sha1[:8], job.start.call), job.data_dir / "starts")
