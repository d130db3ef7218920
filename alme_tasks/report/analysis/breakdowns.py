"""A headline by language, flip type or any other column: its chart, tables and tests."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.group_findings import Groups, why_untested
from alme_tasks.report.analysis.group_findings import Pair as Pair
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.tally import Counts, Tally, counts_of, in_order, repeats_of
from alme_tasks.report.document import Cell, ChartRow, DotChart, Finding, Panel, Table
from alme_tasks.stats.clustered import equal_rates, rate_difference
from alme_tasks.stats.corrections import ALPHA, bonferroni, holm
from alme_tasks.stats.intervals import MANY_CLUSTERS, MIN_CLUSTERS
from alme_tasks.stats.unadjusted import ChiSquared, chi_squared

MAX_GROUPS = 40
FEWEST_ITEMS = MIN_CLUSTERS
"""A smaller group is neither tested nor printed."""
TOO_SMALL = f"There is nothing to compare: no two of its values have {FEWEST_ITEMS} items each."
TESTS_NOTE = (
    "Unadjusted is the paper's test, which treats every trial as independent and so finds "
    "differences that are not there. The findings rest on the clustered test, which leaves out "
    f"groups of under {MIN_CLUSTERS} clusters. If a group has under {MANY_CLUSTERS}, it goes pair "
    "by pair, and has no χ²."
)
PAIR_HEADER = ("From", "To", "Difference, points", "Cohen's h", "Unadjusted p", "Clustered p")
RATE_HEADER = ("n", "Clusters", "Wilson 95%", "Clustered 95%")
_NO_SPEAKERS = "Speakers are not all known, so the test cannot rule out that they explain it."


def rate_row(tally: Tally) -> list[str]:
    """A rate, and then the columns of `RATE_HEADER`."""
    rate = tally.rate
    counts = [f"{rate.n:,}", f"{rate.n_clusters:,}"]
    # Resampling too few clusters, or ones that all agree, would read as certainty.
    is_informative = rate.n_clusters >= MIN_CLUSTERS and rate.clustered.low < rate.clustered.high
    clustered = w.span(rate.clustered) if is_informative else w.UNDEFINED
    return [w.percent(rate.value), *counts, w.span(rate.wilson), clustered]


def _statistic_cell(test: ChiSquared) -> Cell:
    return Cell(w.number(test.statistic, ",.1f"), (f"df = {test.df}",) if test.df else ())


def pair_rows(pairs: Sequence[Pair]) -> list[list[Cell | str]]:
    """The columns of `PAIR_HEADER`, with Bonferroni's correction over these pairs."""
    unadjusted = bonferroni([chi_squared(*pair.counts.pooled).p for pair in pairs])
    clustered = bonferroni([pair.difference.p for pair in pairs])
    return [
        [
            *(pair.first, pair.second, w.change_cell(pair.difference)),
            w.effect_size(pair.difference),
            *(w.p_value(naive), w.p_cell(p)),
        ]
        for pair, naive, p in zip(pairs, unadjusted, clustered, strict=True)
    ]


def _groups(tally: Tally, column: str) -> dict[str, Tally]:
    groups = tally.by(column, MAX_GROUPS) | tally.unanswered(column)
    return {name: groups[name] for name in in_order(groups)}


def is_telling(groups: Iterable[Tally]) -> bool:
    """Whether a table of these groups would say anything. Rates of one or two stimuli do not."""
    return sum(map(_is_shown, groups)) > 1


def _is_shown(group: Tally) -> bool:
    """One whose every request failed is shown, so that the loss is seen."""
    return not 0 < group.n_items < FEWEST_ITEMS


def failures_link(label: str, column: str = "", value: str = "") -> dict[str, str] | None:
    """The filters that show a run's failures, or one group's. None if no filter finds the group."""
    groups = {"": {}, "language": {"language": value}, "flip_type": {"kind": value}}
    return {"model": label, **groups[column]} if column in groups else None


