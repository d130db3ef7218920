"""Two different measurements are never taken for one, by the report or by the gate."""

import json

import pytest
from click.testing import CliRunner
from inspect_ai import eval as inspect_eval
from inspect_ai import task, task_with
from inspect_ai.model import GenerateConfig
from inspect_ai.solver import system_message

from alme_tasks.cli import main
from alme_tasks.conflict import conflict
from alme_tasks.measurement.fingerprints import TRANSPORT
from alme_tasks.report import load_trials
from alme_tasks.report.analysis.report import analyse
from alme_tasks.report.reading.trials import read_runs
from tests.support.stimuli import write_stimuli


@task
def polite(dataset):
    return task_with(conflict(dataset=dataset), setup=system_message("Be polite."))


@pytest.fixture
def run(server, tmp_path):
    dataset = str(write_stimuli(tmp_path / "data", 4))

    def run(folder, make=conflict, **options):
        where = {"model_base_url": server.url, "log_dir": str(tmp_path / "logs" / folder)}
        inspect_eval(make(dataset=dataset), model=server.model, display="none", **where, **options)

    return run


def labels(tmp_path):
    (runs,) = analyse(read_runs(tmp_path / "logs")).run_sets
    return [runs.label(run) for run in runs.runs]


def differences(tmp_path):
    folders = [str(tmp_path / "logs" / name) for name in "ab"]
    result = CliRunner().invoke(main, ["compare", *folders, "--format", "json"])
    (comparison,) = json.loads(result.stdout)["comparisons"]
    return comparison["differences"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({}, {"effort": "low"}),
        ({"extra_body": {"a" * 50: 1}}, {"extra_body": {"a" * 50: 2}}),
    ],
)
def test_any_setting_of_the_request_makes_another_measurement(run, tmp_path, first, second):
    run("a", **first)
    run("b", **second)
    assert len(set(labels(tmp_path))) == 2
    assert list(differences(tmp_path)) == ["generation"]


def test_transport_makes_a_repeat(run, tmp_path):
    run("a")
    run("b", max_connections=3, timeout=60, extra_headers={"x-trace": "7"})
    assert len(labels(tmp_path)) == 1
    assert differences(tmp_path) == {}
    assert GenerateConfig.model_fields.keys() > TRANSPORT


def test_a_key_in_extra_body_reaches_no_table(run, tmp_path):
    key = {"api_key": "sk-secret-0123456789"}
    run("a", extra_body={**key, "fallbacks": [key]})
    assert "secret" not in load_trials(tmp_path / "logs").to_csv()


def test_the_users_task_does_not_displace_the_one_it_is_built_on(run, server, tmp_path):
    run("a")
    run("b", polite)
    (runs,) = analyse(read_runs(tmp_path / "logs")).run_sets
    assert [run.setup.own_task for run in runs.main] == [None]
    assert "own task polite with system_message" in labels(tmp_path)[1]
    assert set(differences(tmp_path)) == {"own_task", "added_steps"}


def test_solvers_added_under_the_same_name_are_seen_too(run, tmp_path):
    for folder in "ab":
        setup = system_message(f"Prompt {folder}.")
        run(folder, lambda dataset, setup=setup: task_with(conflict(dataset=dataset), setup=setup))
    assert len(set(labels(tmp_path))) == 2
    assert list(differences(tmp_path)) == ["added_steps"]


def test_load_trials_gives_each_reply(run, evaluate, server, tmp_path):
    server.respond = lambda request: f"{'long ' * 500}{len(request.text)}"
    run("a")
    evaluate("mena", {"limit": 1})
    trials = load_trials(tmp_path / "logs", replies=True)
    replies = trials[["reply", "reply_0", "reply_1", "reply_2"]].stack().dropna()
    assert sorted(replies) == sorted(map(server.respond, server.requests))
    assert "reply" not in load_trials(tmp_path / "logs")
