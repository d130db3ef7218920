import json
from functools import partial

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner
from PIL import Image

from alme_tasks.cli import main
from tests.report.synthetic import Stimuli, write_triplets
from tests.support.chat_server import answer
from tests.support.stimuli import number_of, tone, write_stimuli


@pytest.fixture
def compare(tmp_path):
    """Run the command on the folders `base` and `new`."""

    def run(*flags):
        folders = [str(tmp_path / name) for name in ("base", "new")]
        return CliRunner().invoke(main, ["compare", *folders, *flags], catch_exceptions=False)

    return run


def failures(result):
    return {
        (each["name"], check["metric"], check["language"])
        for each in json.loads(result.stdout)["comparisons"]
        for check in each["checks"]
        if check["failed"]
    }


def test_real_logs_are_paired_and_their_differences_printed(evaluate, server, compare, tmp_path):
    dataset = str(write_stimuli(tmp_path, 24))
    server.respond = lambda request: answer("three")
    evaluate("conflict", {"log_dir": str(tmp_path / "base")}, dataset=dataset)
    server.respond = lambda request: answer("five" if number_of(request) else "three")
    server.model_version = "stand-in-2026-02"
    options = {"log_dir": str(tmp_path / "new"), "limit": 20}
    evaluate("conflict", options, dataset=dataset, prompts="rewording_1")

    result = compare()
    assert result.exit_code == 1
    assert "Overlap: 20 of 24 in BASE and 20 in NEW." in result.stdout
    assert "framing: baseline -> rewording_1" in result.stdout
    assert "model_version: stand-in-2026-01 -> stand-in-2026-02" in result.stdout
    assert "tdr rose overall, from 0.0% to " in result.stdout

    for number in range(24):
        soundfile.write(tmp_path / f"clips/{number}.wav", tone(number + 1), 16_000)
    next((tmp_path / "new").glob("*.eval")).unlink()
    evaluate("conflict", options | {"limit": 2}, dataset=dataset)
    result = compare()
    assert (result.exit_code, "clips or images differ" in result.stderr) == (2, True)


def test_equal_and_better_models_pass_even_strictly(compare, tmp_path):
    stimuli = Stimuli(1600, 600)
    stimuli.write(tmp_path / "base", "old", "conflict", stimuli.chance(0.5))
    stimuli.write(tmp_path / "base", "old", "aligned", stimuli.chance(0.8), variant="baseline")
    stimuli.write(tmp_path / "new", "new", "conflict", stimuli.chance(0.5))
    stimuli.write(tmp_path / "new", "new", "aligned", stimuli.chance(0.95), variant="baseline")
    result = compare("--strict")
    assert result.exit_code == 0
    assert "\nPASS: " in result.stdout


def test_each_kind_of_worsening_fails_where_it_happened(compare, tmp_path):
    stimuli = Stimuli(800, 400)
    japanese = stimuli.language == "JA"
    for task in ("conflict", "audio_only", "text_only"):
        stimuli.write(tmp_path / "base", "old", task, True)
    stimuli.write(tmp_path / "new", "new", "conflict", ~(japanese & stimuli.chance(0.3)))
    stimuli.write(tmp_path / "new", "new", "audio_only", stimuli.chance(0.88))
    stimuli.write(tmp_path / "new", "new", "text_only", True, invalid=stimuli.chance(0.12))
    result = compare("--format", "json")
    assert result.exit_code == 1
    failed = failures(result)
    assert {each for each in failed if each[0] == "conflict"} == {("conflict", "tdr", "JA")}
    assert {("audio_only", "accuracy", None), ("text_only", "valid_rate", None)} <= failed


def test_a_significant_change_within_the_limit_passes(compare, tmp_path):
    stimuli = Stimuli(800, 400)
    stimuli.language[:] = "EN"
    stimuli.write(tmp_path / "base", "old", "conflict", True)
    stimuli.write(tmp_path / "new", "new", "conflict", np.arange(800) >= 40)
    assert compare().exit_code == 0
    assert compare("--max-increase", "0.049").exit_code == 1


def test_a_model_that_stops_answering_fails_though_its_tdr_is_undefined(compare, tmp_path):
    stimuli = Stimuli(80, 40)
    stimuli.write(tmp_path / "base", "old", "conflict", True)
    stimuli.write(tmp_path / "new", "new", "conflict", True, invalid=True)
    result = compare("--format", "json")
    assert ("conflict", "valid_rate", None) in failures(result)
    assert json.loads(result.stdout)["comparisons"][0]["checks"][0]["new"] is None


def test_triplets_that_go_wholly_wrong_fail_though_ci_falls(compare, tmp_path):
    Image.new("RGB", (8, 8)).save(image := tmp_path / "a.png")
    write_triplets(tmp_path / "base", "old", image, [[1, 1, 1]] * 60 + [[1, 0, 1]] * 40)
    write_triplets(tmp_path / "new", "new", image, [[1, 1, 1]] * 35 + [[0, 0, 0]] * 65)
    assert {each[1] for each in failures(compare("--format", "json"))} == {"triplet_accuracy"}


