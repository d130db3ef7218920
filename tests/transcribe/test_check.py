"""The hearing check of a model that transcribes."""

from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

import alme_tasks
from alme_tasks.audio.decode import decode
from alme_tasks.cli import main
from alme_tasks.runs.check import CheckFailedError
from alme_tasks.runs.check.probe import check_trials

MODEL = "asr/openai/stand-in"


@cache
def sentences():
    """What each of the check's clips says, by its length and loudness."""
    return {key(decode(Path(each.audio_path))): each.ref_text for each in check_trials()}


def key(samples):
    return len(samples), round(float(abs(samples).sum()), -1)


def hear(samples, fields=None):
    length, level = key(samples)
    nearest = min(sentences(), key=lambda each: (abs(each[0] - length), abs(each[1] - level)))
    return sentences()[nearest]


@pytest.mark.parametrize(
    ("transcribe", "verdict", "exit_code"),
    [
        (hear, "hears", 0),
        (lambda samples, fields: "Thanks for watching!", "does not hear", 1),
        (lambda samples, fields: "", "replies cannot be read", 1),
    ],
)
def test_a_recogniser_is_checked_by_its_transcripts(endpoint, transcribe, verdict, exit_code):
    endpoint.transcribe = transcribe
    result = CliRunner().invoke(main, ["check", "--model", MODEL])
    assert result.stdout.startswith(f"{MODEL}: {verdict}.")
    assert result.exit_code == exit_code
    assert {(each["language"], each.get("prompt")) for each in endpoint.seen} == {("en", None)}


def test_a_run_sends_no_trial_to_a_refused_key(endpoint, rooms, tmp_path):
    endpoint.answer = lambda frames: (401, {})
    with pytest.raises(CheckFailedError):
        alme_tasks.run("transcribe", MODEL, task_args={"dataset": rooms(2)}, log_dir=tmp_path)
    assert len(endpoint.seen) == 1


def test_a_language_model_that_only_transcribes_is_asked_no_question(server, rooms, tmp_path):
    server.respond = lambda request: hear(request.samples)
    arguments = {"task_args": {"dataset": rooms(1)}, "log_dir": tmp_path, "display": "none"}
    alme_tasks.run("transcribe", server.model, model_base_url=server.url, **arguments)
    assert len(server.requests) == 37
    assert not any("CHOICES" in request.text for request in server.requests)
