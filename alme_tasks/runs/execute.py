"""Carry out a run's orders: a shard is one `eval_set`, and a merge joins a job's shards."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from inspect_ai import Epochs, Task, eval_set, task_with
from inspect_ai.log import EvalLog
from inspect_ai.model import Model
from inspect_ai.util import AdaptiveConcurrency

from alme_tasks.assembly.samples import with_samples
from alme_tasks.common.errors import InputError
from alme_tasks.common.signals import raise_if_stopped
from alme_tasks.runs.budget import Budget
from alme_tasks.runs.folder import Shard, reopen_if_cut_short
from alme_tasks.runs.identity import refuse_changes, run_metadata
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.memory import release_memory, seldom_collecting
from alme_tasks.runs.models import Models
from alme_tasks.runs.watch import Watch

# A kill loses the trials in flight and those not yet written: together, about 100.
_CONNECTIONS = (40, 64)
_UNWRITTEN = 32
_READY_AHEAD = 4


class RunShard(NamedTuple):
    job: int
    shard: int
    model_version: str | None
    """The one that has answered so far."""


class Merge(NamedTuple):
    job: int
    samples: int


Order = RunShard | Merge


class ShardEnd(NamedTuple):
    is_done: bool
    gave_up: str | None
    """Why, if it did."""
    model_version: str | None


class Executor:
    """One process's work. It keeps the task of its last order.

    Args:
        on_reply: Called with the job's number for each trial that is scored.
    """

    def __init__(
        self, jobs: Sequence[Job], models: Models, budget: Budget, on_reply: Callable[[int], None]
    ) -> None:
        self._jobs, self._models, self._budget, self._on_reply = jobs, models, budget, on_reply
        self._built: dict[int, Task] = {}

    def carry_out(self, order: Order) -> ShardEnd | None:
        with seldom_collecting():
            task = self._task(order.job)
        with seldom_collecting():
            if isinstance(order, RunShard):
                return self._run(order, task)
            # The merge reads every trial again, so the task's own samples are let go.
            self._built.clear()
            task = task_with(task, dataset=task.dataset[:1])
            self._jobs[order.job].logs.merge(task, order.samples)
            return None

    def _task(self, number: int) -> Task:
        if number not in self._built:
            self._built.clear()
            job = self._jobs[number]
            planned = job.task
            task, job.task = job.task.build()
            job.refresh()
            refuse_changes(job)
            if job.task.size != planned.size:
                raise InputError(f"The data of {job} changed during the run. Run it again.")
            if job.cut and planned.order_hash not in (None, job.task.order_hash):
                raise InputError(
                    f"The samples of {job} come in another order in each process, so workers "
                    "cannot share them. Give its shuffle a seed."
                )
            epochs = Epochs(job.settings.epochs, task.epochs_reducer)
            self._built[number] = task_with(task, epochs=epochs)
        return self._built[number]

    def _run(self, order: RunShard, task: Task) -> ShardEnd:
        job, budget = self._jobs[order.job], self._budget
        model = self._models.use(job)
        watch = Watch(
            order.model_version,
            partial(self._on_reply, order.job),
            partial(budget.record, job, model, job.task.entry.label),
            budget.allows_more,
        )
        task = with_samples(task, job.ranges[order.shard])
        shard = _ShardRun(job, task, model, order.shard, watch).run()
        budget.settle()
        return ShardEnd(bool(shard and shard.is_done), watch.gave_up, watch.model_version)


@dataclass(frozen=True)
class _ShardRun:
    """This command's work on one shard."""

    job: Job
    task: Task
    model: Model
    number: int
    watch: Watch

    def run(self) -> Shard | None:
        logs = self.job.logs
        with logs.claim(self.number):
            if logs.merged():  # by another command, since we last looked
                return None
            shard = logs.shard(self.number, repair=True)
            if shard and shard.is_done:
                return shard
            if not self._can_skip_failures(shard):
                shard = self._attempt(shard, fail_on_error=True)
            if not self.watch.gave_up and self._can_skip_failures(shard):
                shard = self._attempt(shard, fail_on_error=False)
            return shard

    def _can_skip_failures(self, shard: Shard | None) -> bool:
        """`--no-fail-on-error` excuses trials that fail twice, but never an outage or a bad key."""
        settings = self.job.settings
        if settings.fail_on_error or not shard or shard.is_done or not shard.scored:
            return False
        n_trials = len(self.job.ranges[self.number]) * settings.epochs
        return shard.scored + len(shard.errors) == n_trials

    def _attempt(self, shard: Shard | None, *, fail_on_error: bool) -> Shard | None:
        """Send what the shard lacks."""
        raise_if_stopped()
        self.watch.failed_before = shard.errors if shard else ()
        if shard:
            reopen_if_cut_short(shard.log)  # in case a kill came before the call below
        log = self._evaluate(fail_on_error)
        release_memory()
        if log.error:  # not a trial's failure, but the log's: no later shard would fare better
            raise OSError(log.error.message)
        is_cut_short = reopen_if_cut_short(log, gave_up=bool(self.watch.gave_up))
        if not is_cut_short and log.status == "success":
            self.job.logs.mark_done(self.number, log)
        raise_if_stopped()
        return self.job.logs.shard(self.number)

    def _evaluate(self, fail_on_error: bool) -> EvalLog:
        settings, samples = self.job.settings, self.job.ranges[self.number]
        _, (log,) = eval_set(
            self.watch.over(self.task),
            log_dir=self.job.logs.attempts_dir(self.number),
            model=self.model,
            model_roles={**settings.model_roles} or None,
            limit=(samples.start, samples.stop),
            metadata=run_metadata(self.job),
            tags=list(settings.tags) or None,
            # Finish the other trials, then fail, so that a rerun sends just the failed ones.
            fail_on_error=fail_on_error,
            continue_on_fail=True,
            retry_attempts=settings.retry_attempts or 1,
            retry_immediate=settings.retry_attempts > 0,
            max_samples=settings.max_connections and settings.max_connections + _READY_AHEAD,
            adaptive_connections=_adaptive_connections(settings.workers),
            log_format="eval",
            log_buffer=_UNWRITTEN,
            log_images=settings.log_images,
            log_realtime=False,
            score_display=False,
            display="none",
            ctl_server=False,
            **settings.config,
        )
        return log


def _adaptive_connections(workers: int) -> AdaptiveConcurrency:
    start, most = (max(1, total // workers) for total in _CONNECTIONS)
    least = max(1, AdaptiveConcurrency().min // workers)
    return AdaptiveConcurrency(min=least, start=start, max=most)
