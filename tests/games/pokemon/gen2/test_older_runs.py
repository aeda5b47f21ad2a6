"""Runs that were begun before these games had a profile."""

from tests.support.playing import ok
from tests.support.roms import real_rom


def test_a_generic_run_keeps_its_tools_until_the_user_names_the_profile(open_session):
    rom = real_rom("crystal")
    with open_session(rom, profile="generic") as session:
        ok(session, "wait", frames=200)
    with open_session(rom, resume=True) as session:
        assert "--profile pokemon-gen2" in ok(session, "walk", path="down 1").text
    with open_session(rom, resume=True, profile="pokemon-gen2") as session:
        assert "NEW GAME" in ok(session, "talk").text
    with open_session(rom, resume=True) as session:
        assert "a boy" in ok(session, "talk", answer="NEW GAME").text
