"""What a generation implements. Everything else under `games/pokemon` is built on these five and serves them all.

`tests/games/pokemon/test_contract.py` holds every implementation to what is promised here.
"""

import datetime
from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Protocol, runtime_checkable

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Move, Spot, Thing
from linkcable.games.overworld.world import Maps
from linkcable.games.pokemon.battle.tactics import Attack
from linkcable.games.pokemon.model import (
    Battle,
    Box,
    DexEntry,
    FieldMove,
    Item,
    ItemUse,
    MoveData,
    Offer,
    Pocket,
    Pokemon,
    SafariGame,
    Service,
    TrainerCard,
)
from linkcable.games.pokemon.prompts import Message, Prompt


class Refused(Exception):
    """The game didn't offer the menu that a chore needs next. Its own words are among the messages."""


class GameState(Protocol):
    """What memory says. Reading it never runs the game."""

    @property
    def title(self) -> str:
        """The game's name, as on its box."""

    @property
    def playing(self) -> bool:
        """Whether a game is loaded. A save may be loaded while the main menu still shows."""

    @property
    def card(self) -> TrainerCard: ...

    @property
    def money(self) -> int: ...

    @property
    def coins(self) -> int | None:
        """None without a case to keep them in."""

    @property
    def pokedex(self) -> Sequence[DexEntry] | None:
        """None until the player has one."""

    @property
    def badges(self) -> Sequence[str]: ...

    @property
    def party(self) -> Sequence[Pokemon]: ...

    @property
    def pockets(self) -> Sequence[Pocket]:
        """The bag."""

    @property
    def stored_items(self) -> Pocket: ...

    @property
    def box(self) -> Box:
        """The one in use."""

    @property
    def boxes(self) -> Sequence[Box]: ...

    @property
    def battle(self) -> Battle | None: ...

    @property
    def vehicle(self) -> str:
        """A word such as `cycling`; empty on foot."""

    @property
    def repel_steps(self) -> int: ...

    @property
    def safari(self) -> SafariGame | None: ...

    @property
    def clock(self) -> str:
        """The time, for the status line; empty in a game where it makes no difference."""


class Rules(Protocol):
    """The generation's formulas and limits."""

    party_size: int
    most_moves: int
    most_bought: int
    """Of one item, at one time."""
    top_level: int
    field_moves: Sequence[FieldMove]

    def species(self) -> Sequence[str]:
        """All that the game has."""

    def assess(self, slot: int, user: Pokemon, foe: Pokemon) -> Attack:
        """What to expect of one of the user's moves."""

    def threat(self, foe: Pokemon, user: Pokemon) -> float:
        """A hard hit from such a foe, judged by its level and types. It must not depend on the foe's unseen moves."""

    def moves_first(self, user: Pokemon, foe: Pokemon) -> bool:
        """Whether the user is sure to strike first."""

    def effectiveness(self, move: MoveData, foe: Pokemon) -> float:
        """The factor by type alone."""

    def can_forget(self, move: MoveData) -> bool: ...

    def can_learn(self, member: Pokemon, machine: Item) -> bool: ...

    def steps_to_faint(self, member: Pokemon) -> int | None:
        """How far a poisoned member can walk; None when walking does it no harm."""


class Dialogue(Protocol):
    """The pad, and what the game says and asks. Every wait has a budget, and ends in `NOTHING_YET` if that is spent."""

    @property
    def prompt(self) -> Prompt:
        """What the game waits for, as far as can be told without running it."""

    @property
    def pressed(self) -> bool:
        """Whether anything was pressed since `begin_action`."""

    @property
    def frames(self) -> int:
        """How many have run since `begin_action`."""

    @property
    def messages_begun(self) -> int:
        """A count that goes up whenever the game begins to say something."""

    def begin_action(self) -> None: ...

    def wait(self) -> Prompt:
        """Run until the game waits for the pad."""

    def advance(self) -> Prompt:
        """Read on through every page, up to a choice or the end."""

    def tap(self, buttons: Button) -> None:
        """Press, and wait until the game wants something again."""

    def hold(self, buttons: Button, frames: int) -> None: ...

    def rest(self, frames: int) -> None:
        """Let the game run while the player stands still."""

    def resting_buttons(self) -> Button:
        """What to hold for that: nothing, unless the ground is a slope."""

    def take_messages(self) -> Sequence[Message]:
        """All that was said since the last time, each once. A question that `Menus` answered is left out."""

    def screen_lines(self) -> Sequence[str]: ...

    def message_box(self) -> str | None:
        """The text in the message box; None when no box is open."""

    def forget(self) -> None:
        """A state was loaded or the console reset: drop whatever was cached."""


