"""Scores how much some writing is like running text, and unlike a title, credits, a table or a status bar."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from linkcable.vision.ocr.lines import Line
from linkcable.vision.unknown import cards
from linkcable.vision.unknown.words import Wording
from linkcable.vision.unknown.writing import GuessedPage

POINTS = {
    "words of clauses": 1.2,
    "words of phrases": 0.8,
    "stops": 0.7,
    "a last stop": 0.9,
    "a comma": 0.6,
    "an ellipsis": 0.4,
    "lower case": 0.6,
    "sentence case": 1.1,
    "length": 0.7,
    "flush left": 1.1,
    "another script": 1.7,
    "typed": 1.5,
    "after another page": 3.5,
    "in a box": 2.6,
    "where GB Studio writes": 0.7,
    "low on the screen": 0.6,
    "small print": -2.0,
    "as short as a title": -0.8,
    "figures": -0.3,
    "colons": -0.9,
    "controls": -1.1,
    "credits": -1.7,
    "a title's prompt": -0.6,
    "words of play": -0.5,
}
"""For each unit of a sign. Most come from a logistic regression on the tuning games of benchmarks/unknown_pages.py."""
ENOUGH = 5.1

_FIGURES = re.compile(r"\d\d|\b\d\b")
_LABELLED = re.compile(r":| - |=")
_LAST_STOP = re.compile(r"[^\d\s]{2} ?[.!?]+\W*\w?$")
_SENTENCE_CASE = re.compile(r"\b[A-Z][a-z']*,?( [a-z']+,?){3}")
_CONTROLS = re.compile(r"\b(up|down|left|right|select|start|move|jump|shoot|fire|pause|d-?pad|b)\b")
_TITLE_SCREEN = re.compile(r"(press|push) ?start|to (start|play|begin)\b")
_IN_PLAY = re.compile(r"get ready|paused|you (lose|win|died|lost|won)|try again|\b(level|stage|lives|time up)\b")
_INDENT = 5
_WORDS_OF_A_TITLE = 3
_FOOT = 16
_LOW = 0.55


def wordiest(paragraphs: Sequence[list[Line]]) -> list[Line]:
    wordings = [Wording(cards.rows_of(paragraph)) for paragraph in paragraphs]
    return paragraphs[int(np.argmax([3 * words.signs_of_a_sentence + words.length for words in wordings]))]


def is_prose(page: GuessedPage, *, was_typed: bool) -> bool:
    return sum(POINTS[sign] * strength for sign, strength in signs(page, was_typed=was_typed).items()) >= ENOUGH


def signs(page: GuessedPage, *, was_typed: bool) -> dict[str, float]:
    """Some are of the whole page, some of its main paragraph, and some of all the writing on the screen."""
    lines, everything = page.read(), cards.on_screen(page.screen)
    if not lines:
        return {}
    paragraph, rows = wordiest(cards.paragraphs(lines)), cards.rows_of(lines)
    words, main, screen = Wording(rows), Wording(cards.rows_of(paragraph)), Wording(cards.rows_of(everything))
    lefts = [line.area.left for line in paragraph]
    has_prompt = bool(_TITLE_SCREEN.search(screen.text))
    return {
        "words of clauses": min(words.clause_words, 3),
        "words of phrases": min(words.phrase_words, 3),
        "stops": min(words.stops, 2),
        "a last stop": bool(_LAST_STOP.search(main.told)),
        "a comma": words.has_comma,
        "an ellipsis": ".." in words.told,
        "lower case": words.share_in_lower_case,
        "sentence case": bool(_SENTENCE_CASE.search(" ".join(cards.rows_of(paragraph)))),
        "length": math.log2(1 + min(main.length, 16)),
        "flush left": len(lefts) > 1 and max(lefts) - min(lefts) <= _INDENT,
        "another script": main.is_foreign,
        "typed": was_typed,
        "after another page": page.follows_another,
        "in a box": page.box is not None and page.box.is_framed,
        "where GB Studio writes": page.is_at_foot,
        "low on the screen": page.area.top > _LOW * len(page.screen),
        "small print": bool(page.written) and page.area.top > len(page.screen) - _FOOT,
        "as short as a title": not (was_typed or page.box) and words.length <= _WORDS_OF_A_TITLE + has_prompt,
        "figures": fmean(bool(_FIGURES.search(row)) for row in rows),
        "colons": fmean(bool(_LABELLED.search(row)) for row in rows),
        "controls": min(len(_CONTROLS.findall(words.told)), 5) / 5,
        "credits": min(screen.credits, 3),
        "a title's prompt": has_prompt,
        "words of play": bool(_IN_PLAY.search(screen.text)),
    }
