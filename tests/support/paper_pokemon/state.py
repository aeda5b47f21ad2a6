"""`GameState`: all that there is to know of the game, in fields that a test may set."""

from dataclasses import dataclass, field, replace

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.model import Battle, Box, Pocket, SafariGame, Stack, TrainerCard
from tests.support.paper_pokemon import maps
from tests.support.paper_pokemon.data import GLUE, NET, pokemon

POCKET_NAMES = ("Pouch", "Satchel")


@dataclass
class Fight:
    foes: list
    """Those that still stand, the one that is out first."""
    trainer: str | None = None
    by_chance: bool = False
    throwables: tuple = ()
    member: int = 0
    beaten: int = 0
    pair: tuple = ()
    """In a double battle, the two members that are out, the one that is asked first."""


@dataclass
class PaperState:
    title: str = "Paper Edition"
    playing: bool = True
    card: TrainerCard = field(default_factory=lambda: TrainerCard("Ada", 42, "Bo", 2, 3))
    money: int = 1000
    badges: tuple = ()
    party: tuple = (pokemon("Foldling", 10), pokemon("Smudge", 5, name="Dot"))
    bag: dict = field(default_factory=lambda: {GLUE: 3, NET: 2})
    stored: dict = field(default_factory=dict)
    boxed: list = field(default_factory=lambda: [(), (), ()])
    box_number: int = 1
    repel_steps: int = 0
    clock: str = ""
    coins: int | None = None
    pokedex: tuple | None = None
    fight: Fight | None = None
    spot: Spot = maps.HOME
    direction: Direction = Direction.DOWN
    things: list = field(default_factory=lambda: list(maps.THINGS))
    cleared: frozenset = frozenset()
    """Trees that are cut, and gates and doors that are open."""
    towns: tuple = (maps.TOWN,)
    is_lit: bool = False
    is_strong: bool = False
    text_is_fast: bool = False
    saves: int = 0

    # Settings.
    wild: list = field(default_factory=list)
    """Each step into grass meets the next of these."""
    trainers_party: tuple = (pokemon("Scrap", 2), pokemon("Smudge", 2))
    lesson: object = None
    """A move that the next victory teaches."""
    wins_per_level: int = 0
    """After so many victories the leader grows a level; 0 for never."""
    wins: int = 0
    ambush: bool = False
    """The trainer walks up as soon as the next wild battle is over."""
    arrivals: dict = field(default_factory=dict)
    """For a spot, the scene that a step on it begins."""
    talks: dict = field(default_factory=dict)
    """For the key of a thing that a test has added, what makes its scene."""
    bites: list = field(default_factory=list)
    """What each cast of the rod hooks, or None."""
    safari_steps: int = 99
    failing_escapes: int = 0
    is_trapped: bool = False
    has_foreign_save: bool = False
    is_on_strike: bool = False
    """The nurse, the clerk and the PC offer no menu."""
    is_selling: bool = True
    pocket_capacity: int = 4
    box_capacity: int = 2

    @property
    def pockets(self):
        stacks = [Stack(*entry) for entry in self.bag.items()]
        return [
            Pocket(name, self.pocket_capacity, [stack for stack in stacks if stack.item.pocket == number])
            for number, name in enumerate(POCKET_NAMES)
        ]

    @property
    def stored_items(self):
        return Pocket("Drawer", self.pocket_capacity, [Stack(*entry) for entry in self.stored.items()])

    @property
    def boxes(self):
        return [Box(number, f"Crate {number}", self.box_capacity, held) for number, held in enumerate(self.boxed, 1)]

    @property
    def box(self):
        return self.boxes[self.box_number - 1]

    @property
    def battle(self):
        if not (fight := self.fight):
            return None
        if fight.pair:
            numbers = [number for number, foe in enumerate(fight.foes) if foe.hp] or [0]
            own, foes = [self.party[at] for at in fight.pair], [fight.foes[at] for at in numbers]
            return Battle(own, fight.pair, foes, numbers, fight.trainer, weather="drizzle")
        own = [self.party[fight.member]]
        return Battle(
            own, [fight.member], fight.foes[:1], [fight.beaten], fight.trainer, fight.by_chance, fight.throwables
        )

    @property
    def vehicle(self):
        return "paddling" if maps.ROWS[self.spot.area][self.spot.y][self.spot.x] == "~" else ""

    @property
    def safari(self):
        return SafariGame(self.safari_steps, 7) if self.spot.area == maps.PRESERVE else None

    def change(self, member, **changes):
        self.party = put(self.party, member, replace(self.party[member], **changes))

    def heal_party(self):
        self.party = tuple(
            replace(one, hp=one.max_hp, status="", pp=tuple(move.pp for move in one.moves)) for one in self.party
        )


def put(values, index, value):
    """A tuple with this value at that index, or at its end."""
    return (*values[:index], value, *values[index + 1 :])


def add(items, item, quantity):
    items[item] = items.get(item, 0) + quantity
    if not items[item]:
        del items[item]
