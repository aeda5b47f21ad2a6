"""Presses and steps, timed by what the game has noticed."""

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.console.protocol import Console
from linkcable.games.pokemon.gameboy.pad import FACINGS, Pad
from linkcable.games.pokemon.gameboy.screen import HEIGHT, WIDTH, Screen
from linkcable.games.pokemon.gameboy.transcript import Transcript
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen2.cartridge.text import CHARSET
from linkcable.games.pokemon.gen2.controls.messages import tagged
from linkcable.games.pokemon.gen2.controls.waits import Waits
from linkcable.games.pokemon.gen2.memory import Gen2Memory, Vehicle

SPRITE_FACING, SPRITE_PLACE = 8, 16
"""Offsets in the record of a sprite that is near the screen. The player's is the first."""

_TAP_FRAMES, _LONGEST_TAP_FRAMES = 2, 16  # A menu that redraws doesn't read the pad.
_QUIET_FRAMES = (3, 2)  # A script can leave the overworld idle for a moment between two of its stages.
_START_STEP_FRAMES, _LONGEST_STEP_FRAMES = 24, 40
_WALKING_FRAMES, _RIDING_FRAMES = 12, 4  # For which a step that has begun is sure to go on.
_FRAMES_APART = 16
_READ_THE_PAD_APART = (Wait.TITLE, Wait.WHEELS)
_PHONE_SIGN, _CALLER_ROWS = 0x62, (1, 2)


class Gen2Pad(Pad):
    def __init__(self, console: Console, memory: Gen2Memory) -> None:
        probe = console.probe
        assert probe, "the profile needs an emulator with a probe"
        self.probe, self.memory, self.waits = probe, memory, Waits(probe, memory)
        screen = Screen(memory.read, memory.ram.screen, CHARSET)
        transcript = Transcript(
            probe, memory.tables.rom, screen, lambda: memory.in_battle, tagged, memory.tables.hyphens
        )
        super().__init__(console, screen, transcript)
        self._byte, self._ram = memory.byte, memory.ram
        self._caller = ""
        self.transcript.before_a_message = self._note_caller

    def _note_caller(self) -> None:
        """The caller's name has a box of its own."""
        rows = [self.screen.row(y) for y in _CALLER_ROWS]
        caller = " ".join(self.screen.letters(row) for row in rows) if rows[0][1] == _PHONE_SIGN else ""
        caller = " ".join(caller.replace(":", " ").split())
        if caller and caller != self._caller:
            self.transcript.add(f"(On the phone: {caller})")
        self._caller = caller

    def _after_booting(self) -> None:
        """The main menu reads the pad every few frames, so runs that are a frame apart would fall into step."""
        self.rest(_FRAMES_APART * (1 + self._byte(self._ram.frame_counter) % 128))

    def _look(self) -> Wait | None:
        return self.waits.current()

    def _picture(self) -> bytes:
        return self.memory.read(self._ram.shown_sprites, 0xA0 + WIDTH * HEIGHT)

    def _press(self, buttons: Button) -> None:
        self.hold(buttons, _TAP_FRAMES)
        for _ in range(_LONGEST_TAP_FRAMES):
            if self._byte(self._ram.keys_last_read) & buttons:
                return
            self.hold(buttons, 1)

    def _lasts(self, waiting: Wait) -> bool:
        if waiting is Wait.FREE:
            self._caller = ""
            if self.waits.is_downhill():
                return True
        if self._byte(self._ram.keys_last_read) and waiting not in _READ_THE_PAD_APART and not self.waits.in_credits():
            return False  # A press counts only after the game has seen the last one end.
        for frames in () if waiting is Wait.PAGE else _QUIET_FRAMES if waiting is Wait.FREE else (1,):
            self.rest(frames)
            if self._look() is not waiting:
                return False
        return True

    def wait(self) -> Wait | None:
        """On a slope the player is free only for a moment, which a look every few frames would miss."""
        if not self._seen and self.waits.is_downhill():
            for _ in range(_LONGEST_STEP_FRAMES):
                if self.waits.is_free():
                    self._seen = Wait.FREE
                    break
                self.rest(1)
        return super().wait()

    @property
    def facing(self) -> Direction:
        return FACINGS[self._byte(self._ram.sprites + SPRITE_FACING) & 12]

    def step(self, direction: Direction) -> bool:
        """Take one step, and let go before the next would begin. False when none began."""
        start = self.memory.spot
        began = self._step(direction)
        if (
            self.waits.is_downhill()
            and direction is not Direction.DOWN
            and self.memory.spot == start.beside(Direction.DOWN)
        ):
            # The frame that ends a call has no button held, which on the slope sets the bicycle rolling.
            return self._step(Direction.UP) and self._step(direction)
        return began

    def _step(self, direction: Direction) -> bool:
        byte, ram, heading_for = self._byte, self._ram, self._ram.sprites + SPRITE_PLACE
        start = self.memory.read(heading_for, 2)
        for _ in range(_START_STEP_FRAMES // 2):
            self.hold(direction.button, 2)
            if self.waits.interrupted():
                return False
            if self.memory.read(heading_for, 2) != start:
                break
        else:
            return False
        self.rest(_RIDING_FRAMES if byte(ram.vehicle) == Vehicle.BICYCLE else _WALKING_FRAMES)
        for _ in range(_LONGEST_STEP_FRAMES):
            if self.waits.step_is_ending() or not byte(ram.is_stepping):
                break
            self.rest(1)
        return True

    def face(self, direction: Direction) -> None:
        """Turn on the spot. Only one who stands still turns without walking."""
        for _ in range(3):
            if self.facing is direction or self.wait() is not Wait.FREE:
                return
            self.tap(direction.button)
