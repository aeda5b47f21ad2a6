"""The scenes of the real games in which play from pixels usually goes wrong."""

import re

import pytest

from linkcable.console.buttons import Button
from linkcable.errors import WrongCall
from linkcable.games.pokemon.gen3.text import decode
from linkcable.observation import Observation
from linkcable.players.pokemon import PokemonPlayer, load_route
from tests.support import gen3
from tests.vision.film import opened
from tests.vision.stages import AT_HOME, BEFORE_THE_STARTER, IN_THE_TRUCK, OUTDOORS, WITH_A_STARTER

BATTLE_STRING = {"BPEE": 0x02022E2C, "BPRE": 0x0202298C}
TASKS, TASK_BYTES = 0x03005E00, 40
MENU_TASKS = {0x080E2059, 0x080E215D}
"""The routines that take the answer to a script's list and to its YES/NO."""
SQUIRTLE, RATTATA = 7, 19


class Spy:
    """Controls that note the presses, and call back before each batch of frames."""

    def __init__(self, console, before=lambda buttons: None):
        self.console, self.frame, self.before, self.presses = console, console.frame, before, 0

    def run(self, frames, buttons, *, draw):
        self.before(buttons)
        self.presses += bool(buttons)
        self.console.run(frames, buttons, draw=draw)


class Caller:
    """Lets the scripted player use a bare `Vision`. Unless it `reads_on`, the text that a step opens is left open."""

    def __init__(self, vision, *, reads_on=False):
        self.vision, self.arguments, self.reads_on = vision, {}, reads_on

    def call(self, tool, **arguments):
        self.arguments = arguments
        if not self.reads_on:
            arguments.pop("read", None)
        try:
            return Observation(**vars(getattr(self.vision, tool)(**arguments)))
        except WrongCall as error:
            return Observation(summary=str(error))


def backstage_at(stage, *place):
    backstage = gen3.EmeraldBackstage(stage.console, stage.cartridge)
    backstage.perform(gen3.warp(*place))
    stage.console.run(300, draw=True)
    return backstage


def has_grid(outcome):
    return (opened(outcome.pictures[0]) == (255, 0, 255)).all(axis=2).any()


def test_the_driving_truck_is_waited_for_and_not_taken_for_a_wall(open_stage):
    assert open_stage(IN_THE_TRUCK).vision().walk("right 1").summary == "Walked right 1."


def test_a_chase_between_two_speeches_does_not_end_the_reading(open_stage):
    vision = open_stage(BEFORE_THE_STARTER).vision()
    PokemonPlayer(Caller(vision), "emerald-vision").follow(load_route("emerald-vision").steps("starter")[:3])
    assert "BAG" in vision.process_dialogue().transcript[-1]


def test_a_page_of_nothing_but_dots_is_read_and_turned(open_stage):
    vision = open_stage(AT_HOME).vision()
    PokemonPlayer(Caller(vision), "emerald-vision").follow(
        [*load_route("emerald-vision").steps("clock"), *load_route("emerald-vision").steps("neighbours")[:4]]
    )
    outcome = vision.process_dialogue()
    assert any(set(message) == {"…", " "} for message in outcome.transcript[:-1])


def test_the_clocks_question_is_reported_with_its_cursor_on_no(open_stage):
    stage = open_stage(AT_HOME)
    PokemonPlayer(Caller(stage.vision()), "emerald-vision").follow(load_route("emerald-vision").steps("clock")[:-1])
    spy = Spy(stage.console)
    assert stage.vision(spy).process_dialogue().view.endswith("Choice: YES | ▶NO")
    assert spy.presses == 0


def test_nothing_is_pressed_at_the_starter_picker(open_stage):
    stage = open_stage(BEFORE_THE_STARTER)
    PokemonPlayer(Caller(stage.vision()), "emerald-vision").follow(load_route("emerald-vision").steps("starter")[:6])
    spy = Spy(stage.console)
    outcome = stage.vision(spy).process_dialogue()
    assert (spy.presses, has_grid(outcome)) == (0, False)
    assert outcome.view.endswith("Choice: ▶CHICK POKéMON TORCHIC")


def test_no_question_of_the_opening_is_answered_but_by_choose(open_stage):
    stage = open_stage(BEFORE_THE_STARTER)
    backstage, answers = gen3.Backstage(stage.console, stage.cartridge), []

    def note_answer(buttons):
        tasks = (backstage.unpack("<I?", TASKS + TASK_BYTES * index) for index in range(16))
        if buttons & (Button.A | Button.B) and any(active and routine in MENU_TASKS for routine, active in tasks):
            answers.append(caller.arguments.get("choose"))

    caller = Caller(stage.vision(Spy(stage.console, note_answer)), reads_on=True)
    PokemonPlayer(caller, "emerald-vision").follow(load_route("emerald-vision").steps("starter"))
    assert answers == ["NO", "YES"]


