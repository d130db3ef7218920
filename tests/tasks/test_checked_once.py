"""A large set is checked once, and again whenever a file of it changes."""

import os

import pytest
import soundfile

from alme_tasks.assembly import selection
from alme_tasks.assembly.samples import deferring_samples, with_samples
from alme_tasks.audio_only import audio_only
from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import cache_dir
from alme_tasks.conflict import conflict
from alme_tasks.transcribe import transcribe
from tests.support.stimuli import stimulus, tone, write_stimuli


@pytest.fixture
def loads(monkeypatch):
    """Each reading of a set. Any set counts as large, and any file as settled."""
    monkeypatch.setattr(selection, "MANY_ROWS", 1)
    monkeypatch.setattr("alme_tasks.common.file_cache.SETTLED_SECONDS", 0)
    calls, load = [], selection.load_stimuli
    monkeypatch.setattr(selection, "load_stimuli", lambda *a, **k: calls.append(a) or load(*a, **k))
    return calls


@pytest.fixture
def dataset(tmp_path):
    rows = [stimulus(number, speaker_id=None) for number in range(8)]
    return write_stimuli(tmp_path, rows)


def built(task, dataset, **parameters):
    task = task(dataset=str(dataset), **parameters)
    return task.metadata, list(task.dataset)


@pytest.mark.parametrize(
    ("task", "parameters"),
    [(conflict, {}), (conflict, {"counterbalance": True, "seed": 3}), (transcribe, {})],
)
def test_the_second_time_gives_the_same_task_unread(loads, dataset, task, parameters):
    assert built(task, dataset, **parameters) == built(task, dataset, **parameters)
    assert len(loads) == 1


def test_the_tasks_of_a_study_share_the_check(loads, dataset):
    alone = built(audio_only, dataset)
    next(cache_dir("selections").iterdir()).unlink()
    built(conflict, dataset)

    assert built(audio_only, dataset) == alone
    assert len(loads) == 2


@pytest.mark.parametrize("parameters", [{"seed": 1}, {"languages": "en"}])
def test_another_choice_of_rows_is_not_taken_for_it(loads, dataset, parameters):
    ids = [[each.id for each in built(conflict, dataset, **p)[1]] for p in ({}, parameters)]
    assert ids[0] != ids[1]


def test_a_clip_that_keeps_its_size_and_date_is_seen_to_change(loads, dataset):
    before, _ = built(conflict, dataset)
    clip = dataset.parent / "clips" / "3.wav"
    was = clip.stat()
    soundfile.write(clip, tone(20), 16_000)
    os.utime(clip, ns=(was.st_atime_ns, was.st_mtime_ns))

    assert clip.stat().st_size == was.st_size
    assert built(conflict, dataset)[0]["audio_hash"] != before["audio_hash"]


def test_changed_rows_a_lost_clip_and_new_speakers_are_seen(loads, dataset):
    before, _ = built(conflict, dataset)
    dataset.write_text(dataset.read_text("utf-8").replace("chairs", "tables"), "utf-8")
    assert built(conflict, dataset)[0]["dataset_hash"] != before["dataset_hash"]

    (dataset.parent / "validated.tsv").write_text("client_id\tpath\nann\t0.wav\n", "utf-8")
    assert "speaker:ann" in {each.metadata["cluster"] for each in built(conflict, dataset)[1]}

    (dataset.parent / "clips" / "3.wav").unlink()
    with pytest.raises(InputError):
        built(conflict, dataset)


def test_a_clip_that_is_deleted_during_the_check_is_missed_next_time(loads, dataset, monkeypatch):
    bare_trials = selection.bare_trials

    def deleting(*arguments):
        (dataset.parent / "clips" / "3.wav").unlink()
        return bare_trials(*arguments)

    monkeypatch.setattr(selection, "bare_trials", deleting)
    built(conflict, dataset)
    with pytest.raises(InputError):
        built(conflict, dataset)


def test_a_file_that_has_only_just_changed_is_not_remembered(loads, dataset, monkeypatch):
    monkeypatch.setattr("alme_tasks.common.file_cache.SETTLED_SECONDS", 3600)
    built(conflict, dataset)
    built(conflict, dataset)
    assert len(loads) == 2


@pytest.mark.parametrize("damage", [lambda _: b"", lambda was: was.replace(b"five", b"nine")])
def test_a_damaged_entry_is_passed_over(loads, dataset, damage):
    first = built(conflict, dataset)
    (entry,) = cache_dir("selections").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))

    assert built(conflict, dataset) == first


def test_a_run_makes_only_the_samples_of_its_shard(dataset):
    _, whole = built(conflict, dataset, counterbalance=True)
    with deferring_samples():
        task = conflict(dataset=str(dataset), counterbalance=True)

    samples = list(with_samples(task, range(3, 7)).dataset)

    assert [each.id for each in samples] == [each.id for each in whole]
    assert samples[3:7] == whole[3:7]
    assert not any(each.metadata for each in samples[:3] + samples[7:])
