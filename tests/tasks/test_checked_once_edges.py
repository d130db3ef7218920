"""A remembered check is of the very files that a name leads to now."""

import time

import pytest

from alme_tasks.assembly import selection
from alme_tasks.assembly import transcribe as transcribe_plan
from alme_tasks.common.errors import InputError
from alme_tasks.common.sequences import Mapped
from alme_tasks.conflict import conflict
from alme_tasks.transcribe import transcribe
from tests.support.stimuli import stimulus, write_stimuli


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
