"""What servers really send and demand, beyond their documented replies."""

import json
import threading

import pytest
from inspect_ai.model import (
    ChatMessageSystem,
    ChatMessageUser,
    ContentText,
    GenerateConfig,
    ModelOutput,
)
from inspect_ai.util import collect

import alme_tasks
from alme_tasks.common.errors import InputError
from alme_tasks.common.loops import run_to_end
from alme_tasks.providers import requests
from alme_tasks.providers.adapters import Inputs, adapter_for
from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.requests import ask
from alme_tasks.runs.check import check_hearing
from alme_tasks.solvers.audio import audio_content
from tests.support.chat_server import Raw, Reply, answer, first_choice, tool_call
from tests.support.routes import ROUTES, connect, open_route
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, tone, write_stimuli

HEARD = answer("three")
TURN = ChatMessageUser(content=[audio_content(tone(3)), ContentText(text="How many?")])
MESSAGES = [ChatMessageSystem(content="Be brief."), TURN]
PAGE = "<html><style>p {color: red}</style><body><h1>Sign in</h1> to the gateway</body></html>"
SPENT = Reply("You exceeded your current quota", status=429, error_code="insufficient_quota")
VOXTRAL = (
    "Found system messages at indexes [0] and audio chunks in messages at indexes [1]. "
    "This is not allowed prior to the tokenizer version 13."
)


def completion(**message):
    choice = {"message": {"role": "assistant", **message}, "finish_reason": "stop"}
    return Raw({"id": "a", "model": "m", "choices": [choice]})


def reply(server, model, script):
    server.requests.clear()
    server.respond = script if callable(script) else lambda _: script
    return run_to_end(ask, model, MESSAGES)


def failure(server, model, script):
    with pytest.raises(RequestFailedError) as raised:
        reply(server, model, script)
    return raised.value


@pytest.mark.parametrize("route", ROUTES)
def test_silence_or_a_trickle_times_out_by_default_and_is_tried_once_more(route, monkeypatch):
    over = threading.Event()
    with open_route(route, {"max_retries": requests.RETRIES}) as (server, model):
        reply(server, model, HEARD)  # So that no import counts against the time.
        monkeypatch.setattr(requests, "ATTEMPT_SECONDS", 1)
        for script in (lambda _: over.wait(60) and None, Raw(" " * 600, pause=0.1)):
            assert failure(server, model, script).code == "timed_out"
            assert len(server.requests) <= 2
        over.set()


@pytest.mark.parametrize(
    ("chosen", "expected"),
    [
        ({}, (300, 600, 6)),
        ({"max_retries": 20}, (300, None, 20)),
        ({"attempt_timeout": 900}, (900, None, 6)),
        ({"timeout": 50}, (50, 50, None)),
    ],
)
def test_the_users_own_patience_wins(server, chosen, expected):
    model, seen = connect(server.model, server, chosen), []

    async def send(messages, settings):
        seen.append(model.config.merge(settings))
        return ModelOutput.from_content("m", HEARD)

    run_to_end(lambda: ask(model, MESSAGES, send=send))
    assert (seen[0].attempt_timeout, seen[0].timeout, seen[0].max_retries) == expected


@pytest.mark.parametrize("route", ROUTES)
def test_max_retries_counts_requests(route):
    with open_route(route, {"max_retries": 2}) as (server, model):
        assert failure(server, model, Reply("Slow down", status=429)).code == "busy"
    assert len(server.requests) == 3


def test_a_spent_quota_stops_a_run_at_once_and_the_next_run_resumes(server, tmp_path):
    dataset = str(write_stimuli(tmp_path / "set", 12))
    options = {"task_args": {"dataset": dataset}, "check": False, "max_connections": 1}
    options |= {"log_dir": tmp_path / "run", "display": "none", "fail_on_error": False}
    server.respond = lambda _: HEARD if len(server.requests) < 3 else SPENT
    result = alme_tasks.run("conflict", server.model, **options)
    (stopped,) = result.tasks
    assert (len(server.requests), result.cost.requests, result.finished) == (3, 3, False)
    assert "stopped at a spent quota" in str(result)
    assert "quota is spent" in stopped.error and "insufficient_quota" in stopped.error
    server.respond = lambda _: HEARD
    server.requests.clear()
    alme_tasks.run("conflict", server.model, **options)
    assert len(server.requests) == 10


