"""The trial is an ordinary Inspect plan: what earlier solvers add reaches the model."""

import pytest
from inspect_ai import eval as inspect_eval
from inspect_ai import task_with
from inspect_ai.solver import generate, prompt_template, system_message, use_tools, user_message
from inspect_ai.tool import tool

from alme_tasks.conflict import conflict
from alme_tasks.mena import mena
from alme_tasks.text_only import text_only
from tests.support.chat_server import answer, tool_call
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, tone_number, write_stimuli


@tool
def look_up():
    async def execute(room: str):
        """Find a room's record.

        Args:
            room: Its name.
        """
        return "The record says five."

    return execute


@pytest.fixture
def dataset(tmp_path):
    return str(write_stimuli(tmp_path / "data", 4))


@pytest.fixture
def run(server, tmp_path):
    def run(task, **options):
        where = {"model": server.model, "model_base_url": server.url, "log_dir": str(tmp_path)}
        (log,) = inspect_eval(task, display="none", **where, **options)
        return log

    return run


def test_a_system_message_and_a_tool_go_with_the_clip(run, server, dataset):
    setup = [system_message("You work for a hotel."), use_tools(look_up())]
    log = run(task_with(conflict(dataset=dataset), setup=setup))

    assert log.status == "success"
    assert len(server.requests) == 4
    for request in server.requests:
        assert [message["role"] for message in request.messages] == ["system", "user"]
        assert request.text_of(0).startswith("You work for a hotel.\n\nYou are an expert")
        assert [each["function"]["name"] for each in request.body["tools"]] == ["look_up"]
        assert tone_number(request.samples) == number_of(request)


def test_the_users_tool_is_run_and_the_answer_after_it_is_scored(run, server, dataset):
    def consults_the_record(request):
        if request.messages[-1]["role"] == "tool":
            return answer("five")
        return tool_call("look_up", {"room": "R1"})

    server.respond = consults_the_record
    log = run(task_with(conflict(dataset=dataset), setup=use_tools(look_up())))
    assert (len(server.requests), metrics_of(log)["tdr"]) == (8, 1)


def test_an_edited_input_is_the_question_and_a_later_turn_stays_later(run, server, dataset):
    setup = [prompt_template("Think first. {prompt}"), user_message("Be brief.")]
    run(task_with(conflict(dataset=dataset), setup=setup), limit=1)
    (request,) = server.requests
    assert "QUESTION: Think first. How many chairs" in request.text_of(1)
    assert request.text_of(2) == "Be brief."


def test_each_of_a_triplets_requests_gets_the_system_message_alone(run, server):
    server.respond = lambda request: "The final answer is: True"
    log = run(task_with(mena(modality="speech"), setup=system_message("Be fair.")), limit=1)
    assert [len(request.messages) for request in server.requests] == [2, 2, 2]
    assert {request.text_of(0) for request in server.requests} == {"Be fair."}
    assert len(log.samples[0].messages) == 9


def test_an_edit_that_a_triplet_cannot_send_is_an_error(run, server):
    log = run(task_with(mena(), setup=prompt_template("Think. {prompt}")), limit=1)
    assert "rewrote the sample's input" in log.samples[0].error.message
    assert not server.requests


@pytest.mark.parametrize(("task", "missing"), [(conflict, "clip"), (text_only, "transcript")])
def test_a_trial_that_was_not_sent_is_an_error(run, server, dataset, task, missing):
    server.respond = lambda request: answer("three")
    log = run(task(dataset=dataset), solver=generate(), fail_on_error=False)
    assert [sample.scores for sample in log.samples] == [{}] * 4
    assert all(f"without its {missing}" in sample.error.message for sample in log.samples)
