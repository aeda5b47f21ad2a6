"""The PC: stored items, and boxes of Pokémon."""

from collections.abc import Callable, Sequence

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.pokemon.chores import items
from linkcable.games.pokemon.chores.trips import Trips
from linkcable.games.pokemon.game import PokemonGame, find_pokemon, find_stack
from linkcable.games.pokemon.model import Boxed, Pokemon, Service, Stack

_MAX_LISTED = 20


class Storage:
    def __init__(self, game: PokemonGame, trips: Trips) -> None:
        self._game, self._state, self._menus, self._trips = game, game.state, game.menus, trips

    def deposit(self, wanted: str, quantity: int) -> str:
        return _each(wanted, lambda one: self._deposit(one, quantity))

    def withdraw(self, wanted: str, quantity: int) -> str:
        return _each(wanted, lambda one: self._withdraw(one, quantity))

    def change_box(self, wanted: str) -> str:
        number = names.pick(wanted, [box.name for box in self._state.boxes], "box", numbered=True) + 1
        if number == self._state.box.number:
            return f"Box {number} is already in use."
        self._trips.visit(Service.BOXES)
        saved = " Changing boxes saved the game." if self._menus.change_box(number) else ""
        box = self._state.box
        summary = f"Box {number} is in use, with {len(box.pokemon)} of {box.capacity}.{saved}"
        return self._report(box.number == number, summary)

    def release(self, wanted: str) -> str:
        """This can't be undone, so only a whole name or a number will do."""
        box = self._state.box
        if not wanted.isdigit() and not names.exact(
            wanted, [name for one in box.pokemon for name in (one.name, one.species)]
        ):
            listed = ", ".join(f"{number} {one.name} L{one.level}" for number, one in enumerate(box.pokemon, 1))
            raise WrongCall(f"Name one of box {box.number} in full: {listed or 'it is empty'}. Deposit a member first.")
        index = find_pokemon(wanted, box.pokemon, f"Pokémon in box {box.number}")
        self._trips.visit(Service.BOXES)
        self._menus.release(index)
        worked, gone = len(self._state.box.pokemon) < len(box.pokemon), box.pokemon[index]
        return self._report(worked, f"Released {gone.name} L{gone.level}.")

    def _deposit(self, wanted: str, quantity: int) -> str:
        party, box = self._state.party, self._state.box
        if not _means_pokemon(wanted, party, self._game.bag):
            return self._move_item(self._game.find_item(wanted), quantity, into_pc=True)
        index = self._game.find_member(wanted)
        if len(party) == 1:
            raise WrongCall("The last Pokémon can't be deposited.")
        if len(box.pokemon) >= box.capacity:
            following = box.number % len(self._state.boxes) + 1
            raise WrongCall(f'Box {box.number} is full. Change it: manage("box", "{following}").')
        self._trips.visit(Service.BOXES)
        self._menus.deposit_pokemon(index)
        return self._report(len(self._state.party) < len(party), f"{party[index].name} is in box {box.number}.")

    def _withdraw(self, wanted: str, quantity: int) -> str:
        box, stored, party_size = self._state.box, self._state.stored_items.stacks, self._game.rules.party_size
        if not _means_pokemon(wanted, box.pokemon, stored):
            return self._move_item(find_stack(wanted, stored, "in the PC"), quantity, into_pc=False)
        index = find_pokemon(wanted, box.pokemon, f"Pokémon in box {box.number}")
        if len(self._state.party) >= party_size:
            raise WrongCall(f'The party is full. Make room first: manage("deposit", "{party_size}").')
        self._trips.visit(Service.BOXES)
        self._menus.withdraw_pokemon(index)
        worked = len(self._state.box.pokemon) < len(box.pokemon)
        return self._report(worked, f"{box.pokemon[index].name} is in the party.")

    def _move_item(self, stack: Stack, quantity: int, into_pc: bool) -> str:
        item = stack.item
        if into_pc and not item.can_be_stored:
            raise WrongCall(f"In this game the PC doesn't take {item.name}. It has to stay in the bag.")
        quantity, had = items.amount(item, quantity, stack.quantity), self._game.count(item)
        if not (self._state.stored_items if into_pc else self._state.pockets[item.pocket]).has_room_for(item):
            raise WrongCall(f"The {'PC' if into_pc else 'bag'} is full. Make room first.")
        self._trips.visit(Service.STORED_ITEMS)
        (self._menus.deposit_item if into_pc else self._menus.withdraw_item)(item, quantity)
        moved = abs(self._game.count(item) - had)
        return self._report(bool(moved), f"{'Deposited' if into_pc else 'Withdrew'} {moved} {item.name}.")

    def _report(self, worked: bool, summary: str) -> str:
        """When all went well, the summary replaces the PC's own messages."""
        if not worked:
            return "The PC refused."
        self._game.narration.drop(self._trips.last_greeting)
        return summary


def _each(wanted: str, move: Callable[[str], str]) -> str:
    """Move the things of a list with commas one after the other, as far as that goes."""
    reports = []
    for one in wanted.split(",", _MAX_LISTED):
        try:
            reports.append(move(one.strip()))
        except WrongCall as error:
            raise WrongCall(" ".join([*reports, str(error)])) from error
    return " ".join(reports)


def _means_pokemon(wanted: str, pokemon: Sequence[Pokemon | Boxed], stacks: Sequence[Stack]) -> bool:
    """Whether a name means one of these Pokémon, rather than one of these items."""
    labels = [label for one in pokemon for label in (one.name, one.species)]
    item_names = [str(item) for item, _ in stacks]
    if wanted.strip().isdigit() or names.exact(wanted, labels):
        return True
    if names.matches(wanted, item_names) or names.exact(wanted, [item.name for item, _ in stacks]):
        return False
    if names.partial(wanted, labels):
        return True
    nearest = names.nearest(wanted, [*labels, *item_names])
    raise WrongCall(f'No Pokémon or item to move is called "{wanted[:40]}". Nearest: {nearest}.')
