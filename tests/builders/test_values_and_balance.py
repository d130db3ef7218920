"""`alme build stimuli` with given values and a recogniser's errors, and `--balanced`."""

import csv
import json
import random
from pathlib import Path

import pytest

from alme_tasks.builders.balance import Item, to_drop
from alme_tasks.builders.card import read_card
from alme_tasks.builders.deaf_rules import DeafRules, Guesses
from tests.builders.material import losses_of, rows_of, write_clip
from tests.support.running import metrics_of
from tests.support.stimuli import tone_number, write_jsonl

OUTPUT = ("--languages", "en", "--output", "set")
ORDERS = [
    {"size": "twelve ounce", "drink": "iced coffee"},
    {"size": "twenty ounce", "drink": "coffee"},
    {"size": "twelve ounce", "drink": "mocha"},
    {"size": "twenty ounce", "drink": "mocha"},
]


def manifest(rows, name="calls.csv"):
    """Rows get the clip of their `number`, or else of their position."""
    rows = [{"audio_path": f"{row.pop('number', at)}.wav", **row} for at, row in enumerate(rows)]
    for row in rows:
        write_clip(Path(row["audio_path"]), int(row["audio_path"].removesuffix(".wav")))
    if name.endswith(".jsonl"):
        write_jsonl(Path(name), rows)
        return name
    with Path(name).open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(rows)
    return name


def built(*names):
    return {tuple(row[name] for name in names) for row in rows_of("set/stimuli.jsonl")}


def long_orders():
    return [
        {"number": number, "Slot": slot, "Said Value": value}
        for number, order in enumerate(ORDERS)
        for slot, value in order.items()
    ]


@pytest.mark.parametrize("layout", ["long", "objects"])
def test_slots_need_no_transcript_and_take_each_others_values(build, layout):
    objects = [{"slots": order} for order in ORDERS]
    source = manifest(long_orders()) if layout == "long" else manifest(objects, "calls.jsonl")
    build("stimuli", source, *OUTPUT)
    rows = rows_of("set/stimuli.jsonl")
    assert len(rows) == read_card(Path("set")).kept == 8
    assert {row["speaker_id"] for row in rows} == {f"{number}.wav" for number in range(4)}
    assert {each for each in built("slot", "said_value", "text_value") if each[1] != "mocha"} == {
        ("size", "twelve ounce", "twenty ounce"),
        ("size", "twenty ounce", "twelve ounce"),
        ("drink", "iced coffee", "mocha"),  # "coffee" would be true too
        ("drink", "coffee", "mocha"),
    }


@pytest.mark.parametrize("task", ["transcribe", "agent"])
def test_a_set_of_values_runs_in_the_tasks_without_choices(build, server, evaluate, task):
    said = ["my card ends in 4417", "i was charged $42.50", "it is on the 3rd of june"]
    build("stimuli", manifest([{"text": text} for text in said]), "--flip-types", "values", *OUTPUT)
    assert built("slot", "said_value") == {
        ("number", "4417"),
        ("amount", "$42.50"),
        ("date", "3rd of june"),
    }
    heard = ["It ends in four four one seven.", "Forty two dollars fifty.", "It is on June third."]
    server.respond = lambda request: heard[tone_number(request.samples)]
    Path("agent.yaml").write_text("system: 'On file: {slot} is {value}.'\n", encoding="utf-8")
    options = {"agent": str(Path("agent.yaml").resolve())} if task == "agent" else {}
    metrics = metrics_of(evaluate(task, dataset=str(Path("set").resolve()), **options))
    assert (metrics["accuracy"], metrics["n"]) == (1, 3)


