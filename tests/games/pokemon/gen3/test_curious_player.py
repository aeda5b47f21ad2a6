"""The curious player on the real games: no crash, no hang, no false reply, and no wrong or missing event."""

import pytest

from linkcable.players.pokemon import load_route
from tests.support.curious.gen3 import Gen3Truth
from tests.support.curious.outing import CALLS_PER_ROUND, Outing
from tests.support.gen3_hands import Hands
from tests.support.roms import real_rom

CALLS = 150
STARTS = [(game, chapter) for game in ("emerald", "firered") for chapter in load_route(game).chapters]


@pytest.mark.parametrize(("game", "chapter"), STARTS)
def test_every_reply_is_true(start, open_session, tmp_path, game, chapter):
    number, chapters = STARTS.index((game, chapter)), load_route(game).chapters
    if index := chapters.index(chapter):
        hands = start(game, chapters[index - 1], brief=number % 2 == 1)
    else:
        hands = Hands(open_session(real_rom(game), mode="assisted", images="never"))
    outing = Outing(hands.session, Gen3Truth(hands), f"{game} {chapter}", number * CALLS // CALLS_PER_ROUND)
    try:
        outing.play(CALLS)
    finally:
        (tmp_path / "calls.txt").write_text(
            "\n".join([*outing.log, str(outing.claims + outing.events), *outing.faults]), "utf-8"
        )
    if outing.faults:
        pytest.fail("\n\n".join(outing.faults), pytrace=False)
    assert CALLS // 30 < outing.refusals < CALLS // 2
    assert outing.events["capture"] or index < 2
