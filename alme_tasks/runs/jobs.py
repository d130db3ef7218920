"""A job is one task on one model. It ends as one log."""

import math
import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from inspect_ai.log import EvalLog

from alme_tasks.assembly.early_stopping import checkpoints
from alme_tasks.common.errors import InputError
from alme_tasks.common.paths import user_path
from alme_tasks.measurement.fingerprints import model_args_hash, roles_text
from alme_tasks.measurement.setup import Setup
from alme_tasks.providers.adapters.asr import check_recogniser
from alme_tasks.providers.loading import generate_config
from alme_tasks.runs.folder import Shard, TaskLogs, run_record, slug
from alme_tasks.runs.planning import PlannedTask
from alme_tasks.runs.settings import ModelChoice, Settings, Share

SHARD_TRIALS = 1_500
"""Each flush copies its shard, and each shard's end leaves the server idle for a moment."""
_SHARDS_A_SHARE = 4
_SMALL_SHARD_TRIALS = 50


@dataclass
class Job:
    study: str
    task: PlannedTask
    model: ModelChoice
    settings: Settings
    logs: TaskLogs
    shards: dict[int, Shard] = field(default_factory=dict)
    merged: EvalLog | None = None
    problem: str | None = None
    """Why this command could not finish the job."""
    cut: list[range] | None = None
    """In a worker, the command's `ranges`."""

    def __str__(self) -> str:
        return f"{self.task.entry.label} on {self.model.name}"

    def refresh(self) -> None:
        """Read what the folder holds now."""
        self.shards = self.logs.shards()
        self.merged = self.logs.merged()

    @property
    def precision(self) -> float | None:
        return self.task.record.precision

    @property
    def setup(self) -> Setup:
        """What its log will record."""
        config = self.task.config.merge(generate_config(self.settings.generation))
        arguments = model_args_hash(self.model.arguments)
        setup = self.task.setup.on_model(self.model.name, config, arguments)
        roles = roles_text(self.settings.model_roles) or setup.model_roles
        return setup.model_copy(update={"model_roles": roles})

    @property
    def role_models(self) -> list[str]:
        """Such as a grader, from the command or the task."""
        return [*self.settings.model_roles.values(), *self.task.role_models]

    @property
    def ranges(self) -> list[range]:
        """Each shard's samples. The first command to write fixes them, whatever N is later."""
        begun = next(iter(self.shards.values()), None)
        if self.cut and not begun:
            return self.cut
        ends = run_record(begun.log)["shard_ends"] if begun else self._shard_ends()
        return [range(start, end) for start, end in pairwise([0, *ends])]

    def _shard_ends(self) -> list[int]:
        size, epochs, workers = self.task.size, self.settings.epochs, self.settings.workers
        if self.precision:
            step = math.ceil(SHARD_TRIALS / epochs)
            stops = sorted({0, *checkpoints(size), *range(step, size, step)})
            # The workers share what lies before each checkpoint, and none may pass it.
            return [end for stretch in pairwise(stops) for end in _cut(*stretch, workers)]
        if share := self.settings.shard:
            # Commands that begin at the same moment must agree, whatever workers each has.
            trials = size * epochs / share.of
            least = min(_SHARDS_A_SHARE, int(trials / _SMALL_SHARD_TRIALS))
            return _cut(0, size, share.of * max(least, math.ceil(trials / SHARD_TRIALS)))
        return _cut(0, size, workers * math.ceil(size * epochs / workers / SHARD_TRIALS))

    @property
    def own_ranges(self) -> dict[int, range]:
        share = self.settings.shard or Share()
        return {number: each for number, each in enumerate(self.ranges) if share.owns(number)}

    def has_done(self, number: int) -> bool:
        return number in self.shards and self.shards[number].is_done

    @property
    def shards_left(self) -> list[int]:
        """This command's. Under `precision`, the most that there can be."""
        return [] if self.merged else [each for each in self.own_ranges if not self.has_done(each)]

    @property
    def trials_left(self) -> int:
        ranges, left = self.ranges, self.shards_left
        scored = sum(self.shards[number].scored for number in left if number in self.shards)
        return sum(len(ranges[number]) for number in left) * self.settings.epochs - scored


def make_jobs(study: str, tasks: Sequence[PlannedTask], settings: Settings) -> list[Job]:
    """Every task on every model that should run it, a model at a time."""
    pairs = [
        (model, task)
        for model in settings.models
        for task in tasks
        if not (task.is_text and settings.reader)
    ]
    if settings.reader:
        pairs += [(settings.reader, task) for task in tasks if task.is_text]
    jobs = []
    for model, task in pairs:
        check_recogniser(model.name, task.setup)
        name = f"{slug(task.entry.label)}_{slug(model.name)}"
        logs = TaskLogs(_folder(study, model, settings), name)
        jobs.append(Job(study, task, model, settings, logs))
    names = Counter(job.logs.name for job in jobs)
    if repeated := next((job for job in jobs if names[job.logs.name] > 1), None):
        raise InputError(
            f"{repeated} comes twice. Drop one, or give the task another name in the study."
        )
    return jobs


def _cut(start: int, stop: int, parts: int) -> list[int]:
    """The ends of so many parts of about one size. None is empty."""
    parts = min(parts, stop - start)
    return [start + (stop - start) * (number + 1) // parts for number in range(parts)]


def _folder(study: str, model: ModelChoice, settings: Settings) -> str:
    root = os.environ.get("INSPECT_LOG_DIR", "logs").rstrip("/")
    folder = settings.log_dir or f"{root}/{slug(study)}/{slug(model.name)}"
    if folder.startswith("s3://"):
        return folder.rstrip("/")
    if "://" in folder:
        raise InputError(f"Logs cannot be merged in {folder}. Use a folder or an s3:// address.")
    return str(user_path(folder))
