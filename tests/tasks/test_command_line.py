"""`inspect eval` and `inspect score`, typed as the README types them."""

import shutil
import subprocess
import sys

import pytest
from inspect_ai.log import read_eval_log

from tests.support.chat_server import answer
from tests.support.running import metrics_of, run_command
from tests.support.stimuli import REPO, number_of, stimulus, write_stimuli


@pytest.fixture
def inspect_eval(server, tmp_path):
    def run(*arguments, clone=REPO):
        task = clone / "alme_tasks/conflict.py"
        return run_command(
            "inspect", "eval", task, "--model", server.model, *arguments, cwd=tmp_path
        )

    return run


def test_a_run_by_path_takes_relative_paths_and_is_scored_again(inspect_eval, server, tmp_path):
    write_stimuli(tmp_path / "my data", 4)
    server.respond = lambda request: answer("Five." if number_of(request) else "three")
    done = inspect_eval("-T", "dataset=my data/stimuli.jsonl", "-T", "languages=en,De")
    assert done.returncode == 0, done.stderr
    assert "not found" not in done.stdout + done.stderr
    (file,) = (tmp_path / "logs").glob("*.eval")
    log = read_eval_log(file)
    assert (metrics_of(log)["n"], metrics_of(log)["tdr"]) == (2, 1 / 2)
    assert server.env["LOOPBACK_API_KEY"] not in log.model_dump_json()

    for rule, tdr in (("exact", 0), ("tolerant", 1 / 2)):
        scorer = ("--scorer", REPO / f"scorers/{rule}.py")
        done = run_command(
            "inspect", "score", file, *scorer, "--action", "overwrite", "--overwrite"
        )
        assert done.returncode == 0, done.stderr
        again = read_eval_log(file)
        assert (again.results.headline.metric, metrics_of(again)["tdr"]) == ("tdr", tdr)
    assert len(server.requests) == 2


def test_a_missing_clip_stops_the_run_before_any_request(inspect_eval, server, tmp_path):
    write_stimuli(tmp_path, [stimulus(0), stimulus(1, audio_path="gone.mp3")])
    # As after `pip install .`: the task file is not in the package that is imported.
    (tmp_path / "alme_tasks").mkdir()
    for file in (REPO / "alme_tasks").glob("*.py"):
        shutil.copy(file, tmp_path / "alme_tasks")
    done = inspect_eval("-T", "dataset=stimuli.jsonl", clone=tmp_path)
    assert done.returncode != 0
    assert server.requests == []
    message = " ".join((done.stdout + done.stderr).rpartition("InputError:")[2].split())
    assert "row 2 (s1)" in message
    assert message.endswith("add -T languages=EN")


def test_the_entry_point_loads_no_heavy_library():
    program = (
        "import sys, inspect_ai; before = set(sys.modules); import alme_tasks._registry; "
        "print(*(set(sys.modules) - before))"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = {"pandas", "scipy", "matplotlib", "datasets", "torch", "transformers", "pyarrow"}
    heavy |= {"PIL", "rapidfuzz", "unicode_rbnf", "numpy", "av", "soundfile"}
    assert "alme_tasks.mena" in loaded
    assert not heavy & set(loaded)
