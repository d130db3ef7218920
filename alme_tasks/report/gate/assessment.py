"""One set of logs becomes a verdict, with no baseline."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alme_tasks.common.errors import InputError, summarise
from alme_tasks.measurement.families import TRIPLETS
from alme_tasks.report.analysis.labels import label_runs, model_name
from alme_tasks.report.analysis.listening import Listening, listening_of
from alme_tasks.report.analysis.verdict import BROKEN, is_broken, weak_languages
from alme_tasks.report.analysis.wording import counted, listed, percent, with_interval
from alme_tasks.report.gate import cheats, gaps
from alme_tasks.report.gate.formats import Verdict
from alme_tasks.report.gate.limits import ABOVE_CHANCE, Figure, Limits, figures
from alme_tasks.report.gate.pairing import name_of, without_false_starts
from alme_tasks.report.reading.run import Run
from alme_tasks.report.reading.trials import read_runs
from alme_tasks.scorers.replies import READER_VERSION
from alme_tasks.scorers.versions import other_reader_note
from alme_tasks.stats.intervals import MIN_CLUSTERS

_TOLERATED_FAILURES = 0.05


class Judged(NamedTuple):
    """One model under one condition."""

    name: str
    listening: Listening
    figures: list[Figure]


class Assessment(NamedTuple):
    limits: Limits
    results: list[Judged]
    failures: list[str]
    doubts: list[str]
    """What could not be shown. The gate does not pass with any."""
    notes: list[str]

    @property
    def verdict(self) -> Verdict:
        return "fail" if self.failures else "inconclusive" if self.doubts else "pass"


def assess(paths: Sequence[str], limits: Limits, *, allow_demo: bool) -> Assessment:
    """Judge every conflict run under `paths`. Logs that cannot be judged are an `InputError`."""
    found = read_runs(paths).runs
    models = dict.fromkeys(map(model_name, found))
    runs = [
        run
        for model in models
        for run in without_false_starts([each for each in found if model_name(each) == model])
    ]
    conflicts = [run for run in runs if run.setup.role == "conflict"]
    _refuse_what_cannot_be_judged(", ".join(paths), runs, conflicts, allow_demo)
    assessment, labels = Assessment(limits, [], [], [], []), label_runs(conflicts, conflicts)
    if any(run.setup.dataset_kind == "demo" for run in conflicts):
        assessment.notes.append(gaps.DEMO_NOTE)
    for run in conflicts:
        listening = listening_of(run, runs)
        name = f"{run.setup.own_task or run.setup.task} on {labels[run]}"
        judged = Judged(name, listening, figures(listening, limits))
        assessment.results.append(judged)
        assessment.failures.extend(f"{name}: {each}" for each in _failures(judged))
        doubts = (*_doubts(judged), *cheats.doubts(listening, limits))
        assessment.doubts.extend(f"{name}: {each}" for each in doubts)
        notes = (*cheats.notes(listening, limits), *_notes(judged))
        assessment.notes.extend(f"{name}: {each}" for each in notes)
    unjudged = {model_name(run) for run in runs if run.setup.audio_hash} - {
        model_name(run) for run in runs if run in conflicts or run.setup.family == TRIPLETS
    }
    assessment.doubts.extend(f"{model} has no conflict run to judge." for model in sorted(unjudged))
    if any(run.setup.family == TRIPLETS for run in runs):
        assessment.notes.append("The triplet logs were not judged. Use `alme compare` for them.")
    return assessment


def _refuse_what_cannot_be_judged(
    path: str, runs: Sequence[Run], conflicts: Sequence[Run], allow_demo: bool
) -> None:
    if all(run.setup.family == TRIPLETS for run in runs):
        raise InputError(
            f"{path} holds only triplets. They have no control that shows what guessing scores, "
            "so `alme gate` cannot judge them. Use `alme compare` with an earlier run."
        )
    if not conflicts:
        raise InputError(
            f"{path} has no run with a conflicting text, only {summarise([*map(name_of, runs)])}. "
            "Run the study `listening`, `transcribe_listening` or `agent_listening`."
        )
    for run in conflicts:
        if run.setup.dataset_kind == "demo" and not allow_demo:
            raise InputError(
                f"{name_of(run)} ran on demo data. Use real data, or add --allow-demo to try the "
                "gate."
            )
        if not run.items:
            raise InputError(
                f"No trial of {name_of(run)} on {run.setup.model} was answered. "
                "Its log has the error."
            )


def _failures(judged: Judged) -> Iterator[str]:
    if is_broken(judged.listening):
        yield f"it {BROKEN}, so its TDR shows nothing."
    for run in (judged.listening.run, judged.listening.control):
        if run and run.items and gaps.has_no_valid_reply(run):
            yield f"no reply in {name_of(run)} was valid."
    broken = [figure for figure in judged.figures if figure.result == "broken"]
    overall = {figure.metric for figure in broken if figure.language is None}
    for figure in broken:
        if figure.language is None or figure.metric not in overall:
            shown = "shown to be over" if figure.is_ceiling else "shown to be under"
            at_chance = figure.metric == ABOVE_CHANCE and figure.language is None
            yield _statement(figure, "no higher than" if at_chance else shown)


def _doubts(judged: Judged) -> Iterator[str]:
    listening = judged.listening
    yield from gaps.missing_control(listening, "the run")
    for side, run in (("the run", listening.run), ("the control", listening.control)):
        if run:
            yield from gaps.missing_trials(run, side, _TOLERATED_FAILURES)
    weak = weak_languages(listening)
    for figure in judged.figures:
        lags = figure.metric == ABOVE_CHANCE and figure.language in weak and figure.tally.n_items
        if figure.result == "unclear" and (figure.language is None or lags):
            yield _not_shown(figure)


def _not_shown(figure: Figure) -> str:
    if figure.metric == "tdr" and not figure.tally.rate.n:
        return "no reply followed either source, so tdr is undefined. Use --min-right."
    relation = "not shown to be under" if figure.is_ceiling else "not shown to be over"
    return f"{_statement(figure, relation)} {_what_would_tell(figure)}"


def _notes(judged: Judged) -> Iterator[str]:
    listening, run = judged.listening, judged.listening.run
    if failed := sum(each.n_failed for each in (run, listening.control) if each):
        yield f"{counted(failed, 'request')} failed. A limit must hold with those as wrong."
    if 0 < (speakers := judged.figures[0].tally.rate.n_clusters) < MIN_CLUSTERS:
        yield f"the verdict is about its {counted(speakers, 'speaker')} alone."
    unclear: dict[str, list[str]] = {}
    for figure in judged.figures:
        if figure.language and figure.result == "unclear":
            unclear.setdefault(figure.metric, []).append(figure.language)
    for metric, languages in unclear.items():
        yield f"{metric} is shown neither to hold nor to be broken in {listed(languages)}."
    if run.reader_version < READER_VERSION:
        yield f"it is from an earlier release. {other_reader_note(run.file, run.setup)}"


def _statement(figure: Figure, relation: str) -> str:
    is_chance, limit = figure.metric == ABOVE_CHANCE, figure.limit or 0
    return (
        f"{'right_both_ways' if is_chance else figure.metric} "
        f"{f'in {figure.language}' if figure.language else 'overall'} is "
        f"{with_interval(figure.tally.rate)}, {relation} "
        f"{'chance, which is' if is_chance else 'the limit of'} {percent(limit)}."
    )


def _what_would_tell(figure: Figure) -> str:
    rate = figure.tally.rate
    growth = gaps.growth_needed(rate.n, figure.would_tell)
    more = gaps.more_needed(rate.n, rate.n_clusters, growth)
    has_failures = figure.worst.totals.sum() > figure.tally.totals.sum()
    return f"Retry the failed requests, which count against it. {more}" if has_failures else more
