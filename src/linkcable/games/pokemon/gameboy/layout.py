"""The screen layout of a game with a font of 8 by 8 tiles, and the text box that both generations draw."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np
import numpy.typing as npt

from linkcable.console.layout import Font, Glyph, MessageBox, Pose, Rect, ScreenLayout, head_poses
from linkcable.console.screens import Listing

_FIRST_CODE = 0x80
_FIRST_SYMBOL_CODE = 0x60
_PLAYER = Rect(64, 64, 80, 80)
_SPRITE_RISE = 4
_HEAD_ROWS = 8

Runs = Mapping[int, Sequence[str]]
BOX = MessageBox(Rect(8, 104, 152, 136), (112, 128))
"""Without its frame."""
TOP_LEVEL = ((r" 100(?= |$)", " Lv100"),)
"""Three figures leave no room for the tile that says what they are."""


@dataclass(frozen=True)
class Graphics:
    """Positions in the cartridge's file."""

    font: int
    symbols: int
    """These are among the text box's tiles, which have two bits to a pixel."""
    sprites: tuple[int, ...]
    """On foot, cycling and surfing."""
    level: int
    """The tile before a level's figure, likewise of two bits."""


def tile_layout(
    rom: bytes, at: Graphics, letters: Runs, symbols: Runs, boxes: Sequence[MessageBox]
) -> ScreenLayout | None:
    """None if no Latin font is where it should be."""
    if len(rom) < max(at.font, at.symbols, *at.sprites) + 0x800:
        return None
    glyphs = (
        *_glyphs(rom, letters, at.font, _FIRST_CODE, 1),
        *_glyphs(rom, symbols, at.symbols, _FIRST_SYMBOL_CODE, 2),
        Glyph("Lv", _tiles(rom, at.level, 1, 2)[0] > 0),
    )
    if not _is_latin(glyphs):
        return None
    poses = tuple(pose for offset in at.sprites for pose in _poses(rom, offset))
    return ScreenLayout((Font(glyphs, space=8, is_tiled=True),), tuple(boxes), _PLAYER, poses)


def goods(cursor_left: int, top: int, count: int, right: int = 160) -> Listing:
    """A list that scrolls, with each count or price on the line below its name."""
    return Listing(Rect(cursor_left, top, right, top + 16).stacked(count), cursor_left=cursor_left, scrolls=True)


def _tiles(rom: bytes, offset: int, count: int, planes: int) -> npt.NDArray[np.uint8]:
    """Tiles of 8 by 8 shades."""
    bits = np.unpackbits(np.frombuffer(rom, np.uint8, count * 8 * planes, offset)).reshape(count, 8, planes, 8)
    return np.asarray(sum(bits[:, :, plane] << plane for plane in range(planes)), np.uint8)


def _glyphs(rom: bytes, runs: Runs, offset: int, first: int, planes: int) -> Iterator[Glyph]:
    tiles = _tiles(rom, offset, 0x80, planes)
    for code, run in runs.items():
        for index, text in enumerate(run, start=code - first):
            yield Glyph(text, tiles[index] > 0)


def _is_latin(glyphs: tuple[Glyph, ...]) -> bool:
    """In the right place and language, a hyphen is one or two strokes and no capital reaches the bottom row."""
    hyphen = next(glyph for glyph in glyphs if glyph.text == "-")
    capitals = glyphs[: len(ascii_uppercase)]
    return 1 <= hyphen.ink.any(axis=1).sum() <= 2 and all(g.ink.any() and not g.ink[-1].any() for g in capitals)


def _poses(rom: bytes, offset: int) -> Iterator[Pose]:
    frames = _tiles(rom, offset, 12, 2).reshape(3, 2, 2, 8, 8).swapaxes(2, 3).reshape(3, 16, 16)
    return head_poses(list(frames), _PLAYER.left, _PLAYER.top - _SPRITE_RISE, _HEAD_ROWS)
