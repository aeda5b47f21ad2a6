"""Walks by holding a direction and watching the map scroll."""

from dataclasses import dataclass, replace

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction, Leg
from linkcable.console.layout import TILE, BoxKind, Rect
from linkcable.vision.motion.gait import must_grope, take_step
from linkcable.vision.motion.scroll import Odometer
from linkcable.vision.pixels import Pixels
from linkcable.vision.watcher import MAP_QUIET_FRAMES, SAMPLE_FRAMES, SETTLE_BUDGET, Watcher

_STALL_FRAMES = 40
"""Longer than it takes to turn round and have a door open."""
_CUTSCENE_FRAMES = 480
_TURN_FRAMES = 12
_COAST_FRAMES = 12
_STEP_FRAMES = 16
_SLACK = 3
_DOOR = "you went through a door, stairs or a warp to another place"
_SPRITE_SHARE = 0.2
_MOST_COASTING = 40 * TILE


@dataclass(frozen=True)
class Stretch:
    """How far the player got on one leg of a path, such as `up 5`."""

    leg: Leg
    pixels: int
    bumped: bool
    """Whether the player's sprite went on moving while the map stood."""

    @property
    def tiles(self) -> int:
        return round(self.pixels / TILE)

    @property
    def is_exact(self) -> bool:
        return abs(self.pixels - self.tiles * TILE) <= _SLACK

    def __str__(self) -> str:
        if self.tiles == self.leg.steps and self.is_exact:
            return str(self.leg)
        return f"{self.leg.direction} {'' if self.is_exact else 'about '}{self.tiles} of {self.leg.steps}"


