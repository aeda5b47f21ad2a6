"""The tools of every Pokémon game: each call is handed to its chore, and the chore's report becomes the reply."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.games.overworld.area import Spot
from linkcable.games.overworld.drawing import draw_nearby
from linkcable.games.overworld.goals import parse_orders
from linkcable.games.pokemon import views
from linkcable.games.pokemon.battle import actions
from linkcable.games.pokemon.chores import answers, managing, pressing, shopping, talking
from linkcable.games.pokemon.chores.trips import CutShort, Trips
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.hints import explain_prompt
from linkcable.games.pokemon.model import Item
from linkcable.games.pokemon.ports import Refused
from linkcable.games.pokemon.prompts import Asks
from linkcable.games.pokemon.tools import pokemon_tools
from linkcable.games.pokemon.wording import describe_machine, sentences
from linkcable.games.profile import Battling, Context, Managing, Profile, Shopping, Talking
from linkcable.observation import Outcome
from linkcable.tools import Tool

_TOLD_BY_PICTURE = (Asks.NOTHING_YET, Asks.TITLE, Asks.OTHER)


class PokemonProfile(Profile, Talking, Battling, Shopping, Managing):
    """A generation subclasses this, says which cartridges it knows, and implements `open_game`."""

    sections = views.SECTIONS
    added_actions: ClassVar[Mapping[str, managing.Action]] = {}
    """The actions of `manage` that not every generation has, such as `holding.ACTIONS`."""
    added_description: ClassVar[str] = ""
    """What the tool's description says of them."""
    has_double_battles: ClassVar[bool] = False

    @classmethod
    def declared_tools(cls) -> Sequence[Tool]:
        return pokemon_tools(list(cls.added_actions), cls.added_description, doubles=cls.has_double_battles)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.game = self.open_game()
        self._party_told: Sequence[str] = ()

    @abstractmethod
    def open_game(self) -> PokemonGame: ...

    def forget(self) -> None:
        self._party_told = ()
        self.game.notes.clear()
        self.game.narration.take()
        self.game.dialogue.forget()
        self.game.region.forget()

    def note_place(self) -> None:
        self.game.region.note_visit()

    def resting_buttons(self) -> Button:
        return self.game.dialogue.resting_buttons()

    def status(self) -> str:
        return views.status_line(self.game)

    def brief_status(self) -> str:
        told, self._party_told = self._party_told, [str(member) for member in self.game.state.party if self.game.begun]
        return views.status_line(self.game, told)

    def text_tells_screen(self) -> bool:
        asks = self.game.asks
        return asks not in _TOLD_BY_PICTURE and not (asks is Asks.STEP and self.game.region.in_the_dark())

    def look(self) -> Outcome:
        prompt = self.game.dialogue.prompt
        if prompt.asks is Asks.STEP:
            return Outcome(view=draw_nearby(self.game.region))
        explained = explain_prompt(self.game)
        behind = self.game.dialogue.screen_lines() if prompt.menu or prompt.asks is Asks.QUANTITY else []
        return replace(explained, view="\n".join([*behind, explained.view]))

    def state(self, section: str) -> Outcome:
        self._party_told = ()  # A model that has lost track asks for the state.
        return replace(explain_prompt(self.game), view=views.section(self.game, section))

    def press(self, buttons: str) -> Outcome:
        script = self.script(buttons)
        return self._act(lambda _: pressing.press(self.game, script), read_on=False)

    def wait(self, frames: int) -> Outcome:
        return self._act(lambda _: pressing.wait(self.game, frames), read_on=False)

    def walk(self, path: str, on_battle: str) -> Outcome:
        orders = parse_orders(path)
        return self._act(lambda trips: trips.walk(orders, on_battle), shows_map=True, counts_gifts=True)

    def talk(self, target: str, answer: str, on_battle: str = "stop") -> Outcome:
        replies = answers.parse_answers(answer, naming=self.game.asks is Asks.NAME)
        if not target and not replies and self.game.asks is not Asks.STEP:
            return self._act(lambda _: "")
        return self._act(lambda trips: talking.talk(self.game, trips, target, replies, on_battle), counts_gifts=True)

    def battle(self, action: str, target: str, target2: str) -> Outcome:
        return self._act(lambda _: actions.act(self.game, action, target, target2), counts_gifts=True)

    def shop(self, item: str, qty: int, action: str) -> Outcome:
        return self._act(lambda trips: shopping.shop(self.game, trips, item, qty, action))

    def manage(self, action: str, target: str, target2: str, qty: int) -> Outcome:
        added = self.added_actions
        outcome = self._act(lambda trips: managing.manage(self.game, trips, action, target, target2, qty, added))
        region = self.game.region
        # Nobody needs the map of the Pokémon Center in which such a chore ends.
        if action in managing.DONE_AT_A_CENTER and region.here().area in region.centers() and not outcome.hint:
            return replace(outcome, view="")
        return outcome

    def _act(
        self,
        chore: Callable[[Trips], str],
        *,
        read_on: bool = True,
        shows_map: bool = False,
        counts_gifts: bool = False,
    ) -> Outcome:
        """Run a chore, and report it with all that the game said meanwhile."""
        game, trips = self.game, Trips(self.game)
        game.dialogue.begin_action()
        start = game.region.here() if game.begun else None
        held = _owned(game)
        try:
            if read_on and game.asks in (Asks.NOTHING_YET, Asks.PAGE, Asks.TITLE):
                game.dialogue.advance()
                self._set_fast_text()
            summary = chore(trips)
        except WrongCall as error:
            if not game.dialogue.pressed:
                raise
            summary = str(error)  # Too late to call it a wrong call: the game has moved on.
        except CutShort as error:
            summary = str(error)
        except Refused:
            game.menus.close()
            summary = "The game didn't go along with that."
        self._set_fast_text()
        game.region.note_visit()
        if not game.state.battle:
            game.notes.hardest_hits.clear()
        # The game names a machine that it hands over by its number alone.
        new = [describe_machine(game, item) for item, _ in game.bag if start and item.move and item not in held]
        # It also names several of a kind as if they were one.
        gained = (_owned(game) - held).items() if start and counts_gifts else ()
        gifts = [f"Got {count} {item.name}." for item, count in gained if count > 1]
        return self._report(sentences(summary, trips.encounters.report(), *gifts, *new), start, shows_map)

    def _report(self, summary: str, start: Spot | None, shows_map: bool) -> Outcome:
        """Add the messages, and as much of the screen as they don't already tell."""
        game = self.game
        messages, prompt, explained = game.narration.take(), game.dialogue.prompt, explain_prompt(game)
        view, here = explained.view, game.region.here()
        arrived = start is None or start.area != here.area
        if prompt.asks is Asks.STEP and (arrived or (shows_map and here != start)):
            view = draw_nearby(game.region, whole_lists=arrived)
        elif prompt.asks is Asks.PAGE and messages and game.dialogue.message_box() is not None:
            view = ""
        elif prompt.menu and not messages and not game.state.battle:
            view = "\n".join(filter(None, (game.dialogue.message_box(), view)))
        return Outcome(summary, messages, view, explained.hint)

    def _set_fast_text(self) -> None:
        if self.context.fast_text and self.game.asks not in (Asks.NOTHING_YET, Asks.TITLE):
            self.game.menus.set_fast_text()


def _owned(game: PokemonGame) -> Counter[Item]:
    """In the bag and the PC together."""
    owned: Counter[Item] = Counter()
    for item, quantity in (*game.bag, *game.state.stored_items.stacks):
        owned[item] += quantity
    return owned
