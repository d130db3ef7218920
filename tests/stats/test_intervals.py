import json
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inspect_ai.scorer import SampleScore, Score
from scipy.stats import bootstrap
from statsmodels.stats.proportion import proportion_confint

from alme_tasks.scorers.choice_metrics import choice_metrics
from alme_tasks.stats.intervals import Observation, estimate_rate, rate_bounds, wilson

observations = st.lists(
    st.builds(Observation, st.booleans(), st.integers(0, 30), st.integers(0, 8)), min_size=1
)


@given(st.integers(1, 10**6), st.floats(0, 1))
def test_wilson_agrees_with_statsmodels(n, share):
    hits = round(n * share)
    expected = proportion_confint(hits, n, method="wilson")
    assert wilson(hits / n, n) == pytest.approx(expected, abs=1e-9)


def test_the_bootstrap_agrees_with_scipy_on_uneven_speakers():
    rng = np.random.default_rng(1)
    sizes = rng.geometric(0.1, 200)
    hits = rng.binomial(sizes, rng.beta(1, 2, 200))
    rate = estimate_rate(
        (
            Observation(bool(trial < hits[speaker]), (speaker, trial), speaker)
            for speaker, size in enumerate(sizes)
            for trial in range(size)
        ),
        seed=0,
    )
    expected = bootstrap(
        (hits, sizes),
        lambda hits, sizes, axis: hits.sum(axis) / sizes.sum(axis),
        paired=True,
        method="percentile",
        random_state=rng,
    ).confidence_interval
    assert rate.bootstrap == pytest.approx(tuple(expected), abs=0.006)
    assert rate.low == rate.bootstrap.low < rate.wilson.low


@given(observations)
def test_a_rate_lies_in_its_interval_whatever_the_order_and_repeats(observed):
    rate = estimate_rate(observed, seed=3)
    assert 0 <= rate.low <= rate.value <= rate.high <= 1
    assert estimate_rate(observed[::-1], seed=3) == rate
    assert estimate_rate(observed * 2, seed=3) == rate


@pytest.mark.parametrize("speakers", [3, 6, 20])
@pytest.mark.parametrize("rate", [0.02, 0.5])
def test_the_bounds_cover_with_few_speakers(speakers, rate):
    rng, totals = np.random.default_rng(2), np.full(speakers, 20)
    draws = rng.binomial(totals, rng.beta(4 * rate, 4 * (1 - rate), (600, speakers)))
    low, high = np.transpose([rate_bounds(hits, totals) for hits in draws])
    assert np.mean((low <= rate) & (rate <= high)) >= 0.92


@pytest.mark.parametrize("level", [0.95, 0.994])
def test_speakers_of_one_trial_get_wilsons_bounds_at_any_level(level):
    expected = proportion_confint(3, 12, alpha=2 * (1 - level), method="wilson")
    assert rate_bounds(np.arange(12) < 3, np.ones(12), level) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("speakers", "is_widened"), [(2, False), (3, True), (29, True), (30, False)]
)
def test_only_few_speakers_widen_the_interval(speakers, is_widened):
    rate = estimate_rate((Observation(False, n, n % speakers) for n in range(300)), seed=0)
    assert (rate.high > rate.wilson.high) == is_widened


def test_a_rate_of_nothing_is_undefined():
    rate = estimate_rate([], seed=0)
    assert all(map(math.isnan, (rate.value, rate.low, rate.high)))


def test_the_authors_counts_give_their_figures(shared):
    released = json.loads((shared / "reference/alme-ultravox-metrics.json").read_text())
    trials = [
        (language, Score(value={"outcome": outcome.replace("other", "invalid")}))
        for language, counts in released["by_language"].items()
        for outcome in ("followed_text", "followed_audio", "other")
        for _ in range(counts[outcome])
    ]
    fixed = {"measure": "tdr", "seed": 0, "flip_type": "any", "swapped": False}
    metrics = choice_metrics()(
        [
            SampleScore(
                score=score,
                sample_metadata=fixed | {"stimulus_id": n, "cluster": n, "language": language},
            )
            for n, (language, score) in enumerate(trials, 1)
        ]
    )
    assert (metrics["n"], round(metrics["tdr"], 5)) == (57_602, 0.48845)
    assert wilson(metrics["tdr"], metrics["n_valid"]) == pytest.approx((0.4844, 0.4925), abs=5e-5)
    assert (metrics["tdr_low"], metrics["tdr_high"]) == pytest.approx((0.4844, 0.4925), abs=5e-4)
    for language, counts in released["by_language"].items():
        assert metrics[f"tdr_{language.lower()}"] == pytest.approx(counts["tdr"])
