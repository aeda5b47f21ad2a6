"""Reaching into a running Emerald, FireRed or LeafGreen, with no code of the profile's but its table of addresses."""

import struct
from itertools import permutations

from linkcable.games.pokemon.gen3.cartridge.symbols import revision_of, symbols_of
from linkcable.games.pokemon.gen3.text import plain
from tests.support import gen3
from tests.support.hands import BaseHands
from tests.support.roms import chapter_end

FIRST_TM = 289
FIRST_BADGE = {"emerald": "stone-badge", "firered": "boulder-badge", "leafgreen": "boulder-badge"}
_ORDERS = ["".join(order) for order in permutations("GAEM")]
_TAIL = {"status": (80, "<I"), "level": (84, "<B"), "hp": (86, "<H"), "max_hp": (88, "<H"), "speed": (94, "<H")}
_SECRET = {
    "species": ("G", 0, "<H"),
    "held": ("G", 2, "<H"),
    "experience": ("G", 4, "<I"),
    "friendship": ("G", 9, "<B"),
    "moves": ("A", 0, "<4H"),
    "pp": ("A", 8, "<4B"),
    "genes": ("M", 4, "<I"),
}


def after(chapter, game):
    """The end of one of the scripted player's chapters."""
    return chapter_end(game, chapter)


def _crypt(record):
    key = bytes(a ^ b for a, b in zip(record[:4], record[4:8], strict=True))
    return bytearray(record[:32] + bytes(byte ^ key[at % 4] for at, byte in enumerate(record[32:80])) + record[80:])


def _place(record, name):
    if name in _TAIL:
        return _TAIL[name]
    part, offset, layout = _SECRET[name]
    return 32 + 12 * _ORDERS[int.from_bytes(record[:4], "little") % 24].index(part) + offset, layout


def field(record, name):
    offset, layout = _place(record, name)
    values = struct.unpack_from(layout, _crypt(record), offset)
    return values if len(values) > 1 else values[0]


def is_whole(record):
    """False when the frame has ended while the game had the record open."""
    return record == changed(record)


def changed(record, **fields):
    opened = _crypt(record)
    for name, value in fields.items():
        offset, layout = _place(record, name)
        struct.pack_into(layout, opened, offset, *(value if isinstance(value, list | tuple) else [value]))
    struct.pack_into("<H", opened, 28, sum(struct.unpack_from("<24H", opened, 32)) & 0xFFFF)
    return bytes(_crypt(bytes(opened)))


