"""Chromium, and the address of a session's live page."""

import time
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from linkcable.session.folder import Folder
from linkcable.session.page import page_address

PATIENCE_SECONDS = 60

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@contextmanager
def chromium(program):
    """A headless browser that can reach nothing but loopback."""
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=_FLAGS) as browser:
        yield browser


def eventually(look):
    """The first true thing that `look` returns."""
    give_up_at = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < give_up_at, "It never came true."
        time.sleep(0.02)
    return found


def address_of(session_path):
    return eventually(lambda: page_address(Folder(session_path)))
