"""Seeded random calls, wrong ones among them, with stretches in which only the hints are followed."""

import re
from random import Random

from linkcable.console.directions import Direction
from linkcable.games.pokemon.prompts import Asks

from .auditor import choices
from .table import Table

_BUTTONS = ("A", "A", "A", "B", "B", "START", "UP", "DOWN", "LEFT", "RIGHT", "A*3", "DOWN A", "B*2", "W90", "UP:20")
_WRONG_CALLS: tuple[tuple[str, dict[str, object]], ...] = (
    ("walk", {"steps": "to the mart"}),
    ("walk", {"steps": "up 0"}),
    ("walk", {}),
    ("raw_input", {"inputs": "X"}),
    ("process_dialogue", {"choose": "NO SUCH LABEL"}),
    ("process_dialogue", {"choose": "YES"}),
    ("walk", {"steps": "left 2"}),
    ("talk", {}),
)
_HINTED_CALL = re.compile(r'(process_dialogue)\(\)|raw_input\("([A-Z][A-Z:\d]*)"\)|"(B)" backs out')
_HINTS_EVERY = 10
_MOST_REPEATS = 4
_MENU_CALLS = 12


class Wanderer:
    def __init__(self, table: Table, seed: str) -> None:
        self._table, self._random = table, Random(seed)
        self._calls_in_menus = 0

    def play(self, calls: int) -> None:
        table = self._table
        table.call("screenshot")
        for number in range(1, calls):
            self._call_at_random()
            if number % _HINTS_EVERY == 0:
                self._follow_hints()

    def _call_at_random(self) -> None:
        table, random = self._table, self._random
        roll, reply = random.random(), table.last.reply
        labels = [label.lstrip("▶") for label in choices(reply.view) if label.strip("▶… ")]
        is_free = table.last.after.asks is Asks.STEP
        can_back_out = table.profile.game.begun and not (is_free or table.last.after.in_battle)
        self._calls_in_menus = self._calls_in_menus + 1 if can_back_out else 0
        if roll < 0.1:
            tool, arguments = random.choice(_WRONG_CALLS)
            table.call(tool, **arguments)
        elif roll < 0.13:
            table.call("screenshot")
        elif self._calls_in_menus > _MENU_CALLS:
            table.call("raw_input", inputs="B*3")
        elif roll < 0.33:
            table.call("raw_input", inputs=random.choice(_BUTTONS), read=random.random() < 0.5)
        elif labels:
            table.call("process_dialogue", choose=random.choice(labels).partition(",")[0])
        elif is_free:
            legs = [f"{random.choice(list(Direction))} {random.randint(1, 9)}" for _ in range(random.randint(1, 3))]
            table.call("walk", steps=", ".join(legs), read=random.random() < 0.5)
        else:
            table.call("process_dialogue")

    def _follow_hints(self) -> None:
        """They must lead to the map or to a choice, and not round and round."""
        table, seen = self._table, list[object]()
        while hinted := _HINTED_CALL.search(table.last.reply.hint):
            last = table.last
            seen.append((last.reply.hint, last.reply.view, last.reply.transcript, last.after))
            if seen.count(seen[-1]) > _MOST_REPEATS:
                table.report("loops", last.reply.hint)
                return
            if hinted[1]:
                table.call(hinted[1])
            else:
                table.call("raw_input", inputs=hinted[2] or hinted[3])
