"""Giving a member an item to hold, and taking it back."""

from linkcable.errors import WrongCall
from linkcable.games.pokemon.chores.trips import Trips
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Item
from linkcable.games.pokemon.ports import HeldItemMenus
from linkcable.games.pokemon.wording import sentences

DESCRIPTION = "give: an item for Pokémon target2 to hold. take: a Pokémon's held item."


def give(game: PokemonGame, trips: Trips, wanted: str, target: str, quantity: int) -> str:
    item = game.find_item(wanted).item
    index = game.find_member(target) if target or len(game.state.party) > 1 else 0
    member = game.state.party[index]
    if item.key:
        raise WrongCall(f"{item.name} is too important to be held. Name another item.")
    if member.is_egg:
        raise WrongCall("An egg can't hold anything. Name another Pokémon.")
    if member.held == item:
        raise WrongCall(f"{member.name} already holds {item.name}.")
    if member.held and not (member.held.pocket == item.pocket and game.count(item) == 1):
        _check_room(game, member.held)
    game.get_free()
    start = game.narration.mark()
    _menus(game).give_item(item, index)
    if game.state.party[index].held != item:
        return f"{member.name} was not given {item.name}."
    game.narration.drop(start)
    return sentences(f"{member.name} holds {item.name}.", f"{member.held.name} is in the bag." if member.held else "")


def take(game: PokemonGame, trips: Trips, wanted: str, target: str, quantity: int) -> str:
    index = game.find_member(wanted)
    member = game.state.party[index]
    if not member.held:
        holders = ", ".join(f"{one.name} holds {one.held.name}" for one in game.state.party if one.held)
        raise WrongCall(f"{member.name} holds nothing. {holders or 'Nor does anybody else'}.")
    _check_room(game, member.held)
    game.get_free()
    start = game.narration.mark()
    _menus(game).take_item(index)
    if game.state.party[index].held:
        return f"{member.name} still holds {member.held.name}."
    game.narration.drop(start)
    return f"Took {member.held.name} from {member.name}."


ACTIONS = {"give": give, "take": take}


def _check_room(game: PokemonGame, item: Item) -> None:
    if not game.state.pockets[item.pocket].has_room_for(item):
        raise WrongCall(f"The bag has no room for {item.name}. Sell, toss or deposit something first.")


def _menus(game: PokemonGame) -> HeldItemMenus:
    assert isinstance(game.menus, HeldItemMenus)
    return game.menus
