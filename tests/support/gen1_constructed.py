"""A cartridge and a memory that tests construct, in Gen 1's layout and with invented contents."""

from functools import cache

from linkcable.console.cartridge import Cartridge, System
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gen1.cartridge.addresses import Rom
from linkcable.games.pokemon.gen1.cartridge.tables import Tables
from linkcable.games.pokemon.gen1.maps.names import MAP_NUMBERS, OUTDOORS
from linkcable.games.pokemon.gen1.profile import Gen1Profile
from linkcable.games.profile import Context

TADPOLE, FROG = 1, 2
PLAIN, DAMP, MISTY = 0x00, 0x15, 0x08
CHOP, SOAK, GLARE, BOOM, LUNGE, SLICE, SNIP = range(1, 8)
ORB, KEY, SNACK = 1, 6, 20
TOWN, ROAD, SHOP = (MAP_NUMBERS[name] for name in ("Pallet Town", "Route 1", "Viridian Mart"))
SCREEN, END = 0xC3A0, 0xFF

_CODES = {" ": 0x7F, "-": 0xE3, "?": 0xE6, "!": 0xE7, ".": 0xE8, "$": 0xF0, "▶": 0xED, "▼": 0xEE, "│": 0x7C, "┌": 0x79}
_CODES |= {chr(ord(first) + n): code + n for first, code in (("A", 0x80), ("a", 0xA0)) for n in range(26)}
_CODES |= {str(n): 0xF6 + n for n in range(10)} | {"─": 0x7A}
_TILES = {"#": 0x01, ".": 0x02, '"': 0x03, "D": 0x04, "v": 0x05, "=": 0x06, "~": 0x14, "T": 0x3D}
_MAP_BANK = 0x30
_TOWN = """
    #.####
    #.D.T.
    #.".##
    #v.~#.
    #...##
    ######
"""


def tiles(text):
    return bytes(_CODES[character] for character in text)


def encode(text, length=0):
    return (tiles(text) + b"\x50").ljust(length, b"\x50")


def word(number):
    return number.to_bytes(2, "little")


class _Image:
    def __init__(self, edition):
        self.data, self.rom, self._free = bytearray(0x100000), Rom(edition), {}
        title = f"POKEMON {edition.upper()}".encode()
        self.put(Far(0, 0x134), title)

    def put(self, far, data):
        self.data[far.offset : far.offset + len(data)] = data

    def add(self, bank, data):
        """Store data where no table lies, and return a pointer to it."""
        address = self._free.get(bank, 0x7000 if bank else 0x3000)
        self._free[bank] = address + len(data)
        self.put(Far(bank, address), data)
        return word(address)


def _write_tables(image):
    rom, put = image.rom, image.put
    put(rom.species_names, encode("TADPOLE", 10) + encode("FROG", 10))
    put(rom.dex_numbers, [2, 1])
    for number, name in ((PLAIN, "PLAIN"), (DAMP, "DAMP"), (MISTY, "MISTY")):
        put(rom.type_names.plus(2 * number), image.add(rom.type_names.bank, encode(name)))
    put(rom.type_effects, [DAMP, PLAIN, 20, DAMP, DAMP, 5, PLAIN, MISTY, 0, END])
    moves = {  # Effect, power, type, accuracy and PP.
        "CHOP": (0, 40, PLAIN, 255, 35),
        "SOAK": (0, 60, DAMP, 204, 15),
        "GLARE": (0, 0, PLAIN, 255, 30),
        "BOOM": (0x07, 200, PLAIN, 255, 5),
        "LUNGE": (0x27, 40, PLAIN, 255, 10),
        "SLICE": (0, 40, PLAIN, 255, 10),
        "SNIP": (0x2C, 40, PLAIN, 255, 10),
    }
    put(rom.move_names, b"".join(map(encode, moves)) + encode("") * 165)
    put(rom.moves, [byte for number, row in enumerate(moves.values(), 1) for byte in (number, *row)])
    put(rom.high_critical_moves, [SLICE, END])
    items = {ORB: "ORB", KEY: "KEY", SNACK: "SNACK"}
    put(rom.item_names, b"".join(encode(items.get(number, "X")) for number in range(1, 98)))
    put(rom.item_prices.plus(3 * (SNACK - 1)), [0, 0x12, 0x50])
    put(rom.key_items, [1 << KEY - 1])
    put(rom.party_items, [SNACK, END])
    put(rom.machine_moves, [SOAK, LUNGE, *[CHOP] * 48, *[SNIP] * 5])
    put(rom.machine_prices, [0x32])
    put(rom.vending_prices, [SNACK, 0, 0x02, 0x50] * 3)


