"""Release 1's run folders resume, in another folder and at another address."""

from pathlib import Path

import pytest
from inspect_ai import eval_retry
from inspect_ai.log import read_eval_log, read_eval_log_sample_summaries

from alme_tasks.report import load_trials
from tests.release1.support import alme, copy_here, planned_requests, run_arguments, stored
from tests.support.running import metrics_of
from tests.support.stimuli import number_of

STUDIES = stored("studies.json")


def logs_in(folder):
    return {file: file.read_bytes() for file in Path(folder).rglob("*.eval")}


def done_in(folder):
    (file,) = logs_in(folder)
    return {sample.id for sample in read_eval_log_sample_summaries(file) if sample.scores}


def assert_only_the_rest_was_sent(server, log, done, total):
    ids = [sample.id for sample in log.samples]
    assert log.status == "success"
    assert 0 < len(done) < len(ids) == len(set(ids)) == total
    assert sorted(f"s{number_of(each)}" for each in server.requests) == sorted(set(ids) - done)

    valid = [number for number in (int(each[1:]) for each in ids) if number != 7]
    followed_text = sum(number % 5 in (1, 3) for number in valid)
    metrics = metrics_of(log)
    assert (metrics["n_trials"], metrics["valid_rate"]) == (total, len(valid) / total)
    assert metrics["tdr"] == pytest.approx(followed_text / len(valid))


@pytest.mark.parametrize(("name", "figure"), [("finished", "42.9%"), ("precision", "58.0%")])
def test_a_finished_folder_sends_nothing_and_stays_as_it_is(server, name, figure):
    folder = copy_here(f"runs/{name}")
    before = logs_in(folder)

    printed = alme(*run_arguments(name), "--model-base-url", server.url).stdout

    assert server.requests == []
    assert logs_in(folder) == before
    assert figure in printed


@pytest.mark.parametrize(("name", "total"), [("killed", 40), ("sharded", 8)])
def test_an_unfinished_folder_sends_only_what_is_missing(server, name, total):
    folder = copy_here(f"runs/{name}")
    done = done_in(folder)
    command = [*run_arguments(name), "--model-base-url", server.url, "--no-check"]

    alme(*command)

    (file,) = logs_in(folder)
    assert_only_the_rest_was_sent(server, read_eval_log(file), done, total)
    trials = load_trials(str(folder))
    assert (trials["run"].nunique(), len(trials), trials["unfinished"].any()) == (1, total, False)
    server.requests.clear()
    alme(*command)
    assert server.requests == []


@pytest.mark.parametrize("change", [("-T", "seed=1"), ("--max-tokens", 5)])
def test_another_measurement_is_still_not_mixed_in(server, change):
    folder = copy_here("runs/sharded")
    before = logs_in(folder)

    alme(*run_arguments("sharded"), "--model-base-url", server.url, *change, exit_code=2)

    assert server.requests == []
    assert logs_in(folder) == before


def test_inspect_retries_a_killed_eval(server):
    folder = copy_here("interrupted")
    (file,) = logs_in(folder)
    done = done_in(folder)
    # With an address in the log, the retry would go there and not to `server`.
    assert read_eval_log(file, header_only=True).eval.model_base_url is None

    (log,) = eval_retry(str(file), log_dir=str(folder), display="none")

    assert_only_the_rest_was_sent(server, log, done, 8)
    trials = load_trials(str(folder))
    assert (trials["run"].nunique(), len(trials)) == (1, 8)


@pytest.mark.parametrize("study", STUDIES)
def test_a_bundled_study_keeps_its_tasks(study):
    assert planned_requests(study) == STUDIES[study]
