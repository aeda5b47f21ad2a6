"""The floor of any comparison: a player that presses buttons at random and reads nothing."""

import random

from linkcable.players.client import Client

# A and the directions move a game on; the others mostly open and close menus.
_WEIGHTS = {"UP": 4, "DOWN": 4, "LEFT": 4, "RIGHT": 4, "A": 6, "B": 2, "START": 1, "SELECT": 1}
_HOLD_FRAMES = (8, 16, 32)
_PRESSES_PER_CALL = 4


def play(client: Client, seed: int, calls: int) -> None:
    """Make this many calls, in either mode. The same seed gives the same presses."""
    has_press = any(tool.name == "press" for tool in client.tools())
    tool, argument = ("press", "buttons") if has_press else ("raw_input", "inputs")
    dice = random.Random(seed)
    for _ in range(calls):
        buttons = dice.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=_PRESSES_PER_CALL)
        client.call(tool, **{argument: " ".join(f"{button}:{dice.choice(_HOLD_FRAMES)}" for button in buttons)})
