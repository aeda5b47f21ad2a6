"""A run's figures. They derive from its log alone."""

from collections.abc import Iterable

from pydantic import BaseModel

from linkcable.observation import Event
from linkcable.records.entries import INTERVENTIONS, Conclusion, Conditions, Entry, Origin

METRICS_FORMAT = 1
FRAMES_PER_SECOND = 4_194_304 / 70_224
MAX_MARKS = 500
HELP = ("state_loads", "resets", "memory_writes", "interventions")

_BYTES_PER_TOKEN = 4
_TOKENS_PER_IMAGE = 250


class Moment(BaseModel):
    """How far a run had come when something happened."""

    kind: str
    name: str
    calls: int
    frames: int
    tokens: int
    seconds: float

    def __str__(self) -> str:
        return f"{self.kind}: {self.name}"


class Inherited(Origin):
    """What a fork took over: all from power-on to its start."""

    calls: int
    frames: int
    milestones: list[Event]
    help: dict[str, int]
    """The count of each kind of help in `HELP`."""


class Metrics(BaseModel):
    """A fork's figures are those of its own part. The rest is under `inherited`."""

    format: int = METRICS_FORMAT
    conditions: Conditions
    """The conditions at the start of the run."""
    changed_conditions: list[str] = []
    """Conditions that differed when the run was resumed, such as `model: other`."""
    calls: int = 0
    wrong_calls: int = 0
    calls_by_tool: dict[str, int] = {}
    images: int = 0
    text_bytes: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    dollars: float = 0
    unpriced_answers: int = 0
    """The model's answers whose cost is unknown, and so not in `dollars`."""
    frames: int = 0
    seconds: float = 0
    """Wall-clock time from the first call to the last, without the time when no server ran."""
    tool_seconds: float = 0
    state_loads: int = 0
    resets: int = 0
    memory_writes: int = 0
    """Writes made with the `memory` tool. Those of the fast-text option are not counted."""
    skipped_seconds: int = 0
    """By which the cartridge's clock was moved on without play. That is allowed, and no help."""
    interventions: int = 0
    events: dict[str, int] = {}
    """The number of events of each kind."""
    milestones: list[Moment] = []
    """The milestones that the referee saw."""
    declared: list[Moment] = []
    """What the model marked with the `metrics` tool. Nothing checks these."""
    updated: float = 0
    inherited: Inherited | None = None
    conclusion: Conclusion | None = None
    """How the run ended, if `play` or `bench` ended it and nobody has played on."""
    lost_lines: int = 0
    """Lines of the log that damage has cost."""
    lost_frames: int = 0
    """The frames in those lines. No replay can cross them."""

    @property
    def last_call(self) -> int:
        """The last call's number, counted from power-on."""
        return self.calls + (self.inherited.calls if self.inherited else 0)

    @property
    def last_frame(self) -> int:
        return self.frames + (self.inherited.frames if self.inherited else 0)

    @property
    def tokens_are_estimated(self) -> bool:
        return not self.input_tokens + self.output_tokens

    @property
    def tokens(self) -> int:
        """What the provider counted; else an estimate of the replies, each read once."""
        if self.tokens_are_estimated:
            return self.text_bytes // _BYTES_PER_TOKEN + self.images * _TOKENS_PER_IMAGE
        return self.input_tokens + self.output_tokens

    @property
    def known_dollars(self) -> float | None:
        return None if self.unpriced_answers else self.dollars

    @property
    def reached(self) -> list[Event]:
        """Every milestone since power-on."""
        own = [Event(milestone.kind, milestone.name) for milestone in self.milestones]
        return [*self.inherited.milestones, *own] if self.inherited else own

    def add(self, entry: Entry) -> None:
        if entry.origin and entry.conditions:
            self._begin_own_part(entry.origin, entry.conditions)
        if entry.kind == "lost":
            self.lost_lines += 1
            self.lost_frames += entry.frame - self.last_frame
        self._add_time(entry)
        self.frames = self._own_frames(entry.frame)
        self.input_tokens += entry.input_tokens
        self.output_tokens += entry.output_tokens
        self.dollars += entry.dollars
        self.unpriced_answers += entry.unpriced
        self.interventions += entry.kind in INTERVENTIONS
        self._add_jumps(entry)
        if entry.conditions:
            self._add_conditions(entry.conditions)
        if entry.is_call:
            self._add_call(entry)
        self.conclusion = entry.conclusion or self.conclusion
        for sighting in entry.events:
            event = sighting.event
            self.events[event.kind] = self.events.get(event.kind, 0) + 1
            if event.milestone:
                self.milestones.append(self._moment(event.kind, event.name, sighting.frame))
        if entry.mark and len(self.declared) < MAX_MARKS:
            self.declared.append(self._moment(entry.mark.action, entry.mark.name, entry.frame))

    def _begin_own_part(self, origin: Origin, conditions: Conditions) -> None:
        earlier = self.inherited.help if self.inherited else {}
        inherited = Inherited(
            **origin.model_dump(),
            calls=self.last_call,
            frames=self.last_frame,
            milestones=self.reached,
            help={name: earlier.get(name, 0) + getattr(self, name) for name in HELP},
        )
        lost = self.model_dump(include={"lost_lines", "lost_frames"})
        for name, value in Metrics(conditions=conditions, inherited=inherited, **lost):
            setattr(self, name, value)

    def _own_frames(self, frame: int) -> int:
        return frame - (self.inherited.frames if self.inherited else 0)

    def _add_time(self, entry: Entry) -> None:
        if entry.kind not in ("start", "resume", "fork", "stop", "lost"):
            self.seconds = round(self.seconds + max(entry.time - self.updated, 0), 3)
        self.updated = entry.time

    def _add_jumps(self, entry: Entry) -> None:
        kinds = [what[0] for what in entry.inputs]
        self.state_loads += kinds.count("load")
        self.resets += kinds.count("reset")
        self.skipped_seconds += sum(what[1] for what in entry.inputs if what[0] == "clock")
        if entry.writes_by_hand:
            self.memory_writes += kinds.count("write")

    def _add_conditions(self, conditions: Conditions) -> None:
        if self.inherited and not self.calls:
            self.conditions = conditions  # Only the server that opens a fork knows who plays it, and how.
        for name, value in conditions:
            change = f"{name}: {value}"
            if name != "scorer" and value != getattr(self.conditions, name) and change not in self.changed_conditions:
                self.changed_conditions.append(change)

    def _add_call(self, entry: Entry) -> None:
        self.calls += 1
        self.conclusion = None
        self.wrong_calls += bool(entry.reply and entry.reply.is_error)
        self.calls_by_tool[entry.tool] = self.calls_by_tool.get(entry.tool, 0) + 1
        self.images += entry.images
        self.text_bytes += entry.text_bytes
        self.tool_seconds = round(self.tool_seconds + entry.seconds, 4)

    def _moment(self, kind: str, name: str, frame: int) -> Moment:
        frames = self._own_frames(frame)
        return Moment(kind=kind, name=name, calls=self.calls, frames=frames, tokens=self.tokens, seconds=self.seconds)


def measure(conditions: Conditions, entries: Iterable[Entry]) -> Metrics:
    metrics = Metrics(conditions=conditions)
    for entry in entries:
        metrics.add(entry)
    return metrics


def game_time(frames: int) -> str:
    minutes, seconds = divmod(round(frames / FRAMES_PER_SECOND), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
