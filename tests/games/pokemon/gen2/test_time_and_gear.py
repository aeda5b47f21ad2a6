"""The clock, the phone and the radio, on the real games."""

import pytest

from linkcable.console.cartridge import load_cartridge
from linkcable.records.log import Log
from linkcable.records.replay import verify
from tests.support.gen2 import JohtoHands
from tests.support.roms import real_rom

WORRIED_CALL, ALL_CARDS, A_YOUNGSTER = 7, 0x8F, 15


@pytest.mark.parametrize(("game", "opening"), [("crystal11", "NEW GAME, Girl"), ("silver", "NEW GAME")])
def test_the_clock_and_the_weekday_are_set_by_label(open_session, game, opening):
    hands = JohtoHands(open_session(real_rom(game), images="never"), game)
    hands.talk()
    assert "asks for the time" in hands.talk(answer=opening)
    assert "no time of day" in hands.refused("talk", answer="25:00")
    hands.talk(answer="9:47 pm, NEW NAME, Kr.is")
    assert hands.name(hands.ram.player_name) == "Kr.is"
    assert "FRIDAY" in hands.walk("to Home 1F; to New Bark Town")
    status = hands.talk(answer="FRIDAY, YES, NO, YES, YES").partition("\n")[0]
    day, hour, minute = hands.time
    assert (day, hour) == (5, 21) and 47 <= minute <= 49 and status.endswith(f"| Fri 21:{minute} night")
    assert hands.number(hands.ram.options) & 0xC7 == 0xC1
    assert not hands.session.metrics.memory_writes


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_hours_pass_without_being_played(start, game):
    hands = start("zephyr-badge", game)
    (day, hour, minute), frames = hands.time, hands.session.console.frames
    assert "30 h 0 min passed" in hands.manage("wait", qty=30)
    assert hands.time[:2] == (day + 1, hour + 6) and hands.time[2] - minute in (0, 1)
    assert "Sat 4:00 morning" in hands.manage("wait", "Saturday morning")
    assert hands.time == (6, 4, 0)
    assert "already" in hands.manage("wait", "4:00")
    assert hands.session.console.frames - frames < 3600
    assert hands.session.metrics.skipped_seconds > 4 * 24 * 3600
    assert "no weekday" in hands.refused("manage", action="wait", target="teatime")


def test_who_comes_on_a_certain_day_is_there_on_that_day(start):
    hands = start("zephyr-badge")
    for day, is_there in (("Tuesday", True), ("Wednesday", False)):
        hands.manage("wait", day)
        hands.warp("Route 29", 30, 12)
        assert ("29,12" in hands.state("map").partition("Here:")[2]) == is_there


def test_a_call_in_mid_walk_is_told_and_the_walk_goes_on(start):
    hands = start("zephyr-badge")
    reply = hands.walk("to Violet Mart")
    assert "> (On the phone: PROF.ELM)" in reply and "Click" not in reply
    assert hands.place == "Violet Mart"


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_a_trainers_call_is_read_out_though_it_comes_while_the_player_stands(start, game):
    hands = start("zephyr-badge", game)
    hands.walk("to Violet Mart")
    hands.write(hands.ram.contacts + 2, A_YOUNGSTER)
    replies = [hands.manage("wait", qty=1) for _ in range(12)]
    calls = [reply for reply in replies if "On the phone" in reply]
    assert calls and all(reply.count("(On the phone: JOEY YOUNGSTER)") == 1 and "ASH" in reply for reply in calls)
    assert not any(hands.read(hands.ram.script - 1, 2))
    hands.walk("to Violet City")
    assert hands.place == "Violet City"


def test_a_call_that_asks_something_stops_the_walk(start):
    hands = start("hive-badge")
    hands.walk("to Azalea Town")
    hands.write(hands.ram.special_call, WORRIED_CALL)
    reply = hands.walk("to Azalea Mart")
    assert "(On the phone: MOM)" in reply and "came to a question" in reply
    hands.talk(answer="NO")
    hands.walk("to Azalea Mart")
    assert hands.place == "Azalea Mart"


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_a_contact_is_called_by_name(start, game):
    hands = start("zephyr-badge", game)
    hands.walk("to Violet Mart")
    assert "Contacts: MOM, PROF.ELM." in hands.manage("call")
    assert "ASH" in hands.manage("call", "elm").partition("\n")[2]
    assert not hands.number(hands.ram.script)
    assert "MOM" in hands.refused("manage", action="call", target="Joey")


def test_the_pokegear_is_a_menu(start):
    hands = start("zephyr-badge")
    assert "no RADIO card" in hands.refused("manage", action="radio", target="4.5")
    hands.write(hands.ram.gear_cards, ALL_CARDS)
    hands("press", buttons="START")
    assert "▶CLOCK | MAP | PHONE | RADIO" in hands.talk(answer="POKéGEAR")
    assert "MAP | ▶PHONE | RADIO | MOM | PROF.ELM" in hands.talk(answer="PHONE")
    assert "▶CALL | CANCEL" in hands.talk(answer="PROF.ELM")
    assert "On the radio: POKéMON Music" in hands.talk(answer="CANCEL, RADIO, 7.5")
    hands.talk(answer="CLOSE")
    assert not hands.number(hands.ram.script)
    assert "Violet City: " in hands.state("townmap") and "Pewter" not in hands.state("townmap")


@pytest.mark.parametrize("game", ["crystal", "gold"])
def test_a_talk_show_is_told_once_and_without_the_words_of_the_other_cards(start, game):
    hands = start("zephyr-badge", game)
    hands.write(hands.ram.gear_cards, ALL_CARDS)
    hands.write(hands.ram.special_call, 0)
    hands.manage("wait", "day")
    (heard,) = hands.session.call("manage", action="radio", target="4.5").transcript
    assert heard.startswith("(On the radio: OAK's PKMN Talk) MARY: ") and heard.count("TALK!") == 1


def test_the_radio_wakes_the_sleeper(start):
    hands = start("zephyr-badge")
    hands.write(hands.ram.gear_cards, ALL_CARDS)
    hands.write(hands.ram.special_call, 0)
    hands.warp("Vermilion City", 33, 8)
    assert "sleeping Pokémon is in the way" in hands.walk("to 36,9")
    hands.talk("sleeping Pokémon")
    assert not hands.number(hands.ram.in_battle)
    assert "No station" in hands.manage("radio", "4.5")
    assert "FLUTE" in hands.manage("radio", "20")
    assert "Wild SNORLAX L50" in hands.talk("sleeping Pokémon")


def test_seeds_that_are_one_apart_play_different_games(open_session):
    numbers = set()
    for seed in range(3):
        with open_session(real_rom("crystal"), images="never", seed=seed, session_name=f"seed-{seed}") as session:
            hands = JohtoHands(session, "crystal")
            hands.talk()
            hands.talk(answer="NEW GAME")
            numbers.add(hands.number(hands.ram.trainer_id, 2))
    assert len(numbers) == 3


def test_a_strict_run_that_lets_hours_pass_verifies(open_session):
    session = open_session(real_rom("crystal"), images="never", strict=True)
    hands = JohtoHands(session, "crystal")
    hands.talk()
    hands.talk(answer="NEW GAME, Boy, 10:00, CHRIS")
    assert "Sun 19:0" in hands.manage("wait", qty=9)
    hands.walk("to Home 1F")
    verdict = verify(Log(session.path / "run"), load_cartridge(real_rom("crystal")))
    assert (verdict.difference, verdict.metrics.skipped_seconds) == (None, 9 * 3600)
