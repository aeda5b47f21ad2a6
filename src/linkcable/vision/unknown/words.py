"""Tells from what OCR read whether it is language, and of what kind. OCR gets about one letter in ten wrong."""

import re
from collections.abc import Sequence

_OF_CLAUSES = (
    "i'm i'll i've i'd me my you you're you'll you've your he him his she her it it's its we we're us our they them "
    "their this that that's these those there there's here who what when where why how which is are was were been be "
    "has have had will would can could should must may does did do don't can't won't didn't isn't not but if so "
    "because after before while until though than then now ago once never always only very just still some let's "
    "please something someone somewhere nothing everything everyone "
    "que qué los las una está pero esta não uma você les des est vous nous dans ich ist und nicht das che"
)
"""Words that a sentence needs and a title, a label or a credit seldom has. The last line is not English."""
_OF_PHRASES = (
    "i the a an of and or to in on at for with from into upon across over about as all no oh hi ok more "
    "out through without each every any many most much other too also again get got "
    "de por para con der"
)
_SHORT = 2
_LOOK_ALIKES = str.maketrans({"m": "n", "h": "n", "i": "l", "v": "u"})
"""Letters that OCR mixes up in a pixel font. Short words are taken as read, or any scenery would spell them."""
_WEIGHTS = {
    word.translate(_LOOK_ALIKES) if len(word) > _SHORT else word: weight
    for weight, words in ((1, _OF_PHRASES), (2, _OF_CLAUSES))
    for word in words.split()
}
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_SAYABLE = re.compile(r"(?=.*[aeiouyà-ü])(?=.*[^aeiou])(?!.*(.)\1\1)(?!.*[^aeiouyà-ü']{5}).{3,}")
_STOP = re.compile(r"[^\W\d_]{2} ?[.!?]+(?![\w.!?])")
_COMMA = re.compile(r"[^\W\d_]{2},(\s|$)")
_RUNS_ON = re.compile(r"[a-z]{2},?\n[a-z]{2,} [a-z]{2}| (the|a|an|of|and|to|in|for|with)\n\w\w", re.A)
"""A line that carries on from the one before, as those of a list or a table don't."""
_PRESS_A = re.compile(r"\bpress \W?a\b(?!\W* to (start|play|begin))")
_PROMPT = re.compile(r"\b(press|push|hold|click|any key)\b.*|^\W*\w+ to (start|play|continue|exit)\b.*", re.M)
_CREDIT = re.compile(
    r"[©®] ?\w|\w®|\(c\)|www|\. ?com\b|\w@\w|copyright|rights reserved|\bpresents\b|programm|\bcod(ed|ing)\b"
    r"|\bmusic|graphics|greet(s|ings)|\bcompetition\b|\bscore\b|game over"
    r"|\bthanks to\b|\bby ?:|^by\b|\b(made|developed|created|ported|ga[mn]e) by\b",
    re.M,
)
_QUESTION = re.compile(r"\?(?!\w)")
_ASKING = re.compile(r"\W*(what|which|who|where|how|will|would|do|are)\b[^.!,]*$")
_ORDER = re.compile(r"^\W*(choose|select|pick|enter)\b(?! ?:)|your name(?! is \w)", re.M)
_YES_AND_NO = re.compile(r"\by(es)? ?/ ?no?\b|\byes\b[^.!,]{1,8}\bno\b|\bno\b[^.!,]{1,8}\byes\b")
_B_OPTION = re.compile(r"^\W*B([^\w+]|$)|\bB ?([:=)]|- |to\b|for\b)", re.M)
_LETTERED = re.compile(r"^\W*A\W+[A-Z].*^\W*B\W+[A-Z]", re.M | re.S)
_LABEL = re.compile(
    r"^.{0,2}\b((new|load|save|start|quit|exit|play)( ga[mn]e)?|continue|resume|retry|back|cancel|options|settings"
    r"|credits|easy|normal|hard|yes|no)[^\w.!,]*$",
    re.M,
)
_ALPHABET = re.compile(r"abcde|qwert")
_LEAST_GRAMMAR = 3
_LEAST_WORDS = 4
_GRAMMAR_TO_A_WORD = 0.15
_GRAMMAR_TO_A_CREDIT = 5
_LEAST_IN_WORDS, _LEAST_OF_PROSE_IN_WORDS, _ALL_IN_WORDS = 0.55, 0.75, 0.9
_WORDS_OF_A_TITLE = 6
_WORDS_OF_A_STORY = 20
_LINES_OF_A_PROMPT = 3
_WORDS_COUNTED = 25
_WORDS_OF_AN_OFFER = 16


