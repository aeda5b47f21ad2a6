"""Chooses from a battle's menus, going by the text that the replies have shown."""

import re
from collections import Counter, defaultdict

_TIRED_HP = 0.5
_TIRED_USES = 20
_LEVEL = re.compile(r"grew to LV\. (\d+)")
_FRACTION = re.compile(r"(\d+)/ ?(\d+)")
_FOE = re.compile(r"(?:Wild|sent out) (\w+)(?: appeared)?!")
_NO_ESCAPE = re.compile(r"no running|Don.t leave")
_RESISTED = re.compile(r"> \w+ used ([\w -]+)!\n(?:> A critical hit!\n)?> It.s not very effective")


class VisionFighter:
    def __init__(self, attacks: tuple[str, ...]) -> None:
        self._attacks = attacks
        self.level = 5
        self.is_hunting = False
        """Whether wild Pokémon are fought rather than fled."""
        self.is_tired = False
        """Low on HP or PP, or poisoned."""
        self._foe = ""
        self._is_wild = False
        self._resisted: defaultdict[str, set[str]] = defaultdict(set)
        self._spent: set[str] = set()
        self._move = ""
        self._moves: list[str] = []
        """As the menu last showed them. Empty once they may have changed."""
        self._uses: Counter[str] = Counter()

    def notice(self, reply: str) -> None:
        """Learn from a reply: the foe, the level, and which moves are resisted or out of PP."""
        self._resisted[self._foe].update(_RESISTED.findall(reply))
        for foe in _FOE.finditer(reply):
            self._foe, self._is_wild = foe[1], foe[0].startswith("Wild")
        self.level = max([self.level, *map(int, _LEVEL.findall(reply))])
        if "no PP left" in reply:
            self._spent.add(self._move)
        if " learned " in reply:
            self._moves = []
        if "restored your" in reply:
            self._uses.clear()
            self.is_tired = False
            self._spent.clear()
        self.is_tired |= "poisoned" in reply

    def decide(self, reply: str, labels: list[str]) -> str | None:
        """The labels to choose; None when the menu is not a battle's."""
        shown = _FRACTION.findall(next((line for line in reply.splitlines() if line.startswith("On screen:")), ""))
        if "FIGHT" in labels:
            self.is_tired |= any(int(hp) < int(most) * _TIRED_HP for hp, most in shown)
            wants_out = self._is_wild and (self.is_tired or not self.is_hunting)
            if wants_out and not _NO_ESCAPE.search(reply):
                return "RUN"
            return f"FIGHT, {move}" if (move := self._attack(self._moves)) else "FIGHT"
        if move := self._attack(labels):
            self._moves = labels
            return move
        if "Delete a move" in reply:
            return "NO"
        return "YES" if "Stop learning" in reply else None

    def _attack(self, moves: list[str]) -> str | None:
        if not (usable := [move for move in self._attacks if move in moves and move not in self._spent]):
            return None
        self._move = min(usable, key=lambda move: move in self._resisted[self._foe])
        self._uses[self._move] += 1
        self.is_tired |= self._uses[self._move] > _TIRED_USES
        return self._move
