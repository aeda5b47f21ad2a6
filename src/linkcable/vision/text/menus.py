"""Finds the open menu: its cursor, and the labels that share the cursor's panel."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linkcable.console.buttons import Button
from linkcable.console.layout import CURSOR, Mask, Rect
from linkcable.console.lettering.lines import TextLine
from linkcable.errors import WrongCall
from linkcable.vision.pixels import Pixels, colours_by_area, lightness
from linkcable.vision.text.naming import Label, begun, named, plain
from linkcable.vision.text.signs import count, tidy

__all__ = ["Label", "VisibleMenu", "find_menu", "is_dimmed", "panel_around"]

_LABEL_REACH = 10
_DIMMED = 0.7
_ALIKE = 0.8
_ROWS_OF_A_FULL_LIST = 4
_ARROW_REACH, _ARROW_PIXELS = 14, 24
_GOODS = re.compile(r"[¥×] ?\d")
_NUMBERING = re.compile(r"(No)?\d+$")
_DETAIL = re.compile(r"[¥×]|[\d/ ]+$")
_PLACE = re.compile(r"#(\d{1,3})")


@dataclass(frozen=True)
class VisibleMenu:
    area: Rect
    labels: tuple[Label, ...] = ()
    """Empty when a cursor shows but its labels can't be read."""
    selected: Label | None = None
    is_guessed: bool = False
    """Its labels were read by OCR, so a letter or two may be wrong."""
    onward: Button | None = None
    """In a menu that goes round, the button that moves the selection on."""
    is_partial: bool = False
    """It may have more labels than it shows."""

    def __str__(self) -> str:
        return " | ".join(CURSOR * (label == self.selected) + label.text for label in self.labels)

    @property
    def hint(self) -> str:
        if self.is_partial:
            return 'process_dialogue(choose="LABEL") picks one, even one that is out of view.'
        if len({label.name for label in self.labels}) < len(self.labels):
            return 'process_dialogue(choose="LABEL") picks one, and choose="#2" the second.'
        return 'process_dialogue(choose="LABEL") picks one.'

    def offers(self, wanted: str) -> bool:
        return bool(self.exactly(wanted) or self._begun(wanted))

    def exactly(self, wanted: str) -> list[Label]:
        """The labels with this very name, or the one in this place: `#2`."""
        if place := _PLACE.fullmatch(wanted.strip()):
            return [label for at, label in enumerate(self.labels, start=1) if at == int(place[1])]
        return named(self.labels, wanted)

    def _begun(self, wanted: str) -> list[Label]:
        found = [] if _PLACE.match(wanted) else begun(self.labels, wanted)
        if found or not self.is_guessed:
            return found
        alike = difflib.get_close_matches(plain(wanted), [plain(label.text) for label in self.labels], cutoff=_ALIKE)
        return [label for label in self.labels if plain(label.text) in alike]

    def find(self, wanted: str) -> Label:
        """The label that this names, whatever its case, accents and punctuation. A unique beginning will do."""
        exact, begun = self.exactly(wanted), self._begun(wanted)
        if len({label.name for label in exact}) == 1 or len({label.text for label in begun}) == 1:
            return (exact or begun)[0]
        if begun:
            raise WrongCall(f'"{wanted[:40]}" fits several labels: {", ".join(label.text for label in begun)}.')
        raise WrongCall(f'"{wanted[:40]}" is no label on the screen. Give choose one of those after "Choice:".')


def find_menu(pixels: Pixels, lines: Sequence[TextLine], scroll_colours: Sequence[int] = ()) -> VisibleMenu | None:
    """The active menu. Of several, that is the smallest one: it was opened on top of the others."""
    menus = [menu for line in lines if line.text == CURSOR and (menu := _menu_at(pixels, line, lines))]
    menu = min(menus, key=lambda menu: menu.area.bottom - menu.area.top, default=None)
    return menu and replace(menu, is_partial=_goes_on(pixels, menu, scroll_colours))


