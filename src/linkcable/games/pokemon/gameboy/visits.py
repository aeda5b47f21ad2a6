"""Where the player has been: the maps, as last seen, and the exits that were used."""

from collections.abc import Callable, Collection, Iterable

from linkcable.games.overworld.area import Spot

_FORMAT = "1"


class Travels:
    """Kept in the session's knowledge, under these keys:

    `format`; `trainer`, the ID of the game that the rest is about; `map N`; `exit N X,Y`; `turned N X,Y`, where
    a script sent the player back; `name N S`, by which sprite S has introduced itself; and `blocks N`, the blocks
    of a map that differed from the cartridge's, as `index=block`.
    """

    def __init__(self, knowledge: dict[str, str]) -> None:
        self._knowledge = knowledge
        self.visited: set[int] = set()
        self.turned_back: set[Spot] = set()
        self.forget()

    def forget(self) -> None:
        self.visited = {int(key.split()[1]) for key in self._knowledge if key.startswith("map ")}
        turned = (key.replace(",", " ").split()[1:] for key in self._knowledge if key.startswith("turned "))
        self.turned_back = {Spot(*map(int, numbers)) for numbers in turned}

    def note_turned_back(self, spot: Spot) -> None:
        self._knowledge[f"turned {spot.area} {spot}"] = ""
        self.turned_back.add(spot)

    def note_name(self, area: int, sprite: int, name: str) -> None:
        self._knowledge[f"name {area} {sprite}"] = name

    def name_of(self, area: int, sprite: int) -> str:
        return self._knowledge.get(f"name {area} {sprite}", "")

    def used(self, spot: Spot) -> bool:
        return f"exit {spot.area} {spot}" in self._knowledge

    def note_exit(self, spot: Spot) -> None:
        self._knowledge[f"exit {spot.area} {spot}"] = ""

    def _enter(self, area: int, trainer: bytes, towns: Callable[[], Iterable[int]]) -> None:
        if self._knowledge.get("trainer") != trainer.hex():
            # A new game, or a save from elsewhere: it knows the towns that it can fly to.
            self._knowledge.clear()
            self._knowledge.update(format=_FORMAT, trainer=trainer.hex())
            self._knowledge.update({f"map {town}": "" for town in towns()})
            self.forget()
        self._knowledge[f"map {area}"] = ""
        self.visited.add(area)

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
