"""The reference run against the bare mGBA core, and the server's peak memory: `gba_speed.py ROM`.

Ours is the server and its MCP client together, after start-up. The bare core gets the inputs from the run's log, with
each stretch of the same buttons in one batch, and draws as little as it can.
"""

import argparse
import json
import tempfile
from pathlib import Path
from statistics import median

from meter import Cost, Meter
from race import Race, summary

from linkcable.console.buttons import Button
from linkcable.console.cartridge import load_cartridge
from linkcable.console.libretro.console import LibretroConsole
from linkcable.games.pokemon.gen3.cartridge.symbols import revision_of, symbols_of
from linkcable.players.client import Playthrough
from linkcable.players.pokemon import PokemonPlayer
from linkcable.records.log import Log


class Bare:
    """Follows a log on a core of its own."""

    def __init__(self, rom: Path, log: Log) -> None:
        first = next(iter(log.entries()))
        assert first.conditions
        self.console, self._log = LibretroConsole(load_cartridge(rom), clock=first.conditions.clock), log

    def catch_up(self, cost: Cost) -> None:
        for entry, self._log.end in self._log.read(self._log.end):  # noqa: B020
            cost.add(lambda inputs=entry.inputs: [self.console.run(frames, Button(held)) for frames, held in inputs])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rom", type=Path)
    parser.add_argument("--until", help="the last chapter to play; by default, the first badge")
    options, serve_flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as data_dir:
        folder = Path(data_dir, "sessions", "speed")
        flags = ["--rom", options.rom, "--mode", "assisted", "--images", "never", "--fresh", *serve_flags]
        with Playthrough("speed", Path(data_dir)).launch(*flags) as client:
            client.call("read_journal")
            meter, bare = Meter(folder), Bare(options.rom, Log(folder / "run"))
            run = Race(client, meter, bare)
            player = PokemonPlayer(run)
            player.play(options.until or next(one for one in player.route.chapters if one.endswith("-badge")))
            calls = [entry for entry in Log(folder / "run").entries() if entry.kind == "call"][1:]
            party = symbols_of(revision_of(load_cartridge(options.rom)))["gPlayerParty"]
            dump = client.call("memory", address=hex(party), length=16).text
            assert bare.console.read(party, 4).hex(" ").upper() in dump, "The bare core played another game."
            peak = meter.megabytes("VmHWM")
    figures = {
        "run": summary(run.laps),
        "median_reply_bytes": median(entry.text_bytes for entry in calls),
        "press_share": round(sum(entry.tool == "press" for entry in calls) / len(calls), 3),
        "peak_megabytes": peak,
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
