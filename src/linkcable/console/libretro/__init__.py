"""Game Boy Advance, on mGBA's libretro core."""

from linkcable.console.libretro.clock import DEFAULT_CLOCK
from linkcable.console.libretro.console import LibretroConsole
from linkcable.console.libretro.discovery import find_core

__all__ = ["DEFAULT_CLOCK", "LibretroConsole", "find_core"]
