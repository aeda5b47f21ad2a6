"""The way through the game's menus for each thing that a chore wants done."""

from collections.abc import Callable

from linkcable.console.buttons import Button
from linkcable.games import names
from linkcable.games.pokemon.gameboy.cursor import Style
from linkcable.games.pokemon.gameboy.menus import CursorMenus
from linkcable.games.pokemon.gen1.controls import keyboard
from linkcable.games.pokemon.gen1.controls.cursor import Cursor
from linkcable.games.pokemon.gen1.controls.pad import Gen1Pad
from linkcable.games.pokemon.gen1.maps.names import CENTERS, TOWNS, map_name
from linkcable.games.pokemon.gen1.rules import FIELD_MOVES
from linkcable.games.pokemon.model import FieldMove, Item, ItemUse, Offer, Purpose
from linkcable.games.pokemon.ports import Dialogue, Refused
from linkcable.games.pokemon.prompts import Asks

_POKEMON_STORAGE, _ITEM_STORAGE = 0, 1  # Their labels hold names that change.
# Text FAST, animations OFF, style SET. The other two bits are Yellow's sound setting.
_FAST_OPTIONS, _SOUND_OPTIONS = 0xC1, 0x30
_FLY = next(move for move in FIELD_MOVES if move.purpose == Purpose.FLY)


class Gen1Menus(CursorMenus):
    gives_up_learning = "Abandon"
    _pad: Gen1Pad
    _cursor: Cursor

    def __init__(self, pad: Gen1Pad, cursor: Cursor, dialogue: Dialogue, write: Callable[[int, bytes], None]) -> None:
        super().__init__(pad, cursor, dialogue)
        self._memory, self._write = pad.memory, write

    @property
    def _in_battle(self) -> bool:
        return self._memory.in_battle

    def _place_in_bag(self, item: Item) -> int:
        return self._memory.item_numbers.index(item.id)

    def set_quantity(self, quantity: int) -> None:
        self._cursor.set_quantity(quantity)

    def type_name(self, name: str) -> None:
        keyboard.type_name(self._pad, name)

    def pick_town(self, town: int) -> None:
        """Go round the towns until this one is named."""
        for _ in TOWNS:
            if self._asks is not Asks.TOWN:
                break
            if names.partial(map_name(town), self._pad.screen.lines()[:1]):
                self._pad.tap(Button.A)
                self._pad.advance()
                return
            self._pad.tap(Button.UP)
        raise Refused

    def throw(self, throwable: int) -> None:
        self._choose(throwable)

    def use_in_battle(self, use: ItemUse) -> None:
        self.close()
        self._choose("ITEM", self._place_in_bag(use.item))
        self._apply(use)
        self.close()

    def use(self, use: ItemUse) -> bool:
        if not self._cursor.is_open(Style.LIST):
            self._from_start("ITEM")
        self._choose(self._place_in_bag(use.item))
        self._choose_if_offered("USE")
        self._apply(use)
        return self._cursor.is_open(Style.LIST)

    def toss(self, item: Item, quantity: int) -> None:
        self._from_start("ITEM", self._place_in_bag(item), "TOSS")
        self._confirm_quantity(quantity)

    def save(self) -> bool:
        self._from_start("SAVE", "YES")
        self.close()
        return not self._cursor.offers("YES")

    def use_field_move(self, move: FieldMove, member: int, patient: int | None = None) -> bool:
        self._from_start("POKéMON", member, move.label)
        worked = self._asks is Asks.STEP or self._memory.in_battle
        if patient is not None and self._pad.screen.asks("which"):
            self._choose(patient)
            worked = True
        self.close()
        return worked

    def fly(self, member: int, town: int) -> None:
        self._from_start("POKéMON", member, _FLY.label)
        self.pick_town(town)

    def set_fast_text(self) -> None:
        options = self._memory.byte(self._memory.ram.options)
        if options != (wanted := options & _SOUND_OPTIONS | _FAST_OPTIONS):
            self._write(self._memory.ram.options, bytes([wanted]))

    def buy(self, offer: Offer, quantity: int) -> None:
        if offer.coins:
            self._choose("YES")
        elif offer.from_machine:
            self._choose(offer.position)
        else:
            self._choose("BUY", offer.position)
            self._confirm_quantity(quantity)

    def sell(self, item: Item, quantity: int) -> None:
        self._choose("SELL", self._place_in_bag(item))
        self._confirm_quantity(quantity)

    def deposit_pokemon(self, member: int) -> None:
        self._choose(_POKEMON_STORAGE, "DEPOSIT", member, "DEPOSIT")
        self.close()

    def withdraw_pokemon(self, index: int) -> None:
        self._choose(_POKEMON_STORAGE, "WITHDRAW", index, "WITHDRAW")
        self.close()

    def release(self, index: int) -> None:
        self._choose(_POKEMON_STORAGE, "RELEASE", index)
        self._choose_if_offered("YES")
        self.close()

    def deposit_item(self, item: Item, quantity: int) -> None:
        self._move_item("DEPOSIT", self._place_in_bag(item), quantity)

    def withdraw_item(self, item: Item, quantity: int) -> None:
        self._move_item("WITHDRAW", [stored for stored, _ in self._memory.stored_items.stacks].index(item), quantity)

    def _move_item(self, verb: str, place: int, quantity: int) -> None:
        if self._memory.spot.area in CENTERS:  # The PC at home holds nothing but items.
            self._choose(_ITEM_STORAGE)
        self._choose(verb, place)
        if self._asks is Asks.QUANTITY:
            self.set_quantity(quantity)
        self.close()

    def change_box(self, number: int) -> bool:
        self._choose(_POKEMON_STORAGE, "CHANGE BOX", "YES", number - 1)
        self.close()
        return True
