"""Colours and a layout for constructed frames that have counts on them."""

from dataclasses import replace

import numpy as np

from linkcable.vision.pixels import pack
from tests.vision.film import APPEARANCE, PAPER

RED, GREEN, GREY = (248, 0, 0), (0, 200, 0), (200, 200, 200)
# The demo's font has no sign for a count, so one of its letters stands in.
GLYPHS = tuple(replace(glyph, text="×") if glyph.text == "x" else glyph for glyph in APPEARANCE.fonts[0].glyphs)
LAYOUT = replace(APPEARANCE, fonts=(replace(APPEARANCE.fonts[0], glyphs=GLYPHS),))


def packed(colour):
    return int(pack(np.array([[colour]], np.uint8))[0, 0])


def blank():
    return np.full((160, 240, 3), PAPER, np.uint8)
