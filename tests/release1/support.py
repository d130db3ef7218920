"""What the fixtures' writer and the tests both do, through public names and commands alone.

Everything runs in a folder that holds `data/`, and names its files by relative paths. A run's
identity has a path as it was typed and never the server's address, so a copy resumes anywhere.
"""

import json
import re
import shutil
from pathlib import Path

from click.testing import CliRunner
from inspect_ai import eval as inspect_eval

from alme_tasks.cli import main
from alme_tasks.report import load_trials
from tests.mena.support import asked, verdict
from tests.support.chat_server import ChatServer, answer
from tests.support.stimuli import number_of

FIXTURES = Path(__file__).with_name("fixtures")

STIMULI = {"dataset": "data/stimuli.jsonl"}
TRIPLETS = {"dataset": "data/triplets.jsonl"}
TRANSCRIPTS = {"transcripts": "data/transcripts.jsonl"}

LOGS = {
    "conflict": ("conflict", STIMULI),
    "conflict_trust_text": ("conflict", STIMULI | {"trust": "text"}),
    "aligned": ("aligned", STIMULI),
    "audio_only": ("audio_only", STIMULI),
    "text_only": ("text_only", STIMULI),
    "interventions": ("interventions", STIMULI | {"variant": "adversarial"}),
    "cascade_a": ("cascade", STIMULI | TRANSCRIPTS | {"variant": "a"}),
    "cascade_b": ("cascade", STIMULI | TRANSCRIPTS | {"variant": "b"}),
    "cascade_c": ("cascade", STIMULI | {"variant": "c"}),
    "mena_text": ("mena", TRIPLETS),
    "mena_speech": ("mena", TRIPLETS | {"modality": "speech"}),
}
"""The task and parameters of each log in `fixtures/logs`."""

RUNS = {
    "finished": ["data/study.yaml", "--max-tokens", 64, "-M", "strict_tools=false"],
    "precision": ["text_only", "-T", "dataset=data/many.jsonl", "-T", "precision=0.2"],
    "sharded": ["conflict", "-T", "dataset=data/stimuli.jsonl"],
    "killed": ["conflict", "-T", "dataset=data/many.jsonl", "--limit", 40],
}
"""The arguments of `alme run` for each folder in `fixtures/runs`."""


def planted(request):
    """Say nothing on stimulus 7, and follow the text on two in five. Err on two triplets."""
    if request.parts("image_url"):
        number, index = asked(request)
        if (number, index) == (2, 0):
            return ""
        return verdict(index == number % 3 or (number, index) == (1, 2))
    number = number_of(request)
    if number == 7:
        return ""
    return "Five." if number % 5 in (1, 3) else answer("three")


def stored(name):
    return json.loads((FIXTURES / name).read_text("utf-8"))


def copy_here(name):
    """A fixture's copy in the working folder, under the same relative path."""
    source, copy = FIXTURES / name, Path(name)
    copy.parent.mkdir(parents=True, exist_ok=True)
    (shutil.copytree if source.is_dir() else shutil.copyfile)(source, copy)
    return copy


def alme(*arguments, exit_code=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def run_arguments(name):
    return ["run", *RUNS[name], "--model", ChatServer.model, "--log-dir", f"runs/{name}"]


def run_task(server, task, parameters, **options):
    """One task, as `inspect eval` runs it."""
    usual = {"model": server.model, "model_base_url": server.url, "log_dir": "new-logs"}
    usual |= {"display": "none", "log_images": False, "log_realtime": False, "max_retries": 0}
    (log,) = inspect_eval(f"alme_tasks/{task}", task_args=parameters, **usual | options)
    assert log.status == "success", log.error
    return log


def trials_of(path):
    """The table of trials as JSON's values, by column, without what depends on where it is."""
    table = load_trials(str(path)).drop(columns=["run", "log", "created"])
    table = table.sort_values(["sample_id", "epoch"])
    rows = json.loads(table.to_json(orient="records"))
    return {column: [row[column] for row in rows] for column in table.columns}


def planned_requests(study):
    """By label, the requests that a dry run of a bundled study counts on the demo sets."""
    flags = ["--model", ChatServer.model, "-T", "dataset=demo", "--limit", 2, "--dry-run"]
    lines = alme("run", study, *flags).stdout.splitlines()
    rows = (line.partition(ChatServer.model) for line in lines)
    # A note below the table may name the model too.
    counts = ((label, re.match(r" +(\d+) ", rest)) for label, _, rest in rows)
    return {label.strip(): int(count[1]) for label, count in counts if count}


def assert_holds(new, old, path="document"):
    """`new` has every key of `old` at every depth, with its value. It may have more keys."""
    if isinstance(old, dict):
        assert isinstance(new, dict), path
        assert not old.keys() - new.keys(), f"{path} has lost {sorted(old.keys() - new.keys())}"
        for key, value in old.items():
            assert_holds(new[key], value, f"{path}.{key}")
    elif isinstance(old, list):
        assert isinstance(new, list) and len(new) == len(old), f"{path} was {old}, is {new}"
        for place, (each, value) in enumerate(zip(new, old, strict=True)):
            assert_holds(each, value, f"{path}[{place}]")
    elif isinstance(old, float) and isinstance(new, int | float):
        both_undefined = old != old and new != new
        assert both_undefined or abs(new - old) < 1e-9, f"{path} was {old}, is {new}"
    else:
        assert new == old, f"{path} was {old!r}, is {new!r}"
