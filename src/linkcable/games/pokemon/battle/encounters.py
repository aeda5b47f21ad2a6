"""Battles that a walk meets, and settles without the model."""

from collections import Counter

from linkcable.games.pokemon.battle.arena import GameArena
from linkcable.games.pokemon.battle.commentary import battle_start, condensed, lasting
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Battle
from linkcable.games.pokemon.prompts import Asks

FIGHTS_TRAINERS = ("all", "finish")


def settles(on_battle: str, battle: Battle) -> bool:
    """A wild Pokémon that the story has placed is always left to the player."""
    return on_battle != "stop" and battle.by_chance if battle.is_wild else on_battle in FIGHTS_TRAINERS


class Encounters:
    """Those of one call, and whatever else happened on its way."""

    def __init__(self, game: PokemonGame) -> None:
        self._game = game
        self._happened: Counter[str] = Counter()

    def note(self, happening: str) -> None:
        self._happened[happening] += 1

    def settle(self, battle: Battle, on_battle: str) -> str | None:
        """End the battle as `on_battle` says. Say why, if the player has to take over."""
        kind = "a wild battle" if battle.is_wild else "a trainer's battle"
        if not settles(on_battle, battle):
            return f"{kind} started"
        game, arena, foe = self._game, GameArena(self._game), battle.foes[0]
        start = battle_start(game.narration)
        flees = on_battle == "run" or bool(battle.throwables) or foe.unidentified
        reason = arena.flee() if flees else arena.fight(to_the_end=on_battle == "finish").handed_back
        unfinished = not arena.is_over or game.asks is Asks.LEARN
        game.narration.edit(start, lasting if battle.is_wild and not (unfinished or arena.lost) else condensed)
        if unfinished:
            won = f"{arena.beaten[-1]} is beaten and " if arena.beaten and game.asks is Asks.LEARN else ""
            return f"in {kind}, {won}{reason or arena.why_stopped()}"
        if arena.blacked_out:
            return f"in {kind}, you blacked out"
        if battle.is_wild:
            self.note(f"{'ran from' if flees else 'fought'} {foe.name} L{foe.level}")
        else:
            self.note(f"{'lost to' if arena.lost else 'beat'} {battle.trainer}")
        return None

    def report(self) -> str:
        listed = ", ".join(f"{what} ×{times}" if times > 1 else what for what, times in self._happened.items())
        return listed and f"On the way: {listed}."
