"""How a row's run and its controls differ from the plain experiment."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from inspect_ai.log import read_eval_log

from alme_tasks.measurement.families import AGENT, TRIPLETS
from alme_tasks.report.analysis import wording as w
from alme_tasks.report.analysis.labels import factors, model_name, setting, settings
from alme_tasks.report.analysis.published import Published
from alme_tasks.report.analysis.tally import Tally
from alme_tasks.report.paper.table import Row
from alme_tasks.report.reading.run import Run

_OFFICIAL_STIMULI = 57_602
# The triplets' paper varies the first three. The last is compared setting by setting.
_NO_DEPARTURE = ("language", "modality", "voice", "task version", "seed", "generation settings")
_PAPERS_MATCH = "exact match"
"""It is not the default, so it is named, but it does not change the protocol."""


def with_provenance(
    rows: Sequence[Row], run: Run, controls: Mapping[str, Run], published: Published | None
) -> list[Row]:
    """A run's rows with its n and marks. `controls` are the other runs in them, by name."""
    n, changes = len(_sent(run)), _changes(run)
    marks = dict(_selection(run, n, published))
    notes = [*marks.values(), f"It ran with: {', '.join(changes)}." * bool(changes)]
    notes += _faults(run, "its")
    departures = set(changes)
    for name, control in controls.items():
        theirs = [*_changes(control), *_model_changes(run, control)]
        departures.update(theirs)
        if theirs != changes:
            notes.append(f"The {name} ran with: {', '.join(theirs) or 'the defaults'}.")
        if model_name(control) != model_name(run):
            notes.append(f"The {name} was answered by {model_name(control)}.")
        if (shared := len(_sent(run) & _sent(control))) < n:
            where = w.only_in(Tally.of(control), Tally.of(run))
            notes.append(f"The {name} has {shared:,} of these {n:,} stimuli{where}.")
        notes += _faults(control, f"the {name}'s")
    if run.answered["cluster"].str.startswith("stimulus:").any():
        notes.append("Its speakers are not all known, so its intervals may be too narrow.")
    if departures - {_PAPERS_MATCH}:
        marks["changed protocol"] = ""
    first, *others = (replace(row, n=n, marks=[*marks]) for row in rows)
    return [replace(first, note=" ".join(filter(None, (first.note, *notes)))), *others]


def _sent(run: Run) -> set[str]:
    return set(run.trials.loc[run.trials["outcome"] != "excluded", "item_id"].tolist())


def _selection(run: Run, n: int, published: Published | None) -> Iterator[tuple[str, str]]:
    """A mark, and its sentence."""
    if published and published.flip_types and set(run.flip_types) != set(published.flip_types):
        yield "other flip types", "Its flip types are not those of the published rows."
    elif run.setup.dataset_kind == "official":
        size = (published and published.size) or _size_of_set(run)
        if n < size:
            yield "subset", f"It ran on {n:,} of the {size:,}."


def _size_of_set(run: Run) -> int:
    """Parameters select among ALME's stimuli before a log counts them, but not among triplets."""
    if run.setup.family is not TRIPLETS:
        return _OFFICIAL_STIMULI
    return read_eval_log(run.file, header_only=True).eval.dataset.samples or 0


def _changes(run: Run) -> list[str]:
    """From the task's defaults. An agent file is what is tested, and no change of protocol."""
    setup = run.setup
    usual = {*_NO_DEPARTURE, *(("framing", "prompt") if setup.family == AGENT else ())}
    words = [each for name, each in (factors(run) | settings(run)).items() if name not in usual]
    generation = json.loads(setup.generation or "{}").items()
    words += [setting(*each) for each in generation if each != ("temperature", 0)]
    return [each for each in words if each not in ("", "tolerant match")]


def _model_changes(run: Run, control: Run) -> Iterator[str]:
    if model_name(control) != model_name(run):
        return
    own, theirs = set(run.model_versions), set(control.model_versions)
    if own and theirs and own.isdisjoint(theirs):
        yield "another version of the model"
    if run.setup.model_args_hash != control.setup.model_args_hash:
        yield "other model arguments"


def _faults(run: Run, whose: str) -> Iterator[str]:
    outcomes = run.trials["outcome"]
    for outcome, words in {"failed": "failed", "excluded": "had been excluded"}.items():
        if count := int((outcomes == outcome).sum()):
            yield f"{count:,} of {whose} {len(outcomes):,} trials {words}."
    if len(run.model_versions) > 1:
        yield f"Several versions of the model answered {whose} trials."
