"""A call's time limit in frames, so that a seed plays the same on any machine."""

from linkcable.session.deadline import Deadline, Overrun

_GRACE_FRAMES = 60_000


class FrameDeadline(Deadline):
    def __init__(self, console, frames):
        super().__init__()
        self._console, self._last_frame = console, console.frames + frames

    def has_passed(self):
        return self._console.frames >= self._last_frame

    def enforce(self):
        if self._console.frames >= self._last_frame + _GRACE_FRAMES:
            raise Overrun
