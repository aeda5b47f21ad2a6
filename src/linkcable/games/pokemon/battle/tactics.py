"""Fighting a routine battle. It decides each turn from a `Standing`, and has an `Arena` play it."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

_MARGIN = 1.5  # Over the hardest hit so far: damage varies, and some hits are critical.
_SURE = 0.94
MAX_TURNS = 100


@dataclass(frozen=True)
class Attack:
    """A move that can be picked now, and what to expect of it against this enemy."""

    slot: int
    name: str
    pp: int
    damage: float
    """When it hits, at the low end of its range."""
    accuracy: float
    pace: float = 1.0
    """Below 1 for a move that wastes turns or hurts its user; above 1 for one that hurts another foe too."""
    hits_partner: bool = False


@dataclass(frozen=True)
class Standing:
    """How a battle stands when it is the player's turn."""

    name: str
    hp: int
    max_hp: int
    enemy: str
    enemy_hp: int
    moves_first: bool
    attacks: Sequence[Attack]
    hardest_hit: int = 0
    """Of this enemy on this Pokémon, so far."""
    threat: float = 0
    """What a hard hit from such an enemy would be."""


class Arena(Protocol):
    def standing(self) -> Standing | None:
        """None when the battle is over, or asks something other than the next move."""

    def attack(self, slot: int) -> None:
        """Play one turn."""

    def should_stop(self) -> bool: ...


@dataclass
class Fought:
    moves: Counter[str] = field(default_factory=Counter)
    turns: int = 0
    handed_back: str | None = None
    """Why the battle was left at the player's turn."""


def best_attack(standing: Standing) -> Attack | None:
    """The most damage that the enemy can still take; among equals, the move with the most PP."""

    def worth(attack: Attack) -> tuple[float, int]:
        return round(min(attack.damage, standing.enemy_hp) * min(attack.accuracy, _SURE) * attack.pace, 1), attack.pp

    return max((attack for attack in standing.attacks if attack.damage > 0), key=worth, default=None)


def odds(standing: Standing) -> float:
    """The turns that this Pokémon can last, over those that it needs to win. Above 1 it should win."""
    attack = best_attack(standing)
    if not attack:
        return 0
    turns_needed = math.ceil(max(1, standing.enemy_hp) / attack.damage) / (attack.accuracy * attack.pace)
    return standing.hp / max(1, standing.threat, standing.hardest_hit) / turns_needed


def fight_routinely(arena: Arena, fought: Fought) -> None:
    """Attack turn after turn, until the battle ends or there is something to decide. `fought` is added to."""
    fought.handed_back = None
    while standing := arena.standing():
        attack = best_attack(standing)
        fought.handed_back = _reason_to_stop(standing, attack)
        if fought.turns >= MAX_TURNS:
            fought.handed_back = f"the battle is still on after {MAX_TURNS} turns"
        elif arena.should_stop():
            fought.handed_back = fought.handed_back or "the call ran out of time"
        if fought.handed_back or not attack:
            return
        arena.attack(attack.slot)
        fought.moves[attack.name] += 1
        fought.turns += 1


def is_routine(standing: Standing) -> bool:
    """Whether `fight_routinely` would play at least one turn."""
    return _reason_to_stop(standing, best_attack(standing)) is None


def _reason_to_stop(standing: Standing, attack: Attack | None) -> str | None:
    if attack is None:
        enemy = f"the other {standing.enemy}" if standing.enemy == standing.name else standing.enemy
        return f"{standing.name} has no move left that is safe to use and hurts {enemy}"
    sure = standing.moves_first and attack.accuracy >= _SURE and attack.pace == 1
    if sure and attack.damage >= standing.enemy_hp:
        return None
    # The threat is only a guess. It counts for half of the health at most, or for twice what the enemy has shown.
    guess = min(standing.threat, standing.max_hp / 2, 2 * standing.hardest_hit or standing.threat)
    if standing.hp > max(standing.hardest_hit * _MARGIN, guess):
        return None
    seen = f", and {standing.enemy} has hit for {standing.hardest_hit}" if standing.hardest_hit else ""
    return f"{standing.name} is in danger at {standing.hp}/{standing.max_hp} HP{seen}"
