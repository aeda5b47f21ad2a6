"""What `process_dialogue` does on labelled screens of homebrew games.

Usage: python benchmarks/unknown_pages.py ENTRIES SET

ENTRIES is a folder with the entries of the Homebrew Hub archives, and SET is a key of unknown_pages.json. That file
gives each game's screens as `STEP:LABEL`: what shows after that step of `SCRIPT` is a page, a choice or neither.
"""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge, load_cartridge
from linkcable.console.factory import power_on
from linkcable.console.protocol import Console, Frame
from linkcable.vision import Vision
from linkcable.vision.unknown import turning

LABELS = Path(__file__).with_suffix(".json")
BOOT_FRAMES, TAP_FRAMES, WAIT_FRAMES = 400, 4, 160
SCRIPT = ["START", "A", "A", "START", *["A"] * 14, "UP", "A", "A", "START", "A", "A"]
RIGHT_RESULT = {"page": "read", "choice": "not answered", "neither": "not pressed on"}


class Spy:
    """A pad and a screen that note what is pressed, and what showed at the first press."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self.presses: list[Button] = []
        self.pressed_on: Frame | None = None

    def frame(self) -> Frame:
        return self._console.frame()

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        if buttons:
            self.pressed_on = self.pressed_on if self.presses else self.frame()
            self.presses.append(buttons)
        self._console.run(frames, buttons, draw=draw)


def steps(console: Console) -> Iterator[tuple[bytes, Frame]]:
    """The state before each step, and the screen after it."""
    console.run(BOOT_FRAMES, draw=True)
    for name in SCRIPT:
        state = console.save_state()
        console.run(TAP_FRAMES, Button[name])
        console.run(WAIT_FRAMES, draw=True)
        yield state, console.frame()


def call_after(console: Console, cartridge: Cartridge, state: bytes, step: int) -> tuple[Spy, tuple[str, ...]]:
    """Make the step through the tools, as a model would, and then call `process_dialogue` for one page."""
    console.load_state(state)
    vision = Vision(spy := Spy(console), cartridge.pad, None, scale=1)
    vision.raw_input(f"{SCRIPT[step]}:{TAP_FRAMES} W{WAIT_FRAMES}")
    spy.presses.clear()
    turning._MOST_PAGES = 1
    outcome = vision.process_dialogue()
    if "picture has the pages" in outcome.summary:
        return spy, (*outcome.transcript, "a picture of the page")
    # If the press only added to the page, it is still open.
    return spy, outcome.transcript or tuple(line for line in outcome.view.splitlines() if line.startswith("Text box"))


def is_right(label: str, presses: list[Button], told: tuple[str, ...]) -> bool:
    if label == "page":
        return presses.count(Button.A) == 1 and 0 < len(told) == len(set(told))
    return Button.A not in presses if label == "choice" else not presses


def main() -> None:
    games = json.loads(LABELS.read_text(encoding="utf-8"))[sys.argv[2]]
    screens: Counter[str] = Counter()
    right: Counter[str] = Counter()
    for name, labels in games.items():
        cartridge = load_cartridge(Path(sys.argv[1], name))
        with closing(power_on(cartridge, None, 0)) as console:
            states = [state for state, _ in steps(console)]
            for step, label in (each.split(":") for each in labels.split()):
                spy, told = call_after(console, cartridge, states[int(step)], int(step))
                screens[label] += 1
                if is_right(label, spy.presses, told):
                    right[label] += 1
                else:
                    print(f"{name} {step}:{label}, pressed {[button.name for button in spy.presses]}")
    print(f"{len(games)} games")
    for label, result in RIGHT_RESULT.items():
        print(f"{label}: {right[label]} of {screens[label]} {result}")


if __name__ == "__main__":
    main()
