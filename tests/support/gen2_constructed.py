"""A cartridge and a memory that tests construct, in Gen 2's layout and with invented contents."""

import struct
from functools import cache

from linkcable.console.cartridge import Cartridge, System
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gen2.cartridge.addresses import Ram, Rom
from linkcable.games.pokemon.gen2.cartridge.text import CHARSET
from linkcable.games.pokemon.gen2.maps.names import map_names
from linkcable.games.pokemon.gen2.profile import Gen2Profile
from linkcable.games.profile import Context

TADPOLE, FROG, EGG = 1, 2, 0xFD
PLAIN, MISTY, DAMP = 0x00, 0x08, 0x15
CHOP, SOAK, GLARE, SNIP = range(1, 5)
ORB, SNACK, KEY, FIRST_MACHINE, LAST_MACHINE = 1, 2, 3, 4, 60
TOWN, ROAD, SHOP = "New Bark Town", "Route 29", "Cherrygrove Mart"

_TITLES = {"Crystal": "PM_CRYSTAL", "Gold": "POKEMON_GLDAAUE"}
_CODES = {character: code for code, character in CHARSET.characters.items()} | {"┌": 0x79, "│": 0x7C}
_KINDS = {".": 0, "#": 7, '"': 0x18, "_": 0x23, "~": 0x29, "%": 0x24, "|": 0x33, "j": 0xA3, "D": 0x71, "M": 0x70}
_KINDS |= {"f": 0xB2, "=": 0x90, "P": 0x93}
_BANK = 0x70
GROUNDS = {
    TOWN: """
        ##D###~~
        ..j..#||
        ."#..f~~
        .....#%#
        .___.#~~
        .___##~~
    """,
    ROAD: """
        ..
        ..
    """,
    SHOP: """
        .=.P
        ..M.
    """,
}


def tiles(text):
    return bytes(_CODES[character] for character in text)


def encode(text, length=0):
    return (tiles(text) + b"\x50").ljust(length, b"\x50")


def area_of(name, edition="Crystal"):
    return next(area for area, one in map_names(edition == "Crystal").items() if one == name)


