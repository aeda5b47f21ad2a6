"""Where Emerald, FireRed and LeafGreen keep their fonts and player sprites, and where they draw their boxes."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from linkcable.console.cartridge import Cartridge
from linkcable.console.layout import BoxKind, MessageBox, Rect, ScreenLayout, Target
from linkcable.console.screens import Paint, Screen, Table
from linkcable.games.pokemon.gen3 import graphics, screen_layouts
from linkcable.games.pokemon.gen3.graphics import FontPlace, Shades, SpritePlace
from linkcable.games.pokemon.gen3.screen_layouts import WHITE

_REVISION = 0xBC
_PLAYER = Rect(112, 72, 128, 88)
_ON_FOOT = 2
"""How many of an edition's sprites, from the first on, walk."""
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
    screens: tuple[Screen, ...]
    counters: tuple[Rect, ...]
    tables: tuple[Table, ...]
    sheets: tuple[Table, ...] = ()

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


def _window(area: Rect, lines: tuple[int, ...], kind: BoxKind, *signs: Paint, notices: str = "") -> MessageBox:
    """A box in the frame that the player picks in the options."""
    rims = tuple(Rect(area.left + 8, y, area.right - 8, y + 8) for y in (area.top - 8, area.bottom))
    return MessageBox(area, lines, (), kind, signs, rims, notices)


_BRAILLE = WHITE, 0x318C, 0x6B59
_WIDE = Rect(8, 120, 232, 152)
_ABOUT_ITEMS = r"^(Threw away|Deposited|Withdrew) \d|^There.{1,3}s no (more )?room|too important to|be stored in"
_ABOUT_BOXES = (
    r"was (deposited|released)|full[.!]|^Bye|last POK|holding a|can.t|came back|worried|^…|"
    r"the MAIL|^Placed|held\.|^Changed|one will"
)
_IN_STORAGE = _window(Rect(88, 136, 232, 152), (137,), BoxKind.TALK, *screen_layouts.STORAGE, notices=_ABOUT_BOXES)
_BELOW_THE_PARTY, _NO_PROMPT = Rect(8, 136, 176, 152), r"^(?!Choose).*[.!]$"

