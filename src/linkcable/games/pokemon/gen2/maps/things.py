"""The people, objects and signs on a map, and what they sell."""

from collections.abc import Iterator
from dataclasses import replace

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Chore, Spot, Thing
from linkcable.games.pokemon.gen2.cartridge.scripts import Op, commands
from linkcable.games.pokemon.gen2.controls.pad import SPRITE_PLACE
from linkcable.games.pokemon.gen2.maps.atlas import MARGIN, OBJECT, Atlas, MapData, MapObject, Sign
from linkcable.games.pokemon.gen2.maps.names import LEADERS, OBJECTS, SPRITE_NAMES
from linkcable.games.pokemon.gen2.maps.visits import Visits
from linkcable.games.pokemon.gen2.memory import Gen2Memory
from linkcable.games.pokemon.model import Item, Offer

_NONE, _NO_FLAG = 0xFF, 0xFFFF
_OBJECT_COUNT, _OBJECT_BYTES, _SPRITE_BYTES, _FIRST_CHANGING_SPRITE = 16, 16, 40, 0xF0
_WANDERING, _BIG, _ROCK, _BOULDER = (0x02, 0x04, 0x05, 0x24), (0x15, 0x20, 0x21), 0x18, 0x19
_TRAINER, _FIRST_LEADER_FLAG = 2, 0x4BD
_SIGN_FACINGS = {1: Direction.UP, 2: Direction.DOWN, 3: Direction.RIGHT, 4: Direction.LEFT}
_IF_SET, _UNLESS_SET = 5, 6  # Later kinds are hidden items.
_PC, _WEEKDAY = 0x93, 0x0B
_STANDARD_SHOP, _BARGAINS, _ROOF_SALE, _CHAMPION = 0, 2, 4, 0x40
_COINS, _COINS_PRICE, _FIRST_MACHINE_ROW = 50, 1000, 6


