"""The one loop that runs the game and looks at it. Every action goes through it, so no text slips by."""

from collections import Counter, deque
from collections.abc import Callable, Hashable

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.console.layout import BoxKind, Pose, ScreenLayout
from linkcable.console.protocol import Controls, Frame, packed_screen
from linkcable.console.timing import HURRIED_FRAMES, Unrest
from linkcable.vision.motion.avatar import Avatar, crowns
from linkcable.vision.motion.scenes import Scenes
from linkcable.vision.motion.stillness import Stillness
from linkcable.vision.pixels import Pixels
from linkcable.vision.text.readers import GlyphReader, Reader, ScreenText
from linkcable.vision.unknown.reader import GuessingReader

SAMPLE_FRAMES = 4
"""The time between two looks while something may be missed, and the length of a tap."""
QUIET_FRAMES = 32
MAP_QUIET_FRAMES = 64
"""Longer than the pause after a character's exclamation mark."""
SETTLE_BUDGET = 720
_IDLE_SAMPLE_FRAMES = 8
_LONG_WAIT = 1_200
_LONG_WAIT_SAMPLE_FRAMES = 90
"""The time between looks in a long wait. A message that opens and closes by itself stays about this long."""
_BATTLE_QUIET_FRAMES = 128
_LOOKS_AT_A_BLINK = 8
_LOOKS_AT_A_PAUSE = 2
_CALM_FACTOR = 5
_CALM_FRAMES = 256
"""Longer than a trainer takes to spot the player and walk over."""


