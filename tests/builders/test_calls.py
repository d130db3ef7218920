"""`alme build stimuli` on calls: each clip holds its own sentence, and the caller's alone."""

import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

from alme_tasks.assembly import selection
from alme_tasks.audio.decode import decode
from alme_tasks.builders.calls.manifest_segments import SegmentReader
from alme_tasks.builders.calls.recordings import find_calls
from alme_tasks.builders.model_client import ModelOptions
from alme_tasks.builders.stimuli.build import build_stimuli
from alme_tasks.builders.stimuli.recipe import StimuliRecipe
from alme_tasks.common.errors import InputError
from alme_tasks.conflict import conflict
from alme_tasks.report import load_trials
from tests.builders import call_material as made
from tests.builders.call_material import SENTENCES, write_call, write_transcript
from tests.builders.material import files_of, losses_of, rows_of, write_clip
from tests.support.audio import encode
from tests.support.stimuli import tone_number, write_jsonl
from tests.support.transcription_server import transcription_server

NUMBERS = ("--languages", "en", "--flip-types", "number_swap", "--output", "set")


def built():
    """The numbers of the set's sentences, each checked to be all of its tone and no other."""
    numbers = []
    for row in rows_of("set/stimuli.jsonl"):
        samples = decode(Path("set", row["audio_path"]))
        assert tone_number(samples) == SENTENCES.index(row["ref_text"])
        sounding = np.flatnonzero(np.abs(samples) > 0.05)
        assert (sounding[-1] - sounding[0]) / 16_000 == pytest.approx(2, abs=0.02)
        assert len(samples) < 2.6 * 16_000
        numbers.append(tone_number(samples))
    return sorted(numbers)


def notes():
    return " ".join(json.loads(Path("set/card.json").read_text("utf-8"))["notes"])


def refusal(source, **options):
    recipe = StimuliRecipe(Path(source), **{"languages": ("en",), **options})
    with pytest.raises(InputError) as refused:
        build_stimuli(recipe, ModelOptions(), None)
    return refused.value


@pytest.mark.parametrize(
    ("write", "caller"),
    [
        *((made.whisper, "speaker_00"), (made.deepgram, "0"), (made.assemblyai, "a")),
        *((made.amazon, "spk_0"), (made.srt, "caller"), (made.vtt, "Caller")),
    ],
)
def test_the_caller_is_cut_from_a_call_by_any_transcript(write, caller, build):
    write_call()
    write_transcript(write())
    build("stimuli", "calls", "--speaker", caller, *NUMBERS)
    assert built() == [0, 2]
    assert losses_of("set") == {"another speaker or channel": 2}
    assert {(row["speaker_id"], row["source"]) for row in rows_of("set/stimuli.jsonl")} == {
        ("a.wav", "a.wav#t=0.75,3.25"),
        ("a.wav", "a.wav#t=8.75,11.25"),
    }
    assert "No key word was confirmed" in notes()


@pytest.mark.parametrize(
    "transcript",
    [
        *(write(by_channel=True) for write in (made.deepgram, made.assemblyai, made.amazon)),
        *(made.deepgram(), made.srt(), made.whisper_cpp()),  # of the mix
    ],
    ids=range(6),
)
def test_a_channel_gives_only_what_was_said_on_it(transcript, build):
    write_call(stereo=True)
    write_transcript(transcript)
    build("stimuli", "calls/a.wav", "--channel", 1, *NUMBERS)
    assert built() == [1, 3]
    assert losses_of("set") == {"another speaker or channel": 2}


def test_a_turn_s_rough_times_lose_no_sound_and_a_made_up_one_is_dropped(build):
    write_call()
    document = made.whisper_cpp()
    for each in document["transcription"]:
        each["offsets"] = {"from": each["offsets"]["from"] + 600, "to": each["offsets"]["to"] - 600}
    made_up = {"text": "I have two cats.", "offsets": {"from": 15_500, "to": 15_900}}
    document["transcription"].append(made_up)
    write_transcript(document)
    build("stimuli", "calls", *NUMBERS)
    assert built() == [0, 1, 2, 3]
    assert losses_of("set") == {"no speech was found": 1}


