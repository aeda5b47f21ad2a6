"""A Pokémon as the game stores it: in four parts, which its personality shuffles and encrypts."""

import struct
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

BOXED_BYTES, MEMBER_BYTES = 80, 100

_HEAD = struct.Struct("<II10sxB8xHxx12I")
_TAIL = struct.Struct("<IBx7H")
_PARTS = struct.Struct("<HHI4x 4H4B 12x 4xI4x")
"""Growth, attacks, effort and the rest, in that order."""
_ORDERS = list(permutations(range(4)))
_PART_WORDS = 3
_IS_EGG = 4
_SHINY_BELOW = 8
_AILMENTS = {0x07: "SLP", 0x88: "PSN", 0x10: "BRN", 0x20: "FRZ", 0x40: "PAR"}


class Record(NamedTuple):
    personality: int
    trainer: int
    nickname: bytes
    is_egg: bool
    species: int
    item: int
    experience: int
    moves: tuple[int, ...]
    pp: tuple[int, ...]
    ability_slot: int
    status: int = 0
    level: int = 0
    """This and what follows are only in the party."""
    hp: int = 0
    max_hp: int = 0
    stats: tuple[int, ...] = ()
    """Attack, defense, speed, special attack and special defense."""


@lru_cache(64)
def read_record(data: bytes) -> Record | None:
    """None for an empty place, and for a Pokémon that the game is just rewriting."""
    personality, trainer, nickname, kind, checksum, *secret = _HEAD.unpack_from(data)
    readings = _readings(secret, personality ^ trainer)
    words = next((words for words in readings if sum(word + (word >> 16) for word in words) & 0xFFFF == checksum), None)
    if not words:
        return None
    order = _ORDERS[personality % len(_ORDERS)]
    in_order = (words[order.index(part) * _PART_WORDS + word] for part in range(4) for word in range(_PART_WORDS))
    species, item, experience, *attacks, genes = _PARTS.unpack(struct.pack("<12I", *in_order))
    if not species:
        return None
    moves, pp = tuple(attacks[:4]), tuple(attacks[4:])
    record = Record(
        personality, trainer, nickname, bool(kind & _IS_EGG), species, item, experience, moves, pp, genes >> 31
    )
    if len(data) == BOXED_BYTES:
        return record
    status, level, hp, max_hp, *stats = _TAIL.unpack_from(data, BOXED_BYTES)
    return record._replace(status=status, level=level, hp=hp, max_hp=max_hp, stats=tuple(stats))


def _readings(stored: list[int], key: int) -> Iterator[list[int]]:
    """The game decrypts a record in place whenever it reads it, and a frame can end at any point of that."""
    opened = [word ^ key for word in stored]
    yield opened
    for done in range(len(stored), 0, -1):
        yield stored[:done] + opened[done:]
        yield opened[:done] + stored[done:]


def ailment(status: int) -> str:
    return next((name for bits, name in _AILMENTS.items() if status & bits), "")


def is_shiny(personality: int, trainer: int) -> bool:
    mixed = personality ^ trainer
    return (mixed ^ mixed >> 16) & 0xFFFF < _SHINY_BELOW
