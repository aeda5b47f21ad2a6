"""The people, objects and signs on a map, and what they sell."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import takewhile

from linkcable.console.directions import Direction
from linkcable.games.overworld.area import Chore, Spot, Thing, Tile
from linkcable.games.pokemon.gen3.cartridge.bus import Bus
from linkcable.games.pokemon.gen3.maps import looks, puzzles
from linkcable.games.pokemon.gen3.maps.atlas import OBJECT, Atlas, MapType, Sign, Template
from linkcable.games.pokemon.gen3.maps.avatar import MARGIN, Avatar
from linkcable.games.pokemon.gen3.maps.names import current_map, map_name
from linkcable.games.pokemon.gen3.maps.scripts import TRAINER_FLAGS, Op, Scripts, Story
from linkcable.games.pokemon.gen3.maps.survey import Surveyor
from linkcable.games.pokemon.gen3.maps.terrain import BOTH_LEVELS
from linkcable.games.pokemon.model import Item, Offer

ANYWHERE = -1
"""As a map, for the names of `looks.ONE_OF_A_KIND`. Each is kept under its place in that table."""

_PATROLS = range(0x19, 0x35)
_WANDERS = {*range(2, 7), *_PATROLS, *range(0x35, 0x39), *range(0x3B, 0x3F)}
_SLOW_WANDERER = 0x50  # In FireRed.
_DISGUISES, _UNSEEN = {0x39: "odd tree", 0x3A: "odd rock"}, (0x3F, 0x4C)
_FIRST_VARIABLE_LOOK, _LOOK_VARIABLES = 240, 0x4010
_KINDS = {"small tree": ("tree", Chore.CUT), "cracked rock": ("rock", Chore.SMASH), "boulder": ("boulder", None)}
_SIGN_FACINGS = {1: Direction.UP, 2: Direction.DOWN, 3: Direction.RIGHT, 4: Direction.LEFT}
_SWITCH_LOOKS = {"Pokémon Mansion": "statue", "Vermilion Gym": "trash can", "Cinnabar Gym": "quiz machine"}
_MACHINES = {
    True: {0x101: {(5, 1): "clock", (0, 1): "item PC"}, 0x103: {(3, 1): "clock", (8, 1): "item PC"}},
    False: {0x401: {(1, 1): "item PC"}, 0x1E00: {(4, 5): "computer"}},
}
_DRINKS, _MOST_STOCK = (26, 27, 28), 40
_COINS, _COINS_PRICE = 50, 1000


class Things:
    def __init__(
        self, bus: Bus, atlas: Atlas, scripts: Scripts, surveyor: Surveyor, alias: Callable[[int, int], str]
    ) -> None:
        self._bus, self._atlas, self._scripts, self._surveyor, self._alias = bus, atlas, scripts, surveyor, alias
        self._avatar = Avatar(bus)
        self._looks = looks.EMERALD if bus.is_emerald else looks.FIRERED
        self._wanders = _WANDERS if bus.is_emerald else {*_WANDERS, _SLOW_WANDERER}
        self._scenery = cache(self._read_scenery)
        self._trainer_of = cache(self._find_trainer)

    def on(self, area: int) -> list[Thing]:
        is_current = area == current_map(self._bus)
        turnstiles = puzzles.turnstiles(self._bus, self._atlas, area, is_current)
        objects = self._here(area) if is_current else self._on_entering(area)
        return [*objects, *(one.thing for one in turnstiles), *self._scenery(area)]

    def _templates(self, area: int) -> list[Template]:
        """Scripts move people's homes, and do so in the save block's copy of the list."""
        bus = self._bus
        first = bus.world_block + (0xC70 if bus.is_emerald else 0x8E0)
        data = bus.read(first, OBJECT.size * len(self._atlas.map(area).objects))
        return list(map(Template._make, OBJECT.iter_unpack(data)))

    def _here(self, area: int) -> Iterator[Thing]:
        story = Story(self._bus, self._bus.flags)
        live = {sprite.number: sprite for sprite in self._avatar.others if sprite.map == area}
        for template, original in zip(self._templates(area), self._atlas.map(area).objects, strict=True):
            if original.is_copy:
                continue
            if not (sprite := live.get(template.number)):
                if not story.flag(template.hidden_by) and template.movement not in _UNSEEN:
                    yield from self._thing(area, template, story)
                continue
            now = template._replace(
                x=sprite.x - MARGIN, y=sprite.y - MARGIN, level=sprite.level, look=sprite.look, movement=sprite.movement
            )
            if not sprite.is_invisible:
                yield from self._thing(area, now, story)
            elif self._looks.get(sprite.look) == "berry tree":
                yield Thing("soft soil", Spot(area, now.x, now.y), now.number, "object")

    def _on_entering(self, area: int) -> Iterator[Thing]:
        data = self._atlas.map(area)
        arrival = self._scripts.arrival(data)
        for template in data.objects:
            if not (template.is_copy or arrival.story.flag(template.hidden_by) or template.movement in _UNSEEN):
                x, y = arrival.places.get(template.number, (template.x, template.y))
                yield from self._thing(area, template._replace(x=x, y=y), arrival.story)

    def _thing(self, area: int, template: Template, story: Story) -> Iterator[Thing]:
        """Nothing for one that waits off the map."""
        ground, spot = self._atlas.plain_ground(area), Spot(area, template.x, template.y)
        if not ground.holds(spot.x, spot.y):
            return
        look = template.look
        if look >= _FIRST_VARIABLE_LOOK:
            look = story.value(_LOOK_VARIABLES + look - _FIRST_VARIABLE_LOOK)
        name = _DISGUISES.get(template.movement) or self._looks.get(look, "person")
        kind, chore = _KINDS.get(name, ("object" if name in looks.OBJECTS else "person", None))
        trainer = self._trainer_of(template.script) if kind == "person" else 0
        yield Thing(
            name,
            spot,
            template.number,
            kind,
            wanders=template.movement in self._wanders,
            patrols=template.movement in _PATROLS,
            alias=self._alias(area, template.number) or self._known_as(name),
            beaten=bool(trainer) and story.flag(TRAINER_FLAGS + trainer),
            chore=chore,
            level=template.level % BOTH_LEVELS,
            moved_by=puzzles.moved_by(ground, spot) if self._bus.is_emerald else "",
        )

    def _known_as(self, look: str) -> str:
        looks_of_a_kind = list(looks.ONE_OF_A_KIND.values())
        return self._alias(ANYWHERE, looks_of_a_kind.index(look)) if look in looks_of_a_kind else ""

    def _find_trainer(self, script: int) -> int:
        battles = self._scripts.find(script, Op.BATTLE)
        return int(battles[0].unpack("xH")[0]) if battles else 0

    def _read_scenery(self, area: int) -> list[Thing]:
        data, ground = self._atlas.map(area), self._atlas.plain_ground(area)
        fixtures, gates = self._surveyor.kinds.fixtures, self._surveyor.gates(area)
        found = {}
        for index, behaviour in enumerate(ground.behaviours):
            if behaviour in fixtures:
                y, x = divmod(index, ground.width)
                found[x, y] = Thing(fixtures[behaviour], Spot(area, x, y), 0, "sign", solid=False, facing=Direction.UP)
        for sign in data.signs:
            if ground.holds(sign.x, sign.y) and gates.get(sign[:2]) is not Tile.LOCKED_DOOR:
                name, spot = self._sign_name(area, sign), Spot(area, sign.x, sign.y)
                facing = _SIGN_FACINGS.get(sign.kind)
                found[sign[:2]] = Thing(name, spot, 0, "sign", solid=False, facing=facing)
        return list(found.values())

    def _sign_name(self, area: int, sign: Sign) -> str:
        find = self._scripts.find
        if name := _MACHINES[self._bus.is_emerald].get(area, {}).get(sign[:2]):
            return name
        if find(sign.script, Op.POINT_DOOR):
            return "elevator panel"
        if self._atlas.map(area).type == MapType.INDOOR and find(sign.script, Op.WARP_BY_DOOR):
            return "door"
        if self._sells_drinks(sign.script):
            return "vending machine"
        if find(sign.script, Op.SET_TILE):
            place = map_name(self._bus, area)
            return next((look for start, look in _SWITCH_LOOKS.items() if place.startswith(start)), "fixture")
        return "fixture" if self._atlas.map(area).type == MapType.INDOOR else "sign"

    def _sells_drinks(self, script: int) -> bool:
        return set(_DRINKS) <= {command.unpack("2xH")[0] for command in self._scripts.find(script, Op.SET)}

    def stock(self, area: int, item_of: Callable[[int], Item]) -> list[Offer]:
        scripts = {template.number: template.script for template in self._atlas.map(area).objects}
        offers = []
        for thing in self.on(area):
            script = scripts.get(thing.key, 0)
            commands = self._scripts.follow(script, Story(self._bus, self._bus.flags))
            if mart := next((command for command in commands if command.op == Op.MART), None):
                stock = map(item_of, takewhile(bool, self._atlas.unpack(f"{_MOST_STOCK}H", mart.target)))
                offers += [Offer(item, item.price, thing, position) for position, item in enumerate(stock)]
            elif thing.name == "vending machine":
                drinks = enumerate(map(item_of, _DRINKS))
                offers += [Offer(item, item.price, thing, position, from_machine=True) for position, item in drinks]
            elif {(_COINS,), (10 * _COINS,)} <= {one.unpack("H") for one in self._scripts.find(script, Op.ADD_COINS)}:
                offers.append(Offer(Item(0, f"{_COINS} COINS"), _COINS_PRICE, thing, 0, coins=_COINS))
        return offers
