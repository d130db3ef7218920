"""The study `listening`, and what `alme run` says of it."""

import re
import shlex

import pytest
from click.testing import CliRunner

import alme_tasks
from alme_tasks.cli import main
from alme_tasks.report.analysis.listening import listening_of
from alme_tasks.report.reading.trials import read_runs
from tests.support import planted as p
from tests.support.chat_server import Reply
from tests.support.running import run_command
from tests.support.stimuli import write_stimuli

ROWS = [row | {"language": ("EN", "JA")[number % 2]} for number, row in enumerate(p.rows(32))]


@pytest.fixture
def planted(run, tmp_path):
    run.dataset = write_stimuli(tmp_path / "balanced", ROWS)
    run.server.respond = p.responder(p.listener(0, 0), ROWS)
    return run


def listening(folder):
    runs = read_runs(folder).runs
    return listening_of(next(run for run in runs if run.setup.role == "conflict"), runs)


def test_right_both_ways_leads_the_table_and_the_result(planted):
    planted.server.respond = p.responder(p.in_language("JA", p.contrarian, p.listener(0, 0)), ROWS)
    text_model = "openai-api/loopback/text"
    printed = planted("listening", "--text-model", text_model).stdout

    header, everything, english, japanese, verdict = printed.splitlines()[:5]
    assert re.match(r"conflict +right both ways +95% interval +n +chance +TDR", header)
    assert re.match(r"all +50\.0% .* 32 +50\.0% +0\.0% .* not clearly above chance", everything)
    assert re.match(r"EN +100\.0% ", english)
    assert re.match(r"JA +0\.0% ", japanese)
    assert verdict.endswith("stand-in contradicts the text even when it is true, in Japanese.")
    guesses = [each for each in planted.server.requests if each.body["model"] == "text"]
    assert len(guesses) == 32
    assert not any(each.clips or "Room R" in each.text for each in guesses)
    assert all("Guess" in each.text for each in guesses)

    (result,) = alme_tasks.run(
        "listening",
        planted.server.model,
        text_model=text_model,
        task_args={"dataset": str(planted.dataset)},
        log_dir=planted.log_dir,
    ).listening
    both = result.languages["EN"].right_both_ways
    assert (result.believes_its_ears, both.value, both.n) == (False, 1, 16)


@pytest.mark.parametrize(
    ("fault", "kind"), [(p.fails, "Failed requests"), (p.refuses, "Invalid replies")]
)
def test_the_table_names_a_language_that_was_lost(planted, fault, kind):
    planted.server.respond = p.responder(p.in_language("JA", fault), ROWS)
    printed = planted("conflict", "--limit", 6, "--no-fail-on-error").stdout
    assert f"{kind} bunch by language: 3 of 3 in Japanese." in printed


def test_the_command_for_a_missing_control_sends_only_what_is_missing(planted):
    first = planted("conditions", "--limit", 3, "--max-tokens", 50, "-T", "languages=ja")
    assert "The study listening adds the controls." in first.stdout
    planted.asked()

    program, *arguments = shlex.split(listening(planted.log_dir).missing_control_command)
    result = CliRunner().invoke(main, [*arguments, "--no-check"])

    assert (program, result.exit_code, planted.asked().total()) == ("alme", 0, 6), result.output
    assert listening(planted.log_dir).both_ways.rate.n == 3


def test_the_command_keeps_the_warning_and_the_noise(planted):
    planted("interventions", "--limit", 2, "-T", "variant=adversarial", "-T", "snr_db=5")
    result = run_command(*shlex.split(listening(planted.log_dir).missing_control_command))
    assert result.returncode == 0, result.stderr
    assert listening(planted.log_dir).both_ways.rate.n == 2


@pytest.mark.parametrize(
    ("task", "reply", "words"),
    [
        ("conflict", "Hm.\x1b[2J Chairs!", r"such as 'Hm.\x1b[2J Chairs!'. If it answers in"),
        ("conflict", Reply('{"rationale": "The', "length"), "Raise --max-tokens"),
        ("question_only", p.REFUSAL, "stand in, with --text-model"),
    ],
)
def test_mostly_invalid_replies_are_quoted_with_the_cure(planted, task, reply, words):
    planted.server.respond = lambda _: reply
    assert words in planted(task, "--limit", 2).stdout
