"""Notices the text that shows for a while apart from any page: a level-up's figures, and a place's banner."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from linkcable.console.lettering.glyphs import Typeface
from linkcable.console.lettering.lines import find_lines
from linkcable.console.screens import Table
from linkcable.vision.pixels import Pixels
from linkcable.vision.text.signs import shows, text_of

_OFF_CENTRE = 4
_VIEWS_REMEMBERED = 64


class TableWatch:
    def __init__(self, tables: Sequence[Table], faces: Sequence[Typeface]) -> None:
        self._tables, self._faces = tables, faces
        self._views = [b""] * len(tables)
        self._texts = [""] * len(tables)
        self._read = lru_cache(_VIEWS_REMEMBERED)(self._read_view)

    def see(self, pixels: Pixels) -> Iterator[tuple[Table, str]]:
        """What has newly appeared. An area is read only once it has stood for two looks, so never on a moving map."""
        for at, table in enumerate(self._tables):
            view = pixels[table.area.slices].tobytes() if shows(table.signs, pixels) else b""
            before, self._views[at] = self._views[at], view
            if view == before:
                text = self._read(at, view) if view else ""
                if text and text != self._texts[at]:
                    yield table, text
                self._texts[at] = text

    def figures(self, pixels: Pixels) -> tuple[Table, str] | None:
        """The table that is on the screen, and its text. A banner doesn't count."""
        for at, table in enumerate(self._tables):
            if (
                not table.centres
                and shows(table.signs, pixels)
                and (text := self._read(at, pixels[table.area.slices].tobytes()))
            ):
                return table, text
        return None

    def _read_view(self, at: int, view: bytes) -> str:
        table = self._tables[at]
        lines = find_lines(np.frombuffer(view, np.uint16).reshape(-1, table.area.right - table.area.left), self._faces)
        if table.centres:
            lines = [line for line in lines if line.top == 0]
            middle = table.area.left + (lines[0].area.left + lines[-1].area.right) // 2 if lines else -_OFF_CENTRE - 1
            if all(abs(middle - centre) > _OFF_CENTRE for centre in table.centres):
                return ""
        text = text_of(lines).lstrip(". ")
        if not re.search(table.pattern, text):
            return ""
        return text if table.centres else re.sub(r"(?<=\d) (?=[A-Z])", ", ", text)
