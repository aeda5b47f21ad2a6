"""Moving a menu's selection to a label, and confirming it."""

import re
from contextlib import nullcontext
from dataclasses import dataclass

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.vision.choosing import boards, counters, keyboards, lists
from linkcable.vision.choosing.cursor import Missed, press
from linkcable.vision.text.menus import VisibleMenu
from linkcable.vision.text.widgets import VisibleBoard, VisibleCounter, VisibleKeyboard
from linkcable.vision.watcher import Watcher

_STOCK = re.compile(r" ×\d+$")
"""How many of an item are left. In "Chose POTION ×2" it would read as two of them."""
_LAG_FRAMES = 16
"""A menu may take no press for this long after its selection has moved."""


@dataclass(frozen=True)
class Picked:
    label: str = ""
    problem: str = ""
    """Why nothing was chosen. The cursor is then back where it was, unless this says otherwise."""


def check_first(watcher: Watcher, labels: list[str]) -> None:
    """Raise `WrongCall` if it is plain, with no press, that the first label can't be chosen."""
    menu = _open_menu(watcher)
    later = next((wanted for wanted in labels[1:] if menu.offers(wanted)), None)
    if later and not (menu.is_partial or menu.offers(labels[0])):
        raise WrongCall(
            f'"{labels[0][:40]}" is no label on the screen. The menu that is open has "{later[:40]}": '
            'if it is the one that you meant, leave out what comes before; if not, raw_input("B") backs out.'
        )
    _check(menu, labels[0])


def pick(watcher: Watcher, wanted: str, *, is_first: bool = True) -> Picked:
    """Move the selection to a label and press A. A pocket is only turned to."""
    try:
        menu = _open_menu(watcher)
    except WrongCall:
        return Picked(problem=f'"{wanted[:40]}" was not picked: no menu came next.')
    try:
        _check(menu, wanted)
        taps = watcher.taps.total()
        # A box may describe each label that the cursor passes, and those are no messages.
        with watcher.transcript.skipping() if watcher.layout else nullcontext():
            label, buttons = _select(watcher, menu, wanted)
            if buttons and watcher.taps.total() > taps:
                watcher.run(_LAG_FRAMES)
        if watcher.should_stop():
            raise Missed
    except WrongCall as error:
        if menu.is_partial or menu.offers(wanted):
            return Picked(problem=str(error))
        return Picked(problem=f'"{wanted[:40]}" {"is not in this menu" if is_first else "was not on offer next"}.')
    except Missed as error:
        return Picked(problem="Ran out of time before A was pressed." if watcher.should_stop() else str(error))
    for at, button in enumerate(buttons):
        watcher.run(_LAG_FRAMES if at else 0)
        press(watcher, menu, button)
    return Picked(label)


def _select(watcher: Watcher, menu: VisibleMenu, wanted: str) -> tuple[str, tuple[Button, ...]]:
    """What is now selected, and the buttons that confirm it."""
    if isinstance(menu, VisibleKeyboard):
        return keyboards.type_name(watcher, menu, wanted), menu.keyboard.submit
    if isinstance(menu, VisibleCounter):
        return counters.set_number(watcher, menu, wanted), (Button.A,)
    if isinstance(menu, VisibleBoard):
        return boards.select(watcher, menu, wanted), (Button.A,)
    if pocket := lists.open_pocket(watcher, menu, wanted):
        return f"the {pocket} pocket", ()
    return _STOCK.sub("", lists.select(watcher, menu, wanted)), (Button.A,)


def _open_menu(watcher: Watcher) -> VisibleMenu:
    menu = watcher.screen.menu
    if not watcher.layout and not (menu and menu.labels):
        raise WrongCall('No menu\'s labels can be read here. Move the cursor yourself: raw_input("DOWN A").')
    if not menu:
        raise WrongCall(
            "No menu that choose can work is open. Read on with process_dialogue(), "
            'or on a screen with a highlight, move that if needed and confirm with raw_input("A").'
        )
    return menu


def _check(menu: VisibleMenu, wanted: str) -> None:
    if isinstance(menu, VisibleCounter):
        counters.number_in(wanted)
    elif isinstance(menu, VisibleKeyboard):
        keyboards.name_in(menu, wanted)
    elif not menu.is_partial or not any(map(str.isalnum, wanted)) or wanted.startswith("#"):
        menu.find(wanted)
