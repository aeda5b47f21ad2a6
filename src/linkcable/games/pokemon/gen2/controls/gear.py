"""The Pokégear as one menu: its cards, then the contacts or frequencies of the open one."""

from collections.abc import Callable
from functools import reduce

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gameboy.cursor import Style, StyledMenu
from linkcable.games.pokemon.gen2.controls.pad import Gen2Pad
from linkcable.games.pokemon.gen2.controls.waits import GearStage
from linkcable.games.pokemon.ports import Refused

CLOCK, MAP, PHONE, RADIO = "CLOCK", "MAP", "PHONE", "RADIO"

_OWNED = 0x80
_CARD_BITS = {CLOCK: _OWNED, MAP: 0x01, PHONE: 0x04, RADIO: 0x02}
_CARDS: dict[int, str] = {
    GearStage.JOHTO_MAP: MAP,
    GearStage.KANTO_MAP: MAP,
    GearStage.PHONE: PHONE,
    GearStage.RADIO: RADIO,
}
_MOST_CONTACTS, _KNOB_STEPS = 10, 41
_STATION_ROW, _LINE_FRAMES, _LINES = 9, 55, 24
_ACTIONS_LEFT, _ACTION_ROWS = 11, (6, 8, 10)


class Gear:
    def __init__(self, pad: Gen2Pad) -> None:
        self._pad, self._memory, self._ram, self._byte = pad, pad.memory, pad.memory.ram, pad.memory.byte

    @property
    def cards(self) -> list[str]:
        """None without a Pokégear."""
        bits = self._byte(self._ram.gear_cards)
        return [card for card, bit in _CARD_BITS.items() if bits & bit and bits & _OWNED]

    @property
    def contacts(self) -> list[str]:
        listed = self._memory.read(self._ram.contacts, _MOST_CONTACTS).partition(b"\0")[0]
        return list(map(self._memory.tables.contact_name, listed))

    @property
    def frequencies(self) -> dict[str, int]:
        """Those on which something can be sent, each with the place of the tuning knob."""
        tables = self._memory.tables
        return {f"{(knob + 2) / 4:.1f}": knob for knob, _, _ in tables.rows(tables.rom.radio_channels, 3)}

    @property
    def _card(self) -> str:
        return _CARDS.get(self._byte(self._ram.screen_stage), CLOCK)

    @property
    def _contact(self) -> int:
        return self._byte(self._ram.contact_row) + self._byte(self._ram.contact_scroll)

    def menu(self) -> StyledMenu:
        cards, card = self.cards, self._card
        entries = {PHONE: self.contacts, RADIO: list(self.frequencies)}.get(card, [])
        return StyledMenu((*cards, *entries), cards.index(card) if card in cards else 0, style=Style.GEAR)

    def contact_menu(self) -> StyledMenu:
        screen = self._pad.screen
        shown = (screen.letters(screen.row(y)[_ACTIONS_LEFT:]) for y in _ACTION_ROWS)
        labels = ("CALL", "DELETE", "CANCEL") if "DELETE" in shown else ("CALL", "CANCEL")
        return StyledMenu(labels, self._byte(self._ram.contact_action))

    def select(self, index: int) -> None:
        cards = self.cards
        if index < len(cards):
            self._move(lambda: cards.index(self._card), index, Button.RIGHT, Button.LEFT)
        elif self._card == PHONE:
            self._move(lambda: self._contact, index - len(cards), Button.DOWN, Button.UP)
            self._pad.tap(Button.A)
        else:
            knob = list(self.frequencies.values())[index - len(cards)]
            with self._pad.transcript.muted():
                self._move(lambda: self._byte(self._ram.radio_knob), knob, Button.UP, Button.DOWN)
                self._listen()

    def _move(self, now: Callable[[], int], goal: int, more: Button, less: Button) -> None:
        for _ in range(_KNOB_STEPS + 1):
            if now() == goal:
                return
            self._pad.tap(more if goal > now() else less)
        raise Refused

    def _listen(self) -> None:
        """A programme scrolls by itself and never ends, so take down its first lines."""
        pad, heard = self._pad, list[str]()
        if not self._byte(self._ram.radio_station):
            pad.transcript.add("(No station)")
            return
        for _ in range(_LINES):
            pad.rest(_LINE_FRAMES)
            shown = [line for line in pad.screen.message() or () if line]
            if heard and shown and shown[-1].startswith(heard[-1]):
                heard.pop()  # A line may be printed in two parts.
            heard += shown[-1:] if heard else shown
        pad.wait()
        station = pad.screen.letters(pad.screen.row(_STATION_ROW))
        pad.transcript.add(reduce(self._memory.tables.hyphens.join, heard, f"(On the radio: {station})"))
