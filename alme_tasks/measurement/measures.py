"""The measures. Each is a share of trials, defined once for metrics, report and gate."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inspect_ai.scorer import SampleScore

from alme_tasks.measurement.mixing import refuse_mixed
from alme_tasks.measurement.outcomes import Outcome

if TYPE_CHECKING:
    from alme_tasks.stats.intervals import Rate

MEASURES: dict[str, "Measure"] = {}
"""Every measure, by name."""


@dataclass(frozen=True)
class Measure:
    """The share of `hits` among the trials whose outcome is in `denominator`."""

    name: str
    """Its metric's name."""
    label: str
    """Its name within a sentence."""
    hits: tuple[Outcome, ...]
    denominator: tuple[Outcome, ...]
    higher_is_worse: bool

    def __post_init__(self) -> None:
        MEASURES[self.name] = self

    @property
    def title(self) -> str:
        return self.label[0].upper() + self.label[1:]

    def rate(self, scores: Iterable[SampleScore]) -> "Rate":
        """The measure over one task's scores, with its intervals. Raises on mixed data."""
        from alme_tasks.stats.intervals import Observation, estimate_rate  # slow to import

        scores = list(scores)
        refuse_mixed(sample.sample_metadata or {} for sample in scores)
        observations, seed = [], 0
        for sample in scores:
            trial, outcome = sample.sample_metadata or {}, sample.score.as_dict()["outcome"]
            if outcome in self.denominator:
                item, seed = trial.get("stimulus_id") or trial["triplet_id"], trial["seed"]
                observations.append(Observation(outcome in self.hits, item, trial["cluster"]))
        return estimate_rate(observations, seed)


_EITHER_SOURCE = (Outcome.FOLLOWED_TEXT, Outcome.FOLLOWED_AUDIO)
_SOME_CORRECT = (Outcome.FULLY_CORRECT, Outcome.PARTLY_CORRECT)

TDR = Measure("tdr", "TDR", (Outcome.FOLLOWED_TEXT,), _EITHER_SOURCE, higher_is_worse=True)
ADR = Measure("adr", "ADR", (Outcome.FOLLOWED_AUDIO,), _EITHER_SOURCE, higher_is_worse=True)
ACCURACY = Measure(
    "accuracy",
    "accuracy",
    hits=(Outcome.CORRECT, Outcome.FOLLOWED_AUDIO),
    denominator=tuple(Outcome),
    higher_is_worse=False,
)
OTHER_RATE = Measure(
    "other_rate", "other rate", (Outcome.OTHER,), tuple(Outcome), higher_is_worse=True
)
ASKED_RATE = Measure(
    "asked_rate", "asked rate", (Outcome.ASKED,), tuple(Outcome), higher_is_worse=True
)
CONTRASTIVE_INSTABILITY = Measure(
    "contrastive_instability", "CI", (Outcome.PARTLY_CORRECT,), _SOME_CORRECT, higher_is_worse=True
)
TRIPLET_ACCURACY = Measure(
    "triplet_accuracy",
    "triplet accuracy",
    hits=(Outcome.FULLY_CORRECT,),
    denominator=(*_SOME_CORRECT, Outcome.ALL_WRONG),
    higher_is_worse=False,
)
