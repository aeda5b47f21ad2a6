"""Makes up pixel fonts from the skeletons of letters, since games' fonts are squarer and heavier than a desktop's."""

import re
from functools import cache
from random import Random

import numpy as np
from fonts import Font, Glyph, trimmed
from PIL import Image, ImageDraw

# A point is a column, from 0 at the left to 4 at the right, and a row: T the capitals' top, U their upper quarter, M
# their middle, L their lower quarter, X the small letters' top, N their middle, B the baseline, D the tails' end, E the
# row above that, and F where the bowl of a letter with a tail ends. A row in lower case marks a corner that may be
# rounded. Spaces part the strokes, and bars the forms of a letter.
_FORMS = {
    "A": "0B0t4t4B 0M4M|0B0t4t4B 0L4L|0B0M2T4M4B 0L4L|0B2T4B 1L3L|0B0M2T4T4B 0L4L",
    "B": "0M0T4t4m0M0B4b4m2M|0M0T3t3M 0B0M4m4b0B",
    "C": "4T0t0b4B|4U4t0t0b4b4L",
    "D": "0T0B4b4t0T|0T0B2B4L4U2T0T|0T4t4b0B 1T1B|0T0B4b4M2T0T",
    "E": "4T0T0B4B 0M3M|4T0T0B4B 0M4M|4T0t0b4B 0M3M|4U4T0T0B4B4L 0M2M",
    "F": "4T0T0B 0M3M|4T0t0B 0M3M|4T0T0B 0M4M",
    "G": "4T0t0b4B4M2M|4U4t0t0b4b4M2M|3T0t0b4b4M3M",
    "H": "0T0B 4T4B 0M4M",
    "I": "0T4T 2T2B 0B4B|1T3T 2T2B 1B3B|2T2B",
    "J": "4T4b0b0L|2T4T4b0b0L|0T4T 3T3b0B|4T4b0B",
    "K": "0T0B 4T1M4B|0T0B 0M2M4T 2M4B|0T0B 0M4m4B 2M4T|0T0B 4T4m0M 2M4m4B",
    "L": "0T0B4B|0T0b4B|0T0B4B4L",
    "M": "0B0T2M4T4B|0B0T4t4B 2T2B|0B0t4t4B 2T2M|0B0T2L4T4B|0T0B 4T4B 0U2M4U 0U4U",
    "N": "0B0T4B4T|0T0B 4T4B 0U4L|0B0T4t4B|0B0T4L 4T4B",
    "O": "2T4t4b0b0t2T",
    "P": "0B0T4t4m0M|0B0T4t4l0L",
    "Q": "2T4t4b0b0t2T 2L4B|2T4t4b0b0t2T 2L4D|2B0b0t4t4L2B 2L4B",
    "R": "0B0T4t4m0M 1M4B|0B0T4t4m0M 2M4m4B|0B0T4t4l0L 2L4B",
    "S": "4T0t0m4m4b0B|4U4t0t0m4m4b0b0L|3T0t0m4m4b0B|4T0t0U4L4b0B",
    "T": "0T4T 2T2B|0T4T 2T2B|0U0T4T4U 2T2B",
    "U": "0T0b4b4T|0T0b4B4T",
    "V": "0T0M2B4M4T|0T2B4T|0T0L2B4L4T|0T0B2B4M4T",
    "W": "0T0B2M4B4T|0T0b4b4T 2M2B|0T0B4b4T 2T2B|0T1B2M3B4T|0T0B 4T4B 0L2M4L 0L4L",
    "X": "0T4B 4T0B|0T0U4L4B 4T4U0L0B|0T0m4m4B 4T4m0m0B",
    "Y": "0T2M4T 2M2B|0T2M 4T0B|0T0m4m4T 2M2B|0T0m4M 4T4b0B|0T0U2M4U4T 2M2B",
    "Z": "0T4T0B4B|0T4T4U0L0B4B",
    "a": "1X4x4B0b0n4N|1X4x4B0B0N4N|4X0x0b4B4X|0X4x4B0B0N4N|3X0x0b4B 3X3B|4N2B0b0x4X4B",
    "b": "0T0B4b4x0X",
    "c": "4X0x0b4B",
    "d": "4T4B0b0x4X",
    "e": "0N4N4x0x0b4B|0N4n4x0x0b3B|1N3N4x0x0b4B|0X3X3N0N 0X0B4B",
    "f": "4T1t1B 0X3X|4T2t2B 0M4M|3T0t0B 0M2M|4T0t0B 0M3M",
    "g": "4F0f0x4X4d0D|4F0f0x4x4d1D|4F0f0x4X4d0d0E",
    "h": "0T0B 0X4x4B",
    "i": "2T2T 2X2B|2T2T 1X2X2B 1B3B|2T2T 1X2X2B|2T2T 0X2X2B 0B4B",
    "j": "3T3T 3X3d0D|3T3T 2X3X3d1D",
    "k": "0T0B 4X1N4B|0T0B 0N2N4X 2N4B|0T0B 3X0N3B",
    "l": "2T2B|1T2T2B 1B3B|1T2T2B|2T2b4B",
    "m": "0B0X4x4B 2X2B|0B0x4x4B 2X2N|0B0X2N4X4B|0B0X1X2N3X4N4B|0B0X1X2N3X4x4B|0B0X1X 2N2N 3X4x4B",
    "n": "0B0X4x4B|0X0B 0N2X4x4B",
    "o": "2X4x4b0b0x2X",
    "p": "0D0X4x4f0F",
    "q": "4D4X0x0f4F",
    "r": "0B0x4X|0X0B 0N2X4X|0B0X4x4N|0B0X3X",
    "s": "4X0x0n4n4b0B|4X1X0N 1N3N4b0B|4X1X3B0B",
    "t": "1T1b4B 0X3X|2T2B 0X4X|2U2b4B 0X4X|0T0b4B 0X3X|1T1b4b4N 0X3X|0T0B 0X4X",
    "u": "0X0b4B4X|0X0b4b4X|0X0b2B4N 4X4B",
    "v": "0X0N2B4N4X|0X2B4X|0X0B2B4N4X",
    "w": "0X0b4b4X 2X2B|0X0B2N4B4X|0X1B2N3B4X|0X0B4b4X 2N2B",
    "x": "0X4B 4X0B",
    "y": "0X0f4F 4X4d0D|0X2F 4X1D0D|0X0f4F 4X4d1D",
    "z": "0X4X0B4B",
    "0": "2T4t4b0b0t2T 0L4U|2T4t4b0b0t2T|2T4t4b0b0t2T 2M2M",
    "1": "1U2T2B|1U2T2B 0B4B|1T2T2B 1B3B",
    "2": "0T4t4m0m0B4B|0U0t4t4U0B4B",
    "3": "0T4t4m1M 2M4m4b0B|0T4T2M4m4b0B|0T4t4b0B 1M4M",
    "4": "0T0m4M 4T4B|3B3T0L4L|0T0L4L 3U3B",
    "5": "4T0T0M4m4b0B|4T0T0U4u4b0b0L",
    "6": "3T0t0b4b4m0M",
    "7": "0T4T4B|0T4T4U2L2B|0U0T4T1B",
    "8": "2T4t4m0m0b4b4m0m0t2T",
    "9": "1B4b4t0t0m4M|4B4t0t0m4M",
}
_POINT = re.compile(r"(\d)(\w)")


