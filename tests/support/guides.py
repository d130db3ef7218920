"""Run a guide's commands as they are written, and check the output that it shows."""

import re
import subprocess

from click.testing import CliRunner

from alme_tasks.cli import main
from tests.support.stimuli import REPO

_RECORDING = "alme() { printf '%s\\t' \"$@\"; echo; }\n"


def blocks(page, kind):
    text = (REPO / "docs" / page).read_text("utf-8")
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def commands(script):
    """The arguments of each `alme` in a script. A real shell expands them, and runs the rest."""
    recorded = subprocess.check_output(["sh", "-ec", _RECORDING + script], text=True)
    return [line.split("\t")[:-1] for line in recorded.splitlines()]


def output(arguments):
    """What a command prints. It runs in this process, which saves its start."""
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def assert_shown(shown, printed):
    lines = [line.split() for line in printed.splitlines()]
    assert [line for line in shown.splitlines() if line.split() not in lines] == [], printed
