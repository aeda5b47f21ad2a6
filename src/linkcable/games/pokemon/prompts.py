"""What a game says and asks, typed, so that no shared code has to read its words."""

from dataclasses import dataclass
from enum import Enum, Flag, auto

from linkcable.games.pokemon.model import MoveData, Pokemon


class Asks(Enum):
    """What the game waits for."""

    NOTHING_YET = auto()
    """It is busy."""
    STEP = auto()
    """The player is free to walk."""
    TITLE = auto()
    PAGE = auto()
    MAIN_MENU = auto()
    """The menu that begins or continues a game."""
    MENU = auto()
    """Any menu that is none of the others."""
    YES_OR_NO = auto()
    QUANTITY = auto()
    NAME = auto()
    """The keyboard is open."""
    WHICH_NAME = auto()
    """Ready-made names, and an entry that opens the keyboard."""
    NICKNAME = auto()
    """Whether to give one."""
    TOWN = auto()
    """Where to fly."""
    TOWN_MAP = auto()
    BUY_OR_SELL = auto()
    TURN = auto()
    """A battle's main menu."""
    LEARN = auto()
    """Any of the questions about making room for a new move."""
    USE_NEXT = auto()
    """After a faint in a wild battle: send out another, or run."""
    WANT_SWITCH = auto()
    """Whether to switch before a trainer's next Pokémon."""
    SEND_OUT = auto()
    OTHER = auto()
    """A screen with controls of its own, which only `press` works."""
    TIME = auto()
    """A clock is to be set."""


AFTER_A_FAINT = (Asks.USE_NEXT, Asks.SEND_OUT)
BATTLE_GOES_ON = (Asks.TURN, *AFTER_A_FAINT)
"""The prompts of a battle that the tactics can answer."""


@dataclass(frozen=True)
class Menu:
    labels: tuple[str, ...]
    """An empty one is a gap in the list."""
    cursor: int
    notes: tuple[str, ...] = ()
    """What stands beside the labels, such as prices."""
    cancels: bool = True
    """Whether B leaves it."""

    def __str__(self) -> str:
        entries = [" ".join(filter(None, (label, *self.notes[index:][:1]))) for index, label in enumerate(self.labels)]
        marked = (f"▶{entry}" if index == self.cursor else entry for index, entry in enumerate(entries))
        return " | ".join(filter(None, marked))


@dataclass(frozen=True)
class Prompt:
    asks: Asks
    menu: Menu | None = None
    closes: bool = False
    """Whether B leaves it without deciding anything."""
    accept: str = ""
    """The label that says yes, or that opens the keyboard."""
    decline: str = ""
    """The label that says no, or that leaves."""
    limit: int = 0
    """The largest quantity, or the most characters of a name."""
    learning: tuple[Pokemon, MoveData] | None = None
    """Who is trying to learn what."""
    view: str = ""
    """For a screen whose text doesn't explain it: what is going on."""
    hint: str = ""
    """For such a screen, or an unusual menu: the call that works it."""

    @property
    def is_yes_or_no(self) -> bool:
        return bool(self.accept and self.decline)


class Tag(Flag):
    """What a message tells of."""

    NONE = 0
    IN_BATTLE = auto()
    BATTLE_BEGINS = auto()
    BLOW_BY_BLOW = auto()
    """A battle's running commentary, which a summary can replace."""
    MOVE_USED = auto()
    FOE_FAINTED = auto()
    OWN_FAINTED = auto()
    BLACKED_OUT = auto()
    LEVEL_UP = auto()
    GROWTH = auto()
    """A level, a new move or an evolution: what is still of interest after the battle."""
    SAFARI_OVER = auto()
    NO_BITE = auto()


@dataclass(frozen=True)
class Message:
    text: str
    tags: Tag = Tag.NONE
    speaker: str = ""
    """The name that the speaker gives for themself."""
