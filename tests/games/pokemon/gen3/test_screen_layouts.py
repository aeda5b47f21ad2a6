"""The layouts of Emerald and FireRed, on constructed frames in the demo's font."""

from dataclasses import replace

import numpy as np
import pytest

from linkcable.console.screens import Listing, Mark, Paint, Rect
from linkcable.games.pokemon.gen3 import layout
from linkcable.games.pokemon.gen3.screen_layouts import HOENN_SCREENS, KANTO_SCREENS
from linkcable.vision.pixels import pack
from linkcable.vision.text.readers import GlyphReader
from tests.vision.film import menu, write
from tests.vision.sketches import LAYOUT, blank

_ONE_LABEL = [
    screen
    for screen in (*HOENN_SCREENS, *KANTO_SCREENS)
    if isinstance(screen.menu, Listing) and screen.menu.mark is Mark.ALONE
]


def paint(picture, *signs):
    for sign in signs:
        picture[sign.area.slices] = [(sign.colour >> shift & 31) << 3 for shift in (10, 5, 0)]
    return picture


@pytest.mark.parametrize("screen", _ONE_LABEL)
def test_words_on_a_ground_of_one_colour_are_no_menu(screen):
    """The credits have the green of the starter's bag."""
    row = screen.menu.rows[0]
    for sign in (sign for sign in screen.signs if isinstance(sign, Paint)):
        credit = paint(blank(), replace(sign, area=Rect(0, 0, 240, 160)))
        write(credit, "STAFF", row.left + 8, row.top + 4, (255, 255, 255))
        seen = GlyphReader(replace(LAYOUT, screens=(screen,))).screen(pack(credit))
        assert (seen.menu, [caption.text for caption in seen.captions]) == (None, ["STAFF"])


@pytest.mark.parametrize(("heading", "is_menu"), [("TABLE OF CONTENTS", False), ("SEARCH", False), ("SHOP", True)])
def test_the_lists_of_kantos_pokedex_are_left_to_the_pad(heading, is_menu):
    picture = menu(write(blank(), heading, 8, 4), "▶NUMBERS", " HABITATS", top=40)
    assert bool(GlyphReader(replace(LAYOUT, screens=KANTO_SCREENS)).screen(pack(picture)).menu) is is_menu


@pytest.mark.parametrize("has_tabs", [False, True])
def test_hoenns_pokedex_entry_is_a_page_only_after_a_catch(has_tabs):
    boxes = layout._EMERALD.boxes
    picture = paint(np.full_like(blank(), 255), *boxes[-1].signs)
    write(picture, "It hums at dusk.", 16, boxes[-1].lines[0])
    if has_tabs:
        paint(picture, Paint(Rect(8, 2, 60, 14), 0x2200))
    page = GlyphReader(replace(LAYOUT, boxes=boxes)).page(pack(picture))
    assert (page and page.text) == (None if has_tabs else "It hums at dusk.")
