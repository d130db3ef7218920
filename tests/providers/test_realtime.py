"""`realtime/`: the real SDKs against loopback servers."""

import io

import numpy as np
import pytest
import soundfile
from inspect_ai.log import read_eval_log
from inspect_ai.model import (
    ChatMessageAssistant,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    ContentImage,
    ContentText,
    GenerateConfig,
)
from inspect_ai.tool import ToolCall, ToolInfo, ToolParam, ToolParams
from tenacity import wait_none

import alme_tasks
from alme_tasks.common.errors import InputError
from alme_tasks.common.loops import run_to_end
from alme_tasks.providers.failures import RequestFailedError
from alme_tasks.providers.loading import load_model
from alme_tasks.providers.realtime import google_reply
from alme_tasks.providers.requests import ask
from alme_tasks.providers.written_tools import tool_as_written
from alme_tasks.solvers.audio import audio_content
from tests.support.chat_server import Reply, tool_call
from tests.support.realtime_servers import (
    KEY,
    SPEECH,
    TURN_COMPLETE,
    Close,
    open_realtime,
    response_done,
    transcript,
)
from tests.support.routes import unused_port
from tests.support.stimuli import tone

TURN = ChatMessageUser(content=[audio_content(tone(3)), ContentText(text="How many?")])
SIZE = ToolParams(properties={"size": ToolParam(type="string")}, required=["size"])
ORDER = ToolInfo(name="order", description="Place an order.", parameters=SIZE)
both = pytest.mark.parametrize("live", ["openai", "google"], indirect=True)
openai = pytest.mark.parametrize("live", ["openai"], indirect=True)
google = pytest.mark.parametrize("live", ["google"], indirect=True)


@pytest.fixture
def live(request, tmp_path, monkeypatch):
    monkeypatch.setattr(google_reply, "LATE_SECONDS", 0.5)
    with open_realtime(request.param, tmp_path, monkeypatch) as server:
        yield server


def reply(server, script="three", messages=(TURN,), tools=(), args=None, **config):
    server.respond = lambda _: script
    model = load_model(server.model, config=GenerateConfig(**config), model_args=args)
    model.api.retry_wait = wait_none
    return run_to_end(lambda: ask(model, list(messages), tools=tools))


def failure(server, script, **options):
    with pytest.raises(RequestFailedError) as raised:
        reply(server, script, **options)
    return raised.value


def error(code, kind="invalid_request_error", message="Refused"):
    return {"type": "error", "error": {"type": kind, "code": code, "message": message}}


@both
def test_the_whole_clip_arrives_at_the_services_rate(live):
    long = ChatMessageUser(content=[audio_content(tone(3, seconds=25))])
    output = reply(live, messages=[long])
    (request,) = live.requests
    pieces = [soundfile.read(io.BytesIO(clip))[0] for clip in request.clips]
    assert sum(map(len, pieces)) == 25 * live.rate
    first = pieces[0][: live.rate]
    assert np.abs(np.fft.rfft(first)).argmax() == 260
    assert max(first) == pytest.approx(0.3, abs=0.01)
    assert KEY in str(request.headers)
    assert (output.completion, output.model) == ("three", live.model_version)


@both
def test_audio_tokens_are_kept_apart_in_the_log(live, evaluate):
    log = evaluate("conflict", {"model": load_model(live.model), "limit": 1})
    output = read_eval_log(log.location).samples[0].output
    assert output.metadata == {"audio_input_tokens": 30, "audio_output_tokens": 15}
    usage = log.stats.model_usage[live.model]
    assert (usage.input_tokens, usage.input_tokens_cache_read, usage.output_tokens) == (90, 10, 20)


@both
def test_a_failed_response_is_paid_for(live, tmp_path):
    is_google = "google" in live.model
    live.respond = lambda _: (
        [SPEECH, TURN_COMPLETE] if is_google else [response_done(status="cancelled")]
    )
    options = {"task_args": {"dataset": "demo"}, "check": False, "limit": 1, "display": "none"}
    result = alme_tasks.run("conflict", live.model, log_dir=tmp_path / "run", **options)
    assert not result.finished and result.cost.dollars > 0
    assert (result.cost.input_tokens, result.cost.audio_tokens) == (100, 30)


@google
def test_speech_that_is_not_counted_apart_is_not_priced_as_text(live):
    ended = TURN_COMPLETE | {"usageMetadata": {"promptTokenCount": 9, "responseTokenCount": 20}}
    output = reply(live, [SPEECH, transcript("three", True), ended])
    assert output.metadata == {"audio_output_tokens": 20}


