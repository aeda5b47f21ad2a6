"""The second generation's formulas and limits."""

from collections.abc import Callable
from dataclasses import replace

from linkcable.games.overworld.area import Chore
from linkcable.games.pokemon.battle.tactics import Attack
from linkcable.games.pokemon.damage import LOWEST_ROLL, SAME_TYPE_BONUS, base_damage, typical_power
from linkcable.games.pokemon.gameboy.memory import PARTY_SIZE, TOP_LEVEL
from linkcable.games.pokemon.gen2.cartridge.effects import Effect
from linkcable.games.pokemon.gen2.cartridge.tables import Tables
from linkcable.games.pokemon.model import FieldMove, Item, MoveData, Pokemon, Purpose
from linkcable.games.pokemon.ports import Rules

HEADBUTT = FieldMove(0x1D, "HEADBUTT")
FIELD_MOVES = (
    FieldMove(0x0F, "CUT", "Hive", Chore.CUT),
    FieldMove(0x13, "FLY", "Storm", Purpose.FLY),
    FieldMove(0x39, "SURF", "Fog", Chore.SURF),
    FieldMove(0x46, "STRENGTH", "Plain", Purpose.PUSH),
    FieldMove(0x94, "FLASH", "Zephyr", Chore.LIGHT),
    FieldMove(0xFA, "WHIRLPOOL", "Glacier", Chore.WHIRLPOOL),
    FieldMove(0x7F, "WATERFALL", "Rising", Chore.WATERFALL),
    FieldMove(0xF9, "ROCK SMASH", purpose=Chore.SMASH),
    HEADBUTT,
    FieldMove(0x5B, "DIG"),
    FieldMove(0x64, "TELEPORT"),
    FieldMove(0xE6, "SWEET SCENT"),
    FieldMove(0x87, "SOFTBOILED", purpose=Purpose.HEAL_A_MEMBER),
    FieldMove(0xD0, "MILK DRINK", purpose=Purpose.HEAL_A_MEMBER),
)

_FIRST_SPECIAL_TYPE = _FIRE = 0x14
_WATER = 0x15
_WEATHER_BONUS = {("rain", _WATER): 1.5, ("rain", _FIRE): 0.5, ("strong sun", _FIRE): 1.5, ("strong sun", _WATER): 0.5}
_POISON_STEPS = 4
_HITS: dict[int, float] = {Effect.MANY_HITS: 3, Effect.TWO_HITS: 2, Effect.TWINEEDLE: 2, Effect.TRIPLE_KICK: 4}
_USUAL_POWER: dict[int, int] = {
    Effect.RETURN: 50,
    Effect.FRUSTRATION: 20,
    Effect.MAGNITUDE: 60,
    Effect.HIDDEN_POWER: 35,
    Effect.REVERSAL: 20,
    Effect.PRESENT: 20,
}
"""Cautious guesses for the moves whose power varies."""
_PACE: dict[int, float] = {
    **dict.fromkeys((Effect.RAZOR_WIND, Effect.SKY_ATTACK, Effect.SKULL_BASH, Effect.SOLARBEAM), 0.5),
    Effect.FLY: 0.7,
    Effect.RECHARGE: 0.5,
    Effect.RECOIL: 0.85,
    Effect.THRASH: 0.8,
    Effect.ROLLOUT: 0.9,
    Effect.FUTURE_SIGHT: 0.3,
}
_NEVER_ROUTINE = (
    *(Effect.EXPLODE, Effect.BIDE, Effect.ONE_HIT_KNOCK_OUT),
    *(Effect.COUNTER, Effect.MIRROR_COAT, Effect.SNORE),
)


class Gen2Rules(Rules):
    party_size, most_moves, most_bought, top_level = PARTY_SIZE, 4, 99, TOP_LEVEL
    field_moves = FIELD_MOVES

    def __init__(self, tables: Tables, weather: Callable[[], str] = str) -> None:
        self._tables, self._weather = tables, weather

    def species(self) -> list[str]:
        return self._tables.species_names

    def assess(self, slot: int, user: Pokemon, foe: Pokemon) -> Attack:
        move = user.moves[slot]
        accuracy = 1.0 if move.effect == Effect.NEVER_MISSES else move.accuracy
        damage = self._damage(move, user, foe)
        return Attack(slot, move.name, user.pp[slot], damage, accuracy, _PACE.get(move.effect, 1.0))

    def threat(self, foe: Pokemon, user: Pokemon) -> float:
        plain = MoveData(0, "", self._tables.type(0), typical_power(foe.level), 1, 0)
        attacks = [plain, *(replace(plain, type=kind) for kind in foe.types)]
        return max(self._damage(attack, foe, user) for attack in attacks) / LOWEST_ROLL

    def moves_first(self, user: Pokemon, foe: Pokemon) -> bool:
        return user.stats["SPD"] > foe.stats["SPD"] and user.status not in ("SLP", "FRZ", "PAR")

    def effectiveness(self, move: MoveData, foe: Pokemon) -> float:
        return self._tables.effectiveness(move.type, foe.types)

    def can_forget(self, move: MoveData) -> bool:
        return all(machine.move != move for machine in self._tables.machines if machine.key)

    def can_learn(self, member: Pokemon, machine: Item) -> bool:
        return self._tables.can_learn(member.species, machine)

    def steps_to_faint(self, member: Pokemon) -> int | None:
        return _POISON_STEPS * member.hp if member.status == "PSN" and member.hp else None

    def _damage(self, move: MoveData, user: Pokemon, foe: Pokemon) -> float:
        by_type = self.effectiveness(move, foe)
        wakes_nothing = move.effect == Effect.DREAM_EATER and foe.status != "SLP"
        if not move.power or not by_type or move.effect in _NEVER_ROUTINE or wakes_nothing or foe.is_egg:
            return 0
        fixed: dict[int, int] = {
            Effect.FIXED_DAMAGE: move.power,
            Effect.LEVEL_DAMAGE: user.level,
            Effect.PSYWAVE: max(1, user.level // 2),
            Effect.HALVE: max(1, foe.hp // 2),
        }
        if move.effect in fixed:
            return fixed[move.effect]
        attack, defense = ("SP.ATK", "SP.DEF") if move.type.id >= _FIRST_SPECIAL_TYPE else ("ATK", "DEF")
        power = _USUAL_POWER.get(move.effect, move.power)
        damage: float = base_damage(user.level, power, user.stats[attack], foe.stats[defense])
        damage = int(damage * _WEATHER_BONUS.get((self._weather(), move.type.id), 1))
        damage = int(int(damage * (SAME_TYPE_BONUS if move.type in user.types else 1)) * by_type)
        damage = max(1, int(damage * LOWEST_ROLL)) * _HITS.get(move.effect, 1)
        return min(damage, foe.hp - 1) if move.effect == Effect.FALSE_SWIPE else damage
