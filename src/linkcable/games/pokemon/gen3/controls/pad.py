"""Pressing buttons, and waiting until the game wants the next one."""

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gen3.controls.transcript import Printing, Transcript
from linkcable.games.pokemon.gen3.controls.waits import Wait, Waits
from linkcable.games.pokemon.gen3.controls.windows import Windows
from linkcable.games.pokemon.gen3.memory import Gen3Memory
from linkcable.games.profile import Context

PAGES = (Wait.PAGE, Wait.NOTICE, Wait.SHEET)

_TAP_FRAMES = 2
_FIRST_RESTS, _LATER_REST = (2, 3, 4, 6), 8
_LONGEST_REST = 48  # No message is printed, waited on and replaced in less.
_WAIT_FRAMES = 40_000  # The credits are the longest stretch that takes no input.
_FRAMES_BEFORE_GIVING_WAY = 1500  # Any wait inside a menu is over by then, so a chore isn't cut in half.
_SECOND_LOOKS = {Wait.FREE: 2, Wait.MENU: 6, Wait.LIST: 3, Wait.NOTICE: 2, Wait.SHEET: 2}
"""Frames until a wait is believed. A script leaves the overworld idle between its stages, and a new menu is deaf."""
_MAY_BE_DEAF, _MAX_INSISTING = (Wait.MENU, Wait.LIST, Wait.PARTY), 12
_MAX_PAGES = 1500
_BOOT_FRAMES = 1024
_PLAYER_OBJECT, _OBJECT_BYTES, _GROUND = 5, 0x24, 0x1E
_KEYS_LAST_READ, _B_ALONE = 0x28, 2
_SLOPES = (0xD0, 0xD1)


