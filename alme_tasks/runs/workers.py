"""Who carries out a run's orders: this process, or with `--workers` processes of their own."""

import io
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from queue import SimpleQueue
from typing import Any, Protocol

from alme_tasks.assembly.context import told_in_run
from alme_tasks.common.errors import InputError
from alme_tasks.runs.errors import RunStoppedError
from alme_tasks.runs.execute import Executor, Order, ShardEnd
from alme_tasks.runs.folder import TaskLogs
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.worker import (
    GRACE_SECONDS,
    Briefing,
    Ended,
    Failed,
    Replied,
    keep_from_forks,
    read_messages,
)


class Workers(Protocol):
    @property
    def has_idle(self) -> bool: ...

    def give(self, order: Order) -> None:
        """Give an idle worker an order."""

    def wait(self) -> tuple[Order, ShardEnd | None]:
        """The next order to end, and how it ended."""


class ThisProcess:
    """One worker, which works while it is waited for."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._orders: list[Order] = []

    @property
    def has_idle(self) -> bool:
        return not self._orders

    def give(self, order: Order) -> None:
        self._orders.append(order)

    def wait(self) -> tuple[Order, ShardEnd | None]:
        order = self._orders.pop()
        return order, self._executor.carry_out(order)


class Processes:
    """Each reads its orders from a pipe, and stops when that closes, however this process ends."""

    def __init__(self) -> None:
        self._processes: list[subprocess.Popen[bytes]] = []
        self._briefed = 0
        self._idle: list[int] = []
        self._orders: dict[int, Order] = {}
        self._ends: SimpleQueue[tuple[int, Ended | Failed | None]] = SimpleQueue()

    @classmethod
    @contextmanager
    def started(cls, count: int) -> Iterator["Processes"]:
        """They load while the study is checked. None is left when the block ends."""
        workers = cls()
        # Not multiprocessing, which would run the user's own script again in each.
        command = [sys.executable, "-P", "-m", "alme_tasks.runs.worker"]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        pipe = subprocess.PIPE
        try:
            for _ in range(count):
                process = subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment)
                workers._processes.append(process)
                keep_from_forks(process.stdin, process.stdout)
            yield workers
        finally:
            workers._stop()

    def brief(self, jobs: Sequence[Job], on_reply: Callable[[int], None]) -> None:
        """Tell the jobs to as many as there are shards for, which share the connections."""
        self._briefed = min(len(self._processes), sum(len(job.shards_left) for job in jobs))
        for spare in self._processes[self._briefed :]:
            spare.kill()
        for number in range(self._briefed):
            own = [
                replace(
                    job,
                    settings=job.settings.of_worker(number, self._briefed),
                    logs=TaskLogs(job.logs.folder, job.logs.name),
                    shards={},
                    merged=None,
                    cut=job.ranges,
                )
                for job in jobs
            ]
            threading.Thread(target=self._listen, args=(number, on_reply), daemon=True).start()
            self._send(number, Briefing(own, told_in_run()))
            self._idle.insert(0, number)

    @property
    def has_idle(self) -> bool:
        return bool(self._idle)

    def give(self, order: Order) -> None:
        number = self._idle.pop()  # the last to finish, which has that task built
        self._orders[number] = order
        self._send(number, order)

    def wait(self) -> tuple[Order, ShardEnd | None]:
        number, message = self._ends.get()
        if message is None:
            raise RunStoppedError(self._death(number), code="worker_died")
        if isinstance(message, Failed):
            raise message.error
        self._idle.append(number)
        return self._orders.pop(number), message.end

    def _send(self, number: int, message: object) -> None:
        pipe = self._processes[number].stdin
        assert pipe
        with suppress(BrokenPipeError):  # `wait` reports the death
            pipe.write(pickle.dumps(message))
            pipe.flush()

    def _listen(self, number: int, on_reply: Callable[[int], None]) -> None:
        pipe = self._processes[number].stdout
        assert pipe
        try:
            for message in read_messages(pipe):
                if isinstance(message, Replied):
                    on_reply(message.job)
                else:
                    self._ends.put((number, message))
        finally:
            pipe.close()
            self._ends.put((number, None))

    def _death(self, number: int) -> str:
        code = self._processes[number].wait()
        how = f"was ended by {signal.Signals(-code).name}" if code < 0 else f"exited with {code}"
        cure = " If memory ran out, use fewer --workers." if code < 0 else ""
        return f"Worker {number + 1} of {len(self._processes)} {how}, so the run stopped.{cure}"

    def _stop(self) -> None:
        """Each writes its log and stops what its model started. A second Ctrl-C does not wait."""
        try:
            for process in self._processes:
                assert process.stdin
                with suppress(BrokenPipeError):
                    process.stdin.close()
            deadline = time.monotonic() + GRACE_SECONDS
            for process in self._processes[: self._briefed]:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(deadline - time.monotonic())
        finally:
            for process in self._processes:
                process.kill()
                process.wait()


def check_workers_can_build(jobs: Sequence[Job]) -> None:
    """Refuse a task or a value that only this process knows."""
    for entry in (job.task.entry for job in jobs):
        if not _can_be_sent(entry):
            raise InputError(
                f"Other processes cannot load {entry.label}. Put it in a file and name it as "
                "FILE.py@NAME, with plain values as its parameters, or use one worker.",
                code="task_not_in_a_file",
            )
    if not _can_be_sent(jobs[0].settings):
        raise InputError(
            "Other processes cannot load model_args or metadata. Give plain values, or use one "
            "worker.",
            code="task_not_in_a_file",
        )


class _WithoutMain(pickle.Pickler):
    """A worker has a `__main__` of its own, and not the user's script or notebook."""

    def reducer_override(self, value: object) -> Any:
        if getattr(value, "__module__", None) == "__main__":
            raise pickle.PicklingError
        return NotImplemented


def _can_be_sent(value: object) -> bool:
    try:
        _WithoutMain(io.BytesIO()).dump(value)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True
