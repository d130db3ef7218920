"""Intervals for a rate: Wilson's, a bootstrap over clusters, and one for few clusters."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alme_tasks.common.seeding import generator
from alme_tasks.stats.ratio import ratio

RESAMPLES = 1_000
Z_95 = NormalDist().inv_cdf(0.975)
MIN_CLUSTERS = 3
"""Fewer say nothing of how clusters vary, so a figure is about those clusters alone."""
MANY_CLUSTERS = 30
"""From here up, the bootstrap and the score tests need no correction."""
_UNSEEN_CLUSTERS = 0.3
"""Set by simulation, for 95%: see benchmarks/few_speakers.py."""


class Interval(NamedTuple):
    low: float
    high: float


UNDEFINED = Interval(math.nan, math.nan)


class Observation(NamedTuple):
    """One trial that counts towards a rate."""

    hit: bool
    item: Hashable
    """The stimulus or triplet. Its repeats do not add to Wilson's n."""
    cluster: Hashable


@dataclass(frozen=True)
class Rate:
    """A pooled rate. With no observations, the value and every bound are NaN."""

    value: float
    n: int
    """Distinct items in the denominator."""
    n_clusters: int
    wilson: Interval
    bootstrap: Interval
    few_clusters: Interval | None = None
    """From `rate_bounds`, where the clusters are too few for the bootstrap to cover."""

    @property
    def clustered(self) -> Interval:
        """The bootstrap's interval, widened where clusters are few."""
        if self.few_clusters is None:
            return self.bootstrap
        low, high = zip(self.bootstrap, self.few_clusters, strict=True)
        return Interval(min(low), max(high))

    @property
    def low(self) -> float:
        """The lower of the two intervals' lower bounds."""
        return min(self.wilson.low, self.clustered.low)

    @property
    def high(self) -> float:
        """The higher of the two intervals' upper bounds."""
        return max(self.wilson.high, self.clustered.high)


def estimate_rate(observations: Iterable[Observation], seed: int) -> Rate:
    """The share of hits with both intervals. The order of observations does not matter."""
    items = set()
    counts: defaultdict[Hashable, list[int]] = defaultdict(lambda: [0, 0])
    for hit, item, cluster in observations:
        items.add(item)
        counts[cluster][0] += hit
        counts[cluster][1] += 1
    if not counts:
        return Rate(math.nan, 0, 0, UNDEFINED, UNDEFINED)
    table = np.array(sorted(counts.values()))
    value = float(table[:, 0].sum() / table[:, 1].sum())
    hits, totals = resampled_sums(table, seed).T
    low, high = np.quantile(hits / totals, [0.025, 0.975])
    bootstrap = Interval(float(low), float(high))
    n, clusters = len(items), len(counts)
    is_few = MIN_CLUSTERS <= clusters < min(MANY_CLUSTERS, n)
    few = rate_bounds(table[:, 0], table[:, 1], n_items=n) if is_few else None
    return Rate(value, n, clusters, wilson(value, n), bootstrap, few)


def rate_bounds(
    hits: ArrayLike, totals: ArrayLike, level: float = 0.975, n_items: int | None = None
) -> Interval:
    """A lower and an upper bound of the pooled rate, for any number of clusters.

    They are Wilson's on an effective n, in the manner of Korn and Graubard (1998). With fewer
    than `MIN_CLUSTERS`, they are about those clusters alone. With no trials, they are NaN.

    Args:
        hits: By cluster.
        totals: By cluster. Empty clusters are left out.
        level: The confidence of each bound on its own. The default makes a 95% interval.
        n_items: The distinct stimuli, where `totals` count repeats of them.
    """
    from scipy.special import stdtrit

    hit, total = np.asarray(hits, dtype=np.float64), np.asarray(totals, dtype=np.float64)
    hit, total = hit[total > 0], total[total > 0]
    trials, z = float(total.sum()), NormalDist().inv_cdf(level)
    rate, n = ratio(float(hit.sum()), trials), n_items or trials
    if len(total) < MIN_CLUSTERS:
        return wilson(rate, n, z)
    clusters = min(effective_clusters(total), n)
    left_out = (hit - total * rate) / (trials - total)
    jackknife = float(left_out @ left_out) * (1 - 1 / len(total))
    variance = jackknife * (float(stdtrit(max(clusters, MIN_CLUSTERS) - 1, level)) / z) ** 2
    effective_n = rate * (1 - rate) / variance if variance else n
    low, high = wilson(rate, min(max(effective_n, clusters), n), z)
    # A rare outcome bunches in a few speakers, whom a small sample often lacks.
    unseen = _UNSEEN_CLUSTERS * math.log(1 - level, 0.025) * (1 / clusters - 1 / n)
    towards_half = unseen * (1 - 2 * rate)
    return Interval(max(0.0, low + min(towards_half, 0)), min(1.0, high + max(towards_half, 0)))


def effective_clusters(totals: NDArray[np.float64]) -> float:
    """Kish's count: the number of equal clusters that would weigh as these do."""
    return float(totals.sum() ** 2 / (totals @ totals))


def wilson(rate: float, n: float, z: float = Z_95) -> Interval:
    """Wilson's score interval for `rate` observed on `n` independent items."""
    if not n:
        return UNDEFINED
    shrink = z**2 / n
    centre = (rate + shrink / 2) / (1 + shrink)
    half = z * math.sqrt(rate * (1 - rate) / n + shrink / (4 * n)) / (1 + shrink)
    # Exact at the ends, where rounding could leave the rate outside its own interval.
    return Interval(0.0 if rate == 0 else centre - half, 1.0 if rate == 1 else centre + half)


def exact_bounds(rate: float, n: float, level: float) -> Interval:
    """Clopper and Pearson's bounds for `n` independent items, each with the confidence `level`."""
    from scipy.special import betaincinv

    hits, misses = rate * n, (1 - rate) * n
    return Interval(
        float(betaincinv(hits, misses + 1, 1 - level)) if hits else 0.0,
        float(betaincinv(hits + 1, misses, level)) if misses else 1.0,
    )


def resampled_sums(table: ArrayLike, seed: int, resamples: int = RESAMPLES) -> NDArray[Any]:
    """Column sums of `table` (a row a cluster) when clusters are drawn with replacement.

    Clusters with equal rows are interchangeable, so one multinomial over the distinct rows
    is the same bootstrap. That takes milliseconds for 20,000 speakers, in any row order.
    """
    rows, copies = np.unique(np.asarray(table), axis=0, return_counts=True)
    clusters = copies.sum()
    draws = generator(seed, "bootstrap").multinomial(clusters, copies / clusters, size=resamples)
    return np.asarray(draws @ rows)