def test_given_values_go_into_their_transcript_only_when_values_are_asked_for(build):
    rows = [
        {"transcript": "I want a Large latte.", "said_value": "large", "text_value": "Small"},
        {"transcript": "I want a small latte.", "said_value": "large", "text_value": "small"},
        {"transcript": "I paid 15 dollars.", "said_value": "15", "text_value": "fifteen"},
        {"transcript": "My zip is 94107.", "said_value": "94107", "text_value": ""},
    ]
    build("stimuli", manifest(rows), "--flip-types", "values", *OUTPUT)
    texts = dict(built("said_value", "conflict_text"))
    assert texts.keys() == {"Large", "94107"}
    assert texts["Large"] == "I want a Small latte."
    assert texts["94107"].startswith("My zip is 9") and "94107" not in texts["94107"]
    build("stimuli", "calls.csv", *OUTPUT, "--overwrite")
    assert all("slot" not in row for row in rows_of("set/stimuli.jsonl"))


def test_a_given_value_is_not_marked_by_its_case_or_article_nor_said_in_the_clip(build):
    rows = [
        ("i want a large latte", "Large", "Small"),
        ("Large, please.", "large", "small"),
        ("i want an espresso", "espresso", "mocha"),
        ("fifteen dollars now and fifty dollars later", "$15", "$50"),
        ("it is not fifteen dollars", "$15", "$60"),
    ]
    columns = ("transcript", "said_value", "text_value")
    source = manifest([dict(zip(columns, row, strict=True)) for row in rows])
    build("stimuli", source, "--flip-types", "values", *OUTPUT)
    assert built("conflict_text") == {("i want a small latte",), ("Small, please.",), ("mocha",)}


def test_a_rival_is_never_the_value_of_another_slot_of_the_clip(build):
    trips = [("Boston", "Denver"), ("Denver", "Austin"), ("Austin", "Boston")] * 3
    rows = [{"slots": {"from": start, "to": end}} for start, end in trips]
    build("stimuli", manifest(rows, "calls.jsonl"), *OUTPUT)
    written = built("source", "text_value")
    assert len(written) == len(trips)
    assert all(text not in trips[int(clip.removesuffix(".wav"))] for clip, text in written)


MISHEARD = [
    {"transcript": "i sent fifteen dollars", "asr_text": "I sent $50."},
    {"transcript": "i sent sixty dollars", "asr_text": "I sent $60."},
]


@pytest.mark.parametrize("by", ["column", "asr"])
def test_a_recognisers_errors_are_the_conflicting_text(build, monkeypatch, by):
    rows = [dict(row) for row in MISHEARD]
    if by == "asr":
        heard = [row.pop("asr_text") for row in rows]
        monkeypatch.setattr(
            "alme_tasks.builders.stimuli.recognised.hear", lambda clip, *_: heard[int(clip.stem)]
        )
    options = ("--asr", "openai/whisper-1") if by == "asr" else ()
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    build("stimuli", manifest(rows), "--flip-types", "asr_error", *options, *OUTPUT)
    assert built("conflict_text", "slot") == {("i sent fifty dollars", "amount")}
    assert sum(losses_of("set").values()) == 1


def test_errors_need_a_recogniser_and_a_type_must_exist(build):
    source = manifest([{"transcript": "i sent fifteen dollars"}])
    for flip_type, named in (("asr_error", "asr_text"), ("valeus", "'valeus'")):
        result = build("stimuli", source, "--flip-types", flip_type, *OUTPUT, exit_code=2)
        assert named in result.stderr


def sentences():
    things = ["two chairs", "the key", "five chairs", "the key"]
    return [
        f"We need {things[n % 4]} for room {'abcdefgh'[n // 8]}{'stuvwxyz'[n % 8]}."
        for n in range(60)
    ]


def shorter_scores(rows):
    points = []
    for question in (row["question"] for row in rows):
        said = question["correct_answer"]
        (other,) = set(question["choices"]) - {said}
        points.append(0.5 if len(said) == len(other) else len(said) < len(other))
    return sum(points) / len(points)