@pytest.mark.parametrize(
    ("size", "new_tasks", "languages", "doubt"),
    [
        (24, ["conflict", "aligned"], 8, "too small to show a change of 5 points"),
        (400, ["conflict"], 8, "aligned is in BASE and not in NEW"),
        (400, ["conflict", "aligned"], 7, "no answers in ZH"),
    ],
)
def test_what_could_not_be_checked_warns_and_fails_strictly(
    size, new_tasks, languages, doubt, compare, tmp_path
):
    stimuli = Stimuli(size, size)
    for task in ("conflict", "aligned"):
        stimuli.write(tmp_path / "base", "old", task, True)
    for task in new_tasks:
        stimuli.write(tmp_path / "new", "new", task, True, keep=stimuli.speaker % 8 < languages)
    result = compare()
    assert (result.exit_code, doubt in result.stdout) == (0, True)
    assert compare("--strict").exit_code == 1


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ({"dataset_hash": "1" * 64}, "the data differ"),
        ({"dataset_kind": "demo"}, "--allow-demo"),
        ({"snr_db": 5}, "no condition in common"),
        ({"keep": np.arange(20) >= 10}, "no stimulus was answered in both"),
    ],
)
def test_runs_that_cannot_be_compared_exit_2(new, cause, compare, tmp_path):
    stimuli = Stimuli(20, 20)
    stimuli.write(tmp_path / "base", "old", "conflict", True, keep=np.arange(20) < 10)
    stimuli.write(tmp_path / "new", "new", "conflict", True, **new)
    result = compare()
    assert (result.exit_code, cause in result.stderr) == (2, True)
    assert compare("--allow-demo").exit_code == (0 if cause == "--allow-demo" else 2)


def test_two_runs_of_one_condition_are_not_chosen_between(compare, tmp_path):
    stimuli = Stimuli(20, 20)
    for folder in ("base", "new", "new"):
        stimuli.write(tmp_path / folder, "model", "conflict", True)
    assert "NEW has 2 runs of one condition" in compare().stderr
    assert "for 5 points, give 0.05" in compare("--max-increase", "5").stderr


def test_framings_are_paired_by_prompt_and_names_stay_text_in_markdown(compare, tmp_path):
    stimuli = Stimuli(40, 40)
    for folder, model in (("base", "old"), ("new", "<b>|new")):
        stimuli.write(tmp_path / folder, model, "interventions", True, variant="adversarial")
        stimuli.write(tmp_path / folder, model, "interventions", False, variant="baseline")
    result = compare("--format", "markdown")
    assert result.exit_code == 0
    assert "### interventions variant=adversarial" in result.stdout
    assert r"\<b\>\|new" in result.stdout


def test_a_study_is_paired_by_prompt_though_its_languages_or_data_differ(compare, tmp_path):
    stimuli = Stimuli(40, 40)
    for variant, right in {"adversarial": True, "baseline": False}.items():
        write = partial(
            stimuli.write, model="m", task="interventions", right=right, variant=variant
        )
        write(tmp_path / "base")
        write(tmp_path / "new", keep=stimuli.language == "EN")
        write(tmp_path / "edited", dataset_hash="1" * 64)
    result = compare()
    assert result.exit_code == 0
    assert "variant=adversarial language=en: NEW has no answers in DE, FR" in result.stdout
    result = CliRunner().invoke(main, ["compare", f"{tmp_path}/base", f"{tmp_path}/edited"])
    assert (result.exit_code, "the data differ" in result.stderr) == (2, True)


def test_a_later_run_without_a_reply_is_not_passed_over(compare, tmp_path):
    stimuli = Stimuli(20, 20)
    for folder, failed in (("base", False), ("new", False), ("new", True)):
        stimuli.write(tmp_path / folder, "model", "conflict", True, failed=failed)
    assert compare().exit_code == 2


def test_a_run_without_a_reply_is_refused_until_it_is_run_again(compare, tmp_path):
    stimuli = Stimuli(20, 20)
    stimuli.write(tmp_path / "base", "old", "conflict", True)
    stimuli.write(tmp_path / "new", "new", "conflict", True, failed=True)
    result = compare()
    assert (result.exit_code, "no trial was answered in NEW" in result.stderr) == (2, True)
    stimuli.write(tmp_path / "new", "new", "conflict", True)
    assert compare().exit_code == 0


@pytest.mark.parametrize(("failed", "code"), [(4, 0), (100, 1)])
def test_failed_requests_that_could_hide_a_change_fail_strictly(failed, code, compare, tmp_path):
    stimuli = Stimuli(400, 400)
    stimuli.write(tmp_path / "base", "old", "conflict", True)
    stimuli.write(tmp_path / "new", "new", "conflict", True, failed=np.arange(400) < failed)
    for folder, model in (("base", "old"), ("new", "new")):
        stimuli.write(tmp_path / folder, model, "aligned", True, variant="baseline")
    result = compare("--strict")
    assert (result.exit_code, "enough to hide a change" in result.stdout) == (code, bool(code))
