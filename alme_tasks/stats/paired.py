"""The change in a rate between two runs on the same items, with a standard error over clusters.

The release gate uses this and not `clustered.rate_difference`, whose score test counts the change
itself as spread between speakers, and so misses a large one in a language with few of them.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from alme_tasks.stats.clustered import rate_difference
from alme_tasks.stats.intervals import Z_95, Interval

_FEWEST_ITEMS = 5

_Counts = tuple[NDArray[np.int64], NDArray[np.int64]]
"""Hits and totals. Each has a column for the run before, and one for the run after."""


class PairedChange(NamedTuple):
    before: float
    after: float
    error: float
    """The standard error of `after - before`. NaN, as all that follows is, with too few to test."""
    freedom: int

    @property
    def value(self) -> float:
        return self.after - self.before

    def margin(self, alpha: float) -> float:
        """How far the true change may lie to one side, but for a chance of `alpha`."""
        from scipy.special import stdtrit

        return float(stdtrit(self.freedom, 1 - alpha)) * self.error

    def p(self, excess: float) -> float:
        """One-sided, for a change that was seen to be `excess` beyond some value."""
        from scipy.special import stdtr

        return float(stdtr(self.freedom, -excess / self.error))

    @property
    def interval(self) -> Interval:
        """Of `after - before`, at 95%."""
        half = self.margin(0.025)
        return Interval(*np.clip([self.value - half, self.value + half], -1, 1).tolist())


def clustered_change(by_cluster: _Counts, by_item: _Counts) -> PairedChange:
    """For a t test on the cluster-robust standard error, or that of independent pairs if larger.

    That floor, and degrees of freedom that count clusters, keep a few speakers who happen to agree
    from being taken for certainty.
    """
    pairs = rate_difference(*by_item)
    hits, totals = by_cluster
    freedom = int(np.count_nonzero(totals, axis=0).min()) - 1
    items = int(np.count_nonzero(by_item[1], axis=0).min())
    if freedom < 1 or items < _FEWEST_ITEMS:
        return PairedChange(pairs.before, pairs.after, math.nan, freedom)
    influence = (hits - totals * [pairs.before, pairs.after]) / totals.sum(axis=0) @ [-1, 1]
    error = max(
        math.sqrt(influence @ influence * (1 + 1 / freedom)),
        (pairs.interval.high - pairs.interval.low) / 2 / Z_95,
        Z_95 / items,  # as for one trial each, however many epochs agree
    )
    return PairedChange(pairs.before, pairs.after, error, freedom)
