"""Local Whisper, with the real whisper-tiny and clips of the demo set."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from alme_tasks.audio.decode import SAMPLE_RATE, decode
from alme_tasks.audio.transcription import Recording, transcribe_all, transcriber
from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import PACKAGE_DIR

CLIPS = PACKAGE_DIR / "datasets" / "demo" / "alme" / "clips"


def clip(name):
    return decode(CLIPS / f"demo_{name}.mp3")


@pytest.fixture(scope="module")
def tiny():
    return transcriber("whisper/tiny")


@pytest.mark.models
def test_threads_share_it_and_the_language_is_detected(tiny):
    with ThreadPoolExecutor(2) as pool:
        english, chinese = pool.map(tiny.transcribe, [clip("en_01"), clip("zh_01")], [None, None])
    assert "chairs for the meeting" in english
    assert not any(letter.isascii() and letter.isalpha() for letter in chinese)


@pytest.mark.models
def test_a_batch_keeps_its_order_and_a_long_clip_its_end(tiny):
    first, last = clip("en_01"), clip("en_06")
    long = np.concatenate([first, np.zeros(29 * SAMPLE_RATE, np.float32), last])
    texts = tiny.transcribe_batch([first, long, np.zeros(900, np.float32), last], "EN")
    heard = [("chairs" in text, "lake" in text) for text in texts]
    assert heard == [(True, False), (True, True), (False, False), (False, True)]


@pytest.mark.models
def test_a_language_that_whisper_lacks_is_detected_with_a_notice(tiny, capsys):
    assert "lake" in tiny.transcribe(clip("en_06"), "XX")
    assert "no language 'xx'" in capsys.readouterr().err


@pytest.mark.models
def test_cached_transcripts_need_no_model(tiny, monkeypatch, tmp_path):
    monkeypatch.setenv("ALME_CACHE_DIR", str(tmp_path))
    recordings = [Recording("one", "EN", lambda: clip("en_06"))]
    [text] = transcribe_all(recordings, tiny)
    assert "lake" in text
    monkeypatch.setitem(sys.modules, "torch", None)
    assert transcribe_all(recordings, transcriber("hf/openai/whisper-tiny")) == [text]
    with pytest.raises(InputError, match="extra 'local'"):
        transcribe_all(recordings, transcriber("whisper/base"))


@pytest.mark.models
def test_a_prompt_shapes_the_transcript_and_is_no_part_of_it(tiny, monkeypatch):
    samples = clip("en_01")
    plain = tiny.transcribe_prompted(samples, "EN", "")
    assert plain == (tiny.transcribe(samples, "EN"), False)
    monkeypatch.setattr(tiny, "_encode", None)  # The clip is not encoded again.
    lower = tiny.transcribe_prompted(samples, "EN", "hello there, i write in lower case and so")
    assert "chairs for the meeting" in lower.text
    assert lower.text.islower()
    assert "hello" not in lower.text
    assert tiny.transcribe_prompted(samples, "EN", "a hint", max_tokens=2).cut_off


@pytest.mark.models
def test_a_prompt_stays_text_and_is_never_shortened(tiny):
    tokenizer, text = tiny._processor.tokenizer, "a <|endoftext|> b <|0.00|>"
    _, *ids = tiny._prompt_ids(text)
    assert max(ids) < tokenizer.eos_token_id
    assert "".join(tokenizer.convert_ids_to_tokens(ids)).replace("Ġ", " ") == f" {text}"
    with pytest.raises(InputError) as raised:
        tiny.transcribe_prompted(clip("en_01"), "EN", "word " * 224)
    assert raised.value.code == "prompt_too_long"


def test_a_retrained_folder_has_other_settings(tmp_path):
    weights = tmp_path / "model.safetensors"
    weights.write_bytes(b"one")
    before = transcriber(f"hf/{tmp_path}").settings
    os.utime(weights, (1, 1))
    assert transcriber(f"hf/{tmp_path}").settings != before


@pytest.mark.models
def test_a_folder_without_whisper_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot be loaded"):
        transcriber(f"hf/{tmp_path}").transcribe(clip("en_01"), "EN")
    (tmp_path / "config.json").write_text('{"model_type": "wav2vec2"}')
    with pytest.raises(InputError, match="wav2vec2 model, not Whisper"):
        transcriber(f"hf/{tmp_path}").transcribe(clip("en_01"), "EN")
