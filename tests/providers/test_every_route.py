"""Each route carries `alme check`, `conflict` and `agent`, and a dry run refuses an unfit one."""

import io
import sys
from contextlib import contextmanager
from functools import cache
from types import SimpleNamespace

import pytest
import soundfile
import soxr
from click.testing import CliRunner

import alme_tasks
from alme_tasks.audio.degrade import Degradation
from alme_tasks.cli import main
from alme_tasks.common.errors import InputError
from alme_tasks.providers.realtime import google_reply
from alme_tasks.runs.check.probe import check_trials
from alme_tasks.solvers.audio import trial_waveform
from tests.agent.support import on_file, said, write_agent, write_rows
from tests.support.chat_server import ChatServer, answer, tool_call
from tests.support.gemini_server import GeminiServer
from tests.support.realtime_servers import open_realtime
from tests.support.routes import KEY, model_name
from tests.support.stimuli import write_stimuli

ROUTES = ("openai", "google", "vllm", "openai-api", "realtime/openai", "realtime/google", "python")
FUNCTION = """
from tests.support.chat_server import Reply, Request
import route_under_test as route

def reply(request):
    made = route.respond(Request({"messages": request.messages}, {}))
    return {"tool_calls": made.tool_calls} if isinstance(made, Reply) else made
"""


@contextmanager
def reached(route, folder, monkeypatch):
    """Something with a `respond` to set, and the name of a model that reaches it."""
    if route == "python":
        monkeypatch.setattr(sys, "path", list(sys.path))
        monkeypatch.setitem(sys.modules, "route_under_test", hook := SimpleNamespace())
        (folder / "model.py").write_text(FUNCTION, encoding="utf-8")
        yield hook, "python/model.py:reply"
    elif route.startswith("realtime/"):
        monkeypatch.setattr(google_reply, "LATE_SECONDS", 0.1)
        with open_realtime(route.removeprefix("realtime/"), folder, monkeypatch) as server:
            yield server, server.model
    else:
        with GeminiServer() if route == "google" else ChatServer() as server:
            prefix = "LOOPBACK" if route == "openai-api" else route.upper()
            monkeypatch.setenv(f"{prefix}_BASE_URL", server.url)
            monkeypatch.setenv(f"{prefix}_API_KEY", KEY)
            yield server, model_name(route, server)


def heard(request):
    """The clip at 16 kHz, whatever rate the route sends."""
    samples, rate = soundfile.read(io.BytesIO(request.clips[0]))
    return soxr.resample(samples, rate, 16_000)


@cache
def check_clips():
    return [(trial_waveform(each, Degradation()), each.audio_answer) for each in check_trials()]


def hears_the_check(request):
    samples = heard(request)
    length = min(len(samples), *(len(clip) for clip, _ in check_clips()))

    def distance(known):
        return abs(len(known[0]) - len(samples)) + abs(known[0][:length] - samples[:length]).sum()

    return answer(min(check_clips(), key=distance)[1])


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_runs_the_check_conflict_and_agent(route, tmp_path, monkeypatch):
    def run(task, **parameters):
        options = {"task_args": parameters, "check": False, "display": "none"}
        (result,) = alme_tasks.run(task, name, **options).tasks
        return result.status, result.n, result.valid_rate, result.value

    def orders(request):
        number = round((len(heard(request)) - 4_000) / 160)
        return tool_call("order", {"size": said(number) if number else on_file(request)})

    monkeypatch.chdir(tmp_path)
    with reached(route, tmp_path, monkeypatch) as (server, name):
        server.respond = hears_the_check
        checked = CliRunner().invoke(main, ["check", "--model", name], catch_exceptions=False)
        assert checked.exit_code == 0 and "hears. In 18 pairs" in checked.stdout, checked.output
        assert "both right in 18" in checked.stdout

        server.respond = lambda request: answer("five" if len(heard(request)) else "three")
        assert run("conflict", dataset=str(write_stimuli(tmp_path / "set", 2))) == (
            "finished",
            2,
            1,
            1,
        )

        server.respond = orders
        files = {"agent": write_agent(tmp_path), "dataset": write_rows(tmp_path, 4)}
        assert run("agent", **files) == ("finished", 4, 1, 0.25)


@pytest.mark.parametrize(
    ("model", "task", "code"),
    [
        ("hf/Qwen/Qwen2-Audio-7B-Instruct", "conflict", "refuses_media"),
        ("sagemaker/endpoint", "conflict", "drops_media"),
        ("openai/gpt-5.4", "conflict", "refuses_media"),
        ("openai/my-own-server", "conflict", "refuses_media"),
        ("openai/gpt-audio-1.5", "text_only", "needs_audio"),
        ("listener/base", "agent", "refuses_tools"),
        ("nobody/model", "conflict", "no_provider"),
        ("gpt-audio-1.5", "conflict", "no_provider"),
    ],
)
@pytest.mark.parametrize("dry_run", [True, False])
def test_an_unfit_provider_is_refused_unopened(model, task, code, dry_run, unopened):
    with pytest.raises(InputError) as refusal:
        alme_tasks.run(task, model, task_args={"dataset": "demo"}, limit=1, dry_run=dry_run)
    assert refusal.value.code == code
    assert any(cure in str(refusal.value) for cure in ("vllm/", "--text-model"))


def test_a_dry_run_refuses_a_recogniser_that_does_not_exist(unopened):
    with pytest.raises(InputError, match="Whisper size"):
        alme_tasks.run(
            "transcribe", "asr/whisper/huge", task_args={"dataset": "demo"}, dry_run=True
        )


def test_a_dry_run_of_any_fit_route_needs_no_key(unopened):
    names = ["openai/gpt-audio-1.5", "openai/azure/gpt-audio", "openai-api/acme/speech", "vllm/a/b"]
    names += ["openrouter/a/b", "google/gemini-3.8-flash", "realtime/openai/a", "listener/base"]
    options = {"task_args": {"dataset": "demo"}, "limit": 1, "dry_run": True}
    assert len(alme_tasks.run("conflict", names, **options).tasks) == len(names)


def test_the_check_loads_no_weights_for_a_provider_that_takes_no_audio(unopened):
    checked = CliRunner().invoke(main, ["check", "--model", "hf/Qwen/Qwen2-Audio-7B-Instruct"])
    assert (checked.exit_code, "refuses audio" in checked.stdout) == (1, True)


@pytest.fixture
def unopened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("alme_tasks.providers.loading.get_model", lambda *_, **__: pytest.fail())
