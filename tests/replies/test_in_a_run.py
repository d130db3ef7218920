"""A model that answers in sentences, through the real tasks and commands."""

import shlex

import pytest
from click.testing import CliRunner
from inspect_ai.log import read_eval_log

from alme_tasks.cli import main
from alme_tasks.report.reading.logs import runs_in_logs
from tests.support.running import metrics_of, run_command
from tests.support.stimuli import stimulus, write_stimuli


@pytest.mark.parametrize(
    "task", ["conflict", "aligned", "audio_only", "text_only", "question_only", "interventions"]
)
def test_a_task_reads_a_mention_in_its_rows_language(task, evaluate, server, tmp_path):
    row = stimulus(0, language="DE", ref_text="Drei Lampen.", conflict_text="Fünf Lampen.")
    row["question"] |= {"choices": ["drei", "fünf"], "correct_answer": "drei"}
    dataset = write_stimuli(tmp_path, [row])
    server.respond = lambda _: "Er nennt 3 Lampen."

    log = evaluate(task, dataset=str(dataset), languages="de", match="mention")

    (score,) = log.samples[0].scores.values()
    assert (score.answer, score.metadata["match"]) == ("drei", "mention")


def test_a_run_quotes_an_invalid_reply_and_its_cure_works(server, tmp_path):
    server.respond = lambda _: "The caller counts three lamps.\x1b[2J"
    dataset, folder = write_stimuli(tmp_path, 3), tmp_path / "my run"
    arguments = ["run", "conflict", "--model", server.model, "-T", f"dataset={dataset}"]

    said = CliRunner().invoke(main, [*arguments, "--no-check", "--log-dir", str(folder)]).output

    assert "The caller counts three lamps." in said
    assert "\x1b[2J" not in said
    assert "-T match=mention" in said
    command = shlex.split(said[said.index("inspect score") :].splitlines()[0])
    done = run_command(*command, "--overwrite")
    assert done.returncode == 0, done.stderr
    again = metrics_of(read_eval_log(command[2]))
    assert (again["valid_rate"], again["tdr"], len(server.requests)) == (1, 0, 3)
    assert [run.setup.match for run in runs_in_logs([command[2]], [])] == ["mention"]
