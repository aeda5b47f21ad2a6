"""Holds a direction for one leg of a path, and watches how far the map scrolls."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction, Leg
from linkcable.console.layout import TILE, Rect
from linkcable.vision.motion.gait import must_grope, take_step
from linkcable.vision.motion.scroll import Odometer
from linkcable.vision.pixels import Pixels
from linkcable.vision.watcher import SAMPLE_FRAMES, Watcher

_STALL_FRAMES = 48
"""Longer than it takes to turn round and have a door open, or for a follower to make way."""
_CUTSCENE_FRAMES = 480
_TURN_FRAMES = 12
_FLASHING_FRAMES = 20
_SHORTEST_OPENING_FRAMES, _BATTLE_OPENING_FRAMES = 56, 200
_MOST_RETRIES = 2
_QUICK_SAMPLE_FRAMES = 2
_SURFING_PACE, _SURFING_SAMPLE_FRAMES = 2, 3
"""In two frames the open sea would move by half the length of its waves, which doesn't show which way."""
_DRIFTING_SAMPLE_FRAMES = 1
"""A current may turn aside for one tile, and in three frames it moves by just the length of its ripples."""
_JUMP_FRAMES = 20
_HOPPING_PACE = 0.8
_MOST_COASTING = 80 * TILE
_SPRITE_SHARE = 0.2


@dataclass(frozen=True)
class Stretch:
    """How far the player got on one leg of a path, such as `up 5`."""

    leg: Leg
    tiles: int
    bumped: bool
    """Whether the player showed that the pad was heard, while the map stood."""

    def __str__(self) -> str:
        return (
            str(self.leg) if self.tiles == self.leg.steps else f"{self.leg.direction} {self.tiles} of {self.leg.steps}"
        )


