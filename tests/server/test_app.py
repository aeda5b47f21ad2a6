import json

import pytest
from mcp import MCPError

from linkcable.games.pokemon.gen1.profile import Gen1Profile
from linkcable.players.client import connect
from linkcable.server.app import GUIDE_PROMPT, build_server
from linkcable.server.guide import GUIDE_URI, load_guide
from linkcable.session import setup
from tests.support.playing import begun, demo_variant, ok, ram
from tests.support.serving import served

COMMON = "wait(frames) screen(mode,scale) state(section) save_state(slot) load_state(slot) reset_game(confirm) "
COMMON += "memory(action,address,length,values) metrics(action,name) read_journal() write_journal(content)"


@pytest.fixture
def pokemon_tools(open_client, monkeypatch):
    """Listing tools starts no console, so any cartridge will do."""
    monkeypatch.setattr(setup, "choose_profile", lambda cartridge, name: (Gen1Profile, None))
    return open_client().tools()


def signatures(tools):
    return " ".join(f"{tool.name}({','.join(tool.input_schema['properties'])})" for tool in tools)


def test_pokemon_has_every_tool(pokemon_tools):
    assert signatures(pokemon_tools) == (
        "press(buttons,screenshot) walk(path,screenshot,on_battle) battle(action,target,target2) "
        f"talk(target,answer,on_battle) shop(item,qty,action) manage(action,target,target2,qty) {COMMON}"
    )


def test_another_game_has_only_the_tools_that_work_on_it(open_client, tmp_path):
    tools = open_client(demo_variant(tmp_path / "other.gb")).tools()
    assert signatures(tools) == f"press(buttons,screenshot,strip) walk(path,screenshot,on_battle) {COMMON}"


def test_vision_has_six_tools(open_client):
    assert signatures(open_client(mode="vision").tools()) == (
        "screenshot() walk(steps,read) raw_input(inputs,read) process_dialogue(choose) "
        "read_journal() write_journal(content)"
    )


def test_the_tool_list_and_the_instructions_are_small(pokemon_tools):
    listed = [tool.model_dump(by_alias=True, exclude_none=True, exclude={"annotations"}) for tool in pokemon_tools]
    assert len(json.dumps(listed, separators=(",", ":")).encode()) <= 6400
    assert len(load_guide("assisted").instructions.encode()) <= 1280


def test_schemas_are_flat_and_plain(pokemon_tools, open_client):
    for tool in [*pokemon_tools, *open_client(mode="vision").tools()]:
        assert tool.output_schema is None
        assert tool.input_schema.keys() <= {"type", "properties", "required"}
        assert all(
            each["type"] in ("string", "integer", "boolean") for each in tool.input_schema["properties"].values()
        )


def test_a_result_is_text_and_a_png_and_nothing_structured(open_client):
    client = open_client()
    ok(client, "read_journal")
    result = client.portal.call(client.connection.call_tool, "press", {"buttons": "W180 START"})
    assert [part.type for part in result.content] == ["text", "image"]
    assert (result.content[1].mime_type, result.structured_content) == ("image/png", None)


def hinted(tools, hint):
    return {tool.name for tool in tools if getattr(tool.annotations, hint) is not False}


def test_every_tool_has_every_hint_and_only_those_that_can_lose_progress_are_destructive(pokemon_tools, open_client):
    for tools in (pokemon_tools, open_client(mode="vision").tools()):
        assert not hinted(tools, "open_world_hint")
        assert hinted(tools, "destructive_hint") == {"save_state", "load_state", "reset_game"} & {
            tool.name for tool in tools
        }
    writable = open_client(allow_memory_write=True).tools()
    assert "memory" in hinted(writable, "destructive_hint") - hinted(writable, "read_only_hint")


@pytest.mark.parametrize("mode, names", [("assisted", "screen state memory read_journal"), ("vision", "read_journal")])
def test_a_tool_that_is_called_read_only_runs_no_frame(open_session, mode, names):
    session = open_session(mode=mode)
    with served(session) as client:
        ok(client, *({"assisted": ["wait"], "vision": ["screenshot"]}[mode]))
        before = session.metrics.frames, ram(session)
        assert hinted(client.tools(), "read_only_hint") == set(names.split())
        for name in names.split():
            ok(client, name, **({"address": "0xC000"} if name == "memory" else {}))
        assert (session.metrics.frames, ram(session)) == before


def test_a_users_guide_is_the_instructions_the_prompt_and_the_resource(open_session, tmp_path):
    (tmp_path / "guide.md").write_text("Règle 1\r\nRègle 2", encoding="utf-16", newline="")
    session = open_session(mode="vision")
    with connect(build_server(session, load_guide("vision", tmp_path / "guide.md"))) as client:
        connection, call = client.connection, client.portal.call
        [resource], [prompt] = call(connection.list_resources).resources, call(connection.list_prompts).prompts
        assert (resource.uri, prompt.name) == (GUIDE_URI, GUIDE_PROMPT)
        assert {
            connection.instructions,
            call(connection.read_resource, resource.uri).contents[0].text,
            call(connection.get_prompt, prompt.name).messages[0].content.text,
        } == {"Règle 1\nRègle 2"}
        with pytest.raises(MCPError, match="No such resource"):
            call(connection.read_resource, "linkcable://other")
    assert session.metrics.conditions.guide != "none"


def test_concurrent_calls_run_one_at_a_time_and_in_order(open_client):
    client = begun(open_client())
    paths = ["down 1", "right 1", "up 1", "left 1"]
    calls = [client.portal.start_task_soon(client.connection.call_tool, "walk", {"path": path}) for path in paths]
    places = [call.result().content[0].text.split(" | ")[0] for call in calls]
    assert places == ["Cottage 2,4", "Cottage 3,4", "Cottage 3,3", "Cottage 2,3"]