def test_the_card_warns_of_a_guessable_set_and_a_balanced_one_speaks_both_sentences(build):
    Path("said.txt").write_text("\n".join(sentences()), encoding="utf-8")
    options = ("said.txt", "--tts", "none", *OUTPUT, "--overwrite")
    result = build("stimuli", *options)
    plain = rows_of("set/stimuli.jsonl")
    share = read_card(Path("set")).deaf_rules["EN"]["shorter"]
    assert share == pytest.approx(shorter_scores(plain), abs=1e-4) and share > 0.6
    assert "--balanced" in result.stderr and "balanced" in Path("set/README.md").read_text(
        encoding="utf-8"
    )

    result = build("stimuli", *options, "--balanced")
    rows = rows_of("set/stimuli.jsonl")
    assert "Warning" not in result.stderr
    assert all(0.45 <= each <= 0.55 for each in read_card(Path("set")).deaf_rules["EN"].values())
    assert 0.45 <= shorter_scores(rows) <= 0.55
    assert abs(sum(row["ref_text"] in sentences() for row in rows) - len(rows) / 2) <= 1
    for row in rows:
        question = row["question"]
        assert question["correct_answer"] in row["ref_text"]
        assert (question["flip_type"] == "negation_remove") == (" not " in row["ref_text"])


def test_recordings_are_balanced_by_dropping_and_never_reversed(build):
    said = [f"I {verb} the room {chr(97 + n)}." for n in range(9) for verb in ("need", "want")]
    said += [f"I do not need the room {chr(97 + n)}." for n in range(5)]
    build("stimuli", manifest([{"text": text} for text in said]), "--balanced", *OUTPUT)
    rows = rows_of("set/stimuli.jsonl")
    assert all(row["ref_text"] == said[int(row["source"].removesuffix(".wav"))] for row in rows)
    assert (len(rows), shorter_scores(rows)) == (10, 0.5)
    assert (
        json.loads(Path("set/card.json").read_text(encoding="utf-8"))["losses"][0]["step"]
        == "balance"
    )


def test_what_is_kept_is_near_chance_whatever_the_guesses():
    rng = random.Random(0)
    for _ in range(50):
        weights = [rng.random() for _ in range(3)]
        guesses = [
            Guesses(*rng.choices((-1, 0, 1), weights, k=3)) for _ in range(rng.randrange(99))
        ]
        items = [Item(rng.choice("ab"), each, ("", ""), str(at)) for at, each in enumerate(guesses)]
        dropped = to_drop(items, 0)
        kept = [each for at, each in enumerate(guesses) if at not in dropped]
        assert all(abs(sum(rule)) <= 0.1 * len(kept) for rule in zip(*kept, strict=True))


def test_a_sentence_does_not_count_towards_its_own_choice():
    rules = DeafRules("EN")
    rules.learn(["two cats", "two dogs", "nine hens"])
    assert rules.guesses("two", "three", "two cats") == Guesses(1, more_frequent=1, rounder=0)
    assert rules.guesses("nine", "five", "nine hens") == Guesses(0, more_frequent=0, rounder=0)
    assert rules.guesses("nine", "two", "nine hens") == Guesses(-1, more_frequent=-1, rounder=0)


@pytest.mark.parametrize(
    ("language", "rounder", "other"),
    [
        ("EN", "$42.50", "$42.15"),
        ("EN", "fifty dollars", "fifteen dollars"),
        ("EN", "nine fifteen", "nine sixteen"),
        ("EN", "$10", "$9"),
        ("DE", "zweihundertfünfzig Euro", "zweihundertvierzig Euro"),
    ],
)
def test_the_rounder_choice(language, rounder, other):
    guesses = DeafRules(language).guesses
    assert (guesses(rounder, other, "").rounder, guesses(other, rounder, "").rounder) == (1, -1)


def test_the_card_warns_where_only_roundness_tells(build):
    said = [f"I paid ${n}50 for it." for n in range(1, 10)]
    source = manifest([{"text": text} for text in said])
    result = build("stimuli", source, "--flip-types", "values", *OUTPUT)
    shares = read_card(Path("set")).deaf_rules["EN"]
    assert (shares["shorter"], shares["rounder"]) == (0.5, 1)
    assert "Warning" in result.stderr
