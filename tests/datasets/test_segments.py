"""A row's clip, wherever and however it is stored, is what the model gets."""

import json
import os
import unicodedata
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
import soundfile
import xxhash
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from alme_tasks.assembly import cascade as assembly
from alme_tasks.audio.decode import Segment, decode
from alme_tasks.cascade import cascade
from alme_tasks.cli.data_check import command as data_check
from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest
from alme_tasks.conflict import conflict
from alme_tasks.datasets import clips, json_rows, records, survey_cache
from alme_tasks.datasets.speech import natural_speech
from alme_tasks.datasets.stimuli import load_stimuli
from alme_tasks.datasets.trials import Trial
from alme_tasks.measurement.setup import Setup
from alme_tasks.report.page.media import Media, Origin
from tests.support.stimuli import number_of, stimulus, tone, tone_number, write_jsonl

PARTS = [
    {"audio_end": 2, "audio_channel": 0},
    {"audio_start": 2, "audio_end": 4, "audio_channel": 0},
    {"audio_start": "0", "audio_end": "2.0", "audio_channel": "1"},
    {"audio_start": 2, "audio_channel": 1},
]


@pytest.fixture
def call(tmp_path):
    """Writes rows over a call of 4 s: tones 0 and 1 on its left, 2 and 3 on its right."""
    tones = np.array([tone(number, 8_000, 2) for number in range(4)])
    soundfile.write(tmp_path / "call.wav", tones.reshape(2, -1).T, 8_000)

    def write(*parts):
        rows = [
            stimulus(number, language="EN", audio_path="call.wav") | part
            for number, part in enumerate(parts)
        ]
        return str(write_jsonl(tmp_path / "rows.jsonl", rows))

    return write


def codes(dataset):
    return conflict(dataset=dataset).metadata["alme_warning_codes"]


def test_each_row_sends_its_own_segment_and_the_report_plays_it(call, evaluate, server):
    log = evaluate("conflict", dataset=call(*PARTS))
    sent = {number_of(request): decode(request.clips[0]) for request in server.requests}
    assert {number: (tone_number(clip), len(clip)) for number, clip in sent.items()} == {
        number: (number, 32_000) for number in range(4)
    }
    assert log.eval.metadata["audio_seconds"] == 8
    trials = [Trial.model_validate(sample.metadata) for sample in log.samples]
    assert len({trial.audio_hash for trial in trials}) == 4
    for trial in trials:
        origin = Origin(None, trial.audio_path, trial.audio_hash, None, "", trial.segment)
        played, _ = Media()._rebuilt(origin, Setup.of_log(log))
        assert tone_number(played) == int(trial.stimulus_id[1])


def test_another_segment_is_other_audio_and_the_file_is_hashed_once(call, monkeypatch):
    monkeypatch.setattr(clips, "_file_hash", Mock(wraps=clips._file_hash))
    natural_speech(load_stimuli(call(*PARTS)))
    assert clips._file_hash.call_count == 1
    parts = [{}, {"audio_start": 0}, {"audio_start": 1}]
    whole, same, other = (conflict(dataset=call(part)).metadata["audio_hash"] for part in parts)
    assert whole == same != other


@pytest.fixture
def recordings(monkeypatch):
    """What the cascade has a recogniser transcribe."""
    asked = []
    monkeypatch.setattr(
        assembly, "transcribe_all", lambda each, _: asked.extend(each) or ["three"] * len(each)
    )
    return asked


def test_the_cascade_transcribes_each_segment_apart(call, recordings):
    cascade(variant="a", asr="whisper/tiny", dataset=call(*PARTS))
    assert sorted(tone_number(each.load()) for each in recordings) == [0, 1, 2, 3]
    assert len({each.content_key for each in recordings}) == 4


