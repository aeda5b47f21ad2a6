"""What every console promises, checked on every emulator."""

from contextlib import ExitStack, closing

import numpy as np
import pytest

from linkcable.console.buttons import Button
from linkcable.console.cartridge import System, identify, load_cartridge
from linkcable.console.desktop import DesktopConsole
from linkcable.console.libretro import LibretroConsole
from linkcable.console.libretro.game_boy import GameBoyConsole
from linkcable.console.pyboy.console import PyBoyConsole
from linkcable.console.pyboy.sound import SoundChipConsole
from linkcable.errors import ConsoleError
from linkcable.games.demo import DEMO_GB, DEMO_GBA
from linkcable.games.demo.data import Flag, game_address
from tests.support.consoles import Demo, extra_core, system_core
from tests.support.mgba import HOST, Mgba

EMULATORS = ("PyBoy", "PyBoy with sound", "system core", "extra's core", "HuC1", "desktop GBA", "desktop GBC")
GAME_BYTES = 70


@pytest.fixture(scope="module", params=EMULATORS)
def emulator(request, tmp_path_factory):
    """A cartridge, and a function from a game save to a console that is just powered on."""
    rom = DEMO_GB if request.param in ("PyBoy", "PyBoy with sound", "desktop GBC") else DEMO_GBA
    cartridge = load_cartridge(rom)
    if request.param.startswith("PyBoy"):
        kind = PyBoyConsole if request.param == "PyBoy" else SoundChipConsole
        yield cartridge, lambda battery: kind(cartridge, battery)
    elif request.param == "HuC1":
        cartridge = identify(DEMO_GB.read_bytes()[:0x147] + b"\xff" + DEMO_GB.read_bytes()[0x148:])
        core = system_core()
        yield cartridge, lambda battery: GameBoyConsole(cartridge, battery, core=core)
    elif request.param.endswith("core"):
        core = system_core() if request.param == "system core" else extra_core()
        yield cartridge, lambda battery: LibretroConsole(cartridge, battery, core=core)
    else:
        with Mgba(tmp_path_factory.mktemp("mgba"), rom) as mgba:

            def power_on(battery):
                console = DesktopConsole(HOST, mgba.port)
                console.insert_battery(battery)
                return console

            yield cartridge, power_on


@pytest.fixture
def power_on(emulator):
    """Each call closes the console before, as a restarted server would."""
    cartridge, make = emulator
    with ExitStack() as running:

        def power_on(battery=None):
            running.close()
            return Demo(cartridge, running.enter_context(closing(make(battery))))

        yield power_on


@pytest.fixture
def demo(power_on):
    demo = power_on()
    demo.start()
    return demo


def memory(demo):
    return demo.console.read(game_address(demo.cartridge), GAME_BYTES)


def play_a_little(demo):
    demo.console.run(45, Button.RIGHT)
    demo.console.run(7, Button.DOWN | Button.B, draw=True)
    return memory(demo), demo.console.frame().tobytes()


def test_every_button_reaches_the_game_alone(power_on):
    demo = power_on()
    demo.start()
    seen = []
    for button in demo.cartridge.pad:
        demo.console.run(3, button)
        seen.append(demo.game.held)
    assert seen == list(demo.cartridge.pad)


@pytest.mark.parametrize("frames", [1, 2, 21, 75])
def test_a_chord_is_held_for_exactly_its_frames_and_then_released(demo, frames):
    before = demo.game.frames
    demo.console.run(frames, Button.B | Button.START)
    demo.console.run(3)
    assert (demo.game.hold_frames, demo.game.held, demo.game.frames - before) == (frames, 0, frames + 3)


def test_runs_in_a_row_make_one_unbroken_hold(demo):
    for _ in range(10):
        demo.console.run(4, Button.B, draw=True)
        demo.console.frame()
    demo.console.run(2)
    assert demo.game.hold_frames == 40


def test_a_frame_is_a_private_rgb_copy_of_the_screen(demo):
    demo.console.run(1, draw=True)
    frame = demo.console.frame()
    size = (160, 240) if demo.cartridge.system is System.GBA else (144, 160)
    assert (frame.shape, frame.dtype) == ((*size, 3), np.uint8)
    night_blue = (4, 4, 9)
    assert tuple(frame[0, 0] >> 3) == night_blue
    frame[:] = 0
    assert demo.console.frame().any()


