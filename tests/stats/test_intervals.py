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
from alme_tasks.stats.intervals import Observation, estimate_rate, wilson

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
        rng=rng,
    ).confidence_interval
    assert rate.bootstrap == pytest.approx(tuple(expected), abs=0.006)
    assert rate.low == rate.bootstrap.low < rate.wilson.low


@given(observations)
def test_a_rate_lies_in_its_interval_whatever_the_order_and_repeats(observed):
    rate = estimate_rate(observed, seed=3)
    assert 0 <= rate.low <= rate.value <= rate.high <= 1
    assert estimate_rate(observed[::-1], seed=3) == rate
    assert estimate_rate(observed * 2, seed=3) == rate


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
