"""The games whose fonts and screen layouts are known, which vision mode reads exactly."""

from linkcable.console.appearance import Appearance
from linkcable.console.cartridge import Cartridge
from linkcable.games.demo.appearance import demo_appearance
from linkcable.games.gen1.screen_font import gen1_appearance
from linkcable.games.gen3.appearance import gen3_appearance

_DESCRIBERS = (gen3_appearance, gen1_appearance, demo_appearance)


def appearance_of(cartridge: Cartridge) -> Appearance | None:
    """None for any other game, and for a revision or language whose font isn't where it is expected."""
    return next(filter(None, (describe(cartridge) for describe in _DESCRIBERS)), None)
