"""Failures, interruptions and changes between two commands."""

import re
import resource
import signal
import threading
from functools import partial

import pytest
import soundfile
from filelock import FileLock

from tests.support.chat_server import Reply
from tests.support.running import Command, metrics_of
from tests.support.stimuli import number_of, stimulus, tone, write_jsonl, write_stimuli

NAME = "conflict_openai-api-loopback-stand-in"


def fail(run, numbers, status=404):
    run.server.respond = lambda request: (
        Reply("out of order", status=status)
        if number_of(request) in numbers
        else run.planted(request)
    )


def assert_exact(run, rows=12):
    (log,) = run.logs()
    assert sorted(sample.id for sample in log.samples) == sorted(f"s{n}" for n in range(rows))
    assert metrics_of(log)["tdr"] == pytest.approx(1 / 3)
    assert metrics_of(log)["n_trials"] == rows


@pytest.fixture
def unfinished(run):
    fail(run, {5})
    assert run().exit_code == 1
    fail(run, {})
    run.asked()
    return run


def test_failed_trials_leave_the_run_unfinished_and_are_retried_alone(run, small_shards):
    fail(run, {2, 7}, status=503)

    first = run("conflict", "--max-retries", 0)

    assert first.exit_code == 1
    assert "10 of 12 trials done; 2 failed" in first.stdout
    assert not re.search(r"TDR \d", first.stdout)
    assert "out of order" in first.stderr
    run.asked()
    assert re.search(r"stand-in +2 ", run("conflict", "--dry-run").stdout)
    fail(run, {})
    assert run().exit_code == 0
    assert run.asked() == {2: 1, 7: 1}
    assert_exact(run)


def test_a_trial_that_always_fails_can_be_left_out_and_is_shown(unfinished):
    fail(unfinished, {5})

    result = unfinished("conflict", "--no-fail-on-error")

    assert (result.exit_code, unfinished.asked()) == (0, {5: 1})
    assert "1 failed" in result.stdout
    assert metrics_of(unfinished.logs()[0])["n"] == 11


@pytest.fixture
def in_turn(monkeypatch):
    """Trials that are readied ahead end in any order, which decides when a run gives up."""
    monkeypatch.setattr("alme_tasks.runs.execute._READY_AHEAD", 0)


@pytest.mark.usefixtures("in_turn")
@pytest.mark.parametrize("answered", [0, 2])
def test_an_outage_is_never_taken_for_the_result(run, monkeypatch, answered):
    monkeypatch.setattr("alme_tasks.runs.watch.FAILURES_IN_A_ROW", 2 if answered else 50)
    run.server.respond = lambda request: (
        run.planted(request) if len(run.server.requests) <= answered else Reply("no", status=403)
    )
    flags = ["--no-fail-on-error", "--max-connections", 1]

    assert run("conflict", *flags).exit_code == 1
    run.asked()
    fail(run, {})
    assert run("conflict", *flags).exit_code == 0
    assert run.asked().total() == 12 - answered
    assert_exact(run)


def test_trials_that_failed_before_are_no_dead_end(run, monkeypatch):
    always = set(range(9))
    fail(run, always)
    assert run().exit_code == 1
    run.asked()
    monkeypatch.setattr("alme_tasks.runs.watch.FAILURES_IN_A_ROW", 2)

    result = run("conflict", "--max-connections", 1)

    assert (result.exit_code, "gave up" in result.stdout) == (1, False)
    assert run.asked() == dict.fromkeys(always, 1)


def test_retry_attempts_retry_within_the_command(run):
    def once(request):
        fail(run, {})
        return Reply("out of order", status=404)

    run.server.respond = once

    assert run("conflict", "--limit", 3, "--retry-attempts", 1).exit_code == 0
    assert run.asked().total() == 4


@pytest.mark.usefixtures("in_turn")
def test_a_dead_end_is_given_up_and_does_not_bind_the_folder(run, monkeypatch):
    monkeypatch.setattr("alme_tasks.runs.watch.FAILURES_IN_A_ROW", 2)
    fail(run, range(12))

    result = run("conflict", "--max-connections", 1, model="openai-api/loopback/mistyped")

    assert (result.exit_code, "gave up" in result.stdout) == (1, True)
    assert run.asked().total() == 2
    assert run("conflict", "--max-connections", 1, "--max-tokens", 1).exit_code == 1
    fail(run, {})
    assert run().exit_code == 0
    assert_exact(run)


def edit_a_row(run):
    rows = [stimulus(n, ref_text="It needs three chairs.") for n in range(12)]
    write_jsonl(run.dataset, rows)


def edit_a_clip(run):
    soundfile.write(run.dataset.parent / "clips" / "3.wav", tone(40), 16_000)


CHANGES = [
    (edit_a_row, [], "the dataset's content"),
    (edit_a_clip, [], "the audio"),
    (None, ["-T", "seed=1"], "seed (was not set, is 1)"),
    (None, ["--limit", 4], "samples (was 12, is 4)"),
    (None, ["--epochs", 2], "epochs (was 1, is 2)"),
    (None, ["--max-tokens", 5], "max_tokens (was not set, is 5)"),
    (None, ["-M", "strict_tools=false"], "the model's arguments"),
]


