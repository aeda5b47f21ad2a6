import pytest

from tests.support.gen2 import JohtoHands, after


@pytest.fixture
def start(open_point):
    """`start(chapter, game="crystal")`: the real game at the end of a chapter, or at a `Start`."""

    def open_start(chapter, game="crystal", **options):
        point = after(chapter, game) if isinstance(chapter, str) else chapter
        return JohtoHands(open_point(point, **options), point.game)

    return open_start
