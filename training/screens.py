"""Made-up screens with lines of text on them, and what those lines say."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

import fonts
import numpy as np
from fonts import Font, Glyph
from phrases import Phrases
from scenery import Painter, Shades, grown, paste
from skeletons import made_up

from linkcable.console.layout import Mask
from linkcable.console.protocol import Frame
from linkcable.vision.ocr.networks import ALPHABET, FOREIGN

HEIGHT, WIDTH = 96, 160
_GREYS = ((255, 255, 255), (170, 170, 170), (85, 85, 85), (0, 0, 0))
_MARGIN = 8
_KEPT, _SHARE_OF_NEW = 400, 0.15
_Thing = TypeVar("_Thing")


class Written(NamedTuple):
    text: str
    left: int
    right: int
    middle: float
    height: int


class Typesetter:
    """One font, with one way of spacing it."""

    def __init__(self, font: Font, random: Random) -> None:
        self._font, self.height = font, font.height
        self._is_upper = random.random() < 0.35
        self._gap = random.choice((1, 1, 1, 1, 1, 2, 0 if self.height > 8 else 1))
        widths = sorted(glyph.ink.shape[1] for letter in "AHNORSUaenou" if (glyph := font.glyph(letter)))
        self._space = random.choice((1 + self._gap, 2 + self._gap, random.randint(3, max(widths[6], 3) + self._gap)))
        self._space += self.height // 10
        self._pitch = 0
        if random.random() < 0.55:
            self._pitch = 8 if widths[-2] in range(4, 8) and random.random() < 0.75 else widths[-2] + self._gap
        self._is_centred = random.random() < 0.7

    def line(self, words: list[str], width: int, random: Random) -> tuple[str, Mask]:
        """Takes as many words as fit. The ink has `_MARGIN` blank rows above its capitals and below its baseline."""
        ink, text, x = np.zeros((self.height + 2 * _MARGIN, width + 8), np.bool_), "", 0
        while words:
            letters = self._letters(words[-1])
            if x + sum(self._advance(glyph) for _, glyph in letters) > width:
                break
            words.pop()
            for letter, glyph in letters:
                spare = max(self._pitch - glyph.ink.shape[1], 0) if self._is_centred else 0
                paste(ink, _MARGIN + self.height - glyph.rise, x + spare // 2, glyph.ink, glyph.ink)
                x += self._advance(glyph)
                text += letter
            x += (self._pitch or self._space) * random.choice((*[1] * 14, 2, 3))
            text += " "
        columns = np.flatnonzero(ink.any(axis=0))
        return " ".join(text.split()), ink[:, : columns[-1] + 1 if columns.size else 0]

    def _advance(self, glyph: Glyph) -> int:
        return max(self._pitch, glyph.ink.shape[1] + (0 if self._pitch else self._gap))

    def _letters(self, word: str) -> list[tuple[str, Glyph]]:
        letters = []
        for letter in word.upper() if self._is_upper else word:
            if (glyph := self._font.glyph(letter)) and (letter in ALPHABET or ord(letter) > 0x400):
                capital = self._font.glyph(letter.upper()) if letter.isascii() else None
                is_capital = capital and np.array_equal(capital.ink, glyph.ink)
                letters.append((FOREIGN if letter not in ALPHABET else letter.upper() if is_capital else letter, glyph))
        return letters


class Studio:
    def __init__(self, folder: Path, seed: int) -> None:
        self.random = Random(seed)
        self._pixel, self._outline = fonts.load(folder)
        self._small = [font for font in self._pixel if font.height <= 8]
        self._japanese = [font for font in self._pixel if font.glyph("あ")]
        self._painter = Painter(self.random, list(fonts.icons(folder)))
        self._phrases = Phrases(self.random)
        self._scenes: deque[Shades] = deque(maxlen=_KEPT)
        self._fonts: deque[Font] = deque(maxlen=_KEPT)

    def screen(self, blocks: int) -> tuple[Frame, list[Written]]:
        """It has up to that many blocks of text, one under another."""
        random = self.random
        picture = self._palette().take(self._scene(), 0)
        if random.random() < 0.3:
            part = np.s_[random.randrange(HEIGHT) :] if random.random() < 0.5 else np.s_[:, random.randrange(WIDTH) :]
            picture[part] = self._palette().take(self._scene()[part], 0)
        lines: list[Written] = []
        top = random.choice((0, 1, random.randrange(HEIGHT // (blocks + 1))))
        for _ in range(blocks):
            top = self._block(picture, top, lines) + random.randrange(12)
        return picture, lines

    def _palette(self) -> Frame:
        """From paper to ink."""
        random = self.random
        colours = np.array(_GREYS, np.float64)
        if random.random() < 0.7:
            colours += np.array([[random.gauss(0, 55) for _ in range(3)] for _ in range(4)])
        if random.random() < 0.3:
            colours = colours * random.uniform(0.4, 0.9) + random.uniform(0, 40)
        colours = colours[:: random.choice((1, -1))]
        if random.random() < 0.15:
            colours = colours[random.choice(([1, 0, 2, 3], [0, 1, 3, 2], [0, 3, 2, 1], [1, 2, 3, 0]))]
        return np.clip(colours, 0, 255).astype(np.uint8)

    def _reused(self, kept: deque[_Thing], make: Callable[[], _Thing]) -> _Thing:
        """Making each anew would take longer than training on it."""
        if not kept or self.random.random() < _SHARE_OF_NEW:
            kept.append(make())
        return self.random.choice(kept)

    def _scene(self) -> Shades:
        return self._reused(self._scenes, lambda: self._painter.scene(HEIGHT, WIDTH))

    def _font(self, words: list[str]) -> Font:
        is_japanese = words[0][0] in fonts.OTHER_SCRIPTS
        return self.random.choice(self._japanese) if is_japanese else self._reused(self._fonts, self._new_font)

    def _new_font(self) -> Font:
        random = self.random
        kind = random.random()
        if kind < 0.36:
            return made_up(random, random.choice(self._small))
        source = self._small if kind < 0.68 else self._pixel if kind < 0.78 else self._outline
        font = fonts.varied(random.choice(source), random)
        return font if font.height >= 5 else self._new_font()

    def _block(self, picture: Frame, top: int, lines: list[Written]) -> int:
        """Draws a few lines, in a box or not. Returns the row under them."""
        random = self.random
        words = self._phrases.words(40)[::-1]
        setter = Typesetter(self._font(words), random)
        height, palette = setter.height, self._palette()
        pitch = height + random.choice((1, 1, 2, 2, 3, 4, 6, 9))
        border = random.choice((0, 0, 0, 1, 2, 4, 8))
        inset = border + random.choice((1, 1, 2, 4)) if border else random.choice((0, 1, 3, 6))
        count = min(random.randint(1, 4), (HEIGHT - top - inset + pitch - height) // pitch)
        if count <= 0:
            return top
        left = random.choice((0, 0, 0, 8, random.randrange(60)))
        width = WIDTH - left - random.choice((0, left, random.randrange(40)))
        shades = self._box(count * pitch - pitch + height + 2 * inset + 2, width, border)
        has_box = random.random() < 0.85
        if has_box:
            paste(picture, top, left, palette.take(shades, 0))
        style = random.choice((*["plain"] * 13, "shadow", "shadow", "outline", "soft", "banded", "bevel"))
        style = style if has_box else random.choice(("outline", "outline", "cell"))
        is_centred = random.random() < 0.25
        for index in range(count):
            room = width - 2 * inset
            if index and random.random() < 0.15:  # A page's last line may be one short word.
                room, words = min(room, 40), [word for word in words if len(word) < 5]
            text, ink = setter.line(
                words, room if random.random() < 0.7 else random.randint(min(20, room), room), random
            )
            if not text:
                del words[-1:]
                continue
            x, y = left + inset + (max(room - ink.shape[1], 0) // 2 if is_centred else 0), top + inset + index * pitch
            drawn, where = self._styled(np.pad(ink, ((0, 0), (2, 2))), style, height)
            if random.random() < 0.1:  # A word in another colour.
                part = drawn[:, random.randrange(drawn.shape[1]) :][:, :40]
                part[part == 3] = 3 if style in ("shadow", "soft") else 2
            paste(picture, y - _MARGIN, x - 2, palette.take(drawn, 0), where)
            start = x + int(ink.any(axis=0).argmax())
            lines.append(Written(text, start, min(x + ink.shape[1], WIDTH), y + height / 2, height))
            if random.random() < 0.12:  # A cursor, a page arrow or an icon.
                mark = self._mark()
                beside = random.choice((x - 9, x + ink.shape[1] + random.randint(2, 10)))
                paste(picture, y + height - len(mark), beside, palette[mark], mark > 0)
        return top + len(shades)

    def _box(self, height: int, width: int, border: int) -> Shades:
        random = self.random
        box = np.zeros((height, width), np.uint8)
        if random.random() < 0.5:
            box[:] = np.tile(self._painter.tile(), (height // 8 + 1, width // 8 + 1))[:height, :width]
        else:
            for depth in range(border):
                box[depth : height - depth, depth : width - depth] = random.choice((0, 1, 2, 3, 3))
        inside = box[border : height - border, border : width - border]
        inside[:] = 0
        if random.random() < 0.05:  # A faint picture shows through.
            paste(inside, 0, 0, self._scene() // 3)
        return box

    def _mark(self) -> Shades:
        if self.random.random() < 0.4:
            return self._painter.tile()
        reach = self.random.choice((2, 3, 3))
        triangle = (
            np.abs(np.arange(-reach, reach + 1))[:, None] + np.arange(-self.random.randrange(3), reach + 1) <= reach
        )
        return (triangle if self.random.random() < 0.5 else triangle.T).astype(np.uint8) * 3

    def _styled(self, ink: Mask, style: str, height: int) -> tuple[Shades, Mask]:
        """The shades of some letters, and which pixels they cover."""
        shades, rows = ink.astype(np.uint8) * 3, np.arange(len(ink))[:, None] - _MARGIN
        if style in ("shadow", "bevel"):
            steps = self.random.choice(([(1, 1)], [(1, 0)], [(0, 1)], [(1, 1), (0, 1), (1, 0)], [(1, -1)]))
            shadow = np.any([np.roll(ink, step, (0, 1)) for step in steps], axis=0) & ~ink
            shades[shadow] = self.random.choice((1, 1, 2))
            if style == "bevel" and self.random.random() < 0.5:
                shades = np.where(ink, 2, shadow * 3).astype(np.uint8)
        elif style == "soft":
            shades[~ink & (np.roll(ink, 1, 0) | np.roll(ink, -1, 0)) & (np.roll(ink, 1, 1) | np.roll(ink, -1, 1))] = 1
        elif style == "banded":
            shades[ink & self.random.choice((rows >= height / 2, rows < height / 3, rows % 2 == 0))] = 2
        elif style == "outline":
            around = grown(ink, corners=self.random.random() < 0.6)
            is_hollow = self.random.random() < 0.5
            return (np.where(ink, self.random.choice((0, 0, 1)), 3).astype(np.uint8) if is_hollow else shades), around
        elif style == "cell":
            return shades, ink | ((rows >= -1) & (rows <= height))
        return shades, shades > 0
