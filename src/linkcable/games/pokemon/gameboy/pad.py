"""Pressing buttons, and waiting until the game wants the next one."""

from abc import ABC, abstractmethod

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.console.protocol import Console
from linkcable.games.pokemon.gameboy.screen import Screen
from linkcable.games.pokemon.gameboy.transcript import Transcript
from linkcable.games.pokemon.gameboy.waits import Wait

FACINGS = {0: Direction.DOWN, 4: Direction.UP, 8: Direction.LEFT, 12: Direction.RIGHT}

# Odd, so that looks fall on both frames of the overworld's two-frame cycle.
_FIRST_BATCHES, _LATER_BATCH = (3, 5, 5, 7, 9), 13
_WAIT_FRAMES = 30_000  # The credits are the longest stretch that takes no input.
_STILL_FRAMES, _STILL_LOOKS = 120, 10  # No scene that goes on by itself stands still for 20 seconds.
_MAX_PAGES = 600
_BOOT_FRAMES = 2048


class Pad(ABC):
    def __init__(self, console: Console, screen: Screen, transcript: Transcript) -> None:
        self.screen, self.transcript = screen, transcript
        self.frames = 0
        """Run in this action."""
        self.pressed = False
        """Whether this action has pressed anything."""
        self._seen: Wait | None = None
        self._run = console.run

    @abstractmethod
    def _look(self) -> Wait | None:
        """None while the game is busy. One look can miss a wait."""

    @abstractmethod
    def _lasts(self, waiting: Wait) -> bool:
        """Make sure of a wait that one look has seen."""

    @abstractmethod
    def _picture(self) -> bytes:
        """Memory that changes when the screen does."""

    @abstractmethod
    def _press(self, buttons: Button) -> None:
        """Hold for long enough that the game notices."""

    @property
    @abstractmethod
    def facing(self) -> Direction: ...

    @abstractmethod
    def face(self, direction: Direction) -> None: ...

    @abstractmethod
    def step(self, direction: Direction) -> bool:
        """Take one step, and let go before the next would begin. False when none began."""

    def _after_booting(self) -> None:  # noqa: B027
        """For a game in which a few idle frames would make no difference."""

    def begin_action(self) -> None:
        self.frames, self.pressed = 0, False

    def forget(self) -> None:
        self._seen = None
        self.transcript.forget()

    @property
    def waiting(self) -> Wait | None:
        """What the game waits for, as far as can be told without running it."""
        return self._seen or self._look()

    def resting_buttons(self) -> Button:
        return Button.NONE

    def hold(self, buttons: Button, frames: int) -> None:
        self._seen, self.pressed = None, True
        self.frames += frames
        self._run(frames, buttons)

    def rest(self, frames: int) -> None:
        self._run(frames)
        self._seen = None
        self.frames += frames

    def tap(self, buttons: Button) -> Wait | None:
        """Press, and wait until the game wants something again."""
        self._press(buttons)
        return self.wait()

    def wait(self) -> Wait | None:
        """Run until the game waits for the pad. None when the frame budget is spent first."""
        if self._seen:
            return self._seen
        limit = self.frames + _WAIT_FRAMES
        batches, pictures, next_look = iter(_FIRST_BATCHES), list[bytes](), self.frames + _STILL_FRAMES
        while self.frames < limit:
            self.rest(next(batches, _LATER_BATCH))
            waiting = self._look()
            if waiting and self._lasts(waiting):
                self._seen = waiting
                return waiting
            if self.frames >= next_look:
                pictures, next_look = [*pictures[-_STILL_LOOKS:], self._picture()], next_look + _STILL_FRAMES
                if len(pictures) > _STILL_LOOKS and len(set(pictures)) <= 2:  # A cursor may blink.
                    self._seen = Wait.SCREEN
                    return self._seen
        return None

    def advance(self) -> Wait | None:
        """Read on through every page, up to a choice or the end. None when a budget is spent first."""
        booting = False
        for _ in range(_MAX_PAGES):
            waiting = self.wait()
            if waiting not in (Wait.PAGE, Wait.TITLE):
                if booting:
                    # Starting up takes a fixed time, so that idle frames before it change the game's random numbers.
                    self.rest(_BOOT_FRAMES - self.frames % _BOOT_FRAMES)
                    self._after_booting()
                return self.wait()
            if waiting is Wait.TITLE:
                booting = True
            elif self.screen.message() is None:
                self.transcript.add_screen()
            self._press(Button.A)
        return None
