"""Whether a measure depends on language, flip type or another column, in words."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from alme_tasks.common.rates import rounded
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.tally import Counts
from alme_tasks.stats.clustered import Difference
from alme_tasks.stats.corrections import ALPHA, bonferroni
from alme_tasks.stats.intervals import MIN_CLUSTERS, Rate


class Pair(NamedTuple):
    first: str
    second: str
    counts: Counts
    difference: Difference


class Groups(NamedTuple):
    """One run's groups, and the test of whether they differ."""

    measure: str
    by: str
    rates: Mapping[str, Rate]
    untested: Mapping[str, str]
    """The reason for each group that the test leaves out."""
    pairs: Sequence[Pair]
    """Of the groups that are tested."""
    p: float
    """Corrected for the number of runs."""

    @property
    def too_few_to_tell(self) -> bool:
        return math.isnan(self.p) or any(w.too_few_to_tell(pair.difference) for pair in self.pairs)

    def standing_out(self, *, highest: bool) -> list[str]:
        """The group at one end and those not told from it, if at least as many others remain."""
        top, tied = self._ends()[highest], self._tied()
        tested = [name for name in self.rates if name not in self.untested]
        names = [n for n in tested if n in top or any({n, each} in tied for each in top)]
        names.sort(key=lambda name: self.rates[name].value, reverse=highest)
        return names if 2 * len(names) <= len(tested) else []

    def sentences(self) -> Iterator[str]:
        question = f"{self.measure} depends on {self.by}"
        differences = [pair.difference for pair in self.pairs]
        among = " among those tested" * bool(self.untested)
        if math.isnan(self.p):
            yield f"There are too few clusters to tell whether {question}."
            yield from self._range()
        elif self.p < ALPHA:
            yield f"{question} ({w.p_phrase(self.p)})."
            yield from self._range()
            yield from self._ties()
        elif self.too_few_to_tell:
            yield f"There are too few clusters to tell whether {question} ({w.p_phrase(self.p)})."
            yield from self._range()
        else:
            widest = max(abs(bound) for each in differences for bound in each.interval)
            yield f"No difference by {self.by} was shown{among} ({w.p_phrase(self.p)})."
            yield f"One of up to {w.number(100 * widest)} points is not ruled out."
        if self.p >= ALPHA and any(each.p < ALPHA for each in differences):
            yield "Some pair's interval leaves out zero, as among many pairs one may by chance."
        for reason in dict.fromkeys(self.untested.values()):
            names = [name for name, each in self.untested.items() if each == reason]
            shown = map(self._with_rate, names) if self.pairs else names
            yield f"Not tested, {reason}: {w.listed(shown)}."

    def _ends(self) -> tuple[list[str], list[str]]:
        """The groups at the lowest printed rate, and the highest. If none is tested, of all."""
        values = {
            name: rounded(rate.value)
            for name, rate in self.rates.items()
            if rate.n and (name not in self.untested or not self.pairs)
        }
        least, most = min(values.values(), default=0), max(values.values(), default=0)
        return (
            [name for name, value in values.items() if value == least],
            [name for name, value in values.items() if value == most],
        )

    def _range(self) -> Iterator[str]:
        lowest, highest = self._ends()
        if lowest == highest:
            yield from [f"It is {self._at(lowest)}."] if lowest else []
        else:
            yield f"It runs from {self._at(lowest)} to {self._at(highest)}."

    def _at(self, names: Sequence[str]) -> str:
        rate = self.rates[names[0]]
        figure = w.percent(rate.value) if names[1:] else w.with_interval(rate)
        return f"{figure} for {w.listed(names)}"

    def _tied(self) -> list[set[str]]:
        p_values = bonferroni([pair.difference.p for pair in self.pairs])
        return [
            set(pair[:2]) for pair, p in zip(self.pairs, p_values, strict=True) if not p < ALPHA
        ]

    def _ties(self) -> Iterator[str]:
        """The groups that are not shown to differ from either end."""
        tied = self._tied()
        if len(tied) == len(self.pairs):
            yield "No one pair is shown to differ."
            return
        for end in self._ends():
            others = [
                name
                for name in self.rates
                if name not in end and any({name, each} in tied for each in end)
            ]
            if others:
                yield f"{w.listed(end)} cannot be told from {w.listed(others)}."

    def _with_rate(self, name: str) -> str:
        rate = self.rates[name]
        return f"{name} at {w.with_interval(rate)}" if rate.n else name


def why_untested(rate: Rate, *, is_answered: bool, measure: str) -> str | None:
    """Why the test leaves a group out, if it does."""
    if not is_answered:
        return "because every request failed"
    if not rate.n:
        return f"because no reply counts towards {measure}"
    return f"with fewer than {MIN_CLUSTERS} clusters" if rate.n_clusters < MIN_CLUSTERS else None
