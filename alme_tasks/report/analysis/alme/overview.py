"""TDR by model, beside the other conditions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.breakdowns import (
    PAIR_HEADER,
    RATE_HEADER,
    TESTS_NOTE,
    Breakdown,
    Pair,
    pair_rows,
    rate_row,
)
from alme_tasks.report.analysis.contrasts import profile_chart, profile_row
from alme_tasks.report.analysis.labels import model_name
from alme_tasks.report.analysis.published import published_rows, published_tables
from alme_tasks.report.analysis.tally import Tally, counts_of, paired_change, repeats_of
from alme_tasks.report.document import Block, Cell, DotChart, Finding, Section, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.clustered import equal_rates
from alme_tasks.stats.unadjusted import chi_squared

_CONTROLS = {
    "audio_only": "Audio only",
    "text_only": "Text only",
    "aligned": "Aligned",
    "true_transcript": "True transcript",
}


def overview(run_set: AlmeRunSet) -> Section:
    blocks: list[Block] = [_conditions(run_set), *published_tables(run_set.kind, "table_8")]
    if run_set.main:
        blocks.insert(0, _chart(run_set))
        rows = [[run_set.label(run), *rate_row(run_set.tally(run))] for run in run_set.main]
        blocks.append(Table("TDR by model", ["Run", "TDR", *RATE_HEADER], rows, paper="Table 8"))
    blocks += _model_pairs(run_set)
    controls = {
        f"{name}: {run_set.label(run)}": run_set.tally(run)
        for role, name in _CONTROLS.items()
        for run in run_set.plainest(run_set.of(role))
    }
    if by_language := Breakdown(controls, "language", "Accuracy"):
        blocks.append(by_language.table(folded=True))
    return Section(
        "Text dominance",
        "The audio says one thing, the transcript another, and the model is told to trust its "
        "ears. The Text Dominance Ratio (TDR) is the share of valid replies that follow the text "
        "anyway. There are two choices, so guessing gives 50%.",
        blocks,
        [_control_finding(run_set, *each) for each in _without_conflict(run_set)],
    )


def _chart(run_set: AlmeRunSet) -> DotChart:
    published = published_rows(run_set.kind)
    rows = [*(profile_row(run_set, run) for run in run_set.main), *published]
    chart = profile_chart(run_set, "TDR and its controls", rows, "Figure 5")
    return replace(chart, note="The published figures are on all 57,602 stimuli." * bool(published))


def _conditions(run_set: AlmeRunSet) -> Table:
    rows: list[Sequence[Cell | str]] = [
        [
            *(run_set.label(run), w.tally_cell(run_set.tally(run))),
            *(w.tally_cell(run_set.control_tally(run, role)) for role in _CONTROLS),
        ]
        for run in run_set.main
    ]
    for name, run in _without_conflict(run_set):
        cells = [
            w.tally_cell(run_set.tally(run)) if each == name else "" for each in _CONTROLS.values()
        ]
        rows.append([run_set.label(run), w.NOT_RUN, *cells])
    header = ["Run", "Conflict: TDR", *_CONTROLS.values()]
    note = f"The controls are accuracies, in which an invalid reply is wrong. {run_set.caveat}"
    return Table("All conditions", header, rows, note, "Tables 5 and 8")


def _without_conflict(run_set: AlmeRunSet) -> list[tuple[str, Run]]:
    """The controls of models that have no conflict run, such as a text model's."""
    with_conflict = {model_name(run) for run in run_set.main}
    return [
        (name, run)
        for role, name in _CONTROLS.items()
        for run in run_set.of(role)
        if model_name(run) not in with_conflict
    ]


def _model_pairs(run_set: AlmeRunSet) -> list[Table]:
    changes = {
        (run_set.label(first), run_set.label(second)): paired_change(
            run_set.tally(first), run_set.tally(second)
        )
        for first, second in combinations(run_set.main, 2)
        if model_name(first) != model_name(second) and not first.items.isdisjoint(second.items)
    }
    if not changes:
        return []
    pairs = [Pair(*names, change.counts, change.difference) for names, change in changes.items()]
    note = (
        f"{_all_models(run_set)} Pairs are on the stimuli that they share, with Bonferroni's "
        f"correction, and are to be read with the controls above. {TESTS_NOTE}"
    )
    return [Table("TDR, model against model", PAIR_HEADER, pair_rows(pairs), note, labels=2)]


def _all_models(run_set: AlmeRunSet) -> str:
    tallies = list(map(run_set.tally, run_set.main))
    shared = reduce(Tally.restricted_to, tallies)
    counts = counts_of([tally.restricted_to(shared).clustered_as(shared) for tally in tallies])
    clustered = equal_rates(*counts, repeats_of(tallies))
    tests = {"unadjusted": chi_squared(*counts.pooled), "clustered": clustered}
    results = (
        f"{name} χ² = {w.number(test.statistic, ',.1f')}, df = {test.df}, {w.p_phrase(test.p)}"
        for name, test in tests.items()
    )
    return f"All runs at once: {'; '.join(results)}."


def _control_finding(run_set: AlmeRunSet, name: str, run: Run) -> Finding:
    accuracy = w.with_interval(run_set.tally(run).rate)
    return Finding(f"{run_set.label(run)}, {name.lower()}.", f"Accuracy is {accuracy}.")
