"""Whether a long run gets slower or larger, and how long it takes to resume: `soak.py [CALLS]`.

One server plays the demo game for all the calls. It then takes turns with a young server at the same calls, so that a
busy machine slows both alike. Copies of both folders, as a kill would leave them, are resumed in turns too.
"""

import json
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from meter import Cost, Meter

import linkcable
from linkcable.players.client import Client, Playthrough

TURNS = 200
RESUMES = 10
WARM_UP_ROUNDS = 10
ROUND = [
    ("walk", {"path": "down 1"}),
    ("state", {"section": "map"}),
    ("wait", {"frames": 5}),
    ("press", {"buttons": "JUMP"}),
    ("walk", {"path": "up 1"}),
    ("read_journal", {}),
    ("memory", {"address": "0xC000"}),
    ("metrics", {}),
    ("screen", {"mode": "both"}),
    ("state", {}),
]


def play(client: Client, rounds: int, first: int = 0) -> None:
    for number in range(first * len(ROUND), (first + rounds) * len(ROUND)):
        tool, arguments = ROUND[number % len(ROUND)]
        if number % 100 == 49:
            tool, arguments = "write_journal", {"content": f"Call {number}."}
        elif number % 100 == 99:
            tool, arguments = "load_state", {}
        assert client.call(tool, **arguments).is_error == (tool == "press")


def begin(client: Client) -> None:
    client.call("press", buttons="W180 START")
    client.call("save_state")


def resume_cost(data_dir: Path, name: str, cost: Cost) -> None:
    copy = data_dir / "sessions" / "copy"
    shutil.copytree(data_dir / "sessions" / name, copy)
    with linkcable.open_session(data_dir=data_dir, session_name="copy", resume=True) as session:
        cost.add(lambda: session.call("state"))
    shutil.rmtree(copy)


def main(calls: int, data_dir: Path) -> None:
    rounds = calls // len(ROUND)
    with Playthrough("old", data_dir).launch() as old, Playthrough("young", data_dir).launch() as young:
        begin(old)
        begin(young)
        clients = {"old": old, "young": young}
        meters = {name: Meter(data_dir / "sessions" / name) for name in clients}
        megabytes = []
        for _ in range(10):
            play(old, rounds // 10)
            megabytes.append(meters["old"].megabytes())
        play(young, WARM_UP_ROUNDS)
        playing, resuming = ({name: Cost() for name in clients} for _ in range(2))
        for turn in range(TURNS):
            for name in sorted(clients, reverse=turn % 2 == 1):
                playing[name].add(partial(play, clients[name], 1, turn), meters[name].cpu_seconds)
        # Apart from the playing, which copying a long log would disturb.
        for _ in range(RESUMES):
            for name in clients:
                resume_cost(data_dir, name, resuming[name])
    timed = TURNS * len(ROUND)
    figures = {
        "calls": calls,
        "cpu_ms_a_call": {name: round(1000 * cost.cpu / timed, 2) for name, cost in playing.items()},
        "old_to_young": round(playing["old"].cpu / playing["young"].cpu, 3),
        "megabytes_at_each_tenth": megabytes,
        "cpu_ms_to_resume": {name: round(1000 * cost.cpu / RESUMES) for name, cost in resuming.items()},
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(int(sys.argv[1]) if sys.argv[1:] else 50_000, Path(folder))
