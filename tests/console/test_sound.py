"""PyBoy's sound chip is on for a game that needs it, and a stored run keeps what it was played with."""

from contextlib import closing

import pytest

from linkcable.console.cartridge import load_cartridge
from linkcable.console.factory import power_on
from linkcable.console.pyboy import sound
from linkcable.games.demo import DEMO_GB
from linkcable.records.log import Log
from linkcable.records.replay import verify
from tests.support.playing import ok
from tests.support.tiny_roms import for_ever, poke, tiny_rom

SOUND_STATUS, COUNTER = 0xFF26, 0xC100
WAIT_FOR_THE_CHIP = bytes.fromhex("F026 87 30FB")  # ldh a,[SOUND_STATUS]; add a; jr nc,back
COUNT = bytes.fromhex("2100C1 34 2003 2C 34 00")  # ld hl,COUNTER; inc [hl]; and carry into the next byte


@pytest.fixture
def rom(tmp_path):
    (tmp_path / "music.gb").write_bytes(tiny_rom(poke(SOUND_STATUS, 0x80) + WAIT_FOR_THE_CHIP + for_ever(COUNT)))
    return tmp_path / "music.gb"


def counts(session):
    ok(session, "state")  # Its reply tells of the resume.
    before = ok(session, "memory", address=f"0x{COUNTER:X}", length=2).text
    ok(session, "wait", frames=7)
    return ok(session, "memory", address=f"0x{COUNTER:X}", length=2).text != before


def test_only_a_game_that_stops_without_the_chip_gets_it(command, rom):
    checked = command("check", rom)
    assert (checked.code, "with sound" in checked.out) == (0, True)
    with closing(power_on(load_cartridge(DEMO_GB), None, 0)) as console:
        assert "sound" not in console.core


@pytest.mark.parametrize("had_sound", [True, False])
def test_a_run_resumes_and_verifies_as_it_was_played(open_session, monkeypatch, rom, had_sound):
    with monkeypatch.context() as patch:
        if not had_sound:
            patch.setattr(sound, "_needs_sound", lambda cartridge: False)
        with open_session(rom) as session:
            ok(session, "wait", frames=120)
    with open_session(rom, resume=True) as session:
        assert counts(session) == had_sound
        log = Log(session.path / "run")
    assert not verify(log, load_cartridge(rom)).difference
