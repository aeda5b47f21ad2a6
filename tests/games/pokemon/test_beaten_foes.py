"""Which foes a turn of a double battle is said to have beaten."""

import pytest

from linkcable.games.pokemon.battle.arena import _felled
from linkcable.games.pokemon.model import Battle
from tests.support.paper_pokemon import data


def against(*numbers):
    return Battle([data.pokemon("Foldling", 9)], [0], [data.pokemon("Scrap", 2 + at) for at in numbers], numbers, "Ann")


@pytest.mark.parametrize(
    ("now", "count", "beaten"),
    [
        (against(0, 2), 1, ["Scrap L3"]),
        (against(3, 1), 2, ["Scrap L2", "one that had just come in"]),
        (None, 2, ["Scrap L2", "Scrap L3"]),
    ],
)
def test_a_foe_that_still_stands_is_never_called_beaten(now, count, beaten):
    assert _felled(against(0, 1), now, count) == beaten
