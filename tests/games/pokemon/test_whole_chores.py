"""Chores that take many steps in one call, on the in-memory game."""

from dataclasses import replace

import pytest

from linkcable.games.overworld.area import Spot, Thing
from linkcable.games.pokemon.model import DexEntry
from linkcable.games.pokemon.prompts import Message, Tag
from tests.support.paper_pokemon import battles, data, maps, scenes
from tests.support.paper_pokemon.data import GLUE, NET, pokemon
from tests.support.paper_pokemon.profile import Paper
from tests.support.paper_pokemon.state import add

SCRAP, BRUTE = pokemon("Scrap", 2), pokemon("Smudge", 20)
HERO, PUPIL = pokemon("Foldling", 20), pokemon("Scrap", 1, name="Tiny")


def on_the_road(x=2, y=2, **settings):
    paper = Paper(spot=Spot(maps.ROAD, x, y), **settings)
    paper.press("W1")
    return paper


def test_all_fights_a_trainer_keeps_what_they_say_and_goes_on():
    paper = on_the_road(5, 2)
    reply = paper.walk("up, down", "all")
    assert reply.summary == "Walked 2 steps. On the way: beat Duelist."
    assert (reply.transcript, paper.state.spot.y) == (("En garde.", "Well fought."), 2)


def test_all_hands_back_a_new_move_and_the_same_call_takes_the_battle_up_again():
    full = pokemon("Foldling", 10, moves=(data.JAB, data.STARE, data.BLOT))
    paper = on_the_road(5, 2, party=(full,), lesson=data.STAPLE)
    assert (
        "in a trainer's battle, Scrap L2 is beaten and there is a new move"
        in paper.walk("to 5,1; to 6,2", "all").summary
    )
    paper.battle("forget", "stare")
    assert "A battle is on" in paper.refused("walk", "to 6,2", "auto")
    assert paper.walk("to 6,2", "all").summary == "Reached 6,2. On the way: beat Duelist."


def test_talk_with_all_fights_the_one_spoken_to():
    paper = on_the_road(6, 2)
    assert paper.talk("duelist", on_battle="all").summary == "On the way: beat Duelist."
    assert (paper.state.battle, paper.state.money) == (None, 1060)


@pytest.mark.parametrize("on_battle", ["auto", "run"])
def test_a_trainer_who_walks_up_after_a_wild_battle_is_not_fought_unasked(on_battle):
    paper = on_the_road(wild=[SCRAP], ambush=True)
    reply = paper.walk("right 3", on_battle)
    assert reply.summary.startswith("Stopped after 1 of 3 steps: a trainer's battle started. On the way:")
    assert (reply.transcript[0], paper.state.battle.foes[0].hp) == ("En garde.", 8)


def test_auto_stops_at_the_end_of_its_own_battle():
    paper = Paper(ambush=True)
    paper.meet(SCRAP)
    reply = paper.battle("auto")
    assert "Beat Scrap L2. Handed back: the next battle has begun." in reply.summary
    assert reply.transcript == ("En garde.", "Scrap leaps out.", "Foldling steps up.")


def test_one_who_is_outside_is_not_sent_to_another_map_to_get_there():
    paper = on_the_road()
    assert (paper.walk("to outside").summary, paper.state.spot) == ("At Margin Road.", Spot(maps.ROAD, 2, 2))


def test_no_wall_is_blamed_when_no_center_is_known():
    paper = Paper(spot=Spot(maps.PORT, 1, 1))
    paper.game.region.visited = lambda: {maps.PORT}
    assert paper.manage("heal").summary.startswith("You know no Pokémon Center yet.")


def test_low_health_is_no_danger_against_a_weak_foe():
    paper = Paper(party=(pokemon("Foldling", 10, hp=9),))
    paper.meet(pokemon("Scrap", 2, moves=(data.STARE,)))
    assert "Beat Scrap L2." in paper.battle("auto").summary


