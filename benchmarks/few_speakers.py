"""Coverage, widths, power and false alarms with few speakers. docs/measured.md has the figures.

Speakers' own rates follow a beta distribution with the given mean and intraclass correlation.
Usage: python benchmarks/few_speakers.py [DRAWS]
"""

import sys
from itertools import product

import numpy as np

from alme_tasks.stats.clustered import equal_rates, rate_difference
from alme_tasks.stats.intervals import rate_bounds

RATES = (0.02, 0.05, 0.1, 0.5)
CORRELATIONS = (0, 0.05, 0.2)
rng = np.random.default_rng(0)


def own_rates(rate, correlation, shape):
    if not correlation:
        return np.broadcast_to(rate, shape)
    weight = 1 / correlation - 1
    return rng.beta(rate * weight, (1 - rate) * weight, shape)


def sizes(trials, shape, *, uneven=False):
    if uneven:
        return np.ceil(trials * rng.lognormal(-0.32, 0.8, shape)).astype(int)
    return np.full(shape, trials)


def bounds(draws, speakers, rate, correlation, trials=20, uneven=False):
    """A rate's reported interval contains these, so it covers at least as often."""
    totals = sizes(trials, (draws, speakers), uneven=uneven)
    hits = rng.binomial(totals, own_rates(rate, correlation, totals.shape))
    return np.array([*map(rate_bounds, hits, totals)]).T


def intervals(draws):
    print("speakers  least coverage  width at 2%, 10% and 50% (20 trials each, correlation 0.05)")
    for speakers in (3, 6, 12, 29):
        covered = []
        for rate, correlation, shape in product(RATES, CORRELATIONS, ((20, False), (200, True))):
            low, high = bounds(draws, speakers, rate, correlation, *shape)
            covered.append(np.mean((low <= rate) & (rate <= high)))
        widths = (np.ptp(bounds(draws, speakers, rate, 0.05), axis=0) for rate in (0.02, 0.1, 0.5))
        print(f"{speakers:8} {min(covered):15.1%} ", *(f"{100 * w.mean():5.0f}" for w in widths))


def found(test, draws, speakers, rates, correlation, *, shared, trials=20):
    """How often the test rejects. A shared speaker has a rate of their own in each group."""
    totals = sizes(trials, (draws, speakers, len(rates)))
    hits = rng.binomial(totals, own_rates(np.array(rates), correlation, totals.shape))
    if not shared:
        apart = np.eye(len(rates), dtype=int)
        hits, totals = (
            (x[..., None] * apart).reshape(draws, -1, len(rates)) for x in (hits, totals)
        )
    return np.mean([test(*table).p < 0.05 for table in zip(hits, totals, strict=True)])


def tests(draws):
    print("test       speakers  shared  least power  most false alarms")
    cases = {
        "languages": (equal_rates, [0.1] * 7 + [0.95], draws // 4),
        "noise": (rate_difference, [0.1, 0.9], draws),
    }
    for (name, (test, rates, n)), speakers, shared in product(cases.items(), (3, 6), (False, True)):
        power = found(test, n, speakers, rates, 0.2, shared=shared)
        alarms = max(
            found(test, n, speakers, [rate] * len(rates), correlation, shared=shared, trials=trials)
            for rate, correlation, trials in ((0.1, 0.2, 200), (0.5, 0.2, 20), (0.5, 0, 20))
        )
        print(f"{name:10} {speakers:8} {shared!s:>7} {power:12.1%} {alarms:18.1%}")


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    intervals(count)
    tests(count)
