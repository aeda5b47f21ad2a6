"""Plays homebrew games at random, and checks each reply of `process_dialogue` against the pad and the screen.

Usage: python benchmarks/unknown_calls.py ENTRIES [SEED [GAMES]]

ENTRIES is as for unknown_pages.py. The games are drawn from its tuning set, 200 unless given. No labels are needed.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path
from random import Random

from unknown_pages import LABELS, Spy

from linkcable.console.buttons import Button
from linkcable.console.cartridge import load_cartridge
from linkcable.console.factory import power_on
from linkcable.console.protocol import pack
from linkcable.vision import Vision
from linkcable.vision.dialogue import Stop
from linkcable.vision.unknown import cards

CALLS = 9
STEPS = "A A A START START DOWN RIGHT:40 UP:30 LEFT:40 B SELECT"
WORDS_OF_A_REFRAIN = 2


def share_on_screen(text: str, spy: Spy) -> float:
    shown = " ".join(cards.rows_of(cards.on_screen(pack(spy.frame()))))
    blocks = SequenceMatcher(None, text, shown, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 2) / len(text)


def faults(summary: str, told: tuple[str, ...], spy: Spy) -> Iterator[str]:
    said = re.search(r"Pressed (.*?)\. ", summary)
    taps = {name: int(count or 1) for name, count in re.findall(r"([A-Z]+)\*?(\d*)", said[1] if said else "")}
    if taps != Counter(button.name for button in spy.presses):
        yield "presses not as told"
    if any(count > 1 and len(page.split()) > WORDS_OF_A_REFRAIN for page, count in Counter(told).items()):
        yield "a page told twice"
    if spy.presses.count(Button.A) > len(told) + 1 and "picture has the pages" not in summary:
        yield "pages turned but not told"  # The first may have been told by the call before.
    if told and len(told[-1].split()) > WORDS_OF_A_REFRAIN:
        if summary.startswith(Stop.STANDING.value) and share_on_screen(told[-1], spy) < 0.2:
            yield "said to stand, but gone"
        if "went by itself" in summary and share_on_screen(told[-1], spy) > 0.9:
            yield "said to have gone, but there"


def play(path: Path, random: Random) -> Counter[str]:
    cartridge, counts = load_cartridge(path), Counter[str]()
    with closing(power_on(cartridge, None, 0)) as console:
        console.run(random.randrange(150, 500), draw=True)
        vision = Vision(spy := Spy(console), cartridge.pad, None, grid=False, scale=1)
        for call in range(CALLS):
            steps = random.choices(STEPS.split(), k=random.choice((1, 1, 2, 3)))
            vision.raw_input(" ".join([*steps, random.choice(("W60", "W120", "W300"))]))
            spy.presses.clear()
            outcome = vision.process_dialogue()
            counts.update({"calls": 1, "pages turned": spy.presses.count(Button.A)})
            for fault in faults(outcome.summary, outcome.transcript, spy):
                counts[fault] += 1
                print(f"{path.parent.name}, call {call}: {fault}. {outcome.summary} {outcome.transcript}", flush=True)
    return counts


def main() -> None:
    if not 1 < len(sys.argv) < 5 or not all(map(str.isdigit, sys.argv[2:])):
        sys.exit(__doc__)
    seed, games = map(int, [*sys.argv[2:], *["0", "200"][len(sys.argv) - 2 :]])
    names = list(json.loads(LABELS.read_text(encoding="utf-8"))["tuning"])
    Random(seed).shuffle(names)
    counts = sum((play(Path(sys.argv[1], name), Random(f"{seed} {name}")) for name in names[:games]), Counter[str]())
    print(", ".join(f"{what}: {count}" for what, count in counts.most_common()))


if __name__ == "__main__":
    main()
