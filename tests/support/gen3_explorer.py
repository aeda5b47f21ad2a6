"""A player in a real third-generation game who can go anywhere, and whom nobody challenges."""

from linkcable.games.overworld.area import Spot
from tests.support import gen3

_TEAM = ("MEW 100 SURF, WATERFALL, DIVE, STRENGTH", "MEW 100 CUT, ROCK SMASH, FLASH, FLY")
_TRAINER_FLAGS = range(0x500 // 8, 0x800 // 8)


class Explorer:
    def __init__(self, hands, *, trainers=False):
        self.hands, self.region = hands, hands.session.profile.game.region
        self.walk, self.talk, self.manage = hands.walk, hands.talk, hands.manage
        self.maps = {self.region.name(area): area for area in (g << 8 | n for g in range(43) for n in range(123))}
        hands.set_party(*_TEAM)
        hands.earn_badges()
        hands.perform(gen3.set_flag(0x8C0 if hands.is_emerald else 0x82F))  # The shoes.
        if not trainers:
            self.write_flags(_TRAINER_FLAGS.start, b"\xff" * (108 if hands.is_emerald else len(_TRAINER_FLAGS)))
        self.set_variable(0x4021 if hands.is_emerald else 0x4020, 50_000)  # The steps of a repellent.

    def write_flags(self, byte, data):
        self.hands.write(self.hands.world + (0x1270 if self.hands.is_emerald else 0xEE0) + byte, data)

    def set_flag(self, number, value=True):
        byte = sum(self.hands.flag(number // 8 * 8 + bit) << bit for bit in range(8))
        self.write_flags(number // 8, bytes([byte & ~(1 << number % 8) | value << number % 8]))

    def set_variable(self, number, value):
        first = self.hands.world + (0x139C if self.hands.is_emerald else 0x1000)
        self.hands.write(first + 2 * (number - 0x4000), value, 2)

    def go(self, place, x, y):
        area = self.maps.get(place, place)
        return self.hands.warp(area >> 8, area & 0xFF, x, y)

    @property
    def spot(self):
        group, number = self.hands.backstage.map
        return Spot(group << 8 | number, *self.hands.backstage.position)

    @property
    def place(self):
        return f"{self.region.name(self.spot.area)} {self.spot}"

    @property
    def gait(self):
        """1 on foot, 2 and 4 on the bikes, 8 surfing, 16 under water."""
        return self.hands.number("gPlayerAvatar") & 0x1F

    @property
    def level(self):
        return (
            self.hands.number(
                self.hands.at["gObjectEvents"] + 0x24 * self.hands.number(self.hands.at["gPlayerAvatar"] + 5) + 11
            )
            & 15
        )

    def map(self):
        return self.hands.state("map")
