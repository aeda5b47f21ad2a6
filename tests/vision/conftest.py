from contextlib import ExitStack

import pytest

from tests.vision.stages import stage_at


@pytest.fixture
def open_stage(tmp_path):
    with ExitStack() as stack:
        yield lambda start: stack.enter_context(stage_at(start, tmp_path))