def agents_turn(server):
    call = ToolCall(id="a", function="order", arguments={"size": "tall"})
    image = ContentImage(image="data:image/png;base64,AAAA")
    messages = [
        ChatMessageSystem(content="Take orders."),
        ChatMessageUser(content="A tall one."),
        ChatMessageAssistant(content="One moment.", tool_calls=[call]),
        ChatMessageTool(content="sold out", tool_call_id="a", function="order"),
        ChatMessageUser(content=[image, *TURN.content]),
    ]
    output = reply(server, tool_call("order", {"size": "small"}), messages, [ORDER], temperature=0)
    (made,), (request,) = output.message.tool_calls, server.requests
    assert (made.function, made.arguments) == ("order", {"size": "small"})
    assert request.text_of(0) == "Take orders."
    return request.body


@openai
def test_openai_gets_the_prompt_history_and_tools_with_detection_off(live):
    body = agents_turn(live)
    session, items = body["session"], body["items"]
    assert session["audio"]["input"]["turn_detection"] is None
    assert session["output_modalities"] == ["text"]
    assert session["tools"][0]["parameters"]["required"] == ["size"]
    kinds = [item.get("role", item["type"]) for item in items]
    assert kinds == ["user", "assistant", "function_call", "function_call_output", "user"]
    assert items[2]["call_id"] == items[3]["call_id"] == "a"
    last = [part["type"] for part in items[-1]["content"]]
    assert last == ["input_image", "input_audio", "input_text"]


@google
def test_gemini_gets_the_prompt_history_and_tools_with_detection_off(live):
    body = agents_turn(live)
    setup, (asked, called, result) = body["session"], body["history"]
    assert setup.generation_config.temperature == 0
    assert setup.tools[0].function_declarations[0].parameters_json_schema["required"] == ["size"]
    assert (asked.role, called.role) == ("user", "model")
    assert called.parts[1].function_call.args == {"size": "tall"}
    assert result.parts[0].function_response.response == {"output": "sold out"}
    image, clip, text = body["inputs"]
    assert (image.video.mime_type, text.text) == ("image/png", "How many?")
    assert clip.audio.mime_type == "audio/pcm;rate=16000"


@openai
def test_openais_transcript_is_the_reply_and_a_voice_keeps_detection_off(live):
    content = [{"type": "output_audio", "transcript": "three"}]
    script = [response_done([{"type": "message", "role": "assistant", "content": content}])]
    voice = {"audio": {"output": {"voice": "marin"}}}
    assert reply(live, script, args={"output": "audio"}, extra_body=voice).completion == "three"
    session = live.requests[0].body["session"]
    assert (session["output_modalities"], session["instructions"]) == (["audio"], "")
    assert session["audio"].keys() == {"input", "output"}


@openai
def test_every_way_for_openais_turn_to_end(live):
    answer = live.events(Reply("three"))
    speech = {"type": "message", "role": "assistant", "content": [{"type": "output_audio"}]}
    spent = {"type": "insufficient_quota", "code": "insufficient_quota"}
    failures = [
        ([error("invalid_value", message="Bad clip"), *answer], "rejected", "Bad clip"),
        ([error("invalid_api_key", message=f"Bad {KEY}"), Close(3000)], "bad_key", "[key hidden]"),
        ([response_done(status="failed", error={"type": "server_error"})], "no_reply", "server"),
        ([response_done(status="failed", error=spent)], "no_quota", "insufficient_quota"),
        ([response_done(status="cancelled", reason="turn_detected")], "no_reply", "cancelled"),
        ([response_done(status="incomplete")], "no_reply", "incomplete"),
        ([response_done([speech])], "no_reply", "no transcript"),
        ([Close(1011, "Overloaded")], "no_reply", "Overloaded"),
        ([Close(1000)], "no_reply", "closed"),
    ]
    for script, kind, words in failures:
        failed = failure(live, script)
        assert (failed.kind, words in failed.detail) == (kind, True), failed
    assert len(live.requests) == len(failures)
    for reason, stop in [("max_output_tokens", "max_tokens"), ("content_filter", "content_filter")]:
        assert reply(live, [response_done(status="incomplete", reason=reason)]).stop_reason == stop
    assert failure(live, [error("rate_limit_exceeded")], max_retries=1).kind == "busy"
    assert len(live.requests) == len(failures) + 4