def test_the_hardest_hit_outlasts_the_foes_healing_and_the_call():
    paper = Paper()
    paper.meet(BRUTE)
    paper.battle("fight", "jab")
    paper.state.fight.foes[0] = BRUTE
    assert "in danger at 16/40 HP, and Smudge has hit for 12" in paper.battle("auto").summary
    assert paper.battle("auto").summary.startswith("Handed back: Foldling is in danger at 16/40")


@pytest.mark.parametrize(("level", "leaders_hp"), [(20, 1), (5, 0)])
def test_finish_sends_out_the_best_member_at_once_if_it_should_win_and_else_after_a_faint(level, leaders_hp):
    paper = Paper(party=(replace(PUPIL, hp=1), pokemon("Scrap", 2), pokemon("Smudge", level, name="Blotter")))
    paper.meet(pokemon("Scrap", 9), trainer="Duelist")
    summary = paper.battle("auto", "finish").summary
    assert summary.startswith("Sent out Blotter.")
    assert ("Beat Scrap L9." in summary, paper.state.party[0].hp) == (True, leaders_hp)


@pytest.mark.parametrize(("hp", "reason"), [(1, "Tiny is in danger"), (4, "Tiny fainted")])
def test_a_walk_with_finish_takes_up_a_battle_that_was_handed_back(hp, reason):
    paper = on_the_road(5, 2, party=(replace(PUPIL, hp=hp), HERO))
    assert reason in paper.walk("to 5,1; to 6,2", "all").summary
    assert ("is in danger" if hp == 1 else "A battle is on") in paper.refused("walk", "to 6,2", "all")
    assert paper.walk("to 6,2", "finish").summary == "Reached 6,2. On the way: beat Duelist."


def test_a_scene_that_places_the_player_for_its_battle_turns_nobody_back():
    def ambush():
        paper.state.spot = maps.HOME
        yield from battles.duel(paper.state)

    paper = Paper(arrivals={Spot(maps.TOWN, 6, 2): ambush()})
    assert paper.walk("to 8,2", "all").summary == "Reached 8,2. On the way: beat Duelist."


def test_finish_swaps_out_a_member_that_cannot_hurt_and_runs_from_nothing():
    paper = Paper()
    paper.meet(pokemon("Wisp", 2))
    assert "Sent out Dot." in paper.battle("auto", "finish").summary
    alone = Paper(party=(HERO,))
    alone.meet(pokemon("Wisp", 2))
    assert "no move left that is safe to use" in alone.battle("auto", "finish").summary


def test_train_switches_in_a_helper_heals_and_gives_the_lead_back():
    paper = on_the_road(party=(HERO, PUPIL), wild=[pokemon("Scrap", 4)] * 9, wins_per_level=2)
    reply = paper.manage("train", "tiny", qty=4)
    assert (
        reply.summary == "Trained Tiny from L1 to L4 in Margin Road: 6 wins, and 1 trip to heal. Foldling leads again."
    )
    assert [(one.name, one.level) for one in paper.state.party] == [("Foldling", 20), ("Tiny", 4)]
    assert (reply.transcript, len(paper.state.wild)) == ((), 3)


def test_train_stops_at_a_new_move_and_later_restores_the_order():
    pupil = pokemon("Scrap", 9, moves=(data.JAB, data.STARE, data.BLOT))
    paper = on_the_road(party=(HERO, pupil), wild=[SCRAP] * 4, wins_per_level=2, lesson=data.STAPLE)
    summary = paper.manage("train", "scrap").summary
    assert summary.endswith('decide on. Scrap leads for now. To go on: manage("train", "Scrap", qty=10).')
    paper.battle("forget", "none")
    assert paper.manage("train", "scrap", qty=10).summary.endswith("1 win. Foldling leads again.")


