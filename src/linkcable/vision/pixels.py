"""Frames with one number for each pixel, which makes comparing them cheap."""

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import Mask
from linkcable.console.protocol import Frame, Pixels, pack

__all__ = ["LIGHTNESS", "Pixels", "channels", "colours_by_area", "is_flat", "lightness", "matches", "pack"]


def channels(pixels: Pixels) -> Frame:
    """Red, green and blue, each from 0 to 31."""
    return (np.dstack([pixels >> 10, pixels >> 5, pixels]) & 31).astype(np.uint8)


def lightness(colours: Pixels | int) -> npt.NDArray[np.float64]:
    """From 0 for black to 1 for white."""
    packed = np.asarray(colours)
    return np.asarray(((packed >> 10) * 3 + (packed >> 5 & 31) * 6 + (packed & 31)) / 310)


LIGHTNESS = lightness(np.arange(2**15, dtype=np.uint16))
"""Of every colour."""


def is_flat(pixels: Pixels) -> bool:
    first = pixels.item(0)
    return first == pixels.item(pixels.size // 2) and not np.count_nonzero(pixels != first)


def matches(pixels: Pixels, shape: Mask) -> Mask:
    """The places where the shape's pixels, and no others, have one colour."""
    rows, columns = pixels.shape[0] - shape.shape[0] + 1, pixels.shape[1] - shape.shape[1] + 1
    top, left = np.argwhere(shape)[0]
    ink = pixels[top : top + rows, left : left + columns]
    found = np.ones((rows, columns), np.bool_)
    for (y, x), inked in np.ndenumerate(shape):
        found &= (pixels[y : y + rows, x : x + columns] == ink) == inked
    return found


def colours_by_area(pixels: Pixels) -> list[int]:
    """The colours present, the most used first. In a text box the first is the background, or "paper"."""
    colours, counts = np.unique(pixels, return_counts=True)
    return [int(colour) for colour in colours[np.argsort(-counts, kind="stable")]]
