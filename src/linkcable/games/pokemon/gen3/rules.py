"""The third generation's formulas and limits."""

from dataclasses import replace
from enum import IntEnum

from linkcable.games.overworld.area import Chore
from linkcable.games.pokemon.battle.tactics import Attack
from linkcable.games.pokemon.damage import LOWEST_ROLL, SAME_TYPE_BONUS, base_damage, typical_power
from linkcable.games.pokemon.gen3.cartridge.tables import TOP_LEVEL
from linkcable.games.pokemon.gen3.memory import PARTY_SIZE, Gen3Memory
from linkcable.games.pokemon.model import Battle, FieldMove, Item, MoveData, Pokemon, Purpose
from linkcable.games.pokemon.ports import Rules


class Effect(IntEnum):
    EXPLODE = 7
    DREAM_EATER = 8
    BIDE = 26
    THRASH = 27
    MANY_HITS = 29
    ONE_HIT_KNOCK_OUT = 38
    RAZOR_WIND = 39
    HALVE = 40
    DRAGON_RAGE = 41
    TWO_HITS = 44
    RECOIL = 48
    SKY_ATTACK = 75
    TWINEEDLE = 77
    RECHARGE = 80
    LEVEL_DAMAGE = 87
    PSYWAVE = 88
    COUNTER = 89
    SNORE = 92
    FALSE_SWIPE = 101
    TRIPLE_KICK = 104
    ROLLOUT = 117
    SONIC_BOOM = 130
    MIRROR_COAT = 144
    SKULL_BASH = 145
    FUTURE_SIGHT = 148
    SOLAR_BEAM = 151
    VANISH = 155
    FAKE_OUT = 158
    UPROAR = 159
    SPIT_UP = 161
    FOCUS_PUNCH = 170
    SUPERPOWER = 182
    ENDEAVOR = 189
    ERUPTION = 190
    HEAVY_RECOIL = 198
    OVERHEAT = 204


_GROUND, _FIRE, _WATER, _ELECTRIC, _ICE = 4, 10, 11, 13, 15
_FIRST_SPECIAL_TYPE = _FIRE
_BOTH_FOES, _ALL_OTHERS = 0x08, 0x20
_POISON_STEPS = 4
_VARYING_POWER = 40
"""What is assumed of a move such as Magnitude, whose table has the power 1."""
_FIXED: dict[int, int] = {Effect.DRAGON_RAGE: 40, Effect.SONIC_BOOM: 20}
_HITS: dict[int, float] = {Effect.MANY_HITS: 3, Effect.TWO_HITS: 2, Effect.TWINEEDLE: 2, Effect.TRIPLE_KICK: 4}
_PACE: dict[int, float] = {
    **dict.fromkeys((Effect.RAZOR_WIND, Effect.SKY_ATTACK, Effect.SKULL_BASH, Effect.SOLAR_BEAM), 0.5),
    **dict.fromkeys((Effect.THRASH, Effect.ROLLOUT, Effect.UPROAR, Effect.SUPERPOWER, Effect.OVERHEAT), 0.8),
    Effect.VANISH: 0.7,
    Effect.RECHARGE: 0.55,
    Effect.RECOIL: 0.85,
    Effect.HEAVY_RECOIL: 0.8,
    Effect.FOCUS_PUNCH: 0.1,
    Effect.FUTURE_SIGHT: 0.1,
}
_NEVER_ROUTINE = (
    *(Effect.EXPLODE, Effect.BIDE, Effect.ONE_HIT_KNOCK_OUT, Effect.COUNTER, Effect.MIRROR_COAT),
    *(Effect.FAKE_OUT, Effect.SPIT_UP, Effect.ENDEAVOR, Effect.SNORE),
)
_BY_ABILITY = {
    ("LEVITATE", _GROUND): 0,
    ("VOLT ABSORB", _ELECTRIC): 0,
    ("WATER ABSORB", _WATER): 0,
    ("FLASH FIRE", _FIRE): 0,
    ("THICK FAT", _FIRE): 0.5,
    ("THICK FAT", _ICE): 0.5,
}
_BY_WEATHER = {("rain", _WATER): 1.5, ("rain", _FIRE): 0.5, ("strong sun", _WATER): 0.5, ("strong sun", _FIRE): 1.5}
_SOUNDS = (253, 304)

_FOR_ALL = (
    FieldMove(91, "DIG"),
    FieldMove(100, "TELEPORT"),
    FieldMove(230, "SWEET SCENT"),
    FieldMove(135, "SOFTBOILED", purpose=Purpose.HEAL_A_MEMBER),
    FieldMove(208, "MILK DRINK", purpose=Purpose.HEAL_A_MEMBER),
)
_HMS = (
    (15, "CUT", Chore.CUT, "Stone", "Cascade"),
    (148, "FLASH", Chore.LIGHT, "Knuckle", "Boulder"),
    (249, "ROCK SMASH", Chore.SMASH, "Dynamo", "Marsh"),
    (70, "STRENGTH", Purpose.PUSH, "Heat", "Rainbow"),
    (57, "SURF", Chore.SURF, "Balance", "Soul"),
    (19, "FLY", Purpose.FLY, "Feather", "Thunder"),
    (127, "WATERFALL", Chore.WATERFALL, "Rain", "Volcano"),
)
"""With the badge that each needs in Hoenn, and in Kanto."""
EMERALD_FIELD_MOVES = (
    *(FieldMove(move, label, badge, purpose) for move, label, purpose, badge, _ in _HMS),
    FieldMove(291, "DIVE", "Mind", Chore.DIVE),
    FieldMove(290, "SECRET POWER"),
    *_FOR_ALL,
)
FIRE_RED_FIELD_MOVES = (*(FieldMove(move, label, badge, purpose) for move, label, purpose, _, badge in _HMS), *_FOR_ALL)


