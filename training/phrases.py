"""Text to practise on: English, a few other languages, the figures of a status bar, and nonsense."""

from pathlib import Path
from random import Random

from fonts import CYRILLIC, OTHER_SCRIPTS

from linkcable.vision.ocr.networks import ALPHABET

_FORTUNES = Path("/usr/share/games/fortunes")
_ENGLISH = (
    "fortunes humorists kids literature love magic people pets platitudes riddles songs-poems startrek wisdom work"
)
_OF_GAMES = (
    "Press Start Select A B to Play Game Over Score Hi-Score Level Lives Time Stage Yes No New Continue Options Credits"
    " Exit Back HP MP Lv Pause Player Jump Move Up Down Left Right D-Pad Button Music Sound On Off Easy Hard Quit Save"
    " Load Item Attack by © (c) I I'm I'll I've You you're Oh Hey OK Hmm... ... Quest Key Boy Advance Jam Next Best"
    " Zone"
)
_ORNAMENTS = ("{0}{1}", "* {0}", "- {0}", ">{0}", "({2})", "'{2}'", "[{0}]", "{2}: {0}", "{2}", "*****", '"{0}"', "...")


class Phrases:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._english = _words([_FORTUNES / name for name in _ENGLISH.split()])
        self._others = [
            _words(sorted(_FORTUNES.glob(name))) for name in ("es/*.fortunes", "de/zitate", "brasil", "italia")
        ]
        self._dictionary = [
            word for word in _words([Path("/usr/share/dict/american-english-small")]) if "'" not in word
        ]

    def words(self, count: int) -> list[str]:
        random = self._random
        kind = random.random()
        if kind < 0.66:
            source = self._english if kind < 0.56 else random.choice(self._others)
            start = random.randrange(len(source) - count)
            return [self._exclaimed(word) for word in source[start : start + count]]
        if kind < 0.76:
            return [self._exclaimed(word) for word in random.choices(self._dictionary, k=count)]
        if kind < 0.9:
            return [self._label() for _ in range(count)]
        letters = ALPHABET[1:-1] if kind < 0.965 else CYRILLIC if kind < 0.975 else OTHER_SCRIPTS
        return ["".join(random.choices(letters, k=random.randint(1, 7))) for _ in range(count)]

    def _exclaimed(self, word: str) -> str:
        if self._random.random() < 0.03:
            form = self._random.choice(_ORNAMENTS)
            return form.format(word, word[-1] * self._random.randint(2, 5), self._random.choice("ABLR"))
        if self._random.random() < (0.5 if word.endswith(".") else 0.03):
            return word.rstrip(".") + self._random.choice(
                ("!", "!", "!", "?", "?", "...", "...", "!!", "?!", ":", "..")
            )
        return word

    def _label(self) -> str:
        random = self._random
        if random.random() < 0.6:
            return random.choice(_OF_GAMES.split()) + random.choice(("", "", "", "", ":"))
        number = random.choice((random.randrange(10), random.randrange(100), random.randrange(1990, 2030), 0))
        form = random.choice(("{}", "{}", "{:02}", "{:03}", "{:06}", "x{}", "{}/{}", "{}:{:02}", "v{}.{}", "{}%"))
        return form.format(number, random.randrange(60))


def _words(paths: list[Path]) -> list[str]:
    words = (word for path in paths for word in path.read_text(encoding="utf-8", errors="replace").split())
    return [word for word in words if set(word) <= set(ALPHABET) and word not in ("%", "--") and len(word) < 15]
