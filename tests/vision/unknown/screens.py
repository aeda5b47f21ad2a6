"""Constructed Game Boy screens of a game that linkcable doesn't know."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from linkcable.console.buttons import Button
from linkcable.vision.pixels import colours_by_area
from tests.vision.film import APPEARANCE, FRAME, INK, PAPER, Film, field, panel, write


def as_ocr(reading):
    """A stand-in for OCR: `reading(panel)` where the panel has a vowel of the font, and noise anywhere else."""
    glyphs = [glyph.ink for glyph in APPEARANCE.fonts[0].glyphs if glyph.text in tuple("aeoAEO")]
    vowels = [ink[ink.any(axis=1)][:, ink.any(axis=0)] for ink in glyphs]

    def recognise(inside):
        ink = np.pad(inside != colours_by_area(inside)[0], 8)
        has_vowel = any((sliding_window_view(ink, each.shape) == each).all(axis=(2, 3)).any() for each in vowels)
        return reading(inside) if has_vowel else ["%# ;: 0o0"]

    return recognise


def land(x=0):
    return field(x, player=False)[:144, :160].copy()


def studio(*lines, left=0, picture=None, portrait=False):
    """A box as GB Studio builds it: a frame of one tile at the screen's foot, and a line to each row of tiles."""
    top = 128 - 8 * max(len(lines), 2)
    picture = panel(land() if picture is None else picture, left, top, 160, 144)
    if portrait:
        picture[top + 8 : top + 24, 8:24] = FRAME
    for row, line in enumerate(lines):
        write(picture, line, left + (24 if portrait else 8), top + 8 + 8 * row)
    return picture


def band(*lines, top=104):
    picture = land()
    picture[top:] = PAPER
    for row, line in enumerate(lines):
        write(picture, line, 0, top + 4 + 12 * row)
    return picture


def card(*lines):
    picture = np.full((144, 160, 3), PAPER, np.uint8)
    for row, line in enumerate(lines):
        write(picture, line, 8, 60 + 12 * row)
    return picture


def inverted(*lines):
    """A font whose cells are dark, in a light box."""
    picture = studio("", "")
    for row, line in enumerate(lines):
        picture[120 + 8 * row : 128 + 8 * row, 8 : 8 + 8 * len(line)] = INK
        write(picture, line, 8, 120 + 8 * row, PAPER)
    return picture


def turned_by_a(*pictures):
    return Film(lambda film: pictures[min(film.presses.count(Button.A), len(pictures) - 1)])


def read(film, choose=""):
    return film.vision(None, scale=1).process_dialogue(choose)


def night():
    """A dark picture with no plain ground."""
    return land() // 3
