"""Outcomes of ALME trials become TDR, ADR or accuracy."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from inspect_ai.scorer import Metric, SampleScore, Value, metric

from alme_tasks.measurement.measures import (
    ACCURACY,
    ASKED_RATE,
    MEASURES,
    OTHER_RATE,
    TDR,
    Measure,
)
from alme_tasks.measurement.outcomes import INVALID_REASONS, Outcome
from alme_tasks.stats.ratio import ratio


class _Scored(NamedTuple):
    trial: Mapping[str, Any]
    outcome: str
    answer: str | None
    reason: str | None


@metric(scores="unreduced")
def choice_metrics() -> Metric:
    """The task's measure with its interval, its breakdowns and its counts, pooled over epochs."""
    return _metrics(())


@metric(scores="unreduced")
def value_metrics() -> Metric:
    """As `choice_metrics`, with every measure of a task without choices, under any context."""
    return _metrics((TDR, ACCURACY, OTHER_RATE, ASKED_RATE))


def _metrics(also: tuple[Measure, ...]) -> Metric:
    def compute(scores: list[SampleScore]) -> Value:
        if not scores:
            # Inspect asks before the first trial too, and warns unless it finds the headline.
            return dict.fromkeys(MEASURES, math.nan)
        scored = [_scored(score) for score in scores]
        measure = MEASURES[scored[0].trial["measure"]]
        figures: dict[str, float] = {}
        for shown in dict.fromkeys((measure, *also)):
            rate, name = shown.rate(scores), shown.name
            figures |= {name: rate.value, f"{name}_low": rate.low, f"{name}_high": rate.high}
        valid = [each for each in scored if each.outcome != Outcome.INVALID]
        reasons = Counter(each.reason for each in scored)
        figures |= {
            "valid_rate": len(valid) / len(scored),
            "n": _distinct(scored, "stimulus_id"),
            "n_clusters": _distinct(scored, "cluster"),
            "n_valid": _distinct(valid, "stimulus_id"),
            "n_trials": len(scored),
            **{f"n_{reason}": reasons[reason] for reason in INVALID_REASONS if reasons[reason]},
            **_order_changes(scored),
            **_key_element_accuracy(scored, measure),
        }
        for field in ("language", "flip_type"):
            for name, group in _grouped(scored, field).items():
                counted = (each for each in group if each.outcome in measure.denominator)
                share = _share(each.outcome in measure.hits for each in counted)
                figures.setdefault(f"{measure.name}_{name.lower()}", share)
        return figures

    return compute


def _scored(sample: SampleScore) -> _Scored:
    score = sample.score
    outcome = str(score.as_dict()["outcome"])
    return _Scored(sample.sample_metadata or {}, outcome, score.answer, score.reason)


def _order_changes(scored: list[_Scored]) -> dict[str, float]:
    """Of the stimuli validly answered in both orders, the share whose answers differ.

    With several epochs, each reply in one order is compared with each in the other.
    """
    if not any(each.trial["swapped"] for each in scored):
        return {}
    shares = []
    for group in _grouped(scored, "stimulus_id").values():
        listed = [each.answer for each in group if each.answer and not each.trial["swapped"]]
        swapped = [each.answer for each in group if each.answer and each.trial["swapped"]]
        if listed and swapped:
            shares.append(_share(first != second for first in listed for second in swapped))
    return {"order_change_rate": _share(sorted(shares)), "n_order_pairs": len(shares)}


def _key_element_accuracy(scored: list[_Scored], measure: Measure) -> dict[str, float]:
    """Cascade A's Table 4. In cascade B, every trial's key element was heard."""
    if measure is not ACCURACY or "key_element_heard" not in scored[0].trial:
        return {}
    groups = {f"_{name.lower()}": group for name, group in _grouped(scored, "language").items()}
    return {
        f"key_element_accuracy{suffix}": _share(each.trial["key_element_heard"] for each in group)
        for suffix, group in {"": scored, **groups}.items()
    }


def _grouped(scored: list[_Scored], field: str) -> dict[str, list[_Scored]]:
    groups = defaultdict(list)
    for each in scored:
        groups[each.trial[field]].append(each)
    return dict(sorted(groups.items()))


def _distinct(scored: list[_Scored], field: str) -> int:
    return len({each.trial[field] for each in scored})


def _share(values: Iterable[float]) -> float:
    listed = list(values)
    return ratio(sum(listed), len(listed))
