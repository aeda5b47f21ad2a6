"""Play any Pokémon game that has a profile from power-on, through a real MCP client and with the public tools only.

The routes are in `linkcable/players/pokemon/routes`. The last line printed is JSON, from the session's own metrics.
"""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from linkcable.players.client import Playthrough, ToolReply
from linkcable.players.pokemon import PokemonPlayer, load_route
from linkcable.players.pokemon.route import BadRoute, shipped_routes
from linkcable.players.script import Stuck


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rom", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="idle frames at boot")
    chapters = sorted({chapter for name in shipped_routes() for chapter in load_route(name).chapters})
    parser.add_argument("--until", choices=chapters, help="the last chapter to play; by default, the first badge")
    parser.add_argument("--data-dir", type=Path)
    parser.add_argument("--session-name")
    parser.add_argument("--verbose", action="store_true", help="print every call and reply")
    options, serve_flags = parser.parse_known_args()

    def show(tool: str, arguments: dict[str, Any], reply: ToolReply) -> None:
        events = [line for line in reply.text.splitlines() if line.startswith("EVENT")]
        for line in [f"\n{tool} {arguments}", reply.text] if options.verbose else events:
            print(line, flush=True)

    if not options.rom.expanduser().is_file():
        parser.error(f"there is no file {options.rom}")
    run = Playthrough(options.session_name or f"reference-{options.seed}", options.data_dir)
    flags = ["--rom", options.rom, "--seed", options.seed, "--ai-model", "scripted", "--strict", "--images", "never"]
    flags += ["--mode", "assisted"]
    stuck = None
    with run.launch(*flags, *serve_flags, watcher=show) as client:
        try:
            player = PokemonPlayer(client)
            player.play(options.until or next(one for one in player.route.chapters if one.endswith("-badge")))
        except (Stuck, BadRoute) as error:
            stuck = error
            print(error, file=sys.stderr)
    print(json.dumps(run.result()))
    return 1 if stuck else 0


if __name__ == "__main__":
    sys.exit(main())