class Strides:
    """The legs of one walk. What the view does besides them is their drift."""

    def __init__(self, watcher: Watcher, player: Rect, is_interrupted: Callable[[], bool]) -> None:
        self._banners = [table.area for table in watcher.layout.tables if table.centres] if watcher.layout else []
        self.odometer = Odometer(watcher.pixels, player, self._banners, on_tiles=bool(watcher.layout))
        self.jumps, self._gropes = 0, must_grope(watcher)
        self._watcher, self._player, self._is_interrupted = watcher, player, is_interrupted
        self._coasting = watcher.pose.coasting if watcher.pose else ()
        self._is_quick = watcher.is_riding(watcher.pose)
        self._walked = dict.fromkeys(Direction, 0)
        self._direction, self._reached, self._is_carried = Direction.UP, 0, False
        self._start = dict.fromkeys(Direction, 0)
        self._is_flashing = False
        self._is_surfing: bool | None = None
        """The pace of the first step tells."""
        self._stands: list[tuple[int, int]] = []
        """When the view stood during this leg, and after how many tiles."""
        self._since_the_air = self._adrift_until = 0
        self._track: deque[tuple[int, int, int]] = deque(maxlen=3)
        """The frame and the view's place at the last looks."""
        self._last_held: Direction | None = None
        self._faced: Direction | None = None
        """Where a surfer last faced."""

    def drift(self) -> list[Leg]:
        own = {way: self._walked[way] - self._walked[way.opposite] for way in Direction}
        tiles = {way: round((self.odometer.along(way) - own[way]) / TILE) for way in Direction}
        return [Leg(way, count) for way, count in tiles.items() if count > 0]

    def before_the_battle(self, last: Stretch) -> Stretch:
        """The last leg, without what only seemed to move while the battle opened."""
        opening = self._watcher.scenes.frames_to_black - _SHORTEST_OPENING_FRAMES
        stands = [(frames, tiles) for frames, tiles in self._stands if abs(frames - opening) <= _TURN_FRAMES]
        is_long = stands and stands[-1][0] - stands[0][0] > _TURN_FRAMES and stands[0][1] == stands[-1][1]
        return replace(last, tiles=stands[0][1]) if is_long else last

    def take(self, leg: Leg, *, is_first: bool) -> Stretch:
        if self._gropes:
            return self._grope(leg, is_first=is_first)
        self._direction, self._reached, self._is_carried = leg.direction, 0, False
        self._start = {way: self.odometer.along(way) for way in Direction}
        bumped, tries, self._stands = False, 0, []
        while (left := leg.steps - round(self._reached / TILE)) > 0:
            goal = self._reached + TILE * self._steps_to_hold(left)
            bumped = self._hold(goal, is_first=is_first and not self._reached)
            if self._is_flashing:
                is_mistaken = self._was_lightning()
            else:
                has_let_go = self._reached > goal - TILE
                self.coast()
                is_mistaken = has_let_go and self._reached < goal  # The last step only seemed to have begun.
            tries += is_mistaken
            is_stopped = tries > _MOST_RETRIES if is_mistaken else self._reached < goal
            if is_stopped or self._is_carried or self._is_interrupted():
                break
        self._walked[leg.direction] += self._reached
        return Stretch(leg, round(self._reached / TILE), bumped)

    def _was_lightning(self) -> bool:
        """Stand and wait. Flashes may also open a battle, and what slides after them is not the map."""
        watcher, end = self._watcher, self._watcher.frames + _BATTLE_OPENING_FRAMES
        self.odometer.halt()
        self._reached, self._is_flashing = self._gained(), False
        while watcher.frames < end and not self._is_interrupted():
            watcher.idle()
        return not self._is_interrupted()

    def _grope(self, leg: Leg, *, is_first: bool) -> Stretch:
        tiles, gained = 0, None
        while tiles < leg.steps and not self._is_interrupted():
            patience = _CUTSCENE_FRAMES if is_first and not tiles else 0
            if not (gained := take_step(self._watcher, leg.direction, patience)):
                break
            tiles, self.jumps = tiles + gained, self.jumps + (gained > 1)
        self.odometer = Odometer(self._watcher.pixels, self._player, self._banners)
        return Stretch(leg, tiles, bumped=gained == 0)

    def _steps_to_hold(self, left: int) -> int:
        """Fewer than are left, on a bike that rolls on."""
        rolls = self._coasting or (0,)
        return max(steps for steps in range(1, left + 1) if steps + rolls[min(steps, len(rolls)) - 1] <= left)

    def _hold(self, goal: int, *, is_first: bool) -> bool:
        """Until the last step has begun, since that ends by itself. Returns whether the player bumped."""
        watcher = self._watcher
        # If the game ignores the very first press, a cutscene is probably about to hand the pad back.
        animates = bool(watcher.layout and watcher.layout.bump_animates)
        patience = _CUTSCENE_FRAMES if is_first and animates else _STALL_FRAMES
        stalled_at, bumped, flashing = watcher.frames, False, 0
        while self._reached <= goal - TILE and not (self._is_carried or self._is_interrupted()):
            before, stance = watcher.pixels, None if self.odometer.pace else watcher.stance
            start, furthest = watcher.frames, self._reached
            self.advance(self._direction)
            stalled = watcher.frames - stalled_at
            flashing += watcher.frames - start if watcher.stillness.is_fading else 0
            if self._reached > furthest:
                stalled_at, bumped, patience, flashing = watcher.frames, False, _STALL_FRAMES, 0
            elif flashing >= _FLASHING_FRAMES:
                self._is_flashing = True
                break
            elif stalled >= patience:
                break
            elif stalled > _TURN_FRAMES and not bumped and (watcher.stance != stance or self._stirred(before)):
                # It may have been a late turn rather than a bump, so the step gets its time.
                bumped, patience = True, max(_STALL_FRAMES, stalled + 2 * _TURN_FRAMES)
        return bumped

    def _stirred(self, before: Pixels) -> bool:
        """Whether only the player's sprite changed. A shaking screen also changes the pixels around it."""
        tile, now = self._player, self._watcher.pixels
        around = Rect(tile.left - TILE, tile.top - TILE, tile.right + TILE, tile.bottom + TILE).slices
        return bool((before[tile.slices] != now[tile.slices]).any() and (before != now)[around].mean() < _SPRITE_SHARE)

    def coast(self) -> None:
        """With the pad released, wait for the step, jump or slide to end."""
        watcher, odometer = self._watcher, self.odometer
        moved_at, end = watcher.frames, watcher.frames + _MOST_COASTING
        while watcher.frames - moved_at < SAMPLE_FRAMES:
            if watcher.scenes.blanks or watcher.should_stop() or watcher.frames >= end:
                odometer.halt()
                break
            if self.advance(None):
                moved_at = watcher.frames
        self._reached = self._gained() if not self._is_carried else round(self._reached / TILE) * TILE

    def advance(self, direction: Direction | None) -> bool:
        """Hold this direction until the next look, and return whether the view moved."""
        watcher, odometer = self._watcher, self.odometer
        is_quick = watcher.layout and (self._is_quick or odometer.pace > 1)
        frames = _QUICK_SAMPLE_FRAMES if is_quick else SAMPLE_FRAMES
        frames = _SURFING_SAMPLE_FRAMES if self._is_surfing else frames
        if self._seems_adrift(is_held=direction is not None):
            self._adrift_until = watcher.frames + _TURN_FRAMES
        frames = _DRIFTING_SAMPLE_FRAMES if self.is_adrift else frames
        watcher.run(frames, direction.button if direction else Button.NONE)
        # A step that began as the pad was let go shows only now.
        moved = odometer.see(watcher.pixels, frames, direction or self._last_held)
        self._last_held = direction
        if self._is_surfing is None and abs(odometer.x) + abs(odometer.y) > TILE // 2:
            self._is_surfing = self._is_quick and odometer.pace == _SURFING_PACE and not self._coasting
        if moved and watcher.layout:
            self._note(frames)
        elif not (moved or watcher.scenes.blanks):
            self._stands.append((watcher.scenes.frames_to_black, round(self._gained() / TILE)))
        return moved

    @property
    def is_adrift(self) -> bool:
        """Whether a current has just been carrying the player."""
        return self._watcher.frames < self._adrift_until

    def _seems_adrift(self, *, is_held: bool) -> bool:
        """A current is faster than surfing, and turns the player its own way."""
        watcher, pace = self._watcher, self.odometer.pace
        if self._is_surfing:
            faced, self._faced = self._faced, watcher.facing or self._faced
            is_turned = watcher.facing not in (None, self._direction) and (pace > 0 or faced not in (None, self._faced))
            return pace > _SURFING_PACE or is_turned
        is_rolling = pace > _SURFING_PACE and not (is_held or self._coasting)
        return is_rolling and watcher.is_riding(watcher.pose)

    def _note(self, frames: int) -> None:
        aside = max(
            self.odometer.along(way) - self._start[way] for way in Direction if way.dx**2 != self._direction.dx**2
        )
        is_thrown_back = self.odometer.heading is self._direction.opposite
        # Ripples look the same forth and back, but a current turns the player round.
        is_turned_back = self._is_surfing and self._watcher.facing is self._direction.opposite
        if not (self._is_carried or is_thrown_back or is_turned_back):
            self._reached = self._gained()
        self._is_carried |= max(aside, self._reached - self._gained() if is_thrown_back else 0) > TILE // 2
        self._since_the_air -= frames
        # The hop from water onto land is as high as a ledge's, but half as fast.
        self._track.append((self._watcher.frames, self.odometer.x, self.odometer.y))
        time, dx, dy = (abs(now - then) for now, then in zip(self._track[-1], self._track[0], strict=True))
        is_brisk = self.odometer.pace >= 1 and dx + dy > _HOPPING_PACE * time
        if self._since_the_air <= 0 and is_brisk and self._watcher.is_in_the_air:
            self.jumps += not self._is_surfing
            self._since_the_air, self._is_surfing = _JUMP_FRAMES, False

    def _gained(self) -> int:
        return max(0, self.odometer.along(self._direction) - self._start[self._direction])
