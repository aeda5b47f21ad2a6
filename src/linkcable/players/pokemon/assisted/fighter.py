"""Plays battles out: `battle("auto")` does the fighting, and this makes the decisions at which it stops."""

import re
from collections.abc import Callable

from linkcable.players.pokemon.assisted.replies import ParsedReply, PartyStatus, TrackedClient
from linkcable.players.pokemon.settings import RouteSettings

_LOW_PP = 8
_MAX_CALLS = 300


class AssistedFighter:
    def __init__(self, client: TrackedClient, settings: RouteSettings) -> None:
        self._settings = settings
        self._ranks = {move: rank for rank, move in enumerate(reversed(settings.attacks), 1)}
        self._client = client
        self.wants: Callable[[str], bool] = lambda species: False
        """Which wild Pokémon to throw balls at."""
        self.worn_out = False
        """The leader is short of PP."""
        self.out_of_balls = False
        self._hp_at_last_potion = 0

    def finish(self) -> None:
        """Play out the battle, if there is one, and the questions after it: a new move, a nickname."""
        client = self._client
        for _ in range(_MAX_CALLS):
            reply = client.last
            if 'battle("forget"' in reply.hint:
                client.call("battle", action="forget", target=self._least_useful(reply))
            elif "YES" in reply.hint and ("the name" in reply.hint or "change POKéMON?" in reply):
                client.call("talk", answer="NO")
            elif 'battle("switch"' in reply.hint:
                wild = '"run"' in reply.hint
                client.call("battle", action="run" if wild else "auto", target="" if wild else "finish")
            elif any(choice in reply.hint for choice in self._settings.safari_choices):
                client.call("battle", action="run")
            elif reply.hint.startswith("battle:"):
                self._take_turn(reply)
            else:
                return
        raise client.stuck("A battle doesn't end")

    def drink(self, hurt: bool) -> None:
        """Heal the leader outside battle, if there is something that helps. Only the best potion cures ailments."""
        potions = self._settings.potions
        if potion := self._first_in_bag(potions if hurt else potions[:1]):
            self._client.call("manage", action="use", target=potion, target2="1")

    def _take_turn(self, reply: ParsedReply) -> None:
        client, leader = self._client, reply.party[0]
        wild, moves = reply.find(r"^Wild (.+?) L\d"), _usable_moves(reply)
        leading = reply.find(r" vs (.+) \(PP") == leader.name
        self.worn_out = leading and sum(pp for move, pp in moves.items() if move in self._ranks) < _LOW_PP
        if wild and self.wants(wild) and leader.hp * 3 > leader.max_hp and self._throw():
            return
        if reply.hint.startswith("battle: auto"):
            self._hp_at_last_potion = 0
            client.call("battle", action="auto")
        elif wild and wild not in self._settings.must_beat and "is trapped" not in reply:
            client.call("battle", action="run")
        elif leading and leader.hp * 2 <= leader.max_hp and (potion := self._potion_for(leader)):
            client.call("battle", action="item", target=potion, may_fail=True)
            client.use_up(potion)
        else:
            client.call("battle", action="auto", target="finish")

    def _potion_for(self, leader: PartyStatus) -> str:
        """None when the last one was undone by the next hit."""
        is_futile, self._hp_at_last_potion = leader.hp <= self._hp_at_last_potion, leader.hp
        return "" if is_futile else self._first_in_bag(self._settings.potions)

    def _throw(self) -> bool:
        """False when there was no ball to throw."""
        if not self.out_of_balls:
            self.out_of_balls = self._client.call(
                "battle", action="item", target=self._settings.ball, may_fail=True
            ).is_error
            self._client.use_up(self._settings.ball)
        return not self.out_of_balls

    def _first_in_bag(self, wanted: tuple[str, ...]) -> str:
        bag = self._client.bag()
        return next((item for item in wanted if item in bag), "")

    def _least_useful(self, reply: ParsedReply) -> str:
        """The move to forget. It may be the new one, which is then not learnt."""
        moves: list[str] = re.findall(r"[:;] ([A-Z][A-Z -]+) \([A-Z]", reply.find(r"^(New: .*)"))
        return min(moves, key=lambda move: self._ranks.get(move, 0))


def _usable_moves(reply: ParsedReply) -> dict[str, int]:
    listed = (entry.rpartition(" ") for entry in reply.find(r"\(PP: (.*)\)").split(", "))
    return {move: int(pp) for move, _, pp in listed if pp.isdigit() and int(pp)}
