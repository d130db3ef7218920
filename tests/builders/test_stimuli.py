"""`alme build stimuli` without a model: sources, filters, selection and the output."""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import soundfile

from alme_tasks.datasets.common_voice import read_table, speakers_of
from tests.builders.material import (
    NEW_COLUMNS,
    OLD_COLUMNS,
    files_of,
    losses_of,
    rows_of,
    sentence,
    write_clip,
    write_common_voice,
    write_manifest,
)
from tests.support.chat_server import answer
from tests.support.running import metrics_of
from tests.support.stimuli import tone_number, write_jsonl

NUMBERS = ("--flip-types", "number-swap", "--output", "set")


def test_a_built_set_runs_on_its_own_with_its_speakers(build, server, evaluate, tmp_path):
    build("stimuli", write_manifest(), *NUMBERS)
    Path("calls").rename("gone")
    Path("set").rename("moved")
    heard = {}

    def listen(request):
        heard[tone_number(request.samples)] = request.text
        return answer("three")

    server.respond = listen
    metrics = metrics_of(evaluate("conflict", dataset=str(tmp_path / "moved/stimuli.jsonl")))
    assert (metrics["tdr"], metrics["n"], metrics["n_clusters"]) == (0, 6, 6)
    for number in range(6):
        assert f"Complete the sentence: {sentence(number).replace('three', '___')}" in heard[number]


@pytest.mark.parametrize("columns", [OLD_COLUMNS, NEW_COLUMNS])
def test_each_filter_drops_its_own_rows_and_no_others(build, columns):
    kept = [
        {"up_votes": 2.0},
        {"seconds": 1.5},
        {"seconds": 8},
        {"sentence": "Order three chairs."},
    ]
    dropped = [
        {"up_votes": 1},
        {"down_votes": 1},
        {"up_votes": ""},
        {"seconds": 1.4},
        {"seconds": 8.1},
        {"sentence": "Three chairs."},
        {"sentence": "Order three" + " chairs" * 24},
        {"sentence": "Thank you, everybody."},
        *({"path": f"{name}.wav"} for name in ("missing", "broken", "silent")),
        {"path": "0.wav", "sentence": sentence(0)},
    ]
    write_common_voice("cv/en", kept + dropped, columns)
    Path("cv/en/clips/missing.wav").unlink()
    Path("cv/en/clips/broken.wav").write_text("not audio", "utf-8")
    soundfile.write("cv/en/clips/silent.wav", np.zeros(16_000), 8_000)
    printed = build("stimuli", "cv", *NUMBERS).stdout
    paths = sorted(row["audio_path"] for row in rows_of("set/stimuli.jsonl"))
    assert paths == [f"en/clips/{number}.wav" for number in range(4)]
    losses = losses_of("set")
    assert losses == dict.fromkeys(
        [
            *("under 2 up-votes", "over 0 down-votes", "the row is incomplete", "listed twice"),
            *("under 1.5 s", "over 8 s", "under 3", "over 25", "no rule applies"),
            *("the clip is missing", "the clip cannot be read", "the clip is silent"),
        ],
        1,
    )
    assert all(why in printed and why in Path("set/README.md").read_text("utf-8") for why in losses)
    listed = {row["item"]: row["reason"] for row in rows_of("set/dropped.jsonl")}
    assert listed["broken.wav"] == "the clip cannot be read"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('"Order three chairs," she said.',) * 2,
        ('"Order three chairs."',) * 2,
        ('"Order three chairs, she said.',) * 2,
        ('"Order three" and "go"',) * 2,
        ('"She said ""order three chairs""."', 'She said "order three chairs".'),
        ('"""Order three chairs."""', '"Order three chairs."'),
    ],
)
def test_quotation_marks_survive(tmp_path, cell, text):
    write_common_voice(tmp_path, [{"sentence": cell}, {}])
    rows = read_table(tmp_path / "validated.tsv", ["sentence", "up_votes"])
    assert list(rows) == [(2, [text, "2"]), (3, [sentence(1), "2"])]
    assert speakers_of([tmp_path / "clips/1.wav"]) == {tmp_path / "clips/1.wav": "c1"}


def test_real_tables_are_read_as_written(shared):
    table = shared / "data/common-voice-literal-quotes.tsv"
    written = [line.split("\t")[3] for line in table.read_text("utf-8").splitlines()[1:]]
    assert [text for _, (text,) in read_table(table, ["sentence"])] == written
    old = read_table(shared / "data/common-voice-6.1/en/validated.tsv", ["sentence"])
    assert 'These feasts were of two kinds, "public" and "private".' in [t for _, (t,) in old]


@pytest.mark.parametrize("source", ["common-voice-22", "common-voice-6.1/ja"])
def test_real_recordings(build, shared, source):
    build("stimuli", shared / "data" / source, "--target", 2, "--output", "set")
    rows = rows_of("set/stimuli.jsonl")
    assert len(rows) >= 6
    assert losses_of("set")
    for row in rows:
        assert 1.5 <= soundfile.info(Path("set", row["audio_path"])).duration <= 8
        assert len(row["speaker_id"]) == 128


