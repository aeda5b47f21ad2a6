"""What each of the English games' messages tells of."""

import re

from linkcable.games.pokemon.gameboy.messages import tag_by
from linkcable.games.pokemon.prompts import Message, Tag

_COMMENTARY = (
    r"^Go! |^Do it! |Get'm! | used |Critical hit|effective|missed!| gained |fell!|rose!|Hit (the enemy )?\d"
    r"|fast asleep|is confused|hurt by|fully paralyzed|attack continues|can't move|But, it failed|Nothing happened"
    r"|didn't affect|flinched|dug a hole|flew up|with recoil|Sucked health|hurt itself|thrashing|^Enemy .* fainted"
    r"|sent out|wants to fight|appeared!|evaded attack|^Enemy .*(hurt|unaffected|pumped)"
    r"|Come back!|regained health|woke up!|confused no more|sucked|sunlight|charging|must recharge|is unaffected"
)
_PATTERNS = {
    Tag.BLOW_BY_BLOW: re.compile(_COMMENTARY),
    Tag.BATTLE_BEGINS: re.compile(r"(appeared|wants to fight|^The hooked .* attacked)!$"),
    Tag.MOVE_USED: re.compile(r" used "),
    Tag.FOE_FAINTED: re.compile(r"^Enemy .{1,10} fainted!$"),
    Tag.OWN_FAINTED: re.compile(r"^(?!Enemy ).{1,10} fainted!$"),
    Tag.BLACKED_OUT: re.compile(r"blacked out!$"),
    Tag.GROWTH: re.compile(r" grew | learn|evolv|picked up"),
    Tag.LEVEL_UP: re.compile(r" grew to level"),
    Tag.SAFARI_OVER: re.compile(r"SAFARI GAME is over"),
    Tag.NO_BITE: re.compile(r"even a nibble"),
}


def tagged(text: str, in_battle: bool) -> Message:
    return tag_by(_PATTERNS, text, in_battle)
