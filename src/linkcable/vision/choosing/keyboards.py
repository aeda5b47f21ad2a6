"""Typing a name."""

import re

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.vision.choosing.cursor import Missed, insist, nudge
from linkcable.vision.text.naming import plain
from linkcable.vision.text.widgets import VisibleKeyboard
from linkcable.vision.watcher import SAMPLE_FRAMES, Watcher

_TYPE = re.compile(r"type +(.+)", re.IGNORECASE)
_AS_KEYS = str.maketrans({"'": "’", '"': "”"})
_MOST_STEPS = 24
_PAGE_FRAMES = 40
_KEY_FRAMES = 24
"""A key flashes after it is pressed, and the next press must wait for that."""


def name_in(menu: VisibleKeyboard, wanted: str) -> str | None:
    """None for OK. Typing is asked for by a word, so that an answer meant for another menu never becomes a name."""
    if plain(wanted) in ("OK", "END"):
        return None
    if not (asked := _TYPE.fullmatch(wanted)):
        raise WrongCall(f'A keyboard is open, and "{wanted[:40]}" is neither "type" and a name, nor "OK".')
    name = asked[1].translate(_AS_KEYS)
    keys = "".join(dict.fromkeys(key for page in menu.keyboard.pages for row in page.rows for key in row))
    if missing := sorted(set(name) - set(keys)):
        signs = "".join(key for key in keys if not (key.isascii() and key.isalpha()) and key not in " ,")
        raise WrongCall(f"The keyboard has no {' '.join(missing[:10])}. It has letters, spaces and {signs}")
    if len(name) > menu.room:
        raise WrongCall(f"That name has {len(name)} characters, and the game takes {menu.room}.")
    return name


def type_name(watcher: Watcher, menu: VisibleKeyboard, wanted: str) -> str:
    name = name_in(menu, wanted)
    if name is not None:
        # Spaces at the end of what is typed don't show.
        for _ in range(menu.room if menu.typed else 0):
            _press(watcher, Button.B)
        for key in name:
            _go_to(watcher, key)
            _press(watcher, Button.A)
        if _shape(_keyboard(watcher).typed) != _shape(name):
            raise Missed("The name came out differently, so it was not confirmed.")
    return "OK" if name is None else f'the name "{name}"'


def _shape(text: str) -> str:
    return "".join(filter(str.isalnum, text)).replace("0", "O")


def _keyboard(watcher: Watcher) -> VisibleKeyboard:
    menu = watcher.screen.menu
    if not isinstance(menu, VisibleKeyboard) or watcher.should_stop():
        raise Missed("The keyboard closed before the name was typed.")
    return menu


def _press(watcher: Watcher, button: Button) -> None:
    watcher.tap(button)
    watcher.run(_KEY_FRAMES)


def _go_to(watcher: Watcher, key: str) -> None:
    for _ in range(_MOST_STEPS):
        if not _keyboard(watcher).key:
            watcher.run(SAMPLE_FRAMES)  # The cursor may have blinked off.
        menu = _keyboard(watcher)
        place = next(((row.index(key), at) for at, row in enumerate(menu.page.rows) if key in row), None)
        if not place:
            nudge(watcher, Button.SELECT)
            watcher.run(_PAGE_FRAMES)
        elif menu.key == place:
            return
        elif not menu.key:
            insist(watcher, menu.keyboard.to_keys)
        elif menu.key[1] != place[1]:
            insist(watcher, Button.DOWN if place[1] > menu.key[1] else Button.UP)
        else:
            insist(watcher, Button.RIGHT if place[0] > menu.key[0] else Button.LEFT)
    raise Missed(f'The cursor would not go to "{key}", so the name was not confirmed.')
