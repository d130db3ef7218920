"""What the gate watches, and whether it got worse."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from alme_tasks.measurement.measures import MEASURES
from alme_tasks.report.analysis.tally import Tally, counts_of
from alme_tasks.report.analysis.validity import valid_replies
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.corrections import ALPHA, holm
from alme_tasks.stats.paired import PairedChange, resampled_change

_ROUNDING = 1e-9  # so that a change of exactly the limit is not over it


class Check(NamedTuple):
    metric: str
    language: str | None
    """None for all together."""
    n: int
    """Shared stimuli or triplets."""
    change: PairedChange
    p: float = math.nan
    """One-sided, that it got worse, with Holm's correction over the whole comparison."""
    failed: bool = False

    @property
    def higher_is_worse(self) -> bool:
        return self.metric in MEASURES and MEASURES[self.metric].higher_is_worse

    @property
    def worsening(self) -> float:
        return self.change.value if self.higher_is_worse else -self.change.value

    @property
    def own_p(self) -> float:
        return self.change.p_rose if self.higher_is_worse else self.change.p_fell

    def is_over(self, limit: float) -> bool:
        return self.worsening > limit + _ROUNDING

    def could_show(self, limit: float) -> bool:
        """Whether the runs were large enough: the interval is narrow, and nothing is in doubt."""
        low, high = self.change.interval
        return (high - low) / 2 <= limit and not self.is_over(limit)


def watched(run: Run) -> dict[str, Tally]:
    """The run's trials, counted for each metric that can fail the gate."""
    headline = Tally.of(run)
    companions = {each.name: headline.under(each) for each in run.setup.family.companions}
    return {run.setup.measure: headline, **companions, "valid_rate": valid_replies(headline)}


def measure(base: Mapping[str, Tally], new: Mapping[str, Tally]) -> Iterator[Check]:
    """Each metric's change on the shared stimuli: overall, and by language if there are several."""
    for metric in base:
        before, after = (
            base[metric].restricted_to(new[metric]),
            new[metric].restricted_to(base[metric]),
        )
        # One run may have known the speakers, and the other not.
        coarser = min(before, after, key=lambda tally: len(np.unique(tally.clusters)))
        before, after = before.clustered_as(coarser), after.clustered_as(coarser)
        yield _check(metric, None, before, after)
        if len(languages := before.by("language")) > 1:
            for language, group in languages.items():
                yield _check(metric, language, group, after.restricted_to(group))


def judge(groups: Sequence[Sequence[Check]], limit: float) -> list[list[Check]]:
    """Fail each check that is worse by more than `limit`, and significant among them all."""
    adjusted = iter(holm([check.own_p for checks in groups for check in checks]).tolist())
    return [
        [
            check._replace(p=p, failed=check.is_over(limit) and p < ALPHA)
            for check, p in zip(checks, adjusted, strict=False)
        ]
        for checks in groups
    ]


def _check(metric: str, language: str | None, before: Tally, after: Tally) -> Check:
    by_item = counts_of([replace(tally, clusters=tally.items) for tally in (before, after)])
    change = resampled_change(counts_of([before, after]), by_item, before.seed)
    return Check(metric, language, before.n_items, change)
