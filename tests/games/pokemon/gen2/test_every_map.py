"""The moves that routes are planned on, against what the real game does, on every map."""

import random

import pytest

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Tile
from linkcable.games.pokemon.prompts import Asks

STEPS = 8
LINKED = ("Trade Center", "Colosseum", "Time Capsule", "Mobile", "Battle Tower")
WITH_A_SCENE = ("Hall of Fame", "Route 17")


def rough_spots(ground):
    """Floor beside anything that is neither floor nor wall comes first."""
    floor = sorted(ground.spots_of(Tile.FLOOR) - {way.at for way in ground.exits})
    fenced = {cell for step in ground.barriers for cell in step}
    plain = (Tile.FLOOR, Tile.WALL, Tile.GRASS, Tile.WATER)
    rough = [
        spot
        for spot in floor
        if spot[1:] in fenced or any(ground.tile(spot.beside(way)) not in plain for way in Direction)
    ]
    return rough or floor


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_each_step_ends_where_the_map_says(start, game):
    hands, chance = start("zephyr-badge", game), random.Random(0)
    hands.set_party("MEWTWO 100 SWIFT")
    hands.write(hands.ram.special_call, 0)
    hands.write(hands.ram.repel_steps, 255)
    console, profile = hands.session.console, hands.session.profile
    region, dialogue, state = profile.game.region, profile.game.dialogue, hands.session.console.save_state()
    checked, wrong = 0, []
    for area, name in hands.names.items():
        if name.startswith((*LINKED, *WITH_A_SCENE)):
            continue
        console.load_state(state)
        profile.forget()
        hands.queue((0x3C, *area.to_bytes(2), *chance.choice(rough_spots(region.area(area)))[1:]))
        dialogue.rest(4)
        for _ in range(STEPS):
            if dialogue.wait().asks is not Asks.STEP or dialogue.take_messages():
                break
            here, direction = region.here(), chance.choice(list(Direction))
            move = next((move for move in region.area(here.area).moves(here) if move.direction is direction), None)
            near = [thing for thing in region.things(here.area) if thing.solid and thing.at.distance(here) <= 2]
            if near:
                continue
            region.step(direction)
            if dialogue.wait().asks is not Asks.STEP or dialogue.take_messages():
                break
            checked += 1
            if region.here() != (move.to if move and not move.chore else here):
                wrong.append(
                    f"{region.name(here.area)} {here} {direction}: {region.name(region.here().area)} {region.here()}"
                )
    print(f"\n{game}: {checked} steps")
    assert not wrong and checked > 1000