class Things:
    def __init__(self, memory: Gen2Memory, atlas: Atlas, visits: Visits) -> None:
        self._memory, self._atlas, self._visits = memory, atlas, visits
        self._fixtures: dict[int, list[Thing]] = {}

    def on(self, area: int) -> list[Thing]:
        data, ground = self._atlas.map(area), self._atlas.ground(area)
        things = [thing for key, one in self._objects(data) for thing in self._things_of(data, key, one)]
        things += filter(None, (self._sign(data, sign) for sign in data.signs))
        if area not in self._fixtures:
            tiles = ((x, y) for y, row in enumerate(ground) for x, kind in enumerate(row) if kind == _PC)
            self._fixtures[area] = [Thing("PC", Spot(area, *at), 0, "sign", False, False, Direction.UP) for at in tiles]
        on_the_map = [thing for thing in things if 0 <= thing.at.y < len(ground) and 0 <= thing.at.x < len(ground[0])]
        return on_the_map + self._fixtures[area]

    def _objects(self, data: MapData) -> Iterator[tuple[int, MapObject]]:
        """Those that show, each with its number. On the current map they are where they stand now."""
        memory, ram = self._memory, self._memory.ram
        if data.id != memory.spot.area:
            first = 1 if memory.tables.rom.is_crystal else 2  # Gold and Silver leave a record empty.
            yield from ((key, one) for key, one in enumerate(data.objects, first) if self._will_show(one))
            return
        records, hidden = memory.read(ram.objects, _OBJECT_COUNT * _OBJECT_BYTES), memory.read(ram.hidden_objects, 16)
        for key in range(1, _OBJECT_COUNT):
            sprite, one = records[key * _OBJECT_BYTES], MapObject(*OBJECT.unpack_from(records, key * _OBJECT_BYTES + 1))
            if one.sprite and not hidden[key]:
                x, y = (
                    (one.x, one.y)
                    if sprite == _NONE
                    else memory.read(ram.sprites + sprite * _SPRITE_BYTES + SPRITE_PLACE, 2)
                )
                yield key, one._replace(x=x, y=y)

    def _will_show(self, one: MapObject) -> bool:
        memory, first, last = self._memory, one.first_hour, one.last_hour
        if one.hidden_by != _NO_FLAG and memory.flag(one.hidden_by):
            return False
        if first == _NONE:
            return bool(last >> memory.byte(memory.ram.time_of_day) & 1)
        return first == last or (memory.time[1] - first) % 24 <= (last - first) % 24

    def _things_of(self, data: MapData, key: int, one: MapObject) -> Iterator[Thing]:
        memory, sprite = self._memory, one.sprite
        if sprite >= _FIRST_CHANGING_SPRITE:
            sprite = memory.byte(memory.ram.changing_sprites + sprite - _FIRST_CHANGING_SPRITE)
        if not sprite:
            return
        name = SPRITE_NAMES[sprite] if sprite < len(SPRITE_NAMES) else "Pokémon"
        thing = Thing(name, Spot(data.id, one.x - MARGIN, one.y - MARGIN), key, wanders=one.movement in _WANDERING)
        if one.movement == _ROCK:
            yield replace(thing, name="cracked rock", kind="rock", chore=Chore.SMASH)
        elif one.movement == _BOULDER:
            yield replace(thing, kind="boulder")
        elif name in OBJECTS or name in ("rock", "boulder"):
            yield replace(thing, kind="object")
        else:
            yield self._person(data, thing, one) if data.id == memory.spot.area else thing
        for x, y in ((1, 0), (0, 1), (1, 1)) if one.movement in _BIG else ():
            yield Thing(f"side of the {name}", Spot(data.id, thing.at.x + x, thing.at.y + y), kind="object")

    def _person(self, data: MapData, thing: Thing, one: MapObject) -> Thing:
        """A trainer's record begins with the number of a flag."""
        tables, flag = self._memory.tables, None
        if one.kind & 0x0F == _TRAINER:
            flag = int.from_bytes(tables.read(data.script(one.script), 2), "little")
        elif thing.name in LEADERS and "Gym" in self._atlas.names[data.id]:
            flag, thing = _FIRST_LEADER_FLAG + LEADERS.index(thing.name), replace(thing, name=f"leader {thing.name}")
        beaten = flag is not None and flag != _NO_FLAG and self._memory.flag(flag)
        return replace(thing, alias=self._visits.name_of(data.id, thing.key), beaten=beaten)

    def _sign(self, data: MapData, sign: Sign) -> Thing | None:
        place, name = self._atlas.names[data.id], "sign"
        if sign.kind > _UNLESS_SET:
            return None
        if sign.kind >= _IF_SET:
            flag = int.from_bytes(self._memory.tables.read(data.script(sign.script), 2), "little")
            if self._memory.flag(flag) != (sign.kind == _IF_SET):
                return None
            name = "locked door" if sign.kind == _UNLESS_SET else name
        elif place.endswith("Elevator"):
            name = "elevator panel"
        elif place == "Home 2F" and sign.kind:
            name = "item PC"
        elif place.endswith("Store 6F") and sign.kind:
            name = "vending machine"
        elif place.endswith("Game Corner") and sign.y >= _FIRST_MACHINE_ROW:  # Or what was left on one.
            name = "game machine"
        return Thing(name, Spot(data.id, sign.x, sign.y), 0, "sign", False, False, _SIGN_FACINGS.get(sign.kind))

    def stock(self, area: int) -> list[Offer]:
        data, tables = self._atlas.map(area), self._memory.tables
        scripts = {key: data.script(one.script) for key, one in self._objects(data) if not one.kind & 0x0F}
        offers: list[Offer] = []
        things = self.on(area)
        for thing in things:
            if thing.name == "vending machine" and all(one.at != thing.at.beside(Direction.DOWN) for one in things):
                offers += self._drinks(data, thing)
            for code, values in commands(tables, scripts[thing.key], self._answer) if thing.key in scripts else ():
                if code == Op.SHOP:
                    goods = enumerate(self._goods(values[0], values[1]))
                    offers += [Offer(*good, thing, at, values[0] != _STANDARD_SHOP) for at, good in goods]
                    break
                if code == Op.COMMON_SCRIPT and thing.name == "clerk" and "Game Corner" in self._atlas.names[area]:
                    offers.append(Offer(Item(0, f"{_COINS} COINS"), _COINS_PRICE, thing, 0, coins=_COINS))
        return offers

    def _goods(self, kind: int, number: int) -> list[tuple[Item, int]]:
        """Each list begins with its length. Sales have their own prices, and the roof a second list for a champion."""
        memory, tables = self._memory, self._memory.tables
        if kind not in (_BARGAINS, _ROOF_SALE):
            items = [
                tables.item(row[0]) for row in tables.rows(tables.pointer(tables.rom.shops.plus(2 * number)).plus(1), 1)
            ]
            return [(item, item.price) for item in items]
        start = tables.rom.bargains if kind == _BARGAINS else tables.rom.roof_sales
        if kind == _ROOF_SALE and memory.byte(memory.ram.status_flags) & _CHAMPION:
            start = start.plus(2 + 3 * tables.read(start, 1)[0])
        return [(tables.item(item), high << 8 | low) for item, low, high in tables.rows(start.plus(1), 3)]

    def _drinks(self, data: MapData, machine: Thing) -> Iterator[Offer]:
        """For each entry of its menu, the script checks the money and then hands over the drink."""
        tables, price, position = self._memory.tables, 0, 0
        sign = next(sign for sign in data.signs if (sign.x, sign.y) == machine.at[1:])
        for code, values in commands(tables, data.script(sign.script)):
            if code == Op.CHECK_MONEY:
                price = int.from_bytes(values[1:])
            elif code == Op.GIVE_ITEM:
                yield Offer(tables.item(values[0]), price, machine, position, from_machine=True)
                position += 1

    def _answer(self, code: int, argument: int) -> int:
        memory, tables = self._memory, self._memory.tables
        if code == Op.CHECK_EVENT:
            return memory.flag(argument)
        if code == Op.CHECK_TIME:
            return argument >> memory.byte(memory.ram.time_of_day) & 1
        if code == Op.CHECK_FLAG:
            low, high, bit = tables.read(tables.rom.story_flags.plus(3 * argument), 3)
            return bool(memory.byte(high << 8 | low) & bit)
        return memory.time[0] if argument == _WEEKDAY else 0
