"""Screen layouts: a game's fonts, boxes, screens and player sprite. `games` describes them, and `vision` uses them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
import numpy.typing as npt

from linkcable.console.directions import Direction
from linkcable.console.screens import Fighter, Paint, Rect, Screen, Table

__all__ = [
    "ARROW",
    "CURSOR",
    "TILE",
    "BoxKind",
    "Font",
    "Glyph",
    "Mask",
    "MessageBox",
    "Pose",
    "Rect",
    "ScreenLayout",
    "Target",
    "head_poses",
]

TILE = 16
"""The side of a map tile in pixels: one step."""
CURSOR = "▶"
"""The text of a glyph that points at a menu's label."""
ARROW = "▼"
"""The text of a glyph that asks for a press to turn the page."""

Mask = npt.NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Glyph:
    text: str
    ink: Mask
    """The character's cell without its shadow: at most 16 rows, and as many columns as the pen advances."""


@dataclass(frozen=True, eq=False)
class Font:
    glyphs: tuple[Glyph, ...]
    """Of two glyphs with the same ink the first is read, except that context decides between `O` and `0`."""
    space: int
    """The width of a space."""
    is_tiled: bool = False
    """Every glyph fills one of the screen's tiles of 8 by 8 pixels."""


class BoxKind(Enum):
    """What a page without an arrow means."""

    TALK = auto()
    """It is the last one, and A closes it."""
    BATTLE = auto()
    """It mostly goes on by itself."""
    PROMPT = auto()
    """It may be a question that A would answer."""


@dataclass(frozen=True)
class MessageBox:
    """A box whose pages A turns. Text anywhere else is read, but never pressed on."""

    area: Rect
    """The inside: plain paper and text. Its top row is paper only, unless the first line begins there."""
    lines: tuple[int, ...]
    """The screen row at which the glyph cells of each line begin."""
    edges: tuple[Rect, ...] = ()
    """Strips of the frame that tell this box from others: each is of one colour, which is not the paper's."""
    kind: BoxKind = BoxKind.TALK
    signs: tuple[Paint, ...] = ()
    """What else must show, for a box that belongs to one screen."""
    rims: tuple[Rect, ...] = ()
    """Strips of a frame that the player can change: a line or a pattern runs all along each."""
    notices: str = ""
    """For a box that also describes a menu's selection: the pattern of those texts that wait for A instead.

    While one shows, the screen's own menu takes no choice.
    """
    arrow: Rect | None = None
    """Where the arrow shows, if that is on the frame."""
    braille: tuple[int, int, int] | None = None
    """For a box of braille, which may be anywhere in the area: the colours of paper, raised dots and flat ones."""


@dataclass(frozen=True, eq=False)
class Pose:
    """The standing player, or only their head, as palette indexes. Index 0 is transparent."""

    facing: Direction
    left: int
    top: int
    shades: npt.NDArray[np.uint8]
    strides: bool = False
    """It is on foot, and leaves this pose for half of each 16-frame step."""
    coasting: tuple[int, ...] = ()
    """For a bike that may gather speed: how many tiles it rolls on after one step, after two, and after more."""


@dataclass(frozen=True)
class Target:
    """One of the fighters in a double battle, who blinks while a move is aimed at them."""

    sprite: Rect
    """A patch that any fighter there covers much of."""
    name: Rect
    is_own: bool = False


@dataclass(frozen=True, eq=False)
class ScreenLayout:
    """How a game draws its text and its player, who must stay on one spot of the screen while the map scrolls."""

    fonts: tuple[Font, ...]
    boxes: tuple[MessageBox, ...]
    player: Rect
    """The tile that the player stands on."""
    poses: tuple[Pose, ...] = ()
    """The player's poses, which tell the map from other screens. With none, any screen without a menu is the map."""
    bump_animates: bool = True
    """Whether the player's sprite moves while walking into a wall."""
    targets: tuple[Target, ...] = ()
    screens: tuple[Screen, ...] = ()
    """The first one whose signs all show is taken."""
    counters: tuple[Rect, ...] = ()
    """Where the top left corner of a quantity that is being asked for, such as `×01`, can be."""
    scroll_colours: tuple[int, ...] = ()
    """The filling and the outline of the arrows that bob above and below a menu with more labels than it shows."""
    fighters: tuple[Fighter, ...] = ()
    tables: tuple[Table, ...] = ()
    sheets: tuple[Table, ...] = ()
    """Pages that fill the screen and have no box. What the pattern matches is their heading, and is not told."""


def head_poses(frames: Sequence[npt.NDArray[np.uint8]], left: int, top: int, rows: int) -> Iterator[Pose]:
    """Poses from a sprite's frames facing down, up and left. Grass hides the legs, so only the top rows count."""
    down, up, side = frames
    for facing, frame in zip(Direction, (up, down, side, side[:, ::-1]), strict=True):
        first = int(frame.any(axis=1).argmax())
        if frame.any():
            yield Pose(facing, left, top + first, frame[first : first + rows])
