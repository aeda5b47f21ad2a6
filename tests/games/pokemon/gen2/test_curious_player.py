"""The curious player on the real games: no crash, no hang, no false reply, and no wrong or missing event."""

import pytest

from tests.support import gen2
from tests.support.curious.gen2 import Gen2Truth
from tests.support.curious.outing import CALLS_PER_ROUND, Outing
from tests.support.roms import real_rom

CALLS = 150
STARTS = [*(("crystal", chapter) for chapter in gen2.CHAPTERS), ("gold", "hive-badge"), ("silver", "hive-badge")]


@pytest.mark.parametrize(("game", "chapter"), STARTS)
def test_every_reply_is_true(start, open_session, tmp_path, game, chapter):
    number, index = STARTS.index((game, chapter)), gen2.CHAPTERS.index(chapter)
    if index:
        hands = start(gen2.CHAPTERS[index - 1], game, brief=number % 2 == 1)
    else:
        hands = gen2.JohtoHands(open_session(real_rom(game), images="never"), game)
    outing = Outing(hands.session, Gen2Truth(hands), f"{game} {chapter}", number * CALLS // CALLS_PER_ROUND)
    try:
        outing.play(CALLS)
    finally:
        (tmp_path / "calls.txt").write_text("\n".join([*outing.log, str(outing.claims + outing.events)]), "utf-8")
    if outing.faults:
        pytest.fail("\n\n".join(outing.faults), pytrace=False)
    assert CALLS // 30 < outing.refusals < CALLS // 2
    assert outing.events["capture"] or index < 2
