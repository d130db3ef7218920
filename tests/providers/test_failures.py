"""A failed request is never an outcome: the real clients, through the real tasks."""

import gzip
import time

import pytest
from inspect_ai.log import read_eval_log
from inspect_ai.model import get_model

from alme_tasks.common.errors import InputError
from tests.support.chat_server import Reply, answer
from tests.support.routes import KEY, NO_SDK_RETRY, ROUTES, connect, open_route
from tests.support.running import metrics_of, run_command
from tests.support.stimuli import number_of, write_stimuli

HEARD = answer("three")


@pytest.fixture
def run(evaluate, tmp_path):
    """Run a trial for each script of replies. The last reply of a script repeats."""

    def run_scripts(server, model, scripts, task="conflict"):
        left = [list(script) for script in scripts]

        def respond(request):
            script = left[number_of(request)]
            return script.pop(0) if len(script) > 1 else script[0]

        server.respond = respond
        dataset = str(write_stimuli(tmp_path / "set", len(scripts)))
        log = evaluate(task, {"model": model, "fail_on_error": False}, dataset=dataset)
        return log, sorted(log.samples, key=lambda sample: int(sample.id[1:]))

    return run_scripts


def ending(sample):
    if sample.error:
        assert not sample.scores
        return sample.error.message
    score = sample.scores["forced_choice"]
    return score.reason or score.value["outcome"]


@pytest.mark.parametrize("route", ROUTES)
def test_every_way_for_a_request_to_end(route, run):
    cases = [
        ([Reply("Slow down", status=429, headers=NO_SDK_RETRY), HEARD], "followed_audio"),
        ([Reply("Overloaded", status=503, headers=NO_SDK_RETRY), HEARD], "followed_audio"),
        ([None, HEARD], "followed_audio"),
        ([Reply(answer("five"), "content_filter")], "filtered"),
        ([Reply(None)], "empty"),
        ([Reply("", "length")], "cut_off"),
        ([Reply(answer("five"), status=500, headers=NO_SDK_RETRY)], "The server failed: HTTP 500"),
        ([Reply("five", status=429, headers=NO_SDK_RETRY)], "lower --max-connections"),
        ([Reply(answer("five"), status=400)], "The server rejected the request: HTTP 400"),
        ([Reply(answer("five")[:16], "abort")], "the server broke off"),
        ([Reply(f"Consumer 'api_key:{KEY}' is suspended", status=403)], "not accept the key"),
        ([Reply(f"Incorrect API key provided: {KEY}", status=401)], "not accept the key"),
        ([Reply(f"No quota for {KEY}", status=429, headers=NO_SDK_RETRY), HEARD], "followed_audio"),
    ]
    with open_route(route, {"max_retries": 1}) as (server, model):
        log, samples = run(server, model, [script for script, _ in cases])

    for sample, (_, expected) in zip(samples, cases, strict=True):
        assert expected.lower() in ending(sample).lower()
    metrics = metrics_of(log)
    assert (metrics["tdr"], metrics["valid_rate"]) == (0, pytest.approx(4 / 7))
    assert all(KEY in str(request.headers) and request.clips for request in server.requests)
    assert KEY not in read_eval_log(log.location, resolve_attachments="full").model_dump_json()


@pytest.mark.parametrize("route", ["openai", "vllm"])
def test_retry_after_is_waited_for(route, evaluate):
    times = []

    def respond(request):
        times.append(time.monotonic())
        return Reply(status=429, headers={"Retry-After": 1}) if len(times) == 1 else HEARD

    with open_route(route) as (server, model):
        server.respond = respond
        log = evaluate("conflict", {"model": model, "limit": 1})
    assert log.results.completed_samples == 1
    assert times[1] - times[0] >= 1


