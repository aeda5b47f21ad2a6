"""Parses assisted mode's replies, and keeps track of what they have said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from linkcable.players.script import Caller, Stuck

_PLACE = re.compile(r"(.+?) (\d+,\d+)")
_MEMBER = re.compile(r"(?:#(\d) )?(.+?) L(\d+) (\d+)/(\d+) ?(\w*)")
_GIFT = re.compile(r"^> .* (found|received|got) [^$]|^> .* put the ", re.MULTILINE)
_POCKET = re.compile(r"^(?:Bag|[^>\n]+ \(\d+/\d+\)): (.*)", re.MULTILINE)
_LEAVE_THE_BAG = ("heal", "fly", "lead", "train", "seek")


@dataclass(frozen=True)
class PartyStatus:
    """One Pokémon of the party, as the status line shows it."""

    name: str
    level: int
    hp: int
    max_hp: int
    status: str


@dataclass(frozen=True)
class ParsedReply:
    """A reply's text, with the parts that the player acts on."""

    text: str
    is_error: bool = False
    earlier_party: Sequence[PartyStatus] = ()
    """A brief status line leaves out the members that are as they were."""

    def __contains__(self, words: str) -> bool:
        return words in self.text

    @cached_property
    def _status(self) -> list[str]:
        return self.text.partition("\n")[0].split(" | ")

    @property
    def place(self) -> str:
        """`Route 2 8,48`, which is also a goal for a walk."""
        found = _PLACE.match(self._status[0])
        return found[0] if found else ""

    @property
    def map(self) -> str:
        return self.place.rpartition(" ")[0]

    @cached_property
    def party(self) -> list[PartyStatus]:
        entries = self._status[1].split(", ") if self.place else []
        party = dict(enumerate(self.earlier_party if entries and entries[-1].endswith(" unchanged") else ()))
        for index, found in enumerate(filter(None, map(_MEMBER.fullmatch, entries))):
            member = PartyStatus(found[2], int(found[3]), int(found[4]), int(found[5]), found[6])
            party[int(found[1]) - 1 if found[1] else index] = member
        return list(party.values())

    @property
    def money(self) -> int:
        return int(self._status[2].lstrip("$"))

    @property
    def hint(self) -> str:
        return self.text.partition("\nhint: ")[2]

    @property
    def events(self) -> list[str]:
        return re.findall(r"^EVENT: (.*)", self.text, re.MULTILINE)

    def find(self, pattern: str) -> str:
        """The first group of the pattern's first match, or an empty string."""
        found = re.search(pattern, self.text, re.MULTILINE)
        return found[1] if found else ""


class TrackedClient:
    """Makes calls, and remembers the last reply, every EVENT and the number of black-outs."""

    def __init__(self, client: Caller) -> None:
        self._client = client
        self.last = ParsedReply("")
        self.events: list[str] = []
        self.blackouts = 0
        self._bag: dict[str, int] | None = None

    def call(self, tool: str, /, *, may_fail: bool = False, **arguments: Any) -> ParsedReply:
        """A refused call raises `Stuck`, unless it `may_fail`."""
        reply = self._client.call(tool, **arguments)
        self.last = ParsedReply(reply.text, reply.is_error, self.last.party)
        self.events += self.last.events
        self.blackouts += sum(event.startswith("blackout") for event in self.last.events)
        if pockets := _POCKET.findall(reply.text):
            entries = (entry.partition(" ×") for listed in pockets for entry in listed.split(", "))
            self._bag = {re.sub(r"^([HT]M\d\d) .*", r"\1", name): int(count or 1) for name, _, count in entries}
        elif tool == "manage" or _GIFT.search(reply.text):
            self._bag = self._bag if arguments.get("action") in _LEAVE_THE_BAG else None
        if reply.is_error and not may_fail:
            raise self.stuck(f"{tool} {arguments} was refused")
        return self.last

    def stuck(self, reason: str) -> Stuck:
        return Stuck(f"{reason}. The last reply:\n{self.last.text}")

    def bag(self) -> dict[str, int]:
        """How many there are of each item. It costs a call if that may have changed since a reply listed them."""
        if self._bag is None:
            self.call("state", section="items")
        return self._bag or {}

    def use_up(self, item: str) -> None:
        """Note that one was used in battle."""
        if self._bag and item in self._bag:
            self._bag = {name: left for name, count in self._bag.items() if (left := count - (name == item))}
