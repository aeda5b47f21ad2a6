"""Whether a cartridge, or a save, really is laid out as the profile expects."""

from linkcable.console.cartridge import Cartridge
from linkcable.games.pokemon.gen2.cartridge.tables import SPECIES_COUNT, Tables

_CALL, _RETURN, _PUSH_DE, _PUSH_HL, _LOAD_BC, _LOAD_HL = 0xCD, 0xC9, 0xD5, 0xE5, 0x01, 0x21
_SAVED_GAME = 0x2009
_END_AND_CHECKSUM = {True: (0x2B83, 0x2D0D), False: (0x2D69, 0x2D69)}
"""Of the saved game, by whether it is Crystal's."""


def objection(cartridge: Cartridge) -> str | None:
    """Randomizers change tables and pass; other languages and rewritten games move code and don't."""
    tables = Tables(cartridge)
    rom = tables.rom
    expected = [
        (rom.message_starts, _LOAD_BC),
        (rom.text_ends, _RETURN),
        (rom.page_is_wiped, _LOAD_HL),
        (rom.line_scrolls, _PUSH_DE),
        (rom.command_scrolls, _PUSH_HL),
        *((loop.start.plus(-3), _CALL) for loop in (rom.list_loop, rom.name_loop, rom.gear_loop)),
    ]
    code_fits = all(tables.read(site, 1) == bytes([opcode]) for site, opcode in expected)
    if code_fits and tables.species_name(SPECIES_COUNT).isalpha():
        return None
    return f"its code or tables are not where the English Pokémon {tables.edition} has them"


def save_objection(battery: bytes, edition: str | None) -> str | None:
    end, checksum = _END_AND_CHECKSUM[edition == "Crystal"]
    total = sum(battery[_SAVED_GAME:end])
    if total and total % 0x10000 == int.from_bytes(battery[checksum : checksum + 2], "little"):
        return None
    return f"it holds no saved game that the English {edition} can load"
