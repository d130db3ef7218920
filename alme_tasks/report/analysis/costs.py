"""Tokens, dollars and latency: in all as a table, and for one model as a fact."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from alme_tasks.cost.ledger import folder_and_name
from alme_tasks.cost.table import as_dollars, spending_table
from alme_tasks.cost.totals import Cost
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.coverage import COVERAGE
from alme_tasks.report.analysis.labels import name_of_model
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.document import Cell, Fact, Section, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.report.reading.spending import read_spending

_FROM_LOGS = "Latency and audio tokens are kept by `alme run` in its folder, and not in a log."


class Costs:
    def __init__(self, runs: Sequence[Run]) -> None:
        self._runs = runs
        self._by_folder = read_spending(runs)

    def added_to(self, section: Section) -> Section:
        """The section, with the table after its first block."""
        spending = [each for own in self._by_folder.values() for each in own]
        if not spending:
            return section
        header, (*rows, total), notes = spending_table(spending)
        if any(each.n_replies and not each.sums.seconds for each in spending):
            notes = [*notes, _FROM_LOGS]
        for model in {each.account.model for each in spending}:
            shown = f"known for {name_of_model(model, self._runs)}:"  # --price keeps the real name
            notes = [note.replace(f"known for {model}:", shown) for note in notes]
        named: list[Sequence[Cell | str]] = [
            [Cell(task, (each.account.log,)), name_of_model(model, self._runs), *cells]
            for each, (task, model, *cells) in zip(spending, rows, strict=True)
        ]
        titles = [name.capitalize() for name in header]
        table = Table("Cost and latency", titles, [*named, total], " ".join(notes), labels=2)
        return replace(section, blocks=[*section.blocks[:1], table, *section.blocks[1:]])

    def fact(self, model: str, tallies: Iterable[Tally | None]) -> Fact:
        """What the runs behind these tallies cost. The latency is the model's, and no grader's."""
        frames = [each.source if each.planned is None else each.planned for each in tallies if each]
        logs = {folder_and_name(log) for frame in frames for log in frame["log"].unique()}
        spending = [
            each
            for folder, own in self._by_folder.items()
            for each in own
            if (folder, each.account.log) in logs
        ]
        if not spending:
            return Fact("Spent", "Not recorded", "These files hold no counts of tokens.")
        cost = Cost.of(spending)
        own = Cost.of([each for each in spending if each.account.model == model])
        tokens = "no counts of tokens"
        if cost.input_tokens is not None and cost.output_tokens is not None:
            tokens = f"{cost.input_tokens:,} tokens in, {cost.output_tokens:,} out"
        latency = "Latency was not recorded."
        if own.latency_median is not None:
            latency = f"Median reply {own.latency_median:.2f} s."
        dollars = f"{cost.accuracy} {as_dollars(cost.dollars)}".removeprefix("exact ")
        figure = "No price known" if cost.dollars is None else dollars
        requests = f"{w.counted(cost.requests, 'request')} in {w.counted(len(frames), 'run')}"
        return Fact("Spent", figure, f"{requests}: {tokens}. {latency}", COVERAGE)
