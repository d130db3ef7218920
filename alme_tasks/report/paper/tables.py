"""The tables that `--table` names."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from alme_tasks.common.errors import InputError, one_of
from alme_tasks.measurement.families import AGENT, ALME, TRANSCRIBE, TRIPLETS, Family
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.alme.run_set import BOTH_WAYS
from alme_tasks.report.analysis.labels import model_name, short
from alme_tasks.report.analysis.published import Published, published_for
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.paper.provenance import with_provenance
from alme_tasks.report.paper.rows import ALL, condition_rows, control_runs, group_rows, triplet_rows
from alme_tasks.report.paper.table import NOT_RUN, Figure, PaperTable, Row
from alme_tasks.report.reading.run import Run

_BOTH_WAYS = (
    "Right both ways is the share of stimuli on which a model gave what was said under a wrong "
    "text and a true one. An invalid reply or a failed request counts against it. "
    "TDR is the share of replies with either answer that follow a wrong text."
)
_CONDITIONS = (
    f"{_BOTH_WAYS} Chance is the best score found without the audio. Valid is the share of "
    "readable replies under the wrong text."
)
_ACCURACIES = "are accuracies, in which an invalid reply is wrong."
_ALME = f"{_CONDITIONS} The columns after it {_ACCURACIES}"
_AGENT = (
    f"{_CONDITIONS} Asked is how often the agent then asked which value was meant, which counts "
    f"as right. The columns after it {_ACCURACIES}"
)
_TRIPLETS = (
    "Q+ and Q− are accuracy on true and on false statements, and F1 is their harmonic mean. "
    "Contrastive Instability (CI) is the share of triplets that are not fully correct, among "
    "those with any correct statement. Triplet accuracy is the share of all that are fully "
    "correct. Valid is the share of readable replies."
)
_INTERVALS = "Rates are in percent, with 95% intervals, and with their n where it is not the row's."
_OWN_PROTOCOL = (
    "The upper rows were measured with alme-tasks, which reconstructs the prompts that the paper "
    "does not print."
)
_OWN_MATCH = "Its default reading of replies is more tolerant than the paper's exact match."
_METHOD = "A measured interval covers both Wilson's and that of a bootstrap over {}."


class _Layout(NamedTuple):
    family: Family
    title: str
    legend: str
    rows: Callable[[Any, Run], list[Row]] = condition_rows
    header: Sequence[str] = ("Model",)
    published: Sequence[str] = ()
    """Its entries in published.yaml."""


def _by(column: str, published: str) -> _Layout:
    title, rows = f"Text dominance by {w.plain_name(column)}", partial(group_rows, column=column)
    return _Layout(ALME, title, _BOTH_WAYS, rows, ("Model", "Measure"), [published])


_BY_MODEL = _Layout(ALME, "Text dominance and its controls", _ALME, published=["table_8"])
_LAYOUTS = {
    "alme-5": _BY_MODEL,
    "alme-8": _BY_MODEL,
    "alme-10": _by("language", "table_10"),
    "alme-11": _by("flip_type", "table_11"),
    "alme-17": _Layout(ALME, "Text dominance after fine-tuning", _ALME, published=["table_17"]),
    "mena-2": _Layout(
        TRIPLETS,
        "Contrastive Instability",
        _TRIPLETS,
        triplet_rows,
        ("Model", "Language", "Modality"),
        ["m2cqa-s", "aynvqa"],
    ),
    "transcribe": _Layout(TRANSCRIBE, "Transcription with a text as context", _ALME),
    "agent": _Layout(AGENT, "Voice agents with a value on file", _AGENT),
}


def table_name(typed: str) -> str:
    return one_of("--table", typed, _LAYOUTS)


def paper_tables(name: str, run_sets: Sequence[RunSet]) -> list[PaperTable]:
    """The table for each dataset that has the runs for it. No two datasets share one."""
    fitting = [each for each in run_sets if _fits(_LAYOUTS[name], each)]
    if not fitting:
        family = _LAYOUTS[name].family
        task = "mena" if family is TRIPLETS else " ".join([*family.tasks, "under conflict"])
        others = [key for key, each in _LAYOUTS.items() if any(_fits(each, s) for s in run_sets)]
        cure = f"They can give {w.listed(others, 'or')}." if others else "Run that first."
        raise InputError(f"--table {name} needs a run of {task}, and the logs have none. {cure}")
    return [_table(name, run_set, _data(run_set, fitting)) for run_set in fitting]


def models_without_a_row(name: str, runs: Sequence[Run], run_sets: Sequence[RunSet]) -> list[str]:
    """Those that ran the table's family of tasks, other than as a `--text-model`."""
    own = (run for run in runs if run.setup.family == _LAYOUTS[name].family)
    shown = {run for each in run_sets if _fits(_LAYOUTS[name], each) for run in each.main}
    models = {model_name(run) for run in own if not run.text_model_for}
    return sorted(models - set(map(model_name, shown)))


