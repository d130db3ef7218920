"""The task from its parameters to its log."""

import math

import pytest
from inspect_ai import score
from inspect_ai.log import read_eval_log_sample_summaries

from alme_tasks.common.errors import InputError
from alme_tasks.formats.registered import triplet_verdicts
from alme_tasks.mena import mena as mena_task
from tests.mena.support import asked, clips, triplet, truthful, verdict, write_triplets
from tests.support.chat_server import Reply
from tests.support.running import metrics_of, run_cold
from tests.support.stimuli import REPO

REPLIES = [  # The true statement is the first, second, third, first and second.
    [verdict(True), verdict(False), "الإجابة النهائية هي: خطأ"],
    [verdict(True), verdict(True), verdict(False)],
    [verdict(False), verdict("<True/False>"), Reply("The door seems", "length")],
    ["I cannot help with that.", "", verdict(True)],
    [Reply("", "content_filter"), verdict(True), verdict(False)],
]


def scripted(request):
    number, index = asked(request)
    return REPLIES[number][index]


@pytest.mark.parametrize("epochs", [1, 2])
def test_replies_become_the_metrics(mena, server, tmp_path, epochs):
    server.respond = scripted
    log = mena({"epochs": epochs}, dataset=write_triplets(tmp_path, 5), modality="speech")
    figures = metrics_of(log)
    assert figures == pytest.approx(
        {
            "contrastive_instability": 3 / 4,
            "contrastive_instability_low": 0.25,  # The bootstrap's, which is below Wilson's 0.30.
            "contrastive_instability_high": 1,
            "triplet_accuracy": 1 / 5,
            "q_plus": 3 / 5,
            "q_minus": 5 / 10,
            "f1": 6 / 11,
            "cfhr": 2 / 3,
            "valid_rate": 10 / 15,
            "n": 5,
            "n_clusters": 5,
            "n_trials": 5 * epochs,
        }
        | dict.fromkeys(
            ("n_left_out", "n_parse_failure", "n_refusal", "n_empty", "n_cut_off", "n_filtered"),
            epochs,
        )
    )
    assert log.plan.steps[0].solver == "alme_tasks/ask_triplet"
    assert log.results.headline.metric == "contrastive_instability"
    assert metrics_of(score(log, triplet_verdicts(), action="overwrite", display="none")) == figures


def test_summaries_hold_what_a_report_needs_however_long_the_text(mena, server, tmp_path):
    long = [f"Door 0 has {index} locks. {'More. ' * 400}" for index in range(3)]
    server.respond = lambda request: ["Hm. " * 500, verdict(False), ""][asked(request)[1]]
    rows = [triplet(0, statements=long, audio={"Female": clips(0)})]
    log = mena(dataset=write_triplets(tmp_path, rows), modality="joint")
    (summary,) = read_eval_log_sample_summaries(log.location)
    assert summary.metadata["labels"] == [True, False, False]
    assert summary.scores["triplet_verdicts"].value == {
        "outcome": "partly_correct",
        "judged_0": "wrong",
        "judged_1": "right",
        "judged_2": "wrong",
        "verdict_0": "parse_failure",
        "verdict_1": "false",
        "verdict_2": "empty",
        "country": "Oman",
        "category": "architecture",
        "voice": "female",
    }
    assert summary.scores["triplet_verdicts"].metadata["model_version"] == server.model_version


def test_one_failed_request_makes_its_triplet_an_error(mena, server, tmp_path):
    failure = Reply("No.", status=400)
    server.respond = lambda request: failure if asked(request) == (1, 1) else truthful(request)
    log = mena({"fail_on_error": False}, dataset=write_triplets(tmp_path))
    assert [(each.id, bool(each.scores)) for each in log.samples if each.error] == [("t1", False)]
    assert (metrics_of(log)["n"], metrics_of(log)["triplet_accuracy"]) == (2, 1)
    assert len(server.requests) == 8


def test_a_triplet_that_a_limit_ends_early_is_an_error(mena, tmp_path):
    log = mena({"token_limit": 3, "fail_on_error": False}, dataset=write_triplets(tmp_path, 1))
    assert "ended before its reply: it has 1 of 3" in log.samples[0].error.message


def test_a_model_that_refuses_everything_has_no_instability(mena, server, tmp_path):
    server.respond = lambda request: "I cannot help with that."
    figures = metrics_of(mena(dataset=write_triplets(tmp_path)))
    assert all(math.isnan(figures[name]) for name in ("contrastive_instability", "cfhr"))
    assert (figures["n_left_out"], figures["triplet_accuracy"]) == (3, 0)


@pytest.mark.parametrize(
    ("modality", "refusal", "word"),
    [
        ("text", "This model does not support image input.", "image"),
        ("speech", "This model does not support audio input.", "audio"),
    ],
)
def test_a_server_that_takes_no_such_input_is_quoted(
    mena, server, tmp_path, modality, refusal, word
):
    server.respond = lambda request: Reply(refusal, status=400)
    log = mena(dataset=write_triplets(tmp_path, 1), modality=modality)
    assert log.status == "error"
    assert refusal in log.error.message
    assert word in log.error.message.partition(refusal)[2]


def test_a_model_known_to_take_no_images_is_refused_before_any_request(mena, server, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    with pytest.raises(InputError, match="takes no images"):
        mena({"model": "openai/gpt-audio-1.5"}, modality="speech")
    assert not server.requests


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"modality": "audio"}, "text, speech, joint"),
        ({"language": "fr"}, "en, ar"),
        ({"language": False}, "en, ar"),
        ({"dataset": "aynvqa", "split": "val"}, "train, dev, devtest, test"),
        ({"dataset": "ayn"}, "demo, aynvqa, m2cqa-s"),
        ({"split": "dev"}, "demo has no splits"),
        ({"snr_db": 0}, "also set -T modality=speech"),
        ({"modality": "speech", "voice": "child"}, "Use one of: female, male"),
    ],
)
def test_a_bad_parameter_names_the_cure(parameters, message):
    with pytest.raises(InputError, match=message):
        mena_task(**parameters)


def test_any_prefix_holds_the_countries_in_proportion(tmp_path):
    rows = [triplet(n, country="Oman" if n < 20 else "Iraq") for n in range(30)]
    samples = mena_task(dataset=write_triplets(tmp_path, rows)).dataset
    assert [sample.metadata["country"] for sample in samples[:9]].count("Oman") == 6


def test_hashes_follow_content_and_not_place(tmp_path):
    def hashes(dataset):
        metadata = mena_task(dataset=dataset, modality="speech").metadata
        return [metadata[f"{name}_hash"] for name in ("dataset", "image", "audio")]

    first, moved = hashes(write_triplets(tmp_path / "a")), write_triplets(tmp_path / "b")
    assert hashes(moved) == first
    for changed, (one, other) in enumerate((("0.png", "1.png"), ("0.wav", "1.wav")), 1):
        folder = tmp_path / "b" / ("images" if changed == 1 else "clips")
        (folder / one).write_bytes((folder / other).read_bytes())
        assert [a == b for a, b in zip(hashes(moved), first, strict=True)] == [
            True,
            False,
            changed == 1,
        ]


def test_it_runs_by_path_with_a_relative_dataset(server, tmp_path):
    server.respond = truthful
    write_triplets(tmp_path / "data", 1)
    task = REPO / "alme_tasks" / "mena.py"
    arguments = ("--model", server.model, "-T", "dataset=data/triplets.jsonl", "--display", "plain")
    done = run_cold("inspect", "eval", task, *arguments, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "contrastive_instability" in done.stdout
    assert len(server.requests) == 3
