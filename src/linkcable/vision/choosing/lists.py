"""Choosing in a menu of labels, which may scroll and may be one of a bag's pockets."""

from linkcable.console.buttons import Button
from linkcable.vision.choosing.cursor import BACK, Missed, absent, insist, nudge, several, stuck
from linkcable.vision.text.menus import VisibleMenu
from linkcable.vision.text.naming import Label, begins_with_words, begun, named, plain
from linkcable.vision.text.widgets import VisibleList
from linkcable.vision.watcher import Watcher

_LONGEST_LIST = 100
_POCKET_FRAMES = 16


def open_pocket(watcher: Watcher, menu: VisibleMenu, wanted: str) -> str | None:
    """Turn to the pocket of this name, if there is one."""
    pocket = _pocket_named(menu, wanted)
    if pocket and not _turn_to(watcher, pocket):
        _turn_to(watcher, _pocket(menu))
        raise Missed(f"The bag would not turn to {pocket}.")
    return pocket


def select(watcher: Watcher, menu: VisibleMenu, wanted: str) -> str:
    if not menu.is_partial or menu.exactly(wanted):
        target = menu.find(wanted)
        if not _move(watcher, target):
            if menu.selected:
                _move(watcher, menu.selected)
            raise stuck(target.text)
    else:
        target = _search(watcher, menu, wanted)
    return target.text


def _search(watcher: Watcher, menu: VisibleMenu, wanted: str) -> Label:
    """Select a label anywhere. A beginning counts only once no label has turned out to be called just that."""
    home = _pocket(menu)
    seen: list[tuple[str, Label]] = []
    for pocket in dict.fromkeys((home, *(menu.pockets if isinstance(menu, VisibleList) else ()))):
        if not _turn_to(watcher, pocket):
            break
        found, labels = _scan(watcher, wanted)
        if found:
            return found
        seen += [(pocket, label) for label in labels]
        if pocket == home and any(begins_with_words(label, wanted) for label in labels):
            break
    fitting = [(pocket, label) for pocket, label in seen if begun([label], wanted)]
    is_unique = len({label.name for _, label in fitting}) == 1
    if is_unique and _turn_to(watcher, fitting[0][0]) and (found := _scan(watcher, fitting[0][1].text)[0]):
        return found
    _turn_to(watcher, home)
    if is_unique:
        raise stuck(fitting[0][1].text)
    raise several(wanted, [label for _, label in fitting]) if fitting else absent(wanted, [label for _, label in seen])


def _scan(watcher: Watcher, wanted: str) -> tuple[Label | None, list[Label]]:
    """Go through a list until a label of that name is selected. If none is, go back, and give all that it has."""
    first = watcher.screen.menu
    if not first:
        return None, []
    onward = first.listing.onward if isinstance(first, VisibleList) else Button.DOWN
    seen = list(first.labels)
    for button in (onward, BACK[onward]) if _may_scroll(first) or named(first.labels, wanted) else ():
        menu, steps = watcher.screen.menu, 0
        while menu and steps < _LONGEST_LIST:
            if (found := named(menu.labels, wanted)) and _move(watcher, found[0]):
                return found[0], seen
            if not (menu := insist(watcher, button)):
                break
            steps += 1
            new = [label for label in menu.labels if all(label.text != old.text for old in seen)]
            seen = seen + new if button is onward else new + seen
            if menu == first:
                return None, seen  # It goes round.
        for _ in range(steps):
            insist(watcher, BACK[button])
    return None, seen


def _may_scroll(menu: VisibleMenu) -> bool:
    return not isinstance(menu, VisibleList) or len(menu.labels) >= len(menu.listing.rows) - 1


def _pocket(menu: VisibleMenu | None) -> str:
    return menu.pocket if isinstance(menu, VisibleList) else ""


def _pocket_named(menu: VisibleMenu, wanted: str) -> str | None:
    """A pocket goes by its whole name, since a beginning may be an item's. `TMs & HMs` has two."""
    name = plain(wanted).removesuffix("POCKET")
    for pocket in menu.pockets if isinstance(menu, VisibleList) else ():
        if name in map(plain, (pocket, *pocket.split(" & "))):
            return pocket
    return None


def _turn_to(watcher: Watcher, pocket: str) -> bool:
    menu = watcher.screen.menu
    for _ in menu.pockets if isinstance(menu, VisibleList) else ():
        if not isinstance(menu, VisibleList) or not menu.pocket or menu.pocket == pocket:
            break
        is_ahead = menu.pockets.index(pocket) > menu.pockets.index(menu.pocket)
        if not insist(watcher, Button.RIGHT if is_ahead else Button.LEFT):
            break
        watcher.settle(_POCKET_FRAMES, 4 * _POCKET_FRAMES)  # The new list is drawn row by row.
        menu = watcher.screen.menu
    return bool(menu) and _pocket(menu) == pocket


def _move(watcher: Watcher, label: Label) -> bool:
    """Select a label that shows."""
    menu = watcher.screen.menu
    for _ in range(2 * len(menu.labels) if menu else 0):
        target = menu and _same_label(menu, label)
        if not (menu and menu.selected and target):
            break
        if menu.selected == target:
            return True
        step = insist if isinstance(menu, VisibleList) else nudge
        menu, label = step(watcher, _button_towards(menu, menu.selected, target)), target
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
