"""The moves that routes are planned on, and the chores of Centers and shops, on every map of the real games."""

import random

import pytest

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Tile
from linkcable.games.pokemon.prompts import Asks
from tests.support import gen2

STEPS = 8
LINKED = ("Trade Center", "Colosseum", "Time Capsule", "Mobile", "Battle Tower")
AFTER_AN_UNSEEN_HOLE = ("Ecruteak Gym", (4, 14))
SHOPS = ("Mart", "Store", "Pharmacy", "Game Corner", "Indigo", "Underground", "Shop")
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
            fell = (name, region.here()[1:]) == AFTER_AN_UNSEEN_HOLE
            if region.here() != (move.to if move and not move.chore else here) and not fell:
                wrong.append(
                    f"{region.name(here.area)} {here} {direction}: {region.name(region.here().area)} {region.here()}"
                )
    print(f"\n{game}: {checked} steps")
    assert not wrong and checked > 1000


def scenes(hands, areas):
    """Each of these maps in turn, from the same game, entered by its first door."""
    console, profile = hands.session.console, hands.session.profile
    hands.set_party("MEWTWO 100 SWIFT", "PIDGEY 9 GUST")
    hands.set_money(900_000)
    hands.give("COIN CASE")
    hands.write(hands.ram.special_call, 0)
    state = console.save_state()
    for area in areas:
        console.load_state(state)
        profile.forget()
        door = profile.game.region.area(area).exits[0].at
        hands.queue((0x3C, *area.to_bytes(2), door.x, door.y))
        hands("press", buttons="W4")
        yield hands.names[area]


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_every_center_heals_and_has_a_pc(start, game):
    hands = start("zephyr-badge", game)
    region = hands.session.profile.game.region
    centers = sorted(region.centers())
    from_afar = [{thing.key: thing.name for thing in region.things(area)} for area in centers]
    for name, people in zip(scenes(hands, centers), from_afar, strict=True):
        assert {thing.key: thing.name for thing in region.things(region.here().area)}.items() >= people.items()
        hands.set_member(0, gen2.HP, 0, 1)
        assert f"Healed at {name}." in hands.manage("heal")
        assert hands.member(0, gen2.HP, 2) == hands.member(0, gen2.MAX_HP, 2)
        assert "PIDGEY is in box 1." in hands.manage("deposit", "PIDGEY")
        assert (hands.place, len(hands.species)) == (name, 1)
    assert len(centers) == 22


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_every_seller_hands_over_what_is_listed_at_its_price(start, game):
    hands, sold = start("zephyr-badge", game), 0
    hands.manage("wait", "Sunday 12:00")
    region = hands.session.profile.game.region
    for name in scenes(hands, [area for area, name in hands.names.items() if any(word in name for word in SHOPS)]):
        if name == "Goldenrod Underground":
            hands.walk("to 4,21", "finish")  # Past its trainers.
        last_of_each = {offer.seller.key: offer for offer in region.stock()}
        for offer in last_of_each.values():
            bag, money, coins = hands.bag, hands.money, hands.number(hands.ram.coins, 2)
            reply = hands("shop", item=offer.item.name, qty=2)
            gained = hands.number(hands.ram.coins, 2) - coins if offer.coins else (hands.bag - bag)[offer.item.name]
            assert (gained, money - hands.money) == (2 * (offer.coins or 1), 2 * offer.price), f"{name}: {reply}"
            sold += 1
    assert sold >= 28
