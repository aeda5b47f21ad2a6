"""What a model pays at each turn, in every generation."""

import json

import pytest

from linkcable.games.pokemon.gen1.profile import Gen1Profile
from linkcable.games.pokemon.gen2.profile import Gen2Profile
from linkcable.games.pokemon.gen3.profile import Gen3Profile
from linkcable.server.guide import load_guide
from linkcable.session import setup


@pytest.mark.parametrize("profile", [Gen1Profile, Gen2Profile, Gen3Profile])
def test_the_tool_list_and_the_instructions_are_small(open_client, monkeypatch, profile):
    monkeypatch.setattr(setup, "choose_profile", lambda cartridge, name: (profile, None))
    tools = open_client().tools()
    listed = [tool.model_dump(by_alias=True, exclude_none=True, exclude={"annotations"}) for tool in tools]
    manage = next(tool for tool in tools if tool.name == "manage")
    assert set(profile.added_actions) <= set(manage.input_schema["properties"]["action"]["enum"])
    assert len(json.dumps(listed, separators=(",", ":")).encode()) <= 6400
    assert len(load_guide("assisted", None, profile.short_guide, profile.guide).instructions.encode()) <= 1280
