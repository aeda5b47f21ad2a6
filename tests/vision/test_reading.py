"""Pages, tables and lines that are hard to read, on constructed frames."""

from dataclasses import replace

import pytest

from linkcable.console.layout import BoxKind, MessageBox, Rect
from linkcable.console.lettering.glyphs import Typeface
from linkcable.console.lettering.lines import find_lines
from linkcable.console.screens import Table
from linkcable.vision.pixels import pack
from linkcable.vision.text.readers import GlyphReader
from tests.vision.film import FRAME, INK, PAPER, field, menu, page, panel, write
from tests.vision.sketches import GREY, LAYOUT, RED, blank, packed


def told(layout, *pictures):
    reader = GlyphReader(layout)
    transcript = reader.new_transcript()
    for pixels in map(pack, pictures):
        transcript.see(pixels, reader.page(pixels))
    transcript.tell_open_page()
    return transcript.take()


def test_a_table_of_figures_is_told_once_after_its_message():
    table = write(write(panel(page("Grew!"), 120, 8, 232, 64), "POWER 12", 128, 20), "SPEED 34", 128, 36)
    layout = replace(LAYOUT, tables=(Table(Rect(124, 12, 228, 60), "^POWER"),))
    assert told(layout, page("Grew!"), *[table] * 4, field(), field()).messages == ["Grew!", "POWER 12, SPEED 34"]


@pytest.mark.parametrize(("left", "banners"), [(32, ["HARBOUR"]), (12, [])])
def test_a_banner_that_passes_is_kept_and_other_text_in_its_place_is_not(left, banners):
    banner = write(panel(field(), 0, 0, 120, 24), "HARBOUR", left, 8)
    top = 8 + Typeface(LAYOUT.fonts[0]).top
    layout = replace(LAYOUT, tables=(Table(Rect(4, top, 116, 20), ".", centres=(60,)),))
    assert told(layout, field(), banner, banner, banner, field()).banners == banners


def test_a_box_that_shakes_tells_its_message_once_and_one_that_is_typed_again_twice():
    hit, shaken = page("Hit!"), [field()] * 3
    assert told(LAYOUT, hit, *shaken, hit, hit).messages == ["Hit!"]
    assert told(LAYOUT, hit, *shaken, page("H"), hit).messages == ["Hit!", "Hit!"]


def test_a_line_that_a_shake_has_pushed_off_the_tiles_is_not_read():
    layout = replace(LAYOUT, fonts=(replace(LAYOUT.fonts[0], is_tiled=True),))
    pushed = write(page(), "nemy", 13, LAYOUT.boxes[0].lines[0])
    assert told(layout, page("Enemy"), pushed, page("Enemy")).messages == ["Enemy"]


def test_a_page_that_is_half_redrawn_is_not_told():
    pages = page("Old top", "old foot"), page("New", "old foot"), page("New top", "new foot")
    assert told(LAYOUT, *pages).messages == ["Old top old foot", "New top new foot"]


@pytest.mark.parametrize(
    "holed", [("What? NEWT", "is evolvi g!"), ("  at? NEWT", "is evolving!"), ("What? NE", "is evolving!")]
)
def test_letters_that_a_sparkle_covers_make_no_new_page(holed):
    whole, holed = [page("What? NEWT", "is evolving!")] * 2, [page(*holed)] * 2
    for pages in (whole + holed + whole, holed + whole, whole + holed):
        assert told(LAYOUT, *pages).messages == ["What? NEWT is evolving!"]


def test_a_page_that_differs_by_a_figure_is_a_new_one():
    texts = ["Heals by 200.", "Heals by 20.", "Heals by 200."]
    assert told(LAYOUT, *map(page, texts)).messages == texts


def test_a_box_is_known_by_a_frame_with_no_straight_line():
    box = replace(LAYOUT.boxes[0], edges=(), rims=(Rect(8, 112, 232, 120),))
    bare = write(blank(), "Hello", 16, box.lines[0])
    framed = bare.copy()
    framed[114, ::2] = framed[116, 1::2] = INK
    assert [told(replace(LAYOUT, boxes=(box,)), picture).messages for picture in (framed, bare)] == [["Hello"], []]


def test_braille_is_copied_dot_for_dot():
    picture = blank()
    for left, raised in ((40, {0}), (56, {0, 1}), (88, {0, 3})):
        for dot in range(6):
            picture[60 + 6 * (dot % 3) :][:3, left + 6 * (dot // 3) :][:, :3] = INK if dot in raised else GREY
    box = MessageBox(Rect(0, 8, 240, 152), (), kind=BoxKind.TALK, braille=tuple(map(packed, (PAPER, INK, GREY))))
    assert told(replace(LAYOUT, boxes=(box,)), picture).messages == ["(braille, not translated) ⠁⠃ ⠉"]


def test_a_screen_that_changed_in_part_reads_as_it_does_afresh():
    first = menu(write(panel(field(), 0, 120, 120, 150), "WALLET 250", 8, 130), "▶AXE x12", " SAW x34")
    second = menu(first.copy(), " AXE x12", "▶OAR x56")
    reader = GlyphReader(LAYOUT)
    reader.screen(pack(first))
    assert reader.screen(pack(second)) == GlyphReader(LAYOUT).screen(pack(second))
    assert str(reader.screen(pack(second)).menu) == "AXE ×12 | ▶OAR ×56"


def test_a_font_of_tiles_is_read_in_any_colour_and_a_frame_between_two_words_parts_them():
    picture = write(write(write(blank(), "SAW", 8, 16), "x12", 48, 24, RED), "TO BE", 8, 48)
    picture = write(picture, "OR", 56, 48)
    picture[48:56, 51] = FRAME
    face = Typeface(replace(LAYOUT.fonts[0], is_tiled=True))
    assert [line.text for line in find_lines(pack(picture), [face])] == ["SAW", "×12", "TO BE", "OR"]
