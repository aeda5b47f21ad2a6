"""What the game says and asks, as typed prompts and tagged messages."""

from collections.abc import Callable
from dataclasses import replace

from linkcable.games.pokemon.gen3.controls import keyboard, pokenav
from linkcable.games.pokemon.gen3.controls.cursor import SENDS_OUT, Cursor, Gen3Menu
from linkcable.games.pokemon.gen3.controls.pad import PAGES, Gen3Pad
from linkcable.games.pokemon.gen3.controls.waits import EVOLUTION, LEAVING_THE_BOXES, QUANTITY_TASKS, Wait
from linkcable.games.pokemon.model import MoveData, Pokemon
from linkcable.games.pokemon.pad_dialogue import DialogueOverPad
from linkcable.games.pokemon.prompts import Asks, Message, Prompt

_UNKNOWN = "The tools don't know this screen, so look at the picture. Its text:"
_PROMPTS: dict[Wait | None, Prompt] = {
    None: Prompt(Asks.NOTHING_YET),
    Wait.FREE: Prompt(Asks.STEP),
    Wait.TITLE: Prompt(Asks.TITLE),
    Wait.RECAP: Prompt(Asks.TITLE),
    Wait.FLY: Prompt(Asks.TOWN, closes=True),
    Wait.CLOCK: Prompt(Asks.TIME),
    **{page: Prompt(Asks.PAGE) for page in PAGES},
}
_TOWN_MAPS = ("MCB2_FieldUpdateRegionMap", "CB2_RegionMap")
_LEARNING_IN_THE_PARTY_MENU = ("Task_HandleReplaceMoveYesNoInput", "Task_HandleStopLearningMoveYesNoInput")
_LEARNING_COMMANDS, _SWITCH_COMMAND = (0x5A, 0x5B), 0x67
_WHO_GAINS, _WHO_EVOLVES = 16, 10


class Gen3Dialogue(DialogueOverPad[Wait]):
    _pad: Gen3Pad

    def __init__(self, pad: Gen3Pad, cursor: Cursor, note_speaker: Callable[[str], None] = lambda name: None) -> None:
        self._note_speaker = note_speaker
        self._pad, self._cursor, self._memory, self._bus = pad, cursor, pad.memory, pad.bus

    def take_messages(self) -> list[Message]:
        self._pad.take_down(self._pad.waiting)
        messages = self._pad.transcript.take()
        for message in messages:
            self._note_speaker(message.speaker)
        return messages

    def screen_lines(self) -> list[str]:
        return self._pad.windows.lines()

    def message_box(self) -> str | None:
        return self._pad.windows.message()

    def _typed(self, waiting: Wait | None) -> Prompt:
        if waiting in _PROMPTS:
            return _PROMPTS[waiting]
        if waiting is Wait.QUANTITY:
            return Prompt(Asks.QUANTITY, closes=True, limit=self._most())
        if waiting is Wait.NAME:
            return Prompt(Asks.NAME, limit=keyboard.longest_name(self._pad))
        if menu := self._cursor.current():
            return self._question(menu) if sorted(menu.labels) == ["NO", "YES"] else self._menu(waiting, menu)
        if self._pad.waits.in_help:
            return Prompt(Asks.OTHER, view="The game's help is open; see the picture.", hint='press("A L") leaves it.')
        if self._bus.screen in _TOWN_MAPS:
            return Prompt(Asks.TOWN_MAP, closes=True)
        return Prompt(Asks.OTHER, closes=True, view=_UNKNOWN)

    def _most(self) -> int:
        bus, task = self._bus, self._pad.waits.task(*QUANTITY_TASKS)
        assert task
        if task.name == "ItemStorage_HandleQuantityRolling":
            return self._memory.stored_items.stacks[self._cursor.list_cursor].quantity
        if task.name == "Task_BuyHowManyDialogueHandleInput":
            return bus.u8(bus.pointer("gShopDataPtr") + 0x200A if bus.is_emerald else bus.symbols["sShopData"] + 0x14)
        return task.data[2]

    def _question(self, menu: Gen3Menu) -> Prompt:
        prompt, waits = Prompt(Asks.YES_OR_NO, menu, accept="YES", decline="NO"), self._pad.waits
        if learning := self._learning():
            return replace(prompt, asks=Asks.LEARN, learning=learning)
        battle = self._memory.battle
        if battle and self._pad.waiting is Wait.BATTLE_QUESTION and waits.battle_command == _SWITCH_COMMAND:
            return replace(prompt, asks=Asks.WANT_SWITCH if battle.own[0].hp else Asks.USE_NEXT)
        if "nickname" in (self.message_box() or ""):
            return replace(prompt, asks=Asks.NICKNAME, limit=keyboard.LONGEST_FOR_A_POKEMON)
        return replace(prompt, closes=waits.task(*LEAVING_THE_BOXES) is not None)

    def _menu(self, waiting: Wait | None, menu: Gen3Menu) -> Prompt:
        prompt = Prompt(Asks.MENU, menu, closes=menu.cancels)
        if waiting in (Wait.ACTION, Wait.MAIN_MENU):
            return replace(prompt, asks=Asks.TURN if waiting is Wait.ACTION else Asks.MAIN_MENU)
        if waiting is Wait.FORGET and (learning := self._learning()):
            return Prompt(Asks.LEARN, menu, learning=learning)
        if waiting is Wait.PARTY and self._cursor.party_purpose == SENDS_OUT:
            return replace(prompt, asks=Asks.SEND_OUT)
        if waiting is Wait.PARTY and "CONFIRM" in menu.labels:
            return replace(prompt, hint='talk(answer="a label, ENTER") for each who is to fight, then "CONFIRM".')
        if lesson := pokenav.lesson(self._memory, menu.labels, is_open=waiting is Wait.POKENAV):
            return replace(prompt, closes=False, hint=f'The game insists on a first call: talk(answer="{lesson}")')
        if "NEW NAME" in menu.labels:
            return replace(prompt, asks=Asks.WHICH_NAME, accept="NEW NAME", limit=keyboard.LONGEST_FOR_A_PERSON)
        if menu.labels[:2] == ("BUY", "SELL"):
            return replace(prompt, asks=Asks.BUY_OR_SELL, decline=menu.labels[-1])
        return prompt

    def _learning(self) -> tuple[Pokemon, MoveData] | None:
        """Who is trying to learn what, if the open menu is about that."""
        bus, waits, waiting, tables = self._bus, self._pad.waits, self._pad.waiting, self._memory.tables
        move: MoveData | None = tables.move(bus.u16(bus.symbols["gMoveToLearn"]))
        if waiting is Wait.FORGET:
            slot, move, _ = self._cursor.summary()
        elif waits.task(*_LEARNING_IN_THE_PARTY_MENU):
            slot, number = bus.unpack("9xB4xH", bus.symbols["gPartyMenu"])
            move = tables.move(number)
        elif evolution := waits.task(EVOLUTION):
            slot = evolution.data[_WHO_EVOLVES]
        elif waiting is Wait.BATTLE_QUESTION and waits.battle_command in _LEARNING_COMMANDS:
            slot = bus.u8(bus.pointer("gBattleStruct") + _WHO_GAINS)
        else:
            return None
        record = self._memory.slots[slot]
        return (self._memory.pokemon(record), move) if record and move else None
