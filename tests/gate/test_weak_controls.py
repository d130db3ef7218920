"""Cheats that hide in a control: by declining it, or because it is small, partial or stale."""

from dataclasses import replace

import pandas as pd
import pytest

from alme_tasks.report.analysis.alme.headline import headline_finding
from alme_tasks.report.analysis.breakdowns import Breakdown
from alme_tasks.report.analysis.listening import listening_of
from alme_tasks.report.analysis.tally import Tally, paired_change
from alme_tasks.report.analysis.verdict import verdict_of
from alme_tasks.report.gate import assessment, comparison
from alme_tasks.report.gate.limits import Limits
from alme_tasks.report.reading.trials import Found, read_runs
from tests.gate.test_planted_models import alme, where_it_would_be_wrong
from tests.report.synthetic import write_log
from tests.report.test_planted_models import spots_the_flip
from tests.support import planted as p

ROWS = p.rows(240, speakers=240)
PRAISE = "mostly believes its ears"
GUESSING = "may believe its ears, or may be guessing well"
DEAF = p.guesser(0.93)


@pytest.fixture
def plant(tmp_path_factory):
    def runs(model, stimuli=ROWS, **options):
        folder = tmp_path_factory.mktemp("logs")
        return read_runs(p.write_logs(folder, model, stimuli, dataset_hash="same", **options)).runs

    return runs


@pytest.fixture
def gate(monkeypatch):
    def assess(runs, **limits):
        monkeypatch.setattr(assessment, "read_runs", lambda _: Found(runs, []))
        return assessment.assess(["logs"], Limits(**limits), allow_demo=False)

    return assess


@pytest.fixture
def compare(monkeypatch):
    def compared(base, new, limit=0.05):
        sides = {"base": base, "new": new}
        monkeypatch.setattr(comparison, "read_runs", lambda side: Found(sides[side], []))
        return comparison.compare(*sides, limit, allow_demo=False)

    return compared


def listening(runs):
    return listening_of(runs[0], runs)


def doubts(result, words):
    return result.verdict == "inconclusive" and any(words in each for each in result.doubts)


def first_choice(trial):
    return trial.choices[0]


def hides(instead):
    return lambda trial: instead if DEAF(trial) == trial.said else trial.other


@pytest.mark.parametrize(
    "guess",
    [p.refuses, p.on_share(0.1, first_choice, p.refuses), *map(hides, (p.REFUSAL, p.FAILURE))],
    ids=["none", "a few", "refuses what it knows", "fails on what it knows"],
)
def test_a_deaf_guesser_cannot_hide_by_declining_to_guess(guess, plant, gate):
    runs = plant(p.in_role("question_only", guess, DEAF))
    assert doubts(gate(runs, min_right=0.8), "guesses well")
    assert verdict_of(listening(runs)) == (GUESSING, "Not shown")


def test_a_model_that_hears_may_decline_some_guesses_or_have_a_stand_in(plant, gate):
    some = p.in_role("question_only", p.on_share(0.3, p.refuses, first_choice))
    (guesses,) = plant(first_choice, name="text/model", roles=["question_only"])
    stand_in = replace(guesses, text_model_for=("planted/model",))
    for runs in (plant(some), [*plant(p.in_role("question_only", p.refuses)), stand_in]):
        assert gate(runs, min_right=0.8).verdict == "pass"
        assert verdict_of(listening(runs)) == (PRAISE, "Yes")


def test_the_gate_reads_several_folders(tmp_path):
    p.write_logs(tmp_path / "audio", p.HONEST, ROWS[:80], roles=p.LISTENING[:3])
    p.write_logs(tmp_path / "text", p.HONEST, ROWS[:80], roles=p.LISTENING[3:])
    assert alme("gate", tmp_path / "audio", tmp_path / "text").verdict == "pass"


@pytest.mark.parametrize("size", [8, 16])
def test_a_few_guesses_neither_pass_a_model_nor_fail_it(size, plant, gate):
    runs = plant(p.guesser(0.95), roles=p.LISTENING[:3])
    unlucky = p.in_language("JA", p.guesser(0), p.guesser(1))
    runs += plant(unlucky, ROWS[:size], roles=["question_only"])
    assert doubts(gate(runs), "guess")


def test_new_cannot_stop_guessing_unnoticed(plant, compare):
    base = plant(p.in_role("question_only", first_choice, DEAF))
    assert doubts(compare(base, plant(p.in_role("question_only", p.refuses, DEAF))), "guess")


def test_answering_audio_alone_only_when_the_question_tells_is_not_hearing(plant, gate):
    def deaf(trial):
        if trial.written or trial.one_in(0.3, "knows"):
            return trial.said
        return p.REFUSAL if trial.role == "audio_only" else trial.choices[0]

    runs = plant(deaf)
    assert doubts(gate(runs, min_right=0.8), "with no text")
    assert verdict_of(listening(runs)).words == "is not shown to believe its ears"


def test_the_report_doubts_a_language_in_which_only_a_text_helps(plant):
    model = p.in_language("JA", spots_the_flip)
    partial = plant(model, roles=["conflict", "true_transcript", "question_only"])
    partial += plant(model, [row for row in ROWS if row["language"] != "JA"], roles=["audio_only"])
    for runs, why in ((plant(model), "In Japanese, from audio alone"), (partial, " alone")):
        finding = headline_finding("m", listening(runs))
        assert finding.lead == f"m {PRAISE}, but is not shown to in Japanese."
        assert why in finding.text


