"""Reading the open menu, and moving its cursor."""

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gameboy.cursor import MenuCursor, Style, StyledMenu
from linkcable.games.pokemon.gameboy.memory import BOX_SIZE
from linkcable.games.pokemon.gameboy.screen import BOX_ACROSS, BOX_BOTTOM_LEFT, BOX_SIDE, WIDTH
from linkcable.games.pokemon.gameboy.waits import Wait
from linkcable.games.pokemon.gen1.controls.pad import Gen1Pad
from linkcable.games.pokemon.gen1.memory import SAFARI_THROWS, STORE_SIZE
from linkcable.games.pokemon.ports import Refused

_BATTLE_LABELS = ("FIGHT", "ITEM", "PKMN", "RUN")
_SAFARI_LABELS = (*SAFARI_THROWS, "RUN")
_POKEMON_LIST, _MOVE_LIST, _PRICE_LIST, _ITEM_LIST = range(4)
_DEX_CORNER = (0, 3)
_SINGLE_SPACED = 0x02
_BATTLE_MENU_TOP, _BATTLE_RIGHT_COLUMN = 14, 13


class Cursor(MenuCursor):
    def __init__(self, pad: Gen1Pad) -> None:
        super().__init__(pad)
        self._pad = pad
        self._memory = pad.memory
        self._ram = pad.memory.ram
        self._byte = pad.probe.byte

    def current(self) -> StyledMenu | None:
        if self._pad.waiting is not Wait.MENU:
            return None
        rom, ram, byte = self._memory.tables.rom, self._ram, self._byte
        cursor, keys = byte(ram.menu_item), byte(ram.menu_keys)
        if self._pad.waits.within(rom.list_menu):
            return self._list(cursor + byte(ram.list_scroll))
        if self._pad.waits.within(rom.dex_menu) and (byte(ram.menu_left), byte(ram.menu_top)) == _DEX_CORNER:
            return self._pokedex(cursor + byte(ram.list_scroll))
        if self._pad.waits.within(rom.party_menu):
            party = self._memory.party
            notes = tuple(str(member).removeprefix(member.name).strip() for member in party)
            return StyledMenu(tuple(member.name for member in party), cursor, notes, bool(keys & Button.B), Style.PARTY)
        if self._memory.in_battle and byte(ram.menu_top) == _BATTLE_MENU_TOP and not keys & Button.B:
            labels = _SAFARI_LABELS if self._memory.in_safari_battle else _BATTLE_LABELS
            column = 2 if byte(ram.menu_left) >= _BATTLE_RIGHT_COLUMN else 0
            return StyledMenu(labels, cursor + column, cancels=False, style=Style.BATTLE)
        return self._plain(cursor, bool(keys & Button.B))

    def _list(self, cursor: int) -> StyledMenu:
        memory, tables = self._memory, self._memory.tables
        start, kind = memory.bits(self._ram.list_pointer, 2), self._byte(self._ram.list_kind)
        width = 2 if kind == _ITEM_LIST else 1
        data = memory.read(start + 1, width * min(self._byte(start), BOX_SIZE if kind == _POKEMON_LIST else STORE_SIZE))
        if kind == _POKEMON_LIST:
            listed = memory.party if start == self._ram.party_count else memory.box.pokemon
            entries = [(pokemon.name, f"L{pokemon.level}") for pokemon in listed]
        elif kind == _MOVE_LIST:
            entries = [(tables.move(move).name, "") for move in data]
        elif kind == _ITEM_LIST:
            items = zip(map(tables.item, data[::2]), data[1::2], strict=True)
            entries = [(item.name, "" if item.key else f"×{quantity}") for item, quantity in items]
        else:
            entries = [(item.name, f"${item.price}" if kind == _PRICE_LIST else "") for item in map(tables.item, data)]
        labels = (*(label for label, _ in entries), "CANCEL")
        return StyledMenu(labels, cursor, tuple(note for _, note in entries), style=Style.LIST)

    def _pokedex(self, cursor: int) -> StyledMenu:
        """An entry's place is its number. Those that were never seen are gaps."""
        seen = {entry.number: entry for entry in self._memory.pokedex or ()}
        entries = [seen.get(number + 1) for number in range(self._byte(self._ram.most_seen))]
        labels = tuple(entry.species if entry else "" for entry in entries)
        return StyledMenu(labels, cursor, tuple("(owned)" if entry and entry.owned else "" for entry in entries))

    def _plain(self, cursor: int, cancels: bool) -> StyledMenu:
        screen, ram, byte = self._pad.screen, self._ram, self._byte
        spacing = 1 if byte(ram.layout_flags) & _SINGLE_SPACED else 2
        top, left = byte(ram.menu_top), min(byte(ram.menu_left), WIDTH - 2)
        labels, notes = [], []
        for index in range(byte(ram.menu_last) + 1):
            y = top + index * spacing
            if any(screen.row(row)[left] in (BOX_ACROSS, BOX_BOTTOM_LEFT) for row in (y, max(top, y + 1 - spacing))):
                if index:
                    break
                cursor -= 1  # The move menus count from their top border.
                continue
            labels.append(self._label(y, left))
            below = self._label(y + 1, left) if spacing == 2 else ""
            notes.append(below if below.startswith("$") or below.isdigit() else "")
        while labels and labels[-1] in ("", "-"):
            labels.pop()
        return StyledMenu(tuple(labels), cursor, tuple(notes), cancels)

    def _label(self, y: int, left: int) -> str:
        screen = self._pad.screen
        return screen.letters(screen.row(y)[left + 1 :].partition(bytes([BOX_SIDE]))[0])

    def _towards(self, menu: StyledMenu, index: int) -> Button:
        if menu.style is Style.BATTLE and menu.cursor // 2 != index // 2:
            return Button.RIGHT if index > menu.cursor else Button.LEFT
        return Button.DOWN if index > menu.cursor else Button.UP

    def set_quantity(self, quantity: int) -> None:
        if self._pad.waiting is not Wait.QUANTITY:
            raise Refused
        most = self._byte(self._ram.most_quantity)
        for _ in range(most):
            ahead = (quantity - self._byte(self._ram.quantity)) % most
            if not ahead:
                break
            self._pad.tap(Button.UP if ahead <= most // 2 else Button.DOWN)  # The number wraps round.
        self.answer(Button.A)