def _fits(layout: _Layout, run_set: RunSet) -> bool:
    return run_set.runs[0].setup.family == layout.family and bool(run_set.main)


def _table(name: str, run_set: RunSet, data: str) -> PaperTable:
    layout = _LAYOUTS[name]
    published = published_for(run_set.runs[0].setup, layout.published)
    # A paper's table has one protocol. The other tasks are run to compare conditions.
    more = [] if layout.published else run_set.of(run_set.headline_role)
    rows: list[Row] = []
    for run in dict.fromkeys([*run_set.main, *more]):
        controls = control_runs(run_set, run, paired_only=layout.rows is not condition_rows)
        rows += with_provenance(layout.rows(run_set, run), run, controls, published)
    clusters = "triplets" if layout.family is TRIPLETS else "speakers or voices"
    caption, legend = _INTERVALS, f"{layout.legend} {_METHOD.format(clusters)}"
    if published:
        rows += _published_rows(published)
        caption += f" The published rows are from {published.source}"
        legend += f" {_OWN_PROTOCOL}" + f" {_OWN_MATCH}" * (layout.family is ALME)
    return PaperTable(name, layout.title, data, layout.header, _filled(rows), caption, legend)


def _published_rows(published: Published) -> Iterator[Row]:
    for labels, rates in published.rows:
        figures = {name: Figure(*printed) for name, printed in rates.items()}
        yield Row(labels, figures, published.size, note=published.note, source=published.source)


def _filled(rows: Sequence[Row]) -> list[Row]:
    """Every row with every column that any has a figure in, in the fullest row's order."""
    fullest = sorted(rows, key=lambda row: -len(row.figures))
    filled = {name for row in rows for name, each in row.figures.items() if each != NOT_RUN}
    names = dict.fromkeys(name for row in fullest for name in row.figures)
    columns = [name for name in names if name in filled or name == BOTH_WAYS]
    columns.sort(key=lambda name: name == ALL)

    def figures(row: Row) -> dict[str, Figure]:
        absent = Figure("") if row.source else NOT_RUN
        return {name: row.figures.get(name, absent) for name in columns}

    return [replace(row, figures=figures(row)) for row in rows]


def _data(run_set: RunSet, among: Sequence[RunSet]) -> str:
    """Two versions of one file have one name, so each then gets its hash."""
    name = _data_name(run_set)
    is_shared = [*map(_data_name, among)].count(name) > 1
    return name + f" (content {short(run_set.runs[0].setup.dataset_hash)})" * is_shared


def _data_name(run_set: RunSet) -> str:
    names = w.listed(dict.fromkeys(run.setup.dataset for run in run_set.runs))
    return {
        "demo": "the demo set of alme-tasks, which gives no benchmark result for any language",
        "official": f"the official {'ALME' if names == 'alme' else names} set",
        "imported": "results of the ALME authors' harness, which do not name their data",
    }.get(run_set.kind, f"{names}, which is not the official data")
