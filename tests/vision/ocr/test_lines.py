"""The networks were not trained on the font that these tests write in."""

import numpy as np
import pytest

from linkcable.vision.ocr.lines import read_lines
from linkcable.vision.pixels import pack
from tests.vision.film import INK, PAPER, write
from tests.vision.unknown.screens import card, land, night

TEXT = "Hello there friend"


def texts(picture):
    return [line.text for line in read_lines(pack(picture)) if line.sureness > 0.8]


def shadowed():
    return write(write(card(), TEXT, 9, 41, (170, 170, 170)), TEXT, 8, 40)


def outlined():
    picture = land()
    for x, y in np.ndindex(3, 3):
        write(picture, TEXT, 7 + x, 39 + y)
    return write(picture, TEXT, 8, 40, PAPER)


def banded():
    picture = write(card(), TEXT, 8, 40)
    picture[::2][(picture[::2] == INK).all(axis=2)] = (110, 110, 110)
    return picture


STYLES = {
    "dark on light": write(card(), TEXT, 8, 40),
    "light on a picture": write(night(), TEXT, 8, 41, PAPER),
    "two colours": write(write(card(), TEXT, 8, 40), "there", 56, 40, (200, 0, 0)),
    "in the first corner": write(card(), TEXT, 0, 0),
    "in the last corner": write(card(), TEXT, 16, 136),
    "shadowed": shadowed(),
    "outlined": outlined(),
    "banded": banded(),
}


@pytest.mark.parametrize("style", STYLES)
def test_a_line_is_read_in_any_style(style):
    assert texts(STYLES[style]) == [TEXT]


def test_letters_twice_the_size_are_read():
    assert texts(write(card(), "Big words", 4, 20)[:72, :80].repeat(2, 0).repeat(2, 1)) == ["Big words"]


def test_lines_come_in_reading_order_with_their_places():
    picture = write(write(write(card(), "Last line", 8, 28), "Right", 112, 20), "Left", 8, 20)
    lines = read_lines(pack(picture))
    assert [line.text for line in lines] == ["Left", "Right", "Last line"]
    assert [(line.area.left, line.area.top) for line in lines] == [
        pytest.approx(corner, abs=3) for corner in ((8, 20), (112, 20), (8, 28))
    ]


@pytest.mark.parametrize("picture", [card(), land(), night()])
def test_scenery_has_no_lines(picture):
    assert texts(picture) == []


@pytest.mark.parametrize("shape", [(8, 8), (9, 13), (17, 161), (160, 240)])
def test_noise_of_any_size_gives_lines_inside_the_picture_or_none(shape):
    pixels = np.random.default_rng(0).choice(np.array([0, 0x7FFF], np.uint16), shape, p=[0.2, 0.8])
    assert [line for line in read_lines(pixels) if not pixels[line.area.slices].size or line.sureness > 0.95] == []