class Gen3Rules(Rules):
    party_size, most_moves, most_bought, top_level = PARTY_SIZE, 4, 99, TOP_LEVEL

    def __init__(self, memory: Gen3Memory) -> None:
        self._memory, self._tables = memory, memory.tables
        self.field_moves = EMERALD_FIELD_MOVES if memory.bus.is_emerald else FIRE_RED_FIELD_MOVES

    def species(self) -> list[str]:
        return list(self._tables.species_numbers)

    def assess(self, slot: int, user: Pokemon, foe: Pokemon) -> Attack:
        move, battle = user.moves[slot], self._memory.battle
        damage, reach = self._damage(move, user, foe, battle), self._tables.reach(move)
        in_sun = move.effect == Effect.SOLAR_BEAM and battle and battle.weather == "strong sun"
        pace = 1.0 if in_sun else _PACE.get(move.effect, 1.0)
        if reach in (_BOTH_FOES, _ALL_OTHERS) and battle and len(battle.foes) > 1 and damage:
            pace *= sum(self._damage(move, user, one, battle) for one in battle.foes) / damage
            damage /= 2 if reach == _BOTH_FOES else 1
        hits_partner = reach == _ALL_OTHERS and bool(battle and battle.partner)
        return Attack(slot, move.name, user.pp[slot], damage, move.accuracy, pace, hits_partner)

    def threat(self, foe: Pokemon, user: Pokemon) -> float:
        plain, battle = MoveData(0, "", self._tables.type(0), typical_power(foe.level), 1, 0), self._memory.battle
        attacks = [plain, *(replace(plain, type=kind) for kind in foe.types)]
        return max(self._damage(attack, foe, user, battle) for attack in attacks) / LOWEST_ROLL

    def moves_first(self, user: Pokemon, foe: Pokemon) -> bool:
        return user.stats["SPD"] > foe.stats["SPD"] and user.status not in ("SLP", "FRZ", "PAR")

    def effectiveness(self, move: MoveData, foe: Pokemon) -> float:
        return self._tables.effectiveness(move.type, foe.types)

    def can_forget(self, move: MoveData) -> bool:
        return move not in self._tables.hm_moves

    def can_learn(self, member: Pokemon, machine: Item) -> bool:
        return not member.is_egg and self._tables.can_learn(member.species, machine)

    def steps_to_faint(self, member: Pokemon) -> int | None:
        return _POISON_STEPS * member.hp if member.status == "PSN" and member.hp else None

    def _damage(self, move: MoveData, user: Pokemon, foe: Pokemon, battle: Battle | None) -> float:
        by_type = self.effectiveness(move, foe)
        factor = by_type * _BY_ABILITY.get((foe.ability, move.type.id), 1)
        is_warded = (foe.ability == "WONDER GUARD" and by_type <= 1) or (
            foe.ability == "SOUNDPROOF" and move.id in _SOUNDS
        )
        is_idle = move.effect in _NEVER_ROUTINE or (move.effect == Effect.DREAM_EATER and foe.status != "SLP")
        if not (move.power and factor) or is_warded or is_idle:
            return 0
        fixed: dict[int, int] = {
            Effect.LEVEL_DAMAGE: user.level,
            Effect.PSYWAVE: user.level // 2,
            Effect.HALVE: foe.hp // 2,
        }
        if (points := (_FIXED | fixed).get(move.effect)) is not None:
            return max(1, points)
        factor *= SAME_TYPE_BONUS if move.type in user.types else 1
        factor *= _BY_WEATHER.get((battle.weather if battle else "", move.type.id), 1)
        damage = max(1, int(_base(move, user, foe) * factor * LOWEST_ROLL)) * _HITS.get(move.effect, 1)
        return min(damage, foe.hp - 1) if move.effect == Effect.FALSE_SWIPE else damage


def _base(move: MoveData, user: Pokemon, foe: Pokemon) -> int:
    power = move.power if move.power > 1 else _VARYING_POWER
    if move.effect == Effect.ERUPTION:
        power = power * user.hp // max(1, user.max_hp)
    if move.type.id >= _FIRST_SPECIAL_TYPE:
        return base_damage(user.level, power, user.stats["SP.ATK"], foe.stats["SP.DEF"])
    attack = user.stats["ATK"] * (2 if user.ability in ("HUGE POWER", "PURE POWER") else 1)
    is_weakened = user.status == "BRN" and user.ability != "GUTS"
    return base_damage(user.level, power, attack // 2 if is_weakened else attack, foe.stats["DEF"])
