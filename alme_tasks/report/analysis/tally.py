"""A run's trials, counted for one measure. Rates here equal the log's own metrics."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from alme_tasks.common.languages import FLIP_TYPES, LANGUAGES
from alme_tasks.measurement.measures import Measure
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.clustered import Difference, rate_difference
from alme_tasks.stats.derived import Estimate
from alme_tasks.stats.intervals import Interval, Observation, Rate, estimate_rate, wilson

_PAPERS_ORDER = {name: place for place, name in enumerate((*LANGUAGES, *FLIP_TYPES))}
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?")

_Integers = NDArray[np.int64]


class Counts(NamedTuple):
    """A row a cluster and a column a group, as `alme_tasks.stats` takes them."""

    hits: _Integers
    totals: _Integers

    @property
    def pooled(self) -> tuple[_Integers, _Integers]:
        return self.hits.sum(axis=0), self.totals.sum(axis=0)


@dataclass(frozen=True, eq=False)
class Tally:
    """Some answered trials, with what each adds to a rate's numerator and denominator.

    A report takes thousands of subsets, so they are of these arrays, and share one frame.
    """

    source: pd.DataFrame
    seed: int
    rows: _Integers
    """Each trial's place in `source`."""
    items: _Integers
    clusters: _Integers
    hits: _Integers
    totals: _Integers
    unfinished: bool = False
    planned: pd.DataFrame | None = None
    """The run's trials with those that failed, which `source` lacks."""

    @classmethod
    def of(cls, run: Run) -> "Tally":
        """The run's headline: TDR, ADR, accuracy or Contrastive Instability."""
        tally = cls.over(run.answered, run.setup.seed)
        return replace(tally, unfinished=run.unfinished, planned=run.trials)

    @classmethod
    def over(cls, trials: pd.DataFrame, seed: int) -> "Tally":
        """Of any rows that have `item_id`, `cluster`, `hit` and `counted`."""
        # 64-bit hashes join across runs many times faster than text does.
        ids = (pd.util.hash_array(trials[name].to_numpy(object)) for name in ("item_id", "cluster"))
        counts = (trials[name].to_numpy(np.int64) for name in ("hit", "counted"))
        return cls(
            trials, seed, np.arange(len(trials)), *(each.view(np.int64) for each in ids), *counts
        )

    def __getitem__(self, column: str) -> pd.Series:
        """A column of the table of trials, for these."""
        return self.source[column].take(self.rows)

    def counting(self, hits: ArrayLike, totals: ArrayLike = 1) -> "Tally":
        """The same trials with other counts."""
        hit, total = np.broadcast_arrays(np.asarray(hits, np.int64), np.asarray(totals, np.int64))
        return replace(self, hits=hit, totals=total)

    def under(self, measure: Measure) -> "Tally":
        """The same trials under another measure."""
        outcomes = self["outcome"]
        return self.counting(outcomes.isin(measure.hits), outcomes.isin(measure.denominator))

    def where(self, keep: ArrayLike) -> "Tally":
        kept = np.asarray(keep, bool)
        arrays = ("rows", "items", "clusters", "hits", "totals")
        return replace(self, **{name: getattr(self, name)[kept] for name in arrays})

    def restricted_to(self, other: "Tally") -> "Tally":
        """Only the stimuli that `other` has too."""
        shared = np.isin(self.items, other.items)
        return self if shared.all() else self.where(shared)

    def same_run(self, other: "Tally") -> bool:
        return self.source is other.source

    def by(self, column: str, limit: int | None = None) -> dict[Any, "Tally"]:
        """The trials of each value of `column`, or of the `limit` commonest."""
        values = self[column]
        names = in_order(values.value_counts().index[:limit])
        return {name: self.where(values == name) for name in names}

    def unanswered(self, column: str) -> dict[Any, "Tally"]:
        """An empty tally for each value of `column` whose every trial in the run failed."""
        if self.planned is None or len(self.planned) == len(self.source):
            return {}
        if column not in self.planned:
            return {}
        failed = self.planned.loc[self.planned["outcome"] == "failed", column].dropna()
        names = set(failed.unique()) - set(self.source[column].unique())
        return dict.fromkeys(names, self.where(np.zeros(len(self.rows))))

    @property
    def n_items(self) -> int:
        return len(np.unique(self.items))

    @cached_property
    def rate(self) -> Rate:
        ids = np.column_stack([self.items, self.clusters])
        observations = [
            Observation(hit, item, cluster)
            for hit, times in ((True, self.hits), (False, self.totals - self.hits))
            for item, cluster in ids.repeat(times, axis=0).tolist()
        ]
        return estimate_rate(observations, self.seed)

    def as_rate(self, estimate: Estimate) -> Rate:
        """A figure derived from these trials, with Wilson's interval as its least width."""
        own, (value, bootstrap) = self.rate, estimate
        # With few clusters, it is no surer than the plain rate of the same trials.
        few = own.few_clusters and Interval(
            *np.clip(np.add(own.few_clusters, value - own.value), 0, 1).tolist()
        )
        return Rate(value, own.n, own.n_clusters, wilson(value, own.n), bootstrap, few)

    def clustered_as(self, other: "Tally") -> "Tally":
        """These trials in the clusters that `other`, which has all their stimuli, gives them."""
        items, first = np.unique(other.items, return_index=True)
        return replace(self, clusters=other.clusters[first][np.searchsorted(items, self.items)])


class Change(NamedTuple):
    """One tally against another, on the stimuli that they share."""

    before: Tally
    after: Tally
    counts: Counts
    difference: Difference


def counts_of(groups: Sequence[Tally]) -> Counts:
    """The groups' counts by cluster."""
    clusters, rows = np.unique(
        np.concatenate([each.clusters for each in groups]), return_inverse=True
    )
    columns = np.repeat(range(len(groups)), [len(each.rows) for each in groups])
    hits, totals = np.zeros((2, len(clusters), len(groups)), np.int64)
    np.add.at(hits, (rows, columns), np.concatenate([each.hits for each in groups]))
    np.add.at(totals, (rows, columns), np.concatenate([each.totals for each in groups]))
    return Counts(hits, totals)


def repeats_of(groups: Iterable[Tally]) -> float:
    """The trials that a stimulus has, by epochs and both orders, in the group that has fewest."""
    return min((len(each.rows) / each.n_items for each in groups if len(each.rows)), default=1)


def paired_change(before: Tally, after: Tally) -> Change:
    """Where the two cluster differently (speakers, voices), the more cautious test is kept."""
    before, after = before.restricted_to(after), after.restricted_to(before)
    tables = (
        counts_of([before, after.clustered_as(before)]),
        counts_of([before.clustered_as(after), after]),
    )
    repeats = repeats_of([before, after])
    changes = [Change(before, after, each, rate_difference(*each, repeats)) for each in tables]
    return max(changes, key=lambda change: float(np.nan_to_num(change.difference.p, nan=2)))


def in_order(names: Iterable[Any]) -> list[Any]:
    """The paper's languages and flip types in its order, numbers by size, and then the rest."""

    def place(name: Any) -> tuple[int, float, Any]:
        number = float(name) if _NUMBER.fullmatch(str(name)) else math.inf
        return _PAPERS_ORDER.get(name, len(_PAPERS_ORDER)), number, name

    return sorted(set(names), key=place)
