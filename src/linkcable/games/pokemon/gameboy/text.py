"""Decoding the games' text."""

from collections.abc import Mapping, Sequence

END = 0x50
NAME_BYTES = 11


class Charset:
    def __init__(self, runs: Mapping[int, Sequence[str]]) -> None:
        """Each run gives the characters of the codes from its key on."""
        self.characters = {first + at: character for first, run in runs.items() for at, character in enumerate(run)}
        self._table = {code: self.characters.get(code, " ") for code in range(256)}

    def decode(self, data: bytes) -> str:
        """Text up to its end mark. What isn't a character becomes a space."""
        return data.partition(bytes([END]))[0].decode("latin-1").translate(self._table)
