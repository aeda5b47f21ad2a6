"""The ways through the menus that both generations have."""

from abc import abstractmethod

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gameboy.cursor import MenuCursor, Style
from linkcable.games.pokemon.gameboy.pad import Pad
from linkcable.games.pokemon.model import Item, ItemUse
from linkcable.games.pokemon.ports import Dialogue, GameState, Menus
from linkcable.games.pokemon.prompts import Asks

POKEMON_STORAGE, _ITEM_STORAGE = 0, 1  # Their labels hold names that change.
_MAX_BACK_OUTS, _MAX_LEARNING_QUESTIONS = 12, 4


class CursorMenus(Menus):
    gives_up_learning: str
    """Words of the question whether to do without a new move."""
    item_verbs: tuple[str, str]
    """The PC's labels for depositing and withdrawing an item."""

    def __init__(self, pad: Pad, cursor: MenuCursor, dialogue: Dialogue, state: GameState) -> None:
        self._pad, self._cursor, self._dialogue, self._state = pad, cursor, dialogue, state

    @abstractmethod
    def _place_in_bag(self, item: Item) -> int: ...

    @abstractmethod
    def _is_at_a_center_pc(self) -> bool:
        """The PC at home holds nothing but items, so it has no menu before theirs."""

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
        if not self._state.battle:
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

    def fly(self, member: int, town: int) -> None:
        self._from_start("POKéMON", member, "FLY")
        self.pick_town(town)

    def sell(self, item: Item, quantity: int) -> None:
        self._choose("SELL", self._place_in_bag(item))
        self._confirm_quantity(quantity)

    def deposit_pokemon(self, member: int) -> None:
        self._choose(POKEMON_STORAGE, "DEPOSIT", member, "DEPOSIT")
        self.close()

    def withdraw_pokemon(self, index: int) -> None:
        self._choose(POKEMON_STORAGE, "WITHDRAW", index, "WITHDRAW")
        self.close()

    def deposit_item(self, item: Item, quantity: int) -> None:
        self._move_item(self.item_verbs[0], self._place_in_bag(item), quantity)

    def withdraw_item(self, item: Item, quantity: int) -> None:
        stored = [stack.item for stack in self._state.stored_items.stacks]
        self._move_item(self.item_verbs[1], stored.index(item), quantity)

    def _move_item(self, verb: str, place: int, quantity: int) -> None:
        if self._is_at_a_center_pc():
            self._choose(_ITEM_STORAGE)
        self._choose(verb, place)
        if self._asks is Asks.QUANTITY:
            self.set_quantity(quantity)
        self.close()

    def _confirm_quantity(self, quantity: int) -> None:
        self.set_quantity(quantity)
        self._choose("YES")
        self.close()
