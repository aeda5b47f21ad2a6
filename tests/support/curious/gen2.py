"""The `Truth` of Gold, Silver and Crystal."""

import re
import struct
from collections import Counter
from functools import cache

from linkcable.games.pokemon.gen2.cartridge.text import decode
from tests.support import gen2
from tests.support.curious.truth import Creature, Facts

BADGES = (
    *("Zephyr", "Hive", "Plain", "Fog", "Mineral", "Storm", "Glacier", "Rising"),
    *("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth"),
)
_LEADERS = (0x12, 0x14, 0x13, 0x15, 0x17, 0x16, 0x18, 0x19, 0x1A, 0x1D, 0x1F, 0x20, 0x0A, 0x22, 0x0D, 0x07)
"""Their sprites."""
_UNOBTAINABLE = ("TERU-SAMA", "PARK BALL", "?")
_PLAIN_PER_ROUND = 3
_STATUSES = {0x07: "SLP", 0x08: "PSN", 0x10: "BRN", 0x20: "FRZ", 0x40: "PAR"}
_HAS_NO_CURSOR = re.compile("What day is it|Choose a PKMN|Press any button|Whom do you want")
"""A dial, the lists of the boxes, and the Pokégear, whose cards are marked by sprites."""


def _at_cursor(rows):
    if "Whom do you want" in "".join(rows):
        return ""
    machines = (re.search(r"(H?)(\d+) *▶", row) for row in rows)  # Their pocket shows `H3` and `07`.
    named = [f"{found[1] or 'T'}M{int(found[2]):02}" for found in machines if found]
    return " ".join([*(row.partition("▶")[2] for row in rows if "▶" in row), *named])


