"""Reads the game's event scripts, for what a map will look like, what a clerk sells, and which tiles are gates."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cache
from operator import eq, ge, gt, le, lt, ne
from typing import Any, NamedTuple

from linkcable.games.overworld.area import Cell, Spot
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps.atlas import MapData

TRAINER_FLAGS = 0x500
_SHARED_LENGTHS = (
    "000044551122001525552844444225558444424022224002020320211777277777404444244222268242424644030000222623040000002455"
    "0444014e24231333333544423000025553232122142322048020125482440447022250444554452221703"
)
_LENGTHS = {True: _SHARED_LENGTHS + "00000022007320207000413347350", False: _SHARED_LENGTHS + "140005220273450"}
"""A digit for each command: the bytes of its arguments. By whether the game is Emerald."""
_BATTLE_POINTERS = (2, 3, 3, 1, 3, 2, 4, 3, 4, 2, 2, 2, 2)
_CONDITIONS = (lt, eq, gt, le, ge, ne)
_ON_ENTERING = (3, 1, 5, 6)  # In this order: on the transition, on loading, on resuming, and before a dive.
_VARIABLES, _TEMPORARY_VARIABLES, _TEMPORARY_FLAGS = range(0x4000, 0x4100), 0x10, 0x20
_RESULT, _GENDER = 0x800D, 8
_MAX_COMMANDS = 2000


class Op(IntEnum):
    END = 0x02
    RETURN = 0x03
    CALL = 0x04
    GOTO = 0x05
    GOTO_IF = 0x06
    CALL_IF = 0x07
    SET = 0x16
    ADD = 0x17
    COPY = 0x19
    COMPARE = 0x21
    COMPARE_VARIABLES = 0x22
    ASK_THE_GAME = 0x26
    SET_FLAG = 0x29
    CLEAR_FLAG = 0x2A
    CHECK_FLAG = 0x2B
    WARP_BY_DOOR = 0x3B
    FALL = 0x3C
    POINT_DOOR = 0x3F
    POINT_DIVE = 0x40
    POINT_HOLES = 0x41
    BATTLE = 0x5C
    CHECK_TRAINER = 0x60
    PLACE_OBJECT = 0x63
    MART = 0x86
    CHECK_GENDER = 0xA0
    SET_TILE = 0xA2
    SET_LAYOUT = 0xA7
    ADD_COINS = 0xB4
    MOVE_STATUES = 0xD3
    WARP_BY_PAD = 0xD7


class Command(NamedTuple):
    op: int
    arguments: bytes

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.arguments)

    @property
    def target(self) -> int:
        """Of a jump or a call."""
        return int.from_bytes(self.arguments[-4:], "little")

    @property
    def spot(self) -> Spot:
        """Of a warp. Those of holes give only the map."""
        group, number, x, y = struct.unpack("<BBxHH", self.arguments.ljust(7, b"\0"))
        return Spot(group << 8 | number, x, y)


@dataclass
class Story:
    """The flags and variables that a script sees, with its own changes. Nothing is written to the game."""

    bus: Bus
    flags: int
    is_entering: bool = False
    variables: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.is_entering:
            self.flags &= -1 << _TEMPORARY_FLAGS
            self.variables = dict.fromkeys(_VARIABLES[:_TEMPORARY_VARIABLES], 0)

    def flag(self, number: int) -> bool:
        return bool(number and self.flags >> number & 1)

    def value(self, number: int) -> int:
        """Of a variable. A smaller number stands for itself."""
        if number in self.variables or number > _VARIABLES[-1]:
            return self.variables.get(number, 0)
        return self.bus.variable(number) if number in _VARIABLES else number


@dataclass
class Arrival:
    """What a map's own scripts do to it when it is entered."""

    story: Story
    layout: int
    tiles: list[tuple[int, int, int, bool]] = field(default_factory=list)
    places: dict[int, Cell] = field(default_factory=dict)
    """Of the objects that are moved."""
    dive: Spot | None = None


