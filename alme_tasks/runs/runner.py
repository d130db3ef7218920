"""Run a study: check everything, cheapest first, and then run each job."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from dotenv import find_dotenv, load_dotenv
from pydantic import ValidationError

from alme_tasks.assembly.context import within_run
from alme_tasks.common.errors import InputError
from alme_tasks.common.loops import run_evals
from alme_tasks.common.progress import notice
from alme_tasks.common.signals import stopping_as_on_ctrl_c
from alme_tasks.cost.table import spending_table
from alme_tasks.cost.totals import Cost
from alme_tasks.datasets.validation import describe
from alme_tasks.runs.budget import Budget
from alme_tasks.runs.errors import RunStoppedError
from alme_tasks.runs.estimate import estimate
from alme_tasks.runs.execute import Executor
from alme_tasks.runs.finished import finished_runs, loss_notes
from alme_tasks.runs.identity import note_other_versions, refuse_mixing
from alme_tasks.runs.jobs import Job, make_jobs
from alme_tasks.runs.listening import listening_results
from alme_tasks.runs.memory import seldom_collecting
from alme_tasks.runs.meter import Meter
from alme_tasks.runs.models import Models, refuse_unfit
from alme_tasks.runs.planning import plan_tasks
from alme_tasks.runs.results import RunResult, TaskResult
from alme_tasks.runs.schedule import run_jobs
from alme_tasks.runs.settings import Settings
from alme_tasks.runs.study import Study, load_study
from alme_tasks.runs.tables import dry_run_table, listening_table, results_table, when_made
from alme_tasks.runs.workers import Processes, ThisProcess, Workers, check_workers_can_build


def run(
    study: str | os.PathLike[str] | Sequence[Any] | Mapping[str, Any],
    model: str | Sequence[str] | None = None,
    *,
    task_args: Mapping[str, Any] | None = None,
    model_base_url: str | None = None,
    model_args: Mapping[str, Any] | None = None,
    text_model: str | None = None,
    text_model_base_url: str | None = None,
    model_roles: Mapping[str, str] | None = None,
    log_dir: str | os.PathLike[str] | None = None,
    workers: int = 1,
    shard: str | None = None,
    dry_run: bool = False,
    price: str | Sequence[float] | Mapping[str, str | Sequence[float]] | None = None,
    max_cost: float | None = None,
    check: bool = True,
    limit: int | None = None,
    epochs: int = 1,
    max_connections: int | None = None,
    # With no end, as in Inspect, one request that always fails would hold up every later shard.
    max_retries: int = 6,
    timeout: int | None = None,
    attempt_timeout: int | None = None,
    retry_attempts: int = 0,
    fail_on_error: bool = True,
    max_tokens: int | None = None,
    temperature: float | None = None,
    reasoning_effort: str | None = None,
    log_images: bool = False,
    metadata: Mapping[str, Any] | None = None,
    tags: Sequence[str] = (),
    display: str = "full",
) -> RunResult:
    """Run a study, as `alme run` does. The same call resumes it.

    Args:
        study: A task's name, a bundled study's, a study file, or a study file's content.
        model: One or more names, such as `openai/gpt-audio-1.5`.
        task_args: As `-T`. `model_args` is `-M`, and the others are the flags of the same names.
        price: Dollars a million tokens of text, audio and output, or those by model.

    Returns:
        A result for each task and model. Failed trials and `max_cost` leave it unfinished,
        and do not raise.

    Raises:
        InputError: Bad input, found before any trial was sent.
        CheckFailedError: A model failed the hearing check.
    """
    arguments = dict(locals())
    load_dotenv(find_dotenv(usecwd=True))  # as Inspect does, but before a task is planned
    try:
        settings = Settings.model_validate(arguments)
    except ValidationError as error:
        raise InputError(describe(error)) from None
    return run_evals(lambda: _run_study(study, settings, dry_run=dry_run))


# Here, and not around `run_evals`: beside a caller's own loop, an interrupt would reach no eval.
@stopping_as_on_ctrl_c()
def _run_study(study: object, settings: Settings, *, dry_run: bool) -> RunResult:
    has_processes = settings.workers > 1 and not dry_run
    with within_run(), Processes.started(settings.workers if has_processes else 0) as processes:
        with seldom_collecting():
            jobs = _plan_jobs(load_study(study), settings)
        budget = Budget(jobs)
        try:
            if not dry_run:
                with budget.settling():
                    _run_jobs(jobs, settings, budget, processes)
        except RunStoppedError:
            raise
        except OSError as error:
            raise RunStoppedError(
                f"The run stopped: {error}. See that the logs' disk and TMPDIR have room."
            ) from error
    return _result(jobs, budget, dry_run=dry_run)


def _result(jobs: Sequence[Job], budget: Budget, *, dry_run: bool) -> RunResult:
    tasks = [replace(TaskResult.of(job), cost=Cost.of(budget.spending_on(job))) for job in jobs]
    spending = budget.spending
    cost, spent = Cost.of(spending), spending_table(spending) if spending else None
    if dry_run:
        estimates = [estimate(job, budget) for job in jobs]
        pairs = zip(tasks, estimates, strict=True)
        tasks = [replace(task, estimated_dollars=each.dollars) for task, each in pairs]
        return RunResult(tuple(tasks), dry_run_table(jobs, estimates), cost=cost, cost_table=spent)
    runs = finished_runs(jobs)
    listening = listening_results(runs)
    return RunResult(
        tuple(tasks),
        results_table(jobs, loss_notes(runs)),
        listening,
        tuple(map(listening_table, listening)),
        cost=cost,
        cost_table=spent,
        # Under `precision`, the trials that were in flight may have finished the run.
        stopped=budget.stopped if any(job.shards_left for job in jobs) else None,
    )


def _plan_jobs(study: Study, settings: Settings) -> list[Job]:
    """The study's jobs, checked against the folder. Nothing is sent or transcribed."""
    tasks = plan_tasks(study.entries(settings.task_args), settings.limit)
    if settings.shard and any(task.record.precision for task in tasks):
        raise InputError(
            "precision decides on the first samples in order, which --shard spreads over "
            "workers. Drop one of them."
        )
    if taken := sorted(
        settings.metadata.keys() & {k for task in tasks for k in task.metadata_keys}
    ):
        raise InputError(f"--metadata {taken[0]} would hide the task's own. Use another key.")
    for task in tasks:
        if task.own_epochs not in (None, settings.epochs):
            raise InputError(
                f"{task.entry.label} sets epochs={task.own_epochs}, and the run has "
                f"{settings.epochs}. Add --epochs {task.own_epochs}, or drop it from the task."
            )
    if settings.model_roles and (own := next((t for t in tasks if t.setup.model_roles), None)):
        raise InputError(f"{own.entry.label} sets its own model roles. Drop them, or --model-role.")
    jobs = make_jobs(study.name, tasks, settings)
    if settings.workers > 1:
        check_workers_can_build(jobs)
    refuse_mixing(jobs)
    refuse_unfit(jobs)
    return jobs


