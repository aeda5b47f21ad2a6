from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from linkcable.console.directions import Direction
from linkcable.console.layout import Rect
from linkcable.console.screens import Table
from linkcable.errors import WrongCall
from linkcable.vision.motion.lattice import Lattice
from linkcable.vision.motion.slopes import WAYS
from tests.vision.film import APPEARANCE, Film, field, in_turn, menu, page, panel, with_player, write


def moving(path, draw=field):
    """The view is at `path(frames since the first press)`, whatever the pad does."""
    return Film(lambda film: draw(*path(film.time if film.presses else 0)))


def test_a_slide_carries_the_player_further_and_ends_the_queue():
    summary = moving(lambda time: (0, min(time, 32))).vision().walk("down 1, left 2").summary
    assert summary == "Walked down 2 of 1. Stopped: a slide or your speed carried you further. Not walked: left 2."


def test_a_jump_is_told_as_a_ledge():
    def draw(_, y):
        return with_player(field(0, y, player=False), drop=-12 * (20 < y < 44))

    assert moving(lambda time: (0, min(time, 64)), draw).vision().walk("down 4").summary == (
        "Walked down 4. You jumped a ledge."
    )


def in_the_dark(x, y, time):
    rows, columns = np.ogrid[:160, :240]
    return field(x, y) * ((rows - 80) ** 2 + (columns - 120) ** 2 < 24**2)[:, :, None].astype(np.uint8)


