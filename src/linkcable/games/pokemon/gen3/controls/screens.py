"""Finding the way through the game's screens: what all of `Menus`' intents have in common."""

import datetime

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gen3.cartridge.tables import BERRY_POUCH, TM_CASE
from linkcable.games.pokemon.gen3.controls.cursor import Cursor
from linkcable.games.pokemon.gen3.controls.dialogue import Gen3Dialogue
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.controls.waits import BAG_TASK, CASE_TASKS, QUANTITY_TASKS, Wait
from linkcable.games.pokemon.model import Item
from linkcable.games.pokemon.ports import Refused
from linkcable.games.pokemon.prompts import Asks

_CASES = {3: TM_CASE, 4: BERRY_POUCH}
"""In FireRed and LeafGreen, the key item that holds each of two pockets."""
_MAX_CANCELS, _MAX_IGNORED, _MAX_NUDGES = 14, 2, 130
_BIG_STEP = 10
_DAY_MINUTES = 24 * 60
_CLOCK_FRAMES = 3000
_NEAR_MINUTES = 3


class Screens:
    def __init__(self, pad: Gen3Pad, cursor: Cursor, dialogue: Gen3Dialogue) -> None:
        self._pad, self._cursor, self._dialogue = pad, cursor, dialogue
        self._bus, self._memory = pad.bus, pad.memory

    @property
    def _asks(self) -> Asks:
        return self._dialogue.prompt.asks

    def _is_at(self, *waits: Wait) -> bool:
        return self._pad.waiting in waits

    def _expect(self, *waits: Wait) -> None:
        if not self._is_at(*waits):
            raise Refused

    def _drop_question(self) -> None:
        self._pad.transcript.drop_question(self._dialogue.message_box() or "")

    def _choose(self, *labels: str) -> None:
        """Answer a question that the chore's caller has no need to see."""
        menu = self._cursor.current()
        if menu and set(labels) & set(menu.labels):
            self._drop_question()
        self._cursor.choose(*labels)

    def _agree(self) -> None:
        """Say yes, if the game asks."""
        if self._asks is Asks.YES_OR_NO:
            self._choose("YES")

    def select(self, index: int) -> None:
        self._cursor.select(index)

    def cancel(self) -> None:
        self._pad.insist(Button.B)
        self._pad.advance()

    def close(self) -> None:
        ignored = 0
        for _ in range(_MAX_CANCELS):
            before = self._dialogue.prompt
            if not before.closes:
                return
            if before.asks is not Asks.OTHER:
                self._drop_question()
            self.cancel()
            ignored += bool(before.menu and self._dialogue.prompt == before)
            if ignored == _MAX_IGNORED:
                return  # It insists on an answer.

    def set_quantity(self, quantity: int) -> None:
        self._expect(Wait.QUANTITY)
        for _ in range(_MAX_NUDGES):
            task = self._pad.waits.task(*QUANTITY_TASKS)
            assert task
            missing = quantity - task.data[QUANTITY_TASKS[task.name]]
            if not missing:
                self._pad.tap(Button.A)
                self._pad.advance()
                return
            self._pad.nudge(Button.RIGHT if missing >= _BIG_STEP else Button.UP if missing > 0 else Button.DOWN)
        raise Refused

    def _give_quantity(self, quantity: int) -> None:
        """The game doesn't ask when there is only one."""
        if self._pad.waiting is Wait.QUANTITY:
            self._drop_question()
            self.set_quantity(min(quantity, self._dialogue.prompt.limit))

    def set_time(self, time: datetime.time) -> None:
        """The hands speed up while a direction is held, so the last minutes are tapped."""
        self._expect(Wait.CLOCK)
        pad, limit = self._pad, self._pad.frames + _CLOCK_FRAMES
        while pad.frames < limit and (task := pad.waits.task("Task_SetClock_HandleInput")):
            angle, _, hours, minutes = task.data[:4]
            missing = (
                60 * (time.hour - hours) + time.minute - minutes + _DAY_MINUTES // 2
            ) % _DAY_MINUTES - _DAY_MINUTES // 2
            button = Button.RIGHT if missing > 0 else Button.LEFT
            if abs(missing) > _NEAR_MINUTES:
                pad.hold(button, abs(missing) - _NEAR_MINUTES)
            elif angle % 6:
                pad.rest(2)
            elif missing:
                pad.hold(button, 1)
                pad.rest(8)
            else:
                pad.rest(2)
                pad.tap(Button.A)
                self._agree()
                return
        raise Refused

    def _open(self, label: str) -> None:
        """An entry of the start menu."""
        self._expect(Wait.FREE)
        self._pad.tap(Button.START)
        self._cursor.choose(label)

    def _pick_member(self, member: int) -> None:
        """In the party menu, which a battle puts in an order of its own."""
        self._expect(Wait.PARTY)
        self._cursor.select(self._memory.battles.own_slots()[member])

    def _pick_item(self, item: Item) -> None:
        """From the open bag, by way of its pocket and its case."""
        self._expect(Wait.LIST)
        task, case = self._pad.waits.task, None if self._bus.is_emerald else _CASES.get(item.pocket)
        if (inside := task(*CASE_TASKS)) and CASE_TASKS[inside.name] != item.pocket:
            self.cancel()
        if task(BAG_TASK) and case:
            self._pick_item(self._memory.tables.item(case))
            if self._pad.waiting is Wait.MENU:
                self._cursor.choose("OPEN")
            if not task(*CASE_TASKS):
                raise Refused
        elif task(BAG_TASK):
            self._cursor.open_pocket(item.pocket)
        stacks = self._memory.pocket(item.pocket).stacks
        places = [place for place, stack in enumerate(stacks) if stack.item == item]
        if not places:
            raise Refused
        self._cursor.select(max(places, key=lambda place: stacks[place].quantity))

    def _count(self, item: Item) -> int:
        return sum(quantity for one, quantity in self._memory.pocket(item.pocket).stacks if one == item)
