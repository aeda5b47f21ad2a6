"""The bridge script's command parser, run in Lua 5.4 against a stand-in for mGBA."""

import re
from importlib.resources import files
from pathlib import Path

from lupa.lua54 import LuaRuntime

from linkcable.console.desktop.replies import ReplyParser

SOURCE = (files("linkcable.console.desktop") / "linkcable.lua").read_bytes()
PIECE_BYTES = 5


class Bridge:
    def __init__(self, on_line=None):
        """After each conversation, `on_line(number, times)` is told of every line of the script that ran."""
        stand_in = Path(__file__).with_name("mgba.lua").read_bytes()
        self._converse = LuaRuntime(encoding=None).execute(stand_in, SOURCE, on_line)

    def replies(self, data, piece_bytes):
        sent, keys, closed = self._converse(data, piece_bytes)
        assert closed and keys == 0
        return ReplyParser().feed(sent)

    def check(self, data):
        """Split or joined, each command gets the same one reply, until a long hold or a web request ends the talk."""
        both = [self.replies(data, piece_bytes) for piece_bytes in (len(data) + 1, PIECE_BYTES)]
        fewer, more = sorted(both, key=len)
        assert more[: len(fewer)] == fewer
        assert len(more) <= data.count(b"|")
        if not re.search(rb"[0-9/]", data):
            assert len(fewer) == data.count(b"|")