@pytest.mark.parametrize("frames", [2, 3, 19, 30])
def test_drawing_gives_the_true_last_frame_and_leaves_memory_alone(demo, frames):
    demo.tap(Button.RIGHT)
    state = demo.console.save_state()
    demo.console.run(5)
    demo.console.run(frames, Button.RIGHT, draw=True)
    batched = memory(demo), demo.console.frame().tobytes()
    demo.console.load_state(state)
    pictures = []
    for button in [Button.NONE] * 5 + [Button.RIGHT] * frames:
        demo.console.run(1, button, draw=True)
        pictures.append(demo.console.frame().tobytes())
    assert batched == (memory(demo), pictures[-1])
    assert frames < 4 or pictures[-1] != pictures[-2]


def test_a_write_is_read_back_and_seen_by_the_game(demo):
    flags = game_address(demo.cartridge) + 13
    demo.console.write(flags, bytes([Flag.HAS_KEY]))
    demo.console.run(2)
    assert demo.game.flags == Flag.HAS_KEY
    assert demo.console.read(flags, 0) == b""


def test_the_cartridge_is_in_the_address_space(demo):
    start = 0x0800_0000 if demo.cartridge.system is System.GBA else 0
    assert demo.console.read(start + 0x1000, 64) == demo.cartridge.data[0x1000:0x1040]


def test_a_state_goes_on_in_a_new_console_as_if_nothing_had_stopped(demo, power_on):
    state = demo.console.save_state()
    expected = play_a_little(demo)
    other = power_on()
    other.console.load_state(state)
    assert play_a_little(other) == expected


def test_a_state_brings_its_picture(demo, power_on):
    demo.console.run(1, draw=True)
    state, picture = demo.console.save_state(), demo.console.frame()
    other = power_on()
    other.console.load_state(state)
    assert (other.console.frame() == picture).all()


def test_no_button_survives_a_load(demo):
    state = demo.console.save_state()
    demo.console.run(40, Button.RIGHT)
    assert demo.game.x > 2
    demo.console.load_state(state)
    demo.console.run(60)
    assert (demo.game.x, demo.game.y, demo.game.held) == (2, 3, 0)


@pytest.mark.parametrize(
    "spoil", [lambda state: b"", lambda state: b"no state", lambda state: state[: len(state) // 2]]
)
def test_a_damaged_state_is_refused_and_changes_nothing(demo, spoil):
    state = demo.console.save_state()
    demo.write_diary()
    before = memory(demo), demo.console.battery()
    with pytest.raises(ConsoleError, match="The game is as it was"):
        demo.console.load_state(spoil(state))
    assert (memory(demo), demo.console.battery()) == before


def test_the_battery_carries_a_saved_game_to_a_new_console(demo, power_on):
    demo.write_diary()
    battery = demo.console.battery()
    assert len(battery) == (32768 if demo.cartridge.system is System.GBA else 8192)
    assert not power_on().boots_with_a_save()
    other = power_on(battery)
    assert other.boots_with_a_save()
    other.tap(Button.A)
    assert (other.game.x, other.game.y, other.game.flags) == (3, 3, Flag.WROTE_DIARY)


def test_a_reset_clears_memory_and_keeps_the_battery(demo):
    demo.write_diary()
    demo.console.reset()
    demo.console.run(5)
    assert not demo.game.playing
    assert demo.boots_with_a_save()


def test_a_state_carries_the_battery_and_later_saves_still_reach_it(demo):
    blank, state = demo.console.battery(), demo.console.save_state()
    demo.write_diary()
    saved = demo.console.battery()
    demo.console.load_state(state)
    assert demo.console.battery() == blank != saved
    demo.write_diary()
    assert demo.console.battery() == saved


def test_a_replayable_console_ends_in_the_same_memory_from_power_on(power_on):
    ends = []
    for _ in range(2):
        demo = power_on()
        demo.start()
        ends.append(play_a_little(demo))
    assert demo.console.replayable == (not demo.console.core.startswith("desktop"))
    assert ends[0] == ends[1] or not demo.console.replayable
