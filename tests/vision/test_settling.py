import numpy as np

from tests.vision.film import Film, field, in_turn, opened, page, with_player


def with_water(film):
    picture = field()
    picture[:64] = np.roll(picture[:64], film.time // 16 % 8, axis=1)
    return picture


def test_a_screenshot_lets_the_game_run_for_thirty_frames_at_least():
    film = in_turn(field())
    vision = film.vision()
    vision.screenshot()
    before = film.time
    vision.screenshot()
    assert 30 <= film.time - before <= 60


def test_motion_that_repeats_counts_as_settled_and_as_unchanged():
    film = Film(with_water)
    assert film.vision().raw_input("B").summary == "The screen looks as it did before."
    assert film.time < 200


def test_a_change_among_moving_water_is_not_called_unchanged():
    film = Film(lambda film: np.where(np.arange(160)[:, None, None] > 150 * bool(film.presses), with_water(film), 0))
    assert "as it did before" not in film.vision().raw_input("A").summary


def test_a_scene_that_never_rests_is_reported_as_still_moving():
    film = Film(lambda film: field(film.time // 5, player=False))
    assert "still moving" in film.vision().screenshot().summary


def test_a_shaking_scene_is_not_at_rest_although_it_repeats():
    assert "still moving" in Film(lambda film: field(0, film.time // 5 % 2)).vision().screenshot().summary


def test_the_picture_is_never_taken_in_a_fade_even_back_to_the_same_scene():
    levels = [1, 0.75, 0.5, 0.25, *[0] * 8, 0.25, 0.5, 0.75, 1]
    film = in_turn(*((field() * level).astype(np.uint8) for level in levels), frames=12)
    outcome = film.vision(grid=False, scale=1).screenshot()
    assert np.array_equal(opened(outcome.pictures[0]) >> 3, field() >> 3)


def test_a_screen_that_stays_blank_is_called_blank():
    assert in_turn(field() * 0).vision().screenshot().summary == "The screen is blank."


def test_text_that_came_and_went_is_in_the_reply():
    outcome = in_turn(field(), page("Gone in"), page("Gone in a blink"), field(), frames=8).vision().screenshot()
    assert outcome.transcript == ("Gone in a blink",)


def test_a_scene_that_came_and_went_is_in_a_strip():
    other = 248 - field(player=False)
    outcome = in_turn(field(), other, field(32), frames=28).vision().screenshot()
    strip = opened(outcome.pictures[1])
    assert strip.shape[1] // 240 == 2
    assert np.array_equal(strip[:, 244:484] >> 3, other >> 3)


def test_a_long_script_stops_when_asked_and_names_what_is_left():
    film = in_turn(field())
    outcome = film.vision(should_stop=lambda: film.time > 100).raw_input("A W5000 B START")
    assert film.time < 200
    assert "Not sent: B START." in outcome.summary


def test_looking_does_not_run_the_game():
    film = in_turn(page("Hello"))
    assert film.vision().look().view == "Text box: Hello"
    assert film.time == 0


def test_lightning_does_not_keep_the_screen_from_rest():
    film = Film(lambda film: field() // (1 if film.time % 90 < 10 else 2))
    assert "still moving" not in film.vision().screenshot().summary


def test_a_scene_that_walks_the_player_is_not_taken_for_weather():
    def scene(film):
        if film.time > 900:
            return page("Here we are.") if not film.presses else field()
        return with_player(field(film.time % 250, film.time // 250 * 50, player=False), drop=film.time // 8 % 2)

    assert Film(scene).vision().process_dialogue().transcript == ("Here we are.",)
