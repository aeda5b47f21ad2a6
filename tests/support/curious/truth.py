"""What a generation tells the checks. It reads memory in its own way, and shares no reading with the profile."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol


@dataclass(frozen=True)
class Creature:
    identity: Hashable
    """It outlasts an evolution and a stay in a box."""
    name: str
    species: str
    level: int
    """0 for an egg."""
    hp: int = 0
    max_hp: int = 0
    status: str = ""
    moves: tuple[str, ...] = ()
    to_next_level: int | None = None
    machines: frozenset[str] = frozenset()
    """The TMs and HMs that it can learn."""
    traded: bool = False


@dataclass(frozen=True)
class Facts:
    """One moment of a game. Names are as the game writes them."""

    begun: bool = True
    place: str = ""
    xy: tuple[int, int] = (0, 0)
    money: int = 0
    coins: int = 0
    badges: tuple[str, ...] = ()
    party: Sequence[Creature] = ()
    boxed: Sequence[Creature] = ()
    """In the box in use."""
    box_number: int = 1
    bag: Mapping[str, int] = field(default_factory=dict)
    stored: Mapping[str, int] = field(default_factory=dict)
    key_items: frozenset[str] = frozenset()
    """Those in the bag, HMs among them."""
    balls: int = 0
    owned: frozenset[str] = frozenset()
    seen: frozenset[str] = frozenset()
    foe: Creature | None = None
    other_foes: Sequence[Creature] = ()
    """Those that stand beside it."""
    against_trainer: bool = False
    trainers: Mapping[tuple[int, int], bool | None] = field(default_factory=dict)
    """On this map, whether the one at each tile is beaten. None where memory can't tell."""
    open_tiles: frozenset[tuple[int, int]] = frozenset()
    """On this map, while the player is free."""
    wait: str = "step"
    """`step`, `turn`, `question`, `keyboard`, `menu` or `other`."""
    at_cursor: str = ""
    """The text on the screen after a menu's cursor."""
    blackouts: int = 0
    spent_waits: int = 0
    """How often the game was given up on as busy. Like `blackouts`, it only counts up."""
    fingerprint: Hashable = b""
    """It changes with any frame that is run."""


class Truth(Protocol):
    def facts(self) -> Facts: ...

    def stock(self, number: int) -> None:
        """Fill the purse, and put balls, candies and the items of this round in the bag. Every item has a round."""

    def lure(self, species: str, level: int) -> None:
        """Have a wild battle begin with the next frames."""

    def species(self) -> Sequence[str]: ...
