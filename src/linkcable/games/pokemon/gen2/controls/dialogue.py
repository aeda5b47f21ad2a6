"""What the game asks, as typed prompts."""

from dataclasses import replace

from linkcable.games.pokemon.gameboy.cursor import Style, StyledMenu
from linkcable.games.pokemon.gameboy.dialogue import (
    LONGEST_FOR_A_POKEMON,
    PROMPTS,
    PadDialogue,
    typed_by_labels,
)
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen2.controls.cursor import Cursor
from linkcable.games.pokemon.gen2.controls.dials import MOST_MONEY
from linkcable.games.pokemon.gen2.controls.pad import Gen2Pad
from linkcable.games.pokemon.model import MoveData, Pokemon
from linkcable.games.pokemon.prompts import Asks, Message, Prompt

_QUESTIONS = {
    "make room": Asks.LEARN,
    "room for": Asks.LEARN,
    "Stop learning": Asks.LEARN,
    "Use next": Asks.USE_NEXT,
    "change POK": Asks.WANT_SWITCH,
    "nickname": Asks.NICKNAME,
    "received?": Asks.NICKNAME,
}
"""Words in the message box that tell one YES/NO question from another."""
_HANGING_UP = ("Click!", "……")
_PUZZLE = Prompt(
    Asks.OTHER,
    view="A picture is to be put together from 16 pieces.",
    hint='press moves the cursor; A lifts a piece and puts it down; press("START") gives up.',
)
_LETTER = Prompt(
    Asks.OTHER,
    view="A letter is being written.",
    hint='press moves the cursor, and A types a key; press("START A") ends it.',
)
_CARDS = Prompt(Asks.OTHER, view="Two cards are offered in turn.", hint='press("A") takes one.')
_BET = Prompt(Asks.OTHER, view="The table shows what can be bet on.", hint="press moves the cursor, and A bets.")
"""Screens that B doesn't close."""
_PRINTER = Prompt(
    Asks.OTHER,
    closes=True,
    view="The game waits for a printer, and there is none.",
    hint='talk(answer="CLOSE") gives up.',
)


class Gen2Dialogue(PadDialogue):
    _pad: Gen2Pad

    def __init__(self, pad: Gen2Pad, cursor: Cursor) -> None:
        super().__init__(pad)
        self._cursor, self._memory = cursor, pad.memory

    def take_messages(self) -> list[Message]:
        return [message for message in super().take_messages() if message.text not in _HANGING_UP]

    def screen_lines(self) -> list[str]:
        """Some screens use the cursor as an arrow."""
        return [line for line in super().screen_lines() if line != "▶"]

    def _typed(self, waiting: Wait | None) -> Prompt:
        memory = self._memory
        if waiting is Wait.QUANTITY:
            at_the_bank = self._pad.waits.loop() is memory.tables.rom.bank_loop
            limit = MOST_MONEY if at_the_bank else memory.byte(memory.ram.most_quantity)
            return Prompt(Asks.QUANTITY, closes=True, limit=limit)
        if waiting is Wait.NAME:
            return Prompt(Asks.NAME, limit=memory.byte(memory.ram.longest_name))
        if waiting is Wait.MENU and (menu := self._cursor.current()):
            return self._question(menu) if menu.labels == ("YES", "NO") else self._menu(menu)
        if waiting is Wait.SCREEN:
            rom = memory.tables.rom
            screens = {rom.puzzle_loop: _PUZZLE, rom.letter_loop: _LETTER, rom.cards_loop: _CARDS, rom.bet_loop: _BET}
            screens[rom.printer_loop] = _PRINTER
            return screens.get(self._pad.waits.loop() or rom.vblank, PROMPTS[waiting])
        return PROMPTS[waiting]

    def _question(self, menu: StyledMenu) -> Prompt:
        asks = next((asks for words, asks in _QUESTIONS.items() if self._pad.screen.asks(words)), Asks.YES_OR_NO)
        learning = self._learning() if asks is Asks.LEARN else None
        limit = LONGEST_FOR_A_POKEMON if asks is Asks.NICKNAME else 0
        return Prompt(asks, menu, accept="YES", decline="NO", limit=limit, learning=learning)

    def _menu(self, menu: StyledMenu) -> Prompt:
        prompt = Prompt(Asks.MENU, menu, closes=menu.cancels)
        if menu.style is Style.BATTLE:
            return replace(prompt, asks=Asks.TURN)
        if menu.style is Style.PARTY:
            is_forced = self._memory.in_battle and self._pad.waits.within(self._memory.tables.rom.forced_choice)
            return replace(prompt, asks=Asks.SEND_OUT, closes=False) if is_forced else prompt
        if self._pad.screen.asks("be forgotten") and "CANCEL" not in menu.labels:
            return Prompt(Asks.LEARN, menu, learning=self._learning())
        return typed_by_labels(prompt, menu.labels)

    def _learning(self) -> tuple[Pokemon, MoveData]:
        memory, party = self._memory, self._memory.party
        member = party[min(memory.byte(memory.ram.chosen_member), len(party) - 1)]
        return member, memory.tables.move(memory.byte(memory.ram.new_move))
