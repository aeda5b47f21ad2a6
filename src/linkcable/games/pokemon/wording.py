"""Pokémon, moves and items as they are written in replies."""

import math
from collections.abc import Iterable

from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Item, MoveData, Pokemon, Stack


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def health(foe: Pokemon) -> str:
    """An enemy's HP, as exact as its bar shows it."""
    return f"{math.ceil(100 * foe.hp / max(1, foe.max_hp))}%"


def describe_items(stacks: Iterable[Stack]) -> str:
    return ", ".join(str(item) if item.key else f"{item} ×{quantity}" for item, quantity in stacks) or "nothing"


def describe_types(pokemon: Pokemon) -> str:
    return "/".join(kind.name for kind in pokemon.types)


def describe_move(move: MoveData, pp_left: int | None = None) -> str:
    power = f" power {move.power}" if move.power > 1 else ""
    pp, about = move.pp if pp_left is None else pp_left, f"; {move.about}" if move.about else ""
    return f"{move.name} ({move.type.name}{power}, {move.accuracy:.0%}, {pp} PP{about})"


def describe_learners(game: PokemonGame, machine: Item) -> str:
    able = [member.name for member in game.state.party if game.rules.can_learn(member, machine)]
    return f"{', '.join(able) or 'Nobody in the party'} can learn it"


def describe_machine(game: PokemonGame, machine: Item) -> str:
    assert machine.move
    return f"{machine.name} teaches {describe_move(machine.move)}. {describe_learners(game, machine)}."


def describe_member(member: Pokemon) -> str:
    if member.is_egg:
        return member.name
    traits = (member.nature, member.ability, f"holds {member.held.name}" if member.held else "")
    species = f" ({member.species})" if member.species != member.name else ""
    stats = " ".join(f"{name} {value}" for name, value in member.stats.items())
    moves = ", ".join(map(describe_move, member.moves, member.pp))
    experience = "" if member.to_next_level is None else f", {member.to_next_level} EXP to L{member.level + 1}"
    return f"{member}{species} {', '.join(filter(None, (describe_types(member), *traits, stats)))}{experience}: {moves}"
