"""What each provider is known to carry, and an adapter of the user's own."""

import anyio
import pytest
from inspect_ai.model import ChatMessageUser, ModelName, get_model
from inspect_ai.tool import ToolInfo

import tests.examples.provider  # noqa: F401
from alme_tasks.common.errors import AlmeError, InputError
from alme_tasks.providers.adapters import Inputs, adapter_class, adapter_for
from alme_tasks.providers.requests import ask
from tests.support.chat_server import Reply
from tests.support.routes import connect, model_name
from tests.support.running import metrics_of
from tests.support.stimuli import write_stimuli

QUESTION = [ChatMessageUser(content='CHOICES: ["a", "b"]')]
TOOL = ToolInfo(name="order", description="Place an order.")


def test_the_example_provider_runs_conflict_with_its_adapters_defaults(evaluate, tmp_path):
    log = evaluate("conflict", {"model": "first/choice"}, dataset=str(write_stimuli(tmp_path, 4)))
    assert (metrics_of(log)["tdr"], metrics_of(log)["valid_rate"]) == (0.5, 1)
    (event,) = (event for event in log.samples[0].events if event.event == "model")
    assert event.config.max_tokens == 64


def test_the_example_provider_is_refused_images_and_tools(evaluate):
    with pytest.raises(InputError, match="first provider takes no images"):
        evaluate("mena", {"model": "first/choice"})
    with pytest.raises(InputError, match="first provider takes no tools"):
        anyio.run(lambda: ask(get_model("first/choice"), QUESTION, tools=[TOOL]))


@pytest.mark.parametrize(
    ("model", "inputs", "code"),
    [
        ("sagemaker/endpoint", Inputs(audio=True), "drops_media"),
        ("vllm-completions/base", Inputs(audio=False, images=True), "drops_media"),
        ("anthropic/claude", Inputs(audio=True), "refuses_media"),
        ("perplexity/sonar", Inputs(audio=True), "refuses_media"),
        ("hf/model", Inputs(audio=False, images=True), "refuses_media"),
        ("vllm/fixie-ai/Ultravox", Inputs(audio=True, images=True), "refuses_media"),
        ("openai/azure/gpt-audio", Inputs(audio=True, images=True), "refuses_media"),
        ("openai/gpt-audio-1.5", Inputs(audio=False), "needs_audio"),
        ("listener/base", Inputs(audio=True, tools=True), "refuses_tools"),
        ("openai-api-completions/a/b", Inputs(audio=False, tools=True), "refuses_tools"),
    ],
)
def test_a_name_alone_can_rule_a_request_out(model, inputs, code):
    name = ModelName(model)
    with pytest.raises(InputError) as refusal:
        adapter_class(name.api).check_name(name, inputs)
    assert refusal.value.code == code


def test_tools_reach_a_provider_that_takes_them(server):
    anyio.run(lambda: ask(connect(server.model, server), QUESTION, tools=[TOOL]))
    assert [tool["function"]["name"] for tool in server.requests[0].body["tools"]] == ["order"]


def test_a_callers_own_send_gets_the_defaults_and_its_failures_are_explained(server):
    model = connect(server.model, server)
    server.respond = lambda _: Reply("Unknown", status=404)

    async def send(messages, settings):
        return await model.generate(messages, config=settings.merge({"seed": 5}))

    with pytest.raises(AlmeError, match="no such model") as failure:
        anyio.run(lambda: ask(model, QUESTION, send=send))
    assert failure.value.code == failure.value.kind == "no_such_model"
    (request,) = server.requests
    assert (request.body["max_tokens"], request.body["seed"]) == (2048, 5)


def test_a_model_is_remote_unless_it_may_have_to_load(server):
    for name in (server.model, "openai/gpt-audio", "openrouter/a/b", model_name("vllm", server)):
        assert adapter_for(connect(name, server)).is_remote
    for name in ("vllm/test/with-no-address", "first/choice"):
        assert not adapter_for(get_model(name, memoize=False)).is_remote


def test_a_released_model_can_be_asked_again(server):
    model = connect(model_name("vllm", server), server)
    for _ in range(2):
        anyio.run(ask, model, QUESTION)
        adapter_for(model).release()
    assert len(server.requests) == 2
