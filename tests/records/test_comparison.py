import csv
import json
import re

import pytest

import linkcable
from tests.support.playing import begun, ok

HOSTILE = '=cmd|"<script>alert(1)</script>'


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Two seeds of a model that gets the key once, and one of another that reloads."""
    folder = tmp_path_factory.mktemp("runs")
    for name, model, seed in (("a1", "alpha", 1), ("a2", "alpha", 2), ("b", HOSTILE, 1)):
        options = {"session_name": name, "ai_model": model, "seed": seed, "strict": model == "alpha"}
        with begun(linkcable.open_session(data_dir=folder, **options)) as session:
            ok(session, "walk", path="to Gull Island")
            if name == "a1":
                ok(session, "talk", target="keeper", answer="yes")
            if name == "b":
                ok(session, "metrics", action="milestone", name=HOSTILE)
                ok(session, "save_state")
                ok(session, "load_state")
    return folder


def test_json_gives_k_of_n_with_every_seed(command, data):
    report = json.loads(command("compare", "--json", "--data-dir", data).out)
    alpha, other = report["successes"]
    assert (alpha["milestone"], alpha["reached"], alpha["of"], other["reached"]) == ("item: Brass Key", 1, 2, 0)
    assert alpha["tries"] == [{"run": "a1", "seed": 1, "calls": 3}, {"run": "a2", "seed": 2, "calls": None}]
    assert [run["calls"] for run in report["runs"]] == [3, 2, 5]


def test_the_table_warns_of_different_conditions_and_of_help(command, data):
    out = command("compare", data, "--goal", "gull-island").out
    assert re.search(r"landmark: Gull Island +2 of 2 +2 +seed 1: call 2; seed 2: call 2", out)
    assert "different conditions. strict: True, False" in out
    assert "b had help. State loads: 1" in out


def test_like_runs_get_no_warning(command, data):
    assert "warning" not in command("compare", "a1", data / "sessions" / "a2", "--data-dir", data).out


def test_csv_has_a_row_to_a_run_and_no_formula(command, data):
    rows = list(csv.DictReader(command("compare", "--csv", data).out.splitlines()))
    assert [(row["run"], row["item: Brass Key"]) for row in rows] == [("a1", "3"), ("a2", ""), ("b", "")]
    assert rows[2]["model"] == f"'{HOSTILE}"


def test_the_html_report_has_three_plots_and_needs_nothing_else(command, data, tmp_path):
    command("compare", data, "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert re.findall(r'"Milestones against (\w+)', page) == ["calls", "tokens", "game"]
    assert page.count("<circle") == 3 * (3 + 2 + 2)
    assert "&lt;script&gt;" in page
    assert not re.search(r"<script|https?:|src=|href=", page)


def test_an_exported_run_has_the_same_figures(command, data, tmp_path):
    command("replay", "b", "--export", tmp_path / "b.linkcable", "--data-dir", data)
    packed, own = json.loads(command("compare", "--json", tmp_path, "b", "--data-dir", data).out)["runs"]
    assert packed == own


def test_no_runs_is_an_error(command, tmp_path):
    assert command("compare", "--data-dir", tmp_path).fails_with("no runs")
