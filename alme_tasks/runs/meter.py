"""A run's progress and time remaining: a bar on a terminal, and otherwise a line now and then."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from alme_tasks.common.progress import notice, progress_bar

_SECONDS_A_LINE = 30.0
_SILENT_LINES = 2


class Meter:
    """Counts the trials that this command has to send."""

    def __init__(self, trials: int, display: str) -> None:
        self._bar = progress_bar()
        self._bar.speed_estimate_period = 600
        self._row = self._bar.add_task("", total=trials)
        self._has_bar = display in ("full", "rich") and self._bar.console.is_terminal
        self._is_quiet = display == "none"
        self._expects_replies = False

    @contextmanager
    def shown(self) -> Iterator[None]:
        ended = threading.Event()
        threading.Thread(target=self._report, args=(ended,), daemon=True).start()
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

    def advance(self) -> None:
        self._bar.advance(self._row)

    def describe(self, activity: str, *, expects_replies: bool = False) -> None:
        self._expects_replies = expects_replies
        self._bar.update(self._row, description=activity)
        if not (self._has_bar or self._is_quiet):
            notice(f"{activity}.")

    def expect(self, trials: int) -> None:
        """Say how many are still to come, as after a task has stopped early."""
        self._bar.update(self._row, total=self.sent + trials)

    def _report(self, ended: threading.Event) -> None:
        before, silent = 0, 0
        say = self._bar.console.print if self._has_bar else notice
        while not (self._is_quiet or ended.wait(_SECONDS_A_LINE)):
            silent = silent + 1 if self._expects_replies and self.sent == before else 0
            before, row = self.sent, self._bar.tasks[0]
            if silent == _SILENT_LINES:
                say("No reply for a minute. The model may be loading, busy or out of reach.")
            if self._expects_replies and not self._has_bar:
                seconds = None if silent else row.time_remaining
                remaining = f", {timedelta(seconds=seconds)} remaining" if seconds else ""
                notice(f"{row.description}: {self.sent:,} of {row.total:,} trials{remaining}.")
