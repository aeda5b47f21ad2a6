"""The profile of Pokémon Gold, Silver and Crystal."""

from pathlib import Path

from linkcable.console.cartridge import Cartridge
from linkcable.console.protocol import BankedMemory
from linkcable.games.pokemon.chores import holding
from linkcable.games.pokemon.game import PokemonGame
from linkcable.games.pokemon.gen2 import actions
from linkcable.games.pokemon.gen2.cartridge import sanity
from linkcable.games.pokemon.gen2.cartridge.addresses import edition_of
from linkcable.games.pokemon.gen2.cartridge.tables import Tables
from linkcable.games.pokemon.gen2.controls.cursor import Cursor
from linkcable.games.pokemon.gen2.controls.dialogue import Gen2Dialogue
from linkcable.games.pokemon.gen2.controls.menus import Gen2Menus
from linkcable.games.pokemon.gen2.controls.pad import Gen2Pad
from linkcable.games.pokemon.gen2.maps.atlas import Atlas
from linkcable.games.pokemon.gen2.maps.region import Johto
from linkcable.games.pokemon.gen2.memory import Gen2Memory
from linkcable.games.pokemon.gen2.rules import Gen2Rules
from linkcable.games.pokemon.gen2.scorer import Gen2Scorer
from linkcable.games.pokemon.profile import PokemonProfile


class Gen2Profile(PokemonProfile):
    name = "pokemon-gen2"
    scorer = Gen2Scorer
    short_guide = Path(__file__).with_name("guide.md").read_text(encoding="utf-8").strip()
    added_actions = holding.ACTIONS | actions.ACTIONS
    added_description = f"{holding.DESCRIPTION} {actions.DESCRIPTION}"

    @classmethod
    def recognises(cls, cartridge: Cartridge) -> bool:
        return edition_of(cartridge) is not None

    @classmethod
    def objection(cls, cartridge: Cartridge) -> str | None:
        return sanity.objection(cartridge)

    def open_game(self) -> PokemonGame:
        context, tables = self.context, Tables(self.context.cartridge)
        banks = context.console.probe
        assert isinstance(banks, BankedMemory), "the profile needs an emulator that can read any bank"
        memory = Gen2Memory(tables, banks.read_with_first_bank, banks.read_bank)
        pad, atlas = Gen2Pad(context.console, memory), Atlas(tables)
        cursor = Cursor(pad)
        dialogue = Gen2Dialogue(pad, cursor)
        menus = Gen2Menus(pad, cursor, dialogue, atlas, context.console)
        region = Johto(pad, cursor, atlas, context.knowledge)
        return PokemonGame(
            memory, Gen2Rules(tables, lambda: memory.weather), dialogue, menus, region, context.should_stop
        )
