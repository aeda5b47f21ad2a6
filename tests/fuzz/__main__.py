"""Coverage-guided fuzzing of one parser: `python -m tests.fuzz script -max_total_time=600`. It needs atheris."""

import sys
import tempfile
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["linkcable", "zipfile"]):
    from tests.fuzz.targets import TARGETS, run

name, *flags = sys.argv[1:]
with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(TARGETS[name][1]()):
        Path(corpus, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], corpus, "-timeout=20", "-print_final_stats=1", *flags], partial(run, name))
    atheris.Fuzz()
