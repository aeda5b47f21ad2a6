"""The command line, run in this process."""

import sys
from dataclasses import dataclass

import pytest

from linkcable.cli import main


@dataclass
class Ran:
    code: int
    out: str
    err: str

    def fails_with(self, words):
        """In one line, which is all that it printed."""
        assert self.code
        assert len(self.err.splitlines()) == 1, self.err
        return words in self.err


@pytest.fixture
def command(capfd, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["linkcable", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return Ran(end.value.code or 0, *capfd.readouterr())

    return run
