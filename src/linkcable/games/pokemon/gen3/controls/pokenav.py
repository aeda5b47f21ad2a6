"""The menus of Emerald's PokéNav."""

from linkcable.games.pokemon.gen3.memory import Gen3Memory
from linkcable.games.pokemon.prompts import Menu

_MAIN_MENUS = (
    ("HOENN MAP", "CONDITION", "SWITCH OFF"),
    ("HOENN MAP", "CONDITION", "MATCH CALL", "SWITCH OFF"),
    ("HOENN MAP", "CONDITION", "MATCH CALL", "RIBBONS", "SWITCH OFF"),
    ("PARTY PKMN", "SEARCH", "CANCEL"),
    ("COOL", "BEAUTY", "CUTE", "SMART", "TOUGH", "CANCEL"),
)
_MENU_SCREENS, _MATCH_CALL = range(6), 11
_MENU_PART, _CALLS_PART, _LIST_PART = 1, 5, 17
_LIST_STATE, _CONTACTS = 0x888, 0x1C
_MUST_CALL = 1
_TRAINER, _WALLY, _LEADER = 1, 2, 5
_REMATCH_BYTES = 16


def is_calling(memory: Gen3Memory) -> bool:
    """Whether a call has been read to its end, and waits to be hung up."""
    return _screen(memory) == _MATCH_CALL and _handler(memory) == "CB2_HandleCallInput"


def lesson(memory: Gen3Memory, labels: tuple[str, ...], *, is_open: bool) -> str:
    """The answers that are left of the first call, which the game makes the player place."""
    bus = memory.bus
    if is_open:
        if bus.u16(bus.pointer("gPokenavResources") + 8) != _MUST_CALL or "CALL" in labels:
            return ""
        return f"{'MATCH CALL, ' if 'MATCH CALL' in labels else ''}{_contact(memory, True, 0)}, CALL, CLOSE"
    is_staged = "POKéNAV" in labels and any(task.name == "Task_HandleMultichoiceInput" for task in bus.tasks)
    return f"POKéNAV, MATCH CALL, {_contact(memory, True, 0)}, CALL, CLOSE" if is_staged else ""


def read_menu(memory: Gen3Memory) -> Menu | None:
    """None on the map and the other screens that are no menu."""
    bus, screen = memory.bus, _screen(memory)
    cancels = bus.u16(bus.pointer("gPokenavResources") + 8) != _MUST_CALL
    if screen in _MENU_SCREENS:
        kind, cursor = bus.unpack("HH", _part(memory, _MENU_PART))
        return Menu(_MAIN_MENUS[kind % len(_MAIN_MENUS)], cursor, cancels=cancels)
    handler, calls = _handler(memory) if screen == _MATCH_CALL else "", _part(memory, _CALLS_PART)
    if handler == "CB2_HandleMatchCallOptionsInput":
        cursor, last = bus.unpack("HH", calls)
        return Menu(("CALL", "CHECK", "CANCEL") if last == 2 else ("CALL", "CANCEL"), cursor)
    if handler != "CB2_HandleMatchCallInput":
        return None
    top, count, row = bus.unpack("HH2xH", _part(memory, _LIST_PART) + _LIST_STATE)
    contacts = (bus.unpack("?xH", calls + _CONTACTS + 4 * index) for index in range(count))
    return Menu(tuple(_contact(memory, *contact) for contact in contacts), top + row, cancels=cancels)


def _screen(memory: Gen3Memory) -> int:
    return memory.bus.u32(memory.bus.pointer("gPokenavResources") + 4)


def _part(memory: Gen3Memory, number: int) -> int:
    return memory.bus.u32(memory.bus.pointer("gPokenavResources") + 16 + 4 * number)


def _handler(memory: Gen3Memory) -> str:
    return memory.bus.symbols.name_of(memory.bus.u32(_part(memory, _CALLS_PART) + 0x18))


def _contact(memory: Gen3Memory, is_in_the_story: bool, number: int) -> str:
    """A trainer goes by their rematch, and a person of the story by a record whose layout depends on its kind."""
    bus, tables = memory.bus, memory.tables
    if is_in_the_story:
        record = bus.u32(bus.symbols["sMatchCallHeaders"] + 4 * number)
        kind, number = bus.unpack("B3xH", record)
        name = 0 if kind == _WALLY else bus.u32(record + (12 if kind in (_TRAINER, _LEADER) else 8))
        if name:
            return tables.text_at(name)
    return tables.trainer(bus.u16(bus.symbols["gRematchTable"] + _REMATCH_BYTES * number))[1]
