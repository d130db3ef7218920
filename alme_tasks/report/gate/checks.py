"""Whether a rate got worse between two runs, overall and in each language."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from alme_tasks.measurement.measures import MEASURES
from alme_tasks.report.analysis.tally import Counts, Tally, counts_of
from alme_tasks.stats.corrections import ALPHA, holm
from alme_tasks.stats.paired import PairedChange, clustered_change

SUSPECT_ERRORS = 1.2
"""A language that is this many standard errors past the limit may well be past it."""
GROSS = 0.2
"""So may one that is past it at all, and could be past it by this much."""
_ROUNDING = 1e-9  # so that a change of exactly the limit is not over it


class Check(NamedTuple):
    metric: str
    language: str | None
    """None for all together."""
    by_cluster: Counts
    by_item: Counts
    change: PairedChange
    p: float = math.nan
    """One-sided, that it got worse, with Holm's correction over the whole comparison."""
    p_limit: float = math.nan
    """One-sided, that it is past the limit. A language's is multiplied by the number of them."""
    alpha: float = ALPHA
    """The level that its own test is held to."""
    failed: bool = False
    doubtful: bool = False
    """It did not fail, but may well be past the limit."""

    @property
    def n(self) -> int:
        """Shared stimuli or triplets."""
        return len(self.by_item.totals)

    @property
    def n_counted(self) -> int:
        """Those of them that are in the rate's denominator, in either run."""
        return int(self.by_item.totals.any(axis=1).sum())

    @property
    def worsening(self) -> float:
        higher_is_worse = self.metric in MEASURES and MEASURES[self.metric].higher_is_worse
        return self.change.value if higher_is_worse else -self.change.value

    def is_over(self, limit: float) -> bool:
        return self.worsening > limit + _ROUNDING

    def would_tell(self, growth: float, limit: float) -> bool:
        """Whether `growth` times the stimuli and speakers, all like these, would end the doubt."""
        change = clustered_change(_grown(self.by_cluster, growth), _grown(self.by_item, growth))
        narrow, margin = change.margin(ALPHA / 2) <= limit, change.margin(self.alpha)
        if self.language:
            return narrow or margin < self.worsening - limit
        return margin < self.worsening if self.is_over(limit) else narrow


def measure(tallies: Mapping[str, tuple[Tally, Tally]]) -> Iterator[Check]:
    """Each metric's change on the shared stimuli: overall, and by language if there are several."""
    for metric, (base, new) in tallies.items():
        before, after = base.restricted_to(new), new.restricted_to(base)
        # One run may have known the speakers, and the other not.
        coarser = min(before, after, key=lambda tally: len(np.unique(tally.clusters)))
        before, after = before.clustered_as(coarser), after.clustered_as(coarser)
        yield _check(metric, None, before, after)
        if len(languages := before.by("language")) > 1:
            for language, group in languages.items():
                yield _check(metric, language, group, after.restricted_to(group))


def judge(groups: Sequence[Sequence[Check]], limit: float) -> list[list[Check]]:
    """Mark the checks that fail, and those in doubt. A group is one pair of runs."""
    own = [check.change.p(check.worsening) for checks in groups for check in checks]
    adjusted, tests = iter(holm(own).tolist()), max(1, int(np.count_nonzero(~np.isnan(own))))
    judged = []
    for checks in groups:
        languages = Counter(check.metric for check in checks if check.language)
        judged.append(
            [
                _in_language(check._replace(p=p), limit, languages[check.metric])
                if check.language
                else _overall(check._replace(p=p, alpha=ALPHA / tests), limit)
                for check, p in zip(checks, adjusted, strict=False)
            ]
        )
    return judged


def _overall(check: Check, limit: float) -> Check:
    """It fails when it is significantly worse, and seen to be past the limit."""
    over, (low, high) = check.is_over(limit), check.change.interval
    failed = over and check.p < ALPHA
    clear = (high - low) / 2 <= limit and not over
    p_limit = check.change.p(check.worsening - limit)
    return check._replace(p_limit=p_limit, failed=failed, doubtful=not (failed or clear))


def _in_language(check: Check, limit: float, languages: int) -> Check:
    """It fails only when shown to be past the limit, which one of many is seen to be by luck."""
    change, excess = check.change, check.worsening - limit
    p_limit = float(np.minimum(change.p(excess) * languages, 1))
    failed = p_limit < ALPHA
    # Written so that a language that could not be tested is not harmless.
    harmless = excess < SUSPECT_ERRORS * change.error and excess + change.margin(ALPHA) < GROSS
    suspect = math.isnan(excess) or (check.is_over(limit) and not harmless)
    return check._replace(
        p_limit=p_limit, alpha=ALPHA / languages, failed=failed, doubtful=suspect and not failed
    )


def _check(metric: str, language: str | None, before: Tally, after: Tally) -> Check:
    by_cluster = counts_of([before, after])
    by_item = counts_of([replace(tally, clusters=tally.items) for tally in (before, after)])
    return Check(metric, language, by_cluster, by_item, clustered_change(by_cluster, by_item))


def _grown(counts: Counts, growth: float) -> Counts:
    return Counts(*(np.resize(each, (math.ceil(growth * len(each)), 2)) for each in counts))
