"""What memory showed during one call, in terms that fit every generation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.games.pokemon.prompts import Asks, Menu
from linkcable.observation import Observation


class Cut(Enum):
    """What breaks a trail of steps."""

    WARP = auto()
    BATTLE = auto()
    SPEECH = auto()


@dataclass(frozen=True)
class Facts:
    """The game between two calls."""

    asks: Asks = Asks.STEP
    menu: Menu | None = None
    facing: Direction = Direction.DOWN
    in_battle: bool = False
    box: str = ""
    """The text in the message box."""


@dataclass(frozen=True)
class Press:
    """Buttons going down, and what the game was waiting for then."""

    buttons: Button
    facts: Facts


@dataclass(frozen=True)
class Evidence:
    tool: str
    arguments: Mapping[str, Any]
    reply: Observation
    before: Facts = Facts()
    after: Facts = Facts()
    trail: Sequence[Direction | Cut] = ()
    """One direction for each tile that the player moved."""
    messages: Sequence[str] = ()
    presses: Sequence[Press] = ()
    jumps: int = 0
    """How many ledges lay on the trail."""
    is_way_clear: bool = False
    """Whether the tile that the player faces afterwards is open ground, with nobody near it."""
