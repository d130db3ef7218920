"""`--shard K/N`, on a shared folder and on S3."""

import re

import boto3
import pytest
from inspect_ai.log import merge_eval_log_shards, read_eval_log
from moto.server import ThreadedMotoServer

from alme_tasks.conflict import conflict
from tests.support.chat_server import Reply
from tests.support.running import Command, metrics_of
from tests.support.stimuli import number_of

ONCE_EACH = dict.fromkeys(range(12), 1)


@pytest.fixture
def s3(monkeypatch):
    """A client of an empty bucket, `runs`, on a loopback server."""
    server = ThreadedMotoServer("127.0.0.1", port=0, verbose=False)
    server.start()
    settings = {
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{server.get_host_and_port()[1]}",
        "AWS_ACCESS_KEY_ID": "unused",
        "AWS_SECRET_ACCESS_KEY": "unused",
        "AWS_DEFAULT_REGION": "us-east-1",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    for name in ("AWS_PROFILE", "AWS_SESSION_TOKEN", "AWS_ENDPOINT_URL_S3"):
        monkeypatch.delenv(name, raising=False)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    client = boto3.Session().client("s3")
    client.create_bucket(Bucket="runs")
    yield client
    server.stop()


def test_two_worker_processes_share_a_bucket(run, s3, tmp_path):
    run.log_dir = "s3://runs/night"

    workers = [Command("alme", *run.arguments("conflict", "--shard", k)) for k in ("1/2", "2/2")]
    done = [worker.wait() for worker in workers]

    assert [each.returncode for each in done] == [0, 0], [each.stderr for each in done]
    assert any("TDR 33.3%" in each.stdout for each in done)
    assert run.asked() == ONCE_EACH
    *ledger, stored = s3.list_objects_v2(Bucket="runs")["Contents"]
    assert [each["Key"].rpartition("/")[0] for each in ledger] == ["night/.spent"] * 2
    assert re.search(r"total +12 +12 ", run("conflict").stdout)
    s3.download_file("runs", stored["Key"], tmp_path / "merged.eval")
    assert metrics_of(read_eval_log(tmp_path / "merged.eval"))["n_trials"] == 12


def test_the_last_worker_merges_and_the_others_give_no_figure(run):
    first = run("conflict", "--shard", "2/2")

    assert (first.exit_code, len(run.server.requests)) == (0, 6)
    assert "6 of 12 trials done; other workers have the rest" in first.stdout
    assert not re.search(r"TDR \d", first.stdout)
    assert "TDR 33.3%" in run("conflict", "--shard", "1/2").stdout
    assert run("conflict", "--shard", "2/2").exit_code == 0
    assert run.asked() == ONCE_EACH


def test_any_number_of_workers_finishes_what_others_began(run):
    run.server.respond = lambda request: (
        Reply("no", status=404) if len(run.server.requests) == 1 else run.planted(request)
    )
    assert run("conflict", "--shard", "2/3", "--max-connections", 1).exit_code == 1
    failed = number_of(run.server.requests[0])

    assert "TDR 33.3%" in run().stdout
    assert run.asked() == ONCE_EACH | {failed: 2}


def test_workers_that_began_on_different_models_are_not_merged(run, tmp_path):
    run("conflict", "--shard", "1/2", "--limit", 2)
    (shards,) = run.log_dir.glob("*.shards")
    (shards / "0").rename(tmp_path / "unseen")  # as if both had started at the same moment
    run.server.model_version = "another"
    run("conflict", "--shard", "2/2", "--limit", 2)
    (tmp_path / "unseen").rename(shards / "0")

    result = run("conflict", "--limit", 2)

    assert result.exit_code == 2
    assert "answered by another and stand-in-2026-01" in result.stderr


def test_a_part_merged_for_a_look_is_not_taken_for_the_result(run):
    run("conflict", "--shard", "1/2")
    (shards,) = run.log_dir.glob("*.shards")
    merge_eval_log_shards(str(shards), conflict(dataset=str(run.dataset)), sample_count=6)

    result = run()

    assert run.asked() == ONCE_EACH
    assert "TDR 33.3%" in result.stdout
    assert metrics_of(*run.logs())["n"] == 12
