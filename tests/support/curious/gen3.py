"""The `Truth` of Emerald, FireRed and LeafGreen. Menus are read from the drawn screen, as vision mode reads them."""

import re
import struct
from bisect import bisect_right
from collections import Counter

from linkcable.console.layout import CURSOR
from linkcable.console.lettering.glyphs import Typeface
from linkcable.console.lettering.lines import find_lines
from linkcable.games.layouts import layout_of
from linkcable.games.pokemon.gen3.maps.names import map_name
from linkcable.games.pokemon.gen3.text import as_typed, plain
from linkcable.vision.pixels import pack
from tests.support import gen3
from tests.support.curious.truth import Creature, Facts
from tests.support.gen3_hands import FIRST_TM, field, is_whole

_BADGES = {
    True: ("Stone", "Knuckle", "Dynamo", "Heat", "Balance", "Feather", "Mind", "Rain"),
    False: ("Boulder", "Cascade", "Thunder", "Rainbow", "Soul", "Marsh", "Volcano", "Earth"),
}
_STATUSES = {0x07: "SLP", 0x88: "PSN", 0x10: "BRN", 0x20: "FRZ", 0x40: "PAR"}
_STAPLES = ("MASTER BALL", "POKé BALL", "RARE CANDY")
_ITEMS_PER_ROUND = 5
_WHITE_OUT = {True: 0x08085F58, False: 0x080566A4}
_WITH_AN_ALLY, _TRAINER = 1 << 22, 8