def test_a_turn_that_starts_on_the_other_channel_is_not_the_caller_s(build):
    write_call(stereo=True)
    write_transcript(made.srt().replace(":05,000", ":02,600").replace(":03,000", ":02,600"))
    build("stimuli", "calls", "--channel", 1, *NUMBERS)
    assert built() == [3]


def test_a_manifest_s_row_is_not_cut_from_a_channel_that_has_only_noise(build):
    samples, rate = soundfile.read(file := write_call(stereo=True))
    soundfile.write(file, samples + np.random.default_rng(0).normal(0, 0.005, samples.shape), rate)
    rows = [
        {"file": "a.wav", "text": text, "start": 4 * n + 0.8, "end": 4 * n + 3.2}
        for n, text in enumerate(SENTENCES)
    ]
    build("stimuli", write_jsonl(Path("calls/m.jsonl"), rows), "--channel", 1, *NUMBERS)
    assert built() == [1, 3]
    assert losses_of("set") == {"the speech is on another channel": 2}


def test_a_recording_gets_its_own_transcript_among_names_that_are_alike(tmp_path):
    for name in ("a.mp3", "a.wav", "a.srt", "b.wav", "b.de.wav", "b.de.srt"):
        (tmp_path / name).touch()

    def found(source):
        return {c.recording.name: [t.name for t in c.transcripts] for c in find_calls(source)}

    assert found(tmp_path) == {"a.wav": ["a.srt"], "b.de.wav": ["b.de.srt"], "b.wav": []}
    assert found(tmp_path / "a.mp3") == {"a.mp3": ["a.srt"]}


def test_a_folder_of_any_formats_builds_the_same_again_with_the_set_inside_it(build):
    samples = decode(write_call("one.wav"))
    # The AAC encoder of av 19.1 never returns from tones between stretches of exact silence.
    samples = samples + np.random.default_rng(0).normal(0, 1e-4, len(samples)).astype("f4")
    for name, container, codec in (("x/A.M4A", "ipod", "aac"), ("y/b.webm", "webm", "libopus")):
        Path("calls", name).parent.mkdir(parents=True)
        Path("calls", name).write_bytes(encode(samples, 16_000, container, codec))
    write_transcript(made.vtt(), "calls/x/a.en")
    write_transcript(made.srt(), "calls/y/b.webm")
    write_transcript({"agent": "Ann"}, "calls/y/b.webm")
    Path("calls/x/._A.M4A").write_bytes(b"macOS")
    build("stimuli", "calls", *NUMBERS, "--output", "calls/set")
    build("stimuli", "calls", *NUMBERS)
    assert files_of("set") == files_of("calls/set")
    assert built() == [0, 0, 1, 1, 2, 2, 3, 3]
    assert {row["speaker_id"] for row in rows_of("set/stimuli.jsonl")} == {"x/A.M4A", "y/b.webm"}
    assert "2 recording(s) have several speakers" in notes()


@pytest.mark.parametrize("write", [made.whisper, made.deepgram, made.assemblyai, made.amazon])
def test_a_key_word_that_its_recogniser_doubted_is_dropped(write, build):
    write_call()
    build("stimuli", write_transcript(write(doubted="seven")), *NUMBERS)
    assert built() == [0, 1, 3]
    assert losses_of("set") == {"the recogniser doubted the key word": 1}
    assert "under 0.8 were dropped" in notes()


@pytest.mark.parametrize(("doubted", "least"), [("sent", 0.8), ("seven", 0.3)])
def test_other_doubts_drop_nothing(doubted, least, build):
    write_call()
    file = write_transcript(made.deepgram(doubted=doubted), "calls/exported")
    build("stimuli", file, "--min-confidence", least, *NUMBERS)
    assert built() == [0, 1, 2, 3]


