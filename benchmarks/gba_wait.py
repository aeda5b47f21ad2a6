"""A plain wait on the embedded GBA against the bare core, and the server's peak memory: `gba_wait.py [ROM]`.

Both sides play the same frames from power-on, in turns, and are timed in CPU seconds. The bare core draws nothing and
calls no Python. Ours is a tool call from an MCP client, with its reply, log, referee and autosaves.
"""

import argparse
import ctypes
import json
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import linkcable
from linkcable.console.cartridge import load_cartridge
from linkcable.console.libretro import api, find_core
from linkcable.console.libretro.core import Core
from linkcable.games.demo import DEMO_GBA
from linkcable.players.client import Playthrough, connect
from linkcable.server.app import build_server
from linkcable.server.guide import load_guide

WAIT_FRAMES = 3600
WAITS = {
    "assisted": ("wait", {"frames": WAIT_FRAMES}),
    "vision": ("raw_input", {"inputs": f"W{WAIT_FRAMES}"}),
}


def make_bare(core: Core) -> Callable[[], None]:
    """The core's frame function, with drawing off and a C function that returns 0 behind each callback."""
    core.set_frame_skip(1 << 30)
    core.library.retro_run()
    for name, prototype in api.CALLBACKS.items():
        getattr(core.library, f"retro_set_{name}")(ctypes.cast(core.library.retro_get_region, prototype))
    return core.library.retro_run


def compare(rom: Path, core_file: Path, mode: str, rounds: int, folder: Path) -> dict[str, float]:
    tool, arguments = WAITS[mode]
    ours = bare = 0.0
    with (
        linkcable.open_session(rom, mode=mode, core=core_file, data_dir=folder, fresh=True) as session,
        connect(build_server(session, load_guide(mode))) as client,
        closing(Core(core_file, load_cartridge(rom).data)) as core,
    ):
        run_frame = make_bare(core)
        client.call("read_journal")
        for _ in range(rounds):
            before, started = session.metrics.frames, time.process_time()
            assert not client.call(tool, **arguments).is_error
            halfway = time.process_time()
            for _ in range(session.metrics.frames - before):
                run_frame()
            ours, bare = ours + halfway - started, bare + time.process_time() - halfway
        frames = session.metrics.frames
    return {"fps": round(frames / ours), "bare_fps": round(frames / bare), "ratio": round(bare / ours, 3)}


def server_megabytes(rom: Path, core_file: Path, folder: Path) -> int:
    with Playthrough("memory", folder).launch("--rom", rom, "--core", core_file, "--fresh") as client:
        for _ in range(20):
            assert not client.call("raw_input", inputs="W120 A").is_error
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return peak >> (20 if sys.platform == "darwin" else 10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rom", type=Path, nargs="?", default=DEMO_GBA)
    parser.add_argument("--core", type=Path)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    rom, core_file = options.rom, find_core(options.core)
    with tempfile.TemporaryDirectory() as folder:
        # First, since a child's peak counts what its parent held when it was started.
        megabytes = server_megabytes(rom, core_file, Path(folder))
        speeds = {mode: compare(rom, core_file, mode, options.rounds, Path(folder, mode)) for mode in WAITS}
    print(json.dumps({**speeds, "server_mb": megabytes}))


if __name__ == "__main__":
    main()
