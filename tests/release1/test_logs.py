"""Release 1's logs are scored again, reported, and compared with today's."""

import json
from pathlib import Path

import pandas as pd
import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log
from inspect_ai.util import registry_create

from tests.release1.support import (
    FIXTURES,
    LOGS,
    alme,
    assert_holds,
    copy_here,
    run_arguments,
    run_task,
    stored,
    trials_of,
)
from tests.support.running import metrics_of, run_command

TRIALS = stored("trials.json")
METRICS = stored("metrics.json")
PROSE = ("name", "warnings", "notes")


def scores_of(log):
    return {
        sample.id: each.model_dump(include={"value", "answer", "reason"})
        for sample in log.samples
        for each in sample.scores.values()
    }


def assert_same_results(new, old):
    assert_holds(scores_of(new), scores_of(old), "scores")
    now, was = metrics_of(new), metrics_of(old)
    # With few speakers, release 1's intervals were too narrow.
    for name in [name for name in was if name.endswith(("_low", "_high"))]:
        widening = (now[name] - was.pop(name)) * (1 if name.endswith("_high") else -1)
        assert -1e-9 < widening < 0.1, name
    assert_holds(now, was, "metrics")
    assert new.results.headline.metric == old.results.headline.metric


def compare(base, new):
    return json.loads(alme("compare", base, new, "--format", "json").stdout)


def assert_no_difference(document, comparisons):
    assert len(document["comparisons"]) == comparisons
    for comparison in document["comparisons"]:
        assert comparison["differences"] == {}
        assert comparison["overlap"] == comparison["base"]["n"] == comparison["new"]["n"]
        assert {check["change"] for check in comparison["checks"]} - {None} == {0}


@pytest.mark.parametrize("name", LOGS)
def test_a_log_is_scored_again_to_the_same_results(server, name):
    file = FIXTURES / f"logs/{name}.eval"
    scorer = "triplet_verdicts" if name.startswith("mena") else "forced_choice"

    again = score(
        read_eval_log(file),
        registry_create("scorer", f"alme_tasks/{scorer}"),
        action="overwrite",
        display="none",
    )

    assert_same_results(again, read_eval_log(file))
    assert server.requests == []


def test_inspect_score_takes_a_log_and_the_scorers_name(server):
    file = copy_here("logs/conflict.eval")
    old = read_eval_log(file)

    scorer = ("--scorer", "alme_tasks/forced_choice", "-S", "match=exact")
    done = run_command("inspect", "score", file, *scorer, "--action", "overwrite", "--overwrite")

    assert done.returncode == 0, done.stderr
    # The exact rule does not take "Five." for "five".
    rates = [metrics_of(log)["valid_rate"] for log in (old, read_eval_log(file))]
    assert rates == [7 / 8, 4 / 8]


@pytest.mark.parametrize("name", LOGS)
def test_a_log_gives_the_same_table_of_trials(name):
    assert_holds(trials_of(FIXTURES / f"logs/{name}.eval"), TRIALS[name], name)


def test_everything_is_reported_together():
    folders = [copy_here(name) for name in ("logs", "runs", "interrupted")]
    outputs = ["report.html", "report.md", "report.tex", "trials.csv", "trials.parquet"]

    alme("report", *folders, *(part for name in outputs for part in ("--output", name)))

    assert all(Path(name).stat().st_size for name in outputs)
    for page in ("report.html", "report.md"):
        assert "42.9" in Path(page).read_text("utf-8")  # conflict's TDR, 3 of 7
    by_log = pd.read_parquet("trials.parquet").groupby("log")
    sums = {Path(log).resolve(): (rows["hit"].sum(), rows["counted"].sum()) for log, rows in by_log}
    for file in (file for folder in folders for file in folder.rglob("*.eval")):
        hits, counted = sums[file.resolve()]
        if results := read_eval_log(file, header_only=True).results:
            headline = results.scores[0].metrics[results.headline.metric].value
            assert hits / counted == pytest.approx(headline), file


@pytest.mark.parametrize("name", LOGS)
def test_a_log_is_base_to_a_new_run_of_its_task(server, name):
    base = FIXTURES / f"logs/{name}.eval"

    new = run_task(server, *LOGS[name])

    assert set(METRICS[name]) <= metrics_of(new).keys()
    assert_same_results(new, read_eval_log(base))
    assert_no_difference(compare(base, new.location), comparisons=1)


def test_a_run_folder_is_base_to_a_new_run_of_its_study(server):
    base = FIXTURES / "runs/finished"

    alme(*run_arguments("finished"), "--model-base-url", server.url, "--no-check")

    names = sorted(file.name for file in base.glob("*.eval"))
    assert sorted(file.name for file in Path("runs/finished").glob("*.eval")) == names
    assert_no_difference(compare(base, "runs/finished"), comparisons=len(names))


def test_the_gates_json_keeps_its_keys_and_its_figures():
    old = stored("gate/gate.json")

    new = compare(FIXTURES / "logs/conflict.eval", FIXTURES / "gate/new.eval")

    for was, now in [(old, new), *zip(old["comparisons"], new["comparisons"], strict=True)]:
        for key in was.keys() & PROSE:
            assert type(now[key]) is type(was.pop(key))
    # Corrected: TDR is tested on the seven trials that are valid in both runs, not on all eight.
    was, now = (document["comparisons"][0]["checks"][0] for document in (old, new))
    for key in ("low", "p"):
        assert now[key] == pytest.approx(was.pop(key), abs=0.05)
    assert_holds(new, old)
