"""The profile of Pokémon Emerald, FireRed and LeafGreen."""

from pathlib import Path

from linkcable.console.cartridge import Cartridge
from linkcable.games.pokemon.chores import holding
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.gen3.cartridge import sanity
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.cartridge.symbols import REVISIONS, revision_of
from linkcable.games.pokemon.gen3.controls.cursor import Cursor
from linkcable.games.pokemon.gen3.controls.dialogue import Gen3Dialogue
from linkcable.games.pokemon.gen3.controls.menus import Gen3Menus
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.controls.windows import Windows
from linkcable.games.pokemon.gen3.layout import gen3_layout
from linkcable.games.pokemon.gen3.maps.region import Gen3Region
from linkcable.games.pokemon.gen3.memory import Gen3Memory
from linkcable.games.pokemon.gen3.rules import Gen3Rules
from linkcable.games.pokemon.gen3.scorer import Gen3Scorer
from linkcable.games.pokemon.profile import PokemonProfile


class Gen3Profile(PokemonProfile):
    name = "pokemon-gen3"
    scorer = Gen3Scorer
    short_guide = Path(__file__).with_name("guide.md").read_text(encoding="utf-8").strip()
    added_actions, added_description, has_double_battles = holding.ACTIONS, holding.DESCRIPTION, True

    @classmethod
    def recognises(cls, cartridge: Cartridge) -> bool:
        """In any language, so that a translated copy is told why it gets no profile."""
        return any(cartridge.game_code[:3] == revision.game_code[:3] for revision in REVISIONS)

    @classmethod
    def objection(cls, cartridge: Cartridge) -> str | None:
        return sanity.objection(cartridge)

    def open_game(self) -> PokemonGame:
        context = self.context
        revision, layout = revision_of(context.cartridge), gen3_layout(context.cartridge)
        assert revision and layout
        bus = Bus(revision, context.cartridge.data, context.console)
        memory = Gen3Memory(bus)
        pad = Gen3Pad(context, memory, Windows(bus, layout.fonts))
        cursor, rules = Cursor(pad), Gen3Rules(memory)
        region = Gen3Region(pad, context.knowledge, rules.field_moves)
        dialogue = Gen3Dialogue(pad, cursor, region.note_speaker)
        menus = Gen3Menus(pad, cursor, dialogue, region.town_cell)
        return PokemonGame(memory, rules, dialogue, menus, region, context.should_stop)
