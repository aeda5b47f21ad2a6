"""`talk` against the games' own strings, and the games with their tables shuffled or their code moved."""

import random
import re
import struct
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

from linkcable.console.cartridge import identify, load_cartridge
from linkcable.games.pokemon.gen3.cartridge.symbols import revision_of, symbols_of
from linkcable.games.registry import choose_profile, find_scorer
from linkcable.players.pokemon import PokemonPlayer
from tests.support import gen3
from tests.support.gen3_hands import Hands
from tests.support.roms import real_rom

STRINGS, ROM = 200, 0x08000000
RUNS = {
    0x00: " ",
    0x1B: "é",
    0x2D: "&+",
    0x35: "=;",
    0x5B: "%()",
    0xA1: digits + "!?.-·…\"\"''♂♀$,×/" + ascii_uppercase + ascii_lowercase,
    0xF0: ":",
    0xFA: "\n\n",
    0xFE: "\n",
}
LETTERS = {first + offset: letter for first, run in RUNS.items() for offset, letter in enumerate(run)}


@pytest.mark.parametrize("game", ["emerald", "firered", "leafgreen"])
def test_every_string_is_told_whole_and_once(start, game):
    hands = start(game, "intro")
    rom = hands.cartridge.data
    pointers = sorted(set(re.findall(rb"\x0f\x00(...)\x08\x09[\x02\x04]", rom, re.DOTALL)))
    strings = {at: rom[at : rom.index(0xFF, at)] for at in (int.from_bytes(one, "little") for one in pointers)}
    spelt = {at: "".join(map(LETTERS.get, data)) for at, data in strings.items() if set(data) <= set(LETTERS)}
    for at in random.Random(game).sample(sorted(spelt), STRINGS):
        hands.backstage.perform(gen3.say(ROM + at))
        told = [*hands.session.call("wait", frames=2).transcript, *hands.session.call("talk").transcript]
        assert re.sub(r"\s", "", "".join(told)) == re.sub(r"\s", "", spelt[at])
        assert set(told[-1].split()[1:]) <= set(spelt[at].replace("-\n", "-").split() + spelt[at].split())


def test_a_randomized_copy_is_played_by_its_own_tables(open_session, tmp_path):
    cartridge = load_cartridge(real_rom("emerald"))
    at, data, shuffle = symbols_of(revision_of(cartridge)), bytearray(cartridge.data), random.Random(5)
    struct.pack_into("<3H", data, at["sStarterMon"] - ROM, 150, 149, 130)
    names = [at["gMoveNames"] - ROM + 13 * move for move in range(1, 355)]
    for place, name in zip(names, shuffle.sample([data[one : one + 13] for one in names], len(names)), strict=True):
        data[place : place + 13] = name
    (tmp_path / "random.gba").write_bytes(data)
    hands = Hands(open_session(tmp_path / "random.gba", mode="assisted", images="never"))
    PokemonPlayer(hands.session).play("intro")
    hands.backstage.perform(gen3.special(0x9F))
    assert "MEWTWO | ▶DRAGONITE | GYARADOS" in hands.press("W2")
    assert "vs GYARADOS" in hands.answer("GYARADOS, YES")
    assert f"(PP: {hands.known(0)[0]} " in hands.state("battle") and hands.known(0) != ["THRASH"]
    assert ("starter", "GYARADOS") in [(one.kind, one.name) for one in hands.session.metrics.milestones]


@pytest.mark.parametrize("game", ["emerald", "firered"])
@pytest.mark.parametrize(("change", "reason"), [("moved", "hack"), ("french", "English"), ("revised", "English")])
def test_a_copy_whose_code_has_moved_gets_the_generic_profile_and_a_reason(game, change, reason):
    data = bytearray(real_rom(game).read_bytes())
    if change == "moved":
        data[0x9000:0x1D0000] = data[0x9000 - 256 : 0x1D0000 - 256]
    else:
        data[0xAF if change == "french" else 0xBC] = ord("F") if change == "french" else 7
    cartridge = identify(bytes(data))
    profile, note = choose_profile(cartridge, "auto")
    assert (profile.name, find_scorer(cartridge)) == ("generic", None) and reason in note
