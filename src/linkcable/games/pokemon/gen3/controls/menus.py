"""Battles, the bag, the party and the start menu, worked as a player works them."""

from collections.abc import Callable

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gen3.controls import keyboard
from linkcable.games.pokemon.gen3.controls.cursor import HEALS_A_MEMBER, Cursor
from linkcable.games.pokemon.gen3.controls.dialogue import Gen3Dialogue
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.controls.services import Services
from linkcable.games.pokemon.gen3.controls.waits import Wait
from linkcable.games.pokemon.model import PARTNER, Aim, FieldMove, Item, ItemUse
from linkcable.games.pokemon.ports import Menus, Refused
from linkcable.games.pokemon.prompts import Asks

_FIGHT, _BAG, _PARTY, _RUN = range(4)
_WAYS_TO_USE = ("USE", "WALK", "OPEN", "CHECK")
_NEW_MOVE = 4
_OPTIONS, _TEXT_SPEED, _FAST, _STYLE_SET, _NO_ANIMATIONS = 0x14, 7, 2, 1 << 9, 1 << 10
_FLY_CURSOR_IN_EMERALD = 0x5C
_MAX_MAP_STEPS, _MAP_STEP_FRAMES = 80, 6
_MAX_QUESTIONS = 4


class Gen3Menus(Services, Menus):
    def __init__(
        self, pad: Gen3Pad, cursor: Cursor, dialogue: Gen3Dialogue, town_cell: Callable[[int], tuple[int, int]]
    ) -> None:
        super().__init__(pad, cursor, dialogue)
        self._town_cell = town_cell

    def type_name(self, name: str) -> None:
        self._expect(Wait.NAME)
        keyboard.type_name(self._pad, name)

    def pick_town(self, town: int) -> None:
        self._expect(Wait.FLY)
        bus, pad, (to_x, to_y) = self._bus, self._pad, self._town_cell(town)
        cursor = bus.pointer("sFlyMap") + _FLY_CURSOR_IN_EMERALD if bus.is_emerald else bus.pointer("sMapCursor")
        for _ in range(_MAX_MAP_STEPS):
            x, y = bus.unpack("hh", cursor)
            if (x, y) == (to_x, to_y):
                pad.tap(Button.A)
                pad.advance()
                return
            across = Button.NONE if x == to_x else Button.RIGHT if to_x > x else Button.LEFT
            pad.hold(across | (Button.NONE if y == to_y else Button.DOWN if to_y > y else Button.UP), 2)
            pad.rest(_MAP_STEP_FRAMES)
        raise Refused

    def forget_move(self, slot: int | None) -> None:
        """The game asks whether to make room, and after a no, whether to stop. Each answer can lead to the other."""
        learning = self._dialogue.prompt.learning
        if not learning:
            raise Refused
        for _ in range(_MAX_QUESTIONS):
            if self._pad.waiting is Wait.FORGET:
                self._cursor.select(_NEW_MOVE if slot is None else slot)
                if slot is not None:
                    break
            else:
                asks_to_stop = (self._dialogue.message_box() or "").startswith("Stop ")
                self._choose("YES" if asks_to_stop == (slot is None) else "NO")
                if asks_to_stop and slot is None:
                    break
        if not self._bus.in_battle:
            self.close()

    def _act(self, action: int) -> None:
        if self._bus.in_battle:
            self.close()
        self._expect(Wait.ACTION)
        self._cursor.select(action)

    def attack(self, slot: int, foe: int = 0) -> None:
        battles = self._memory.battles
        attacker, foes, said = battles.deciding, battles.standing_foes(), self._pad.transcript.started
        self._act(_FIGHT)
        if self._pad.waiting is Wait.MOVE and self._pad.transcript.started == said:  # Else the game has picked.
            self._cursor.select(slot)
        if self._pad.waiting is Wait.TARGET:
            self._cursor.select(attacker ^ 2 if foe == PARTNER else foes[foe])

    def run(self) -> None:
        if self._asks is Asks.USE_NEXT:
            self._choose("NO")
        else:
            self._act(_RUN)

    def switch(self, member: int) -> None:
        if self._asks in (Asks.USE_NEXT, Asks.WANT_SWITCH):
            self._choose("YES")
        elif self._asks is not Asks.SEND_OUT:
            self._act(_PARTY)
        self._pick_member(member)
        self._cursor.choose("SHIFT", "SEND OUT")
        self.close()

    def throw(self, throwable: int) -> None:
        self._act(throwable)

    def use_in_battle(self, use: ItemUse) -> None:
        self._act(_BAG)
        self._use(use)
        self.close()

    def use(self, use: ItemUse) -> bool:
        if self._pad.waiting is not Wait.LIST:
            self._open("BAG")
        self._use(use)
        return self._pad.waiting is Wait.LIST

    def _use(self, use: ItemUse) -> None:
        self._pick_item(use.item)
        menu = self._cursor.current()
        if not menu or set(menu.labels).isdisjoint(_WAYS_TO_USE):
            self.close()
            return
        self._choose(*_WAYS_TO_USE)
        if use.item.move:
            self._agree()
        if use.member is None or self._pad.waiting is not Wait.PARTY:
            return
        self._pick_member(use.member)
        if use.move is not None and use.item.aim is Aim.MOVE and self._is_at(Wait.MENU):
            self._cursor.select(use.move)
        elif use.move is not None and self._asks is Asks.LEARN:
            self.forget_move(use.move)
        if self._pad.waiting is Wait.PARTY:
            self.cancel()

    def toss(self, item: Item, quantity: int) -> None:
        self._open("BAG")
        self._part_with(item, quantity, lambda: self._choose("TOSS"))

    def give_item(self, item: Item, member: int) -> None:
        self._open("BAG")
        self._pick_item(item)
        self._choose("GIVE")
        self._pick_member(member)
        self._agree()
        self.close()

    def take_item(self, member: int) -> None:
        self._ask(member, "ITEM")
        self._choose("TAKE")
        self.close()

    def _ask(self, member: int, label: str) -> None:
        """An entry of one member's menu."""
        self._open("POKéMON")
        self._pick_member(member)
        self._cursor.choose(label)

    def swap(self, member: int, other: int) -> None:
        self._ask(member, "SWITCH")
        self._pick_member(other)
        self.close()

    def save(self) -> bool:
        self._open("SAVE")
        self._choose("YES")
        if self._asks is Asks.YES_OR_NO and self._bus.u8(self._bus.symbols["gDifferentSaveFile"]):
            return False
        self._agree()
        return True

    def use_field_move(self, move: FieldMove, member: int, patient: int | None = None) -> bool:
        self._ask(member, move.label)
        if self._pad.waits.task("Task_HandleFieldMoveExitAreaYesNoInput"):
            self._agree()
        if self._pad.waiting is not Wait.PARTY:
            return True
        heals = patient is not None and self._cursor.party_purpose == HEALS_A_MEMBER
        if heals and patient is not None:
            self._pick_member(patient)
        self.close()
        return heals

    def fly(self, member: int, town: int) -> None:
        self._ask(member, "FLY")
        self.pick_town(town)

    def set_fast_text(self) -> None:
        """The first three options are the text's speed, the animations and the battle style."""
        pad, options = self._pad, self._bus.u16(self._bus.player_block + _OPTIONS)
        turns = (max(0, _FAST - (options & _TEXT_SPEED)), not options & _NO_ANIMATIONS, not options & _STYLE_SET)
        if not any(turns) or pad.waiting is not Wait.FREE or pad.wait() is not Wait.FREE:
            return
        pad.tap(Button.START)
        menu = self._cursor.current()
        if menu and "OPTION" in menu.labels and self._cursor.choose("OPTION") is Wait.OPTIONS:
            for times in turns:
                for button in (*[Button.RIGHT] * times, Button.DOWN):
                    pad.tap(button)
        self.close()
