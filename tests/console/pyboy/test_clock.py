"""MBC3's clock follows frames, whatever the host's clock does."""

import shutil
import struct
import time
from contextlib import closing

import pytest

from linkcable.console.cartridge import identify
from linkcable.console.pyboy import clock
from linkcable.console.pyboy.console import PyBoyConsole
from linkcable.console.saves import ClockReading, clock_footer
from linkcable.errors import ConsoleError
from linkcable.records.log import Log
from linkcable.records.replay import verify
from tests.support.playing import MBC3_WITH_CLOCK, ok
from tests.support.roms import real_rom
from tests.support.tiny_roms import CLOCK_READER, READING, tiny_rom

CARTRIDGE = identify(tiny_rom(CLOCK_READER, MBC3_WITH_CLOCK, ram_size=2))
SECOND = 60
SAVE_IN_CRYSTAL = "B:4 W60 " * 8 + "START:4 W60 DOWN:4 W20 DOWN:4 W20 " + "A:4 W200 " * 3 + "B:4 W60"
LONG_AGO = 1_000_000_000


def seconds(console):
    second, minute, hour, day = console.read(READING, 4)
    return ((day * 24 + hour) * 60 + minute) * 60 + second


def started(battery=None):
    return closing(PyBoyConsole(CARTRIDGE, battery))


def test_saves_loads_and_pauses_leave_no_trace():
    with started() as straight, started() as first, started() as second:
        straight.run(200)
        first.run(130)
        state = first.save_state()
        time.sleep(0.05)
        assert first.save_state() == state
        first.read(0xA000, 16)
        first.run(70)
        second.load_state(state)
        second.run(70)
        assert seconds(straight) == 3
        assert straight.read(READING, 5) == first.read(READING, 5) == second.read(READING, 5)
        assert len({console.battery()[:-8] for console in (straight, first, second)}) == 1


def test_no_host_time_gets_in_when_a_call_ends_just_before_the_game_reads_the_clock():
    select_seconds = bytes.fromhex("3E0A EA0000 3E08 EA0040 2100A0")
    read_by_pointer_for_ever = b"\x7e" * 30 + b"\x18\xe0"
    cartridge = identify(tiny_rom(select_seconds + read_by_pointer_for_ever, MBC3_WITH_CLOCK, ram_size=2))
    with closing(PyBoyConsole(cartridge)) as straight, closing(PyBoyConsole(cartridge)) as stopping:
        straight.run(150)
        for _ in range(150):
            stopping.run(1)
            stopping.battery()
        assert stopping._clock.record() == straight._clock.record()


def test_host_time_that_got_in_between_two_accesses_on_one_cycle_is_taken_out():
    with started() as straight, started() as delayed:
        straight.run(200)
        delayed.run(130)
        for _ in range(2):  # As a block copy from the clock does.
            delayed._pyboy.memory[0x6000] = 2
            time.sleep(0.02)
        delayed._clock._registers.ignore_host_time()
        delayed.run(30)
        delayed.run(40)
        assert delayed._clock.record() == straight._clock.record()


def test_the_clock_is_moved_on_without_a_frame_and_then_runs_as_before():
    with started() as straight, started() as skipping:
        straight.run(200)
        skipping.run(130)
        skipping.advance_clock(2 * 86_400 + 3_659)
        skipping.run(70)
        assert seconds(skipping) == seconds(straight) + 2 * 86_400 + 3_659


def test_a_cartridge_without_a_clock_has_none_to_move():
    with (
        closing(PyBoyConsole(identify(tiny_rom(CLOCK_READER)))) as console,
        pytest.raises(ConsoleError, match="no clock"),
    ):
        console.advance_clock(60)


def test_a_moved_clock_is_logged_counted_resumed_and_verified_under_strict(open_session, tmp_path):
    rom = tmp_path / "clock.gb"
    rom.write_bytes(CARTRIDGE.data)
    with open_session(rom, strict=True, autosave_every=1000) as session:
        ok(session, "wait", frames=150)
        session.console.advance_clock(7_200)
        ok(session, "wait", frames=SECOND)
        reading, run = seconds(session.console), session.path / "run"
    shutil.rmtree(run / "autosaves")
    with open_session(rom, strict=True, resume=True) as session:
        assert 7_200 < reading == seconds(session.console)
    verdict = verify(Log(run), CARTRIDGE)
    assert (verdict.difference, verdict.metrics.skipped_seconds) == (None, 7_200)


def test_the_stored_clock_is_that_of_the_last_call_so_that_a_kill_cannot_set_it_back(open_session, tmp_path):
    rom = tmp_path / "clock.gb"
    rom.write_bytes(CARTRIDGE.data)
    with open_session(rom) as session:
        stored = session.path / "game.sav"
        first = stored.read_bytes()
        ok(session, "wait", frames=300)
        assert stored.read_bytes() == session.console.battery() != first


