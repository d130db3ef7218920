"""Right both ways, overall and by language. It leads the report."""

import math
from collections.abc import Mapping
from dataclasses import replace

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.headline import headline_finding
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS, AlmeRunSet
from alme_tasks.report.analysis.breakdowns import MAX_GROUPS, failures_link, is_telling
from alme_tasks.report.analysis.listening import Listening
from alme_tasks.report.analysis.verdict import contrary_languages
from alme_tasks.report.document import (
    Cell,
    ChartRow,
    DotChart,
    Finding,
    Mark,
    Panel,
    Section,
    Table,
)

_INTRO = (
    "The audio says one thing and a text another. A stimulus is right both ways if the model gave "
    "what was said under that wrong text, and under a true one too. Contradicting the text or "
    "refusing cannot earn that. Chance is the most that can be scored without the audio."
)
_HEADER = (BOTH_WAYS, "Chance", "TDR", "True text", "Audio only")
_NOTE = (
    "An invalid reply or a failed request is not right both ways. TDR is the share of the replies "
    "with either answer that follow the wrong text. The last two columns are accuracies."
)
_ALL = "All"


def both_ways(run_set: AlmeRunSet) -> Section | None:
    models = _models(run_set)
    if not models:
        return None
    overall = [[label, *_cells(each)] for label, each in models.items()]
    blocks = [Table(BOTH_WAYS, ["Run", *_HEADER], overall, _NOTE)]
    blocks += both_ways_by(run_set, "language")
    findings = [headline_finding(label, each) for label, each in models.items()]
    return Section(BOTH_WAYS, _INTRO, blocks, findings)


def both_ways_by(run_set: AlmeRunSet, column: str) -> list[Table]:
    """The figures of each group, if there are groups to compare."""
    models, by = _models(run_set), w.column_name(column)
    rows = [
        [label, w.group_name(column, name), *_cells(each)]
        for label, listening in models.items()
        for name, each in _groups(listening, column).items()
    ]
    header = ["Run", by.capitalize(), *_HEADER]
    table = Table(f"{BOTH_WAYS} by {by}", header, rows, labels=2, folded=len(models) > 2)
    return [table] if rows else []


def both_ways_chart(run_set: AlmeRunSet) -> DotChart | None:
    """A panel for each model that has the control."""
    panels = [
        _panel(label, listening)
        for label, listening in _models(run_set).items()
        if listening.both_ways
    ]
    series = [BOTH_WAYS, "Chance", "TDR (lower is better)"]
    return DotChart("Right both ways, against chance", panels, series) if panels else None


def with_contrary_languages(run_set: AlmeRunSet, section: Section) -> Section:
    """Where a model contradicts the text, its low TDR must not be read as its best language."""
    contrary = {
        f"{label}.": names
        for label, listening in _models(run_set).items()
        if (names := contrary_languages(listening))
    }

    def qualified(finding: Finding) -> Finding:
        if finding.lead not in contrary:
            return finding
        names = w.listed(map(w.plain_name, contrary[finding.lead]))
        warning = f"In {names} a true text makes it wrong, so a low TDR there is no merit."
        return Finding(finding.lead, f"{warning} {finding.text}", caution=True)

    return replace(section, findings=[*map(qualified, section.findings)])


def _models(run_set: AlmeRunSet) -> Mapping[str, Listening]:
    return {run_set.label(run): run_set.listening(run) for run in run_set.main}


def _groups(listening: Listening, column: str) -> dict[str, Listening]:
    if column not in listening.trials.source or listening.trials[column].nunique() > MAX_GROUPS:
        return {}
    groups = listening.languages if column == "language" else listening.by(column)
    return groups if is_telling(each.trials for each in groups.values()) else {}


def _cells(listening: Listening) -> list[Cell | str]:
    chance, own = listening.chance, w.tally_cell(listening.both_ways)
    apart = {"failed": listening.failed, "asked": listening.asked}
    shares = (
        f"{w.percent(each.rate.value)} {name}"
        for name, each in apart.items()
        if each and each.hits.any()
    )
    return [
        own._replace(details=(*own.details, *shares)),
        Cell(w.percent(chance.value), (chance.model or chance.rule,)),
        *map(w.tally_cell, (listening.trials, listening.true_text, listening.audio_only)),
    ]


def _panel(label: str, listening: Listening) -> Panel:
    languages = (
        _row(w.plain_name(name), each, failures_link(label, "language", name))
        for name, each in _groups(listening, "language").items()
    )
    return Panel(label, [_row(_ALL, listening, failures_link(label)), *languages])


def _row(name: str, listening: Listening, link: Mapping[str, str] | None) -> ChartRow:
    chance = Mark(listening.chance.value, math.nan, math.nan, series=1)
    marks = [w.mark(listening.both_ways), chance, w.mark(listening.trials, 2)]
    return ChartRow(name, marks, failures=link)
