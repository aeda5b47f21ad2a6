"""The ways through the menus that both generations have."""

from abc import abstractmethod

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gameboy.cursor import MenuCursor, Style
from linkcable.games.pokemon.gameboy.pad import Pad
from linkcable.games.pokemon.model import ItemUse
from linkcable.games.pokemon.ports import Dialogue, Menus
from linkcable.games.pokemon.prompts import Asks

_MAX_BACK_OUTS, _MAX_LEARNING_QUESTIONS = 12, 4


class CursorMenus(Menus):
    gives_up_learning: str
    """Words of the question whether to do without a new move."""

    def __init__(self, pad: Pad, cursor: MenuCursor, dialogue: Dialogue) -> None:
        self._pad, self._cursor, self._dialogue = pad, cursor, dialogue

    @property
    @abstractmethod
    def _in_battle(self) -> bool: ...

    @property
    def _asks(self) -> Asks:
        return self._dialogue.prompt.asks

    def _choose(self, *entries: str | int) -> None:
        for entry in entries:
            self._cursor.choose(entry)

    def _from_start(self, *entries: str | int) -> None:
        self._pad.tap(Button.START)
        self._choose(*entries)

    def _choose_if_offered(self, label: str) -> None:
        if self._cursor.offers(label):
            self._choose(label)

    def select(self, index: int) -> None:
        self._cursor.select(index)

    def cancel(self) -> None:
        self._cursor.answer(Button.B)

    def close(self) -> None:
        for _ in range(_MAX_BACK_OUTS):
            prompt = self._dialogue.prompt
            if not prompt.closes or prompt.asks is Asks.SEND_OUT:
                return
            self.cancel()

    def forget_move(self, slot: int | None) -> None:
        """The questions go in a circle: make room? which move? abandon learning?"""
        asks = self._pad.screen.asks
        for _ in range(_MAX_LEARNING_QUESTIONS):
            if asks("be forgotten"):
                if slot is not None:
                    self._choose(slot)
                    break
                self.cancel()
            elif asks(self.gives_up_learning):
                self._choose("YES" if slot is None else "NO")
                if slot is None:
                    break
            else:
                self._choose("NO" if slot is None else "YES")
        if not self._in_battle:
            self.close()

    def attack(self, slot: int, foe: int = 0) -> None:
        self.close()
        begun = self._dialogue.messages_begun
        self._choose("FIGHT")
        # Asleep, bound or out of PP, a Pokémon gets no list of moves, and the turn is already over.
        if self._dialogue.messages_begun == begun and self._cursor.is_open(Style.PLAIN):
            self.select(slot)

    def run(self) -> None:
        self.close()
        self._choose("RUN" if self._asks is Asks.TURN else "NO")

    def switch(self, member: int) -> None:
        self.close()
        if self._asks is not Asks.SEND_OUT:
            self._choose("PKMN" if self._asks is Asks.TURN else "YES")
        self._choose(member)
        self._choose_if_offered("SWITCH")

    def _apply(self, use: ItemUse) -> None:
        """Answer what the game asks once the item is picked."""
        if use.item.move:
            self._choose_if_offered("YES")
        if use.member is None or not self._cursor.is_open(Style.PARTY) or self._asks is Asks.SEND_OUT:
            return
        self._choose(use.member)
        if use.move is not None and self._asks is Asks.LEARN:
            self.forget_move(use.move)
        elif use.move is not None and not use.item.move and self._cursor.is_open(Style.PLAIN):
            self._choose(use.move)

    def swap(self, member: int, other: int) -> None:
        self._from_start("POKéMON", member, "SWITCH", other)
        self.close()

    def heal(self) -> None:
        self._choose(0)

    def _confirm_quantity(self, quantity: int) -> None:
        self.set_quantity(quantity)
        self._choose("YES")
        self.close()
