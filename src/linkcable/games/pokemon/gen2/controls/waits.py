"""What the game is waiting for, told from where its processor is."""

from enum import IntEnum

from linkcable.console.protocol import Probe
from linkcable.games.pokemon.gameboy.banks import Loop
from linkcable.games.pokemon.gameboy.waits import CallStack, Wait
from linkcable.games.pokemon.gen2.memory import ON_A_MAP, Gen2Memory

TURNING = 9
"""The script that turns the player on the spot."""
DOWNHILL = 0x04

_SAVED_BY_VBLANK = 4
_ARRIVED, _IN_THE_AIR = 0x40, 0x10
_A_WHEEL_CAN_STOP = (3, 5, 7)
_CALL, _FAR_CALL = 0xCD, 0xCF
_SCREEN_IS_DONE, _CURSOR = 0x80, 0xED
_BANK_AND_NO_FLAG = 0xFF0F  # The bank is pushed with the flags, whose low bits are never set.


class GearStage(IntEnum):
    """Those of the Pokégear's in which it reads the pad."""

    CLOCK = 1
    JOHTO_MAP = 4
    KANTO_MAP = 6
    PHONE = 8
    CALL_IS_OVER = 10
    RADIO = 12


_GEAR_WAITS: dict[int, Wait] = {
    **dict.fromkeys(GearStage, Wait.MENU),
    GearStage.CALL_IS_OVER: Wait.PAGE,
}


class Waits:
    """Each wait for the pad is a loop. While the game is in one, an address of it is on the stack or about to run."""

    def __init__(self, probe: Probe, memory: Gen2Memory) -> None:
        self._byte, self._ram, self._rom = memory.byte, memory.ram, (rom := memory.tables.rom)
        self._addresses = CallStack(probe, memory.read, memory.ram.stack_bottom, rom.vblank, _SAVED_BY_VBLANK).addresses
        loops = {
            Wait.PAGE: [rom.button_loop, rom.blinking_loop, rom.page_loop, rom.continue_loop, rom.house_radio_loop],
            Wait.TITLE: [rom.splash_loop, rom.intro_loop, rom.title_loop],
            Wait.MENU: [rom.menu_loop, rom.day_loop, rom.deposit_loop, rom.withdraw_loop, rom.contact_loop],
            Wait.QUANTITY: [rom.quantity_loop, rom.apricorn_loop, rom.bank_loop],
            Wait.NAME: [rom.name_loop],
            Wait.CLOCK: [rom.hour_loop, rom.minute_loop],
            Wait.FLY: [rom.fly_loop],
            Wait.TOWN_MAP: [rom.town_map_loop],
            Wait.WHEELS: [rom.slots_loop],
            Wait.SCREEN: [
                *(rom.card_loop, rom.options_loop, rom.stats_loop, rom.dex_loop, rom.nest_loop, rom.puzzle_loop),
                *(rom.cards_loop, rom.bet_loop, rom.mail_loop, rom.letter_loop, rom.moving_loop, rom.fame_loop),
                rom.printer_loop,
            ],
            None: [rom.gear_loop, rom.credits_loop],
        }
        self._waits = {loop: wait for wait, group in loops.items() for loop in group}
        self._sites: dict[int, list[tuple[Loop, bool]]] = {}
        for loop in self._waits:
            for step in range(loop.length):
                before = memory.tables.read(loop.start.plus(step - 3), 3)
                is_return = before[:1] == bytes([_CALL]) or before[2:] == bytes([_FAR_CALL])
                self._sites.setdefault(loop.start.address + step, []).append((loop, is_return))

    def current(self) -> Wait | None:
        """None while the game is busy."""
        byte, ram = self._byte, self._ram
        if self.is_free():
            return Wait.FREE
        loop = self.loop()
        if loop is None or byte(ram.input_is_scripted):
            return None
        if loop is self._rom.gear_loop:
            return _GEAR_WAITS.get(byte(ram.screen_stage))
        if loop is self._rom.credits_loop:
            return Wait.PAGE if byte(ram.screen_stage) & _SCREEN_IS_DONE else None
        if loop is self._rom.slots_loop and byte(ram.screen_stage) not in _A_WHEEL_CAN_STOP:
            return None
        if loop is self._rom.menu_loop and byte(byte(ram.cursor_tile) | byte(ram.cursor_tile + 1) << 8) != _CURSOR:
            return None  # A value on the stack can pass for an address.
        return self._waits[loop]

    def loop(self) -> Loop | None:
        """The innermost that the game is in."""
        stack = self._addresses()
        for depth, address in enumerate(stack):
            for loop, is_return in self._sites.get(address, ()):
                if (is_return or not depth) and self._is_switched_in(loop.start.bank, stack[:depth]):
                    return loop
        return None

    def within(self, loop: Loop) -> bool:
        return any(map(loop.holds, self._addresses()))

    def _is_switched_in(self, bank: int, inner: tuple[int, ...]) -> bool:
        """A call into another bank puts the caller's on the stack, and the interrupt puts it aside."""
        if not bank or bank in (self._byte(self._ram.bank), self._byte(self._ram.bank_at_vblank)):
            return True
        return any(word & _BANK_AND_NO_FLAG == bank << 8 for word in inner)

    def is_free(self) -> bool:
        """Whether the player stands on a map with nothing under way. On a slope, it is the moment between two steps."""
        byte, ram = self._byte, self._ram
        if self._has_script() or byte(ram.map_status) != ON_A_MAP:
            return False
        if self.is_downhill():
            return self.step_is_ending() or not byte(ram.is_stepping) | byte(ram.step_flags)
        return not (byte(ram.is_stepping) or byte(ram.tile_events) or byte(ram.last_heading) or byte(ram.queued_script))

    def step_is_ending(self) -> bool:
        """The player has arrived, and the game has yet to read the pad for the next step."""
        flags = self._byte(self._ram.step_flags)
        return flags & (_ARRIVED | _IN_THE_AIR) == _ARRIVED and bool(self._byte(self._ram.is_stepping))

    def in_credits(self) -> bool:
        """They read the pad in a way of their own."""
        return self.loop() is self._rom.credits_loop

    def is_downhill(self) -> bool:
        return bool(self._byte(self._ram.field_flags) & DOWNHILL)

    def interrupted(self) -> bool:
        """Whether a script has taken over, or a map is being loaded."""
        is_scripted = self._has_script() and self._byte(self._ram.script) != TURNING
        return is_scripted or self._byte(self._ram.map_status) != ON_A_MAP

    def _has_script(self) -> bool:
        """A trainer's phone call runs without the number of a script."""
        return bool(self._byte(self._ram.script) or self._byte(self._ram.script_mode))
