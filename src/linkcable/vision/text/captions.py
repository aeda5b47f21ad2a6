"""Groups the text that is in neither the message box nor the menu, and adds what a battle's panels show."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from linkcable.console.lettering.lines import TextLine
from linkcable.console.screens import Block, Fighter, Rect
from linkcable.vision.pixels import Pixels, is_flat, lightness
from linkcable.vision.text.signs import inside, shows, tags_in, text_of, tidy

_NEAR = 40
_LINE_PITCH = 16
_PAPER = 0.9
_HEALTH = re.compile(r"\d+/\d+")
_GOES_ON = re.compile(r"[a-z,]$")


@dataclass(frozen=True)
class Caption:
    text: str
    area: Rect


def take_fighters(fighters: Sequence[Fighter], pixels: Pixels, lines: list[TextLine]) -> Iterator[Caption]:
    """Such as `foe ZUBAT Lv9 HP 40% PSN`. Their lines are taken out of `lines`."""
    for fighter in fighters:
        own = inside(lines, fighter.area)
        if not own or not shows(fighter.signs, pixels) or (share := _health(fighter, pixels)) is None:
            continue
        lines[:] = [line for line in lines if line not in own]
        text = text_of(own)
        health = [] if _HEALTH.search(text) else [f"HP {share:.0%}"]
        words = ["your" if fighter.is_own else "foe", text, *health, *tags_in(pixels, fighter.area, fighter.tags)]
        yield Caption(" ".join(words), fighter.area)


def _health(fighter: Fighter, pixels: Pixels) -> float | None:
    """The full share of a bar of two or three rows, which lies between two rails."""
    bar = fighter.bar
    for top in range(bar.top, bar.bottom):
        rail, row, *below = pixels[top - 1 : top + 4, bar.left : bar.right]
        if not is_flat(rail) or rail[0] not in (below[1][0], below[2][0]):
            continue
        if not fighter.fills:
            return float((lightness(row) < _PAPER).mean())
        if set(row.tolist()) <= {*fighter.fills, fighter.empty}:
            return float(np.mean(row != fighter.empty))
    return None


def take_blocks(blocks: Sequence[Block], lines: list[TextLine]) -> Iterator[Caption]:
    """Their lines are taken out of `lines`, whether or not they are told."""
    for block in blocks:
        own = inside(lines, block.area)
        if own and re.search(block.pattern, text_of(own)):
            lines[:] = [line for line in lines if line not in own]
            if block.is_told:
                yield Caption(text_of(own), block.area)


def group(pixels: Pixels, lines: Sequence[TextLine]) -> list[Caption]:
    """Join what shares a row of one panel, like a name and its figure, and the lines of a sentence."""
    rows: list[tuple[TextLine, Caption]] = []
    for before, line in zip([None, *lines], lines, strict=False):
        if before and _share_a_row(pixels, before, line):
            first, last = rows.pop()
            rows.append((first, Caption(tidy(f"{last.text} {line.text}"), replace(last.area, right=line.area.right))))
        else:
            rows.append((line, Caption(tidy(line.text), line.area)))
    captions: list[Caption] = []
    for _, row in rows:
        above = next((at for at, caption in enumerate(captions) if _runs_on(caption, row)), None)
        if above is None:
            captions.append(row)
        else:
            text, area = captions[above].text, captions[above].area
            area = Rect(area.left, area.top, max(area.right, row.area.right), row.area.bottom)
            captions[above] = Caption(f"{text} {row.text}", area)
    return captions


def _share_a_row(pixels: Pixels, left: TextLine, right: TextLine) -> bool:
    gap = right.area.left - left.area.right
    if not right.is_beside(left) or gap < -2:
        return False
    between = pixels[right.middle, left.area.right + 1 : right.area.left]
    if not between.size or gap <= _LINE_PITCH // 2:
        return True
    is_figure = not right.text[0].isalpha()
    return (gap <= _NEAR or is_figure) and len(np.flatnonzero(np.diff(between))) <= (gap <= _NEAR)


def _runs_on(above: Caption, row: Caption) -> bool:
    """Whether a row continues the sentence above it. Capitals alone are names or headings."""
    is_below = above.area.left == row.area.left and 0 < row.area.bottom - above.area.bottom <= _LINE_PITCH
    return is_below and (row.text[0].islower() or (" " in above.text and bool(_GOES_ON.search(above.text))))
