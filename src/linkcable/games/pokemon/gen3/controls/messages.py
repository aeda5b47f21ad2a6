"""What each of the English games' messages tells of."""

import re

from linkcable.games.pokemon.prompts import Message, Tag

_WORTH_KEEPING = re.compile(
    r" grew to | learn|evolv|\$\d|^(?!Foe |Wild ).{1,10} fainted|whited out|out of usable|caught!|^OAK: |POKéDEX"
    r"|forgot|Poof|stole|knocked off|fled|(?i:can't escape)"
    r"|^(?!Foe |Wild ).{1,10}'s \w+ BERRY|^(?!Foe |Wild ).* (poisoned|burned|frozen solid|fell asleep)"
)
"""All else that is said while a battle is undecided is running commentary."""
_ROUTINE = re.compile(r"^Player defeated | is about to use ")
_LONGEST_COMMENTARY = 90
_PATTERNS = {
    Tag.MOVE_USED: re.compile(r" used "),
    Tag.FOE_FAINTED: re.compile(r"^(Foe|Wild) .{1,10} fainted!$"),
    Tag.OWN_FAINTED: re.compile(r"^(?!Foe |Wild ).{1,10} fainted[!…]$"),
    Tag.BLACKED_OUT: re.compile(r"whited out!$"),
    Tag.GROWTH: re.compile(r" grew | learn|evolv|picked up"),
    Tag.LEVEL_UP: re.compile(r" grew to L"),
    Tag.SAFARI_OVER: re.compile(r"SAFARI G(ame|AME) is over|out of SAFARI BALLS"),
    Tag.NO_BITE: re.compile(r"even a nibble|^It got away"),
}
_INTRODUCTION = re.compile(
    r"^([A-Z][A-Z. ]{1,12}): |(?:I'm|I am|[Mm]y name is|[Cc]all me) ([A-Z]{3,10})(?:[.!,]| of | the )"
)


def tagged(text: str, setting: Tag, is_decided: bool) -> Message:
    """`setting` says whether the message is of a battle, and its first."""
    tags = setting
    for tag, pattern in _PATTERNS.items():
        if pattern.search(text):
            tags |= tag
    if Tag.IN_BATTLE not in tags:
        introduction = _INTRODUCTION.search(text)
        return Message(text, tags & ~Tag.MOVE_USED, introduction[1] or introduction[2] if introduction else "")
    is_kept = is_decided or len(text) > _LONGEST_COMMENTARY or _WORTH_KEEPING.search(text) or text.endswith("?")
    is_kept = is_kept and not _ROUTINE.search(text)
    return Message(text, tags if is_kept else tags | Tag.BLOW_BY_BLOW)
