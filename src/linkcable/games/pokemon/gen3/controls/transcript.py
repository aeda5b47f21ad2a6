"""Every message that the game prints, once, and only as far as it has been shown."""

import re
import struct
from dataclasses import dataclass
from typing import NamedTuple

from linkcable.console.gba_memory import ROM_START
from linkcable.games.pokemon.gen3.controls.messages import tagged
from linkcable.games.pokemon.gen3.memory import Gen3Memory
from linkcable.games.pokemon.gen3.text import END, plain, up_to_end
from linkcable.games.pokemon.prompts import Message, Tag

_PRINTER = struct.Struct("<I23x?BB6x")
_PRINTER_COUNT = 32
_WAITS_FOR_A_PRESS = (1, 2, 3)
_SCROLLS_BY_ITSELF = 4
_BUFFERS = {"gStringVar4": 1000, "gDisplayedStringBattle": 300}
_LONGEST_TEXT = 2000
_MOST_CONTROL_BYTES = 12
_STOP = re.compile(rb"[\xfa-\xfc]|$")


class Printing(NamedTuple):
    wants_a_press: bool = False
    frames_left: int = 0
    """Until the text next stops; 0 when nothing is being printed."""


@dataclass
class _Text:
    """A string that one of the game's printers works through."""

    start: int
    data: bytes
    setting: Tag
    is_decided: bool
    shown: int = 0
    taken: int = 0

    @property
    def end(self) -> int:
        """Where the printer points once it has finished."""
        return self.start + len(self.data) + 1


