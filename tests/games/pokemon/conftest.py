from contextlib import ExitStack
from itertools import count

import pytest

from linkcable.session import deadline


@pytest.fixture
def open_point(tmp_path, monkeypatch):
    """`open_point(point, **options)`: a session on a copy of a real game's `Start`, closed when the test ends."""
    monkeypatch.setattr(deadline, "_ASK_TO_STOP_AFTER_SECONDS", 3600)  # Or a slow machine would cut long calls short.
    numbers = count()
    with ExitStack() as stack:

        def open_copy(point, **options):
            session = stack.enter_context(point.open(tmp_path / str(next(numbers)), **{"images": "never", **options}))
            session.call("state")
            return session

        yield open_copy
