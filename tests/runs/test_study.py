"""Studies: the bundled ones, and users' files."""

import json
import re

import pytest

from alme_tasks.cli.run import command
from alme_tasks.common.errors import InputError
from alme_tasks.runs.folder import slug
from alme_tasks.runs.study import bundled_studies, load_study
from tests.support.stimuli import stimulus, write_jsonl

SIZES = {
    "ablation": 4,
    "agent_listening": 3,
    "arbitration_gap": 5,
    "channels": 4,
    "conditions": 4,
    "framings": 8,
    "listening": 4,
    "noise": 10,
    "paper": 12,
    "prompt_stability": 6,
    "speech": 2,
    "transcribe_listening": 3,
    "triplet_grid": 6,
    "triplet_snr": 12,
}


def entries(folder, text, **typed):
    file = folder / "study.yaml"
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return {each.label: dict(each.arguments) for each in load_study(str(file)).entries(typed)}


@pytest.fixture
def hosted_speech(run, monkeypatch):
    """Speech that needs no extra to be checked."""
    monkeypatch.setenv("ALME_TTS", "openai/voice")
    monkeypatch.setenv("OPENAI_BASE_URL", run.server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")


@pytest.mark.parametrize("name", bundled_studies())
def test_every_task_of_a_bundled_study_builds(run, hosted_speech, name):
    if name.startswith(("triplet", "agent")):
        run.dataset = "demo"

    result = run(name, "--dry-run")

    assert result.exit_code == 0, result.stderr
    assert len(re.findall(rf"{run.server.model} +\d", result.stdout)) == SIZES[name]
    assert name in command.help
    assert run.server.requests == []
    warnings = [line for line in result.stderr.splitlines() if line.startswith("Warning")]
    assert len(warnings) == len(set(warnings))


def test_each_framings_control_runs_on_the_same_languages(run):
    rows = [stimulus(number, language=("EN", "DE", "DE")[number % 3]) for number in range(12)]
    write_jsonl(run.dataset, rows)

    result = run("framings", "--dry-run")

    assert re.findall(r"stand-in +(\d+)", result.stdout) == ["4"] * 8


@pytest.mark.parametrize(
    ("study", "key", "reaches"),
    [
        ("speech", "tts", 1),
        ("paper", "voice", 1),
        ("paper", "asr", 3),
        ("noise", "noise", 8),
        ("triplet_grid", "snr_db", 4),
    ],
)
def test_a_typed_value_goes_only_to_the_tasks_that_take_it(study, key, reaches):
    assert sum(key in each.arguments for each in load_study(study).entries({key: 1})) == reaches


@pytest.mark.parametrize(
    ("study", "typed", "message"),
    [
        ("speech", {"speech": "tts"}, "sets speech for each task itself"),
        ("noise", {"snr_db": 7}, "Use one of: 20, 10, 5, 0"),
    ],
)
def test_a_typed_value_cannot_undo_what_a_study_varies(study, typed, message):
    with pytest.raises(InputError, match=message):
        load_study(study).entries(typed)


def test_a_typed_value_picks_among_those_that_a_study_varies():
    picked = load_study("triplet_grid").entries({"language": "EN"})

    assert [dict(each.arguments) for each in picked] == [
        {"modality": modality, "language": "en"} for modality in ("text", "speech", "joint")
    ]


@pytest.mark.parametrize("study", ["arbitration_gap", "paper"])
def test_noise_is_kept_from_cascade_c(run, hosted_speech, study):
    result = run(study, "-T", "snr_db=10", "--dry-run")

    assert result.exit_code == 0, result.stderr


def test_own_parameters_win_over_typed_ones_and_those_over_the_studys(tmp_path):
    text = """
    parameters: {seed: 1, match: exact}
    tasks:
      - text_only
      - {task: conflict, seed: 3, each: {snr_db: [null, -5]}}
      - {task: conflict, name: mine, prompts: a/b.txt}
    """
    assert entries(tmp_path, text, seed=2) == {
        "text_only": {"seed": 2, "match": "exact"},
        "conflict seed=3": {"seed": 3, "match": "exact"},
        "conflict seed=3 snr_db=-5": {"seed": 3, "match": "exact", "snr_db": -5},
        "mine": {"seed": 2, "match": "exact", "prompts": "a/b.txt"},
    }


@pytest.mark.parametrize(
    "text",
    [
        "- {task: audio_only, snr_db: 5}",
        "\ufeffTasks:\r\n\r\n- Task: Audio-Only\r\n  SNR-dB: 5\r\nparameters:\r\n",
        "- {task: alme_tasks/audio_only, snr_db: 5}".encode("utf-16"),
        json.dumps({"tasks": [{"task": "audio_only", "snr_db": 5}]}),
        "- {task: audio_only, parameters: {snr_db: 5}}",
    ],
)
def test_a_file_as_people_save_it(tmp_path, text):
    assert entries(tmp_path, text) == {"audio_only snr_db=5": {"snr_db": 5}}


def test_json_may_be_indented_with_tabs(tmp_path):
    file = tmp_path / "study.JSON"
    file.write_text(json.dumps({"tasks": ["conflict"]}, indent="\t"), encoding="utf-8-sig")

    assert [each.label for each in load_study(str(file)).entries({})] == ["conflict"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "must hold a list of tasks"),
        ("tasks: []", "at least 1 item"),
        ("tasks: [conflict", "not valid YAML"),
        (b"- caf\xe9", "not valid YAML"),
        ("- conflicts", "Use one of: .*conflict"),
        ("- {snr_db: 5}", "task is missing"),
        ("- {task: conflict, snr: 5}", "snr is not a parameter of conflict"),
        ("- {task: conflict, each: {snr_db: 5}}", "valid list"),
        ("- {task: aligned, languages_of: conflict}", "list conflict before"),
        ("{tasks: [conflict], models: [a]}", "unknown key 'models'"),
        ("{format: 2, tasks: [conflict]}", "format"),
        (
            f"- {{task: conflict, each: {{seed: &n {list(range(999))}, snr_db: *n, rt60: *n}}}}",
            "limit",
        ),
    ],
    ids=range(12),
)
def test_a_bad_file_names_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        entries(tmp_path, text)


def test_an_unknown_study_lists_the_known(run):
    result = run("nosie")

    assert (result.exit_code, "noise" in result.stderr) == (2, True)


def test_a_task_given_twice_is_refused(run, tmp_path):
    (tmp_path / "twice.yaml").write_text("[conflict, conflict]")

    assert "comes twice" in run("twice.yaml").stderr


def test_names_of_files_stay_apart_and_inside_the_folder():
    labels = ["snr_db=5", "snr_db=-5", "騒音", "静か", "x" * 300, "x" * 301, "../../a", ".."]

    slugs = {slug(label) for label in labels}

    assert len(slugs) == len(labels)
    assert all(re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,99}", each) for each in slugs)
