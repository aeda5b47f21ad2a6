"""Tells from what OCR read whether it is language, and of what kind."""

import re
from collections.abc import Sequence
from functools import cached_property

from linkcable.vision.ocr.networks import FOREIGN
from linkcable.vision.unknown import trappings

_OF_CLAUSES = (
    "i'm i'll i've i'd me my you you're you'll you've your he him his she her it it's its we we're us our they them "
    "their this that that's these those there there's here who what when where why how which is are was were been be "
    "has have had will would can could should must may does did do don't can't won't didn't isn't not but if so "
    "because after before while until though than then now ago once never always only very just still some let's "
    "please something someone somewhere nothing everything everyone am im dont cant lets you'd we've we'll they're "
    "he's she's what's doesn't wasn't aren't couldn't wouldn't shouldn't haven't might shall ever even yet since "
    "anything anyone nobody yourself myself really maybe well sorry hello hey know think want need seems said "
    "que qué los las una está pero esta não uma você muito les des est vous votre nous dans pas avec "
    "ich ist und nicht das sie wir che sono"
)
"""Words that a sentence needs and a title, a label or a credit seldom has. The last two lines are not English."""
_OF_PHRASES = (
    "i the a an of and or to in on at for with from into upon across over about as all no oh hi ok more "
    "out through without each every any many most much other too also again get got far away around "
    "de por para con der el en un se le il die ein"
)
_SHORT = 2
_LOOK_ALIKES = str.maketrans({"m": "n", "i": "l", "v": "u", "p": "f", "'": ""})
"""Letters that look alike in a pixel font. Short words are taken as read, or any scenery would spell them."""
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_SAYABLE = re.compile(r"(?=.*[aeiouyà-ü])(?=.*[^aeiou])(?!.*(.)\1\1)(?!.*[^aeiouyà-ü']{5}).{3,}")
_STOP = re.compile(rf"([^\W\d_]|{FOREIGN}){{2}} ?[.!?]+(?![\w.!?])")
_COMMA = re.compile(r"[^\W\d_]{2},(\s|$)")
_RUNS_ON = re.compile(r"[a-z]{2},?\n[a-z]{2,} [a-z]{2}| (the|a|an|of|and|to|in|for|with)\n\w\w", re.A)
_PROMPT = re.compile(r"\b(press|push|click|any key)\b.*|^\W*\w+ to (start|play|continue|exit)\b.*", re.M)
_QUESTION = re.compile(r"\?(?!\w)")
_ASKING = re.compile(r"\W*(what|which|who|where|how|will|would|do|are)\b[^.!,]*$")
_ORDER = re.compile(r"^\W*(choose|select|pick|enter)\b(?! ?:)|your name(?! is \w)", re.M)
_YES_AND_NO = re.compile(r"\by(es)? ?/ ?no?\b|\byes\b[^.!,]{1,8}\bno\b|\bno\b[^.!,]{1,8}\byes\b")
_B_OPTION = re.compile(r"^\W*B([^\w+]|$)|\bB ?([:=)]|- |to\b|for\b)", re.M)
_LETTERED = re.compile(r"^\W*A\W+[A-Z].*^\W*B\W+[A-Z]", re.M | re.S)
_LABEL = re.compile(
    r"^.{0,2}\b((new|load|save|start|quit|exit|play)( ga[mn]e)?|continue|resume|restart|retry|back|cancel|options"
    r"|settings|credits|easy|normal|hard|yes|no)[^\w.!,]*$",
    re.M,
)
_ALPHABET = re.compile(r"a ?b ?c ?d ?e|q ?w ?e ?r ?t")
_SIGNS_TO_A_CREDIT = 4
_LEAST_IN_WORDS, _ALL_IN_WORDS = 0.55, 0.9
_WORDS_OF_A_CRY = 3
_WORDS_OF_A_TITLE = 6
_WORDS_OF_A_STORY = 20
_LINES_OF_A_PROMPT = 3
_WORDS_OF_AN_OFFER = 16
_LETTERS_TO_A_FOREIGN_WORD = 2


def _blurred(word: str) -> str:
    return word.translate(_LOOK_ALIKES) if len(word) > _SHORT else word


_CLAUSE_WORDS, _PHRASE_WORDS = (frozenset(map(_blurred, words.split())) for words in (_OF_CLAUSES, _OF_PHRASES))


