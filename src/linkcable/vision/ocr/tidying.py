"""Mends the letters that look alike in a pixel font, by the word that they are in."""

import re

_ALIKE_IN_BOTH_CASES = frozenset("cosuvwxzmpkjy")
_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_LOOSE_ENDING = re.compile(r"(?<=\w) ?' ?(s|t|m|d|ll|re|ve)\b", re.I)
_TWO_DOTS = re.compile(r"(?<!\.)\.\.(?!\.)")
_MOSTLY = 0.85


def tidied(text: str) -> str:
    """It is as long as the text, so each character keeps its place."""
    telling = [letter for letter in text if letter.isalpha() and letter.lower() not in _ALIKE_IN_BOTH_CASES]
    is_upper = len(telling) > 2 and sum(map(str.isupper, telling)) >= _MOSTLY * len(telling)
    return _WORD.sub(lambda found: _word(found[0], is_upper=is_upper), text)


def repunctuated(text: str) -> str:
    """The speller takes the room round an apostrophe for a space, and may miss one of three dots."""
    return _TWO_DOTS.sub("...", _LOOSE_ENDING.sub(r"'\1", text))


def _word(word: str, *, is_upper: bool) -> str:
    others = re.sub("[0O1Ilo]", "", word)
    if others.isdigit() or (not others and word.count("0") > 1):
        return word.translate(str.maketrans("OoIl", "0011"))
    if not word.isascii() or any(map(str.isdigit, others)) or not (others or word in ("l", "l'll")):
        return word
    if others.strip("xv"):  # x0 is a count, and v0 a version.
        word = word.replace("0", "O")
    if is_upper and sum(letter.islower() and letter not in _ALIKE_IN_BOTH_CASES for letter in word) <= len(word) / 3:
        return word.replace("l", "I").upper()
    if word == "l" or word.startswith("l'"):
        return "I" + word[1:]
    telling = [letter for letter in word[1:] if letter.lower() not in _ALIKE_IN_BOTH_CASES and letter != "I"]
    if any(map(str.isupper, telling)) or (not telling and word.isupper()):
        return word
    return word[0] + word[1:].replace("I", "l").lower()
