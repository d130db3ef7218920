"""`alme check` through real clients, against servers that hear, guess, drop audio or fail."""

import threading
from functools import cache

import pytest
from click.testing import CliRunner

from alme_tasks.audio.decode import wav_bytes
from alme_tasks.audio.degrade import Degradation
from alme_tasks.cli import main
from alme_tasks.common.seeding import draw
from alme_tasks.runs.check import CheckFailedError, check_hearing, ensure_hears, probe
from alme_tasks.runs.check.probe import check_trials
from alme_tasks.solvers.audio import trial_waveform
from tests.support.chat_server import Reply, answer, first_choice
from tests.support.routes import KEY, NO_SDK_RETRY, ROUTES, connect, open_route, unused_port
from tests.support.running import run_cold


@cache
def trials_by_clip():
    return {wav_bytes(trial_waveform(trial, Degradation())): trial for trial in check_trials()}


def hears(request):
    return answer(trials_by_clip()[request.clips[0]].audio_answer)


def alme_check(*arguments):
    return CliRunner().invoke(main, ["check", *arguments])


def test_a_hearing_model_passes_on_pairs_that_differ_only_in_audio(server, tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECT_LOG_DIR", str(tmp_path / "logs"))
    server.respond = hears
    done = run_cold("alme", "check", "--model", server.model, cwd=tmp_path)

    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith(f"{server.model}: hears. In 18 pairs")
    assert list(tmp_path.iterdir()) == []
    by_text = {}
    for request in server.requests:
        by_text.setdefault(request.text, []).append(hears(request))
        assert request.body["temperature"] == 0
    assert [len(set(answers)) for answers in by_text.values()] == [2] * 18
    assert len(server.requests) == 36


def test_a_model_that_reads_and_does_not_hear_fails(server):
    result = alme_check("--model", server.model)
    assert result.exit_code == 1
    assert result.stdout.startswith(f"{server.model}: does not hear. ")
    assert "alme serve" in result.stdout
    assert len(server.requests) == 36


def test_each_failure_has_its_verdict_and_cure(server, one_pair):
    cases = [
        ("No audio was provided. Please upload it.", "does not hear", "dropped"),
        ("I can't hear any audio in your message.", "does not hear", "dropped"),
        ("The audio file seems to be missing.", "does not hear", "dropped"),
        ("I'm sorry, I can't listen to recordings.", "refuses audio", "takes audio"),
        (Reply("", "content_filter"), "refuses audio", "content filter"),
        ("Lovely weather today!", "replies cannot be read", "instruction-tuned"),
        ("", "replies cannot be read", "chat template"),
        (Reply('{"ans', "length"), "replies are cut off", "--max-tokens"),
        (Reply("", "length"), "replies are cut off", "--reasoning-effort"),
    ]
    model = connect(server.model, server)
    for reply, verdict, cure in cases:
        server.respond = lambda _, reply=reply: reply
        result = check_hearing(model)
        assert (result.failed, result.verdict) == (True, verdict), reply
        assert cure in result.cure
    assert len(server.requests) == 2 * len(cases)


@pytest.fixture
def one_pair(monkeypatch):
    """Enough of the check where every request meets the same end."""
    monkeypatch.setattr(probe, "check_trials", lambda **how: check_trials(**how)[:2])


def test_a_guesser_fails_after_more_looks_with_the_choices_swapped(server):
    def guess(request):
        """Seeded by the trial, so that the order of requests does not matter."""
        trial = trials_by_clip()[request.clips[0]]
        return answer(request.choices[draw(0, trial.stimulus_id, request.choices[0]) % 2])

    server.respond = guess
    result = alme_check("--model", server.model)
    assert (result.exit_code, "does not hear" in result.stdout) == (1, True)
    assert len({(request.text, request.clips[0]) for request in server.requests}) == 72


def test_a_weak_model_warns_and_goes_on(server, capsys):
    def respond(request):
        if "colour" in request.text:
            return Reply("Let me", "length")
        return hears(request) if "How many b" in request.text else first_choice(request)

    server.respond = respond
    ensure_hears(connect(server.model, server))
    warning = capsys.readouterr().err
    assert f"Warning: {server.model}: inconclusive." in warning
    assert "may be weak" in warning and "Raise --max-tokens" in warning
    assert len(server.requests) == 144


def test_a_pass_mentions_the_replies_that_were_cut_off(server):
    server.respond = lambda request: (
        Reply("Let me", "length") if "colour" in request.text else hears(request)
    )
    result = check_hearing(connect(server.model, server))
    assert result.verdict == "hears"
    assert "4 of 36 replies" in result.evidence
    assert "--max-tokens" in result.cure


@pytest.mark.parametrize("route", ROUTES)
def test_an_eval_can_use_the_model_after_the_check(route, evaluate):
    with open_route(route) as (server, model):
        server.respond = hears
        ensure_hears(model)
        server.respond = first_choice
        log = evaluate("conflict", {"model": model, "limit": 8})
    assert log.results.completed_samples == 8
    assert len(server.requests) == 36 + 8
    assert not any(
        event.error or event.retries
        for sample in log.samples
        for event in sample.events
        if event.event == "model"
    )


@pytest.mark.parametrize(
    ("route", "status", "verdict"),
    [
        ("openai", 401, "key refused"),
        ("google", 403, "key refused"),
        ("vllm", 404, "requests fail"),
    ],
)
def test_a_bad_key_or_name_costs_one_request(route, status, verdict):
    with open_route(route) as (server, model), pytest.raises(CheckFailedError) as failure:
        server.respond = lambda _: Reply(f"Nothing for api_key:{KEY}", status=status)
        ensure_hears(model)
    assert f": {verdict}. " in str(failure.value)
    assert KEY not in str(failure.value)
    assert len(server.requests) == 1


def test_geminis_400_for_a_bad_key_is_not_a_refusal_of_audio():
    with open_route("google") as (server, model):
        server.respond = lambda _: Reply("API key not valid. Please pass a valid one.", status=400)
        assert check_hearing(model).verdict == "key refused"


@pytest.mark.parametrize(("route", "status"), [("google", 400), ("vllm", 400), ("vllm", 500)])
def test_an_error_for_audio_alone_is_a_refusal(route, status):
    error = Reply("Not a multimodal model", status=status, headers=NO_SDK_RETRY)
    with open_route(route) as (server, model):
        server.respond = lambda request: error if request.clips else first_choice(request)
        result = check_hearing(model)
    assert result.verdict == "refuses audio"
    assert "Not a multimodal model" in result.evidence


@pytest.mark.parametrize("route", ["openai", "vllm"])
def test_an_error_for_text_too_is_not_blamed_on_audio(route):
    with open_route(route) as (server, model):
        server.respond = lambda _: Reply("Internal error", status=500, headers=NO_SDK_RETRY)
        assert check_hearing(model).verdict == "requests fail"


def test_a_busy_server_is_waited_for():
    with open_route("openai") as (server, model):
        busy = [Reply("Slow down", status=429, headers=NO_SDK_RETRY)] * 2
        server.respond = lambda request: busy.pop() if busy else hears(request)
        assert check_hearing(model).verdict == "hears"


def test_a_server_that_never_answers(server):
    over = threading.Event()
    server.respond = lambda _: None if over.wait(60) else ""
    result = alme_check("--model", server.model, "--attempt-timeout", "1")
    over.set()
    assert result.exit_code == 1
    assert "did not answer in time" in result.stdout


def test_a_key_in_a_dotenv_file_is_used(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("LOOPBACK_API_KEY")
    (tmp_path / ".env").write_text(f"LOOPBACK_API_KEY={KEY}\n")
    server.respond = lambda _: Reply("No", status=404)
    alme_check("--model", server.model)
    assert KEY in str(server.requests[0].headers)


@pytest.mark.parametrize("name", ["openai/gpt-audio", "google/gemini-3.8-flash", "vllm/test/gone"])
def test_a_server_that_is_not_there(name):
    address = f"http://127.0.0.1:{unused_port()}/v1"
    result = alme_check("--model", name, "--model-base-url", address, "-M", f"api_key={KEY}")
    assert result.exit_code == 1
    assert result.stdout.startswith(f"{name}: cannot be reached. ")
    assert "--model-base-url" in result.stdout


def test_a_name_that_inspect_sends_to_the_responses_api_fails_unasked(server):
    result = check_hearing(connect("openai/my-speech-model", server))
    assert (result.verdict, server.requests) == ("refuses audio", [])
    assert "openai-api/" in str(result)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--model", "nowhere/model"], "not recognized"),
        (["--model", "openai-api/keyless/model"], "KEYLESS_API_KEY"),
        (["--model", "vllm/microsoft/Phi-4-multimodal-instruct"], "alme serve phi-4"),
        (["--model", "mockllm/model", "-M", "oops"], "-M takes key=value"),
        (["--model", "mockllm/model", "--reasoning-effort", "some"], "--reasoning-effort: "),
    ],
)
def test_bad_input_exits_with_2(arguments, cause):
    result = alme_check(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert "[bold]" not in result.stderr