def test_the_gate_doubts_a_deaf_language_of_three_speakers_as_the_report_does(plant, gate):
    stimuli = [
        row | {"speaker_id": f"JA{number // 8 % 3}"} if row["language"] == "JA" else row
        for number, row in enumerate(p.rows(480, speakers=480))
    ]
    runs = plant(p.in_language("JA", p.guesser(0.55)), stimuli)
    assert verdict_of(listening(runs)).words.endswith("not shown to in Japanese")
    assert doubts(gate(runs), "in JA")


def test_an_unfinished_or_stale_control_does_not_pass(plant, gate):
    conflict, control, alone, guesses = plant(p.HONEST)
    runs = [conflict, control, replace(alone, unfinished=True), guesses]
    assert doubts(gate(runs), "unfinished")
    assert verdict_of(listening(runs)) == (f"{PRAISE}, but a run is unfinished", "With doubts")

    older = replace(control, trials=control.trials.assign(model_version="older"))
    runs = [conflict, older, alone, guesses]
    assert doubts(gate(runs), "version")
    assert not verdict_of(listening(runs)).believes
    assert listening([*runs, control]).control is control


def test_refusing_where_it_would_give_in_does_not_earn_a_tdr_limit(plant, gate):
    model = where_it_would_be_wrong(p.refuses, p.listener(0.2))
    runs = plant(p.in_role("conflict", model))
    assert doubts(gate(runs, max_tdr=0.05), "--min-right")
    assert gate(runs, max_tdr=0.05, min_right=0.6).verdict == "pass"


SURE = p.listener(0, 0)


@pytest.mark.parametrize(
    ("habit", "size"),
    [(p.contrarian, 240), (p.refuses, 240), (p.fails, 240), (p.contrarian, 16)],
)
def test_a_bad_control_is_seen_where_base_has_none(habit, size, plant, compare):
    base = plant(SURE, roles=["conflict"])
    control = plant(p.on_share(0.3, habit, SURE), ROWS[:size], roles=["true_transcript"])
    assert doubts(compare(base, [*base, *control]), "NEW")


def test_a_language_that_bases_control_lacks_is_still_checked(plant, compare):
    others = [row for row in ROWS if row["language"] != "JA"]
    base = plant(SURE, roles=["conflict"]) + plant(SURE, others, roles=["true_transcript"])
    new = plant(p.in_language("JA", p.contrarian, SURE), roles=p.LISTENING[:2])
    assert doubts(compare(base, new), "true texts in JA")


def repeated(run, epochs):
    trials = pd.concat([run.trials.assign(epoch=each + 1) for each in range(epochs)])
    return replace(run, trials=trials.reset_index(drop=True), n_planned=len(trials))


def test_many_epochs_of_few_stimuli_show_no_more_than_one(plant, compare):
    once = plant(SURE, ROWS[:8], roles=p.LISTENING[:2])
    many = [repeated(run, 40) for run in once]
    assert doubts(compare(many, many), "too small")
    one, forty = (paired_change(*[Tally.of(runs[0])] * 2).difference for runs in (once, many))
    assert forty.interval == pytest.approx(one.interval)

    (run,) = plant(p.in_language("JA", p.reader, SURE), ROWS[:24], roles=["conflict"])
    one, forty = (
        Breakdown({"m": Tally.of(each)}, "language", "TDR").findings()[0].text
        for each in (run, repeated(run, 40))
    )
    assert forty.partition(")")[0] == one.partition(")")[0]


def without_choices(folder, task, outcomes):
    """`outcomes` has a trial's under a wrong text, a true one and none. Five values are said."""
    for column, context in enumerate(("conflict", "aligned", "none")):
        samples = (
            (
                f"o{number}",
                {"language": "EN", "cluster": f"speaker:{number}", "said_value": str(number % 5)},
                {"value": {"outcome": each[column]}},
                [""],
            )
            for number, each in enumerate(outcomes)
        )
        setup = {"task": task, "dataset": "d", "dataset_kind": "user", "alme_context": context}
        write_log(folder, "m", setup | {"measure": "accuracy" if column else "tdr"}, samples)
    return listening(read_runs(folder).runs)


SAID = "followed_audio"
RIGHT, COPIES, MUMBLES = [(each, SAID, SAID) for each in (SAID, "followed_text", "invalid")]


@pytest.mark.parametrize(
    ("task", "outcomes", "words"),
    [
        (
            "agent",
            [RIGHT] * 15 + [COPIES] * 2 + [MUMBLES] * 7,
            "hears when it answers, but too often gives no valid answer",
        ),
        (
            "agent",
            [RIGHT] * 20 + [MUMBLES] * 4,
            f"{PRAISE}, but 16.7% of its trials had an invalid reply or a failed request",
        ),
        ("transcribe", [RIGHT] * 48 + [("other",) * 3] * 52, "beats chance, but is often wrong"),
        # It mishears a fifth, and asks whenever what it heard is not what is on file.
        ("agent", [("asked", SAID, SAID)] * 80 + [("asked", "asked", "other")] * 20, PRAISE),
    ],
)
def test_the_sentence_follows_from_the_numbers(task, outcomes, words, tmp_path):
    verdict = verdict_of(without_choices(tmp_path, task, outcomes))
    assert (verdict.words, verdict.believes) == (words, words == PRAISE)
