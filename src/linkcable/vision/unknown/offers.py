"""Tells from all the writing on a screen that it waits for an answer, even if no direction moves a cursor on it.

A dialogue box takes the buttons from whatever is behind it. Other text may just be a part of such a screen.
"""

import re

from linkcable.vision.unknown import trappings
from linkcable.vision.unknown.words import Wording

_HEADING = re.compile(
    r"^\W*(?=[A-Z])(?i:(select|choose|pick|enter)( (?!to\b|for\b|from\b)\w+){1,2}"
    r"|\w+ select|(main )?menu|options|settings) ?:?$",
    re.M,
)
_POINTER = re.compile(r"^\W?> ?(?!(?i:press|push))[A-Z]\w+( \w+){0,2}$", re.M)
_OFFER = re.compile(r"\b(A|B|START|SELECT|Start|Select)\b(?:\)? ?(?i:to|button:) | ?[:=)-])\W*([^\W\d]\w+)")
_LETTERED = re.compile(r"^\W*(?=A\W+\w\w.*\n\W*B\W+\w\w)", re.M)
_LETTERS_OFFER = re.compile(r"\b([AB])\W+([A-Z]\w+)")
_WAYS_ON = {("A", "continue"), ("A", "next")}
_HOW_TO_CHOOSE = re.compile(
    r"\bto\s+(select|choose|pick|confirm)( it)?\W*$|select to\s+(switch|change|toggle)", re.I | re.M
)
_ANOTHER_GO = re.compile(r"\b(play|try) again\W*$", re.I | re.M)


def is_a_menus_screen(text: str) -> bool:
    """Whether it has a menu's heading, one label with a pointer, answers on two buttons, or words that ask."""
    is_pointed_at = len(_POINTER.findall(text)) == 1
    return is_pointed_at or _has_answers(text) or any(it.search(text) for it in (_HEADING, _HOW_TO_CHOOSE, _ANOTHER_GO))


def is_surely_a_menu(rows: list[str]) -> bool:
    """Whether one label has a pointer, or two are usual ones. That is enough to tell the player so."""
    return len(_POINTER.findall("\n".join(rows))) == 1 or Wording(rows).labels > 1


def _has_answers(text: str) -> bool:
    """A table of controls has none, and neither has a page that names A as the way on."""
    found = _OFFER.findall(text)
    if found or _LETTERED.search(text):
        found += _LETTERS_OFFER.findall(text)
    offers = {(button.upper(), action.lower()) for button, action in found}
    has_moves = any(trappings.is_a_move(action) for _, action in offers)
    return len(dict(offers)) > 1 and not (has_moves or offers & _WAYS_ON)
