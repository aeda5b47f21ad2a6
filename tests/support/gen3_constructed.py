"""A third-generation cartridge and its memory, made up from nothing, with only the real games' layout and addresses."""

import struct
from string import ascii_uppercase

import numpy as np

from linkcable.console.layout import CURSOR, Font, Glyph
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.cartridge.symbols import REVISIONS, symbols_of
from linkcable.games.pokemon.gen3.controls.cursor import Cursor
from linkcable.games.pokemon.gen3.controls.dialogue import Gen3Dialogue
from linkcable.games.pokemon.gen3.controls.pad import Gen3Pad
from linkcable.games.pokemon.gen3.controls.windows import Windows
from linkcable.games.pokemon.gen3.memory import Gen3Memory
from linkcable.games.pokemon.gen3.text import CHARACTERS
from linkcable.games.profile import Context
from tests.support.gen3_hands import changed

WORLD, PLAYER, STORAGE, POCKETS, HEAP = 0x02000000, 0x02004000, 0x02005000, 0x0200E000, 0x02010000
KEY, TRAINER_ID = 0x1234ABCD, 0x00070042
PLAIN, EARTH, DAMP = 0, 4, 11
NEWT, MOTH = 1, 300
JAB, QUAKE, SOAK, STARE = 1, 2, 3, 4
SALVE, ORB, PASS, SCROLL = 13, 4, 270, 289
_CODES = {text: code for code, text in reversed(CHARACTERS.items()) if code < 0x100} | {" ": 0, "\n": 0xFE, "\f": 0xFB}
_REGIONS = {2: 0x40000, 3: 0x8000, 6: 0x18000}


def encoded(text):
    return bytes(_CODES[letter] for letter in text) + b"\xff"


def _font():
    """Random shapes for the capitals, each with a stem."""
    random, glyphs = np.random.default_rng(3), []
    for text in ascii_uppercase + CURSOR:
        ink = np.zeros((15, 6), np.bool_)
        ink[3:12, :5] = random.random((9, 5)) < 0.5
        ink[3:12, 0] = True
        glyphs.append(Glyph(text, ink))
    return Font(tuple(glyphs), space=3)


FONT = _font()


