"""The people, objects and signs on a map, and what they sell."""

from collections.abc import Sequence
from dataclasses import replace

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Spot, Thing
from linkcable.games.pokemon.gameboy.banks import Far
from linkcable.games.pokemon.gameboy.tables import decimal
from linkcable.games.pokemon.gen1.maps.atlas import SPRITE_MARGIN, Atlas, MapData, Sprite
from linkcable.games.pokemon.gen1.maps.names import MAP_NUMBERS, OBJECT_SPRITES
from linkcable.games.pokemon.gen1.maps.visits import Visits
from linkcable.games.pokemon.gen1.memory import Gen1Memory
from linkcable.games.pokemon.model import Item, Offer

_SPRITE_BYTES, _SPRITE_COUNT, _PIKACHU = 16, 16, 15
_HIDDEN_OBJECT_BYTES, _EVENT_FLAGS = 32, 0xA00
_MART, _VENDING_MACHINE = 0xFE, 0xF5
_DRINKS = 3
_COIN_SELLER, _COINS, _COINS_PRICE = (MAP_NUMBERS["Game Corner"], 2), 50, 1000
_TRAINER_SCRIPT = b"\x08\x21"  # Code follows, which loads the address of the trainer's record.
_GYMS = ("Pewter", "Cerulean", "Vermilion", "Celadon", "Fuchsia", "Saffron", "Cinnabar", "Viridian")
_BADGE_BITS = {MAP_NUMBERS[f"{town} Gym"]: bit for bit, town in enumerate(_GYMS)}
_USED_FROM_BELOW = ("PC", "item PC", "computer", "switch", "statue", "quiz machine")


class Things:
    def __init__(self, memory: Gen1Memory, atlas: Atlas, visits: Visits) -> None:
        self._memory, self._atlas, self._visits = memory, atlas, visits
        self._signs: dict[int, list[Thing]] = {}

    def on(self, area: int) -> Sequence[Thing]:
        memory, data = self._memory, self._atlas.map(area)
        hidden = memory.bits(memory.ram.hidden_objects, _HIDDEN_OBJECT_BYTES)
        live = memory.read(memory.ram.sprite_places, _SPRITE_COUNT * _SPRITE_BYTES) if area == memory.spot.area else b""

        def place(sprite: int) -> Spot:
            y, x = live[sprite * _SPRITE_BYTES + 4 :][:2]
            return Spot(area, x - SPRITE_MARGIN, y - SPRITE_MARGIN)

        things = []
        for sprite in data.sprites:
            flag = self._atlas.toggles.get((area, sprite.number))
            at = place(sprite.number) if live else Spot(area, sprite.x, sprite.y)
            if (flag is not None and hidden >> flag & 1) or data.tile(at.x, at.y) is None:
                continue
            kind = "boulder" if sprite.name == "boulder" else "object" if sprite.name in OBJECT_SPRITES else "person"
            thing = Thing(sprite.name, at, sprite.number, kind, sprite.wanders)
            if live and kind == "person":
                thing = replace(
                    thing, alias=self._visits.name_of(area, sprite.number), beaten=self._beaten(data, sprite)
                )
            things.append(thing)
        if live and self._pikachu_follows():
            things.append(Thing("your Pikachu", place(_PIKACHU), _PIKACHU, wanders=True, solid=False))
        return things + self._scenery(data)

    def _beaten(self, data: MapData, sprite: Sprite) -> bool:
        """A trainer's record begins with the number of a flag, and has the address that it counts from."""
        if not sprite.is_trainer:
            return False
        memory = self._memory
        if sprite.number == 1 and data.id in _BADGE_BITS:
            return bool(memory.byte(memory.ram.badges) >> _BADGE_BITS[data.id] & 1)
        script = self._script_of(data, sprite.text)
        if not script.startswith(_TRAINER_SCRIPT):
            return False
        flag, _, low, high = memory.tables.read(Far(data.bank, int.from_bytes(script[2:4], "little")), 4).ljust(
            4, b"\0"
        )
        number = 8 * ((high << 8 | low) - memory.ram.events) + flag
        return number in range(_EVENT_FLAGS) and memory.flag(number)

    def _pikachu_follows(self) -> bool:
        look, _, picture = self._memory.read(self._memory.ram.sprite_looks + _PIKACHU * _SPRITE_BYTES, 3)
        return self._memory.tables.rom.yellow and bool(look) and picture != 0xFF

    def _scenery(self, data: MapData) -> list[Thing]:
        if data.id not in self._signs:
            plain = "elevator panel" if self._atlas.floors(data.id) else "sign"
            signs = [
                (
                    "vending machine" if self._script_of(data, sign.text)[0] == _VENDING_MACHINE else plain,
                    sign.x,
                    sign.y,
                )
                for sign in data.signs
            ]
            self._signs[data.id] = [
                Thing(
                    name,
                    Spot(data.id, x, y),
                    0,
                    "sign",
                    False,
                    False,
                    Direction.UP if name in _USED_FROM_BELOW else None,
                )
                for name, x, y in (*signs, *self._atlas.fixtures(data.id))
                if data.tile(x, y) is not None
            ]
        return self._signs[data.id]

    def _script_of(self, data: MapData, text: int) -> bytes:
        """The first bytes of what a sprite or sign says."""
        tables, texts = self._memory.tables, data.texts
        if data.id == self._memory.spot.area:  # A map's script can swap its texts.
            texts = texts._replace(address=self._memory.bits(self._memory.ram.map_texts, 2))
        return tables.read(tables.pointer(texts.plus(2 * (text - 1))), 32) or b"\0"

    def stock(self, area: int) -> list[Offer]:
        tables, data = self._memory.tables, self._atlas.map(area)
        texts = {sprite.number: sprite.text for sprite in data.sprites}
        offers = []
        for thing in self.on(area):
            script = self._script_of(data, texts[thing.key]) if thing.key in texts else b"\0"
            if script[0] == _MART:
                stock = map(tables.item, script[2 : 2 + script[1]])
                offers += [Offer(item, item.price, thing, position) for position, item in enumerate(stock)]
            elif (area, thing.key) == _COIN_SELLER:
                offers.append(Offer(Item(0, f"{_COINS} COINS"), _COINS_PRICE, thing, 0, coins=_COINS))
            elif thing.name == "vending machine":
                for position in range(_DRINKS):
                    row = tables.read(tables.rom.vending_prices.plus(4 * position), 4)
                    offers.append(Offer(tables.item(row[0]), decimal(row[1:]), thing, position, from_machine=True))
        return offers
