"""Repeats a call that battles and scenes interrupt until it succeeds, and keeps the party healed on the way."""

import re
from collections.abc import Callable

from linkcable.players.pokemon.assisted.fighter import AssistedFighter
from linkcable.players.pokemon.assisted.replies import ParsedReply, TrackedClient
from linkcable.players.pokemon.settings import RouteSettings

MAX_TRIES = 400

_ARRIVED = re.compile(r"^(Entered|Reached|At|Facing|Stepped on|Walked|Pushed) ", re.MULTILINE)
_CUT_SHORT = re.compile(r"^Part (\d+) of \d+: (.*)", re.MULTILINE)
_INTERRUPTED = re.compile(r"^(Part \d+ of \d+: )?(Stopped (short|after)|Reached .*;|Couldn't catch up)", re.MULTILINE)


class BlackedOut(Exception):
    """The whole party fainted, and the game has put the player back at a Pokémon Center."""


def arrived(reply: ParsedReply) -> bool:
    return bool(_ARRIVED.search(reply.text))


def got_there(reply: ParsedReply) -> bool:
    """Whether a call that walks up to its target, such as `talk`, reached it."""
    return "No route" not in reply and not _INTERRUPTED.search(reply.text)


class Traveller:
    def __init__(self, client: TrackedClient, settings: RouteSettings) -> None:
        self.client = client
        self.fighter = AssistedFighter(client, settings)
        self.committed = False
        """True where no Pokémon Center is in reach, so that potions have to do."""

    def act(self, tool: str, /, **arguments: object) -> ParsedReply:
        """Make a call and play out any battle that follows. Returns the reply to the first call."""
        blackouts = self.client.blackouts
        reply = self.client.call(tool, may_fail=False, **arguments)
        self.fighter.finish()
        if self.client.blackouts > blackouts:
            raise BlackedOut
        return reply

    def until(
        self, done: Callable[[ParsedReply], bool], tool: str, /, rests: bool = True, **arguments: object
    ) -> ParsedReply:
        """Repeat a call until its reply is `done`. With `rests`, go and heal first whenever that is needed."""
        for _ in range(MAX_TRIES):
            if rests or self.committed:
                self.rest_if_needed()
            reply = self.act(tool, **arguments)
            if done(reply):
                return reply
            if 'talk(answer="YES")' in self.client.last.hint and _INTERRUPTED.search(reply.text):
                self.act("talk", answer="NO", on_battle="all")  # Someone on the way offers a battle.
            nearest = reply.find(r"is in the way .* Nearest reachable: (.*?,\d+)\.")
            if nearest and not reply.place.endswith(nearest):
                self.act("walk", path=f"to {nearest}", on_battle="run")  # A rival who won comes again.
            elif "in a row: no effect" in reply or not _INTERRUPTED.search(reply.text):
                break
        raise self.client.stuck(f"{tool} {arguments} doesn't get done")

    def walk(self, path: str, on_battle: str, rests: bool = True) -> None:
        """A path of several parts is sent again from the part that was cut short."""
        parts = path.split("; ")

        def is_over(reply: ParsedReply) -> bool:
            if not (cut := _CUT_SHORT.search(reply.text)):
                return arrived(reply)
            done = int(cut[1]) - (not _ARRIVED.match(cut[2]))
            if done and parts[done:]:
                self.walk("; ".join(parts[done:]), on_battle, rests)
            return bool(done)

        self.until(is_over, "walk", rests=rests, path=path, on_battle=on_battle)

    def hurry(self, path: str) -> None:
        self.walk(path, "run", rests=False)

    def heal(self) -> None:
        self.until(lambda reply: "Healed" in reply, "manage", rests=False, action="heal")
        self.fighter.worn_out = False

    def rest_if_needed(self) -> None:
        """If the leader is weak, heal at a Pokémon Center and come back, or drink a potion when `committed`."""
        party, place = self.client.last.party, self.client.last.place
        hurt = bool(party) and party[0].hp * 2 < party[0].max_hp
        if self.committed:
            if party and party[0].hp and (hurt or party[0].status):
                self.fighter.drink(hurt)
        elif hurt or self.fighter.worn_out:
            self.heal()
            self.hurry(f"to {place}")