class Gen3Truth:
    def __init__(self, hands):
        self._hands, self._counts, self._lent, self._screen = hands, Counter(), set(), ""
        self._order, self._last_whole = [], {}
        self._faces = [Typeface(font) for font in layout_of(hands.cartridge).fonts]
        # Each game's table also names the other's key items, which do nothing in it.
        foreign = range(349, 375) if hands.is_emerald else (259, *range(265, 289))
        self._items = [at for at, name in enumerate(hands.items) if name and "?" not in name and at not in foreign]
        pad = hands.session.profile.game.dialogue._pad
        self._bus, run, wait = pad.bus, pad._run, pad._wait

        def watched(frames, buttons):
            run(frames, buttons)
            before, self._screen = self._screen, hands.number(hands.at["gMain"] + 4, 4) & ~1
            self._counts["blackouts"] += before != self._screen == _WHITE_OUT[hands.is_emerald]

        def counted(began):
            seen = wait(began)
            self._counts["spent"] += seen is None and not pad._should_stop()
            return seen

        pad._run, pad._wait = watched, counted

    def species(self):
        return sorted({name for name in self._hands.species if "?" not in name})

    def lure(self, species, level):
        self._hands.backstage.perform(gen3.wild_battle(self._hands.species.index(species), level))

    def stock(self, number):
        hands, count = self._hands, len(self._items)
        for item in self._lent:
            hands.put(item, 0)
        fresh = [self._items[(number + part * count // _ITEMS_PER_ROUND) % count] for part in range(_ITEMS_PER_ROUND)]
        cases = ("TM CASE", "BERRY POUCH")
        self._lent = {item for item in fresh if not hands.count(hands.items[item]) and hands.items[item] not in cases}
        for item in self._lent:
            hands.put(item, 1 if hands.is_key(item) else 3)
        for name in _STAPLES:
            hands.put(name, 9)
        hands.set_money(20001)

    def facts(self):
        hands = self._hands
        lines = find_lines(pack(hands.console.frame()), self._faces)
        cursors = [line for line in lines if line.text == CURSOR]
        chosen = [as_typed(line.text) for line in lines for mark in cursors if line.is_beside(mark)]
        is_in_party = self._bus.screen == "CB2_UpdatePartyMenu"
        moment = {
            "wait": self._wait(chosen, [line.text for line in lines]),
            "at_cursor": "" if is_in_party or self._bus.screen == "BattleMainCB2" else " ".join(chosen),
            "blackouts": self._counts["blackouts"],
            "spent_waits": self._counts["spent"],
            "fingerprint": hands.read(hands.at["gMain"], 0x40),
        }
        if not hands.number("gMapHeader", 4):
            return Facts(begun=False, **moment)
        bag, storage = (
            [stack for at in range(5) for stack in hands.pocket(at)[2]],
            hands.number("gPokemonStoragePtr", 4),
        )
        box = hands.read(storage + 4 + 2400 * hands.number(storage), 2400)
        stored = struct.iter_unpack("<HH", hands.read(hands.purse + 8, 200 if hands.is_emerald else 120))
        foes = self._foes()
        return Facts(
            place=map_name(self._bus),
            xy=struct.unpack("<hh", hands.read(hands.world, 4)),
            money=hands.money,
            coins=hands.number(hands.purse + 4, 2) ^ hands.key & 0xFFFF,
            badges=tuple(
                name for at, name in enumerate(_BADGES[hands.is_emerald]) if hands.flag(hands.first_badge + at)
            ),
            party=self._party(),
            boxed=[
                self._creature(box[at : at + 80]) for at in range(0, 2400, 80) if field(box[at : at + 80], "species")
            ],
            box_number=hands.number(storage) + 1,
            bag=self._counted(bag),
            stored=self._counted(stored),
            key_items=frozenset(hands.items[item] for item, _ in bag if hands.is_key(item)),
            balls=sum(count for item, count in bag if item <= 12) + hands.number("gNumSafariBalls"),
            owned=self._pokedex(0x28),
            seen=self._pokedex(0x5C),
            foe=foes[0] if foes else None,
            other_foes=foes[1:],
            against_trainer=bool(hands.number("gBattleTypeFlags", 4) & _TRAINER),
            trainers=self._trainers(),
            open_tiles=self._open_tiles() if moment["wait"] == "step" else frozenset(),
            **moment,
        )

    def _wait(self, chosen, texts):
        screen, is_locked = self._bus.screen, self._hands.backstage.is_scripted
        if screen == "CB2_Overworld" and not is_locked:
            return "step"
        if screen == "CB2_NamingScreen":
            return "keyboard"
        if {"YES", "NO", "Yes", "No"} & set(chosen):
            return "question"
        if screen == "BattleMainCB2" and chosen and "RUN" in texts:
            return "turn"
        return "menu" if chosen or screen not in ("CB2_Overworld", "BattleMainCB2") else "other"

    def _counted(self, stacks):
        counts = Counter()
        for item, count in stacks:
            counts[self._hands.items[item]] += count if item else 0
        return dict(+counts)

    def _pokedex(self, offset):
        hands = self._hands
        bits, table = hands.number(hands.player + offset, 52), "gSpeciesToNationalPokedexNum"
        numbers = struct.unpack("<411H", hands.read(hands.at.first(table, f"s{table[1:]}"), 822))
        return frozenset(hands.species[at] for at, number in enumerate(numbers, 1) if bits >> number - 1 & 1)

    def _party(self):
        """The party menu of a battle shuffles the records, so then they are put in the order seen last."""
        hands = self._hands
        party = [self._creature(hands.record(slot)) for slot in range(6) if hands.member(slot, "species")]
        if self._bus.in_battle and self._bus.screen != "BattleMainCB2":
            party.sort(key=lambda one: self._order.index(one.identity) if one.identity in self._order else 6)
        else:
            self._order = [one.identity for one in party]
        return party[:3] if self._bus.in_battle and hands.number("gBattleTypeFlags", 4) & _WITH_AN_ALLY else party

    def _creature(self, record):
        if is_whole(record):
            self._last_whole[record[:8]] = record[:80]
        record = self._last_whole.get(record[:8], record[:80]) + record[80:]
        hands, kind = self._hands, field(record, "species")
        if record[19] & 4:
            return Creature(("egg", record[:8]), "EGG", "EGG", 0)
        growth = hands.number(hands.at.first("gBaseStats", "gSpeciesInfo") + 28 * kind + 19)
        levels = struct.unpack("<101I", hands.read(hands.at["gExperienceTables"] + 404 * growth, 404))
        name, experience = plain(record[8:18]), field(record, "experience")
        if len(record) == 80:
            return Creature(record[:8], name, hands.species[kind], bisect_right(levels, experience) - 1)
        level, learnable = (
            field(record, "level"),
            hands.number(hands.at.first("gTMHMLearnsets", "sTMHMLearnsets") + 8 * kind, 8),
        )
        return Creature(
            record[:8],
            name,
            hands.species[kind],
            level,
            field(record, "hp"),
            field(record, "max_hp"),
            next((name for mask, name in _STATUSES.items() if field(record, "status") & mask), ""),
            tuple(hands.moves[move] for move in field(record, "moves") if move),
            levels[level + 1] - experience if level < 100 else None,
            frozenset(hands.items[FIRST_TM + bit] for bit in range(58) if learnable >> bit & 1),
            traded=record[4:8] != hands.read(hands.player + 10, 4),
        )

    def _foes(self):
        """From the enemy's party, of which the battle keeps its own copies."""
        hands = self._hands
        if not self._bus.in_battle or hands.number("gBattleOutcome"):
            return []
        places = struct.unpack("<4H", hands.read(hands.at["gBattlerPartyIndexes"], 8))[
            1 : hands.number("gBattlersCount") : 2
        ]
        foes = [self._creature(hands.record(place, hands.enemy_party)) for place in places]
        return [foe for foe in foes if foe.hp] or foes[:1]

    def _trainers(self):
        """Those whose script begins with the command for a trainer's battle, where they stand now.

        Of one whose script may come to a battle only later, the bytes can't tell whose battle it is.
        """
        hands, trainers = self._hands, {}
        first, events = (
            hands.world + (0xC70 if hands.is_emerald else 0x8E0),
            hands.number(hands.at["gMapHeader"] + 4, 4),
        )
        sprites = struct.iter_unpack("<B7xB2s5xhh16x", hands.read(hands.at["gObjectEvents"], 16 * 36))
        here = hands.read(hands.world + 4, 2)[::-1]
        moved = {who: (x - 7, y - 7) for flags, who, area, x, y in sprites if flags & 1 and area == here}
        for who, x, y, script in struct.iter_unpack("<B3xhh8xI4x", hands.read(first, 24 * hands.number(events))):
            command, _, trainer = struct.unpack("<BBH", hands.read(script, 4))
            if command == 0x5C:
                trainers[moved.get(who, (x, y))] = hands.flag(0x500 + trainer)
            elif script and any(
                hands.flag(0x500 + int.from_bytes(one, "little")) for one in _later_battles(hands, script)
            ):
                trainers[moved.get(who, (x, y))] = None
        return trainers

    def _open_tiles(self):
        hands = self._hands
        stride, rows, grid = struct.unpack("<iiI", hands.read(hands.at.first("gBackupMapLayout", "VMap"), 12))
        cells = struct.unpack(f"<{stride * rows}H", hands.read(grid, 2 * stride * rows))
        return frozenset((at % stride - 7, at // stride - 7) for at, cell in enumerate(cells) if not cell & 0xC00)


def _later_battles(hands, script):
    return re.findall(rb"\x5c[\0-\x0c](.[\0-\3])..(?:...\x08)", hands.read(script, 1500), re.DOTALL)
