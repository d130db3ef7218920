"""Open the models that a run needs, and see that they are fit before a trial is sent."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from inspect_ai.model import Model

from alme_tasks.cost.charges import HEARING_CHECK
from alme_tasks.measurement.families import TRANSCRIBE
from alme_tasks.providers.adapters import Inputs, adapter_for
from alme_tasks.providers.audio_window import check_clips
from alme_tasks.providers.capabilities import check_provider, check_unopened
from alme_tasks.providers.loading import generate_config, load_model
from alme_tasks.runs.budget import Budget
from alme_tasks.runs.check import ensure_hears
from alme_tasks.runs.jobs import Job


def refuse_unfit(jobs: Sequence[Job]) -> None:
    """As much of `Models` as needs no key, server or weights, so a dry run does it too."""
    for job in (job for job in jobs if job.shards_left):
        check_unopened(job.model.name, job.model.arguments, job.task.inputs)
        check_clips(job.model.name, job.task.long_clips)
        for name in job.settings.model_roles.values():
            check_unopened(name, {}, Inputs(audio=False))


class Models:
    """Each has its key, can carry its tasks' media, and has passed the hearing check."""

    def __init__(self, jobs: Sequence[Job], budget: Budget) -> None:
        by_address = {job.model.address: job for job in jobs}
        self._models = {address: _open(job) for address, job in by_address.items()}
        for name in {name for job in jobs for name in job.settings.model_roles.values()}:
            load_model(name)  # for its key
        self._in_use: Model | None = None
        for job in jobs:
            check_provider(self._models[job.model.address], **asdict(job.task.inputs))
        hearing = [job for job in jobs if job.task.sends_audio and job.settings.check]
        for address, job in {job.model.address: job for job in hearing}.items():
            families = {
                each.task.record.family for each in hearing if each.model.address == address
            }
            if budget.allows_more():
                model = self.use(job)
                record = partial(budget.record, job, model, HEARING_CHECK)
                ensure_hears(model, by_transcript=families == {TRANSCRIBE}, on_end=record)

    def use(self, job: Job) -> Model:
        """Turn to a job's model. A server that Inspect started for the last gives up its GPU."""
        last, self._in_use = self._in_use, self._models[job.model.address]
        if last and last is not self._in_use:
            adapter_for(last).release()
        return self._in_use


def _open(job: Job) -> Model:
    choice, config = job.model, generate_config(job.settings.config)
    return load_model(
        choice.name, base_url=choice.base_url, model_args=choice.arguments, config=config
    )
