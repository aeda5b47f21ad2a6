"""Frames as PNG files, and the capped folder that keeps those which a model was sent."""

import io
from collections import deque
from pathlib import Path

import numpy as np
from PIL import Image

from linkcable.console.protocol import Frame

KEPT_SCREENSHOTS = 2_000


def encode_png(frame: Frame, scale: int) -> bytes:
    image = Image.fromarray(np.ascontiguousarray(frame))
    if colours := image.getcolors(256):
        # A palette makes the file a third of the size, and faster to write.
        image = image.quantize(len(colours), Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    file = io.BytesIO()
    image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST).save(file, "PNG")
    return file.getvalue()


class Screenshots:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paths = deque(sorted(folder.glob("*.png")))

    def add(self, name: str, png: bytes) -> None:
        """Store a picture, and drop the oldest past the cap. Nothing depends on one, so it isn't synced."""
        self._folder.mkdir(parents=True, exist_ok=True)
        partial = self._folder / ".partial"
        partial.write_bytes(png)
        self._paths.append(partial.replace(self._folder / name))
        while len(self._paths) > KEPT_SCREENSHOTS:
            self._paths.popleft().unlink(missing_ok=True)
