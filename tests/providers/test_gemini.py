"""Gemini gets its clips inline, and otherwise the request that Inspect would send."""

import threading

import anyio
import pytest
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, ContentText

from alme_tasks.providers.inspect_internals import gemini
from alme_tasks.providers.requests import ask
from alme_tasks.solvers.audio import audio_content
from tests.support.chat_server import first_choice
from tests.support.gemini_server import GeminiServer
from tests.support.routes import connect, open_route
from tests.support.stimuli import number_of, tone, tone_number, write_stimuli


@pytest.fixture(autouse=True)
def own_record_of_uploads(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def messages():
    parts = [audio_content(tone(3)), ContentText(text='CHOICES: ["a", "b"]')]
    return [ChatMessageSystem(content="Listen."), ChatMessageUser(content=parts)]


def test_a_run_uploads_nothing_and_keeps_every_connection_busy(evaluate, tmp_path):
    everyone = threading.Barrier(8, timeout=120)

    def respond(request):
        everyone.wait()
        return first_choice(request)

    with open_route("google", {"max_connections": 8}) as (server, model):
        server.respond = respond
        log = evaluate("conflict", {"model": model}, dataset=str(write_stimuli(tmp_path, 8)))

    assert (log.results.completed_samples, len(server.requests), server.uploads) == (8, 8, [])
    for request in server.requests:
        assert tone_number(request.samples) == number_of(request)
        assert request.body["generationConfig"]["temperature"] == 0
        assert "maxOutputTokens" not in request.body["generationConfig"]
    sample = log.samples[0]
    (event,) = (event for event in sample.events if event.event == "model")
    assert sample.messages[1].content[0].type == event.input[1].content[0].type == "audio"
    assert sample.scores["forced_choice"].metadata["model_version"] == server.model_version


def test_the_request_is_otherwise_inspects_own():
    with open_route("google", {"reasoning_effort": "low", "seed": 7}) as (server, model):
        anyio.run(model.generate, messages())
        assert len(server.uploads) == 1
        anyio.run(ask, model, messages())
        assert len(server.uploads) == 1
    uploaded, inline = (request.body for request in server.requests)
    assert "fileData" in uploaded["contents"][0]["parts"].pop(0)
    assert "inlineData" in inline["contents"][0]["parts"].pop(0)
    assert inline == uploaded


@pytest.mark.parametrize(
    ("name", "model_args"),
    [("google/gemini-3.8-flash", {"streaming": True}), ("google/vertex/gemini-3.8-flash", {})],
)
def test_streaming_and_vertex_carry_the_clip_too(name, model_args, monkeypatch):
    monkeypatch.setenv("VERTEX_API_KEY", "an-express-mode-key")
    with GeminiServer() as server:
        output = anyio.run(ask, connect(name, server, **model_args), messages())
    assert '"a"' in output.completion
    assert (tone_number(server.requests[0].samples), server.uploads) == (3, [])


def test_a_clip_too_long_for_a_request_is_uploaded(monkeypatch):
    monkeypatch.setattr(gemini, "INLINE_LIMIT", 1000)
    with open_route("google") as (server, model):
        anyio.run(ask, model, messages())
    assert server.uploads == server.requests[0].clips


def test_a_triplets_image_stays_an_image(evaluate):
    with open_route("google") as (server, model):
        server.respond = lambda _: "The final answer is: True"
        log = evaluate("mena", {"model": model, "limit": 1}, modality="speech")
    assert (log.results.completed_samples, len(server.requests), server.uploads) == (1, 3, [])
    for request in server.requests:
        assert request.samples.any()
        assert len(request.parts("image/png") + request.parts("image/jpeg")) == 1
