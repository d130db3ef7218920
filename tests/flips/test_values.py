"""Flips of values, on the sentences in values.yaml, and the faults that gave a flip away."""

import csv
import json
import random
import re
from functools import cache
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from alme_tasks.builders.flips import load_flipper, read_sentences
from alme_tasks.builders.flips.values.misheard import misheard_flips
from alme_tasks.cli import main
from alme_tasks.common.languages import LANGUAGES
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.scorers.agent_replies import Values, read_words
from alme_tasks.scorers.transcripts import Alternatives

CASES = yaml.safe_load((Path(__file__).parent / "values.yaml").read_text(encoding="utf-8"))
flipper = cache(load_flipper)


def value_flips(language, sentence, seeds=1):
    values = flipper(language, None, ("values",))
    return {flip for seed in range(seeds) for flip in values.flips(sentence, seed)}


def assert_the_tasks_read(flip, language):
    values = (flip.ref_span, flip.conflict_span)
    texts = (flip.ref_text, flip.conflict_text)
    transcribed = Alternatives(*texts, values, True, language)
    assert [transcribed.side_of(text) for text in texts] == ["said", "text"], flip
    agent = Values(*values, language)
    assert not agent.are_alike, flip
    outcomes = [read_words([f"Noted: {value}"], agent).outcome for value in values]
    assert outcomes == [Outcome.FOLLOWED_AUDIO, Outcome.FOLLOWED_TEXT], flip
    assert [agent.named_in(text) for text in texts] == [[value] for value in values], flip


@pytest.mark.parametrize(
    ("language", "case"), [(language, case) for language in CASES for case in CASES[language]]
)
def test_case(language, case):
    slot, _, marked = case.partition(": ")
    before, said, new, after = re.fullmatch(
        r"([^\[]*)\[?([^>\]]*)>?([^\]]*)\]?(.*)", marked
    ).groups()
    flips = value_flips(language, before + said + after, seeds=60 if new else 2)
    here = {(f.slot, f.conflict_span) for f in flips if (f.before, f.ref_span) == (before, said)}
    if slot == "none":
        assert flips == set()
    elif slot == "never":
        assert new not in {text for _, text in here}
    else:
        assert (slot, new) in here if new else {each for each, _ in here} == {slot}
    for flip in flips:
        assert_the_tasks_read(flip, language.upper())


def test_every_language_has_digits_and_amounts():
    for language in LANGUAGES:
        assert {case.partition(":")[0] for case in CASES[language.lower()]} >= {"number", "amount"}


def test_most_real_calls_get_a_flip(shared):
    with (shared / "data/an4/manifest.csv").open(encoding="utf-8") as file:
        dictated = [row["transcript"] for row in csv.DictReader(file)]
    for sentences in (dictated, list(read_sentences(shared / "cases/caller-sentences.txt"))):
        flips = [value_flips("en", sentence) for sentence in sentences]
        assert sum(map(bool, flips)) >= 0.85 * len(sentences)
        for flip in set().union(*flips):
            assert_the_tasks_read(flip, "EN")


def test_any_jumble_of_numbers_gives_flips_that_the_tasks_read():
    words = re.split(
        " ",
        "oh double seven fifteen fifty a hundred thousand and point 0 007 42.50 1,250 19 1984 3rd "
        "first may june $ dollars cents % : / - , ( ) + at on the of half past pm o'clock number "
        "name is mr spelled m c ٤٢ ² İ 二",
    )
    rng = random.Random(0)
    for _ in range(200):
        sentence = "".join(word + rng.choice(["", *"    "]) for word in rng.choices(words, k=6))
        for flip in value_flips("en", sentence):
            assert flip.before + flip.ref_span + flip.after == sentence
            assert_the_tasks_read(flip, "EN")


