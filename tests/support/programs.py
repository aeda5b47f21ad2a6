"""System programs and extras that some tests need. CI installs them all, so there a missing one fails."""

import os
import shutil
import sys
from contextlib import suppress
from importlib.util import find_spec

import pytest

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def missing(reason):
    if os.environ.get("LINKCABLE_REQUIRE_PROGRAMS"):
        pytest.fail(reason)
    pytest.skip(reason)


def need_program(name):
    """The program's path."""
    return shutil.which(name) or missing(f"needs {name} on PATH")


def need_extra(extra, module):
    if not find_spec(module):
        missing(f"needs the {extra} extra")


def linked(link, target):
    """Make a symbolic link, or skip. Windows may refuse one, and Wine reports success and makes none."""
    with suppress(OSError):
        link.symlink_to(target)
    if not link.is_symlink():
        pytest.skip("needs the right to make a symbolic link")
    return link
