"""Sorts what OCR found: into text and scenery, into paragraphs, and into cards of paragraphs one under another."""

from collections.abc import Iterable, Sequence

import numpy as np

from linkcable.console.layout import Rect
from linkcable.vision.ocr.lines import Line, read_lines
from linkcable.vision.ocr.tidying import repunctuated
from linkcable.vision.pixels import Pixels, colours_by_area, matches

_SURENESS_ON_A_PANEL, _SURENESS_ON_A_SCREEN, _SURENESS_OF_A_SCRAP = 0.55, 0.72, 0.9
_SCRAP = 3
_PANEL_MARGIN = 4
_WIDEST_GAP = 34
_ARROW = np.abs(np.arange(-4, 5)) + np.arange(5)[:, None] < 4


def on_screen(pixels: Pixels) -> list[Line]:
    """A few letters must be read more surely, since a sprite can look like them."""
    return [
        line
        for line in read_lines(pixels)
        if len(line.text) > 1
        and line.sureness >= (_SURENESS_ON_A_SCREEN if len(line.text) > _SCRAP else _SURENESS_OF_A_SCRAP)
    ]


def on_panel(panel: Pixels) -> list[Line]:
    """The lines on a plain panel, where little else can be."""
    paper = colours_by_area(panel)[0]
    framed = np.pad(panel, _PANEL_MARGIN, constant_values=paper)
    # A page arrow that stands close to a word would be read as a y.
    for top, left in np.argwhere(matches(framed, _ARROW)).tolist():
        if framed[top + 1, left + 1] == paper != framed[top, left + 1]:
            framed[max(top - 2, 0) : top + len(_ARROW), left : left + _ARROW.shape[1]] = paper
    return [line for line in read_lines(framed) if line.sureness >= _SURENESS_ON_A_PANEL]


def is_in(line: Line, area: Rect) -> bool:
    """Whether its middle is level with an area, and some of it is inside."""
    is_level = area.top <= (line.area.top + line.area.bottom) / 2 <= area.bottom
    return is_level and line.area.left < area.right and area.left < line.area.right


def rows_of(lines: Sequence[Line]) -> list[str]:
    """The text, with lines that stand side by side joined."""
    rows: list[str] = []
    for index, line in enumerate(lines):
        is_beside = index and line.area.top - lines[index - 1].area.top <= line.height / 2
        rows.append(f"{rows.pop()} {line.text}" if is_beside else line.text)
    return list(map(repunctuated, rows))


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    """Lines of one size that follow one another closely."""
    found: list[list[Line]] = []
    for line in lines:
        for paragraph in found:
            last = paragraph[-1]
            is_alike = abs(line.height - last.height) <= 2 + last.height // 8
            if is_alike and _is_under(line, paragraph, last.height + 6):
                paragraph.append(line)
                break
        else:
            found.append([line])
    return found


def card_around(paragraph: list[Line], lines: list[Line]) -> list[Line]:
    """A paragraph and those above and below it."""
    cards: list[list[Line]] = []
    for line in lines:
        if card := next((card for card in cards if _is_under(line, card, _WIDEST_GAP)), None):
            card.append(line)
        else:
            cards.append([line])
    return [line for line in lines if any(line in card for card in cards if set(card) & set(paragraph))]


def _is_under(line: Line, above: list[Line], widest_gap: int) -> bool:
    overlaps = any(line.area.left < other.area.right and other.area.left < line.area.right for other in above)
    return overlaps and line.area.top - above[-1].area.bottom <= widest_gap
