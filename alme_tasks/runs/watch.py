"""Watch a task's trials: count them, hold the model to one version, and stop when need be."""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from functools import wraps

from inspect_ai import Task, task_with
from inspect_ai.dataset import Sample
from inspect_ai.event import ErrorEvent, Event
from inspect_ai.log import EvalSpec, transcript
from inspect_ai.model import ModelOutput
from inspect_ai.scorer import SampleScore, Score, Target
from inspect_ai.solver import TaskState
from inspect_ai.util import EarlyStop
from pydantic import JsonValue

from alme_tasks.common.circuit_breaker import CircuitBreaker
from alme_tasks.common.errors import AlmeError
from alme_tasks.providers.failures import QUOTA_IS_SPENT

FAILURES_IN_A_ROW = 50
"""So many mean a wrong key or an outage, and the next 50,000 trials would fail too."""
TrialKey = tuple[str | int, int]
"""A sample's id, and an epoch."""


class ModelChangedError(AlmeError, RuntimeError):
    """Another model now answers to the same name."""

    code = "model_changed"


def answering_version(output: ModelOutput) -> str | None:
    """The version that the provider reported. A blocked reply has only the name asked for."""
    if not output.choices or output.stop_reason == "content_filter":
        return None
    return output.model if output.completion or output.message.tool_calls else None


class Watch:
    """A task's `EarlyStopping` during a run. It skips what is left once going on is hopeless.

    Args:
        model_version: The one that has answered so far.
        on_reply: Called for each trial that is scored.
        on_end: Called with each trial's events, however it ended.
        may_begin: Asked before each trial. One that may not begin is skipped.
    """

    def __init__(
        self,
        model_version: str | None,
        on_reply: Callable[[], None],
        on_end: Callable[[Sequence[Event]], None],
        may_begin: Callable[[], bool],
    ) -> None:
        self._on_end, self._may_begin = on_end, may_begin
        self.model_version = model_version
        self._on_reply = on_reply
        self._breaker = CircuitBreaker(FAILURES_IN_A_ROW)
        self._turns: dict[TrialKey, int] = {}
        self.gave_up: str | None = None
        """Why it did, as the run's table words it."""
        self.failed_before: Collection[TrialKey] = ()
        """A rerun sends these one after another, so their failing again shows no outage."""

    def over(self, task: Task) -> Task:
        """A copy of the task under this watch. Its log records the same plan and scorers."""
        first, *others = task.scorer or []

        @wraps(first)
        async def score(state: TaskState, target: Target) -> Score | None:
            self._hold_version(state.output)
            return await first(state, target)

        async def cleanup(state: TaskState) -> None:
            self._note_end(state)
            self._on_end(transcript().events)
            if task.cleanup:
                await task.cleanup(state)

        # The run decides between shards where `precision` stops, so the task's own stopping goes.
        return task_with(copy(task), scorer=[score, *others], cleanup=cleanup, early_stopping=self)

    def _note_end(self, state: TaskState) -> None:
        turn = self._turns.pop((state.sample_id, state.epoch), None)
        if state.scores:
            self._on_reply()
            return
        errors = (
            each.error.message for each in transcript().events if isinstance(each, ErrorEvent)
        )
        if any(QUOTA_IS_SPENT in error for error in errors):
            self.gave_up = "stopped at a spent quota"
        if turn is not None:
            self._breaker.record_failure(turn)

    def _hold_version(self, output: ModelOutput) -> None:
        version = answering_version(output)
        self.model_version = self.model_version or version
        if version and version != self.model_version:
            raise ModelChangedError(
                f"The model was {self.model_version}, and is now {version}. Results are not "
                "mixed: serve the first again, or use another --log-dir."
            )

    async def start_task(self, task: EvalSpec, samples: list[Sample], epochs: int) -> str:
        self._breaker, self.gave_up = CircuitBreaker(FAILURES_IN_A_ROW), None
        return "failures"

    async def schedule_sample(self, id: str | int, epoch: int) -> EarlyStop | None:
        if self._breaker.is_open and not self.gave_up:
            self.gave_up = f"gave up after {FAILURES_IN_A_ROW} failures in a row"
        if self.gave_up:
            return EarlyStop(id=id, epoch=epoch, reason="failures")
        if not self._may_begin():
            return EarlyStop(id=id, epoch=epoch, reason="max_cost")
        if (id, epoch) not in self.failed_before:
            self._turns[id, epoch] = self._breaker.begin()
        return None

    async def complete_sample(
        self, id: str | int, epoch: int, scores: dict[str, SampleScore]
    ) -> None:
        return None

    async def complete_task(self) -> dict[str, JsonValue]:
        return {}
