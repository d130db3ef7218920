"""The triplets' metrics, against the paper's table and against their definitions."""

import csv
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from inspect_ai.scorer import SampleScore, Score
from statsmodels.stats.proportion import proportion_confint

from alme_tasks.measurement.measures import CONTRASTIVE_INSTABILITY
from alme_tasks.scorers.triplet_metrics import VERDICT_KEYS, f1, triplet_metrics

verdicts = st.sampled_from(["true", "false", "true", "false", "refusal", "cut_off"])
runs = st.lists(st.tuples(st.integers(0, 2), st.tuples(*[verdicts] * 3)), min_size=1, max_size=30)


def scores_of(run):
    """From pairs of the true statement's position and the three verdicts."""
    return [scored(number, *each) for number, each in enumerate(run)]


def scored(number, position, said):
    labels = [index == position for index in range(3)]
    right = sum(each == str(label).lower() for each, label in zip(said, labels, strict=True))
    outcome = {0: "all_wrong", 3: "fully_correct"}.get(right, "partly_correct")
    value = {"outcome": outcome, **dict(zip(VERDICT_KEYS, said, strict=True))}
    trial = {"triplet_id": f"t{number}", "cluster": f"t{number}", "seed": 0, "labels": labels}
    return SampleScore(score=Score(value=value), sample_metadata=trial)


def figures_of(scores):
    return triplet_metrics()(scores)


def same(figures):
    return pytest.approx(figures, nan_ok=True)


def test_f1_gives_every_row_of_the_papers_table(shared):
    with (shared / "reference" / "mena-table2.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 16
    for row in rows:  # Each printed figure stands for any within 0.005 of it.
        q_plus, q_minus, printed = (float(row[name]) for name in ("q_plus", "q_minus", "f1"))
        assert f1(q_plus - 0.005, q_minus - 0.005) <= printed + 0.005, row
        assert f1(q_plus + 0.005, q_minus + 0.005) >= printed - 0.005, row


@given(runs)
def test_each_metric_is_its_definition(run):
    labels = np.eye(3, dtype=bool)[[position for position, _ in run]]
    said = np.array([three for _, three in run])
    right = np.where(labels, said == "true", said == "false")
    full, some, accepted = right.all(axis=1), right.any(axis=1), right[labels]
    expected = {
        "contrastive_instability": 1 - full.sum() / some.sum() if some.any() else math.nan,
        "n_left_out": (~some).sum(),
        "triplet_accuracy": full.mean(),
        "q_plus": accepted.mean(),
        "q_minus": right[~labels].mean(),
        "cfhr": (~full[accepted]).mean() if accepted.any() else math.nan,
        "valid_rate": np.isin(said, ["true", "false"]).mean(),
    }
    figures = figures_of(scores_of(run))
    assert {name: figures[name] for name in expected} == same(expected)


@given(runs)
def test_the_interval_is_at_least_wilsons_on_the_triplets_that_count(run):
    rate, figures = CONTRASTIVE_INSTABILITY.rate(scores_of(run)), figures_of(scores_of(run))
    assert rate.n == len(run) - figures["n_left_out"]
    if rate.n:
        low, high = proportion_confint(round(rate.value * rate.n), rate.n, method="wilson")
        assert figures["contrastive_instability_low"] <= low + 1e-9
        assert figures["contrastive_instability_high"] >= high - 1e-9


@given(runs)
def test_no_order_of_triplets_or_statements_changes_a_figure(run):
    turned = [((position + 1) % 3, (said[2], *said[:2])) for position, said in reversed(run)]
    assert figures_of(scores_of(turned)) == same(figures_of(scores_of(run)))


@given(runs)
def test_repeats_do_not_narrow_the_interval(run):
    once, twice = figures_of(scores_of(run)), figures_of(scores_of(run) * 2)
    kept = [name for name in once if not name.startswith("n_")]
    assert {name: twice[name] for name in kept} == same({name: once[name] for name in kept})
