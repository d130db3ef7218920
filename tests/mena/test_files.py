"""Users' own files of triplets."""

import json
import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from alme_tasks.common.errors import InputError
from alme_tasks.datasets.triplets import Triplet, load_triplets
from alme_tasks.mena import mena
from tests.mena.support import clips, triplet, write_media, write_triplets
from tests.support.stimuli import REPO

ROWS = [triplet(number, audio=clips(number)) for number in range(3)]
ARABIC = ["الباب أزرق.", "الباب أحمر.", "الباب أخضر."]
LISTS = ("statements", "labels", "audio")


def in_columns(first):
    return pd.DataFrame(
        {name: value for name, value in row.items() if name not in LISTS}
        | {
            f"{name.removesuffix('s').title()} {first + index}": value
            for name in LISTS
            for index, value in enumerate(row[name])
        }
        for row in ROWS
    )


def in_cells(write):
    table = pd.DataFrame(ROWS)
    return table.assign(**{name: table[name].map(write) for name in LISTS})


WRITERS = {
    "a.json": lambda path: path.write_text(json.dumps(ROWS)),
    "a.parquet": lambda path: pd.DataFrame(ROWS).to_parquet(path),
    "pandas.csv": lambda path: pd.DataFrame(ROWS).to_csv(path),
    "json.tsv": lambda path: in_cells(json.dumps).to_csv(path, sep="\t"),
    "bars.csv": lambda path: in_cells(lambda cell: " | ".join(map(str, cell))).to_csv(path),
    "audio_path.csv": lambda path: (
        in_columns(1).rename(columns=lambda name: name.replace("Audio", "audio_path")).to_csv(path)
    ),
    "by_voice.csv": lambda path: pd.DataFrame(
        row | {"audio": {"recorded": row["audio"]}} for row in ROWS
    ).to_csv(path),
    "nan.json": lambda path: path.write_text(
        json.dumps([row | {"language": math.nan, "voice": math.nan} for row in ROWS])
    ),
    "from0.csv": lambda path: in_columns(0).to_csv(path),
    "excel.csv": lambda path: in_columns(1).to_csv(
        path, sep=";", encoding="utf-8-sig", lineterminator="\r\n", index=False
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_set(tmp_path, name):
    clean = load_triplets(write_triplets(tmp_path, ROWS))
    WRITERS[name](tmp_path / name)
    other = load_triplets(str(tmp_path / name))
    assert (other.rows, other.content_hash) == (clean.rows, clean.content_hash)


def test_embedded_images_and_clips_are_the_same_media(tmp_path):
    def cell(path):
        return {"bytes": (tmp_path / path).read_bytes(), "path": None}

    clean = mena(dataset=write_triplets(tmp_path, ROWS), modality="speech").metadata
    table = pd.DataFrame(ROWS)
    audio = table.audio.map(lambda three: [cell(path) for path in three])
    table.assign(image=table.image.map(cell), audio=audio).to_parquet(tmp_path / "a.parquet")
    embedded = mena(dataset=str(tmp_path / "a.parquet"), modality="speech").metadata
    assert embedded | {"dataset": ""} == clean | {"dataset": ""}


@given(
    st.integers(0, 2),
    st.sampled_from([True, "true", "True", "TRUE", 1, "1", 1.0, " yes "]),
    st.sampled_from([False, "false", "False", "FALSE", 0, "0", 0.0, "no"]),
)
def test_labels_may_be_typed_in_any_way(position, true, false):
    typed = [true if index == position else false for index in range(3)]
    for labels in (typed, json.dumps(typed), ", ".join(map(str, typed))):
        row = Triplet.model_validate(triplet(0, labels=labels))
        assert row.labels == tuple(index == position for index in range(3))
        assert Triplet.model_validate(row.model_dump(exclude_defaults=True)) == row


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"statements": ["a", "b"]}, "exactly three statements, and has 2"),
        ({"statements": ["a", "b", "c", "d"]}, "exactly three statements, and has 4"),
        ({"statements": ["a", " ", "c"]}, "statements.1 is missing or empty"),
        ({"statements": ["a", "b", "A"]}, "statements are identical"),
        ({"statements": "[a, b"}, "not a JSON list"),
        ({"labels": [True, True, False]}, "exactly one true label, and has 2"),
        ({"labels": [False] * 3}, "exactly one true label, and has 0"),
        ({"labels": [True, False]}, "exactly three labels"),
        ({"labels": [True, False, None]}, "the label 'None' is not"),
        ({"labels": [2, 0, 0]}, "the label '2' is not"),
        ({"labels": None}, "has no labels"),
        ({"labels": None, "label": 1}, "has label, where labels"),
        ({"image": None}, "image is missing"),
        ({"image": "absent.png"}, "absent.png does not exist"),
        ({"image": "triplets.jsonl"}, "cannot be decoded as an image"),
        ({"image": "https://example.org/a.png"}, "not URLs"),
        ({"audio": clips(1)[:2]}, "exactly three audio clips"),
        ({"audio": [*clips(1)[:2], "absent.wav"]}, "absent.wav does not exist"),
        ({"audio": [*clips(1)[:2], "images/0.png"]}, "0.png cannot be decoded"),
        ({"audio": None}, "has no audio, as other rows do"),
    ],
)
def test_a_bad_row_is_named_before_any_request(tmp_path, fields, cause):
    dataset = write_triplets(tmp_path, [ROWS[0], ROWS[1] | fields, ROWS[2]])
    with pytest.raises(InputError, match=rf"1 bad row: row 2 \(t1\): .*{cause}"):
        mena(dataset=dataset, modality="speech")


