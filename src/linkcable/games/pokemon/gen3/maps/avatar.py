"""The player and the other objects that are in motion on the map, as memory has them now."""

import struct
from enum import IntFlag
from typing import NamedTuple

from linkcable.console.buttons import Button
from linkcable.console.directions import Direction
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps.atlas import FACINGS
from linkcable.games.pokemon.gen3.maps.behaviours import DOWNHILL

MARGIN = 7
"""The tiles that memory keeps round a map. The objects' coordinates count them."""
_OBJECT = struct.Struct("<BB3xBBxBHB4xhh4xB5xB5x")
_OBJECT_COUNT = 16
_ACTIVE, _HELD, _HELD_IS_OVER, _INVISIBLE = 0x01, 0x40, 0x80, 0x20


class Gait(IntFlag):
    ON_FOOT = 0x01
    MACH_BIKE = 0x02
    """Also FireRed's bicycle."""
    ACRO_BIKE = 0x04
    SURFING = 0x08
    DIVING = 0x10
    CARRIED = 0x40
    RUNNING = 0x80


class Sprite(NamedTuple):
    state: int
    display: int
    look: int
    movement: int
    number: int
    map: int
    levels: int
    x: int
    y: int
    directions: int
    behaviour: int

    @property
    def is_invisible(self) -> bool:
        return bool(self.display & _INVISIBLE)

    @property
    def level(self) -> int:
        return self.levels & 0xF

    @property
    def facing(self) -> Direction:
        return FACINGS.get(self.directions & 0xF, Direction.DOWN)

    @property
    def is_moving(self) -> bool:
        return self.state & (_HELD | _HELD_IS_OVER) == _HELD


class Avatar:
    def __init__(self, bus: Bus) -> None:
        self._bus, self._avatar, self._objects = bus, bus.symbols["gPlayerAvatar"], bus.symbols["gObjectEvents"]

    @property
    def gait(self) -> Gait:
        return Gait(self._bus.u8(self._avatar))

    @property
    def sprite(self) -> Sprite:
        index = self._bus.u8(self._avatar + 5) % _OBJECT_COUNT
        return Sprite._make(_OBJECT.unpack(self._bus.read(self._objects + _OBJECT.size * index, _OBJECT.size)))

    @property
    def others(self) -> list[Sprite]:
        """Only those near the screen exist. The player's number is 255."""
        rows = _OBJECT.iter_unpack(self._bus.read(self._objects, _OBJECT.size * _OBJECT_COUNT))
        return [Sprite._make(row) for row in rows if row[0] & _ACTIVE]

    @property
    def is_still(self) -> bool:
        """False from a step's first frame until the game has seen what the step sets off, and while it carries on."""
        gait, running, between_tiles = self._bus.unpack("BxBB", self._avatar)
        return not (running or between_tiles or gait & Gait.CARRIED or self.sprite.is_moving)

    @property
    def acro_state(self) -> int:
        return self._bus.u8(self._avatar + 8)

    @property
    def resting_buttons(self) -> Button:
        """B brakes on FireRed's Cycling Road."""
        rolls = not self._bus.is_emerald and self.gait & Gait.MACH_BIKE and self.sprite.behaviour in DOWNHILL
        return Button.B if rolls else Button.NONE
