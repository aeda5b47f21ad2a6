"""What the game says and asks, read from a constructed screen and stack."""

import pytest

from linkcable.games.pokemon.gen1.controls.messages import tagged
from linkcable.games.pokemon.prompts import Asks, Tag
from tests.support import gen1
from tests.support import gen1_constructed as made


@pytest.fixture(params=["Red", "Yellow"])
def machine(request):
    return made.Machine(request.param)


def said(machine):
    return [message.text for message in machine.game.dialogue.take_messages()]


def test_the_screen_keeps_letters_and_drops_frames(machine):
    dialogue = machine.game.dialogue
    machine.write(made.SCREEN, made.tiles("Tad ") + b"\x6e" + made.tiles("12") + b"\x63\x6b")
    assert dialogue.message_box() is None
    machine.say("Ink runs", "dry.  ▼")
    assert (dialogue.screen_lines(), dialogue.message_box()) == (["Tad L12", "Ink runs", "dry."], "Ink runs dry.")


def test_a_message_that_scrolls_and_is_wiped_comes_once_and_whole(machine):
    rom = machine.tables.rom
    boxes = [
        (("", ""), rom.message_starts),
        (("Ink runs on care-", "worn"), rom.text_scrolls[0]),
        (("worn", "page."), rom.page_is_wiped),
        (("It dries.", ""), rom.text_ends),
        (("It dries.", ""), rom.text_ends),
        (("", ""), rom.message_starts),
        (("Fin.", ""), rom.text_ends),
    ]
    for (upper, lower), site in boxes:
        machine.say(upper, lower)
        machine.reach(site)
    assert said(machine) == ["Ink runs on careworn page. It dries.", "Fin."]
    assert (said(machine), machine.game.dialogue.messages_begun) == ([], 2)


def test_a_message_being_printed_is_taken_in_parts_and_an_old_screen_not_at_all(machine):
    machine.reach(machine.tables.rom.message_starts)
    parts = []
    for text in ("Ink", "Ink runs", "An older box"):
        machine.say(text)
        parts.append(said(machine))
    assert parts == [["Ink"], ["runs"], []]


def test_the_stack_tells_what_the_game_waits_for(machine):
    rom, game = machine.tables.rom, machine.game
    assert game.asks is Asks.NOTHING_YET
    machine.set_stack(rom.frame_wait.start.plus(5), rom.overworld_loop.start)
    assert game.asks is Asks.STEP
    machine.write(0xCFC4, [1])  # A text box is open.
    assert game.asks is Asks.NOTHING_YET
    machine.write(0xCF97, [12])
    machine.write(made.SCREEN, [0x79])  # A frame's corner.
    loops = {
        Asks.PAGE: rom.page_loop,
        Asks.TITLE: rom.title_loops[0],
        Asks.TOWN: rom.fly_loop,
        Asks.OTHER: rom.options_loop,
        Asks.TOWN_MAP: rom.town_map_loop,
        Asks.QUANTITY: rom.quantity_loop,
    }
    for asks, loop in loops.items():
        machine.set_stack(rom.frame_wait.start, loop.start.plus(loop.length - 1))
        assert game.asks is asks
    assert game.dialogue.prompt.limit == 12


def test_a_register_that_the_interrupt_has_saved_is_no_address(machine):
    rom = machine.tables.rom
    machine.say("Ink")
    machine.open_menu("ONE", "TWO")
    machine.set_stack(rom.vblank.start, *[rom.page_loop.start] * rom.saved_by_vblank, rom.menu_loop.start)
    assert machine.game.asks is Asks.MENU
    machine.set_stack(rom.vblank.start, *[rom.menu_loop.start] * rom.saved_by_vblank, rom.page_loop.start)
    assert machine.game.asks is Asks.PAGE


def test_a_value_that_only_looks_like_a_wait_is_none(machine):
    rom = machine.tables.rom
    machine.set_stack(rom.dex_loop.start)
    machine.write(0xD122, [3])  # Another bank's code.
    assert machine.game.asks is Asks.NOTHING_YET
    machine.set_stack(rom.menu_loop.start)  # No cursor shows.
    assert machine.game.asks is Asks.NOTHING_YET


