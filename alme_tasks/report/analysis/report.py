"""Runs are sorted into sets, one for each dataset and task family, and those become a report."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from alme_tasks.common.errors import InputError
from alme_tasks.measurement.families import FAMILIES, TRIPLETS, Family
from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.measurement.setup import Aspect
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.answers import alme_answers
from alme_tasks.report.analysis.alme.part import alme_part
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.columns import check_columns, columns_in
from alme_tasks.report.analysis.costs import Costs
from alme_tasks.report.analysis.coverage import Coverage
from alme_tasks.report.analysis.labels import model_name, short
from alme_tasks.report.analysis.notices import notices
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.triplets.answers import triplet_answers
from alme_tasks.report.analysis.triplets.part import triplets_part
from alme_tasks.report.analysis.triplets.run_set import TripletRunSet
from alme_tasks.report.document import Document, Part, Section, Table
from alme_tasks.report.reading.run import Run
from alme_tasks.report.reading.trials import Found


class Analysis(NamedTuple):
    document: Document
    run_sets: list[RunSet]
    """In the order of the document's parts."""


def analyse(found: Found, base: str | None = None, by: Sequence[str] = ()) -> Analysis:
    """Everything that the runs allow.

    Args:
        found: The runs.
        base: The model that the others are set against.
        by: Columns of the stimuli by which to break the results down.
    """
    _check_base(found.runs, base)
    unused = {run: reason for run in found.runs if (reason := _why_unused(run, found.runs))}
    run_sets = _run_sets([run for run in found.runs if run not in unused], base)
    check_columns([run for each in run_sets for run in each.runs], by)
    coverage = Coverage(found.runs, run_sets, unused)
    counts = (
        w.counted(len({model_name(run) for run in found.runs}), "model"),
        w.counted(len(found.runs), "run"),
        w.counted(sum(len(run.trials) for run in found.runs), "trial"),
    )
    summary = f"{w.listed(counts)}. The last run began on {found.runs[-1].created:%Y-%m-%d}."
    costs = Costs(found.runs)
    parts = [_part(run_set, run_sets, by, costs) for run_set in run_sets]
    section = costs.added_to(coverage.section())
    noticed = notices(coverage, [part.title for part in parts], found.corrupt)
    return Analysis(Document(summary, parts, section, noticed), run_sets)


def _check_base(runs: Sequence[Run], base: str | None) -> None:
    names = {name for run in runs for name in run.aliases}
    if base is not None and base not in names:
        raise InputError(
            f"--base {base} is in none of the logs. Use one of: {', '.join(sorted(names))}."
        )


def _why_unused(run: Run, runs: Sequence[Run]) -> str | None:
    if not run.items:
        return "no trial was answered"
    if (run.answered["outcome"] == Outcome.BLIND).any():
        return "the set has no labels"
    fuller = [other for other in runs if _repeats(other, run)]
    return f"run {fuller[-1].id} repeats it, later or on more stimuli" if fuller else None


def _repeats(other: Run, run: Run) -> bool:
    """Whether `other` measured all that `run` did, such as a full run after a trial of twenty."""
    if run.setup.dataset_kind == "imported":  # whose files do not say what the audio was
        return False
    if other.setup.differences(run.setup, ~(Aspect.SELECTION | Aspect.NOTE)):
        return False
    if (other.setup.arm, other.model_versions) != (run.setup.arm, run.model_versions):
        return False
    if not (run.items <= other.items and set(run.languages) <= set(other.languages)):
        return False
    if run.items < other.items:
        return True
    later, earlier = ((len(each.answered), each.order) for each in (other, run))
    return not other.setup.differences(run.setup, Aspect.SELECTION) and later > earlier


def _run_sets(runs: Sequence[Run], base: str | None) -> list[RunSet]:
    groups: defaultdict[tuple[Family, str, object], list[Run]] = defaultdict(list)
    for run in sorted(runs, key=lambda run: (FAMILIES.index(run.setup.family), run.place)):
        setup = run.setup
        groups[setup.family, setup.dataset_kind, getattr(setup, setup.family.items_hash)].append(
            run
        )
    return [
        (TripletRunSet if family is TRIPLETS else AlmeRunSet)(members, base)
        for (family, *_), members in groups.items()
    ]


def _part(run_set: RunSet, run_sets: Sequence[RunSet], by: Sequence[str], costs: Costs) -> Part:
    known = columns_in(run_set.runs) if by else {}
    columns = [known[name] for name in dict.fromkeys(by) if name in known]
    title = _title(run_set)
    if [_title(each) for each in run_sets].count(title) > 1:
        title += f" ({short(run_set.runs[0].setup.dataset_hash)})"
    if isinstance(run_set, AlmeRunSet):
        part, answers = alme_part(run_set, title, columns), alme_answers(run_set, columns, costs)
    else:
        assert isinstance(run_set, TripletRunSet)
        part = triplets_part(run_set, title, columns)
        answers = triplet_answers(run_set, columns, costs)
    return replace(part, sections=[*map(_without_empty_tables, part.sections)], answers=answers)


def _without_empty_tables(section: Section) -> Section:
    blocks = [each for each in section.blocks if not (isinstance(each, Table) and _is_empty(each))]
    return replace(section, blocks=blocks)


def _is_empty(table: Table) -> bool:
    """Whether it has columns for figures, and no figure in them."""
    figures = {cell.text for row in table.cells for cell in row[table.labels :]}
    return table.labels < len(table.header) and figures <= {"", *w.ABSENT}


def _title(run_set: RunSet) -> str:
    names = w.listed(dict.fromkeys(run.setup.dataset for run in run_set.runs))
    data = {"demo": "the demo set", "official": f"the official {names} set"}.get(
        run_set.kind, names
    )
    return f"{run_set.runs[0].setup.family.title}: {data}"