class Wording:
    def __init__(self, lines: Sequence[str]) -> None:
        self._cased = "\n".join(lines)
        self.text = self._cased.lower()
        self.told = _PROMPT.sub("", self.text)
        """Without a line such as "Press A to start"."""

    @cached_property
    def words(self) -> list[str]:
        return _WORD.findall(self.told)

    @property
    def length(self) -> int:
        """In words."""
        return len(self.words) + self.text.count(FOREIGN) // _LETTERS_TO_A_FOREIGN_WORD * self.is_foreign

    @property
    def clause_words(self) -> int:
        return len(_CLAUSE_WORDS.intersection(map(_blurred, self.words)))

    @property
    def phrase_words(self) -> int:
        return len(_PHRASE_WORDS.intersection(map(_blurred, self.words)))

    @property
    def stops(self) -> int:
        return len(_STOP.findall(self.told))

    @property
    def has_comma(self) -> bool:
        return bool(_COMMA.search(self.told))

    @property
    def runs_on(self) -> bool:
        """Whether a line carries on from the one before, as those of a list or a table don't."""
        return len(self.words) > _WORDS_OF_A_TITLE and bool(_RUNS_ON.search(self._cased))

    @property
    def share_in_lower_case(self) -> float:
        words = _WORD.findall(self._cased)
        return sum(word[0].islower() for word in words) / max(len(words), 1)

    @property
    def credits(self) -> int:
        """How many of the usual words of credits and scores it has."""
        return trappings.credits(self.text)

    @property
    def labels(self) -> int:
        """How many of its lines are usual labels of a menu."""
        return len(_LABEL.findall(self.text))

    @property
    def signs_of_a_sentence(self) -> int:
        return 2 * self.clause_words + self.phrase_words + min(self.stops, 2) + self.has_comma + self.runs_on

    @property
    def is_language(self) -> bool:
        """Whether most of it can be said aloud. What OCR makes of scenery, a score or a keyboard can't."""
        words = _WORD.findall(self.text)
        is_varied = 2 * len(set(words)) >= len(words) - 1
        return self.is_foreign or (is_varied and self._share_in_words >= _LEAST_IN_WORDS)

    @property
    def is_foreign(self) -> bool:
        """Whether it is mostly in a script that OCR can't spell."""
        return self.text.count(FOREIGN) > max(len("".join(self.text.split())) / 2, _WORDS_OF_A_CRY)

    @property
    def is_remark(self) -> bool:
        return self.signs_of_a_sentence > 0

    @property
    def is_all_words(self) -> bool:
        return len(self.text.split()) > 1 and self._share_in_words >= _ALL_IN_WORDS

    @property
    def has_figures(self) -> bool:
        """Or the colons of a status bar, whose figures may be pictures."""
        return any(map(str.isdigit, self.text)) or self.text.count(":") > 1

    @property
    def is_cry(self) -> bool:
        """Whether it is a sound with a stop after it, as "Hmm..." is."""
        return bool(self.stops) and len(self.text.split()) <= _WORDS_OF_A_CRY

    @property
    def is_credits(self) -> bool:
        """Whether it names the game's makers or gives a score, more than it tells anything."""
        return self.signs_of_a_sentence < _SIGNS_TO_A_CREDIT * self.credits

    @property
    def has_question(self) -> bool:
        return bool(_QUESTION.search(self.text))

    @property
    def ends_in_question(self) -> bool:
        """A question that ends a long story, with no answers after it, doesn't count."""
        is_asked = _QUESTION.search(self.text.rpartition("\n")[2]) or _ASKING.match(self.text)
        return bool(is_asked) and len(self.text.split()) <= _WORDS_OF_A_STORY

    @property
    def asks_for_input(self) -> bool:
        """A story may say "choose" on its way. A prompt stands alone, or at the end."""
        is_story = len(self.text.split()) > _WORDS_OF_A_STORY
        return bool(_ORDER.search("\n".join(self.text.splitlines()[-_LINES_OF_A_PROMPT if is_story else 0 :])))

    @property
    def offers_yes_and_no(self) -> bool:
        return bool(_YES_AND_NO.search(self.text))

    @property
    def has_options(self) -> bool:
        """Whether it has a yes and a no, a keyboard, or lines that are just the usual labels of a menu."""
        is_all_labels = self.labels >= min(len(self.text.splitlines()), 2) > 0
        return self.offers_yes_and_no or is_all_labels or bool(_ALPHABET.search(self.text))

    @property
    def offers_b(self) -> bool:
        """Whether B is given as the other answer, so that no cursor is needed. Instructions mention B and go on."""
        found = _B_OPTION.search(self._cased)
        if not found:
            return False
        before, after = self._cased[: found.start()].split(), self._cased[found.start() :].split()
        is_asked = _QUESTION.search(" ".join(before[-_WORDS_OF_AN_OFFER:])) or _LETTERED.search(self._cased)
        action = next((word for word in _WORD.findall(" ".join(after).lower()) if word not in ("b", "to", "for")), "")
        return bool(is_asked) or (len(after) <= _WORDS_OF_AN_OFFER and not trappings.is_a_move(action))

    @property
    def _share_in_words(self) -> float:
        known = _CLAUSE_WORDS | _PHRASE_WORDS
        said = sum(
            len(word) for word in _WORD.findall(self.text) if _SAYABLE.fullmatch(word) or _blurred(word) in known
        )
        return said / max(len(re.findall(r"[^\s.,!?'\"()*-]", self.text)), 1)
