"""The nurse, the shops and the PC, once they have been spoken to."""

from collections.abc import Callable

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gen3.controls.screens import Screens
from linkcable.games.pokemon.gen3.controls.waits import Wait
from linkcable.games.pokemon.gen3.memory import BOX_COUNT
from linkcable.games.pokemon.model import Item, Offer
from linkcable.games.pokemon.ports import Refused
from linkcable.games.pokemon.prompts import Asks

_BOXES, _OWN_PC = 0, 1
_WITHDRAW, _DEPOSIT, _MOVE = 0, 1, 2


class Services(Screens):
    def heal(self) -> None:
        self._choose("YES")

    def buy(self, offer: Offer, quantity: int) -> None:
        menu = self._cursor.current()
        if menu and "BUY" in menu.labels:
            self._choose("BUY")
            self._expect(Wait.LIST)
            self._cursor.select(offer.position)
            self._give_quantity(quantity)
            self._agree()
        else:
            self._agree()
            self._expect(Wait.MENU, Wait.LIST)
            self._cursor.select(offer.position)
        self.close()

    def sell(self, item: Item, quantity: int) -> None:
        self._choose("SELL")
        self._part_with(item, quantity, lambda: None)

    def _part_with(self, item: Item, quantity: int, choose_how: Callable[[], None]) -> None:
        """From the open bag, one stack after the other."""
        keep = self._count(item) - quantity
        while (had := self._count(item)) > keep:
            self._pick_item(item)
            choose_how()
            self._give_quantity(had - keep)
            self._agree()
            if self._count(item) == had:
                break
        self.close()

    def deposit_item(self, item: Item, quantity: int) -> None:
        self._open_stored_items("DEPOSIT ITEM")
        self._part_with(item, quantity, lambda: None)

    def withdraw_item(self, item: Item, quantity: int) -> None:
        self._open_stored_items("WITHDRAW ITEM")
        self._cursor.choose(str(item))
        if self._pad.waiting is Wait.MENU:
            self._choose("WITHDRAW")
        self._give_quantity(quantity)
        self.close()

    def _open_stored_items(self, label: str) -> None:
        """The PC at home has no choice of systems."""
        menu = self._cursor.current()
        if menu and "ITEM STORAGE" not in menu.labels:
            self._cursor.select(_OWN_PC)
        self._choose("ITEM STORAGE")
        self._choose(label)

    def _open_boxes(self, task: int) -> None:
        self._expect(Wait.MENU)
        self._cursor.select(_BOXES)
        self._expect(Wait.MENU)
        self._cursor.select(task)
        self._expect(Wait.BOX)

    def _pick_boxed(self, index: int) -> None:
        places = self._memory.box_places(self._memory.box.number)
        self._cursor.select([place for place, boxed in enumerate(places) if boxed][index])

    def deposit_pokemon(self, member: int) -> None:
        self._open_boxes(_DEPOSIT)
        self._cursor.select(member)
        self._choose("STORE")
        if self._pad.waiting is Wait.WHICH_BOX:
            self._cursor.select(self._memory.box.number - 1)
        self.close()

    def withdraw_pokemon(self, index: int) -> None:
        self._open_boxes(_WITHDRAW)
        self._pick_boxed(index)
        self._choose("WITHDRAW")
        self.close()

    def release(self, index: int) -> None:
        self._open_boxes(_MOVE)
        self._pick_boxed(index)
        self._choose("RELEASE")
        self._agree()
        self.close()

    def change_box(self, number: int) -> bool:
        self._open_boxes(_MOVE)
        self._pad.tap(Button.START)
        for _ in range(BOX_COUNT):
            if not (ahead := (number - self._memory.box.number) % BOX_COUNT):
                break
            self._pad.tap(Button.RIGHT if ahead <= BOX_COUNT // 2 else Button.LEFT)
        self.close()
        if self._asks is not Asks.STEP:
            raise Refused
        return False
