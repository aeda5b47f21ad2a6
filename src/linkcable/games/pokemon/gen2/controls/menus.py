"""The way through the game's menus for each thing that a chore wants done."""

import datetime

from linkcable.console.buttons import Button
from linkcable.console.protocol import Console, Timekeeper
from linkcable.errors import WrongCall
from linkcable.games.pokemon.gameboy.cursor import Style
from linkcable.games.pokemon.gameboy.menus import POKEMON_STORAGE, CursorMenus
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen2.cartridge.tables import PARK_BALL
from linkcable.games.pokemon.gen2.controls import dials
from linkcable.games.pokemon.gen2.controls.cursor import Cursor
from linkcable.games.pokemon.gen2.controls.gear import PHONE, RADIO
from linkcable.games.pokemon.gen2.controls.pad import Gen2Pad
from linkcable.games.pokemon.gen2.maps.atlas import Atlas
from linkcable.games.pokemon.gen2.rules import HEADBUTT
from linkcable.games.pokemon.model import FieldMove, Item, ItemUse, Offer
from linkcable.games.pokemon.ports import Dialogue, Refused
from linkcable.games.pokemon.prompts import Asks

_THROW_IN_A_CONTEST, _MOST_TREES = 2, 3
_FAST_OPTIONS = ((0x07, 0x01), (0x80, 0x80), (0x40, 0x40))
"""For the first rows of the options, their bits and what is wanted: text FAST, scenes OFF and style SET."""
_MAX_TRIES = 3
_CLOCK_FRAMES = 8


