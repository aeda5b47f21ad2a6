"""A second console, which plays the log again to draw any frame of a run."""

import time
from collections import deque
from collections.abc import Sequence
from pathlib import Path

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge
from linkcable.console.factory import power_on
from linkcable.console.protocol import Console, Frame
from linkcable.errors import ConsoleError
from linkcable.games.profile import Member
from linkcable.games.registry import find_scorer
from linkcable.records.entries import Input
from linkcable.records.playback import give_input
from linkcable.records.recorder import Recorder
from linkcable.viewer.keyframes import Keyframes
from linkcable.viewer.story import Story

_BATCH_FRAMES = 256
_KEYFRAME_AFTER_SECONDS = 0.5
"""Emulation time between keyframes, which is about the longest that a second seek to a place takes."""


class Projector:
    def __init__(self, story: Story, keyframes: Keyframes, cartridge: Cartridge, core: Path | None) -> None:
        self._story = story
        self._keyframes = keyframes
        self._cartridge = cartridge
        self._core = core
        self._emulator: Console | None = None
        self.buttons = Button.NONE
        self._start_from(0)

    @property
    def frame(self) -> int:
        """The frame of the run that this console has reached."""
        return self._console.frames

    def picture(self) -> Frame:
        return self._console.frame()

    def party(self) -> Sequence[Member]:
        return self._scorer.party() if self._scorer else ()

    def wind_to(self, frame: int, give_up_at: float) -> bool:
        """Seek to a frame, and return whether it was reached in time. If not, the next call carries on."""
        while self._needs_keyframe(keyframe := self._keyframes.before(frame), frame):
            self._start_from(keyframe)
        while self.frame < frame:
            self._step(frame)
            if time.monotonic() > give_up_at:
                break
        return self.frame == frame

    def close(self) -> None:
        if self._emulator:
            self._emulator.close()

    def _needs_keyframe(self, keyframe: int, frame: int) -> bool:
        if not self._story.conditions.verifiable and keyframe != self._keyframe:
            return True  # A clock cartridge drifts, so each action starts from the game's own state.
        if keyframe != self._keyframe and self._story.has_gap(self._next_entry - 1, keyframe):
            return True
        is_far_behind = self._story.frames_before(keyframe) > self.frame + _BATCH_FRAMES
        return is_far_behind or frame < self.frame or (frame == self.frame and not self._is_drawn)

    def _start_from(self, keyframe: int) -> None:
        if not keyframe:
            self._power_on()
        elif not self._load(keyframe):
            self._keyframes.drop(keyframe)
            return
        assert self._emulator
        self._console = Recorder(self._emulator, self._cartridge, None, lambda state: None)
        self._console.frames = self._story.frames_before(keyframe)
        self._keyframe = self._next_entry = keyframe
        self._inputs: deque[Input] = deque()
        self._is_drawn = True
        self._seconds_since_keyframe = 0.0
        self.buttons = Button.NONE

    def _power_on(self) -> None:
        conditions = self._story.first_conditions
        battery = self._story.log.blob(conditions.battery) if conditions.battery else None
        self.close()
        self._emulator = power_on(self._cartridge, battery, conditions.clock, self._core, played_on=conditions.core)
        scorer = find_scorer(self._cartridge)
        self._scorer = scorer(self._cartridge, self._emulator) if scorer else None

    def _load(self, keyframe: int) -> bool:
        state = self._keyframes.read(keyframe)
        if not state or not self._emulator:
            return False
        try:
            self._emulator.load_state(state)
        except ConsoleError:
            return False
        return True

    def _step(self, frame: int) -> None:
        if not self._inputs:
            self._begin_entry()
            return
        what = self._inputs.popleft()
        if not isinstance(what[0], int):
            give_input(self._console, what, self._story.log.state)
            return
        frames = min(what[0], frame - self.frame, _BATCH_FRAMES)
        if frames < what[0]:
            self._inputs.appendleft((what[0] - frames, what[1]))
        self.buttons = Button(what[1])
        # An entry's last frame is drawn for the keyframe that may follow it.
        self._is_drawn = self.frame + frames == frame or not self._inputs
        started = time.process_time()
        self._console.run(frames, self.buttons, draw=self._is_drawn)
        self._seconds_since_keyframe += time.process_time() - started

    def _begin_entry(self) -> None:
        self._console.seal()  # Nothing reads these inputs; they would only pile up.
        if self._story.is_export:  # It holds no states, so those that it loads are taken on the way.
            for name in self._story.loaded_later.pop(self._next_entry - 1, ()):
                self._story.log.keep_stand_in(name, self._console.save_state())
        if self._seconds_since_keyframe > _KEYFRAME_AFTER_SECONDS and self._story.conditions.verifiable:
            self._keyframes.add(self._next_entry, self._console.save_state())
            self._seconds_since_keyframe = 0.0
        self._inputs.extend(self._story.entry(self._next_entry).inputs)
        self._next_entry += 1
