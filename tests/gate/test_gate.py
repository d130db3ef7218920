"""What `alme gate` refuses, and the workflow that runs both gates."""

import json
import shlex
import shutil
import subprocess
import zipfile

import pytest
import yaml
from PIL import Image

from alme_tasks.cli import main
from tests.gate.test_planted_models import alme, invoke
from tests.report.synthetic import write_triplets
from tests.support import planted as p
from tests.support.stimuli import REPO

WORKFLOW = REPO / "examples/speech-gate.yml"
ROWS = p.rows(80, speakers=80)


@pytest.mark.parametrize(
    ("model", "logs", "flags", "cure"),
    [
        (p.HONEST, {"dataset_kind": "demo"}, [], "--allow-demo"),
        (p.HONEST, {"roles": ["audio_only"]}, [], "Run the study `listening`"),
        (p.fails, {}, [], "Its log has the error"),
        (p.HONEST, {}, ["--min-right", "80"], "give 0.8"),
        (p.HONEST, {}, ["--max-tdr", "0"], "exactly 0"),
        (p.HONEST, {}, ["--min-valid", "nan"], "between 0 and 1"),
    ],
)
def test_what_cannot_be_judged_exits_2(model, logs, flags, cure, tmp_path):
    result = invoke("gate", p.write_logs(tmp_path, model, ROWS, **logs), *flags)
    assert (result.exit_code, cure in result.stderr) == (2, True)


def test_demo_data_is_named_when_allowed(tmp_path):
    result = alme(
        "gate", p.write_logs(tmp_path, p.HONEST, ROWS, dataset_kind="demo"), "--allow-demo"
    )
    assert (result.code, result.says("notes", "demo data")) == (0, True)


def test_triplets_are_refused_alone_and_named_among_others(tmp_path):
    Image.new("RGB", (8, 8)).save(image := tmp_path / "a.png")
    write_triplets(folder := tmp_path / "logs", "model", image, [[1, 1, 1]] * 10)
    result = invoke("gate", folder)
    assert (result.exit_code, "alme compare" in result.stderr) == (2, True)
    result = alme("gate", p.write_logs(folder, p.HONEST, ROWS))
    assert (result.code, result.says("notes", "triplet logs were not judged")) == (0, True)


@pytest.mark.parametrize("task", ["conflict", "aligned", "question_only"])
def test_an_unfinished_run_does_not_pass(task, tmp_path):
    (file,) = p.write_logs(tmp_path, p.HONEST, ROWS).glob(f"*_{task}_*.eval")
    with zipfile.ZipFile(file) as log:
        members = {name: log.read(name) for name in log.namelist()}
    members["header.json"] = json.dumps(
        json.loads(members["header.json"]) | {"status": "cancelled"}
    )
    with zipfile.ZipFile(file, "w") as log:
        for name, content in members.items():
            log.writestr(name, content)
    result = alme("gate", tmp_path)
    assert (result.code, result.says("warnings", "finished")) == (1, True)


def test_a_model_that_never_answered_is_not_hidden_by_another(tmp_path):
    p.write_logs(tmp_path, p.fails, ROWS, name="a/down")
    result = invoke("gate", p.write_logs(tmp_path, p.HONEST, ROWS, name="a/good"))
    assert (result.exit_code, "a/down" in result.stderr) == (2, True)


def test_the_workflows_commands_parse():
    steps = yaml.safe_load(WORKFLOW.read_text("utf-8"))["jobs"]["gate"]["steps"]
    scripts = [step["run"] for step in steps if step.get("run", "").startswith("alme ")]
    commands = [shlex.split(each.replace("\\\n", "").partition(">>")[0]) for each in scripts]
    for _, name, *arguments in commands:
        main.get_command(None, name).make_context(name, arguments)
    assert [words[1] for words in commands] == ["run", "gate", "compare"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_the_workflow_passes_actionlint():
    result = subprocess.run(["actionlint", WORKFLOW], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout
