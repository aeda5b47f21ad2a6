"""The sound chip, which is emulated only for a game that stops without it, since it slows every frame."""

from contextlib import closing
from functools import lru_cache

from linkcable.console.cartridge import Cartridge
from linkcable.console.pyboy.console import PyBoyConsole

_BOOT_FRAMES = 120
_WATCHED_FRAMES = 30
_RAM = ((0xC000, 0x2000), (0xFF80, 0x7F))


class SoundChipConsole(PyBoyConsole):
    """Nothing is heard, but the chip's registers work. A run on it has its own name for the core."""

    core = f"{PyBoyConsole.core} with sound"
    has_sound = True


def console_for(cartridge: Cartridge, played_on: str | None) -> type[PyBoyConsole]:
    """A stored run keeps the console that it was played on."""
    if played_on is not None:
        return SoundChipConsole if played_on.endswith(" with sound") else PyBoyConsole
    return SoundChipConsole if _needs_sound(cartridge) else PyBoyConsole


@lru_cache(maxsize=4)
def _needs_sound(cartridge: Cartridge) -> bool:
    return _stands_still(PyBoyConsole, cartridge) and not _stands_still(SoundChipConsole, cartridge)


def _stands_still(kind: type[PyBoyConsole], cartridge: Cartridge) -> bool:
    """Whether memory has stopped changing two seconds after power-on."""
    with closing(kind(cartridge)) as console:
        console.run(_BOOT_FRAMES)
        before = [console.read(*span) for span in _RAM]
        console.run(_WATCHED_FRAMES)
        return before == [console.read(*span) for span in _RAM]
