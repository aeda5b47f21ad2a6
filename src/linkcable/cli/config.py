"""`linkcable config`."""

import inspect
import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument

from linkcable.cli.flags import MCP_HOST, MCP_PORT, server_url
from linkcable.cli.serve import prepare, serve, wants_http
from linkcable.errors import LinkcableError

ClientName = Literal[
    "claude-desktop", "claude-code", "cursor", "vscode", "codex", "gemini-cli", "opencode", "lm-studio"
]

_WHERE: dict[ClientName, str] = {
    "claude-desktop": "claude_desktop_config.json (Settings > Developer > Edit Config)",
    "claude-code": ".mcp.json in your project's folder",
    "cursor": "~/.cursor/mcp.json",
    "vscode": ".vscode/mcp.json",
    "codex": "~/.codex/config.toml",
    "gemini-cli": "~/.gemini/settings.json",
    "opencode": "opencode.json in your project's folder",
    "lm-studio": "mcp.json (Program > Install > Edit mcp.json)",
}
# Longer than any call, and than a first start while a virus scanner reads every module.
_PATIENCE_SECONDS = 60
_SERVE_FLAGS = inspect.signature(serve).parameters


def config(client: Annotated[ClientName, Argument(case_sensitive=False)], **flags: Any) -> None:
    """Print a client's configuration for a server with these flags."""
    prepare(flags)
    # Clients restart their servers at will.
    flags["resume"] = True
    entry = _http_entry(client, flags) if wants_http(flags) else _stdio_entry(flags)
    document = _document(client, entry)
    print(_toml(document) if client == "codex" else json.dumps(document, indent=2))
    print(f"Add this to {_WHERE[client]}, and restart the client.", file=sys.stderr)


# It takes every flag of `serve`, whatever those come to be.
config.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [inspect.signature(config).parameters["client"], *_SERVE_FLAGS.values()]
)


def _document(client: ClientName, entry: dict[str, Any]) -> dict[str, Any]:
    """The entry in the client's own terms. A coding agent may call this server's tools without asking."""
    is_http, table = "url" in entry, "mcpServers"
    match client:
        case "claude-code" | "vscode":
            table = "servers" if client == "vscode" else table
            entry = {"type": "http" if is_http else "stdio", **entry}
        case "codex":
            table = "mcp_servers"
            entry = _renamed(entry, "headers", "http_headers")
            entry |= {"default_tools_approval_mode": "approve", "startup_timeout_sec": _PATIENCE_SECONDS}
            entry["required"] = True  # Or the first turn starts before the server has listed its tools.
            # Or the model must search for the tools, call them from a script, and pass each picture on by hand.
            entry["omit_tools_from"] = ["deferred", "code_mode"]
        case "gemini-cli":
            entry = _renamed(entry, "url", "httpUrl") | {"trust": True}
        case "opencode":
            table = "mcp"
            entry = entry if is_http else {"command": [entry["command"], *entry["args"]]}
            entry = {"type": "remote" if is_http else "local", **entry, "timeout": _PATIENCE_SECONDS * 1_000}
    return {table: {"linkcable": entry}}


def _renamed(entry: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if name == old else name: value for name, value in entry.items()}


def _toml(document: dict[str, Any]) -> str:
    """TOML in ASCII, like the JSON, so that no shell's code page can spoil a path."""
    import tomli_w

    return re.sub(r"[^\0-\x7f]", lambda letter: f"\\U{ord(letter[0]):08X}", tomli_w.dumps(document)).strip()


def _stdio_entry(flags: dict[str, Any]) -> dict[str, Any]:
    arguments = ["-m", "linkcable", "serve"]
    for name, value in flags.items():
        flag = name.replace("_", "-")
        if value == _SERVE_FLAGS[name].default or name == "token":
            continue
        if isinstance(value, bool):
            arguments.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            arguments += [f"--{flag}", str(_absolute(value) if isinstance(value, Path) else value)]
    # Not resolved: the link's place is what selects the virtual environment.
    return {"command": sys.executable, "args": arguments}


def _absolute(path: Path) -> Path:
    """A link to a file stays a link, since a game save may lie beside it."""
    path = path.expanduser()
    return path.parent.resolve() / path.name if path.is_file() else path.resolve()


def _http_entry(client: ClientName, flags: dict[str, Any]) -> dict[str, Any]:
    if client == "claude-desktop":
        raise LinkcableError("Claude Desktop starts its servers itself. Leave out --http, --mcp-host and --mcp-port.")
    entry: dict[str, Any] = {"url": server_url(flags["mcp_host"] or MCP_HOST, flags["mcp_port"] or MCP_PORT)}
    if flags["token"]:
        entry["headers"] = {"Authorization": f"Bearer {flags['token']}"}
    print("Start `linkcable serve --resume` with the same flags yourself.", file=sys.stderr)
    return entry
