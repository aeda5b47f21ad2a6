"""A console that plays constructed frames, in the demo's font and layout."""

import io

import numpy as np
from PIL import Image

from linkcable.console.buttons import ADVANCE_PAD, Button
from linkcable.console.cartridge import load_cartridge
from linkcable.games.demo import DEMO_GBA
from linkcable.games.layouts import layout_of
from linkcable.vision import Vision

APPEARANCE = layout_of(load_cartridge(DEMO_GBA))
PAPER, INK, FRAME = (248, 248, 248), (40, 40, 40), (0, 96, 200)

_GLYPHS = {glyph.text: glyph.ink for glyph in APPEARANCE.fonts[0].glyphs}
_COLOURS = np.array([(40, 120, 40), (80, 168, 64), (200, 184, 120), (24, 64, 32)], np.uint8)
_SPRITE_COLOURS = np.array([(0, 0, 0), (248, 200, 160), (200, 40, 40), (8, 8, 8)], np.uint8)
_WORLD = _COLOURS[np.random.default_rng(1).integers(4, size=(400, 400)).repeat(2, 0).repeat(2, 1)]


class Film:
    """`scene(film)` draws the picture for `film.time`; it may go by `film.presses` and `film.held`."""

    def __init__(self, scene):
        self.scene = scene
        self.time = 0
        self.held = Button.NONE
        self.presses = []

    def run(self, frames, buttons=Button.NONE, *, draw=False):
        if buttons & ~self.held:
            self.presses.append(buttons)
        self.held = buttons
        self.time += frames

    def frame(self):
        return self.scene(self)

    def vision(self, layout=APPEARANCE, **options):
        return Vision(self, ADVANCE_PAD, layout, **options)


def field(x=0, y=0, *, player=True):
    """The map, scrolled by these pixels."""
    picture = _WORLD[320 + y : 480 + y, 280 + x : 520 + x].copy()
    return with_player(picture) if player else picture


def with_player(picture, drop=0, pose=APPEARANCE.poses[0]):
    drawn = pose.shades > 0
    picture[pose.top + drop :, pose.left :][:16, :16][drawn] = _SPRITE_COLOURS[pose.shades][drawn]
    return picture


def write(picture, text, x, y, colour=INK):
    for index, character in enumerate(text):
        if character != " ":
            picture[y : y + 8, x + 8 * index : x + 8 * index + 8][_GLYPHS[character]] = colour
    return picture


def panel(picture, left, top, right, bottom):
    picture[top:bottom, left:right] = FRAME
    picture[top + 4 : bottom - 4, left + 4 : right - 4] = PAPER
    return picture


def page(*lines, raised=0):
    picture = panel(field(), 0, 112, 240, 160)
    for line, top in zip(lines, APPEARANCE.boxes[0].lines, strict=False):
        write(picture, line, 16, top - raised)
    return picture


def menu(picture, *rows, left=96, top=8, colour=INK):
    """Rows such as `▶YES` and ` NO`; `colour` is the cursor's."""
    panel(picture, left, top, left + 8 * max(map(len, rows)) + 16, top + 16 * len(rows) + 12)
    for index, row in enumerate(rows):
        write(picture, row.replace("▶", " "), left + 8, top + 8 + 16 * index)
        if "▶" in row:
            write(picture, "▶", left + 8 + 8 * row.index("▶"), top + 8 + 16 * index, colour)
    return picture


def in_turn(*pictures, frames=16):
    """Each picture for a while, and the last for ever."""
    return Film(lambda film: pictures[min(film.time // frames, len(pictures) - 1)])


def opened(png):
    return np.array(Image.open(io.BytesIO(png)).convert("RGB"))
