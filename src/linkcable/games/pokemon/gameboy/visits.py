"""The blocks of visited maps, as last seen."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from linkcable.games.overworld.visits import Visits


class BlockVisits(Visits, ABC):
    """Adds the key `blocks N`: the blocks of a map that differed from the cartridge's, as `index=block`."""

    @abstractmethod
    def note_map(self) -> None:
        """The player is on the map that memory names."""

    @abstractmethod
    def note_blocks(self, area: int, blocks: bytes) -> None: ...

    @abstractmethod
    def blocks(self, area: int) -> bytes: ...

    def _keep_blocks(self, key: str, original: bytes, blocks: bytes, cut: Collection[bytes]) -> None:
        """Remember opened doors and moved gates, but no pair of blocks that is `cut`: a tree grows back."""
        pairs = enumerate(zip(original, blocks, strict=True)) if blocks != original else ()
        changes = " ".join(f"{at}={new}" for at, (old, new) in pairs if old != new and bytes([old, new]) not in cut)
        if changes != self._knowledge.get(key, ""):
            self._knowledge[key] = changes

    def _kept_blocks(self, key: str, original: bytes) -> bytes:
        if not (changes := self._knowledge.get(key)):
            return original
        blocks = bytearray(original)
        for change in changes.split():
            index, block = change.split("=")
            blocks[int(index)] = int(block)
        return bytes(blocks)
