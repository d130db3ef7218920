"""A study takes the user's own tasks, and runs from Python."""

import asyncio
import math

import pytest
from inspect_ai import task as inspect_task
from inspect_ai import task_with
from inspect_ai.scorer import includes

import alme_tasks
from alme_tasks.audio_only import audio_only
from alme_tasks.conflict import conflict
from alme_tasks.report import load_trials
from tests.support.chat_server import Reply, tool_call
from tests.support.stimuli import REPO, number_of

EXAMPLES = REPO / "tests" / "examples"
OWN_TASK = """
from inspect_ai import task, task_with
from inspect_ai.solver import chain, system_message

from alme_tasks.conflict import conflict


@task
def hotel(**parameters):
    base = conflict(**parameters)
    return task_with(base, solver=chain(system_message("system.txt"), base.solver))


def plain():
    return None
"""


@pytest.fixture
def own_file(run, tmp_path):
    (tmp_path / "evals").mkdir()
    (tmp_path / "evals" / "system.txt").write_text("You work for a hotel.", "utf-8")
    (tmp_path / "evals" / "mine.py").write_text(OWN_TASK, "utf-8")
    run.dataset = "data/stimuli.jsonl"
    return tmp_path / "evals" / "mine.py"


def from_python(run, study="conflict", **options):
    options = {"task_args": {"dataset": run.dataset}, "check": False} | options
    return alme_tasks.run(study, run.server.model, log_dir=run.log_dir, **options)


def test_a_study_runs_and_resumes_the_users_own_task(run, own_file, tmp_path):
    study = tmp_path / "study.yaml"
    study.write_text("tasks: [conflict, {task: evals/mine.py@hotel, seed: 1}]", "utf-8")
    result = run(study)
    assert result.exit_code == 0, result.output
    assert "hotel seed=1" in result.stdout
    systems = [request.text_of(0) for request in run.server.requests]
    assert sum(text.startswith("You work for a hotel.") for text in systems) == 12
    trials = load_trials(run.log_dir)
    assert trials["own_task"].value_counts().to_dict() == {"hotel": 12}
    assert trials["added_steps"].dropna().str.startswith("system_message").all()

    run.asked()
    assert (run(study).exit_code, run.asked()) == (0, {})
    own_file.write_text(OWN_TASK.replace("system.txt", "Be rude."), "utf-8")
    refused = run(study)
    assert (refused.exit_code, run.asked()) == (2, {})
    assert "the task's file" in refused.stderr


@pytest.mark.parametrize(
    ("task", "cause"),
    [
        ("evals/mine.py@absent", "has no function named absent"),
        ("evals/mine.py@plain", "Mark its function with Inspect's @task"),
        ("evals/mine.py", "Write evals/mine.py@NAME"),
        ("evals/gone.py@hotel", "does not exist"),
    ],
)
def test_a_wrong_reference_to_a_task_is_named(run, own_file, task, cause):
    result = run(task)
    assert (result.exit_code, cause in result.stderr) == (2, True), result.output


def test_run_returns_typed_results(run):
    planned = from_python(run, dry_run=True)
    assert ([task.requests_left for task in planned.tasks], run.asked()) == ([12], {})

    result = from_python(run)
    (task,) = result.tasks
    assert (result.finished, task.measure, task.n) == (True, "tdr", 12)
    assert task.low < task.value == pytest.approx(1 / 3)
    assert "TDR 33.3%" in str(result)
    assert len(load_trials(result.logs)) == 12


def test_failed_trials_leave_a_result_unfinished(run):
    run.server.respond = lambda request: Reply("No such voice", status=400)
    (task,) = from_python(run).tasks
    assert (task.status, math.isnan(task.value), task.log) == ("unfinished", True, None)
    assert task.error.startswith("The server rejected the request: HTTP 400, No such voice")


def test_bad_options_from_python_are_input_errors(run):
    with pytest.raises(alme_tasks.InputError, match="limit"):
        from_python(run, limit=0)


def test_run_works_inside_an_event_loop(run):
    async def main():
        run.server.respond = lambda request: request.choices[0]
        with pytest.raises(RuntimeError, match="does not hear"):
            from_python(run, check=True)
        run.server.respond = run.planted
        return from_python(run)

    (task,) = asyncio.run(main()).tasks
    assert (task.status, task.value) == ("finished", pytest.approx(1 / 3))


def test_the_example_of_a_condition(run):
    (task,) = from_python(run, f"{EXAMPLES}/condition.py@unwarned").tasks
    assert task.value == pytest.approx(1 / 3)
    for request in run.server.requests:
        assert request.text_of(1).startswith('Transcript: "Room')
        assert "five chairs" in request.text
        assert request.clips


def test_the_example_of_an_answer_format(run):
    answers = ("three", "five", "nine")
    run.server.respond = lambda r: tool_call("submit", {"answer": answers[number_of(r) % 3]})
    result = from_python(run, f"{EXAMPLES}/answer_format.py@by_tool")
    assert (result.tasks[0].value, result.tasks[0].valid_rate) == (0.5, 1)
    assert set(run.asked().values()) == {1}
    assert load_trials(result.logs)["outcome"].value_counts()["other"] == 4
    (log,) = run.logs()
    assert [step.solver for step in log.plan.steps] == ["alme_tasks/ask_in_format"]


def conflict_with(**changes):
    @inspect_task
    def changed(dataset):
        return task_with(conflict(dataset=dataset), **changes)

    return changed


@pytest.mark.parametrize(
    ("changes", "cure"),
    [({"epochs": 2}, "Add --epochs 2"), ({"model": "mockllm/model"}, "Drop model=")],
)
def test_a_task_that_contradicts_the_run_is_refused_before_it_spends(run, changes, cure):
    with pytest.raises(alme_tasks.InputError, match=cure):
        from_python(run, conflict_with(**changes))
    assert not run.asked()


def test_a_tasks_own_epochs_run_when_the_run_has_them_too(run):
    assert from_python(run, conflict_with(epochs=2), epochs=2).finished
    assert set(run.asked().values()) == {2}


def test_the_headline_is_ours_wherever_the_users_scorer_stands(run):
    @inspect_task
    def scored_twice(dataset):
        base = audio_only(dataset=dataset, precision=0.2)
        return task_with(base, scorer=[includes(), *base.scorer])

    # `includes` finds the right choice in every reply.
    run.server.respond = lambda request: run.planted(request).replace("brief", "three")
    result = from_python(run, scored_twice)
    assert result.tasks[0].value == pytest.approx(2 / 3)
    assert "66.7%" in str(result)
    outcomes = load_trials(result.logs)["outcome"].value_counts()
    assert (outcomes["correct"], outcomes["incorrect"]) == (8, 4)
