"""The names of the maps: the cartridge's name for the place, with words of our own for buildings and floors.

In `names-*.txt`, `*` stands for the place, and `~` for a town without its last word.
"""

import re
from collections import Counter
from functools import lru_cache

from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps.atlas import Atlas, name_patterns
from linkcable.games.pokemon.gen3.text import decode

FIRST_KANTO_SECTION = 0x58
_GENDER, _LONGEST_NAME = 8, 24
_BOYS_HOME, _GIRLS_HOME = (0x100, 0x101), (0x102, 0x103)
_SWAPPED_HOMES = dict(zip(_BOYS_HOME + _GIRLS_HOME, _GIRLS_HOME + _BOYS_HOME, strict=True))


def current_map(bus: Bus) -> int:
    return int.from_bytes(bus.read(bus.world_block + 4, 2), "big")


def map_name(bus: Bus, number: int | None = None) -> str:
    """Of the current map, unless a number is given. No two maps have the same."""
    number = current_map(bus) if number is None else number
    if bus.is_emerald and number in _SWAPPED_HOMES and bus.u8(bus.player_block + _GENDER):
        number = _SWAPPED_HOMES[number]
    return _names(bus).get(number, f"Map {number >> 8}.{number & 0xFF}")


@lru_cache(1)
def _names(bus: Bus) -> dict[int, str]:
    atlas, names, seen = Atlas(bus), {}, Counter[str]()
    for number, pattern in name_patterns(bus.is_emerald).items():
        place = _section_name(bus, atlas, atlas.section_and_type(number)[0]) if pattern[0] in "*~" else ""
        name = pattern.replace("*", place).replace("~", place.rpartition(" ")[0] or place)
        seen[name] += 1
        names[number] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return names


def _section_name(bus: Bus, atlas: Atlas, section: int) -> str:
    if bus.is_emerald:
        pointer = bus.symbols["gRegionMapEntries"] + 8 * section + 4
    else:
        pointer = bus.symbols["sMapNames"] + 4 * (section - FIRST_KANTO_SECTION)
    # One name begins with a code for a word that the game fills in.
    text = decode(re.sub(rb"\xfd.", b"", bus.rom_bytes(atlas.unpack("I", pointer)[0], _LONGEST_NAME)))
    return re.sub(r"[\w’]+", lambda word: word[0].capitalize(), text).replace("’", "'").replace(" Of ", " of ")
