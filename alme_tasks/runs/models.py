"""Open the models that a run needs, and see that they are fit before a trial is sent."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import partial

from inspect_ai.model import Model

from alme_tasks.common.errors import InputError
from alme_tasks.cost.charges import HEARING_CHECK
from alme_tasks.measurement.families import TRANSCRIBE
from alme_tasks.providers.adapters import Inputs, adapter_for
from alme_tasks.providers.adapters.vllm import VLLMAdapter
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
    """The models of one process, each opened when it is first needed."""

    def __init__(self) -> None:
        self._models: dict[tuple[str, str | None], Model] = {}
        self._in_use: Model | None = None

    def check(self, jobs: Sequence[Job], budget: Budget) -> None:
        """See that each has its key, can carry its tasks' media, and passes the hearing check."""
        models = [self._opened(job) for job in jobs]
        for name in {name for job in jobs for name in job.settings.model_roles.values()}:
            _refuse_a_server_each(jobs[0], name, load_model(name))  # which also looks for its key
        for job, model in zip(jobs, models, strict=True):
            check_provider(model, **asdict(job.task.inputs))
            _refuse_a_server_each(job, job.model.name, model)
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
        if self._in_use is not (model := self._opened(job)):
            self.release()
        self._in_use = model
        return model

    def release(self) -> None:
        if self._in_use:
            adapter_for(self._in_use).release()
        self._in_use = None

    def _opened(self, job: Job) -> Model:
        if job.model.address not in self._models:
            self._models[job.model.address] = _open(job)
        return self._models[job.model.address]


def _refuse_a_server_each(job: Job, name: str, model: Model) -> None:
    adapter = adapter_for(model)
    if job.settings.workers > 1 and isinstance(adapter, VLLMAdapter) and not adapter.is_remote:
        raise InputError(
            f"Each worker would start a server of its own for {name}. Start one with "
            "`alme serve`, and give its address in --model-base-url or VLLM_BASE_URL.",
            code="server_for_each_worker",
        )


def _open(job: Job) -> Model:
    choice, config = job.model, generate_config(job.settings.config)
    return load_model(
        choice.name, base_url=choice.base_url, model_args=choice.arguments, config=config
    )
