"""The actions of the `battle` tool."""

from collections.abc import Callable, Sequence

from linkcable.errors import WrongCall
from linkcable.games import names
from linkcable.games.pokemon.battle.arena import GameArena
from linkcable.games.pokemon.battle.commentary import condensed
from linkcable.games.pokemon.chores import items, learning
from linkcable.games.pokemon.game import PokemonGame, find_move
from linkcable.games.pokemon.model import PARTNER, Aim, Battle, Pokemon
from linkcable.games.pokemon.prompts import AFTER_A_FAINT, Asks
from linkcable.games.pokemon.wording import health, sentences

_OFFERS_A_SWITCH = (Asks.USE_NEXT, Asks.WANT_SWITCH)
_ASKS_WHO_IS_NEXT = (*AFTER_A_FAINT, Asks.WANT_SWITCH)


def act(game: PokemonGame, action: str, target: str, target2: str) -> str:
    if action == "forget":
        return learning.forget(game, target)
    battle = game.state.battle
    if not battle:
        raise WrongCall("No battle is on.")
    arena = GameArena(game)
    turns: dict[str, Callable[[], None]] = {
        "fight": lambda: _fight(game, arena, battle, target, target2),
        "run": lambda: _run(game, battle),
        "switch": lambda: _switch(game, battle, target),
        "item": lambda: _item(game, battle, target, target2),
    }
    if action not in (*turns, "auto"):
        raise WrongCall(f'No battle action "{action[:40]}". There are: {", ".join(turns)}, auto, forget.')
    party, money, summary = game.state.party, game.state.money, ""
    if action == "auto":
        summary = _auto(game, arena, battle, target)
    else:
        said = game.narration.mark()
        arena.play(turns[action])
        if (now := game.state.battle) and not game.narration.since(said) and game.asks is Asks.TURN:
            is_next = now.members[0] != battle.members[0]
            order = f"{battle.own[0].name} has its order. Now choose for {now.own[0].name}."
            summary = order if is_next else "The game doesn't offer that here, and no turn has passed."
        elif action == "run" and arena.was_refused:
            summary = f"{battle.own[0].name} is trapped, and no turn has passed. Trying again won't help."
    if arena.blacked_out:
        return sentences(summary, f"You woke in {game.place}, healed, and ${money - game.state.money} poorer.")
    if arena.lost:
        return sentences(summary, "You lost, and the party was healed.")
    if arena.is_over and action != "item" and _were_healed(party, game.state.party):
        return sentences(summary, "Afterwards the party was healed.")
    return sentences(summary, _changes(game, party, None if arena.is_over else battle))


def _check_turn(game: PokemonGame) -> None:
    """Refuse unless it is the player's turn, at worst after leaving the battle's submenus."""
    prompt = game.dialogue.prompt
    if prompt.asks is not Asks.TURN and (not prompt.closes or prompt.asks is Asks.SEND_OUT):
        raise WrongCall("The battle is waiting for another answer first.")


def _check_real_battle(battle: Battle) -> None:
    if battle.throwables:
        ball, *others = battle.throwables
        ways = f'battle("item", "{ball}"), {" or ".join(sorted(others))}, or run'
        raise WrongCall(f"There is no fighting in the Safari Zone: {ways}.")


def _fight(game: PokemonGame, arena: GameArena, battle: Battle, wanted: str, target: str) -> None:
    _check_real_battle(battle)
    _check_turn(game)
    user = battle.own[0]
    # With no move left to pick, the game makes one up.
    slot = _usable_move(user, wanted) if user.usable_slots else 0
    has_choice = len(battle.foes) > 1 or battle.partner
    game.menus.attack(slot, _find_target(battle, target) if target and has_choice else arena.best_target(slot))


def _find_target(battle: Battle, wanted: str) -> int:
    """The partner is hit only when it is named in full, and no foe is called the same."""
    foes, partner = [foe.name for foe in battle.foes], battle.partner
    if partner and not names.exact(wanted, foes) and names.exact(wanted, [partner.name, "partner"]):
        return PARTNER
    return names.pick(wanted, foes, "foe", numbered=True, notes=[health(foe) for foe in battle.foes])


