"""The parts of the damage formula that every generation has."""

SAME_TYPE_BONUS = 1.5
LOWEST_ROLL = 217 / 255

_FIRST_POWER, _POWER_BY_LEVEL, _MOST_POWER = 35, 1.5, 100


def base_damage(level: int, power: int, attack: int, defense: int) -> int:
    """Before types, weather and the random roll."""
    return (2 * level // 5 + 2) * power * attack // max(1, defense) // 50 + 2


def typical_power(level: int) -> int:
    """A guess at the power of the best attack that a Pokémon of this level knows."""
    return min(_MOST_POWER, int(_FIRST_POWER + _POWER_BY_LEVEL * level))
