"""What the embedded GBA adds to the contract."""

import ctypes
import os
import signal
import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from random import Random

import pytest

from linkcable.console.buttons import Button
from linkcable.console.cartridge import load_cartridge
from linkcable.console.libretro import LibretroConsole, discovery, find_core
from linkcable.console.libretro.core import Core
from linkcable.errors import ConsoleError, WrongCall
from linkcable.games.demo import DEMO_GBA
from tests.support.consoles import Demo, extra_core, system_core
from tests.support.programs import needs_signals

CARTRIDGE = load_cartridge(DEMO_GBA)


@pytest.fixture
def power_on():
    with ExitStack() as consoles:

        def power_on(battery=None, core=None, cartridge=CARTRIDGE):
            console = LibretroConsole(cartridge, battery, core=core or system_core())
            return Demo(cartridge, consoles.enter_context(closing(console)))

        yield power_on


@pytest.fixture
def no_system_core(monkeypatch, tmp_path):
    monkeypatch.setattr(discovery, "_SYSTEM_FOLDERS", ())
    monkeypatch.setattr(discovery, "user_data_path", lambda *names, **options: tmp_path / "data")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)


def test_consoles_side_by_side_share_nothing(power_on):
    first, second, third = power_on(), power_on(), power_on()
    for demo in (first, second, third):
        demo.start()
    first.write_diary()
    first.console.close()
    second.console.run(60, Button.DOWN)
    assert [(demo.game.x, demo.game.y) for demo in (second, third)] == [(2, 6), (2, 3)]
    assert set(second.console.battery()) == {0xFF}


def test_a_closed_console_says_so_instead_of_crashing(power_on):
    console = power_on().console
    console.close()
    with pytest.raises(ConsoleError, match="closed"):
        console.read(0x0200_0000, 1)


@pytest.mark.parametrize("core", [system_core, extra_core])
def test_the_core_prints_nothing(power_on, capfd, core):
    demo = power_on(core=core())
    demo.start()
    demo.console.load_state(demo.console.save_state())
    demo.console.reset()
    demo.console.close()
    ctypes.CDLL(None).fflush(None)
    assert capfd.readouterr() == ("", "")


def test_a_save_with_desktop_mgbas_clock_footer_opens(power_on):
    demo = power_on()
    demo.start()
    demo.write_diary()
    assert power_on(demo.console.battery() + bytes(range(16))).boots_with_a_save()


def test_a_save_larger_than_the_chip_that_mgba_assumes_is_not_cut_short(power_on):
    battery = bytes(range(256)) * 256
    demo = power_on(battery)
    demo.start()
    assert demo.console.battery() == battery


def test_a_truncated_save_is_refused(power_on):
    with pytest.raises(ConsoleError, match=r"damaged.*1,000 bytes"):
        power_on(bytes(1000))


def test_a_state_of_another_core_or_cartridge_is_refused_by_name(power_on):
    state = power_on().console.save_state()
    with pytest.raises(ConsoleError, match=r"from mGBA 0\.1.*not mGBA 0\.7"):
        power_on(core=extra_core()).console.load_state(state)
    with pytest.raises(ConsoleError, match="another cartridge"):
        power_on(cartridge=replace(CARTRIDGE, data=CARTRIDGE.data + bytes(4))).console.load_state(state)


def test_a_state_with_one_bit_changed_is_refused(power_on):
    console = power_on().console
    state = bytearray(console.save_state())
    state[-1] ^= 1
    with pytest.raises(ConsoleError, match="damaged"):
        console.load_state(bytes(state))


def test_reads_past_memory_give_zeros_and_writes_there_are_refused(power_on):
    console = power_on().console
    last = 0x0203_FFFF
    console.write(last, b"\7")
    assert console.read(last, 3) == b"\7\0\0"
    assert console.read(0x07FF_FFFF, 5) == b"\0" + CARTRIDGE.data[:4]
    for address in (last, 0x0800_0000, 0):
        with pytest.raises(WrongCall, match="Work RAM is"):
            console.write(address, b"ab")


@needs_signals
def test_ctrl_c_is_not_swallowed_by_the_core(power_on, request):
    # A shell starts its background jobs with the signal ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    console = power_on().console
    timer = threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        console.run(1_000_000)
    timer.join()


def test_retroarchs_core_comes_before_the_extras(no_system_core, tmp_path):
    extras = extra_core()
    assert find_core() == extras
    core = tmp_path / ".config/retroarch/cores" / extras.name
    core.parent.mkdir(parents=True)
    core.touch()
    assert find_core() == core.resolve()


def test_with_no_core_the_error_says_how_to_get_one(no_system_core, monkeypatch):
    monkeypatch.setattr(discovery, "find_spec", lambda name: None)
    with pytest.raises(ConsoleError, match=r"linkcable core install.*libretro-mgba.*--core"):
        LibretroConsole(CARTRIDGE)


def test_a_file_that_is_no_core_is_named(tmp_path):
    text = tmp_path / "core.so"
    with pytest.raises(ConsoleError, match=r"no core file at .*core\.so"):
        LibretroConsole(CARTRIDGE, core=text)
    text.write_text("not a library")
    with pytest.raises(ConsoleError, match=r"Can't load .*core\.so"):
        LibretroConsole(CARTRIDGE, core=text)


def test_another_emulators_core_is_named():
    nes = extra_core().with_stem("fceumm_libretro")
    with pytest.raises(ConsoleError, match="is the core of FCEUmm"):
        LibretroConsole(CARTRIDGE, core=nes)


def test_drawing_only_a_runs_last_frame_changes_neither_pictures_nor_states(power_on, monkeypatch):
    direct = power_on()
    assert direct.console._core._frames_to_skip is not None
    monkeypatch.setattr(Core, "_find_skip_count", lambda core: None)
    by_option = power_on()
    random, pictures = Random(1), set()
    for demo in (direct, by_option):
        demo.start()
    for _ in range(120):
        run = random.randint(1, 9), random.choice([Button.NONE, Button.DOWN, Button.RIGHT, Button.UP, Button.LEFT])
        draw = random.random() < 0.7
        for demo in (direct, by_option):
            demo.console.run(*run, draw=draw)
        assert direct.console.save_state() == by_option.console.save_state()
        pictures.add(direct.console.frame().tobytes())
    assert len(pictures) > 10