class Breakdown:
    """Several runs' tallies, each split by one column."""

    def __init__(self, tallies: Mapping[str, Tally], column: str, measure: str) -> None:
        self._measure, self._column, self._by = measure, column, w.column_name(column)
        self._title = f"{measure} by {self._by}"
        self._tallies = {
            label: each
            for label, each in tallies.items()
            if column in each.source and each[column].notna().any()
        }
        self._groups = {label: _groups(each, column) for label, each in self._tallies.items()}
        self._shown = in_order(
            name for each in self._groups.values() for name in each if _is_shown(each[name])
        )
        self._counts = {
            label: counts_of(list(groups.values()))
            for label, groups in self._groups.items()
            if len(groups) > 1
        }
        self._repeats = {label: repeats_of(self._groups[label].values()) for label in self._counts}
        self._tests = {
            label: equal_rates(*counts, self._repeats[label])
            for label, counts in self._counts.items()
        }
        self._p = dict(
            zip(self._tests, holm([test.p for test in self._tests.values()]), strict=True)
        )

    def __bool__(self) -> bool:
        """Whether any run has groups to compare."""
        return any(is_telling(groups.values()) for groups in self._groups.values())

    def chart(self, note: str = "", paper: str = "", more: Sequence[Panel] = ()) -> DotChart:
        panels = [
            Panel(label, [self._chart_row(label, name) for name in self._shown if name in groups])
            for label, groups in self._groups.items()
        ]
        own = [panel for panel in panels if panel.rows]
        return DotChart(self._title, [*own, *more], note=self._noted(note), paper=paper)

    def table(self, paper: str = "", *, folded: bool = False, note: str = "") -> Table:
        """A row a group and a column a run, as the papers lay it out."""
        rows: list[list[Cell | str]] = [
            [
                self._name(name),
                *(w.tally_cell(groups.get(name)) for groups in self._groups.values()),
            ]
            for name in self._shown
        ]
        rows.append(["All", *map(w.tally_cell, self._tallies.values())])
        header = [self._by.capitalize(), *self._groups]
        return Table(self._title, header, rows, self._noted(note), paper, folded=folded)

    def intervals(self) -> Table:
        rows = [
            [label, self._name(name), *rate_row(each)]
            for label, groups in self._groups.items()
            for name, each in groups.items()
            if name in self._shown
        ]
        header = ["Run", self._by.capitalize(), self._measure, *RATE_HEADER]
        return Table(f"{self._title}, with both intervals", header, rows, labels=2, folded=True)

    def tests(self, *, folded: bool = False) -> Table:
        rows: list[list[Cell | str]] = []
        for label, counts in self._counts.items():
            naive = chi_squared(*counts.pooled)
            clustered = [_statistic_cell(self._tests[label]), w.p_cell(self._p[label])]
            rows.append([label, _statistic_cell(naive), w.p_value(naive.p), *clustered])
        header = ["Run", "Unadjusted χ²", "Unadjusted p", "Clustered χ²", "Clustered p (Holm)"]
        return Table(
            f"Does {self._measure} depend on {self._by}?", header, rows, TESTS_NOTE, folded=folded
        )

    def pairs(self) -> Table:
        rows = [[label, *row] for label in self._counts for row in pair_rows(self._pairs(label))]
        note = f"Both p-values have Bonferroni's correction within a run. {TESTS_NOTE}"
        title = f"{self._title}, pair by pair"
        return Table(title, ["Run", *PAIR_HEADER], rows, note, labels=3, folded=True)

    def findings(
        self, *, only_differences: bool = False, cautions: Mapping[str, Sequence[str]] = {}
    ) -> list[Finding]:
        """A finding a run. `cautions` are more sentences for some of them, by label."""
        findings = []
        for label, p in self._p.items():
            if p < ALPHA or (self._tallies[label].totals.any() and not only_differences):
                more = cautions.get(label, ())
                text = " ".join([*self._verdict(label), *more])
                findings.append(Finding(f"{label}.", text, caution=bool(more)))
        return findings

    def tested(self, label: str) -> Groups | None:
        """A run's groups and their test. None if it has no groups to compare."""
        if label not in self._p:
            return None
        groups = {self._name(name): each for name, each in self._groups[label].items()}
        reasons = {
            name: why_untested(each.rate, is_answered=bool(each.n_items), measure=self._measure)
            for name, each in groups.items()
        }
        untested = {name: reason for name, reason in reasons.items() if reason}
        rates = {name: each.rate for name, each in groups.items()}
        pairs = [pair for pair in self._pairs(label) if not untested.keys() & pair[:2]]
        return Groups(self._measure, self._by, rates, untested, pairs, self._p[label])

    def _name(self, value: str) -> str:
        return w.group_name(self._column, value)

    def _chart_row(self, label: str, name: str) -> ChartRow:
        link = failures_link(label, self._column, name)
        return ChartRow(self._name(name), [w.mark(self._groups[label][name])], failures=link)

    def _noted(self, note: str) -> str:
        """With what the rows leave out."""
        values = [each[self._column] for each in self._tallies.values()]
        small = len({name for groups in self._groups.values() for name in groups} - {*self._shown})
        remarks = {
            note: note,
            f"Only a run's {MAX_GROUPS} largest groups are shown and tested.": any(
                each.nunique() > MAX_GROUPS for each in values
            ),
            f"Groups of under {FEWEST_ITEMS} items ({small:,}) are not shown.": small,
            f"Trials with no {self._by} are in no group.": any(
                each.isna().any() for each in values
            ),
        }
        return " ".join(remark for remark, applies in remarks.items() if applies)

    def _pairs(self, label: str) -> list[Pair]:
        names, (hits, totals) = list(map(self._name, self._groups[label])), self._counts[label]
        tables = {
            (names[first], names[second]): Counts(
                hits[:, [first, second]], totals[:, [first, second]]
            )
            for first, second in combinations(range(len(names)), 2)
        }
        return [
            Pair(*names, counts, rate_difference(*counts, self._repeats[label]))
            for names, counts in tables.items()
        ]

    def _verdict(self, label: str) -> Iterator[str]:
        p, uncorrected = self._p[label], self._tests[label].p
        if groups := self.tested(label):
            yield from groups.sentences()
        if p < ALPHA and self._tallies[label]["cluster"].str.startswith("stimulus:").any():
            yield _NO_SPEAKERS
        if chi_squared(*self._counts[label].pooled).p < ALPHA <= uncorrected:
            yield "The paper's test, which ignores clusters, would claim a difference."


def main_breakdown(run_set: RunSet, column: str) -> Breakdown:
    """Of the main runs' headline."""
    tallies = {run_set.label(run): run_set.tally(run) for run in run_set.main}
    return Breakdown(tallies, column, run_set.measure)
