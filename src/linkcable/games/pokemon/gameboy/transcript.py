"""Every message that the game prints, once."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from typing import Protocol

from linkcable.console.protocol import Probe
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gameboy.hyphens import Hyphens
from linkcable.games.pokemon.gameboy.screen import Screen
from linkcable.games.pokemon.prompts import Message

_GAPS = re.compile("[ -]")
_DEX_FIGURES = re.compile(r"HT |\.\d{3}")  # Their feet, inches and "No." are pictures, not text.


class TextRoutines(Protocol):
    message_starts: Far
    text_ends: Far
    page_is_wiped: Far

    @property
    def text_scrolls(self) -> Sequence[Far]: ...


class Transcript:
    """Reads the message box at the moments when it is full: before it scrolls, before it is wiped, and at the end.

    Hooks mark those moments, so text that shows for a single frame is caught, and a redraw adds nothing.
    """

    def __init__(
        self,
        probe: Probe,
        rom: TextRoutines,
        screen: Screen,
        in_battle: Callable[[], bool],
        tagged: Callable[[str, bool], Message],
        hyphens: Hyphens,
    ) -> None:
        self._screen, self._battle_is_on, self._tagged = screen, in_battle, tagged
        self._join = hyphens.join
        self.messages: list[str] = []
        self._in_battle: list[bool] = []
        """For each message."""
        self.started = 0
        """How many messages the game has begun."""
        self._seen: tuple[str, str] | None = None
        """What is already taken of the box's two lines; None while the box holds no message of its own."""
        self._continues = self._is_muted = False
        self._last_screen: list[str] = []
        self.before_a_message: Callable[[], None] = lambda: None
        probe.watch(*rom.message_starts, self._begin)
        probe.watch(*rom.text_ends, self.catch_up)
        probe.watch(*rom.page_is_wiped, self._wipe)
        for site in rom.text_scrolls:
            probe.watch(*site, self._scroll)

    def take(self) -> list[Message]:
        messages = list(map(self._tagged, self.messages, self._in_battle))
        self.messages, self._in_battle, self._continues, self._last_screen = [], [], False, []
        return messages

    def forget(self) -> None:
        self.take()
        self.pass_over()

    def pass_over(self) -> None:
        """Leave out what the box shows now."""
        self._seen = self._screen.message()

    def add_screen(self) -> None:
        """Take down a page that has no message box, such as a Pokédex entry, less what the last one showed too."""
        lines = self._screen.lines()
        new = [line for line in lines if line not in self._last_screen]
        self._continues = bool(self.messages) and len(new) < len(lines)
        self._append(reduce(self._join, (line for line in new if not _DEX_FIGURES.match(line)), ""), new_line=True)
        self._continues, self._last_screen = False, lines
        self.started += bool(new)

    def add(self, text: str) -> None:
        """Take down, as a message of its own, something that the game shows outside the message box."""
        self._continues = False
        self._append(text, new_line=True)
        self._continues = False
        self.started += 1

    @contextmanager
    def muted(self) -> Iterator[None]:
        """Leave out what the game prints meanwhile. What is added by hand stays."""
        was_muted, self._is_muted = self._is_muted, True
        try:
            yield
        finally:
            self._is_muted = was_muted
            self.pass_over()

    def has_said(self, words: str) -> bool:
        """Whether the last message holds these, though they may have scrolled away."""
        return bool(self.messages) and words in self.messages[-1]

    def drop_question(self) -> None:
        """Leave out the last message if it is still on the screen, as the question of a menu that a chore answers."""
        shown = _GAPS.sub("", "".join(self._screen.message() or ()))
        if shown and self.messages and not self._is_muted and _GAPS.sub("", self.messages[-1]).endswith(shown):
            self.messages.pop()
            self._in_battle.pop()
            self._continues = False

    def catch_up(self) -> None:
        lines = self._screen.message()
        if self._is_muted or self._seen is None or lines is None or lines == self._seen:
            return
        if not all(line.startswith(seen) for line, seen in zip(lines, self._seen, strict=True)):
            self._seen = None  # A menu covers the box, or an older screen was put back.
            return
        for line, seen in zip(lines, self._seen, strict=True):
            self._append(line[len(seen) :], new_line=not seen)
        self._seen = lines

    def _append(self, text: str, new_line: bool) -> None:
        if not text:
            return
        if not self._continues:
            self.messages.append(text.lstrip())
            self._in_battle.append(self._battle_is_on())
        else:
            last = self.messages[-1]
            self.messages[-1] = self._join(last, text) if new_line else last + text
        self._continues = True

    def _begin(self) -> None:
        self.before_a_message()
        # A message nearly always gets a new box. One that doesn't goes on from what stands in the old one.
        self._seen = self._screen.message() or ("", "")
        self._continues, self._last_screen = self._continues and any(self._seen), []
        self.started += 1

    def _wipe(self) -> None:
        self.catch_up()
        self._seen = self._seen and ("", "")

    def _scroll(self) -> None:
        self.catch_up()
        self._seen = self._seen and (self._seen[1], "")
