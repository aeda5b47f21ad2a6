"""The game's profile and scorer, and short ways for a test to call its tools."""

from copy import deepcopy

import pytest

from linkcable.console.cartridge import load_cartridge
from linkcable.errors import WrongCall
from linkcable.games.demo import DEMO_GB
from linkcable.games.pokemon.chores import holding
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.profile import PokemonProfile
from linkcable.games.pokemon.scoring import PokemonScorer
from linkcable.games.profile import Context
from tests.support.paper_pokemon import battles, scenes
from tests.support.paper_pokemon.dialogue import PaperDialogue
from tests.support.paper_pokemon.menus import PaperMenus
from tests.support.paper_pokemon.region import PaperRegion
from tests.support.paper_pokemon.rules import PaperRules
from tests.support.paper_pokemon.state import Fight, PaperState

_CARTRIDGE = load_cartridge(DEMO_GB)


class PaperProfile(PokemonProfile):
    """A session needs some cartridge, so this takes the demo's, and never looks at it."""

    name = "paper"
    added_actions, added_description, has_double_battles = holding.ACTIONS, holding.DESCRIPTION, True

    def __init__(self, context, state=None):
        self._state = state or PaperState()
        super().__init__(context)

    @classmethod
    def recognises(cls, cartridge):
        return cartridge.title == _CARTRIDGE.title

    def open_game(self):
        state, dialogue = self._state, PaperDialogue(self._state)
        region = PaperRegion(state, dialogue, self.context.knowledge)
        if not state.playing:
            dialogue.play(scenes.opening(state))
        menus = PaperMenus(state, dialogue, region)
        return PokemonGame(state, PaperRules(), dialogue, menus, region, self.context.should_stop)


class PaperScorer(PokemonScorer):
    """Its `memory` is a list of snapshots, of which the last is the present one."""

    @classmethod
    def recognises(cls, cartridge):
        return True

    def snapshot(self):
        return self.memory[-1]

    def blacked_out(self, before, now):
        return now.all_fainted and not before.all_fainted


class Paper:
    """A new game with these fields of `PaperState`. Each tool returns its `Outcome`."""

    def __init__(self, fast_text=True, **settings):
        self.state, self.is_out_of_time = PaperState(**settings), False
        context = Context(_CARTRIDGE, None, should_stop=lambda: self.is_out_of_time, fast_text=fast_text)
        self.profile = PaperProfile(context, self.state)
        self.game, self.press = self.profile.game, self.profile.press

    def walk(self, path, on_battle="stop"):
        return self.profile.walk(path, on_battle)

    def talk(self, target="", answer="", on_battle="stop"):
        return self.profile.talk(target, answer, on_battle)

    def battle(self, action, target="", target2=""):
        return self.profile.battle(action, target, target2)

    def shop(self, item="", qty=1, action="buy"):
        return self.profile.shop(item, qty, action)

    def manage(self, action, target="", target2="", qty=0):
        return self.profile.manage(action, target, target2, qty)

    def view(self, section):
        return self.profile.state(section).view

    def meet(self, *foes, **fight):
        """Start a battle, with these fields of `Fight`, and read on to its first turn."""
        self.game.dialogue.play(battles.battle(self.state, Fight(list(foes), **fight)))
        return self.talk()

    def refused(self, tool, *arguments, **named):
        """The text of a wrong call, which must leave the game as it is."""
        before = deepcopy((self.state, self.game.dialogue.frames))
        with pytest.raises(WrongCall) as error:
            getattr(self, tool)(*arguments, **named)
        self.state.text_is_fast = before[0].text_is_fast
        assert (self.state, self.game.dialogue.frames) == before
        return str(error.value)
