"""Presses the pad for single steps, turns, pushes and rides."""

from collections.abc import Callable

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.maps.avatar import Avatar, Gait, Sprite
from linkcable.games.pokemon.gen3.maps.stunts import Presses, Trick

_START_FRAMES = 24  # A turn on the spot comes first, which on the Acro Bike takes 15.
_LONGEST_STEP_FRAMES = 64
_WALK_FRAMES, _RUN_FRAMES, _BIKE_FRAMES = 16, 8, 4
_BUNNY_HOP, _WIND_UP_FRAMES = 3, 90


class Feet:
    def __init__(self, pad: Gen3Pad, avatar: Avatar) -> None:
        self._pad, self._avatar = pad, avatar

    def _hold_until(self, buttons: Button, is_done: Callable[[], bool], frames: int) -> bool:
        """False when the frames ran out, or something took the controls."""
        for _ in range(frames):
            if is_done():
                return True
            if not self._pad.is_free:
                return False
            self._pad.hold(buttons, 1)
        return is_done()

    def _begin(self, buttons: Button, frames: int = _START_FRAMES) -> bool:
        """The game moves the player's coordinates on a step's first frame."""
        avatar, start = self._avatar, _place(self._avatar.sprite)
        return self._hold_until(buttons, lambda: _place(avatar.sprite) != start, frames)

    def _finish(self, buttons: Button) -> None:
        self._hold_until(buttons, lambda: not self._avatar.sprite.is_moving, _LONGEST_STEP_FRAMES)

    def _stand(self) -> bool:
        return self._hold_until(self._avatar.resting_buttons, lambda: self._avatar.is_still, _LONGEST_STEP_FRAMES)

    def step(self, direction: Direction) -> bool:
        """Stops on the step's last frame, so that the next one can follow without a pause."""
        avatar = self._avatar
        # Under water B surfaces, and on the Acro Bike it lifts the front wheel.
        buttons = direction.button | (Button.B if avatar.gait & Gait.ON_FOOT else avatar.resting_buttons)
        if not self._begin(buttons):
            return False
        gait = avatar.gait
        on_bike = gait & (Gait.MACH_BIKE | Gait.ACRO_BIKE)
        frames = _BIKE_FRAMES if on_bike else _RUN_FRAMES if gait & (Gait.RUNNING | Gait.SURFING) else _WALK_FRAMES
        if self._pad.is_free and not gait & Gait.CARRIED:
            self._pad.hold(buttons, frames - 1)
        self._finish(buttons)
        if gait & Gait.MACH_BIKE and self._pad.bus.is_emerald:
            self._stand()  # From its second tile on, the Mach Bike would roll past the goal.
        return True

    def face(self, direction: Direction) -> None:
        if self._stand() and self._avatar.sprite.facing is not direction and self._pad.is_free:
            self._hold_until(direction.button, lambda: self._avatar.sprite.facing is direction, _START_FRAMES)
            self._stand()

    def push(self, direction: Direction) -> bool:
        """The game takes the controls while a boulder moves."""
        return self._hold_until(direction.button, lambda: not self._pad.is_free, _START_FRAMES)

    def ride(self, presses: Presses) -> None:
        avatar = self._avatar
        for trick, direction in presses:
            held = Button.B if trick is Trick.HOP else Button.NONE
            if trick is Trick.HOP:
                self._hold_until(held, lambda: avatar.acro_state == _BUNNY_HOP, _WIND_UP_FRAMES)
            elif trick is Trick.SIDE_JUMP:
                self._stand()
                if bool(avatar.sprite.facing.dx) == bool(direction.dx):
                    self.face(Direction.UP if direction.dx else Direction.LEFT)
            buttons = Button.NONE if trick is Trick.COAST else direction.button | held
            if not self._begin(buttons | (Button.B if trick is Trick.SIDE_JUMP else held), 2 * _START_FRAMES):
                return
            self._finish(held)


def _place(sprite: Sprite) -> tuple[int, int]:
    return sprite.x, sprite.y
