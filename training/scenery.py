"""Made-up pixel art, in four shades numbered 0 to 3, for text to stand on and be told from."""

from random import Random

import numpy as np
import numpy.typing as npt
from PIL import Image, ImageDraw

from linkcable.console.layout import Mask

Shades = npt.NDArray[np.uint8]
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16


def grown(ink: Mask, *, corners: bool = True) -> Mask:
    wide = ink | np.roll(ink, 1, 1) | np.roll(ink, -1, 1)
    tall = wide if corners else ink
    return wide | np.roll(tall, 1, 0) | np.roll(tall, -1, 0)


def paste(onto: np.ndarray, top: int, left: int, values: np.ndarray, where: Mask | None = None) -> None:
    """Whatever falls off the edge is dropped."""
    rows = slice(max(-top, 0), max(len(onto) - top, 0))
    columns = slice(max(-left, 0), max(onto.shape[1] - left, 0))
    values = values[rows, columns]
    target = onto[max(top, 0) :, max(left, 0) :][: values.shape[0], : values.shape[1]]
    chosen = True if where is None else where[rows, columns].reshape(values.shape[:2] + (1,) * (values.ndim - 2))
    np.copyto(target, values, where=chosen)


class Painter:
    def __init__(self, random: Random, icons: list[Mask]) -> None:
        self._random, self._icons = random, icons
        self._noise = np.random.default_rng(random.getrandbits(32))
        self._tiles = {size: [self._new_tile(size) for _ in range(4000)] for size in (8, 16)}

    def tile(self, size: int = 8) -> Shades:
        return self._random.choice(self._tiles[size])

    def sprite(self) -> Shades:
        """Shade 0 is clear."""
        if self._random.random() < 0.5:
            return self.tile(self._random.choice((8, 16)))
        ink = np.pad(self._random.choice(self._icons), 1)
        filling = np.maximum.accumulate(ink, 1) & np.maximum.accumulate(ink[:, ::-1], 1)[:, ::-1]
        return np.where(ink, 3, filling * self._random.randrange(4)).astype(np.uint8)

    def scene(self, height: int, width: int) -> Shades:
        random = self._random
        kind = random.choice((self._map, self._map, self._map, self._shapes, self._clouds, self._plain))
        scene = kind(height, width)
        for _ in range(random.choice((0, 2, 6, 14))):
            sprite, top, left = self.sprite(), random.randrange(height), random.randrange(width)
            for index in range(random.choice((1, 1, 1, 3, 6))):  # A row of lives, or of invaders.
                paste(scene, top, left + index * (sprite.shape[1] + 1), sprite, sprite > 0)
        return scene

    def _plain(self, height: int, width: int) -> Shades:
        stars = self._noise.random((height, width)) < self._random.choice((0, 0, 0.004))
        return stars.astype(np.uint8) * 3

    def _map(self, height: int, width: int) -> Shades:
        random, size = self._random, self._random.choice((8, 8, 16))
        tiles = np.array(
            [np.zeros((size, size), np.uint8), *(self.tile(size) for _ in range(random.choice((3, 8, 24))))]
        )
        grid = np.full((height // size + 1, width // size + 1), random.choice((0, 0, 1)))
        for _ in range(random.randrange(3, 24)):
            top, left = random.randrange(len(grid)), random.randrange(-4, grid.shape[1])
            patch = grid[top : top + random.choice((1, 1, 2, 5)), max(left, 0) : left + random.randrange(5, 16)]
            is_mixed = random.random() < 0.35
            patch[:] = self._noise.integers(len(tiles), size=patch.shape) if is_mixed else random.randrange(len(tiles))
        return tiles[grid].swapaxes(1, 2).reshape(len(grid) * size, -1)[:height, :width].copy()

    def _clouds(self, height: int, width: int) -> Shades:
        """What a photograph or a painting looks like in four shades."""
        level = np.zeros((height, width), np.float32)
        for grain in self._random.sample((2, 3, 5, 8, 16, 32), 2):
            coarse = self._noise.random((height // grain + 2, width // grain + 2), np.float32)
            level += np.array(Image.fromarray(coarse).resize((width, height), Image.Resampling.BICUBIC)) - 0.5
        dither = np.tile(_DITHER, (height // 4, width // 4)) * self._random.choice((0, 0, 1))
        return np.clip(level * 4 + self._random.uniform(0, 2) + dither, 0, 3).astype(np.uint8)

    def _shapes(self, height: int, width: int) -> Shades:
        random, picture = self._random, Image.new("L", (width, height))
        draw = ImageDraw.Draw(picture)
        for _ in range(random.randrange(2, 6) if width <= 16 else random.randrange(10, 90)):
            x, y, reach = random.randrange(width), random.randrange(height), random.choice((width // 8, width // 3)) + 3
            points = [(x + random.randint(-reach, reach), y + random.randint(-reach, reach)) for _ in range(4)]
            box = [*np.min(points, axis=0).tolist(), *np.max(points, axis=0).tolist()]
            fill, outline = random.choice((None, 0, 1, 2, 3)), random.choice((1, 2, 3, 3))
            shape = random.choice((draw.rectangle, draw.ellipse, draw.polygon))
            shape(points if shape == draw.polygon else box, fill, outline)
        return np.array(picture)

    def _new_tile(self, size: int) -> Shades:
        random = self._random
        kind = random.randrange(6)
        if kind == 0:
            tile = (self._noise.random((size, size)) < random.uniform(0.03, 0.3)) * random.randrange(1, 4)
        elif kind == 1:
            tile = np.tile(self._noise.integers(4, size=random.choices((1, 2, 4, 8), k=2)), (size, size))[:size, :size]
        elif kind == 2:  # A creature with an outline.
            body = np.pad(self._clouds(size, size)[2:-2, 2:-2], 2)
            tile = np.where(body > 0, np.minimum(body, 2), 3 * grown(body > 0, corners=False))
        else:
            tile = (self._clouds if kind == 3 else self._shapes)(size, size)
        tile = tile.astype(np.uint8)
        if random.random() < 0.5:
            tile[:, size // 2 :] = tile[:, : size // 2][:, ::-1]
        if random.random() < 0.2:
            tile[size // 2 :] = tile[: size // 2][::-1]
        if random.random() < 0.3:
            tile[-1] = tile[:, -1] = random.choice((0, 0, 3))
        return tile
