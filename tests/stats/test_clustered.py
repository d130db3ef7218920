import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ttest_ind, ttest_rel
from statsmodels.genmod.generalized_estimating_equations import GEE
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.contingency_tables import mcnemar

from alme_tasks.stats.clustered import equal_rates, rate_difference
from alme_tasks.stats.derived import mean_rate, rate_ratio
from alme_tasks.stats.unadjusted import chi_squared


def speakers(rng, count, groups, *, shared, shift=0.0):
    """Hits and totals of speakers with their own rates. Unless `shared`, each is in one group."""
    totals = np.repeat(rng.geometric(0.15, (count, 1)), groups, axis=1)
    if not shared:
        totals *= np.eye(groups, dtype=int)[np.arange(count) % groups]
    rates = rng.beta(1.5, 3.5, (count, 1)) * 0.8 + shift * (np.arange(groups) == groups - 1)
    return rng.binomial(totals, rates), totals


def as_trials(hits, totals):
    rows = [
        (index < hits[speaker, group], speaker, group)
        for (speaker, group), total in np.ndenumerate(totals)
        for index in range(total)
    ]
    outcome, speaker, group = np.transpose(rows)
    return outcome, np.c_[np.ones(len(group)), np.eye(totals.shape[1])[group][:, 1:]], speaker


@pytest.mark.parametrize("shared", [True, False])
@pytest.mark.parametrize("groups", [2, 5])
def test_score_tests_agree_with_statsmodels(groups, shared):
    hits, totals = speakers(np.random.default_rng(1), 150, groups, shared=shared, shift=0.05)
    outcome, design, speaker = as_trials(hits, totals)
    null = GEE(outcome, design[:, :1], speaker).fit()
    expected = GEE(outcome, design, speaker).compare_score_test(null)
    assert equal_rates(hits, totals) == pytest.approx(
        (expected["statistic"], expected["df"], expected["p-value"]), rel=1e-6
    )
    if groups == 2:
        assert rate_difference(hits, totals).p == pytest.approx(expected["p-value"], rel=1e-6)


@pytest.mark.parametrize("shared", [True, False])
def test_with_many_speakers_the_interval_is_statsmodels_cluster_robust_one(shared):
    hits, totals = speakers(np.random.default_rng(2), 3_000, 2, shared=shared, shift=0.05)
    outcome, design, speaker = as_trials(hits, totals)
    fit = OLS(outcome, design).fit(cov_type="cluster", cov_kwds={"groups": speaker})
    difference = rate_difference(hits, totals)
    assert difference.value == pytest.approx(fit.params[1])
    assert difference.interval == pytest.approx(fit.conf_int()[1], abs=3e-4)


def test_one_pair_a_cluster_is_mcnemars_test():
    hits = np.repeat([[0, 0], [0, 1], [1, 0], [1, 1]], [50, 21, 9, 20], axis=0)
    expected = mcnemar([[50, 21], [9, 20]], exact=False, correction=False).pvalue
    assert rate_difference(hits, np.ones_like(hits)).p == pytest.approx(expected)


@pytest.mark.parametrize("count", [24, 400])
def test_equal_groups_are_seldom_called_different_where_the_papers_test_often_does(count):
    rng = np.random.default_rng(3)
    sets = [speakers(rng, count, 4, shared=False) for _ in range(600)]
    assert np.mean([equal_rates(*each).p < 0.05 for each in sets]) <= 0.065
    assert np.mean([rate_difference(h[:, :2], t[:, :2]).p < 0.05 for h, t in sets]) <= 0.065
    assert np.mean([chi_squared(h.sum(0), t.sum(0)).p < 0.05 for h, t in sets]) > 0.2


@pytest.mark.parametrize("shared", [True, False])
def test_the_interval_covers_the_true_change(shared):
    rng = np.random.default_rng(4)
    changes = [rate_difference(*speakers(rng, 60, 2, shared=shared, shift=0.1)) for _ in range(600)]
    assert (
        0.935
        <= np.mean([each.interval.low <= 0.1 <= each.interval.high for each in changes])
        <= 0.98
    )


cell = st.integers(0, 30).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n)))


