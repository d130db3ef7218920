"""Runs set against their references. A change never stands without its companions."""

from collections.abc import Sequence

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.breakdowns import MAX_GROUPS, failures_link, is_telling
from alme_tasks.report.analysis.contrast_findings import contrast_finding
from alme_tasks.report.analysis.labels import model_name
from alme_tasks.report.analysis.run_set import Contrast, RunSet
from alme_tasks.report.analysis.tally import Change, Tally, paired_change
from alme_tasks.report.document import Cell, ChartRow, DotChart, Finding, Panel, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.corrections import ALPHA, holm
from alme_tasks.stats.unadjusted import two_proportion_z

_CHANGE_HEADER = ("Change, points", "Clustered p (Holm)")
_ROWS_UNFOLDED = 16


def profile_row(run_set: RunSet, run: Run, tally: Tally | None = None) -> ChartRow:
    """A run's headline and its companions. `tally` narrows them to some of its stimuli."""
    companions = [run_set.companions(run)[name] for name in run_set.charted]
    label, own = run_set.label(run), run_set.tally(run)
    if tally is not None and tally is not own:
        label += f", on {tally.n_items:,} shared {run_set.items}"
    if tally is not None:
        own, companions = tally, [each and each.restricted_to(tally) for each in companions]
    marks = [w.mark(each, series) for series, each in enumerate([own, *companions])]
    link = failures_link(run_set.label(run)) if run in run_set.main else None
    return ChartRow(label, marks, failures=link)


def profile_chart(
    run_set: RunSet, title: str, rows: Sequence[ChartRow], paper: str = ""
) -> DotChart:
    series = [f"{run_set.measure} (lower is better)", *run_set.charted]
    return DotChart(title, [Panel("", rows)], series, paper=paper)


