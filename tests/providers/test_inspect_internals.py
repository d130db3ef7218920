"""Each of these fails if Inspect changes something private that the package relies on.

Inline audio is tested in test_gemini.py, broken replies and hidden keys in test_failures.py, and
the resolved settings in test_user_settings.py.
"""

import anyio
import pytest
from inspect_ai import Task
from inspect_ai import eval as inspect_eval
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries
from inspect_ai.model import ChatMessageUser, Model, get_model
from inspect_ai.model._providers.google import GoogleGenAIAPI
from inspect_ai.model._providers.openai_compatible import OpenAICompatibleAPI
from inspect_ai.solver import chain, solver, system_message, use_tools
from inspect_ai.tool import think

from alme_tasks.providers.inspect_internals import summaries
from alme_tasks.providers.inspect_internals.access import InspectChangedError, is_provider
from alme_tasks.providers.inspect_internals.models import has_lora_adapter, uses_responses_api
from alme_tasks.providers.inspect_internals.plan import planned_steps
from alme_tasks.providers.requests import ask
from tests.support.routes import connect, model_name

QUESTION = [ChatMessageUser(content='CHOICES: ["a", "b"]')]


@solver
def idle(levels=(1, 2), label=None, folder=None):
    async def solve(state, generate):
        return state

    return solve


def test_planned_steps_are_those_of_the_log(tmp_path):
    task = Task(
        dataset=[Sample(input="Hello")],
        setup=[system_message("Be brief."), use_tools(think())],
        solver=chain(idle(), idle((3, 4.5), label={"a": None}, folder=tmp_path)),
    )
    before = planned_steps(task)
    (log,) = inspect_eval(task, model="mockllm/model", log_dir=str(tmp_path), display="none")
    assert len(before) == 4
    assert before == planned_steps(task) == read_eval_log(log.location).plan.steps


def test_summaries_are_read_directly_and_equal_inspects(evaluate, monkeypatch):
    log = evaluate("conflict", {"limit": 2}, dataset="demo")
    monkeypatch.delattr(summaries, "read_eval_log_sample_summaries")
    stored = summaries.stored_summaries(log.location)
    public = read_eval_log_sample_summaries(log.location)
    assert len(stored) == 2
    for ours, theirs in zip(stored, public, strict=True):
        assert ours == theirs.model_dump(mode="json", exclude_none=True)


@pytest.mark.parametrize(
    ("name", "model_args", "expected"),
    [
        ("openai/gpt-5", {}, True),
        ("openai/gpt-audio-1.5", {}, False),
        ("openai-api/loopback/a", {"responses_api": True}, True),
        ("openai-api/loopback/a", {}, False),
        ("google/gemini-3.8-flash", {}, False),
    ],
)
def test_the_responses_api_is_noticed(server, name, model_args, expected):
    assert uses_responses_api(connect(name, server, **model_args)) is expected


def test_a_lora_adapter_is_noticed(server, tmp_path):
    (tmp_path / "adapter_config.json").write_text('{"r": 8}', encoding="utf-8")
    name = model_name("vllm", server)
    assert not has_lora_adapter(connect(name, server))
    assert has_lora_adapter(connect(f"{name}:{tmp_path}", server))


@pytest.mark.parametrize(
    ("name", "owner", "attribute"),
    [
        ("openai-api/loopback/a", OpenAICompatibleAPI, "on_response"),
        ("openai-api/loopback/a", Model, "_resolve_config"),
        ("openai-api/loopback/a", Model, "verify_model_apis"),
        ("openai-api/loopback/a", None, "responses_api"),
        ("openai/gpt-4.1", None, "responses_api"),
        ("google/gemini-3.8-flash", GoogleGenAIAPI, "model_client"),
        ("vllm/test/changed-phi-4-multimodal", None, "adapter"),
    ],
)
def test_nothing_is_sent_if_inspect_has_changed(server, monkeypatch, name, owner, attribute):
    model = connect(name, server)
    monkeypatch.delattr(owner or model.api, attribute)
    with pytest.raises(InspectChangedError, match=attribute):
        anyio.run(ask, model, QUESTION)
    assert server.requests == []


@pytest.mark.parametrize(("module", "name"), [("moved", "MockLLM"), ("mockllm", "Renamed")])
def test_a_provider_class_that_has_moved_is_an_error(module, name):
    with pytest.raises(InspectChangedError):
        is_provider(get_model("mockllm/model").api, module, name)


def test_a_provider_gets_its_hooks_once_and_keeps_its_connection_pool(server):
    model = connect(server.model, server)
    anyio.run(ask, model, QUESTION)
    hooked, client = type(model.api), model.api.client
    anyio.run(ask, model, QUESTION)
    assert type(model.api) is hooked and model.api.client is client
    assert issubclass(hooked, OpenAICompatibleAPI)
    assert type(model.api).__name__ == OpenAICompatibleAPI.__name__
