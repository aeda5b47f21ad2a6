"""Setting a quantity."""

import re

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.vision.choosing.cursor import Missed, insist
from linkcable.vision.text.widgets import VisibleCounter
from linkcable.vision.watcher import Watcher

_NUMBER = re.compile(r"[x×]? ?0*([1-9][0-9]{0,2})", re.IGNORECASE)
_MOST_PRESSES = 120


def number_in(wanted: str) -> int:
    if not (number := _NUMBER.fullmatch(wanted)):
        raise WrongCall(
            f'The game asks how many, and "{wanted[:40]}" is no number from 1 to 999. '
            'Give choose a number, or back out with raw_input("B").'
        )
    return int(number[1])


def set_number(watcher: Watcher, menu: VisibleCounter, wanted: str) -> str:
    number = number_in(wanted)
    if (reached := _count_to(watcher, menu.value, number)) != number:
        if isinstance(now := watcher.screen.menu, VisibleCounter):
            _count_to(watcher, now.value, menu.value)
        raise Missed(
            f"The quantity goes no {'higher' if number > reached else 'lower'} than {reached}; A was not pressed."
        )
    return f"×{number}"


def _count_to(watcher: Watcher, value: int, number: int) -> int:
    """The nearest value that the game allows. Past that one, the count starts over."""
    has_tens = True
    for _ in range(_MOST_PRESSES):
        if value == number:
            break
        is_rising, by_ten = number > value, has_tens and abs(number - value) >= 10
        buttons = (Button.LEFT, Button.RIGHT) if by_ten else (Button.DOWN, Button.UP)
        menu = insist(watcher, buttons[is_rising])
        if isinstance(menu, VisibleCounter) and (menu.value > value) == is_rising:
            value = menu.value
        elif by_ten and not menu:
            has_tens = False
        else:
            break
    return value
