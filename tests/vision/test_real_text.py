"""Has the real games show strings drawn at random from their cartridges, and compares the transcripts with them.

Run with `-s` to see the figures.
"""

import random
import re
import struct
from dataclasses import dataclass
from difflib import SequenceMatcher
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from linkcable.console.buttons import Button
from tests.support import gen3
from tests.vision.stages import OUTDOORS

BOX = "\f"


def table(runs):
    return {first + offset: text for first, run in runs.items() for offset, text in enumerate(run)}


class AdvanceStrings:
    """The strings that a map script loads and shows as a message."""

    LETTERS = table(
        {
            0x00: " ",
            0x1B: "é",
            0x2D: "&+",
            0x35: "=;",
            0x5B: "%()",
            0xA1: digits + "!?.-·…“”‘’♂♀¥,×/" + ascii_uppercase + ascii_lowercase,
            0xF0: ":",
            0xFA: BOX * 2,
            0xFE: " ",
        }
    )

    def __init__(self, stage):
        self.rom = stage.cartridge.data
        self.backstage = gen3.Backstage(stage.console, stage.cartridge)

    def __iter__(self):
        for pointer in sorted(set(re.findall(rb"\x0f\x00(...)\x08\x09[\x02\x04]", self.rom, re.DOTALL))):
            start = int.from_bytes(pointer, "little")
            yield start, self.rom[start : self.rom.index(0xFF, start)]

    def show(self, start):
        self.backstage.perform(gen3.say(0x08000000 + start))


class GameBoyStrings:
    """The strings that the game reaches by a far pointer. The signpost beside the house is made to show them."""

    LETTERS = table(
        {
            0x4F: " ",
            0x51: BOX,
            0x54: ("POKé", BOX),
            0x7F: " " + ascii_uppercase + "():;[]" + ascii_lowercase + "é",
            0xBB: ("'d", "'l", "'s", "'t", "'v"),
            0xE0: "'",
            0xE3: ("-", "'r", "'m", "?", "!", "."),
            0xEF: "♂¥×./,♀" + digits,
        }
    )
    SCRATCH = 0xDB00

    def __init__(self, stage):
        self.rom, self.console = stage.cartridge.data, stage.console
        self.text_table = 0xD36B if "YELLOW" in stage.cartridge.title else 0xD36C
        stage.vision().walk("left 2, up 1")

    def __iter__(self):
        for pointer in sorted(set(re.findall(rb"\x17(.[\x40-\x7f][\x20-\x2f])\x50", self.rom, re.DOTALL))):
            start = pointer[2] * 0x4000 + int.from_bytes(pointer[:2], "little") - 0x4000
            if self.rom[start] == 0:
                yield pointer, self.rom[start + 1 : start + 1000].partition(b"\x57")[0]

    def show(self, pointer):
        entries = struct.pack("<H", self.SCRATCH + 32) * 16
        self.console.write(self.SCRATCH, entries + b"\x17" + pointer + b"\x50")
        self.console.write(self.text_table, struct.pack("<H", self.SCRATCH))
        self.console.run(4, Button.A)


@dataclass
class Tally:
    boxes: int = 0
    characters: int = 0
    errors: int = 0

    def add(self, truth, transcript):
        """A character that is wrong, lost or doubled is an error each. The shape of a quote or an ellipsis is none."""
        self.boxes += truth.count(BOX) + 1
        truth, read = (
            " ".join(text.replace("…", "...").translate(str.maketrans("‘’“”", "''\"\"")).split())
            for text in (truth, transcript)
        )
        edits = SequenceMatcher(None, truth, read, autojunk=False).get_opcodes()
        self.characters += len(truth)
        self.errors += sum(max(i2 - i1, j2 - j1) for kind, i1, i2, j1, j2 in edits if kind != "equal")
        if truth != read:
            print(f"\nshown: {truth}\nread:  {read}")

    @property
    def accuracy(self):
        return 1 - self.errors / self.characters

    def __str__(self):
        return f"{self.boxes} boxes, {self.characters} characters, {self.errors} errors: {self.accuracy:.2%}"


def measure(stage, boxes, *, known):
    strings = (AdvanceStrings if stage.cartridge.game_code else GameBoyStrings)(stage)
    plain = [(handle, codes) for handle, codes in strings if codes and all(code in strings.LETTERS for code in codes)]
    random.Random(0).shuffle(plain)
    state, vision, tally = stage.console.save_state(), stage.vision(known=known), Tally()
    while tally.boxes < boxes:
        handle, codes = plain.pop()
        stage.console.load_state(state)
        strings.show(handle)
        stage.console.run(1, draw=True)
        vision.forget()
        transcript = (outcome := vision.process_dialogue()).transcript
        while "there is more text" in outcome.summary:
            transcript += (outcome := vision.process_dialogue()).transcript
        tally.add("".join(strings.LETTERS[code] for code in codes), " ".join(transcript))
    return tally


BOXES = {"emerald": 250, "firered": 200, "red": 200, "leafgreen": 40, "blue": 40, "yellow": 40}


@pytest.mark.parametrize("game", BOXES)
def test_the_cartridges_font_reads_the_games_own_strings(open_stage, game):
    tally = measure(open_stage(OUTDOORS[game]), BOXES[game], known=True)
    print(f"\n{game}, by glyphs: {tally}")
    assert tally.accuracy >= 0.999


@pytest.mark.parametrize("game", ["emerald", "firered", "red"])
def test_ocr_reads_most_of_the_same_strings_when_the_game_is_treated_as_unknown(open_stage, game):
    tally = measure(open_stage(OUTDOORS[game]), BOXES[game], known=False)
    print(f"\n{game}, by OCR: {tally}")
    assert tally.accuracy >= 0.93
