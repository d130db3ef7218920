"""Whether one run's rates are shown to keep fixed limits, and to be above chance."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.tally import Tally, counts_of
from alme_tasks.report.gate.watched import RIGHT_BOTH_WAYS
from alme_tasks.report.reading.run import UNANSWERED, Run
from alme_tasks.stats.corrections import ALPHA
from alme_tasks.stats.intervals import Interval, exact_bounds, rate_bounds

ABOVE_CHANCE = "above_chance"

Result = Literal["holds", "broken", "unclear"]


class Limits(NamedTuple):
    min_right: float | None = None
    max_tdr: float | None = None
    min_valid: float | None = None


@dataclass(frozen=True, eq=False)
class Figure:
    """A rate, and the limit that it is held to, if any."""

    metric: str
    language: str | None
    """None for all together."""
    tally: Tally
    worst: Tally
    """The same, had every failed request gone against the model."""
    limit: float | None
    alpha: float
    """For showing that it breaks the limit. The languages share 5%."""

    @property
    def is_ceiling(self) -> bool:
        return self.metric == "tdr"

    @cached_property
    def result(self) -> Result | None:
        if self.limit is None:
            return None
        if self._inside(self.assured()) > 0:
            return "holds"
        return "broken" if self._inside(self.at_best()) < 0 else "unclear"

    def assured(self, growth: float = 1) -> float:
        """The worst that the rate may be, one-sided at 95%."""
        return _widest_bounds(self.worst, ALPHA, growth)[self.is_ceiling]

    def at_best(self, growth: float = 1) -> float:
        return _widest_bounds(self.tally, self.alpha, growth)[not self.is_ceiling]

    def would_tell(self, growth: float) -> bool:
        """Whether `growth` times the stimuli and speakers, all like these, would end the doubt."""
        return self._inside(self.assured(growth)) > 0 or self._inside(self.at_best(growth)) < 0

    def _inside(self, rate: float) -> float:
        limit = math.nan if self.limit is None else self.limit
        return limit - rate if self.is_ceiling else rate - limit


class AgainstChance(Figure):
    """Right both ways, with chance as its limit. It holds just when the report says so."""

    def assured(self, growth: float = 1) -> float:
        return self.tally.rate.low if growth == 1 else _bounds(self.tally, ALPHA / 2, growth).low

    @cached_property
    def result(self) -> Result | None:
        if self.language is None and self._inside(self.tally.rate.value) <= 0:
            return "broken"
        return super().result


def figures(listening: Listening, limits: Limits) -> list[Figure]:
    """Each rate overall, and by language if there are several. Right both ways is first."""
    languages = listening.by("language")
    found = [*_figures(listening, None, limits, ALPHA)]
    if len(languages) > 1:
        for language, own in languages.items():
            found += _figures(own, language, limits, ALPHA / len(languages))
    order = [figure.metric for figure in found]
    return sorted(found, key=lambda figure: order.index(figure.metric))


def _figures(
    own: Listening, language: str | None, limits: Limits, alpha: float
) -> Iterator[Figure]:
    if both := own.both_ways:
        yield Figure(RIGHT_BOTH_WAYS, language, both, both, limits.min_right, alpha)
        yield AgainstChance(ABOVE_CHANCE, language, both, both, own.chance.value, alpha)
    tdr, failed = own.trials, (own.trials["outcome"] == "failed").to_numpy()
    worst = tdr.counting(tdr.hits + failed, tdr.totals + failed)
    yield Figure("tdr", language, tdr, worst, limits.max_tdr, alpha)
    for metric, run in (("valid_rate", own.run), ("control_valid_rate", own.control)):
        if run:
            yield Figure(metric, language, *_valid(run, language), limits.min_valid, alpha)


def _valid(run: Run, language: str | None) -> tuple[Tally, Tally]:
    """The valid rate, and the same with failed requests as invalid."""
    tally = Tally.over(run.trials, run.setup.seed)
    tally = tally.where(tally["language"] == language) if language else tally
    outcome = tally["outcome"]
    answered = ~outcome.isin(UNANSWERED)
    valid = answered & (outcome != Outcome.INVALID)
    return tally.counting(valid, answered), tally.counting(valid, outcome != "excluded")


def _widest_bounds(tally: Tally, alpha: float, growth: float) -> Interval:
    """Wilson's alone would let 2 of 4 break a limit of 10%, and 0 of 25 hold it."""
    clustered, rate = _bounds(tally, alpha, growth), tally.rate
    if not rate.n:
        return clustered
    exact = exact_bounds(rate.value, growth * rate.n, 1 - alpha)
    return Interval(min(clustered.low, exact.low), max(clustered.high, exact.high))


def _bounds(tally: Tally, alpha: float, growth: float) -> Interval:
    hits, totals = (each[:, 0] for each in counts_of([tally]))
    if not totals.any():
        return Interval(math.nan, math.nan)
    grown = [np.resize(each, math.ceil(growth * len(each))) for each in (hits, totals)]
    items = round(growth * tally.where(tally.totals > 0).n_items)
    low, high = rate_bounds(grown[0], grown[1], 1 - alpha, items)
    drift = grown[0].sum() / grown[1].sum() - hits.sum() / totals.sum()  # of a partial repeat
    return Interval(float(low - drift), float(high - drift))
