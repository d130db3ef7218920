"""Azure and the OpenAI route, against a loopback server."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate
from xml.etree import ElementTree

import httpx
import numpy as np
import pytest

from alme_tasks.audio.decode import decode
from alme_tasks.audio.synthesis import SynthesisError, synthesiser
from alme_tasks.audio.synthesis.azure import AzureEngine
from alme_tasks.common.errors import InputError
from alme_tasks.common.languages import LANGUAGES

GUY = "en-US-GuyNeural"
both_services = pytest.mark.parametrize("tts", ["azure", "openai/tts-1"])


def test_azure_gets_ssml_in_which_markup_stays_text(speech_server):
    text = """Tom & "Jerry" </voice><break time='9s'/> ]]> {three} 三"""
    clip = synthesiser("azure").speak(f"{text}\x00\ufffe\r\n", "EN", GUY)

    [request] = speech_server.requests
    assert request.path == "/cognitiveservices/v1"
    assert request.headers["Ocp-Apim-Subscription-Key"] == speech_server.key
    assert request.headers["Content-Type"] == "application/ssml+xml"
    assert request.headers["X-Microsoft-OutputFormat"] == "raw-16khz-16bit-mono-pcm"
    speak = ElementTree.fromstring(request.body)
    assert speak.get("{http://www.w3.org/XML/1998/namespace}lang") == "en-US"
    [voice] = speak
    assert (voice.get("name"), voice.text, len(voice)) == (GUY, text, 0)
    np.testing.assert_allclose(decode(clip), speech_server.tone, atol=1e-3)


def test_openai_route_gets_the_model_the_text_and_the_voice(speech_server):
    clip = synthesiser("openai/org/Model").speak('Drei "Stühle".', "DE", "nova")

    [request] = speech_server.requests
    assert request.path == "/v1/audio/speech"
    assert request.headers["Authorization"] == f"Bearer {speech_server.key}"
    assert request.json == {
        "model": "org/Model",
        "input": 'Drei "Stühle".',
        "voice": "nova",
        "response_format": "wav",
    }
    np.testing.assert_allclose(decode(clip), speech_server.tone, atol=1e-3)


def test_openais_key_does_not_go_to_another_server(speech_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai-only")
    monkeypatch.delenv("ALME_TTS_API_KEY")
    synthesiser("openai/kokoro").speak("Hello.", "EN", "af_heart")
    assert "Authorization" not in speech_server.requests[0].headers


@both_services
def test_busy_and_failing_servers_are_retried_no_sooner_than_they_ask(speech_server, tts):
    speech_server.script += [(429, {"Retry-After": "1"}, b""), (503, {}, b"")]
    assert synthesiser(tts).speak("Hello.", "EN", GUY).is_file()
    first, second, _ = speech_server.requests
    assert second.at - first.at >= 1


@both_services
@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, {"Content-Type": "text/html"}, b"<p>Sign in</p>"), "text/html, not audio"),
        ((200, {"Content-Type": "audio/wav"}, b"odd"), "answered"),
        ((200, {"Content-Type": "audio/wav"}, bytes(4000)), "silence|cannot be decoded"),
        ((200, {"Content-Type": "audio/wav", "Content-Length": "99"}, b"cut!"), "did not answer"),
        ((401, {}, b"Bad key secret-speech-key"), "refused the key"),
        ((400, {}, b"No such voice for secret-speech-key"), "HTTP 400 No such voice"),
        ((307, {"Location": "/elsewhere"}, b""), "HTTP 307"),
    ],
)
def test_a_reply_without_speech_is_named_and_not_cached(speech_server, tts, reply, cause):
    speech_server.script.append(reply)
    with pytest.raises(SynthesisError, match=cause) as raised:
        synthesiser(tts).speak("Hello.", "EN", GUY)
    assert speech_server.key not in str(raised.value)
    assert len(speech_server.requests) == 1
    assert not synthesiser(tts).clip_path("Hello.", "EN", GUY).exists()


def test_a_server_that_stays_down_is_given_up(speech_server):
    speech_server.script += [(500, {}, b"down")] * 20
    with pytest.raises(SynthesisError, match="HTTP 500"):
        synthesiser("azure").speak("Hello.", "EN", GUY)
    assert len(speech_server.requests) == 9


def test_a_dropped_connection_is_retried_and_retry_after_may_be_a_date(speech_server):
    later = formatdate(time.time() + 3, usegmt=True)
    speech_server.script += [
        (503, {"Retry-After": later}, b""),
        (None, {}, b""),
        (429, {"Retry-After": "soon"}, b""),
    ]
    assert synthesiser("azure").speak("Hello.", "EN", GUY).is_file()
    first, second, _, _ = speech_server.requests
    assert second.at - first.at >= 1


def test_a_server_that_cannot_be_reached_is_given_up_sooner(speech_server, monkeypatch):
    attempts = []

    def refuse(self, request):
        attempts.append(request)
        raise httpx.ConnectError("refused")

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", refuse)
    with pytest.raises(SynthesisError, match="did not answer") as raised:
        synthesiser("azure").speak("Hello.", "EN", GUY)
    assert (len(attempts), raised.value.code) == (4, "synthesis_failed")


def test_each_clip_is_paid_for_once(speech_server):
    asked = [
        ("azure", "One.", GUY),
        ("azure", "Two.", GUY),
        ("azure", "One.", "en-US-AriaNeural"),
        ("openai/a", "One.", GUY),
        ("openai/b", "One.", GUY),
    ]
    with ThreadPoolExecutor(16) as pool:
        clips = set(pool.map(lambda a: synthesiser(a[0]).speak(a[1], "en", a[2]), asked * 8))
    assert len(clips) == len(speech_server.requests) == len(asked)


@pytest.mark.parametrize(("text", "cause"), [(" … ", "no words"), ("a" * 4097, "4,096")])
def test_text_that_cannot_be_spoken_costs_nothing(speech_server, text, cause):
    with pytest.raises(InputError, match=cause):
        synthesiser("azure").speak(text, "EN", GUY)
    assert not speech_server.requests


@pytest.mark.parametrize("language", LANGUAGES)
def test_azure_shares_rows_among_three_voices_of_each_gender(speech_server, language):
    def chosen(seed, voice=None):
        return [azure.voice_for(language, seed, f"row{n}", voice) for n in range(600)]

    azure = synthesiser("azure")
    counts, male, female = Counter(chosen(0)), set(chosen(0, "Male")), set(chosen(0, "female"))
    assert len(male) == len(female) == 3
    assert set(counts) == male | female
    assert len(counts) == 6
    assert min(counts.values()) > 70
    assert all(name.startswith(language.lower()) for name in counts)
    assert chosen(0) == chosen(0) != chosen(1)


def test_a_named_azure_voice_must_speak_the_language(speech_server):
    azure = synthesiser("azure")
    assert azure.voice_for("en-US", 0, "a", "en-us-guyneural") == GUY
    assert azure.voice_for("ES", 0, "a", "es-ES-ElviraNeural") == "es-ES-ElviraNeural"
    with pytest.raises(InputError, match="ja-JP-KeitaNeural"):
        azure.voice_for("JA", 0, "a", GUY)
    with pytest.raises(InputError, match="no default voice for SW"):
        azure.voice_for("SW", 0, "a")


@pytest.mark.parametrize(
    ("tts", "variable", "value", "cure"),
    [
        ("azure", "AZURE_SPEECH_KEY", "", "Set AZURE_SPEECH_KEY"),
        ("azure", "AZURE_SPEECH_KEY", "two\nlines", "Set it again"),
        ("azure", "AZURE_SPEECH_ENDPOINT", "", "Set AZURE_SPEECH_REGION"),
        ("openai/tts-1", "ALME_TTS_BASE_URL", "", "Set OPENAI_API_KEY"),
        ("openai/tts-1", "ALME_TTS_BASE_URL", "127.0.0.1/v1", "must start with"),
        ("openai", "ALME_TTS", "", "local, azure, openai/<model>"),
        (None, "ALME_TTS", "polly", "ALME_TTS='polly'"),
    ],
)
def test_bad_settings_are_refused_at_once(speech_server, monkeypatch, tts, variable, value, cure):
    monkeypatch.setenv(variable, value)
    with pytest.raises(InputError, match=cure):
        synthesiser(tts)


def test_an_azure_custom_domain_gets_its_own_path(speech_server, monkeypatch):
    monkeypatch.setenv("AZURE_SPEECH_ENDPOINT", "https://acme.cognitiveservices.azure.com/")
    assert AzureEngine()._service.url.endswith("azure.com/tts/cognitiveservices/v1")


def test_a_paid_service_is_used_only_when_asked_for(speech_server, monkeypatch):
    assert synthesiser().name == "local"
    monkeypatch.setenv("ALME_TTS", "Azure")
    assert (synthesiser().name, synthesiser("local").name) == ("azure", "local")
