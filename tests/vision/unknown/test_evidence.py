"""What a page's words and its answer to the directions tell, on constructed screens."""

import numpy as np
import pytest

from linkcable.console.buttons import Button
from linkcable.vision.pixels import pack
from linkcable.vision.unknown.writing import Shape, guess_page
from tests.vision.film import FRAME, INK, PAPER, Film, panel, write
from tests.vision.unknown.screens import card, land, night, read, studio, turned_by_a

A, DOWN, UP = Button.A, Button.DOWN, Button.UP
STORY = "Long ago there was", "a king who had no", "castle of his own."


def on_night(*lines):
    picture = night()
    for row, line in enumerate(lines):
        write(picture, line, 4, 40 + 12 * row, PAPER)
    return picture


def at_the_foot(*lines):
    """GB Studio's box with no frame, on a ground of its own colour."""
    picture = card()
    for row, line in enumerate(lines):
        write(picture, line, 8, 120 + 8 * row)
    return picture


def typed(draw, *lines):
    def scene(film):
        return land() if A in film.presses else draw(*"\n".join(lines)[: 2 + film.time // 3].split("\n"))

    return Film(scene)


@pytest.mark.parametrize(
    ("draw", "lines"),
    [
        (on_night, ["You open the door"]),
        (card, ["  Sing to the sea", " before it is dark"]),
        (at_the_foot, ["Alas..."]),
        (studio, ["Knock"]),
    ],
    ids=["one line on a picture", "centred with no stop", "a word in an unseen box", "a word in a box"],
)
def test_a_few_words_that_make_a_sentence_are_a_page(draw, lines):
    film = turned_by_a(draw(*lines), land())
    assert (read(film).transcript, film.presses.count(A)) == ((" ".join(" ".join(lines).split()),), 1)


@pytest.mark.parametrize(
    ("draw", "lines"),
    [
        (card, ["This is coded by", "Ann, with thanks to", "Bo for the music."]),
        (card, ["The Tale of", "the Red Boat"]),
        (at_the_foot, ["Burger"]),
        (studio, ["HP 12 MP 30", "XP 100 LV 2"]),
        (studio, ["LEVEL 1 LIVES 3"]),
        (card, ["Wipe all that you", "have saved so far?", "A - Wipe it", "B - Keep it."]),
        (studio, ["Will you buy it?", "A: buy  B: leave"]),
        (studio, ["New game"]),
        (card, ["Are you sure that", "you want this?"]),
    ],
    ids=[
        "credits",
        "title",
        "caption",
        "status",
        "status in words",
        "A or B",
        "A or B in a box",
        "one label",
        "bare question",
    ],
)
def test_other_writing_and_questions_with_no_cursor_get_no_press(draw, lines):
    film = turned_by_a(draw(*lines))
    read(film)
    assert film.presses == []


@pytest.mark.parametrize("lines", [["Tell me your name"], ["Music by Ann Bell"], ["AE 0412 RX 7703"]])
def test_being_typed_makes_no_page_of_a_prompt_a_credit_or_a_counter(lines):
    film = typed(on_night, *lines)
    read(film)
    assert film.presses == []


def gravel():
    """Scenery in the shape of a box with two lines in it."""
    picture = studio("", "")
    picture[120:136, 8:152][np.random.default_rng(0).random((16, 144)) < 0.12] = INK
    return picture


def test_scenery_in_the_shape_of_a_page_is_neither_pressed_on_nor_told():
    film = turned_by_a(gravel())
    assert guess_page(pack(gravel())).shape is Shape.PROSE
    outcome = read(film)
    assert (film.presses, outcome.transcript, outcome.view) == ([], (), "")


def test_a_false_box_hides_no_page():
    picture = gravel()
    picture[:112] = on_night("You open the old", "door at last.")[:112]
    film = turned_by_a(picture, land())
    assert (read(film).transcript, film.presses.count(A)) == (("You open the old door at last.",), 1)


def test_when_any_button_turns_a_page_the_menu_behind_it_gets_none():
    film = Film(lambda film: studio("*Take it easy", " Make it hard") if film.presses else card(*STORY))
    outcome = read(film)
    assert (film.presses, len(outcome.transcript), "Stopped at a choice" in outcome.summary) == ([DOWN], 1, True)


def test_a_page_that_goes_by_itself_during_the_test_gets_no_a():
    film = Film(lambda film: land() if len(film.presses) > 3 else card(*STORY))
    assert (len(read(film).transcript), A in film.presses) == (1, False)


def test_a_description_that_changes_with_a_direction_is_put_back():
    items = studio("A sharp star.", "It does harm."), studio("Some warm soup,", "which heals you.")
    film = Film(lambda film: items[film.presses[-1:] == [DOWN]])
    outcome = read(film)
    assert ("Stopped at a choice" in outcome.summary, film.presses) == (True, [DOWN, UP])
    assert (outcome.transcript, outcome.view) == ((), "Text box: A sharp star. It does harm.")


def test_a_cursor_that_is_dark_just_after_it_moves_is_found():
    moved_at = [0]

    def scene(film):
        moved_at.extend([film.time] * (len(film.presses) + 1 - len(moved_at)))
        is_lit = (film.time - moved_at[-1]) // 16 % 2
        return write(card(*STORY), "*" if is_lit else "", 40, 24 if film.presses[-1:] == [DOWN] else 8)

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_a_cursor_that_only_goes_one_way_is_found():
    film = Film(lambda film: write(card(*STORY), "*", 40, 24 if DOWN in film.presses else 8))
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_a_typed_order_to_choose_is_tested_for_a_cursor():

    def scene(film):
        picture = write(card(), "*", 60 if film.presses[-1:] == [Button.RIGHT] else 20, 20)
        return studio("Choose a friend."[: 2 + film.time // 3], picture=picture)

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_lines_that_touch_in_a_box_with_no_frame_are_a_page():
    picture = land()
    picture[112:] = PAPER
    for row, line in enumerate(("It is a long way", "to the old mill.")):
        write(picture, line, 8, 120 + 8 * row)
    picture[126:130, 10:136:64] = INK
    film = turned_by_a(picture, land())
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


def ruled(*lines):
    """A framed box that is off the grid of tiles."""
    picture = panel(land(), 3, 101, 157, 141)
    for row, line in enumerate(lines):
        write(picture, line, 12, 109 + 12 * row)
    return picture


@pytest.mark.parametrize("line", ["Hmm...", "Crunch munch", "Pfft tsk grr", "...", "Choose well"])
def test_whatever_follows_a_page_in_the_same_box_is_a_page(line):
    lines = "It is a long way.", line, "We must go now"
    film = turned_by_a(*map(ruled, lines), land())
    assert (read(film).transcript, film.presses.count(A)) == (lines, 3)


@pytest.mark.parametrize(("line", "presses"), [("Hmm...", 1), ("Hahaha!", 1), ("... ...", 1), ("Crunch munch", 0)])
def test_a_sound_or_a_silence_in_a_frame_may_be_the_first_page(line, presses):
    film = turned_by_a(ruled(line), land())
    read(film)
    assert film.presses.count(A) == presses


def test_a_menu_that_follows_a_page_in_the_same_box_is_not_answered():

    def scene(film):
        if A not in film.presses:
            return ruled("It is a long way.")
        moves = [press for press in film.presses[film.presses.index(A) :] if press in (Button.RIGHT, Button.LEFT)]
        is_moved = moves[-1:] == [Button.RIGHT]
        return write(ruled("Run Hide"), "Hide" if is_moved else "Run", 44 if is_moved else 12, 109, FRAME)

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, film.presses.count(A)) == (True, 1)


@pytest.mark.parametrize("pose_frames", [20, 36, 44, 60])
def test_an_idle_animation_is_no_cursor(pose_frames):

    def scene(film):
        return land() if A in film.presses else write(card(*STORY), "*", 40 + film.time // pose_frames % 2 * 8, 8)

    film = Film(scene)
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


def test_a_cursor_is_found_on_a_ground_that_scrolls():

    def scene(film):
        picture = studio("A sharp star.", "It does harm.", picture=land(film.time // 2 % 200))
        left = 60 if film.presses[-1:] == [Button.RIGHT] else 20
        picture[20:26, left : left + 6] = FRAME
        return picture

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_a_card_that_soon_goes_by_itself_is_still_told():
    vision = Film(lambda film: on_night("You open the door") if film.time < 100 else night()).vision(None, scale=1)
    vision.raw_input("W60")
    assert vision.process_dialogue().transcript == ("You open the door",)


def test_a_highlight_that_glows_is_found():

    def scene(film):
        picture, top = card(*STORY), 24 if film.presses[-1:] == [DOWN] else 8
        picture[top : top + 8, 40:48] = 8 * (film.time // 4 % 24), 0, 0
        return picture

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_dots_stay_a_page_while_an_arrow_bobs_beside_them():

    def scene(film):
        picture, top = ruled("..."), 112 - film.time // 8 % 2 * 4
        picture[top : top + 4, 44:47] = INK
        return land() if A in film.presses else picture

    film = Film(scene)
    read(film)
    assert film.presses.count(A) == 1


@pytest.mark.parametrize(("has_stroller", "presses"), [(True, 1), (False, 0)])
def test_a_few_pixels_that_follow_the_taps_are_a_cursor_unless_much_else_moves(has_stroller, presses):

    def scene(film):
        picture = card(*STORY)
        picture[8:11, 8:11] = FRAME if film.presses[-1:] == [DOWN] else PAPER
        left = 20 + film.time // 4 % 120 * has_stroller
        picture[20:36, left : left + 16] = INK
        return land() if A in film.presses else picture

    film = Film(scene)
    read(film)
    assert film.presses.count(A) == presses


def test_a_cursor_that_bobs_on_a_ground_that_never_rests_is_found():
    def scene(film):
        picture = card(*STORY)
        picture[:40] = land(film.time // 4 * 7 % 200)[:40] if film.time // 4 % 2 else night()[:40]
        top = (24 if film.presses[-1:] == [DOWN] else 8) + film.time // 8 % 2
        picture[top : top + 12, 40:52] = 255, 0, 0
        return picture

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_a_cursor_that_answers_late_is_found():
    pressed_at = []

    def scene(film):
        pressed_at.extend([film.time] * (len(film.presses) - len(pressed_at)))
        taken = [press for press, time in zip(film.presses, pressed_at, strict=True) if film.time - time >= 18]
        return write(card(*STORY), "*", 40, 24 if taken[-1:] == [DOWN] else 8)

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


@pytest.mark.parametrize("labels", [("Yes", "No"), ("Play", "Options")])
def test_labels_anywhere_on_the_screen_make_a_page_a_choice(labels):
    film = turned_by_a(studio("It is a long way", "to the old mill.", picture=card(*labels)))
    assert ("Stopped at a choice" in read(film).summary, film.presses) == (True, [])


def test_a_page_whose_colour_changes_is_still_one_page():
    def scene(film):
        picture = card(*STORY)
        picture[(picture == INK).all(axis=2)] = 8 * (film.time // 12 % 8)
        return land() if A in film.presses else picture

    film = Film(scene)
    assert (read(film).transcript, film.presses.count(A)) == ((" ".join(STORY),), 1)


def test_a_text_that_down_scrolls_is_told_once():
    lines = *STORY, "He went to the sea", "and asked a whale", "for a home. It had", "none to give him."

    def scene(film):
        first = min(film.presses.count(DOWN), 3) - min(film.presses.count(UP), 1)
        return land() if A in film.presses else card(*lines[max(first, 0) :][:5])

    assert " ".join(read(Film(scene)).transcript) == " ".join(lines)


def test_a_few_words_with_no_box_are_a_page_where_one_has_just_been():
    assert read(turned_by_a(card("Mega Kitty!"), land())).transcript == ()
    film = turned_by_a(card(*STORY), card("Mega Kitty!"), land())
    assert (read(film).transcript[1:], film.presses.count(A)) == (("Mega Kitty!",), 2)


def test_a_sign_on_another_ground_is_not_part_of_a_page():
    picture = card(*STORY)
    picture[30:48, 4:76] = INK
    write(picture, "MESSAGES", 8, 35, PAPER)
    assert read(turned_by_a(picture, land())).transcript == (" ".join(STORY),)


def test_a_page_that_only_mentions_b_is_not_called_a_choice():
    film = turned_by_a(card("If you see a wolf,", "press B to run."), land())
    assert "reads on" not in film.vision(None, scale=1).look().hint
    assert read(film).summary.startswith("A was not pressed on this page")


def test_dots_stay_a_page_while_a_large_arrow_now_and_then_makes_them_look_like_a_picture():
    def scene(film):
        picture = ruled("...")
        picture[112 : 118 if film.time // 8 % 3 == 2 else 112, 44:60] = INK
        return land() if A in film.presses else picture

    film = Film(scene)
    assert (read(film).transcript, film.presses.count(A)) == (("...",), 1)


def story_with(*lines):
    """The lines stand far above the story, so they are no part of its page."""
    picture = card("", *STORY)
    for row, line in enumerate(lines):
        write(picture, line, 8, 4 + 12 * row)
    return picture


@pytest.mark.parametrize(
    "lines",
    [
        ["SELECT MODE"],
        ["Level select"],
        [">Long tale"],
        ["A: Hunt", "B: Fish"],
        ["Push Select to", "switch"],
        ["START to retry", "SELECT to leave"],
        ["A - Again B Back"],
        ["Z to play again"],
    ],
)
def test_a_story_on_a_menus_screen_gets_no_press_though_no_cursor_moves(lines):
    film = turned_by_a(story_with(*lines), land())
    assert (read(film).transcript, film.presses) == ((" ".join(STORY),), [])


@pytest.mark.parametrize("lines", [["Chapter One"], ["A: Next", "B: Back"], ["A: Jump", "B: Use"]])
def test_other_lines_above_a_story_leave_it_a_page(lines):
    film = turned_by_a(story_with(*lines), land())
    read(film)
    assert film.presses.count(A) == 1


def test_a_dialogue_box_in_front_of_a_menus_heading_is_turned():
    film = turned_by_a(studio("There is nothing", "to load yet.", picture=card("SELECT MODE")), land())
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


@pytest.mark.parametrize(("below", "presses"), [("", 1), ("Red road", 0)])
def test_a_typed_question_with_no_box_waits_if_anything_stands_below_it(below, presses):
    film = typed(lambda *lines: write(card(*lines), below, 80, 124), "Is it the way home?")
    read(film)
    assert film.presses.count(A) == presses


def test_a_frame_at_the_top_with_a_title_in_it_is_not_said_to_have_gone():
    picture = panel(card(), 0, 0, 160, 32)
    film = turned_by_a(write(write(picture, "BALLOON", 8, 8), "RACER", 8, 16))
    assert guess_page(pack(picture)).shape is Shape.PROSE
    outcome = read(film)
    assert (film.presses, outcome.transcript, outcome.summary[:7]) == ([], (), "No page")


def test_a_cursor_that_spins_through_many_shapes_is_found():
    def scene(film):
        picture, top = card(*STORY), 24 if film.presses[-1:] == [DOWN] else 8
        left = 40 + film.time // 4 % 8
        picture[top : top + 5, left] = INK
        return picture

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_a_screen_that_answers_each_tap_with_a_long_slide_is_a_choice():
    pressed_at = []

    def scene(film):
        pressed_at.extend([film.time] * (len(film.presses) - len(pressed_at)))
        picture, left = card(*STORY), sum(min(film.time - time, 60) // 2 for time in pressed_at[:4])
        picture[8:16, left : left + 8] = INK
        return picture

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_instructions_that_end_with_what_b_does_in_play_are_a_page():
    film = turned_by_a(card("If you see a wolf,", "press B to shoot."), land())
    read(film)
    assert film.presses.count(A) == 1


@pytest.mark.parametrize(
    ("line", "has_cursor", "presses"),
    [("No save found.", False, 1), ("No save found.", True, 0), ("Start anew?", False, 0)],
)
def test_a_message_typed_in_front_of_a_menu_is_turned_unless_the_menu_still_works(line, has_cursor, presses):
    def scene(film):
        top = 72 if has_cursor and film.presses[-1:] == [DOWN] else 60
        picture = write(card(" New game", " Continue"), "*", 4, top)
        return land() if A in film.presses else studio(line[: 2 + film.time // 3], picture=picture)

    film = Film(scene)
    read(film)
    assert film.presses.count(A) == presses


def test_a_page_has_gone_when_the_whole_screen_takes_its_letters_colour():
    film = turned_by_a(card(*STORY), np.full_like(card(), INK))
    assert read(film).summary.startswith("No further page")


def test_a_status_bar_that_comes_back_in_the_pages_box_gets_no_press():
    film = turned_by_a(studio("Use the stairs to", "go further down."), studio("HP 05", "x3 020"))
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


def test_a_page_whose_shades_go_one_after_the_other_has_gone():
    pressed_at = []

    def scene(film):
        pressed_at.extend([film.time] * (A in film.presses))
        picture = card(*STORY)
        is_ink = (picture == INK).all(axis=2)
        if pressed_at:
            picture[is_ink] = FRAME if film.time - pressed_at[0] < 16 else PAPER
        return picture

    assert read(Film(scene)).summary.startswith("No further page")


def test_a_whole_screen_that_right_and_left_swap_is_put_back():
    film = Film(lambda film: night() if film.presses[-1:] == [Button.RIGHT] else card("It is a fast car."))
    assert ("Stopped at a choice" in read(film).summary, film.presses[-1]) == (True, Button.LEFT)


def test_the_page_after_one_whose_time_ran_out_during_the_test_is_read():
    second = "He went to the sea", "and asked a whale", "for a new home."
    film = Film(lambda film: land() if A in film.presses else card(*(second if len(film.presses) > 3 else STORY)))
    assert (read(film).transcript, film.presses.count(A)) == ((" ".join(STORY), " ".join(second)), 1)


@pytest.mark.parametrize(
    ("lines", "is_menu"),
    [([">Long tale", " Short tale"], True), (["Load game", "New game"], True), ([">Push Start"], False)],
)
def test_a_menu_with_no_known_cursor_is_told_by_its_words(lines, is_menu):
    film = turned_by_a(card(*lines))
    assert (read(film).summary.startswith("Stopped at a choice"), film.presses) == (is_menu, [])


def test_a_blank_screen_is_called_so_and_a_is_not_suggested():
    outcome = read(turned_by_a(card()))
    assert ("The screen is blank." in outcome.summary, "waits for a picture" in outcome.hint) == (True, True)


def test_a_description_that_only_gains_words_at_a_direction_is_put_back():
    items = studio("A sharp star."), studio("A sharp star.", "It does great harm")
    film = Film(lambda film: items[film.presses[-1:] == [DOWN]])
    assert ("Stopped at a choice" in read(film).summary, film.presses) == (True, [DOWN, UP])
