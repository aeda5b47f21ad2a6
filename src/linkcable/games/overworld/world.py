"""What walking needs from a game: its maps, and the player's legs. A method with a body is optional."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import ClassVar

from linkcable.console.directions import Direction
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import ON_FOOT, Area, Chore, Exit, Move, Spot, Stance, Thing

_OBSTACLES: dict[str, str] = {
    Chore.CUT: "a small tree",
    Chore.SURF: "water",
    Chore.UNLOCK: "a locked door",
    Chore.OPEN: "a closed gate",
    Chore.RIDE: "an elevator",
    Chore.SMASH: "a cracked rock",
    Chore.WATERFALL: "a waterfall",
    Chore.WHIRLPOOL: "a whirlpool",
    Chore.DIVE: "deep water",
}


class Maps(ABC):
    """All that the route search and the drawing need. Nothing here runs the game."""

    screen_tiles: ClassVar[tuple[int, int]] = (10, 9)
    """The columns and rows that the screen shows."""
    longest_detour: ClassVar[int] = 40
    """The steps that a route spends to keep off a `shunned` tile."""
    direct_chores: ClassVar[Collection[str]] = ()
    """Those that the map itself offers when the player presses a button there, so that no menu is needed."""

    @abstractmethod
    def here(self) -> Spot: ...

    @abstractmethod
    def area(self, area: int) -> Area:
        """The current map as it is now; any other as it will be found on entering."""

    @abstractmethod
    def name(self, area: int) -> str: ...

    @abstractmethod
    def things(self, area: int) -> Sequence[Thing]: ...

    @abstractmethod
    def visited(self) -> Collection[int]:
        """The maps that routes may cross."""

    def stance(self) -> Stance:
        return ON_FOOT

    def tried(self, way: Exit) -> bool:
        return way.to is not None and way.to.area in self.visited()

    def outdoors(self) -> Collection[int]:
        """The maps that `to outside` means."""
        return ()

    def shunned(self) -> Collection[Spot]:
        """Tiles where the player was once turned back. Routes go round them if they can."""
        return ()

    def scene_tiles(self, area: int) -> Collection[Spot]:
        """The tiles on which a scene would begin now. No reply may show them."""
        return ()

    def is_room(self, area: int) -> bool:
        """Whether it is inside a building with one door, where `to south edge` means that of the map outside."""
        return False

    def abilities(self) -> Collection[str]:
        """The chores that the player is able to do."""
        return ()

    def in_the_dark(self) -> bool:
        """Whether the player can't see the current map."""
        return False

    def glimpsed(self) -> Collection[Spot]:
        """The tiles of the current map that the player has seen in the dark. Routes keep to them."""
        return ()

    def vehicle_for(self, chore: str) -> int | None:
        """The item to get on before a chore and off after it; None if it needs none, or the player is on it."""
        return None

    def obstacle(self, chore: str) -> str:
        """What a chore gets past, such as `a small tree`."""
        return _OBSTACLES.get(chore, "an obstacle")

    def need(self, chore: str) -> str:
        """What the player lacks for a chore, to end the sentence "That needs ..."."""
        return f"a way to {chore}"


class Legs(ABC):
    """What moves the player."""

    @abstractmethod
    def take(self, move: Move) -> bool:
        """Make the move. True when the player is where it leads and may go straight on; else `settle` follows."""

    @abstractmethod
    def settle(self) -> str | None:
        """Let the game run until it waits for the player. Say what ends the walk, if anything: `a battle started`."""

    @abstractmethod
    def face(self, direction: Direction) -> None:
        """Turn towards something that can't be walked into."""

    @abstractmethod
    def pause(self) -> None:
        """Stand still for about as long as a person takes to step aside."""

    def facing(self) -> Direction | None:
        """For a game in which a turn can fail."""
        return None

    def wait_until(self, has_come: Callable[[], bool]) -> bool:
        """Stand still for at most as long as a person's round takes, looking every few frames."""
        return has_come()

    def should_stop(self) -> bool:
        return False

    def warning(self, steps: int) -> str | None:
        """What the player should hear before taking this many more steps. It stops the walk, so give each once."""
        return None

    def do(self, chore: str, move: Move | None) -> str | None:
        """Do a chore of `abilities`, for this move if it has one. Say why, if that failed."""
        return f"this game has no way to {chore}"

    def push(self, direction: Direction) -> str | None:
        """Push the boulder on that side by one tile. Say why, if that failed."""
        raise WrongCall('This game has nothing to push. A right call: walk("up 2").')


class World(Maps, Legs):
    """Both in one class, which is all that a simple game needs."""
