"""The screens that a layout describes, on constructed frames: bags, quantities, boards, keyboards and panels."""

from dataclasses import replace

import pytest

from linkcable.console.buttons import Button
from linkcable.console.layout import Rect, Target
from linkcable.console.screens import Board, Cell, Fighter, Keyboard, Keys, Listing, Mark, Paint, Screen, Words
from linkcable.errors import WrongCall
from tests.vision.film import FRAME, INK, PAPER, Film, field, in_turn, menu, page, panel, write
from tests.vision.sketches import GREEN, GREY, LAYOUT, RED, blank, packed

STEPS = {Button.DOWN: (0, 1), Button.UP: (0, -1), Button.RIGHT: (1, 0), Button.LEFT: (-1, 0)}


def clamp(value, least, most):
    return min(max(value, least), most)


class Toy(Film):
    """A screen that takes each press once, and gives way to the map when `is_done`."""

    is_done = False

    def __init__(self):
        super().__init__(lambda _: field() if self.is_done else self.draw())

    def run(self, frames, buttons=Button.NONE, *, draw=False):
        if buttons & ~self.held and not self.is_done:
            self.press(buttons)
        super().run(frames, buttons)

    def eyes(self):
        return self.vision(replace(LAYOUT, **self.layout))


class Bag(Toy):
    """Three rows show. The box describes the selection, and each pocket keeps its own cursor."""

    POCKETS = (("TOOLS", ("ROPE LADDER", "AXE", "NOTE", "SAW", "ROPE")), ("FOOD", ("EGG", "HAM", "PIE", "PEAR")))

    def __init__(self):
        super().__init__()
        self.pocket, self.cursors = 0, [1, 1]
        rows = Listing(Rect(104, 12, 240, 28).stacked(3), cursor_left=104, scrolls=True, pockets=("TOOLS", "FOOD"))
        dots = [Paint(Rect(8 * at, 0, 8 * at + 4, 4), packed(RED)) for at in range(2)]
        self.layout = {
            "screens": [
                Screen((dot,), replace(rows, pocket=name)) for dot, name in zip(dots, rows.pockets, strict=True)
            ]
        }

    @property
    def item(self):
        return self.POCKETS[self.pocket][1][self.cursors[self.pocket]]

    def press(self, button):
        across, down = STEPS.get(button, (0, 0))
        self.pocket = clamp(self.pocket + across, 0, 1)
        self.cursors[self.pocket] = clamp(self.cursors[self.pocket] + down, 0, len(self.POCKETS[self.pocket][1]) - 1)
        self.is_done = button is Button.A

    def draw(self):
        items = self.POCKETS[self.pocket][1]
        shown = items[clamp(self.cursors[self.pocket] - 1, 0, len(items) - 3) :][:3]
        picture = menu(page(f"About {self.item}"), *(("▶" if item == self.item else " ") + item for item in shown))
        picture[:4, 8 * self.pocket :][:, :4] = RED
        return picture


@pytest.mark.parametrize(("wanted", "item"), [("pear", "PEAR"), ("rope", "ROPE"), ("ha", "HAM"), ("#1", "ROPE LADDER")])
def test_an_item_is_found_in_any_pocket_and_its_whole_name_beats_a_beginning_in_view(wanted, item):
    bag = Bag()
    reply = bag.eyes().process_dialogue(wanted)
    assert (bag.item, bag.is_done, reply.transcript) == (item, True, ("About AXE",))


@pytest.mark.parametrize(
    ("wanted", "problem"),
    [
        ("oar", "It has: ROPE LADDER | AXE | NOTE | SAW | ROPE | EGG |"),
        ("p", "several labels: PIE, PEAR"),
        ("no", "not in"),
    ],
)
def test_a_failed_search_leaves_every_pockets_cursor_where_it_was(wanted, problem):
    bag = Bag()
    assert problem in bag.eyes().process_dialogue(wanted).summary
    assert (bag.pocket, bag.cursors, bag.is_done) == (0, [1, 1], False)


def test_a_pocket_is_turned_to_with_no_a():
    bag = Bag()
    assert bag.eyes().process_dialogue("food").view.endswith("Choice: EGG | ▶HAM | PIE")
    assert bag.presses == [Button.RIGHT]


class Counter(Toy):
    """It goes up to 25 and round again, over a list whose cursor stays dark."""

    def __init__(self, has_tens):
        super().__init__()
        self.value, self.has_tens = 1, has_tens
        rows = Listing(Rect(104, 12, 240, 28).stacked(2), cursor_left=104)
        self.layout = {"counters": (Rect(16, 70, 17, 76),), "screens": (Screen((), rows),)}

    def press(self, button):
        across, down = STEPS.get(button, (0, 0))
        self.value = clamp((self.value - down - 1) % 25 + 1 + 10 * across * self.has_tens, 1, 25)
        self.is_done = button is Button.A

    def draw(self):
        return write(panel(menu(page("How many?"), "▶AXE", " SAW"), 8, 64, 56, 88), f"x{self.value:02}", 16, 72)