class Watcher:
    def __init__(
        self, controls: Controls, layout: ScreenLayout | None, should_stop: Callable[[], bool], *, settle: bool = True
    ) -> None:
        self.layout = layout
        self.should_stop = should_stop
        self.frames = 0
        self.taps: Counter[Button] = Counter()
        """What `tap` has pressed in this action."""
        self.answered: set[Hashable] = set()
        """The menus from which a label has been chosen."""
        self.stillness = Stillness(lambda: self.is_riding(self.pose))
        self._controls, self._packed = controls, packed_screen(controls)
        self._settles = settle
        self._unrest = Unrest()
        self._reader: Reader = GlyphReader(layout) if layout else GuessingReader()
        self.transcript = self._reader.new_transcript()
        self._was_on_map = False
        self._weather_frames = 0
        """How long the player and the text have stood still on a map that is all in motion, as in rain or lightning."""
        self._looks_at_the_text = 0
        """Since it last changed, or a button was pressed."""
        self._last_read: tuple[Pixels, ScreenText] | None = None
        self._frame = b""
        self._resting: deque[Pixels] = deque(maxlen=_LOOKS_AT_A_BLINK)
        poses, width = layout.poses if layout else (), controls.frame().shape[1]
        self._avatar, self._crown = Avatar(poses, width), Avatar(crowns(poses), width)
        self._last_found: tuple[Pixels, tuple[Pose, int] | None] | None = None
        self._look(0)
        self.scenes = Scenes(self.pixels)

    def start_action(self) -> None:
        # A desktop emulator has run on since the last action.
        self._look(0)
        self.scenes = Scenes(self.pixels)
        self.taps.clear()
        self._weather_frames = 0

    def frame(self) -> Frame:
        return self._controls.frame()

    def run(self, frames: int, buttons: Button = Button.NONE, *, draw: bool = True) -> None:
        """Hold these buttons, looking at the screen on the way. It is drawn whatever `draw` says."""
        interval = _LONG_WAIT_SAMPLE_FRAMES if frames > _LONG_WAIT and not buttons else _IDLE_SAMPLE_FRAMES
        while frames > 0:
            batch = min(frames, self._box_sample_frames or interval)
            self._controls.run(batch, buttons, draw=True)
            if buttons:
                self.stillness.restart()
            self._look(batch, buttons)
            self.scenes.see(self.pixels, batch, is_blank=self.stillness.is_blank)
            if not (buttons or self.layout or self.stillness.is_blank):
                self._unrest.see(batch, self.stillness.quiet_frames)
            self.frames += batch
            frames -= batch
            if self.should_stop():
                return

    def tap(self, buttons: Button, frames: int = SAMPLE_FRAMES) -> None:
        self.taps[buttons] += 1
        self.run(frames, buttons)
        self.run(SAMPLE_FRAMES)

    def idle(self) -> None:
        """Let the game run until the next look."""
        self.run(self._box_sample_frames or _IDLE_SAMPLE_FRAMES)

    @property
    def _box_sample_frames(self) -> int:
        """Text is looked at more often while it is being typed, since it may go soon after. 0 with no box open."""
        if not self.has_box:
            return 0
        return _IDLE_SAMPLE_FRAMES if self.layout and self._looks_at_the_text > _LOOKS_AT_A_PAUSE else SAMPLE_FRAMES

    def settle(self, quiet: int = QUIET_FRAMES, budget: int = SETTLE_BUDGET) -> bool:
        """Run until the screen is at rest, for `quiet` frames at least. False if it never was."""
        start = self.frames
        while self.frames - start < quiet or not self.is_at_rest(quiet):
            if self.frames - start >= budget or self.should_stop():
                return False
            self.idle()
        return True

    def wait_for_rest(self, quiet: int = QUIET_FRAMES, budget: int = SETTLE_BUDGET) -> bool:
        """Like `settle`, but brief in an unknown game that doesn't rest, and nothing at all under `--no-settle`."""
        if not self._settles:
            return True
        if not self._unrest:
            is_settled = self.settle(quiet, budget)
            if (
                not (self.layout or self.stillness.is_blank or self.should_stop())
                and self.stillness.quiet_frames < quiet
            ):
                self._unrest.confirm()
            return is_settled
        self.run(HURRIED_FRAMES)
        return not self._unrest

    def is_at_rest(self, quiet: int) -> bool:
        """Whether nothing new has shown for that long, or only strolling people have moved for much longer."""
        if self.page and self.page.kind is BoxKind.BATTLE and not self.page.has_arrow:
            quiet = max(quiet, _BATTLE_QUIET_FRAMES)  # A battle pauses on each message before it goes on.
        if self.stillness.quiet_frames >= quiet:
            return True
        if self._weather_frames >= max(_CALM_FACTOR * quiet, _CALM_FRAMES // 2 if self.page else _CALM_FRAMES):
            return True
        return self.stillness.calm_frames >= max(_CALM_FACTOR * quiet, _CALM_FRAMES) and bool(
            self.page or self.is_on_map
        )

    @property
    def has_box(self) -> bool:
        """Whether a text box is open. In an unknown game, writing that may be a status bar doesn't count."""
        return self.page is not None and (self.layout is not None or self.page.kind is BoxKind.TALK)

    @property
    def is_restless(self) -> bool:
        return bool(self._unrest)

    @property
    def screen(self) -> ScreenText:
        if self._last_read is None or self._last_read[0] is not self.pixels:
            self._last_read = self.pixels, self._reader.screen(self.pixels)
        return self._last_read[1]

    @property
    def fullest_frame(self) -> Pixels:
        """The screen at rest, with whatever blinks on it showing."""
        if not self.layout:
            return self.pixels
        return max((self.pixels, *self._resting), key=lambda frame: np.count_nonzero(frame[:, 1:] != frame[:, :-1]))

    @property
    def stance(self) -> tuple[Pose, int] | None:
        """The player's pose, and how many rows lower than usual it is."""
        if self._last_found is None or self._last_found[0] is not self.pixels:
            self._last_found = self.pixels, self._avatar.find(self.pixels, is_expected=self._was_on_map)
            self._was_on_map |= self._last_found[1] is not None
        return self._last_found[1]

    @property
    def pose(self) -> Pose | None:
        return self.stance[0] if self.stance else None

    @property
    def facing(self) -> Direction | None:
        return self.pose.facing if self.pose else None

    @property
    def is_in_the_air(self) -> bool:
        return self._avatar.is_in_the_air(self.pixels)

    @property
    def is_on_map(self) -> bool:
        """Whether the map is showing. A bridge may hide the player, so it counts until the screen goes blank."""
        if not self.layout or not self.layout.poses:
            return not self.stillness.is_blank
        self._was_on_map = self._was_on_map or self.sees_player
        return self._was_on_map

    @property
    def _stands_still(self) -> bool:
        """A scene may be walking the player, whose head then dips. Only a GBA sprite that rides bobs at rest."""
        pose, drop = self.stance or self._crown.find(self.pixels, is_expected=False) or (None, 0)
        return pose is not None and (self.is_riding(pose) or not drop)

    def is_riding(self, pose: Pose | None) -> bool:
        """Whether this is a pose on a bike or on water, in a game whose layout tells those from walking."""
        return bool(pose and not pose.strides and self.layout and any(one.strides for one in self.layout.poses))

    @property
    def sees_player(self) -> bool:
        """If only the top of their head."""
        return bool(self.stance or (not self.page and self._crown.find(self.pixels, is_expected=False)))

    def note_scrolling(self) -> None:
        """Only the map scrolls as the player walks, even if a roof hides them."""
        self._was_on_map = True

    def _look(self, frames: int, buttons: Button = Button.NONE) -> None:
        pixels = self._packed()
        if (data := pixels.tobytes()) != self._frame:
            self._frame = data
            self.pixels: Pixels = pixels
            """The same object for as long as the picture stays the same."""
        self.page = self._reader.page(self.pixels)
        changes, banners = self.transcript.changes, self.transcript.banners
        self.transcript.see(self.pixels, self.page)
        self._was_on_map |= self.transcript.banners != banners
        self._looks_at_the_text = 0 if buttons or self.transcript.changes != changes else self._looks_at_the_text + 1
        self.stillness.see(self.pixels, frames)
        if self.layout and self.transcript.changes != changes:
            self.stillness.quiet_frames = self.stillness.calm_frames = 0
        if not self.stillness.quiet_frames:
            self._resting.clear()
        elif not self._resting or self._resting[-1] is not self.pixels:
            self._resting.append(self.pixels)
        is_battle = self.page is not None and self.page.kind is BoxKind.BATTLE
        is_astir = self.layout and self.stillness.quiet_frames < QUIET_FRAMES and not (is_battle or buttons)
        is_astir = is_astir and (not self.page or self.is_on_map)
        stands = is_astir and self.transcript.changes == changes and not self.stillness.is_shaking
        self._weather_frames = self._weather_frames + frames if stands and (self.page or self._stands_still) else 0
        if self.stillness.is_blank or is_battle:
            self._was_on_map = False