class Constructed:
    """It stands in for the console too: running a frame calls `on_frame` with the buttons."""

    def __init__(self, game_code="BPEE"):
        revision = next(one for one in REVISIONS if one.game_code == game_code)
        self.at, self.is_emerald = symbols_of(revision), revision.is_emerald
        self._regions = {number: bytearray(size) for number, size in (_REGIONS | {8: 0x700000}).items()}
        self._free, self._spare_rom, self.on_frame = HEAP, 0x086F0000, lambda buttons: None
        self.busy_frames = 0
        """For so many, the game doesn't get round to reading the pad."""
        self._fill_cartridge()
        self._begin_game()
        self.bus = Bus(revision, self._regions[8], self)
        self.memory = Gen3Memory(self.bus)
        self.pad = Gen3Pad(Context(None, self), self.memory, Windows(self.bus, [FONT]))
        self.cursor = Cursor(self.pad)
        self.dialogue = Gen3Dialogue(self.pad, self.cursor)

    def read(self, address, length):
        start = address & 0xFFFFFF
        return bytes(self._regions.get(address >> 24, b"")[start : start + length]).ljust(length, b"\0")

    def run(self, frames, buttons):
        for _ in range(frames):
            self.busy_frames = max(0, self.busy_frames - 1)
            if not self.busy_frames:
                self.put("gMain", "H", bool(buttons), offset=0x28)
                self.on_frame(buttons)

    def put(self, where, layout, *values, offset=0):
        address = (self.at[where] if isinstance(where, str) else where) + offset
        struct.pack_into(f"<{layout}", self._regions[address >> 24], address & 0xFFFFFF, *values)

    def row(self, names, index, layout, *values):
        self.put(self.at.first(*names.split()) + index * struct.calcsize(f"<{layout}"), layout, *values)

    def allocate(self, data, in_rom=False):
        address = self._spare_rom if in_rom else self._free
        self.put(address, f"{len(data)}s", data)
        self._spare_rom, self._free = self._spare_rom + len(data) * in_rom, self._free + len(data) * (not in_rom)
        return address

    def _fill_cartridge(self):
        for kind, name in ((PLAIN, "PLAIN"), (EARTH, "EARTH"), (DAMP, "DAMP")):
            self.row("gTypeNames", kind, "7s", encoded(name))
        self.put("gTypeEffectiveness", "9B", DAMP, EARTH, 20, 0xFE, 0xFE, 0, 0xFF, 0xFF, 0)
        for number, name, kind, ability in ((NEWT, "NEWT", DAMP, 67), (MOTH, "MOTH", EARTH, 26)):
            self.row("gSpeciesNames", number, "11s", encoded(name))
            self.row("gBaseStats gSpeciesInfo", number, "6xBB11xB2xBB4x", kind, kind, 1, ability, 0)
        for number in range(1, 412):
            self.row("gSpeciesToNationalPokedexNum sSpeciesToNationalPokedexNum", number - 1, "H", 413 - number)
        self.row("gTMHMLearnsets sTMHMLearnsets", NEWT, "Q", 1)
        self.row("gExperienceTables", 1, "101I", *(level**3 for level in range(101)))
        for number, name in ((26, "LEVITATE"), (67, "SPRING")):
            self.row("gAbilityNames", number, "13s", encoded(name))
        self.row("gNatureNamePointers", 3, "I", self.allocate(encoded("SLY"), True))
        moves = (
            ("JAB", 0, 40, PLAIN, 0),
            ("QUAKE", 0, 100, EARTH, 0x20),
            ("SOAK", 0, 40, DAMP, 8),
            ("STARE", 19, 0, PLAIN, 0),
        )
        for number, (name, effect, power, kind, reach) in enumerate(moves, JAB):
            self.row("gMoveNames", number, "13s", encoded(name))
            self.row("gBattleMoves", number, "5BxB5x", effect, power, kind, 100, 20, reach)
        self.row("gMoveDescriptionPointers", STARE - 1, "I", self.allocate(encoded("Unnerves\nthe foe."), True))
        self.row("sTMHMMoves", 0, "H", SOAK)
        pockets = (1, 2, 5, 3) if self.is_emerald else (1, 3, 2, 4)
        items = ((SALVE, "SALVE", 0, 1), (ORB, "ORB", 0, 0), (PASS, "PASS", 1, 4), (SCROLL, "TM01", 0, 1))
        for (number, name, is_key, use), pocket in zip(items, pockets, strict=True):
            self.row("gItems", number, "14s2xH6xBxBB16x", encoded(name), 300, is_key, pocket, use)
        self.row("gTrainerClassNames", 2, "13s", encoded("TWINS"))
        self.row("gTrainers", 7, "xB2x12s24x", 2, encoded("AL & BO"))

    def _begin_game(self):
        for name, address in (("gSaveBlock1Ptr", WORLD), ("gSaveBlock2Ptr", PLAYER), ("gPokemonStoragePtr", STORAGE)):
            self.put(name, "I", address)
        self.put(PLAYER, "8s2xI", encoded("ADA"), TRAINER_ID)
        self.put(PLAYER + (0xAC if self.is_emerald else 0xF20), "I", KEY)
        self.put(WORLD + (0x490 if self.is_emerald else 0x290), "I", 3175 ^ KEY)
        for pocket in range(5):
            self.row("gBagPockets", pocket, "IB3x", POCKETS + 0x100 * pocket, 9)
        self.put("gMapHeader", "I", 0x08000100)
        self.put("gMain", "I", 0x08000001, offset=12)
        self.show("CB2_Overworld")

    def show(self, screen):
        self.put("gMain", "I", self.at[screen] | 1, offset=4)

    def lock(self):
        self.put(self.at.first("sScriptContext2Enabled", "sLockFieldControls"), "B", 1)

    def set_flag(self, number):
        address = WORLD + (0x1270 if self.is_emerald else 0xEE0) + number // 8
        self.put(address, "B", self.read(address, 1)[0] | 1 << number % 8)

    def task(self, slot, name, *data):
        self.row("gTasks", slot, "I?3x16H", self.at[name] | 1, True, *data, *[0] * (16 - len(data)))

    def give(self, pocket, place, item, count):
        self.put(POCKETS + 0x100 * pocket + 4 * place, "HH", item, count ^ KEY & 0xFFFF)

    def record(self, species, name, level, *, personality=3, is_egg=False, **fields):
        head = struct.pack("<II10sxB", personality, TRAINER_ID, encoded(name), 4 * is_egg).ljust(32, b"\0")
        blank = (
            head + struct.pack("<I", personality ^ TRAINER_ID) * 12 + struct.pack("<5xx7H", 0, 0, 20, 21, 22, 23, 24)
        )
        usual = {"hp": 30, "max_hp": 30, "experience": level**3, "moves": [JAB, STARE, 0, 0], "pp": [20, 7, 0, 0]}
        return changed(blank, species=species, level=level, **usual | fields)

    def set_party(self, *records):
        self.put("gPlayerParty", "600s", b"".join(records))
        self.put("gPlayerPartyCount", "B", len(records))

    def battler(self, number, species, name, hp=30, moves=(JAB, QUAKE, SOAK, STARE), attack_stage=6, place=0):
        kind, ability = (DAMP, 67) if species == NEWT else (EARTH, 26)
        layout, stages = "H5H4H5x5b2xBBBx4BHBxHH11s13xIIII", (attack_stage, 6, 6, 6, 6)
        values = (species, *[20] * 5, *moves, *stages, ability, kind, kind, *[9] * 4, hp, 10, 30, 0, encoded(name))
        self.row("gBattleMons", number, layout, *values, 0x5000 + number, 0, 0, TRAINER_ID)
        self.row("gBattlerPartyIndexes", number, "H", place)

    def begin_battle(self, battlers, kind=0):
        self.show("BattleMainCB2")
        self.put("gMain", "B", 2, offset=0x439)
        self.put("gBattlersCount", "B", battlers)
        self.put("gBattleTypeFlags", "I", kind)
        self.put("gTrainerBattleOpponent_A", "H", 7)

    def control(self, battler, name):
        self.row("gBattlerControllerFuncs", battler, "I", self.at[name] | 1)

    def printer(self, pointer, is_active, state=0, window=0):
        self.row("gTextPrinters sTextPrinters", window, "I23x?B7x", pointer, is_active, state)

    def window(self, number, left, top, width, height, *texts):
        """Its place is in tiles, and that of each text, as `(x, y, text)`, in pixels."""
        pixels, glyphs = np.ones((8 * height, 8 * width), np.uint8), {glyph.text: glyph.ink for glyph in FONT.glyphs}
        for x, y, text in texts:
            for letter in text:
                if letter != " ":
                    pixels[y : y + 15, x : x + 6][glyphs[letter]] = 2
                x += 3 if letter == " " else 6
        tiles = pixels.reshape(height, 8, width, 8).swapaxes(1, 2).reshape(-1, 2)
        address, first = self.allocate((tiles[:, 0] | tiles[:, 1] << 4).tobytes()), 1 + 200 * number
        self.row("gWindows", number, "5BxHI", 0, left, top, width, height, first, address)
        self.put("sGpuRegBuffer", "H6xH", 0x100, 31 << 8)
        for row in range(height):
            entries = range(first + row * width, first + (row + 1) * width)
            self.put(0x0600F800 + 2 * (32 * (top + row) + left), f"{width}H", *entries)

    def menu(self, window, count, cursor, columns=0, column_width=0):
        self.put("sMenu@menu", "10B", 0, 1, cursor, 0, count - 1, window, 1, column_width, 16, columns)