@pytest.mark.parametrize("has_tens", [True, False])
def test_a_quantity_is_set_and_one_beyond_the_limit_is_not_confirmed(has_tens):
    counter = Counter(has_tens)
    vision = counter.eyes()
    with pytest.raises(WrongCall, match="no number"):
        vision.process_dialogue("AXE")
    reply = vision.process_dialogue("30")
    assert "no higher than 25" in reply.summary and reply.view.endswith("Choice: ▶×01") and not counter.is_done
    vision.process_dialogue("22")
    assert (counter.value, counter.is_done) == (22, True)


@pytest.mark.parametrize("text", ["Took 2 AXE", "Done▼"])
def test_a_waiting_message_is_not_taken_for_the_list_whose_cursor_still_shows(text):
    boxes = (replace(LAYOUT.boxes[0], notices="^Took"),) if "Took" in text else LAYOUT.boxes
    screens = (Screen((), Listing(Rect(104, 12, 240, 28).stacked(2), cursor_left=104)),)
    film = Film(lambda film: menu(field() if film.presses else page(text), "▶AXE", " SAW"))
    vision = film.vision(replace(LAYOUT, boxes=boxes, screens=screens))
    assert "Choice" not in vision.look().view
    assert (vision.process_dialogue().view, film.presses) == ("Choice: ▶AXE | SAW", [Button.A])


class Atlas(Toy):
    TOWNS = (("OAKHAM", (0, 0)), ("ELMTON", (3, 1)), ("ASHBY", (1, 2)))

    def __init__(self):
        super().__init__()
        self.at = (1, 0)
        cells = tuple(Cell(x, y, 16 * x + 8, 16 * y + 8) for y in range(3) for x in range(4))
        spots = (Paint(Rect(0, 4, 8, 8), packed(GREEN), 8),)
        board = Board(cells, Rect(0, 90, 240, 110), (Rect(0, 0, 8, 2),), packed(RED), 16, spots)
        self.layout = {"screens": (Screen((), board),)}

    def press(self, button):
        across, down = STEPS.get(button, (0, 0))
        self.at, self.is_done = (clamp(self.at[0] + across, 0, 3), clamp(self.at[1] + down, 0, 2)), button is Button.A

    def draw(self):
        picture = write(blank(), next((name for name, at in self.TOWNS if at == self.at), "WOODS"), 8, 96)
        for _, (x, y) in self.TOWNS:
            picture[16 * y + 12 :][:4, 16 * x + 8 :][:, :8] = GREEN
        picture[16 * self.at[1] + 8 :][:2, 16 * self.at[0] + 8 :][:, :8] = RED
        return picture


def test_a_town_is_found_by_pointing_at_each_and_the_pointer_returns_if_none_has_the_name():
    atlas = Atlas()
    vision = atlas.eyes()
    reply = vision.process_dialogue("YORK")
    assert all(name in reply.summary for name, _ in atlas.TOWNS) and reply.view == "Choice: ▶WOODS"
    assert (atlas.at, atlas.is_done) == ((1, 0), False)
    vision.process_dialogue("elm")
    assert (atlas.at, atlas.is_done) == ((3, 1), True)


class Typewriter(Toy):
    PAGES = (("ABC", "DEF"), ("abc", "def"))

    def __init__(self):
        super().__init__()
        self.page, self.at, self.typed = 0, (0, 0), "FAD"
        signs = [(Paint(Rect(0, 0, 4, 4), packed(colour)),) for colour in (RED, GREEN)]
        pages = tuple(Keys(sign, rows, (24, 48, 72)) for sign, rows in zip(signs, self.PAGES, strict=True))
        areas = Rect(-4, 0, -2, 8), Rect(24, 24, 100, 32), Rect(16, 34, 100, 35)
        self.layout = {"screens": (Screen((), Keyboard(pages, (64, 80), *areas, Button.UP, (Button.START,))),)}

    def press(self, button):
        across, down = STEPS.get(button, (0, 0))
        self.at = x, y = clamp(self.at[0] + across, 0, 2), clamp(self.at[1] + down, 0, 1)
        self.page ^= button is Button.SELECT
        typed = {Button.A: self.typed + self.PAGES[self.page][y][x], Button.B: self.typed[:-1]}
        self.typed, self.is_done = typed.get(button, self.typed), button is Button.START

    def draw(self):
        picture = write(blank(), self.typed, 24, 24)
        picture[:4, :4], picture[34, 24:56] = (RED, GREEN)[self.page], INK
        picture[64 + 16 * self.at[1] :][:8, 20 + 24 * self.at[0] :][:, :2] = FRAME
        return picture


