"""The readers of state, text and menus, on constructed memory."""

import struct

import pytest

from linkcable.console.buttons import Button
from linkcable.games.pokemon.gen3.cartridge.records import read_record
from linkcable.games.pokemon.gen3.controls.messages import tagged
from linkcable.games.pokemon.gen3.rules import Gen3Rules
from linkcable.games.pokemon.gen3.text import plain
from linkcable.games.pokemon.model import Aim
from linkcable.games.pokemon.prompts import Asks, Tag
from linkcable.games.pokemon.views import battle_line
from linkcable.games.pokemon.wording import describe_member
from tests.support.gen3_constructed import (
    MOTH,
    NEWT,
    ORB,
    PASS,
    PLAYER,
    SALVE,
    SCROLL,
    STORAGE,
    TRAINER_ID,
    Constructed,
    encoded,
)

ACTION = "HandleInputChooseAction@battle_controller_player"


@pytest.fixture(params=["BPEE", "BPRE"])
def game(request):
    game = Constructed(request.param)
    game.set_party(game.record(NEWT, "Tad", 10, held=SALVE, status=8), game.record(MOTH, "Dust", 12, personality=28))
    return game


def double_battle(game):
    game.begin_battle(4, kind=9)
    for number, (species, name) in enumerate(((NEWT, "Tad"), (MOTH, "MOTH"), (MOTH, "Dust"), (NEWT, "NEWT"))):
        game.battler(number, species, name, place=number // 2)


def said(game):
    return [message.text for message in game.dialogue.take_messages()]


def test_a_member_is_read_whole(game):
    assert describe_member(game.memory.party[0]) == (
        "Tad L10 30/30 PSN (NEWT) DAMP, SLY, SPRING, holds SALVE, ATK 20 DEF 21 SPD 22 SP.ATK 23 SP.DEF 24, "
        "331 EXP to L11: JAB (PLAIN power 40, 100%, 20 PP), STARE (PLAIN, 100%, 7 PP; Unnerves the foe)"
    )


def test_a_record_is_read_in_every_order_and_at_every_point_of_its_decryption():
    game = Constructed()
    for personality in range(0x9E3779B1, 0x9E3779B1 + 24):
        stored = game.record(MOTH, "Dust", 12, personality=personality, held=ORB)
        words, key = struct.unpack_from("<12I", stored, 32), personality ^ TRAINER_ID
        opened, whole = [word ^ key for word in words], read_record(stored)
        assert (whole.species, whole.item, whole.pp) == (MOTH, ORB, (20, 7, 0, 0))
        for done in range(13):
            for torn in ((*opened[:done], *words[done:]), (*words[:done], *opened[done:])):
                assert read_record(stored[:32] + struct.pack("<12I", *torn) + stored[80:]) == whole
    assert read_record(stored[:40] + b"\x55" + stored[41:]) is None


def test_an_egg_hides_its_species(game):
    egg = game.record(MOTH, "MOTH", 5, is_egg=True)
    game.set_party(egg)
    game.put(STORAGE + 4 + 80 * 7, "80s", egg[:80])
    assert "MOTH" not in repr((game.memory.party, game.memory.box)) and game.memory.party[0].is_egg


def test_the_purse_the_bag_and_the_badges(game):
    memory = game.memory
    for item, count in ((SALVE, 3), (ORB, 120), (PASS, 1), (SCROLL, 2)):
        game.give(memory.tables.item(item).pocket, 1, item, count)
    game.set_flag(0x868 if game.is_emerald else 0x821)
    listed = {str(item): (pocket.name, count, item.aim) for pocket in memory.pockets for item, count in pocket.stacks}
    assert listed == {
        "SALVE": ("ITEMS", 3, Aim.MEMBER),
        "ORB": ("POKé BALLS", 120, Aim.WILD_POKEMON),
        "PASS": ("KEY ITEMS", 1, Aim.NOTHING),
        "TM01 SOAK": ("TMs & HMs" if game.is_emerald else "TM CASE", 2, Aim.MEMBER),
    }
    assert (memory.money, memory.coins, memory.badges) == (3175, None, ["Knuckle" if game.is_emerald else "Cascade"])
    assert [Gen3Rules(memory).can_learn(one, memory.tables.item(SCROLL)) for one in memory.party] == [True, False]


def test_a_box_has_gaps_and_levels_that_come_from_experience(game):
    game.put(STORAGE, "B", 2)
    game.put(STORAGE + 4 + 80 * (60 + 29), "80s", game.record(MOTH, "Dust", 1, experience=999)[:80])
    assert [(one.name, one.level) for one in game.memory.box.pokemon] == [("Dust", 9)]
    assert game.memory.box.number == 3 and game.memory.box_places(3)[29]


def test_the_pokedex_goes_by_national_numbers(game):
    assert game.memory.pokedex is None
    game.set_flag(0x861 if game.is_emerald else 0x829)
    game.put(PLAYER + 0x5C + 14, "B", 1)
    assert (game.memory.pokedex, game.memory.card.species_seen) == ([(113, "MOTH", False)], 1)


def test_a_double_battle_is_told_from_the_side_of_whoever_chooses(game):
    double_battle(game)
    game.put("gBattleWeather", "H", 4)
    game.control(2, ACTION)
    battle = game.memory.battle
    assert battle_line(battle) == (
        "TWINS AL & BO's MOTH L10 EARTH 100% and NEWT L10 DAMP 100% vs Dust (PP: JAB 9, QUAKE 9, SOAK 9, STARE 9), "
        "beside Tad, in rain"
    )
    assert (battle.members, game.dialogue.prompt.asks) == ([1, 0], Asks.TURN)
    game.battler(1, MOTH, "MOTH", hp=0)
    assert ([foe.name for foe in game.memory.battle.foes], game.memory.battle.foe_numbers) == (["NEWT"], [1])


def test_damage_heeds_stages_spread_and_only_the_abilities_that_have_shown(game):
    double_battle(game)
    rules = Gen3Rules(game.memory)

    def expected():
        battle = game.memory.battle
        return [rules.assess(slot, battle.own[0], battle.foes[0]) for slot in range(4)]

    assert [(one.damage, one.hits_partner) for one in expected()] == [(5, False), (11, True), (7.5, False), (0, False)]
    assert [one.pace for one in expected()] == [1, 2, pytest.approx(1.5, abs=0.05), 1]
    game.battler(0, NEWT, "Tad", attack_stage=8)
    game.memory.battles.hear("Foe MOTH makes GROUND moves miss with LEVITATE!")
    assert [one.damage for one in expected()[:2]] == [9, 0]


def test_a_battles_party_menu_does_not_reorder_the_party(game):
    before = game.memory.party
    double_battle(game)
    game.show("CB2_UpdatePartyMenu")
    game.set_party(*(game.read(game.at["gPlayerParty"] + 100 * slot, 100) for slot in (1, 0)))
    game.put("gBattlePartyCurrentOrder", "3B", 0x10, 0x23, 0x45)
    game.task(0, "Task_HandleChooseMonInput")
    game.put("gPartyMenu", "B", 1, offset=11)
    prompt = game.dialogue.prompt
    assert game.memory.party == before and (prompt.asks, prompt.closes) == (Asks.SEND_OUT, False)
    assert str(prompt.menu) == "▶Dust L12 30/30 | Tad L10 30/30 PSN"


def test_control_codes_and_their_arguments_are_no_text():
    data = encoded("A")[:-1] + b"\xfc\x08\xff\xfc\x04\xbb\xbb\xbb\xf8\x04" + encoded("well-\nknown\f“Hi” ¥5") + b"\xbb"
    assert plain(data) == 'ASTARTwell-known "Hi" $5'


def test_a_message_is_told_only_as_far_as_it_is_shown(game):
    game.lock()
    start = game.at["gStringVar4"]
    game.put(start, "20s", encoded("One\fTwo"))
    game.printer(start + 4, True, state=2)
    game.pad.rest(1)
    assert (game.dialogue.prompt.asks, said(game)) == (Asks.PAGE, ["One"])
    game.printer(start + 8, False)
    game.pad.rest(1)
    assert (said(game), said(game), game.dialogue.messages_begun) == (["Two"], [], 1)


def test_a_message_between_two_looks_and_the_same_one_again_are_both_caught(game):
    start = game.at["gStringVar4"]
    for text, pointer, is_active in (
        ("Hi", 3, False),
        ("Bye now", 2, True),
        ("Bye now", 1, True),
        ("Bye now", 8, False),
    ):
        game.put(start, "20s", encoded(text))
        game.printer(start + pointer, is_active)
        game.pad.rest(1)
    assert said(game) == ["Hi", "Bye now", "Bye now"]


def test_a_message_whose_box_closes_early_is_told_whole_and_holds_nothing_up(game):
    game.put("gStringVar4", "20s", encoded("All done"))
    game.printer(game.at["gStringVar4"] + 5, True)
    assert (game.dialogue.wait().asks, said(game)) == (Asks.STEP, ["All done"])
    game.lock()
    game.window(1, 1, 1, 6, 2, (0, 1, "▶"), (8, 1, "EXIT"))
    game.menu(1, 1, 0)
    game.pad.rest(1)
    assert (game.dialogue.prompt.asks, said(game)) == (Asks.MENU, [])


def test_a_printer_left_standing_says_nothing_after_a_load(game):
    game.put(game.at["gStringVar4"], "20s", encoded("ONE TWO"))
    game.printer(game.at["gStringVar4"] + 4, True)
    game.pad.forget()
    game.pad.wait()
    assert said(game) == []


def test_a_string_on_the_heap_is_told_from_its_first_letter(game):
    start = game.allocate(bytes(64) + encoded("Ring")) + 64
    game.printer(start + 2, True)
    game.pad.rest(2)
    game.printer(start + 5, False)
    game.pad.rest(6)
    assert said(game) == ["Ring"]


def test_a_string_that_follows_other_data_begins_where_the_code_points(game):
    start = game.allocate(b"\xff\xc0\xc0" + encoded("Ring"), in_rom=True) + 3
    game.allocate(struct.pack("<I", start), in_rom=True)
    game.printer(start + 5, False)
    game.pad.rest(6)
    assert said(game) == ["Ring"]


def test_a_string_begins_where_the_order_to_print_it_points(game):
    start = game.allocate(b"\xff" + encoded("OC")[:-1] + encoded("Ring")) + 3
    game.row("gTempTextPrinter sTempTextPrinter", 0, "IB", start, 0)
    game.printer(start + 5, False)
    game.pad.rest(6)
    assert said(game) == ["Ring"]


def test_a_printer_caught_at_the_end_of_a_string_doesnt_tell_the_next_one(game):
    start = game.allocate(encoded("") + encoded("Never shown"), in_rom=True)
    for is_active in (True, False):
        game.printer(start + 1, is_active)
        game.pad.rest(1)
    assert said(game) == []


def test_advance_turns_pages_and_stops_at_a_question(game):
    game.lock()
    start = game.at["gStringVar4"]
    game.put(start, "20s", encoded("ONE\fGO ON"))
    game.printer(start + 4, True, state=2)

    def on_frame(buttons):
        if buttons == Button.A and not presses:
            game.printer(start + 10, False)
            game.window(0, 2, 15, 27, 4, (0, 1, "GO ON"))
            game.window(1, 21, 9, 5, 4, (8, 1, "YES"), (0, 17, "▶"), (8, 17, "NO"))
            game.menu(1, 2, 1)
        presses.extend([buttons] * bool(buttons))

    game.on_frame, presses = on_frame, []
    prompt = game.dialogue.advance()
    assert (prompt.asks, str(prompt.menu), presses) == (Asks.YES_OR_NO, "YES | ▶NO", [Button.A] * 2)
    assert (game.dialogue.message_box(), said(game)) == ("GO ON", ["ONE GO ON"])


def test_a_menu_counts_only_while_its_cursor_is_on_the_screen(game):
    game.lock()
    game.window(1, 1, 1, 14, 4, (0, 1, "▶"), (8, 1, "USE"), (64, 1, "GIVE UP"), (64, 17, "STOP"))
    game.menu(1, 4, 0, columns=2, column_width=56)
    assert game.dialogue.prompt.menu.labels == ("USE", "GIVE UP", "", "STOP")
    game.put(0x0600F800, "2048x")
    assert game.dialogue.prompt.asks is Asks.NOTHING_YET


def test_a_press_that_an_unfolding_menu_misses_is_repeated(game):
    game.lock()
    game.window(1, 1, 1, 6, 4, (0, 1, "▶"), (8, 1, "STAY"), (8, 17, "LEAVE"))
    game.menu(1, 2, 0)

    def on_frame(buttons):
        if buttons == Button.A and game.pad.frames > 20:
            game.put(game.at.first("sScriptContext2Enabled", "sLockFieldControls"), "B", 0)

    game.on_frame = on_frame
    game.cursor.choose("STAY")
    assert game.dialogue.prompt.asks is Asks.STEP


def test_a_press_is_held_until_a_busy_game_reads_it(game):
    game.busy_frames, read = 15, []
    game.on_frame = read.append
    game.dialogue.tap(Button.A)
    assert read[0] == Button.A and read[-1] == Button.NONE


def test_a_list_is_not_open_while_its_screen_is_being_built(game):
    game.lock()
    game.give(0, 0, SALVE, 3)
    entries = game.allocate(b"".join(struct.pack("<II", game.allocate(encoded(name)), 0) for name in ("X", "CLOSE")))
    game.task(0, "Task_BagMenu_HandleInput")
    game.task(1, "ListMenuDummyTask", entries & 0xFFFF, entries >> 16, 0, 0, 0, 0, 2, *[0] * 5, 0, 1)
    assert str(game.dialogue.prompt.menu).startswith("SALVE ×3 | ▶CLOSE | ")
    game.put("gMain", "I", 0, offset=12)
    assert game.dialogue.prompt.asks is Asks.NOTHING_YET


def test_an_unknown_screen_is_said_to_be_one_and_nothing_is_pressed(game):
    game.put("gMain", "I", 0x08000101, offset=4)
    game.window(2, 3, 3, 12, 2, (4, 0, "HIGH SCORE"))
    prompt = game.dialogue.advance()
    assert (prompt.asks, game.dialogue.pressed, game.dialogue.screen_lines()) == (Asks.OTHER, False, ["HIGH SCORE"])


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Foe MOTH fainted!", Tag.FOE_FAINTED | Tag.BLOW_BY_BLOW),
        ("Tad fainted!", Tag.OWN_FAINTED),
        ("Tad used JAB!", Tag.MOVE_USED | Tag.BLOW_BY_BLOW),
        ("Tad grew to LV. 11!", Tag.GROWTH | Tag.LEVEL_UP),
    ],
)
def test_a_battles_messages_are_tagged(text, tags):
    assert tagged(text, Tag.IN_BATTLE, False).tags == tags | Tag.IN_BATTLE
