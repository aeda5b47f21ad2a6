"""The parts of a layout that describe a game's own screens: how to tell each, and what it shows where.

A colour is one number, with five bits each for red, green and blue.
"""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from linkcable.console.buttons import Button


@dataclass(frozen=True)
class Rect:
    """Pixels from `left` and `top` up to, but without, `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    @cached_property
    def slices(self) -> tuple[slice, slice]:
        return slice(max(self.top, 0), self.bottom), slice(max(self.left, 0), self.right)

    def overlaps(self, other: "Rect") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def holds(self, x: int, y: int) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def moved(self, x: int, y: int) -> "Rect":
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def stacked(self, count: int, pitch: int = 0) -> tuple["Rect", ...]:
        """This one and those below it. They touch, unless a pitch is given."""
        return tuple(self.moved(0, row * (pitch or self.bottom - self.top)) for row in range(count))


@dataclass(frozen=True)
class Paint:
    """A sign: an area is all of one colour, or has `least` pixels of it."""

    area: Rect
    colour: int | None = None
    """None for the darkest on the screen, since the shades of a Game Boy game depend on the emulator."""
    least: int = 0


@dataclass(frozen=True)
class Words:
    """A sign: the text that begins in an area matches a pattern. The pattern `▶` asks for a cursor there."""

    area: Rect
    pattern: str


Tags = tuple[tuple[int, str], ...]
"""Words that are drawn as small pictures, such as a status, each by the colour of its ground."""


class Mark(Enum):
    """How a list shows its selection."""

    CURSOR = auto()
    COLOUR = auto()
    """The selected row has the most of a colour, which may blink."""
    OUTDENT = auto()
    ALONE = auto()
    """Only the selected label shows."""


@dataclass(frozen=True)
class Listing:
    """A menu with one label in each of its rows."""

    rows: tuple[Rect, ...]
    mark: Mark = Mark.CURSOR
    cursor_left: int = 0
    colour: int = 0
    least: int = 60
    """How many pixels of the colour make a mark."""
    marks: tuple[Rect, ...] = ()
    """Where to count them for each row, if not in all of it."""
    scrolls: bool = False
    onward: Button = Button.DOWN
    pocket: str = ""
    pockets: tuple[str, ...] = ()
    """If it is one of a bag's lists: the names of them all, from left to right."""
    rewrites: tuple[tuple[str, str], ...] = ()
    """Patterns and their replacements, for what a label says with a picture."""
    tags: Tags = ()
    has_icons: bool = False
    """A picture before each label may cover some of its first letter."""


@dataclass(frozen=True)
class Cell:
    column: int
    row: int
    x: int
    y: int
    label: str = ""
    """Only a button has one of its own."""


@dataclass(frozen=True)
class Board:
    """A menu whose pointer moves among pictures, and which names only the one that is pointed at."""

    cells: tuple[Cell, ...]
    name: Rect
    pointer: tuple[Rect, ...]
    """The patches, counted from a cell's `x` and `y`, that have `least` pixels of the pointer's colour."""
    colour: int
    least: int
    spots: tuple[Paint, ...] = ()
    """One of these, counted in the same way, shows on a cell that can be chosen. With none, any cell can."""


@dataclass(frozen=True)
class Keys:
    """One page of a keyboard."""

    signs: tuple[Paint | Words, ...]
    rows: tuple[str, ...]
    columns: tuple[int, ...]
    """The x of each key."""


@dataclass(frozen=True)
class Keyboard:
    """A accepts a key, B erases, and SELECT turns to the next page."""

    pages: tuple[Keys, ...]
    rows: tuple[int, ...]
    """The y of each row of keys."""
    mark: Rect
    """Counted from a key: a patch that is bare unless the cursor is there."""
    entry: Rect
    """The cells of the letters typed so far, which are 8 pixels wide."""
    blanks: Rect
    """A strip that has ink below each of those cells."""
    to_keys: Button
    """Brings the cursor back from the buttons."""
    submit: tuple[Button, ...]


@dataclass(frozen=True)
class Block:
    """Lines that belong together, such as a description."""

    area: Rect
    pattern: str = ""
    """They count only if they match this."""
    is_told: bool = True
    """False for lettering that is decoration, or the remains of a covered menu."""


@dataclass(frozen=True)
class Screen:
    signs: tuple[Paint | Words, ...]
    menu: Listing | Board | Keyboard | None = None
    blocks: tuple[Block, ...] = ()
    is_by_hand: bool = False
    """Its cursors mark settings, which `choose` can't work."""


@dataclass(frozen=True)
class Fighter:
    """The panel with a fighter's name, level and health."""

    area: Rect
    bar: Rect
    """The columns of the health bar, and the rows where its upper row can be: a panel may bounce."""
    is_own: bool
    fills: frozenset[int] = frozenset()
    """The colours of the bar's full part. With none, it is whatever is darker than the paper."""
    empty: int | None = None
    signs: tuple[Paint, ...] = ()
    tags: Tags = ()


@dataclass(frozen=True)
class Table:
    """Text that shows for a while apart from any page: a level-up's figures, or the banner with a place's name."""

    area: Rect
    pattern: str
    signs: tuple[Paint, ...] = ()
    centres: tuple[int, ...] = ()
    """Only for a banner: its one line begins at the top of the area, and is centred on one of these columns."""