def test_a_spent_quota_does_not_excuse_the_last_trials(server, tmp_path):
    options = {"task_args": {"dataset": "demo"}, "check": False, "max_connections": 1, "limit": 2}
    options |= {"log_dir": tmp_path / "run", "display": "none", "fail_on_error": False}
    server.respond = lambda _: HEARD if len(server.requests) < 2 else SPENT
    for _ in range(2):
        assert not alme_tasks.run("conflict", server.model, **options).finished
    server.respond = lambda _: HEARD
    assert alme_tasks.run("conflict", server.model, **options).tasks[0].n == 2


@pytest.mark.parametrize("route", ROUTES)
def test_a_spent_quota_is_not_retried_and_stops_the_requests_that_wait(route):
    lacking = Reply("You exceeded your current quota. Metric: requests, limit: 0", status=429)

    async def fail():
        with pytest.raises(RequestFailedError) as raised:
            await ask(model, MESSAGES)
        return raised.value.code

    with open_route(route, {"max_connections": 1}) as (server, model):
        server.respond = lambda _: lacking if route == "google" else SPENT
        assert run_to_end(lambda: collect(fail(), fail(), fail())) == ["no_quota"] * 3
    assert len(server.requests) == 1


def test_a_reply_is_read_from_parts_or_speech_and_never_from_elsewhere(server, evaluate, tmp_path):
    parts = [{"type": "text", "text": text} for text in (HEARD[:14], HEARD[14:])]
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": answer("five")}]}
    cases = [
        (completion(content=parts), "followed_audio"),
        (completion(content=[thought, *parts]), "followed_audio"),
        (completion(content=None, audio={"data": "AAAA", "transcript": HEARD}), "followed_audio"),
        (completion(content=None, reasoning=HEARD), "only_reasoning"),
        (completion(content="", reasoning_content=HEARD), "only_reasoning"),
        (completion(content=[thought]), "only_reasoning"),
        (tool_call("answer", {"answer": "three"}), "only_tool_call"),
        (completion(content=[]), "empty"),
    ]
    server.respond = lambda request: cases[number_of(request)][0]
    log = evaluate("conflict", dataset=str(write_stimuli(tmp_path / "set", len(cases))))
    for sample in log.samples:
        score = sample.scores["forced_choice"]
        assert (score.reason or score.value["outcome"]) == cases[int(sample.id[1:])][1]
    assert len(server.requests) == len(cases)
    assert (metrics_of(log)["n_only_reasoning"], metrics_of(log)["valid_rate"]) == (3, 3 / 8)


def test_the_check_says_where_the_text_was(server):
    server.respond = lambda request: completion(content=None, reasoning=first_choice(request))
    result = check_hearing(connect(server.model, server))
    assert result.verdict == "replies cannot be read" and "reasoning parser" in result.cure


@pytest.mark.parametrize("route", [*ROUTES, "openai-api"])
def test_status_200_without_a_reply_gives_one_line_with_the_servers_words(route):
    cases = [
        (Raw(PAGE, content_type="text/html"), "Sign in to the gateway"),
        (Raw(PAGE), "Sign in to the gateway"),
        (Raw({"error": {"message": "Model is\nloading"}}), "Model is loading"),
        (Raw({"error": "No such tenant"}), "No such tenant"),
        (Raw({"error": {"code": 502, "message": "Upstream failed"}}), "Upstream failed"),
        (Raw(PAGE, 502, "text/html"), "Sign in to the gateway"),
    ]
    with open_route(route, {"max_retries": 0}) as (server, model):
        for script, words in cases:
            message = str(failure(server, model, script))
            assert words in message and not {"\n", "<"} & set(message)


def test_openrouters_flag_is_a_filtered_reply_and_its_upstream_is_quoted(server):
    model = connect("openrouter/acme/speech", server, {"max_retries": 0})
    flag = {"code": 403, "message": "Your input was flagged", "metadata": {"reasons": ["x"]}}
    assert reply(server, model, Raw({"error": flag}, 403)).stop_reason == "content_filter"
    assert failure(server, model, Reply("Key disabled", status=403)).code == "bad_key"
    wrapped = {"code": 400, "message": "Provider returned error", "metadata": {"raw": "Bad WAV"}}
    for status in (200, 400):
        failed = failure(server, model, Raw({"error": wrapped}, status))
        assert (failed.code, "Bad WAV" in failed.detail) == ("rejected", True)