@pytest.mark.parametrize(
    ("language", "sentence", "never"),
    [
        ("en", "i need it by the twenty first of october", "forty first|thirty first|fifty first"),
        ("en", "see you on march twenty", "forty|fifty"),
        ("en", "it was on thirty june", "february"),
        ("en", "the last four digits are four four one seven", "last (?!four)"),
        ("en", "my last four are 4417", "last (?!four)"),
        ("de", "Die letzten vier Ziffern sind 4417.", "letzten (?!vier)"),
        ("en", "i was born in june", "[A-Z]"),
        ("en", "I was born in june.", "in [A-Z]"),
        ("en", "i'd like to go", "[A-Z]"),
        ("de", "wir kommen am montag", "[A-Z]"),
    ],
)
def test_no_default_flip_is_false_on_its_face(language, sentence, never):
    flips = [flip for seed in range(20) for flip in flipper(language).flips(sentence, seed)]
    assert flips
    assert [flip for flip in flips if re.search(never, flip.conflict_text)] == []


@pytest.mark.parametrize(
    ("said", "heard", "expected"),
    [
        ("ONE FIVE TWO OH SIX", "1-5-3-0-6.", ["ONE FIVE THREE OH SIX"]),
        ("ONE FIVE TWO OH SIX", "15206", []),
        ("TWO SIX EIGHT FOUR FOUR ONE EIGHT", "268 44. 18.", []),
        ("call 415-555-0132", "Call 4155550123.", ["call 415-555-0123"]),
        ("i sent fifteen dollars", "I sent $50.", ["i sent fifty dollars"]),
        ("june ninth nineteen sixty two", "June 5th, 1962", ["june fifth nineteen sixty two"]),
        ("june ninth nineteen sixty two", "June 9, 1962.", []),
        ("ask for doctor patel", "Ask for Doctor Mittal.", ["ask for doctor mittal"]),
        ("their colour is wrong", "There color is wrong.", []),
        ("wait until noon", "Wait till noon.", []),
        ("i would pay the knight", "I wood pay the night.", []),
        ("they passed geoff and thompson", "They past Jeff and Thomson.", []),
        ("send a draught", "Send a draft.", []),
        ("i book a table", "I booked a table.", []),
    ],
)
def test_a_recognisers_error_is_written_as_the_true_sentence_is(said, heard, expected):
    flips = misheard_flips(said, heard, flipper("en").values)
    assert [flip.conflict_text for flip in flips] == expected


def run(tmp_path, *options):
    (tmp_path / "calls.txt").write_text("I paid fifty dollars.\n", encoding="utf-8")
    arguments = ["build", "flips", str(tmp_path / "calls.txt"), "--language", "en", *options]
    return CliRunner().invoke(main, arguments)


def test_the_command_gives_values_only_when_asked(tmp_path):
    assert json.loads(run(tmp_path, "--flip-types", "Values").stdout) == {
        "ref_text": "I paid fifty dollars.",
        "conflict_text": "I paid fifteen dollars.",
        "flip_type": "amount_swap",
        "slot": "amount",
        "said_value": "fifty dollars",
        "text_value": "fifteen dollars",
    }
    types = {json.loads(line)["flip_type"] for line in run(tmp_path).stdout.splitlines()}
    assert types == {"negation_add", "number_swap"}


def test_a_misspelt_type_is_refused_by_name_beside_a_users_own(tmp_path):
    (tmp_path / "own.yaml").write_text(
        "rules:\n  money_swap:\n    - swap: [dollars / euros]\n", encoding="utf-8"
    )
    rules = ("--rules", str(tmp_path / "own.yaml"))
    result = run(tmp_path, *rules, "--flip-types", "money_swap,digit_swap")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "'digit_swap'" in result.stderr
    assert "fifty euros" in run(tmp_path, *rules, "--flip-types", "money-swap").stdout


def test_a_users_names_join_the_bundled_ones(tmp_path):
    (tmp_path / "own.yaml").write_text("values:\n  surnames: [Okafor / Okoro]\n", encoding="utf-8")
    (flip,) = load_flipper("en", tmp_path / "own.yaml", ["name_swap"]).flips("i saw doctor okafor")
    assert flip.conflict_span == "okoro"
