"""What the game is waiting for, told from where its processor is."""

from linkcable.console.protocol import Probe
from linkcable.games.pokemon.gameboy.banks import Loop
from linkcable.games.pokemon.gameboy.screen import HEIGHT, WIDTH
from linkcable.games.pokemon.gameboy.waits import CallStack, Wait
from linkcable.games.pokemon.gen1.memory import Gen1Memory

_CURSOR, _FIRST_LETTER, _FIRST_FRAME_TILE = 0xED, 0x80, 0x79
_OVERWORLD_CYCLE_BYTES = 0xF0
_DIRECTION_KEYS = 0xF0
# Bits that say that a script, not the pad, is in charge of the overworld.
_PERSON_OR_PLAYER_IS_MOVED, _PAD_IS_OFF = 0x81, 0x20
_WARP_IS_DUE, _SCRIPT_WARP_IS_DUE = 0x18, 0x08
_LEAVING_JUMPING_OR_SPINNING = 0xC3
_TRAINER_APPROACHES = 0x08
BOULDER_MOVES = 0x02


class Waits:
    """Each wait for the pad is a loop. While the game is in one, an address of it is on the stack or about to run."""

    def __init__(self, probe: Probe, memory: Gen1Memory) -> None:
        self._byte, self._read = probe.byte, memory.read
        self._ram = memory.ram
        rom = memory.tables.rom
        self._frame_wait = rom.frame_wait
        self._addresses = CallStack(
            probe, memory.read, memory.ram.stack_bottom, rom.vblank, rom.saved_by_vblank
        ).addresses
        self._overworld_cycle = Loop(rom.overworld, _OVERWORLD_CYCLE_BYTES)
        loops = {
            Wait.FREE: [rom.overworld_loop],
            Wait.PAGE: [rom.page_loop, rom.dex_loop, rom.continue_loop],
            Wait.TITLE: rom.title_loops,
            Wait.MENU: [rom.menu_loop],
            Wait.QUANTITY: [rom.quantity_loop],
            Wait.NAME: [rom.name_loop],
            Wait.FLY: [rom.fly_loop],
            Wait.WHEELS: [rom.wheels_loop],
            Wait.TOWN_MAP: [rom.town_map_loop],
            Wait.SCREEN: [rom.options_loop],
        }
        self._sites = {
            loop.start.address + step: (loop.start.bank, wait)
            for wait, group in loops.items()
            for loop in group
            for step in range(loop.length)
        }

    def current(self) -> Wait | None:
        """None while the game is busy. One look can miss a wait."""
        inner = 0
        for address in self._addresses():
            if site := self._sites.get(address):
                bank, wait = site
                if (not bank or bank == self._byte(self._ram.bank_at_vblank)) and self._confirmed(wait, inner):
                    return wait
            inner = address
        return None

    def _confirmed(self, wait: Wait, inner: int) -> bool:
        """A value on the stack can pass for an address, so look for a second sign. `inner` lies above it."""
        byte, ram = self._byte, self._ram
        if wait is Wait.FREE:
            return self._frame_wait.holds(inner) and not self.scripted()
        if wait in (Wait.MENU, Wait.NAME):
            return byte(byte(ram.cursor_tile) | byte(ram.cursor_tile + 1) << 8) == _CURSOR
        if wait in (Wait.QUANTITY, Wait.FLY):
            return bool(byte(ram.text_open) & 1) and not byte(ram.in_battle)
        if wait is Wait.PAGE:  # The tiles of a map all come before those of the font.
            return bool(byte(ram.text_open) & 1) or max(self._read(ram.screen, WIDTH * HEIGHT)) >= _FIRST_LETTER
        if wait is Wait.SCREEN and byte(ram.screen) < _FIRST_FRAME_TILE:
            return False  # The options fill the screen, and its corner still shows a map.
        return not (byte(ram.in_battle) or byte(ram.opponent) or byte(ram.trainer_flags) & _TRAINER_APPROACHES)

    def probably_free(self) -> bool:
        """For when the game mustn't run: `current` sees an idle overworld only on every other frame."""
        return not self.scripted() and any(map(self._overworld_cycle.holds, self._addresses()))

    def within(self, loop: Loop) -> bool:
        return any(map(loop.holds, self._addresses()))

    def interrupted(self) -> bool:
        """A quick `scripted`, for between two steps. What it misses keeps the next step from starting."""
        return bool(self._byte(self._ram.control_flags) & _PERSON_OR_PLAYER_IS_MOVED or self._byte(self._ram.in_battle))

    def scripted(self) -> bool:
        """Whether anything keeps the player from walking."""
        byte, ram = self._byte, self._ram
        return bool(
            byte(ram.ignored_keys) & _DIRECTION_KEYS
            or byte(ram.control_flags) & (_PERSON_OR_PLAYER_IS_MOVED | _PAD_IS_OFF)
            or byte(ram.step_countdown)
            or byte(ram.in_battle)
            or byte(ram.opponent)
            or byte(ram.text_open) & 1
            or byte(ram.escort_script)
            or byte(ram.movement_flags) & _LEAVING_JUMPING_OR_SPINNING
            or byte(ram.warp_flags) & _WARP_IS_DUE
            or byte(ram.script_flags) & _SCRIPT_WARP_IS_DUE
            or byte(ram.trainer_flags) & _TRAINER_APPROACHES
            or byte(ram.boulder_flags) & BOULDER_MOVES
        )
