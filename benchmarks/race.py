"""A server against a bare emulator. The two take turns, call by call, so that a busy machine slows both alike."""

from typing import Any, Protocol

from meter import Cost, Meter

from linkcable.players.client import Client, ToolReply


class Bare(Protocol):
    def catch_up(self, cost: Cost) -> None:
        """Play the inputs that the log has gained."""


class Race:
    """A client that lets the bare emulator catch up after each call."""

    def __init__(self, client: Client, meter: Meter, bare: Bare) -> None:
        self._client, self._meter, self._bare = client, meter, bare
        self.laps: list[tuple[Cost, Cost, float]] = []

    def call(self, tool: str, /, **arguments: Any) -> ToolReply:
        ours, bare, replies = Cost(), Cost(), []
        ours.add(lambda: replies.append(self._client.call(tool, **arguments)), self._meter.cpu_seconds)
        self._bare.catch_up(bare)
        self.laps.append((ours, bare, self._meter.megabytes()))
        return replies[0]


def summary(laps: list[tuple[Cost, Cost, float]]) -> dict[str, float]:
    ours, bare = (Cost(sum(lap[side].cpu for lap in laps), sum(lap[side].wall for lap in laps)) for side in (0, 1))
    return {
        "calls": len(laps),
        "bare_cpu_seconds": round(bare.cpu, 2),
        "cpu_ratio": round(ours.cpu / bare.cpu, 3),
        "wall_ratio": round(ours.wall / bare.wall, 3),
        "megabytes": laps[-1][2],
    }
