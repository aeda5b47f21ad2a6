"""The `shop` tool: marts, vending machines and the counter for game coins."""

from collections import Counter
from collections.abc import Sequence

from linkcable.errors import WrongCall
from linkcable.games.overworld.places import just_outside
from linkcable.games.overworld.routes import Goal
from linkcable.games.pokemon.chores import items
from linkcable.games.pokemon.chores.lists import parse_list
from linkcable.games.pokemon.chores.trips import Trips
from linkcable.games.pokemon.game import PokemonGame, find_item
from linkcable.games.pokemon.model import Offer, Service
from linkcable.games.pokemon.wording import describe_items


def shop(game: PokemonGame, trips: Trips, wanted: str, quantity: int, action: str) -> str:
    """A list is checked as a whole before anything is pressed."""
    game.check_free()
    if action not in ("buy", "sell", "list"):
        raise WrongCall(f'No shop action "{action[:40]}". There are: buy, sell, list.')
    if not game.region.stock() and not game.region.provider(Service.SHOP) and (marts := _marts_of_this_town(game)):
        trips.go_to(Goal("the Mart", areas=marts))
    offers = game.region.stock()
    if not offers and (clerk := game.region.provider(Service.SHOP)):
        raise WrongCall(f'The clerk here is selling nothing now. talk("nearest {clerk.name}") hears what they want.')
    if not offers:
        raise WrongCall('There is no shop here. Go to a Mart: walk("to nearest Mart").')
    if action == "list" or (action == "buy" and not wanted):
        return f"For sale: {', '.join(dict.fromkeys(f'{offer.item} ${offer.price}' for offer in offers))}."
    report = (_buy_all if action == "buy" else _sell_all)(game, trips, offers, wanted, quantity or 1)
    return f"{report} ${game.state.money} left.\nBag: {describe_items(game.bag)}"


def _marts_of_this_town(game: PokemonGame) -> frozenset[int]:
    """Those of other towns sell other things, so going there is the player's choice."""
    region = game.region
    doors = (way.to.area for town in just_outside(region) for way in region.area(town).exits if way.to)
    return frozenset(area for area in doors if region.name(area).endswith(" Mart"))


def _buy_all(game: PokemonGame, trips: Trips, offers: Sequence[Offer], wanted: str, quantity: int) -> str:
    stock, money, most = [offer.item for offer in offers], game.state.money, game.rules.most_bought
    order: Counter[Offer] = Counter()
    for name, count in parse_list(wanted, [item.name for item in stock], quantity):
        order[offers[find_item(name, stock, "item for sale here")]] += count
    if not all(1 <= count <= most for count in order.values()):
        raise WrongCall(f"Give a qty from 1 to {most}.")
    if (total := sum(offer.price * count for offer, count in order.items())) > money:
        listed = ", ".join(f"{count} {offer.item.name}" for offer, count in order.items())
        prices = ", ".join(f"{offer.item.name} ${offer.price}" for offer in order)
        way_out = f"enough for {money // next(iter(order)).price}" if len(order) == 1 else f"prices are {prices}"
        raise WrongCall(f"{listed} cost ${total}, and you have ${money}: {way_out}.")
    for number, pocket in enumerate(game.state.pockets):
        new = {offer.item for offer in order if offer.item.pocket == number and not offer.coins}
        if len(pocket.stacks) + len(new - {item for item, _ in pocket.stacks}) > pocket.capacity:
            raise WrongCall("The bag is full. Sell, toss or deposit something first.")
    bought = ", ".join(_buy(game, trips, offer, count) for offer, count in order.items())
    return f"Bought {bought} for ${money - game.state.money}."


def _buy(game: PokemonGame, trips: Trips, offer: Offer, quantity: int) -> str:
    def held() -> int:
        return (game.state.coins or 0) if offer.coins else game.count(offer.item)

    had = held()
    for batch in [1] * quantity if offer.from_machine or offer.coins else [quantity]:
        before, courtesies = held(), game.narration.mark()
        trips.talk_to(offer.seller, "stop")
        game.menus.buy(offer, batch)
        if held() == before:
            break
        game.narration.drop(courtesies)
    return f"{held() - had} {'coins' if offer.coins else offer.item.name}"


def _sell_all(game: PokemonGame, trips: Trips, offers: Sequence[Offer], wanted: str, quantity: int) -> str:
    clerk = next((offer.seller for offer in offers if not offer.from_machine and not offer.coins), None)
    if clerk is None:
        raise WrongCall("Nobody here buys anything. Go to a Mart.")
    order, money, sold = items.plan_parting(game, wanted, quantity), game.state.money, []
    if kept := next((item for item in order if item.key), None):
        raise WrongCall(f"No shop buys {kept.name}.")
    for item, count in order.items():
        had, courtesies = game.count(item), game.narration.mark()
        trips.talk_to(clerk, "stop")
        game.menus.sell(item, count)
        if game.count(item) < had:
            game.narration.drop(courtesies)
        sold.append(f"{had - game.count(item)} {item.name}")
    return f"Sold {', '.join(sold)} for ${game.state.money - money}."