def made_up(random: Random, for_the_rest: Font) -> Font:
    height = random.choice((5, 5, 6, 6, 6, 7, 7, 7, 7, 8, 9, 10, 11))
    across = random.choice((1, 1, 1, 2, 2, 2, 3))
    down = 2 if across > 1 and height > 6 and random.random() < 0.3 else 1
    width = random.choice([width for width in (3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 7, 8) if width > 2 * across])
    cut, tail = random.choice((0, 1, 1, 1, 2 if min(width, height) > 5 else 1)), random.choice((0, 1, 1, 2))
    is_lopsided, has_serifs = random.random() < 0.25, random.random() < 0.08
    is_narrow = across == 1 and random.random() < 0.4
    base = height - down
    small = random.choice((1, 2)) if height < 7 else random.choice((2, 2, 3)) if height > 7 else 2
    middle = (base + random.choice((0, 1))) // 2
    rows = {"T": 0, "U": max(base // 4, 1), "M": middle, "L": base - max(base // 4, 1), "X": small, "B": base}
    rows |= {"N": (small + base) // 2, "D": base + tail, "E": base + tail - 1, "F": min(base, base + tail - down - 1)}

    @cache
    def glyph(letter: str) -> Glyph | None:
        if letter not in _FORMS:
            return for_the_rest.glyph(letter)
        span = width - across
        span = max(span, 2 * across + 2 - 2 * (across > 1)) if letter in "MWmw" else span
        span -= is_narrow and letter.islower() and letter not in "mw" and span > 2
        span = random.choice((1, 2, span)) if is_narrow and letter in "frt" else span
        picture = Image.new("1", (span + 8, height + 6))
        for stroke in random.choice(_FORMS[letter].split("|")).split():
            corners = [
                (1 + int(int(x) * span / 4 + 0.5), rows[y.upper()], y.islower()) for x, y in _POINT.findall(stroke)
            ]
            ImageDraw.Draw(picture).line(_rounded(corners, cut), 1)
            x, y, _ = corners[0]
            if has_serifs and x == corners[1][0] and y != corners[1][1]:
                ImageDraw.Draw(picture).line([(x - 1, y), (x, y)], 1)
        thin = np.array(picture)
        ink = np.any([np.roll(thin, (y, x), (0, 1)) for y in range(down) for x in range(across)], axis=0)
        if is_lopsided and span > 3:  # Only the left stem is heavy.
            ink[:, across + 1] |= thin[:, 1]
        return trimmed(ink, height)

    return Font(glyph)


def _rounded(corners: list[tuple[int, int, bool]], cut: int) -> list[tuple[int, int]]:
    points = []
    for index, (x, y, is_round) in enumerate(corners):
        if not (is_round and 0 < index < len(corners) - 1):
            points.append((x, y))
            continue
        for other_x, other_y, _ in (corners[index - 1], corners[index + 1]):
            step = min(cut, max(max(abs(other_x - x), abs(other_y - y)) // 2, 1))
            points.append((x + step * int(np.sign(other_x - x)), y + step * int(np.sign(other_y - y))))
    return points
