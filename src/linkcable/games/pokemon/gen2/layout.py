"""Where Gold, Silver and Crystal keep their font and player sprites, and how they draw their text box."""

from string import digits

from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import Rect, ScreenLayout
from linkcable.games.pokemon.gameboy.layout import Graphics, tile_layout
from linkcable.games.pokemon.gen2.cartridge.addresses import Rom, edition_of
from linkcable.games.pokemon.gen2.cartridge.text import LETTERS, SYMBOLS

_EDGES = (Rect(8, 140, 144, 141), Rect(2, 104, 3, 136))


def gen2_layout(cartridge: Cartridge) -> ScreenLayout | None:
    if not (edition := edition_of(cartridge)):
        return None
    rom = Rom(edition)
    sprites = {rom.walker, rom.cyclist, rom.surfer, rom.girl_walker, rom.girl_cyclist}
    graphics = Graphics(rom.font.offset, rom.symbols.offset, tuple(sorted(sprite.offset for sprite in sprites)))
    return tile_layout(cartridge.data, graphics, {**LETTERS, 0xED: "▶▼♂¥×./,♀" + digits}, SYMBOLS, _EDGES)
