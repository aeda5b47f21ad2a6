"""Lines that end in a hyphen, in the first two generations."""

import pytest

from linkcable.games.pokemon.gameboy.hyphens import Hyphens
from linkcable.games.pokemon.gen2.cartridge.text import CHARSET
from tests.support.gen2_constructed import encode

NEW_LINE = b"\x4f"
ELSEWHERE = encode("An inkpot, an ink pot, a well-worn page and a pen nib. A weak re-")[:-1] + NEW_LINE + encode("ply.")


@pytest.mark.parametrize(
    ("text", "line", "joined"),
    [
        ("An ink-", "pot.", "An inkpot."),
        ("It is well-", "worn.", "It is well-worn."),
        ("A pen-", "page", "A pen-page"),
        ("Time-", "worn", "Time-worn"),
        ("An ink-", "bearing", "An ink-bearing"),
        ("Weak-", "lings!", "Weaklings!"),
        ("A pen-", "ply", "A penply"),
        ("Level-", "5", "Level-5"),
        ("Wait -", "no", "Wait - no"),
        ("", "Ink", "Ink"),
    ],
)
def test_a_broken_word_is_mended_and_a_compound_kept(text, line, joined):
    assert Hyphens(ELSEWHERE, CHARSET).join(text, line) == joined
