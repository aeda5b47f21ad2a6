"""The actions of the `manage` tool."""

from collections.abc import Callable, Mapping
from functools import partial

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.overworld.routes import Goal
from linkcable.games.pokemon.chores import field_moves, hunting, items, party
from linkcable.games.pokemon.chores.storage import Storage
from linkcable.games.pokemon.chores.trips import Trips
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Purpose

DONE_AT_A_CENTER = ("heal", "deposit", "withdraw", "box", "release")

Action = Callable[[PokemonGame, Trips, str, str, int], str]
"""One that only some generations have. It gets `target`, `target2` and `qty`, and returns its report."""


def manage(
    game: PokemonGame, trips: Trips, action: str, target: str, target2: str, quantity: int, added: Mapping[str, Action]
) -> str:
    storage = Storage(game, trips)
    actions: dict[str, Callable[[], str]] = {
        "lead": lambda: party.swap(game, game.find_member(target), 0),
        "swap": lambda: party.swap(game, game.find_member(target), game.find_member(target2)),
        "use": lambda: items.use(game, trips, target, target2, quantity),
        "teach": lambda: items.teach(game, trips, target, target2),
        "toss": lambda: items.toss(game, target, quantity),
        "save": lambda: _save(game),
        "heal": lambda: party.heal(game, trips),
        "field": lambda: _use_field_move(game, trips, target, target2),
        "fly": lambda: _fly(game, trips, target),
        "deposit": lambda: storage.deposit(target, quantity),
        "withdraw": lambda: storage.withdraw(target, quantity),
        "box": lambda: storage.change_box(target),
        "release": lambda: storage.release(target),
        "train": lambda: hunting.train(game, trips, target, quantity),
        "seek": lambda: hunting.seek(game, trips, target),
        **{name: partial(chore, game, trips, target, target2, quantity) for name, chore in added.items()},
    }
    if action not in actions:
        raise WrongCall(f'No action "{action[:40]}". There are: {", ".join(actions)}.')
    trips.resume_battle("all" if action == "train" else "stop")
    game.check_free()
    return actions[action]()


def _save(game: PokemonGame) -> str:
    game.get_free()
    if game.menus.save():
        return ""
    return f"The cartridge holds another game's save. It is erased only if you answer {game.dialogue.prompt.accept}."


def _fly(game: PokemonGame, trips: Trips, wanted: str) -> str:
    move = field_moves.move_for(game, Purpose.FLY)
    assert move
    member, town = field_moves.require_user(game, move), field_moves.find_town(game, wanted)
    trips.go_to(Goal("the open air", areas=frozenset(game.region.outdoors())))
    game.menus.fly(member, town)
    return f"Flew to {game.place}."


def _use_field_move(game: PokemonGame, trips: Trips, wanted: str, target: str) -> str:
    moves = game.rules.field_moves
    move = moves[names.pick(wanted, [move.label for move in moves], "field move")]
    if move.purpose == Purpose.FLY:
        return _fly(game, trips, target)
    member = field_moves.require_user(game, move)
    patient = game.find_member(target) if move.purpose == Purpose.HEAL_A_MEMBER else None
    game.get_free()
    worked = game.menus.use_field_move(move, member, patient)
    if patient is not None:
        return ""
    return f"Used {move.label}." if worked else f"{move.label} did nothing here."
