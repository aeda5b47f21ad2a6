import numpy as np
import pytest

from tests.vision.film import APPEARANCE, Film, field, in_turn, menu, opened, page, panel, with_player

GRID = (255, 0, 255)


def shown(frame, scale=1, **options):
    """The game's part of the picture, without the margin."""
    picture = opened(in_turn(frame).vision(scale=scale, **options).look().pictures[0])
    return picture[-160 * scale :, -240 * scale :]


@pytest.mark.parametrize("scale", [1, 2])
def test_the_grid_has_one_square_to_a_tile_and_is_aligned_with_the_player(scale):
    lines = (shown(field(), scale) == GRID).all(axis=2)
    assert list(np.flatnonzero(lines.mean(axis=0) > 0.8)) == list(range(0, 240 * scale, 16 * scale))
    assert list(np.flatnonzero(lines.mean(axis=1) > 0.8)) == list(range(8 * scale, 160 * scale, 16 * scale))


def test_offsets_are_written_in_a_margin_that_covers_nothing():
    picture = opened(in_turn(field()).vision().look().pictures[0])
    assert picture[: len(picture) - 480].any()
    assert picture[:, : picture.shape[1] - 720].any()


def test_no_line_crosses_a_text_box():
    picture = shown(page("Legible"))
    assert (picture[:112] == GRID).all(axis=2).any()
    assert np.array_equal(picture[112:] >> 3, page("Legible")[112:] >> 3)


@pytest.mark.parametrize("frame", [menu(field(), "▶YES", " NO"), field(player=False)], ids=["menu", "no player"])
def test_only_the_map_gets_a_grid(frame):
    assert np.array_equal(shown(frame) >> 3, frame >> 3)


def test_the_grid_can_be_turned_off():
    assert opened(in_turn(field()).vision(grid=False, scale=4).look().pictures[0]).shape == (640, 960, 3)


def test_the_players_square_shows_on_a_floor_of_its_own_colour():
    floor = with_player(np.full((160, 240, 3), (248, 248, 0), np.uint8))
    tile = APPEARANCE.player
    assert not shown(floor)[tile.top : tile.bottom, tile.left - 1].any()


@pytest.mark.parametrize("phase", [0, 16])
def test_a_blinking_selection_is_in_the_picture(phase):
    hidden = panel(field(player=False), 0, 0, 240, 160)
    marked = panel(hidden.copy(), 40, 40, 64, 64)
    vision = Film(lambda film: marked if (film.time + phase) % 32 < 16 else hidden).vision(scale=1)
    assert np.array_equal(opened(vision.raw_input("DOWN").pictures[0]) >> 3, marked >> 3)


def test_the_top_of_the_players_head_is_enough_to_know_the_map():
    top = APPEARANCE.poses[0].top
    hidden = field()
    hidden[top + 8 :] = field(player=False)[top + 8 :]
    assert in_turn(hidden).vision().look().hint == ""