def test_asr_confirms_each_key_word_once(build, monkeypatch):
    write_call()
    write_transcript(made.srt())
    heard = ("we need 3 cheers", "You ordered 55 tables.", "", SENTENCES[3])
    with transcription_server(monkeypatch) as asr:
        asr.transcribe = lambda samples, _: heard[tone_number(samples)]
        build("stimuli", "calls", "--asr", "openai/x", *NUMBERS, "--dry-run")
        assert asr.seen == []
        for _ in range(2):
            build("stimuli", "calls", "--asr", "openai/x", *NUMBERS, "--overwrite")
    assert len(asr.seen) == 4
    assert built() == [0, 3]
    assert losses_of("set") == {"--asr did not hear the key word": 2}
    assert "openai/x confirmed each key word" in notes()


def test_asr_makes_a_transcript_and_must_hear_it_again_slowed_down(build, monkeypatch):
    write_call(stereo=True)

    def transcribe(samples, _):
        if len(samples) < 2.6 * 16_000:
            return SENTENCES[tone_number(samples)]
        return "We need 3 chairs. They sent eleven lamps."

    with transcription_server(monkeypatch) as asr:
        asr.transcribe = transcribe
        build("stimuli", "calls/a.wav", "--asr", "openai/x", "--channel", 0, *NUMBERS)
    assert built() == [0]
    assert losses_of("set") == {"--asr did not hear the key word": 1}
    assert "transcribed by openai/x" in notes()


@pytest.mark.parametrize(
    "columns",
    [
        lambda n: {"start": 4 * n + 0.8, "end": 4 * n + 3.2, "channel": n % 2},
        lambda n: {"Offset": f"{4 * n},8", "Duration": "2,4", "Channel": "AB"[n % 2]},
        lambda n: {"start_time": f"0:{4 * n:02}.8", "end_time": f"00:00:{4 * n + 3:02}.2"},
        lambda n: {"start": f"{4 * n + 0.8:.2E}", "end": f"{4 * n + 3.2:.2e}"},
        lambda n: {"start_ms": 4000 * n + 800, "end_ms": 4000 * n + 3200},
        lambda n: {"begin_time": 4 * n + 0.8, "end_time": 4 * n + 3.2},
        lambda n: {"offset_ms": 4000 * n + 800, "duration_ms": 2400},
    ],
)
def test_a_manifest_s_segments_are_cut(columns, build):
    write_call(stereo=True)
    rows = [
        {"file": "a.wav", "text": text, "speaker": ("caller", "agent")[n % 2]} | columns(n)
        for n, text in enumerate(SENTENCES)
    ]
    write_jsonl(Path("calls/manifest.jsonl"), rows)
    build("stimuli", "calls", "--speaker", "Agent", *NUMBERS)
    assert built() == [1, 3]
    assert {row["speaker_id"] for row in rows_of("set/stimuli.jsonl")} == {"a.wav"}


def test_a_manifest_s_other_columns_reach_the_table_of_trials(build, evaluate, monkeypatch):
    write_call()
    Path("m.csv").write_text(
        "Calls of May\nfile;text;start;end;Line Type;outcome;country;zip\n"
        f"calls/a.wav;{SENTENCES[0]};0,8;3,2;mobile;sale;UK;007\n"
        f"calls/a.wav;{SENTENCES[1]};4,8;7,2;landline;;IE;\n",
        "utf-8-sig",
        newline="\r\n",
    )
    build("stimuli", "m.csv", *NUMBERS)
    assert built() == [0, 1]
    monkeypatch.setattr(selection, "MANY_ROWS", 1)
    conflict(dataset=(dataset := str(Path("set").resolve())))  # as for a study's second task
    trials = load_trials(evaluate("conflict", dataset=dataset).location).sort_values("ref_text")
    own = trials[["line_type", "row_outcome", "country", "zip"]].fillna("").to_numpy().tolist()
    assert own == [["mobile", "sale", "UK", "007"], ["landline", "", "IE", ""]]
    assert set(trials["outcome"]) <= {"followed_audio", "followed_text"}


def test_a_folder_s_labels_are_its_manifest_and_a_table_of_details_is_not(build):
    write_call()
    write_transcript(made.srt())
    Path("calls/metadata.csv").write_text("file,agent\na.wav,Ann\n", "utf-8")
    build("stimuli", "calls", *NUMBERS)
    assert built() == [0, 1, 2, 3]
    labels = {"a.wav": {"text": SENTENCES[1], "start": 4.8, "end": 7.2}}
    Path("calls/labels.json").write_text(json.dumps(labels), "utf-8")
    for source in ("calls", "calls/labels.json"):
        build("stimuli", source, *NUMBERS, "--overwrite")
        assert built() == [1]


