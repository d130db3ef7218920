"""`--workers N`, and stopping on a signal."""

import os
import signal
import threading
import time
from queue import SimpleQueue

import psutil
import pytest
from inspect_ai import task

import alme_tasks
from alme_tasks.conflict import conflict
from alme_tasks.runs.meter import Meter
from tests.support.running import Command, metrics_of
from tests.support.stimuli import number_of, stimulus, write_stimuli

OWN_TASK = """
from inspect_ai import task, task_with
from inspect_ai.solver import system_message
from alme_tasks.conflict import conflict

@task(name="polite")
def mine(dataset=None):
    print("built")
    return task_with(conflict(dataset=dataset), setup=system_message("Be polite."))
"""


def bodies(run):
    sent = sorted(str(request.body) for request in run.server.requests)
    run.server.requests.clear()
    return sent


def test_workers_send_what_one_does_within_the_total_of_connections(run, tmp_path):
    (tmp_path / "own.py").write_text(OWN_TASK, "utf-8")
    (study := tmp_path / "study.yaml").write_text("[conflict, own.py@mine]", "utf-8")
    run(study)
    alone = bodies(run), [metrics_of(log) for log in run.logs()]
    in_flight, most = [], []

    def respond(request):
        in_flight.append(request)
        most.append(len(in_flight))
        time.sleep(0.05)
        in_flight.pop()
        return run.planted(request)

    run.server.respond, run.log_dir = respond, tmp_path / "two"
    others = set(psutil.Process().children())
    result = run(study, "--workers", 2, "--max-connections", 3)

    assert result.exit_code == 0, result.output
    assert (bodies(run), [metrics_of(log) for log in run.logs()]) == alone
    assert max(most) <= 3
    assert run.logs()[0].eval.metadata["alme_run"]["shard_ends"] == [6, 12]
    assert result.stderr.count("Intervals resample") == 1
    assert set(psutil.Process().children()) <= others


def test_precision_stops_where_one_worker_does_and_the_cost_limit_is_a_total(run):
    write_stimuli(run.dataset.parent, [stimulus(n, speaker_id=f"s{n}") for n in range(220)])
    options = ["-T", "precision=0.2", "--price", "1000000,0,0", "--max-connections", 2]

    stopped = run("conflict", *options, "--workers", 2, "--max-cost", 0.5)
    assert (stopped.exit_code, "--max-cost" in stopped.stderr) == (1, True)
    assert 1 <= len(run.server.requests) <= 2 * (1 + 4)

    assert run("conflict", *options, "--workers", 2).exit_code == 0
    assert sorted(run.asked().values()) == [1] * 100
    assert metrics_of(*run.logs())["n"] == 100


def started(run, *options, at_request, act):
    """Run the command, and call `act` with it at a request. Returns once it has ended."""
    reached, workers = threading.Event(), []

    def respond(request):
        if len(run.server.requests) >= at_request and not reached.is_set():
            reached.set()
            workers.extend(psutil.Process(process.pid).children())
            act(process, workers)
        time.sleep(0.05)
        return run.planted(request)

    run.server.respond = respond
    arguments = run.arguments("conflict", "--max-connections", 4, *options)
    process = Command("alme", *arguments, prepare=os.setsid)
    done = process.wait()
    _, alive = psutil.wait_procs(workers, timeout=5)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
    return done.returncode, done.stderr


STOPS = {
    "SIGTERM": (1, lambda process, _: process.send_signal(signal.SIGTERM), 143),
    "SIGHUP": (1, lambda process, _: process.send_signal(signal.SIGHUP), 129),
    "Ctrl-C": (2, lambda process, _: os.killpg(process.pid, signal.SIGINT), 130),
    "a scheduler's SIGTERM": (2, lambda process, _: os.killpg(process.pid, signal.SIGTERM), 143),
    "kill -9 of the command": (
        2,
        lambda process, _: os.kill(process.pid, signal.SIGKILL),
        -signal.SIGKILL,
    ),
}


@pytest.mark.parametrize("stop", STOPS)
def test_a_stop_loses_only_the_trials_in_flight(run, stop):
    workers, act, exit_code = STOPS[stop]
    write_stimuli(run.dataset.parent, 60)

    code, stderr = started(run, "--workers", workers, at_request=24, act=act)

    assert (code, "Traceback" in stderr) == (exit_code, False), stderr
    assert len(run.server.requests) < 60
    assert run().exit_code == 0
    assert 60 <= run.asked().total() <= 60 + 4 + 4 * workers
    assert metrics_of(*run.logs())["tdr"] == 1 / 3


def test_a_worker_that_dies_is_reported(run):
    write_stimuli(run.dataset.parent, 60)

    code, stderr = started(run, "--workers", 2, at_request=8, act=lambda _, each: each[0].kill())

    assert (code, "was ended by SIGKILL" in stderr) == (1, True), stderr
    assert run().exit_code == 0
    assert set(map(number_of, run.server.requests)) == set(range(60))
    assert metrics_of(*run.logs())["n_trials"] == 60


def test_machines_cut_the_same_shards_whatever_their_workers(run):
    write_stimuli(run.dataset.parent, 200)
    run("conflict", "--shard", "2/2", "--workers", 2)
    assert len(run.server.requests) == 100

    assert run("conflict", "--shard", "1/2").exit_code == 0
    assert sorted(run.asked().values()) == [1] * 200
    assert run.logs()[0].eval.metadata["alme_run"]["shard_ends"] == [50, 100, 150, 200]


def test_what_workers_cannot_do_is_refused_first(run):
    @task
    def local(dataset=None):
        return conflict(dataset=dataset)

    options = {"task_args": {"dataset": run.dataset}, "workers": 2, "dry_run": True}
    with pytest.raises(alme_tasks.InputError) as refusal:
        alme_tasks.run(local, run.server.model, **options)

    assert refusal.value.code == "task_not_in_a_file"
    assert run("conflict", "--workers", 3, "--max-connections", 2).exit_code == 2
    assert run.server.requests == []


def test_a_full_core_is_named_once(monkeypatch):
    lines = SimpleQueue()
    monkeypatch.setattr("alme_tasks.runs.meter.notice", lines.put)
    monkeypatch.setattr("alme_tasks.runs.meter._SECONDS_A_LOOK", 0.01)
    monkeypatch.setattr("alme_tasks.runs.meter._FULL_CORE", 0)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    meter = Meter([10**9], "plain")
    with meter.shown():
        while lines.empty():
            meter.advance(0)
        for _ in range(20_000):
            meter.advance(0)

    assert "--workers" in lines.get()
    assert lines.empty()