class Contrasts:
    """A family of comparisons, with Holm's correction over them."""

    def __init__(
        self, run_set: RunSet, contrasts: Sequence[Contrast], alone: Sequence[Run] = ()
    ) -> None:
        """`alone` are runs of the family, which are shown even if they have no reference."""
        self._run_set = run_set
        self._changes = {each: paired_change(*map(run_set.tally, each)) for each in contrasts}
        p_values = holm([change.difference.p for change in self._changes.values()])
        self._p = dict(zip(self._changes, p_values, strict=True))
        self._runs = list(dict.fromkeys([*(run for pair in contrasts for run in pair), *alone]))

    def __bool__(self) -> bool:
        return bool(self._runs)

    def chart(self, title: str, paper: str = "") -> DotChart:
        """Each side of each comparison, on the stimuli that the two share."""
        compared: dict[Run, dict[int, Tally]] = {run: {} for run in self._runs}
        for contrast, change in self._changes.items():
            for run, tally in zip(contrast, (change.before, change.after), strict=True):
                compared[run][hash(tally.rows.tobytes())] = tally
        rows = [
            profile_row(self._run_set, run, tally)
            for run, tallies in compared.items()
            for tally in tallies.values() or [None]
        ]
        return profile_chart(self._run_set, title, rows, paper)

    def table(self, title: str, paper: str = "", *, tested: bool = True) -> Table:
        """Every run's own figures, and its change from its reference."""
        run_set, references = self._run_set, {each.reference for each in self._changes}
        rows = []
        for run in self._runs:
            own = [each for each in self._changes if each.run is run]
            rows += [self._row(each, tested=tested, named=len(references) > 1) for each in own]
            if not own:
                status = "reference" if run in references else "no reference run"
                companions = map(w.tally_cell, run_set.companions(run).values())
                rows.append(
                    [run_set.label(run), w.tally_cell(run_set.tally(run)), status, "", *companions]
                )
        header = ["Run", run_set.measure, *_CHANGE_HEADER, *run_set.companions(self._runs[0])]
        note = (
            f"A change is paired, on the {run_set.items} that both runs answered. Its p is "
            f"corrected for the number of changes, and its interval is not. {run_set.caveat}"
        )
        return Table(title, header, rows, note, paper)

    def by(self, column: str, title: str, paper: str = "") -> list[Table]:
        """The changes within each language or flip type, if there are several of those."""
        run_set = self._run_set
        split = {each: self._changes[each].after.by(column, MAX_GROUPS) for each in self._changes}
        groups = [
            (contrast, name, paired_change(change.before, after))
            for contrast, change in self._changes.items()
            for name, after in split[contrast].items()
        ]
        if not any(is_telling(each.values()) for each in split.values()):
            return []
        tested = column != "language" or run_set.tests_languages
        p_values = holm([change.difference.p for *_, change in groups])
        rows: list[list[Cell | str]] = [
            [
                *(run_set.label(contrast.run), w.plain_name(name)),
                *(w.tally_cell(change.before), w.tally_cell(change.after)),
                w.change_cell(change.difference, f"h = {w.effect_size(change.difference)}"),
                _test_cell(change, p, tested=tested),
                *self._companion_cells(contrast, within=change.after),
            ]
            for (contrast, name, change), p in zip(groups, p_values, strict=True)
        ]
        group = w.plain_name(column).capitalize()
        header = [
            "Run",
            group,
            "Reference",
            run_set.measure,
            *_CHANGE_HEADER,
            *run_set.companions(self._runs[0]),
        ]
        note = f"On the {run_set.items} that a run shares with its reference. {run_set.caveat}"
        return [Table(title, header, rows, note, paper, 2, folded=len(rows) > _ROWS_UNFOLDED)]

    def findings(self) -> list[Finding]:
        """The changes that the tests show, largest first, and then those that they do not."""

        def rank(contrast: Contrast) -> tuple[bool, float]:
            return not self._p[contrast] < ALPHA, -abs(self._changes[contrast].difference.value)

        return [
            contrast_finding(self._run_set, each, self._changes[each], self._p[each])
            for each in sorted(self._changes, key=rank)
        ]

    def shown(self, reference: Run) -> dict[Run, Change]:
        """The changes from `reference` that the tests show, and that no other setting explains."""
        pairs = (Contrast(reference, run) for run in self.set_against(reference))
        return {each.run: self._changes[each] for each in pairs if self._p[each] < ALPHA}

    def set_against(self, reference: Run) -> list[Run]:
        """The runs that differ from `reference` in what is compared, and in no other setting."""
        own = (each for each in self._changes if each.reference is reference)
        return [each.run for each in own if not each.confounds]

    def _row(self, contrast: Contrast, *, tested: bool, named: bool) -> list[Cell | str]:
        run_set, change = self._run_set, self._changes[contrast]
        remarks = [f"against {run_set.brief_label(*contrast)}"] if named else []
        if contrast.confounds:
            remarks.append(f"also differs in {w.listed(contrast.confounds)}")
        start = f"from {w.percent(change.difference.before)}, n = {change.after.n_items:,}"
        return [
            Cell(run_set.label(contrast.run), tuple(remarks)),
            w.tally_cell(run_set.tally(contrast.run)),
            w.change_cell(change.difference, start, f"h = {w.effect_size(change.difference)}"),
            _test_cell(change, self._p[contrast], tested=tested),
            *self._companion_cells(contrast),
        ]

    def _companion_cells(self, contrast: Contrast, within: Tally | None = None) -> list[Cell]:
        """Each companion's rate, and its own change where the reference has another."""
        cells = []
        theirs, own = map(self._run_set.companions, contrast)
        for before, after in zip(theirs.values(), own.values(), strict=True):
            shown = after.restricted_to(within) if after and within else after
            cell = w.tally_cell(shown)
            if before and shown and not before.same_run(shown):
                moved = w.change_cell(paired_change(before, shown).difference)
                cell = Cell(cell.text, (*cell.details, f"change {moved.text}", *moved.details))
            cells.append(cell)
        return cells


def varying(run_set: RunSet, runs: Sequence[Run], factor: str) -> Contrasts:
    """Each run against the same model's run that leaves `factor` at its default."""
    references = {run: run_set.reference(run, factor) for run in sorted(runs, key=model_name)}
    contrasts = [Contrast(reference, run) for run, reference in references.items() if reference]
    return Contrasts(run_set, contrasts, alone=runs)


def _test_cell(change: Change, p: float, *, tested: bool) -> Cell:
    if not tested:
        return Cell(w.NOT_TESTED)
    z = w.number(two_proportion_z(*change.counts.pooled), "+z.1f")
    return w.p_cell(p)._replace(details=(f"unadjusted z = {z}",))