def _write_tilesets(image):
    """The outdoors' and one for rooms. Their blocks are added as the maps need them."""
    rom, put, add = image.rom, image.put, image.add
    passable = add(rom.collision_bank, [*(_TILES[sign] for sign in '."D'), END])
    for number in (0, 1):
        header = [_MAP_BANK, *word(0x4000), 0, 0, *passable, _TILES["="], END, END, _TILES['"'], 0]
        put(rom.tilesets.plus(12 * number), header)
        put(rom.stair_tiles.plus(2 * number), add(rom.stair_tiles.bank, [END]))
    put(rom.door_tiles, [0, *add(rom.door_tiles.bank, [_TILES["D"], 0]), END])
    put(rom.threshold_tiles, add(rom.threshold_tiles.bank, [END]) * 4)
    put(rom.ledges, [0, _TILES["."], _TILES["v"], 0x80, END])
    put(rom.water_tilesets, [0, END])
    for table in (rom.land_heights, rom.water_heights, rom.pads_and_holes, rom.cut_blocks):
        put(table, [END])


def _write_maps(image):
    rom, put, known_blocks = image.rom, image.put, []

    def add(data):
        return image.add(_MAP_BANK, data)

    def block(squares):
        data = [0] * 16
        data[4], data[6], data[12], data[14] = (_TILES[sign] for sign in squares)
        put(Far(_MAP_BANK, 0x4000 + 16 * len(known_blocks)), data)
        known_blocks.append(squares)
        return len(known_blocks) - 1

    def write(numbers, drawn, tileset=0, sides=(0,), objects=(0, 0, 0), texts=b""):
        rows = drawn.split()
        height, width = len(rows) // 2, len(rows[0]) // 2
        corners = [(2 * x, 2 * y) for y in range(height) for x in range(width)]
        blocks = [block(rows[y][x : x + 2] + rows[y + 1][x : x + 2]) for x, y in corners]
        header = add([tileset, height, width, *add(blocks), *add(texts), 0, 0, *sides, *add([0, *objects])])
        for number in numbers:
            put(rom.map_banks.plus(number), [_MAP_BANK])
            put(rom.map_headers.plus(2 * number), header)

    def connection(bit, to_map, y, x):
        return [bit, to_map, *[0] * 6, y, x, 0, 0]

    write(OUTDOORS, "## ##")
    warps, signs = [1, 1, 2, 0, SHOP], [2, 2, 0, 1, 4, 0, 2]
    wanderer, trainer, item_ball = [1, 8, 5, 0xFE, 0, 1], [4, 8, 6, END, 0, 0x41, 9, 9], [0x3D, 8, 7, END, 0, 0x81, 9]
    item_ball[0] += 10 * rom.yellow
    objects = [*warps, *signs, 3, *wanderer, *trainer, *item_ball]
    write([TOWN], _TOWN, sides=connection(8, ROAD, 1, 2), objects=objects, texts=add([0]) + add([0xF5]))
    write([ROAD], "###. ###.", sides=connection(4, TOWN, 0, 254))
    clerk = [38, 4, 4, END, 0, 1]
    write([SHOP], ".=.. ....", 1, objects=[1, 1, 2, 0, END, 0, 1, *clerk], texts=add([0xFE, 2, SNACK, 0xC9, END]))
    put(rom.toggled_objects, [ROAD, 9, 0, TOWN, 3, 0, END])

    code = {name: far for far, name in rom.fixture_names.items()}
    rows = [[0, x, 0, code[name].bank, *word(code[name].address)] for x, name in ((3, "PC"), (2, None))]
    fixtures = image.add(rom.fixture_maps.bank, [*rows[0], *rows[1], END])
    put(rom.fixture_maps, [SHOP, *fixtures, END] if rom.yellow else [SHOP, END])
    if rom.fixture_lists:
        put(rom.fixture_lists, fixtures)


