"""The words in which the route is written."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Walk:
    """Walk all of this, whatever battles and passers-by come between."""

    steps: str


@dataclass(frozen=True)
class Enter:
    """Walk until a door or stairs take the player elsewhere."""

    steps: str


@dataclass(frozen=True)
class Read:
    """Read on until these words have been shown, giving these answers and no others."""

    until: str = ""
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Talk:
    """Face this way, press A, and read."""

    facing: str
    until: str = ""
    answers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Press:
    """Work a screen that has no labels, and repeat until it shows these words."""

    inputs: str
    until: str = ""


@dataclass(frozen=True)
class Train:
    """Go to the grass, pace and fight until tired, come back to heal, and do it again until this level."""

    level: int
    there: tuple["Step", ...]
    pace: str
    back: tuple["Step", ...]


Step = Walk | Enter | Read | Talk | Press | Train
