"""The Lua script's own protocol, spoken over a bare socket to real mGBA."""

import io
import socket
import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from linkcable.console.buttons import Button
from linkcable.console.cartridge import load_cartridge
from linkcable.console.desktop.replies import ReplyParser
from linkcable.games.demo import DEMO_GBA
from linkcable.games.demo.data import read_game
from tests.support.mgba import HOST, Mgba

CARTRIDGE = load_cartridge(DEMO_GBA)


class Wire:
    def __init__(self, port):
        self.socket = socket.create_connection((HOST, port), timeout=20)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self._parser = ReplyParser()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.socket.close()

    def send(self, *pieces):
        """One reply for each bar."""
        for piece in pieces:
            self.socket.sendall(piece)
            time.sleep(0.002)
        replies = []
        while len(replies) < b"".join(pieces).count(b"|"):
            data = self.socket.recv(1 << 16)
            assert data, "The script hung up."
            replies += self._parser.feed(data)
        return replies

    def read(self, address, length):
        return self.send(b"READ %d %d|" % (address, length))[0].body


@pytest.fixture(scope="module")
def mgba(tmp_path_factory):
    with Mgba(tmp_path_factory.mktemp("mgba"), DEMO_GBA) as mgba:
        yield mgba


def test_a_hold_is_acknowledged_when_it_is_over(mgba):
    with Wire(mgba.port) as wire:
        assert wire.send(b"A 10|")[0].ok
        assert read_game(CARTRIDGE, wire).hold_frames == 10


def test_a_chord_presses_its_buttons_together(mgba):
    with Wire(mgba.port) as wire:
        wire.send(b"LOCKSTEP 5000|RESET|WAIT 60|A,B,START,SELECT 1|")
        assert read_game(CARTRIDGE, wire).held == Button.A | Button.B | Button.START | Button.SELECT


def test_a_screenshot_comes_whole_and_after_the_commands_before_it(mgba):
    with Wire(mgba.port) as wire:
        replies = wire.send(b"RESET|WAIT 60|SCREENSHOT 1|START 1|WAIT 60|SCREENSHOT 1|")
    title, cottage = (Image.open(io.BytesIO(replies[index].body)).convert("RGB") for index in (2, 5))
    assert title.size == (240, 160)
    assert [tuple(value >> 3 for value in picture.getpixel((0, 0))) for picture in (title, cottage)] == [
        (9, 20, 28),
        (4, 4, 9),
    ]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        (b"JUMP 1", b'no such command or button: "JUMP"'),
        (b"A,,B 1", b"no such command or button"),
        (b"", b"no such command or button"),
        (b"A", b"a number from 1"),
        (b"A 0", b"a number from 1"),
        (b"A 1.5", b"a number from 1"),
        (b"A 99999999999999999999", b"a number from 1"),
        (b"A 1 B", b"buttons and frames"),
        (b"READ 0 99999999", b"a number from 1"),
        (b"WRITE 0x2000000 xyz", b"hex digits"),
        (b"LOAD 00", b"refuses this state"),
    ],
)
def test_a_bad_command_presses_nothing_and_the_next_one_works(mgba, command, complaint):
    with Wire(mgba.port) as wire:
        _, bad, good = wire.send(b"B 7|" + command + b"|WAIT 3|")
        assert (bad.ok, good.ok) == (False, True)
        assert complaint in bad.body
        assert read_game(CARTRIDGE, wire).hold_frames == 7


@settings(max_examples=30)
@given(
    offsets=st.lists(st.integers(0, 4000) | st.binary(max_size=12), min_size=1, max_size=6),
    cuts=st.lists(st.integers(0, 80), max_size=6),
    gap=st.sampled_from([b"", b" ", b"\r\n"]),
)
def test_each_command_gets_its_own_reply_however_they_are_split_or_joined(mgba, offsets, cuts, gap):
    """A number stands for a read at that offset, and bytes for rubbish."""
    commands = [b"rom %d 8" % item if isinstance(item, int) else b"?" + item.replace(b"|", b"") for item in offsets]
    stream = b"".join(command + b"|" + gap for command in commands)
    with Wire(mgba.port) as wire:
        replies = wire.send(*(stream[start:end] for start, end in pairwise([0, *sorted(cuts), None])))
    expected = [CARTRIDGE.data[item : item + 8] if isinstance(item, int) else False for item in offsets]
    assert [reply.ok and reply.body for reply in replies] == expected


def test_a_client_that_leaves_mid_hold_leaves_the_pad_released_and_its_queue_unplayed(mgba):
    with Wire(mgba.port) as wire:
        wire.socket.sendall(b"WAIT 1|B 30000|L 30000|")
        assert wire.socket.recv(100) == b"OK 0\n"
    with Wire(mgba.port) as wire:
        wire.send(b"LOCKSTEP 5000|WAIT 2|")
        game = read_game(CARTRIDGE, wire)
    assert game.held == 0
    assert game.hold_frames < 30000


def test_a_client_that_leaves_during_a_large_reply_does_not_end_mgba(mgba):
    for _ in range(3):
        with Wire(mgba.port) as wire:
            wire.socket.sendall(b"READ 0x2000000 1000000|" * 8)
            wire.socket.recv(1)
    with Wire(mgba.port) as wire:
        assert wire.send(b"HELLO|")[0].ok


def test_the_game_runs_on_when_a_client_in_lockstep_falls_silent(mgba):
    with Wire(mgba.port) as wire:
        wire.send(b"LOCKSTEP 1|")
        first = read_game(CARTRIDGE, wire).frames
        time.sleep(0.5)
        assert read_game(CARTRIDGE, wire).frames != first


def test_a_browsers_request_is_hung_up_on_before_its_body_is_played(mgba):
    with Wire(mgba.port) as wire:
        wire.send(b"B 7|")
    with Wire(mgba.port) as wire:
        wire.socket.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\n|A 3|")
        assert wire.socket.recv(100) == b""
    with Wire(mgba.port) as wire:
        assert read_game(CARTRIDGE, wire).hold_frames == 7