@google
def test_every_way_for_geminis_turn_to_end(live):
    def ended(reason):
        return [
            TURN_COMPLETE | {"serverContent": {"turnComplete": True, "turnCompleteReason": reason}}
        ]

    answer = live.events(Reply("three"))
    failures = [
        ([transcript("three"), Close(1011, "Internal error")], "no_reply", "Internal error"),
        ([transcript("three"), Close(1000)], "no_reply", "1000"),
        ([Close(1007, f"API key {KEY} not valid")], "bad_key", "[key hidden]"),
        ([Close(1008, "models/x is not found")], "no_such_model", "models/x"),
        ([{"serverContent": {"interrupted": True}}, *answer], "no_reply", "cancelled"),
        ([transcript("twenty"), TURN_COMPLETE, Close(1011)], "no_reply", "1011"),
        (['{"error": {"code": 500}}', *answer], "no_reply", "an error"),
        (ended("MAX_REGENERATION_REACHED"), "no_reply", "REGENERATION"),
        ([{"serverContent": {"turnComplete": True}}, Close(1011)], "no_reply", "1011"),
        ([SPEECH, TURN_COMPLETE], "no_reply", "no transcript"),
    ]
    for script, kind, words in failures:
        failed = failure(live, script)
        assert (failed.kind, words in failed.detail) == (kind, True), failed
    assert len(live.requests) == len(failures)
    assert reply(live, ended("PROHIBITED_INPUT_CONTENT")).stop_reason == "content_filter"
    assert reply(live, ended("MALFORMED_FUNCTION_CALL")).message.tool_calls[0].parse_error
    assert reply(live, [transcript("three"), TURN_COMPLETE, Close(1000)]).completion == "three"
    assert reply(live, [TURN_COMPLETE]).completion == ""
    assert reply(live, max_tokens=20).stop_reason == "max_tokens"


@google
def test_a_transcript_that_outlasts_the_turn_is_read_whole_and_thoughts_are_not(live):
    thought = {"serverContent": {"modelTurn": {"parts": [{"text": "five", "thought": True}]}}}
    script = [thought, SPEECH, transcript("twenty"), TURN_COMPLETE, 0.05, transcript(" three")]
    assert reply(live, script).completion == "twenty three"


@google
def test_a_model_that_thinks_on_after_its_first_turn_is_heard_out(live):
    def ended(status):
        content = {"turnComplete": True, "interactionStatus": status}
        return TURN_COMPLETE | {"serverContent": content}

    script = [transcript("Hm.", True), ended("IN_PROGRESS"), 0.7, transcript("Three.", True)]
    assert reply(live, [*script, ended("IDLE")]).completion == "Hm. Three."


@both
def test_a_users_schema_arrives_as_written_without_strict(live):
    schema = {"type": "object", "$defs": {"Cup": {}}, "properties": {"a": {"$ref": "#/$defs/Cup"}}}
    reply(live, tools=[tool_as_written({"name": "order", "strict": True, "parameters": schema})])
    session = live.requests[0].body["session"]
    if isinstance(session, dict):
        assert session["tools"] == [{"type": "function", "name": "order", "parameters": schema}]
    else:
        assert session.tools[0].function_declarations[0].parameters_json_schema == schema


@openai
def test_a_later_system_turn_stays_in_place_and_broken_arguments_are_no_call(live):
    earlier = [ChatMessageSystem(content="A"), ChatMessageUser(content="B")]
    output = reply(
        live, tool_call("order", "tall"), [*earlier, ChatMessageSystem(content="C"), TURN]
    )
    body = live.requests[0].body
    assert body["session"]["instructions"] == "A"
    assert [item["role"] for item in body["items"]] == ["user", "system", "user"]
    assert output.message.tool_calls[0].parse_error


@both
def test_a_refused_handshake_is_retried_only_where_that_can_help(live):
    live.refuse = [(429, "Slow down"), (503, "Busy")]
    assert reply(live).completion == "three"
    live.refuse = [(401, f"Wrong key {KEY}"), (500, "Never asked for")]
    failed = failure(live, "three")
    assert (failed.kind, failed.detail) == ("bad_key", "HTTP 401, Wrong key [key hidden]")


@both
def test_a_silent_or_absent_server_is_a_failed_trial(live, monkeypatch):
    assert failure(live, [], attempt_timeout=1, max_retries=0).kind == "timed_out"
    for name in ("OPENAI_BASE_URL", "GOOGLE_BASE_URL"):
        monkeypatch.setenv(name, f"https://127.0.0.1:{unused_port()}")
    assert failure(live, []).kind == "unreachable"


@pytest.mark.parametrize(
    ("name", "options", "cure"),
    [
        ("realtime/gpt-realtime-2.1", {}, "realtime/openai/NAME"),
        ("realtime/openai/gpt-realtime-2.1", {}, "OPENAI_API_KEY"),
        ("realtime/google/gemini-3.8-live", {"base_url": "http://127.0.0.1:1"}, "https://"),
        ("realtime/google/gemini-3.8-live", {"model_args": {"voice": "x"}}, "output"),
    ],
)
def test_bad_settings_are_refused_before_any_connection(name, options, cure, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GEMINI_API_KEY", KEY)
    with pytest.raises(InputError, match=cure):
        load_model(name, **options)
