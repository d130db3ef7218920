"""The commands of docs/transcribe.md, with a stand-in for each recogniser."""

import json
import re
import shlex

from click.testing import CliRunner

from alme_tasks.cli import main
from tests.support.stimuli import REPO, write_stimuli

GUIDE = (REPO / "docs" / "transcribe.md").read_text("utf-8")


def blocks(kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", GUIDE, re.DOTALL | re.MULTILINE)


def run(command, *more):
    return CliRunner().invoke(main, [*shlex.split(command)[1:], *more], catch_exceptions=False)


def test_the_first_command_prints_what_the_guide_shows(endpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    endpoint.transcribe = lambda samples, fields: fields.get("prompt", "Hello.")
    command = blocks("sh")[0].replace("asr/whisper/base", "asr/openai/stand-in")
    result = run(command, "--limit", "2", "--no-check")
    [expected] = blocks("text")
    assert result.exit_code == 0
    assert expected.splitlines()[0].split() == result.stdout.splitlines()[0].split()
    for words in ("transcripts with its value from", "A true text", "accuracy from"):
        assert words in expected
        assert words in result.stdout


def test_a_users_own_row_goes_from_a_run_to_the_gate(endpoint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    row = json.loads(*blocks("json"))
    write_stimuli(tmp_path, [row]).rename("calls.jsonl")
    (tmp_path / "clips" / "0.wav").rename(row["audio_path"])
    endpoint.transcribe = lambda samples, fields: "It is nine four one oh seven."

    export, study, report, gate = blocks("sh")[1].splitlines()
    assert export.startswith("export ALME_ASR_BASE_URL=")
    assert run(study, "--no-check").exit_code == 0
    assert [each.get("prompt") for each in endpoint.seen] == ["94102", "94107", None]
    assert run(report).exit_code == 0
    assert "Harm against help" in (tmp_path / "report.html").read_text("utf-8")
    assert run(gate).exit_code == 1  # one clip shows no limit to hold
