"""Workers and signals beside a user's own code, which may fork, shuffle or hold a loop."""

import asyncio
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from inspect_ai import task, task_with
from inspect_ai.hooks import Hooks, hooks

import alme_tasks
from alme_tasks.audio import decode
from alme_tasks.common.signals import stopping_as_on_ctrl_c
from alme_tasks.conflict import conflict
from tests.support.chat_server import Reply
from tests.support.running import metrics_of
from tests.support.stimuli import number_of, tone

ALME = Path(sys.executable).with_name("alme")
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

TIDY_MODEL = """
import atexit, os, pathlib

def reply(request):
    atexit.register(pathlib.Path(f"tidied-{os.getpid()}").touch)
    return "three"
"""
FORKING_MODEL = """
import os, signal

def reply(request):
    if not os.fork():  # lives for as long as the test holds the pipe
        os.close(1), os.close(2)
        open("alive").read()
        os._exit(0)
    os.kill(os.getpid(), signal.SIGKILL)
"""
SHUFFLED_TASK = """
from inspect_ai import task
from alme_tasks.conflict import conflict

@task
def shuffled(dataset=None):
    built = conflict(dataset=dataset)
    built.dataset.shuffle()
    return built
"""


def test_a_worker_ends_in_time_for_its_model_to_tidy_up(run, tmp_path):
    (tmp_path / "model.py").write_text(TIDY_MODEL, "utf-8")

    result = run("conflict", "--workers", 2, model="python/model.py:reply")

    assert result.exit_code == 0, result.output
    assert metrics_of(*run.logs())["n"] == 12
    assert len(list(tmp_path.glob("tidied-*"))) == 2


def test_a_death_is_seen_though_the_model_has_forked(run, tmp_path):
    (tmp_path / "model.py").write_text(FORKING_MODEL, "utf-8")
    os.mkfifo(tmp_path / "alive")
    alive = os.open(tmp_path / "alive", os.O_RDWR)
    arguments = run.arguments(
        "conflict", "--workers", 2, "--limit", 1, model="python/model.py:reply"
    )
    try:
        result = subprocess.run([ALME, *arguments], capture_output=True, text=True, timeout=120)
    finally:
        os.close(alive)

    assert (result.returncode, "was ended by SIGKILL" in result.stderr) == (1, True)


def test_workers_without_a_shard_leave_their_connections_to_the_others(run):
    run.server.respond = lambda _: Reply("no", status=404)
    run("conflict", "--limit", 4)  # which fixes one shard
    run.asked()
    together = threading.Barrier(4, timeout=60)

    def respond(request):
        together.wait()
        return run.planted(request)

    run.server.respond = respond
    result = run(
        "conflict", "--limit", 4, "--workers", 2, "--max-connections", 4, "--max-retries", 0
    )

    assert result.exit_code == 0, result.output
    assert sorted(run.asked().values()) == [1] * 4


def test_a_task_whose_order_differs_in_each_process_is_refused_unpaid(run, tmp_path):
    (tmp_path / "own.py").write_text(SHUFFLED_TASK, "utf-8")

    result = run("own.py@shuffled", "--workers", 2)

    assert (result.exit_code, "Give its shuffle a seed" in result.stderr) == (2, True)
    assert run.server.requests == []


@pytest.mark.parametrize("where", ["model_args", "task_args"])
@pytest.mark.parametrize("module", ["__main__", __name__])
def test_a_value_that_workers_cannot_load_is_refused_first(run, monkeypatch, where, module):
    def value():
        return None

    if module == "__main__":  # which this process can pickle, and no other can load
        value.__module__, value.__qualname__ = module, "value"
        monkeypatch.setattr(sys.modules[module], "value", value, raising=False)
    options = {"task_args": {"dataset": run.dataset}, "model_args": {}}
    options[where]["value"] = value

    with pytest.raises(alme_tasks.InputError) as refusal:
        alme_tasks.run(with_value, run.server.model, workers=2, dry_run=True, **options)

    assert refusal.value.code == "task_not_in_a_file"


@task
def with_value(dataset=None, value=None):
    return task_with(conflict(dataset=dataset))


def test_a_grader_that_each_worker_would_serve_is_refused(run):
    result = run("conflict", "--workers", 2, "--model-role", "grader=vllm/org/judge")

    assert (result.exit_code, "server of its own for vllm/org/judge" in result.stderr) == (2, True)


@hooks(name="stop_at_the_end", description="Sends SIGTERM once a shard's log is written.")
class StopAtTheEnd(Hooks):
    def enabled(self):
        return "STOP_AT_THE_END" in os.environ

    async def on_run_end(self, data):
        del os.environ["STOP_AT_THE_END"]
        signal.raise_signal(signal.SIGTERM)


def test_a_signal_at_the_very_end_of_a_shard_is_not_lost(run, small_shards, monkeypatch):
    monkeypatch.setattr(os, "environ", {**os.environ, "STOP_AT_THE_END": "1"})

    assert run().exit_code == 143
    assert len(run.server.requests) == 4
    assert run().exit_code == 0
    assert sorted(map(number_of, run.server.requests)) == list(range(12))


def exit_code_of_fork(act):
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(60)
            act()
        finally:
            os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def test_sigterm_still_ends_a_process_that_a_model_has_forked():
    with stopping_as_on_ctrl_c():
        assert exit_code_of_fork(lambda: signal.raise_signal(signal.SIGTERM)) == -signal.SIGTERM


def test_a_fork_can_decode_though_another_thread_was_decoding():
    clip = decode.wav_bytes(tone(0))
    with decode._DECODING:
        assert exit_code_of_fork(lambda: decode.decode(clip)) == 0


def test_sigterm_is_not_ignored_inside_the_caller_s_event_loop(run):
    handlers = []
    run.server.respond = lambda r: (
        handlers.append(signal.getsignal(signal.SIGTERM)) or run.planted(r)
    )

    async def main():
        options = {"task_args": {"dataset": run.dataset}, "limit": 1, "check": False}
        alme_tasks.run("conflict", run.server.model, log_dir=run.log_dir, **options)

    asyncio.run(main())

    assert handlers == [signal.SIG_DFL]
