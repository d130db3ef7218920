"""On real evals, the report's figures are the log's."""

import pytest

from alme_tasks.report import load_trials
from alme_tasks.report.analysis.report import analyse
from alme_tasks.report.analysis.triplets.run_set import ACCURACY, LEFT_OUT, statement_rates
from alme_tasks.report.analysis.validity import valid_replies
from alme_tasks.report.reading.trials import read_runs
from tests.report.reading import notices, rows
from tests.support.chat_server import Reply, answer
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, write_stimuli


def test_tdr_over_epochs_and_both_orders_with_invalid_and_failed_trials(evaluate, server, tmp_path):
    def respond(request):
        number, turn = number_of(request), len(server.requests)
        if number == 3:
            return Reply("sk-secret is not a key", status=400)
        if turn % 7 == 0:
            return "I cannot hear the audio."
        return answer("five" if number % 3 == 0 or turn % 4 == 0 else "three")

    server.respond = respond
    dataset = str(write_stimuli(tmp_path / "data", 10))
    options = {"epochs": 2, "fail_on_error": False}
    metrics = metrics_of(
        evaluate("conflict", options, dataset=dataset, counterbalance=True, seed=5)
    )

    trials = load_trials(tmp_path / "logs")
    assert (len(trials), trials["item_id"].nunique()) == (40, 10)
    assert trials["hit"].sum() / trials["counted"].sum() == metrics["tdr"]
    assert trials.loc[trials["outcome"] == "failed", "item_id"].tolist() == ["s3"] * 4
    assert (trials["reason"] == "refusal").sum() == metrics["n_refusal"]
    assert not trials["unfinished"].any()
    assert "sk-secret" not in trials.to_csv()

    document, (study,) = analyse(read_runs(tmp_path / "logs"))
    tally = study.tally(study.main[0])
    assert (tally.rate.value, tally.rate.low, tally.rate.high, tally.rate.n) == tuple(
        metrics[name] for name in ("tdr", "tdr_low", "tdr_high", "n_valid")
    )
    assert valid_replies(tally).rate.value == metrics["valid_rate"]
    for name, group in (tally.by("language") | tally.by("flip_type")).items():
        assert group.rate.value == metrics[f"tdr_{name.lower()}"]
    (row,) = rows(document, "All conditions")
    assert row["Conflict: TDR"].text == f"{metrics['tdr']:.1%}"
    assert (
        row["Conflict: TDR"].details[0]
        == f"{100 * metrics['tdr_low']:.1f}–{100 * metrics['tdr_high']:.1f}"
    )
    (row,) = rows(document, "Which choice was picked")
    assert row["Answer changes with order"].text == f"{metrics['order_change_rate']:.1%}"
    assert notices(document)["Failed trials"].startswith("4 of 40 in conflict")


def test_each_warning_finds_its_own_control(evaluate, server, tmp_path):
    server.respond = lambda request: answer("five" if number_of(request) < 2 else "three")
    common = {"dataset": str(write_stimuli(tmp_path / "data", 6)), "languages": "en,de,fr,it,pt,ar"}
    evaluate("conflict", **common)
    evaluate("interventions", variant="adversarial", **common)
    server.respond = lambda request: "no idea" if number_of(request) == 5 else answer("three")
    metrics = metrics_of(evaluate("aligned", variant="adversarial", **common))

    document, (study,) = analyse(read_runs(tmp_path / "logs"))
    (control,) = study.of("true_transcript")
    rate = study.tally(control).rate
    assert [rate.value, rate.low, rate.high] == [
        metrics[f"accuracy{end}"] for end in ("", "_low", "_high")
    ]
    baseline, adversarial = rows(document, "Framings: TDR and its controls")
    assert baseline["True-transcript accuracy"].text == "not run"
    assert adversarial["True-transcript accuracy"].text == "83.3%"
    assert adversarial["Right both ways"].text == "50.0%"


def test_the_triplets(evaluate, server, tmp_path):
    replies = ["The final answer is: True", "The final answer is: False", "I cannot see the image."]
    server.respond = lambda request: replies[sum(request.text.encode()) % 7 % 3]
    metrics = metrics_of(evaluate("mena"))

    document, (study,) = analyse(read_runs(tmp_path / "logs"))
    (run,) = study.main
    tally, rates = study.tally(run), statement_rates(study.tally(run))
    ours = {
        "contrastive_instability": tally.rate.value,
        "contrastive_instability_low": tally.rate.low,
        "contrastive_instability_high": tally.rate.high,
        "triplet_accuracy": study.companions(run)[ACCURACY].rate.value,
        "n_left_out": study.companions(run)[LEFT_OUT].hits.sum(),
        "valid_rate": valid_replies(tally).rate.value,
        **{
            key: rates[name].value
            for key, name in {"q_plus": "Q+", "q_minus": "Q−", "f1": "F1", "cfhr": "CFHR"}.items()
        },
    }
    assert ours == pytest.approx({name: metrics[name] for name in ours})
    assert 0 < ours["f1"] < 1
    assert {"Demo data", "Reconstructed prompts"} <= set(notices(document))
