"""Battles on the real games, each checked against memory."""

import re

import pytest

from linkcable.players.pokemon import PokemonPlayer
from tests.support import gen3
from tests.support.gen3_hands import field

TATE_AND_LIZA = 271
TWINS, BOY = {True: 483, False: 484}, {True: 615, False: 89}
"""Trainers in Emerald and in FireRed: two who fight together, and one with two Pokémon."""


def foe(hands, place, name):
    return field(hands.record(place, hands.enemy_party), name)


def against_twins(hands, *party):
    hands.set_party(*party)
    return hands.challenge(TWINS[hands.is_emerald])


@pytest.mark.parametrize("target", [0, 1])
def test_a_move_hits_the_foe_that_is_named(hands, target):
    reply = against_twins(hands, "CELEBI 60 FALSE SWIPE", "CELEBI 60 SPLASH")
    assert reply.count("100%") == 2 and "beside CELEBI" in reply and "target2 a foe" in reply
    assert "has its order. Now choose for" in hands.battle("fight", "false swipe", str(target + 1))
    hands.battle("fight", "splash")
    assert (foe(hands, target, "hp"), foe(hands, 1 - target, "hp")) == (1, foe(hands, 1 - target, "max_hp"))


def test_no_order_is_lost_while_clever_foes_think(start):
    hands = start("emerald")
    hands.set_party("BLISSEY 90 GROWL", "CHANSEY 90 GROWL")
    hands.challenge(TATE_AND_LIZA)
    for _ in range(6):
        hands.battle("fight", "1")
    assert hands.member(0, "pp")[0] == hands.member(1, "pp")[0] == 7


def test_the_partner_can_be_hit_on_purpose(hands):
    against_twins(hands, "CELEBI 90 SPLASH", "MEWTWO 90 FALSE SWIPE")
    hands.change(0, hp=40)
    hands.battle("fight", "splash")
    assert "MEWTWO used FALSE SWIPE!" in hands.battle("fight", "1", "CELEBI")
    assert [foe(hands, at, "hp") == foe(hands, at, "max_hp") for at in (0, 1)] == [True, True]
    assert hands.member(0, "hp") < hands.member(0, "max_hp") - 20


def test_auto_wins_a_double_battle_without_hitting_its_partner(hands):
    against_twins(hands, "GROUDON 70 EARTHQUAKE, SCRATCH", "CELEBI 70 EXPLOSION, MAGNITUDE, POUND")
    reply = hands.battle("auto")
    assert len(re.findall(r" L\d", reply.partition("Beat ")[2])) == 2 and "hint" not in reply
    assert (hands.member(0, "pp")[0], hands.member(1, "pp")[:2]) == (10, (10, 10))


def test_both_members_switch_and_the_same_one_is_not_called_twice(hands):
    against_twins(hands, "CELEBI 60 SPLASH", "MEWTWO 60 SPLASH", "EEVEE 60 SPLASH", "DITTO 60 SPLASH")
    hands.battle("switch", "ditto")
    assert "already on its way in" in hands.battle("switch", "ditto")
    reply = hands.battle("switch", "eevee")
    assert "vs DITTO (PP: SPLASH 10), beside EEVEE" in reply and "| CELEBI L60" in reply
    hands.battle("switch", "mewtwo")
    assert "vs MEWTWO (PP: SPLASH 10), beside CELEBI\n" in hands.battle("switch", "1")


def test_after_both_faint_auto_sends_out_the_rest(hands):
    # The blast has to spare the foes, and Hoenn's twins are weak.
    blaster, partner = ("SHUCKLE 2", "ABRA 2") if hands.is_emerald else ("MAGIKARP 6", "MAGIKARP 2")
    against_twins(hands, f"{blaster} SELFDESTRUCT", f"{partner} SPLASH", "EEVEE 70 TACKLE", "ARCANINE 70 BITE")
    hands.battle("fight", "1", "1")
    reply = hands.battle("fight", "1", "2")
    assert "Send out:" in reply and hands.member(0, "hp") == hands.member(1, "hp") == 0
    assert "Sent out" in hands.battle("auto", "finish")
    assert hands.flag(0x500 + TWINS[hands.is_emerald])


@pytest.mark.parametrize("game", ["emerald", "firered"])
def test_a_trainers_next_pokemon_offers_a_switch(start, game):
    hands = start(game, fast_text=False)
    hands.write(hands.player + 0x15, 0x04)  # The battle style SHIFT.
    hands.set_party("CELEBI 60 SWIFT", "EEVEE 60 SWIFT")
    hands.challenge(BOY[hands.is_emerald])
    assert "change POKéMON?" in hands.battle("fight", "swift")
    assert "vs EEVEE" in hands.battle("switch", "eevee")
    assert "Beat " in hands.battle("auto") and hands.flag(0x500 + BOY[hands.is_emerald])


