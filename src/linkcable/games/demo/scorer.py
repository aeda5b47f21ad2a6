"""The demo's milestones."""

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import Memory
from linkcable.games.demo.data import Flag, is_demo, read_game
from linkcable.games.profile import Scorer
from linkcable.observation import Event

_FLAG_EVENTS = {Flag.HAS_KEY: Event("item", "Brass Key"), Flag.LAMP_LIT: Event("story", "Beacon Lit")}


class DemoScorer(Scorer):
    @classmethod
    def recognises(cls, cartridge: Cartridge) -> bool:
        return is_demo(cartridge)

    def __init__(self, cartridge: Cartridge, memory: Memory) -> None:
        super().__init__(cartridge, memory)
        self._before = read_game(cartridge, memory)

    def look(self) -> list[Event]:
        before, now = self._before, read_game(self.cartridge, self.memory)
        self._before = now
        if not now.place:
            return []
        events = [Event("landmark", now.place)] if now.place != before.place else []
        # What a saved game brings along was not won in this run.
        gained = now.flags & ~before.flags if before.playing else 0
        return events + [event for flag, event in _FLAG_EVENTS.items() if gained & flag]
