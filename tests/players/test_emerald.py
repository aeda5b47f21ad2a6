"""The example that plays Emerald from pixels, run as a user runs it, and its player on replies that a test makes up."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from linkcable.players.client import ToolReply
from linkcable.players.pokemon import PokemonPlayer
from linkcable.players.script import Stuck
from tests.support.roms import real_rom

EXAMPLE = Path(__file__).parents[2] / "examples" / "vision_run.py"


class Script:
    """A client that gives these replies in turn, and the last for ever."""

    def __init__(self, *replies):
        self.replies, self.calls = list(replies), []

    def call(self, tool, **arguments):
        self.calls.append((tool, *arguments.values()))
        return ToolReply(self.replies.pop(0) if len(self.replies) > 1 else self.replies[0])


def test_a_walk_goes_on_from_where_a_wild_battle_stopped_it():
    client = Script(
        "> Wild ZIGZAGOON appeared!\nWalked up 2, left 1 of 3. Stopped: a battle began.\n"
        "Choice: ▶FIGHT | BAG | POKéMON | RUN",
        "The text has ended.",
        "Walked left 2.",
    )
    PokemonPlayer(client, "emerald-vision").follow("walk up 2, left 3")
    assert client.calls[1:] == [("process_dialogue", "RUN"), ("walk", "left 2", True)]


def test_a_question_that_the_route_does_not_expect_is_never_answered():
    client = Script("Choice: ▶YES | NO")
    with pytest.raises(Stuck):
        PokemonPlayer(client, "emerald-vision").follow("read until bye")
    assert set(client.calls) == {("process_dialogue",)}


def test_the_stone_badge_is_won_by_two_servers_of_which_the_second_resumes(tmp_path):
    def run(*flags):
        command = [sys.executable, EXAMPLE, real_rom("emerald"), "--data-dir", tmp_path, *flags]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)["milestones"]

    assert run("--until", "clock") == ["landmark: Littleroot Town", "story: Clock"]
    assert {"story: Clock", "starter: MUDKIP", "rival: Route 103", "badge: Stone Badge"} <= set(run("--resume"))