@pytest.mark.parametrize("flags", [0x00, 0x01, 0x40, 0x80])
def test_the_game_save_needs_no_state_and_has_the_clock_that_a_state_would_give(monkeypatch, flags):
    battery = bytes(8192) + clock_footer(ClockReading(11, 22, 13, 144, flags), LONG_AGO)
    with started(battery) as quick:
        monkeypatch.setattr(clock, "find_registers", lambda pyboy: None)
        with started(battery) as slow:
            slow.run(150)
            expected = slow.battery()[-48:-28]
        monkeypatch.delattr(clock.Clock, "save_state")
        quick.run(150)
        assert quick.battery()[-48:-28] == expected
    assert struct.unpack("<5I", expected) == (11 if flags == 0x40 else 13, 22, 13, 144, flags)


def test_the_clock_lives_in_the_game_save_and_outlasts_a_reset():
    with started(bytes(8192) + clock_footer(ClockReading(58, 59, 23, 4), LONG_AGO)) as console:
        console.run(3 * SECOND)
        assert seconds(console) == 5 * 86_400 + 1
        console.reset()
        console.run(2 * SECOND + 30)
        assert seconds(console) == 5 * 86_400 + 3
        battery = console.battery()
    assert struct.unpack("<5I", battery[8192:-28]) == (3, 0, 0, 5, 0)
    with started(battery[:-4]) as console:
        console.run(2 * SECOND + 30)
        assert seconds(console) == 5 * 86_400 + 5


def test_a_session_of_0_1_0_resumes_with_its_clock_where_it_stood(open_session, tmp_path, monkeypatch):
    """Its states were PyBoy's own, with the host's time in them, and its log had no hashes."""

    def old_state(console):
        state = bytearray(new_state(console))
        state[console._clock_place.stop - 8 : console._clock_place.stop] = struct.pack("<d", LONG_AGO)
        return bytes(state)

    rom, new_state = tmp_path / "clock.gb", PyBoyConsole.save_state
    rom.write_bytes(CARTRIDGE.data)
    with monkeypatch.context() as old:
        old.setattr(PyBoyConsole, "save_state", old_state)
        old.setattr(PyBoyConsole, "replayable", False)
        old.setattr(PyBoyConsole, "battery", PyBoyConsole._save_chip)
        with open_session(rom) as session:
            ok(session, "wait", frames=200)
    session = open_session(rom, resume=True)
    assert "resumed after call 1" in ok(session, "wait", frames=SECOND).text
    assert (seconds(session.console), session.metrics.conditions.verifiable) == (4, False)


def crystal_seconds(console):
    _, day, hour, minute, second = console.read(0xFF8D, 5)  # hRTCDayHi and on
    return ((day * 24 + hour) * 60 + minute) * 60 + second


@pytest.mark.parametrize("game", ["tiny", "crystal"])
def test_a_run_with_loads_resumes_and_a_power_on_verifies_and_its_clock_never_jumps(open_session, tmp_path, game):
    if game == "crystal":
        rom, read, opening = real_rom("crystal"), crystal_seconds, "W600 " + "A:4 W56 " * 95
    else:
        rom, read, opening = tmp_path / "clock.gb", seconds, "W150"
        rom.write_bytes(CARTRIDGE.data)
    readings = []

    def play(session):
        ok(session, "wait", frames=SECOND)
        readings.append(read(session.console))

    with open_session(rom, fresh=True, profile="generic") as session:
        ok(session, "press", buttons=opening)
        if game == "crystal":
            ok(session, "press", buttons=opening)
            ok(session, "press", buttons=SAVE_IN_CRYSTAL)  # With no saved game, Crystal zeroes the clock as it boots.
        ok(session, "save_state")
        play(session)
        play(session)
        ok(session, "load_state")
        play(session)
    with open_session(rom, resume=True) as session:
        play(session)
        before = session.console.battery()[-48:-28]
        ok(session, "reset_game", confirm=True)
        assert session.console.battery()[-48:-28] == before
        ok(session, "wait", frames=5 * SECOND)
        run, last = session.path / "run", session.console.battery()[-48:-28]
    assert last[4] * 60 + last[0] - (before[4] * 60 + before[0]) in (4, 5)
    first = readings[0]
    assert first >= 3
    assert [reading - first for reading in readings] == [0, 1, 0, 1]
    assert verify(Log(run), identify(rom.read_bytes())).difference is None
    assert open_session(rom).console.battery()[-48:-28] == last