def in_fog(x, y, time):
    """A layer that crawls sideways, and doesn't follow the view up or down."""
    fog = np.sin((np.arange(240) + x + time // 4) / 9) + np.sin(np.arange(160) / 5)[:, None]
    return with_player((field(x, y, player=False) // 2 + 90 + 16 * fog[:, :, None]).astype(np.uint8))


def in_a_sandstorm(x, y, time):
    picture = field(x, y)
    picture[np.roll(GRAINS, (time // 2, -3 * time), (0, 1))] = (248, 248, 120)
    return picture


def on_waves(x, y, time):
    """Every 16 frames the whole surface is drawn anew."""
    return with_player(field(x + time // 16 % 2, y + 40 * (time // 16 % 4), player=False))


def poisoned(x, y, time):
    picture = field(x, y)
    return picture[::4, ::4].repeat(4, 0).repeat(4, 1) if time in (20, 24) else picture


def badly_poisoned(x, y, time):
    """For three looks, blocks that keep their place on the screen."""
    picture = field(x, y)
    return with_player(picture[::8, ::8].repeat(8, 0).repeat(8, 1)) if 12 < time <= 24 else picture


def in_steam(x, y, time):
    """Most of the view is beyond the room's walls, and shows only a layer that crawls."""
    picture = np.zeros((160, 240, 3), np.uint8)
    picture[:80, :128] = field(x, y)[:80, :128] // 2
    return with_player(picture + np.roll(STEAM, -x - time // 4, axis=1)[:, :, None])


def on_stripes(x, y, time):
    """A floor that looks the same four rows on, and one piece of furniture."""
    picture = np.full((160, 240, 3), 160, np.uint8)
    picture[-y % 4 :: 4] = 96
    picture[:, :40] = field(x, y)[:, :40]
    return with_player(picture)


GRAINS = np.random.default_rng(2).random((160, 240)) < 0.08
STEAM = (80 + 8 * np.random.default_rng(3).integers(3, size=(20, 120)).repeat(8, 0).repeat(2, 1)).astype(np.uint8)
HARD_TO_SEE = [in_the_dark, in_fog, in_steam, in_a_sandstorm, on_waves, poisoned, badly_poisoned, on_stripes]


@pytest.mark.parametrize("draw", HARD_TO_SEE)
@pytest.mark.parametrize(("way", "tiles"), [(Direction.DOWN, 3), (Direction.LEFT, 3), (Direction.LEFT, 0)])
def test_steps_are_counted_where_the_ground_is_hard_to_see(draw, way, tiles):
    def scene(film):
        walked = min(film.time, 16 * tiles)
        return draw(way.dx * walked, way.dy * walked, film.time)

    summary = Film(scene).vision().walk(f"{way} 3").summary
    assert summary.startswith(f"Walked {way} 3." if tiles else f"Walked {way} 0 of 3.")
    assert "moved you" not in summary


def test_a_current_that_turns_the_player_aside_is_told_apart_from_the_steps():
    film = moving(lambda time: (-np.clip(2 * (time - 16), 0, 64), min(time, 16)))
    assert film.vision().walk("down 3").summary == "Walked down 1 of 3. Stopped: the game moved you or the view left 4."


def test_a_slope_that_throws_the_player_back_is_tried_once():
    film = moving(lambda time: (0, -min(time, 16) + np.clip(2 * (time - 16), 0, 16)))
    assert film.vision().walk("up 3").summary == "Walked up 1 of 3. Stopped: the game moved you or the view down 1."


@pytest.mark.parametrize("tiles", range(1, 9))
def test_a_bike_that_rolls_on_is_stopped_in_time(tiles):
    bike = SimpleNamespace(x=0, time=0, steps=0, rolls=0, pace=0)

    def scene(film):
        for _ in range(film.time - bike.time):
            if bike.x % 16 == 0 and film.held:
                bike.pace, bike.rolls = ((1, 0), (2, 1), (4, 3))[min(bike.steps, 2)]
                bike.steps += 1
            elif bike.x % 16 == 0:
                bike.pace, bike.rolls, bike.steps = (0, 1, 2, 4)[bike.rolls], max(0, bike.rolls - 1), 0
            bike.x += bike.pace
        bike.time = film.time
        return field(bike.x)

    layout = replace(APPEARANCE, poses=(replace(APPEARANCE.poses[0], coasting=(0, 1, 3)),))
    assert (Film(scene).vision(layout).walk(f"right {tiles}").summary, bike.x) == (f"Walked right {tiles}.", 16 * tiles)


def test_a_player_who_walks_behind_a_roof_is_still_on_the_map():
    outcome = moving(lambda time: (min(time, 32), 0), partial(field, player=False)).vision().walk("right 2")
    assert (outcome.summary, outcome.hint) == ("Walked right 2.", "")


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


def test_steps_on_a_plain_floor_in_the_dark_are_counted_by_the_players_stride():
    pose, began = replace(APPEARANCE.poses[0], strides=True), []

    def scene(film):
        began.extend([film.time] * (len(film.presses) - len(began)))
        is_striding = began and film.time - began[-1] < (8 if len(began) <= 2 else 16)  # The third is into a wall.
        return with_player(np.zeros((160, 240, 3), np.uint8), drop=int(bool(is_striding)))

    summary = Film(scene).vision(replace(APPEARANCE, poses=(pose,))).walk(f"{pose.facing} 4").summary
    assert summary.startswith(f"Walked {pose.facing} 2 of 4. Stopped: blocked")


def test_a_banner_that_slides_over_a_striped_floor_is_not_taken_for_the_map():
    def scene(film):
        picture = on_stripes(0, min(film.time, 32), 0)
        picture[: max(0, 40 - film.time // 2), 40:] = field(0, film.time // 2)[: max(0, 40 - film.time // 2), 40:]
        return picture

    layout = replace(APPEARANCE, tables=(Table(Rect(48, 8, 224, 24), "^[A-Z]+$", centres=(136,)),))
    assert Film(scene).vision(layout).walk("down 2").summary == "Walked down 2."


def test_a_fade_is_not_taken_for_the_rest_of_a_step():
    def scene(film):
        shaded = field(0, min(film.time + 2, 32)) // (1 if film.time < 36 else 2 ** min(film.time // 4 - 8, 4))
        return shaded if film.time < 48 else field() * (film.time > 60)

    assert Film(scene).vision().walk("down 4").summary.startswith("Walked down 2 of 4. Stopped: you went through")


def test_a_step_is_not_presumed_behind_a_fade_that_begins_at_once():
    lattice, untold = Lattice(lags=True), np.zeros((len(WAYS), 17), np.float32)
    seen = untold - 2
    seen[WAYS.index(Direction.DOWN), 4] = 2
    for evidence in (seen, seen, seen, seen, untold):
        lattice.see(evidence, 4, Direction.DOWN)
    assert lattice.place == (0, 20)
    lattice.halt(ends_step=True)
    assert lattice.place == (0, 16)


def test_a_flash_during_which_the_game_stands_still_adds_no_distance():
    def scene(film):
        flashes = [start for start in (16, 52, 88) if start < film.time]
        is_flash = flashes and film.time - flashes[-1] <= 4
        ground = field(0, min(film.time - 4 * len(flashes), 96), player=False)
        return with_player(ground * 0 + 200 if is_flash else ground)

    assert Film(scene).vision().walk("down 6").summary == "Walked down 6."


def test_the_slow_hop_from_water_onto_land_is_no_ledge():
    def draw(_, y):
        return with_player(field(0, y, player=False), drop=-12 * (4 < y < 14))

    assert (
        moving(lambda time: (0, min(time // 2 + 2 * (time >= 16), 16)), draw).vision().walk("down 1").summary
        == "Walked down 1."
    )


def test_one_who_was_surfing_has_hopped_ashore_however_brisk_it_looked():
    def draw(_, y):
        return with_player(field(0, y, player=False), drop=-12 * (36 < y < 46))

    layout = replace(APPEARANCE, poses=(APPEARANCE.poses[0], replace(APPEARANCE.poses[1], strides=True)))
    film = moving(lambda time: (0, min(2 * time, time + 16, 48)), draw)
    assert film.vision(layout).walk("down 3").summary == "Walked down 3."


def test_the_opening_of_a_battle_is_not_counted_as_steps():
    def scene(film):
        if film.time > 130:
            return page("A foe!") if film.time > 150 else field() * 0
        if 16 < film.time < 50:
            return field(16) // (1 + film.time // 4 % 2)
        return field(min(film.time, 16) + 2 * max(0, film.time - 50))

    assert Film(scene).vision().walk("right 3").summary.startswith("Walked right 1 of 3.")


def test_a_battle_that_a_mere_turn_starts_is_not_counted_as_steps():
    def scene(film):
        if film.time > 130:
            return page("A foe!") if film.time > 150 else field() * 0
        return field() // (1 + film.time // 4 % 2) if film.time < 50 else field(2 * (film.time - 50))

    assert Film(scene).vision().walk("right 3").summary.startswith("Walked right 0 of 3.")


def test_a_fade_in_the_dark_is_no_jump():
    pose = replace(APPEARANCE.poses[0], strides=True)
    dark = np.zeros((160, 240, 3), np.uint8)
    film = Film(lambda film: dark if 0 < film.time < 30 else with_player(dark.copy()))
    summary = film.vision(replace(APPEARANCE, poses=(pose,))).walk(f"{pose.facing} 4").summary
    assert summary.startswith(f"Walked {pose.facing} 0 of 4. Stopped: you went through")


def test_a_player_who_steps_out_of_sight_in_the_dark_has_not_jumped():
    pose, dark = replace(APPEARANCE.poses[0], strides=True), np.zeros((160, 240, 3), np.uint8)
    dark[0, 0] = 248
    film = Film(lambda film: dark if film.time > 2 else with_player(dark.copy()))
    summary = film.vision(replace(APPEARANCE, poses=(pose,))).walk(f"{pose.facing} 4").summary
    assert summary.startswith(f"Walked {pose.facing} 0 of 4. Stopped: unsure")


def test_scenery_that_is_a_little_like_the_player_in_the_air_is_no_ledge():
    def draw(_, y):
        picture = with_player(field(0, y, player=False), drop=-12)
        pose = APPEARANCE.poses[0]
        picture[pose.top - 6 :, pose.left :][:2, :16] = 120
        return picture if 20 < y < 44 else field(0, y)

    assert moving(lambda time: (0, min(time, 64)), draw).vision().walk("down 4").summary == "Walked down 4."


@pytest.mark.parametrize(("frames", "remark"), [(4, ""), (12, " You jumped a ledge.")])
def test_a_poor_likeness_of_a_jump_counts_only_if_it_lasts(frames, remark):
    """The blur of poison can fit for one look, while ash half hides the player."""

    def draw(_, y):
        picture, pose = with_player(field(0, y), drop=-12), APPEARANCE.poses[0]
        picture[[pose.top - 6, pose.top + 6, pose.top + 7], pose.left : pose.left + 16] = 120
        return picture if 20 < y <= 20 + frames else field(0, y)

    assert moving(lambda time: (0, min(time, 64)), draw).vision().walk("down 4").summary == f"Walked down 4.{remark}"


def test_lightning_doesnt_end_a_walk():
    def scene(film):
        picture = field(np.clip(film.time - 240, 0, 32))
        return with_player(picture // (1 + film.time // 4 % 2)) if film.time < 40 else picture

    assert Film(scene).vision().walk("right 2").summary.startswith("Walked right 2.")


def test_the_open_sea_is_crossed_by_count_and_comes_to_rest():
    """Its waves repeat every eight rows, twice as far as it moves in two frames, and they jolt to and fro."""
    afloat, on_foot = APPEARANCE.poses[0], replace(APPEARANCE.poses[1], strides=True)
    rows, columns = np.ogrid[:160, :240]

    def scene(film):
        y = min(2 * film.time, 320)
        waves = np.take((90, 200, 240, 140, 130, 40, 60, 70), (rows + y + columns // 2 + film.time // 16 % 2) % 8)
        picture = waves[:, :, None].repeat(3, 2).astype(np.uint8)
        picture[: max(0, 64 - y)] = field(0, y, player=False)[: max(0, 64 - y)]
        return with_player(picture)

    assert Film(scene).vision(replace(APPEARANCE, poses=(afloat, on_foot))).walk("down 20").summary == "Walked down 20."


def test_a_bike_that_rolls_down_a_road_of_like_tiles_is_followed_to_its_end():
    def draw(_, y):
        picture = np.roll(np.tile(field(player=False)[:16], (10, 1, 1)), -y, axis=0)
        picture[:, :24] = field(0, y)[:, :24]
        return with_player(picture)

    film = moving(
        lambda time: (0, 2 * time if time < 8 else min((time - 3) // 5 * 16 + 4 * ((time - 3) % 5), 320)), draw
    )
    assert film.vision().walk("down 2").summary.startswith("Walked down 20 of 2.")


def test_frames_that_are_lost_at_the_edges_of_maps_add_no_tile():
    film = moving(
        lambda time: (min(2 * (time - np.clip(time - 13, 0, 2) - np.clip(time - 37, 0, 2) - (time > 46)), 96), 0)
    )
    assert film.vision().walk("right 6").summary == "Walked right 6."


def test_a_flight_of_slow_steps_is_counted():
    assert moving(lambda time: (0, min(2 * time // 3, 64))).vision().walk("down 4").summary == "Walked down 4."


def test_a_game_that_pauses_between_steps_is_counted_over_a_long_leg():
    film = moving(
        lambda time: (min(time // 17 * 16 + min(time % 17 // 2 * 2, 16), 256), 0), lambda x, y: field(x, y)[:144, :160]
    )
    assert film.vision(replace(APPEARANCE, boxes=())).walk("right 16").summary == "Walked right 16."


def test_a_step_is_not_assumed_behind_the_blur_of_a_fatal_poison():
    def scene(film):
        picture = field(0, -min(film.time, 48))
        picture = with_player(picture[::8, ::8].repeat(8, 0).repeat(8, 1)) if 48 < film.time <= 56 else picture
        picture[112:] = page("Oh no")[112:] if film.time > 52 else picture[112:]
        return picture

    assert Film(scene).vision().walk("up 4").summary.startswith("Walked up 3 of 4. Stopped: a dialogue began.")


def test_a_banner_shows_that_a_hidden_player_has_arrived_on_a_map():
    def scene(film):
        if film.time < 40:
            return field(min(film.time, 16)) * (film.time < 24)
        return write(panel(field(player=False), 40, 0, 232, 32), "HARBOUR", 108, 8)

    layout = replace(APPEARANCE, tables=(Table(Rect(48, 8, 224, 24), "^[A-Z]+$", centres=(136,)),))
    assert Film(scene).vision(layout).walk("right 1").summary.startswith("Walked right 1. Then you went through")


def test_a_bare_corridor_is_measured_by_its_one_lamp():
    def draw(x, _):
        picture = np.zeros((160, 240, 3), np.uint8)
        picture[8:100], picture[60:100:4] = 120, 60
        picture[15:21, 200 - x : 212 - x] = field()[:6, :12]
        return with_player(picture)

    assert moving(lambda time: (min(time, 96), 0), draw).vision().walk("right 6").summary == "Walked right 6."


def test_a_fence_that_passes_the_rows_looked_at_is_no_fade():
    def draw(_, y):
        picture = field(0, y, player=False) // 8 + 100
        picture[-y % 14 :: 14, ::2] = 248
        return with_player(picture)

    assert moving(lambda time: (0, min(time, 32)), draw).vision().walk("down 2").summary == "Walked down 2."


def test_a_floor_that_turns_the_player_between_two_looks_loses_no_tile():
    film = moving(lambda time: (min(time + 3, 16) + np.clip(2 * (time - 29), 0, 64), np.clip(2 * (time - 13), 0, 32)))
    assert (
        film.vision().walk("right 1").summary == "Walked right 1. Then the game moved you or the view down 2, right 4."
    )


def test_a_battle_that_opens_with_no_flash_is_not_counted_as_steps():
    def scene(film):
        if film.time > 100:
            return panel(page("A foe!"), 0, 0, 240, 112) if film.time > 120 else field() * 0
        return field(min(film.time, 32) + max(0, film.time - 64))

    assert Film(scene).vision().walk("right 6").summary.startswith("Walked right 2 of 6.")


@pytest.mark.parametrize("delay", [8, 36])
def test_a_flash_that_blanks_the_screen_takes_no_steps_back(delay):
    def scene(film):
        if film.time > delay + 28:
            return panel(page("A foe!"), 0, 0, 240, 112) if film.time > 120 else field() * 0 + 88
        return field(np.clip(film.time - delay, 0, 16))

    assert Film(scene).vision().walk("right 6").summary.startswith("Walked right 1 of 6.")


def test_a_sign_that_speaks_as_a_leg_ends_is_not_walked_away_from():
    def scene(film):
        picture = field(0, -min(film.time, 16))
        picture[112:] = page("Town")[112:] if film.time > 20 and len(film.presses) == 1 else picture[112:]
        return picture

    film = Film(scene)
    assert film.vision().walk("up 1, left 2").summary == "Walked up 1. Stopped: a dialogue began. Not walked: left 2."
    assert len(film.presses) == 1


def test_a_fast_current_is_followed_round_a_corner():
    film = moving(lambda time: (-min(max(0, time - 8) * 16 // 6, 160), -min(2 * time, 16)))
    assert film.vision().walk("up 6").summary == "Walked up 1 of 6. Stopped: the game moved you or the view left 10."


def rippled(path, is_facing_up=lambda time: False):
    """Afloat on a sea whose ripples repeat every eight pixels, as far as a current moves in three frames."""
    down, up, side = APPEARANCE.poses[:3]
    rows, columns = np.ogrid[:160, :240]
    ripples = np.random.default_rng(0).integers(40, 240, (8, 8)).astype(np.uint8)

    def draw(x, y, time):
        sea = ripples[(rows + y) % 8, (columns + x) % 8][:, :, None].repeat(3, 2)
        return with_player(sea, pose=up if is_facing_up(time) else down)

    layout = replace(APPEARANCE, poses=(down, up, replace(side, strides=True)))
    return moving(lambda time: (*path(time), time), draw).vision(layout)


def test_a_current_that_turns_aside_for_one_tile_is_followed():
    moves = [(0, 2)] * 16 + [(0, pixels) for pixels in (2, 3, 3) * 4]
    moves += [(-pixels, 0) for pixels in (2, 3, 3) * 2] + [(0, pixels) for pixels in (2, 3, 3) * 4]
    places = np.cumsum([(0, 0), *moves], axis=0)
    summary = rippled(lambda time: places[min(time, len(moves))]).walk("down 2").summary
    assert summary == "Walked down 4 of 2. Stopped: the game moved you or the view down 2, left 1."


@pytest.mark.parametrize("steps", [1, 5])
@pytest.mark.parametrize("delay", range(4))
def test_a_current_that_throws_the_player_back_is_told(delay, steps):
    places = np.cumsum([0] * (1 + delay) + [2] * 8 + [-2, -3, -3] * 2)
    vision = rippled(lambda time: (0, places[min(time, len(places) - 1)]), lambda time: time > delay + 8)
    walked, cause = vision.walk(f"down {steps}").summary.split(". ")[:2]
    assert walked == ("Walked down 1" if steps == 1 else "Walked down 1 of 5")
    assert "the game moved you or the view up 1" in cause


def test_a_pond_with_the_shape_of_an_empty_box_doesnt_stop_a_walk():
    box = replace(APPEARANCE.boxes[0], edges=(), rims=(Rect(8, 112, 232, 116),))

    def scene(film):
        picture = field(min(film.time, 64))
        picture[112:] = page()[112:] if film.time > 20 else picture[112:]
        return picture

    assert Film(scene).vision(replace(APPEARANCE, boxes=(box,))).walk("right 4").summary == "Walked right 4."


def test_a_step_that_begins_late_behind_a_follower_still_counts():
    film = moving(lambda time: (min(time, 16), np.clip(time - 62, 0, 16)))
    assert film.vision().walk("right 1, down 1").summary == "Walked right 1, down 1."
