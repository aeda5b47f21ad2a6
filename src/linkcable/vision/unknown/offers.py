"""Tells from all the writing on a screen that it waits for an answer, even if no direction moves a cursor on it.

A dialogue box takes the buttons from whatever is behind it. Other text may just be a part of such a screen.
"""

import re

_HEADING = re.compile(
    r"^\W*(?=[A-Z])(?i:(select|choose|pick|enter)( (?!to\b|for\b|from\b)\w+){1,2}"
    r"|\w+ select|(main )?menu|options|settings) ?:?$",
    re.M,
)
_POINTER = re.compile(r"^\W?> ?[A-Z]\w+( \w+){0,2}$", re.M)
_A_AND_B = re.compile(r"^\W*A(\W|\b).*\w\w.*\n\W*B\W.*\w\w|\bA ?(:|=|-|to\b) ?\w.*\bB ?(:|=|-|to\b|go\b)", re.M)
_HOW_TO_CHOOSE = re.compile(
    r"\bto\s+(select|choose|pick|confirm)( it)?\W*$|select to\s+(switch|change|toggle)", re.I | re.M
)
_A_GOES_ON = re.compile(r"\bA\W+(?i:(to\W+)?(continue|next))")


def is_a_menus_screen(text: str) -> bool:
    """Whether it has a menu's heading, one label with a pointer, an answer each for A and B, or says how to choose."""
    is_pointed_at = len(_POINTER.findall(text)) == 1
    has_answers = bool(_A_AND_B.search(text)) and not _A_GOES_ON.search(text)
    return is_pointed_at or has_answers or bool(_HEADING.search(text) or _HOW_TO_CHOOSE.search(text))
