"""Every kind of menu as labels and a cursor, and moving that cursor."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gen3.controls import pokenav
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.controls.plain_menu import plain_cursor, read_plain_menu
from linkcable.games.pokemon.gen3.controls.waits import (
    BAG_TASK,
    CASE_TASKS,
    MAIN_MENU_TASKS,
    SHOP_TASK,
    STORED_ITEMS_TASKS,
    Wait,
)
from linkcable.games.pokemon.gen3.memory import BOX_SIZE, PARTY_SIZE
from linkcable.games.pokemon.gen3.text import plain
from linkcable.games.pokemon.model import MoveData, Stack
from linkcable.games.pokemon.ports import Refused
from linkcable.games.pokemon.prompts import Menu

SENDS_OUT, HEALS_A_MEMBER = 1, 10
"""What the party menu is open for."""
IN_A_BOX, IN_THE_PARTY, ON_THE_TITLE = 0, 1, 2
"""Where the hand is in the PC."""
POCKET = "{} pocket"

_SCRIPT_MENUS = (
    *("Task_HandleMultichoiceInput", "Task_HandleMultichoiceGridInput"),
    *("Task_MultichoiceMenu_HandleInput", "Hask_MultichoiceGridMenu_HandleInput"),
)
_IGNORES_B = 4
_CHOOSES_SEVERAL = 4
_BOX_COLUMNS = 6
_MAX_NUDGES = 200
_MAIN_MENUS = (("NEW GAME",), ("CONTINUE", "NEW GAME"), ("CONTINUE", "NEW GAME", "MYSTERY GIFT"))


@dataclass(frozen=True)
class Gen3Menu(Menu):
    columns: int = 1


class Cursor:
    def __init__(self, pad: Gen3Pad) -> None:
        self._pad, self._bus, self._memory, self._symbols = pad, pad.bus, pad.memory, pad.bus.symbols
        self._readers: Mapping[Wait | None, Callable[[], Gen3Menu | None]] = {
            Wait.MENU: self._plain,
            Wait.LIST: self._list,
            Wait.PARTY: self._party,
            Wait.MAIN_MENU: self._main_menu,
            Wait.ACTION: self._actions,
            Wait.MOVE: self._moves,
            Wait.TARGET: self._targets,
            Wait.BATTLE_QUESTION: self._battle_question,
            Wait.FORGET: self._forgetting,
            Wait.STARTER: self._starters,
            Wait.BOX: self._box,
            Wait.WHICH_BOX: self._boxes,
            Wait.POKENAV: self._pokenav,
        }

    def current(self) -> Gen3Menu | None:
        reader = self._readers.get(self._pad.waiting)
        return reader() if reader else None

    def select(self, index: int) -> Wait | None:
        """Pick an entry of the open menu, and read on."""
        pad, menu = self._pad, self.current()
        if not menu:
            raise Refused
        pockets = [POCKET.format(name) for name in self._memory.tables.pocket_names]
        if pad.waits.task(BAG_TASK) and menu.labels[index] in pockets:
            self.open_pocket(pockets.index(menu.labels[index]))
            return pad.waiting
        self._move(menu, index)
        pad.wait()
        pad.insist(Button.A)
        return pad.advance()

    def choose(self, *labels: str) -> Wait | None:
        """Select the first of these that the open menu has."""
        menu = self.current()
        label = next((label for label in labels if menu and label in menu.labels), None)
        if not menu or label is None:
            raise Refused
        return self.select(menu.labels.index(label))

    def _move(self, menu: Gen3Menu, index: int) -> None:
        pad, waiting, cursor = self._pad, self._pad.waiting, menu.cursor
        quick = {Wait.MENU: lambda: plain_cursor(self._bus), Wait.LIST: lambda: self.list_cursor}
        for _ in range(_MAX_NUDGES):
            if cursor == index:
                return
            button = Button.RIGHT if waiting is Wait.TARGET else _towards(menu, cursor, index)
            if waiting in quick:
                pad.nudge(button)
                cursor = quick[waiting]()
            elif pad.tap(button) is waiting and (now := self.current()):
                cursor = now.cursor
            else:
                break
        raise Refused

    @property
    def pocket(self) -> int:
        """The one at which the bag is open."""
        bus = self._bus
        return bus.u8(self._symbols["gBagPositionStruct"] + 5 if bus.is_emerald else self._symbols["gBagMenuState"] + 6)

    @property
    def _has_one_pocket(self) -> bool:
        """So it is when Emerald asks for a berry, and at the PC of FireRed and LeafGreen."""
        purpose = self._bus.u8(self._symbols.first("gBagPositionStruct", "gBagMenuState") + 4)
        return purpose in ((4, 5) if self._bus.is_emerald else (3,))

    def open_pocket(self, pocket: int) -> None:
        for _ in range(_MAX_NUDGES // 10):
            if self.pocket == pocket:
                return
            wraps = self._bus.is_emerald and abs(pocket - self.pocket) > 2
            self._pad.tap(Button.RIGHT if (pocket > self.pocket) != wraps else Button.LEFT)
        raise Refused

    def _plain(self) -> Gen3Menu | None:
        menu, script = read_plain_menu(self._bus, self._pad.windows), self._pad.waits.task(*_SCRIPT_MENUS)
        cancels = self._memory.playing and not (script and script.data[_IGNORES_B])
        return menu and Gen3Menu(menu.labels, menu.cursor, cancels=cancels, columns=menu.columns)

    @property
    def _list_data(self) -> Sequence[int]:
        tasks = [task for task in self._bus.tasks if task.name == "ListMenuDummyTask"]
        return [value & 0xFFFF for value in tasks[-1].data] if tasks else [0] * 16

    @property
    def list_cursor(self) -> int:
        return sum(self._list_data[12:14])

    def _list(self) -> Gen3Menu:
        bus, tables, task, data = self._bus, self._memory.tables, self._pad.waits.task, self._list_data
        entries = [bus.unpack("II", (data[1] << 16 | data[0]) + 8 * index) for index in range(data[6])]
        labels, notes = [plain(bus.read(name, 48)) for name, _ in entries], []
        if stacks := self._listed_stacks():
            labels[: len(stacks)] = [str(item) for item, _ in stacks]
            notes = ["" if item.key else f"×{quantity}" for item, quantity in stacks]
        elif task(SHOP_TASK) and all(
            plain_name == tables.item(item).name for plain_name, (_, item) in zip(labels[:-1], entries, strict=False)
        ):
            notes = [f"${tables.item(item).price}" for _, item in entries[:-1]]
        if task(BAG_TASK) and not self._has_one_pocket:
            names = tables.pocket_names[: None if bus.is_emerald else min(CASE_TASKS.values())]
            labels += [POCKET.format(name) for number, name in enumerate(names) if number != self.pocket]
        return Gen3Menu(tuple(labels), self.list_cursor, tuple(notes))

    def _listed_stacks(self) -> Sequence[Stack]:
        task, memory = self._pad.waits.task, self._memory
        if task(BAG_TASK):
            return memory.pocket(self.pocket).stacks
        if case := task(*CASE_TASKS):
            return memory.pocket(CASE_TASKS[case.name]).stacks
        return memory.stored_items.stacks if task(*STORED_ITEMS_TASKS) else ()

    @property
    def party_purpose(self) -> int:
        return self._bus.u8(self._symbols["gPartyMenu"] + 11)

    def _party(self) -> Gen3Menu:
        kind, first, second, purpose = self._bus.unpack("8x4B", self._symbols["gPartyMenu"])
        members = [record and self._memory.pokemon(record) for record in self._memory.slots]
        labels = [member.name if member else "" for member in members]
        notes = [str(member).removeprefix(member.name).strip() if member else "" for member in members]
        labels += ["CONFIRM" if kind & 15 == _CHOOSES_SEVERAL else "", "" if purpose == SENDS_OUT else "CANCEL"]
        cursor = second if purpose in (8, HEALS_A_MEMBER) else first
        return Gen3Menu(tuple(labels), cursor, tuple(notes), cancels=purpose != SENDS_OUT)

    def _main_menu(self) -> Gen3Menu | None:
        task = self._pad.waits.task(*MAIN_MENU_TASKS)
        if not task:
            return None
        labels = _MAIN_MENUS[min(task.data[0], len(_MAIN_MENUS) - 1)]
        return Gen3Menu((*labels, "OPTION") if self._bus.is_emerald else labels, task.data[1], cancels=False)

    def _of_the_battler(self, name: str) -> int:
        return self._bus.u8(self._symbols[name] + self._memory.battles.deciding)

    def _actions(self) -> Gen3Menu:
        battle = self._memory.battle
        labels = battle.throwables if battle and battle.throwables else ("FIGHT", "BAG", "POKéMON")
        return Gen3Menu((*labels, "RUN"), self._of_the_battler("gActionSelectionCursor"), cancels=False, columns=2)

    def _moves(self) -> Gen3Menu | None:
        if not (battle := self._memory.battle):
            return None
        user, cursor = battle.own[0], self._of_the_battler("gMoveSelectionCursor")
        return Gen3Menu(tuple(move.name for move in user.moves), cursor, tuple(f"{pp} PP" for pp in user.pp), columns=2)

    def _targets(self) -> Gen3Menu | None:
        """Each entry's place is its battler's number."""
        battle, battles = self._memory.battle, self._memory.battles
        if not battle:
            return None
        labels = [""] * 4
        for battler, foe in zip(battles.standing_foes(), battle.foes, strict=False):
            labels[battler] = foe.name
        labels[battles.deciding ^ 2] = f"your {battle.partner.name}" if battle.partner else ""
        return Gen3Menu(tuple(labels), self._bus.u8(self._symbols["gMultiUsePlayerCursor"]))

    def _battle_question(self) -> Gen3Menu:
        return Gen3Menu(("YES", "NO"), self._bus.u8(self._symbols["gBattleCommunication"] + 1))

    def summary(self) -> tuple[int, MoveData | None, int]:
        """On the screen that picks a move to forget: whose it is, the new move, and the cursor."""
        bus, screen = self._bus, self._bus.pointer("sMonSummaryScreen")
        if bus.is_emerald:
            slot, new, cursor = bus.unpack("B5xHB", screen + 0x40BE)
        else:
            slot, cursor = (bus.u8(self._symbols[name]) for name in ("sLastViewedMonIndex", "sMoveSelectionCursorPos"))
            new = bus.u16(screen + 0x3260)
        return slot % PARTY_SIZE, self._memory.tables.move(new) if new else None, cursor

    def _forgetting(self) -> Gen3Menu | None:
        slot, new, cursor = self.summary()
        if not (record := self._memory.slots[slot]):
            return None
        known = (self._memory.tables.move(move).name if move else "" for move in record.moves)
        return Gen3Menu((*known, new.name if new else "CANCEL"), cursor)

    def _starters(self) -> Gen3Menu | None:
        task, species = self._pad.waits.task("Task_HandleStarterChooseInput"), self._memory.tables.species
        labels = tuple(species(number).name for number in self._bus.unpack("3H", self._symbols["sStarterMon"]))
        return task and Gen3Menu(labels, task.data[0], cancels=False, columns=3)

    @property
    def hand(self) -> tuple[int, int]:
        """In the PC: which part of the screen it is in, and where in that."""
        area, position = self._bus.unpack("BB", self._symbols.first("sBoxCursorArea", "sCursorArea"))
        return area, position

    def _box(self) -> Gen3Menu | None:
        (area, position), memory = self.hand, self._memory
        if area == IN_THE_PARTY:
            names = [member.name for member in memory.party]
            return Gen3Menu((*names, *[""] * (PARTY_SIZE - len(names)), "CANCEL"), position)
        if area != IN_A_BOX:
            return None
        places = memory.box_places(memory.box.number)[:BOX_SIZE]
        notes = tuple(f"L{boxed.level}" if boxed and boxed.level else "" for boxed in places)
        return Gen3Menu(tuple(boxed.name if boxed else "" for boxed in places), position, notes, columns=_BOX_COLUMNS)

    def _boxes(self) -> Gen3Menu:
        boxes, picker = self._memory.boxes, self._bus.u32(self._symbols.first("gUnknown_02039D04", "sChooseBoxMenu"))
        notes = tuple(f"{len(box.pokemon)}/{box.capacity}" for box in boxes)
        return Gen3Menu(tuple(box.name for box in boxes), self._bus.u8(picker + 0x244), notes, columns=len(boxes))

    def _pokenav(self) -> Gen3Menu | None:
        menu = pokenav.read_menu(self._memory)
        return Gen3Menu(menu.labels, menu.cursor, menu.notes, menu.cancels) if menu else None


def _towards(menu: Gen3Menu, cursor: int, index: int) -> Button:
    """In a grid, by way of an entry that exists."""
    (row, column), (to_row, to_column) = divmod(cursor, menu.columns), divmod(index, menu.columns)
    ways = []
    if column != to_column:
        ways.append((Button.RIGHT, 1) if to_column > column else (Button.LEFT, -1))
    if row != to_row:
        ways.append((Button.DOWN, menu.columns) if to_row > row else (Button.UP, -menu.columns))
    return next((button for button, step in ways if any(menu.labels[cursor + step :][:1])), ways[-1][0])
