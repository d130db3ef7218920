"""Where release 1's reading of replies meets today's, the printed command makes them one."""

import shlex

from alme_tasks.report.reading.logs import runs_in_logs
from alme_tasks.scorers.replies import READER_VERSION
from tests.release1.support import LOGS, alme, copy_here, run_arguments, run_task
from tests.support.running import run_command


def follow_the_note(printed):
    """Run the command in a note, and give the reader's version in its log before and after."""
    command = shlex.split(printed[printed.index("inspect score") :].splitlines()[0])
    (before,) = runs_in_logs([command[2]], [])
    done = run_command(*command)
    assert done.returncode == 0, done.stderr
    (after,) = runs_in_logs([command[2]], [])
    return before.reader_version, after.reader_version


def test_in_a_resumed_run(server):
    copy_here("runs/sharded")

    printed = alme(*run_arguments("sharded"), "--model-base-url", server.url, "--no-check").stderr

    assert follow_the_note(printed) == (1, READER_VERSION)


def test_in_a_comparison(server):
    base, new = copy_here("logs/mena_text.eval"), run_task(server, *LOGS["mena_text"]).location

    assert follow_the_note(alme("compare", base, new).output) == (1, READER_VERSION)
    assert "inspect score" not in alme("compare", base, new).output
