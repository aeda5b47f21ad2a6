"""Coverage-guided fuzzing of one parser: `python -m tests.fuzz script -max_total_time=600`. It needs atheris."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["linkcable", "zipfile"]):
    from tests.fuzz import targets
    from tests.fuzz.bridge import SOURCE, Bridge

# The fuzzer sees only Python, so each line of the Lua script gets a Python function that stands for it.
marks = [atheris.instrument_func(lambda: None) for _ in SOURCE.splitlines()]


def mark(line, times):
    for _ in range(times.bit_length()):
        marks[line - 1]()


targets.BRIDGE = Bridge(mark)

name, *flags = sys.argv[1:]
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(targets.TARGETS[name][1]()):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], corpus, "-timeout=20", "-print_final_stats=1", *flags], partial(targets.run, name))
    atheris.Fuzz()
