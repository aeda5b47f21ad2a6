"""A game that crashes on an illegal opcode stands still, and the emulator goes on."""

import time
from contextlib import closing

import pytest

from linkcable.console.buttons import Button
from linkcable.console.cartridge import identify
from linkcable.console.pyboy import lockup
from linkcable.console.pyboy.console import PyBoyConsole
from tests.support.tiny_roms import copy, for_ever, poke, tiny_rom

MBC1, MARK, BOOT_FRAMES = 1, 0xC100, 120
WAIT_FOR_A = poke(0xFF00, 0x10) + bytes([0xF0, 0x00, 0xE6, 0x01, 0x20, 0xF5])
ALLOW_INTERRUPTS = poke(0xFFFF, 1) + b"\xfb"
IN_THE_SECOND_BANK = 0x4321


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(lockup, "_SECONDS_BETWEEN_LOOKS", 0.01)


def jump(address):
    return b"\xc3" + address.to_bytes(2, "little")


def crashing_at_a(code):
    data = bytearray(tiny_rom(ALLOW_INTERRUPTS + WAIT_FOR_A + poke(MARK, 1) + code + poke(MARK, 2) + for_ever(), MBC1))
    data[0x40], data[IN_THE_SECOND_BANK] = 0xD9, 0xFD
    console = PyBoyConsole(identify(bytes(data)))
    console.run(BOOT_FRAMES)
    return closing(console)


@pytest.mark.parametrize(
    "code",
    [*(bytes([opcode]) for opcode in sorted(lockup.ILLEGAL_OPCODES)), jump(IN_THE_SECOND_BANK)]
    + [poke(address, 0xDD) + jump(address) for address in (0xC200, 0xE200, 0xFF90)],
    ids=bytes.hex,
)
def test_the_frames_go_on_and_the_game_does_not(code, caplog):
    with crashing_at_a(code) as console:
        console.run(30, Button.A, draw=True)
        console.run(30, Button.START)
        assert (console.byte(MARK), caplog.text.count("The game has crashed")) == (1, 1)


def test_a_state_from_before_goes_on_and_crashes_just_as_it_did():
    with crashing_at_a(jump(IN_THE_SECOND_BANK)) as console:
        before, ends = console.save_state(), []
        for _ in range(2):
            console.load_state(before)
            console.run(10)
            assert console.byte(MARK) == 0
            console.run(10, Button.A)
            ends.append(console.save_state())
        assert (ends[0] == ends[1], console.byte(MARK), console.byte(IN_THE_SECOND_BANK)) == (True, 1, 0xFD)


def test_a_slow_watch_is_no_crash():
    with closing(PyBoyConsole(identify(tiny_rom(poke(MARK, 7) + copy(MARK, MARK + 1) + for_ever())))) as console:
        console.watch(0, 0x155, lambda: time.sleep(0.1))
        console.run(BOOT_FRAMES)
        assert console.byte(MARK + 1) == 7