class Menus(Protocol):
    """Working the game's menus. The caller has checked the arguments. Each method reads on to the next prompt.

    A method raises `Refused` when the game doesn't go along.
    """

    # Answers to the open prompt.

    def select(self, index: int) -> None: ...

    def cancel(self) -> None:
        """Press B once."""

    def close(self) -> None:
        """Leave menus until the overworld, a battle's main menu, or a question."""

    def set_quantity(self, quantity: int) -> None: ...

    def type_name(self, name: str) -> None:
        """A name that the keyboard can't type raises `WrongCall` before any press."""

    def pick_town(self, town: int) -> None: ...

    def forget_move(self, slot: int | None) -> None:
        """Make room for the new move, or with None do without it."""

    # In battle, from its main menu or any menu under it.

    def attack(self, slot: int, foe: int = 0) -> None:
        """Give the order for one turn. `foe` is a place in `Battle.foes`, or `PARTNER`."""

    def run(self) -> None: ...

    def switch(self, member: int) -> None: ...

    def throw(self, throwable: int) -> None: ...

    def use_in_battle(self, use: ItemUse) -> None: ...

    # From the overworld.

    def use(self, use: ItemUse) -> bool:
        """Use an item once. True when the bag is still open, so that it can be used again at once."""

    def toss(self, item: Item, quantity: int) -> None: ...

    def swap(self, member: int, other: int) -> None: ...

    def save(self) -> bool:
        """False when the game asks whether to erase another game's save. That question is left open."""

    def use_field_move(self, move: FieldMove, member: int, patient: int | None = None) -> bool:
        """False when it does nothing here."""

    def fly(self, member: int, town: int) -> None: ...

    def set_fast_text(self) -> None:
        """Make text fast and turn battle animations off, if they aren't yet."""

    # Once the person or machine that gives the service has been spoken to.

    def heal(self) -> None: ...

    def buy(self, offer: Offer, quantity: int) -> None: ...

    def sell(self, item: Item, quantity: int) -> None: ...

    def deposit_pokemon(self, member: int) -> None: ...

    def withdraw_pokemon(self, index: int) -> None: ...

    def release(self, index: int) -> None:
        """One of the box in use."""

    def deposit_item(self, item: Item, quantity: int) -> None: ...

    def withdraw_item(self, item: Item, quantity: int) -> None: ...

    def change_box(self, number: int) -> bool:
        """True when that also saved the game."""


@runtime_checkable
class HeldItemMenus(Protocol):
    """What the `Menus` of a generation with held items add. Both start and end in the overworld."""

    def give_item(self, item: Item, member: int) -> None:
        """What the member held before goes into the bag."""

    def take_item(self, member: int) -> None: ...


@runtime_checkable
class ClockMenus(Protocol):
    """What the `Menus` of a generation that has `Asks.TIME` add."""

    def set_time(self, time: datetime.time) -> None: ...


class Region(Maps):
    """The game's maps, and single steps on them."""

    @abstractmethod
    def centers(self) -> Collection[int]:
        """The maps that have every service but a shop."""

    @abstractmethod
    def provider(self, service: Service) -> Thing | None:
        """Who or what gives this service on the current map."""

    @abstractmethod
    def stock(self) -> Sequence[Offer]:
        """What is for sale on the current map."""

    @abstractmethod
    def towns(self) -> Sequence[int]:
        """Where the player may fly."""

    @abstractmethod
    def town_map(self) -> Mapping[int, Mapping[Direction, int]] | None:
        """Each outdoor map's neighbours; None unless the player has a Town Map or is looking at one."""

    @abstractmethod
    def wild_spots(self, area: int) -> Collection[Spot]:
        """The tiles of a map on which wild Pokémon appear."""

    @abstractmethod
    def closed_gates(self) -> frozenset[Spot]:
        """On the current map."""

    @abstractmethod
    def facing(self) -> Direction: ...

    @abstractmethod
    def face(self, direction: Direction) -> None: ...

    @abstractmethod
    def step(self, direction: Direction) -> bool:
        """Take one step, and let go before the next would begin. False when none began."""

    @abstractmethod
    def is_interrupted(self) -> bool:
        """A quick check between two steps: whether a battle or a scene has taken over."""

    @abstractmethod
    def operate(self, chore: str, move: Move) -> bool:
        """Do a chore that needs no field move, such as a locked door, for the move that the player faces."""

    @abstractmethod
    def can_push(self) -> bool:
        """Whether the field move for boulders is still in effect."""

    @abstractmethod
    def push(self, direction: Direction) -> bool:
        """Lean on the boulder that the player faces. False when it doesn't move."""

    @abstractmethod
    def note_visit(self) -> None:
        """Add the current map to `visited`."""

    @abstractmethod
    def note_name(self, person: Thing, name: str) -> None:
        """Give a person this `alias` from now on."""

    @abstractmethod
    def note_turned_back(self, spot: Spot) -> None:
        """Add a tile to `shunned`."""

    @abstractmethod
    def forget(self) -> None:
        """A state was loaded, and the session's knowledge with it: drop whatever was cached."""
