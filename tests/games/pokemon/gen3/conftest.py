from contextlib import ExitStack
from itertools import count

import pytest

from linkcable.session import deadline
from tests.support.gen3_hands import FIRST_BADGE, Hands, after


@pytest.fixture
def start(tmp_path, monkeypatch):
    """`start(game, chapter)`: the real game at the end of a chapter; by default, at its first badge."""
    monkeypatch.setattr(deadline, "_ASK_TO_STOP_AFTER_SECONDS", 3600)  # Or a slow machine would cut long calls short.
    numbers = count()
    with ExitStack() as stack:

        def open_start(game, chapter=None, **options):
            point, folder = after(chapter or FIRST_BADGE[game], game), tmp_path / str(next(numbers))
            return Hands(stack.enter_context(point.open(folder, **{"images": "never", **options})))

        yield open_start


@pytest.fixture(params=["emerald", "firered"])
def hands(request, start):
    return start(request.param)
