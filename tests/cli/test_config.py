import json
import os
import sys
import tomllib
from typing import get_args

import pytest
from mcp import StdioServerParameters

from linkcable.cli.config import ClientName
from linkcable.games.demo import DEMO_GB
from linkcable.players.client import connect
from tests.support.playing import ok
from tests.support.programs import linked
from tests.support.serving import run_linkcable

TOKEN = "a-token-for-this-test-only"
URL, HEADERS = "http://127.0.0.1:7000/mcp", {"Authorization": f"Bearer {TOKEN}"}


def entry_of(client, out):
    [(table, servers)] = (tomllib.loads(out) if client == "codex" else json.loads(out)).items()
    assert table == {"codex": "mcp_servers", "vscode": "servers", "opencode": "mcp"}.get(client, "mcpServers")
    return servers["linkcable"]


@pytest.mark.parametrize("client", get_args(ClientName))
def test_config_has_absolute_paths_and_resume_and_survives_any_code_page(command, tmp_path, monkeypatch, client):
    monkeypatch.chdir(tmp_path)
    rom = tmp_path.resolve() / "Pokémon 赤 🎮.gb"
    rom.write_bytes(DEMO_GB.read_bytes())
    out = command("config", client, "--rom", rom.name, "--no-fast-text", "--scale", 3).out
    entry = entry_of(client, out)
    program, *arguments = entry["command"] if client == "opencode" else [entry["command"], *entry["args"]]
    assert (program, out.isascii()) == (sys.executable, True)
    assert arguments[3:] == ["--rom", str(rom), "--resume", "--no-fast-text", "--scale", "3"]


def test_a_link_to_the_rom_is_kept_so_that_a_save_beside_it_is_found(command, tmp_path):
    link = linked(tmp_path.resolve() / "mine.gb", DEMO_GB)
    assert str(link) in entry_of("cursor", command("config", "cursor", "--rom", link).out)["args"]


def test_what_config_prints_starts_a_server(command, tmp_path):
    entry = entry_of("cursor", command("config", "cursor", "--data-dir", tmp_path).out)
    with connect(StdioServerParameters(**entry)) as client:
        assert "BEACON" in ok(client, "wait", frames=180).text


@pytest.mark.parametrize(
    "client, wanted",
    [
        ("vscode", {"type": "http", "url": URL, "headers": HEADERS}),
        ("codex", {"url": URL, "http_headers": HEADERS}),
        ("gemini-cli", {"httpUrl": URL, "headers": HEADERS}),
        ("opencode", {"type": "remote", "url": URL, "headers": HEADERS}),
    ],
)
def test_config_for_http_gives_the_address_and_the_token(command, client, wanted):
    entry = entry_of(client, command("config", client, "--mcp-port", 7000, "--token", TOKEN).out)
    assert wanted.items() <= entry.items()


def test_a_pipe_gets_utf_8_whatever_the_code_page(tmp_path):
    ran = run_linkcable("check", tmp_path / "Pokémon 赤.gb", env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Pokémon 赤.gb" in ran.stderr
