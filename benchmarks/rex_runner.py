"""How long a script that sees only the replies' pictures survives in the homebrew game Rex Runner, in each mode.

Usage: python benchmarks/rex_runner.py REX_RUNNER_ROM
"""

import io
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import linkcable

TARGET_FRAMES = 3_600
LANE = slice(110, 126), slice(34, 160)
"""Ahead of the runner and above the ground's bumps."""
CORNER = slice(0, 8), slice(0, 16)
"""It reads HI until the game is over."""
JUMP, JUMP_AT_FRAMES = "A:20 W14", 2


def survive(rom: str, mode: str) -> tuple[int, int]:
    """The frames and calls until the game is over or the target is reached."""
    tool, argument = ("press", "buttons") if mode == "assisted" else ("raw_input", "inputs")
    with (
        tempfile.TemporaryDirectory() as folder,
        linkcable.open_session(rom, mode=mode, data_dir=Path(folder), strict=True, scale=1, grid=False) as session,
    ):

        def play(script: str) -> tuple[np.ndarray, int]:
            reply = session.call(tool, **{argument: script})
            picture = np.array(Image.open(io.BytesIO(reply.pictures[0])).convert("L"))
            return picture != np.median(picture), int(re.findall(r"Ran (\d+) frame", reply.text)[0])

        ink = play("W300 A:4 W100")[0]
        running, frames, calls, speed, script, distance = ink[CORNER], 0, 0, 1.0, "W20", None
        while frames < TARGET_FRAMES:
            ink, ran = play(script)
            if (ink[CORNER] != running).any():
                break
            frames, calls = frames + ran, calls + 1
            ahead = np.flatnonzero(ink[LANE].any(axis=0))
            if ahead.size and distance and ahead[0] < distance and ran >= 8 and script != JUMP:
                speed = (distance - ahead[0]) / ran
            distance = ahead[0] if ahead.size else None
            spare = 20 if distance is None else int(distance / speed) - JUMP_AT_FRAMES
            script = f"W{min(spare, 20)}" if spare > 0 else JUMP
        return frames, calls


if __name__ == "__main__":
    for each in ("assisted", "vision"):
        print("{}: survived {:,} frames in {} calls".format(each, *survive(sys.argv[1], each)))