@cache
def cartridge(edition):
    image = _Image(edition)
    for write in (_write_tables, _write_tilesets, _write_maps):
        write(image)
    return Cartridge(bytes(image.data), System.GB)


def stats(*values):
    return b"".join(value.to_bytes(2) for value in values)


def member(species=TADPOLE, hp=300, status=0, types=(DAMP, DAMP), moves=(CHOP, SOAK, 0, 0), pp=(0xC5, 7, 0, 0)):
    """The 44 bytes of a party member of level 20."""
    return bytes([species, *stats(hp), 0, status, *types, 0, *moves, *[0] * 17, *pp, 20, *stats(310, 50, 40, 30, 20)])


def fighter(species, types, moves=(CHOP, 0, 0, 0), speed=30):
    """The 29 bytes of a Pokémon of level 20 in battle."""
    return bytes([species, *stats(45), 0, 0, *types, 0, *moves, 0, 0, 20, *stats(60, 50, 25, speed, 20), 9, 8, 7, 6])


class Machine:
    """A console and its probe, which never run. Tests give Red's addresses to `write`."""

    def __init__(self, edition):
        self.edition, self.tables = edition, Tables(cartridge(edition))
        self.ram, self.save, self.probe = bytearray(0x10000), None, self
        self._registers, self._hooks = {"SP": 0xDFFF, "PC": 0}, {}
        self.game = Gen1Profile(Context(cartridge(edition), self)).game

    def read(self, address, length):
        return bytes(self.ram[address : address + length])

    def write(self, address, data):
        address -= self.edition == "Yellow" and 0xCF1B < address < 0xDF00
        self.ram[address : address + len(data)] = data

    def byte(self, address):
        return self.ram[address]

    def register(self, name):
        return self._registers[name]

    def battery(self):
        return self.save

    def run(self, frames, buttons=None):
        raise AssertionError("A reader ran the game.")

    def watch(self, bank, address, callback):
        self._hooks[bank, address] = callback

    def reach(self, site):
        self._hooks[site]()

    def set_stack(self, *sites):
        """The innermost first."""
        self._registers["SP"] = 0xDFFF - 2 * len(sites)
        self.write(self._registers["SP"], b"".join(word(site.address) for site in sites))
        self.write(0xD122, [max(site.bank for site in sites)])

    def draw(self, x, y, text):
        self.write(SCREEN + 20 * y + x, tiles(text))

    def say(self, upper="", lower=""):
        self.draw(0, 12, "┌")
        self.draw(0, 14, f"│{upper:18}│")
        self.draw(0, 16, f"│{lower:18}│")

    def open_menu(self, *labels, cursor=0, keys=3, top=2, left=1, inside=()):
        for index, label in enumerate(labels):
            self.draw(left + 1, top + 2 * index, f"{label}│")
        self.draw(left, top + 2 * cursor, "▶")
        self.write(0xCC24, [top, left, cursor, 0, max(0, len(labels) - 1), keys])
        self.write(0xCC30, word(SCREEN + 20 * (top + 2 * cursor) + left))
        self.set_stack(self.tables.rom.menu_loop.start.plus(3), *(loop.start for loop in inside))

    def set_party(self, **members):
        self.write(0xD163, [len(members), *(data[0] for data in members.values()), END])
        self.write(0xD16B, b"".join(members.values()))
        self.write(0xD2B5, b"".join(encode(name, 11) for name in members))

    def start_battle(self, own, foe, foe_name="FROG", kind=1):
        self.write(0xD009, encode("Tad", 11) + own)
        self.write(0xCFDA, encode(foe_name, 11) + foe)
        self.write(0xD057, [kind])
