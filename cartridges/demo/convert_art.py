"""Turn the PNG files of art/ into art.c and art.h: `convert_art.py ART_FOLDER BUILD_FOLDER`.

Every 8x8 square must keep to one row of palettes.png. The last row is the hero's; its first colour is transparent.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from PIL import Image

PICTURES = ("frame", "title", "cottage", "island", "island_lit", "lighthouse", "lighthouse_lit")
FIRST_PICTURE_TILE = 128
FADE_STEPS = 4
MIRRORED = 1 << 10
PALETTE_SHIFT = 12


class Art:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.palettes = self.pixels("palettes")
        self.tiles: list[bytes] = []
        self.animation = [self.shades(square)[1] for square in self.squares("animation")]
        moving = self.animation[: len(self.animation) // 2]
        self.numbers = {planes(shades): number for number, shades in enumerate(moving)}

    def pixels(self, name: str) -> np.ndarray:
        """An image as the consoles' 15-bit colours."""
        rgb = np.array(Image.open(self.folder / f"{name}.png").convert("RGB"), dtype=int) >> 3
        return rgb @ (1, 1 << 5, 1 << 10)

    def squares(self, name: str) -> list[np.ndarray]:
        return cut(self.pixels(name), 8)

    def shades(self, square: np.ndarray) -> tuple[int, np.ndarray]:
        """The first palette that has a square's colours, and each pixel's place in it."""
        for number, palette in enumerate(self.palettes):
            if np.isin(square, palette).all():
                return number, (square[..., None] == palette).argmax(axis=-1)
        raise SystemExit(f"No row of palettes.png has all of the colours {np.unique(square)}.")

    def cell(self, square: np.ndarray) -> int:
        """A square's map entry. A tile is stored once, also when it comes back mirrored or in other colours."""
        palette, shades = self.shades(square)
        tile, mirror = planes(shades), planes(shades[:, ::-1])
        if tile not in self.numbers and mirror in self.numbers:
            return self.numbers[mirror] | MIRRORED | palette << PALETTE_SHIFT
        if tile not in self.numbers:
            self.numbers[tile] = FIRST_PICTURE_TILE + len(self.tiles)
            self.tiles.append(tile)
        return self.numbers[tile] | palette << PALETTE_SHIFT

    def font(self) -> bytes:
        ink = self.palettes[0][-1]
        return b"".join(np.packbits(square == ink).tobytes() for square in self.squares("font"))

    def hero(self) -> bytes:
        squares = [square for pose in cut(self.pixels("hero"), 16) for square in cut(pose, 8)]
        return b"".join(planes((square[..., None] == self.palettes[-1]).argmax(axis=-1)) for square in squares)

    def fades(self) -> list[int]:
        """All palettes at each brightness, from black to full."""
        return [
            sum((colour >> shift & 31) * level // FADE_STEPS << shift for shift in (0, 5, 10))
            for level in range(FADE_STEPS + 1)
            for colour in self.palettes.flat
        ]


def cut(pixels: np.ndarray, size: int) -> list[np.ndarray]:
    height, width = pixels.shape
    return [pixels[y : y + size, x : x + size] for y in range(0, height, size) for x in range(0, width, size)]


def planes(shades: np.ndarray) -> bytes:
    """A tile in the Game Boy's format: each row's low bits, then its high bits."""
    return np.hstack([np.packbits(shades & 1, axis=1), np.packbits(shades >> 1, axis=1)]).tobytes()


def convert(art: Art, build: Path) -> None:
    arrays: dict[str, Iterable[int]] = {
        f"uint16_t {name}_cells": [art.cell(square) for square in art.squares(name)] for name in PICTURES
    }
    arrays["uint16_t fade_colours"] = art.fades()
    arrays["uint8_t picture_tiles"] = b"".join(art.tiles)
    arrays["uint8_t moving_tiles"] = b"".join(map(planes, art.animation))
    # Vision mode finds the hero and the font by their tags.
    arrays["uint8_t tagged_hero"] = b"THE HERO" + art.hero()
    arrays["uint8_t tagged_font"] = b"THE FONT" + art.font()
    constants = {
        "FIRST_PICTURE_TILE": FIRST_PICTURE_TILE,
        "PICTURE_TILES": len(art.tiles),
        "MOVING_TILES": len(art.animation) // 2,
        "HERO_TILES": len(art.squares("hero")),
        "FADE_STEPS": FADE_STEPS,
        "COLOURS": art.palettes.size,
    }
    header = ["#include <stdint.h>"]
    header += [f"#define {name} {value}" for name, value in constants.items()]
    header += [f"extern const {name}[];" for name in arrays]
    source = ['#include "art.h"']
    source += [f"const {name}[] = {{{','.join(map(str, values))}}};" for name, values in arrays.items()]
    (build / "art.c").write_text("\n".join(source) + "\n")
    (build / "art.h").write_text("\n".join(header) + "\n")


if __name__ == "__main__":
    convert(Art(Path(sys.argv[1])), Path(sys.argv[2]))
