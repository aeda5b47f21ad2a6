"""The example of docs/adding-a-game.md, installed as the page says."""

import os
import re
import tomllib
from pathlib import Path

import pytest

from linkcable.players.client import Playthrough

PAGE = (Path(__file__).parents[3] / "docs" / "adding-a-game.md").read_text(encoding="utf-8")


def first_block(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def installed_example(tmp_path, monkeypatch):
    (tmp_path / "my_package.py").write_text(first_block("python"))
    [(group, entries)] = tomllib.loads(first_block("toml"))["project"]["entry-points"].items()
    metadata = tmp_path / "my_package-1.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: my_package\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\nbeacon = {entries['beacon']}\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)


def test_the_smallest_profile_gives_a_status_and_a_milestone(installed_example, tmp_path):
    with Playthrough("example", tmp_path / "data").launch() as client:
        reply = client.call("press", buttons="W200 START W100")
    assert reply.text.splitlines()[:2] == ["room 0", "EVENT: landmark: room 0"]
