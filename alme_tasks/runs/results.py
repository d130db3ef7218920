"""What a run returns."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Self

from alme_tasks.common.tables import Table
from alme_tasks.cost.totals import Cost, known_sum
from alme_tasks.runs.jobs import Job

_LONGEST_ERROR = 600


@dataclass(frozen=True)
class TaskResult:
    """One task on one model. Until it is finished, its figures are NaN."""

    label: str
    """The task's name in the study, such as `aligned variant=baseline`."""
    model: str
    status: Literal["finished", "unfinished", "waiting"]
    """`waiting`: this worker's shards are done, and other workers have the rest."""
    measure: str
    """The name of the headline metric, such as `tdr`."""
    value: float
    low: float
    high: float
    n: int
    """Stimuli or triplets that were answered."""
    valid_rate: float
    requests_left: int
    """For this worker. Under `precision`, the most that there can be."""
    error: str | None
    """The commonest error of an unfinished task."""
    log: str | None
    metrics: Mapping[str, float] = field(repr=False)
    """Every metric of the log."""
    cost: Cost = field(default_factory=Cost, repr=False)
    """Of every request to this model for this task, from any command."""
    estimated_dollars: float | None = None
    """Of `requests_left`, in a dry run. None is unknown."""

    @classmethod
    def of(cls, job: Job) -> Self:
        scores = job.merged.results.scores if job.merged and job.merged.results else []
        # Another scorer of the user's may have an `accuracy` too, so the headline's comes last.
        ours = [score for score in scores if "valid_rate" in score.metrics][:1]
        metrics = {
            name: each.value for score in (*scores, *ours) for name, each in score.metrics.items()
        }
        measure = job.task.record.measure
        return cls(
            label=job.task.entry.label,
            model=job.model.name,
            status="finished" if job.merged else "unfinished" if job.shards_left else "waiting",
            measure=measure,
            value=metrics.get(measure, math.nan),
            low=metrics.get(f"{measure}_low", math.nan),
            high=metrics.get(f"{measure}_high", math.nan),
            n=int(metrics.get("n", 0)),
            valid_rate=metrics.get("valid_rate", math.nan),
            requests_left=job.trials_left * job.task.record.family.requests_per_sample,
            error=None if job.merged else _commonest_error(job),
            log=job.logs.location if job.merged else None,
            metrics=metrics,
        )


class Figure(NamedTuple):
    """A rate, its 95% interval, and the stimuli that it is over."""

    value: float
    low: float
    high: float
    n: int


@dataclass(frozen=True)
class ListeningFigures:
    """Right both ways and what it is read against, over all stimuli or one language's."""

    right_both_ways: Figure
    tdr: Figure
    chance: float
    chance_source: str
    """The rule or the model that scores `chance` without the audio."""
    above_chance: bool
    """Whether the whole interval of `right_both_ways` is."""
    n_failed: int
    """Trials that count as wrong because a request failed."""
    n_asked: int
    """Conflicts in which an agent asked which value was meant, which counts as right."""


@dataclass(frozen=True)
class ListeningResult:
    """A conflict task on one model, taken with its controls."""

    label: str
    model: str
    verdict: str
    """The report's, in words that follow the model's name."""
    believes_its_ears: bool
    """Whether that was shown, with no reservation."""
    overall: ListeningFigures
    languages: Mapping[str, ListeningFigures]
    harm_and_help: tuple[str, ...] = ()
    """For `transcribe`, the report's sentences on what a wrong text and a true one do."""
    rank: int | None = None
    """Among the study's agent files on this model, from 1, by right both ways."""
    ranking: str | None = None
    """The report's words on which of them to choose."""


@dataclass(frozen=True)
class RunResult:
    """A study's results. Printing it gives the tables of `alme run`."""

    tasks: tuple[TaskResult, ...]
    table: Table = field(repr=False)
    listening: tuple[ListeningResult, ...] = ()
    """For each conflict task whose true-transcript control the study has run."""
    listening_tables: tuple[Table, ...] = field(default=(), repr=False)
    cost: Cost = field(default_factory=Cost)
    """All that the run's folders have cost, with hearing checks, graders and earlier commands."""
    cost_table: Table | None = field(default=None, repr=False)
    stopped: str | None = None
    """Why `max_cost` stopped the run, if it did."""

    @property
    def estimated_dollars(self) -> float | None:
        """Of what is left, in a dry run. None is unknown."""
        return known_sum(task.estimated_dollars for task in self.tasks)

    @property
    def finished(self) -> bool:
        return all(task.status == "finished" for task in self.tasks)

    @property
    def logs(self) -> list[str]:
        """The finished logs, as `load_trials` takes them."""
        return [task.log for task in self.tasks if task.log]

    def __str__(self) -> str:
        tables = (*self.listening_tables, self.table, self.cost_table)
        return "\n\n".join(str(table) for table in tables if table)


def _commonest_error(job: Job) -> str | None:
    errors = Counter(error for shard in job.shards.values() for error in shard.errors.values())
    return " ".join(errors.most_common(1)[0][0].split())[:_LONGEST_ERROR] if errors else None
