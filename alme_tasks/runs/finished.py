"""A study's finished logs, read as the report reads them, for what their metrics cannot say."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from alme_tasks.common.errors import summarise
from alme_tasks.common.progress import notice
from alme_tasks.runs.jobs import Job
from alme_tasks.runs.results import TaskResult

if TYPE_CHECKING:
    from alme_tasks.report.reading.run import Run

_LISTENING_ROLES = ("conflict", "true_transcript", "audio_only", "question_only")


def finished_runs(jobs: Sequence[Job]) -> dict["Run", Job]:
    """Only those that right both ways needs, and those that lost trials. Reading is slow."""
    finished = [job for job in jobs if job.merged]
    has_control = {"conflict", "true_transcript"} <= {job.task.setup.role for job in finished}
    needed = [
        job
        for job in finished
        if (has_control and job.task.setup.role in _LISTENING_ROLES) or _lost_trials(job)
    ]
    if not needed:
        return {}
    # This loads pandas, which other studies can do without.
    from alme_tasks.report.reading.logs import runs_in_logs

    corrupt: list[str] = []
    runs = {run: job for job in needed for run in runs_in_logs([job.logs.location], corrupt)}
    if corrupt:
        notice(f"Warning: only each task's own figure is shown, because {summarise(corrupt)}.")
        return {}
    return runs


def loss_notes(runs: Mapping["Run", Job]) -> list[str]:
    """The languages in which failed requests or invalid replies bunch."""
    if not runs:
        return []
    from alme_tasks.report.analysis.losses import loss_sentences

    found = ((job, loss_sentences(run)) for run, job in runs.items())
    return [f"In {job}: {' '.join(sentences)}" for job, sentences in found if sentences]


def _lost_trials(job: Job) -> bool:
    results = job.merged.results if job.merged else None
    failed = results is not None and results.completed_samples < results.total_samples
    return failed or TaskResult.of(job).valid_rate < 1
