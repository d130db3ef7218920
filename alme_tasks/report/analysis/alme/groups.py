"""TDR by language, by flip type and by a column of the user's."""

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.both_ways import both_ways_by
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.breakdowns import TOO_SMALL, Breakdown, main_breakdown
from alme_tasks.report.analysis.labels import measure_name, task_name
from alme_tasks.report.analysis.losses import loss_sentences
from alme_tasks.report.analysis.published import published_panels, published_tables
from alme_tasks.report.document import Block, Section

GROUP_SECTIONS = {"language": "Languages", "flip_type": "Flip types"}
_CONTROLS = "A lower TDR is to be read with the model's controls, under Right both ways."


def by_language(run_set: AlmeRunSet) -> Section | None:
    breakdown = main_breakdown(run_set, "language")
    if not breakdown:
        return None
    blocks: list[Block] = [
        breakdown.chart(_CONTROLS, "Figure 6", published_panels(run_set.kind, "table_10")),
        breakdown.table("Table 10"),
        *published_tables(run_set.kind, "table_10"),
        breakdown.intervals(),
    ]
    if not run_set.tests_languages:
        return Section("Languages", w.NO_LANGUAGE_TESTS, blocks)
    intro = (
        "Each language has its own speakers and sentences, so a difference can come from those "
        "as well as from the language. The lowest TDR need not be the best result: a model that "
        "contradicts any text gets a low one too."
    )
    losses = {run_set.label(run): loss_sentences(run) for run in run_set.main}
    blocks += [breakdown.tests(), breakdown.pairs()]
    return Section("Languages", intro, blocks, breakdown.findings(cautions=losses))


def by_flip_type(run_set: AlmeRunSet) -> Section | None:
    breakdown = main_breakdown(run_set, "flip_type")
    if not breakdown:
        return None
    blocks: list[Block] = [
        breakdown.chart(_CONTROLS),
        breakdown.table("Table 11"),
        *published_tables(run_set.kind, "table_11"),
        *both_ways_by(run_set, "flip_type"),
        *(breakdown.intervals(), breakdown.tests(), breakdown.pairs()),
    ]
    intro = "The flip type is the one element in which the transcript differs from the audio."
    if any(run.trials["slot"].notna().any() for run in run_set.main):
        intro += " A row that names none has its slot as its flip type."
    return Section("Flip types", intro, blocks, breakdown.findings())


def by_column(run_set: AlmeRunSet, column: str) -> Section:
    """For `--by`. With no conflict run, it is of each run's own measure."""
    name, breakdown = w.column_name(column), main_breakdown(run_set, column)
    blocks: list[Block] = []
    if breakdown:
        blocks += [breakdown.chart(_CONTROLS), *both_ways_by(run_set, column)]
        blocks += [breakdown.intervals(), breakdown.tests(), breakdown.pairs()]
    for role in dict.fromkeys(run.setup.role for run in run_set.runs if not run_set.main):
        runs = run_set.of(role)
        tallies = {f"{run_set.label(run)}, {task_name(run)}": run_set.tally(run) for run in runs}
        if own := Breakdown(tallies, column, measure_name(runs[0])):
            blocks.append(own.table())
    if not blocks:
        return Section(f"By {name}", TOO_SMALL, [])
    intro = (
        f"A difference can come from a group's speakers and sentences as well as from its {name}."
    )
    return Section(f"By {name}", intro, blocks, breakdown.findings())
