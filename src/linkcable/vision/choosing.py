"""Moving a menu's selection to a label, and confirming it."""

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.vision.text.menus import Label, VisibleMenu
from linkcable.vision.watcher import Watcher

_CURSOR_FRAMES = 16
_CURSOR_BUDGET = 120
_LONGEST_LIST = 70


def open_menu(watcher: Watcher) -> VisibleMenu:
    menu = watcher.screen.menu
    if not watcher.layout and not (menu and menu.labels):
        raise WrongCall('No menu\'s labels can be read here. Move the cursor yourself: raw_input("DOWN A").')
    if not menu:
        raise WrongCall(
            "No menu with a ▶ cursor is open. Read on with process_dialogue(), "
            'or on a screen with a highlight, move that if needed and confirm with raw_input("A").'
        )
    return menu


def choose(watcher: Watcher, wanted: str) -> tuple[Label, bool]:
    """Move the cursor to a label and press A. False if the cursor would not go there.

    After a failure, which for an unknown label raises `WrongCall`, the cursor is back where it was.
    """
    menu = open_menu(watcher)
    home = menu.selected
    if menu.may_scroll and not menu.offers(wanted) and not _scroll_to(watcher, wanted):
        if home and _scroll_to(watcher, home.text):
            _move(watcher, open_menu(watcher).find(home.text))
        raise WrongCall(f'"{wanted[:40]}" is nowhere in this list.')
    target = open_menu(watcher).find(wanted)
    if _move(watcher, target):
        watcher.tap(Button.A)
        return target, True
    if home and watcher.screen.menu:
        _move(watcher, home)
    return target, False


def _scroll_to(watcher: Watcher, wanted: str) -> bool:
    """Down to the end of the list, and then up to its beginning, until the label shows."""
    for button in (Button.DOWN, Button.UP):
        for _ in range(_LONGEST_LIST):
            menu = watcher.screen.menu
            if menu and menu.offers(wanted):
                return True
            if not menu or watcher.should_stop() or _nudge(watcher, button) == menu:
                break
    return False


def _nudge(watcher: Watcher, button: Button) -> VisibleMenu | None:
    watcher.tap(button)
    watcher.settle(_CURSOR_FRAMES, _CURSOR_BUDGET)  # A menu takes no press while it animates its selection.
    return watcher.screen.menu


def _move(watcher: Watcher, label: Label) -> bool:
    menu = watcher.screen.menu
    for _ in range(2 * len(menu.labels) if menu else 0):
        target = menu and _same_label(menu, label)
        if not (menu and menu.selected and target) or watcher.should_stop():
            break
        if menu.selected == target:
            return True
        before, menu, label = menu, _nudge(watcher, _button_towards(menu, menu.selected, target)), target
        if menu == before:
            break
    return False


def _same_label(menu: VisibleMenu, label: Label) -> Label | None:
    """Find a label again in the menu as it is now, since the list may have scrolled."""
    twins = [other for other in menu.labels if other.text == label.text]
    return min(twins, key=lambda other: (abs(other.row - label.row), abs(other.column - label.column)), default=None)


def _button_towards(menu: VisibleMenu, selected: Label, target: Label) -> Button:
    if menu.onward:
        return menu.onward
    column_reaches_row = any((label.row, label.column) == (target.row, selected.column) for label in menu.labels)
    if selected.row != target.row and (column_reaches_row or selected.column == target.column):
        return Button.DOWN if target.row > selected.row else Button.UP
    return Button.RIGHT if target.column > selected.column else Button.LEFT
