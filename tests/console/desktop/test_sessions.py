"""Sessions on real desktop mGBA, and what goes wrong between the two."""

import shutil
import socket
import threading
from contextlib import closing, suppress

import pytest

from linkcable.console.buttons import Button
from linkcable.console.cartridge import load_cartridge
from linkcable.console.desktop import SCRIPT, DesktopConsole
from linkcable.console.libretro import LibretroConsole
from linkcable.errors import ConsoleError
from linkcable.games.demo import DEMO_GB, DEMO_GBA
from linkcable.games.demo.data import Flag, read_game
from linkcable.players.client import Playthrough
from linkcable.players.demo import WINNING_MILESTONE, play_vision
from tests.support.consoles import Demo, system_core
from tests.support.mgba import HOST, Mgba, free_port, wait_until

CARTRIDGE = load_cartridge(DEMO_GBA)


def embedded(battery=None):
    return closing(LibretroConsole(CARTRIDGE, battery, core=system_core()))


@pytest.fixture(scope="module")
def players_save():
    """Saved at the diary, on the embedded core."""
    with embedded() as console:
        demo = Demo(CARTRIDGE, console)
        demo.start()
        demo.write_diary()
        return console.battery()


@pytest.fixture
def mgba(tmp_path, players_save):
    """Not started yet. The player has a save of their own beside the ROM."""
    mgba = Mgba(tmp_path / "mgba", DEMO_GBA)
    mgba.own_save.write_bytes(players_save)
    yield mgba
    mgba.stop()


def start_game(session):
    assert "Facing down" in session.call("raw_input", inputs="W60 START").text


def is_served(console):
    with suppress(ConsoleError):
        return console.cartridge()


def place(session):
    game = read_game(CARTRIDGE, session.console)
    return game.place, game.x, game.y


def test_a_server_started_first_says_how_to_connect_then_wins_and_resumes(mgba, tmp_path, players_save):
    run = Playthrough("desktop", tmp_path)
    flags = ("--mgba-host", HOST, "--mgba-port", mgba.port)
    with run.launch(*flags) as client:
        early = client.call("screenshot")
        assert early.is_error
        assert f"Tools > Scripting, then File > Load script, and pick {SCRIPT}" in early.text
        mgba.start()
        assert "Imported the game save" in client.call("read_journal").text
        play_vision(client)
    assert WINNING_MILESTONE in run.result()["milestones"]
    with run.launch(*flags, "--resume") as client:
        assert "I have the key" in client.call("read_journal").text
        assert "burns bright" in client.call("raw_input", inputs="A").text
    mgba.stop()
    assert mgba.own_save.read_bytes() == players_save


def test_each_session_keeps_its_own_save_and_it_opens_on_the_embedded_core(mgba, open_session, players_save):
    mgba.start()
    with open_session(mgba_port=mgba.port, session_name="fresh", fresh=True) as session:
        start_game(session)
        session.call("walk", steps="right 2, up 1, left 1")
        session.call("raw_input", inputs="A W40 A W40 A W40 A")
        saved = next(session.path.glob("*.sav"))
    with open_session(mgba_port=mgba.port, session_name="imported") as session:
        assert "saved game" in session.call("raw_input", inputs="W60 START").text
        assert next(session.path.glob("*.sav")).read_bytes() == players_save
    with embedded(saved.read_bytes()) as console:
        demo = Demo(CARTRIDGE, console)
        demo.start()
        assert (demo.game.x, demo.game.y, demo.game.flags) == (4, 2, Flag.WROTE_DIARY)


def test_a_pause_gives_an_error_that_says_to_unpause_and_nothing_is_pressed_later(mgba, open_session):
    mgba.start()
    session = open_session(mgba_port=mgba.port, fresh=True)
    start_game(session)
    mgba.toggle_pause()
    paused = wait_until(lambda: (reply := session.call("screenshot")).is_error and reply, "the pause")
    assert "Unpause it" in paused.text
    assert "Unpause it" in session.call("walk", steps="down 2").text
    mgba.toggle_pause()
    wait_until(lambda: not session.call("screenshot").is_error, "the game to run")
    assert place(session) == ("Cottage", 2, 3)
    assert "Walked right 1" in session.call("walk", steps="right 1").text


def test_after_a_restart_of_mgba_play_goes_on_where_it_was(mgba, open_session, players_save):
    mgba.start()
    session = open_session(mgba_port=mgba.port, fresh=True)
    start_game(session)
    session.call("write_journal", content="Going south.")
    session.call("walk", steps="down 2")
    save = next(session.path.glob("*.sav"))
    before = save.read_bytes()
    mgba.stop()
    lost = session.call("walk", steps="right 1")
    assert lost.is_error
    assert "Can't reach mGBA" in lost.text
    mgba.start()
    assert "Walked right 1" in session.call("walk", steps="right 1").text
    assert place(session) == ("Cottage", 3, 5)
    assert "Going south." in session.call("read_journal").text
    assert save.read_bytes() == before != players_save


def test_opening_the_game_again_gives_the_player_their_save_and_takes_nothing_from_a_session(mgba, players_save):
    mgba.start()
    with closing(DesktopConsole(HOST, mgba.port)) as console, closing(DesktopConsole(HOST, mgba.port)) as visitor:
        console.insert_battery(None)
        demo = Demo(CARTRIDGE, console)
        demo.start()
        console.run(60, Button.DOWN)
        console.release()
        mgba.reopen_game()
        wait_until(lambda: is_served(visitor), "the script to drop its client")
        assert Demo(CARTRIDGE, visitor).boots_with_a_save()
        visitor.close()
        assert (demo.game.x, demo.game.y) == (2, 6)
        assert console.battery() != players_save


def test_a_second_server_and_another_game_are_refused(mgba):
    mgba.start()
    with closing(DesktopConsole(HOST, mgba.port)) as first, closing(DesktopConsole(HOST, mgba.port)) as second:
        assert first.cartridge().sha1 == CARTRIDGE.sha1
        first.release()
        with pytest.raises(ConsoleError, match="another server is connected"):
            second.run(1)
        mgba.stop()
        shutil.copyfile(DEMO_GB, mgba.rom)
        mgba.start()
        with pytest.raises(ConsoleError, match=r"another game open\. Open LINKCABLE"):
            first.run(1)


@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (b"HTTP/1.1 400 Bad Request\r\n", "not linkcable's script"),
        (b"OK 0\nOK 0\n", "not linkcable's script"),
        (b"OK 11\nlinkcable 2", "another version of the script"),
        (b"OK 20\nhalf", "was lost"),
    ],
)
def test_a_wrong_or_broken_answer_is_a_clear_error(answer, complaint):
    def answer_once():
        with server.accept()[0] as connection:
            connection.recv(100)
            connection.sendall(answer)

    with socket.create_server((HOST, 0)) as server:
        thread = threading.Thread(target=answer_once)
        thread.start()
        with pytest.raises(ConsoleError, match=complaint):
            DesktopConsole(*server.getsockname()).run(1)
        thread.join()


def test_a_session_that_never_reached_mgba_writes_nothing(open_session, tmp_path):
    assert "Can't reach mGBA" in open_session(mgba_port=free_port()).call("screenshot").text
    assert list(tmp_path.iterdir()) == []
