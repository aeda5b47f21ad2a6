"""Random walks on every kind of ground and in all weathers of Emerald, audited. Run with `-s` to see the figures."""

import random
import struct
from typing import NamedTuple

import pytest

from benchmarks.audit.starts import open_table, start_of
from linkcable.console.directions import Direction
from linkcable.games.pokemon.prompts import Asks
from tests.support import gen3
from tests.support.roms import real_rom

WALKS = 25
RAIN, THUNDER, FOG, ASH, SANDSTORM, DIAGONAL_FOG, SHADE, DROUGHT, DOWNPOUR = 3, 5, 6, 7, 8, 9, 11, 12, 13
MACH_BIKE, ACRO_BIKE = 2, 4


class Ground(NamedTuple):
    place: tuple[int, int, int, int]
    weather: int | None = None
    bike: int = 0
    is_poisoned: bool = False


GROUNDS = {
    "town": Ground((0, 3, 21, 30)),
    "beach": Ground((0, 24, 22, 12)),
    "woods": Ground((24, 11, 16, 35)),
    "ledges": Ground((0, 16, 10, 4)),
    "center": Ground((2, 2, 7, 6)),
    "poisoned": Ground((0, 10, 10, 12), is_poisoned=True),
    "rain": Ground((0, 34, 18, 134), RAIN),
    "thunder": Ground((0, 34, 18, 134), THUNDER),
    "downpour-at-sea": Ground((0, 43, 60, 10), DOWNPOUR),
    "drought-at-sea": Ground((0, 43, 60, 10), DROUGHT),
    "ash": Ground((0, 28, 30, 12), ASH),
    "sandstorm": Ground((0, 26, 22, 55), SANDSTORM),
    "fog": Ground((24, 4, 6, 9)),
    "diagonal-fog": Ground((24, 22, 23, 20), DIAGONAL_FOG),
    "steam": Ground((4, 1, 13, 16)),
    "dark-gym": Ground((3, 3, 8, 22)),
    "dark-cave": Ground((24, 8, 4, 19)),
    "dark-water": Ground((24, 45, 15, 15)),
    "sea": Ground((0, 39, 20, 20)),
    "currents": Ground((0, 47, 76, 20)),
    "under-water": Ground((0, 53, 38, 28)),
    "ice": Ground((24, 83, 15, 16)),
    "bridges": Ground((24, 43, 15, 30)),
    "mach-bike": Ground((0, 2, 20, 8), bike=MACH_BIKE),
    "acro-bike": Ground((0, 2, 20, 8), bike=ACRO_BIKE),
    "slope": Ground((0, 26, 28, 39), SHADE, MACH_BIKE),
    "slope-on-foot": Ground((0, 26, 28, 39), SHADE),
}


def set_scene(table, ground):
    console, bus = table.session.console, table.witness.pad.bus
    backstage = gen3.EmeraldBackstage(console, table.profile.context.cartridge)
    backstage.perform(struct.pack("<BH", 0x2A, 0x888), gen3.warp(*ground.place))  # No Flash.
    console.run(200)
    if ground.weather:
        backstage.perform(struct.pack("<BHB", 0xA4, ground.weather, 0xA5))
    console.write(bus.symbols["gPlayerAvatar"] + 1, bytes([ground.bike]))
    console.write(bus.symbols["gPlayerParty"] + 80, bytes([8 * ground.is_poisoned]))
    backstage.repel()
    console.run(400)
    return backstage


@pytest.fixture(scope="module")
def late_start():
    real_rom("emerald")
    return start_of("emerald", "hall-of-fame")


@pytest.mark.parametrize("name", GROUNDS)
def test_random_walks_are_told_truly(late_start, tmp_path, name):
    dice = random.Random(name)
    with open_table(real_rom("emerald"), late_start[0], {}, tmp_path, 0) as table:
        backstage, console = set_scene(table, GROUNDS[name]), table.session.console
        area, tiles = backstage.map, 0
        table.forget()
        for _ in range(WALKS):
            backstage.repel()
            before = console.save_state()
            legs = [f"{dice.choice(list(Direction))} {dice.randint(1, 8)}" for _ in range(dice.randint(1, 2))]
            table.call("walk", steps=", ".join(legs))
            tiles += len(table.witness.spots) - 1
            if table.last.after.asks is not Asks.STEP or backstage.map != area:
                console.load_state(before)
                table.forget()
    print(f"\n{name}: {tiles} tiles, {dict(table.counts)}")
    assert tiles >= WALKS / 2
    assert (table.counts["walks"], table.counts["false"]) == (WALKS, 0)
    assert table.counts["unsure"] <= 2