def test_train_says_how_far_it_got_when_time_is_up_or_nothing_can_be_won():
    paper = on_the_road(3, 2)
    paper.is_out_of_time = True
    assert "0 wins. Stopped: the call ran out of time." in paper.manage("train", "1", qty=12).summary
    hopeless = on_the_road(party=(HERO,), wild=[pokemon("Wisp", 2)] * 9)
    hopeless.game.rules.top_level = 30
    assert "had to run from 8 battles in a row" in hopeless.manage("train", "1").summary


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (("train", "1", "", 10), "Foldling is at level 10. Give a higher level"),
        (("train", "1", "", 21), "Give a higher level"),
        (("train", "1"), "No grass or cave"),
        (("seek",), "Name the species"),
        (("seek", "scarp"), "Nearest: "),
    ],
)
def test_a_wrong_hunt_presses_nothing(call, words):
    assert words in Paper().refused("manage", *call)


def test_seek_runs_until_the_species_appears_and_tells_what_else_it_met():
    paper = on_the_road(wild=[SCRAP, pokemon("Smudge", 3), pokemon("Scrap", 4), pokemon("Wisp", 5), SCRAP])
    summary = paper.manage("seek", "wisp").summary
    assert summary == "Found Wisp in Margin Road. Ran from: Scrap L2-4 ×2, Smudge L3 ×1."
    assert paper.state.battle.foes[0].species == "Wisp"


def test_seek_gives_up_on_empty_ground():
    assert on_the_road().manage("seek", "wisp").summary == "Stopped: nothing appeared in 900 steps."


def bins(*words):
    things = [Thing("bin", Spot(maps.TOWN, x, 4), 20 + x, "sign", solid=False) for x in (1, 3, 4, 6)]
    talks = {thing.key: lambda _, text=text: scenes.say(text) for thing, text in zip(things, words, strict=True)}
    return Paper(things=things, talks=talks)


@pytest.mark.parametrize("targets", ["every bin", "1,4; 3,4; 4,4; 6,4", "1,4 3,4 4,4 6,4"])
def test_several_targets_stop_at_an_answer_unlike_the_others(targets):
    reply = bins("Empty.", "Empty.", "A switch!", "Empty.").talk(targets)
    assert reply.transcript == ("Empty.", "A switch!")
    assert reply.summary == "The answer of bin 4,4 is different. Talked to 3 of 4. Left: 6,4."


def test_several_targets_stop_at_a_choice_and_are_checked_first():
    paper = Paper()
    assert "Nobody here is called" in paper.refused("talk", "elder; nobody")
    assert paper.talk("elder; lever").summary == "Talked to 1 of 2. Left: 5,4."
    assert bins(*"aaaa").talk("every bin").summary == "Talked to 4 of 4."


def test_a_target_that_a_scene_has_taken_off_is_not_left():
    def scene(_):
        paper.state.things[:] = [thing for thing in paper.state.things if thing.at.x != 6]
        return scenes.say("Crash!")

    things = [Thing("bin", Spot(maps.TOWN, x, 4), 20 + x, "sign", solid=False) for x in (1, 3, 4, 6)]
    paper = Paper(things=things, talks={21: lambda _: scenes.say("Empty."), 23: scene})
    assert paper.talk("every bin").summary.endswith("Talked to 2 of 4. Left: 4,4.")


def test_a_gift_of_several_is_counted():
    def gift(_):
        add(paper.state.bag, data.GLUE, 5)
        return scenes.say("Have some glue.")

    paper = Paper(things=[Thing("bin", Spot(maps.TOWN, 1, 4), 21, "sign", solid=False)], talks={21: gift})
    assert paper.talk("bin").summary == f"Got 5 {data.GLUE.name}."


def test_a_target_out_of_reach_is_passed_over():
    paper = bins(*"aaaa")
    paper.state.things.append(Thing("bin", Spot(maps.TOWN, 0, 0), 77, "sign", solid=False))
    summary = paper.talk("0,0; 4,4; 0,0; 6,4").summary
    assert summary.startswith("No route to bin 0,0") and summary.endswith("bin 0,0 is out of reach. Talked to 2 of 4.")


