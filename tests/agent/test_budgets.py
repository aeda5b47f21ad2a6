import threading

import pytest

from linkcable.agent.match import Match
from linkcable.agent.model_player import play_model
from linkcable.agent.settings import Budget, ModelChoice
from linkcable.server.guide import load_guide
from tests.support.providers import Fail, call


def test_a_budget_in_tokens_is_never_overdrawn(provider, play):
    ran = play(provider(call("wait", tokens=(3_000, 500))), "--max-tokens", 20_000)
    assert (ran.code, ran.result["ending"]) == (0, "tokens")
    assert ran.result["input_tokens"] + ran.result["output_tokens"] == 17_500


def test_a_budget_in_money_is_never_overdrawn_and_holds_over_a_resume(provider, play):
    server = provider(call("wait", tokens=(3_000, 2_000)))
    for _ in range(2):
        ran = play(server, "--max-dollars", 1, "--price", 10, 100, "--until", "beacon-lit")
        assert (ran.code, ran.result["ending"], len(server.requests)) == (3, "money", 4)
        assert ran.result["dollars"] == pytest.approx(0.92)


def test_a_server_that_counts_no_tokens_still_runs_out_of_them(provider, play):
    ran = play(provider(call("wait", tokens=None)), "--max-tokens", 20_000)
    assert (ran.result["ending"], ran.result["input_tokens"]) == ("tokens", 0)
    assert 2 < ran.result["calls"] < 15


def test_a_budget_in_money_needs_a_price(provider, play):
    assert play(provider(call("wait")), "--max-dollars", 1).fails_with("No price is known for small")


def test_a_budget_in_time_cuts_a_request_short_and_stays_spent(provider, play):
    released = threading.Event()
    server = provider(lambda request: released.wait() and call("wait"))
    try:
        assert play(server, "--max-minutes", 0.02).result["ending"] == "time"
        asked = len(server.requests)
        assert play(server, "--max-minutes", 0.02).result["ending"] == "time"
        assert len(server.requests) == asked
    finally:
        released.set()


def test_an_outage_is_not_a_spent_budget(provider, play):
    ran = play(provider(call("wait"), Fail(503, "Overloaded.")), "--patience", 0.1)
    assert (ran.code, ran.result["ending"]) == (1, "outage")
    assert "Overloaded." in ran.err
    assert play(provider(call("wait")), "--max-calls", 3).result["calls"] == 3


def test_a_wait_that_the_provider_asks_for_is_kept(provider, play):
    server = provider(Fail(429, headers={"Retry-After": 3_600}))
    assert play(server).result["ending"] == "outage"
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "failure, cure",
    [
        (Fail(401, "Bad key."), "Check the key."),
        (Fail(404, "No such model.", "model_not_found"), "Check the model's name"),
        (Fail(429, "You exceeded your current quota.", "insufficient_quota"), "Top up"),
        (Fail(500, "image input is not supported - hint: you may need to provide the mmproj"), '"never"'),
    ],
)
def test_what_waiting_cannot_cure_is_not_retried(provider, play, failure, cure):
    server = provider(failure)
    ran = play(server)
    assert (ran.code, ran.result["ending"], len(server.requests)) == (1, "refused", 1)
    assert cure in ran.err


def test_a_paused_game_costs_nothing(provider, open_session):
    session, server, stop = open_session(), provider(call("wait")), threading.Event()
    session.call("wait")
    session.person.set_paused(True)
    match = Match(session, load_guide("assisted"), None, Budget(), stop)

    def stop_soon(line):
        if line.kind == "prompt":
            threading.Timer(0.5, stop.set).start()

    assert play_model(match, ModelChoice(model="small", base_url=server.url), None, stop_soon).reason == "stopped"
    assert server.requests == []
