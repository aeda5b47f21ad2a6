"""Each provider's requests, against the types that its own SDK publishes and the rules of its documentation."""

import base64
import json
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from functools import cache

import jsonschema
import pytest
from pydantic import TypeAdapter

from linkcable.agent.transcript import ModelTranscript
from tests.support.playing import demo_variant
from tests.support.providers import KEY, MODEL_ID, Fail, call

MODELS = [
    "anthropic:claude-haiku-4-5",
    "openai:gpt-4.1",
    "google:gemini-3.1-flash-lite",
    "small",
    "openrouter:qwen/qwen3-8b",
]
PNG = b"\x89PNG"


pytestmark = pytest.mark.usefixtures("keys")


@pytest.fixture
def requests_of(provider, play):
    """Of a run with a rate limit, pictures, dropped pictures and a hand-over. The second holds one picture."""

    def run(model):
        look = call("screen", say="I look.")
        full = call("screen", say="I look.", tokens=(15_000, 10))
        server = provider(*[look] * 6, Fail(429), full, call("write_journal", say="Noted.", content="Notes."), look)
        ran = play(server, "--max-calls", 11, "--temperature", 0.5, "--context", 16_000, model=model)
        assert (ran.result["ending"], ran.result["output_tokens"], len(server.requests)) == ("calls", 90, 10), ran.err
        return server.requests

    return run


@cache
def validator(request_type):
    """Stricter than the type: a field that it doesn't name is an error."""
    schema = TypeAdapter(request_type).json_schema()
    for definition in [schema, *schema["$defs"].values()]:
        if "properties" in definition:
            definition.setdefault("additionalProperties", False)
    return jsonschema.Draft202012Validator(schema)


def check_shape(requests, request_type):
    for request in requests:
        validator(request_type).validate(request.body)
    assert not validator(request_type).is_valid(requests[0].body | {"temprature": 1})


def is_png(data):
    return base64.urlsafe_b64decode(data.removeprefix("data:image/png;base64,")).startswith(PNG)


def test_anthropic_gets_pictures_inside_tool_results_and_is_asked_to_cache(requests_of):
    from anthropic.types.beta.message_create_params import MessageCreateParamsNonStreaming

    requests = requests_of(MODELS[0])
    # The SDK's types are of a later version of the API, which has no temperature.
    assert {each.body.pop("temperature") for each in requests} == {0.5}
    check_shape(requests, MessageCreateParamsNonStreaming)
    request = requests[1]
    assert request.path.startswith("/v1/messages")
    assert (request.headers["authorization"], request.headers["anthropic-version"]) == (f"Bearer {KEY}", "2023-06-01")
    assert request.body["model"] == "claude-haiku-4-5"
    assert request.body["cache_control"]["type"] == "ephemeral"
    _, answer, reply = request.body["messages"]
    [result] = reply["content"]
    assert result["tool_use_id"] == answer["content"][-1]["id"]
    assert is_png(result["content"][-1]["source"]["data"])
    assert all(json.dumps(each.body).count('"cache_control"') <= 4 for each in requests)


def test_openai_gets_pictures_inside_function_outputs(requests_of):
    from openai.types.responses.response_create_params import ResponseCreateParamsNonStreaming

    requests = requests_of(MODELS[1])
    check_shape(requests, ResponseCreateParamsNonStreaming)
    request = requests[1]
    assert (request.path, request.headers["authorization"]) == ("/responses", f"Bearer {KEY}")
    assert (request.body["model"], request.body["temperature"]) == ("gpt-4.1", 0.5)
    assert not any(tool["strict"] for tool in request.body["tools"])
    *_, asked, output = request.body["input"]
    assert (output["type"], output["call_id"]) == ("function_call_output", asked["call_id"])
    assert is_png(output["output"][-1]["image_url"])


def test_google_gets_pictures_inside_function_responses_and_its_signatures_back(requests_of):
    from google.genai import types

    requests = requests_of(MODELS[2])
    parts = {
        "contents": list[types.Content],
        "systemInstruction": types.Content,
        "tools": list[types.Tool],
        "toolConfig": types.ToolConfig,
        "generationConfig": types.GenerationConfig,
    }
    for name, value in (field for request in requests for field in request.body.items()):
        TypeAdapter(parts[name]).validate_json(json.dumps(value), extra="forbid")
    request = requests[1]
    assert request.path == "/v1beta/models/gemini-3.1-flash-lite:generateContent"
    assert (request.headers["x-goog-api-key"], request.body["generationConfig"]["temperature"]) == (KEY, 0.5)
    _, answer, reply = (types.Content.model_validate_json(json.dumps(each)) for each in request.body["contents"])
    assert answer.parts[-1].thought_signature == b"signed"
    assert reply.parts[0].function_response.name == "screen"
    assert reply.parts[0].function_response.parts[0].inline_data.data.startswith(PNG)