@pytest.mark.parametrize(("name", "reused"), [("good", True), ("vbr-no-header", False)])
def test_the_transcript_of_a_clip_that_was_cut_short_is_not_reused(
    name, reused, shared, recordings
):
    dataset = str(shared / f"cases/audio/{name}.jsonl")
    cascade(variant="a", asr="whisper/tiny", dataset=dataset)
    (clip,) = natural_speech(load_stimuli(dataset)).values()
    assert (recordings[0].content_key == digest(clip.content_hash, "")) == reused


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ({"audio_start": 1500, "audio_end": 3000}, "past the end of .*call.wav, at 4.00 s"),
        ({"audio_channel": 2}, "call.wav has no channel 2: it has 2"),
        ({"audio_start": 3, "audio_end": 2}, "audio_end, 2, must be after audio_start, 3"),
        ({"audio_start": "0:02"}, "audio_start: .* number"),
        ({"audio_channel": "left"}, "audio_channel: .* integer"),
        ({"audio": [0.1, 0.2]}, "needs its sampling_rate"),
        ({"audio": {"array": ["a"], "sampling_rate": 8000}}, "list of numbers"),
    ],
)
def test_a_bad_segment_is_named_with_its_row(part, message, call):
    with pytest.raises(InputError, match=f"rows.jsonl has 1 bad row: row 2.*{message}"):
        conflict(dataset=call({}, part))


@pytest.mark.parametrize(
    ("columns", "warns"),
    [
        ({"start": 1, "end": 2}, True),
        ({"offset": 0, "duration": 2}, True),
        ({"Start Time": "0:01", "End Time": "0:02"}, True),
        ({"channel": "caller"}, True),
        ({"start": 61, "end": 65}, False),
        ({"start_ms": 61_000, "end_ms": 65_000}, False),
        ({"start": 1, "end": 2, "channel": 1, **PARTS[1]}, False),
    ],
)
def test_columns_that_look_like_a_segment_are_warned_of_where_they_matter(columns, warns, call):
    assert ("unread_segments" in codes(call(columns))) == warns


def test_a_row_s_other_columns_enter_a_log_unless_they_look_secret(call):
    kept = {"queue": "billing", "tokens": "7", "page": "https://example.com/calls/1"}
    left_out = {
        "API Key": "k",
        "authToken": "t",
        "caller_pin": "1234",
        "_phone": "555",
        "n" * 201: "1",
        "link": "https://example.com/a.wav?sig=s",
        "store": "ftp://ann:pw@example.com/a",
    }
    file = Path(call(kept | left_out | {"note": "HALF"}))
    file.write_text(file.read_text("utf-8").replace("HALF", r"hi \ud83d"), "utf-8")
    (sample,) = conflict(dataset=str(file)).dataset
    own = {k[12:]: v for k, v in sample.metadata.items() if k.startswith("alme_column_")}
    assert own == kept | {"note": "hi ?"}


def test_channels_that_cancel_are_refused_and_a_silent_one_is_warned_of(call, tmp_path):
    hiss = np.random.default_rng(0).normal(0, 0.002, (32_000, 3)) * [1, 1, 0]
    speech = np.pad(tone(5, seconds=1), (16_000, 0))
    soundfile.write(tmp_path / "call.wav", np.outer(speech, [1, -1, 0]) + hiss, 16_000)
    with pytest.raises(InputError, match=r"cancel .* audio_channel"):
        conflict(dataset=call({}))
    assert "silent_clips" not in codes(call({"audio_channel": 1}))
    assert "silent_clips" in codes(dataset := call({"audio_channel": 2}))
    assert "call.wav on channel 2" in CliRunner().invoke(data_check, ["--dataset", dataset]).output


