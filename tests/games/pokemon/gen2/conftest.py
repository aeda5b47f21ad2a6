from contextlib import ExitStack
from itertools import count

import pytest

from linkcable.session import deadline
from tests.support.gen2 import JohtoHands, after


@pytest.fixture
def start(tmp_path, monkeypatch):
    """`start(chapter, game="crystal")`: the real game at the end of a chapter, or at a `Start`."""
    monkeypatch.setattr(deadline, "_ASK_TO_STOP_AFTER_SECONDS", 3600)  # Or a slow machine would cut long calls short.
    numbers = count()
    with ExitStack() as stack:

        def open_start(chapter, game="crystal", **options):
            point = after(chapter, game) if isinstance(chapter, str) else chapter
            session = stack.enter_context(point.open(tmp_path / str(next(numbers)), **{"images": "never", **options}))
            session.call("state")
            return JohtoHands(session, point.game)

        yield open_start
