"""The one console through which every input passes."""

import hashlib
from collections.abc import Callable

from pydantic_core import to_json

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge, System
from linkcable.console.protocol import BankedMemory, Console, Probe, Timekeeper, packed_screen
from linkcable.errors import ConsoleError
from linkcable.games.profile import Scorer
from linkcable.records.entries import PLAIN_HASH_DIGITS, Input, Load, Played
from linkcable.records.log import blob_name
from linkcable.records.referee import LOOK_EVERY_FRAMES, Referee

_GAME_BOY_RAM = ((0xC000, 0x2000), (0xFF80, 0x7F))
_ADVANCE_RAM = ((0x02000000, 0x40000), (0x03000000, 0x8000))


class Recorder:
    """A console that notes its inputs and lets the referee look. Play and replay both go through one."""

    def __init__(
        self, console: Console, cartridge: Cartridge, scorer: type[Scorer] | None, keep: Callable[[bytes], object]
    ) -> None:
        self._console = console
        self._ram = _ADVANCE_RAM if cartridge.system is System.GBA else _GAME_BOY_RAM
        self._banks = console.probe.work_ram_banks if isinstance(console.probe, BankedMemory) else bytes
        self._keep = keep
        self._inputs: list[Input] = []
        self._held = Button.NONE
        self._held_frames = 0
        self.frames = 0
        self.referee = Referee(scorer, cartridge, console)
        self.heartbeat: Callable[[], None] = lambda: None
        """Called whenever the referee has looked. It may raise to end an action."""
        # Bound directly, since profiles read memory many times a frame.
        self.read = console.read
        self.frame = console.frame
        self.pixels = packed_screen(console)
        self.save_state = console.save_state
        self.battery = console.battery
        self.close = console.close

    @property
    def core(self) -> str:
        return self._console.core

    @property
    def replayable(self) -> bool:
        return self._console.replayable

    @property
    def probe(self) -> Probe | None:
        return self._console.probe

    @property
    def has_inputs(self) -> bool:
        """Whether the game has been touched since the last `seal`."""
        return bool(self._held_frames or self._inputs)

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = False) -> None:
        if frames <= 0:
            return
        if buttons != self._held:
            self._end_hold()
            self._held = buttons
        if self.frames % LOOK_EVERY_FRAMES + frames < LOOK_EVERY_FRAMES:
            self._console.run(frames, buttons, draw=draw)
            self.frames += frames
            self._held_frames += frames
        else:
            self._run_past_looks(frames, buttons, draw)

    def _run_past_looks(self, frames: int, buttons: Button, draw: bool) -> None:
        while frames:
            until_look = LOOK_EVERY_FRAMES - self.frames % LOOK_EVERY_FRAMES
            # An emulator that runs in real time would let go of a short press that was cut in two.
            part = min(frames, until_look if self.replayable else LOOK_EVERY_FRAMES)
            frames -= part
            self._console.run(part, buttons, draw=draw and not frames)
            self.frames += part
            self._held_frames += part
            if part >= until_look:
                self.referee.look(self.frames)
                self.heartbeat()

    def write(self, address: int, data: bytes) -> None:
        if data:
            self._console.write(address, data)
            self._note(("write", address, data.hex()))

    def load_state(self, state: bytes, saved_after: int | None = None) -> None:
        """Load a state. `saved_after` is the entry of this run at which it was saved, or None for another run's."""
        self.load_again(state, ("load", blob_name(state), saved_after))
        self._keep(state)

    def load_again(self, state: bytes, load: Load) -> None:
        """Load a state, and note `load` as given: a replay's copy of a state can differ in the pixels drawn."""
        self._console.load_state(state)
        self._note(load)
        self.referee.restart()

    def reset(self) -> None:
        self._console.reset()
        self._note(("reset",))
        self.referee.restart()

    def advance_clock(self, seconds: int) -> None:
        if not isinstance(self._console, Timekeeper):
            raise ConsoleError(f"{self.core} can't move a cartridge's clock.")
        self._console.advance_clock(seconds)
        self._note(("clock", seconds))

    def seal(self) -> Played:
        """Hand over the inputs since the last call of this, with their events and a hash of the memory now."""
        self._end_hold()
        inputs, self._inputs = self._inputs, []
        if inputs:
            self.referee.look(self.frames)
        digest = self.hash_after(inputs) if inputs and self.replayable else ""
        return Played(self.frames, inputs, digest, self.referee.take())

    def hash_after(self, inputs: list[Input]) -> str:
        """The hash that an entry with these inputs has, if they led to the memory as it is now."""
        digest = hashlib.sha256(to_json(inputs))
        for address, length in self._ram:
            digest.update(self.read(address, length))
        banks = self._banks()
        return digest.hexdigest()[:PLAIN_HASH_DIGITS] + (hashlib.sha256(banks).hexdigest()[:8] if banks else "")

    def _note(self, what: Input) -> None:
        self._end_hold()
        self._inputs.append(what)

    def _end_hold(self) -> None:
        if self._held_frames:
            self._inputs.append((self._held_frames, int(self._held)))
            self._held_frames = 0
