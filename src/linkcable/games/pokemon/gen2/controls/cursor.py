"""Reading the open menu, and which button moves its cursor."""

from collections.abc import Sequence

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gameboy.cursor import MenuCursor, Style, StyledMenu
from linkcable.games.pokemon.gameboy.screen import BOX_SIDE, WIDTH
from linkcable.games.pokemon.gameboy.tables import decimal
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen2.cartridge.tables import PocketId
from linkcable.games.pokemon.gen2.controls.gear import Gear
from linkcable.games.pokemon.gen2.controls.pad import Gen2Pad
from linkcable.games.pokemon.gen2.memory import WEEKDAYS
from linkcable.games.pokemon.model import Boxed, Pokemon, Stack

_PARTY_CORNER, _BATTLE_MENU_TOP = (1, 0), 14
_WITH_QUANTITIES, _PRICE_BYTES = 2, 3


class Cursor(MenuCursor):
    def __init__(self, pad: Gen2Pad) -> None:
        super().__init__(pad)
        self._pad, self._memory, self.gear = pad, pad.memory, Gear(pad)
        self._ram, self._rom, self._byte = pad.memory.ram, pad.memory.tables.rom, pad.memory.byte

    def current(self) -> StyledMenu | None:
        if self._pad.waiting is not Wait.MENU:
            return None
        rom, ram, byte, waits = self._rom, self._ram, self._byte, self._pad.waits
        loop = waits.loop()
        if loop is rom.day_loop:
            return StyledMenu(
                tuple(day.upper() for day in WEEKDAYS), byte(ram.day_dial), cancels=False, style=Style.DIAL
            )
        if loop in (rom.gear_loop, rom.contact_loop):
            return self.gear.menu() if loop is rom.gear_loop else self.gear.contact_menu()
        if loop in (rom.deposit_loop, rom.withdraw_loop):
            listed = self._memory.party if loop is rom.deposit_loop else self._memory.box.pokemon
            return _list([_boxed(one) for one in listed], byte(ram.box_row) + byte(ram.box_scroll))
        row = byte(ram.menu_row) - 1
        if waits.within(rom.machines_loop):
            return self._pack(PocketId.MACHINES, row + byte(ram.machine_scroll))
        return self._scrolling(row + byte(ram.list_scroll)) if waits.within(rom.list_loop) else self._fixed(row)

    def _fixed(self, row: int) -> StyledMenu:
        """A menu that shows all its entries."""
        top, left, rows, columns, _, _, spacing, keys, _, column = self._memory.read(self._ram.menu_top, 10)
        cancels, cursor = bool(keys & Button.B), row * columns + column - 1
        if (top, left) == _PARTY_CORNER:
            party = self._memory.party
            notes = tuple(str(member).removeprefix(member.name).strip() for member in party)
            labels = (*(member.name for member in party), "CANCEL")[:rows]
            return StyledMenu(labels, row, notes, cancels, Style.PARTY)
        down, across = divmod(spacing, 16)
        cells = [(top + y * down, left + x * across) for y in range(rows) for x in range(columns)]
        width = across - 1 if columns > 1 else WIDTH
        labels = tuple(self._label(y, x, width) for y, x in cells)
        is_battle = self._memory.in_battle and top == _BATTLE_MENU_TOP and columns > 1
        return StyledMenu(labels, cursor, (), cancels, Style.BATTLE if is_battle else Style.PLAIN, max(1, columns))

    def _label(self, y: int, left: int, width: int = WIDTH) -> str:
        screen = self._pad.screen
        return screen.letters(screen.row(y)[left + 1 :][:width].partition(bytes([BOX_SIDE]))[0], with_symbols=True)

    def _scrolling(self, cursor: int) -> StyledMenu:
        memory, tables, ram, rom = self._memory, self._memory.tables, self._ram, self._rom
        kind, bank = memory.read(ram.list_source - 1, 2)
        start = memory.bits(ram.list_source + 1, 2)
        pockets = {ram.items: PocketId.ITEMS, ram.balls: PocketId.BALLS, ram.key_items: PocketId.KEY_ITEMS}
        if start in pockets:
            return self._pack(pockets[start], cursor)
        data = memory.read(start, 0x80) if start >= 0x8000 else tables.read(Far(bank, start), 0x80)
        values = data[1 :: 2 if kind == _WITH_QUANTITIES else 1][: data[0]]
        printer = memory.bits(ram.list_source + 4, 2)
        if start == ram.stored_items:
            entries = list(map(_stack, memory.stored_items.stacks))
        elif start == ram.shop_list:
            prices = (memory.read(ram.shop_prices + at * _PRICE_BYTES, _PRICE_BYTES) for at in range(len(values)))
            entries = [
                (str(tables.item(item)), f"${decimal(price)}") for item, price in zip(values, prices, strict=True)
            ]
        elif printer == rom.prints_item.address:
            entries = [(tables.item(item).name, "") for item in values]
        elif printer == rom.prints_box.address:
            entries = [(box.name, f"{len(box.pokemon)}/{box.capacity}") for box in memory.boxes]
        elif printer == rom.prints_floor.address:
            entries = [(tables.floor_name(floor), "") for floor in values]
        elif printer == rom.prints_prize.address:
            prizes = (tables.read(rom.prizes.plus(2 * (number - 1)), 2) for number in values)
            entries = [(tables.item(item).name, f"{points} points") for item, points in prizes]
        else:
            entries = [(self._shown(index) or f"entry {index + 1}", "") for index in range(len(values))]
        return _list(entries, cursor)

    def _shown(self, index: int) -> str:
        """An entry of a list whose kind isn't known, if it is on the screen."""
        top, left, rows = self._memory.read(self._ram.menu_top, 3)
        row = index - self._byte(self._ram.list_scroll)
        return self._label(top + 2 * row, left) if 0 <= row < rows else ""

    def _pack(self, pocket: int, row: int) -> StyledMenu:
        sizes, stacks = self._pocket_sizes(), [stack for one in self._memory.pockets for stack in one.stacks]
        cursor = sum(sizes[:pocket]) + row if row < sizes[pocket] else len(stacks)
        return _list(list(map(_stack, stacks)), cursor, Style.PACK)

    def _pocket_sizes(self) -> list[int]:
        return [len(pocket.stacks) for pocket in self._memory.pockets]

    def select(self, index: int) -> None:
        if self.is_open(Style.GEAR):
            self.gear.select(index)
        else:
            super().select(index)

    def _towards(self, menu: StyledMenu, index: int) -> Button:
        if menu.style is Style.DIAL:
            return Button.UP if index > menu.cursor else Button.DOWN
        if menu.style is Style.PACK and index < len(menu.labels) - 1:
            sizes, pocket = self._pocket_sizes(), self._byte(self._ram.pocket)
            wanted = next(one for one in PocketId if index < sum(sizes[: one + 1]))
            if wanted != pocket:
                return Button.LEFT if (pocket - wanted) % len(PocketId) == 1 else Button.RIGHT
        if menu.cursor % menu.columns != index % menu.columns:
            return Button.RIGHT if index % menu.columns > menu.cursor % menu.columns else Button.LEFT
        return Button.DOWN if index > menu.cursor else Button.UP


def _list(entries: Sequence[tuple[str, str]], cursor: int, style: Style = Style.LIST) -> StyledMenu:
    labels = (*(label for label, _ in entries), "CANCEL")
    return StyledMenu(labels, cursor, tuple(note for _, note in entries), style=style)


def _stack(stack: Stack) -> tuple[str, str]:
    return str(stack.item), "" if stack.item.key else f"×{stack.quantity}"


def _boxed(pokemon: Pokemon | Boxed) -> tuple[str, str]:
    return pokemon.name, f"L{pokemon.level}" if pokemon.level else ""
