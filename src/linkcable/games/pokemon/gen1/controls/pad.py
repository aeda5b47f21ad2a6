"""Pressing buttons, and waiting until the game wants the next one."""

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.games.pokemon.gameboy.pad import FACINGS, Pad
from linkcable.games.pokemon.gameboy.screen import HEIGHT, WIDTH, Screen
from linkcable.games.pokemon.gameboy.transcript import Transcript
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen1.cartridge.text import CHARSET
from linkcable.games.pokemon.gen1.controls.messages import tagged
from linkcable.games.pokemon.gen1.controls.waits import Waits
from linkcable.games.pokemon.gen1.maps.names import MAP_NUMBERS
from linkcable.games.pokemon.gen1.memory import Gen1Memory, Vehicle
from linkcable.games.profile import Context

CYCLING_ROAD = MAP_NUMBERS["Route 17"]

_TAP_FRAMES = 3
_PICTURE_BYTES = 0xA0 + WIDTH * HEIGHT  # The sprites, then the tiles.
_SECOND_LOOKS = 3
_QUIET_CYCLES = 6  # A script can leave the overworld idle for a moment between two of its stages.
_START_STEP_FRAMES = 36  # Pikachu takes 16 frames to give way.


class Gen1Pad(Pad):
    def __init__(self, context: Context, memory: Gen1Memory) -> None:
        probe = context.console.probe
        assert probe, "the profile needs an emulator with a probe"
        self.probe = probe
        self.memory = memory
        self.waits = Waits(probe, memory)
        screen = Screen(memory.read, memory.ram.screen, CHARSET)
        transcript = Transcript(
            probe, memory.tables.rom, screen, lambda: memory.in_battle, tagged, memory.tables.hyphens
        )
        super().__init__(context.console, screen, transcript)
        self._byte, self._ram = probe.byte, memory.ram

    @property
    def waiting(self) -> Wait | None:
        return super().waiting or (Wait.FREE if self.waits.probably_free() else None)

    @property
    def facing(self) -> Direction:
        return FACINGS[self._byte(self._ram.player_facing) & 12]

    def resting_buttons(self) -> Button:
        """B is the brake on Cycling Road, but would answer a menu."""
        byte, ram = self._byte, self._ram
        if byte(ram.map) != CYCLING_ROAD or byte(ram.in_battle) or byte(ram.text_open) & 1:
            return Button.NONE
        return Button.B if self._seen in (None, Wait.FREE) and byte(ram.vehicle) else Button.NONE

    def rest(self, frames: int) -> None:
        if self._byte(self._ram.map) != CYCLING_ROAD:
            self._run(frames)
        else:
            for done in range(0, frames, 2):
                self._run(min(2, frames - done), self.resting_buttons())
        self._seen = None
        self.frames += frames

    def _press(self, buttons: Button) -> None:
        self.hold(buttons, _TAP_FRAMES)

    def _look(self) -> Wait | None:
        return self.waits.current()

    def _picture(self) -> bytes:
        return self.memory.read(self._ram.shown_sprites, _PICTURE_BYTES)

    def _lasts(self, waiting: Wait) -> bool:
        if waiting is Wait.FREE:
            return all(self._seen_again(waiting) for _ in range(_QUIET_CYCLES))
        if self._byte(self._ram.keys_last_read):
            return False  # A press counts only after the game has seen the last one end.
        return waiting is Wait.PAGE or self._seen_again(waiting)

    def _seen_again(self, waiting: Wait) -> bool:
        for _ in range(_SECOND_LOOKS):
            self.rest(1)
            if self.waits.current() is waiting:
                return True
        return False

    def step(self, direction: Direction) -> bool:
        """Take one step, and let go before the next would begin. False when none began."""
        byte, ram = self._byte, self._ram
        area = byte(ram.map)
        self.hold(direction.button, 4)
        for _ in range(_START_STEP_FRAMES // 2):
            if countdown := byte(ram.step_countdown):
                self.rest(countdown if byte(ram.vehicle) == Vehicle.BICYCLE else 2 * countdown)
                self._finish_step()
                return True
            if byte(ram.map) != area or self.waits.scripted():
                break
            self.hold(direction.button, 2)
        return False

    def _finish_step(self) -> None:
        for _ in range(_START_STEP_FRAMES):
            if not self._byte(self._ram.step_countdown):
                return
            self.rest(2)

    def face(self, direction: Direction) -> None:
        """Turn on the spot: a press that lasts one cycle of the overworld."""
        for _ in range(4):
            if self.facing is direction or self.waits.scripted():
                return
            self.hold(direction.button, 2)
            self.rest(6)