def test_an_ability_is_told_and_heeded_only_once_it_has_shown(hands):
    hands.set_party("GROUDON 50 EARTHQUAKE, SCRATCH")
    reply = hands.meet("KOFFING", 20, "SPLASH")
    assert "LEVITATE" not in reply + hands.state("battle") and "in strong sun" in reply
    assert "KOFFING L20 POISON (LEVITATE) 100%" in hands.battle("fight", "earthquake")
    assert "Chose SCRATCH" in hands.battle("auto") and hands.member(0, "pp")[0] == 9


def test_weather_is_told_and_changes_the_choice(hands):
    hands.set_party("CELEBI 30 RAIN DANCE, EMBER, BUBBLEBEAM, FLAMETHROWER")
    assert ", in " not in hands.meet("CHANSEY", 60, "SPLASH").splitlines()[-2]
    assert ", in rain" in hands.battle("fight", "rain dance")
    assert "Chose BUBBLEBEAM" in hands.battle("auto")


@pytest.mark.parametrize("trick", ["DISABLE", "TORMENT", "ENCORE", "TAUNT"])
def test_a_forbidden_move_is_refused_before_any_press(hands, trick):
    hands.set_party("CELEBI 60 GROWL, FALSE SWIPE")
    hands.meet("SHUCKLE", 5, trick)
    for _ in range(8):
        if "disabled" in (reply := hands.battle("fight", "growl")):
            break
    forbidden, allowed = ("false swipe", "growl") if trick == "ENCORE" else ("growl", "false swipe")
    assert f"{forbidden.upper()} disabled" in reply and "is disabled" in hands.battle("fight", forbidden)
    assert f"CELEBI used {allowed.upper()}!" in hands.battle("fight", allowed)


def test_with_no_pp_the_game_struggles(hands):
    hands.set_party("CELEBI 60 POUND")
    hands.change(0, pp=[0] * 4)
    hands.meet("CHANSEY", 60, "SPLASH")
    assert "STRUGGLE" in (reply := hands.battle("fight")) and "hint: battle:" in reply


@pytest.mark.parametrize("answer", ["run", "switch"])
def test_a_faint_in_a_wild_battle_asks_what_next(hands, answer):
    hands.set_party("ELECTRODE 60 MEMENTO", "EEVEE 60")
    hands.meet("CHANSEY", 5, "SPLASH")
    assert 'or battle("run")' in hands.battle("fight", "1")
    assert ("vs EEVEE" in hands.battle(answer, "eevee")) == (answer == "switch")


def test_a_trapped_pokemon_is_told_why_it_stays(hands):
    hands.set_party("DITTO 60", "CELEBI 60")
    hands.meet("WOBBUFFET", 5, "SPLASH")
    for action in ("run", "switch"):
        reply = hands.battle(action, "celebi")
        assert "SHADOW TAG" in reply and "vs DITTO" in reply and "hint: battle:" in reply
    assert "DITTO is trapped, and no turn has passed" in hands.battle("run")


def test_items_work_in_battle_on_a_member_that_is_not_out(hands):
    hands.set_party("CELEBI 60 SPLASH, POUND", "EEVEE 60", "DITTO 60")
    for item in ("POTION", "ETHER", "X ATTACK", "ORAN BERRY", "FULL HEAL"):
        hands.put(item, 1)
    hands.change(1, hp=1)
    hands.change(0, pp=[10, 1, 0, 0])
    hands.meet("CHANSEY", 5, "SPLASH")
    hands.battle("switch", "ditto")
    for item, target in (("potion", "eevee"), ("oran berry", "2"), ("ether", "celebi, pound"), ("x attack", "")):
        assert "hint: battle:" in hands.battle("item", item, target)
    assert (hands.member(1, "hp"), hands.member(0, "pp")[1], hands.count("X ATTACK")) == (31, 11, 0)
    hands.put("NUGGET", 1)
    assert "no turn has passed" in hands.battle("item", "nugget")
    reply = hands.battle("item", "full heal", "celebi")
    assert "won't have any effect" in reply and "hint: battle:" in reply and hands.count("FULL HEAL") == 1


def test_a_catch_with_a_full_party_is_named_and_goes_to_the_box(hands):
    hands.set_party(*["EEVEE 30"] * 6)
    hands.put("MASTER BALL", 1)
    hands.meet("DRATINI", 9, "SPLASH")
    reply = hands.battle("item", "master ball")
    assert "DRAGON POKéMON" in reply and "the name" in reply
    reply = hands.answer("YES, Zo 9?")
    assert "EVENT: capture: DRATINI" in reply and "gift" not in reply and "hint" not in reply
    assert "Zo 9? (DRATINI) L9" in hands.state("box")


@pytest.mark.parametrize("forget", ["SPLASH", "none"])
def test_a_level_teaches_a_move_and_the_evolution_another(hands, forget):
    hands.set_party("EEVEE 5", "ABRA 15 SWIFT, SPLASH, CUT, GROWL")
    hands.manage("lead", "abra")
    hands.change(0, experience=2534)
    hands.meet("CATERPIE", 2, "SPLASH")
    reply = hands.battle("auto", "finish")
    assert "EVENT: evolution: ABRA into KADABRA" in reply and "New: CONFUSION" in reply
    if forget == "none":  # The screen that lists the moves must name the new one too.
        assert "New: CONFUSION" in hands.press("A")
    assert "HM's move" in hands.battle("forget", "cut")
    assert "hint" not in hands.battle("forget", forget)
    assert hands.known(0) == ["SWIFT", "SPLASH" if forget == "none" else "CONFUSION", "CUT", "GROWL"]


