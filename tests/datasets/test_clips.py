"""A clip is read once in a process, unless it changes."""

import os
import time
from unittest.mock import Mock

import numpy as np
import pytest

from alme_tasks.audio.decode import wav_bytes
from alme_tasks.datasets import clips


@pytest.fixture
def clip(tmp_path):
    path = tmp_path / "clip.wav"
    path.write_bytes(wav_bytes(np.full(160, 0.25, dtype=np.float32)))
    return path


@pytest.fixture
def file_hash(monkeypatch):
    monkeypatch.setattr(clips, "_file_hash", Mock(wraps=clips._file_hash))
    return clips._file_hash


def test_a_clip_is_read_again_only_once_it_has_changed(clip, file_hash, monkeypatch):
    monkeypatch.setattr("alme_tasks.common.file_cache.SETTLED_SECONDS", -1)
    first = clips.check_clips([clip])[clip]
    assert clips.check_clips([clip])[clip] == first
    assert file_hash.call_count == 1

    before = clip.stat()
    time.sleep(0.05)
    clip.write_bytes(wav_bytes(np.full(160, 0.5, dtype=np.float32)))
    os.utime(clip, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert clips.check_clips([clip])[clip].content_hash != first.content_hash

    clip.unlink()
    assert "does not exist" in clips.check_clips([clip])[clip]


def test_a_clip_that_was_just_written_is_not_remembered(clip, file_hash, monkeypatch):
    monkeypatch.setattr("alme_tasks.common.file_cache.SETTLED_SECONDS", 3600)
    clips.check_clips([clip])
    clips.check_clips([clip])
    assert file_hash.call_count == 2


def test_the_warning_about_long_clips_has_a_code(clip):
    [warning] = clips.clip_warnings([clips.Clip(clip, 31, "")])
    assert warning.code == "long_clips"
