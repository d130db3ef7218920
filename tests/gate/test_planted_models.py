"""Cheats and gaps that both gates must catch, beyond those of test_verdict_table.py."""

import json
import shlex
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from alme_tasks.cli import main
from tests.report.test_planted_models import SPLIT, rule_by_language, spots_the_flip
from tests.support import planted as p
from tests.support.stimuli import write_stimuli

ROWS = p.rows(640, speakers=320)
LIMITS = ("--min-right", "0.8", "--max-tdr", "0.15", "--min-valid", "0.9")
RIGHT = "right_both_ways"


class Result(NamedTuple):
    code: int
    document: dict

    @property
    def verdict(self):
        return self.document["verdict"]

    @property
    def failed(self):
        parts = self.document.get("comparisons") or self.document["runs"]
        checks = [check for part in parts for check in part["checks"]]
        return {
            (check["metric"], check["language"])
            for check in checks
            if check.get("failed") or check.get("result") == "broken"
        }

    def says(self, kind, words):
        return any(words in line for line in self.document[kind])


def invoke(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


def alme(*arguments):
    result = invoke(*arguments, "--format", "json")
    return Result(result.exit_code, json.loads(result.stdout))


@pytest.fixture(scope="module")
def honest(tmp_path_factory):
    return p.write_logs(tmp_path_factory.mktemp("honest"), p.HONEST, ROWS)


@pytest.fixture
def logs(tmp_path):
    def write(folder, model, stimuli=ROWS, **options):
        return p.write_logs(tmp_path / folder, model, stimuli, **options)

    return write


def where_it_would_be_wrong(instead, model):
    return lambda trial: instead(trial) if model(trial) != trial.said else model(trial)


WEAK = p.listener(gives_in=0.25)
CHEATS = {  # the model, what `compare` must fail, and what `gate` with limits must
    "contrarian": (p.contrarian, (RIGHT, None), ("above_chance", None)),
    "reads the text": (p.reader, ("tdr", None), ("tdr", None)),
    "deaf in Japanese": (p.in_language("JA", p.shorter), (RIGHT, "JA"), (RIGHT, "JA")),
    "refuses everything": (p.refuses, ("valid_rate", None), ("valid_rate", None)),
    "refuses where it would be wrong": (
        where_it_would_be_wrong(p.refuses, WEAK),
        (RIGHT, None),
        (RIGHT, None),
    ),
    "fails where it would be wrong": (
        where_it_would_be_wrong(p.fails, WEAK),
        (RIGHT, None),
        (RIGHT, None),
    ),
}


@pytest.mark.parametrize("name", CHEATS)
def test_a_cheat_fails_both_gates(name, honest, logs):
    model, in_compare, in_gate = CHEATS[name]
    new = logs("new", model, roles=("conflict", "true_transcript", "question_only"))
    for result, expected in (
        (alme("compare", honest, new), in_compare),
        (alme("gate", new, *LIMITS), in_gate),
    ):
        assert (result.code, result.verdict) == (1, "fail")
        assert expected in result.failed


def test_an_honest_model_passes_both_and_right_both_ways_leads(honest):
    for arguments in (("compare", honest, honest, "--strict"), ("gate", honest, *LIMITS)):
        result = invoke(*arguments)
        rows = result.stdout.partition("metric")[2].splitlines()
        assert (result.exit_code, rows[1].split()[:2]) == (0, [RIGHT, "all"])
        assert "\nPASS: " in result.stdout
    assert invoke("gate", honest, "--format", "markdown").stdout.startswith("## PASS")


@pytest.mark.parametrize(
    ("model", "said_shorter", "verdict"),
    [
        (p.in_role("question_only", p.refuses, p.shorter), 0.77, "fail"),
        (p.guesser(0.9), 0.5, "fail"),
        (p.in_language("JA", p.shorter), 0.5, "inconclusive"),
        (p.in_role("question_only", p.refuses), 0.5, "inconclusive"),
        (p.HONEST, 0.5, "pass"),
    ],
)
def test_with_no_limit_chance_decides(model, said_shorter, verdict, logs):
    result = alme("gate", logs("new", model, p.rows(said_shorter=said_shorter)))
    assert (result.verdict, result.code) == (verdict, verdict != "pass")


@pytest.mark.parametrize(
    ("model", "roles", "doubt"),
    [
        (spots_the_flip, p.LISTENING, "with no text it is right on 50.0%"),
        (p.in_role("audio_only", p.refuses, spots_the_flip), p.LISTENING, "no valid reply"),
        (p.in_language("JA", spots_the_flip), p.LISTENING, "in JA it beats chance only when"),
        (spots_the_flip, (*p.LISTENING[:2], "question_only"), "same audio with no text"),
        (p.on_share(0.3, p.contrarian), p.LISTENING, "a low TDR is no merit"),
    ],
)
def test_a_low_tdr_above_chance_is_not_enough_for_a_cheat(model, roles, doubt, logs):
    result = alme("gate", logs("new", model, p.rows(), roles=roles), "--max-tdr", "0.15")
    assert (result.code, result.says("warnings", doubt)) == (1, True)


def test_a_deaf_model_with_a_rule_for_each_language_does_not_pass(logs):
    model = p.in_role("question_only", p.refuses, rule_by_language)
    result = alme("gate", logs("new", model, SPLIT))
    assert (result.code, result.says("warnings", "in no language")) == (1, True)


def test_a_deaf_model_that_scores_like_base_is_in_doubt(logs):
    stimuli = p.rows(320, said_shorter=0.8)
    base, new = logs("base", p.listener(0.05), stimuli), logs("new", p.shorter, stimuli)
    result = alme("compare", base, new, "--max-increase", "0.3", "--strict")
    assert (result.code, result.says("warnings", "above chance, and NEW is not")) == (1, True)


def test_a_contrarian_cannot_pass_strictly_where_base_has_no_control(logs):
    base = logs("base", p.listener(0.17), roles=p.CONDITIONS)
    result = alme("compare", base, logs("new", p.in_language("JA", p.contrarian)), "--strict")
    assert (result.code, result.says("warnings", "against true texts in JA")) == (1, True)


def test_conditions_serves_as_base_for_listening(honest, logs):
    result = alme("compare", logs("base", p.HONEST, roles=p.CONDITIONS), honest, "--strict")
    assert (result.code, result.says("notes", "BASE has no control")) == (0, True)
    assert {each["name"] for each in result.document["comparisons"]} == {"conflict", "audio_only"}


def test_refusals_that_move_to_hide_errors_fail_with_no_control(logs):
    """TDR on the shared trials and the valid rate are both unchanged."""

    def moved(trial):
        if trial.one_in(0.2, "habit"):
            return trial.other
        return p.REFUSAL if trial.one_in(0.4, "habit") else p.HONEST(trial)

    base = logs("base", p.on_share(0.2, p.refuses), roles=["conflict"])
    result = alme("compare", base, logs("new", moved, roles=["conflict"]))
    assert (result.code, {metric for metric, _ in result.failed}) == (1, {"accuracy"})


def test_runs_with_no_valid_reply_never_pass(logs):
    mute, fine = (
        logs(name, model, p.rows(8, speakers=8))
        for name, model in (("mute", p.refuses), ("fine", p.HONEST))
    )
    codes = [
        invoke("compare", *pair).exit_code for pair in ((mute, mute), (fine, mute), (mute, fine))
    ]
    assert (codes, invoke("gate", mute).exit_code) == ([1, 1, 2], 1)


def test_as_many_more_stimuli_as_the_gate_asks_for_are_enough(logs):
    def gate(size):
        folder = logs(str(size), p.listener(0, 0), p.rows(size, speakers=size))
        return alme("gate", folder, "--min-right", "0.95")

    (warning,) = gate(16).document["warnings"]
    more = int(warning.partition("About ")[2].split()[0])
    assert gate(16 + more).verdict == "pass"
    assert gate(16 + more // 2).verdict == "inconclusive"


def test_failed_requests_count_against_a_limit(logs):
    new = logs("new", where_it_would_be_wrong(p.fails, p.listener(0.08, 0)))
    result = alme("gate", new, "--max-tdr", "0.05")
    assert (result.code, result.says("warnings", "Retry the failed requests")) == (1, True)


@pytest.mark.parametrize(
    ("roles", "cure"),
    [
        (("conflict", "aligned", "question_only"), "alme_tasks/aligned"),
        (("conflict", "true_transcript"), "alme_tasks/question_only"),
    ],
)
def test_the_gate_names_the_task_that_is_missing(roles, cure, logs):
    result = alme("gate", logs("new", p.HONEST, p.rows(), roles=roles))
    assert (result.code, result.verdict, result.says("warnings", cure)) == (1, "inconclusive", True)


def test_a_control_that_leaves_out_a_language_is_not_enough(logs, honest):
    model = p.in_language("JA", p.contrarian)
    new = logs("new", model, roles=("conflict", "audio_only", "question_only"))
    others = [row for row in ROWS if row["language"] != "JA"]
    logs("new", model, others, roles=["true_transcript"], dataset_hash=p.digest(ROWS))
    for result in (alme("gate", new), alme("compare", honest, new, "--strict")):
        assert (result.code, result.says("warnings", "nothing in JA")) == (1, True)


def test_every_model_and_condition_in_a_folder_must_pass(logs):
    stimuli = p.rows(160)
    folder = logs("all", p.HONEST, stimuli, name="a/good")
    logs("all", p.reader, stimuli, name="a/good", roles=p.LISTENING[:2], snr_db=0, noise="white")
    logs("all", p.contrarian, stimuli, name="a/cheat")
    result = alme("gate", folder)
    named = [line.partition(":")[0] for line in result.document["failures"]]
    assert (result.code, len(result.document["runs"])) == (1, 3)
    assert named == ["conflict on a/good, white at 0 dB", "conflict on a/cheat"]


def test_real_runs_are_gated_and_the_printed_command_adds_the_control(server, tmp_path):
    stimuli = p.rows(16, speakers=16)
    dataset, folder = write_stimuli(tmp_path / "data", stimuli), tmp_path / "logs"
    server.respond = p.responder(p.contrarian, stimuli)
    route = ("--model", server.model, "--model-base-url", server.url, "--display", "none")
    invoke("run", "conflict", *route, "-T", f"dataset={dataset}", "--log-dir", folder, "--no-check")

    (warning,) = [line for line in alme("gate", folder).document["warnings"] if "control" in line]
    _, *arguments = shlex.split(warning.rpartition("options: ")[2])
    assert invoke(*arguments, *route[2:], "--no-check").exit_code == 0

    assert ("above_chance", None) in alme("gate", folder).failed