def test_a_release_gives_the_papers_locales_only(build):
    for locale in ("en", "zh-TW", "cy"):
        write_common_voice(f"download/cv-corpus-22.0/{locale}", [{}])
    build("stimuli", "download", *NUMBERS)
    assert [row["language"] for row in rows_of("set/stimuli.jsonl")] == ["EN"]
    refused = build("stimuli", "download", "--languages", "zh", "--dry-run", exit_code=2)
    assert "cy, en, zh-TW" in refused.stderr
    write_common_voice("download/cv-corpus-22.0/zh-CN", [{}])
    refused = build("stimuli", "download", "--languages", "zh,zh-TW", "--dry-run", exit_code=2)
    assert "two regions" in refused.stderr


def test_dropped_clips_are_replaced_until_the_target_is_met(build):
    write_common_voice("en", [{"seconds": 2 if n % 4 == 0 else 1} for n in range(40)])
    build("stimuli", "en", "--target", 7, *NUMBERS)
    assert len(rows_of("set/stimuli.jsonl")) == 7
    assert set(losses_of("set")) == {"under 1.5 s", "not needed for the target"}


def test_a_speaker_is_capped(build):
    write_common_voice("en", [{"client_id": "keen" if n < 10 else n} for n in range(12)])
    build("stimuli", "en", "--per-speaker", 3, *NUMBERS)
    speakers = Counter(row["speaker_id"] for row in rows_of("set/stimuli.jsonl"))
    assert speakers == {"keen": 3, "10": 1, "11": 1}
    assert losses_of("set") == {"the speaker has 3 stimuli": 7}


def test_unknown_speakers_are_not_capped_as_one(build):
    manifest = Path(write_manifest(3))
    manifest.write_text(re.sub(r"caller\d", "N/A", manifest.read_text("utf-8")), "utf-8")
    built = build("stimuli", manifest, "--per-speaker", 1, *NUMBERS)
    assert "3 stimuli have no speaker" in built.stderr


def test_types_share_the_clips_and_answers_are_balanced_in_each(build):
    texts = [sentence(n).replace("three", "three small") for n in range(20)]
    types = "number_swap,adjective_swap"
    build("stimuli", write_manifest(texts), "--flip-types", types, "--output", "set")
    questions = [row["question"] for row in rows_of("set/stimuli.jsonl")]
    cells = Counter((q["flip_type"], q["choices"].index(q["correct_answer"])) for q in questions)
    assert sorted(cells.values()) == [5, 5, 5, 5]
    for every_other in (questions[::2], questions[1::2]):
        assert {q["choices"].index(q["correct_answer"]) for q in every_other} == {0, 1}


def test_a_clip_with_two_transcripts_is_dropped(build):
    with Path(write_manifest(3)).open("a", encoding="utf-8") as manifest:
        manifest.write(f"./calls/0.wav,{sentence(9)},caller0,en\n")
        manifest.write(f"calls//1.wav,{sentence(1).upper()},caller1,en\n")
    build("stimuli", "calls.csv", *NUMBERS)
    assert {row["source"] for row in rows_of("set/stimuli.jsonl")} == {"calls/1.wav", "calls/2.wav"}
    assert losses_of("set") == {"listed twice": 2, "the clip has different transcripts": 1}


def test_a_cell_that_spells_a_columns_name_is_no_header(build):
    write_clip(Path("a.wav"))
    Path("m.csv").write_text(f"Transcript\npath,text,kind\na.wav,{sentence(0)},sentence", "utf-8")
    build("stimuli", "m.csv", "--languages", "en", *NUMBERS)
    assert losses_of("set") == {}


def test_common_voices_clips_may_be_elsewhere(build):
    write_common_voice("en", [{}])
    Path("en/clips").rename("audio")
    build("stimuli", "en", "--audio-root", "audio", *NUMBERS)
    assert Path("set", rows_of("set/stimuli.jsonl")[0]["audio_path"]).is_file()


def test_the_set_depends_on_the_seed_and_not_on_order_or_workers(build):
    manifest = Path(write_manifest(20))
    common = ("stimuli", manifest, "--target", 5, "--output")
    build(*common, "first")
    header, *lines = manifest.read_text("utf-8").splitlines()
    manifest.write_text("\n".join([header, *reversed(lines)]), encoding="utf-8")
    build(*common, "again", "--max-connections", 1)
    build(*common, "other", "--seed", 1)
    assert files_of("first") == files_of("again")
    assert rows_of("first/stimuli.jsonl") != rows_of("other/stimuli.jsonl")