class Hands(BaseHands):
    on_battle = "stop"

    def __init__(self, session):
        super().__init__(session)
        session.call("state")
        self.console, cartridge = session.console, session.profile.context.cartridge
        self.at, self.backstage = symbols_of(revision_of(cartridge)), gen3.Backstage(session.console, cartridge)
        self.is_emerald, self.cartridge = cartridge.game_code == "BPEE", cartridge
        self.species = self._names(self.at["gSpeciesNames"], 11, 412)
        self.moves = self._names(self.at["gMoveNames"], 13, 355)
        self.items = self._names(self.at["gItems"], 44, 377 if self.is_emerald else 375)

    def __call__(self, tool, **arguments):
        """A refusal is returned like any other reply."""
        return self.session.call(tool, **arguments).text

    def _names(self, address, size, count):
        return [plain(self.read(address + size * index, min(size, 14))) for index in range(count)]

    def read(self, address, length):
        return self.console.read(address, length)

    def number(self, address, size=1):
        return int.from_bytes(self.read(self.at[address] if isinstance(address, str) else address, size), "little")

    def write(self, address, value, size=1):
        self.console.write(address, value if isinstance(value, bytes) else value.to_bytes(size, "little"))

    @property
    def world(self):
        return self.number("gSaveBlock1Ptr", 4)

    @property
    def player(self):
        return self.number("gSaveBlock2Ptr", 4)

    @property
    def key(self):
        return self.number(self.player + (0xAC if self.is_emerald else 0xF20), 4)

    @property
    def purse(self):
        return self.world + (0x490 if self.is_emerald else 0x290)

    @property
    def money(self):
        return self.number(self.purse, 4) ^ self.key

    def set_money(self, amount):
        self.write(self.purse, amount ^ self.key, 4)

    def flag(self, number):
        return bool(self.number(self.world + (0x1270 if self.is_emerald else 0xEE0) + number // 8) >> number % 8 & 1)

    @property
    def first_badge(self):
        return 0x867 if self.is_emerald else 0x820

    def pocket_of(self, item):
        return self.number(self.at["gItems"] + 44 * item + 26) - 1

    def is_key(self, item):
        return bool(self.number(self.at["gItems"] + 44 * item + 24))

    def pocket(self, number):
        address, capacity = struct.unpack("<IB", self.read(self.at["gBagPockets"] + 8 * number, 5))
        slots = struct.iter_unpack("<HH", self.read(address, 4 * capacity))
        return address, capacity, [(item, count ^ self.key & 0xFFFF) for item, count in slots if item]

    def count(self, name):
        item = self.items.index(name)
        return sum(count for one, count in self.pocket(self.pocket_of(item))[2] if one == item)

    def put(self, item, count):
        """Make it this many, whatever there were."""
        item = self.items.index(item) if isinstance(item, str) else item
        address, capacity, stacks = self.pocket(self.pocket_of(item))
        stacks = [stack for stack in stacks if stack[0] != item][: capacity - 1] + [(item, count)] * bool(count)
        stacks += [(0, 0)] * (capacity - len(stacks))
        self.write(address, b"".join(struct.pack("<HH", one, number ^ self.key & 0xFFFF) for one, number in stacks))
        if count and not self.is_emerald and (case := {3: "TM CASE", 4: "BERRY POUCH"}.get(self.pocket_of(item))):
            self.put(case, 1)

    @property
    def enemy_party(self):
        return self.at["gPlayerParty"] + (600 if self.is_emerald else -600)

    def record(self, slot, party=None):
        return self.read((party or self.at["gPlayerParty"]) + 100 * slot, 100)

    def member(self, slot, name):
        return field(self.record(slot), name)

    def known(self, slot):
        return [self.moves[move] for move in self.member(slot, "moves") if move]

    def change(self, slot, party=None, **fields):
        if names := fields.get("moves"):
            numbers = [self.moves.index(name) for name in names] + [0] * (4 - len(names))
            fields |= {"moves": numbers, "pp": fields.get("pp", [10 * bool(move) for move in numbers])}
        self.write((party or self.at["gPlayerParty"]) + 100 * slot, changed(self.record(slot, party), **fields))

    def perform(self, *commands):
        """Run script commands, and read on."""
        self.backstage.perform(*commands)
        text = self.press("W2")
        return f"{text}\n{self.talk()}" if "talk() " in text else text

    def set_party(self, *members):
        """Each as `MUDKIP 14 TACKLE, GROWL`; the moves may be left out."""
        self.write(self.at["gPlayerParty"], bytes(600))
        self.write(self.at["gPlayerPartyCount"], 0)
        parts = [member.split(" ", 2) for member in members]
        self.perform(*(gen3.give(self.species.index(species), int(level)) for species, level, *_ in parts))
        for slot, (_, _, *moves) in enumerate(parts):
            self.change(slot, **({"moves": moves[0].split(", ")} if moves else {}))

    def earn_badges(self):
        self.perform(*(gen3.set_flag(self.first_badge + number) for number in range(8)))

    def meet(self, species, level, *moves, **fields):
        """A wild battle, up to its first turn."""
        start = gen3.wild_battle(self.species.index(species), level)
        self.perform(start[:-1])
        self.change(0, self.enemy_party, **fields, **({"moves": moves} if moves else {}))
        return self.perform(start[-1:])

    def challenge(self, trainer):
        return self.perform(gen3.trainer_battle(trainer, self.at["gSpeciesNames"]))

    def warp(self, group, number, x, y):
        return self.perform(gen3.warp(group, number, x, y))