class Gen2Truth:
    def __init__(self, hands):
        self._hands, self._rom, self._ram = hands, hands.tables, hands.ram
        self._counts, self._lent, self._ground = Counter(), set(), cache(self._open_tiles)
        items = (name for name in self._rom.item_numbers if name not in _UNOBTAINABLE)
        self._plain = [name for name in items if name not in self._rom.taught]
        bank, offset = divmod(self._rom.halving, 0x4000)
        hands.session.console.probe.watch(bank, 0x4000 + offset, lambda: self._counts.update(["blackouts"]))
        pad = hands.session.profile.game.dialogue._pad
        pad.wait, pad.advance = self._counted(pad.wait), self._counted(pad.advance)

    def _counted(self, wait):
        def call():
            seen = wait()
            self._counts["spent"] += seen is None
            return seen

        return call

    def species(self):
        return sorted(self._rom.species.values())

    def lure(self, species, level):
        self._hands.lure(species, level)

    def stock(self, number):
        hands, machines = self._hands, list(self._rom.taught)
        kept = {name: 1 for name in hands.bag if self._is_key(name) and name not in self._lent}
        fresh = [self._plain[(number * _PLAIN_PER_ROUND + n) % len(self._plain)] for n in range(_PLAIN_PER_ROUND)]
        fresh.append(machines[number % len(machines)])
        self._lent |= set(fresh) - set(kept)
        staples = {"MASTER BALL": 9, "POKé BALL": 9, "RARE CANDY": 9}
        hands.set_bag({name: 1 if self._is_key(name) else 3 for name in fresh} | staples | kept)
        hands.set_money(20_001)

    def _is_key(self, name):
        return self._rom.item_numbers[name] in self._rom.keys

    def facts(self):
        hands, ram = self._hands, self._ram
        rows = [decode(hands.read(ram.screen + 20 * y, 20).replace(b"\x50", b" ")) for y in range(18)]
        moment = {
            "wait": self._wait(rows),
            "at_cursor": _at_cursor(rows),
            "blackouts": self._counts["blackouts"],
            "spent_waits": self._counts["spent"],
            "fingerprint": hands.session.console.read(0xC000, 0x2000) + hands.read(0xFF80, 0x7F),
        }
        if hands.number(ram.map_status) not in (1, 2):
            return Facts(begun=False, **moment)
        bag, bits = hands.bag, int.from_bytes(hands.read(ram.badges, 2), "little")
        park_balls = hands.number(ram.park_balls) if hands.number(ram.contest) & 4 else 0
        is_free = moment["wait"] == "step"
        return Facts(
            place=hands.place,
            xy=hands.xy,
            money=hands.money,
            coins=hands.number(ram.coins, 2),
            badges=tuple(name for bit, name in enumerate(BADGES) if bits >> bit & 1),
            party=[self._member(index, kind) for index, kind in enumerate(hands.species)],
            boxed=[self._boxed(index) for index in range(hands.number(ram.box))],
            box_number=hands.number(ram.box_number) + 1,
            bag=dict(bag),
            stored=dict(hands.stacks(ram.stored_items)),
            key_items=frozenset(filter(self._is_key, bag)),
            balls=hands.stacks(ram.balls).total() + park_balls,
            owned=self._pokedex(ram.owned),
            seen=self._pokedex(ram.seen),
            foe=self._foe(),
            against_trainer=hands.number(ram.in_battle) == 2,
            trainers=self._trainers(bits),
            open_tiles=self._ground(hands.read(ram.map, 2), hands.read(ram.blocks, 1300)) if is_free else frozenset(),
            **moment,
        )

    def _wait(self, rows):
        hands, text = self._hands, "\n".join(rows)
        if hands.number(self._ram.map_status) == 2 and not any(
            hands.read(self._ram.script - 1, 2)
        ):  # Its mode, then its number.
            return "step"
        if re.search("(lower|UPPER) +DEL +END", text):
            return "keyboard"
        if _HAS_NO_CURSOR.search(text) and not re.search("▶(YES|NO) ", text):
            return "menu"
        if "▶" not in text:
            return "other"
        if re.search("▶(YES|NO) ", text) and "YES" in text and "NO" in text:
            return "question"
        is_turn = hands.number(self._ram.in_battle) and re.search("▶(FIGHT|PKMN|PACK|RUN|PARKBALL)", text)
        return "turn" if is_turn else "menu"

    def _pokedex(self, address):
        bits = int.from_bytes(self._hands.read(address, 32), "little")
        return frozenset(name for kind, name in self._rom.species.items() if bits >> (kind - 1) & 1)

    def _nickname(self, address, kind):
        """While the keyboard is open, a name's free places hold its dashes. A hatchling is named afterwards."""
        if self._hands.number(self._ram.script) == 8 and self._hands.name(address) == "EGG":
            return self._rom.species[kind]
        is_typed = re.search(b"[\xeb\xf2]", self._hands.read(address, 11).partition(b"\x50")[0])
        return self._rom.species[kind] if is_typed else self._hands.name(address)

    def _member(self, index, listed):
        hands, rom = self._hands, self._rom
        record = hands.read(self._ram.party + 48 * index, 48)
        kind, level, identity = record[0], record[gen2.LEVEL], record[21:23]
        if listed == gen2.EGG:
            return Creature(("egg", identity), "EGG", "EGG", 0)
        is_unnamed = record == hands.read(self._ram.contest_catch, 48)
        missing = rom.experience(kind, level + 1) - int.from_bytes(record[gen2.EXPERIENCE :][:3])
        return Creature(
            identity,
            rom.species[kind] if is_unnamed else self._nickname(self._ram.nicknames + 11 * index, kind),
            rom.species[kind],
            level,
            *struct.unpack_from(">2H", record, gen2.HP),
            next((name for mask, name in _STATUSES.items() if record[gen2.STATUS] & mask), ""),
            tuple(rom.moves[move] for move in record[gen2.MOVES :][:4] if move),
            max(0, missing) if level < 100 else None,
            rom.machines(kind),
            traded=record[6:8] != hands.read(self._ram.trainer_id, 2),
        )

    def _boxed(self, index):
        hands, box = self._hands, self._ram.box
        record = hands.read(box + 22 + 32 * index, 32)
        if hands.number(box + 1 + index) == gen2.EGG:
            return Creature(("egg", record[21:23]), "EGG", "EGG", 0)
        name = self._nickname(box + 0x372 + 11 * index, record[0])
        return Creature(record[21:23], name, self._rom.species[record[0]], record[gen2.LEVEL])

    def _foe(self):
        hands, enemy = self._hands, self._ram.enemy
        if hands.number(self._ram.in_battle) not in (1, 2):
            return None
        level, hp, most = (hands.number(enemy + at, size) for at, size in ((13, 1), (16, 2), (18, 2)))
        species = self._rom.species.get(hands.number(enemy), "")
        return Creature(None, hands.name(self._ram.enemy_name), species, level, hp, most)

    def _trainers(self, badges):
        """An object's record has its kind and its script, which for a trainer begins with the number of a flag."""
        hands, ram, trainers = self._hands, self._ram, {}
        for near, sprite, y, x, kind, script in struct.iter_unpack("<4B4xBxH4x", hands.read(ram.objects + 16, 15 * 16)):
            x, y = (x, y) if near == 0xFF else hands.read(ram.sprites + 40 * near + 16, 2)
            if sprite and kind & 0x0F == 2:
                flag = int.from_bytes(self._rom.read(hands.number(ram.scripts_bank), script, 2), "little")
                trainers[x - 4, y - 4] = hands.flag(flag)
            elif sprite in _LEADERS and "Gym" in hands.place:
                trainers[x - 4, y - 4] = bool(badges >> _LEADERS.index(sprite) & 1)
        return trainers

    def _open_tiles(self, area, blocks):
        """A block is 2 by 2 steps, and its tileset has a kind of ground for each."""
        height, width = self._hands.read(self._ram.map_width - 1, 2)
        kinds = self._rom.read(*struct.unpack("<BH", self._hands.read(self._ram.collisions, 3)), 1024)
        return frozenset(
            (x, y)
            for y in range(2 * height)
            for x in range(2 * width)
            if (block := blocks[(y // 2 + 3) * (width + 6) + x // 2 + 3])
            and kinds[4 * block + 2 * (y % 2) + x % 2] in self._rom.land
        )
