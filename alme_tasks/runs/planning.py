"""Plan each task of a study, before anything is paid for."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Self

from inspect_ai import Task
from inspect_ai.model import GenerateConfig

from alme_tasks.assembly.build import TASK_CONFIG
from alme_tasks.assembly.options import AlmeOptions
from alme_tasks.assembly.plan import TaskPlan
from alme_tasks.assembly.samples import deferring_samples
from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice
from alme_tasks.common.seeding import digest
from alme_tasks.measurement.families import family_of
from alme_tasks.measurement.record import TASK_VERSION, TaskRecord
from alme_tasks.measurement.setup import Setup
from alme_tasks.prompts.agent import Agent
from alme_tasks.providers.adapters import Inputs
from alme_tasks.providers.inspect_internals.plan import planned_steps
from alme_tasks.runs.study import Entry

_USUAL_TEXT_BYTES = 1_000
"""For a user's task, whose prompt is hidden in its solver."""
_TRIALS_MEASURED = 200


@dataclass(frozen=True)
class PlannedTask:
    """What a run knows of a task. It holds no trials, so memory does not grow with the study."""

    entry: Entry
    limit: int | None
    record: TaskRecord
    setup: Setup
    """Still without a model."""
    config: GenerateConfig
    metadata_keys: frozenset[str]
    n_samples: int
    languages: list[str]
    asr_seconds: float = 0.0
    """Audio that must be transcribed before the record is complete."""
    asr_may_drop_trials: bool = False
    own_epochs: int | None = None
    """Those that the user's task sets for itself."""
    sends_tools: bool = False
    text_bytes: float = _USUAL_TEXT_BYTES
    """Of a mean request, roughly."""
    role_models: tuple[str, ...] = ()
    """Such as a grader."""
    long_clips: Mapping[str, float] = field(default_factory=dict)
    order_hash: str | None = None
    """Of the samples' ids, once the task has been built."""

    @property
    def size(self) -> int:
        """Samples to run, after `--limit`."""
        return min(self.limit or self.n_samples, self.n_samples)

    @property
    def sends_audio(self) -> bool:
        return self.record.audio_seconds > 0

    @property
    def inputs(self) -> Inputs:
        return Inputs(self.sends_audio, self.record.family.sends_images, self.sends_tools)

    @property
    def is_text(self) -> bool:
        return not (self.sends_audio or self.record.family.sends_images)

    def transcribed(self) -> "PlannedTask":
        """The same with its record complete. This runs ASR on whatever is not cached."""
        return _planned(self.entry, self.limit, transcribe=True) if self.asr_seconds else self

    def build(self) -> tuple[Task, "PlannedTask"]:
        """The task, for `with_samples`, and its plan as the files now stand."""
        source = self.entry.task
        # The user's own task may read or change the samples of the one that it is built on.
        with _blaming(self.entry), deferring_samples() if source.planner else nullcontext():
            task = source.build(self.entry.arguments)
            built = PlannedTask.of_task(self.entry, self.limit, task)
        return task, replace(built, languages=self.languages)

    @classmethod
    def of_plan(cls, entry: Entry, limit: int | None, plan: TaskPlan) -> Self:
        metadata, asr = plan.record.metadata(), plan.pending_asr
        return cls(
            entry,
            limit,
            plan.record,
            Setup.of_task(metadata, name=entry.task.name, version=TASK_VERSION),
            TASK_CONFIG,
            frozenset(metadata),
            len(plan.trials),
            list(plan.languages),
            asr_seconds=asr.seconds if asr else 0.0,
            asr_may_drop_trials=bool(asr and asr.may_drop_trials),
            sends_tools=isinstance(plan.prompt, Agent) and bool(plan.prompt.tools),
            text_bytes=_text_bytes(plan),
            long_clips=plan.long_clips,
        )

    @classmethod
    def of_task(cls, entry: Entry, limit: int | None, task: Task) -> Self:
        metadata = getattr(task, "metadata", None) or {}
        if "alme_log_format" not in metadata:
            raise InputError(
                "It must return a task of alme-tasks, such as task_with(conflict(...), ...), and "
                "keep that task's metadata."
            )
        if task.model:
            raise InputError(
                f"It sets its own model, {task.model}, which would answer in place of --model. "
                "Drop model= from the task."
            )
        setup = Setup.of_task(
            metadata,
            name=task.name,
            version=task.version,
            steps=planned_steps(task),
            roles=task.model_roles,
        )
        languages = _distinct((each.metadata or {}).get("language") for each in task.dataset)
        return cls(
            entry,
            limit,
            TaskRecord.read(metadata),
            setup,
            task.config,
            frozenset(metadata),
            len(task.dataset),
            languages,
            own_epochs=task.epochs,
            role_models=tuple(map(str, (task.model_roles or {}).values())),
            order_hash=digest([each.id for each in task.dataset]),
        )


def plan_tasks(entries: Sequence[Entry], limit: int | None) -> list[PlannedTask]:
    """Check every task's parameters, rows, clips and prompt."""
    planned: list[PlannedTask] = []
    for entry in entries:
        defaults: dict[str, object] = {}
        if entry.languages_of:
            leader = next(each for each in planned if each.entry.task.name == entry.languages_of)
            defaults["languages"] = leader.languages
        if limit and entry.task.planner and entry.task.takes("max_stimuli"):
            with _blaming(entry):
                orders = 2 if AlmeOptions.parse(entry.arguments).counterbalance else 1
            defaults["max_stimuli"] = math.ceil(limit / orders)
        _refuse_unnamed_data(entry)
        notice(f"Checking {entry.label}.")
        planned.append(_planned(replace(entry, arguments={**defaults, **entry.arguments}), limit))
    return planned


def _refuse_unnamed_data(entry: Entry) -> None:
    """Where one of our tasks would fall back to the demo set."""
    source, arguments = entry.task, entry.arguments
    root = source.takes("audio_root") and (arguments.get("audio_root") or os.getenv("ALME_CV_ROOT"))
    if source.planner and not (root or arguments.get("dataset")):
        raise InputError(
            f"No dataset is named. Add {family_of(source.name).official_data} for the official "
            "set, -T dataset=FILE for your own, or -T dataset=demo to try the pipeline."
        )


def _planned(entry: Entry, limit: int | None, *, transcribe: bool = False) -> PlannedTask:
    source = entry.task
    with _blaming(entry):
        if source.planner is None:
            return PlannedTask.of_task(entry, limit, source.build(entry.arguments))
        plan = source.planner({**source.defaults, **entry.arguments})
        return PlannedTask.of_plan(entry, limit, plan.completed() if transcribe else plan)


def _text_bytes(plan: TaskPlan) -> float:
    """The prompt's templates and a mean trial's texts. Building a request would decode its clip."""
    sent = {"question", "choices", "transcript", "verified_transcript"}
    sizes = [
        sum(len(str(text or "").encode()) for text in trial.model_dump(include=sent).values())
        + len("".join(getattr(trial, "statements", ())).encode()) / trial.n_requests
        for trial in plan.trials[:_TRIALS_MEASURED]
    ]
    return len(str(plan.prompt).encode()) + sum(sizes) / max(1, len(sizes))


def _distinct(languages: Iterable[str | None]) -> list[str]:
    return sorted({language for language in languages if language})


@contextmanager
def _blaming(entry: Entry) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{entry.label}: {error}", code=error.code) from None