def test_manifests_as_people_write_them(build):
    write_clip(Path("audio/a b.wav"))
    text = 'He said "order three chairs", twice.'
    quoted = text.replace('"', '""')
    Path("m.csv").write_text(
        f'\ufeffIn May\r\n\r\nFile Name;Text;Speaker\r\naudio\\a b.wav;"{quoted}";7\r\n;;\r\n',
        encoding="utf-8",
    )
    row = {"audio_filepath": "audio/a b.wav", "text": text, "speaker": 7}
    write_jsonl(Path("elsewhere/m.jsonl"), [row, row | {"lang": "de"}, {"text": text}])
    build("stimuli", "m.csv", "--languages", "EN", *NUMBERS)
    build(
        "stimuli", "elsewhere/m.jsonl", "--language", "en", "--audio-root", ".", *NUMBERS[:3], "b"
    )
    assert rows_of("set/stimuli.jsonl") == rows_of("b/stimuli.jsonl")
    assert rows_of("b/stimuli.jsonl")[0]["ref_text"] == text
    assert losses_of("b") == {"in another language (de)": 1, "the row is incomplete": 1}


def test_sentences_are_voiced_once(build, speech_server, monkeypatch):
    Path("lines.txt").write_text("\n".join(map(sentence, [0, 1, 1, 2])), encoding="utf-8")
    common = ("stimuli", "lines.txt", "--languages", "en", "--max-connections", 1, *NUMBERS)
    speech_server.script = [(400, {}, b"no")]
    build(*common, "--tts", "azure")
    assert losses_of("set") == {"listed twice": 1, "the request failed": 1}
    monkeypatch.setenv("ALME_TTS", "azure")
    build(*common, "--overwrite")
    assert len(speech_server.requests) == 4
    rows = rows_of("set/stimuli.jsonl")
    assert len(rows) == 3
    for row in rows:
        assert row["speaker_id"].startswith("en-US-")
        assert soundfile.info(Path("set", row["audio_path"])).samplerate == 16_000
    build(*common, "--tts", "none", "--overwrite")
    assert not Path("set/clips").exists()
    assert "audio_path" not in rows_of("set/stimuli.jsonl")[0]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["nowhere"], "does not exist"),
        (["calls"], "have no transcript"),
        (["lines.txt"], "--languages en"),
        (["calls.csv", "--flip-types", "colour"], "number_swap"),
        (["calls.csv", "--min-words", 30], "--min-words is above"),
        (["calls.csv", "--tts", "azure"], "speech=tts"),
        (["calls.csv", "--audio-root", "calls"], "2 audio: the clip is missing"),
        (["calls.csv", "--model", "nobody/none"], "nobody/none cannot be used"),
        (["calls.csv", "-M", "device"], "key=value"),
        (["calls.csv", "--model-base-url", "http://127.0.0.1/v1"], "--model, which is not set"),
        (["bare.csv", "--languages", "en", "--tts", "none"], "without clips go in a .txt file"),
        (["plain.csv"], "row 2: has no language"),
        (["plain.csv", "--languages", "es"], "no flip rules for 'es'"),
        (["mangled.jsonl", "--languages", "en"], "the text is not UTF-8"),
    ],
)
def test_bad_input_is_one_message_and_no_output(build, arguments, said):
    write_manifest(2)
    Path("lines.txt").write_text(sentence(0), "utf-8")
    Path("bare.csv").write_text(f"sentence\n{sentence(0)}", "utf-8")
    Path("plain.csv").write_text(f"path,text\ncalls/0.wav,{sentence(0)}", encoding="utf-8")
    Path("mangled.jsonl").write_text(
        r'{"path": "calls/0.wav", "text": "We need three \ud800."}', encoding="utf-8"
    )
    assert said in build("stimuli", *arguments, "--output", "set", exit_code=2).stderr
    assert not Path("set").exists()


def test_only_an_earlier_build_is_replaced_and_only_with_the_flag(build):
    common = ("stimuli", write_manifest(), "--output")
    build(*common, "set")
    before = files_of("set"), files_of("calls")
    assert "--overwrite" in build(*common, "set", "--seed", 1, exit_code=2).stderr
    assert "no build wrote" in build(*common, "calls", "--overwrite", exit_code=2).stderr
    assert "holds calls.csv" in build(*common, ".", "--overwrite", exit_code=2).stderr
    Path("set/ratings.jsonl").touch()
    assert "ratings.jsonl" in build(*common, "set", "--overwrite", exit_code=2).stderr
    Path("set/ratings.jsonl").unlink()
    assert (files_of("set"), files_of("calls")) == before


def test_the_working_folder_is_not_swapped_away(build, tmp_path, monkeypatch):
    manifest = tmp_path / write_manifest(1)
    Path("empty").mkdir()
    monkeypatch.chdir("empty")
    assert "new folder inside" in build("stimuli", manifest, "--output", ".", exit_code=2).stderr


def test_a_build_that_fails_while_writing_leaves_the_old_set(build, monkeypatch):
    common = ("stimuli", write_manifest(), "--output", "out/set")
    build(*common)
    before = files_of("out")

    def disk_full(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("shutil.copyfile", disk_full)
    assert "No space" in build(*common, "--overwrite", "--seed", 1, exit_code=2).stderr
    assert files_of("out") == before
    assert [path.name for path in Path("out").iterdir()] == ["set"]
