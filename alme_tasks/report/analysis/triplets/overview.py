"""Contrastive Instability and its companions, by run and within each."""

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.breakdowns import (
    RATE_HEADER,
    TOO_SMALL,
    Breakdown,
    main_breakdown,
    rate_row,
)
from alme_tasks.report.analysis.published import published_tables
from alme_tasks.report.analysis.triplets.run_set import (
    ACCURACY,
    LEFT_OUT,
    TripletRunSet,
    statement_rates,
)
from alme_tasks.report.document import Block, Cell, Finding, Section, Table
from alme_tasks.report.reading.run import Run

TITLE = "Contrastive Instability"
_GROUPS = "Voices, countries and categories"
GROUP_SECTIONS = dict.fromkeys(("voice_name", "country", "category"), _GROUPS)
_RELEASES = ("m2cqa-s", "aynvqa")
_RATES = (
    "Q+ is accuracy on true statements, Q− on false ones, and F1 their harmonic mean. CFHR is the "
    "share not fully correct among triplets whose true statement was accepted."
)


def overview(run_set: TripletRunSet) -> Section:
    cells = {run: _cells(run_set, run) for run in run_set.main}
    rows: list[list[Cell | str]] = [
        [run_set.label(run), *each.values()] for run, each in cells.items()
    ]
    header, note = ["Run", *cells[run_set.main[0]]], f"{_RATES} {run_set.caveat}"
    intervals = [[run_set.label(run), *rate_row(run_set.tally(run))] for run in run_set.main]
    releases = [name for name in _RELEASES if run_set.runs[0].setup.dataset.startswith(name)]
    return Section(
        TITLE,
        "A triplet is an image with one true and two false statements, each judged on its own. "
        "Contrastive Instability (CI) is the share of triplets that are not fully correct, among "
        "those with any correct statement.",
        [
            Table("CI by model, language and modality", header, rows, note, "Table 2"),
            *(table for name in releases for table in published_tables(run_set.kind, name)),
            Table("CI, with both intervals", ["Run", "CI", *RATE_HEADER], intervals, folded=True),
        ],
        [_finding(run_set, run) for run in run_set.main],
    )


def by_group(run_set: TripletRunSet) -> Section | None:
    parts = [_by(run_set, column, only_differences=True) for column in GROUP_SECTIONS]
    blocks = [block for each, _ in parts for block in each]
    findings = [finding for _, each in parts for finding in each]
    intro = "CI within each run, by who speaks and by what the image shows."
    return Section(_GROUPS, intro, blocks, findings) if blocks else None


def by_column(run_set: TripletRunSet, column: str) -> Section:
    """For `--by`."""
    name, (blocks, findings) = w.column_name(column), _by(run_set, column, only_differences=False)
    intro = f"CI within each run, by {name}." if blocks else TOO_SMALL
    return Section(f"By {name}", intro, blocks, findings)


def _by(
    run_set: TripletRunSet, column: str, *, only_differences: bool
) -> tuple[list[Block], list[Finding]]:
    breakdown = main_breakdown(run_set, column)
    if not breakdown:
        return [], []
    blocks: list[Block] = [breakdown.table(note=run_set.caveat)]
    for name in (ACCURACY, LEFT_OUT):
        beside = {run_set.label(run): run_set.companions(run)[name] for run in run_set.main}
        blocks.append(Breakdown(beside, column, name).table(folded=True))
    blocks.append(breakdown.tests(folded=True))
    return blocks, breakdown.findings(only_differences=only_differences)


def _cells(run_set: TripletRunSet, run: Run) -> dict[str, Cell]:
    tally = run_set.tally(run)
    companions = {name: each.rate for name, each in run_set.companions(run).items()}
    rates = {"CI": tally.rate, **companions, **statement_rates(tally)}
    return {name: w.rate_cell(rate) for name, rate in rates.items()}


def _finding(run_set: TripletRunSet, run: Run) -> Finding:
    companions = run_set.companions(run)
    accuracy = w.with_interval(companions[ACCURACY].rate)
    left_out = w.counted(int(companions[LEFT_OUT].hits.sum()), "triplet")
    return Finding(
        f"{run_set.label(run)}.",
        f"CI is {w.with_interval(run_set.tally(run).rate)}, leaving out {left_out} with no correct "
        f"statement. Of all triplets, {accuracy} are fully correct.",
    )
