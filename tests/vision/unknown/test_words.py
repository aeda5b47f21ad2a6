import pytest

from linkcable.vision.unknown.words import Wording


def wording(text):
    return Wording(text.split("|"))


@pytest.mark.parametrize("text", ["vvrvy vv vv aa vv|vv aa vv", "o00000|600 :: 17", "Oo Oo Oo Oo Oo"])
def test_scenery_is_not_language(text):
    assert not wording(text).is_language


@pytest.mark.parametrize(
    "text", ["This was coded by Ann.|Thanks to Bo for the music.", "©2020 Us. All rights reserved."]
)
def test_credits_are_known_though_they_are_sentences(text):
    assert wording(text).is_credits


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Choose a boat", True),
        ("What is your name", True),
        ("Your name is Ann.", False),
        ("Select: map", False),
        (
            "You were born in the hills.|Choose your friends,|for they are all you have.|It is late.|Go on now.",
            False,
        ),
        (
            "You were born in the hills,|and they are all that you have.|It is late, and you must go.|Choose a road.",
            True,
        ),
    ],
)
def test_a_prompt_is_told_from_a_story_that_uses_its_words(text, asks):
    assert wording(text).asks_for_input is asks


def test_a_buttons_picture_is_no_copyright_sign():
    assert not wording("The cat was taken! ©").is_credits


def test_a_story_may_mention_music():
    assert not wording("She heard music, but there|was no one in the hall.").is_credits


@pytest.mark.parametrize(
    "text", ["Go on (Y/N)", "Sure?|Yes  No", ">New gane", "Story|Options|Credits", "ABCDEFG|HIJKLMN"]
)
def test_options_are_known_by_their_labels(text):
    assert wording(text).has_options


@pytest.mark.parametrize("text", ["Yes, there is no time.", "No!", "We must not go|back.", "I can play|hard ball"])
def test_a_label_within_speech_is_no_option(text):
    assert not wording(text).has_options


def test_a_misread_apostrophe_is_no_question():
    assert (wording("that?s it").has_question, wording("is it?").has_question) == (False, True)


def test_a_line_that_runs_on_is_told_from_a_list():
    assert wording("The knight wakes from|uneasy dreams again").runs_on
    assert not wording("Iron sword|Wooden shield|Red cape|Old boots").runs_on


def test_small_words_count_though_a_letter_is_misread_but_not_in_a_prompt():
    assert (wording("I an sure tney wIll cone fron there").clause_words, wording("Press A if you dare").words) == (
        2,
        [],
    )


FILLER = "Stay in the light, since the wolves hunt in the dark, and they are faster than you will ever be."


@pytest.mark.parametrize(
    ("text", "is_offer"),
    [
        (f"Press B to run.|{FILLER}", False),
        (f"{FILLER}|Press A to wipe it or B to keep it.", True),
        (f"Go on?|B to stay.|{FILLER}", True),
        (f"The capital is|A Paris|B Lyon|{FILLER}", True),
    ],
)
def test_b_is_an_answer_unless_instructions_just_mention_it(text, is_offer):
    assert wording(text).offers_b == is_offer


@pytest.mark.parametrize(
    "text", ["PROCRANNED BV|THE TEAM", "Greetinge to our|friends", "http//the.site", "Title screen by|Ann and Bo"]
)
def test_credits_are_known_though_ocr_misreads_them(text):
    assert wording(text).is_credits


@pytest.mark.parametrize("text", ["A giant graph stood by the gate.", "Computers rule the present day."])
def test_words_that_are_only_like_those_of_credits_make_none(text):
    assert not wording(text).is_credits
