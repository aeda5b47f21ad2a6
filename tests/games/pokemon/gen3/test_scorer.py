"""Emerald's referee, on the real game. Each scene is set through the game's own script engine."""

import struct

import pytest

from linkcable.console.cartridge import identify, load_cartridge
from linkcable.games.demo import DEMO_GBA
from linkcable.games.layouts import layout_of
from linkcable.games.pokemon.gen3.scorer import Gen3Scorer
from linkcable.games.registry import find_scorer
from tests.support import gen3
from tests.support.roms import real_rom
from tests.vision.stages import WITH_A_STARTER, stage_at

WURMPLE, RAYQUAZA, MASTER_BALL, RARE_CANDY = 290, 406, 1, 68
FIRST_STATUS, FIRST_HP = 0x020244EC + 80, 0x020244EC + 86


class Refereed:
    """Controls that call the scorer as often as a session does."""

    def __init__(self, stage):
        self.console, self.frame = stage.console, stage.console.frame
        self.backstage = gen3.EmeraldBackstage(stage.console, stage.cartridge)
        self.scorer = Gen3Scorer(stage.cartridge, stage.console)
        self.vision = stage.vision(self)
        self.events, self._frames = list(self.scorer.look()), 0

    def run(self, frames, buttons, *, draw):
        self.console.run(frames, buttons, draw=draw)
        self._frames += frames
        if self._frames >= 256:
            self._frames = 0
            self.events += map(str, self.scorer.look())

    def choose(self, *labels):
        for label in labels:
            outcome = self.vision.process_dialogue(label)
            self.events += map(str, self.scorer.look())
        return outcome


@pytest.fixture
def game(tmp_path):
    with stage_at(WITH_A_STARTER, tmp_path) as stage:
        yield Refereed(stage)


def test_the_opening_is_scored(tmp_path):
    with WITH_A_STARTER.open(tmp_path) as session:
        milestones = [f"{milestone.kind}: {milestone.name}" for milestone in session.metrics.milestones]
    assert milestones == ["landmark: Littleroot Town", "story: Clock", "landmark: Route 101", "starter: MUDKIP"]


def test_a_capture_is_scored_once(game):
    game.backstage.perform(gen3.give_item(MASTER_BALL, 1), gen3.wild_battle(WURMPLE, 3))
    game.choose("", "BAG")
    game.vision.raw_input("RIGHT")
    game.choose("MASTER BALL", "USE", "NO")
    assert game.events == ["capture: WURMPLE"]
    assert [(member.name, member.level) for member in game.scorer.party()] == [("MUDKIP", 5), ("WURMPLE", 3)]


def test_an_evolution_is_read_to_its_end_and_scored(game):
    game.backstage.perform(gen3.give(WURMPLE, 6), gen3.give_item(RARE_CANDY, 1))
    game.vision.raw_input("W8 START")
    assert list(map(str, game.scorer.look())) + game.events == ["gift: WURMPLE"]
    game.events.clear()
    game.choose("BAG", "RARE CANDY", "USE")
    game.vision.raw_input("DOWN A W240 A A A")
    assert "evolved" in " ".join(game.choose("").transcript)
    assert game.events in (["evolution: WURMPLE into SILCOON"], ["evolution: WURMPLE into CASCOON"])


def test_each_lost_battle_is_one_black_out(game):
    for _ in range(2):
        game.backstage.perform(gen3.wild_battle(RAYQUAZA, 60))
        while game.choose("").hint:
            game.choose("FIGHT")
            game.vision.raw_input("A")
    assert game.events == ["blackout: Littleroot Town"] * 2


def test_poison_in_the_field_is_a_black_out(game):
    game.console.write(FIRST_STATUS, b"\x08")
    game.console.write(FIRST_HP, struct.pack("<H", 1))
    game.vision.walk("right 4")
    game.choose("")
    assert game.events == ["blackout: Littleroot Town"]


def test_badges_and_rival_battles_are_scored(game):
    game.backstage.perform(gen3.set_flag(0x86E), gen3.set_flag(0x500 + 533))
    game.choose("")
    assert sorted(game.events) == ["badge: Rain Badge", "rival: Route 110"]


@pytest.mark.parametrize("game_code", [b"BPEE", b"BPRE"])
def test_a_cartridge_that_only_has_the_header_is_neither_scored_nor_read(game_code):
    data = bytearray(load_cartridge(DEMO_GBA).data[:0xC0].ljust(0x1000000, b"\0"))
    data[0xAC:0xB0] = game_code
    data[0xBD] = -(sum(data[0xA0:0xBD]) + 0x19) & 0xFF
    cartridge = identify(bytes(data))
    assert not Gen3Scorer.recognises(cartridge)
    assert layout_of(cartridge) is None


def test_firered_is_scored_in_vision_mode_too():
    assert find_scorer(load_cartridge(real_rom("firered"))) is Gen3Scorer
