"""Constructed Game Boy screens of a game that linkcable doesn't know."""

import numpy as np

from linkcable.console.buttons import Button
from tests.vision.film import FRAME, INK, PAPER, Film, field, panel, write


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
