"""Starting points in the real games, and a bare console at one of them on which a test may set a scene."""

from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial

from linkcable.console.cartridge import Cartridge, System, load_cartridge
from linkcable.console.libretro import LibretroConsole
from linkcable.console.protocol import Console
from linkcable.console.pyboy.console import PyBoyConsole
from linkcable.games.layouts import layout_of
from linkcable.players.pokemon import PokemonPlayer
from linkcable.vision import Vision
from tests.support.roms import Start, real_rom


def _play_emerald(chapter, session):
    PokemonPlayer(session, "emerald-vision").play(chapter, resume=True)


def _press_until(session, inputs, words):
    assert any(words in session.call("raw_input", inputs=inputs).text for _ in range(30)), words


def _read_with(session, *answers):
    session.call("process_dialogue")
    for answer in answers:
        assert not session.call("process_dialogue", choose=answer).is_error, answer


def _play_kanto_advance(rival, session):
    _press_until(session, "START", "Text box")
    _read_with(session, "GIRL")
    session.call("raw_input", inputs="START A")
    _read_with(session, "YES", rival, "YES")
    session.call("walk", steps="right 4, up 4, left 1")
    assert "door" in session.call("walk", steps="down 6, left 6, down 1").text


def _play_kanto(session):
    _press_until(session, "START", "NEW GAME")
    _read_with(session, "NEW GAME", "J", "J")  # Both lists of names have just one that begins so.
    session.call("walk", steps="right 1, up 5, right 3")
    assert "door" in session.call("walk", steps="down 6, left 4, down 1").text


IN_THE_TRUCK = Start("emerald", "vision-truck", partial(_play_emerald, "intro"), mode="vision")
AT_HOME = Start("emerald", "vision-home", partial(_play_emerald, "truck"), IN_THE_TRUCK, "vision")
BEFORE_THE_STARTER = Start("emerald", "vision-neighbours", partial(_play_emerald, "neighbours"), AT_HOME, "vision")
WITH_A_STARTER = Start("emerald", "vision-starter", partial(_play_emerald, "starter"), BEFORE_THE_STARTER, "vision")
OUTDOORS = {
    "emerald": WITH_A_STARTER,
    "firered": Start("firered", "vision-pallet", partial(_play_kanto_advance, "GREEN"), mode="vision"),
    "leafgreen": Start("leafgreen", "vision-pallet", partial(_play_kanto_advance, "RED"), mode="vision"),
    **{game: Start(game, "vision-pallet", _play_kanto, mode="vision") for game in ("red", "blue", "yellow")},
}
"""Below the door of a house in the first town."""


@dataclass(frozen=True)
class Stage:
    cartridge: Cartridge
    console: Console

    def vision(self, controls=None, *, known=True):
        layout = layout_of(self.cartridge) if known else None
        return Vision(controls or self.console, self.cartridge.pad, layout, scale=1)


@contextmanager
def stage_at(start, folder):
    with start.open(folder) as session:
        state = session.console.save_state()
    cartridge = load_cartridge(real_rom(start.game))
    with closing((LibretroConsole if cartridge.system is System.GBA else PyBoyConsole)(cartridge)) as console:
        console.load_state(state)
        console.run(1, draw=True)
        yield Stage(cartridge, console)
