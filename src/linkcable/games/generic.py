"""Any cartridge: buttons, steps and pictures, and the screen's text if there is a charmap."""

import zlib
from functools import cached_property

from linkcable.console.buttons import Button
from linkcable.console.cartridge import Cartridge, System
from linkcable.console.directions import parse_steps
from linkcable.console.protocol import Controls, Frame
from linkcable.console.script import Press
from linkcable.errors import WrongCall
from linkcable.games.charmap import screen_text
from linkcable.games.profile import Profile
from linkcable.observation import Outcome

_TAP_FRAMES = 6
_STEP_FRAMES = 16  # One 16-pixel square, in most games that have squares.
_WAIT_BATCH_FRAMES = 600
GLANCE_FRAMES = 4
_CALM_GLANCES = 6


class GenericProfile(Profile):
    name = "generic"
    settle_frames = 300
    """How long a press waits for the screen to come to rest."""

    @classmethod
    def recognises(cls, cartridge: Cartridge) -> bool:
        return True

    @cached_property
    def _controls(self) -> Controls:
        return self.context.console

    def status(self) -> str:
        cartridge = self.context.cartridge
        return f"{cartridge.name} | {cartridge.system.value}"

    def look(self) -> Outcome:
        context = self.context
        if not context.charmap or context.cartridge.system is System.GBA:
            return Outcome()
        return Outcome(view=screen_text(context.console, context.charmap))

    def state(self, section: str) -> Outcome:
        cartridge = self.context.cartridge
        facts = (
            f"Profile {self.name} on {self.context.console.core}. Buttons: {' '.join(map(_name, cartridge.pad))}. "
            f"{'It has a' if cartridge.has_battery else 'No'} battery save."
        )
        return Outcome(facts, view=self.look().view if section == "full" else "")

    def press(self, buttons: str) -> Outcome:
        presses = self.script(buttons)
        pages: list[str] = []
        settled = True
        for done, press in enumerate(presses):
            if self.context.should_stop():
                rest = " ".join(map(str, presses[done:]))
                return self._outcome(f'Stopped after {done} of {len(presses)} presses. Go on: press("{rest}").', pages)
            if done:
                pages.append(self.look().view)
            settled = self._press(press)
        made = sum(bool(press.buttons) for press in presses)  # A wait is no press.
        count = f"{made} press{'' if made == 1 else 'es'}"
        return self._outcome(f"Made {count}.{'' if settled else ' The screen is still moving.'}", pages)

    def wait(self, frames: int) -> Outcome:
        left = frames
        while left and not self.context.should_stop():
            batch = min(left, _WAIT_BATCH_FRAMES)
            self._controls.run(batch)
            left -= batch
        return self._outcome(f"Waited {frames - left} frames.{f' Go on: wait({left}).' if left else ''}")

    def walk(self, path: str, on_battle: str) -> Outcome:
        if path.lower().startswith("to "):
            raise WrongCall(f'The {self.name} profile has no map, so it can\'t walk to a goal. Try "up 5, right 3".')
        legs = parse_steps(path)
        for done, leg in enumerate(legs):
            if self.context.should_stop():
                rest = ", ".join(map(str, legs[done:]))
                return self._outcome(f'Stopped after {done} of {len(legs)} legs. Go on: walk("{rest}").')
            # Let go in the middle of the last step, which the game then finishes.
            self._press(Press(leg.direction.button, leg.steps * _STEP_FRAMES - _STEP_FRAMES // 4))
        walked = ", ".join(map(str, legs))
        return self._outcome(f"Held {walked}, at {_STEP_FRAMES} frames a step. The distance is unverified.")

    def _press(self, press: Press) -> bool:
        """Return whether the screen came to rest."""
        self._controls.run(press.frames or _TAP_FRAMES, press.buttons)
        return not press.buttons or self._settle()

    def _patience(self) -> int:
        return self.settle_frames if self.context.settle else GLANCE_FRAMES

    def _settle(self) -> bool:
        """Run until the screen shows nothing new. A blinking cursor or a looping animation is nothing new."""
        console = self._controls
        seen: set[int] = set()
        calm = 0
        for _ in range(self._patience() // GLANCE_FRAMES):
            console.run(GLANCE_FRAMES, draw=True)
            frame = console.frame()
            picture = zlib.crc32(frame.tobytes())
            calm = calm + 1 if picture in seen and not is_blank(frame) else 0
            if calm == _CALM_GLANCES:
                return True
            seen.add(picture)
        return False

    def _outcome(self, summary: str, pages: list[str] | None = None) -> Outcome:
        """`pages` are the screens between the presses of a script, which the model would otherwise miss."""
        view = self.look().view
        pages = pages or []
        passed = [page for page, after in zip(pages, [*pages[1:], view], strict=False) if page and page != after]
        return Outcome(summary, tuple(" ".join(page.split()) for page in passed), view)


def is_blank(frame: Frame) -> bool:
    return bool((frame[0] == frame[0, 0]).all() and (frame == frame[0]).all())


def _name(button: Button) -> str:
    return str(button.name)
