"""Choosing on a board, such as a map of towns, by pointing at one picture after another until its name shows."""

from linkcable.console.buttons import Button
from linkcable.console.screens import Cell
from linkcable.vision.choosing.cursor import absent, insist, several, stuck
from linkcable.vision.text.naming import Label, begun, named
from linkcable.vision.text.widgets import NOTHING, VisibleBoard
from linkcable.vision.watcher import Watcher

_MOST_STEPS = 60
_NAME_FRAMES = 8


def select(watcher: Watcher, menu: VisibleBoard, wanted: str) -> str:
    seen = {cell: Label(cell.label, cell.row, cell.column) for cell in menu.board.cells if cell.label}
    seen[menu.cell] = menu.selected or Label("", 0, 0)
    if place := menu.exactly(wanted):
        wanted = place[0].text
    here, left = menu.cell, [cell for cell in menu.spots if cell not in seen]
    while left and not named(seen.values(), wanted):
        here = min(left, key=lambda cell: abs(cell.column - here.column) + abs(cell.row - here.row))
        left.remove(here)
        if not (label := _point_at(watcher, here)):
            _point_at(watcher, menu.cell)
            raise stuck(wanted[:40])
        seen[here] = label
    labels = [label for label in seen.values() if label.text != NOTHING]
    fitting = named(labels, wanted) or begun(labels, wanted)
    if not fitting or (len({label.name for label in fitting}) > 1 and not named(labels, wanted)):
        _point_at(watcher, menu.cell)
        raise several(wanted, fitting) if fitting else absent(wanted, labels)
    if _point_at(watcher, next(cell for cell, label in seen.items() if label is fitting[0])) != fitting[0]:
        _point_at(watcher, menu.cell)
        raise stuck(fitting[0].text)
    return fitting[0].text


def _point_at(watcher: Watcher, target: Cell) -> Label | None:
    """What the cell is called, once the pointer is on it."""
    menu = watcher.screen.menu
    for _ in range(_MOST_STEPS):
        if not isinstance(menu, VisibleBoard):
            break
        cell = menu.cell
        if cell == target:
            watcher.run(_NAME_FRAMES)
            menu = watcher.screen.menu
            return menu.selected if isinstance(menu, VisibleBoard) and menu.cell == target else None
        if cell.row != target.row:
            menu = insist(watcher, Button.DOWN if target.row > cell.row else Button.UP)
        else:
            menu = insist(watcher, Button.RIGHT if target.column > cell.column else Button.LEFT)
    return None
