"""Vision mode on the real games. Run with `-s` to see the figures."""

import random
import re
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from linkcable.games.layouts import layout_of
from linkcable.vision import Vision
from tests.support.roms import real_rom
from tests.vision.test_real_text import BOX, Tally, table

LETTERS = table(
    {
        0x4F: " ",
        0x51: BOX,
        0x54: ("POKé", BOX),
        0x75: "…",
        0x7F: " " + ascii_uppercase + "():;[]" + ascii_lowercase,
        0xD0: ("'d", "'l", "'m", "'r", "'s", "'t", "'v"),
        0xE0: "'",
        0xE3: "-",
        0xE6: "?!.&é",
        0xF3: "/,♀" + digits,
    }
)
OPEN_TEXT, FAR_TEXT, WAIT_BUTTON, CLOSE_TEXT = 0x47, 0x4B, 0x54, 0x49


def vision_of(hands):
    cartridge = hands.session.profile.context.cartridge
    return Vision(hands.session.console, cartridge.pad, layout_of(cartridge), scale=1)


@pytest.mark.parametrize(("game", "boxes"), [("crystal", 200), ("gold", 40)])
def test_the_cartridges_font_reads_the_games_own_strings(start, game, boxes):
    hands, tally = start("intro", game), Tally()
    found = re.finditer(rb"(?<=\x57)\x00([\x80-\x99][^\x57]{20,300})(?=\x57)", hands.tables.data)
    strings = [(one.start(), one[1]) for one in found if all(code in LETTERS for code in one[1])]
    random.Random(0).shuffle(strings)
    while tally.boxes < boxes:
        offset, codes = strings.pop()
        bank, address = divmod(offset, 0x4000)
        hands.queue(
            (OPEN_TEXT,), (FAR_TEXT, bank, *(0x4000 + address).to_bytes(2, "little")), (WAIT_BUTTON,), (CLOSE_TEXT,)
        )
        hands.session.console.run(4, draw=True)
        vision = vision_of(hands)
        transcript = (outcome := vision.process_dialogue()).transcript
        while "more text" in outcome.summary:
            transcript += (outcome := vision.process_dialogue()).transcript
        tally.add("".join(LETTERS[code] for code in codes), " ".join(transcript))
        assert not hands.number(hands.ram.script)
    print(f"\n{game}, by glyphs: {tally}")
    assert tally.accuracy >= 0.999


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_steps_are_counted_exactly(start, game):
    hands = start("intro", game)
    hands.session.console.run(1, draw=True)
    (x, y), vision = hands.xy, vision_of(hands)
    vision.walk("left 3, down 1")
    assert hands.xy == (x - 3, y + 1)
    summary = vision.walk("right 1, up 4").summary
    assert hands.xy == (x - 2, y) and "up 1 of 4" in summary


def test_a_choice_is_made_by_its_label(open_session):
    session = open_session(real_rom("crystal"), mode="vision")
    assert any("NEW GAME" in session.call("raw_input", inputs="START").text for _ in range(30))
    assert "Girl" in session.call("process_dialogue", choose="NEW GAME").text
    assert "What time is it?" in session.call("process_dialogue", choose="Girl").text
