import numpy as np
import pytest

from linkcable.errors import WrongCall
from tests.vision.film import Film, field, in_turn, menu, page


def moving(path, draw=field):
    """The view is at `path(frames since the first press)`, whatever the pad does."""
    return Film(lambda film: draw(*path(film.time if film.presses else 0)))


def test_a_ledge_carries_the_player_further_and_ends_the_queue():
    summary = moving(lambda time: (0, min(time, 32))).vision().walk("down 1, left 2").summary
    assert summary == "Walked down 2 of 1. Stopped: a ledge or a slide carried you further. Not walked: left 2."


def test_movement_by_a_script_is_told_apart_from_the_walk():
    summary = moving(lambda time: (min(time, 16), -np.clip(time - 40, 0, 48))).vision().walk("right 1").summary
    assert summary == "Walked right 1. Then the game moved you or the view up 3."


def test_a_passer_by_is_not_taken_for_scrolling():
    def draw(x, _):
        picture = field()
        picture[16:48, 200 - x : 216 - x] = field(99, 99)[:32, :16]
        return picture

    assert (
        moving(lambda time: (min(time, 32), 0), draw).vision().walk("right 2").summary.startswith("Walked right 0 of")
    )


def test_scrolling_is_measured_through_a_change_of_colours():
    film = moving(lambda time: (-min(time, 48), 0), lambda x, y: field(x, y) if x > -20 else field(x, y)[:, :, ::-1])
    assert film.vision().walk("left 3").summary.startswith("Walked left 3.")


def test_a_player_who_does_not_react_is_not_called_blocked():
    assert "unsure" in in_turn(field()).vision().walk("up 1").summary


def test_a_walk_waits_for_a_cutscene_to_hand_the_pad_back():
    assert moving(lambda time: (np.clip(time - 200, 0, 32), 0)).vision().walk("right 2").summary == "Walked right 2."


def test_a_distance_that_is_no_whole_tile_is_marked():
    assert "up about 1 of 3" in moving(lambda time: (0, -min(time, 22))).vision().walk("up 3").summary


@pytest.mark.parametrize("frame", [page("Hello"), menu(field(), "▶YES", " NO")], ids=["text", "menu"])
def test_walking_is_refused_while_the_game_waits_for_an_answer(frame):
    film = in_turn(frame)
    with pytest.raises(WrongCall, match="process_dialogue"):
        film.vision().walk("down 1")
    assert film.presses == []


def test_an_unknown_game_with_a_fixed_camera_is_walked_by_time_and_says_so():
    film = in_turn(field())
    summary = film.vision(None).walk("right 3, up 1").summary
    assert "right 3 (no scrolling seen), up 1" in summary
    assert "unverified" in summary
