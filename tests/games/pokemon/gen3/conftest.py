import pytest

from tests.support.gen3_explorer import Explorer
from tests.support.gen3_hands import FIRST_BADGE, Hands, after


@pytest.fixture
def start(open_point):
    """`start(game, chapter)`: the real game at the end of a chapter; by default, at its first badge."""
    return lambda game, chapter=None, **options: Hands(open_point(after(chapter or FIRST_BADGE[game], game), **options))


@pytest.fixture(params=["emerald", "firered"])
def hands(request, start):
    return start(request.param)


@pytest.fixture
def hoenn(start):
    return Explorer(start("emerald"))


@pytest.fixture
def kanto(start):
    return Explorer(start("firered"))
