"""Tests of rates that respect clusters, such as speakers.

With many clusters they are generalised score tests (Boos 1992): residuals are taken about the rate
that the null hypothesis gives, and summed within a cluster. A cluster with trials on both sides
makes the test a paired one, and with one trial a side it is McNemar's. That statistic cannot pass
the number of clusters, however large the difference, so few clusters get a jackknife t test.

Tables have a row a cluster and a column a group. `repeats` is how many trials a stimulus has:
asking the same thing again does not make a few stimuli into many.
"""

import math
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtr, stdtr, stdtrit

from alme_tasks.stats.corrections import bonferroni
from alme_tasks.stats.intervals import (
    MANY_CLUSTERS,
    MIN_CLUSTERS,
    UNDEFINED,
    Z_95,
    Interval,
    effective_clusters,
)
from alme_tasks.stats.ratio import ratio
from alme_tasks.stats.unadjusted import UNTESTABLE, ChiSquared

_MIN_MCNEMAR_PAIRS = 5

_Table = NDArray[np.float64]


class Difference(NamedTuple):
    before: float
    after: float
    interval: Interval
    """Of `after - before`, at 95%. It leaves out zero exactly when `p` is under 0.05."""
    p: float
    n_clusters: int = MANY_CLUSTERS
    """Of the side that has fewer."""

    @property
    def value(self) -> float:
        return self.after - self.before


def equal_rates(hits: ArrayLike, totals: ArrayLike, repeats: float = 1) -> ChiSquared:
    """Test that all groups share one rate. Groups with too few clusters are left out.

    If a group has few, the test is that of the clearest pair, with Bonferroni's correction, and
    has no statistic.
    """
    hit, total = _once_each(hits, repeats), _once_each(totals, repeats)
    clusters = np.count_nonzero(total, axis=0)
    tested = clusters >= MIN_CLUSTERS
    if tested.sum() < 2:
        return UNTESTABLE
    hit, total = hit[:, tested], total[:, tested]
    if clusters[tested].min() < MANY_CLUSTERS:
        pairs = map(list, combinations(range(tested.sum()), 2))
        p_values = [rate_difference(hit[:, pair], total[:, pair]).p for pair in pairs]
        return UNTESTABLE._replace(p=float(bonferroni(p_values).min()))
    residuals = hit - total * hit.sum() / total.sum()
    # Less the part that went into estimating the shared rate. The last group then adds nothing.
    scores = (residuals - np.outer(residuals.sum(axis=1), total.sum(axis=0) / total.sum()))[:, :-1]
    score = scores.sum(axis=0)
    statistic = score @ np.linalg.pinv(scores.T @ scores, hermitian=True) @ score
    return ChiSquared.of(float(statistic), len(score))


def rate_difference(hits: ArrayLike, totals: ArrayLike, repeats: float = 1) -> Difference:
    """The second group's rate against the first's. Too few clusters give NaN for the test."""
    before, after = map(ratio, np.sum(hits, axis=0).tolist(), np.sum(totals, axis=0).tolist())
    hit, total = _once_each(hits, repeats), _once_each(totals, repeats)
    clusters = int(np.count_nonzero(total, axis=0).min())
    if clusters < MIN_CLUSTERS:
        return Difference(before, after, UNDEFINED, math.nan, clusters)
    is_mcnemars = total.max() == 1 and total.all(axis=1).sum() >= _MIN_MCNEMAR_PAIRS
    test = _score_test if clusters >= MANY_CLUSTERS or is_mcnemars else _jackknife_test
    (low, high), p = test(hit, total, after - before)
    return Difference(before, after, Interval(max(-1.0, low), min(1.0, high)), p, clusters)


def _once_each(table: ArrayLike, repeats: float) -> _Table:
    return np.asarray(table, dtype=np.float64) / repeats


def _score_test(hit: _Table, total: _Table, change: float) -> tuple[Interval, float]:
    constant, linear, quadratic = _variance(hit, total)
    variance_if_equal = constant + linear * change + quadratic * change**2
    p = ChiSquared.of(change**2 / variance_if_equal, 1).p
    # The interval is every change that the same test would accept.
    opening = 1 / Z_95**2 - quadratic
    if opening <= 0:  # one or two clusters hold most of the trials
        return Interval(-1.0, 1.0), max(p, 0.05)
    below, above = sorted(np.roots([opening, -linear, -constant]).real.tolist())
    return Interval(change - above, change - below), p


def _variance(hit: _Table, total: _Table) -> tuple[float, float, float]:
    """The difference's variance, as a quadratic in the observed less the hypothesised change."""
    sizes = total.sum(axis=0)
    influence = (hit - total * hit.sum(axis=0) / sizes) / sizes @ [-1, 1]
    weight = total / sizes @ (sizes[::-1] / sizes.sum())
    # Runs that never differ have no spread. The floor gives them about Wilson's bound for 0 of n.
    floor = (Z_95 / sizes.min()) ** 2
    return max(influence @ influence, floor), 2 * influence @ weight, weight @ weight


def _jackknife_test(hit: _Table, total: _Table, change: float) -> tuple[Interval, float]:
    """A t test: Welch's where the sides share no cluster, and the paired one where they do.

    A few clusters may agree by luck, so it claims no more than a test of the trials would.
    """
    sizes, clusters = total.sum(axis=0), np.count_nonzero(total, axis=0)
    left_out = (hit - total * hit.sum(axis=0) / sizes) / (sizes - total) * np.sqrt(1 - 1 / clusters)
    error = max(float(np.linalg.norm(left_out @ [-1, 1])), 1e-12)
    freedoms = np.maximum([effective_clusters(side) for side in total.T], MIN_CLUSTERS) - 1
    variances = (left_out**2).sum(axis=0)
    freedom = freedoms.min()
    if variances.any() and not total.all(axis=1).any():
        freedom = variances.sum() ** 2 / (variances**2 / freedoms).sum()
    least_error, continuity = _least_error(hit, total), float((0.5 / sizes).sum())
    half = max(float(stdtrit(freedom, 0.975)) * error, Z_95 * least_error + continuity)
    tails = stdtr(freedom, -abs(change) / error), ndtr((continuity - abs(change)) / least_error)
    return Interval(change - half, change + half), min(1.0, 2 * float(max(tails)))


def _least_error(hit: _Table, total: _Table) -> float:
    """The standard error with no clustering: McNemar's where paired, and else the binomial's."""
    sizes, is_paired = total.sum(axis=0), total.all(axis=1)
    rate = hit.sum() / total.sum()
    discordant = np.abs((hit - total * rate)[is_paired] / sizes @ [-1, 1]).sum() / sizes.max()
    unpaired = rate * (1 - rate) * (total[~is_paired] / sizes**2).sum()
    return max(math.sqrt(discordant + unpaired), Z_95 / float(sizes.min()))
