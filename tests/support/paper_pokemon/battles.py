"""A battle's scenes. The player always acts first, and a foe always uses its first move."""

from dataclasses import replace

from linkcable.games.pokemon.model import PARTNER, Aim
from linkcable.games.pokemon.prompts import Asks, Message, Prompt, Tag
from tests.support.paper_pokemon import maps, scenes
from tests.support.paper_pokemon.dialogue import AYE, aye_or_nay, menu
from tests.support.paper_pokemon.rules import PARTY_SIZE, damage
from tests.support.paper_pokemon.state import Fight, add, put

THROWABLES = ("Hoop", "Pebble", "Crumb")
PRIZE = 60


def _blow(text, tag=Tag.NONE):
    return Message(text, Tag.BLOW_BY_BLOW | tag)


def duel(state):
    yield "En garde."
    yield from battle(state, Fight(list(state.trainers_party), "Duelist"))


def battle(state, fight):
    """The main menu takes an index, or from `Menus` the scene of a whole turn."""
    state.fight = fight
    fight.member = next(index for index, member in enumerate(state.party) if member.hp)
    yield _blow(f"{fight.foes[0].name} leaps out.", Tag.BATTLE_BEGINS)
    yield _blow(f"{state.party[fight.member].name} steps up.")
    while state.fight:
        turn = yield menu("Strike", "Flee", asks=Asks.TURN, closes=False)
        yield from (_pick_move, run)[turn](state) if isinstance(turn, int) else turn
    if state.ambush:
        state.ambush = False
        yield from duel(state)


def _pick_move(state):
    slot = yield menu(*(move.name for move in state.battle.own[0].moves))
    if slot is not None:
        yield from attack(state, slot)


def attack(state, slot):
    fight = state.fight
    user, foe = state.party[fight.member], fight.foes[0]
    state.change(fight.member, pp=put(user.pp, slot, max(0, user.pp[slot] - 1)))
    fight.foes[0] = replace(foe, hp=max(0, foe.hp - damage(user.moves[slot], foe)))
    yield _blow(f"{user.name} tries {user.moves[slot].name}.", Tag.MOVE_USED)
    yield from _foes_turn(state) if fight.foes[0].hp else _victory(state)


def run(state):
    if state.is_trapped:
        yield "You are glued down."
    elif state.failing_escapes:
        state.failing_escapes -= 1
        yield _blow("No way out.")
        yield from _foes_turn(state)
    else:
        yield "You slip off."
        state.fight = None


def switch(state, member):
    state.fight.member = member
    yield _blow(f"{state.party[member].name} steps up.")
    yield from _foes_turn(state)


def throw(state, throwable):
    yield f"You lob a {THROWABLES[throwable]}."
    if throwable == 0:
        yield from _catch(state)


def use_item(state, use):
    if use.item.aim is Aim.WILD_POKEMON:
        add(state.bag, use.item, -1)
        yield from _catch(state)
    else:
        yield from scenes.use_item(state, use)
        yield from _foes_turn(state)


def cast(state):
    if not state.bites:
        yield "Only weed."
    elif hooked := state.bites.pop(0):
        yield from battle(state, Fight([hooked]))
    else:
        yield Message("No tug.", Tag.NO_BITE)


def _catch(state):
    caught = state.fight.foes[0]
    yield f"{caught.name} is yours."
    if (yield aye_or_nay("Call it something?", Asks.NICKNAME, limit=scenes.LONGEST_NAME)) == AYE:
        caught = replace(caught, name=(yield Prompt(Asks.NAME, limit=scenes.LONGEST_NAME)))
    if len(state.party) < PARTY_SIZE:
        state.party += (caught,)
    else:
        state.boxed[state.box_number - 1] += (caught,)
    state.fight = None


def _victory(state):
    fight = state.fight
    yield _blow(f"{fight.foes[0].name} crumples.", Tag.FOE_FAINTED)
    state.wins += 1
    if state.wins_per_level and not state.wins % state.wins_per_level:
        state.change(0, level=state.party[0].level + 1)
        yield Message(f"{state.party[0].name} gains a fold.", Tag.GROWTH | Tag.LEVEL_UP)
    if lesson := state.lesson:
        state.lesson = None
        yield from scenes.learn(state, fight.member, lesson)
    if len(fight.foes) > 1:
        del fight.foes[0]
        fight.beaten += 1
        if not state.text_is_fast and (yield aye_or_nay("Trade places?", Asks.WANT_SWITCH)) == AYE:
            yield from _send_out(state)
        return
    state.fight = None
    if fight.trainer:
        state.money += PRIZE
        yield "Well fought."


def _foes_turn(state):
    fight = state.fight
    user, foe = state.party[fight.member], fight.foes[0]
    state.change(fight.member, hp=max(0, user.hp - damage(foe.moves[0], user)))
    yield _blow(f"{foe.name} tries {foe.moves[0].name}.", Tag.MOVE_USED)
    if state.party[fight.member].hp:
        return
    yield Message(f"{user.name} crumples.", Tag.OWN_FAINTED)
    if not any(member.hp for member in state.party):
        yield Message("All goes blank.", Tag.BLACKED_OUT)
        state.fight, state.spot, state.money = None, maps.HOME, state.money // 2
        state.heal_party()
    elif fight.trainer or (yield aye_or_nay("Carry on?", Asks.USE_NEXT)) == AYE:
        yield from _send_out(state)
    else:
        yield "You slip off."
        state.fight = None


def _send_out(state):
    state.fight.member = yield menu(*(member.name for member in state.party), asks=Asks.SEND_OUT, closes=False)
    yield _blow(f"{state.party[state.fight.member].name} steps up.")


def double_battle(state, foes):
    """The first two members against two foes, which never strike back. `Menus.attack` answers with a slot and a foe."""
    fight = state.fight = Fight(list(foes), "Twins")
    yield _blow("Two leap out.", Tag.BATTLE_BEGINS)
    while any(foe.hp for foe in fight.foes):
        orders = []
        for fight.pair in ((0, 1), (1, 0)):
            slot, target = yield menu("Strike", "Flee", asks=Asks.TURN, closes=False)
            orders.append((*fight.pair, slot, PARTNER if target == PARTNER else state.battle.foe_numbers[target]))
        for member, partner, slot, target in orders:
            move = state.party[member].moves[slot]
            yield _blow(f"{state.party[member].name} tries {move.name}.", Tag.MOVE_USED)
            if target == PARTNER or not move.is_aimed:
                state.change(partner, hp=max(1, state.party[partner].hp - move.power))
            if target != PARTNER and (foe := fight.foes[target]).hp:
                fight.foes[target] = replace(foe, hp=max(0, foe.hp - damage(move, foe)))
                if not fight.foes[target].hp:
                    yield _blow(f"{foe.name} crumples.", Tag.FOE_FAINTED)
    state.fight = None
