"""One step of a selection, waited for on the screen."""

from linkcable.console.buttons import Button
from linkcable.vision.text.menus import VisibleMenu
from linkcable.vision.text.naming import Label
from linkcable.vision.text.widgets import VisibleCounter
from linkcable.vision.watcher import SAMPLE_FRAMES, Watcher

BACK = {Button.DOWN: Button.UP, Button.UP: Button.DOWN, Button.RIGHT: Button.LEFT, Button.LEFT: Button.RIGHT}
_PATIENCE = 24
"""How long a menu may take to show that it has moved."""
_BUDGET = 120
_SETTLING_FRAMES = 16
_MOST_NAMES = 16


class Missed(Exception):
    """A choice could not be made. The message is for the model."""


def press(watcher: Watcher, menu: VisibleMenu | None, button: Button) -> None:
    """Tap. A quantity may be redrawn between two readings of the pad, and then misses a short tap."""
    if isinstance(menu, VisibleCounter):
        watcher.run(SAMPLE_FRAMES, button)
    watcher.tap(button)


def nudge(watcher: Watcher, button: Button) -> VisibleMenu | None:
    """Tap, and give the menu once it has changed and stands. None if it has not moved, or is gone."""
    before = watcher.screen.menu
    press(watcher, before, button)
    # OCR is too slow to read every look, and a target that blinks takes several looks to tell.
    if not watcher.layout or (before and before.onward):
        watcher.settle(_SETTLING_FRAMES, _BUDGET)
        return None if watcher.screen.menu == before else watcher.screen.menu
    start, last = watcher.frames, watcher.screen.menu
    while watcher.frames - start < _BUDGET and not watcher.should_stop():
        watcher.run(SAMPLE_FRAMES)
        menu = watcher.screen.menu
        if menu and menu == last and (menu != before or watcher.frames - start >= _PATIENCE):
            return None if menu == before else menu
        last = menu
    return None


def insist(watcher: Watcher, button: Button) -> VisibleMenu | None:
    """Like `nudge`, but tries twice in a known game: a menu takes no press while it still animates the last one."""
    menu = nudge(watcher, button)
    return menu or (nudge(watcher, button) if watcher.layout and watcher.screen.menu else None)


def stuck(label: str) -> Missed:
    return Missed(f"The cursor would not go to {label}, so A was not pressed.")


def absent(wanted: str, seen: list[Label]) -> Missed:
    names = list(dict.fromkeys(label.name for label in seen))
    listed = f" It has: {' | '.join(names)}." if 0 < len(names) <= _MOST_NAMES else ""
    return Missed(f'"{wanted[:40]}" is not in this menu.{listed}')


def several(wanted: str, labels: list[Label]) -> Missed:
    names = list(dict.fromkeys(label.name for label in labels))
    return Missed(f'"{wanted[:40]}" fits several labels: {", ".join(names[:_MOST_NAMES])}.')
