"""The verbs that only Kanto needs."""

import re

from linkcable.players.pokemon.assisted.replies import ParsedReply
from linkcable.players.pokemon.assisted.traveller import MAX_TRIES, got_there
from linkcable.players.pokemon.assisted.verbs import AssistedVerbs

_SECOND_LOCK = r"(2nd|second) electric"


class KantoVerbs(AssistedVerbs):
    def unlock(self, _: str) -> None:
        """Vermilion Gym: search the cans for the first switch, then try a neighbour for the second."""
        listed = self._client.call("state", section="map").find(r"trash can ([\d, ]+)")
        cans = [(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", listed)]
        for attempt in range(MAX_TRIES):
            reply = self._look_in(cans)
            if reply.find(r"(1st|first) electric") and not reply.find(_SECOND_LOCK) and "reset" not in reply:
                first = cans[int(reply.find(r"Talked to (\d+) of")) - 1]
                neighbours = [can for can in cans if abs(can[0] - first[0]) + abs(can[1] - first[1]) == 2]
                reply = self._look_in([neighbours[attempt % len(neighbours)]])
            if reply.find(_SECOND_LOCK):
                return
        raise self._client.stuck("The second switch never turns up")

    def _look_in(self, cans: list[tuple[int, int]]) -> ParsedReply:
        return self._until(got_there, "talk", target="; ".join(f"{x},{y}" for x, y in cans), on_battle="all")

    def leave(self, _: str) -> None:
        """Walk out of the Safari Zone, or be called out when the steps are used up."""
        self._until(lambda reply: reply.map == "Safari Zone Gate", "walk", path="to Safari Zone Gate", on_battle="run")
        if "YES" in self._client.last.hint:
            self.answer("YES")

    def retire(self, _: str) -> None:
        """End the Safari game from the start menu, as FireRed and LeafGreen allow."""
        self._client.call("press", buttons="START")
        self.answer("RETIRE, YES")
