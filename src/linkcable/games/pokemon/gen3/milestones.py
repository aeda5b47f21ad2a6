"""The flags of the story that count as progress."""

from collections.abc import Iterable, Mapping

from linkcable.observation import Event

_FIRST_TRAINER_FLAG = 0x500


def _rivals(battles: Mapping[str, Iterable[int]]) -> dict[int, Event]:
    """Each battle has several trainers: one for each starter, and in Hoenn for either rival."""
    return {_FIRST_TRAINER_FLAG + trainer: Event("rival", place) for place, all_ in battles.items() for trainer in all_}


def _elite_four(first_flag: int, *names: str) -> dict[int, Event]:
    return {flag: Event("elite four", name) for flag, name in enumerate(names, first_flag)}


EMERALD = {
    0x51: Event("story", "Clock"),
    0x861: Event("story", "Pokédex"),
    0x864: Event("story", "Hall of Fame"),
    **_elite_four(0x4FB, "Sidney", "Phoebe", "Glacia", "Drake"),
    **_rivals(
        {
            "Route 103": range(520, 538, 3),
            "Rustboro City": (592, 593, 599, 600, 768, 769),
            "Route 110": range(521, 538, 3),
            "Route 119": range(522, 538, 3),
            "Lilycove City": range(661, 667),
            "Wally in Mauville City": (656,),
            "Wally on Victory Road": (519,),
        }
    ),
}
FIRE_RED = {
    0x829: Event("story", "Pokédex"),
    0x82C: Event("story", "Hall of Fame"),
    _FIRST_TRAINER_FLAG + 348: Event("story", "Giovanni in the hideout"),
    _FIRST_TRAINER_FLAG + 349: Event("story", "Giovanni in Silph Co."),
    **_elite_four(0x4B8, "Lorelei", "Bruno", "Agatha", "Lance"),
    **_rivals(
        {
            "Oak's Lab": range(326, 329),
            "Route 22": range(329, 332),
            "Cerulean City": range(332, 335),
            "S.S. Anne": range(426, 429),
            "Pokémon Tower": range(429, 432),
            "Silph Co.": range(432, 435),
            "Route 22 again": range(435, 438),
            "Champion": range(438, 441),
        }
    ),
}
