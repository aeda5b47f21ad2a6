"""Scores how much some writing is like running text, and unlike a title, credits, a table or a status bar."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

import numpy as np

from linkcable.vision.ocr.lines import Line
from linkcable.vision.unknown import cards, trappings
from linkcable.vision.unknown.words import Wording
from linkcable.vision.unknown.writing import GuessedPage

POINTS = {
    "words of clauses": 1.2,
    "words of phrases": 0.8,
    "stops": 0.3,
    "a last stop": 1.8,
    "an ellipsis": 0.6,
    "lower case": 0.8,
    "sentence case": 1.3,
    "length": 0.4,
    "flush left": 1.1,
    "full lines": 0.9,
    "another script": 1.7,
    "typed": 1.4,
    "after another page": 4.0,
    "in a box": 1.6,
    "where GB Studio writes": 0.6,
    "low on the screen": 0.6,
    "small print": -2.5,
    "as short as a title": -1.3,
    "cut by the edge": -0.8,
    "figures": -0.6,
    "colons": -1.5,
    "controls": -0.5,
    "credits": -1.7,
    "the machine's name": -1.0,
    "a title's prompt": -0.3,
    "words of play": -0.5,
}
"""For each unit of a sign. Most come from a logistic regression; docs/unknown-games.md says on what."""
ENOUGH = 5.2

_FIGURES = re.compile(r"\d\d|\b\d\b")
_LABELLED = re.compile(r":| - |=")
_LAST_STOP = re.compile(r"[^\d\s]{2} ?[.!?]+\W*\w?$")
_SENTENCE_CASE = re.compile(r"\b[A-Z][a-z']*,?( [a-z']+,?){3}")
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
    has_prompt = trappings.has_a_titles_prompt(screen.text)
    return {
        "words of clauses": min(words.clause_words, 5),
        "words of phrases": min(words.phrase_words, 5),
        "stops": min(words.stops, 2),
        "a last stop": bool(_LAST_STOP.search(main.told)),
        "an ellipsis": ".." in words.told,
        "lower case": words.share_in_lower_case,
        "sentence case": bool(_SENTENCE_CASE.search(" ".join(cards.rows_of(paragraph)))),
        "length": math.log2(1 + min(main.length, 16)),
        "flush left": len(lefts) > 1 and max(lefts) - min(lefts) <= _INDENT,
        "full lines": _share_of_full_lines(cards.rows_of(paragraph)),
        "another script": main.is_foreign,
        "typed": was_typed,
        "after another page": page.follows_another,
        "in a box": page.box is not None and page.box.is_framed,
        "where GB Studio writes": page.is_at_foot,
        "low on the screen": page.area.top > _LOW * len(page.screen),
        "small print": bool(page.written) and page.area.top > len(page.screen) - _FOOT,
        "as short as a title": not (was_typed or page.box) and words.length <= _WORDS_OF_A_TITLE + has_prompt,
        "cut by the edge": any(line.area.left <= 0 or line.area.right >= page.screen.shape[1] for line in lines),
        "figures": fmean(bool(_FIGURES.search(row)) for row in rows),
        "colons": fmean(bool(_LABELLED.search(row)) for row in rows),
        "controls": min(trappings.controls(words.told), 5) / 5,
        "credits": min(screen.credits, 3),
        "the machine's name": trappings.names_the_machine(screen.text),
        "a title's prompt": has_prompt,
        "words of play": trappings.has_words_of_play(screen.text),
    }


def _share_of_full_lines(rows: list[str]) -> float:
    """Running text breaks a line only where the next word wouldn't fit. One line alone tells nothing."""
    width = max(map(len, rows))
    return fmean([len(row) + len(below.partition(" ")[0]) >= width for row, below in pairwise(rows)] or [0.5])
