"""The names that no cartridge holds: of maps, and of what sprites look like."""

from functools import cache
from pathlib import Path

_SPRITES = """
|player|player|gamer|rival|Oak|Red|Blue|Bill|elder|Janine|Kurt|Mom|Blaine|mother|Daisy
Elm|Will|Falkner|Whitney|Bugsy|Morty|Chuck|Jasmine|Pryce|Clair|Brock|Karen|Bruno|Misty|Lance|Surge
Erika|Koga|Sabrina|young man|young woman|bug catcher|little girl|youngster|lass|woman|beauty|nerd|rocker|man|lady
old man|old woman|swimmer|swimmer|sleeping Pokémon|Pokémon|Rocket|Rocket|nurse|receptionist|clerk|fisher|angler
scientist|kimono girl|sage|man|gentleman|black belt|receptionist|officer|young man|Slowpoke|captain|big doll|gym guide
sailor|biker|pharmacist|Pokémon|Pokémon|bird|Pokémon|big doll|console|odd tree|Pokémon|item ball|book|paper
console|receptionist|rock|boulder|console|console|fruit tree|trophy|trophy|girl|girl|Kurt
Pokémon|Pokémon|Pokémon|youngster
"""
SPRITE_NAMES = _SPRITES.strip("\n").replace("\n", "|").split("|")
OBJECTS = frozenset({"big doll", "console", "item ball", "book", "paper", "fruit tree", "trophy"})
LEADERS = (
    *("Falkner", "Bugsy", "Whitney", "Morty", "Jasmine", "Chuck", "Pryce", "Clair"),
    *("Brock", "Misty", "Surge", "Erika", "Janine", "Sabrina", "Blaine", "Blue"),
)
"""In the order of their badges."""


@cache
def map_names(is_crystal: bool) -> dict[int, str]:
    """By area."""
    _, *groups = Path(__file__).with_name("names.txt").read_text(encoding="utf-8").split("\n\n")
    names: dict[int, str] = {}
    for group, text in enumerate(groups, 1):
        entries = text.rstrip("\n").replace("\n", "|").split("|")
        kept = (entry.lstrip("+-") for entry in entries if not entry.startswith("-" if is_crystal else "+"))
        names |= {group << 8 | number: name for number, name in enumerate(kept, 1) if name}
    return names
