"""The `battle` tool, and battles on a walk, on the in-memory game."""

import pytest

from linkcable.games.overworld.area import Spot
from linkcable.games.pokemon.prompts import Asks
from tests.support.paper_pokemon import maps
from tests.support.paper_pokemon.battles import THROWABLES
from tests.support.paper_pokemon.data import BLOT, GLUE, JAB, SNIP, STAPLE, STARE, pokemon
from tests.support.paper_pokemon.profile import Paper

SCRAP, BRUTE = pokemon("Scrap", 2), pokemon("Smudge", 20, moves=[STAPLE])
BY_THE_GRASS = Spot(maps.ROAD, 2, 2)


def fighting(*foes, trainer=None, **settings):
    paper = Paper(**settings)
    paper.meet(*foes or [SCRAP], trainer=trainer)
    return paper


def test_a_turn_shows_the_foe_and_the_calls_that_fit():
    reply = Paper().meet(SCRAP)
    assert reply.transcript == ("Scrap leaps out.", "Foldling steps up.")
    assert reply.view == "Wild Scrap L2 Pulp 100% vs Foldling (PP: Jab 30, Stare 20)"
    assert reply.hint == "battle: auto, fight, switch, item (also balls), run"
    reply = Paper().meet(pokemon("Wisp"), trainer="Duelist")
    assert reply.view.startswith("Duelist's Wisp L5 Vapor 100%")
    assert reply.hint == 'battle: fight (a move, one turn), ("auto", "finish"), switch, item'


def test_fight_plays_one_turn_and_reports_both_sides():
    paper = fighting()
    reply = paper.battle("fight", "jab")
    assert reply.summary == "HP: Foldling 40→35, enemy 100%→38%."
    assert reply.transcript == ("Foldling tries Jab.", "Scrap tries Jab.")
    assert paper.view("battle").endswith("\nBy type: Jab ×1")
    assert "Wild Scrap" in paper.view("full")


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (["dance"], 'No battle action "dance". There are: fight, run, switch, item, auto, forget.'),
        (["fight"], 'Name a move, as in battle("fight", "1"). Foldling knows 1 Jab, 2 Stare, 3 Blot.'),
        (["fight", "jab"], "Jab has no PP left. Foldling can use Blot."),
        (["fight", "2"], "Stare is disabled. Foldling can use Blot."),
        (["run"], "There is no running from a trainer's battle."),
        (["switch", "1"], "Foldling is already out."),
        (["switch", "smudge"], "Dot has fainted. These can fight: Foldling."),
        (["item", "net"], "A trainer would block the ball, and it would be lost."),
        (["forget", "jab"], "No Pokémon is trying to learn a move now."),
    ],
)
def test_a_wrong_call_presses_nothing(call, error):
    lead = pokemon("Foldling", moves=[JAB, STARE, BLOT], pp=(0, 1, 1), disabled=1)
    paper = fighting(trainer="Duelist", party=(lead, pokemon("Smudge", name="Dot", hp=0)))
    assert paper.refused("battle", *call) == error


def test_battles_and_the_map_keep_their_own_tools():
    assert Paper().refused("battle", "auto") == "No battle is on."
    assert fighting().refused("walk", "up") == "A battle is on. Finish it first."


def test_with_no_pp_at_all_the_turn_is_played_anyway():
    assert "enemy 100%→38%" in fighting(party=(pokemon("Foldling", pp=(0, 0)),)).battle("fight").summary


def test_auto_sums_up_a_trainers_battle():
    paper = Paper(spot=Spot(maps.ROAD, 5, 2))
    assert paper.walk("up", "auto").summary == "Walked 1 step; a trainer's battle started."
    reply = paper.battle("auto")
    assert reply.summary == "Chose Jab×4. Beat Scrap L2, Smudge L2. HP: Foldling 40→23."
    assert (reply.transcript, paper.state.money) == (("Well fought.",), 1060)


def test_auto_hands_back_in_danger_and_when_out_of_time():
    paper = fighting(BRUTE)
    assert "Handed back: Foldling is in danger at 16/40 HP, and Smudge has hit for 12." in paper.battle("auto").summary
    paper = fighting()
    paper.is_out_of_time = True
    assert paper.battle("auto").summary == "Handed back: the call ran out of time."


def test_auto_leaves_an_unidentified_foe_alone():
    paper = fighting(pokemon("Wisp", unidentified=True))
    assert paper.battle("auto").summary.startswith("Handed back: no move can touch a Wisp")
    assert paper.view("battle") == "Wild Wisp L5 100% vs Foldling (PP: Jab 30, Stare 20)"


def fainted(**more):
    paper = fighting(BRUTE, party=(pokemon("Foldling", 2), pokemon("Scrap", 9)), **more)
    return paper, paper.battle("auto")


def test_a_faint_keeps_the_blow_that_caused_it_and_offers_to_run():
    paper, reply = fainted()
    assert reply.summary == "Chose Jab×1. Handed back: Foldling fainted. HP: Foldling 8→0, enemy 100%→94%."
    assert reply.transcript == ("Smudge tries Staple.", "Foldling crumples.", "Carry on?")
    assert reply.hint == 'battle("switch", "a Pokémon"), battle("auto", "finish"), or battle("run").'
    assert paper.refused("battle", "fight", "1") == "The battle is waiting for another answer first."
    assert paper.battle("run").transcript == ("You slip off.",)


