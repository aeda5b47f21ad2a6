import json
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from linkcable.bench.plan import read_plan
from linkcable.bench.worker import Worker
from linkcable.session import deadline as deadlines
from linkcable.session import emulator
from tests.support.benches import SHORT_TASK, Killer, endings, model_bench
from tests.support.programs import needs_signals
from tests.support.providers import MODEL_ID, Fail, call
from tests.support.roms import real_rom
from tests.support.selection import slow
from tests.support.serving import LINKCABLE

BASELINES = f'tasks = ["short"]\nseeds = [4]\nbaselines = ["random", "scripted"]\n{SHORT_TASK}'


def test_baselines_are_played_compared_and_not_played_again(bench, command, tmp_path):
    ran = bench(BASELINES)
    assert (ran.code, endings(ran)) == (0, {"short_random_4": "calls", "short_scripted_4": "goal"})
    assert all(score in ran.out for score in ("0 of 1", "1 of 1"))
    assert "1 of 1" in (tmp_path / "out" / "short.html").read_text(encoding="utf-8")
    assert command("replay", "short_random_4", "--verify", "--data-dir", tmp_path / "out").code == 0

    again = bench(BASELINES)
    assert "0 runs to play, 2 finished" in again.out
    assert again.runs == ran.runs
    assert bench(BASELINES.replace("12", "13")).fails_with("was played with other settings")


@pytest.mark.usefixtures("forked_workers")
def test_an_outage_stops_no_other_run_counts_against_nobody_and_is_resumed(bench, provider, tmp_path):
    slow("A bench's processes")
    is_down = True
    server = provider(lambda request: Fail(503) if is_down and len(server.requests) > 2 else call("wait"))
    text = model_bench(server.url, "temperature = 0.5", "patience = 0", head='baselines = ["scripted"]')
    ran = bench(text)
    assert (ran.code, endings(ran)) == (1, {"short_scripted_0": "goal", "short_small_0": "outage"})
    assert "small" not in (tmp_path / "out" / "short.csv").read_text()

    is_down = False
    ran = bench(text)
    run = ran.runs["short_small_0"]
    assert (ran.code, run["ending"]["reason"], len(server.requests)) == (0, "calls", 12)
    assert (run["model_ids"], run["sampling"]["temperature"]) == ([MODEL_ID], 0.5)
    assert (run["metrics"]["input_tokens"], run["metrics"]["conditions"]["strict"]) == (1_100, True)
    transcript = (tmp_path / "out/sessions/short_small_0/run/transcript.jsonl").read_text(encoding="utf-8")
    assert sum(json.loads(line)["kind"] == "answer" for line in transcript.splitlines()) == 11


@pytest.mark.usefixtures("forked_workers")
def test_a_run_that_is_out_of_money_goes_on_with_more(bench, provider):
    server = provider(call("wait", tokens=(1_000, 1_000)))
    text = model_bench(server.url, "price = [0, 100]", "max_dollars = 0.5")
    assert endings(bench(text)) == {"short_small_0": "money"}
    assert "0 runs to play" in bench(text).out
    assert endings(bench(text.replace("0.5", "5"))) == {"short_small_0": "calls"}
    assert len(server.requests) == 11


@pytest.mark.usefixtures("forked_workers")
def test_a_killed_worker_is_replaced_and_no_answer_is_paid_for_twice(bench, provider, tmp_path):
    killer = Killer(lambda: tmp_path / "out/sessions/short_small_0", [5])
    ran = bench(model_bench(provider(killer).url))
    metrics = ran.runs["short_small_0"]["metrics"]
    assert (ran.code, metrics["calls"]) == (0, 12)
    assert metrics["input_tokens"] == 100 * (killer.requests - 1)


@pytest.mark.usefixtures("forked_workers")
def test_a_worker_that_keeps_dying_is_given_up(bench, provider, tmp_path):
    killer = Killer(lambda: tmp_path / "out/sessions/short_small_0", range(100))
    ran = bench(model_bench(provider(killer).url, head='baselines = ["scripted"]'))
    assert (ran.code, endings(ran), killer.requests) == (1, {"short_scripted_0": "goal", "short_small_0": "crashed"}, 3)


