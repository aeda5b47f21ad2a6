"""Knows the writing that surrounds a game and tells no story: credits, a title's prompt, a status bar, controls.

Each function takes text in lower case.
"""

import re

_CREDIT = re.compile(
    r"© ?\w|\(c\)|www|http|\. ?(co[mn]|io|org|net|co\.uk)\b|\w@\w|\be?-?mail\b|\bproud(ly| to)\b|\bcod(e|ed|er|ing)\b"
    r"|\bmusic|\b(gfx|sfx|fonts?)\b|\bgreets?\b|\bcomp(o|o\W?\d+)?\b|\bjam\b|\bscore\b|ga[mn]e o[uv]er"
    r"|\bthanks? (to|for)\b|\bspecial thank|\bby ?:|^by\b|\bby$|\bv(er|ersion)?\.? ?\d\.\d|\b(19[89]|20[012])\d$"
    r"|\b(made|developed|created|ported|written|released|art|ga[mn]e|based) (by|for|with|on)\b",
    re.M,
)
_LOOK_ALIKES = str.maketrans("mgivo", "nclua")
_LONG_CREDIT = re.compile(
    "copyright|reserved|programm|graphic|greeting|competit|software|production|credits|licens|publish|playtest"
    "|composer|developer|contribut|presents|presented".translate(_LOOK_ALIKES)
)
"""These are known though OCR mixes up their letters."""
_MACHINE = re.compile(r"ga[mn]e ?boy|\bgb[ac]?\b|g\.b\.|nintendo|\bdemo\b|\b(rom|sram)\b|\bemulator|\bcartridge")
_CONTROLS = re.compile(r"\b(up|down|left|right|select|start|move|jump|shoot|fire|pause|d-?pad|b)\b")
_MOVE = re.compile(
    r"jump|shoot|fire|throw|toss|dash|boost|bomb|brake|accel|rotat|punch|kick|grab|drop|thrust|move|pause|interact|dodge"
)
_TITLE_PROMPT = re.compile(r"(press|push|hit)\W*start|to (start|play|begin)\b")
_IN_PLAY = re.compile(
    r"get ready|paused|you (lose|win|died|lost|won)|try again|\b(level|stage|lives|time up|wins|loading|connecting)\b"
)


def credits(text: str) -> int:
    """How many of the usual words of credits and scores it has."""
    return len({found[0] for found in _CREDIT.finditer(text)} | {*_LONG_CREDIT.findall(text.translate(_LOOK_ALIKES))})


def controls(text: str) -> int:
    return len(_CONTROLS.findall(text))


def is_a_move(action: str) -> bool:
    """Whether a button's action is one of play, which answers no question."""
    return bool(_MOVE.match(action))


def names_the_machine(text: str) -> bool:
    return bool(_MACHINE.search(text))


def has_a_titles_prompt(text: str) -> bool:
    return bool(_TITLE_PROMPT.search(text))


def has_words_of_play(text: str) -> bool:
    return bool(_IN_PLAY.search(text))
