"""The cascade, in which a recogniser listens and the model only reads."""

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.gap import (
    TWO_TEXTS,
    arbitration_gap,
    audio_against_asr,
    cascade_name,
)
from alme_tasks.report.analysis.alme.position import EFFECT_HEADER, OrderEffect
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.breakdowns import RATE_HEADER, rate_row
from alme_tasks.report.analysis.labels import measure_name
from alme_tasks.report.analysis.published import published_tables
from alme_tasks.report.analysis.tally import in_order
from alme_tasks.report.document import Block, Cell, Finding, Section, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.stats.corrections import holm
from alme_tasks.stats.intervals import wilson
from alme_tasks.stats.ratio import ratio


def cascade(run_set: AlmeRunSet) -> Section | None:
    runs = [run for role in ("cascade_a", *TWO_TEXTS) for run in run_set.of(role)]
    if not runs:
        return None
    gap, findings = arbitration_gap(run_set)
    against_asr, more = audio_against_asr(run_set)
    rates = [
        [cascade_name(run_set, run), measure_name(run), *rate_row(run_set.tally(run))]
        for run in runs
    ]
    variants = Table(
        "The cascade", ["Run", "Measure", "Rate", *RATE_HEADER], rates, paper="Table 6", labels=2
    )
    tables = {
        "table_6": [*gap, variants, *_order(run_set)],
        "table_4": _key_elements(run_set),
        "table_7": against_asr,
    }
    blocks: list[Block] = [
        table
        for name, own in tables.items()
        if own
        for table in (*own, *published_tables(run_set.kind, name))
    ]
    alone = [
        Finding(
            f"{cascade_name(run_set, run)}.",
            f"{measure_name(run)} is {w.with_interval(run_set.tally(run).rate)}.",
        )
        for run in runs
    ]
    return Section(
        "The arbitration gap",
        "In the cascade a model only reads. A has the recogniser's transcript. B and C have the "
        "wrong transcript against a verified one: the recogniser's, or the true text. The gap "
        "is how much more often the wrong transcript wins against audio than against text.",
        blocks,
        findings + more or alone,
    )


def _order(run_set: AlmeRunSet) -> list[Table]:
    runs = run_set.of(*TWO_TEXTS)
    effects = [OrderEffect.of(run_set.tally(run), "verified_first") for run in runs]
    p_values = holm([each.difference.p for each in effects])
    rows: list[list[Cell | str]] = [
        [cascade_name(run_set, run), *effect.cells(p)]
        for run, effect, p in zip(runs, effects, p_values, strict=True)
    ]
    header = ["Run", "TDR, wrong text first", "TDR, verified text first", *EFFECT_HEADER]
    return [Table("The cascade's order effect", header, rows, paper="Section 4.1")] if rows else []


def _key_elements(run_set: AlmeRunSet) -> list[Table]:
    """A column for each set of transcripts. A log of A has its trials, and one of B only counts."""
    runs = {
        run.setup.asr_hash: run for role in ("cascade_b", "cascade_a") for run in run_set.of(role)
    }.values()
    columns = [_heard(run_set, run) if run.setup.variant == "a" else _counted(run) for run in runs]
    names = in_order(name for cells in columns for name in cells if name != "All")
    rows = [
        [w.plain_name(name), *(cells.get(name, w.NOT_RUN) for cells in columns)]
        for name in (*names, "All")
    ]
    header = ["Language", *(f"{run.setup.asr} ({cascade_name(run_set, run)})" for run in runs)]
    note = (
        "Whether the recogniser got the element that the conflict turns on. Cascade B keeps only "
        "those stimuli, so from its log alone the intervals are Wilson's, without clusters."
    )
    return [Table("Key-element accuracy", header, rows, note, "Table 4")] if columns else []


def _heard(run_set: AlmeRunSet, run: Run) -> dict[str, Cell]:
    heard = run_set.tally(run).counting(run_set.tally(run)["key_element_heard"])
    return {
        name: w.tally_cell(each) for name, each in (heard.by("language") | {"All": heard}).items()
    }


def _counted(run: Run) -> dict[str, Cell]:
    counts = {name: (each["heard"], each["total"]) for name, each in run.key_element.items()}
    counts["All"] = sum(hits for hits, _ in counts.values()), sum(n for _, n in counts.values())
    shares = {name: (ratio(hits, n), n) for name, (hits, n) in counts.items()}
    return {
        name: Cell(w.percent(share), (w.span(wilson(share, n)), f"n = {n:,}"))
        for name, (share, n) in shares.items()
    }
