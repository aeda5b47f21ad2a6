"""Tagging a message by a generation's patterns."""

import re
from collections.abc import Mapping

from linkcable.games.pokemon.prompts import Message, Tag

_LONGEST_COMMENTARY = 59  # A longer message with such words is somebody's speech.
_ONLY_IN_BATTLE = Tag.BLOW_BY_BLOW | Tag.BATTLE_BEGINS | Tag.MOVE_USED
_INTRODUCTION = re.compile(r"^([^ :]{1,10}): |(?:I'm|I am|[Mm]y name is|[Cc]all me) ([A-Z]{3,10})(?:[.!,]| of | the )")


def tag_by(patterns: Mapping[Tag, re.Pattern[str]], text: str, in_battle: bool) -> Message:
    tags = Tag.IN_BATTLE if in_battle else Tag.NONE
    for tag, pattern in patterns.items():
        if pattern.search(text):
            tags |= tag
    if not in_battle:
        introduction = _INTRODUCTION.search(text)
        return Message(text, tags & ~_ONLY_IN_BATTLE, introduction[1] or introduction[2] if introduction else "")
    return Message(text, tags & ~Tag.BLOW_BY_BLOW if len(text) > _LONGEST_COMMENTARY else tags)
