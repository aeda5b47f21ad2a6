from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from linkcable.console.buttons import Button
from linkcable.console.screens import Paint, Rect, Table
from linkcable.errors import WrongCall
from tests.vision.film import INK, PAPER, Film, field, in_turn, menu, page, panel, write
from tests.vision.sketches import GREY, LAYOUT, blank, packed


def turned_by_a(*pictures):
    return Film(lambda film: pictures[min(film.presses.count(Button.A), len(pictures) - 1)])


def battle_menu(film):
    """Four labels in two columns."""
    row = column = 0
    for press in film.presses:
        if press is Button.A:
            return page(f"Took {row} {column}") if film.presses.count(Button.A) == 1 else field()
        row = {Button.DOWN: 1, Button.UP: 0}.get(press, row)
        column = {Button.RIGHT: 1, Button.LEFT: 0}.get(press, column)
    rows = [list(" FIGHT PKMN"), list(" ITEM  RUN")]
    rows[row][6 * column] = "▶"
    return menu(field(), *map("".join, rows))


@given(st.lists(st.text("ABCXYZabcgjlqI123789.,!?-'", min_size=1, max_size=7), min_size=1, max_size=3))
def test_any_words_in_the_font_are_read_exactly(words):
    assert in_turn(page(" ".join(words))).vision(scale=1, grid=False).look().view == f"Text box: {' '.join(words)}"


def test_a_line_that_scrolls_up_is_told_once():
    frames = [page("one", "two"), page("one", "two", raised=4), page("two"), page("two", "three"), field()]
    assert in_turn(*frames).vision().screenshot().transcript == ("one two three",)


def test_a_page_that_repeats_is_told_each_time():
    frames = [page("Hit!"), page("H"), page("Hit!"), field()]
    assert in_turn(*frames).vision().screenshot().transcript == ("Hit!", "Hit!")


def test_the_last_page_is_closed_with_one_press_and_no_more():
    film = turned_by_a(page("First▼"), page("Last"), field(), page("Again"))
    assert film.vision().process_dialogue().transcript == ("First", "Last")
    assert film.presses == [Button.A] * 2


def test_a_pause_in_a_cutscene_is_not_the_end():
    def cutscene(film):
        return [page("Wait"), field() if film.time < 120 else page("More"), field()][len(film.presses)]

    assert Film(cutscene).vision().process_dialogue().transcript == ("Wait", "More")


def test_somebody_running_in_circles_is_not_the_end():
    def chase(film):
        running = field()
        running[16:32, 16 + film.time % 32 :][:, :16] = 0
        return [page("Help"), running if film.time < 280 else page("More"), field()][len(film.presses)]

    assert Film(chase).vision().process_dialogue().transcript == ("Help", "More")


def test_a_menu_that_opens_late_is_not_answered():
    film = in_turn(page("Sure?"), menu(page("Sure?"), " YES", "▶NO"), frames=24)
    outcome = film.vision().process_dialogue()
    assert (outcome.transcript, outcome.view, film.presses) == (("Sure?",), "Choice: YES | ▶NO", [])


def test_a_page_that_ignores_a_is_given_up():
    film = in_turn(page("Stuck"))
    assert "doesn't react" in film.vision().process_dialogue().summary
    assert len(film.presses) <= 5


def test_a_question_about_something_else_on_the_screen_is_left_alone():
    film = in_turn(write(panel(page("How many?"), 120, 72, 232, 104), "IN BAG 3", 136, 84))
    assert "not pressed" in film.vision().process_dialogue().summary
    assert film.presses == []


def test_text_outside_a_known_box_is_shown_but_not_pressed_on():
    film = in_turn(write(panel(field(player=False), 16, 16, 200, 48), "NEW GAME", 32, 28))
    outcome = film.vision().process_dialogue()
    assert (outcome.view, film.presses) == ("On screen: NEW GAME", [])
    assert "raw_input" in outcome.hint


def test_labels_in_two_columns_are_told_apart_though_one_space_divides_them():
    assert Film(battle_menu).vision().look().view == "Choice: ▶FIGHT | PKMN | ITEM | RUN"