class Gen3Pad:
    def __init__(self, context: Context, memory: Gen3Memory, windows: Windows) -> None:
        self.memory, self.bus, self.windows = memory, memory.bus, windows
        self.waits, self.transcript = Waits(memory, windows), Transcript(memory)
        self.frames = 0
        """Run in this action."""
        self.pressed = False
        """Whether this action has pressed anything."""
        self._run, self._should_stop = context.console.run, context.should_stop
        self._seen: Wait | None = None
        self._printing = Printing()
        self.forget()

    def begin_action(self) -> None:
        self.frames, self.pressed = 0, False

    def forget(self) -> None:
        self.transcript.forget()
        if self.waits.is_free:  # A printer that a scene has left standing has nothing more to say.
            self.transcript.finish_all()
            self.transcript.take()
        self._seen, self._printing = None, self.transcript.look(0)

    @property
    def is_free(self) -> bool:
        return self.waits.is_free

    @property
    def waiting(self) -> Wait | None:
        """What the game waits for, as far as can be told without running it."""
        return self._seen or self._current()

    def _current(self) -> Wait | None:
        if self._printing.wants_a_press and not (self.waits.is_free or self.memory.in_recap or self.waits.in_help):
            return Wait.PAGE
        return self.waits.current(self._printing != Printing())

    def resting_buttons(self) -> Button:
        """B is the brake on Kanto's Cycling Road, but would answer a menu."""
        bus = self.bus
        if bus.is_emerald:
            return Button.NONE
        player = bus.symbols["gObjectEvents"] + _OBJECT_BYTES * bus.u8(bus.symbols["gPlayerAvatar"] + _PLAYER_OBJECT)
        return Button.B if bus.u8(player + _GROUND) in _SLOPES and self.waits.is_free else Button.NONE

    def hold(self, buttons: Button, frames: int) -> None:
        self.pressed = True
        self._pass(frames, buttons)

    def rest(self, frames: int) -> None:
        self._pass(frames, None)

    def _pass(self, frames: int, buttons: Button | None) -> None:
        self._seen = None
        for done in range(0, frames, _LONGEST_REST):
            batch = min(_LONGEST_REST, frames - done)
            self._run(batch, self.resting_buttons() if buttons is None else buttons)
            self.frames += batch
            self._printing = self.transcript.look(batch)

    def tap(self, buttons: Button) -> Wait | None:
        """Press, and wait until the game wants something again."""
        self._press(buttons)
        return self.wait()

    def _press(self, buttons: Button) -> None:
        """Until the game has read the pad. It skips that for many frames while, say, a foe works out its move."""
        for _ in range(_LONGEST_REST):
            self.hold(buttons, _TAP_FRAMES)
            if self._keys_last_read:
                return

    @property
    def _keys_last_read(self) -> int:
        return self.bus.u16(self.bus.symbols["gMain"] + _KEYS_LAST_READ)

    def insist(self, buttons: Button) -> None:
        """Press until the game reacts: a menu that is still unfolding looks ready, and takes no press."""

        def standing() -> tuple[object, ...]:
            menu = self.bus.read(self.bus.symbols["sMenu@menu"], 12)
            return self._current(), self.waits.progress(), self.transcript.started, menu

        before = standing()
        for _ in range(_MAX_INSISTING):
            self.nudge(buttons)
            if before[0] not in _MAY_BE_DEAF or standing() != before:
                return

    def nudge(self, buttons: Button) -> None:
        """Press and let go, without waiting: for moving a cursor."""
        self._press(buttons)
        for _ in range(_LONGEST_REST):
            self.rest(_TAP_FRAMES)
            if self._has_seen_release:
                return

    @property
    def _has_seen_release(self) -> bool:
        """What a press sets off can take the game several frames, in which memory still shows the old menu."""
        return self._keys_last_read in (0, _B_ALONE * bool(self.resting_buttons()))

    def wait(self) -> Wait | None:
        """Run until the game waits for the pad. None when the frames or the call's time are spent first."""
        return self._wait(self.frames)

    def _wait(self, began: int) -> Wait | None:
        rests, limit = iter(_FIRST_RESTS), self.frames + _WAIT_FRAMES
        progress, moved_on = self.waits.progress(), self.frames
        while not self._seen and self.frames < limit:
            if self.frames - began > _FRAMES_BEFORE_GIVING_WAY and self._should_stop():
                break
            self.rest(max(next(rests, _LATER_REST), min(self._printing.frames_left, _LONGEST_REST)))
            if (waiting := self._current()) and self._has_seen_release and self._lasts(waiting):
                self._seen = waiting
            elif (now := (*self.waits.progress(), self._printing, self.transcript.started)) != progress:
                progress, moved_on = now, self.frames
            elif (patience := self.waits.patience) and self.frames - moved_on > patience:
                self._seen = Wait.SCREEN
        if self._seen is Wait.FREE:
            self.transcript.finish_all()
        return self._seen

    def _lasts(self, waiting: Wait) -> bool:
        if waiting not in _SECOND_LOOKS:
            return True
        self.rest(_SECOND_LOOKS[waiting])
        return self._current() is waiting

    def advance(self) -> Wait | None:
        """Read on through every page, up to a choice or the end. None when a budget is spent first."""
        booting, began = False, self.frames
        for _ in range(_MAX_PAGES):
            waiting = self._wait(began)
            if waiting not in (*PAGES, Wait.TITLE, Wait.RECAP):
                if booting and waiting:
                    # Starting up takes a fixed time, so that idle frames before it change the game's random numbers.
                    self.rest(_BOOT_FRAMES - self.frames % _BOOT_FRAMES)
                return waiting and self.wait()
            booting |= waiting is Wait.TITLE
            self.take_down(waiting)
            self._press(Button.B if waiting is Wait.RECAP else Button.A)
        return None

    def take_down(self, waiting: Wait | None) -> None:
        """Add text that no printer has spelt out to the transcript."""
        if waiting is Wait.SHEET:
            self.transcript.add(" ".join(self.windows.lines()))
        elif waiting is Wait.NOTICE:
            latest = self.bus.u8(self.bus.symbols.first("gTempTextPrinter", "sTempTextPrinter") + 4)
            self.transcript.add(self.windows.message() or self.windows.text(self.windows.shown(latest)))
