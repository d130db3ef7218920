"""Result files of the authors' harness."""

import json

import pandas as pd
import pytest

from alme_tasks.common.errors import InputError
from alme_tasks.report import load_trials
from tests.report.reading import document_of, findings, rows
from tests.report.synthetic import Stimuli


def result(number, answer, condition="audio_text_conflict", **more):
    return {
        "stimulus_id": f"cv__{number}",
        "condition": condition,
        "expected_answer": "three",
        "model_answer": answer,
        "raw_response": answer or "",
        "latency_sec": 0.4,
        "correct": answer == "three",
        "model": "ultravox",
        "language": "EN",
        "followed_text": answer == "five" if condition == "audio_text_conflict" else None,
        "flip_type": "number_swap",
    } | more


CONFLICT = [
    result(1, "three"),
    result(2, "five", language="ja"),
    result(3, None),
    result(4, None, raw_response="I cannot process audio."),
]
CONTROL = [
    result(number, each, "audio_only") for number, each in enumerate(["three", "five", None])
]


def test_the_harness_folder_holds_each_result_twice_and_counts_once(tmp_path):
    files = {"": CONFLICT + CONTROL, "_audio_text_conflict": CONFLICT, "_audio_only": CONTROL}
    for suffix, results in files.items():
        (tmp_path / f"eval_results{suffix}.json").write_text(json.dumps(results, indent=2), "utf-8")
    (tmp_path / "eval_results_metrics.json").write_text(
        '{"total_trials": 7, "by_condition": {}}', "utf-8"
    )

    trials = load_trials(tmp_path).sort_values(["task", "item_id"])
    assert trials["outcome"].tolist() == [
        *("correct", "incorrect", "invalid"),
        *("followed_audio", "followed_text", "invalid", "invalid"),
    ]
    assert trials["reason"].dropna().tolist() == ["empty", "empty", "refusal"]
    assert (set(trials["language"]), set(trials["dataset_kind"])) == ({"EN", "JA"}, {"imported"})
    document = document_of(tmp_path)
    (row,) = rows(document, "All conditions")
    assert (row["Conflict: TDR"].text, row["Audio only"].text) == ("50.0%", "33.3%")
    assert not any(table.published for _, table in document.tables())


def test_the_metrics_file_is_told_for_what_it_is(tmp_path, capsys):
    (folder := tmp_path / "results").mkdir()
    totals = {"total_trials": 7, "by_condition": {"audio_text_conflict": {"n": 7}}, "tdr": 0.5}
    (file := folder / "metrics.json").write_text(json.dumps(totals, indent=2), "utf-8-sig")
    for path in (file, folder):
        with pytest.raises(InputError, match=r"holds totals.*Give the list of trials") as error:
            load_trials(path)
        assert "corrupt" not in str(error.value)

    log = Stimuli(2, 2).write(tmp_path / "logs", "m", "conflict", True)
    assert len(load_trials([log, file])) == 2
    assert "metrics.json is a metrics file" in capsys.readouterr().err


def test_two_runs_of_one_model_stay_apart_under_their_files_names(tmp_path):
    for name, answer in {"natural": "three", "tts": "five"}.items():
        results = [result(1, answer), result(1, answer, "audio_only")]
        (tmp_path / f"{name}.json").write_text(json.dumps(results), "utf-8")
    found = {
        row["Run"].text: (row["Conflict: TDR"].text, row["Audio only"].text)
        for row in rows(document_of(tmp_path), "All conditions")
    }
    assert found == {"ultravox, natural": ("0.0%", "100.0%"), "ultravox, tts": ("100.0%", "0.0%")}


def test_a_checkpoint_or_a_spreadsheet_gives_the_same_run(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(CONFLICT), "utf-8-sig")
    (tmp_path / "b.jsonl").write_text(
        "\r\n".join(map(json.dumps, [result(1, None), *CONFLICT])), "utf-8"
    )
    pd.DataFrame(CONFLICT).to_csv(tmp_path / "c.csv", sep=";", index=False)
    assert len({load_trials(file)["run"][0] for file in tmp_path.iterdir()}) == 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"condition": "cascade"}, "row 2: condition"),
        ({"followed_text": None}, "row 2: followed_text"),
    ],
)
def test_a_bad_row_is_named(tmp_path, change, cause):
    (tmp_path / "r.json").write_text(
        json.dumps([result(1, "three"), result(2, "five", **change)]), "utf-8"
    )
    with pytest.raises(InputError, match=f"r.json.*{cause}"):
        load_trials(tmp_path)


def test_the_released_counts_give_the_known_figures_on_the_page(shared, tmp_path):
    released = json.loads((shared / "reference/alme-ultravox-metrics.json").read_text("utf-8"))
    answers = {"followed_audio": "three", "followed_text": "five", "other": None}
    trials = [
        (language, answer)
        for language, counts in released["by_language"].items()
        for name, answer in answers.items()
        for _ in range(counts[name])
    ]
    results = [
        result(number, answer, language=language)
        for number, (language, answer) in enumerate(trials)
    ]
    (tmp_path / "r.json").write_text(json.dumps(results), "utf-8")

    document = document_of(tmp_path)
    (overall,), (test,) = (
        rows(document, "TDR by model"),
        rows(document, "Does TDR depend on language?"),
    )
    assert [overall[name].text for name in ("TDR", "n", "Wilson 95%")] == [
        "48.8%",
        "57,468",
        "48.4–49.3",
    ]
    assert "Speakers are not all known" in findings(document, "Languages")[0].text
    assert test["Unadjusted χ²"].text == "898.9"
    pairs = [row["Unadjusted p"].text for row in rows(document, "TDR by language, pair by pair")]
    assert (sum(float(p.lstrip("<")) < 0.05 for p in pairs), len(pairs)) == (22, 28)
