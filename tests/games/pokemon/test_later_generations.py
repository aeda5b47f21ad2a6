"""Double battles, held items, eggs and clocks, on the in-memory game."""

from dataclasses import replace

import pytest

from linkcable.games.pokemon.damage import base_damage, typical_power
from linkcable.games.pokemon.model import Pokemon
from linkcable.games.pokemon.prompts import Asks, Prompt
from linkcable.games.pokemon.tools import TOOLS, pokemon_tools
from tests.support.paper_pokemon import battles
from tests.support.paper_pokemon.data import BLOT, GLUE, JAB, LATCHKEY, NET, STAPLE, TEA, pokemon
from tests.support.paper_pokemon.profile import Paper, PaperProfile

EGG = Pokemon("Egg", "Egg", 0, 0, 0, "", (), (), (), {}, is_egg=True)
QUAKE = replace(STAPLE, name="Quake", is_aimed=False)
FOES = (pokemon("Wisp", 3, ability="Drift"), pokemon("Scrap", 2))


def against_two(*foes, **settings):
    paper = Paper(**settings)
    paper.game.dialogue.play(battles.double_battle(paper.state, foes or FOES))
    return paper, paper.talk()


def test_a_double_battle_shows_all_four_and_asks_each_member_in_turn():
    paper, reply = against_two()
    assert reply.view == (
        "Twins's Wisp L3 Vapor (Drift) 100% and Scrap L2 Pulp 100% vs Foldling (PP: Jab 30, Stare 20), beside Dot, "
        "in drizzle"
    )
    assert "fight (a move, target2 a foe)" in reply.hint
    assert paper.view("battle").endswith("By type: Jab ×0 and ×1")
    assert paper.battle("fight", "jab", "scrap").summary == "Foldling has its order. Now choose for Dot."
    assert paper.battle("fight", "blot", "1").summary == "HP: enemy Wisp 100%→50%, enemy Scrap 100%→38%."


def test_without_a_target_a_move_goes_where_it_hurts_most():
    paper, _ = against_two()
    paper.battle("fight", "jab")
    paper.battle("fight", "blot")
    assert [foe.hp for foe in paper.state.fight.foes] == [12, 0]


def test_the_partner_is_hit_only_when_named_in_full():
    paper, _ = against_two()
    assert "Wisp" in paper.refused("battle", "fight", "jab", "Do")
    paper.battle("fight", "jab", "Dot")
    assert "Dot 20→15" in paper.battle("fight", "blot").summary


def test_auto_beats_both_foes_and_never_hits_the_partner():
    party = (pokemon("Foldling", 10, (QUAKE, JAB)), pokemon("Smudge", 10, (QUAKE, BLOT)))
    paper, _ = against_two(pokemon("Scrap", 2), pokemon("Smudge", 3), party=party)
    reply = paper.battle("auto", "finish")
    assert "Beat Scrap L2, Smudge L3." in reply.summary and "Quake" not in reply.summary
    assert [member.hp for member in paper.state.party] == [40, 40]


def test_auto_hands_back_when_every_move_would_hit_the_partner():
    paper, _ = against_two(party=(pokemon("Foldling", 10, (QUAKE,)), pokemon("Smudge", 10)))
    assert "no move left that is safe to use" in paper.battle("auto", "finish").summary
    assert paper.state.party[1].hp == 40


def test_an_item_is_given_swapped_and_taken():
    paper = Paper()
    assert paper.manage("give", "glue", "dot").summary == "Dot holds Glue."
    assert "Ink, holds Glue, Pace 5" in paper.view("party")
    assert "already holds" in paper.refused("manage", "give", "glue", "dot")
    assert paper.manage("give", "net", "2").summary == "Dot holds Net. Glue is in the bag."
    assert "Foldling holds nothing. Dot holds Net." in paper.refused("manage", "take", "1")
    reply = paper.manage("take", "dot")
    assert (reply.summary, reply.transcript, paper.state.bag) == ("Took Net from Dot.", (), {GLUE: 3, NET: 2})


def test_what_cannot_be_held_or_put_away_is_refused():
    party = (pokemon("Foldling", held=TEA), EGG)
    paper = Paper(party=party, bag={GLUE: 2, LATCHKEY: 1}, pocket_capacity=1)
    assert "too important" in paper.refused("manage", "give", "latchkey", "1")
    assert "egg can't hold" in paper.refused("manage", "give", "glue", "2")
    assert "no room for Tea" in paper.refused("manage", "give", "glue", "1")
    assert "no room for Tea" in paper.refused("manage", "take", "1")


def test_an_egg_shows_nothing_and_neither_fights_nor_trains():
    paper = Paper(party=(pokemon("Foldling", 10), EGG), clock="Tue 10:30")
    assert paper.profile.status().endswith("| Foldling L10 40/40, Egg | $1000 | 0 badges | Tue 10:30")
    assert paper.view("party").endswith("\n2 Egg")
    assert "can't be trained" in paper.refused("manage", "train", "egg")
    paper.meet(pokemon("Scrap", 2))
    assert "An egg can't fight" in paper.refused("battle", "switch", "egg")


def setting_the_clock():
    paper = Paper()

    def scene():
        paper.state.clock = f"{(yield Prompt(Asks.TIME)):%H:%M}"

    paper.game.dialogue.play(scene())
    assert paper.talk().hint == 'talk(answer="10:30") sets it.'
    return paper


@pytest.mark.parametrize(
    ("text", "time"),
    [("7:05", "07:05"), ("22.30", "22:30"), ("12 AM", "00:00"), ("12:10pm", "12:10"), ("3 p.m.", "15:00")],
)
def test_a_clock_is_set_as_people_write_times(text, time):
    paper = setting_the_clock()
    paper.talk(answer=text)
    assert paper.state.clock == time


@pytest.mark.parametrize("text", ["24:00", "13 pm", "0 am", "7:60", "noonish"])
def test_a_wrong_time_is_refused(text):
    assert "no time of day" in setting_the_clock().refused("talk", answer=text)


def test_a_generation_pays_only_for_the_actions_that_it_has():
    assert pokemon_tools([], "", doubles=False) == TOOLS
    _, battle, _, _, manage = PaperProfile.declared_tools()
    assert "at foe target2" in battle.description and "take: " in manage.description


def test_the_damage_formula():
    assert base_damage(75, 65, 123, 163) == 33
    assert (typical_power(10), typical_power(60)) == (50, 100)
