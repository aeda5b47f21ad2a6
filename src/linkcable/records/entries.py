"""What one line of a run's log holds."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from linkcable.console.buttons import ADVANCE_PAD
from linkcable.observation import Event, Observation

LOG_FORMAT = 3
FIRST_FORMAT_WITH_BANKS = 3
PLAIN_HASH_DIGITS = 16
"""A hash begins with these. More follow for the work RAM banks of a Game Boy Color."""
MAX_CLOCK_SECONDS = 7 * 24 * 3600
MAX_HOLD_FRAMES = 10_000_000

Count = Annotated[int, Field(ge=0, lt=2**53)]
Amount = Annotated[float, Field(ge=0, lt=2**35)]
BlobName = Annotated[str, Field(pattern="^[0-9a-f]{40}$")]

Hold = tuple[Annotated[int, Field(ge=1, le=MAX_HOLD_FRAMES)], Annotated[int, Field(ge=0, le=int(ADVANCE_PAD))]]
"""Frames, and the buttons held for them."""
Write = tuple[Literal["write"], Count, Annotated[str, Field(pattern="^([0-9a-f]{2})+$")]]
"""An address, and the bytes written there in hex."""
Load = tuple[Literal["load"], BlobName, Count | None]
"""A state, and the entry of this log after which it was saved; None if it came from another run."""
Reset = tuple[Literal["reset"]]
Clock = tuple[Literal["clock"], Annotated[int, Field(ge=1, le=MAX_CLOCK_SECONDS)]]
"""Seconds by which the cartridge's clock is moved on."""
Input = Annotated[Hold | Write | Load | Reset | Clock, Field(union_mode="left_to_right")]

Kind = Literal[
    "start", "resume", "fork", "call", "model", "stop", "note", "pause", "unpause", "pad", "keys", "handback", "lost"
]
"""`keys` is a stretch of a person's play between `pad` and `handback`. `lost` stands in for a damaged line."""
INTERVENTIONS = ("note", "pause", "pad")


class Conditions(BaseModel):
    """All that a result depends on besides its inputs."""

    model: str
    mode: str
    profile: str
    title: str
    cartridge: str
    """The cartridge's SHA-1."""
    core: str
    version: str
    guide: str
    """A hash of the guide that the model was given."""
    strict: bool
    fast_text: bool
    brief: bool = False
    seed: Count
    clock: Count
    """What a cartridge's clock read at power-on: local time, in seconds since 1970."""
    battery: BlobName | None
    """The game save with which the console was powered on."""
    verifiable: bool
    scorer: str = ""
    """A hash of the code that told the events, or nothing if the game has no scorer."""


class Origin(BaseModel):
    """Where a fork comes from."""

    source: str
    """The name of the run."""
    task: str | None = None
    """The task that defines this start. Without one, the start counts as help."""


class Conclusion(BaseModel):
    """How a run under `play` or `bench` ended, and what it had been set."""

    reason: str = ""
    detail: str = ""
    task: str | None = None
    goal: str | None = None
    budget: dict[str, float] = {}
    """The limits by their names, such as `max_calls`."""


class Sighting(BaseModel):
    """An event, and the frame at which the referee saw it."""

    event: Event
    frame: Count


class Mark(BaseModel):
    """What a model declared with the `metrics` tool."""

    action: str
    name: str


@dataclass(frozen=True)
class Played:
    """What the recorder noted since the last entry. Each field goes into the next entry's field of the same name."""

    frame: int
    inputs: list[Input]
    hash: str
    events: list[Sighting]


class Entry(BaseModel, frozen=True):
    """One line of the log. Its author says what happened, and `Run.commit` logs a copy that is complete."""

    kind: Kind
    number: Count = 0
    """The entry's place in the log; `start` is 0."""
    time: Amount = 0
    frame: Count = 0
    """Frames run since the start. A load doesn't turn it back."""
    inputs: list[Input] = []
    hash: str = ""
    """A hash of the inputs and of the memory that they led to."""
    events: list[Sighting] = []
    learnt: dict[str, str | None] = {}
    """Changes to the profile's knowledge; None forgets a key."""

    format: int | None = None
    conditions: Conditions | None = None
    journal: str | None = None
    """The journal as a start, a resume or a fork found it, unless the log has that text already."""
    origin: Origin | None = None
    conclusion: Conclusion | None = None
    status: str = ""
    """The status line after a person's play."""
    was_call: bool = False
    """Whether a `lost` entry stands in for a call."""

    tool: str = ""
    arguments: dict[str, Any] = {}
    reply: Observation | None = None
    """The reply, without its pictures."""
    pictures: list[str] = []
    """The file names of the reply's pictures under `screenshots/`. They may have been removed since."""
    images: Count = 0
    text_bytes: Count = 0
    seconds: Amount = 0
    mark: Mark | None = None

    text: str = ""
    """A person's note or a model's words."""
    input_tokens: Count = 0
    output_tokens: Count = 0
    dollars: Amount = 0
    unpriced: bool = False
    """Whether this answer's cost is unknown."""

    @property
    def frames_run(self) -> int:
        return sum(what[0] for what in self.inputs if isinstance(what[0], int))

    def has_hash(self, played: str) -> bool:
        """Whether this entry's hash is that one, as far as it goes: a log of an older format has no banks in it."""
        return self.hash in (played, played[:PLAIN_HASH_DIGITS])

    @property
    def is_call(self) -> bool:
        return self.kind == "call" or (self.kind == "lost" and self.was_call)

    @property
    def journal_after(self) -> str | None:
        """The journal's text, if this entry tells it."""
        is_written = self.tool == "write_journal" and "content" in self.arguments
        return str(self.arguments["content"]) if is_written else self.journal

    @property
    def writes_by_hand(self) -> bool:
        """Whether memory writes here came from a person or the `memory` tool, not from the fast-text option."""
        return self.kind != "call" or self.tool == "memory"

    def line(self) -> bytes:
        return self.model_dump_json(exclude_defaults=True).encode() + b"\n"
