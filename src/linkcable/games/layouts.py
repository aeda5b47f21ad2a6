"""The games whose fonts and screen layouts are known, which vision mode reads exactly."""

from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import ScreenLayout
from linkcable.games.demo.layout import demo_layout
from linkcable.games.pokemon.gen1.layout import gen1_layout
from linkcable.games.pokemon.gen2.layout import gen2_layout
from linkcable.games.pokemon.gen3.layout import gen3_layout

_DESCRIBERS = (gen3_layout, gen1_layout, gen2_layout, demo_layout)


def layout_of(cartridge: Cartridge) -> ScreenLayout | None:
    """None for any other game, and for a revision or language whose font isn't where it is expected."""
    return next(filter(None, (describe(cartridge) for describe in _DESCRIBERS)), None)
