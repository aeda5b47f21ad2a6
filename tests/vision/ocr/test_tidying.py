import pytest

from linkcable.vision.ocr.tidying import repunctuated, tidied


@pytest.mark.parametrize(
    ("read", "meant"),
    [
        ("TO0 SHORT, YoU FooL", "TOO SHORT, YOU FOOL"),
        ("PresS A to heIp", "Press A to help"),
        ("l think l'll go", "I think I'll go"),
        ("Score 0O12o", "Score 00120"),
    ],
)
def test_a_letter_that_looks_like_another_is_mended_by_its_word(read, meant):
    assert tidied(read) == meant


@pytest.mark.parametrize(
    "text",
    [
        "You got a POTION",
        "OK, I go",
        "HP 10/10 x0",
        "B2F and K32",
        "Straße GROß",
        "GameBoy",
        "WALLY was in EVER GRANDE",
    ],
)
def test_right_text_stays(text):
    assert tidied(text) == text


def test_apostrophes_and_ellipses_are_made_whole():
    assert repunctuated("It' s late.. we 'll say 'so' then...") == "It's late... we'll say 'so' then..."
