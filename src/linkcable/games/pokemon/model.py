"""Pokémon, items and battles, as every generation hands them over."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from linkcable.games.overworld.area import Thing


class PokemonType(NamedTuple):
    id: int
    name: str


@dataclass(frozen=True)
class MoveData:
    """A move as the cartridge's table has it."""

    id: int
    name: str
    type: PokemonType
    power: int
    accuracy: float
    pp: int
    effect: int = 0
    """The generation's own number for what else the move does."""
    about: str = ""
    """That in a few words, such as `may poison`."""
    is_aimed: bool = True
    """Against two foes, the player picks which of them it hits."""


class Aim(Enum):
    """What an item has to be used on."""

    NOTHING = auto()
    MEMBER = auto()
    MOVE = auto()
    """One move of one member."""
    WILD_POKEMON = auto()
    """It is a ball."""
    WATER = auto()
    """It is a rod."""


@dataclass(frozen=True)
class Item:
    id: int
    name: str
    price: int = 0
    key: bool = False
    """It can't be sold or tossed."""
    move: MoveData | None = None
    """What a TM or HM teaches."""
    aim: Aim = Aim.NOTHING
    pocket: int = 0
    """The pocket of the bag that holds it."""
    can_be_stored: bool = True
    """In the PC."""
    can_be_tossed: bool = True
    """False for one that isn't `key`, and still has no such entry in its menu."""

    def __str__(self) -> str:
        return f"{self.name} {self.move.name}" if self.move else self.name


class Stack(NamedTuple):
    item: Item
    quantity: int


@dataclass(frozen=True)
class Pocket:
    """A part of the bag, or the items in the PC."""

    name: str
    capacity: int
    """In stacks."""
    stacks: Sequence[Stack]

    def has_room_for(self, item: Item) -> bool:
        return len(self.stacks) < self.capacity or any(stack.item == item for stack in self.stacks)


@dataclass(frozen=True)
class Pokemon:
    name: str
    species: str
    level: int
    hp: int
    max_hp: int
    status: str
    types: tuple[PokemonType, ...]
    moves: tuple[MoveData, ...]
    pp: tuple[int, ...]
    stats: Mapping[str, int]
    """By their short names, in the order in which they are shown."""
    to_next_level: int | None = None
    """In experience points. None at the top level, and in battle."""
    held: Item | None = None
    disabled: int | None = None
    """The slot of a move that the battle forbids for now."""
    unidentified: bool = False
    """The game hides what this enemy is, and no move touches it."""
    barred: tuple[int, ...] = ()
    """The slots that the battle forbids in other ways than `disabled`."""
    is_shiny: bool = False
    is_egg: bool = False
    """An egg has no HP, types, moves or stats, and doesn't tell its species."""
    ability: str = ""
    """A foe's is empty until the battle has shown it."""
    nature: str = ""

    def __str__(self) -> str:
        if self.is_egg:
            return self.name
        status = self.status if self.hp else "FNT"
        return f"{self.name} L{self.level} {self.hp}/{self.max_hp} {status}".rstrip()

    @property
    def usable_slots(self) -> list[int]:
        return [slot for slot, left in enumerate(self.pp) if left and slot not in (self.disabled, *self.barred)]


@dataclass(frozen=True)
class Boxed:
    name: str
    species: str
    level: int
    """0 for an egg."""


@dataclass(frozen=True)
class Box:
    number: int
    """From 1."""
    name: str
    capacity: int
    pokemon: Sequence[Boxed]


PARTNER = -1
"""As an attack's target: not a foe, but `Battle.partner`."""


@dataclass(frozen=True)
class Battle:
    """A battle that is on. Each side lists the Pokémon that are out, the one whose turn it is first.

    Of two foes, one that has fainted is left out.
    """

    own: Sequence[Pokemon]
    """With their stats as the battle has changed them."""
    members: Sequence[int]
    """Their places in the party."""
    foes: Sequence[Pokemon]
    foe_numbers: Sequence[int] = (0,)
    """Their places in their own party, which tell two of one species apart."""
    trainer: str | None = None
    """None in a wild battle."""
    by_chance: bool = False
    """It is a random encounter, not one that the story has placed."""
    throwables: Sequence[str] = ()
    """What is thrown in a Safari battle, where nobody fights. The ball comes first."""
    ally: Pokemon | None = None
    """Another trainer's, which fights on the player's side."""
    coming: Sequence[int] = ()
    """Members that were already picked in this turn to be sent in."""
    weather: str = ""
    """A word such as `rain`."""

    @property
    def partner(self) -> Pokemon | None:
        """The one that stands beside the Pokémon whose turn it is."""
        return next((one for one in (*self.own[1:], self.ally) if one and one.hp), None)

    @property
    def is_wild(self) -> bool:
        return self.trainer is None


@dataclass(frozen=True)
class TrainerCard:
    name: str
    id: int
    rival: str
    species_owned: int
    species_seen: int


class DexEntry(NamedTuple):
    """A species that the player has seen."""

    number: int
    species: str
    owned: bool


class SafariGame(NamedTuple):
    """What is left of a visit to the Safari Zone."""

    steps: int
    balls: int


class Service(Enum):
    """What a person or a machine on the map can do for a chore."""

    HEALING = auto()
    BOXES = auto()
    STORED_ITEMS = auto()
    SHOP = auto()


@dataclass(frozen=True)
class Offer:
    """Something for sale."""

    item: Item
    price: int
    seller: Thing
    position: int
    """In the seller's list."""
    from_machine: bool = False
    """A machine sells one at a time, and buys nothing."""
    coins: int = 0
    """What is sold is this many game coins, not an item for the bag. They too come one batch at a time."""


class Purpose(StrEnum):
    """What a field move can be for, besides the `Chore`s that clear a route."""

    FLY = "fly"
    PUSH = "push"
    HEAL_A_MEMBER = "heal a member"


@dataclass(frozen=True)
class FieldMove:
    """A move that works outside battle."""

    id: int
    label: str
    badge: str = ""
    purpose: str = ""
    """A `Chore` or a `Purpose`, if a tool uses the move by itself."""

    @property
    def need(self) -> str:
        return f"a Pokémon with {self.label}" + (f" and the {self.badge} Badge" if self.badge else "")

    def user(self, party: Sequence[Pokemon], badges: Sequence[str]) -> int | None:
        """The first member that may use the move now."""
        if self.badge and self.badge not in badges:
            return None
        knowers = (index for index, member in enumerate(party) if any(move.id == self.id for move in member.moves))
        return next(knowers, None)


@dataclass(frozen=True)
class ItemUse:
    item: Item
    member: int | None = None
    move: int | None = None
    """The slot of the move that the item works on, or that a taught move replaces."""
