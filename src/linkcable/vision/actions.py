"""The four actions of vision mode."""

from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from linkcable.console.buttons import Button
from linkcable.console.directions import parse_steps
from linkcable.console.layout import ScreenLayout
from linkcable.console.protocol import Controls
from linkcable.console.script import Press, parse_script
from linkcable.console.timing import Timed, is_timed, play_timed
from linkcable.errors import WrongCall
from linkcable.observation import Outcome
from linkcable.vision import dialogue
from linkcable.vision.dialogue import Stop
from linkcable.vision.motion.steps import WatchedWalk
from linkcable.vision.replies import Camera, player_tile
from linkcable.vision.unknown import turning
from linkcable.vision.watcher import MAP_QUIET_FRAMES, SAMPLE_FRAMES, Watcher

_MOST_LABELS = 8
_QUIET_BETWEEN_TAPS = 16
_BUDGET_BETWEEN_TAPS = 300


class Vision:
    """Plays through a pad and a screen. Without a layout it guesses, and says so.

    An action raises `WrongCall` before it presses anything, and ends with the pad released.
    """

    def __init__(
        self,
        controls: Controls,
        pad: Button,
        layout: ScreenLayout | None,
        *,
        grid: bool = True,
        scale: int = 3,
        should_stop: Callable[[], bool] = lambda: False,
        settle: bool = True,
    ) -> None:
        self._controls = controls
        self._pad = pad
        self._layout = layout
        self._should_stop = should_stop
        self._settles = settle
        self._camera = Camera(scale, grid)
        self._watcher: Watcher | None = None

    def forget(self) -> None:
        """A state was loaded or the console reset: what was seen before no longer counts."""
        self._watcher = None

    def look(self) -> Outcome:
        """The screen as it is. The game does not run."""
        return self._camera.view(self._begin())

    def screenshot(self) -> Outcome:
        watcher = self._begin()
        start = watcher.frames
        return self._report(watcher, "", start, settled=watcher.wait_for_rest())

    def walk(self, steps: str, read: bool = False) -> Outcome:
        legs = parse_steps(steps)
        watcher = self._begin()
        if self._layout and watcher.screen.menu:
            raise WrongCall('A menu is open. Answer it with process_dialogue(choose=...), or leave it: raw_input("B").')
        if self._layout and watcher.page:
            raise WrongCall("A text box is open. Read it first with process_dialogue().")
        if watcher.screen.captions and not watcher.is_on_map:
            raise WrongCall('This screen is not the map. Work it with raw_input, or leave it with raw_input("B").')
        start = watcher.frames
        walk = WatchedWalk(watcher, player_tile(watcher))
        summary = walk.measured(legs) if self._layout else walk.unverified(legs)
        return self._conclude(watcher, summary, start, settled=walk.settled, read=read)

    def raw_input(self, inputs: str, strip: bool = False, read: bool = False) -> Outcome:
        presses = parse_script(inputs, self._pad)
        watcher = self._begin()
        if not self._settles or (is_timed(presses) and not self._layout):
            timed = play_timed(watcher, presses, watcher.should_stop, strip=strip, tool="raw_input")
            return self._timed(self._camera.report(watcher, timed.summary, settled=True), timed.strip)
        start = watcher.frames
        summary, settled = self._tap_and_wait(watcher, presses)
        if strip:
            summary += " Only a script that ends in a hold or a wait has a strip."
        return self._conclude(watcher, summary, start, settled=settled, read=read)

    def _conclude(self, watcher: Watcher, summary: str, start: int, *, settled: bool, read: bool) -> Outcome:
        """With `read`, first read on through the text or the scene that has begun."""
        if not (read and self._layout and (watcher.page or not settled)) or watcher.screen.menu:
            return self._report(watcher, summary, start, settled=settled)
        stop = dialogue.read_on(watcher)
        if stop is not Stop.UNFINISHED:
            watcher.transcript.tell_open_page()
        summary = f"{summary} {'' if stop is Stop.NO_TEXT else stop.value}".strip()
        return self._report(watcher, summary, start, settled=stop is not Stop.MOVING, stop=stop)

    def _tap_and_wait(self, watcher: Watcher, presses: list[Press]) -> tuple[str, bool]:
        """Play a script, and return what there is to say of it and whether the screen came to rest."""
        before, changes = watcher.pixels, watcher.transcript.changes
        done = 0
        for press, following in zip_longest(presses, presses[1:]):
            if watcher.should_stop():
                break
            _send(watcher, press, following)
            done += 1
        hurried = watcher.is_restless
        settled = watcher.wait_for_rest()
        if settled and not (watcher.page or watcher.stillness.looks_like(before) or watcher.screen.menu):
            settled = watcher.wait_for_rest(MAP_QUIET_FRAMES) if watcher.is_on_map and not hurried else settled
        summary = ""
        if watcher.should_stop() and not settled:
            rest = " ".join(map(str, presses[done:]))
            summary = f"Ran out of time in input {done} of {len(presses)}." + (rest and f" Not sent: {rest}.")
        elif settled and watcher.transcript.changes == changes and watcher.stillness.looks_like(before):
            summary = "The screen looks as it did before."
        return summary, settled

    def process_dialogue(self, choose: str = "") -> Outcome:
        """`choose` is a label, or one for each of several menus in a row: `FIGHT, TACKLE`."""
        labels = [label.strip() for label in choose.split(",") if label.strip()]
        if len(labels) > _MOST_LABELS:
            raise WrongCall(f"That is over {_MOST_LABELS} labels. Choose them in several calls.")
        watcher = self._begin()
        start = watcher.frames
        if self._layout and self._layout.targets and not start and watcher.screen.menu:
            watcher.settle()  # After a resume, a selection that blinks has yet to be seen.
        if not self._layout:
            summary, stop = turning.process(watcher, labels)
        elif labels:
            summary, stop = dialogue.answer(watcher, labels)
        else:
            stop = dialogue.read_on(watcher)
            summary = stop.value
        if stop is not Stop.UNFINISHED:
            watcher.transcript.tell_open_page()
        return self._report(watcher, summary, start, settled=stop is not Stop.MOVING, stop=stop)

    def _report(
        self, watcher: Watcher, summary: str, start: int, *, settled: bool, stop: Stop | None = None
    ) -> Outcome:
        """An unknown game may have a timer or enemies, so its replies also say how long it ran since `start`."""
        if self._layout:
            return self._camera.report(watcher, summary, settled=settled, stop=stop)
        summary = f"{summary} Ran {watcher.frames - start} frames.".strip()
        return self._timed(self._camera.report(watcher, summary, settled=settled, stop=stop))

    @staticmethod
    def _timed(outcome: Outcome, strip: tuple[bytes, ...] = ()) -> Timed:
        return replace(Timed(**vars(outcome)), pictures=(*outcome.pictures, *strip))

    def _begin(self) -> Watcher:
        self._watcher = self._watcher or Watcher(self._controls, self._layout, self._should_stop, settle=self._settles)
        self._watcher.start_action()
        return self._watcher


def _send(watcher: Watcher, press: Press, following: Press | None) -> None:
    """Play one step of a script. A tap waits for the game to react, unless a wait follows it."""
    watcher.run(press.frames or SAMPLE_FRAMES, press.buttons)
    if not press.buttons or (following and not following.buttons):
        return
    if not following or press.buttons & following.buttons or not press.frames:
        watcher.run(SAMPLE_FRAMES)
    if following and not press.frames:
        watcher.wait_for_rest(_QUIET_BETWEEN_TAPS, _BUDGET_BETWEEN_TAPS)
