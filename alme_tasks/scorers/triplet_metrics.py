"""Verdicts become Contrastive Instability and its companions. See scorers/README.md."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from inspect_ai.scorer import Metric, SampleScore, Value, metric

from alme_tasks.measurement.measures import CONTRASTIVE_INSTABILITY, TRIPLET_ACCURACY
from alme_tasks.measurement.outcomes import INVALID_REASONS, spelt
from alme_tasks.stats.ratio import ratio

HEADLINE = CONTRASTIVE_INSTABILITY.name
VERDICT_KEYS = ("verdict_0", "verdict_1", "verdict_2")
JUDGED_KEYS = ("judged_0", "judged_1", "judged_2")
"""Whether each verdict was `right` or `wrong`, for the viewer. A blind set has none."""
PLACES = ("First", "Second", "Third")


class _Judged(NamedTuple):
    triplet_id: str
    verdicts: tuple[str, ...]
    true_accepted: bool
    false_rejected: int

    @property
    def n_correct(self) -> int:
        return self.true_accepted + self.false_rejected


@metric(scores="unreduced")
def triplet_metrics() -> Metric:
    """CI with its interval, the other rates and the counts, pooled over epochs.

    An invalid reply is a wrong one. A blind set has no metrics.
    """

    def compute(scores: list[SampleScore]) -> Value:
        if not scores:
            return {HEADLINE: math.nan}  # Inspect looks for the headline before any sample ends.
        judged = _judged(scores)
        if not judged:
            return {}
        instability, trials = CONTRASTIVE_INSTABILITY.rate(scores), len(judged)
        accepted = sum(each.true_accepted for each in judged)
        fully_correct = sum(each.n_correct == 3 for each in judged)
        q_plus = accepted / trials
        q_minus = sum(each.false_rejected for each in judged) / (2 * trials)
        verdicts = Counter(verdict for each in judged for verdict in each.verdicts)
        triplets = len({each.triplet_id for each in judged})
        return {
            HEADLINE: instability.value,
            f"{HEADLINE}_low": instability.low,
            f"{HEADLINE}_high": instability.high,
            TRIPLET_ACCURACY.name: fully_correct / trials,
            "n_left_out": sum(each.n_correct == 0 for each in judged),
            "q_plus": q_plus,
            "q_minus": q_minus,
            "f1": f1(q_plus, q_minus),
            "cfhr": ratio(accepted - fully_correct, accepted),
            "valid_rate": (verdicts["true"] + verdicts["false"]) / (3 * trials),
            "n": triplets,
            "n_clusters": triplets,
            "n_trials": trials,
            **{f"n_{reason}": verdicts[reason] for reason in INVALID_REASONS if verdicts[reason]},
        }

    return compute


def f1(q_plus: float, q_minus: float) -> float:
    """The harmonic mean of Q⁺ and Q⁻. Like any ratio, it is NaN when its denominator is 0."""
    return ratio(2 * q_plus * q_minus, q_plus + q_minus)


def _judged(scores: Iterable[SampleScore]) -> list[_Judged]:
    judged = []
    for sample in scores:
        trial, value = sample.sample_metadata or {}, sample.score.as_dict()
        if labels := trial.get("labels"):
            verdicts = tuple(str(value[key]) for key in VERDICT_KEYS)
            # The labels that the model got right.
            met = [each for each, said in zip(labels, verdicts, strict=True) if said == spelt(each)]
            judged.append(_Judged(trial["triplet_id"], verdicts, any(met), met.count(False)))
    return judged