@pytest.mark.parametrize(("label", "place"), [("fight", "0 0"), ("Pokémon", "0 1"), ("it", "1 0"), (" RUN! ", "1 1")])
def test_a_label_is_chosen_by_its_name_however_it_is_typed(label, place):
    assert Film(battle_menu).vision().process_dialogue(label).transcript == (f"Took {place}",)


def test_labels_for_several_menus_are_chosen_in_one_call():
    film = turned_by_a(menu(field(), "▶FIGHT", " RUN"), menu(field(), "▶BITE", " GROWL"), page("Bit!"), field())
    assert film.vision().process_dialogue("fight, bite").transcript == ("Bit!",)


def test_a_later_label_that_is_not_on_offer_leaves_its_menu_open():
    film = turned_by_a(menu(field(), "▶FIGHT", " RUN"), menu(field(), "▶BITE", " GROWL"), page("Bit!"))
    outcome = film.vision().process_dialogue("fight, fly")
    assert '"fly" was not on offer' in outcome.summary
    assert (outcome.view, film.presses) == ("Choice: ▶BITE | GROWL", [Button.A])


def test_a_narrower_window_is_not_taken_for_the_message_box():
    picture = page()
    picture[120:152, :20] = picture[120:152, 220:] = (0, 96, 200)
    film = in_turn(write(picture, "Pick one of the balls!", 24, 128))
    assert "nothing was pressed" in film.vision().process_dialogue().summary
    assert film.presses == []


def test_a_pale_cursor_belongs_to_a_list_that_waits_behind_the_menu():
    behind = menu(field(), "▶AB", left=8, colour=(200, 200, 200))
    assert in_turn(menu(behind, "▶USE", " TOSS")).vision().look().view.endswith("Choice: ▶USE | TOSS")


@pytest.mark.parametrize(
    ("frame", "label", "problem"),
    [
        (menu(field(), "▶YES", " NO"), "maybe", "no label"),
        (menu(field(), "▶YES", " NO"), "?", "no label"),
        (menu(field(), "▶SAVE", " SELL"), "s", "several"),
        (menu(field(), "▶BITE", " GROWL"), "fight, growl", 'has "growl"'),
        (field(), "yes", "No menu"),
    ],
)
def test_a_wrong_choice_presses_nothing(frame, label, problem):
    film = in_turn(frame)
    with pytest.raises(WrongCall, match=problem):
        film.vision().process_dialogue(label)
    assert film.presses == []


def test_a_is_not_pressed_when_the_cursor_will_not_move():
    film = in_turn(menu(field(), "▶YES", " NO"))
    assert "A was not pressed" in film.vision().process_dialogue("no").summary
    assert film.presses == [Button.DOWN]


def test_reading_ends_on_a_screen_that_rests_again_and_again_but_never_for_long():
    film = Film(lambda film: field(film.time // 150 % 200, player=False))
    summary = film.vision(should_stop=lambda: film.time > 10_000).process_dialogue().summary
    assert "No text box" in summary
    assert film.time < 2_000


def test_a_film_that_never_ends_is_met_with_a_hint_to_skip_it():
    reply = Film(lambda film: field(film.time % 200, film.time // 200, player=False)).vision().process_dialogue()
    assert reply.hint.startswith('If the picture is a title or a film, raw_input("START:90")')


def test_pages_that_fill_the_screen_are_read_once_they_have_faded_in():
    def sheet(text, colour=INK):
        return write(write(blank(), "NEXT", 200, 4), text, 8, 60, colour)

    def scene(film):
        turned, age = film.presses.count(Button.A), film.time - pressed_at.setdefault(len(film.presses), film.time)
        text = ("Walk with the pad.", "Talk with A.", "")[min(turned, 2)]
        return field() if not text else sheet(text[::2], GREY) if turned and age < 24 else sheet(text)

    pressed_at = {}
    lit = Paint(Rect(0, 24, 240, 160), packed(INK), 50), Paint(Rect(0, 150, 240, 151), packed(PAPER))
    film = Film(scene)
    reply = film.vision(replace(LAYOUT, sheets=(Table(Rect(0, 0, 240, 160), "^NEXT ", lit),))).process_dialogue()
    assert (reply.transcript, film.presses) == (("Walk with the pad.", "Talk with A."), [Button.A] * 2)