class Gen2Menus(CursorMenus):
    gives_up_learning = "Stop learning"
    item_verbs = "DEPOSIT ITEM", "WITHDRAW ITEM"
    _pad: Gen2Pad
    _cursor: Cursor

    def __init__(self, pad: Gen2Pad, cursor: Cursor, dialogue: Dialogue, atlas: Atlas, console: Console) -> None:
        super().__init__(pad, cursor, dialogue, pad.memory)
        self.memory, self.gear = pad.memory, cursor.gear
        self._atlas, self._console = atlas, console

    def _from_start(self, *entries: str | int) -> None:
        """The phone may ring at the very moment of the press."""
        for _ in range(_MAX_TRIES):
            if self._pad.waiting is Wait.FREE:
                self._cursor.press(Button.START)
        if not self._cursor.offers("OPTION"):
            raise Refused
        self._choose(*entries)

    def _place_in_bag(self, item: Item) -> int:
        if self.memory.in_contest:
            raise WrongCall('The PACK stays shut during the contest. In a battle, battle("item", "PARK BALL") works.')
        return [stack.item for pocket in self.memory.pockets for stack in pocket.stacks].index(item)

    def _is_at_a_center_pc(self) -> bool:
        return not self._cursor.offers(self.item_verbs[0])

    def set_quantity(self, quantity: int) -> None:
        dials.set_quantity(self._pad, quantity)

    def set_time(self, time: datetime.time) -> None:
        dials.set_time(self._pad, time)

    def type_name(self, name: str) -> None:
        dials.type_name(self._pad, name)

    def pick_town(self, town: int) -> None:
        """Go round the towns until the cursor is on this one."""
        points = [area for _, area in self._atlas.fly_points]
        for _ in points:
            if self._asks is not Asks.TOWN:
                break
            if self.memory.byte(self.memory.ram.fly_cursor) == points.index(town):
                self._cursor.press(Button.A)
                return
            self._pad.tap(Button.UP)
        raise Refused

    def throw(self, throwable: int) -> None:
        raise Refused

    def use_in_battle(self, use: ItemUse) -> None:
        self.close()
        if use.item.id == PARK_BALL:
            self._choose(_THROW_IN_A_CONTEST)
            return
        self._use_from_pack(use, "PACK", self._place_in_bag(use.item))
        self.close()

    def use(self, use: ItemUse) -> bool:
        place = self._place_in_bag(use.item)
        if not self._cursor.is_open(Style.PACK):
            self._from_start("PACK")
        self._use_from_pack(use, place)
        return self._cursor.is_open(Style.PACK)

    def _use_from_pack(self, use: ItemUse, *way: str | int) -> None:
        self._choose(*way)
        if self._cursor.offers("USE"):
            self._choose("USE")
            self._apply(use)
        else:
            self._pad.transcript.add(f"(The PACK offers no USE for {use.item.name} here.)")
            self.cancel()

    def toss(self, item: Item, quantity: int) -> None:
        self._from_start("PACK", self._place_in_bag(item), "TOSS")
        self._confirm_quantity(quantity)

    def give_item(self, item: Item, member: int) -> None:
        """Mail opens its writing screen, which is left to the player."""
        self._from_start("PACK", self._place_in_bag(item), "GIVE", member)
        self._choose_if_offered("YES")
        if self._asks is not Asks.OTHER:
            self.close()

    def take_item(self, member: int) -> None:
        self._from_start("POKéMON", member)
        self._choose("MAIL" if self._cursor.offers("MAIL") else "ITEM", "TAKE")
        self.close()

    def save(self) -> bool:
        self._from_start("SAVE", "YES")
        is_anothers = self._cursor.offers("YES") and self._pad.transcript.has_said("another")
        if not is_anothers:
            self._choose_if_offered("YES")
            self.close()
        return not is_anothers

    def use_field_move(self, move: FieldMove, member: int, patient: int | None = None) -> bool:
        self._from_start("POKéMON", member, move.label)
        worked = self._asks is Asks.STEP or self.memory.in_battle
        if patient is not None and self._cursor.is_open(Style.PARTY) and "which" in "".join(self._pad.screen.lines()):
            self._choose(patient)
            worked = True
        self.close()
        if move is HEADBUTT and not worked:
            self._point_out_trees()
        return worked

    def _point_out_trees(self) -> None:
        """The map draws them as walls, though the screen tells them from other trees."""
        here = self.memory.spot
        trees = sorted(self._atlas.shakable_trees(here.area), key=here.distance)[:_MOST_TREES]
        nearest = (
            f'Trees for HEADBUTT: {"; ".join(map(str, trees))}. talk("{trees[0]}", "YES") shakes one.' if trees else ""
        )
        self._pad.transcript.add(f"({nearest or 'This map has no tree for HEADBUTT.'})")

    def set_fast_text(self) -> None:
        """In the game's own options, once the player is free to open them."""
        pad, byte, options = self._pad, self.memory.byte, self.memory.ram.options
        if pad.waiting is not Wait.FREE or all(byte(options) & bits == wanted for bits, wanted in _FAST_OPTIONS):
            return
        try:
            self._from_start("OPTION")
        except Refused:
            return  # Something else came up, and there is a next time.
        for bits, wanted in _FAST_OPTIONS:
            for _ in range(_MAX_TRIES):
                if byte(options) & bits != wanted:
                    pad.tap(Button.LEFT)
            pad.tap(Button.DOWN)
        self.close()

    def buy(self, offer: Offer, quantity: int) -> None:
        self._choose_if_offered("BUY")
        self._choose(offer.position)
        if self._asks is Asks.QUANTITY:
            self.set_quantity(quantity)
        self._choose_if_offered("YES")
        self.close()

    def release(self, index: int) -> None:
        self._choose(POKEMON_STORAGE, "WITHDRAW", index, "RELEASE")
        self._choose_if_offered("YES")
        self.close()

    def change_box(self, number: int) -> bool:
        """Another game's save is not erased for this."""
        self._choose(POKEMON_STORAGE, "CHANGE BOX", number - 1, "SWITCH", "YES")
        is_anothers = self._cursor.offers("YES") and self._pad.transcript.has_said("another")
        self._choose_if_offered("NO" if is_anothers else "YES")
        self.close()
        return not is_anothers

    def call(self, contact: int) -> None:
        self._from_start("POKéGEAR", PHONE, len(self.gear.cards) + contact, "CALL")
        self.close()

    def tune_in(self, frequency: str) -> None:
        """The station plays on after the Pokégear is put away."""
        self._from_start()
        with self._pad.transcript.muted():
            self._choose("POKéGEAR", RADIO, frequency)
            self.close()

    def let_time_pass(self, minutes: int) -> None:
        if not isinstance(self._console, Timekeeper):
            raise Refused
        self._console.advance_clock(60 * minutes)
        self._pad.pressed = True
        self._pad.rest(_CLOCK_FRAMES)
        self._pad.advance()