def test_columns_that_say_where_a_clip_came_from_cut_nothing(build):
    write_clip(Path("a.wav"))
    own = {"start": 61, "end": 63.1, "channel": 1, "end_time": "2025-03-01 10:00", "zip": "007"}
    write_jsonl(Path("m.jsonl"), [{"audio": "a.wav", "text": SENTENCES[0], "source": "ivr"} | own])
    build("stimuli", "m.jsonl", *NUMBERS)
    (row,) = rows_of("set/stimuli.jsonl")
    assert Path("set", row["audio_path"]).read_bytes() == Path("a.wav").read_bytes()
    assert row.items() >= (own | {"source": "a.wav", "manifest_source": "ivr"}).items()


def test_a_column_named_stop_cuts_nothing_without_a_start(tmp_path):
    write_call(tmp_path / "a.wav")
    read = SegmentReader(tmp_path, None).read
    assert read("a.wav", {"stop": "2"})[0] == (None, None, None)
    assert read("a.wav", {"start": "1", "stop": "2"})[0] == (1, 2, None)


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"start": 1000, "end": 3000}, "from 1000 s to 3000 s is past the end of calls/a.wav"),
        ({"channel": 2}, "calls/a.wav has no channel 2"),
        ({"start": "soon"}, "start is 'soon'"),
        ({"start": 3, "end": 1}, "calls/a.wav has no segment from 3 s"),
    ],
)
def test_a_manifest_s_bad_segment_is_named_with_its_row(columns, said, build):
    row = {"audio": str(write_call(stereo=True)), "text": SENTENCES[0]}
    error = str(refusal(write_jsonl(Path("m.jsonl"), [row, row | columns])))
    assert error.startswith("m.jsonl has 1 bad row: row 2: ")
    assert said in error


@pytest.mark.parametrize(
    ("transcript", "options", "code", "said"),
    [
        (None, {}, "no_transcript", "calls/a.wav"),
        (made.srt(), {"channel": 1}, "no_channel", "calls/a.wav has no channel 1"),
        (made.deepgram(by_channel=True), {}, "no_channel", "which calls/a.json names"),
        (made.srt(), {"speaker": "bob"}, "no_speaker", "Agent; Caller"),
        (made.whisper_cpp(), {"speaker": "0"}, "no_speaker", "calls/a.json"),
        (made.srt(), {"languages": ()}, "no_language", "calls/a.srt"),
        (made.srt().replace("00:00:1", "00:01:1"), {}, "past_the_end", "at 73.00 s"),
        (made.srt().replace(":05,000", ":05"), {}, "transcript_times", "a.srt: line 6"),
        ("We need three chairs.", {}, "transcript_times", "calls/a.srt"),
        ({"text": "We need three chairs."}, {}, "transcript_times", "calls/a.json"),
        ({"segments": [{"text": "Hi"}]}, {}, "transcript_times", "a.json: segment 1"),
        ({"monologues": []}, {}, "transcript_shape", "the keys monologues"),
        ({"results": {"channels": [3]}}, {}, "transcript_shape", "calls/a.json"),
    ],
    ids=range(13),
)
def test_a_bad_call_is_named_with_its_file_and_place(transcript, options, code, said, build):
    write_call()
    if transcript:
        write_transcript(transcript)
    error = refusal("calls", **options)
    assert (error.code, said in str(error)) == (code, True), error


def test_a_recording_of_over_four_hours_is_refused(build):
    soundfile.write("a.wav", np.zeros(100 * (4 * 3600 + 5)), 100, "PCM_U8")
    write_transcript(made.srt(), "a")
    write_jsonl(Path("m.jsonl"), [{"audio": "a.wav", "text": SENTENCES[0], "end": 2}])
    assert refusal("a.wav").code == refusal("m.jsonl").code == "recording_too_long"
