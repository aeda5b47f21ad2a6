"""Vision mode: a pad, a screen and a journal. Nothing from memory reaches the model."""

from collections.abc import Callable, Sequence
from typing import Any

from linkcable.console.protocol import Controls, packed_screen
from linkcable.console.timing import Timed
from linkcable.games.layouts import layout_of
from linkcable.observation import Event, Observation, Outcome
from linkcable.session.modes.mode import PlayMode
from linkcable.session.options import Options
from linkcable.session.run import Run
from linkcable.vision import Vision

DEFAULT_SCALE = 3


class PadAndScreen:
    """A console cut down to running frames and seeing the screen, so that vision code can't read memory."""

    __slots__ = ("frame", "pixels", "run")

    def __init__(self, console: Controls) -> None:
        self.run = console.run
        self.frame = console.frame
        self.pixels = packed_screen(console)


class VisionMode(PlayMode):
    def __init__(self, run: Run, options: Options, should_stop: Callable[[], bool]) -> None:
        super().__init__(run)
        self._vision = vision = Vision(
            PadAndScreen(run.console),
            run.cartridge.pad,
            layout_of(run.cartridge),
            grid=options.grid,
            scale=options.scale or DEFAULT_SCALE,
            should_stop=should_stop,
            settle=options.settle,
        )
        self.screenshot = vision.screenshot
        self.walk = vision.walk
        self.raw_input = vision.raw_input
        self.process_dialogue = vision.process_dialogue
        self._should_stop = should_stop
        self._played = False
        self._is_at_rest = False

    def act(self, tool: str, arguments: dict[str, Any]) -> Outcome:
        outcome = super().act(tool, arguments)
        self._is_at_rest = isinstance(outcome, Timed) and self.run.console.has_inputs and not self._should_stop()
        return outcome

    def forget(self) -> None:
        self._vision.forget()

    def come_to_rest(self) -> None:
        if not self._is_at_rest:
            self.run.console.run(1, draw=True)
        self._played, self._is_at_rest = True, False

    def observe(self, outcome: Outcome, events: Sequence[Event], is_error: bool) -> Observation:
        """Build the reply without the referee's events, since they come from memory."""
        played, self._played = self._played, False
        shown = self._vision.look() if (played or is_error) and not outcome.pictures else outcome
        return Observation(
            summary=outcome.summary,
            transcript=outcome.transcript,
            view=shown.view,
            hint=shown.hint,
            pictures=shown.pictures,
            is_error=is_error,
        )

    def fingerprint(self) -> bytes:
        return self.run.console.frame().tobytes()