def test_a_local_server_gets_pictures_from_the_user_and_one_system_message(requests_of):
    from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

    requests = requests_of(MODELS[3])
    check_shape(requests, CompletionCreateParamsNonStreaming)
    for request in requests:
        roles = [message["role"] for message in request.body["messages"]]
        assert (roles[0], roles.count("system")) == ("system", 1)
        assert "user user" not in " ".join(roles)
    *_, answer, reply, picture = requests[1].body["messages"]
    assert (reply["tool_call_id"], type(reply["content"])) == (answer["tool_calls"][0]["id"], str)
    assert picture["role"] == "user"
    assert any(is_png(part["image_url"]["url"]) for part in picture["content"] if part["type"] == "image_url")


@pytest.mark.parametrize("model", MODELS)
def test_the_key_reaches_no_file_and_no_output_even_if_the_server_repeats_it(provider, play, tmp_path, folder, model):
    server = provider(call("wait", say="Hm."), Fail(500, f"Trouble with {KEY}"), Fail(401, f"Wrong key: {KEY}"))
    ran = play(server, model=model)

    assert (ran.result["ending"], ran.err.count("[key]")) == ("refused", 2)
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert not any(KEY.encode() in data for data in [*written, ran.err.encode(), ran.out.encode()])
    assert MODEL_ID in [line.model_id for line in ModelTranscript(folder / "run").lines()]


def test_a_hosted_models_price_is_known(provider, play):
    server = provider(call("wait", say="Hm.", tokens=(10_000, 1_000)))
    assert play(server, "--max-calls", 2, model=MODELS[0]).result["dollars"] == pytest.approx(0.015)


def test_openais_key_is_not_sent_to_another_server(provider, play, monkeypatch):
    monkeypatch.delenv("LINKCABLE_API_KEY")
    server = provider(call("wait"))
    play(server, "--max-calls", 2, model="gpt-4.1")
    assert KEY not in str(server.requests[0].headers)


def test_no_host_is_contacted_but_the_provider(provider, play, monkeypatch):
    """In a terminal, an agent of pydantic-ai would show a banner and check for a new version."""
    from pydantic_ai import _version_check

    contacts, connect = [], socket.socket.connect

    def noted_connect(self, to):
        # On Windows, an event loop makes its own pair of sockets by connecting one to the other.
        if not sys._getframe(1).f_code.co_name.endswith("socketpair"):
            contacts.append(to)
        connect(self, to)

    monkeypatch.setattr(socket.socket, "connect", noted_connect)
    loop, loop_connect = BaseProactorEventLoop, BaseProactorEventLoop.sock_connect  # Windows's doesn't call `connect`.
    monkeypatch.setattr(loop, "sock_connect", lambda self, end, to: contacts.append(to) or loop_connect(self, end, to))
    monkeypatch.setattr(_version_check, "read_cache", lambda: contacts.append("version check"))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    for name in ("CI", "PYTEST_VERSION", "PYTEST_CURRENT_TEST"):
        monkeypatch.delenv(name, raising=False)
    server = provider(call("wait"))
    play(server, "--max-calls", 3)
    assert set(contacts) == {server.server_address}


def test_a_server_that_isnt_running_is_reported_soon(provider, play):
    server = provider(call("wait"))
    server.shutdown()
    server.server_close()
    ran = play(server, "--patience", 0.2)
    assert (ran.code, ran.result["ending"]) == (1, "outage")
    assert "that the server runs" in ran.err


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--temperature", 3], "--temperature: should be less than or equal to 2"),
        (["--max-dollars", "nan"], "--max-dollars: should be a finite number"),
        (["--max-calls", 0], "--max-calls: should be greater than or equal to 1"),
        (["--base-url", "localhost:11434"], "should be like http://localhost:11434/v1"),
        (["--base-url", f"http://me:{KEY}@127.0.0.1"], "should hold no password"),
        (["--key-variable", KEY], "--key-variable"),
        (["--key-variable", "UNSET_KEY"], "needs a key"),
        (["--model", "anthropic:claude-opus-5-5", "--temperature", 0.5], "takes no temperature"),
        (["--reasoning", "hard"], "--reasoning: should be 'off', 'minimal', 'low'"),
        (["--model", "openai:gpt-4.1", "--reasoning", "low"], "takes no reasoning effort"),
        (["--model", MODELS[0], "--reasoning", "low", "--temperature", 0.5], "takes no temperature"),
        (["--model", "openrouter:qwen3-8b"], "has its maker in front"),
        (["--model", "openai:gpt-6-astra", "--temperature", 0.5], "takes no temperature"),
    ],
)
def test_wrong_settings_are_refused_before_anything_is_written(provider, play, tmp_path, flags, words):
    ran = play(provider(call("wait")), *flags)
    assert ran.fails_with(words)
    assert KEY not in ran.err
    assert not any(tmp_path.iterdir())


def test_a_missing_key_is_named(provider, play, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    assert play(provider(call("wait")), model=MODELS[0]).fails_with("ANTHROPIC_API_KEY")


def test_a_name_without_a_provider_is_refused(command, tmp_path):
    assert command("play", "--model", "qwen3:8b", "--data-dir", tmp_path).fails_with("No provider is known")


def test_a_goal_in_a_game_without_milestones_is_refused(provider, play, tmp_path):
    rom = demo_variant(tmp_path / "other.gb")
    assert play(provider(call("wait")), "--rom", rom, "--until", "level-2").fails_with("No milestones are known")
