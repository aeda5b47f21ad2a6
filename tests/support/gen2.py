"""Real Gold, Silver and Crystal for tests: starting points, and a reading of memory apart from the profile's."""

from collections import Counter

from linkcable.games.pokemon.gen2.cartridge.text import CHARSET, decode
from linkcable.games.pokemon.gen2.maps.names import map_names
from linkcable.players.pokemon import load_route
from tests.support.gen2_tables import BALL, KEY_ITEM, MACHINE, tables_of
from tests.support.hands import BaseHands
from tests.support.playing import refusal
from tests.support.roms import chapter_end

CHAPTERS = load_route("crystal").chapters

# Offsets in a party member.
HELD, MOVES, EXPERIENCE, PP, HAPPINESS, LEVEL, STATUS, HP, MAX_HP = 1, 2, 8, 23, 27, 31, 32, 34, 36
EGG, POISONED = 0xFD, 0x08

_CODES = {character: code for code, character in CHARSET.characters.items()}
_WARP, _LOAD_WILD, _START_BATTLE, _AFTER_BATTLE, _END, _SHIFTED_IN_GOLD = 0x3C, 0x5D, 0x5F, 0x60, 0x91, 0x52


def after(chapter, game="crystal"):
    """The end of a chapter of the scripted player's route."""
    return chapter_end(game, chapter)


class JohtoHands(BaseHands):
    """A session, with short ways to call it, to read its memory, and to set a scene."""

    def __init__(self, session, game):
        super().__init__(session)
        self.tables = tables_of(game)
        self.ram, self.names = self.tables.ram, map_names(self.tables.is_crystal)

    def refused(self, tool, **arguments):
        """A wrong call, which must run no frame."""
        self.session.call("state")  # Ends the action that a test's own writes began.
        before = self.session.console.frames
        text = refusal(self.session, tool, **arguments)
        assert self.session.console.frames == before
        return text

    def read(self, address, length=1):
        if 0xD000 <= address < 0xE000 or 0xA000 <= address < 0xC000:
            return self.session.console.probe.read_bank(1, address, length)
        return self.session.console.read(address, length)

    def number(self, address, length=1):
        return int.from_bytes(self.read(address, length))

    def name(self, address):
        return decode(self.read(address, 11)).strip()

    def write(self, address, *values):
        self.session.console.write(address, bytes(values))

    def member(self, index, offset, length=1):
        return self.number(self.ram.party + 48 * index + offset, length)

    def set_member(self, index, offset, *values):
        self.write(self.ram.party + 48 * index + offset, *values)

    @property
    def species(self):
        return list(self.read(self.ram.party_count + 1, self.number(self.ram.party_count)))

    @property
    def xy(self):
        return tuple(self.read(self.ram.map + 2, 2))[::-1]

    @property
    def place(self):
        return self.names[self.number(self.ram.map, 2)]

    @property
    def money(self):
        return self.number(self.ram.money, 3)

    @property
    def time(self):
        """The weekday from Sunday, the hour and the minute."""
        return self.number(self.ram.day) % 7, self.number(self.ram.hours), self.number(self.ram.hours + 2)

    def stacks(self, address):
        data, items = self.read(address + 1, 2 * self.number(address)), Counter()
        for item, count in zip(data[::2], data[1::2], strict=True):
            items[self.tables.items[item]] += count
        return items

    @property
    def bag(self):
        """By name, over all pockets."""
        ram, tables = self.ram, self.tables
        keys = Counter(tables.items[item] for item in self.read(ram.key_items + 1, self.number(ram.key_items)))
        machines = Counter(dict(zip(tables.taught, self.read(ram.machines, 57), strict=True)))
        return self.stacks(ram.items) + self.stacks(ram.balls) + keys + machines

    def set_bag(self, bag):
        ram, tables = self.ram, self.tables
        held = {tables.item_numbers[name]: count for name, count in bag.items()}
        keys = [item for item in held if tables.pockets[item] == KEY_ITEM]
        self.write(ram.key_items, len(keys), *keys, 0xFF)
        self.write(ram.machines, *(held.get(item, 0) for item in tables.machine_items))
        balls = [item for item in held if tables.pockets[item] == BALL]
        others = [item for item in held if tables.pockets[item] not in (KEY_ITEM, BALL, MACHINE)]
        for address, items in ((ram.balls, balls[:12]), (ram.items, others[:20])):
            self.write(address, len(items), *(value for item in items for value in (item, held[item])), 0xFF)

    def give(self, item, count=1):
        self.set_bag({**self.bag, item: count})

    def set_money(self, amount):
        self.write(self.ram.money, *amount.to_bytes(3))

    def set_party(self, *members):
        """Each as `ODDISH 13 ABSORB, CUT`. What the scripted player has by a chapter's end is a matter of luck."""
        ram, kinds = self.ram, []
        for index, member in enumerate(members):
            species, level, moves = member.split(" ", 2)
            record = self.tables.record(species, int(level), moves.split(", "), self.read(ram.trainer_id, 2), index)
            self.write(ram.party + 48 * index, *record)
            self.write(ram.nicknames + 11 * index, *bytes(map(_CODES.get, species)).ljust(11, b"\x50"))
            self.write(ram.trainer_names + 11 * index, *self.read(ram.player_name, 11))
            kinds.append(record[0])
        self.write(ram.party_count, len(kinds), *kinds, 0xFF)

    def flag(self, number):
        return bool(self.number(self.ram.events + number // 8) >> number % 8 & 1)

    def set_flag(self, number, value=True):
        address, bit = self.ram.events + number // 8, 1 << number % 8
        self.write(address, self.number(address) & ~bit | (bit if value else 0))

    def queue(self, *commands):
        """Have the game run a script with its next frames. A command is Crystal's number for it and its arguments."""
        script = [
            value
            for code, *arguments in (*commands, (_END,))
            for value in (code - (code > _SHIFTED_IN_GOLD and not self.tables.is_crystal), *arguments)
        ]
        self.write(self.ram.unused_names, *script)
        self.write(self.ram.queued_script, 1, 1, *self.ram.unused_names.to_bytes(2, "little"))

    def warp(self, place, x, y):
        area = next(area for area, name in self.names.items() if name == place)
        self.queue((_WARP, *area.to_bytes(2), x, y))
        reply = self("press", buttons="W4")
        assert self.place == place
        return reply

    def lure(self, species, level):
        self.queue((_LOAD_WILD, self.tables.kinds[species], level), (_START_BATTLE,), (_AFTER_BATTLE,))

    def meet(self, species, level, moves=()):
        """Start a wild battle. With `moves`, the enemy knows those alone."""
        self.lure(species, level)
        self("wait", frames=4)
        text = self.talk()
        if moves:
            self.write(self.ram.enemy + MOVES, *bytes(map(self.tables.move_numbers.get, moves)).ljust(4, b"\0"))
        return text
