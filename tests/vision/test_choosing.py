"""Choices by label, reading on after a press, fog and the dark, on constructed frames."""

from dataclasses import replace

import numpy as np
import pytest

from linkcable.console.buttons import Button
from linkcable.console.layout import Rect, Target
from linkcable.console.screens import Listing, Mark, Screen
from linkcable.errors import WrongCall
from tests.vision.film import APPEARANCE, Film, field, menu, page, panel, write

GOODS = [f"{name} 7" for name in ("AXE", "BAG", "CUP", "DYE", "EGG", "FAN", "GEM", "HAT")]
ORANGE = (248, 112, 48)


def before_a(film):
    return film.presses[: film.presses.index(Button.A)] if Button.A in film.presses else film.presses


def test_read_goes_on_through_the_text_that_a_press_opens():
    def scene(film):
        return [field(), page("Hello▼"), page("Well?▼"), menu(field(), "▶YES", " NO")][len(film.presses)]

    film = Film(scene)
    reply = film.vision().raw_input("A", read=True)
    assert (reply.transcript, reply.summary, len(film.presses)) == (("Hello", "Well?"), "Stopped at a choice.", 3)
    film = Film(scene)
    assert (film.vision().raw_input("A").view, len(film.presses)) == ("Text box: Hello", 1)


def test_choose_first_reads_up_to_its_menu():
    film = Film(lambda film: [page("Well?▼"), menu(field(), "▶YES", " NO"), field()][len(film.presses)])
    reply = film.vision().process_dialogue("YES")
    assert reply.transcript == ("Well?",) and reply.summary.startswith("Chose YES")


def test_a_numbered_row_is_one_label_and_no_press_goes_sideways():
    def scene(film):
        rows = [" No06 TOXIC", " No13 HAIL"]
        at = before_a(film).count(Button.DOWN)
        return field() if Button.A in film.presses else menu(field(), *rows[:at], "▶" + rows[at][1:], *rows[at + 1 :])

    film = Film(scene)
    assert film.vision().process_dialogue("hail").summary.startswith("Chose No13 HAIL")
    assert film.presses == [Button.DOWN, Button.A]


def test_an_unknown_label_is_not_answered_with_another():
    with pytest.raises(WrongCall) as error:
        Film(lambda _: menu(field(), "▶BUY", " SELL")).vision().process_dialogue("POTION")
    assert "BUY" not in str(error.value)


@pytest.fixture
def shop():
    """Five rows show of eight. The demo's font has no sign for a count, so one of its letters stands in."""
    font = APPEARANCE.fonts[0]
    glyphs = tuple(replace(glyph, text="×") if glyph.text == "x" else glyph for glyph in font.glyphs)

    def scene(film):
        film.at = top = 0
        for press in [Button.DOWN, *before_a(film)]:
            film.at = min(max(film.at + (1 if press is Button.DOWN else -1), 0), len(GOODS) - 1)
            top = min(max(top, film.at - 4), film.at)
        rows = [("▶" if at == film.at else " ") + GOODS[at].replace(" ", " x") for at in range(top, top + 5)]
        return field() if Button.A in film.presses else menu(field(), *rows)

    film = Film(scene)
    return film, film.vision(replace(APPEARANCE, fonts=(replace(font, glyphs=glyphs),)))


def test_a_label_out_of_view_is_scrolled_to(shop):
    film, vision = shop
    assert vision.process_dialogue("HAT").summary.startswith("Chose HAT") and film.at == 7


def test_a_failed_search_puts_the_cursor_back(shop):
    film, vision = shop
    assert vision.process_dialogue("OAR").summary.startswith('"OAR" is not in this menu')
    assert film.at == 1 and Button.A not in film.presses


def test_the_party_is_listed_in_its_own_order_and_chosen_by_name():
    areas = (Rect(8, 40, 104, 72), Rect(112, 8, 232, 40), Rect(112, 48, 232, 80))
    layout = replace(
        APPEARANCE, screens=(Screen((), Listing((*areas, Rect(160, 128, 240, 160)), Mark.COLOUR, colour=0x7DC6)),)
    )

    def scene(film):
        picture = np.zeros((160, 240, 3), np.uint8)
        for at, (area, name) in enumerate(zip(areas, ("FIRST", "SECOND", "THIRD"), strict=True)):
            write(panel(picture, area.left, area.top, area.right, area.bottom), name, area.left + 8, area.top + 12)
            if at == before_a(film).count(Button.DOWN):
                picture[area.top : area.top + 2, area.left : area.right] = ORANGE
        return field() if Button.A in film.presses else write(panel(picture, 160, 128, 240, 160), "CANCEL", 168, 140)

    film = Film(scene)
    vision = film.vision(layout)
    assert vision.look().view == "Choice: ▶FIRST | SECOND | THIRD | CANCEL"
    assert vision.process_dialogue("third").summary.startswith("Chose THIRD")
    assert film.presses == [Button.DOWN, Button.DOWN, Button.A]


def test_the_one_who_blinks_is_the_target_and_one_who_is_only_tinted_is_not():
    names = ("MOTH", "NEWT", "CRAB")
    targets = [
        Target(Rect(80 * at, 40, 80 * at + 32, 72), Rect(80 * at, 0, 80 * at + 80, 32), at == 2) for at in range(3)
    ]

    def scene(film):
        picture, is_aiming = np.full((160, 240, 3), 200, np.uint8), film.presses.count(Button.A) == 1
        for at, (target, name) in enumerate(zip(targets, names, strict=True)):
            write(panel(picture, 80 * at, 0, 80 * at + 72, 32), name, 80 * at + 8, 12)
            if not (is_aiming and at == film.presses.count(Button.RIGHT) and film.time // 8 % 2):
                tint = 64 * (not film.presses and at == 1 and film.time // 8 % 2)
                stripes = [(160, tint, 32 * (column % 4)) for column in range(24)]
                picture[44 + film.time // 8 % 2 :][:24, target.sprite.left :][:, :24] = stripes
        return field() if film.presses.count(Button.A) == 2 else menu(picture, "▶JAB", " STARE", top=100)

    film = Film(scene)
    vision = film.vision(replace(APPEARANCE, targets=tuple(targets)))
    assert vision.screenshot().view.endswith("Choice: ▶JAB | STARE")
    assert vision.process_dialogue("JAB").view.endswith("Choice: ▶MOTH | NEWT | your CRAB")
    vision.forget()  # As a resume does.
    assert vision.process_dialogue("NEWT").summary.startswith("Chose NEWT")
    assert film.presses == [Button.A, Button.RIGHT, Button.A]


def test_the_last_page_is_closed_in_drifting_fog():
    def scene(film):
        picture = field() if film.presses else page("Gone")
        picture[:64] = np.roll(field()[:64], film.time // 4, axis=1)
        return picture

    film = Film(scene)
    reply = film.vision().process_dialogue()
    assert (reply.transcript, reply.summary, film.presses) == (("Gone",), "The text has ended.", [Button.A])


def test_what_is_left_of_an_interrupted_leg_can_be_sent_again():
    def scene(film):
        picture = field(x=min(film.time, 32))
        picture[112:] = page("Hey!")[112:] if film.time > 40 else picture[112:]
        return picture

    assert Film(scene).vision().walk("right 5, up 2").summary.endswith("Not walked: right 3, up 2.")
