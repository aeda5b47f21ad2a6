"""Turns the pages of an unknown game. A is pressed only on good evidence of a finished page, and once for each."""

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.layout import Mask
from linkcable.vision.dialogue import Stop, answer
from linkcable.vision.motion.stillness import changed_cells
from linkcable.vision.pixels import Pixels, colours_by_area
from linkcable.vision.unknown import cards, offers
from linkcable.vision.unknown.cursors import CursorTrial, guess_menu
from linkcable.vision.unknown.evidence import Verdict
from linkcable.vision.unknown.reader import PictureFollower
from linkcable.vision.unknown.words import Wording
from linkcable.vision.unknown.writing import GuessedPage, Shape
from linkcable.vision.watcher import QUIET_FRAMES, SAMPLE_FRAMES, Watcher

_MOST_PAGES = 24
_FIRST_PAGE_FRAMES = 48
"""How long to wait for a box to open when none is. The game may have a timer, so this is short."""
_NEXT_PAGE_FRAMES = 120
_TYPING_FRAMES = 1_200
_TURN_FRAMES = 64
_DIRECTION_FRAMES = _LAG_FRAMES = 8
"""A slow game misses a shorter tap, and answers this much later."""
_ANSWER_FRAMES = 72
"""With the lag, longer than an idle animation holds one pose."""
_AXES = ((Button.DOWN, Button.UP), (Button.RIGHT, Button.LEFT))
_SAME_PAGE = 0.02
_WORDS_OF_A_REFRAIN, _WORDS_OF_A_MANUAL = 2, 15
_NEW_SCREEN = 0.8
_BROUGHT_BACK = 0.5
_WENT_BY_ITSELF = "The text went by itself; nothing was pressed."
_NO_PAGE = "No page of text was recognised; nothing was pressed."


def process(watcher: Watcher, labels: list[str]) -> tuple[str, Stop]:
    """Pick these labels, if any, and read on. Says why it stopped, and all that it pressed."""
    if labels:
        summary, stop = answer(watcher, labels, lambda watcher: PageTurner(watcher, has_pressed=True).read_on())
    else:
        stop = PageTurner(watcher).read_on()
        summary = stop.value
    if not watcher.taps and stop is Stop.NO_TEXT:
        return _WENT_BY_ITSELF if watcher.transcript.has_news else _NO_PAGE, stop
    if not watcher.taps:
        return f"{summary} Nothing was pressed.", stop
    taps = {button: f"{button.name}{f'*{count}' if count > 1 else ''}" for button, count in watcher.taps.items()}
    if labels or set(taps) == {Button.A}:
        return f"{summary} Pressed {' '.join(taps.values())}.", stop
    turns = f"{taps.pop(Button.A)}, and " if Button.A in taps else ""
    return f"{summary} Pressed {turns}{' '.join(taps.values())} to test for a menu.", stop


def _may_be_indented(page: GuessedPage) -> bool:
    """Centred lines with no frame can have the shape of a menu, with a first letter for its cursor."""
    is_bare_menu = page.shape is Shape.MENU and not (page.box and page.box.is_framed)
    return is_bare_menu and Wording(cards.rows_of(page.read())).is_remark


