"""Wherever the user gives a setting, it wins over an adapter's default."""

import pytest
from inspect_ai import eval as inspect_eval
from inspect_ai import task_with
from inspect_ai.model import GenerateConfig

from alme_tasks.conflict import conflict
from tests.support.routes import connect, model_name

OWN = {"max_tokens": 9, "seed": 3, "extra_body": {"repetition_penalty": 1.2, "min_p": 0.1}}


@pytest.fixture
def sent(server, tmp_path):
    """The body of one trial's request to a vLLM-Omni model, with settings in three places."""

    def run(model=None, task=None, evaluation=None):
        trial = task_with(conflict(dataset="demo"), config=GenerateConfig(**task or {}))
        omni = connect(f"{model_name('vllm', server)}-omni", server, model)
        options = {"limit": 1, "display": "none", "log_dir": str(tmp_path)} | (evaluation or {})
        inspect_eval(trial, model=omni, **options)
        (request,) = server.requests
        return request.body

    return run


@pytest.mark.parametrize("place", ["model", "task", "evaluation"])
def test_a_setting_is_sent_from_each_place(sent, place):
    body = sent(**{place: OWN})
    assert (body["min_p"], body["modalities"]) == (0.1, ["text"])
    for fields in (body, body["sampling_params_list"][0]):
        assert (fields["max_tokens"], fields["seed"], fields["repetition_penalty"]) == (9, 3, 1.2)


def test_places_rank_as_they_do_in_inspect(sent):
    body = sent(
        model={"max_tokens": 7, "seed": 1, "top_p": 0.5},
        task={"max_tokens": 8, "seed": 2},
        evaluation={"max_tokens": 9},
    )
    for fields in (body, body["sampling_params_list"][0]):
        assert (fields["max_tokens"], fields["seed"], fields["top_p"]) == (9, 2, 0.5)
