"""Walking: where the model asks to go, and to the person or machine that a chore needs."""

from enum import Enum, auto

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Thing, Tile
from linkcable.games.overworld.drawing import describe_gates, describe_moved
from linkcable.games.overworld.goals import Order, check_first
from linkcable.games.overworld.places import known_places
from linkcable.games.overworld.routes import Goal
from linkcable.games.overworld.walker import Walked, Walker
from linkcable.games.pokemon.battle.arena import GameArena
from linkcable.games.pokemon.battle.encounters import FIGHTS_TRAINERS, Encounters, settles
from linkcable.games.pokemon.battle.tactics import is_routine
from linkcable.games.pokemon.chores.legs import TrainersLegs
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.model import Service
from linkcable.games.pokemon.prompts import BATTLE_GOES_ON, Asks
from linkcable.games.pokemon.wording import sentences

_MAX_TRIES = 10
_IDLE_FRAMES = 90  # A press that nothing answers is over well within this.


class Response(Enum):
    """What came of pressing A on something."""

    NONE = auto()
    WORDLESS = auto()
    WORDS = auto()


class CutShort(Exception):
    """Something happened on the way. The message is the walk's report."""


class Trips:
    """The walks of one call."""

    def __init__(self, game: PokemonGame) -> None:
        self._game, self._region = game, game.region
        self.encounters = Encounters(game)
        self.last_greeting = 0
        """The narration's mark from just before the last press of A on something."""

    def walk(self, orders: list[Order], on_battle: str) -> str:
        self.resume_battle(on_battle)
        self._game.check_free()
        check_first(self._region, orders)
        walker, region = self._set_out(on_battle, warns=True), self._region
        area, closed = region.here().area, region.closed_gates()
        things = region.things(area)
        summary = walker.walk(orders).summary
        if (
            self._game.asks is not Asks.STEP
            or region.here().area != area
            or not region.area(area).spots_of(Tile.SWITCH)
        ):
            return summary
        return sentences(
            summary, describe_gates(closed, region.closed_gates()), describe_moved(things, region.things(area))
        )

    def resume_battle(self, on_battle: str) -> None:
        """A call that fights trainers also takes up the battle that was handed back, if it would play a turn."""
        game, battle = self._game, self._game.state.battle
        if on_battle not in FIGHTS_TRAINERS or not battle:
            return
        if not settles(on_battle, battle):
            raise WrongCall(f"{battle.foes[0].name} was not met by chance, so on_battle leaves it to you. Use battle.")
        standing = GameArena(game).standing()
        finishes = on_battle == "finish" and game.asks in BATTLE_GOES_ON
        if standing and not finishes and not is_routine(standing):
            raise WrongCall(f'{standing.name} is in danger or has no useful move. Use battle, or on_battle="finish".')
        if not standing and not finishes:
            return
        if interruption := TrainersLegs(game, self.encounters, on_battle).settle():
            raise CutShort(f"Stopped short: {interruption}.")

    def go_to(self, goal: Goal, on_battle: str = "run") -> None:
        """Walk there for a chore's sake."""
        _check(self._set_out(on_battle).go_to(goal))

    def face(self, thing: Thing) -> None:
        _check(self._set_out("run").go_to_thing(thing))

    def interact(self) -> Response:
        """Press A on what the player faces, and read on."""
        dialogue = self._game.dialogue
        self.last_greeting, begun, frames = self._game.narration.mark(), dialogue.messages_begun, dialogue.frames
        dialogue.tap(Button.A)
        if dialogue.advance().asks is not Asks.STEP or dialogue.messages_begun != begun:
            return Response.WORDS
        return Response.WORDLESS if dialogue.frames - frames > _IDLE_FRAMES else Response.NONE

    def talk_to(self, thing: Thing, on_battle: str, *, warns: bool = False) -> Response:
        """Walk up to something and use it. A person who is between two tiles doesn't hear, so try again."""
        walker = self._set_out(on_battle, warns=warns)
        for _ in range(_MAX_TRIES if thing.wanders else 1):
            _check(walker.go_to_thing(thing))
            if (response := self.interact()) is not Response.NONE:
                return response
            thing = next((now for now in self._region.things(thing.at.area) if now.key == thing.key), thing)
        return Response.NONE

    def visit(self, service: Service) -> int:
        """Speak to whoever gives this service on this map, else in the nearest Pokémon Center.

        Returns the narration's mark from before their first words.
        """
        region = self._region
        areas = [region.here().area] if region.provider(service) else region.centers()
        if set(areas).isdisjoint(known_places(region)):
            raise CutShort("You know no Pokémon Center yet. Walk on to a town that has one.")
        try:
            self.go_to(Goal("a Pokémon Center that you know", areas=frozenset(areas)))
        except CutShort:
            if region.here().area not in areas or self._game.asks is not Asks.STEP:
                raise  # A scene at the door, once it is over, is no reason to stop.
        provider = region.provider(service)
        assert provider
        self.talk_to(provider, "run")
        if service is not Service.HEALING and self._game.asks is Asks.STEP:
            raise CutShort(f"The {provider.name} here can't be used now, and nothing was moved.")
        return self.last_greeting

    def _set_out(self, on_battle: str, *, warns: bool = False) -> Walker:
        self._game.get_free()
        return Walker(self._region, TrainersLegs(self._game, self.encounters, on_battle, warns=warns))


def _check(walked: Walked) -> None:
    if not walked.done:
        raise CutShort(walked.summary)