@pytest.mark.parametrize(
    ("labels", "words", "asks", "accept", "decline", "limit"),
    [
        (("YES", "NO"), "Tea?", Asks.YES_OR_NO, "YES", "NO", 0),
        (("NO", "YES"), "nickname", Asks.NICKNAME, "YES", "NO", 10),
        (("YES", "NO"), "Use next", Asks.USE_NEXT, "YES", "NO", 0),
        (("YES", "NO"), "change POK", Asks.WANT_SWITCH, "YES", "NO", 0),
        (("NEW GAME", "OTHER"), "", Asks.MAIN_MENU, "", "", 0),
        (("NEW NAME", "Ada"), "", Asks.WHICH_NAME, "NEW NAME", "", 7),
        (("BUY", "SELL", "QUIT"), "", Asks.BUY_OR_SELL, "", "QUIT", 0),
        (("Tea", "Ink"), "", Asks.MENU, "", "", 0),
    ],
)
def test_a_menu_becomes_a_typed_prompt(machine, labels, words, asks, accept, decline, limit):
    machine.say(words)
    machine.open_menu(*labels, cursor=1)
    prompt = machine.game.dialogue.prompt
    assert (prompt.asks, prompt.accept, prompt.decline, prompt.limit) == (asks, accept, decline, limit)
    assert (prompt.menu.labels, prompt.menu.cursor, prompt.closes) == (labels, 1, "YES" not in labels)


@pytest.mark.parametrize(("labels", "words"), [(("YES", "NO"), "make room"), (("CHOP", "SOAK"), "be forgotten")])
def test_learning_names_the_member_and_the_move(machine, labels, words):
    machine.set_party(Tad=made.member(), Hop=made.member())
    machine.write(0xCF92, [1])
    machine.write(0xD0E0, [made.LUNGE])
    machine.say(words)
    machine.open_menu(*labels)
    prompt = machine.game.dialogue.prompt
    assert (prompt.asks, prompt.closes, [one.name for one in prompt.learning]) == (Asks.LEARN, False, ["Hop", "LUNGE"])


def test_a_list_is_read_whole_from_memory_though_it_scrolls(machine):
    machine.write(gen1.BAG, [2, made.SNACK, 4, made.KEY, 1])
    machine.write(0xCF8B, made.word(machine.tables.ram.bag))
    machine.write(0xCF94, [3])
    machine.write(0xCC36, [1])
    machine.open_menu(inside=[machine.tables.rom.list_menu])
    assert str(machine.game.dialogue.prompt.menu) == "SNACK ×4 | ▶KEY | CANCEL"


def test_a_battles_menus(machine):
    machine.set_party(Tad=made.member())
    machine.write(gen1.IN_BATTLE, [1])
    machine.open_menu(cursor=1, keys=1, top=14, left=15)
    prompt = machine.game.dialogue.prompt
    assert (prompt.asks, prompt.closes, prompt.menu.labels[prompt.menu.cursor]) == (Asks.TURN, False, "RUN")
    machine.say("Bring out")
    machine.open_menu(inside=[machine.tables.rom.party_menu])
    assert (machine.game.asks, str(machine.game.dialogue.prompt.menu)) == (Asks.SEND_OUT, "▶Tad L20 300/310")


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("Tad used CHOP!", Tag.BLOW_BY_BLOW | Tag.MOVE_USED),
        ("Enemy FROG fainted!", Tag.BLOW_BY_BLOW | Tag.FOE_FAINTED),
        ("Tad fainted!", Tag.OWN_FAINTED),
        ("Ada blacked out!", Tag.BLACKED_OUT),
        ("Tad grew a tail", Tag.GROWTH),
        ("Wild FROG appeared!", Tag.BLOW_BY_BLOW | Tag.BATTLE_BEGINS),
        ("Ink is effective on paper, as my aunt would tell anyone who stood still.", Tag.NONE),
    ],
)
def test_a_message_is_tagged(text, tags):
    assert tagged(text, in_battle=True).tags == tags | Tag.IN_BATTLE


def test_speech_outside_battle_is_never_commentary():
    assert tagged("Ada used CHOP!", in_battle=False).tags == Tag.NONE


@pytest.mark.parametrize(
    ("text", "speaker"),
    [("MR.INK: Dry?", "MR.INK"), ("Hello. I'm QUILL! Dry?", "QUILL"), ("I'm TOWN's best.", ""), ("Note well: dry", "")],
)
def test_a_speaker_is_named_by_an_introduction(text, speaker):
    assert tagged(text, in_battle=False).speaker == speaker


def test_a_stray_address_on_the_stack_is_no_wait_while_only_the_map_shows(machine):
    machine.write(made.SCREEN, bytes(360))
    machine.set_stack(machine.tables.rom.options_loop.start)
    assert machine.game.asks is Asks.NOTHING_YET
    machine.set_stack(machine.tables.rom.page_loop.start)
    assert machine.game.asks is Asks.NOTHING_YET
    machine.say("Ink")
    assert machine.game.asks is Asks.PAGE
