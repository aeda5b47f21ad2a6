"""Making calls until they get done, through battles, and turning back to heal."""

import re
from collections.abc import Callable

from linkcable.players.gen1.fighter import Fighter
from linkcable.players.gen1.table import Seen, Table

MAX_TRIES = 400

_ARRIVED = re.compile(r"^(Entered|Reached|At|Facing|Stepped on|Walked|Pushed) ", re.MULTILINE)
_INTERRUPTED = re.compile(r"^Stopped (short|after)|^Reached .*;|^Couldn't catch up", re.MULTILINE)


class BlackedOut(Exception):
    pass


def arrived(seen: Seen) -> bool:
    return bool(_ARRIVED.search(seen.text))


def got_there(seen: Seen) -> bool:
    """Whether a chore's walk came to its end."""
    return "No route" not in seen and not _INTERRUPTED.search(seen.text)


class Journey:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.fighter = Fighter(table)
        self.committed = False
        """No Pokémon Center is in reach."""

    def act(self, tool: str, /, **arguments: object) -> Seen:
        """Make a call, and see through any battle that follows. Gives the call's own reply."""
        blackouts = self.table.blackouts
        seen = self.table.call(tool, may_fail=False, **arguments)
        self.fighter.finish()
        if self.table.blackouts > blackouts:
            raise BlackedOut
        return seen

    def until(self, done: Callable[[Seen], bool], tool: str, /, rests: bool = True, **arguments: object) -> Seen:
        """Repeat a call that battles and dialogues may cut short."""
        for _ in range(MAX_TRIES):
            if rests or self.committed:
                self.rest_if_needed()
            seen = self.act(tool, **arguments)
            if done(seen):
                return seen
            nearest = seen.find(r"is in the way .* Nearest reachable: (.*?,\d+)\.")
            if nearest and not seen.place.endswith(nearest):
                self.act("walk", path=f"to {nearest}", on_battle="run")  # A rival who won comes again.
            elif "no effect" in seen or not _INTERRUPTED.search(seen.text):
                break
        raise self.table.stuck(f"{tool} {arguments} doesn't get done")

    def hurry(self, path: str) -> None:
        self.until(arrived, "walk", rests=False, path=path, on_battle="run")

    def heal(self) -> None:
        self.until(lambda seen: "Healed" in seen, "manage", rests=False, action="heal")
        self.fighter.worn_out = False

    def rest_if_needed(self) -> None:
        party, place = self.table.last.party, self.table.last.place
        hurt = bool(party) and party[0].hp * 2 < party[0].max_hp
        if self.committed:
            if party and party[0].hp and (hurt or party[0].status):
                self.fighter.drink(hurt)
        elif hurt or self.fighter.worn_out:
            self.heal()
            self.hurry(f"to {place}")