def test_geminis_other_blocks_and_a_disabled_account():
    def ended(reason):
        return {"candidates": [{"finishReason": reason, "index": 0}]}

    with open_route("google") as (server, model):
        for reason in ("MODEL_ARMOR", "ESCALATION", "LANGUAGE"):
            assert reply(server, model, ended(reason)).stop_reason == "content_filter"
        assert failure(server, model, ended("PUP_LIMITED_DISABLED")).code == "bad_key"


def test_gemini_through_a_gateway_gets_no_token_cap(server):
    reply(server, connect("openrouter/google/gemini-3.8-flash", server), HEARD)
    assert not {"max_tokens", "max_completion_tokens"} & server.requests[0].body.keys()


@pytest.mark.parametrize(
    ("name", "refusal", "sent"),
    [
        ("vllm/mistralai/Voxtral-Mini-3B-2507", VOXTRAL, 1),
        ("vllm/test/renamed-voxtral", VOXTRAL, 2),
        ("openai-api/acme/gemma", "System role not supported", 2),
    ],
)
def test_a_refused_system_message_goes_in_the_users_turn(server, name, refusal, sent, capsys):
    def respond(request):
        return Reply(refusal, status=400) if request.messages[0]["role"] == "system" else HEARD

    model = connect(name, server)
    for expected in (sent, 1):
        output = reply(server, model, respond)
        (turn,) = server.requests[-1].messages
        assert [part.get("text") for part in turn["content"]] == ["Be brief.", None, "How many?"]
        assert (len(server.requests), output.metadata["system_in_user_turn"]) == (expected, True)
    assert capsys.readouterr().err.count("no system message") == 1


def test_the_log_records_a_moved_system_message_and_ollamas_two_turns(server, evaluate):
    for name, key in (
        ("openai-api/acme/Voxtral-Small-24B-2507", "system_in_user_turn"),
        ("ollama/gemma4", "clip_in_own_turn"),
    ):
        (sample,) = evaluate("conflict", {"model": connect(name, server), "limit": 1}).samples
        assert sample.scores and sample.output.metadata == {key: True}


@pytest.mark.parametrize(("service", "sent"), [("dashscope", 1), ("gateway", 2)])
def test_dashscopes_omni_gets_a_stream_and_a_data_url(server, service, sent):
    def respond(request):
        if not request.body.get("stream"):
            return Reply("This model only support stream mode", status=400)
        assert request.parts("input_audio")[0]["input_audio"]["data"].startswith("data:;base64,Ukl")
        envelope = {"id": "a", "object": "chat.completion.chunk", "created": 0, "model": "m"}
        pieces = [({"role": "assistant", "content": "thr"}, None), ({"content": "ee"}, "stop")]
        choices = [{"index": 0, "delta": delta, "finish_reason": end} for delta, end in pieces]
        events = [*(json.dumps(envelope | {"choices": [each]}) for each in choices), "[DONE]"]
        return Raw("".join(f"data: {each}\n\n" for each in events), 200, "text/event-stream")

    model = connect(f"openai-api/{service}/qwen3-omni-flash", server)
    assert reply(server, model, respond).completion == "three"
    assert (len(server.requests), server.requests[-1].body["modalities"]) == (sent, ["text"])


def test_a_batch_gets_no_extra_body(server):
    adapter, inputs = adapter_for(connect("openai/gpt-audio-1.5", server)), Inputs(audio=True)
    assert adapter.extra_body(GenerateConfig(batch=True), inputs) == {}
    with pytest.raises(InputError, match="--batch"):
        adapter.extra_body(GenerateConfig(batch=True, extra_body={"a": 1}), inputs)


def test_the_documented_text_model_gets_temperature_zero(server, evaluate):
    server.respond = lambda _: Reply("Enough", status=400)
    evaluate("text_only", {"model": connect("openai/gpt-5.4", server), "limit": 1})
    assert server.requests[-1].body["temperature"] == 0
