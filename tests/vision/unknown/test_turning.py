"""`process_dialogue` in an unknown game, on constructed Game Boy screens."""

import numpy as np
import pytest

from linkcable.console.buttons import Button
from tests.vision.film import FRAME, INK, PAPER, Film, opened, panel, write
from tests.vision.unknown.screens import band, card, inverted, land, night, read, studio, turned_by_a

A = Button.A


@pytest.mark.parametrize(
    "draw",
    [
        studio,
        inverted,
        lambda *lines: studio(*lines, portrait=True),
        lambda *lines: band(*(f" {line}" for line in lines)),
    ],
    ids=["framed", "inverted", "portrait", "plain band"],
)
def test_each_page_gets_one_press_and_the_reply_counts_them(draw):
    film = turned_by_a(draw("Good morning,", "my old friend."), draw("It is late.", "We must go."), land())
    outcome = read(film)
    assert (film.presses.count(A), len(set(outcome.transcript)), len(outcome.transcript)) == (2, 2, 2)
    assert "A*2" in outcome.summary
    assert f"Ran {film.time} frames." in outcome.summary
    assert "has ended" not in outcome.summary


def test_a_page_is_not_pressed_on_while_it_is_typed_though_the_view_never_rests():
    text, pressed_at = "Slowly it comes", []

    def scene(film):
        pressed_at.extend([film.time] * (len(film.presses) - len(pressed_at)))
        view = land(film.time // 4 % 200)
        return view if film.presses else studio(text[: 2 + film.time // 12], picture=view)

    assert len(read(Film(scene)).transcript) == 1
    assert len(pressed_at) == 1
    assert pressed_at[0] > 12 * len(text)


def test_a_paragraph_with_no_box_is_a_page():
    film = turned_by_a(card("Long ago there was", "a king who had no", "castle of his own."), land())
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


def test_an_arrow_that_blinks_between_the_text_and_a_rule_does_not_restart_the_page():
    def scene(film):
        picture = card("Long ago there was", "a king who had no", "castle of his own,", "so he built one.")
        picture[108:110, 2:] = INK
        if film.time // 16 % 2:
            picture[100:108, 140:144] = INK
        return land() if A in film.presses else picture

    film = Film(scene)
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


def empty_inventory():
    picture = panel(land(), 16, 56, 144, 104)
    picture[66:96:8, 40:64:8] = INK
    return write(picture, "*", 24, 64)


NOT_PAGES = {
    "keyboard": band(" Q W E R T Y U I O", " A S D F G H J K L"),
    "status bar": studio("HP 12      LIVES 3", "SCORE        00120"),
    "title": card("", "", "", "", "    PRESS START"),
    "framed title": write(write(panel(land(), 8, 16, 152, 56), "Trick or Treats", 20, 24), "The Game", 48, 38),
    "heading": write(np.vstack([card()[:26], land()[26:]]), "select a player", 8, 8),
    "empty inventory": empty_inventory(),
    "menu": studio("*Take it easy", " Make it hard"),
    "menu on its last line": studio(" Take it easy", "*Make it hard"),
    "menu at the side": studio("*Items", " Party", " Save", left=80),
    "credits": card("Made by", "Ann Example", "Music by", "Bo Sample"),
    "small print": write(land() // 3, "By us. It is ours.", 4, 134, PAPER),
    "triangle": studio("Go on?", "▶Yes", " No"),
}


@pytest.mark.parametrize("name", NOT_PAGES)
def test_nothing_is_pressed_on(name):
    film = turned_by_a(NOT_PAGES[name])
    assert "nothing was pressed" in read(film).summary.lower()
    assert (film.presses, film.time <= 60) == ([], True)


def test_a_game_in_play_loses_under_a_second_and_is_told_so():
    film = Film(lambda film: write(land(film.time // 4), f"TIME {film.time // 20}", 8, 136))
    summary = read(film).summary
    assert f"Ran {film.time} frames." in summary
    assert film.time < 60


@pytest.mark.parametrize(("start", "forward", "back"), [(0, "DOWN", "UP"), (1, "DOWN", "UP"), (0, "RIGHT", "LEFT")])
def test_a_menu_that_looks_like_prose_is_found_by_its_cursor_which_is_put_back(start, forward, back):
    def row(film):
        at = start
        for press in film.presses:
            at = {forward: 1, back: 0}.get(press.name, at)
        return at

    def scene(film):
        picture = panel(land(), 4, 60, 156, 100)
        for at, label in enumerate(("Open the door", "Leave it shut")):
            write(picture, label, 12, 68 + 12 * at, FRAME if at == row(film) else INK)
        return picture

    film = Film(scene)
    outcome = read(film)
    assert ("Stopped at a choice" in outcome.summary, forward in outcome.summary) == (True, True)
    assert (A in film.presses, row(film)) == (False, start)


def test_a_mark_that_happens_to_stir_with_the_taps_is_no_cursor():
    def scene(film):
        stirs_at.extend([film.time] * (len(film.presses) - len(stirs_at)))
        idle = film.time - stirs_at[-1] if stirs_at else 0
        is_up = len(film.presses) % 2 if idle < 100 else film.time // 20 % 2
        return (
            land()
            if A in film.presses
            else write(card("Long ago there was", "a king who had no", "castle."), "*", 140, 120 + 4 * is_up)
        )

    stirs_at = []
    film = Film(scene)
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


@pytest.mark.parametrize("has_cursor", [False, True])
def test_centred_lines_with_the_shape_of_a_menu_are_tested_for_a_cursor(has_cursor):
    def scene(film):
        picture = land()
        picture[104:] = PAPER
        at = int(has_cursor and film.presses[-1:] == [Button.DOWN])
        write(write(picture, "any years ago", 16, 112), "in a village", 16, 120)
        return land() if A in film.presses else write(picture, "M", 8, 112 + 8 * at)

    film = Film(scene)
    outcome = read(film)
    assert (film.presses.count(A), "Stopped at a choice" in outcome.summary) == (int(not has_cursor), has_cursor)


def test_a_page_that_goes_by_itself_is_told_and_said_to_have_gone():
    film = Film(lambda film: studio("Good morning,", "my old friend.") if film.time < 24 else land())
    outcome = read(film)
    assert (len(outcome.transcript), film.presses) == (1, [])
    assert outcome.summary.startswith("The text went by itself; nothing was pressed.")


def test_a_box_that_describes_what_a_cursor_is_on_is_no_page():
    def scene(film):
        is_moved = film.presses[-1:] == [Button.RIGHT]
        return write(studio("A sharp star.", "It does harm.", picture=card()), "*", 60 if is_moved else 20, 20)

    film = Film(scene)
    assert ("Stopped at a choice" in read(film).summary, A in film.presses) == (True, False)


def test_a_press_that_turns_no_page_is_the_last():
    film = turned_by_a(studio("Nothing happens", "when you press."))
    assert "didn't react" in read(film).summary
    assert film.presses.count(A) == 1


def test_pages_that_come_round_are_told_once():
    pages = studio("Round and", "round it goes."), studio("And then it", "starts again.")
    film = Film(lambda film: pages[film.presses.count(A) % 2])
    outcome = read(film)
    assert ("came round" in outcome.summary, len(outcome.transcript), film.presses.count(A)) == (True, 2, 2)


def test_a_label_of_a_studio_menu_is_listed_and_can_be_chosen():
    menus = NOT_PAGES["menu"], NOT_PAGES["menu on its last line"]
    film = Film(lambda film: land() if A in film.presses else menus[Button.DOWN in film.presses])
    first, second = read(film).view.removeprefix("Choice: ").split(" | ")
    assert first.startswith("▶")
    assert "Pressed DOWN A." in read(film, second).summary


def test_the_grid_stays_off_boxes_and_menus():
    def lines(picture):
        shown = opened(turned_by_a(picture).vision(None, scale=1).look().pictures[0])[-144:]
        return (shown == (255, 0, 255)).all(axis=2).any(axis=1)

    on_a_page = lines(studio("Good morning,", "my old friend."))
    assert (on_a_page[:112].all(), on_a_page[112:].any(), lines(NOT_PAGES["menu"]).any()) == (True, False, False)


def test_a_triangle_that_points_at_no_writing_is_no_cursor():
    assert not turned_by_a(write(card(), "▶", 40, 40)).vision(None, scale=1).look().view


def test_typed_words_are_a_page_on_any_ground():
    def scene(film):
        return night() if A in film.presses else write(night(), "Who goes there"[: film.time // 3], 20, 60, PAPER)

    film = Film(scene)
    assert (len(read(film).transcript), film.presses.count(A)) == (1, 1)


def test_every_paragraph_of_a_card_is_read():
    lines = "Long ago there was", "a king who had no", "castle of his own.", "", "He built one."
    assert read(turned_by_a(card(*lines), land())).transcript == (" ".join(filter(None, lines)),)


def test_a_score_that_has_stopped_counting_is_not_typed_text():
    film = Film(lambda film: write(night(), f"{min(film.time, 40) * 3_571 + 123_456_000}", 20, 60, PAPER))
    vision = film.vision(None, scale=1)
    vision.raw_input("W60")
    vision.process_dialogue()
    assert film.presses == []


KANJI = [
    [[column == "#" for column in row] for row in glyph.split()]
    for glyph in (
        "####### #..#..# #..#..# ####### #..#..# #..#..# #######",
        "...#... ####### ...#... ..###.. .#.#.#. #..#..# ...#...",
        "...#... ####### #..#..# #..#..# ####### ...#... ...#...",
        ".#.#... .###### #..#... .#####. ...#... ...#... #######",
        "####### ...#... ####### ...#... ..#.#.. .#...#. #.....#",
    )
]


def test_a_page_in_another_script_comes_as_a_picture():
    picture = studio("", "")
    for index in range(22):
        top, left = 120 + index // 13 * 8, 8 + index % 13 * 8
        picture[top : top + 7, left : left + 7][np.array(KANJI[index * index % 7 % 5])] = INK
    outcome = read(turned_by_a(picture, land()))
    assert (len(outcome.pictures), "has the pages" in outcome.summary, outcome.transcript) == (2, True, ())


def test_a_box_that_flickers_is_told_once():
    def scene(film):
        picture = studio("Good morning,", "my old friend.")
        picture[132 + film.time // 48 % 2, 148] = INK
        return land() if film.time // 24 % 2 else picture

    assert len(read(Film(scene)).transcript) == 1


def test_a_titles_menu_is_not_given_as_a_text_box():
    outcome = read(turned_by_a(card("New game", "Continue", "Options")))
    assert (outcome.transcript, outcome.view) == ((), "")


def test_a_page_arrow_beside_a_word_is_no_letter():
    picture = studio("Good morning,", "my old friend")
    for row in range(4):
        picture[130 + row, 112 + row : 119 - row] = INK
    assert read(turned_by_a(picture, land())).transcript == ("Good morning, my old friend",)


def test_a_short_page_may_come_twice_in_a_talk():
    lines = "Where am I now?", "Hmm...", "That did hurt.", "Hmm...", "I must get out."
    film = turned_by_a(*map(studio, lines), land())
    assert (read(film).transcript, film.presses.count(A)) == (lines, 5)


def test_short_pages_that_go_round_are_stopped():
    lines = "It is so late.", "Go home.", "No way."
    film = Film(lambda film: studio(lines[film.presses.count(A) and 2 - film.presses.count(A) % 2]))
    assert ("came round" in read(film).summary, film.presses.count(A)) == (True, 4)


def test_a_last_line_that_scrolls_up_alone_is_told_once():
    film = turned_by_a(studio("The sun has long", "since set."), studio("since set."), land())
    assert (read(film).transcript, film.presses.count(A)) == (("The sun has long since set.",), 2)


def test_no_short_page_is_lost_when_it_takes_anothers_place_at_once():
    lines = "It is so late.", "Go home.", "No way.", "Go on.", "No.", "Oh no."
    assert read(turned_by_a(*map(studio, lines), land())).transcript == lines


def test_a_talk_that_begins_with_dots_may_have_them_again():
    lines = "...", "That did hurt.", "...", "I must get out."
    assert read(turned_by_a(*map(studio, lines), land())).transcript == lines
