"""The status line and the sections of `state`. Nothing here runs the game."""

from collections.abc import Callable, Sequence

from linkcable.games.overworld.drawing import describe_doorways, draw_area, draw_nearby
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Battle, Boxed, Pokemon
from linkcable.games.pokemon.wording import (
    counted,
    describe_items,
    describe_machine,
    describe_member,
    describe_types,
    health,
    sentences,
)


def status_line(game: PokemonGame, told: Sequence[str] = ()) -> str:
    """Members that stand as they were `told` are only counted, except for the leader."""
    state = game.state
    if not game.begun:
        return f"{state.title}, before the game begins"
    safari, badges = state.safari, len(state.badges)
    left = f"({safari.steps} steps, {safari.balls} balls left)" if safari else ""
    place = sentences(game.place, str(game.region.here()), state.vehicle, left)
    clock = state.clock and f" | {state.clock}"
    party = [str(member) for member in state.party]
    if len(told) == len(party) and (same := sum(map(str.__eq__, told[1:], party[1:]))):
        changed = [f"#{at + 1} {member}" for at, member in enumerate(party) if at and member != told[at]]
        party = [party[0], *changed, f"{same} unchanged"]
    return f"{place} | {', '.join(party) or 'no Pokémon'} | ${state.money} | {counted(badges, 'badge')}{clock}"


def foe_line(battle: Battle) -> str:
    owner = "Wild" if battle.is_wild else f"{battle.trainer}'s"
    return f"{owner} {' and '.join(map(_foe, battle.foes))}"


def _foe(foe: Pokemon) -> str:
    types = "" if foe.unidentified else describe_types(foe)
    name = sentences("shiny" if foe.is_shiny else "", foe.name)
    return sentences(f"{name} L{foe.level}", types, foe.ability and f"({foe.ability})", health(foe), foe.status)


def battle_line(battle: Battle) -> str:
    if battle.throwables:
        return foe_line(battle)
    user = battle.own[0]
    moves = ", ".join(
        f"{move.name} {'disabled' if slot in (user.disabled, *user.barred) else user.pp[slot]}"
        for slot, move in enumerate(user.moves)
    )
    partner = f", beside {battle.partner.name}" if battle.partner else ""
    weather = battle.weather and f", in {battle.weather}"
    return f"{foe_line(battle)} vs {user.name} (PP: {moves}){partner}{weather}"


def section(game: PokemonGame, name: str) -> str:
    return _SECTIONS[name](game) if game.begun else "The game hasn't begun yet."


def _summary(game: PokemonGame) -> str:
    state, card = game.state, game.state.card
    return sentences(
        f"{state.title}.",
        f"{card.name}, ID {card.id:05}, facing {game.region.facing()}; rival {card.rival}.",
        f"Badges: {', '.join(state.badges) or 'none'}.",
        f"Pokédex: {card.species_owned} owned, {card.species_seen} seen.",
        "" if state.coins is None else f"Coins: {state.coins}.",
        f"Repel: {state.repel_steps} steps." if state.repel_steps else "",
    )


def _party(game: PokemonGame) -> str:
    lines = [f"{number} {describe_member(member)}" for number, member in enumerate(game.state.party, 1)]
    return "\n".join(lines) or "No Pokémon yet."


def _battle(game: PokemonGame) -> str:
    battle = game.state.battle
    if not battle:
        return "No battle is on."
    user, foe = battle.own[0], battle.foes[0]
    if battle.throwables or foe.unidentified:
        return battle_line(battle)
    effects = ", ".join(
        f"{move.name} {' and '.join(f'×{game.rules.effectiveness(move, one):g}' for one in battle.foes)}"
        for move in user.moves
        if move.power
    )
    return f"{battle_line(battle)}\n{describe_member(user)}\nBy type: {effects or 'no attacks'}"


def _items(game: PokemonGame) -> str:
    stored = game.state.stored_items
    lines = [
        f"{pocket.name} ({len(pocket.stacks)}/{pocket.capacity}): {describe_items(pocket.stacks)}"
        for pocket in game.state.pockets
    ]
    return "\n".join([*lines, f"{stored.name}: {describe_items(stored.stacks)}"])


def _places(game: PokemonGame) -> str:
    region = game.region
    places = []
    for area in sorted(region.visited()):
        untried = [ways for ways in region.area(area).doorways if not any(map(region.tried, ways))]
        exits = f" [{describe_doorways(region, untried, marks=False)}]" if untried else ""
        places.append(region.name(area) + exits)
    return "Visited [with untried exits]: " + ", ".join(places)


def _boxes(game: PokemonGame) -> str:
    in_use = game.state.box.number
    return "\n".join(
        f"Box {box.number}{' (in use)' if box.number == in_use else ''} {len(box.pokemon)}/{box.capacity}: "
        + (", ".join(map(_boxed, box.pokemon)) or "empty")
        for box in game.state.boxes
        if box.pokemon or box.number == in_use
    )


def _boxed(boxed: Boxed) -> str:
    level = f"L{boxed.level}" if boxed.level else ""
    return sentences(boxed.name, "" if boxed.species == boxed.name else f"({boxed.species})", level)


def _machines(game: PokemonGame) -> str:
    return "\n".join(describe_machine(game, item) for item, _ in game.bag if item.move) or "No TM or HM in the bag."


def _pokedex(game: PokemonGame) -> str:
    entries = game.state.pokedex
    if entries is None:
        return "You have no Pokédex."
    lines = []
    for title, owned in (("Owned", True), ("Seen only", False)):
        listed = [f"{entry.number} {entry.species}" for entry in entries if entry.owned == owned]
        lines.append(f"{title} ({len(listed)}): {', '.join(listed) or 'none'}")
    return "\n".join(lines)


def town_map(game: PokemonGame) -> str:
    name, neighbours = game.region.name, game.region.town_map()
    if neighbours is None:
        return "You have no Town Map."
    return "\n".join(
        f"{name(area)}: {', '.join(f'{way.compass} {name(other)}' for way, other in sides.items())}"
        for area, sides in neighbours.items()
    )


def _full(game: PokemonGame) -> str:
    return "\n".join(
        _SECTIONS[name](game) for name in ("summary", "party", "items", "battle" if game.state.battle else "map")
    )


_SECTIONS: dict[str, Callable[[PokemonGame], str]] = {
    "summary": _summary,
    "map": lambda game: draw_area(game.region),
    "nearby": lambda game: draw_nearby(game.region),
    "party": _party,
    "battle": _battle,
    "items": _items,
    "places": _places,
    "box": _boxes,
    "tms": _machines,
    "pokedex": _pokedex,
    "townmap": town_map,
    "full": _full,
}
SECTIONS = tuple(_SECTIONS)
