"""Whether a cartridge has its code where the symbol tables say."""

from linkcable.console.cartridge import Cartridge
from linkcable.console.gba_memory import ROM_START
from linkcable.games.pokemon.gen3.cartridge.symbols import revision_of, symbols_of
from linkcable.games.pokemon.gen3.layout import gen3_layout

_USES = {
    "SetMainCallback2": "gMain",
    "RunTasks": "gTasks",
    "CalculatePlayerPartyCount": "gPlayerParty",
    "GetBattlerSide": "gBattlerPositions",
    "Menu_GetCursorPos": "sMenu@menu",
    "GetSpeciesName": "gSpeciesNames",
    "ItemId_GetPrice": "gItems",
    "Overworld_GetMapHeaderByGroupAndId": "gMapGroups",
    "GetTrainerEncounterMusicId": "gTrainers",
}
"""Short functions from all over the game, each with a variable or table whose address stands in its code."""
_FUNCTION_BYTES = 128


def objection(cartridge: Cartridge) -> str | None:
    """A randomizer changes what the tables hold, and passes. A hack that was built anew moves them."""
    revision = revision_of(cartridge)
    if not revision:
        return "only the English Emerald, and the English FireRed and LeafGreen 1.0 and 1.1, are known."
    symbols = symbols_of(revision)
    for function, used in _USES.items():
        start = symbols[function] - ROM_START
        if symbols[used].to_bytes(4, "little") not in cartridge.data[start : start + _FUNCTION_BYTES]:
            return "its code or its tables are not where the original has them, so this is a hack or a bad dump."
    return None if gen3_layout(cartridge) else "its font is not where the original has it, so this is a hack."