def signalled_during_a_request(provider, tmp_path, number):
    """The exit code of a bench of two runs, one at a time, and the last line of the first's transcript."""
    asked, released = threading.Event(), threading.Event()
    server = provider(lambda request: asked.set() or (released.wait() and call("wait")))
    (tmp_path / "b.toml").write_text(model_bench(server.url, head="seeds = [1, 2]"))
    line = [*LINKCABLE, "bench", "b.toml", "--jobs", "1"]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert asked.wait(120)
        process.send_signal(number)
        # The worker shares this pipe, so its end is the worker's too.
        assert "Traceback" not in process.communicate()[1]
    released.set()
    [transcript] = tmp_path.glob("b-results/sessions/*/run/transcript.jsonl")
    return process.returncode, json.loads(transcript.read_bytes().splitlines()[-1])["text"]


@needs_signals
def test_ctrl_c_stops_the_runs_cleanly_and_starts_no_more(provider, tmp_path):
    slow("Signalling a process")
    assert signalled_during_a_request(provider, tmp_path, signal.SIGINT) == (130, "Stopped on request.")


@needs_signals
def test_no_worker_goes_on_spending_after_the_bench_is_killed(provider, tmp_path):
    slow("Signalling a process")
    assert signalled_during_a_request(provider, tmp_path, signal.SIGKILL) == (-signal.SIGKILL, "Stopped on request.")


def test_a_slow_power_on_does_not_cost_a_baseline_its_first_call(tmp_path, monkeypatch):
    ahead, clock, power_on = [], time.monotonic, emulator.power_on
    monkeypatch.setattr(deadlines, "time", SimpleNamespace(monotonic=lambda: clock() + sum(ahead)))
    monkeypatch.setattr(emulator, "power_on", lambda *given, **named: ahead.append(60) or power_on(*given, **named))
    (tmp_path / "b.toml").write_text(BASELINES)
    update = Worker(read_plan(tmp_path / "b.toml", tmp_path, None).jobs[0]).poll(120)
    assert (ahead, update.calls, update.ending.reason) == ([60], 12, "calls")


def test_a_result_of_format_1_still_counts_as_finished(bench, tmp_path):
    folder = tmp_path / "out" / "sessions" / "demo-v1_scripted_1"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("result-1.json"), folder / "result.json")
    ran = bench('tasks = ["demo-v1"]\nseeds = [1]\nbaselines = ["scripted"]')
    assert all(words in ran.out for words in ("0 runs to play, 1 finished", "seed 1: call 11"))


def test_two_benches_cannot_share_a_folder(bench, tmp_path):
    with FileLock(tmp_path / "out" / "lock"):
        assert bench(BASELINES).fails_with("Another bench is running")


def test_the_scripted_baseline_wins_the_shipped_task_on_red(bench):
    ran = bench(f"tasks = ['red-badge-v1']\nbaselines = ['scripted']\nroms.red = '{real_rom('red')}'")
    assert endings(ran) == {"red-badge-v1_scripted_0": "goal"}


@pytest.mark.usefixtures("forked_workers")
def test_each_effort_is_a_player_of_its_own_and_is_recorded(bench, provider):
    server = provider(call("wait"))
    text = model_bench(
        server.url, 'reasoning = "low"\nbrief = true', f'[[models]]\nmodel = "small"\nbase_url = "{server.url}"'
    )
    runs = bench(text.replace("max_calls = 12", "max_calls = 2")).runs
    assert {name: run["sampling"]["reasoning"] for name, run in runs.items()} == {
        "short_small-low_0": "low",
        "short_small_0": None,
    }
    assert runs["short_small-low_0"]["setting"]["model"]["reasoning"] == "low"
    assert [run["setting"]["model"].get("brief") for run in runs.values()].count(True) == 1
    assert sorted(str(each.body.get("reasoning_effort")) for each in server.requests) == ["None", "low"]


@pytest.mark.usefixtures("forked_workers")
def test_models_with_like_names_keep_their_own_sessions_in_any_order(bench, provider, tmp_path):
    url = provider(call("wait")).url
    colon, dash = (f'[[models]]\nmodel = "{name}"\nbase_url = "{url}"\n' for name in ("qwen3:8b", "qwen3-8b"))
    head = f'tasks = ["short"]\n{SHORT_TASK.replace("12", "2")}'
    first = bench(head + colon + dash)
    assert [run["setting"]["player"] for run in first.runs.values()] == ["qwen3:8b", "qwen3-8b"]
    again = bench(head + dash + colon)
    assert ("0 runs to play, 2 finished" in again.out, again.runs) == (True, first.runs)
    assert first.out.count("unknown") == 2
