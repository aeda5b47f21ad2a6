"""Where a session's console comes from: an embedded core, or desktop mGBA."""

from abc import ABC, abstractmethod

from linkcable.console.cartridge import Cartridge
from linkcable.console.desktop import DesktopConsole
from linkcable.console.factory import power_on
from linkcable.console.protocol import Console
from linkcable.console.saves import trim_save
from linkcable.errors import CartridgeError
from linkcable.records.entries import Conditions
from linkcable.session.resuming import other_core
from linkcable.session.setup import Setup
from linkcable.session.storage.neighbours import save_beside


class Emulator(ABC):
    @abstractmethod
    def cartridge(self) -> Cartridge: ...

    @abstractmethod
    def own_save(self) -> tuple[str, bytes] | None:
        """The name and contents of the game save that the user has beside the ROM."""

    @abstractmethod
    def power_on(self, battery: bytes | None, clock: int, resumed: Conditions | None) -> Console:
        """Start the console. `resumed` holds the conditions of the run being resumed, or None for a new run."""

    def release(self) -> None:  # noqa: B027
        """Called when a call ends. Desktop mGBA then goes back to running in real time."""

    @abstractmethod
    def close(self) -> None: ...


class Embedded(Emulator):
    def __init__(self, setup: Setup, cartridge: Cartridge) -> None:
        self._cartridge = cartridge
        self._rom = setup.options.rom
        self._core_file = setup.options.core
        self._console: Console | None = None

    def cartridge(self) -> Cartridge:
        return self._cartridge

    def own_save(self) -> tuple[str, bytes] | None:
        found = save_beside(self._rom) if self._rom else None
        return found and (found[0], trim_save(found[1], self._cartridge, found[0]))

    def power_on(self, battery: bytes | None, clock: int, resumed: Conditions | None) -> Console:
        self.close()
        played_on = resumed.core if resumed else None
        self._console = power_on(self._cartridge, battery, clock, self._core_file, played_on=played_on)
        _check_core(self._console, resumed)
        return self._console

    def close(self) -> None:
        if self._console:
            self._console.close()
        self._console = None


class Desktop(Emulator):
    def __init__(self, setup: Setup, host: str, port: int) -> None:
        self._given = setup.cartridge
        self._console = DesktopConsole(host, port)

    def cartridge(self) -> Cartridge:
        running = self._console.cartridge()
        if self._given and self._given.sha1 != running.sha1:
            raise CartridgeError(f"mGBA has {running.title} open, not {self._given.path}. Open that, or drop --rom.")
        return self._given or running

    def own_save(self) -> tuple[str, bytes] | None:
        name, battery = "that mGBA had open", self._console.battery()
        is_blank = not battery or battery.count(battery[0]) == len(battery)
        return None if not battery or is_blank else (name, trim_save(battery, self.cartridge(), name))

    def power_on(self, battery: bytes | None, clock: int, resumed: Conditions | None) -> Console:
        _check_core(self._console, resumed)
        self._console.insert_battery(battery)
        return self._console

    def release(self) -> None:
        self._console.release()

    def close(self) -> None:
        self._console.close()


def choose_emulator(setup: Setup) -> Emulator:
    if address := setup.options.desktop:
        return Desktop(setup, *address)
    assert setup.cartridge
    return Embedded(setup, setup.cartridge)


def _check_core(console: Console, resumed: Conditions | None) -> None:
    """Refuse to resume on a different emulator, unless it can replay the whole log from power-on."""
    if resumed and resumed.core != console.core and not (resumed.verifiable and console.replayable):
        raise other_core(resumed.core, console.core)
