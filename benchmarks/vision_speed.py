"""The vision run to the Stone Badge against the bare mGBA core: `vision_speed.py EMERALD_ROM`.

Ours is the server and its MCP client together, pictures included. The bare core is that of `gba_speed.py`.
"""

import argparse
import json
import tempfile
from pathlib import Path

from gba_speed import Bare
from meter import Meter
from race import Race, summary

from linkcable.players.client import Playthrough
from linkcable.players.pokemon import PokemonPlayer
from linkcable.records.log import Log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rom", type=Path)
    parser.add_argument("--until", help="the last chapter to play")
    options, serve_flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as data_dir:
        folder = Path(data_dir, "sessions", "speed")
        flags = ["--rom", options.rom, "--mode", "vision", "--strict", *serve_flags]
        with Playthrough("speed", Path(data_dir)).launch(*flags) as client:
            client.call("read_journal")
            meter = Meter(folder)
            run = Race(client, meter, Bare(options.rom, Log(folder / "run")))
            PokemonPlayer(run, "emerald-vision").play(options.until)
            print(json.dumps({"run": summary(run.laps), "peak_megabytes": meter.megabytes("VmHWM")}, indent=2))


if __name__ == "__main__":
    main()