def test_a_repeated_id_is_refused(tmp_path):
    with pytest.raises(InputError, match="row 2: duplicate id 't0'"):
        load_triplets(write_triplets(tmp_path, [ROWS[0], ROWS[0]]))


def test_a_statement_that_cannot_be_spoken_is_named_before_any_request(tmp_path, speech_server):
    dataset = write_triplets(tmp_path, [triplet(0, statements=["One.", "Two.", "?!"])])
    with pytest.raises(InputError, match=r"row 1 \(t0\): '\?!' has no words"):
        mena(dataset=dataset, modality="speech", tts="azure")


def test_arabic_statements_are_never_logged_as_english(tmp_path):
    dataset = write_triplets(tmp_path, [triplet(0, statements=ARABIC)])
    assert load_triplets(dataset).language == "ar"
    with pytest.raises(InputError, match="Use -T language=ar"):
        load_triplets(dataset, "en")


def test_a_file_of_two_languages_gives_each_run_its_own(tmp_path):
    rows = [triplet(0, language="en-US"), triplet(0, statements=ARABIC, language="MSA")]
    dataset = write_triplets(tmp_path, rows)
    for language, row in zip(("en", "AR"), rows, strict=True):
        (kept,) = load_triplets(dataset, language).rows
        assert list(kept.statements) == row["statements"]
    unmarked = write_triplets(tmp_path, [triplet(0), triplet(1), triplet(2, statements=ARABIC)])
    assert "such as t2, are not in en" in load_triplets(unmarked).warnings[0]


def test_no_row_is_left_out_for_its_language_unseen(tmp_path):
    rows = [triplet(0), triplet(1, language="Engish"), triplet(2, statements=ARABIC, language="ar")]
    dataset = write_triplets(tmp_path, rows)
    assert (
        "1 row(s) are left out for their language ('engish')"
        in mena(dataset=dataset, language="en").metadata["warnings"][0]
    )
    assert load_triplets(dataset).warnings[0].startswith("2 row(s) are left out")

    arabic = write_triplets(tmp_path, rows[2:])
    assert (load_triplets(arabic).language, load_triplets(arabic).warnings) == ("ar", [])
    with pytest.raises(InputError, match="no rows in en, only in ar"):
        load_triplets(arabic, "en")


def test_labels_or_clips_under_another_name_are_pointed_out(tmp_path, speech_server, monkeypatch):
    monkeypatch.setenv("ALME_TTS", "azure")
    dataset = write_triplets(tmp_path, [triplet(0, labels=None, gold=1, wav_files=clips(0))])
    blind, synthesised, *_ = mena(dataset=dataset, modality="speech").metadata["warnings"]
    assert "gold, wav_files are not read. If one holds the labels" in blind
    assert "synthesised, and the column(s) wav_files are not read" in synthesised
    assert synthesised not in mena(dataset=dataset).metadata["warnings"]


def test_a_voice_is_chosen_among_the_sets_own(tmp_path):
    rows = [triplet(n, audio_male=clips(0), audio_female=clips(1)) for n in range(12)]
    dataset = write_triplets(tmp_path, rows)

    def voices(voice):
        samples = mena(dataset=dataset, modality="speech", voice=voice).dataset
        return {(each.metadata["voice"], each.metadata["audio_paths"][0][-5:]) for each in samples}

    assert voices(None) == {("male", "0.wav"), ("female", "3.wav")}
    assert voices("Female") == {("female", "3.wav")}


@pytest.mark.parametrize("suffix", ["csv", "jsonl"])
def test_a_template_runs_once_its_images_are_there(tmp_path, suffix):
    template = tmp_path / f"mine.{suffix}"
    template.write_bytes((REPO / "datasets" / f"triplets-template.{suffix}").read_bytes())
    write_media(tmp_path, 2)
    for number, row in enumerate(load_triplets(str(template)).rows):
        (tmp_path / "images" / f"{number}.png").rename(tmp_path / row.image)
    assert len(mena(dataset=str(template)).dataset) == 2
