"""The way through the game's menus for each thing that a chore wants done."""

from collections.abc import Callable

from linkcable.console.buttons import Button
from linkcable.games import names
from linkcable.games.pokemon.gameboy.cursor import Style
from linkcable.games.pokemon.gameboy.menus import POKEMON_STORAGE, CursorMenus
from linkcable.games.pokemon.gen1.controls import keyboard
from linkcable.games.pokemon.gen1.controls.cursor import Cursor
from linkcable.games.pokemon.gen1.controls.pad import Gen1Pad
from linkcable.games.pokemon.gen1.maps.names import CENTERS, TOWNS, map_name
from linkcable.games.pokemon.model import FieldMove, Item, ItemUse, Offer
from linkcable.games.pokemon.ports import Dialogue, Refused
from linkcable.games.pokemon.prompts import Asks

# Text FAST, animations OFF, style SET. The other two bits are Yellow's sound setting.
_FAST_OPTIONS, _SOUND_OPTIONS = 0xC1, 0x30


class Gen1Menus(CursorMenus):
    gives_up_learning = "Abandon"
    item_verbs = "DEPOSIT", "WITHDRAW"
    _pad: Gen1Pad
    _cursor: Cursor

    def __init__(self, pad: Gen1Pad, cursor: Cursor, dialogue: Dialogue, write: Callable[[int, bytes], None]) -> None:
        super().__init__(pad, cursor, dialogue, pad.memory)
        self._memory, self._write = pad.memory, write

    def _place_in_bag(self, item: Item) -> int:
        return self._memory.item_numbers.index(item.id)

    def _is_at_a_center_pc(self) -> bool:
        return self._memory.spot.area in CENTERS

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

    def release(self, index: int) -> None:
        self._choose(POKEMON_STORAGE, "RELEASE", index)
        self._choose_if_offered("YES")
        self.close()

    def change_box(self, number: int) -> bool:
        self._choose(POKEMON_STORAGE, "CHANGE BOX", "YES", number - 1)
        self.close()
        return True
