"""Watches memory for events, on a schedule that a replay repeats exactly."""

from collections.abc import Iterable

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Memory
from linkcable.games.profile import Scorer
from linkcable.observation import Event
from linkcable.records.entries import Sighting

LOOK_EVERY_FRAMES = 256


class Referee:
    def __init__(self, scorer: type[Scorer] | None, cartridge: Cartridge, memory: Memory) -> None:
        self._scorer_type = scorer
        self._cartridge = cartridge
        self._memory = memory
        self._scorer: Scorer | None = None
        self._reached: set[Event] = set()
        self._sightings: list[Sighting] = []

    def remember(self, milestones: Iterable[Event]) -> None:
        """Take these as reached already."""
        self._reached.update(milestones)

    def restart(self) -> None:
        """Memory has jumped: what it holds now was not earned by play."""
        if self._scorer_type:
            self._scorer = self._scorer_type(self._cartridge, self._memory)
            self._scorer.look()

    def look(self, frame: int) -> None:
        for event in self._scorer.look() if self._scorer else ():
            if event not in self._reached:
                self._sightings.append(Sighting(event=event, frame=frame))
            if event.milestone:
                self._reached.add(event)

    def take(self) -> list[Sighting]:
        """What was seen since the last time."""
        sightings, self._sightings = self._sightings, []
        return sightings
