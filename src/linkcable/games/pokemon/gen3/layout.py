"""Where Emerald, FireRed and LeafGreen keep their fonts and player sprites, and where they draw their boxes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import BoxKind, MessageBox, Panels, Rect, ScreenLayout, Target
from linkcable.games.pokemon.gen3 import graphics
from linkcable.games.pokemon.gen3.graphics import FontPlace, Shades, SpritePlace

_REVISION = 0xBC
_PLAYER = Rect(112, 72, 128, 88)
_ON_FOOT = 2
"""How many of an edition's sprites, from the first on, walk."""
_ORANGE, _CANCEL = 31 << 10 | 14 << 5 | 6, Rect(192, 134, 240, 154)
_PARTY_SCREENS = (
    Panels((Rect(8, 24, 88, 80), *(Rect(96, top, 240, top + 24) for top in range(8, 128, 24))), _CANCEL, _ORANGE),
    Panels(
        (Rect(8, 8, 88, 64), Rect(8, 64, 88, 120), *(Rect(96, top, 240, top + 24) for top in range(8, 128, 32))),
        _CANCEL,
        _ORANGE,
    ),  # In a double battle.
)
_TARGETS = (
    Target(Rect(136, 24, 168, 60), Rect(0, 30, 100, 48)),
    Target(Rect(186, 30, 218, 62), Rect(0, 4, 112, 24)),
    Target(Rect(16, 76, 52, 112), Rect(124, 62, 240, 80), is_own=True),
    Target(Rect(72, 80, 108, 112), Rect(136, 87, 240, 105), is_own=True),
)


@dataclass(frozen=True)
class _Edition:
    fonts: tuple[FontPlace, ...]
    arrows_offset: int
    arrows: Callable[[bytes, int], list[Shades]]
    sprites: tuple[SpritePlace, ...]
    boxes: tuple[MessageBox, ...]

    def moved(self, text_by: int, sprites_by: int) -> "_Edition":
        return replace(
            self,
            fonts=tuple(replace(font, offset=font.offset + text_by) for font in self.fonts),
            arrows_offset=self.arrows_offset + text_by,
            sprites=tuple(replace(sprite, offset=sprite.offset + sprites_by) for sprite in self.sprites),
        )


def _emerald_arrows(rom: bytes, offset: int) -> list[Shades]:
    """A light and a dark arrow, each of which bounces through three heights."""
    sheet = graphics.read_tiles(rom, offset, 8, 96)
    return [sheet[top + bounce :][:16] for top in (0, 48) for bounce in range(3)]


def _kanto_arrows(rom: bytes, offset: int) -> list[Shades]:
    """A light and a dark arrow, side by side at each of three heights."""
    sheet = graphics.read_tiles(rom, offset, 128, 16)
    return [sheet[:12, left + bounce :][:, :10] for left in (0, 64) for bounce in (0, 16, 32)]


def _frame(left: range, top: range, *right: range) -> tuple[Rect, ...]:
    """Strips of a box's frame, by the columns or rows that they cover."""
    return Rect(24, top.start, 136, top.stop), *(Rect(side.start, 128, side.stop, 144) for side in (left, *right))


_STANDARD_WINDOW = (Rect(24, 115, 136, 116), Rect(24, 156, 136, 157))

_EMERALD = _Edition(
    fonts=(FontPlace(0x64C2E4), FontPlace(0x63BEE4), FontPlace(0x633CE4, height=13), FontPlace(0x6440E4, height=14)),
    arrows_offset=0x2E968C,
    arrows=_emerald_arrows,
    sprites=(
        *(SpritePlace(offset) for offset in (0x4975F8, 0x4A3078)),
        *(SpritePlace(offset, 32) for offset in (0x49B258, 0x49C458, 0x4A56B8, 0x4A68B8)),  # On the two bikes.
        *(SpritePlace(offset, 32, (0, 2, 4)) for offset in (0x49A658, 0x4A9EB8)),  # Surfing.
    ),
    boxes=(
        MessageBox(Rect(14, 120, 232, 152), (121, 137), _frame(range(3, 7), range(115, 117), range(233, 237))),
        MessageBox(
            Rect(14, 120, 226, 152), (121, 137), _frame(range(1, 7), range(112, 115), range(233, 239)), BoxKind.BATTLE
        ),
        MessageBox(
            Rect(14, 120, 144, 152), (121, 137), _frame(range(1, 7), range(112, 115)), BoxKind.BATTLE
        ),  # Beside the table of a level-up.
        # A call on the PokéNav.
        MessageBox(Rect(36, 120, 232, 152), (121, 137), _frame(range(2, 4), range(114, 116), range(236, 238))),
        MessageBox(Rect(8, 120, 232, 152), (121, 137), _STANDARD_WINDOW, BoxKind.PROMPT),
    ),
)

_FIRE_RED = _Edition(
    fonts=(
        FontPlace(0x1FF300, height=14),
        FontPlace(0x20F618, height=14),
        FontPlace(0x21F930, height=14),
        FontPlace(0x1F3100, height=14),
        FontPlace(0x1EAF00, cell_width=8, height=13),
    ),
    arrows_offset=0x1EA14C,
    arrows=_kanto_arrows,
    sprites=(
        *(SpritePlace(offset) for offset in (0x35BB68, 0x35D268, 0x35C468, 0x35DB68)),  # On foot, and surfing.
        *(SpritePlace(offset, 32) for offset in (0x361FA8, 0x363DA8)),
    ),
    boxes=(
        MessageBox(Rect(15, 120, 225, 152), (121, 136), _frame(range(6, 8), range(116, 118), range(232, 234))),
        # A signpost.
        MessageBox(Rect(15, 120, 225, 152), (121, 136), _frame(range(7, 15), range(116, 118), range(225, 233))),
        MessageBox(
            Rect(8, 120, 232, 152), (122, 138), _frame(range(2, 6), range(114, 117), range(234, 238)), BoxKind.BATTLE
        ),
        MessageBox(
            Rect(8, 120, 144, 152), (122, 138), _frame(range(2, 6), range(114, 117)), BoxKind.BATTLE
        ),  # Beside the table of a level-up.
        MessageBox(Rect(8, 120, 232, 152), (122, 137), _STANDARD_WINDOW, BoxKind.PROMPT),
    ),
)
_LEAF_GREEN = _FIRE_RED.moved(-0x24, -0x20)

_EDITIONS = {
    ("BPEE", 0): _EMERALD,
    ("BPRE", 0): _FIRE_RED,
    ("BPRE", 1): _FIRE_RED.moved(0x70, 0x70),
    ("BPGE", 0): _LEAF_GREEN,
    ("BPGE", 1): _LEAF_GREEN.moved(0x70, 0x70),
}


def gen3_layout(cartridge: Cartridge) -> ScreenLayout | None:
    rom = cartridge.data
    edition = _EDITIONS.get((cartridge.game_code, rom[_REVISION]))
    if not edition or not all(graphics.is_font(rom, font) for font in edition.fonts):
        return None
    marks = [graphics.battle_cursor(), *graphics.arrow_glyphs(edition.arrows(rom, edition.arrows_offset))]
    return ScreenLayout(
        fonts=tuple(graphics.read_font(rom, font, marks) for font in edition.fonts),
        boxes=edition.boxes,
        player=_PLAYER,
        poses=tuple(
            replace(pose, strides=sprite in edition.sprites[:_ON_FOOT])
            for sprite in edition.sprites
            for pose in graphics.read_poses(rom, sprite, _PLAYER)
        ),
        panels=_PARTY_SCREENS,
        targets=_TARGETS,
    )