def test_a_person_answers_to_the_name_that_they_gave():
    paper = Paper(things=[Thing("girl", Spot(maps.TOWN, 6, 3), 30)])
    paper.state.talks[30] = lambda _: scenes.say(Message("Call me Pen.", speaker="Pen"))
    assert "Nobody here" in paper.refused("talk", "pen")
    paper.talk("girl")
    assert "Pen (girl) 6,3" in paper.view("nearby")
    assert paper.talk("pen").transcript == paper.talk("girl").transcript == ("Call me Pen.",)


def test_shop_and_toss_take_lists():
    paper = Paper(spot=Spot(maps.MART, 2, 3))
    assert "2 Glue, 9 Scroll cost $4700" in paper.refused("shop", "2 glue, scroll x9")
    assert "counts nothing" in paper.refused("shop", "glue, 0 net")
    assert paper.shop("2 glue, net ×3").summary.startswith("Bought 2 Glue, 3 Net for $440. $560 left.")
    assert "There are 5 of Net" in paper.refused("shop", "glue, 6 net", 1, "sell")
    assert paper.shop("glue, 2 net", 1, "sell").summary.startswith("Sold 1 Glue, 2 Net for $130.")
    assert paper.manage("toss", "all glue, net 1").summary == "Tossed 4 Glue; 0 left. Tossed 1 Net; 2 left."
    assert paper.state.bag == {NET: 2}


def test_coins_are_bought_by_the_batch():
    paper = Paper(things=[Thing("teller", Spot(maps.TOWN, 5, 3), 30)], coins=5)
    assert paper.shop("tokens", 2).summary.startswith("Bought 20 coins for $200.")
    assert "Coins: 25." in paper.view("summary")


def test_text_that_leaves_the_player_in_place_does_not_end_a_walk():
    paper = Paper(arrivals={Spot(maps.TOWN, 6, 2): scenes.say("The ink dries.")})
    reply = paper.walk("right 3")
    assert (reply.summary, reply.transcript) == ("Walked 3 steps.", ("The ink dries.",))


@pytest.mark.parametrize(
    ("tag", "ending"),
    [
        (Tag.NONE, "a dialogue came up, and the scene took you to Quill Inn 2,3"),
        (Tag.SAFARI_OVER, "the Safari game ended, and you were taken to Quill Inn"),
        (Tag.BLACKED_OUT, "poison felled the whole party, and you woke in Quill Inn"),
    ],
)
def test_a_scene_that_moves_the_player_is_named(tag, ending):
    def scene():
        yield Message("Come along.", tag)
        paper.state.spot = Spot(maps.CENTER, 2, 3)

    paper = Paper(arrivals={Spot(maps.TOWN, 6, 2): scene()})
    assert paper.walk("right 3").summary == f"Stopped after 1 of 3 steps: {ending}."


def test_poison_is_warned_of_once_and_a_faint_is_reported_on_the_way():
    def faint():
        paper.state.change(1, hp=0)
        yield Message("Tiny crumples.", Tag.OWN_FAINTED)

    paper = Paper(party=(HERO, replace(PUPIL, status="Damp", hp=2)), arrivals={Spot(maps.TOWN, 7, 2): faint()})
    assert "Tiny would faint from poison after about 2 of the 3 steps ahead" in paper.walk("to 8,2").summary
    assert paper.state.spot == maps.HOME
    assert paper.walk("to 8,2").summary == "Reached 8,2. On the way: Tiny fainted from poison."


def test_too_few_safari_steps_are_warned_of():
    paper = Paper(spot=Spot(maps.PRESERVE, 1, 3), safari_steps=2)
    assert "the Safari game would end after about 2 of the 3 steps" in paper.walk("right 2, up").summary


def test_a_rod_walks_to_the_shore_and_casts_until_something_bites():
    paper = on_the_road(8, 1, bag={data.TWINE: 1}, bites=[None, None, SCRAP])
    reply = paper.manage("use", "twine")
    assert (paper.state.spot[1:], reply.transcript[0]) == ((8, 2), "Scrap leaps out.")
    paper.battle("run")
    assert paper.manage("use", "twine").summary == "Nothing can be caught from here."
    paper.state.bites = [None] * 10
    assert paper.manage("use", "twine").summary == "Nothing bit in 10 casts."