def test_a_last_page_is_closed_and_the_conversation_is_not_begun_again(open_stage):
    stage = open_stage(WITH_A_STARTER)
    backstage, vision = backstage_at(stage, 0, 10, 15, 11), stage.vision()
    vision.walk("right 1")
    vision.raw_input("A")
    transcript = vision.process_dialogue().transcript
    assert len(set(transcript)) == len(transcript) > 0
    assert not backstage.is_scripted


@pytest.mark.parametrize("delay", [0, 3, 6])
def test_wallys_battle_plays_itself_within_one_call(open_stage, delay):
    stage = open_stage(WITH_A_STARTER)
    backstage, vision = backstage_at(stage, 8, 1, 4, 108), stage.vision()
    vision.raw_input("UP A")
    stage.console.run(delay, draw=True)
    outcome = vision.process_dialogue()
    assert any("RALTS" in message for message in outcome.transcript)
    assert (outcome.view, backstage.is_scripted) == ("Facing up.", False)


@pytest.mark.parametrize("place", [(0, 0, 9, 11), (0, 24, 22, 20)], ids=["flowers and a pond", "the sea"])
def test_flowers_and_water_count_as_settled(open_stage, place):
    stage = open_stage(WITH_A_STARTER)
    backstage_at(stage, *place)
    outcome = stage.vision().screenshot()
    assert (outcome.summary, has_grid(outcome)) == ("", True)


@pytest.mark.parametrize("game", ["emerald", "firered"])
def test_a_battle_is_told_as_the_game_words_it_and_its_narrow_labels_are_read(open_stage, game):
    stage = open_stage(OUTDOORS[game])
    worded = [""]

    def note_string(buttons):
        data = stage.console.read(BATTLE_STRING[stage.cartridge.game_code], 200)
        text = " ".join(decode(data.partition(b"\xfc")[0]).split())
        if text.endswith("!") and text != worded[-1]:
            worded.append(text)

    note_string(Button.NONE)
    del worded[:-1]
    gen3.Backstage(stage.console, stage.cartridge).perform(gen3.give(SQUIRTLE, 5), gen3.wild_battle(RATTATA, 2))
    vision = stage.vision(Spy(stage.console, note_string))
    outcome = vision.process_dialogue()
    assert outcome.view.endswith("Choice: ▶FIGHT | BAG | POKéMON | RUN")
    assert not has_grid(outcome)
    assert vision.raw_input("SELECT").summary == "The screen looks as it did before."
    told = list(outcome.transcript)
    while "FIGHT" in outcome.view:
        assert "▶TACKLE | " in vision.process_dialogue("FIGHT").view
        outcome = vision.process_dialogue("TACKLE")
        told += outcome.transcript
    assert told == worded[1:]
    assert outcome.view.startswith("Facing")


def test_short_figures_are_read_in_the_party_and_the_save_panel(open_stage):
    stage = open_stage(WITH_A_STARTER)
    gen3.Backstage(stage.console, stage.cartridge).perform(gen3.give(RATTATA, 3))
    vision = stage.vision()
    vision.raw_input("W30 START")
    assert re.search(r"RATTATA Lv3 1\d/1\d", vision.process_dialogue("POKEMON").view)
    vision.raw_input("B")
    assert "BADGES 0 | TIME" in vision.process_dialogue("SAVE").view


def test_a_shops_quantity_is_left_to_the_player(open_stage):
    stage = open_stage(WITH_A_STARTER)
    backstage_at(stage, 2, 4, 3, 3)
    vision = stage.vision()
    vision.raw_input("LEFT A")
    vision.process_dialogue()
    assert "▶POTION ¥300 | ANTIDOTE ¥100" in vision.process_dialogue("BUY").view
    outcome = vision.process_dialogue("antidote")
    assert "Choice: ▶×01 ¥100" in outcome.view


def test_reds_first_battle_is_chosen_and_fought_by_its_labels(open_stage):
    vision = open_stage(OUTDOORS["red"]).vision()
    vision.walk("right 5, up 6")
    vision.process_dialogue()
    vision.walk("down 1, right 2, up 1")
    assert any("Text box" in vision.raw_input("A").view for _ in range(8))
    assert vision.process_dialogue().view.endswith("Choice: ▶YES | NO")
    vision.process_dialogue("YES")
    vision.process_dialogue("NO")
    vision.walk("down 1, left 2, down 2")
    outcome = vision.process_dialogue()
    assert outcome.view.endswith("Choice: ▶FIGHT | PKMN | ITEM | RUN")
    while "FIGHT" in outcome.view:
        assert vision.process_dialogue("FIGHT").view.endswith("Choice: ▶TACKLE | TAIL WHIP")
        outcome = vision.process_dialogue("TACKLE")
    assert outcome.view.startswith("Facing")
