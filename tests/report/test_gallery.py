"""The gallery's clips are what the model heard, or say that they are not."""

import base64
import shutil

import numpy as np
import pytest
import scipy.signal
import soundfile

from alme_tasks.audio.decode import decode
from alme_tasks.report.analysis.report import analyse
from alme_tasks.report.page import media
from alme_tasks.report.page.gallery import gallery
from alme_tasks.report.page.media import Media
from alme_tasks.report.reading.trials import read_runs
from tests.report.full_study import CLIP
from tests.report.synthetic import Stimuli
from tests.support.chat_server import answer
from tests.support.stimuli import tone, write_stimuli


def cases(logs, size=10, root=None):
    (study,) = analyse(read_runs(logs)).run_sets
    return gallery(study, size, Media(root)).cases


def sound_of(logs, root=None):
    (case,) = cases(logs, root=root)
    return case.exchanges[0].sound


def likeness(sound, samples):
    """Their correlation, which MP3 leaves near 1 for the same waveform."""
    played = decode(base64.b64decode(sound.uri.partition(",")[2]))
    overlap = scipy.signal.correlate(played, samples).max()
    return overlap / np.linalg.norm(played) / np.linalg.norm(samples)


def test_a_clip_comes_from_the_log_when_the_dataset_is_gone(evaluate, server, tmp_path):
    server.respond = lambda request: answer("five")
    evaluate("conflict", dataset=str(write_stimuli(tmp_path / "data", 1)))
    shutil.rmtree(tmp_path / "data")
    (case,) = cases(tmp_path / "logs")
    (said, written, *_, reply), sound = case.exchanges[0]
    assert said[1:4] == ("Room R0x needs ", "three", " chairs.")
    assert (written.stressed, reply.text) == ("five", answer("five"))
    assert sound.note == "As sent, from the log."
    assert likeness(sound, server.requests[0].samples) > 0.98


def test_without_media_in_the_log_the_trials_audio_is_made_again(evaluate, server, tmp_path):
    server.respond = lambda request: answer("five")
    data, noise, logs = tmp_path / "data", tmp_path / "noise", tmp_path / "logs"
    noise.mkdir()
    hum = np.convolve(np.random.default_rng(0).normal(0, 0.01, 48_000), np.hanning(24), "same")
    soundfile.write(noise / "hum.wav", hum, 16_000)
    dataset = str(write_stimuli(data, 1))
    evaluate("conflict", {"log_images": False}, dataset=dataset, snr_db=0, noise=str(noise))
    sent = server.requests[0].samples

    sound = sound_of(logs)
    assert sound.note == "From the dataset, degraded as in the trial."
    assert likeness(sound, sent) > 0.95

    soundfile.write(noise / "hum.wav", hum[::-1], 16_000)
    sound = sound_of(logs)
    assert "clean" in sound.note
    assert likeness(sound, tone(0)) > 0.98

    data.rename(tmp_path / "moved")
    assert sound_of(logs).uri is None
    assert sound_of(logs, root=tmp_path / "moved").uri

    soundfile.write(tmp_path / "moved/clips/0.wav", tone(1), 16_000)
    assert sound_of(logs, root=tmp_path / "moved") == (None, sound_of(logs).note)


def test_a_triplet_shows_its_image_and_each_wrong_statement_with_its_clip(
    evaluate, server, tmp_path
):
    server.respond = lambda request: "The final answer is: True"
    evaluate("mena", {"limit": 1, "log_images": False}, modality="speech")
    (case,) = cases(tmp_path / "logs")
    assert case.image.startswith("data:image/jpeg;base64,")
    assert [each.lines[1].text for each in case.exchanges] == ["false; the verdict was true"] * 2
    for exchange in case.exchanges:
        assert exchange.lines[2].text == "The final answer is: True"
        assert max(likeness(exchange.sound, each.samples) for each in server.requests) > 0.9


def test_examples_are_spread_and_stay_within_the_budget(tmp_path, monkeypatch):
    monkeypatch.setattr(media, "BUDGET_BYTES", 50_000)
    stimuli = Stimuli(80, 80, CLIP)
    for model in ("a", "b"):
        stimuli.write(tmp_path, model, "conflict", False)
    shown = cases(tmp_path, 16)
    assert len({(case.run, case.language) for case in shown}) == 16
    sounds = [case.exchanges[0].sound for case in shown]
    assert sum(len(sound.uri or "") for sound in sounds) == pytest.approx(40_000, abs=10_000)
    assert sounds[-1] == (None, "No clip: the page is at its size limit.")
    assert cases(tmp_path, 0) == []