@pytest.mark.parametrize(("stored", "named"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_in_another_unicode_form_is_found(stored, named, call, tmp_path):
    file = tmp_path / unicodedata.normalize(stored, "Zoë/café.wav")
    file.parent.mkdir()
    (tmp_path / "call.wav").rename(file)
    dataset = call({"audio_path": unicodedata.normalize(named, "Zoë/café.wav")})
    assert natural_speech(load_stimuli(dataset))["s0"].path.samefile(file)


@pytest.mark.parametrize(
    "name",
    [
        *("gsm610.jsonl", "unknown-length.jsonl", "vbr-no-header.jsonl"),
        *("audiofolder", "audiofolder:test", "audio-as-array.parquet"),
    ],
)
def test_a_clip_as_users_tools_save_it_is_whole(name, shared):
    (clip,) = natural_speech(load_stimuli(str(shared / "cases/audio" / name))).values()
    assert clip.seconds == pytest.approx(4.3, abs=0.03)
    assert len(decode(clip.path)) / 16_000 == pytest.approx(4.3, abs=0.03)


def test_an_array_of_integers_or_of_channels_is_audio(call):
    pcm = (tone(7) * 32_768).astype(int).tolist()
    both = {"array": [tone(1).tolist(), tone(7).tolist()], "sampling_rate": 16_000}
    rows = {"audio": pcm, "sampling_rate": 16_000}, {"audio": both, "audio_channel": 1}
    for clip in natural_speech(load_stimuli(call(*rows))).values():
        assert decode(clip.path, *clip.segment) == pytest.approx(tone(7), abs=1e-4)


def test_a_large_set_is_surveyed_once_for_all_processes(call, tmp_path, monkeypatch):
    monkeypatch.setattr(survey_cache, "MANY_CLIPS", 2)
    monkeypatch.setattr(survey_cache, "cache_dir", tmp_path.joinpath)
    monkeypatch.setattr(clips, "survey_segments", Mock(wraps=clips.survey_segments))
    sources = [(tmp_path / "call.wav", Segment(start)) for start in (1, 2)]
    found = []
    for _ in range(2):
        monkeypatch.setattr(clips, "_surveys", survey_cache.SurveyCache())
        found.append(clips.check_sources(sources))
    assert found[0] == found[1]
    assert clips.survey_segments.call_count == 1


def test_a_clip_that_changed_is_checked_again_though_its_size_and_time_are_kept(call, monkeypatch):
    monkeypatch.setattr("alme_tasks.common.file_cache.SETTLED_SECONDS", 0)
    stimuli = load_stimuli(call({}))
    before = natural_speech(stimuli)["s0"]
    content, stat = before.path.read_bytes(), before.path.stat()
    assert before.content_hash == xxhash.xxh3_64_hexdigest(content)
    while before.path.stat().st_ctime_ns == stat.st_ctime_ns:  # until the file clock ticks
        before.path.write_bytes(content[:44].ljust(len(content), b"\0"))
        os.utime(before.path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    after = natural_speech(stimuli)["s0"]
    assert (before.silent, after.silent) == (False, True)
    assert after.content_hash != before.content_hash


@given(
    st.lists(st.dictionaries(text := st.text('"\\,[]{}é'), text | st.lists(text)), min_size=1),
    st.integers(1, 9),
    st.booleans(),
)
def test_the_rows_of_a_json_file_are_counted_without_parsing(
    tmp_path_factory, rows, chunk, wrapped
):
    file = tmp_path_factory.getbasetemp() / "counted.json"
    file.write_text(json.dumps({"name": "a,b", "rows": rows} if wrapped else rows), "utf-8-sig")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_rows, "_CHUNK_BYTES", chunk)
        assert list(json_rows.rows_by_chunk(file))[-1][0] == len(rows)


@pytest.mark.parametrize(
    ("start", "part", "limit"),
    [("[", '{"a": 1},', "2,000,000 rows"), ('["', "a" * 9, "1 MB a row")],
)
def test_a_json_file_past_a_limit_is_refused_before_it_is_parsed(start, part, limit, tmp_path):
    (file := tmp_path / "rows.json").write_text(start + part * 2_000_001)  # and never closed
    with pytest.raises(InputError, match=limit):
        list(records.read_records(file, ()))
