"""What the game says and asks, as typed prompts and tagged messages."""

from dataclasses import replace

from linkcable.games.pokemon.gameboy.cursor import Style, StyledMenu
from linkcable.games.pokemon.gameboy.dialogue import (
    LONGEST_FOR_A_POKEMON,
    PROMPTS,
    PadDialogue,
    typed_by_labels,
)
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen1.controls import keyboard
from linkcable.games.pokemon.gen1.controls.cursor import Cursor
from linkcable.games.pokemon.gen1.controls.pad import Gen1Pad
from linkcable.games.pokemon.model import MoveData, Pokemon
from linkcable.games.pokemon.prompts import Asks, Prompt

_QUESTIONS = {
    "make room": Asks.LEARN,
    "Abandon": Asks.LEARN,
    "Use next": Asks.USE_NEXT,
    "change POK": Asks.WANT_SWITCH,
    "nickname": Asks.NICKNAME,
}
"""Words in the message box that tell one YES/NO question from another."""


class Gen1Dialogue(PadDialogue):
    _pad: Gen1Pad

    def __init__(self, pad: Gen1Pad, cursor: Cursor) -> None:
        super().__init__(pad)
        self._cursor, self._memory = cursor, pad.memory

    def _typed(self, waiting: Wait | None) -> Prompt:
        if waiting is Wait.QUANTITY:
            return Prompt(Asks.QUANTITY, closes=True, limit=self._memory.byte(self._memory.ram.most_quantity))
        if waiting is Wait.NAME:
            return Prompt(Asks.NAME, limit=keyboard.longest_name(self._pad))
        if waiting is Wait.MENU and (menu := self._cursor.current()):
            return self._question(menu) if sorted(menu.labels) == ["NO", "YES"] else self._menu(menu)
        return PROMPTS[waiting]

    def _question(self, menu: StyledMenu) -> Prompt:
        asks = next((asks for words, asks in _QUESTIONS.items() if self._pad.screen.asks(words)), Asks.YES_OR_NO)
        learning = self._learning() if asks is Asks.LEARN else None
        limit = LONGEST_FOR_A_POKEMON if asks is Asks.NICKNAME else 0
        return Prompt(asks, menu, accept="YES", decline="NO", limit=limit, learning=learning)

    def _menu(self, menu: StyledMenu) -> Prompt:
        prompt, screen = Prompt(Asks.MENU, menu, closes=menu.cancels), self._pad.screen
        if menu.style is Style.BATTLE:
            return replace(prompt, asks=Asks.TURN)
        if screen.asks("be forgotten"):
            return Prompt(Asks.LEARN, menu, learning=self._learning())
        if menu.style is Style.PARTY:
            return replace(prompt, asks=Asks.SEND_OUT) if screen.asks("Bring out") else prompt
        return typed_by_labels(prompt, menu.labels)

    def _learning(self) -> tuple[Pokemon, MoveData]:
        memory, party = self._memory, self._memory.party
        member = party[min(memory.byte(memory.ram.chosen_member), len(party) - 1)]
        return member, memory.tables.move(memory.byte(memory.ram.new_move))
