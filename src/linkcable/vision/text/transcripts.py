"""Turns the pages seen, frame after frame, into messages with no line lost or doubled."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from linkcable.vision.pixels import Pixels
from linkcable.vision.text.pages import TextPage
from linkcable.vision.text.tables import TableWatch

_SAMPLES_TO_CLOSE = 2
_WIDEST_HOLE = 2
_LEAST_TO_RECOGNISE = 6
_SAMPLES_OF_A_SHAKE = 16


@dataclass
class Told:
    messages: list[str] = field(default_factory=list)
    unread: list[Pixels] = field(default_factory=list)
    """Pages that could only be kept as pictures."""
    banners: list[str] = field(default_factory=list)
    """The names of places that the game has shown on arrival."""


class PageFollower(ABC):
    def __init__(self) -> None:
        self.changes = 0
        """Counts up whenever the text moves on."""
        self.banners = 0
        """Counts the names of places that have shown, which they do only over the map."""
        self._told = Told()

    @abstractmethod
    def see(self, pixels: Pixels, page: TextPage | None) -> None: ...

    @abstractmethod
    def tell_open_page(self) -> None:
        """Add what is still on the screen, which then won't be added again when it goes."""

    @contextmanager
    def skipping(self) -> Iterator[None]:
        """Leave out the pages that show meanwhile."""
        self.tell_open_page()
        count = len(self._told.messages)
        try:
            yield
        finally:
            self.tell_open_page()
            del self._told.messages[count:]

    @property
    def has_news(self) -> bool:
        return bool(self._told.messages or self._told.unread)

    def take(self) -> Told:
        """Return and clear the messages that have finished since the last time."""
        told, self._told = self._told, Told()
        return told


class GlyphFollower(PageFollower):
    """Follows text that is read exactly: it grows letter by letter, scrolls up a line, or starts anew."""

    def __init__(self, tables: TableWatch) -> None:
        super().__init__()
        self._tables = tables
        self._scrolled_off: list[str] = []
        self._shown: tuple[str, ...] = ()
        self._torn: tuple[str, ...] = ()
        self._lost: tuple[str, ...] = ()
        """What the box showed when it last went."""
        self._characters_told = 0
        self._samples_closed = 0

    def see(self, pixels: Pixels, page: TextPage | None) -> None:
        is_brief = _SAMPLES_TO_CLOSE <= self._samples_closed <= _SAMPLES_OF_A_SHAKE
        self._samples_closed = 0 if page else self._samples_closed + 1
        if page and is_brief and page.lines == self._lost and not page.is_notice:
            # A box that shakes or flashes comes back whole, while a new message is typed.
            self._shown, self._characters_told = self._lost, len(page.text)
        elif page and page.lines is not None:
            self._follow(page.lines)
        elif self._samples_closed == _SAMPLES_TO_CLOSE:
            self._lost = self._shown
            self._follow(())
        for table, text in self._tables.see(pixels):
            if table.centres:
                self._told.banners.append(text)
                self.banners += 1
            elif text not in self._shown:
                self.tell_open_page()
                self._told.messages.append(text)

    def _follow(self, lines: tuple[str, ...]) -> None:
        lost = _letters(self._shown) - _letters(lines)
        if lines == self._shown or (0 < lost <= 2 * _WIDEST_HOLE and _has_holes(lines, self._shown)):
            return
        if lines != self._torn and lines[:1] != self._shown[:1] and len(lines) > 1 and lines[-1:] == self._shown[-1:]:
            self._torn = lines  # A page may be redrawn from the top over several frames. The next look tells.
            return
        self._torn = ()
        self.changes += 1
        if _continues(self._shown, lines):
            pass
        elif lost < 0 and _has_holes(self._shown, lines):
            is_told = self._characters_told >= len(" ".join((*self._scrolled_off, *self._shown)))
            self._characters_told += len("".join(lines)) - len("".join(self._shown)) if is_told else 0
        elif len(self._shown) > 1 and lines[: len(self._shown) - 1] == self._shown[1:]:
            self._scrolled_off.append(self._shown[0])
        else:
            self.tell_open_page()
            self._scrolled_off, self._characters_told = [], 0
        self._shown = lines

    def tell_open_page(self) -> None:
        message = " ".join(line for line in (*self._scrolled_off, *self._shown) if line)
        if untold := message[self._characters_told :].strip():
            self._told.messages.append(untold)
        self._characters_told = len(message)


def _continues(before: tuple[str, ...], after: tuple[str, ...]) -> bool:
    # A lone O reads as 0 until its word grows.
    return "\n".join(after).replace("0", "O").startswith("\n".join(before).replace("0", "O"))


def _has_holes(holed: tuple[str, ...], whole: tuple[str, ...]) -> bool:
    """Whether one page begins as the other does, but for letters that an arrow, a cursor or a sparkle covers."""
    if not 0 < len(holed) <= len(whole) or _letters(holed) < _LEAST_TO_RECOGNISE:
        return False
    gap = f".{{0,{_WIDEST_HOLE + 2}}}"
    patterns = (f".{{0,{_WIDEST_HOLE}}}" + gap.join(map(re.escape, line.split())) for line in holed)
    return all(map(re.match, patterns, whole))


def _letters(lines: tuple[str, ...]) -> int:
    return len("".join(lines).replace(" ", ""))
