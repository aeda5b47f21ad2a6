"""Measures how far the map has scrolled."""

from collections.abc import Sequence
from math import ceil

import numpy as np

from linkcable.console.directions import Direction
from linkcable.console.layout import TILE, Rect
from linkcable.vision.motion.lattice import Lattice, Motion
from linkcable.vision.motion.slopes import LIKELY, WAYS, Floats, Slopes
from linkcable.vision.pixels import Pixels

_GAME_BOY_WIDTH = 160


class Odometer:
    """Adds up the view's movement in pixels. A later look may take back what an earlier one seemed to show."""

    def __init__(self, pixels: Pixels, player: Rect, banners: Sequence[Rect] = (), *, on_tiles: bool = True) -> None:
        """Without `on_tiles`, the view may move by any distance and at any speed."""
        self.x = self.y = 0
        self.pace = 0.0
        """Pixels a frame, at the last look."""
        self._slopes = Slopes(pixels, player, banners)
        self._lattice = Lattice(lags=pixels.shape[1] == _GAME_BOY_WIDTH) if on_tiles else None
        self.heading: Direction | None = None
        self._place = 0, 0
        self._last_sharp = Motion(), self._place

    def along(self, direction: Direction) -> int:
        return self.x * direction.dx + self.y * direction.dy

    def see(self, pixels: Pixels, frames: int, asked: Direction | None = None) -> bool:
        """Take in a frame, and return whether the view seems to move. `asked` is the direction on the pad."""
        before, (x, y), age = self.heading, self._place, 0
        if self._lattice:
            self._follow_tiles(self._lattice, pixels, frames, asked)
            motion = self._lattice.motion
            self.heading, self.pace, age = motion.way, motion.speed, motion.frames
            self._place = self._lattice.place
        else:
            self._follow_freely(self._slopes.compare(pixels, frames), frames)
        # Waves look like movement for one frame, so a new movement or a leap counts from its second look on.
        is_leap = abs(self._place[0] - x) + abs(self._place[1] - y) > TILE
        if not is_leap and (self.heading in (before, None) or age > frames):
            self.x, self.y = self._place
        return is_leap or self.heading is not None

    def halt(self) -> None:
        """The map can't be followed any further, as in a fade. It comes to rest only on a tile."""
        if self._lattice:
            self._lattice.halt(ends_step=self._place == (self.x, self.y))
            self.x, self.y = self._place = self._lattice.place
        self.heading, self.pace = None, 0

    def _follow_tiles(self, lattice: Lattice, pixels: Pixels, frames: int, asked: Direction | None) -> None:
        """Through a blur the view is taken to go on as it did. The first sharp frame tells whether it has."""
        blurred_frames = self._slopes.blurred_frames
        if not blurred_frames:
            self._last_sharp = lattice.motion, lattice.place
        lattice.see(self._slopes.compare(pixels, frames), frames, asked)
        motion, place = self._last_sharp
        most = ceil(motion.speed * (blurred_frames + frames))
        moved = self._slopes.moved_in_blur(motion.way, most) if motion.way else None
        if moved is not None and (moved or motion.offset == TILE):
            lattice.resume(motion, place, moved)

    def _follow_freely(self, evidence: Floats, frames: int) -> None:
        row, pixels = np.unravel_index((evidence - np.arange(TILE + 1) / TILE**3).argmax(), evidence.shape)
        way = WAYS[row] if evidence[row, pixels] >= LIKELY else None
        x, y = self._place if way and way is self.heading else (self.x, self.y)
        self.heading, self.pace = way, int(pixels) / frames if way else 0
        self._place = (x + int(pixels) * way.dx, y + int(pixels) * way.dy) if way else (x, y)
