"""Figures made of two rates, with intervals from the bootstrap over clusters.

Tables have a row a cluster and a column for each of the two rates.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from alme_tasks.stats.intervals import (
    MANY_CLUSTERS,
    UNDEFINED,
    Interval,
    rate_bounds,
    resampled_sums,
)

_Rates = NDArray[Any]


class Estimate(NamedTuple):
    value: float
    interval: Interval


def rate_ratio(hits: ArrayLike, totals: ArrayLike, seed: int) -> Estimate:
    """How many times the first rate the second is. It is infinite where only the first is zero."""
    times, interval = combined(lambda first, second: second / first, hits, totals, seed)
    hit, total = np.asarray(hits), np.asarray(totals)
    if 0 < times < np.inf and np.count_nonzero(total, axis=0).min() < MANY_CLUSTERS:
        low, high = _ratio_bounds(hit, total, times)
        interval = Interval(min(low, interval.low), max(high, interval.high))
    return Estimate(times, interval)


def _ratio_bounds(hits: _Rates, totals: _Rates, times: float) -> Interval:
    """Each rate's own bounds, combined on the log scale (Zou and Donner 2008).

    The rates are taken as independent, which errs wide where they share their speakers.
    """
    rates = hits.sum(axis=0) / totals.sum(axis=0)
    bounds = np.array([*map(rate_bounds, hits.T, totals.T)])
    with np.errstate(divide="ignore"):
        first, second = np.log(bounds / rates[:, None])
    below, above = np.hypot(first[::-1], second)
    return Interval(float(times * np.exp(-below)), float(times * np.exp(above)))


def mean_rate(hits: ArrayLike, totals: ArrayLike, seed: int) -> Estimate:
    """The rate that would be seen if the two groups were of one size."""
    return combined(lambda first, second: (first + second) / 2, hits, totals, seed)


def combined(
    combine: Callable[[_Rates, _Rates], _Rates], hits: ArrayLike, totals: ArrayLike, seed: int
) -> Estimate:
    """Any function of the two rates that works on arrays."""
    table = np.hstack([hits, totals])
    if not len(table):
        return Estimate(np.nan, UNDEFINED)
    sums = np.vstack([table.sum(axis=0), resampled_sums(table, seed)])
    with np.errstate(divide="ignore", invalid="ignore"):
        values = combine(*(sums[:, :2] / sums[:, 2:]).T)
    draws = values[1:][~np.isnan(values[1:])]
    if not len(draws):
        return Estimate(float(values[0]), UNDEFINED)
    # No interpolation, which an infinite draw would turn into NaN.
    low, high = np.quantile(draws, [0.025, 0.975], method="inverted_cdf")
    return Estimate(float(values[0]), Interval(float(low), float(high)))
