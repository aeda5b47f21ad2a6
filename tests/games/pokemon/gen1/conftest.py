import pytest

from tests.support.gen1 import Hands, after


@pytest.fixture
def start(open_point):
    """`start(chapter, game="red")`: the real game at the end of a chapter, or at a `Start`."""

    def open_start(chapter, game="red", **options):
        point = after(chapter, game) if isinstance(chapter, str) else chapter
        return Hands(open_point(point, **options), point.game)

    return open_start
