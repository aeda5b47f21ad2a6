"""`linkcable bench` on two cores against one: `bench_speedup.py [FILE]`. It needs Linux and a quiet machine.

Each figure is the wall time of the whole command, start-up and reports included. One core and two take turns.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLE = Path(__file__).parents[1] / "examples" / "bench.toml"


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_bench(file: Path, cores: list[int]) -> dict[str, float]:
    """The command sees only these cores, and so picks that many jobs."""
    os.sched_setaffinity(0, cores)
    with tempfile.TemporaryDirectory() as out:
        wall, cpu = time.perf_counter(), cpu_seconds()
        command = [sys.executable, "-m", "linkcable", "bench", str(file), "--out", out]
        subprocess.run(command, check=True, capture_output=True)
        return {"cores": len(cores), "wall": round(time.perf_counter() - wall, 2), "cpu": round(cpu_seconds() - cpu, 2)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", default=EXAMPLE)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))
    if len(cores) < 2:
        parser.error("This machine has one core.")
    runs = [run_bench(arguments.file, cores[:count]) for _ in range(arguments.rounds) for count in (1, 2)]
    one, two = (sum(run["wall"] for run in runs if run["cores"] == count) for count in (1, 2))
    # Well under 1, it shows that something else was using the machine.
    share = sum(run["cpu"] for run in runs if run["cores"] == 1) / one
    print(json.dumps({"runs": runs, "share_of_one_core": round(share, 2), "speed_up": round(one / two, 2)}))


if __name__ == "__main__":
    main()
