"""Seeing a battle through: `auto` does the fighting, and this decides what it hands back."""

import re
from collections.abc import Callable

from linkcable.players.gen1.table import Seen, Table

# The attacks worth knowing, least first. Any other move is forgotten before these.
_ATTACKS = (
    "POISON STING, SCRATCH, TACKLE, BUBBLE, DOUBLE KICK, WATER GUN, HORN ATTACK, BITE, DIG, BUBBLEBEAM, THRASH, "
    "BLIZZARD, THUNDERBOLT, ICE BEAM, EARTHQUAKE, CUT, FLY, FLASH, STRENGTH, SURF"
)
_RANKS = {move: rank for rank, move in enumerate(_ATTACKS.split(", "), 1)}
_POTIONS = ("FULL RESTORE", "HYPER POTION", "SUPER POTION", "POTION")
_LOW_PP = 8
_MAX_CALLS = 300


class Fighter:
    def __init__(self, table: Table) -> None:
        self._table = table
        self.wants: Callable[[str], bool] = lambda species: False
        """Which wild Pokémon to throw balls at."""
        self.worn_out = False
        """The leader is short of PP."""
        self.out_of_balls = False

    def finish(self) -> None:
        """Answer until the game asks for nothing that belongs to a battle."""
        table = self._table
        for _ in range(_MAX_CALLS):
            seen = table.last
            if 'battle("forget"' in seen.hint:
                table.call("battle", action="forget", target=_least_useful(seen))
            elif "the name" in seen.hint and "YES" in seen.hint:
                table.call("talk", answer="NO")
            elif 'battle("switch"' in seen.hint:
                self._replace_the_fainted(seen)
            elif "BAIT" in seen.hint:
                table.call("battle", action="run")
            elif seen.hint.startswith("battle:"):
                self._take_turn(seen)
            else:
                return
        raise table.stuck("A battle doesn't end")

    def drink(self, hurt: bool) -> None:
        """Heal the leader outside battle, if there is something that helps. Only the best potion cures ailments."""
        if potion := self._first_in_bag(_POTIONS if hurt else _POTIONS[:1]):
            self._table.call("manage", action="use", target=potion, target2="1")

    def _replace_the_fainted(self, seen: Seen) -> None:
        if 'battle("run")' in seen.hint:
            self._table.call("battle", action="run")
        else:
            strongest = max((member.level, -number) for number, member in enumerate(seen.party, 1) if member.hp)
            self._table.call("battle", action="switch", target=str(-strongest[1]))

    def _take_turn(self, seen: Seen) -> None:
        table = self._table
        wild, moves = seen.find(r"^Wild (.+?) L\d"), _usable_moves(seen)
        leading = seen.find(r" vs (.+) \(PP") == seen.party[0].name
        self.worn_out = leading and sum(pp for move, pp in moves.items() if move in _RANKS) < _LOW_PP
        in_danger, routine = "is in danger" in seen, "auto" in seen.hint
        in_danger = in_danger or (not routine and seen.party[0].hp * 4 <= seen.party[0].max_hp)
        if wild and self.wants(wild) and seen.party[0].hp * 3 > seen.party[0].max_hp and self._throw():
            return
        if routine and not in_danger:
            table.call("battle", action="auto")
        elif wild and wild not in ("SNORLAX", "MAROWAK"):  # Those two stand in the way until they are beaten.
            table.call("battle", action="run")
        elif in_danger and leading and (potion := self._first_in_bag(_POTIONS)):
            table.call("battle", action="item", target=potion)
        else:
            self._fight_to_the_end(seen)

    def _fight_to_the_end(self, seen: Seen) -> None:
        """With no potion to drink, attack turn by turn for as long as this enemy and this Pokémon are out."""
        pair = r"^(.* L\d+).* vs "
        enemy = seen.find(pair)
        while seen.hint.startswith("battle:") and seen.find(pair) == enemy:
            moves = _usable_moves(seen)
            best = max(moves, key=lambda move: _RANKS.get(move, 0), default="1")
            if "doesn't affect" in seen or "didn't affect" in seen:
                best = min(moves, key=lambda move: move == best or move not in _RANKS, default="1")
            seen = self._table.call("battle", action="fight", target=best)

    def _throw(self) -> bool:
        if not self.out_of_balls:
            self.out_of_balls = self._table.call("battle", action="item", target="POKé BALL", may_fail=True).is_error
        return not self.out_of_balls

    def _first_in_bag(self, wanted: tuple[str, ...]) -> str:
        bag = self._table.bag()
        return next((item for item in wanted if item in bag), "")


def _usable_moves(seen: Seen) -> dict[str, int]:
    listed = (entry.rpartition(" ") for entry in seen.find(r"\(PP: (.*)\)").split(", "))
    return {move: int(pp) for move, _, pp in listed if pp.isdigit() and int(pp)}


def _least_useful(seen: Seen) -> str:
    """Of the new move and the known ones. Naming the new one does without it."""
    moves: list[str] = re.findall(r"[:;] ([A-Z][A-Z -]+) \(", seen.find(r"^(New: .*)"))
    return min(moves, key=lambda move: _RANKS.get(move, 0))
