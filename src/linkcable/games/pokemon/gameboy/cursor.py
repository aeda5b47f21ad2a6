"""Moving the cursor of the open menu."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import Enum, auto

from linkcable.console.buttons import Button
from linkcable.games import names
from linkcable.games.pokemon.gameboy.pad import Pad
from linkcable.games.pokemon.ports import Refused
from linkcable.games.pokemon.prompts import Menu


class Style(Enum):
    """Which of the game's routines runs a menu."""

    PLAIN = auto()
    LIST = auto()
    PARTY = auto()
    BATTLE = auto()
    PACK = auto()
    """All pockets, as one list."""
    DIAL = auto()
    """It shows one entry at a time, and UP brings the next."""
    GEAR = auto()
    """The Pokégear's cards, and what is on the open one."""


@dataclass(frozen=True)
class StyledMenu(Menu):
    style: Style = Style.PLAIN
    columns: int = 1
    """Above 1, the entries are numbered row by row."""


class MenuCursor(ABC):
    def __init__(self, pad: Pad) -> None:
        self._buttons = pad

    @abstractmethod
    def current(self) -> StyledMenu | None: ...

    @abstractmethod
    def _towards(self, menu: StyledMenu, index: int) -> Button:
        """The button that brings the cursor nearer to an entry."""

    def select(self, index: int) -> None:
        """Move to an entry of the open menu, press A, and read on."""
        menu = self._open()
        for _ in range(len(menu.labels) + 4):
            if menu.cursor == index:
                self.press(Button.A)
                return
            self._buttons.tap(self._towards(menu, index))
            menu = self._open()
        raise Refused

    def choose(self, entry: str | int) -> None:
        """A chore's step: pick by label or position. The question that this answers stays out of the transcript."""
        menu = self._open()
        found = [entry] if isinstance(entry, int) else names.matches(entry, menu.labels)
        if not found or found[0] >= len(menu.labels):
            raise Refused
        self._buttons.transcript.drop_question()
        self.select(found[0])

    def offers(self, label: str) -> bool:
        menu = self.current()
        return menu is not None and label in menu.labels

    def is_open(self, style: Style) -> bool:
        menu = self.current()
        return menu is not None and menu.style is style

    def press(self, button: Button) -> None:
        """Press, and read on."""
        self._buttons.tap(button)
        self._buttons.advance()

    def answer(self, button: Button) -> None:
        """Like `press`, and the question stays out of the transcript."""
        self._buttons.transcript.drop_question()
        self.press(button)

    def _open(self) -> StyledMenu:
        menu = self.current()
        if menu is None:
            raise Refused
        return menu
