"""The MCP project's own Inspector and conformance suite, from npm."""

import json
import os
import subprocess

import pytest

from tests.support.programs import need_program
from tests.support.serving import LINKCABLE, http_server

CALLS = {"assisted": ("press", "buttons=W180 START"), "vision": ("raw_input", "inputs=W180 START")}
SCENARIOS = ["server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"]


def run(program, home, *arguments):
    command = [need_program(program), *map(str, arguments)]
    environment = os.environ | {"HOME": str(home)}
    ran = subprocess.run(command, cwd=home, env=environment, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def list_and_call(home, mode, *target):
    tool, argument = CALLS[mode]
    inspect = ["mcp-inspector", home, "--cli", *target, "--method"]
    assert tool in [each["name"] for each in json.loads(run(*inspect, "tools/list", "--strict"))["tools"]]
    result = json.loads(run(*inspect, "tools/call", "--tool-name", tool, "--tool-arg", argument))
    assert [part["type"] for part in result["content"]][:2] == ["text", "image"]


@pytest.mark.parametrize("mode", CALLS)
def test_the_inspector_lists_and_calls_over_stdio(mode, tmp_path):
    server = {"command": LINKCABLE[0], "args": [*LINKCABLE[1:], "serve", "--mode", mode, "--data-dir", str(tmp_path)]}
    (tmp_path / "mcp.json").write_text(json.dumps({"mcpServers": {"linkcable": server}}))
    list_and_call(tmp_path, mode, "--config", tmp_path / "mcp.json", "--server", "linkcable")


@pytest.mark.parametrize("mode", CALLS)
def test_the_inspector_lists_and_calls_over_http(mode, tmp_path):
    need_program("mcp-inspector")
    with http_server(tmp_path, "--mode", mode) as url:
        list_and_call(tmp_path, mode, url)


def test_the_general_conformance_scenarios_pass(tmp_path):
    need_program("conformance")
    with http_server(tmp_path) as url:
        for scenario in SCENARIOS:
            assert ", 0 failed" in run("conformance", tmp_path, "server", "--url", url, "--scenario", scenario)