def test_namesakes_must_be_told_apart_by_number():
    paper = Paper(party=(HERO, pokemon("Scrap", 3), pokemon("Scrap", 7)))
    assert '"scrap" fits 2 Scrap L3, 3 Scrap L7. Give the number' in paper.refused("manage", "deposit", "scrap")
    paper.state.change(1, name="A")
    paper.state.change(2, name="B")
    assert "fits 2 A L3, 3 B L7" in paper.refused("manage", "lead", "scrap")


def test_release_needs_a_whole_name_in_the_box():
    paper = Paper(boxed=[(PUPIL, pokemon("Smudge", 4, name="Old Dot")), (), ()])
    assert "in full: 1 Tiny L1, 2 Old Dot L4" in paper.refused("manage", "release", "dot")
    assert paper.manage("release", "old dot").summary == "Released Old Dot L4."
    assert paper.state.box.pokemon == (PUPIL,)


def test_what_a_player_could_look_up():
    paper = Paper(party=(replace(HERO, to_next_level=31), pokemon("Smudge")))
    assert [paper.view(name) for name in ("tms", "pokedex", "townmap")] == [
        "No TM or HM in the bag.",
        "You have no Pokédex.",
        "You have no Town Map.",
    ]
    paper.state.bag, paper.state.pokedex = {data.SCROLL: 1, data.ATLAS: 1}, [DexEntry(1, "Scrap", False)]
    assert paper.view("tms") == "Scroll teaches Staple (Pulp power 12, 90%, 5 PP; pins down). Foldling can learn it."
    assert paper.view("pokedex") == "Owned (0): none\nSeen only (1): 1 Scrap"
    assert "31 EXP to L21" in paper.view("party")
    assert "Margin Road: east Port Folio, west Quill Town" in paper.manage("use", "atlas").view


def test_a_new_machine_is_named_by_its_move():
    paper = Paper(spot=Spot(maps.MART, 2, 3))
    assert "Scroll teaches Staple" in paper.shop("scroll").summary
    assert "teaches" not in paper.shop("scroll").summary


def test_the_brief_status_names_the_leader_and_who_changed():
    paper = Paper(party=(HERO, pokemon("Scrap", 3), pokemon("Smudge", 3, hp=1)), bag={GLUE: 1})
    whole = paper.profile.status()
    assert paper.profile.brief_status() == whole
    paper.manage("use", "glue", "3")
    assert " | Foldling L20 80/80, #3 Smudge L3 11/12, 1 unchanged | " in paper.profile.brief_status()
    assert " | Foldling L20 80/80, 2 unchanged | " in paper.profile.brief_status()
    paper.view("summary")
    assert paper.profile.brief_status() == paper.profile.status()


def test_only_an_unknown_screen_needs_its_picture():
    paper = Paper(bag={data.CHART: 1})
    assert paper.profile.text_tells_screen()
    paper.manage("use", "chart")
    assert not paper.profile.text_tells_screen()


def test_unlike_targets_may_answer_differently():
    things = [Thing(name, Spot(maps.TOWN, x, 4), 20 + x, "sign", solid=False) for name, x in (("bin", 1), ("box", 3))]
    talks = {thing.key: lambda _, text=thing.name: scenes.say(text) for thing in things}
    reply = Paper(things=things, talks=talks).talk("bin; box")
    assert (reply.transcript, reply.summary) == (("bin", "box"), "Talked to 2 of 2.")


def test_a_walk_says_why_it_leaves_a_placed_pokemon_alone():
    paper = Paper()
    paper.meet(data.pokemon("Scrap", 2), by_chance=False)
    assert "Scrap was not met by chance" in paper.refused("walk", "left 1", "all")
