"""The first generation's formulas and limits."""

from dataclasses import replace

from linkcable.games.overworld.area import Chore
from linkcable.games.pokemon.battle.tactics import Attack
from linkcable.games.pokemon.damage import LOWEST_ROLL, SAME_TYPE_BONUS, base_damage, typical_power
from linkcable.games.pokemon.gameboy.memory import PARTY_SIZE, TOP_LEVEL
from linkcable.games.pokemon.gen1.cartridge.effects import COUNTER, DIG, FIXED_DAMAGE, Effect
from linkcable.games.pokemon.gen1.cartridge.tables import Tables
from linkcable.games.pokemon.model import FieldMove, Item, MoveData, Pokemon, Purpose
from linkcable.games.pokemon.ports import Rules

FIELD_MOVES = (
    FieldMove(0x0F, "CUT", "Cascade", Chore.CUT),
    FieldMove(0x13, "FLY", "Thunder", Purpose.FLY),
    FieldMove(0x39, "SURF", "Soul", Chore.SURF),
    FieldMove(0x46, "STRENGTH", "Rainbow", Purpose.PUSH),
    FieldMove(0x94, "FLASH", "Boulder", Chore.LIGHT),
    FieldMove(0x5B, "DIG"),
    FieldMove(0x64, "TELEPORT"),
    FieldMove(0x87, "SOFTBOILED", purpose=Purpose.HEAL_A_MEMBER),
)


_FIRST_SPECIAL_TYPE = 0x14
_HIGH_CRITICAL_BONUS = 1.6
_POISON_STEPS = 4
_HITS: dict[int, float] = {Effect.MANY_HITS: 3, Effect.TRAP: 2, Effect.TWO_HITS: 2, Effect.TWINEEDLE: 2}
_PACE: dict[int, float] = {
    Effect.CHARGE: 0.5,
    Effect.FLY: 0.7,
    Effect.RECHARGE: 0.6,
    Effect.RECOIL: 0.85,
    Effect.THRASH: 0.8,
    Effect.RAGE: 0.05,  # It can't be stopped.
}
_NEVER_ROUTINE = (Effect.EXPLODE, Effect.BIDE, Effect.ONE_HIT_KNOCK_OUT)


class Gen1Rules(Rules):
    party_size, most_moves, most_bought, top_level = PARTY_SIZE, 4, 99, TOP_LEVEL
    field_moves = FIELD_MOVES

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def assess(self, slot: int, user: Pokemon, foe: Pokemon) -> Attack:
        move = user.moves[slot]
        damage = _damage(self._tables, move, user, foe)
        pace = _PACE.get(Effect.FLY if move.id == DIG else move.effect, 1.0)
        if move.effect == Effect.RECHARGE and damage >= foe.hp:
            pace = 1.0  # A knock-out needs no recharge.
        accuracy = 1.0 if move.effect == Effect.NEVER_MISSES else move.accuracy
        return Attack(slot, move.name, user.pp[slot], damage, accuracy, pace)

    def species(self) -> list[str]:
        return list(self._tables.dex_numbers)

    def threat(self, foe: Pokemon, user: Pokemon) -> float:
        plain = MoveData(0, "", self._tables.type(0), typical_power(foe.level), 1, 0)
        attacks = [plain, *(replace(plain, type=kind) for kind in foe.types)]
        return max(_damage(self._tables, attack, foe, user) for attack in attacks) / LOWEST_ROLL

    def can_learn(self, member: Pokemon, machine: Item) -> bool:
        return self._tables.can_learn(member.species, machine)

    def steps_to_faint(self, member: Pokemon) -> int | None:
        return _POISON_STEPS * member.hp if member.status == "PSN" and member.hp else None

    def moves_first(self, user: Pokemon, foe: Pokemon) -> bool:
        return user.stats["SPD"] > foe.stats["SPD"] and user.status not in ("SLP", "FRZ", "PAR")

    def effectiveness(self, move: MoveData, foe: Pokemon) -> float:
        return self._tables.effectiveness(move.type, foe.types)

    def can_forget(self, move: MoveData) -> bool:
        return move not in self._tables.hm_moves


def _damage(tables: Tables, move: MoveData, user: Pokemon, enemy: Pokemon) -> float:
    if move.effect == Effect.FIXED_DAMAGE:
        return FIXED_DAMAGE.get(move.id, user.level)
    if move.effect == Effect.HALVE:
        return max(1, enemy.hp // 2)
    if not move.power or move.effect in _NEVER_ROUTINE or move.id == COUNTER:
        return 0
    if move.effect == Effect.DREAM_EATER and enemy.status != "SLP":
        return 0
    is_special = move.type.id >= _FIRST_SPECIAL_TYPE
    attack, defense = user.stats["SPC" if is_special else "ATK"], enemy.stats["SPC" if is_special else "DEF"]
    damage: float = base_damage(user.level, move.power, attack, defense)
    damage *= SAME_TYPE_BONUS if move.type in user.types else 1
    damage *= _HIGH_CRITICAL_BONUS if move.id in tables.high_critical_moves else 1
    damage = int(damage * tables.effectiveness(move.type, enemy.types))
    return max(1, int(damage * LOWEST_ROLL)) * _HITS.get(move.effect, 1) if damage else 0