def test_after_a_faint_a_trainer_waits_for_the_next_pokemon():
    paper, reply = fainted(trainer="Duelist")
    assert reply.view == "Duelist's Smudge L20 Ink 94%\nSend out: ▶Foldling | Scrap"
    assert paper.battle("switch", "scrap").view.endswith("vs Scrap (PP: Jab 30)")


def test_an_offer_to_switch_is_declined_by_auto_and_taken_by_switch():
    paper = fighting(SCRAP, SCRAP, trainer="Duelist", fast_text=False)
    assert "Beat Scrap L2, Scrap L2." in paper.battle("auto").summary
    paper = fighting(pokemon("Scrap", 1), SCRAP, trainer="Duelist", fast_text=False)
    paper.battle("fight", "jab")
    paper.battle("switch", "dot")
    assert paper.state.battle.members == [1]


def test_a_black_out_tells_where_and_what_it_cost():
    paper = fighting(BRUTE, party=(pokemon("Foldling", 2),), spot=BY_THE_GRASS)
    assert paper.battle("fight", "1").summary == "You woke in Quill Town, healed, and $500 poorer."


def test_an_item_goes_to_the_pokemon_that_is_out_and_a_ball_catches():
    paper = fighting()
    paper.battle("switch", "dot")
    assert paper.battle("item", "glue").transcript == ("Dot perks up.", "Scrap tries Jab.")
    assert paper.state.bag[GLUE] == 2
    assert (
        paper.battle("item", "net").hint == 'talk(answer="Nay"), or talk(answer="Aye, the name") with up to 8 letters'
    )
    assert paper.talk(answer="aye, Rag").summary == 'Typed the name "Rag".'
    assert paper.state.party[2].name == "Rag"


@pytest.mark.parametrize(("answer", "moves"), [("stare", (JAB, BLOT, SNIP)), ("none", (JAB, STARE, SNIP))])
def test_a_new_move_is_the_players_decision(answer, moves):
    paper = fighting(party=(pokemon("Foldling", 10, [JAB, STARE, SNIP]),), lesson=BLOT)
    reply = paper.battle("auto")
    assert "Handed back: there is a new move to decide on." in reply.summary
    assert reply.view.startswith("New: Blot (Ink power 6, 100%, 10 PP). Known: Jab (Pulp power 5, 100%, 30 PP); Stare")
    assert paper.refused("battle", "forget") == 'Name the move to forget, or "none" to do without Blot.'
    assert "can't be forgotten" in paper.refused("battle", "forget", "snip")
    paper.battle("forget", answer)
    assert (paper.state.party[0].moves, paper.game.asks) == (moves, Asks.STEP)


def test_in_a_safari_battle_things_are_thrown():
    paper = Paper()
    reply = paper.meet(SCRAP, throwables=THROWABLES)
    assert reply.view == paper.view("battle") == "Wild Scrap L2 Pulp 100%"
    assert reply.hint == 'battle("item", "Hoop"), "Crumb" or "Pebble"; or battle("run").'
    assert paper.refused("battle", "auto").endswith('battle("item", "Hoop"), Crumb or Pebble, or run.')
    assert paper.battle("item", "crumb").transcript == ("You lob a Crumb.",)
    assert "Scrap is yours." in paper.battle("item", "ball").transcript


@pytest.mark.parametrize(
    ("on_battle", "summary", "transcript"),
    [
        ("stop", "Stopped after 1 of 3 steps: a wild battle started.", ("Scrap leaps out.", "Foldling steps up.")),
        ("run", "Walked 3 steps. On the way: ran from Scrap L2 ×2.", ()),
        ("auto", "Walked 3 steps. On the way: fought Scrap L2 ×2.", ("Foldling picks up Blot.",)),
    ],
)
def test_a_walk_settles_wild_battles_as_told(on_battle, summary, transcript):
    reply = Paper(spot=BY_THE_GRASS, wild=[SCRAP, SCRAP], lesson=BLOT).walk("right 3", on_battle)
    assert (reply.summary, reply.transcript) == (summary, transcript)


@pytest.mark.parametrize(
    ("foe", "level", "reason"),
    [(pokemon("Scrap", moves=[STARE]), 5, "10 tries to run failed"), (BRUTE, 2, "you blacked out")],
)
def test_a_walk_says_why_it_could_not_get_away(foe, level, reason):
    paper = Paper(spot=BY_THE_GRASS, wild=[foe], failing_escapes=99, party=(pokemon("Foldling", level),))
    assert paper.walk("right 3", "run").summary == f"Stopped after 1 of 3 steps: in a wild battle, {reason}."


def test_a_walk_in_the_safari_never_fights():
    paper = Paper(spot=Spot(maps.PRESERVE, 2, 2), wild=[SCRAP])
    assert paper.walk("up", "auto").summary == "Walked 1 step. On the way: ran from Scrap L2."
    assert paper.profile.status().startswith("Preserve 2,1 (99 steps, 7 balls left) | ")


def test_a_trapped_pokemon_is_not_sent_to_run_again():
    paper = Paper(spot=BY_THE_GRASS, wild=[SCRAP], is_trapped=True)
    assert paper.walk("right 3", "run").summary.endswith("in a wild battle, Foldling is trapped and can't run.")
    assert "Foldling is trapped, and no turn has passed" in paper.battle("run").summary
