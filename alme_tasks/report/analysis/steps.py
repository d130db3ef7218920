"""Things to try next that suit any task."""

import shlex

from alme_tasks.report.document import Fact
from alme_tasks.report.reading.run import Run

RESUME = "Repeat its `alme run` command, or use `inspect eval-retry`."
SAME_SERVER = "with any `--model-base-url` and `-M` that the run had"


def step(text: str, section: str = "", command: str = "") -> Fact:
    return Fact("Try next", "", text, section, command=command)


def check_step(run: Run) -> Fact:
    command = shlex.join(["alme", "check", "--model", run.setup.model])
    return step(f"Check that the audio reaches it, {SAME_SERVER}:", command=command)
