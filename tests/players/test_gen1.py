import json
import subprocess
import sys
from pathlib import Path

import pytest

from linkcable.players.pokemon import PokemonPlayer
from linkcable.players.script import Stuck
from tests.support.gen1 import after
from tests.support.roms import real_rom

EXAMPLE = Path(__file__).parents[2] / "examples" / "reference_run.py"


def test_the_player_says_that_it_needs_its_own_games(open_session):
    with pytest.raises(Stuck, match=r"needs Pokémon .*Red, Blue or Yellow"):
        PokemonPlayer(open_session())


@pytest.mark.parametrize("game", ["red", "blue"])
def test_the_reference_run_wins_the_boulder_badge_in_250_calls(game, tmp_path):
    command = [sys.executable, EXAMPLE, real_rom(game), "--seed", "7", "--data-dir", tmp_path]
    result = json.loads(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1])
    assert "badge: Boulder Badge" in result["milestones"]
    assert result["calls"] <= 250


def test_the_whole_game_leaves_every_milestone(tmp_path):
    with after("hall-of-fame").open(tmp_path) as session:
        session.call("state")
        milestones = [(milestone.kind, milestone.name) for milestone in session.metrics.milestones]
    kinds = [kind for kind, _ in milestones]
    assert [kinds.count(kind) for kind in ("badge", "hm", "elite four")] == [8, 5, 4]
    fights = ["Oak's Lab", "Cerulean City", "S.S. Anne", "Pokémon Tower", "Silph Co.", "Route 22 again", "Champion"]
    assert [name for kind, name in milestones if kind == "rival"] == fights
    assert {("item", "POKé FLUTE"), ("item", "BICYCLE"), ("story", "Hall of Fame")} <= set(milestones)