def _is_among(ink: Mask, others: list[Mask]) -> bool:
    return any(np.count_nonzero(ink != other) <= _SAME_PAGE * np.count_nonzero(ink) for other in others)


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
        while not (stop := self._wait_for_page() or self._pass_page()):
            pass
        self._follower.false_box = self._follower.turned_box = None
        return stop

    def _wait_for_page(self) -> Stop | None:
        """Run until the text in a box has stood for a while. The rest of the screen may go on moving."""
        watcher = self._watcher
        start = changed = seen = watcher.frames
        changes, patience = self._follower.changes, _NEXT_PAGE_FRAMES if self._has_pressed else _FIRST_PAGE_FRAMES
        self._standing = [watcher.pixels]
        if not (self._has_pressed or self._is_text) and watcher.stillness.quiet_frames >= QUIET_FRAMES:
            self._follower.look_closely(watcher.page)  # A card that has stood for a while may soon go by itself.
        while not (self._is_text and watcher.frames - changed >= QUIET_FRAMES):
            if watcher.should_stop():
                return Stop.UNFINISHED
            if watcher.frames - start >= _TYPING_FRAMES:
                return Stop.MOVING
            if watcher.frames - seen >= patience:
                if watcher.screen.menu or not self._follower.look_closely(watcher.page):
                    return self._without_page()
                seen = changed = watcher.frames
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
        if self._watcher.screen.menu or offers.is_surely_a_menu(cards.rows_of(cards.on_screen(self._watcher.pixels))):
            return Stop.CHOICE
        return Stop.LOST if self._turned else Stop.NO_TEXT

    def _pass_page(self) -> Stop | None:
        """Turn the page that stands, unless something speaks against it. None is to wait for a page again."""
        page, changes = self._watcher.page, self._follower.changes
        assert isinstance(page, GuessedPage)
        if self._is_menu(page):
            return Stop.CHOICE
        verdict = self._follower.judge(page)
        if not verdict.is_worth_telling and page.box and not self._follower.false_box:
            self._follower.false_box = page.area
            self._follower.pass_over_open_page()
            self._watcher.run(SAMPLE_FRAMES)
            return None
        if stop := self._objection(page, verdict):
            return stop
        told = self._follower.messages_told
        for axis in () if verdict is Verdict.SPEECH and not self._watcher.screen.menu else _AXES:
            stop = self._try_axis(*axis)
            if stop is Stop.CHOICE:
                self._follower.take_back(told)
            if stop or self._follower.changes != changes:  # More may have been written meanwhile.
                return stop
        return Stop.CHOICE if self._is_menu(page) else self._turn(page)

    def _is_menu(self, page: GuessedPage) -> bool:
        return bool(self._watcher.screen.menu) and not (_may_be_indented(page) or self._is_in_front(page))

    def _is_in_front(self, page: GuessedPage) -> bool:
        """A message such as "No save found" is typed into a dialogue box while the menu that led to it still shows."""
        is_typed = self._follower.was_typed and page.box is not None and page.box.is_framed and page.box.is_tiled
        is_apart = page.shape is not Shape.MENU and not guess_menu(page.panel)
        return is_typed and is_apart and not Wording(cards.rows_of(page.read())).has_question

    def _objection(self, page: GuessedPage, verdict: Verdict) -> Stop | None:
        if not verdict.is_worth_telling:
            return self._without_page()
        if verdict in (Verdict.OPTIONS, Verdict.PROMPT):
            return Stop.CHOICE if verdict is Verdict.OPTIONS else Stop.DOUBT
        if self._has_come_round(page):
            self._follower.pass_over_open_page()
            return Stop.REPEATED
        return Stop.UNFINISHED if len(self._turned) == _MOST_PAGES else None

    def _has_come_round(self, page: GuessedPage) -> bool:
        """A talk may well have "..." or "Yes." twice. Those count only if the page before came again too."""
        if not _is_among(self._follower.ink, self._turned):
            return False
        is_short = len(" ".join(cards.rows_of(page.read())).split()) <= _WORDS_OF_A_REFRAIN
        is_stuck = _is_among(self._follower.ink, self._turned[-1:]) or _is_among(self._turned[-1], self._turned[:-1])
        return is_stuck or not is_short or (_is_among(self._follower.ink, self._turned[:1]) and not page.is_ellipsis)

    def _try_axis(self, there: Button, back: Button) -> Stop | None:
        """Tap a direction and its opposite, which a page ignores. If anything stirs, see whether it does so again."""
        ink, pages_gone, changes = self._follower.ink, self._follower.pages_gone, self._follower.changes
        trial = CursorTrial(self._standing)
        # A cursor that blinks may be dark just after it moves.
        frames = QUIET_FRAMES if trial.may_blink else SAMPLE_FRAMES
        for tap, button in enumerate((there, back, there, back)):
            trial.answers.append(self._after(button, frames if tap < 2 else _ANSWER_FRAMES))
            if tap == 1 and trial.has_stirred and self._follower.pages_gone == pages_gone:
                trial.answers[-1] += self._watch(QUIET_FRAMES)  # The page may be fading.
            if self._follower.pages_gone != pages_gone:
                self._turned.append(ink)
                self._has_pressed = True
                if tap % 2 and trial.is_back:
                    return Stop.CHOICE
                if tap > 1:  # It stood through the same tap before, so its time was up.
                    return None
                return self._without_that_page(trial.first, button, back if button is there else there)
            if tap == 1 and not trial.has_stirred:
                return None
        is_writing_on = self._follower.changes != changes or self._follower.was_typed
        if not self._is_answering(trial, there, back, is_writing_on=is_writing_on):
            self._standing = trial.answers[-1]
            return None
        if trial.began_at_the_end:
            self._after(there, SAMPLE_FRAMES)
        return Stop.CHOICE

    def _is_answering(self, trial: CursorTrial, there: Button, back: Button, *, is_writing_on: bool) -> bool:
        """An arrow that bobs slowly, or someone who strolls, can keep time with four taps by chance."""
        if not trial.has_answered(is_writing_on=is_writing_on):
            return False
        trial.discount(self._watch(_ANSWER_FRAMES))
        if trial.has_answered(is_writing_on=is_writing_on) and not trial.has_moved_a_still_screen:
            trial.answers[:] = *trial.answers[2:], self._after(there, _ANSWER_FRAMES), self._after(back, _ANSWER_FRAMES)
        return trial.has_answered(is_writing_on=is_writing_on)

    def _without_that_page(self, first: Pixels, tapped: Button, opposite: Button) -> Stop | None:
        """The page went at a direction. Any button turns it, or its time was up, or it described a menu's item."""
        self._watcher.run(QUIET_FRAMES)
        drawn = changed_cells(first, np.full_like(first, colours_by_area(first)[0]))
        changed = changed_cells(first, self._watcher.pixels)
        if changed[drawn].mean() >= _NEW_SCREEN:
            if tapped is not Button.RIGHT:
                return None
            if Wording(cards.rows_of(cards.on_screen(first))).length >= _WORDS_OF_A_MANUAL:
                return Stop.LOST  # RIGHT leafs through it. To go on that way could spin a menu round.
        self._after(opposite, QUIET_FRAMES)
        came_back = changed & ~changed_cells(first, self._watcher.pixels)
        if came_back.sum() > _BROUGHT_BACK * changed.sum():
            return Stop.CHOICE
        return Stop.LOST if tapped is Button.DOWN else None  # It stood through other taps, so its time was up.

    def _after(self, button: Button, frames: int) -> list[Pixels]:
        self._watcher.tap(button, _DIRECTION_FRAMES)
        self._watcher.run(_LAG_FRAMES)
        return self._watch(frames)

    def _watch(self, frames: int) -> list[Pixels]:
        pictures = []
        for _ in range(frames // SAMPLE_FRAMES):
            self._watcher.run(SAMPLE_FRAMES)
            pictures.append(self._watcher.pixels)
        return pictures

    def _turn(self, page: GuessedPage) -> Stop | None:
        watcher, changes = self._watcher, self._follower.changes
        if page.shape is Shape.MENU:
            self._follower.vouch_for(page)
        self._follower.tell_open_page()
        self._follower.turned_box = page.box
        self._turned.append(self._follower.ink)
        self._has_pressed = True
        end = watcher.frames + _TURN_FRAMES
        self._watcher.tap(Button.A)
        while self._follower.changes == changes:
            if watcher.frames >= end:
                return Stop.STANDING
            watcher.run(SAMPLE_FRAMES)
        return None
