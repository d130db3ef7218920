"""Tokens, dollars and latency, as a table of the report."""

from collections.abc import Sequence
from dataclasses import replace

from alme_tasks.cost.table import spending_table
from alme_tasks.cost.totals import Spending
from alme_tasks.report.analysis.labels import name_of_model
from alme_tasks.report.document import Cell, Section, Table
from alme_tasks.report.reading.run import Run

_FROM_LOGS = "Latency and audio tokens are kept by `alme run` in its folder, and not in a log."


def with_costs(section: Section, spending: Sequence[Spending], runs: Sequence[Run]) -> Section:
    """The section, with the table after its first block."""
    if not spending:
        return section
    header, (*rows, total), notes = spending_table(spending)
    if any(each.n_replies and not each.sums.seconds for each in spending):
        notes = [*notes, _FROM_LOGS]
    named: list[Sequence[Cell | str]] = [
        [Cell(task, (each.account.log,)), name_of_model(model, runs), *cells]
        for each, (task, model, *cells) in zip(spending, rows, strict=True)
    ]
    titles = [name.capitalize() for name in header]
    table = Table("Cost and latency", titles, [*named, total], " ".join(notes), labels=2)
    return replace(section, blocks=[*section.blocks[:1], table, *section.blocks[1:]])
