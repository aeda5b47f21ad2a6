"""Whether a battery save is one of Emerald, or of FireRed and LeafGreen, which share theirs."""

import struct

_SECTOR_BYTES = 0x1000
_FOOTER = struct.Struct("<HHII")
"""A sector's section, checksum, signature and count of saves."""
_SIGNATURE = 0x08012025
_GAME_CODE = slice(0xAC, 0xB0)
_FIRE_RED_CODE = (1).to_bytes(4, "little")
_ONLY_IN_EMERALD = slice(0x890, 0xF2C)
"""The end of the first section, which is shorter in Ruby and Sapphire."""


def save_objection(battery: bytes, *, is_emerald: bool) -> str | None:
    starts = range(0, len(battery) - _SECTOR_BYTES + 1, _SECTOR_BYTES)
    sectors = (battery[start : start + _SECTOR_BYTES] for start in starts)
    footers = ((_FOOTER.unpack(sector[-_FOOTER.size :]), sector) for sector in sectors)
    first_sections = {count: sector for (part, _, sign, count), sector in footers if (part, sign) == (0, _SIGNATURE)}
    if not first_sections:
        return f"it holds no saved game that {'Emerald' if is_emerald else 'this game'} can load"
    newest = first_sections[max(first_sections)]
    if newest[_GAME_CODE] == _FIRE_RED_CODE:
        return "it is a save of FireRed or LeafGreen" if is_emerald else None
    if not any(newest[_ONLY_IN_EMERALD]):
        return "it is a save of Ruby or Sapphire"
    return None if is_emerald else "it is a save of Emerald"
