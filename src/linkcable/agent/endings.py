"""Why a run ended."""

from typing import Literal

from pydantic import BaseModel

Reason = Literal["goal", "calls", "tokens", "money", "time", "gave up", "outage", "refused", "stopped", "crashed"]

_OWN_DOING: tuple[Reason, ...] = ("goal", "calls", "tokens", "money", "time", "gave up")


class Ending(BaseModel, frozen=True):
    reason: Reason
    detail: str

    @property
    def is_final(self) -> bool:
        """Whether it tells something about the player. After any other ending, the run is still to be finished."""
        return self.reason in _OWN_DOING


class Over(Exception):
    """Ends a run from wherever its player is."""

    def __init__(self, reason: Reason, detail: str) -> None:
        super().__init__(detail)
        self.ending = Ending(reason=reason, detail=detail)
