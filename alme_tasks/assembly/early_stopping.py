"""Stop a task once its headline interval is narrow enough. docs/tasks.md has the method."""

import math
from collections.abc import Iterable, Sequence
from contextvars import ContextVar
from typing import NamedTuple, Self

import anyio
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalSpec
from inspect_ai.scorer import SampleScore
from inspect_ai.solver import TaskState
from inspect_ai.util import EarlyStop
from pydantic import JsonValue

from alme_tasks.measurement.measures import Measure
from alme_tasks.measurement.outcomes import holds_outcome
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.stats.intervals import MANY_CLUSTERS, Rate

MIN_OF_EACH_OUTCOME = 30
RARE_OUTCOME_CAP = 3_000
"""Past this many items, an outcome too rare to reach its minimum no longer holds up the stop."""
_STEP = 100
_IDLE_SECONDS = 5


def checkpoints(total: int) -> list[int]:
    """The sizes of the prefixes on which stopping is decided. The last is `total`.

    They are about a tenth apart, and even, so that none parts a counterbalanced pair.
    """
    sizes, size = [], _STEP
    while size < total:
        sizes.append(size)
        size += _STEP * max(1, size // (10 * _STEP))
    return [*sizes, total]


def is_precise(rate: Rate, precision: float) -> bool:
    """Whether a task may stop, given the rate of a checkpoint's first epoch."""
    # A few speakers give a width that is itself uncertain, and a stop would pick its lucky lows.
    if rate.n_clusters < MANY_CLUSTERS:
        return False
    rarer_outcome = round(rate.n * min(rate.value, 1 - rate.value))
    is_settled = rarer_outcome >= MIN_OF_EACH_OUTCOME or rate.n >= RARE_OUTCOME_CAP
    return is_settled and (rate.high - rate.low) / 2 <= precision


class StoppingRule(NamedTuple):
    """When a task has run enough. `inspect eval` and `alme run` both ask it at each checkpoint."""

    precision: float
    measure: Measure

    @classmethod
    def of(cls, record: TaskRecord) -> Self | None:
        return cls(record.precision, record.headline) if record.precision else None

    def is_met(self, scores: Sequence[SampleScore]) -> bool:
        """Whether these scores of a checkpoint's first epoch are enough."""
        return is_precise(self.measure.rate(scores), self.precision)


class _Run:
    """One run of a task. Samples past a checkpoint wait for those before it."""

    def __init__(self, samples: list[Sample], rule: StoppingRule) -> None:
        self._positions = {sample.id: position for position, sample in enumerate(samples)}
        self._scores: dict[int, SampleScore] = {}
        self.stopped_at: int | None = None
        self._rule = rule
        self._checkpoints = checkpoints(len(samples))
        self._running: set[int] = set()
        self._ended: set[int] = set()
        self._change = anyio.Event()

    async def admits(self, id: str | int) -> bool:
        position = self._positions[id]
        while self.stopped_at is None and position >= (size := self._checkpoints[0]):
            if not self._ended.issuperset(range(size)):
                await self._wait_for(size)
            elif self._rule.is_met([score for at, score in self._scores.items() if at < size]):
                self.stopped_at = size
            else:
                self._checkpoints.pop(0)
        return self.stopped_at is None or position < self.stopped_at

    def start(self, id: str | int) -> None:
        self._running.add(self._positions[id])

    def end(self, id: str | int, scores: Iterable[SampleScore]) -> None:
        position = self._positions[id]
        if score := next((each for each in scores if holds_outcome(each.score.value)), None):
            self._scores[position] = score
        self._running.discard(position)
        self._ended.add(position)
        self._change.set()
        self._change = anyio.Event()

    async def _wait_for(self, size: int) -> None:
        with anyio.move_on_after(math.inf if self._running else _IDLE_SECONDS) as wait:
            await self._change.wait()
        # A retried eval can queue a sample behind those that wait for it.
        if wait.cancelled_caught and not self._running:
            self._ended.update(range(size))


# Not on the manager, because one task can run on several models at once.
_run: ContextVar[_Run] = ContextVar("precision_run")


class PrecisionStop:
    """Inspect's `EarlyStopping`, with no overshoot. Give the task `end_attempt` as its cleanup."""

    def __init__(self, rule: StoppingRule) -> None:
        self._rule = rule

    async def start_task(self, task: EvalSpec, samples: list[Sample], epochs: int) -> str:
        _run.set(_Run(samples, self._rule))
        return "precision"

    async def schedule_sample(self, id: str | int, epoch: int) -> EarlyStop | None:
        run = _run.get()
        if not await run.admits(id):
            return EarlyStop(id=id, epoch=epoch, reason="precision")
        if epoch == 1:
            run.start(id)
        return None

    async def complete_sample(
        self, id: str | int, epoch: int, scores: dict[str, SampleScore]
    ) -> None:
        if epoch == 1:
            _run.get().end(id, scores.values())

    async def end_attempt(self, state: TaskState) -> None:
        """Inspect calls `complete_sample` for no failed sample, but runs a cleanup after each."""
        if state.epoch == 1 and (run := _run.get(None)):
            scores = (
                SampleScore(score=score, sample_metadata=state.metadata)
                for score in (state.scores or {}).values()
            )
            run.end(state.sample_id, scores)

    async def complete_task(self) -> dict[str, JsonValue]:
        return {"precision": self._rule.precision, "stopped_at": _run.get().stopped_at}
