"""Using, teaching and tossing what is in the bag."""

from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Tile
from linkcable.games.overworld.goals import shore
from linkcable.games.overworld.places import just_outside
from linkcable.games.overworld.routes import Goal
from linkcable.games.pokemon.chores import learning
from linkcable.games.pokemon.chores.lists import parse_list
from linkcable.games.pokemon.chores.trips import Trips
from linkcable.games.pokemon.game import PokemonGame, find_move
from linkcable.games.pokemon.model import Aim, Item, ItemUse, Pokemon
from linkcable.games.pokemon.prompts import Asks, Tag
from linkcable.games.pokemon.wording import describe_learners

_MAX_CASTS = 10


def plan_use(game: PokemonGame, wanted: str, target: str, default_member: int | None = None) -> ItemUse:
    """Check an item and its target: a member, or a member and one of its moves with a comma between."""
    item, party = game.find_item(wanted).item, game.state.party
    if item.aim not in (Aim.MEMBER, Aim.MOVE):
        return ItemUse(item)
    who, _, move = (part.strip() for part in target.partition(","))
    is_plain = not who and (default_member is not None or len(party) == 1)
    index = (default_member or 0) if is_plain else game.find_member(who)
    member = party[index]
    if item.move and item.move in member.moves:
        raise WrongCall(f"{member.name} already knows {item.move.name}.")
    if item.move and move and len(member.moves) == game.rules.most_moves:
        return ItemUse(item, index, learning.find_forgettable(game, member, move))
    if item.aim is Aim.MEMBER:
        return ItemUse(item, index)
    if not move:
        raise WrongCall(f'{item.name} works on one move: name it too, as in "{member.name}, {member.moves[0].name}".')
    return ItemUse(item, index, find_move(move, member))


def use(game: PokemonGame, trips: Trips, wanted: str, target: str, quantity: int) -> str:
    """Use an item outside battle, as often as asked while it has an effect."""
    planned = plan_use(game, wanted, target)
    item, party, area = planned.item, game.state.party, game.region.here().area
    had = game.count(item)
    _check_quantity(item, quantity, had)
    if item.aim is Aim.WATER:
        return _fish(game, trips, planned)
    game.get_free()
    for used in range(1, max(1, quantity) + 1):
        if not game.menus.use(planned) or game.count(item) != had - used or game.should_stop():
            break
    if not game.state.battle and game.asks not in (Asks.OTHER, Asks.TOWN_MAP):
        game.menus.close()
    if item.move and planned.member is not None:
        return "" if game.asks is Asks.LEARN else _taught(game, game.state.party[planned.member], item)
    if item.key:
        return ""
    left = game.count(item)
    if left == had and game.state.party == party:
        return f"{item.name} was not used."
    moved = f" You are now in {game.place}." if game.region.here().area != area else ""
    return f"{item.name}: {left} left.{moved}"


def teach(game: PokemonGame, trips: Trips, wanted: str, target: str) -> str:
    item = game.find_item(wanted).item
    if not item.move:
        raise WrongCall(f'{item.name} is no TM or HM. To use it: manage("use", "{item.name}").')
    return use(game, trips, wanted, target, 1)


def _taught(game: PokemonGame, member: Pokemon, machine: Item) -> str:
    assert machine.move
    if machine.move in member.moves:
        return f"{member.name} knows {', '.join(known.name for known in member.moves)}."
    return f"{member.name} did not learn {machine.move.name}. {describe_learners(game, machine)}."


def _fish(game: PokemonGame, trips: Trips, rod: ItemUse) -> str:
    """Go to the nearest shore, and cast until something bites."""
    region = game.region
    if not region.area(region.here().area).spots_of(Tile.WATER) and (
        by_water := frozenset(area for area in just_outside(region) if region.area(area).spots_of(Tile.WATER))
    ):
        trips.go_to(Goal("the water outside", areas=by_water))
    if region.area(region.here().area).tile(region.here().beside(region.facing())) is not Tile.WATER:
        trips.face(shore(region))
    game.get_free()
    for _ in range(_MAX_CASTS):
        start = game.narration.mark()
        game.menus.use(rod)
        if game.state.battle:
            return ""
        game.menus.close()
        if not any(Tag.NO_BITE in message.tags for message in game.narration.since(start)):
            return "Nothing can be caught from here."
        game.narration.drop(start)
    return f"Nothing bit in {_MAX_CASTS} casts."


def toss(game: PokemonGame, wanted: str, quantity: int) -> str:
    order = plan_parting(game, wanted, quantity)
    if kept := next((item for item in order if item.key), None):
        way_out = f' manage("deposit", "{kept.name}") stores it.' if kept.can_be_stored else ""
        raise WrongCall(f"{kept.name} is too important to toss.{way_out}")
    if kept := next((item for item in order if not item.can_be_tossed), None):
        raise WrongCall(f"In this game {kept.name} can't be tossed. A Mart buys it.")
    game.get_free()
    for item, count in order.items():
        game.menus.toss(item, count)
    return " ".join(f"Tossed {count} {item.name}; {game.count(item)} left." for item, count in order.items())


def plan_parting(game: PokemonGame, wanted: str, quantity: int) -> dict[Item, int]:
    """Check a list of items in the bag, and how many of each."""
    order: dict[Item, int] = {}
    for name, count in parse_list(wanted, [item.name for item, _ in game.bag], quantity):
        item, held = game.find_item(name)
        order[item] = amount(item, order.get(item, 0) + (count or held), held)
    return order


def amount(item: Item, quantity: int, available: int) -> int:
    """How many to move: all of them, when no number was given."""
    _check_quantity(item, quantity, available)
    return quantity or available


def _check_quantity(item: Item, quantity: int, available: int) -> None:
    if not 0 <= quantity <= available:
        raise WrongCall(f"There are {available} of {item.name}. Give a qty from 1 to {available}.")
