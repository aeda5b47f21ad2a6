"""Frames as images."""

import io

import numpy as np
from PIL import Image

from linkcable.console.protocol import Frame


def to_image(frame: Frame, scale: int) -> Image.Image:
    """With crisp pixels, and with a palette if that loses no colour: such a file is smaller and faster to write."""
    image = Image.fromarray(np.ascontiguousarray(frame))
    if colours := image.getcolors(256):
        image = image.quantize(len(colours), Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def to_png(frame: Frame, scale: int) -> bytes:
    file = io.BytesIO()
    to_image(frame, scale).save(file, "PNG")
    return file.getvalue()
