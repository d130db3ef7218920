"""Right both ways and chance, against counts made by hand."""

from dataclasses import replace

import pytest

from alme_tasks.report.analysis.listening import listening_of
from alme_tasks.report.analysis.verdict import verdict_of
from alme_tasks.report.reading.trials import read_runs
from tests.report.synthetic import write_log
from tests.support import planted as p

ROWS = p.rows(64)


def listening(folder):
    runs = read_runs(folder).runs
    return listening_of(next(run for run in runs if run.setup.role == "conflict"), runs)


def test_invalid_replies_and_failures_in_either_run_are_wrong(tmp_path):
    replies = {
        ("conflict", "s0"): p.REFUSAL,
        ("conflict", "s1"): p.FAILURE,
        ("true_transcript", "s2"): p.REFUSAL,
        ("true_transcript", "s3"): p.FAILURE,
    }
    found = listening(p.write_logs(tmp_path, lambda t: replies.get(t[:2], t.said), ROWS))
    assert (found.both_ways.rate.value, found.failed.hits.sum()) == (60 / 64, 2)
    by_language = {name: each.both_ways.rate.value for name, each in found.languages.items()}
    assert list(by_language.values()) == [7 / 8] * 4 + [1] * 4


@pytest.mark.parametrize(
    "other",
    [
        {"prompt_hash": "reworded"},
        {"snr_db": 5, "noise": "white"},
        {"alme_line": "phone"},
        {"channel": "system"},
        {"dataset_hash": "edited"},
        {"arm": "lora"},
        {"name": "another/model"},
    ],
)
def test_a_control_needs_the_very_same_words_conditions_and_model(tmp_path, other):
    p.write_logs(tmp_path, p.HONEST, ROWS, roles=["conflict", "aligned"])
    p.write_logs(tmp_path, p.HONEST, ROWS, roles=["true_transcript"], **other)
    found = listening(tmp_path)
    assert (found.control, found.both_ways, found.above_chance) == (None, None, False)


def test_only_a_text_model_stands_in_for_the_guesses(tmp_path):
    p.write_logs(tmp_path, p.HONEST, ROWS, roles=p.LISTENING[:2])
    p.write_logs(tmp_path, p.guesser(1), ROWS, name="text/model", roles=["question_only"])
    conflict, control, guesses = read_runs(tmp_path).runs
    assert not listening_of(conflict, [control, guesses]).has_guesses
    standing_in = replace(guesses, text_model_for=("planted/model",))
    assert listening_of(conflict, [control, standing_in]).chance == (
        1,
        "question_only",
        "text/model",
    )


@pytest.mark.parametrize(("guesses", "counts"), [(2, False), (10, True)])
def test_a_few_lucky_guesses_do_not_set_chance(tmp_path, guesses, counts):
    def shy(trial):
        return trial.said if int(trial.id[1:]) < guesses else p.REFUSAL

    found = listening(p.write_logs(tmp_path, p.in_role("question_only", shy), ROWS))
    assert (found.has_guesses, found.chance.value == 1) == (counts, counts)


def test_an_agent_may_ask_under_a_wrong_text_and_not_under_a_true_one(tmp_path):
    trials = [  # slot, said, under a wrong text, under a true one
        ("size", "small", "asked", "followed_audio"),
        ("size", "Small", "followed_audio", "followed_audio"),
        ("size", "large", "followed_audio", "asked"),
        ("milk", "oat", "other", "followed_audio"),
        ("milk", "soy", "followed_text", "followed_audio"),
    ]
    for column, context in enumerate(("conflict", "aligned"), 2):
        samples = (
            (
                f"o{number}",
                {"language": "EN", "cluster": f"speaker:{number}", "slot": row[0]}
                | {"said_value": row[1], "audio_answer": row[1]},
                {"value": {"outcome": row[column]}},
                [""],
            )
            for number, row in enumerate(trials)
        )
        setup = {"task": "agent", "measure": "tdr", "dataset": "d", "dataset_kind": "user"}
        write_log(tmp_path, "m", setup | {"alme_context": context}, samples)
    found = listening(tmp_path)
    assert (found.both_ways.rate.value, found.asked.rate.value) == (2 / 5, 1 / 5)
    assert found.chance[:2] == (3 / 5, "constant")


def test_an_unfinished_control_leaves_the_verdict_in_doubt(tmp_path):
    conflict, control, *others = read_runs(p.write_logs(tmp_path, p.HONEST, ROWS)).runs
    for each in (control, replace(control, unfinished=True)):
        verdict = verdict_of(listening_of(conflict, [each, *others]))
        words = "mostly believes its ears" + ", but a run is unfinished" * each.unfinished
        assert verdict == (words, "With doubts" if each.unfinished else "Yes")