def test_fishing_casts_until_something_bites(hands):
    hands.warp(*((0, 19, 20, 15) if hands.is_emerald else (3, 0, 9, 15)))
    hands.put("GOOD ROD", 1)
    reply = hands.manage("use", "good rod")
    assert "on the hook" in reply and f"Wild {hands.species[foe(hands, 0, 'species')]} L" in reply


def test_the_safari_zone(hands):
    hands.put("POKéBLOCK CASE", 1)
    hands.set_money(3000)
    hands.warp(*((23, 0, 9, 4) if hands.is_emerald else (11, 0, 4, 5)))
    hands.walk("left 1" if hands.is_emerald else "up 2")
    assert "steps, 30 balls left)" in hands.answer("YES")
    reply = hands.manage("seek", "ODDISH, GLOOM, NATU, DODUO, GIRAFARIG, RHYHORN, EXEGGCUTE, VENONAT, NIDORINO")
    assert 'battle("item", "BALL")' in reply and "no fighting" in hands.battle("auto")
    reply = hands.battle("item", "ball")
    assert "29 balls left" in reply and hands.number("gNumSafariBalls") == 29
    if "hint" in reply:
        reply = hands.answer("NO") if "the name" in reply else hands.battle("run")
    hands.press("START")
    assert "balls left" not in hands.answer("RETIRE, YES").splitlines()[0]


def test_a_lost_battle_is_a_black_out(hands):
    hands.set_party("MAGIKARP 5")
    hands.set_money(2000)
    hands.meet("MEWTWO", 70, "SWIFT")
    reply = hands.battle("fight", "1")
    assert "EVENT: blackout" in reply and f"${2000 - hands.money} poorer" in reply and hands.money < 2000


def test_an_egg_stays_out_of_the_battle(hands):
    hands.set_party("CELEBI 50 SWIFT")
    hands.perform(gen3.give_egg(hands.species.index("TOGEPI")))
    hands.manage("lead", "egg")
    reply = hands.meet("CATERPIE", 2)
    assert "| EGG, CELEBI L50" in reply and "vs CELEBI" in reply and "TOGEPI" not in hands.state("full")
    assert "Beat CATERPIE" in hands.battle("auto")


def test_the_tag_battle_is_fought_beside_an_ally_with_the_chosen_members(hoenn):
    hands = hoenn.hands
    for flag, value in ((0x35E, False), (0x35F, False), (0xCD, True)):  # Steven faces Team Magma.
        hoenn.set_flag(flag, value)
    hoenn.set_variable(0x409F, 2)
    hands.set_party("EEVEE 5", "MEWTWO 100 EARTHQUAKE, SURF, ICE BEAM", "DITTO 5", "ZUBAT 4")
    hoenn.go("Mossdeep Space Center 2F", 2, 8)
    assert "for each who is to fight" in hands.talk("1,8", "YES")
    reply = hands.answer("MEWTWO, ENTER, CONFIRM")
    assert "MAXIE & MAGMA ADMIN TABITHA's" in reply and "beside METANG" in reply and "METANG L" not in reply
    reply = hands.battle("auto", "finish")
    assert len(re.search(r"Beat (.*?)\.", reply)[1].split(", ")) == 6
    assert "EARTHQUAKE×" not in reply and hands.flag(0x75) and "EEVEE L5" in reply
    hoenn.set_flag(0x3C7, False)
    hoenn.set_variable(0x40C6, 2)
    assert "STEVEN (silver-haired man)" in hoenn.go("Mossdeep House 4", 3, 6)


def test_a_ditto_that_has_transformed_is_caught_as_a_ditto(hands):
    hands.set_party("CELEBI 60 SPLASH")
    hands.put("MASTER BALL", 1)
    hands.meet("DITTO", 5, "TRANSFORM")
    assert "transformed into CELEBI" in hands.battle("fight", "splash")
    replies = hands.battle("item", "master ball") + hands.answer("NO")
    assert re.findall("EVENT: (.*)", replies) == ["capture: DITTO"]


def test_the_lost_lesson_in_oaks_lab_is_no_black_out_at_the_next_battle(start):
    hands = start("firered", "intro")
    PokemonPlayer(hands.session).follow("walk to Home 1F; to Pallet Town\nmeet to north edge\ntalk 9,4 > YES, NO")
    hands.change(0, hp=1, moves=["TACKLE"], pp=[0, 0, 0, 0])
    hands.walk("to Pallet Town")
    replies = hands.battle("auto", "finish")
    assert "You lost" in replies
    replies += hands.walk("to Pallet Town; to Route 1") + hands.manage("seek", "PIDGEY, RATTATA")
    assert "Found" in replies and "blackout" not in replies
