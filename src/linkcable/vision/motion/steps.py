"""Walks a path by watching the map scroll, and tells how it went."""

from dataclasses import replace

from linkcable.console.directions import Leg
from linkcable.console.layout import TILE, BoxKind, Rect
from linkcable.vision.motion.strides import Stretch, Strides
from linkcable.vision.watcher import MAP_QUIET_FRAMES, SAMPLE_FRAMES, SETTLE_BUDGET, Watcher

_STEP_FRAMES = 16
_DOOR = "you went through a door, stairs or a warp to another place"
_UNSURE = "unsure why; the player didn't react. A gate may be jammed; or process_dialogue() waits out a cutscene"


class WatchedWalk:
    """One call's walking. `settled` tells afterwards whether the screen came to rest."""

    def __init__(self, watcher: Watcher, player: Rect) -> None:
        self.settled = False
        self._watcher = watcher
        self._strides = Strides(watcher, player, lambda: self._is_interrupted)
        self._bump_animates = bool(watcher.layout and watcher.layout.bump_animates)
        self._had_page = watcher.has_box

    def measured(self, legs: list[Leg]) -> str:
        """Walk in a game whose map is known to scroll, and say how far each leg got and what ended the walk."""
        began_on_map = self._watcher.is_on_map
        stretches: list[Stretch] = []
        for leg in legs:
            if stretches and stretches[-1].leg.direction.dy and self._meets_a_sign():
                break
            stretches.append(self._strides.take(leg, is_first=began_on_map and not stretches))
            if stretches[-1].tiles != leg.steps or self._strides.drift() or self._is_interrupted:
                break
        if stretches[0].tiles and not self._is_interrupted:
            self._watcher.note_scrolling()
        drift = self._settle()
        if self._watcher.scenes.blanks and self._watcher.page and not self._watcher.is_on_map:
            stretches[-1] = self._strides.before_the_battle(stretches[-1])
        cause = self._event(began_on_map or stretches[0].tiles > 0, drift) or drift or self._obstacle(stretches[-1])
        last = stretches[-1]
        # After a door, the rest of a leg would lead astray.
        is_resumable = cause != _DOOR and (self._is_interrupted or cause == _UNSURE) and last.tiles < last.leg.steps
        rest = [replace(last.leg, steps=last.leg.steps - last.tiles)] if is_resumable else []
        skipped = ", ".join(map(str, [*rest, *legs[len(stretches) :]]))
        if cause == _DOOR and last.tiles == last.leg.steps - 1:
            # The step off an exit mat scrolls nothing, and is no shortfall.
            stretches[-1] = replace(last, leg=replace(last.leg, steps=last.tiles))
            cause = f"with the next step {_DOOR}"
        finished = not skipped and stretches[-1].tiles == stretches[-1].leg.steps
        report = f"Walked {', '.join(map(str, stretches))}."
        if jumps := self._strides.jumps:
            report += " You jumped a ledge." if jumps == 1 else f" You jumped {jumps} ledges."
        if cause:
            report += f" {'Then' if finished else 'Stopped:'} {cause}."
        return report + (f" Not walked: {skipped}." if skipped else "")

    def _meets_a_sign(self) -> bool:
        """A sign may speak to one who walks up or down to it, and the next step would cut its text short."""
        self._strides.advance(None)
        return self._is_interrupted

    def unverified(self, legs: list[Leg]) -> str:
        """Walk in an unknown game, where the camera may stand still and a step may have any length."""
        reports = []
        for leg in legs:
            start = self._strides.odometer.along(leg.direction)
            self._hold_blindly(leg, start)
            scrolled = self._strides.odometer.along(leg.direction) - start
            reports.append(f"{leg} ({f'the view scrolled {scrolled} pixels' if scrolled else 'no scrolling seen'})")
            if self._is_interrupted:
                break
        self.settled = self._watcher.wait_for_rest()
        report = f"Held {', '.join(reports)}. Distances are unverified in this game: check the picture."
        if self._watcher.scenes.blanks or self._box_opened:
            report += " The scene changed." if self._watcher.scenes.blanks else " A text box seems to have opened."
        skipped = ", ".join(map(str, legs[len(reports) :]))
        return report + (f" Not walked: {skipped}." if skipped else "")

    @property
    def _is_interrupted(self) -> bool:
        return bool(self._box_opened or self._watcher.scenes.blanks or self._watcher.should_stop())

    @property
    def _box_opened(self) -> bool:
        return self._watcher.has_box and not self._had_page

    def _hold_blindly(self, leg: Leg, start: int) -> None:
        frames, moving, odometer = 0, False, self._strides.odometer
        while moving or frames < leg.steps * _STEP_FRAMES:
            is_last_step = odometer.along(leg.direction) - start > (leg.steps - 1) * TILE
            if is_last_step or (self._is_interrupted and not moving) or frames > 4 * leg.steps * _STEP_FRAMES:
                break
            moving = self._strides.advance(leg.direction)
            frames += SAMPLE_FRAMES
        self._strides.coast()

    def _settle(self) -> str:
        """Wait for rest, and say if the game moved the player besides the steps."""
        watcher, odometer = self._watcher, self._strides.odometer
        end, ground_acts_until = watcher.frames + SETTLE_BUDGET, watcher.frames + _STEP_FRAMES
        while not (watcher.is_at_rest(MAP_QUIET_FRAMES) or self._is_interrupted or watcher.frames >= end):
            start = watcher.frames
            if odometer.pace or start < ground_acts_until or self._strides.is_adrift:
                self._strides.advance(None)
            else:
                watcher.idle()
                odometer.see(watcher.pixels, watcher.frames - start)
        odometer.halt()
        self.settled = watcher.is_at_rest(MAP_QUIET_FRAMES) or (
            self._is_interrupted and watcher.wait_for_rest(MAP_QUIET_FRAMES)
        )
        drift = ", ".join(map(str, self._strides.drift()))
        return drift and f"the game moved you or the view {drift}"

    def _event(self, began_on_map: bool, drift: str) -> str:
        """What interrupted the walk, as far as the screen shows."""
        watcher = self._watcher
        if watcher.page and watcher.page.kind is BoxKind.BATTLE:
            return "a battle began"
        if not began_on_map:
            return "unsure; the screen did not look like the map when the walk began"
        if watcher.scenes.blanks and watcher.is_on_map:
            return _DOOR
        if watcher.scenes.blanks:
            return "the map gave way to another screen" + (", probably a battle" if watcher.page else "")
        if watcher.page:
            return "a dialogue began" + (f", after {drift}" if drift else "")
        return ""

    def _obstacle(self, last: Stretch) -> str:
        """Why a leg covered the wrong distance, when no event explains it."""
        if last.tiles == last.leg.steps:
            return "the call ran out of time" if self._watcher.should_stop() else ""
        if last.tiles > last.leg.steps:
            return f"{'a ledge' if self._strides.jumps else 'a slide or your speed'} carried you further"
        if self._watcher.should_stop():
            return "the call ran out of time"
        if last.bumped or not self._bump_animates:
            return "blocked by a wall, water, an object or a person, which you now face"
        return _UNSURE