def test_a_name_replaces_what_is_typed():
    typewriter = Typewriter()
    vision = typewriter.eyes()
    assert vision.look().view == 'Choice: a keyboard for 4 letters, with "FAD" typed'
    vision.process_dialogue("type Beef")
    assert (typewriter.typed, typewriter.is_done) == ("Beef", True)


@pytest.mark.parametrize(("wanted", "problem"), [("BAD", "neither"), ("type Zed", "no Z"), ("type Faced", "takes 4")])
def test_a_keyboard_takes_no_stray_answer_and_no_name_that_cannot_be_typed(wanted, problem):
    typewriter = Typewriter()
    with pytest.raises(WrongCall, match=problem):
        typewriter.eyes().process_dialogue(wanted)
    assert typewriter.presses == []


def test_a_frame_that_blinks_marks_the_selection_even_while_it_is_off():
    def scene(film):
        picture = write(write(blank(), "PECK", 16, 20), "GUST", 16, 36)
        picture[32:34, 8:80] = PAPER if film.time % 16 else RED
        return picture

    rows = Listing(Rect(8, 16, 120, 32).stacked(2), Mark.COLOUR, colour=packed(RED))
    vision = Film(scene).vision(replace(LAYOUT, screens=(Screen((), rows),)))
    assert {vision.raw_input(f"W{frames}").view for frames in (8, 16)} == {"Choice: PECK | ▶GUST"}


def test_a_fighters_panel_gives_the_share_of_health_and_the_status():
    picture = write(blank(), "MOTH", 16, 16)
    picture[31:35, 40:88], picture[32:34, 40:88], picture[32:34, 40:52] = INK, GREY, GREEN
    picture[28:36, 12:32] = RED
    bar, tags = Rect(40, 30, 88, 35), ((packed(RED), "BRN"), (packed(FRAME), "FRZ"))
    fighter = Fighter(Rect(8, 12, 100, 40), bar, False, frozenset([packed(GREEN)]), packed(GREY), tags=tags)
    view = in_turn(picture).vision(replace(LAYOUT, fighters=(fighter,))).look().view
    assert view == "On screen: foe MOTH HP 25% BRN"


def test_a_picture_that_blinks_is_no_target_without_the_panels_of_a_battle():
    def scene(film):
        picture = menu(write(write(write(blank(), "MOTH", 8, 8), "NEWT", 88, 8), "CRAB", 168, 8), "▶USE", top=100)
        picture[40:72, :32] = field()[:32, :32] if film.time // 8 % 2 else PAPER
        return picture

    targets = tuple(Target(Rect(x, 40, x + 32, 72), Rect(x, 0, x + 80, 32)) for x in (0, 80, 160))
    fighters = tuple(Fighter(target.name, Rect(8, 24, 56, 25), False, frozenset([packed(GREEN)])) for target in targets)
    assert Film(scene).vision(replace(LAYOUT, targets=targets, fighters=fighters)).screenshot().view.endswith("▶USE")


def test_a_name_whose_first_letter_an_icon_cuts_into_is_read_whole():
    rows = Rect(8, 8, 200, 32).stacked(2)
    picture = write(write(blank(), "NEWT", 40, 16), "KRILL", 40, 40)
    picture[32:34, 8:200], picture[36:44, 26:42] = RED, GREEN
    listing = Listing(rows, Mark.COLOUR, colour=packed(RED), has_icons=True)
    view = in_turn(picture).vision(replace(LAYOUT, screens=(Screen((), listing),))).look().view
    assert view == "Choice: NEWT | ▶KRILL"


def test_a_letter_that_the_line_below_touches_is_still_read():
    picture = menu(field(), "▶PUNCH", " KICK")
    picture[23, 148] = INK
    assert in_turn(picture).vision().look().view == "Choice: ▶PUNCH | KICK"


def test_a_screen_of_settings_is_not_offered_as_a_menu():
    picture = menu(write(blank(), "SETTINGS", 8, 120), "▶FAST", " SLOW")
    settings = Screen((Words(Rect(0, 112, 240, 136), "^SETTINGS"),), is_by_hand=True)
    reply = in_turn(picture).vision(replace(LAYOUT, screens=(settings,))).look()
    assert reply.view == "On screen: FAST | SLOW | SETTINGS"
