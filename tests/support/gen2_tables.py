"""The addresses and tables of real Gold, Silver and Crystal that tests need, read apart from the profile's."""

import struct
from functools import cache
from types import SimpleNamespace

from linkcable.games.pokemon.gen2.cartridge.text import decode
from tests.support.roms import real_rom

# In Crystal, and in Gold and Silver.
_RAM = {
    "party_count": (0xDCD7, 0xDA22),
    "party": (0xDCDF, 0xDA2A),
    "trainer_names": (0xDDFF, 0xDB4A),
    "nicknames": (0xDE41, 0xDB8C),
    "trainer_id": (0xD47B, 0xD1A1),
    "player_name": (0xD47D, 0xD1A3),
    "map": (0xDCB5, 0xDA00),
    "money": (0xD84E, 0xD573),
    "savings": (0xD851, 0xD576),
    "coins": (0xD855, 0xD57A),
    "badges": (0xD857, 0xD57C),
    "machines": (0xD859, 0xD57E),
    "items": (0xD892, 0xD5B7),
    "key_items": (0xD8BC, 0xD5E1),
    "balls": (0xD8D7, 0xD5FC),
    "stored_items": (0xD8F1, 0xD616),
    "owned": (0xDE99, 0xDBE4),
    "seen": (0xDEB9, 0xDC04),
    "in_battle": (0xD22D, 0xD116),
    "enemy": (0xD206, 0xD0EF),
    "enemy_name": (0xC616, 0xCAF6),
    "screen": (0xC4A0, 0xC3A0),
    "map_status": (0xD432, 0xD159),
    "script": (0xD438, 0xD15F),
    "queued_script": (0xD45C, 0xD183),
    "unused_names": (0xD49E, 0xD1C4),
    "box_number": (0xDB72, 0xD8BC),
    "box": (0xAD10, 0xAD6C),
    "events": (0xDA72, 0xD7B7),
    "objects": (0xD71E, 0xD445),
    "sprites": (0xD4D6, 0xD1FD),
    "blocks": (0xC800, 0xC700),
    "map_width": (0xD19F, 0xD088),
    "scripts_bank": (0xD1A3, 0xD08C),
    "collisions": (0xD1DF, 0xD0C8),
    "options": (0xCFCC, 0xD199),
    "gear_cards": (0xD957, 0xD67C),
    "contacts": (0xDC7C, 0xD9C6),
    "day": (0xD4CB, 0xD1F2),
    "hours": (0xFF94, 0xFF96),
    "contest": (0xD84D, 0xD572),
    "contest_catch": (0xDF9C, 0xDCE7),
    "park_balls": (0xDC79, 0xD9C3),
    "vehicle": (0xD95D, 0xD682),
    "repel_steps": (0xDCA1, 0xD9EB),
    "special_call": (0xDC31, 0xD97B),
    "steps": (0xDC73, 0xD9BD),
}
# Positions in the file: the species' names and rows, the moves' names and rows, the items' names and rows, what
# the machines teach, which tiles are land, and the routine that halves the money.
_CRYSTAL = (0x53384, 0x51424, 0x1C9F29, 0x41AFB, 0x1C8000, 0x67C1, 0x1167A, 0x4CE1F, 0x12513)
_GOLD = (0x1B0B74, 0x51B0B, 0x1B1574, 0x41AFE, 0x1B0000, 0x68A0, 0x11A66, 0xFB4BE, 0x128E0)
_GROWTH = {
    0: lambda n: n**3,
    3: lambda n: 6 * n**3 // 5 - 15 * n**2 + 100 * n - 140,
    4: lambda n: 4 * n**3 // 5,
    5: lambda n: 5 * n**3 // 4,
}
ITEM, KEY_ITEM, BALL, MACHINE = 1, 2, 3, 4


class RealTables:
    def __init__(self, game):
        self.data = data = real_rom(game).read_bytes()
        self.is_crystal = game.startswith("crystal")
        self.ram = SimpleNamespace(**{name: pair[not self.is_crystal] for name, pair in _RAM.items()})
        names, rows, moves, self._moves, items, kinds, taught, land, self.halving = (
            _CRYSTAL if self.is_crystal else _GOLD
        )
        kinds = 0x6866 if game == "silver" else kinds
        self.species = {kind: decode(data[names + 10 * (kind - 1) :][:10]) for kind in range(1, 252)}
        self._rows = {kind: data[rows + 32 * (kind - 1) :][:32] for kind in self.species}
        self.moves = dict(enumerate(map(decode, data[moves : moves + 3000].split(b"\x50")[:251]), 1))
        self.items = dict(enumerate(map(decode, data[items : items + 3000].split(b"\x50")[:0xF9]), 1))
        self.pockets = {item: data[kinds + 7 * item - 2] for item in self.items}
        self.keys = {item for item in self.items if data[kinds + 7 * item - 3] & 0x80}
        self.machine_items = [item for item in self.items if self.items[item][:2] in ("TM", "HM")]
        self.taught = {self.items[item]: self.moves[data[taught + at]] for at, item in enumerate(self.machine_items)}
        self.land = {kind for kind in range(256) if not data[land + kind] & 0x0F}
        self.kinds, self.move_numbers, self.item_numbers = (
            {name: number for number, name in table.items()} for table in (self.species, self.moves, self.items)
        )

    def experience(self, kind, level):
        return _GROWTH[self._rows[kind][22]](level)

    def machines(self, kind):
        bits = int.from_bytes(self._rows[kind][24:], "little")
        return frozenset(name for bit, name in enumerate(self.taught) if bits >> bit & 1)

    def record(self, species, level, moves, trainer_id, genes):
        """The 48 bytes of a healthy party member. Its stats leave its `genes` out, which only tell it from others."""
        kind, known = self.kinds[species], bytes(self.move_numbers[move] for move in moves)
        stats = [2 * base * level // 100 + 5 for base in self._rows[kind][1:7]]
        stats[0] += level + 5
        pp = bytes(self.data[self._moves + 7 * move - 2] for move in known)
        experience = self.experience(kind, level).to_bytes(3)
        return struct.pack(
            ">Bx4s2s3s10xH4sB3xB2x7H", kind, known, trainer_id, experience, genes, pp, 70, level, stats[0], *stats
        )

    def read(self, bank, address, length):
        start = address if address < 0x4000 else (bank - 1) * 0x4000 + address
        return self.data[start : start + length]


tables_of = cache(RealTables)
