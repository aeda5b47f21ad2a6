"""`Rules`: a move's damage is its power, times the factor for its type."""

from linkcable.games.pokemon.battle.tactics import Attack
from linkcable.games.pokemon.ports import Rules
from tests.support.paper_pokemon.data import FIELD_MOVES, SPECIES, TYPE_EFFECTS

PARTY_SIZE, MOST_MOVES, MOST_BOUGHT = 3, 3, 20


def effectiveness(move, foe):
    return TYPE_EFFECTS.get((move.type, foe.types[0]), 1.0)


def damage(move, foe):
    return 0 if foe.unidentified else int(move.power * effectiveness(move, foe))


class PaperRules(Rules):
    party_size, most_moves, most_bought = PARTY_SIZE, MOST_MOVES, MOST_BOUGHT
    top_level, field_moves = 20, FIELD_MOVES

    def species(self):
        return list(SPECIES)

    def threat(self, foe, user):
        return foe.level

    def can_learn(self, member, machine):
        return member.species != "Smudge"

    def steps_to_faint(self, member):
        return member.hp if member.status == "Damp" else None

    def assess(self, slot, user, foe):
        move = user.moves[slot]
        return Attack(slot, move.name, user.pp[slot], damage(move, foe), move.accuracy, 1, not move.is_aimed)

    def moves_first(self, user, foe):
        return user.stats["Pace"] > foe.stats["Pace"]

    def effectiveness(self, move, foe):
        return effectiveness(move, foe)

    def can_forget(self, move):
        return all(move.id != field_move.id for field_move in FIELD_MOVES)
