"""Walks in the real games, checked against memory."""

import random
import re

import pytest

from linkcable.console.directions import Direction
from tests.support import gen3
from tests.vision.stages import OUTDOORS, WITH_A_STARTER

ACRO_BIKE = 272


def reported(summary):
    return int(re.match(r"Walked \w+ (\d+)", summary)[1])


@pytest.fixture
def arrive(open_stage):
    """`arrive(group, number, x, y)` puts the player there, and gives vision and memory."""
    stage = open_stage(WITH_A_STARTER)
    backstage, first = gen3.EmeraldBackstage(stage.console, stage.cartridge), stage.console.save_state()

    def arrive(*place):
        stage.console.load_state(first)
        backstage.perform(gen3.warp(*place))
        stage.console.run(300, draw=True)
        return stage.vision(), backstage

    return arrive


def test_a_ledge_is_jumped_one_way_and_blocks_the_other(arrive):
    vision, backstage = arrive(0, 16, 10, 5)
    assert vision.walk("down 1, left 1").summary.startswith("Walked down 2 of 1. You jumped a ledge.")
    assert backstage.position == (10, 7)
    assert vision.walk("up 3").summary.startswith("Walked up 0 of 3. Stopped: blocked")


def test_a_ledge_within_a_leg_counts_as_its_two_tiles(arrive):
    vision, backstage = arrive(0, 16, 10, 4)
    assert (vision.walk("down 4").summary, backstage.position) == ("Walked down 4. You jumped a ledge.", (10, 8))


def test_a_door_stops_the_walk_on_the_mat_inside(arrive):
    vision, backstage = arrive(0, 10, 6, 18)
    assert vision.walk("up 9").summary.startswith("Walked up 2 of 9. Stopped: you went through a door")
    assert (backstage.map, backstage.position) == ((2, 2), (7, 8))


def test_a_trainers_sighting_stops_the_walk_and_is_waited_for(arrive):
    vision, backstage = arrive(0, 17, 36, 17)
    outcome = vision.walk("left 6")
    assert outcome.summary.startswith("Walked left 3 of 6. Stopped: a dialogue began")
    assert backstage.position == (33, 17)
    assert "FIGHT" in vision.process_dialogue().view


def test_the_shade_and_treetops_of_petalburg_woods_do_not_disturb_a_walk(arrive):
    vision, backstage = arrive(24, 11, 16, 38)
    backstage.repel()
    assert vision.walk("up 3, left 7, up 2").summary == "Walked up 3, left 7, up 2."
    assert backstage.position == (9, 33)


def test_steps_are_exact_on_a_bicycle(arrive):
    vision, backstage = arrive(0, 3, 21, 36)
    backstage.perform(gen3.give_item(ACRO_BIKE, 1))
    vision.raw_input("W8 START")
    vision.process_dialogue("BAG")
    vision.raw_input("LEFT")
    vision.process_dialogue("ACRO BIKE")
    vision.process_dialogue("USE")
    assert vision.walk("up 7, down 1").summary == "Walked up 7, down 1."
    assert backstage.position == (21, 30)


@pytest.mark.parametrize("game", ["firered", "leafgreen", "red", "blue", "yellow"])
def test_random_walks_in_pallet_town_report_the_true_distance(open_stage, game):
    stage = open_stage(OUTDOORS[game])
    console, vision, dice = stage.console, stage.vision(), random.Random(0)

    def position():
        if stage.cartridge.game_code:
            return gen3.Backstage(console, stage.cartridge).position
        return tuple(console.read(0xD360 if game == "yellow" else 0xD361, 2)[::-1])

    checked = 0
    while checked < 40:
        way, steps, (x, y), before = dice.choice(list(Direction)), dice.randint(1, 8), position(), console.save_state()
        summary = vision.walk(f"{way} {steps}").summary
        if "door" in summary or "dialogue" in summary:
            console.load_state(before)
            console.run(1, draw=True)
            vision.forget()
            continue
        tiles = reported(summary)
        assert position() == (x + way.dx * tiles, y + way.dy * tiles), summary
        assert tiles == steps or "blocked" in summary
        checked += 1
