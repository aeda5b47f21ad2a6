"""What an action reports, and the one function that turns it into a reply's text."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Event:
    """Something that a referee saw happen in the game."""

    kind: str
    """`badge`, `capture`, `evolution`, `landmark`, `blackout`, `item`, `rival`, `story`..."""
    name: str
    """What it happened to: `Boulder Badge`, `PIDGEY`, `Pewter City`."""
    milestone: bool = True
    """A milestone counts once in a run, however often it is seen; other events count each time."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.name}"


@dataclass(frozen=True)
class Outcome:
    """What the code that played an action has to say about it."""

    summary: str = ""
    """What was done, and why it stopped."""
    transcript: tuple[str, ...] = ()
    """The game's messages during the action, in order."""
    view: str = ""
    """What is on the screen now, as text: a menu, a map, a table."""
    hint: str = ""
    """The call that answers the game, when it waits for an answer."""
    pictures: tuple[bytes, ...] = ()
    """PNG files that the action drew itself. Assisted actions leave pictures to the session."""


@dataclass(frozen=True)
class Observation:
    """An action's whole result. The reply, the log, the live page and the Python API all use it."""

    status: str = ""
    events: tuple[Event, ...] = ()
    summary: str = ""
    transcript: tuple[str, ...] = ()
    view: str = ""
    notices: tuple[str, ...] = ()
    """What the session has to add: a stale journal, an imported save, a full disk."""
    hint: str = ""
    pictures: tuple[bytes, ...] = ()
    is_error: bool = False

    @property
    def text(self) -> str:
        """The reply: fixed sections in a fixed order, without the empty ones."""
        lines = [
            self.status,
            *(f"EVENT: {event}" for event in self.events),
            *(f"> {message}" for message in self.transcript),
            self.summary,
            self.view,
            *(f"note: {notice}" for notice in self.notices),
            self.hint and f"hint: {self.hint}",
        ]
        return "\n".join(line for line in lines if line)
