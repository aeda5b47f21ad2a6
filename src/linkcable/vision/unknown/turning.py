"""Turns the pages of an unknown game. A is pressed only on good evidence of a finished page, and once for each."""

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.layout import Mask
from linkcable.vision.dialogue import Stop, answer
from linkcable.vision.motion.stillness import changed_cells
from linkcable.vision.pixels import Pixels
from linkcable.vision.unknown.reader import PictureFollower
from linkcable.vision.unknown.writing import GuessedPage, Shape
from linkcable.vision.watcher import QUIET_FRAMES, SAMPLE_FRAMES, Watcher

_MOST_PAGES = 24
_FIRST_PAGE_FRAMES = 48
"""How long to wait for a box to open when none is. The game may have a timer, so this is short."""
_NEXT_PAGE_FRAMES = 120
_TYPING_FRAMES = 1_200
_TURN_FRAMES = 64
_AXES = ((Button.DOWN, Button.UP), (Button.RIGHT, Button.LEFT))
_SAME_PAGE = 0.02
_NO_PAGE = "No page of text was recognised; nothing was pressed."


def process(watcher: Watcher, labels: list[str]) -> tuple[str, Stop]:
    """Pick these labels, if any, and read on. Says why it stopped, and all that it pressed."""
    if labels:
        summary, stop = answer(watcher, labels, lambda watcher: PageTurner(watcher, has_pressed=True).read_on())
    else:
        stop = PageTurner(watcher).read_on()
        summary = stop.value
    if not watcher.taps:
        return _NO_PAGE if stop is Stop.NO_TEXT else f"{summary} Nothing was pressed.", stop
    taps = " ".join(f"{button.name}{f'*{count}' if count > 1 else ''}" for button, count in watcher.taps.items())
    why = "" if labels or set(watcher.taps) == {Button.A} else " (the directions to test for a menu)"
    return f"{summary} Pressed {taps}{why}.", stop


class PageTurner:
    """One call's reading."""

    def __init__(self, watcher: Watcher, *, has_pressed: bool = False) -> None:
        assert isinstance(watcher.transcript, PictureFollower)
        self._watcher = watcher
        self._has_pressed = has_pressed
        self._follower = watcher.transcript
        self._turned: list[Mask] = []
        self._standing: list[Pixels] = []

    def read_on(self) -> Stop:
        """Turn pages for as long as that is safe."""
        while not (stop := self._wait_for_page() or self._objection() or self._turn()):
            pass
        return stop

    def _wait_for_page(self) -> Stop | None:
        """Run until the text in a box has stood for a while. The rest of the screen may go on moving."""
        watcher = self._watcher
        start = changed = seen = watcher.frames
        changes, patience = self._follower.changes, _NEXT_PAGE_FRAMES if self._has_pressed else _FIRST_PAGE_FRAMES
        self._standing = [watcher.pixels]
        while not (self._is_text and watcher.frames - changed >= QUIET_FRAMES):
            if watcher.should_stop():
                return Stop.UNFINISHED
            if watcher.frames - start >= _TYPING_FRAMES:
                return Stop.MOVING
            # Reading the whole screen may find a page that has no box.
            if watcher.frames - seen >= patience and not self._follower.is_text(watcher.screen.page):
                return self._without_page()
            watcher.run(SAMPLE_FRAMES)
            if self._follower.changes != changes:
                changes, changed = self._follower.changes, watcher.frames
            self._standing = [*self._standing[-QUIET_FRAMES // SAMPLE_FRAMES :], watcher.pixels]
            if self._is_text:
                seen = watcher.frames
        return None

    @property
    def _is_text(self) -> bool:
        return self._follower.is_text(self._watcher.page)

    def _without_page(self) -> Stop:
        if self._watcher.screen.menu:
            return Stop.CHOICE
        return Stop.LOST if self._turned else Stop.NO_TEXT

    def _objection(self) -> Stop | None:
        if self._watcher.screen.menu:
            return Stop.CHOICE
        ink = self._follower.ink
        if any(np.count_nonzero(ink != turned) <= _SAME_PAGE * np.count_nonzero(ink) for turned in self._turned):
            self._follower.pass_over_open_page()
            return Stop.REPEATED
        if len(self._turned) == _MOST_PAGES:
            return Stop.UNFINISHED
        return Stop.CHOICE if self._may_be_menu() and any(self._moves_cursor(*axis) for axis in _AXES) else None

    def _may_be_menu(self) -> bool:
        """Whether the box may hold a menu, ask a question, or describe what a cursor elsewhere is on."""
        page = self._watcher.screen.page
        assert isinstance(page, GuessedPage)
        return page.shape is not Shape.PROSE or not self._follower.was_typed or "?" in page.text

    def _moves_cursor(self, there: Button, back: Button) -> bool:
        """Try a direction and its opposite, which a page ignores. A cursor that moves is put back."""
        first = self._watcher.pixels
        steady = ~self._restless_cells()
        second, third = self._after(there), self._after(back)
        moved, moved_back = (changed_cells(*pair) & steady for pair in ((first, second), (second, third)))
        if moved.any():
            return bool((moved & ~changed_cells(first, third)).any())
        # The cursor may have been at the end of its list.
        return bool(moved_back.any() and (moved_back & ~changed_cells(second, self._after(there))).any())

    def _restless_cells(self) -> Mask:
        """The squares that changed by themselves while the page stood, such as water and a blinking arrow."""
        return np.asarray(np.any([changed_cells(self._standing[0], later) for later in self._standing], axis=0))

    def _after(self, button: Button) -> Pixels:
        self._watcher.tap(button)
        self._watcher.run(SAMPLE_FRAMES)
        return self._watcher.pixels

    def _turn(self) -> Stop | None:
        watcher, changes = self._watcher, self._follower.changes
        self._turned.append(self._follower.ink)
        self._has_pressed = True
        end = watcher.frames + _TURN_FRAMES
        self._watcher.tap(Button.A)
        while self._follower.changes == changes:
            if watcher.frames >= end:
                return Stop.IGNORED
            watcher.run(SAMPLE_FRAMES)
        return None