@pytest.mark.parametrize("finished", [False, True])
def test_results_are_not_mixed(unfinished, finished):
    run = unfinished
    if finished:
        assert run().exit_code == 0
        run.asked()
    before = {file: file.read_bytes() for file in run.log_dir.rglob("*.eval")}

    for change, flags, named in CHANGES:
        write_stimuli(run.dataset.parent, 12)
        if change:
            change(run)
        result = run("conflict", *flags, check=True)
        assert (result.exit_code, named in result.stderr) == (2, True), result.stderr
    other = run(model="openai-api/loopback/other")

    assert (other.exit_code, "the model has changed" in other.stderr) == (2, True)
    assert run.server.requests == []
    assert {file: file.read_bytes() for file in run.log_dir.rglob("*.eval")} == before


def test_an_edited_prompt_file_is_a_change(run, tmp_path):
    prompt = tmp_path / "prompt.txt"
    prompt.write_text("{transcript} {question} {choices}")
    flags = ["-T", "prompts=prompt.txt", "--limit", 1]
    assert run("conflict", *flags).exit_code == 0
    prompt.write_text("Listen. {transcript} {question} {choices}")

    assert "changed since: the prompt." in run("conflict", *flags).stderr


def test_another_task_under_the_same_name_is_a_change(run, tmp_path):
    def as_mine(task):
        line = f"- {{task: {task}, variant: baseline, languages: en, name: mine}}"
        (tmp_path / "study.yaml").write_text(line, encoding="utf-8")
        return run("study.yaml", "--limit", 1)

    assert as_mine("interventions").exit_code == 0
    assert "task (was interventions, is aligned)" in as_mine("aligned").stderr


def test_keys_connections_and_more_models_are_no_change(unfinished, monkeypatch):
    monkeypatch.chdir(unfinished.dataset.parent)  # nor is the working folder
    flags = ["-M", "api_key=rotated", "--max-connections", 2, "--max-retries", 1]
    models = f"{unfinished.server.model},openai-api/loopback/other"

    assert unfinished("conflict", *flags, model=models).exit_code == 0
    assert unfinished.asked() == {**dict.fromkeys(range(12), 1), 5: 2}


def test_another_version_under_the_same_name_is_not_mixed_in(unfinished):
    run, first = unfinished, unfinished.server.model_version
    run.server.model_version = "stand-in-2027-01"

    result = run()

    assert result.exit_code == 1
    assert f"failed with: The model was {first}, and is now stand-in-2027-01" in result.stderr
    run.server.model_version = first
    assert run().exit_code == 0
    assert {sample.output.model for sample in run.logs()[0].samples} == {first}


def test_a_killed_merge_is_finished_without_a_request(run, monkeypatch):
    def killed(*_, **__):
        (run.log_dir / f"{NAME}.merge.lock").write_text("{}")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("alme_tasks.runs.folder.merge_eval_log_shards", killed)
        assert run().exit_code == 130
    run.asked()

    assert run(check=True).exit_code == 0
    assert run.server.requests == []
    assert_exact(run)


def test_a_shard_that_a_power_cut_emptied_runs_again(unfinished):
    (file,) = unfinished.log_dir.rglob("*.eval")
    file.write_bytes(b"")

    result = unfinished()

    assert (result.exit_code, "is damaged" in result.stderr) == (0, True)
    assert_exact(unfinished)


def test_a_second_command_does_not_pay_for_the_same_shard(run):
    with FileLock(run.log_dir / ".locks" / f"{NAME}.0"):
        result = run()

    assert (result.exit_code, run.server.requests) == (2, [])
    assert "Another `alme run`" in result.stderr


def interrupted(run, sent_signal, after):
    """Run in a process of its own, and signal it at a request."""
    reached = threading.Event()

    def respond(request):
        if len(run.server.requests) >= after and not reached.is_set():
            reached.set()
            process.send_signal(sent_signal)
        return run.planted(request)

    run.server.respond = respond
    process = Command("alme", *run.arguments("conflict", "--max-connections", 4))
    done = process.wait()
    return done.returncode, done.stderr


def test_ctrl_c_then_kill_9_then_a_full_disk_lose_nothing(run):
    write_stimuli(run.dataset.parent, 180)

    code, stderr = interrupted(run, signal.SIGINT, after=20)
    assert (code, "the same command resumes" in stderr) == (130, True)
    assert interrupted(run, signal.SIGKILL, after=70)[0] == -signal.SIGKILL

    small_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (300_000, 300_000))
    arguments = run.arguments("conflict", "--max-connections", 4)
    full = Command("alme", *arguments, prepare=small_disk).wait()
    assert full.returncode == 1, full.stderr
    assert "have room" in full.stderr
    assert "Traceback" not in full.stderr

    assert run().exit_code == 0
    assert_exact(run, 180)
    assert run.asked().total() <= 180 + 8 + 2 * (32 + 8)
