"""Frames with one number for each pixel, which makes comparing them cheap."""

import numpy as np
import numpy.typing as npt

from linkcable.console.protocol import Frame

Pixels = npt.NDArray[np.uint16]
"""Rows x columns of 15-bit colours, which is all the depth that these consoles have."""


def pack(frame: Frame) -> Pixels:
    red, green, blue = (np.ascontiguousarray(frame.transpose(2, 0, 1)) >> 3).astype(np.uint16)
    return np.asarray(red << 10 | green << 5 | blue, np.uint16)


def lightness(colours: Pixels | int) -> npt.NDArray[np.float64]:
    """From 0 for black to 1 for white."""
    packed = np.asarray(colours)
    return np.asarray(((packed >> 10) * 3 + (packed >> 5 & 31) * 6 + (packed & 31)) / 310)


LIGHTNESS = lightness(np.arange(2**15, dtype=np.uint16))
"""Of every colour."""


def is_flat(pixels: Pixels) -> bool:
    return bool((pixels == pixels.flat[0]).all())


def colours_by_area(pixels: Pixels) -> list[int]:
    """The colours present, the most used first. In a text box the first is the background, or "paper"."""
    colours, counts = np.unique(pixels, return_counts=True)
    return [int(colour) for colour in colours[np.argsort(-counts, kind="stable")]]