class Scripts:
    def __init__(self, bus: Bus) -> None:
        self._bus, self._lengths = bus, [int(digit, 16) for digit in _LENGTHS[bus.is_emerald]]
        self._command = cache(self._read)
        self.all_of = cache(self._all_of)

    def _read(self, address: int) -> Command:
        data = self._bus.rom_bytes(address, 24) if address >> 25 == 4 else b""
        if len(data) < 24 or data[0] >= len(self._lengths):
            return Command(Op.END, b"")
        is_battle = data[0] == Op.BATTLE and data[1] < len(_BATTLE_POINTERS)
        length = 5 + 4 * _BATTLE_POINTERS[data[1]] if is_battle else self._lengths[data[0]]
        return Command(data[0], data[1 : 1 + length])

    def _all_of(self, script: int) -> tuple[Command, ...]:
        """Every command that the script may come to."""
        seen: dict[int, Command] = {}
        starts = [script]
        for address in starts:
            while address not in seen and len(seen) < _MAX_COMMANDS:
                command = seen[address] = self._command(address)
                goes_on = command.op == Op.BATTLE and command.arguments[0] in (1, 2, 6, 8)
                if goes_on or command.op in (Op.CALL, Op.GOTO, Op.GOTO_IF, Op.CALL_IF):
                    starts.append(command.target)
                if command.op in (Op.END, Op.RETURN, Op.GOTO):
                    break
                address += 1 + len(command.arguments)
        return tuple(seen.values())

    def find(self, script: int, *ops: Op) -> list[Command]:
        return [command for command in self.all_of(script) if command.op in ops]

    def of_map(self, data: MapData) -> list[int]:
        """The scripts of a map and of all that is on it."""
        scripts = [event.script for events in (data.objects, data.signs, data.triggers) for event in events]
        for when, address in data.scripts:
            if when in _ON_ENTERING:
                scripts.append(address)
            while when in (2, 4) and (row := struct.unpack("<H2xI", self._bus.rom_bytes(address, 8)))[0]:
                scripts.append(row[1])
                address += 8
        return scripts

    def follow(self, script: int, story: Story) -> Iterator[Command]:
        """The commands that would run now. Whatever only the running game could answer counts as 0."""
        address, returns, compared = script, [], (0, 0)
        for _ in range(_MAX_COMMANDS):
            op, arguments = command = self._command(address)
            address += 1 + len(arguments)
            first, second = struct.unpack("<HH", arguments[:4].ljust(4, b"\0"))
            if op in (Op.GOTO_IF, Op.CALL_IF) and not _CONDITIONS[arguments[0] % len(_CONDITIONS)](*compared):
                continue
            if op in (Op.CALL, Op.GOTO, Op.GOTO_IF, Op.CALL_IF):
                returns += [address] if op in (Op.CALL, Op.CALL_IF) else []
                address = command.target
            elif op == Op.RETURN and returns:
                address = returns.pop()
            elif op in (Op.END, Op.RETURN):
                return
            elif op in (Op.COMPARE, Op.COMPARE_VARIABLES):
                compared = story.value(first), second if op == Op.COMPARE else story.value(second)
            elif op in (Op.CHECK_FLAG, Op.CHECK_TRAINER):
                compared = story.flag(first if op == Op.CHECK_FLAG else TRAINER_FLAGS + first), 1
            else:
                self._change(story, op, first, second)
                yield command

    def _change(self, story: Story, op: int, first: int, second: int) -> None:
        match op:
            case Op.SET:
                story.variables[first] = second
            case Op.ADD:
                story.variables[first] = story.value(first) + second
            case Op.COPY:
                story.variables[first] = story.value(second)
            case Op.ASK_THE_GAME:
                story.variables[first] = 0
            case Op.CHECK_GENDER:
                story.variables[_RESULT] = self._bus.u8(self._bus.player_block + _GENDER)
            case Op.SET_FLAG:
                story.flags |= 1 << first
            case Op.CLEAR_FLAG:
                story.flags &= ~(1 << first)

    def arrival(self, data: MapData) -> Arrival:
        story = Story(self._bus, self._bus.flags, is_entering=True)
        arrival, scripts = Arrival(story, data.layout), dict(data.scripts)
        for command in (one for when in _ON_ENTERING if when in scripts for one in self.follow(scripts[when], story)):
            if command.op == Op.SET_LAYOUT:
                arrival.layout = story.value(*command.unpack("H"))
            elif command.op == Op.SET_TILE:
                x, y, metatile, solid = map(story.value, command.unpack("4H"))
                arrival.tiles.append((x, y, metatile, bool(solid)))
            elif command.op == Op.PLACE_OBJECT:
                number, x, y = map(story.value, command.unpack("3H"))
                arrival.places[number] = x, y
            elif command.op == Op.POINT_DIVE:
                arrival.dive = command.spot
        return arrival
