"""The reference run and `wait` against bare PyBoy, and the server's peak memory: `pyboy_speed.py ROM`.

Ours is the server and its MCP client together, after start-up. Bare PyBoy gets the inputs from the run's log, batched,
unrendered and without sound. The two take turns, call by call, so that a busy machine slows both alike.
"""

import argparse
import io
import json
import tempfile
from pathlib import Path
from statistics import median
from typing import Any

from meter import Cost, Meter
from pyboy import PyBoy
from race import Race, summary

from linkcable.console.buttons import GAME_BOY_PAD
from linkcable.console.cartridge import load_cartridge
from linkcable.console.pyboy.clock import record_of
from linkcable.console.saves import ClockReading
from linkcable.players.client import Playthrough
from linkcable.players.pokemon import PokemonPlayer
from linkcable.records.log import Log

WAITS, WAIT_FRAMES = 10, 3600
RANDOM_NUMBERS = range(0xFFD0, 0xFFF0, 16)
"""The rows of memory in which the first two generations keep them."""


class Bare:
    """Follows a log on a PyBoy of its own."""

    def __init__(self, rom: Path, log: Log) -> None:
        data, clock = io.BytesIO(load_cartridge(rom).data), io.BytesIO(record_of(ClockReading()))
        self.pyboy = PyBoy(
            data, rtc_file=clock, window="null", sound_emulated=False, no_input=True, log_level="CRITICAL"
        )
        self.pyboy.set_emulation_speed(0)
        self._log = log
        self._held = 0
        self._buttons = [(int(button), str(button.name).lower()) for button in GAME_BOY_PAD]

    def catch_up(self, cost: Cost) -> None:
        for entry, self._log.end in self._log.read(self._log.end):  # noqa: B020
            cost.add(lambda inputs=entry.inputs: self._play(inputs))

    def _play(self, inputs: list[Any]) -> None:
        for what in inputs:
            if what[0] == "write":
                self.pyboy.memory[what[1]] = int(what[2], 16)
                continue
            frames, held = what
            for bit, name in self._buttons:
                if (held ^ self._held) & bit:
                    (self.pyboy.button_press if held & bit else self.pyboy.button_release)(name)
            self._held = held
            self.pyboy.tick(frames, False, False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rom", type=Path)
    parser.add_argument("--until", help="the last chapter to play; by default, the first badge")
    options, serve_flags = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as data_dir:
        folder = Path(data_dir, "sessions", "speed")
        flags = ["--rom", options.rom, "--images", "never", "--fresh", *serve_flags]
        with Playthrough("speed", Path(data_dir)).launch(*flags) as client:
            client.call("read_journal")
            meter, bare = Meter(folder), Bare(options.rom, Log(folder / "run"))
            run, waits = Race(client, meter, bare), Race(client, meter, bare)
            player = PokemonPlayer(run)
            player.play(options.until or next(one for one in player.route.chapters if one.endswith("-badge")))
            calls = [entry for entry in Log(folder / "run").entries() if entry.kind == "call"][1:]
            for _ in range(WAITS):
                waits.call("wait", frames=WAIT_FRAMES)
            dump = client.call("memory", address=hex(RANDOM_NUMBERS.start), length=32).text
            rows = (bytes(bare.pyboy.memory[start : start + 16]).hex(" ").upper() for start in RANDOM_NUMBERS)
            assert all(row in dump for row in rows), "Bare PyBoy played another game."
            peak = meter.megabytes("VmHWM")
    quarter = len(run.laps) // 4
    figures = {
        "run": summary(run.laps),
        "median_reply_bytes": median(entry.text_bytes for entry in calls),
        "press_share": round(sum(entry.tool == "press" for entry in calls) / len(calls), 3),
        "first_quarter": summary(run.laps[:quarter]),
        "last_quarter": summary(run.laps[-quarter:]),
        "wait_share_of_bare_fps": round(1 / summary(waits.laps)["cpu_ratio"], 3),
        "peak_megabytes": peak,
    }
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
