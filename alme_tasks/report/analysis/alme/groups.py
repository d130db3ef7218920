"""TDR by language and by flip type."""

from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.breakdowns import Breakdown
from alme_tasks.report.analysis.losses import loss_sentences
from alme_tasks.report.analysis.published import published_panels, published_tables
from alme_tasks.report.analysis.wording import NO_LANGUAGE_TESTS
from alme_tasks.report.document import Block, Section

_CONTROLS = "A lower TDR is to be read with the model's controls, under Right both ways."


def by_language(run_set: AlmeRunSet) -> Section | None:
    breakdown = _breakdown(run_set, "language")
    if not breakdown:
        return None
    blocks: list[Block] = [
        breakdown.chart(_CONTROLS, "Figure 6", published_panels(run_set.kind, "table_10")),
        breakdown.table("Table 10"),
        *published_tables(run_set.kind, "table_10"),
        breakdown.intervals(),
    ]
    if not run_set.tests_languages:
        return Section("Languages", NO_LANGUAGE_TESTS, blocks)
    intro = (
        "Each language has its own speakers and sentences, so a difference can come from those "
        "as well as from the language. The lowest TDR need not be the best result: a model that "
        "contradicts any text gets a low one too."
    )
    losses = {run_set.label(run): loss_sentences(run) for run in run_set.main}
    blocks += [breakdown.tests(), breakdown.pairs()]
    return Section("Languages", intro, blocks, breakdown.findings(cautions=losses))


def by_flip_type(run_set: AlmeRunSet) -> Section | None:
    breakdown = _breakdown(run_set, "flip_type")
    if not breakdown:
        return None
    blocks: list[Block] = [
        breakdown.chart(_CONTROLS),
        breakdown.table("Table 11"),
        *published_tables(run_set.kind, "table_11"),
        *(breakdown.intervals(), breakdown.tests(), breakdown.pairs()),
    ]
    intro = "The flip type is the one element in which the transcript differs from the audio."
    return Section("Flip types", intro, blocks, breakdown.findings())


def _breakdown(run_set: AlmeRunSet, column: str) -> Breakdown:
    return Breakdown(
        {run_set.label(run): run_set.tally(run) for run in run_set.main}, column, "TDR"
    )
