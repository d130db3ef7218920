"""Run a job's shards, one `eval_set` each, and merge them."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from inspect_ai import Epochs, Task, eval_set, task_with
from inspect_ai.log import EvalLog, read_eval_log_sample_summaries
from inspect_ai.model import Model
from inspect_ai.scorer import SampleScore
from inspect_ai.util import AdaptiveConcurrency

from alme_tasks.assembly.early_stopping import StoppingRule, checkpoints
from alme_tasks.runs.budget import Budget
from alme_tasks.runs.folder import Shard, headline_score, reopen_if_cut_short
from alme_tasks.runs.identity import refuse_changes, run_metadata
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.meter import Meter
from alme_tasks.runs.watch import FAILURES_IN_A_ROW, Watch

# A kill loses the trials in flight and those not yet written: together, about 100.
_CONNECTIONS = AdaptiveConcurrency(start=40, max=64)
_UNWRITTEN = 32
_READY_AHEAD = 4


def run_job(job: Job, model: Model | None, meter: Meter, budget: Budget) -> None:
    """Take the job as far as this worker can. A job with no shards left needs no model."""
    job.refresh()
    if not job.merged:
        task, job.task = job.task.build()
        refuse_changes(job)
        epochs = Epochs(job.settings.epochs, task.epochs_reducer)
        with _seldom_collecting():
            samples = _run_shards(job, task_with(task, epochs=epochs), model, meter, budget)
        job.refresh()
    if job.merged:
        job.logs.delete_shards()  # what a kill during the merge's last step left
        return
    refuse_changes(job)
    if all(job.has_done(number) for number, each in enumerate(job.ranges) if each.start < samples):
        meter.describe(f"Merging {job}")
        with _seldom_collecting():
            # The merge reads every trial again, so the task's own samples are let go.
            job.merged = job.logs.merge(task_with(task, dataset=task.dataset[:1]), samples)


def _run_shards(job: Job, task: Task, model: Model | None, meter: Meter, budget: Budget) -> int:
    """Run this worker's shards in order. Returns the number of samples that the job ends with."""
    versions = (shard.model_version for shard in job.shards.values())
    record = partial(budget.record, job, model, job.task.entry.label)
    watch = Watch(next(filter(None, versions), None), meter.advance, record, budget.allows_more)
    rule = StoppingRule.of(job.task.record)
    scores: list[SampleScore] = []
    for number, samples in job.own_ranges.items():
        shard = job.shards.get(number)
        if model and not job.has_done(number) and budget.allows_more():
            shard = _ShardRun(job, task, model, number, watch).run()
            budget.settle()
        if watch.gave_up:
            job.problem = f"gave up after {FAILURES_IN_A_ROW} failures in a row"
            break
        if rule:
            if not (shard and shard.is_done):
                break  # only a whole prefix can say whether more is worth paying for
            scores += _first_epoch_scores(shard)
            if samples.stop in checkpoints(job.task.size) and rule.is_met(scores):
                return samples.stop
    return job.task.size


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
        self.watch.failed_before = shard.errors if shard else ()
        if shard:
            reopen_if_cut_short(shard.log)  # in case a kill came before the call below
        log = self._evaluate(fail_on_error)
        _release_memory()
        if log.error:  # not a trial's failure, but the log's: no later shard would fare better
            raise OSError(log.error.message)
        if not reopen_if_cut_short(log) and log.status == "success":
            self.job.logs.mark_done(self.number, log)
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
            adaptive_connections=_CONNECTIONS,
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


def _first_epoch_scores(shard: Shard) -> list[SampleScore]:
    return [
        SampleScore(score=score, sample_id=trial.id, sample_metadata=trial.metadata)
        for trial in read_eval_log_sample_summaries(shard.log.location)
        for score in headline_score(trial)
        if trial.epoch == 1 and trial.error is None
    ]


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Keep the collector off the samples, which it would otherwise walk again and again."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        _release_memory()
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def _release_memory() -> None:
    """An ended eval is one large cycle, and glibc keeps what each decoding thread has freed."""
    gc.collect()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
