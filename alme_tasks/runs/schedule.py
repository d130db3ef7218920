"""Decide which shard runs next, where `precision` stops, and when a job is merged."""

from collections import deque
from collections.abc import Sequence

from inspect_ai.log import read_eval_log_sample_summaries
from inspect_ai.scorer import SampleScore

from alme_tasks.assembly.early_stopping import StoppingRule, checkpoints
from alme_tasks.runs.budget import Budget
from alme_tasks.runs.execute import Merge, Order, RunShard, ShardEnd
from alme_tasks.runs.folder import Shard, headline_score
from alme_tasks.runs.identity import refuse_changes
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.meter import Meter
from alme_tasks.runs.workers import Workers


def run_jobs(jobs: Sequence[Job], workers: Workers, meter: Meter, budget: Budget) -> None:
    """Take each job as far as it will go. The next begins once a worker has nothing else to do."""
    unbegun = deque(enumerate(jobs))
    begun: dict[int, _Schedule] = {}
    while unbegun or begun:
        orders = (each.next_order() for each in begun.values())
        if workers.has_idle and (order := next(filter(None, orders), None)):
            workers.give(order)
        elif workers.has_idle and unbegun and not any(each.has_more for each in begun.values()):
            number, job = unbegun.popleft()
            begun[number] = _Schedule(number, job, meter, budget)
        elif any(each.running for each in begun.values()):
            order, end = workers.wait()
            budget.settle()
            begun[order.job].note_end(order, end)
        begun = {number: each for number, each in begun.items() if not each.is_over}


class _Schedule:
    """One job's orders: this command's shards in turn, and then the merge."""

    def __init__(self, number: int, job: Job, meter: Meter, budget: Budget) -> None:
        job.refresh()
        self._number, self._job, self._meter, self._budget = number, job, meter, budget
        self._ranges = job.ranges
        self._waiting = deque(job.shards_left)
        self._is_announced = False
        versions = (shard.model_version for shard in job.shards.values())
        self._model_version = next(filter(None, versions), None)
        self._rule = StoppingRule.of(job.task.record)
        self._checkpoints = deque(checkpoints(job.task.size) if self._rule else [job.task.size])
        self._scores: dict[int, list[SampleScore]] = {}
        self.running = 0
        self.is_over = False
        self._pass_checkpoints()

    @property
    def has_more(self) -> bool:
        """Whether a shard has yet to begin, even if it must wait for a checkpoint."""
        return bool(self._waiting)

    def next_order(self) -> Order | None:
        if self._waiting and not self._budget.allows_more():
            self._waiting.clear()
        # Only a whole prefix can say whether more is worth paying for.
        if self._waiting and self._ranges[self._waiting[0]].stop <= self._checkpoints[0]:
            if not self._is_announced:
                self._meter.describe(f"Running {self._job}", expects_replies=True)
            self._is_announced = True
            self.running += 1
            return RunShard(self._number, self._waiting.popleft(), self._model_version)
        return None if self.running or self.is_over else self._last_order()

    def note_end(self, order: Order, end: ShardEnd | None) -> None:
        self.running -= 1
        if isinstance(order, Merge) or end is None:
            self._job.refresh()
            self.is_over = True
            return
        self._model_version = self._model_version or end.model_version
        if end.gave_up:
            self._job.problem = end.gave_up
            self._waiting.clear()
        if not end.is_done:
            self._budget.allows_more()  # so that it can say why, if the limit was the cause
        elif self._rule and (shard := self._job.logs.shard(order.shard)):
            self._job.shards[order.shard] = shard
            self._pass_checkpoints()

    def _pass_checkpoints(self) -> None:
        """Move on to the first that is not yet reached, or that ends the job."""
        while self._rule and len(self._checkpoints) > 1 and self._has_done(self._checkpoints[0]):
            for number in self._shards_before(self._checkpoints[0]):
                if number not in self._scores:
                    self._scores[number] = _first_epoch_scores(self._job.shards[number])
            if self._rule.is_met([score for each in self._scores.values() for score in each]):
                self._checkpoints = deque([self._checkpoints[0]])
                self._waiting.clear()
            else:
                self._checkpoints.popleft()

    def _last_order(self) -> Merge | None:
        job, samples = self._job, self._checkpoints[-1]
        self._waiting.clear()
        self._meter.expect_no_more(self._number)
        job.refresh()
        if job.merged:
            job.logs.delete_shards()  # what a kill during the merge's last step left
        else:
            refuse_changes(job)
        if job.merged or not self._has_done(samples):
            self.is_over = True
            return None
        self._meter.describe(f"Merging {job}")
        self.running += 1
        return Merge(self._number, samples)

    def _shards_before(self, samples: int) -> list[int]:
        return [number for number, each in enumerate(self._ranges) if each.start < samples]

    def _has_done(self, samples: int) -> bool:
        return all(map(self._job.has_done, self._shards_before(samples)))


def _first_epoch_scores(shard: Shard) -> list[SampleScore]:
    return [
        SampleScore(score=score, sample_id=trial.id, sample_metadata=trial.metadata)
        for trial in read_eval_log_sample_summaries(shard.log.location)
        for score in headline_score(trial)
        if trial.epoch == 1 and trial.error is None
    ]
