"""Log format 3 hashes the work RAM banks of a Game Boy Color, and older logs keep their own hash."""

import json
import shutil
from contextlib import closing

import pytest

from linkcable.console.cartridge import identify
from linkcable.console.pyboy.console import PyBoyConsole
from linkcable.records.log import Log
from linkcable.records.recorder import Recorder
from linkcable.records.replay import verify
from tests.support.playing import ok
from tests.support.tiny_roms import CLOCK_READER, tiny_rom

BANK_SWITCH, BANKED = 0xFF70, 0xD000


@pytest.fixture
def color():
    rom = bytearray(tiny_rom(CLOCK_READER))
    rom[0x143] = 0xC0
    return identify(bytes(rom))


@pytest.fixture
def run(open_session, tmp_path, color):
    (tmp_path / "color.gbc").write_bytes(color.data)
    with open_session(tmp_path / "color.gbc") as session:
        ok(session, "wait", frames=100)
        ok(session, "press", buttons="A")
        return session.path / "run"


def rewrite(run, *, log_format, digits):
    lines = [json.loads(line) for line in (run / "log.jsonl").read_text("utf-8").splitlines()]
    for line in lines:
        line |= {"format": log_format} if "format" in line else {}
        line |= {"hash": line["hash"][:digits]} if "hash" in line else {}
    (run / "log.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    for kept in ("autosaves", "waypoints"):
        shutil.rmtree(run / kept, ignore_errors=True)


def test_a_bank_that_is_switched_out_is_read_and_changes_the_hash(color):
    with closing(PyBoyConsole(color)) as console:
        recorder = Recorder(console, color, None, lambda state: None)
        console.run(100)
        console.write(BANK_SWITCH, b"\1")
        console.write(BANKED - 1, b"\7\1")
        before = recorder.hash_after([])
        console.write(BANK_SWITCH, b"\5")
        console.write(BANKED, b"\5")
        console.write(BANKED + 0xFFF, b"\6")
        assert console.read_with_first_bank(BANKED - 1, 2) == b"\7\1" != console.read(BANKED - 1, 2)
        console.write(BANK_SWITCH, b"\1")
        assert console.read_bank(5, BANKED, 0x1000)[::0xFFF] == b"\5\6"
        after = recorder.hash_after([])
    assert after[:16] == before[:16] and after[16:] != before[16:]


def test_a_log_of_the_new_format_must_have_the_banks_in_its_hashes(run, color):
    assert verify(Log(run), color).difference is None
    rewrite(run, log_format=3, digits=16)
    assert "hash to" in verify(Log(run), color).difference


def test_an_older_log_verifies_and_resumes_by_its_own_hash(run, color, open_session, tmp_path):
    rewrite(run, log_format=2, digits=16)
    assert verify(Log(run), color).difference is None
    with open_session(tmp_path / "color.gbc", resume=True) as session:
        reply = ok(session, "wait", frames=10)
    assert "resumed after call 2" in reply.text and "hash" not in reply.text
    assert [len(entry.hash) for entry in Log(run).entries() if entry.hash] == [16, 16, 24]
    assert verify(Log(run), color).difference is None