class Wording:
    def __init__(self, lines: Sequence[str]) -> None:
        self._cased = "\n".join(lines)
        self._text = self._cased.lower().replace("’", "'")

    @property
    def is_language(self) -> bool:
        """Whether most of it can be said aloud. What OCR makes of scenery, a score or a keyboard can't."""
        words = _WORD.findall(self._text)
        is_varied = 2 * len(set(words)) >= len(words) - 1
        return is_varied and self._share_in_words >= _LEAST_IN_WORDS

    @property
    def is_prose(self) -> bool:
        """Whether it has the small words and the stops of sentences, apart from a line such as "Press A to start"."""
        words = len(_WORD.findall(_PROMPT.sub("", self._text)))
        needed = max(_LEAST_GRAMMAR, _GRAMMAR_TO_A_WORD * min(words, _WORDS_COUNTED))
        return words >= _LEAST_WORDS and self._grammar >= needed and self._share_in_words >= _LEAST_OF_PROSE_IN_WORDS

    @property
    def is_remark(self) -> bool:
        """Whether it has any sign of a sentence."""
        return self._grammar > 0

    @property
    def is_all_words(self) -> bool:
        return len(self._text.split()) > 1 and self.is_legible

    @property
    def is_legible(self) -> bool:
        return self._share_in_words >= _ALL_IN_WORDS

    @property
    def has_figures(self) -> bool:
        """Or the colons of a status bar, whose figures may be pictures."""
        return any(map(str.isdigit, self._text)) or self._text.count(":") > 1

    @property
    def is_cry(self) -> bool:
        """Whether it is a sound with a stop after it, as "Hmm..." is."""
        return bool(_STOP.search(self._text)) and len(self._text.split()) < _LEAST_WORDS

    @property
    def is_credits(self) -> bool:
        """Whether it names the game's makers or gives a score, more than it tells anything."""
        return self._grammar < _GRAMMAR_TO_A_CREDIT * len({found[0] for found in _CREDIT.finditer(self._text)})

    @property
    def has_question(self) -> bool:
        return bool(_QUESTION.search(self._text))

    @property
    def ends_in_question(self) -> bool:
        """A question that ends a long story, with no answers after it, doesn't count."""
        is_asked = _QUESTION.search(self._text.rpartition("\n")[2]) or _ASKING.match(self._text)
        return bool(is_asked) and len(self._text.split()) <= _WORDS_OF_A_STORY

    @property
    def asks_for_input(self) -> bool:
        """A story may say "choose" on its way. A prompt stands alone, or at the end."""
        is_story = len(self._text.split()) > _WORDS_OF_A_STORY and self.is_prose
        return bool(_ORDER.search("\n".join(self._text.splitlines()[-_LINES_OF_A_PROMPT if is_story else 0 :])))

    @property
    def has_options(self) -> bool:
        """Whether it has a yes and a no, a keyboard, or lines that are just the usual labels of a menu."""
        labels = len(_LABEL.findall(self._text))
        if labels > 1 or (labels and "\n" not in self._text):
            return True
        return bool(_YES_AND_NO.search(self._text) or _ALPHABET.search(self._text))

    @property
    def offers_b(self) -> bool:
        """Whether B is given as the other answer, so that no cursor is needed. Instructions mention B and go on."""
        found = _B_OPTION.search(self._cased)
        if not found:
            return False
        before, after = self._cased[: found.start()].split(), self._cased[found.start() :].split()
        is_asked = _QUESTION.search(" ".join(before[-_WORDS_OF_AN_OFFER:])) or _LETTERED.search(self._cased)
        return bool(is_asked) or len(after) <= _WORDS_OF_AN_OFFER

    @property
    def _share_in_words(self) -> float:
        said = sum(len(word) for word in _WORD.findall(self._text) if _SAYABLE.fullmatch(word) or _weight(word))
        characters = len(re.findall(r"[^\s.,!?'’\"“”()-]", self._text))
        return said / characters if characters else 1

    @property
    def _grammar(self) -> int:
        text = _PROMPT.sub("", self._text)
        signs = min(len(_STOP.findall(text)), 2) + bool(_PRESS_A.search(self._text))
        signs += bool(_COMMA.search(text)) + (
            len(text.split()) > _WORDS_OF_A_TITLE and bool(_RUNS_ON.search(self._cased))
        )
        return signs + sum(map(_weight, set(_WORD.findall(text))))


def _weight(word: str) -> int:
    if len(word) <= _SHORT:
        return _WEIGHTS.get(word, 0)
    word = word.translate(_LOOK_ALIKES)
    # OCR also reads t as E or k, and D as O.
    readings = word, re.sub("^[ek]{1,2}(?=n)|^[ek]", "t", word), re.sub("[ek]$", "t", word), re.sub("o$", "d", word)
    return max(_WEIGHTS.get(reading, 0) for reading in readings)
