"""ALME's part of a report."""

from collections.abc import Sequence
from dataclasses import replace

from alme_tasks.measurement.families import AGENT, ALME, TRANSCRIBE
from alme_tasks.report.analysis.alme import variations
from alme_tasks.report.analysis.alme.agents import agent_actions, agent_ranking
from alme_tasks.report.analysis.alme.both_ways import (
    both_ways,
    both_ways_chart,
    with_contrary_languages,
)
from alme_tasks.report.analysis.alme.cascade import cascade
from alme_tasks.report.analysis.alme.groups import (
    GROUP_SECTIONS,
    by_column,
    by_flip_type,
    by_language,
)
from alme_tasks.report.analysis.alme.hearing import hearing
from alme_tasks.report.analysis.alme.models import against_base
from alme_tasks.report.analysis.alme.overview import overview
from alme_tasks.report.analysis.alme.position import position
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.transcription.harm_and_help import harm_against_help
from alme_tasks.report.analysis.validity import validity
from alme_tasks.report.document import Block, Part, Section, Table


def _languages(run_set: AlmeRunSet) -> Section | None:
    section = by_language(run_set)
    return section and with_contrary_languages(run_set, section)


def _conditions(run_set: AlmeRunSet) -> Section:
    own = {TRANSCRIBE: harm_against_help, AGENT: agent_actions}
    return own.get(run_set.runs[0].setup.family, overview)(run_set)


def _prompts(run_set: AlmeRunSet) -> Section | None:
    """Agent files have no baseline to be set against. Their ranking leads the part."""
    return None if run_set.runs[0].setup.family == AGENT else variations.framings(run_set)


_SECTIONS = (
    *(both_ways, agent_ranking, _conditions, hearing, against_base),
    *(_languages, by_flip_type, position, cascade),
    *(_prompts, variations.rewordings, variations.channels),
    *(variations.speech, variations.noise, variations.trusting_text, validity),
)


def alme_part(run_set: AlmeRunSet, title: str, columns: Sequence[str] = ()) -> Part:
    """Every section that the runs allow, and one for each of `columns` that has none already."""
    sections = [section for build in _SECTIONS if (section := build(run_set))]
    titles = {section.title for section in sections}
    sections[1:1] = (
        by_column(run_set, each) for each in columns if GROUP_SECTIONS.get(each) not in titles
    )
    if run_set.runs[0].setup.family != ALME:
        sections = [*map(_without_the_paper, sections)]
    return Part(title, run_set.kind, sections, both_ways_chart(run_set))


def _without_the_paper(section: Section) -> Section:
    """Its figures are of two choices, so they are no yardstick for the other tasks."""
    blocks: list[Block] = []
    for block in section.blocks:
        if not isinstance(block, Table):
            own = [each for each in block.panels if not any(row.published for row in each.rows)]
            blocks.append(replace(block, panels=own, paper=""))
        elif not block.published:
            blocks.append(replace(block, paper=""))
    return replace(section, blocks=blocks)
