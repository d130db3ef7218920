import random
import time

import pytest
from inspect_ai import eval as inspect_eval
from inspect_ai import eval_retry
from inspect_ai.model import ModelOutput, ModelUsage, get_model

from alme_tasks.assembly.early_stopping import checkpoints, is_precise
from alme_tasks.stats.intervals import Observation, estimate_rate
from alme_tasks.text_only import text_only
from tests.support.chat_server import Reply, answer
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, stimulus, write_jsonl


def rate_of(hits, n):
    return estimate_rate((Observation(at < hits, at, at) for at in range(n)), seed=0)


def half_right(request):
    return answer("three" if number_of(request) % 2 else "five")


@pytest.fixture
def dataset(tmp_path):
    rows = [stimulus(number, speaker_id=f"p{number}") for number in range(260)]
    return str(write_jsonl(tmp_path / "rows.jsonl", rows))


def order_of(dataset):
    return [sample.id for sample in text_only(dataset=dataset).dataset]


def test_checkpoints_are_even_and_do_not_depend_on_the_total():
    full = checkpoints(57_602)
    assert full[-1] == 57_602
    assert all(size % 2 == 0 for size in full)
    assert checkpoints(3_050) == [size for size in full if size < 3_050] + [3_050]
    assert checkpoints(40) == [40]


@pytest.mark.parametrize(
    ("hits", "n", "precision", "expected"),
    [
        (1250, 2500, 0.021, True),
        (1000, 2000, 0.02, False),
        (29, 1000, 0.02, False),
        (30, 1000, 0.02, True),
        (971, 1000, 0.02, False),
        (0, 2999, 0.02, False),
        (0, 3000, 0.02, True),
        (0, 0, 0.4, False),
    ],
)
def test_a_stop_needs_a_narrow_interval_and_both_outcomes(hits, n, precision, expected):
    assert is_precise(rate_of(hits, n), precision) is expected


def test_it_stops_on_the_same_prefix_at_any_concurrency(evaluate, server, dataset):
    def unevenly(request):
        time.sleep(random.random() ** 8 / 10)
        return half_right(request)

    figures = []
    for connections, respond in ((2, half_right), (40, unevenly)):
        server.requests.clear()
        server.respond = respond
        options = {"max_connections": connections}
        log = evaluate("text_only", options, dataset=dataset, precision=0.12)
        assert {sample.id for sample in log.samples} == set(order_of(dataset)[:100])
        assert len(server.requests) == 100
        assert log.results.early_stopping.metadata == {"precision": 0.12, "stopped_at": 100}
        figures.append(metrics_of(log))
    assert figures[0] == figures[1]
    assert figures[0]["accuracy_high"] - figures[0]["accuracy_low"] <= 0.24


def test_failed_and_retried_trials_do_not_hold_up_the_decision(evaluate, server, dataset):
    last = order_of(dataset)[99]
    server.respond = lambda request: (
        Reply("no", status=400) if f"s{number_of(request)}" == last else half_right(request)
    )
    options = {"retry_on_error": 1, "max_connections": 4}
    log = evaluate("text_only", options, dataset=dataset, precision=0.12)
    assert metrics_of(log)["n"] == 99
    assert len(server.requests) == 101


def test_a_retried_eval_stops_where_the_first_would_have(evaluate, server, dataset):
    broken = order_of(dataset)[60]
    server.respond = lambda request: (
        Reply("no", status=400) if f"s{number_of(request)}" == broken else half_right(request)
    )
    failed = evaluate("text_only", {"fail_on_error": True}, dataset=dataset, precision=0.12)
    assert failed.status == "error"
    server.respond = half_right
    (log,) = eval_retry(failed, log_dir=failed.location.rpartition("/")[0], display="none")
    assert {sample.id for sample in log.samples} == set(order_of(dataset)[:100])


def test_models_that_share_a_task_stop_apart_and_epochs_follow_the_first(dataset, tmp_path):
    def model(name, choose):
        def reply(messages, *_):
            number = int(messages[-1].text.partition("does room R")[2].partition("x")[0])
            output = ModelOutput.from_content(name, answer(choose(number)))
            output.usage = ModelUsage()  # else the mock downloads a tokeniser to count with
            return output

        return get_model(f"mockllm/{name}", custom_outputs=reply)

    mixed, perfect = inspect_eval(
        text_only(dataset=dataset, precision=0.12),
        model=[
            model("mixed", lambda number: "three" if number % 2 else "five"),
            model("perfect", lambda number: "three"),
        ],
        limit=110,
        epochs=2,
        log_dir=str(tmp_path / "logs"),
        display="none",
        log_realtime=False,
    )
    assert (metrics_of(mixed)["n"], metrics_of(mixed)["n_trials"]) == (100, 200)
    assert (metrics_of(perfect)["n"], metrics_of(perfect)["n_trials"]) == (110, 220)


def test_an_unscored_run_goes_to_the_end(evaluate, server, dataset):
    evaluate("text_only", {"score": False, "limit": 104}, dataset=dataset, precision=0.12)
    assert len(server.requests) == 104


def test_with_few_speakers_every_trial_runs_and_a_warning_says_why(evaluate, server, tmp_path):
    rows = [stimulus(number, speaker_id=f"p{number // 2 % 6}") for number in range(104)]
    server.respond = half_right
    dataset = str(write_jsonl(tmp_path / "rows.jsonl", rows))
    log = evaluate("text_only", dataset=dataset, precision=0.3)
    assert len(server.requests) == 104
    assert "no_early_stop" in log.eval.metadata["alme_warning_codes"]
