"""Where Gold, Silver and Crystal keep their font and player sprites, and how they draw their text box."""

from string import digits

from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import Rect, ScreenLayout
from linkcable.games.pokemon.gameboy.layout import Graphics, tile_layout
from linkcable.games.pokemon.gen2.cartridge.addresses import Rom, edition_of
from linkcable.games.pokemon.gen2.cartridge.text import LETTERS, SYMBOLS

_FRAMES = [(Rect(8, 142, 144, 143), Rect(2, 104, 3, 136)), (Rect(8, 141, 144, 142), Rect(3, 104, 4, 136))]
"""One of these fits each of the frames that the options offer, except the second, which has no straight line."""


def gen2_layout(cartridge: Cartridge) -> ScreenLayout | None:
    if not (edition := edition_of(cartridge)):
        return None
    rom = Rom(edition)
    sprites = {rom.walker, rom.cyclist, rom.surfer, rom.girl_walker, rom.girl_cyclist}
    graphics = Graphics(rom.font.offset, rom.symbols.offset, tuple(sorted(sprite.offset for sprite in sprites)))
    return tile_layout(cartridge.data, graphics, {**LETTERS, 0xED: "▶▼♂¥×./,♀" + digits}, SYMBOLS, _FRAMES)
