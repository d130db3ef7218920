"""What a run prints: its cost beforehand, and its results afterwards."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime

from inspect_ai.log import EvalLog

from alme_tasks.common.rates import percent as _percent
from alme_tasks.common.tables import Table
from alme_tasks.cost.table import as_dollars
from alme_tasks.cost.totals import known_sum
from alme_tasks.measurement.outcomes import INVALID_REASONS
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.runs.advice import invalid_replies_note
from alme_tasks.runs.estimate import Estimate
from alme_tasks.runs.folder import run_record
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.results import Figure, ListeningFigures, ListeningResult, TaskResult


def dry_run_table(jobs: Sequence[Job], estimates: Sequence[Estimate]) -> Table:
    """The requests and the hours of audio that this command has yet to send, and their cost."""
    rows, notes = [], list(dict.fromkeys(note for each in estimates for note in each.notes))
    all_requests, all_hours = 0, 0.0
    for job, estimate in zip(jobs, estimates, strict=True):
        task, trials = job.task, job.trials_left
        requests = TaskResult.of(job).requests_left
        hours = task.record.audio_seconds / task.n_samples * trials / 3600
        all_requests, all_hours = all_requests + requests, all_hours + hours
        is_bound = job.precision or task.asr_may_drop_trials
        note = "finished" if job.merged else "at most" if is_bound else ""
        amounts = [f"{requests:,}", _hours(hours), note, as_dollars(estimate.dollars)]
        rows.append([task.entry.label, job.model.name, *amounts])
    all_dollars = as_dollars(known_sum(each.dollars for each in estimates))
    rows.append(["total", "", f"{all_requests:,}", _hours(all_hours), "", all_dollars])
    left = [job.task for job in jobs if job.trials_left]
    if heard := [task.asr_seconds for task in left if task.asr_seconds]:
        notes.append(f"The cascade transcribes {_hours(max(heard) / 3600)} hours, unless cached.")
    if any(task.record.tts for task in left):
        notes.append("Synthetic speech is made as it is needed: see `alme build speech --dry-run`.")
    if jobs[0].settings.check and any(task.sends_audio for task in left):
        notes.append("The hearing check adds a few dozen short requests for each model.")
    header = ["task", "model", "requests", "hours of audio", "", "estimated cost"]
    return Table(header, rows, [*notes, *_demo_note(jobs)])


def results_table(jobs: Sequence[Job], losses: Sequence[str] = ()) -> Table:
    """A row a job. Only a finished job has a figure."""
    header, rows = ["task", "model", "result", "95% interval", "n", "valid", ""], []
    for job in jobs:
        cells = _figures(job, job.merged) if job.merged else ["unfinished", "", "", "", _state(job)]
        rows.append([job.task.entry.label, job.model.name, *cells])
    folders = dict.fromkeys(job.logs.folder for job in jobs)
    made = [f"Made {when_made(jobs)}."] if all(job.merged for job in jobs) else []
    advice = [*losses, *filter(None, map(invalid_replies_note, jobs)), *_no_control_note(jobs)]
    return Table(header, rows, [*advice, *_demo_note(jobs), *made, f"Logs: {', '.join(folders)}"])


def listening_table(result: ListeningResult) -> Table:
    """Right both ways beside chance and TDR, overall and by language, and then the verdict."""
    groups = {"all": result.overall, **(result.languages if len(result.languages) > 1 else {})}
    header = [result.label, "right both ways", "95% interval", "n", "chance", "TDR", "95% interval"]
    notes = [
        f"{result.model} {result.verdict}.",
        *result.harm_and_help,
        *([f"This agent ranks {result.rank}. {result.ranking}"] if result.rank else []),
        f"Chance, overall, is the score of {result.overall.chance_source}.",
    ]
    return Table([*header, ""], [[name, *_listening(each)] for name, each in groups.items()], notes)


def when_made(jobs: Sequence[Job]) -> str:
    """From the first request of the finished jobs to the last."""
    stats = [job.merged.stats for job in jobs if job.merged]
    first = min(datetime.fromisoformat(each.started_at) for each in stats).astimezone(UTC)
    last = max(datetime.fromisoformat(each.completed_at) for each in stats).astimezone(UTC)
    return f"from {first:%Y-%m-%d %H:%M} to {last:%Y-%m-%d %H:%M} UTC"


def _listening(figures: ListeningFigures) -> list[str]:
    both, tdr = figures.right_both_ways, figures.tdr
    counts = {"failed": figures.n_failed, "asked": figures.n_asked}
    notes = [f"{count:,} {name}" for name, count in counts.items() if count]
    notes += [] if figures.above_chance else ["not clearly above chance"]
    return [
        *(_percent(both.value), _interval(both), f"{both.n:,}", _percent(figures.chance)),
        *(_percent(tdr.value), _interval(tdr), "; ".join(notes)),
    ]


def _no_control_note(jobs: Sequence[Job]) -> list[str]:
    roles = {job.task.setup.role for job in jobs}
    conflict = next((job.task.setup for job in jobs if job.task.setup.role == "conflict"), None)
    if conflict is None or "true_transcript" in roles:
        return []
    study = f"{conflict.task}_listening" if conflict.context else "listening"
    return [f"A low TDR is no proof of listening. The study {study} adds the controls."]


def _figures(job: Job, log: EvalLog) -> list[str]:
    results, result = log.results, TaskResult.of(job)
    assert results is not None, "a merged log has results"
    record, metrics = TaskRecord.read(log.eval.metadata), result.metrics
    notes = [
        f"{measure.label} {_percent(metrics[measure.name])}"
        for measure in record.family.companions
        if measure.name in metrics
    ]
    if "n_left_out" in metrics:
        notes[-1] += f", {metrics['n_left_out']:,.0f} left out of {record.headline.label}"
    if failed := results.total_samples - results.completed_samples:
        notes.append(f"{failed:,} failed")
    notes += [
        f"{metrics[f'n_{reason}']:,.0f} {reason.replace('_', ' ')}"
        for reason in INVALID_REASONS
        if metrics.get(f"n_{reason}")
    ]
    if left_out := record.n_left_out:
        notes.append(
            f"{left_out:,} {'without a value' if record.context else 'misheard'} and left out"
        )
    if job.precision:
        stopped = results.total_samples < run_record(log)["samples"] * job.settings.epochs
        notes.append(f"{'stopped at' if stopped else 'ran all for'} precision {job.precision}")
    if result.measure not in metrics:
        return ["n/a", "n/a", f"{results.completed_samples:,}", "n/a", "; ".join(notes)]
    return [
        f"{record.headline.label} {_percent(result.value)}",
        _interval(result),
        f"{result.n:,}",
        _percent(result.valid_rate),
        "; ".join(notes),
    ]


def _state(job: Job) -> str:
    scored = sum(shard.scored for shard in job.shards.values())
    failed = sum(len(shard.errors) for shard in job.shards.values() if shard.log.status == "error")
    parts = [
        f"{scored:,} of {job.task.size * job.settings.epochs:,} trials done",
        f"{failed:,} failed" if failed else None,
        job.problem,
        None if job.shards_left else "other workers have the rest",
    ]
    return "; ".join(filter(None, parts))


def _demo_note(jobs: Sequence[Job]) -> list[str]:
    is_demo = any(job.task.record.dataset_kind == "demo" for job in jobs)
    return ["Demo data: these are not benchmark results."] if is_demo else []


def _interval(rate: Figure | TaskResult) -> str:
    return "n/a" if math.isnan(rate.low) else f"{_percent(rate.low)} to {_percent(rate.high)}"


def _hours(hours: float) -> str:
    return f"{hours:,.2f}" if hours >= 0.1 or not hours else f"{hours:.4f}"
