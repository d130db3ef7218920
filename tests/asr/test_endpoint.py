"""The transcription endpoint and the cache, against a loopback server that records the wire."""

import asyncio
import subprocess
import sys
import threading

import numpy as np
import pytest

from alme_tasks.audio.transcription import Recording, transcribe_all, transcriber
from alme_tasks.common.errors import InputError
from tests.support.transcription_server import KEY, transcription_server


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.setenv("ALME_CACHE_DIR", str(tmp_path))
    with transcription_server(monkeypatch) as server:
        yield server


def sound(frames):
    return np.full(frames, 0.1, dtype=np.float32)


def recordings(lengths, language="EN"):
    return [Recording(f"clip-{n}", language, lambda n=n: sound(n)) for n in lengths]


def test_what_is_on_the_wire(server):
    long = 45 * 16_000
    assert transcriber("openai/org/whisper").transcribe(sound(long), "zh-CN") == f"{long} zh"
    [request] = server.seen
    clip = request.pop("clip")
    assert (clip.format, clip.subtype, clip.samplerate, clip.channels) == (
        "WAV",
        "PCM_16",
        16000,
        1,
    )
    assert request == {
        "path": "/v1/audio/transcriptions",
        "key": f"Bearer {KEY}",
        "model": "org/whisper",
        "language": "zh",
        "temperature": "0",
        "response_format": "json",
    }


def test_gpt_transcribe_takes_a_list_of_languages(server):
    transcriber("openai/gpt-transcribe").transcribe(sound(5), "DE")
    [request] = server.seen
    assert (request["languages[]"], "language" in request) == ("de", False)


@pytest.mark.parametrize("language", [None, "YUE"])
def test_language_is_left_to_the_server(server, language):
    assert transcriber("openai/m").transcribe(sound(5), language) == "5 None"


def test_silence_is_not_sent(server):
    clips = [np.zeros(800, np.float32), sound(7), np.zeros(0, np.float32)]
    assert transcriber("openai/m").transcribe_batch(clips, "EN") == ["", "7 en", ""]
    assert len(server.seen) == 1


def test_openais_key_goes_only_to_openais_address(server, monkeypatch):
    monkeypatch.delenv("ALME_ASR_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-other")
    transcriber("openai/m").transcribe(sound(5), "EN")
    monkeypatch.delenv("ALME_ASR_BASE_URL")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    transcriber("openai/m").transcribe(sound(5), "EN")
    assert ["sk-other" in request["key"] for request in server.seen] == [False, True]


def test_busy_server_is_asked_again(server):
    statuses = [429, 503]
    server.answer = lambda frames: (statuses.pop(), {}) if statuses else None
    assert transcriber("openai/m").transcribe(sound(5), "EN") == "5 en"
    assert len(server.seen) == 3


@pytest.mark.parametrize(
    ("status", "reply", "cause"),
    [
        (401, {"error": f"bad key {KEY[:-2]}"}, "HTTP 401"),
        (404, {"error": f"no such\nmodel for {KEY}"}, "HTTP 404.*no such"),
        (200, {"words": []}, "without a transcript"),
    ],
)
def test_failure_names_its_cause_and_no_secret(server, status, reply, cause):
    server.answer = lambda frames: (status, reply)
    with pytest.raises(InputError, match=cause) as raised:
        transcriber("openai/m").transcribe(sound(5), "EN")
    assert not any(part in str(raised.value) for part in ("sk-test", "127.0.0.1", "\n"))


def test_same_content_is_paid_for_once(server):
    assert transcribe_all(recordings([3, 4, 3]), transcriber("openai/m")) == [
        "3 en",
        "4 en",
        "3 en",
    ]
    unloadable = [Recording("clip-4", "en-US", load=None), *recordings([5])]
    assert transcribe_all(unloadable, transcriber("openai/m")) == ["4 en", "5 en"]
    assert len(server.seen) == 3


def test_another_language_model_or_server_is_not_served_from_the_cache(server, monkeypatch):
    transcribe_all(recordings([3]), transcriber("openai/m"))
    assert transcribe_all(recordings([3], "DE"), transcriber("openai/m")) == ["3 de"]
    transcribe_all(recordings([3]), transcriber("openai/other"))
    monkeypatch.setenv("ALME_ASR_BASE_URL", server.url.replace("/v1", "/second/v1"))
    transcribe_all(recordings([3]), transcriber("openai/m"))
    assert len(server.seen) == 4


def test_interrupted_pass_keeps_what_it_did(server):
    lengths = range(1, 41)
    server.answer = lambda frames: (400, {}) if frames == 20 else None
    with pytest.raises(InputError):
        transcribe_all(recordings(lengths), transcriber("openai/m"))
    server.answer = lambda frames: None
    texts = transcribe_all(recordings(lengths), transcriber("openai/m"))
    assert texts == [f"{n} en" for n in lengths]
    assert sorted(request["clip"].frames for request in server.seen) == sorted([*lengths, 20])


def test_damaged_entry_is_transcribed_again(server, tmp_path):
    transcribe_all(recordings([3]), transcriber("openai/m"))
    [entry] = (tmp_path / "transcripts" / "v1").rglob("*.json")
    entry.write_bytes(b"")
    assert transcribe_all(recordings([3]), transcriber("openai/m")) == ["3 en"]


def test_requests_overlap_even_under_an_event_loop(server):
    together = threading.Barrier(4, timeout=30)

    def wait_for_the_others(frames):
        together.wait()

    server.answer = wait_for_the_others

    async def build_task():
        return transcribe_all(recordings([1, 2, 3, 4]), transcriber("openai/m"))

    assert asyncio.run(build_task()) == ["1 en", "2 en", "3 en", "4 en"]


SHARD = """
import numpy as np
from alme_tasks.audio.transcription import Recording, transcribe_all, transcriber
clips = [Recording(str(n), "EN", lambda n=n: np.ones(n, "float32")) for n in range(1, 31)]
print(transcribe_all(clips, transcriber("openai/m")))
"""


def test_processes_share_one_pass(server):
    shards = [subprocess.Popen([sys.executable, "-c", SHARD], stdout=subprocess.PIPE) for _ in "ab"]
    expected = str([f"{n} en" for n in range(1, 31)])
    assert [shard.communicate()[0].decode().strip() for shard in shards] == [expected] * 2
    assert len(server.seen) == 30


def test_choosing_a_transcriber_imports_nothing_heavy():
    code = (
        "import sys; from alme_tasks.audio.transcription import transcriber;"
        "import alme_tasks.datasets.key_element;"
        "print(transcriber().name, transcriber('Whisper/TINY').name, transcriber('openai/m').name,"
        "*{'torch', 'transformers', 'openai', 'sudachipy', 'opencc'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["whisper/large-v3", "whisper/tiny", "openai/m"]


@pytest.mark.parametrize("asr", ["", "small", "whisper/huge", "hf/", "azure/x", False])
def test_bad_name_lists_the_valid_ones(asr):
    with pytest.raises(InputError, match="tiny, base, small"):
        transcriber(asr)