class Transcript:
    """Follows the printers from look to look. A printer keeps pointing at a string's end, so none is missed."""

    def __init__(self, memory: Gen3Memory) -> None:
        self._memory, self._bus = memory, memory.bus
        symbols = self._bus.symbols
        self._printers = symbols.first("gTextPrinters", "sTextPrinters")
        self._buffers = [range(symbols[name], symbols[name] + size) for name, size in _BUFFERS.items()]
        self._dial_tones = symbols["sText_PokenavCallEllipsis"], symbols["sText_CallingDots"]
        self.started = 0
        """How many messages the game has begun."""
        self.last = ""
        """The latest of them, whole."""
        self._texts: dict[int, _Text] = {}
        self._due: list[_Text | Message] = []
        self._table, self._printing, self._in_battle = b"", Printing(), False
        self.forget()

    def forget(self) -> None:
        """What is on the screen now counts as told."""
        self._texts, self._table, self._in_battle = {}, b"", self._bus.in_battle
        self.look(_LONGEST_TEXT)
        self.take()
        self._memory.battles.forget()

    def look(self, frames: int) -> Printing:
        """Catch up with the frames that have run since the last look."""
        table, before = self._bus.read(self._printers, _PRINTER.size * _PRINTER_COUNT), self._table
        self._in_battle = self._in_battle and self._bus.in_battle
        if table == before:
            return self._printing
        self._table, self._printing = table, Printing()
        for number, (pointer, is_active, state, delay) in enumerate(_PRINTER.iter_unpack(table)):
            if not pointer:
                continue
            place = slice(number * _PRINTER.size, (number + 1) * _PRINTER.size)
            if table[place] != before[place]:
                was = _PRINTER.unpack(before[place])[0] if before else 0
                self._follow(number, pointer, is_active, was, frames)
            if is_active and (text := self._texts.get(number)) and not self._printing.wants_a_press:
                self._printing = self._progress(text, state, delay)
        return self._printing

    def _progress(self, text: _Text, state: int, delay: int) -> Printing:
        if state in _WAITS_FOR_A_PRESS and not self._bus.u8(self._bus.symbols["gTextFlags"]) & _SCROLLS_BY_ITSELF:
            return Printing(wants_a_press=True)
        stop = _STOP.search(text.data, text.shown)
        return Printing(frames_left=1 + (stop.start() - text.shown if stop else 0) * (delay + 1))

    def _follow(self, number: int, pointer: int, is_active: bool, was: int, frames: int) -> None:
        text = self._texts.get(number)
        if not is_active and pointer == was:
            if text and not text.shown:
                # A frame ended just after the printer had read one string's end, so it seemed to begin the next.
                text.data = b""
            self._finish(number)
            return
        if text and was <= pointer <= text.end and text.shown <= len(text.data):
            is_unchanged = self._bus.read(text.start, len(text.data) + 1) == text.data + bytes([END])
            if is_unchanged or (pointer == text.end and not is_active):
                text.shown = pointer - text.start
                return
        self._finish(number)
        self._begin(number, pointer, is_active, frames)

    def _finish(self, number: int) -> None:
        if text := self._texts.pop(number, None):
            text.shown = len(text.data)

    def finish_all(self) -> None:
        """A scene may close its box a few letters early, and leave the printer standing there."""
        for number in list(self._texts):
            self._finish(number)
        self._printing = Printing()

    def _begin(self, number: int, pointer: int, is_active: bool, frames: int) -> None:
        bus, last_read = self._bus, pointer if is_active else pointer - 1
        start = next((buffer.start for buffer in self._buffers if last_read in buffer), None)
        reach = min(frames + _MOST_CONTROL_BYTES, _LONGEST_TEXT)
        start = start or self._start_as_ordered(number, last_read, reach) or self._start_of(last_read, reach)
        in_battle = bus.in_battle
        setting = Tag.IN_BATTLE | (Tag.NONE if self._in_battle else Tag.BATTLE_BEGINS) if in_battle else Tag.NONE
        data = up_to_end(bus.read(start, _LONGEST_TEXT))
        text = self._texts[number] = _Text(start, data, setting, bool(self._memory.battles.outcome), pointer - start)
        words = plain(data)
        if not words or self._memory.in_recap or start in self._dial_tones:
            return
        self._due.append(text)
        self.started, self.last, self._in_battle = self.started + 1, words, in_battle
        if in_battle:
            self._memory.battles.hear(words)

    def _start_as_ordered(self, number: int, address: int, reach: int) -> int | None:
        """The game keeps its latest order to print, until any other text is drawn."""
        start, window = self._bus.unpack("IB", self._bus.symbols.first("gTempTextPrinter", "sTempTextPrinter"))
        fits = window == number and 0 <= address - start <= reach and END not in self._bus.read(start, address - start)
        return start if fits else None

    def _start_of(self, address: int, reach: int) -> int:
        """Most strings follow the end of another. Some follow other data, so look for the game's own pointer."""
        _, end, before = self._bus.read(address - reach, reach).rpartition(bytes([END]))
        start = address - len(before)
        if address < ROM_START:
            return start
        places = range(start, address + 1)
        return next((at for at in places if at.to_bytes(4, "little") in self._bus.rom), start if end else address)

    def add(self, words: str) -> None:
        """Take down text that appeared all at once, unless it is the end of the last message."""
        if words and not _squeezed(self.last).endswith(_squeezed(words)):
            self._due.append(tagged(words, Tag.IN_BATTLE if self._bus.in_battle else Tag.NONE, True))
            self.started, self.last = self.started + 1, words

    def drop_question(self, shown: str) -> None:
        """Leave out the last message if it is still on the screen, as the question of a menu that a chore answers."""
        if shown and self._due and _squeezed(self.last).endswith(_squeezed(shown)):
            self._due.pop()

    def take(self) -> list[Message]:
        messages = [one if isinstance(one, Message) else _news(one) for one in self._due]
        self._due = [one for one in self._due if isinstance(one, _Text) and one.shown < len(one.data)]
        return [message for message in messages if message.text]


def _news(text: _Text) -> Message:
    """What has been shown of a text since it was last taken."""
    words = plain(text.data[text.taken : text.shown])
    setting = text.setting & ~Tag.BATTLE_BEGINS if text.taken else text.setting
    text.taken = text.shown if words else text.taken
    return tagged(words, setting, text.is_decided)


def _squeezed(words: str) -> str:
    """Without what reading from pixels may lose or confuse."""
    return re.sub(r"[^A-NP-Za-z1-9]", "", words)