def _goes_on(pixels: Pixels, menu: VisibleMenu, scroll_colours: Sequence[int]) -> bool:
    """Whether it is a list of goods that fills its window, or has an arrow at the middle of its top or bottom."""
    if len(menu.labels) < _ROWS_OF_A_FULL_LIST or any(label.column for label in menu.labels):
        return False
    if sum(bool(_GOODS.search(label.text)) for label in menu.labels) >= _ROWS_OF_A_FULL_LIST:
        return True
    area, reach = menu.area, _ARROW_REACH
    middle = (area.left + area.right) // 2
    ends = (Rect(middle - reach, y - reach, middle + reach, y + reach) for y in (area.top, area.bottom))
    return any(count(pixels, end, colour) >= _ARROW_PIXELS for end in ends for colour in scroll_colours[:1])


def panel_around(pixels: Pixels, cursor: Rect) -> Rect:
    """How far the paper under a cursor reaches. Lines of text interrupt it, but a frame ends it."""
    paper = pixels == colours_by_area(pixels[cursor.slices])[0]
    gutter = paper[:, max(cursor.left, 0) : cursor.right].mean(axis=1) > 0.5
    gutter[cursor.slices[0]] = True
    top, bottom = _stretch(gutter, cursor.top)
    across = paper[top:bottom].mean(axis=0) > 0.15
    across[cursor.slices[1]] = True
    left, right = _stretch(across, max(cursor.left, 0))
    return Rect(left, top, right, bottom)


def _stretch(flags: Mask, inside: int) -> tuple[int, int]:
    gaps = np.flatnonzero(~flags)
    return int(gaps[gaps < inside].max(initial=-1)) + 1, int(gaps[gaps > inside].min(initial=len(flags)))


def _menu_at(pixels: Pixels, cursor: TextLine, lines: Sequence[TextLine]) -> VisibleMenu | None:
    words = [line for line in lines if line.text != CURSOR]
    pointed = [w for w in words if w.is_beside(cursor) and -2 <= w.area.left - cursor.area.right <= _LABEL_REACH]
    if not pointed or is_dimmed(pixels, cursor, pointed[0]):
        return None
    panel = panel_around(pixels, cursor.area)
    inside = [w for w in words if panel.top <= w.middle < panel.bottom and panel.left <= w.area.left < panel.right]
    starts = {word.area.left for word in inside if not _DETAIL.match(word.text)}
    labels: list[Label] = []
    selected = None
    for row, parts in enumerate(_rows([part for word in inside for part in word.split_at(starts)])):
        for column, (first, text) in enumerate(_with_details(parts)):
            labels.append(Label(tidy(text), row, column))
            if first.letters[0] == pointed[0].letters[0] and first.is_beside(cursor):
                selected = labels[-1]
    return VisibleMenu(panel, tuple(labels), selected) if selected else None


def is_dimmed(pixels: Pixels, cursor: TextLine, label: TextLine) -> bool:
    """Whether a cursor is pale, as a list's is while another menu is active."""
    paper = lightness(colours_by_area(pixels[label.area.slices])[0])
    return bool(abs(lightness(cursor.colour) - paper) < _DIMMED * abs(lightness(label.colour) - paper))


def _rows(parts: list[TextLine]) -> list[list[TextLine]]:
    rows: list[list[TextLine]] = []
    for part in parts:
        if rows and part.is_beside(rows[-1][0]):
            rows[-1].append(part)
        else:
            rows.append([part])
    return rows


def _with_details(parts: list[TextLine]) -> list[tuple[TextLine, str]]:
    """Join each price or count to the label before it, and a machine's number to its name."""
    labels: list[tuple[TextLine, str]] = []
    for part in parts:
        if labels and (_DETAIL.match(part.text) or _NUMBERING.match(labels[-1][1])):
            labels[-1] = labels[-1][0], f"{labels[-1][1]} {part.text}"
        else:
            labels.append((part, part.text))
    return labels
