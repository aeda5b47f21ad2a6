"""Which embedded emulator runs a cartridge. Each is imported only when it is needed."""

from pathlib import Path

from linkcable.console.cartridge import Cartridge, System
from linkcable.console.protocol import Console
from linkcable.errors import CartridgeError, ConsoleError


def check_emulator(cartridge: Cartridge, core: Path | None) -> None:
    """Raise if nothing on this machine can run the cartridge."""
    if cartridge.system is not System.GBA and cartridge.mapper.is_on_pyboy:
        return
    if cartridge.system is not System.GBA and cartridge.mapper.name == "MBC6":
        raise CartridgeError(
            f"The mapper of {cartridge.name} is MBC6, whose flash chip neither PyBoy nor mGBA's libretro core has room "
            "for. Open it in desktop mGBA, and give --mgba-port."
        )
    from linkcable.console.libretro.discovery import HOW_TO_GET_A_CORE, find_core

    try:
        find_core(core)
    except ConsoleError as error:
        if core or cartridge.system is System.GBA:
            raise
        raise ConsoleError(
            f"The mapper of {cartridge.name} is {cartridge.mapper.name}, which needs mGBA's libretro core, and none "
            f"was found. {HOW_TO_GET_A_CORE}"
        ) from error


def power_on(
    cartridge: Cartridge, battery: bytes | None, clock: int, core: Path | None = None, *, played_on: str | None = None
) -> Console:
    """Start an emulator.

    `clock` is what a GBA cartridge's clock reads at first: local time, in seconds since 1970. A Game Boy
    cartridge's counts on from its game save. To go on with a stored run or replay it, give the core that its conditions
    name as `played_on`.
    """
    if cartridge.system is System.GBA:
        from linkcable.console.libretro import LibretroConsole

        return LibretroConsole(cartridge, battery, core=core, clock=clock)
    if not cartridge.mapper.is_on_pyboy:
        from linkcable.console.libretro.game_boy import GameBoyConsole

        check_emulator(cartridge, core)
        return GameBoyConsole(cartridge, battery, core=core)
    from linkcable.console.pyboy.sound import console_for

    return console_for(cartridge, played_on)(cartridge, battery)
