"""A core's video buffer, and its colours."""

from dataclasses import dataclass

import numpy as np

from linkcable.console.libretro import api
from linkcable.console.protocol import Frame, Pixels, pack

ADVANCE_SCREEN = (240, 160)


def _rgb565_colours() -> Frame:
    """A table from RGB565 to RGB. It widens the GBA's five bits as desktop mGBA does, so that pictures match."""
    pixel = np.arange(1 << 16)
    channels = np.stack([pixel >> 11, pixel >> 6 & 31, pixel & 31], axis=-1)
    return (channels << 3 | channels >> 2).astype(np.uint8)


_COLOURS = _rgb565_colours()


@dataclass(frozen=True)
class Picture:
    """Padded rows of pixels. Most are never looked at, so they are converted only on demand."""

    pixels: bytes = b""
    pixel_format: int = api.PIXELS_RGB565

    def frame(self, screen: tuple[int, int] = ADVANCE_SCREEN) -> Frame:
        width, height = screen
        if not self.pixels:
            return np.zeros((height, width, 3), np.uint8)
        if self.pixel_format == api.PIXELS_XRGB8888:
            return np.frombuffer(self.pixels, np.uint8).reshape(height, -1, 4)[:, :width, 2::-1].copy()
        return _COLOURS.take(np.frombuffer(self.pixels, np.uint16).reshape(height, -1)[:, :width], axis=0)

    def packed(self, screen: tuple[int, int] = ADVANCE_SCREEN) -> Pixels:
        if not self.pixels or self.pixel_format != api.PIXELS_RGB565:
            return pack(self.frame(screen))
        colours = np.frombuffer(self.pixels, np.uint16).reshape(screen[1], -1)[:, : screen[0]].copy()
        blue = colours & 31
        colours >>= 1
        colours &= 0x7FE0
        colours |= blue
        return colours
