"""A run's progress and time remaining: a bar on a terminal, and otherwise a line now and then."""

import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

from alme_tasks.common.progress import notice, progress_bar

_SECONDS_A_LINE = 30.0
_SILENT_LINES = 2
_SECONDS_A_LOOK = 10.0
_FULL_CORE = 0.9
_TRIALS_A_SECOND_OF_A_SERVER = 10
"""Below this, a full core is a model's that runs in this process."""


class Meter:
    """Counts the trials that this command has to send. `trials` has each job's."""

    def __init__(self, trials: Sequence[int], display: str) -> None:
        self._expected, self._sent = list(trials), [0] * len(trials)
        self._counting = threading.Lock()
        self._bar = progress_bar()
        self._bar.speed_estimate_period = 600
        self._row = self._bar.add_task("", total=sum(trials))
        self._has_bar = display in ("full", "rich") and self._bar.console.is_terminal
        self._is_quiet = display == "none"
        self._expects_replies = False

    @contextmanager
    def shown(self) -> Iterator[None]:
        ended = threading.Event()
        threading.Thread(target=self._report, args=(ended,), daemon=True).start()
        if not self._is_quiet and (os.cpu_count() or 1) > 1:
            threading.Thread(target=self._watch_own_core, args=(ended,), daemon=True).start()
        if self._has_bar:
            self._bar.start()
        try:
            yield
        finally:
            ended.set()
            if self._has_bar:
                self._bar.stop()

    @property
    def sent(self) -> int:
        return int(self._bar.tasks[0].completed)

    def advance(self, job: int) -> None:
        with self._counting:
            self._sent[job] += 1
        self._bar.advance(self._row)

    def describe(self, activity: str, *, expects_replies: bool = False) -> None:
        self._expects_replies = expects_replies
        self._bar.update(self._row, description=activity)
        if not (self._has_bar or self._is_quiet):
            notice(f"{activity}.")

    def expect_no_more(self, job: int) -> None:
        """A job has ended, perhaps early."""
        self._expected[job] = self._sent[job]
        self._bar.update(self._row, total=sum(self._expected))

    def _say(self, message: str) -> None:
        (self._bar.console.print if self._has_bar else notice)(message)

    def _watch_own_core(self, ended: threading.Event) -> None:
        """Say once if this process is what holds the run back."""
        sent, cpu = self.sent, time.process_time()
        while not ended.wait(_SECONDS_A_LOOK):
            rate = (self.sent - sent) / _SECONDS_A_LOOK
            busy = (time.process_time() - cpu) / _SECONDS_A_LOOK
            if busy > _FULL_CORE and rate > _TRIALS_A_SECOND_OF_A_SERVER:
                self._say(
                    f"Note: at {rate:.0f} trials a second, this process's core is full. If the "
                    "server can take more, add --workers 2 or more. The run can be resumed so."
                )
                return
            sent, cpu = self.sent, time.process_time()

    def _report(self, ended: threading.Event) -> None:
        before, silent = 0, 0
        while not (self._is_quiet or ended.wait(_SECONDS_A_LINE)):
            silent = silent + 1 if self._expects_replies and self.sent == before else 0
            before, row = self.sent, self._bar.tasks[0]
            if silent == _SILENT_LINES:
                self._say("No reply for a minute. The model may be loading, busy or out of reach.")
            if self._expects_replies and not self._has_bar:
                seconds = None if silent else row.time_remaining
                remaining = f", {timedelta(seconds=seconds)} remaining" if seconds else ""
                notice(f"{row.description}: {self.sent:,} of {row.total:,} trials{remaining}.")
