"""Turns pages and answers menus. A is pressed only on a page that is recognised and finished, or on a chosen label."""

import re
from collections.abc import Callable, Hashable
from enum import Enum

from linkcable.console.buttons import Button
from linkcable.console.layout import BoxKind
from linkcable.vision.choosing import check_first, pick
from linkcable.vision.text.readers import ScreenText
from linkcable.vision.watcher import QUIET_FRAMES, Watcher

_MENU_FRAMES = 112
"""How long a menu must stay to count as waiting. One that the game works by itself moves on sooner."""
_KNOWN_MENU_FRAMES = 24
_END_FRAMES = 96
"""Longer than the pauses between the speeches of a cutscene."""
_SILENT_SCENE_FRAMES = 256
"""How long to wait through a chase, an empty box, or a scene with no map or text: more text usually follows."""
_ARROW_FRAMES = 8
_SILENCE_BUDGET = 1_500
_MOST_IGNORED = 4
_MOST_PAGES = 300
_WORD = re.compile(r"[^\W\d]{4,}")


class Stop(Enum):
    """Why the pages were not turned further."""

    ENDED = "The text has ended."
    ELSEWHERE = "No text box is open now."
    NO_TEXT = "No text box that A would turn is open; nothing was pressed."
    CHOICE = "Stopped at a choice."
    DOUBT = "A was not pressed on this page, since here it may also confirm something."
    IGNORED = "The page doesn't react to A."
    STANDING = "The page didn't react to A within a second."
    LOST = "No further page was recognised."
    REPEATED = "Stopped: a page came round again."
    MOVING = "No more text for now."
    UNFINISHED = "Stopped at the limit of one call; there is more text."


def read_on(watcher: Watcher) -> Stop:
    """Turn pages until the text ends or asks something."""
    pages = ignored = 0
    if not watcher.page:
        watcher.stillness.restart()  # However long the screen has stood, a cutscene may be about to go on.
    while pages < _MOST_PAGES:
        # An ignored press means that the game is busy. Pressing less often keeps A away from a menu about to open.
        stop = _wait_for_page(watcher, QUIET_FRAMES << ignored, eager=not ignored)
        if stop:
            return stop if stop is not Stop.ENDED else _ending(watcher, pages)
        changes, before = watcher.transcript.changes, watcher.pixels
        watcher.tap(Button.A)
        watcher.run(_ARROW_FRAMES)
        pages += 1
        ignored = ignored + 1 if _is_unmoved(watcher, changes) and watcher.stillness.looks_like(before) else 0
        if ignored > _MOST_IGNORED:
            return Stop.IGNORED
    watcher.settle()
    return Stop.UNFINISHED


def _ending(watcher: Watcher, pages: int) -> Stop:
    """A screen that is not the map may have text of its own, such as a Pokédex entry."""
    if not pages:
        return Stop.NO_TEXT
    return Stop.ENDED if watcher.is_on_map else Stop.ELSEWHERE


def _is_unmoved(watcher: Watcher, changes: int) -> bool:
    return watcher.page is not None and watcher.transcript.changes == changes


def _wait_for_page(watcher: Watcher, patience: int, *, eager: bool) -> Stop | None:
    """Run until a page waits for A, which gives None, or until there is a reason to stop."""
    changes, end = watcher.transcript.changes, watcher.frames + _SILENCE_BUDGET
    has_looked = False
    while not watcher.should_stop():
        page = watcher.page
        if eager and page and page.has_arrow:
            return None
        if watcher.transcript.changes != changes:
            changes, end = watcher.transcript.changes, watcher.frames + _SILENCE_BUDGET
        is_quiet = watcher.stillness.quiet_frames >= _KNOWN_MENU_FRAMES
        if is_quiet and not has_looked and _is_players_menu(watcher):
            return Stop.CHOICE
        has_looked = is_quiet
        if page and not page.is_empty and watcher.is_at_rest(patience):
            stop = _objection(watcher.screen)
            if not stop or watcher.is_at_rest(_MENU_FRAMES) or watcher.frames >= end:
                return stop
            watcher.run(_MENU_FRAMES - watcher.stillness.quiet_frames)
        elif watcher.is_at_rest(max(patience, _END_FRAMES)):
            needed = _quiet_before_stopping(watcher)
            if watcher.is_at_rest(needed) or watcher.frames >= end:
                return Stop.CHOICE if watcher.screen.menu else Stop.ENDED
            watcher.run(needed - watcher.stillness.quiet_frames)
        elif watcher.frames >= end:
            return Stop.CHOICE if watcher.screen.menu else Stop.MOVING
        else:
            watcher.idle()
    return Stop.UNFINISHED


def _is_players_menu(watcher: Watcher) -> bool:
    """Whether a menu is open that has been answered before in the same setting, so that it is no demonstration."""
    return bool(watcher.answered and watcher.taps and not watcher.page and _setting(watcher.screen) in watcher.answered)


def _setting(screen: ScreenText) -> Hashable:
    words = frozenset(word for caption in screen.captions for word in _WORD.findall(caption.text))
    return screen.menu and (screen.menu.area, words)


def _quiet_before_stopping(watcher: Watcher) -> int:
    """How long a screen with no page to turn must rest before it counts as the end."""
    screen = watcher.screen
    if screen.menu:
        return _MENU_FRAMES
    is_unfinished = watcher.stillness.is_bustling if watcher.is_on_map else not screen.captions
    if is_unfinished or screen.page:
        return _SILENT_SCENE_FRAMES
    return _END_FRAMES if watcher.is_on_map else _MENU_FRAMES


def _objection(screen: ScreenText) -> Stop | None:
    """Why a finished page should not get an A."""
    assert screen.page
    if screen.menu:
        return Stop.CHOICE
    if screen.page.has_arrow:
        return None
    asks_about_the_screen = screen.page.text.endswith("?") and bool(screen.captions)
    if screen.page.kind is BoxKind.PROMPT:
        return Stop.DOUBT
    return Stop.DOUBT if asks_about_the_screen and screen.page.kind is BoxKind.TALK else None


def answer(watcher: Watcher, labels: list[str], read_on: Callable[[Watcher], Stop] = read_on) -> tuple[str, Stop]:
    """Pick these labels in one menu after another, reading on after each. Says what was picked and why it stopped."""
    chosen: list[str] = []
    stop, problem = Stop.CHOICE, ""
    if watcher.layout and watcher.page and not watcher.screen.menu and not _objection(watcher.screen):
        stop = read_on(watcher)
    else:
        check_first(watcher, labels)
    for wanted in labels:
        setting = _setting(watcher.screen) if watcher.layout else None
        picked = pick(watcher, wanted, is_first=not chosen)
        if problem := picked.problem:
            break
        chosen.append(picked.label)
        if setting:
            watcher.answered.add(setting)
        stop = read_on(watcher)
    done = f"Chose {', '.join(chosen)}, then read on." if chosen else ""
    return " ".join(filter(None, (done, problem, "" if stop is Stop.NO_TEXT else stop.value))), stop