class _Writer:
    def __init__(self, edition):
        self.data, self.rom, self.edition = bytearray(0x200000), Rom(edition), edition
        self._next, self._blocks = Far(_BANK, 0x4000), [b"\xff" * 4]

    def put(self, far, data):
        self.data[far.offset : far.offset + len(data)] = data

    def add(self, data):
        """Somewhere in the bank of the maps. Returns the address."""
        at, self._next = self._next, self._next.plus(len(data))
        self.put(at, data)
        return at.address

    def pointed(self, table, index, data, place):
        """`data` goes behind the table, whose entry `index` points to it."""
        self.put(table.plus(2 * index), struct.pack("<H", table.address + place))
        self.put(table.plus(place), data)

    def tables(self):
        rom = self.rom
        self.put(rom.species_names, encode("TADPOLE", 10) + encode("FROG", 10) + encode("OTHER", 10) * 249)
        for index, (types, rate, machines) in enumerate((((DAMP, DAMP), 0, 1), ((DAMP, MISTY), 1, 1 << 56))):
            self.put(rom.species.plus(32 * index), struct.pack("<7x2B13xBxQ", *types, rate, machines))
        self.put(rom.growth_rates, bytes([0x11, 0, 0, 0, 0x65, 0x8F, 100, 140]))
        self.put(rom.move_names, b"".join(map(encode, ["CHOP", "SOAK", "GLARE", "SNIP", *["X"] * 247])))
        moves = ((0, 40, PLAIN), (0x06, 60, DAMP), (0x43, 0, PLAIN), (0x29, 20, PLAIN))
        self.put(rom.moves, b"".join(struct.pack("x5Bx", *move, 255, 20) for move in moves))
        self.put(rom.high_critical_moves, bytes([CHOP, 0xFF]))
        for kind, name in ((PLAIN, "PLAIN"), (MISTY, "MISTY"), (DAMP, "DAMP")):
            self.pointed(rom.type_names, kind, encode(name), 0x60 + 8 * (kind % 5))
        self.put(rom.type_effects, bytes([DAMP, DAMP, 5, 0xFE, PLAIN, MISTY, 0, 0xFF]))
        machines = [f"TM{number:02}" for number in range(1, 51)] + [f"HM{number:02}" for number in range(1, 8)]
        self.put(rom.item_names, b"".join(map(encode, ["ORB", "SNACK", "KEY", *machines, *["X"] * 189])))
        rows = [
            (200, 0, 3, 0x06),
            (300, 0, 1, 0x55),
            (0, 0x80, 2, 0),
            *[(1000, 0, 4, 0x50)] * 50,
            *[(0, 0x80, 4, 0x50)] * 7,
        ]
        self.put(rom.items, b"".join(struct.pack("<H2x3B", *row) for row in rows))
        self.put(rom.machine_moves, bytes([SOAK] * 56 + [SNIP]))
        self.put(rom.class_names, encode("BOSS") + encode("PUPIL"))
        self.pointed(rom.trainers, 1, encode("ANN") + b"\0\5\1\xff" + encode("BEN") + b"\0\5\1\xff", 0x100)
        self.pointed(rom.shops, 1, bytes([2, ORB, SNACK, 0xFF]), 0x80)
        self.put(
            rom.permissions,
            bytes(15 if kind in (7, 0x90, 0x93, 0xFF) else kind in (0x24, 0x29, 0x33) for kind in range(256)),
        )
        for table in (rom.fly_points, rom.cut_blocks, rom.whirlpool_blocks, rom.wild_water, rom.kanto_wild_land):
            self.put(table, b"\xff")
        self.put(rom.wild_land, area_of(TOWN, self.edition).to_bytes(2).ljust(47, b"\0") + b"\xff")
        self.put(rom.kanto_wild_water, b"\xff")
        for loop in (rom.menu_loop, rom.page_loop):
            self.put(loop.start, b"\xcd")

    def map(self, name, outdoors, warps=(), signs=(), objects=(), west=None):
        rows, blocks = GROUNDS[name].split(), []
        for y in range(0, len(rows), 2):
            for x in range(0, len(rows[0]), 2):
                blocks.append(len(self._blocks))
                self._blocks.append(bytes(_KINDS[sign] for sign in rows[y][x : x + 2] + rows[y + 1][x : x + 2]))
        events = b"\0\0" + b"".join(bytes([len(part)]) + b"".join(part) for part in (warps, (), signs, objects))
        places = _BANK, self.add(bytes(blocks)), _BANK, self.add(b"\0\0"), self.add(events)
        sides = struct.pack(">BH6xbb2x", 2, area_of(west, self.edition), -2, 1) if west else b"\0"
        attributes = self.add(struct.pack("<xBBBHBHH", len(rows) // 2, len(rows[0]) // 2, *places) + sides)
        group, number = divmod(area_of(name, self.edition), 256)
        place = 0x100 * (group - 20)
        self.put(self.rom.map_groups.plus(2 * group - 2), struct.pack("<H", self.rom.map_groups.address + place))
        self.put(
            self.rom.map_groups.plus(place + 9 * (number - 1)),
            struct.pack("<3BH4x", _BANK, 0, 1 if outdoors else 3, attributes),
        )

    def maps(self):
        def warp(x, y, to):
            return struct.pack(">3BH", y, x, 1, area_of(to, self.edition))

        def thing(sprite, x, y, script=0, kind=0, times=0xFF, hidden_by=0xFFFF, movement=1):
            return struct.pack("<4Bx3BxHH", sprite, y + 4, x + 4, movement, 0xFF, times, kind, script, hidden_by)

        shop = 0x94 - (self.edition != "Crystal")
        selling = self.add(bytes([shop, 0, 1, 0, 0xFF]))
        clerk = self.add(b"\x47\x31\x05\x00\x09" + struct.pack("<H", selling) + b"\xff")
        people = [
            thing(0x27, 0, 3, self.add(b"\x09\x00"), kind=2),
            thing(0x28, 4, 3, times=0b100),
            thing(0x54, 0, 5, hidden_by=7),
            thing(0x59, 4, 4, movement=0x18),
        ]
        signs = [struct.pack("<3BH", 0, 1, 0, 0), struct.pack("<3BH", 1, 0, 7, 0)]
        self.map(TOWN, True, [warp(2, 0, SHOP)], signs, people, west=ROAD)
        self.map(ROAD, True)
        self.map(SHOP, False, [warp(2, 1, TOWN)], objects=[thing(0x39, 0, 0, clerk)])
        self.put(self.rom.tilesets.plus(6), struct.pack("<BH", _BANK, self.add(b"".join(self._blocks))))


@cache
def cartridge(edition):
    writer = _Writer(edition)
    writer.tables()
    writer.maps()
    writer.put(Far(0, 0x134), _TITLES[edition].encode().ljust(15, b"\0") + b"\x80")
    return Cartridge(bytes(writer.data), System.GBC)


def member(species, level=5, hp=20, moves=(CHOP,), held=0, experience=0, genes=0, status=0, trainer=0):
    head = struct.pack(">BB4sH3s", species, held, bytes(moves), trainer, experience.to_bytes(3))
    return head + struct.pack(">10xH4s4xBBx7H", genes, bytes([0x45] * 4), level, status, hp, 20, 11, 12, 13, 14, 15)


def fighter(species, types, moves=(CHOP,), genes=0, held=0):
    return struct.pack(
        ">BB4sH4sxB2x7H2B", species, held, bytes(moves), genes, b"\5" * 4, 20, 50, 50, 30, 30, 30, 60, 20, *types
    )


class Machine:
    """It stands in for a console, and never runs."""

    def __init__(self, edition):
        self.edition, self.ram, self.rom = edition, Ram(edition), Rom(edition)
        self.memory, self.chip, self._top = bytearray(0x10000), bytearray(0x8000), self.ram.stack_bottom
        self.probe, self._watches = self, {}
        self.profile = Gen2Profile(Context(cartridge(edition), self))
        self.game = self.profile.game
        self.write(self.ram.map_status, 2)

    def read(self, address, length):
        return bytes(self.memory[address : address + length])

    read_with_first_bank = read

    def read_bank(self, bank, address, length):
        return bytes(self.chip[0x2000 * bank + address - 0xA000 :][:length])

    def work_ram_banks(self):
        return b""

    def write(self, address, *parts):
        data = b"".join(part if isinstance(part, bytes) else bytes([part]) for part in parts)
        self.memory[address : address + len(data)] = data

    def register(self, name):
        return self._top if name == "SP" else 0

    def run(self, frames, buttons=None):
        raise AssertionError("A reader ran the game.")

    def watch(self, bank, address, callback):
        self._watches[bank, address] = callback

    def reach(self, site):
        self._watches[site]()

    def wait_in(self, loop, *outer):
        """A script runs, and the first call of this loop has yet to return."""
        words = [loop.start.address + 3, *(one.start.address for one in outer)]
        self._top = self.ram.stack_bottom - 2 * len(words)
        self.write(self._top, struct.pack(f"<{len(words)}H", *words))
        self.write(self.ram.script, 0xFF)
        self.write(self.ram.bank, loop.start.bank)

    def draw(self, x, y, text):
        self.write(self.ram.screen + 20 * y + x, tiles(text))

    def say(self, upper="", lower=""):
        self.draw(0, 12, "┌")
        self.draw(0, 14, f"│{upper:18}│")
        self.draw(0, 16, f"│{lower:18}│")

    def open_menu(self, *labels, top=2, left=1, columns=1, cursor=(1, 1), outer=()):
        self.wait_in(self.rom.menu_loop, *outer)
        for index, label in enumerate(labels):
            self.draw(left + 1 + 6 * (index % columns), top + 2 * (index // columns), label)
        self.draw(left, top, "▶")
        self.write(self.ram.menu_top, top, left, len(labels) // columns, columns, 0, 0, 0x26, 3, *cursor)
        self.write(self.ram.cursor_tile, struct.pack("<H", self.ram.screen + 20 * top + left))

    def set_party(self, *members, kinds=()):
        """Each as a name and a record."""
        self.write(self.ram.party_count, len(members), *(kinds or (record[0] for _, record in members)), 0xFF)
        self.write(self.ram.party, *(record for _, record in members))
        self.write(self.ram.party_names, *(encode(name, 11) for name, _ in members))

    def enter(self, name, x, y):
        """As the game loads a map: its blocks inside a border, and its objects."""
        self.write(self.ram.map, area_of(name, self.edition).to_bytes(2), y, x)
        data = self.game.region._atlas.map(area_of(name, self.edition))
        for row in range(len(data.blocks) // data.width):
            self.write(
                self.ram.blocks + (row + 3) * (data.width + 6) + 3, data.blocks[row * data.width :][: data.width]
            )
        self.write(self.ram.objects, bytes(256))
        for key, one in enumerate(data.objects, 1):
            self.write(self.ram.objects + 16 * key, struct.pack("<5Bx3BxHH", 0xFF, *one))
        self.reach(self.rom.map_loads)
