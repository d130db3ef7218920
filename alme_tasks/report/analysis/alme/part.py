"""ALME's part of a report."""

from dataclasses import replace

from alme_tasks.report.analysis.alme import variations
from alme_tasks.report.analysis.alme.cascade import cascade
from alme_tasks.report.analysis.alme.groups import by_flip_type, by_language
from alme_tasks.report.analysis.alme.hearing import hearing
from alme_tasks.report.analysis.alme.models import against_base
from alme_tasks.report.analysis.alme.overview import overview
from alme_tasks.report.analysis.alme.position import position
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.contrasts import profile_chart, profile_row
from alme_tasks.report.analysis.published import published_rows
from alme_tasks.report.analysis.validity import validity
from alme_tasks.report.document import Part

_SECTIONS = (
    *(overview, hearing, against_base, by_language, by_flip_type, position, cascade),
    *(variations.framings, variations.rewordings, variations.channels),
    *(variations.speech, variations.noise, variations.trusting_text, validity),
)


def alme_part(run_set: AlmeRunSet, title: str) -> Part:
    """Every section that the runs allow."""
    published = published_rows(run_set.kind)
    rows = [*(profile_row(run_set, run) for run in run_set.main), *published]
    lead = profile_chart(run_set, "TDR and its controls", rows, "Figure 5")
    if published:
        lead = replace(lead, note="The published figures are on all 57,602 stimuli.")
    sections = [section for build in _SECTIONS if (section := build(run_set))]
    return Part(title, run_set.kind, sections, lead if run_set.main else None)