class WatchedWalk:
    """One call's walking. `settled` tells afterwards whether the screen came to rest."""

    def __init__(self, watcher: Watcher, player: Rect) -> None:
        self.settled = False
        self._watcher = watcher
        self._player = player
        self._odometer = Odometer(watcher.pixels, player)
        self._bump_animates = bool(watcher.layout and watcher.layout.bump_animates)
        self._had_page = watcher.has_box

    def measured(self, legs: list[Leg]) -> str:
        """Walk in a game whose map is known to scroll, and say how far each leg got and what ended the walk."""
        began_on_map = self._watcher.is_on_map
        stretches: list[Stretch] = []
        is_unseen = must_grope(self._watcher)
        for leg in legs:
            is_first = began_on_map and not stretches
            stretches.append((self._grope if is_unseen else self._stretch)(leg, is_first=is_first))
            if stretches[-1].tiles != leg.steps or self._is_interrupted:
                break
        drift = self._settle(stretches[-1].leg.direction)
        drift = "" if is_unseen else drift  # The odometer has not followed those steps.
        cause = self._event(began_on_map or stretches[0].tiles > 0, drift) or drift or self._obstacle(stretches[-1])
        last = stretches[-1]
        # After an obstacle, a door or a doubtful count, the rest of a leg would lead astray.
        is_resumable = cause != _DOOR and last.is_exact and not last.bumped and last.tiles < last.leg.steps
        rest = [replace(last.leg, steps=last.leg.steps - last.tiles)] if is_resumable and self._is_interrupted else []
        skipped = ", ".join(map(str, [*rest, *legs[len(stretches) :]]))
        if cause == _DOOR and last.tiles == last.leg.steps - 1:
            # The step off an exit mat scrolls nothing, and is no shortfall.
            stretches[-1] = replace(last, leg=replace(last.leg, steps=last.tiles))
            cause = f"with the next step {_DOOR}"
        finished = not skipped and stretches[-1].tiles == stretches[-1].leg.steps
        report = f"Walked {', '.join(map(str, stretches))}."
        if cause:
            report += f" {'Then' if finished else 'Stopped:'} {cause}."
        return report + (f" Not walked: {skipped}." if skipped else "")

    def unverified(self, legs: list[Leg]) -> str:
        """Walk in an unknown game, where the camera may stand still and a step may have any length."""
        reports = []
        for leg in legs:
            start = self._odometer.along(leg.direction)
            self._hold_blindly(leg, start)
            scrolled = self._odometer.along(leg.direction) - start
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

    def _stretch(self, leg: Leg, *, is_first: bool) -> Stretch:
        start = self._odometer.along(leg.direction)
        # If the game ignores the very first press, a cutscene is probably about to hand the pad back.
        patience = _CUTSCENE_FRAMES if is_first and self._bump_animates else _STALL_FRAMES
        stalled, bumped = 0, False
        # A step that has begun finishes by itself, so the pad is released early in the last one.
        while not self._is_last_step(leg, start) and stalled < patience and not self._is_interrupted:
            before, reached = self._watcher.pixels, self._odometer.along(leg.direction)
            self._advance(leg.direction, leg.direction.button)
            stalled += SAMPLE_FRAMES
            if self._odometer.along(leg.direction) > reached:
                stalled, bumped, patience = 0, False, _STALL_FRAMES
            elif stalled > _TURN_FRAMES and not bumped and self._only_player_stirred(before):
                # It may have been a late turn rather than a bump, so the step gets its time.
                bumped, patience = True, max(_STALL_FRAMES, stalled + 2 * _TURN_FRAMES)
        self._coast(leg.direction, start)
        return Stretch(leg, max(self._odometer.along(leg.direction) - start, 0), bumped)

    def _grope(self, leg: Leg, *, is_first: bool) -> Stretch:
        """One step at a time."""
        tiles, gained = 0, None
        while tiles < leg.steps and not self._is_interrupted:
            patience = _CUTSCENE_FRAMES if is_first and not tiles else 0
            if not (gained := take_step(self._watcher, leg.direction, patience)):
                break
            tiles += gained
        return Stretch(leg, tiles * TILE, bumped=gained == 0)

    def _only_player_stirred(self, before: Pixels) -> bool:
        """Whether only the player's sprite changed. A shaking screen also changes the pixels around it."""
        changed, tile = before != self._watcher.pixels, self._player
        around = Rect(tile.left - TILE, tile.top - TILE, tile.right + TILE, tile.bottom + TILE)
        return bool(changed[tile.slices].any() and changed[around.slices].mean() < _SPRITE_SHARE)

    def _hold_blindly(self, leg: Leg, start: int) -> None:
        frames, moving = 0, False
        while (moving or frames < leg.steps * _STEP_FRAMES) and not self._is_last_step(leg, start):
            if (self._is_interrupted and not moving) or frames > 4 * leg.steps * _STEP_FRAMES:
                break
            moving = self._advance(leg.direction, leg.direction.button)
            frames += SAMPLE_FRAMES
        self._coast(leg.direction, start)

    def _is_last_step(self, leg: Leg, start: int) -> bool:
        return self._odometer.along(leg.direction) - start > (leg.steps - 1) * TILE

    def _coast(self, direction: Direction, start: int) -> None:
        """With the pad released, wait for the step, jump or slide to end."""
        still, end = 0, self._watcher.frames + _MOST_COASTING
        while still < _COAST_FRAMES and self._watcher.frames < end:
            if self._watcher.scenes.blanks or self._watcher.should_stop():
                return
            still = 0 if self._advance(direction, Button.NONE) else still + SAMPLE_FRAMES
            if still and (self._odometer.along(direction) - start) % TILE == 0:
                return

    def _advance(self, direction: Direction, buttons: Button) -> bool:
        self._watcher.run(SAMPLE_FRAMES, buttons)
        return self._odometer.see(self._watcher.pixels, direction)

    def _settle(self, direction: Direction) -> str:
        """Wait for rest, and say if the game moved the player meanwhile."""
        watcher, odometer = self._watcher, self._odometer
        x, y, end = odometer.x, odometer.y, watcher.frames + SETTLE_BUDGET
        while not (watcher.is_at_rest(MAP_QUIET_FRAMES) or self._is_interrupted or watcher.frames >= end):
            watcher.idle()
            odometer.see(watcher.pixels, direction)
        self.settled = watcher.is_at_rest(MAP_QUIET_FRAMES) or (
            self._is_interrupted and watcher.wait_for_rest(MAP_QUIET_FRAMES)
        )
        moves = [(way, (odometer.x - x) * way.dx + (odometer.y - y) * way.dy) for way in Direction]
        drift = ", ".join(f"{way} {round(pixels / TILE)}" for way, pixels in moves if pixels >= TILE - _SLACK)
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
            return "a ledge or a slide carried you further"
        if self._watcher.should_stop():
            return "the call ran out of time"
        if last.bumped or not self._bump_animates:
            return "blocked by a wall, an object or a person, which you now face"
        return "unsure why; the player didn't react, so a cutscene may be running. Try process_dialogue()"
