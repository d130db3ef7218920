"""Right both ways, overall and by language. It leads the report."""

import math
from collections.abc import Mapping
from dataclasses import replace

from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.headline import headline_finding
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS, AlmeRunSet
from alme_tasks.report.analysis.breakdowns import MAX_GROUPS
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
    by_language = [
        [label, name, *_cells(each)]
        for label, listening in models.items()
        for name, each in _languages(listening).items()
    ]
    if by_language:
        header, title = ["Run", "Language", *_HEADER], f"{BOTH_WAYS} by language"
        blocks.append(Table(title, header, by_language, labels=2, folded=len(models) > 2))
    findings = [headline_finding(label, each) for label, each in models.items()]
    return Section(BOTH_WAYS, _INTRO, blocks, findings)


def both_ways_chart(run_set: AlmeRunSet) -> DotChart | None:
    """A panel for each model that has the control."""
    panels = [
        Panel(label, [_row(*each) for each in ({_ALL: listening} | _languages(listening)).items()])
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


def _languages(listening: Listening) -> dict[str, Listening]:
    languages = listening.languages if 1 < len(listening.languages) <= MAX_GROUPS else {}
    return {w.plain_name(name): each for name, each in languages.items()}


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


def _row(name: str, listening: Listening) -> ChartRow:
    chance = Mark(listening.chance.value, math.nan, math.nan, series=1)
    return ChartRow(name, [w.mark(listening.both_ways), chance, w.mark(listening.trials, 2)])