_EMERALD = _Edition(
    fonts=(FontPlace(0x64C2E4), FontPlace(0x63BEE4), FontPlace(0x633CE4, height=13), FontPlace(0x6440E4, height=14)),
    arrows_offset=0x2E968C,
    arrows=_emerald_arrows,
    sprites=(
        *(SpritePlace(offset) for offset in (0x4975F8, 0x4A3078)),
        *(SpritePlace(offset, 32, coasting=(0, 1, 3)) for offset in (0x49B258, 0x49C458, 0x4A56B8, 0x4A68B8)),  # Bikes.
        *(SpritePlace(offset, 32) for offset in (0x4A2058, 0x4A2858)),  # Under water.
        *(SpritePlace(offset, 32, (0, 2, 4)) for offset in (0x49A658, 0x4A9EB8)),  # Surfing.
    ),
    boxes=(
        _window(_WIDE, (121, 137), BoxKind.TALK, *screen_layouts.HOENN_PARTY),
        MessageBox(Rect(14, 120, 232, 152), (121, 137), _frame(range(3, 7), range(115, 117), range(233, 237))),
        MessageBox(
            Rect(14, 120, 226, 152), (121, 137), _frame(range(1, 7), range(112, 115), range(233, 239)), BoxKind.BATTLE
        ),
        MessageBox(
            Rect(14, 120, 144, 152), (121, 137), _frame(range(1, 7), range(112, 115)), BoxKind.BATTLE
        ),  # Beside the table of a level-up.
        # A call that the player makes.
        MessageBox(Rect(38, 96, 228, 128), (97, 113), signs=screen_layouts.MATCH_CALL),
        _window(_WIDE, (121, 137), BoxKind.PROMPT),
        # A call on the PokéNav.
        MessageBox(Rect(36, 120, 232, 152), (121, 137), _frame(range(2, 4), range(114, 116), range(236, 238))),
        MessageBox(Rect(0, 8, 240, 152), (), signs=(Paint(Rect(112, 72, 128, 88), WHITE, 160),), braille=_BRAILLE),
        MessageBox(Rect(2, 104, 104, 152), (105, 121, 137), signs=screen_layouts.HOENN_BAG, notices=_ABOUT_ITEMS),
        _window(
            Rect(8, 104, 112, 152), (105, 121, 137), BoxKind.TALK, *screen_layouts.HOENN_ITEM_PC, notices=_ABOUT_ITEMS
        ),
        _window(_BELOW_THE_PARTY, (137,), BoxKind.TALK, *screen_layouts.HOENN_PARTY, notices=_NO_PROMPT),
        _window(
            Rect(32, 120, 208, 152), (121, 137), BoxKind.TALK, *screen_layouts.RELEARNER, notices="^(?!Teach which)."
        ),
        _IN_STORAGE,
        # The Pokédex's entry after a catch, which lacks the tabs and buttons that it has in the Pokédex itself.
        MessageBox(
            Rect(8, 94, 232, 159),
            (95, 111, 127, 143),
            signs=(Paint(Rect(8, 2, 32, 14), WHITE), Paint(Rect(2, 20, 8, 21), 0x1B49)),
        ),
    ),
    screens=screen_layouts.HOENN_SCREENS,
    tables=screen_layouts.HOENN_TABLES,
    counters=(Rect(192, 137, 208, 141), Rect(140, 88, 150, 92), Rect(68, 72, 84, 76)),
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
        _window(_WIDE, (121, 136), BoxKind.TALK, *screen_layouts.KANTO_PARTY),
        MessageBox(Rect(15, 120, 225, 152), (121, 136), _frame(range(6, 8), range(116, 118), range(232, 234))),
        # A signpost.
        MessageBox(Rect(15, 120, 225, 152), (121, 136), _frame(range(7, 15), range(116, 118), range(225, 233))),
        MessageBox(
            Rect(8, 120, 232, 152), (122, 138), _frame(range(2, 6), range(114, 117), range(234, 238)), BoxKind.BATTLE
        ),
        MessageBox(
            Rect(8, 120, 144, 152), (122, 138), _frame(range(2, 6), range(114, 117)), BoxKind.BATTLE
        ),  # Beside the table of a level-up.
        _window(_WIDE, (122, 137), BoxKind.PROMPT),
        _window(_WIDE, (120, 138), BoxKind.TALK),  # While an item takes effect.
        _window(Rect(48, 120, 232, 152), (122, 136), BoxKind.TALK, notices=_ABOUT_ITEMS),
        _window(_BELOW_THE_PARTY, (138,), BoxKind.TALK, *screen_layouts.KANTO_PARTY, notices=_NO_PROMPT),
        replace(_IN_STORAGE, lines=(138,)),
        # The Pokédex's entry after a catch.
        MessageBox(Rect(6, 94, 234, 139), (96, 110, 124), signs=(Paint(Rect(4, 146, 200, 158), 0x62D1),)),
        MessageBox(Rect(12, 118, 228, 156), (), signs=(Paint(Rect(100, 119, 140, 120), WHITE),), braille=_BRAILLE),
    ),
    screens=screen_layouts.KANTO_SCREENS,
    tables=screen_layouts.KANTO_TABLES,
    sheets=screen_layouts.KANTO_SHEETS,
    counters=(Rect(192, 131, 208, 135), Rect(134, 83, 146, 87)),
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
            replace(pose, strides=sprite in edition.sprites[:_ON_FOOT], coasting=sprite.coasting)
            for sprite in edition.sprites
            for pose in graphics.read_poses(rom, sprite, _PLAYER)
        ),
        targets=_TARGETS,
        screens=edition.screens,
        counters=edition.counters,
        tables=edition.tables,
        sheets=edition.sheets,
        scroll_colours=screen_layouts.SCROLL_ARROW,
        fighters=screen_layouts.FIGHTERS,
    )
