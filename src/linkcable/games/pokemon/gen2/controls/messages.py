"""What each of the English games' messages tells of."""

import re

from linkcable.games.pokemon.gameboy.messages import tag_by
from linkcable.games.pokemon.prompts import Message, Tag

_COMMENTARY = (
    r"^Go! |^Do it! |^Go for it, |Get'm, | used |ritical hit|effective|missed!| gained |fell!|rose!|went (way )?up!"
    r"|^Hit \d|fast asleep|is confused|hurt by|fully paralyzed|t failed!|nothing happened|n't affect|flinched"
    r"|dug a hole|flew up|with recoil|Sucked health|hurt itself|^Enemy .* fainted|sent out|wants to battle"
    r"|appeared!|evaded the|^Enemy .*(hurt|unaffected|pumped|poisoned|paralyzed|asleep|burned|frozen|confused)"
    r"|[Cc]ome back!|regained health|woke up!|confused no more|sunlight|must recharge|RAGE is building|anymore!"
    r"|continues to fall|SANDSTORM (hits|rages)|LEECH SEED saps|is in love|infatuation|^Magnitude|released from"
)
_PATTERNS = {
    Tag.BLOW_BY_BLOW: re.compile(_COMMENTARY),
    Tag.BATTLE_BEGINS: re.compile(r"(appeared|wants to battle|^The hooked .* attacked|fell out of the tree)!$"),
    Tag.MOVE_USED: re.compile(r" used "),
    Tag.FOE_FAINTED: re.compile(r"^Enemy .{1,10} fainted!$"),
    Tag.OWN_FAINTED: re.compile(r"^(?!Enemy ).{1,10} fainted!$"),
    Tag.BLACKED_OUT: re.compile(r"whited out!$"),
    Tag.GROWTH: re.compile(r" grew | learn|evolv|picked up"),
    Tag.LEVEL_UP: re.compile(r" grew to level"),
    Tag.NO_BITE: re.compile(r"even a nibble"),
}


def tagged(text: str, in_battle: bool) -> Message:
    return tag_by(_PATTERNS, text, in_battle)