def _run_jobs(
    jobs: Sequence[Job], settings: Settings, budget: Budget, processes: Processes
) -> None:
    """Take each job as far as it will go."""
    if all(job.merged for job in jobs):
        notice(f"Nothing to send: this run was made {when_made(jobs)}.")
    pending = [job for job in jobs if job.shards_left]
    for job in pending:
        job.logs.check_writable()
    models = Models()
    models.check(pending, budget)
    if pending and not budget.allows_more():
        return
    _transcribe(jobs)
    for void in refuse_mixing(jobs):
        void.delete_shards()
    note_other_versions(pending)
    meter = Meter([job.trials_left for job in jobs], settings.display)
    workers: Workers = ThisProcess(Executor(jobs, models, budget, meter.advance))
    if settings.workers > 1 and pending:
        models.release()
        budget.settle()
        processes.brief(jobs, meter.advance)
        workers = processes
    with meter.shown():
        run_jobs(jobs, workers, meter, budget)


def _transcribe(jobs: Sequence[Job]) -> None:
    """A finished cascade is passed over, so that an emptied cache costs nothing."""
    tasks = {job.task.entry.label: job.task for job in jobs if not job.merged}
    complete = {label: task.transcribed() for label, task in tasks.items()}
    for job in jobs:
        job.task = complete.get(job.task.entry.label, job.task)
