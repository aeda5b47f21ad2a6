"""What `process_dialogue` does on labelled screens of homebrew games.

Usage: python benchmarks/unknown_pages.py ENTRIES [SET ...]

ENTRIES is a folder with the entries of the Homebrew Hub archives, and a SET is a key of unknown_pages.json; the default
is all of them. That file gives each game's screens as `STEP:LABEL`: what shows after that step of `SCRIPT` is a page, a
choice or neither. Screens labelled `unclear` are counted, but not tried.

A page is running text: speech, a story or instructions in sentences. A choice waits for a selection or an answer.
Titles, credits, tables of controls and play are neither. A screen on which a page is about to open is unclear.
"""

import json
import sys
from collections import Counter
from collections.abc import Collection
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from linkcable.console.buttons import Button
from linkcable.console.cartridge import load_cartridge
from linkcable.console.factory import power_on
from linkcable.console.protocol import Console, Frame
from linkcable.vision import Vision
from linkcable.vision.dialogue import Stop
from linkcable.vision.unknown import turning

LABELS = Path(__file__).with_suffix(".json")
BOOT_FRAMES, TAP_FRAMES, WAIT_FRAMES = 400, 4, 160
SCRIPT = ["START", "A", "A", "START", *["A"] * 14, "UP", "A", "A", "START", "A", "A"]
RIGHT_RESULTS = {"page": ("turned by A", "gone without A"), "choice": ("not answered",), "neither": ("not pressed on",)}
LEAST_CHANGE = 0.01


class Spy:
    """A pad and a screen that note what is pressed."""

    def __init__(self, console: Console) -> None:
        self._console = console
        self._held = Button.NONE
        self.presses: list[Button] = []

    def frame(self) -> Frame:
        return self._console.frame()

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        if buttons & ~self._held:
            self.presses.append(buttons)
        self._held = buttons
        self._console.run(frames, buttons, draw=draw)


@dataclass(frozen=True)
class Call:
    presses: list[Button]
    told: tuple[str, ...]
    has_moved_on: bool
    """Whether the screen changed, and the call didn't stop in front of a choice or a prompt."""

    def result(self, label: str) -> str:
        if label == "neither":
            return "pressed on" if self.presses else "not pressed on"
        if label == "choice":
            return "answered" if Button.A in self.presses else "not answered"
        if not 0 < len(self.told) == len(set(self.told)):
            return "missed"
        if Button.A in self.presses:
            return "turned by A" if self.presses.count(Button.A) == 1 else "missed"
        # Some pages go at any button, and so at the test for a cursor. Others go by themselves.
        return "gone without A" if self.presses and self.has_moved_on else "missed"


def states_before(console: Console, steps: Collection[int]) -> dict[int, bytes]:
    console.run(BOOT_FRAMES, draw=True)
    states = {}
    for step, name in enumerate(SCRIPT[: max(steps) + 1]):
        if step in steps:
            states[step] = console.save_state()
        console.run(TAP_FRAMES, Button[name])
        console.run(WAIT_FRAMES, draw=True)
    return states


def call_after(console: Console, pad: Button, state: bytes, step: int) -> Call:
    """Make the step through the tools, as a model would, and then call `process_dialogue` for one page."""
    console.load_state(state)
    vision = Vision(spy := Spy(console), pad, None, grid=False, scale=1)
    vision.raw_input(f"{SCRIPT[step]}:{TAP_FRAMES} W{WAIT_FRAMES}")
    spy.presses.clear()
    before = spy.frame()
    turning._MOST_PAGES = 1
    outcome = vision.process_dialogue()
    told = (*outcome.transcript, *(["a picture"] if "picture has the pages" in outcome.summary else []))
    has_stopped = outcome.summary.startswith((Stop.CHOICE.value, Stop.DOUBT.value))
    return Call(spy.presses, told, not has_stopped and (before != spy.frame()).any(axis=2).mean() >= LEAST_CHANGE)


def try_game(entries: Path, name: str, screens: str) -> Counter[tuple[str, str]]:
    """How often each label had each result. Prints the wrong ones."""
    labels = {int(step): label for step, label in (screen.split(":") for screen in screens.split())}
    results = Counter((label, "left out") for label in labels.values() if label == "unclear")
    cartridge = load_cartridge(entries / name)
    with closing(power_on(cartridge, None, 0)) as console:
        for step, state in states_before(console, labels).items():
            if (label := labels[step]) != "unclear":
                call = call_after(console, cartridge.pad, state, step)
                results[label, call.result(label)] += 1
                if call.result(label) not in RIGHT_RESULTS[label]:
                    print(f"{name} {step}:{label}, pressed {[button.name for button in call.presses]}", flush=True)
    return results


def report(title: str, games: int, results: Counter[tuple[str, str]]) -> None:
    print(f"{title}: {games} games, {results.total()} screens")
    for label in (*RIGHT_RESULTS, "unclear"):
        counts = {result: count for (of, result), count in sorted(results.items()) if of == label}
        print(f"  {label}, {sum(counts.values())}:", ", ".join(f"{count} {result}" for result, count in counts.items()))


def main() -> None:
    sets = json.loads(LABELS.read_text(encoding="utf-8"))
    chosen = sys.argv[2:] or list(sets)
    if len(sys.argv) < 2 or not set(chosen) <= set(sets):
        sys.exit(f"{__doc__}\nThe sets: {', '.join(sets)}.")
    everything: Counter[tuple[str, str]] = Counter()
    for title in chosen:
        results = sum((try_game(Path(sys.argv[1]), *game) for game in sets[title].items()), Counter[tuple[str, str]]())
        report(title, len(sets[title]), results)
        everything += results
    if len(chosen) > 1:
        report("all", sum(len(sets[title]) for title in chosen), everything)


if __name__ == "__main__":
    main()
