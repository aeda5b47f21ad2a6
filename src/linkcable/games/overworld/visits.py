"""Where the player has been, kept in the session's knowledge."""

from collections.abc import Callable, Iterable

from linkcable.games.overworld.area import Spot

_FORMAT = "1"


class Visits:
    """The keys are `format`; `trainer`, the ID of the game that the rest is about; `map N`; `exit N X,Y`;
    `turned N X,Y`, where a script sent the player back; `name N S`, by which person S has introduced themself;
    and `seen N`, the tiles that were seen in the dark.
    """

    def __init__(self, knowledge: dict[str, str]) -> None:
        self._knowledge = knowledge
        self.visited: set[int] = set()
        self.turned_back: set[Spot] = set()
        self.forget()

    def forget(self) -> None:
        """Read the knowledge anew."""
        self.visited = {int(key.split()[1]) for key in self._knowledge if key.startswith("map ")}
        turned = (key.replace(",", " ").split()[1:] for key in self._knowledge if key.startswith("turned "))
        self.turned_back = {Spot(*map(int, numbers)) for numbers in turned}

    def note_area(self, area: int, trainer: str, towns: Callable[[], Iterable[int]]) -> None:
        """A new game, or a save from elsewhere, starts by knowing only the towns that it can fly to."""
        if self._knowledge.get("trainer") != trainer:
            self._knowledge.clear()
            self._knowledge.update(format=_FORMAT, trainer=trainer)
            self._knowledge.update({f"map {town}": "" for town in towns()})
            self.forget()
        self._knowledge[f"map {area}"] = ""
        self.visited.add(area)

    def note_exit(self, spot: Spot) -> None:
        self._knowledge[f"exit {spot.area} {spot}"] = ""

    def used(self, spot: Spot) -> bool:
        return f"exit {spot.area} {spot}" in self._knowledge

    def note_turned_back(self, spot: Spot, stage: str = "") -> None:
        self._knowledge[f"turned {spot.area} {spot}"] = stage
        self.turned_back.add(spot)

    def turned_back_at(self, stage: str) -> set[Spot]:
        """Only where it happened at this stage of the game: later the way may be open."""
        return {spot for spot in self.turned_back if self._knowledge[f"turned {spot.area} {spot}"] == stage}

    def note_glimpses(self, area: int, tiles: int) -> None:
        """`tiles` has a bit for each tile of the map."""
        self._knowledge[f"seen {area}"] = f"{self.glimpses(area) | tiles:x}"

    def glimpses(self, area: int) -> int:
        return int(self._knowledge.get(f"seen {area}", "0"), 16)

    def note_name(self, area: int, person: int, name: str) -> None:
        self._knowledge[f"name {area} {person}"] = name

    def name_of(self, area: int, person: int) -> str:
        return self._knowledge.get(f"name {area} {person}", "")