def _usable_move(user: Pokemon, wanted: str) -> int:
    if not wanted:
        known = ", ".join(f"{number} {move.name}" for number, move in enumerate(user.moves, 1))
        raise WrongCall(f'Name a move, as in battle("fight", "1"). {user.name} knows {known}.')
    slot = find_move(wanted, user)
    if slot not in user.usable_slots:
        problem = "is disabled" if user.pp[slot] else "has no PP left"
        others = ", ".join(user.moves[other].name for other in user.usable_slots)
        raise WrongCall(f"{user.moves[slot].name} {problem}. {user.name} can use {others}.")
    return slot


def _auto(game: PokemonGame, arena: GameArena, battle: Battle, how: str) -> str:
    """After a faint, it first sends out the best member left."""
    _check_real_battle(battle)
    if game.asks not in _ASKS_WHO_IS_NEXT:
        _check_turn(game)
    if battle.foes[0].unidentified:
        return f"Handed back: no move can touch a {battle.foes[0].name} that hasn't been identified. Run from it."
    game.menus.close()
    start = game.narration.mark()
    while arena.replace_the_fainted() and len(battle.own) > 1:
        pass  # Both may have fainted.
    fought = arena.fight(to_the_end=names.same(how, "finish"))
    game.narration.edit(start, condensed)
    used, beaten = ", ".join(f"{move}×{times}" for move, times in fought.moves.items()), ", ".join(arena.beaten)
    unfinished = game.state.battle or game.asks is Asks.LEARN
    return sentences(
        "".join(arena.sent_out) and f"Sent out {', '.join(arena.sent_out)}.",
        used and f"Chose {used}.",
        beaten and f"Beat {beaten}.",
        f"Handed back: {fought.handed_back or arena.why_stopped()}." if unfinished else "",
    )


def _run(game: PokemonGame, battle: Battle) -> None:
    if not battle.is_wild:
        raise WrongCall("There is no running from a trainer's battle.")
    if game.asks not in _OFFERS_A_SWITCH:
        _check_turn(game)
    game.menus.run()


def _switch(game: PokemonGame, battle: Battle, wanted: str) -> None:
    _check_real_battle(battle)
    party, index = game.state.party, game.find_member(wanted)
    if not party[index].hp:
        able = ", ".join(other.name for other in party if other.hp)
        problem = "An egg can't fight" if party[index].is_egg else f"{party[index].name} has fainted"
        raise WrongCall(f"{problem}. These can fight: {able}.")
    if index in battle.members:
        raise WrongCall(f"{party[index].name} is already out.")
    if index in battle.coming:
        raise WrongCall(f"{party[index].name} is already on its way in. Name another.")
    if game.asks not in _ASKS_WHO_IS_NEXT:
        _check_turn(game)
    game.menus.switch(index)


def _item(game: PokemonGame, battle: Battle, wanted: str, target: str) -> None:
    _check_turn(game)
    if battle.throwables:
        game.menus.throw(0 if "ball" in wanted.lower() else names.pick(wanted, battle.throwables, "Safari item"))
        return
    use = items.plan_use(game, wanted, target, default_member=battle.members[0])
    if use.item.aim is Aim.WILD_POKEMON and not battle.is_wild:
        raise WrongCall("A trainer would block the ball, and it would be lost.")
    game.menus.use_in_battle(use)


def _were_healed(before: Sequence[Pokemon], now: Sequence[Pokemon]) -> bool:
    return any(member.hp < member.max_hp for member in before) and all(member.hp == member.max_hp for member in now)


def _changes(game: PokemonGame, party: Sequence[Pokemon], battle: Battle | None) -> str:
    """How health has changed since the party and the battle stood like this."""
    # A battle for which the player picked a few members gives the whole party back at its end.
    is_same_party = len(party) == len(game.state.party)
    pairs = [
        pair for pair in zip(party, game.state.party, strict=False) if is_same_party or pair[0].name == pair[1].name
    ]
    changes = [f"{now.name} {before.hp}→{now.hp}" for before, now in pairs if before.hp != now.hp]
    now = game.state.battle
    if battle and now:
        foes_now = dict(zip(now.foe_numbers, now.foes, strict=True))
        for number, foe in zip(battle.foe_numbers, battle.foes, strict=True):
            if (later := foes_now.get(number, foe)).hp != foe.hp:
                changes.append(
                    f"{sentences('enemy', foe.name if len(battle.foes) > 1 else '')} {health(foe)}→{health(later)}"
                )
    return f"HP: {', '.join(changes)}." if changes else ""