@given(st.lists(st.tuples(cell, cell), min_size=1, max_size=25))
def test_the_interval_and_the_test_agree(rows):
    table = np.array(rows)
    difference = rate_difference(table[..., 0], table[..., 1])
    low, high = difference.interval
    assert math.isnan(difference.p) == math.isnan(low)
    if not math.isnan(low):
        assert -1 <= low <= difference.value <= high <= 1
        assert (difference.p < 0.05) == (low > 0 or high < 0)


def test_runs_that_never_differ_leave_room_for_a_difference():
    same = rate_difference(np.zeros((100, 2)), np.ones((100, 2)))
    assert same.p == 1
    assert same.interval == pytest.approx((-0.039, 0.039), abs=0.001)


def test_two_clusters_prove_nothing():
    hits, totals = np.tile([0, 50], (2, 1)), np.full((2, 2), 50)
    assert rate_difference(hits, totals).value == 1
    assert math.isnan(rate_difference(hits, totals).p)
    assert math.isnan(equal_rates(hits, totals).p)
    assert math.isnan(rate_difference(np.zeros((0, 2)), np.zeros((0, 2))).value)


@pytest.mark.parametrize("shared", [True, False])
def test_few_equal_speakers_get_scipys_t_test(shared):
    hits, totals = np.array([[10, 60], [45, 50], [5, 90], [30, 35], [20, 70]]), np.full((5, 2), 100)
    first, second = (hits / totals).T
    expected = ttest_rel(second, first) if shared else ttest_ind(second, first, equal_var=False)
    if not shared:
        hits, totals = (np.vstack([each * [1, 0], each * [0, 1]]) for each in (hits, totals))
    difference = rate_difference(hits, totals)
    assert difference.p == pytest.approx(expected.pvalue) == equal_rates(hits, totals).p
    assert difference.interval == pytest.approx(tuple(expected.confidence_interval()))


def test_few_speakers_who_agree_exactly_prove_no_more_than_their_trials():
    difference = rate_difference(np.tile([3, 5], (3, 1)), np.full((3, 2), 20))
    assert difference.p == pytest.approx(mcnemar([[9, 6], [0, 45]], exact=False).pvalue)


def test_one_language_of_eight_is_found_with_six_voices_each():
    rng = np.random.default_rng(6)
    totals = 20 * np.eye(8, dtype=int)[np.arange(48) % 8]

    def found(rates):
        hits = rng.binomial(totals, rng.beta(4 * rates, 4 * (1 - rates), totals.shape))
        return equal_rates(hits, totals).p < 0.05

    assert np.mean([found(np.array([0.1] * 7 + [0.95])) for _ in range(60)]) >= 0.95
    assert np.mean([found(np.full(8, 0.1)) for _ in range(150)]) <= 0.065


def test_the_ratio_and_the_mean_of_two_rates():
    rng = np.random.default_rng(5)
    totals = np.tile([10, 30], (2_000, 1))
    hits = rng.binomial(totals, [0.02, 0.2])
    first, second = hits.sum(axis=0) / totals.sum(axis=0)
    spread = math.sqrt((1 - first) / hits[:, 0].sum() + (1 - second) / hits[:, 1].sum())
    times = rate_ratio(hits, totals, seed=0)
    assert times.value == pytest.approx(second / first)
    assert times.interval == pytest.approx(
        times.value * np.exp([-1.96 * spread, 1.96 * spread]), rel=0.02
    )
    mean = mean_rate(hits, totals, seed=0)
    assert mean.value == pytest.approx((first + second) / 2)
    assert mean.interval.low < 0.11 < mean.interval.high


@pytest.mark.parametrize("speakers", [3, 6, 12])
def test_the_ratio_covers_with_few_speakers(speakers):
    """The bootstrap alone covers about three times in four with three speakers."""
    rng, totals = np.random.default_rng(6), np.full((speakers, 2), 60)
    draws = rng.binomial(60, rng.beta([0.4, 1.6], [3.6, 2.4], (200, speakers, 2)))
    estimates = [rate_ratio(hits, totals, seed=0) for hits in draws if hits.sum(axis=0).all()]
    assert np.mean([low <= 4 <= high for _, (low, high) in estimates]) >= 0.92


def test_a_ratio_over_zero_is_infinite_or_undefined():
    ones = np.ones((10, 2), dtype=int)
    assert rate_ratio(ones * [0, 1], ones, seed=0).value == math.inf
    assert math.isnan(rate_ratio(ones * 0, ones, seed=0).value)
