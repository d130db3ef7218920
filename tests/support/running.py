"""Run the installed commands, and read results."""

import atexit
import gc
import multiprocessing
import os
import runpy
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PATIENCE_SECONDS = 900

# Loading these is most of what a short command costs. None of ours is among them.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    ["inspect_ai", "inspect_ai._cli.main", "openai", "openai.resources", "scipy.special"]
)


class Command:
    """`inspect` or `alme`, started in a process of its own with this one's environment.

    It is forked from one that has loaded Inspect and nothing of ours. It first calls `prepare`.
    """

    def __init__(self, program, *arguments, cwd=None, prepare=None):
        self._argv = _argv(program, arguments)
        self._outputs, ends = zip(*(_FORKS.Pipe(duplex=False) for _ in range(2)), strict=True)
        surroundings = (dict(os.environ), cwd or Path.cwd(), ends, prepare)
        self._process = _FORKS.Process(target=_become, args=(self._argv, *surroundings))
        self._process.start()
        self.pid = self._process.pid
        for end in ends:
            end.close()

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self):
        """Its `CompletedProcess`, once it and its children have closed their output."""
        with ThreadPoolExecutor() as pool:
            try:
                stdout, stderr = pool.map(_read, self._outputs, timeout=PATIENCE_SECONDS)
                self._process.join(PATIENCE_SECONDS)
            finally:
                self._process.kill()
        return subprocess.CompletedProcess(self._argv, self._process.exitcode, stdout, stderr)


def run_command(program, *arguments, cwd=None):
    """Run a `Command` to its end."""
    return Command(program, *arguments, cwd=cwd).wait()


def run_cold(program, *arguments, cwd=None):
    """As `run_command`, in a new interpreter. It costs seconds, and shows faults of importing."""
    argv = _argv(program, arguments)
    return subprocess.run(argv, cwd=cwd, capture_output=True, text=True, timeout=PATIENCE_SECONDS)


def metrics_of(log):
    return {name: metric.value for name, metric in log.results.scores[0].metrics.items()}


def _argv(program, arguments):
    return [str(Path(sys.executable).with_name(program)), *map(str, arguments)]


def _read(output):
    with output, open(output.fileno(), encoding="utf-8", closefd=False) as text:
        return text.read()


def _become(argv, environment, cwd, ends, prepare):
    gc.freeze()
    for number, end in enumerate(ends, 1):
        with end:
            os.dup2(end.fileno(), number)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    # Under `nohup`, or as a shell's background job, these are inherited as ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    if prepare:
        prepare()
    sys.argv = argv
    try:
        runpy.run_path(argv[0], run_name="__main__")
    finally:
        atexit._run_exitfuncs()  # which a fork leaves out before Python 3.13
