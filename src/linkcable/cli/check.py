"""`linkcable check`."""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from linkcable.cli.flags import Core
from linkcable.cli.terminal import plain
from linkcable.errors import CartridgeError, LinkcableError

if TYPE_CHECKING:
    from linkcable.console.cartridge import Cartridge
    from linkcable.console.protocol import Console

_GLANCES, _GLANCE_FRAMES = 20, 60
_BOOT_GLANCES = 5
"""These may show the boot ROM's own logo."""
_GAME_BOY_RAM = (0xC000, 0x2000)
_ADVANCE_RAM = (0x03000000, 0x8000)


def check(
    file: Annotated[Path, Argument(help="A ROM file.")],
    play_intro: Annotated[bool, Option("--play-intro", help="Play the opening of Red, Blue or Yellow too.")] = False,
    core: Core = None,
) -> None:
    """Smoke-test a cartridge: its header, the emulator, the profile, text reading and speed. Nothing is kept."""
    from linkcable.console.cartridge import load_cartridge
    from linkcable.console.factory import power_on
    from linkcable.games.registry import choose_profile, find_scorer

    cartridge = load_cartridge(file)
    profile, objection = choose_profile(cartridge, "auto")
    if play_intro and profile.name != "pokemon-gen1":
        raise LinkcableError(f"--play-intro knows Pokémon Red, Blue and Yellow, not {cartridge.name}. Leave it out.")
    _say("cartridge", _describe(cartridge))
    for warning in cartridge.warnings:
        _say("warning", warning)
    with closing(power_on(cartridge, None, int(time.time()), core)) as console:
        _say("emulator", f"{console.core}; runs are {'' if console.replayable else 'not '}verifiable")
        _say("profile", f"{profile.name}; milestones are {'' if find_scorer(cartridge) else 'not '}scored")
        if objection:
            _say("", objection)
        _say("OCR", _text_reading(cartridge))
        _try_out(console, cartridge)
    if play_intro:
        _say("intro", _play_intro(file))
    print("OK")


def _say(label: str, text: str) -> None:
    print(f"{label:<10} {plain(text)}", flush=True)


def _describe(cartridge: "Cartridge") -> str:
    extras = (", battery" if cartridge.has_battery else "") + (", clock" if cartridge.has_clock else "")
    size = f"{len(cartridge.data) // 1024:,} KB"
    return f"{cartridge.name}, {cartridge.system.value}, {size}{extras}, SHA-1 {cartridge.sha1}"


def _text_reading(cartridge: "Cartridge") -> str:
    from linkcable.games.layouts import layout_of

    if layout_of(cartridge):
        return "vision mode reads text with the cartridge's own font"
    return "vision mode reads text with its built-in OCR"


def _try_out(console: "Console", cartridge: "Cartridge") -> None:
    """Run the game until it has drawn something, and tell its speed."""
    from linkcable.console.buttons import Button
    from linkcable.console.cartridge import System
    from linkcable.records.metrics import FRAMES_PER_SECOND

    address, length = _ADVANCE_RAM if cartridge.system is System.GBA else _GAME_BOY_RAM
    started, drew, glances = time.perf_counter(), False, 0
    memories = set()
    while not drew and glances < _GLANCES:
        glances += 1
        waits_for_a_button = glances > _GLANCES // 2 and glances % 2
        console.run(_GLANCE_FRAMES, Button.START | Button.A if waits_for_a_button else Button.NONE, draw=True)
        if glances > _BOOT_GLANCES:
            frame = console.frame()
            drew = bool((frame != frame[0, 0]).any())
            memories.add(console.read(address, length))
    rate = glances * _GLANCE_FRAMES / (time.perf_counter() - started)
    if not drew and len(memories) == 1:
        raise CartridgeError(
            "The game drew nothing in 20 seconds, and has stopped. The dump may be damaged; try another."
        )
    if not drew:
        _say("warning", "It runs, but drew nothing in its first 20 seconds. It may only make sound.")
    _say("speed", f"{rate:,.0f} frames a second, {rate / FRAMES_PER_SECOND:.0f} times the real console")


def _play_intro(file: Path) -> str:
    from linkcable.players.client import Playthrough
    from linkcable.players.pokemon import PokemonPlayer

    with tempfile.TemporaryDirectory() as folder:
        playthrough = Playthrough("check", Path(folder))
        with playthrough.launch("--rom", file, "--strict", "--images", "never") as client:
            PokemonPlayer(client).play("intro")
            status = client.call("state").text.splitlines()[0]
        return f"played in {playthrough.result()['calls']} calls, to: {status}"