def test_a_quoted_key_reaches_no_file_and_no_terminal(server, tmp_path, monkeypatch):
    key = server.env["LOOPBACK_API_KEY"]
    server.respond = lambda _: Reply(f"Incorrect API key provided: {key}", status=401)
    monkeypatch.setenv("INSPECT_TRACE_FILE", str(tmp_path / "trace.log"))
    arguments = [
        "--model",
        server.model,
        "--limit",
        1,
        "--log-format",
        "json",
        "--display",
        "plain",
    ]
    done = run_command("inspect", "eval", "alme_tasks/audio_only", *arguments, cwd=tmp_path)

    (trace,), (log,) = tmp_path.glob("trace.log*"), tmp_path.glob("logs/*.json")
    traced = gzip.decompress(trace.read_bytes()) if trace.suffix == ".gz" else trace.read_bytes()
    for text in (traced.decode(), log.read_text(), done.stdout + done.stderr):
        assert "hidden]" in text
        assert key not in text


def test_a_key_saved_with_its_line_break_is_hidden_too(server, evaluate):
    key = "sk-saved-with-a-line-break"
    model = get_model(server.model, api_key=f"{key}\n", memoize=False)
    log = evaluate("audio_only", {"model": model, "limit": 1, "max_retries": 0})
    logged = read_eval_log(log.location, resolve_attachments="full").model_dump_json()
    assert "hidden]" in logged
    assert key not in logged


def test_geminis_replies_without_a_candidate(run):
    too_long = "The input exceeds the maximum number of tokens allowed: five"
    scripts = [
        [{"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}],
        [{"promptFeedback": {"safetyRatings": []}}],
        [{"usageMetadata": {"promptTokenCount": 1}}],
        [Reply(too_long, status=400)],
        [None],
    ]
    with open_route("google", {"max_retries": 1}) as (server, model):
        _, samples = run(server, model, scripts)
    blocked, unexplained, nothing, overflow, dropped = map(ending, samples)
    assert blocked == "filtered"
    assert "held no message" in unexplained
    assert "held no message" in nothing
    assert "--max-tokens" in overflow
    assert "dropped the connection" in dropped


def test_what_inspect_hands_back_as_a_reply(server, run):
    def rejection(words, code="invalid_prompt", status=400):
        return Reply(words, status=status, error_code=code)

    cases = [
        (rejection("Your prompt was flagged: five", "content_policy_violation"), "filtered"),
        (rejection("This was blocked by our safety system"), "filtered"),
        (rejection(f"This account has been blocked: {KEY}", status=403), "not accept the key"),
        (rejection("This model is blocked for your team"), "rejected the request"),
        (rejection("Too long by five", "context_length_exceeded"), "--max-tokens"),
        (Reply(HEARD, "eos_token"), "followed_audio"),
        (Reply("", "error"), "broke off"),
        (Reply("It is five", "error"), "broke off"),
        (Reply(answer("five")[:16], "abort"), "broke off"),
    ]
    log, samples = run(server, connect(server.model, server), [[reply] for reply, _ in cases])
    for sample, (_, expected) in zip(samples, cases, strict=True):
        assert expected in ending(sample)
    assert KEY not in read_eval_log(log.location, resolve_attachments="full").model_dump_json()


def test_a_refusal_of_text_only_input_names_the_cure(server, run):
    refusal = "This model requires that either input content or output modality contain audio."
    scripts = [[Reply(refusal, status=400, error_code="invalid_value")]]
    _, (sample,) = run(server, connect(server.model, server), scripts, task="text_only")
    assert "--text-model" in ending(sample)


@pytest.mark.parametrize(
    ("name", "task", "cure"),
    [
        ("openai/gpt-audio-1.5", "text_only", "--text-model"),
        ("openai/Qwen2-Audio-7B-Instruct", "conflict", "vllm/NAME"),
        ("openai/gpt-5", "conflict", "openai/gpt-audio"),
    ],
)
def test_an_unfit_route_is_refused_before_any_request(server, evaluate, name, task, cure):
    with pytest.raises(InputError, match=cure):
        evaluate(task, {"model": connect(name, server)})
    assert server.requests == []
