import math

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.stats import ttest_1samp

from alme_tasks.stats.paired import clustered_change
from benchmarks.gate import SPEAKERS, verdicts


def change_of(outcomes, speakers):
    """`outcomes` has a row a stimulus, with a column for each run."""
    hits = np.zeros((speakers.max() + 1, 2), int)
    np.add.at(hits, speakers, outcomes)
    totals = np.bincount(speakers)[:, None].repeat(2, axis=1)
    return clustered_change((hits, totals), (outcomes, np.ones_like(outcomes)))


def test_the_interval_agrees_with_statsmodels_clustered_regression():
    rng = np.random.default_rng(0)
    speakers = np.arange(1200) // 12
    outcomes = (rng.random((1200, 2)) < rng.beta(2, 2, (100, 2))[speakers] + [0, 0.1]).astype(int)
    fit = sm.OLS(np.diff(outcomes).ravel(), np.ones(1200)).fit(
        cov_type="cluster", cov_kwds={"groups": speakers}, use_t=True
    )
    change = change_of(outcomes, speakers)
    assert change.value == pytest.approx(fit.params[0])
    assert change.interval == pytest.approx(tuple(fit.conf_int()[0]))


def test_one_speaker_is_not_tested_and_two_who_agree_prove_little():
    outcomes = np.array([[0, 1]] * 6 + [[0, 0]] * 4)[np.arange(40) % 10]
    assert math.isnan(change_of(outcomes, np.zeros(40, int)).p(0.6))
    assert change_of(outcomes, np.arange(40) // 20).p(0.6) > 0.025
    assert change_of(outcomes, np.arange(40)).p(0.6) < 1e-6


def test_the_one_sided_test_against_a_limit_is_scipys():
    outcomes = (np.random.default_rng(0).random((400, 2)) < [0.3, 0.4]).astype(int)
    speakers = np.arange(400) // 10
    outcomes[speakers < 8] = [0, 1]
    by_speaker = np.diff(outcomes).reshape(40, 10).mean(axis=1)
    change = change_of(outcomes, speakers)
    expected = ttest_1samp(by_speaker, 0.2, alternative="greater").pvalue
    assert change.p(change.value - 0.2) == pytest.approx(expected)


def test_equal_models_pass_and_worse_ones_are_caught():
    counts = verdicts(SPEAKERS["20 speakers a language"], runs=6)
    assert counts["equal", "fail"] == 0
    assert counts["10 points overall", "fail"] == 6
    assert counts["25 points in Japanese", "pass"] == 0
    assert counts["25 points in Japanese, with three speakers", "pass"] == 0
