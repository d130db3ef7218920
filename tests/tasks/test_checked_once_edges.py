"""A remembered check is of the very files that a name leads to now."""

import time
from unittest.mock import Mock

import pytest
import soundfile

from alme_tasks.assembly import selection
from alme_tasks.assembly import transcribe as transcribe_plan
from alme_tasks.common.errors import InputError
from alme_tasks.common.sequences import Mapped
from alme_tasks.conflict import conflict
from alme_tasks.datasets import official
from alme_tasks.datasets.official_speech import official_clip
from alme_tasks.transcribe import transcribe
from tests.support.stimuli import stimulus, tone, write_stimuli


@pytest.fixture(autouse=True)
def any_set_is_kept(monkeypatch):
    monkeypatch.setattr(selection, "MANY_ROWS", 1)
    monkeypatch.setattr("alme_tasks.common.file_cache.SETTLED_SECONDS", 0)


@pytest.fixture
def versions(tmp_path):
    """Two folders of the same file names, with 4 rows and with 6."""
    folders = [write_stimuli(tmp_path / f"v{rows}", rows).parent for rows in (4, 6)]
    time.sleep(0.02)
    return folders


@pytest.mark.parametrize("step", ["find_speech", "bare_trials"])
def test_a_link_that_moves_during_the_check_is_followed(versions, tmp_path, monkeypatch, step):
    (link := tmp_path / "current").symlink_to(versions[0])
    original = getattr(selection, step)

    def moving(*arguments):
        link.unlink()
        link.symlink_to(versions[1])
        return original(*arguments)

    monkeypatch.setattr(selection, step, moving)
    assert [len(conflict(dataset=str(link)).dataset) for _ in range(2)] == [4, 6]


def test_two_homes_do_not_share_a_check(versions, monkeypatch):
    for home, rows in zip(versions, (4, 6), strict=True):
        monkeypatch.setenv("HOME", str(home))
        assert len(conflict(dataset="~/stimuli.jsonl").dataset) == rows


def values(folder, said, written):
    row = {"stimulus_id": "v", "language": "EN", "audio_path": "clips/0.wav"}
    file = write_stimuli(folder, [stimulus(0), row | {"said_value": said, "text_value": written}])
    time.sleep(0.02)
    return str(file)


def test_values_are_told_apart_once_and_again_when_they_change(tmp_path, monkeypatch):
    dataset = values(tmp_path, "250", "215")
    transcribe(dataset=dataset)
    with monkeypatch.context() as patched:
        patched.delattr(transcribe_plan, "Alternatives")
        assert len(transcribe(dataset=dataset).dataset) == 2

    values(tmp_path, "250", "two hundred and fifty")
    for _ in range(2):
        with pytest.raises(InputError, match="told apart"):
            transcribe(dataset=dataset)


def test_an_error_in_making_a_sample_does_not_end_the_set():
    with pytest.raises(IndexError):
        list(Mapped(lambda word: word[0], ["a", "", "b"]))


@pytest.mark.parametrize("speech", ["natural", "tts"])
def test_the_official_set_is_kept_until_a_clip_changes(tmp_path, monkeypatch, speech):
    for module in ("official", "stimuli"):
        monkeypatch.setattr(f"alme_tasks.datasets.{module}.is_official", lambda _: True)
    official.official_stimuli(write_stimuli(tmp_path, 1))
    clip = official_clip("EN", "s0") if speech == "tts" else tmp_path / "clips" / "0.wav"
    clip.parent.mkdir(parents=True, exist_ok=True)
    monkeypatch.setattr(selection, "load_stimuli", load := Mock(wraps=selection.load_stimuli))
    hashes = []
    for number in (1, 2):
        soundfile.write(clip, tone(number), 16_000)
        time.sleep(0.02)
        for _ in range(2):
            hashes.append(conflict(audio_root=str(tmp_path), speech=speech).metadata["audio_hash"])

    assert hashes[0] == hashes[1] != hashes[2] == hashes[3]
    assert load.call_count == 2
