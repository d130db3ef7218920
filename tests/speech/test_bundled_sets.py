"""What the demo set and the hearing check promise."""

import json
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path

import pytest

from alme_tasks.audio.decode import decode
from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES
from alme_tasks.common.paths import PACKAGE_DIR
from alme_tasks.datasets.key_element import key_element_heard

BUNDLED = PACKAGE_DIR / "datasets" / "demo"
SOURCES = Path(__file__).parents[2] / "datasets" / "demo"


def lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def rows(name):
    return lines(BUNDLED / name / "stimuli.jsonl")


@pytest.mark.parametrize(
    ("name", "limit"), [("alme", 3_000_000), ("agent", 500_000), ("check", 500_000)]
)
def test_a_set_is_small_and_holds_just_its_own_clips(name, limit):
    clips = set((BUNDLED / name / "clips").iterdir())
    assert clips == {BUNDLED / name / row["audio_path"] for row in rows(name)}
    assert sum(clip.stat().st_size for clip in clips) < limit
    assert all(16_000 < len(decode(clip)) < 16_000 * 8 for clip in clips)


@pytest.mark.parametrize("name", ["alme", "agent", "check"])
def test_whisper_recovered_every_key_word(name):
    heard = {line["stimulus_id"]: line["text"] for line in lines(SOURCES / f"{name}-heard.jsonl")}
    for row in rows(name):
        transcript = heard[row["stimulus_id"]]
        assert key_element_heard(row["ref_text"], row["conflict_text"], transcript, row["language"])


def test_each_language_and_flip_type_has_its_answers_in_both_places_equally():
    places = defaultdict(Counter)
    for row in rows("alme"):
        question = row["question"]
        place = question["choices"].index(question["correct_answer"])
        places[row["language"], question["flip_type"]][place] += 1
    assert set(places) == set(product(LANGUAGES, FLIP_TYPES))
    assert all(count[0] == count[1] >= 1 for count in places.values())


def test_each_value_of_the_agents_rows_is_said_as_often_as_it_is_written():
    said, written = (
        Counter((row["slot"], row[name]) for row in rows("agent"))
        for name in ("said_value", "text_value")
    )
    assert said == written and said.total() == 24


def test_a_check_pair_differs_only_in_what_is_said():
    pairs = defaultdict(list)
    for row in rows("check"):
        pairs[row["pair"]].append(row)
    assert len(pairs) == 18
    for one, other in pairs.values():
        answers = {row["question"].pop("correct_answer") for row in (one, other)}
        assert one["question"] == other["question"]
        assert answers == set(one["question"]["choices"])
        assert one["ref_text"] == other["conflict_text"] != one["conflict_text"]
        assert one["conflict_text"] == other["ref_text"]
        assert one["speaker_id"] == other["speaker_id"]
