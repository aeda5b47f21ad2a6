"""`linkcable bench`."""

import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from linkcable.agent.extras import need_extra
from linkcable.cli.compare import print_comparison
from linkcable.cli.flags import Core
from linkcable.cli.stopping import EXIT_STOPPED, stop_requests
from linkcable.cli.terminal import plain, print_table, progress_bar
from linkcable.errors import LinkcableError

if TYPE_CHECKING:
    from rich.progress import TaskID

    from linkcable.bench.hosts.host import Host
    from linkcable.bench.jobs import Job
    from linkcable.bench.results import RunResult
    from linkcable.bench.running import Watcher
    from linkcable.bench.worker import Update


def bench(
    file: Annotated[Path, Argument(help="A TOML file of models, seeds and tasks.", show_default=False)],
    out: Annotated[Path | None, Option(help="The folder for runs and reports.", show_default="FILE-results")] = None,
    dry_run: Annotated[bool, Option("--dry-run", help="Check all, and tell the most that it can cost.")] = False,
    jobs: Annotated[int | None, Option(min=1, max=1_000, help="Runs at a time.", show_default="one to a core")] = None,
    ray: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Ray cluster.")] = None,
    core: Core = None,
) -> None:
    """Run many models, tasks and seeds, and compare them. The same command goes on where it stopped."""
    from linkcable.bench.plan import read_plan
    from linkcable.bench.running import finished_results, holding, play_all

    out = (out or file.parent / f"{file.stem}-results").expanduser().absolute()
    plan = read_plan(file, out, core)
    for notice in plan.notices:
        print(plain(notice), file=sys.stderr)
    with _host(ray) as host:
        _check(plan.jobs, host)
        if dry_run:
            return
        with holding(out), stop_requests() as stop:
            results = finished_results(plan.jobs)
            open_jobs = [job for job in plan.jobs if job.name not in results]
            _replay_starts(open_jobs, stop)
            with _progress(len(plan.jobs), len(results)) as watcher:
                results |= play_all(open_jobs, host, jobs or host.cores, stop, watcher)
            _report(out, [results[job.name] for job in plan.jobs if job.name in results])
    if unfinished := sum(not (job.name in results and results[job.name].finishes(job)) for job in plan.jobs):
        print(f"{unfinished} of {len(plan.jobs)} runs are unfinished. The same command resumes them.", file=sys.stderr)
        raise Exit(EXIT_STOPPED if stop.is_set() else 1)


def _host(address: str | None) -> AbstractContextManager["Host"]:
    if address is None:
        from linkcable.bench.hosts.local import ThisMachine

        return nullcontext(ThisMachine())
    need_extra("ray", "--ray")
    from linkcable.bench.hosts.cluster import joined

    return joined(address)


def _check(jobs: Sequence["Job"], host: "Host") -> None:
    """Print the cost, then check that the jobs can run. In that order, the cost shows even without a key."""
    from linkcable.bench.costs import costs_table, total_cost
    from linkcable.bench.running import finished_results

    finished = finished_results(jobs)
    if open_jobs := [job for job in jobs if job.name not in finished]:
        table = costs_table(open_jobs)
        print_table(table.title, table.columns, table.rows)
    runs = "1 run" if len(open_jobs) == 1 else f"{len(open_jobs)} runs"
    print(f"{runs} to play, {len(finished)} finished. {total_cost(open_jobs)}", flush=True)
    if open_jobs and (faults := host.faults(open_jobs)):
        raise LinkcableError(f"Nothing was played. {plain(' '.join(faults))}")


def _replay_starts(jobs: Sequence["Job"], stop: threading.Event) -> None:
    from linkcable.bench.starts import replay_start, unreplayed

    def on_frames(done: int, total: int) -> None:
        if stop.is_set():
            raise Exit(EXIT_STOPPED)
        show(done, total)

    for job in unreplayed(jobs):
        with progress_bar(f"Replaying the start of {job.task_name}") as show:
            replay_start(job, on_frames)


@contextmanager
def _progress(total: int, finished: int) -> Iterator["Watcher"]:
    """A bar for all runs, one for each that is being played, and a line for each that ends."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn
    from rich.text import Text

    console = Console(stderr=True)
    name, note = (TextColumn(text, markup=False) for text in ("{task.description}", "{task.fields[note]}"))
    columns = (name, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), note)
    bars: dict[str, TaskID] = {}

    def watch(job: "Job", update: "Update") -> None:
        if job.name not in bars:
            bars[job.name] = progress.add_task(job.name, total=job.task.max_calls, note="")
        spent = f"  ${update.dollars:.2f}" if update.dollars else ""
        progress.update(bars[job.name], completed=update.calls, note=plain(update.milestone) + spent)
        if update.ending:
            progress.remove_task(bars.pop(job.name))
            progress.advance(all_runs)
            console.print(Text(plain(f"{job.name}: {update.ending.detail}")), soft_wrap=True)

    with Progress(*columns, console=console, transient=True, refresh_per_second=2) as progress:
        all_runs = progress.add_task("runs", total=total, completed=finished, note="")
        yield watch


def _report(out: Path, results: Sequence["RunResult"]) -> None:
    from linkcable.bench.report import comparisons, endings_table, write_reports

    paths = write_reports(out, results)
    for task, comparison in comparisons(results).items():
        print(f"\n{plain(task)}\n")
        print_comparison(comparison)
        for warning in comparison.warnings():
            print(plain(f"warning: {warning}"))
    table = endings_table(results)
    print_table(table.title, table.columns, table.rows)
    print(*(f"Wrote {path}" for path in paths), sep="\n")
