"""Refuse to add to results that measured something else.

`eval_set` knows a task by its arguments alone, so a changed file would be mixed in unseen.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from inspect_ai.log import EvalLog

from alme_tasks.common.errors import InputError, summarise
from alme_tasks.common.progress import notice
from alme_tasks.measurement.fingerprints import as_logged, model_args_hash
from alme_tasks.measurement.setup import Aspect, Setup, about_fields
from alme_tasks.runs.folder import RUN_FORMAT, Shard, TaskLogs, run_record
from alme_tasks.runs.jobs import Job
from alme_tasks.scorers.replies import READER_VERSION
from alme_tasks.scorers.versions import other_decoder_note, other_reader_note

_UNKNOWN_BEFORE_ASR = {"asr_hash", "cluster_unit", "samples"}
_NAMES = {
    "source_hash": "the model's file",
    "task_file_hash": "the task's file",
    "model_args_hash": "the model's arguments (-M)",
}
_CURE = "Results are not mixed: use another --log-dir, or undo the change."


def run_metadata(job: Job) -> dict[str, Any]:
    """What a job's logs record beside the task's own metadata."""
    settings = job.settings
    stands_in = settings.text_model and job.task.is_text
    record = {
        "format": RUN_FORMAT,
        "study": job.study,
        "label": job.task.entry.label,
        "samples": job.task.size,
        "shard_ends": [samples.stop for samples in job.ranges],
        "text_model_for": [model.name for model in settings.models] if stands_in else [],
        "model": job.model.name,
        "model_args_hash": model_args_hash(job.model.arguments),
        "generation": settings.generation,
        "task_file_hash": job.task.entry.task.file_hash,
    }
    return {**settings.metadata, "alme_run": record}


def refuse_mixing(jobs: Sequence[Job]) -> list[TaskLogs]:
    """Read each job's logs, and raise unless they are of this very measurement.

    A try in which every request failed, as under a mistyped name, binds nobody. Such logs are
    returned, to be deleted before the run.
    """
    named = {job.logs.location for job in jobs}
    void = {}
    for job in jobs:
        for other in job.logs.of_other_models():
            if other.location in named:
                continue
            if _hold_nothing(shards := other.shards()):
                void[other.location] = other
            else:
                _refuse_other_model(other, shards)
        job.refresh()
        try:
            refuse_changes(job)
        except InputError:
            if job.merged or not _hold_nothing(job.shards):
                raise
            void[job.logs.location], job.shards = job.logs, {}
    return list(void.values())


def refuse_changes(job: Job) -> None:
    """Raise if the logs that the job has read differ from it, or from each other."""
    logs = [job.merged] if job.merged else [shard.log for shard in job.shards.values()]
    for log in logs:
        if not run_record(log):
            raise InputError(f"{log.location} was not made by `alme run`. Move it away.")
        if changes := _changes(job, log):
            raise InputError(
                f"{job.logs.folder} holds {job} from {log.stats.started_at[:10] or 'earlier'}, "
                f"and this has changed since: {summarise(changes)}. {_CURE}"
            )
    if job.merged:
        return
    if len({tuple(run_record(log)["shard_ends"]) for log in logs}) > 1:
        raise InputError(f"The workers of {job} began with different N in --shard K/N. {_CURE}")
    versions = sorted({shard.model_version for shard in job.shards.values() if shard.model_version})
    if len(versions) > 1:
        raise InputError(
            f"The shards of {job} were answered by {' and '.join(versions)}. Results are not "
            "mixed: serve one model to every worker, and use another --log-dir."
        )


def note_other_versions(jobs: Sequence[Job]) -> None:
    """Say where a job that an earlier release began will be finished with other code."""
    for job in jobs:
        begun = [shard for shard in job.shards.values() if shard.scored]
        if any(shard.reader_version != READER_VERSION for shard in begun):
            note = other_reader_note(job.logs.location, job.task.setup)
            notice(f"Note: {job} was begun by an earlier release. {note}")
        decoders = {Setup.of_log(shard.log).decoder_version for shard in begun}
        if job.task.sends_audio and decoders - {job.task.setup.decoder_version}:
            notice(f"Note: {job} was begun by an earlier release. {other_decoder_note()}")


def _refuse_other_model(logs: TaskLogs, shards: Mapping[int, Shard]) -> None:
    log = logs.merged() or next((shard.log for shard in shards.values()), None)
    if log and (record := run_record(log)):
        raise InputError(
            f"{logs.folder} holds {record['label']} on {record['model']}, and the model has "
            "changed. Results are not mixed: use another --log-dir, or name both models."
        )


def _hold_nothing(shards: Mapping[int, Shard]) -> bool:
    return bool(shards) and all(
        shard.log.status in ("error", "cancelled") and not shard.scored for shard in shards.values()
    )


def _changes(job: Job, log: EvalLog) -> list[str]:
    """What differs between a job and a log: in the setup, or in how the run was asked for."""
    spec, recorded, wanted = log.eval, Setup.of_log(log), job.setup
    was = _asked_for(spec.task_args_passed, recorded, run_record(log), spec.config.epochs)
    now = _asked_for(
        job.task.entry.arguments, wanted, run_metadata(job)["alme_run"], job.settings.epochs
    )
    changed = {
        key: (was.get(key), now.get(key)) for key in was | now if was.get(key) != now.get(key)
    }
    changed = changed | recorded.differences(wanted, ~Aspect.NOTE) | changed
    unknown = {"generation", *(_UNKNOWN_BEFORE_ASR if job.task.asr_seconds else ())}
    if "model_args_hash" in changed and _file_changed(spec.model_args, job.model.arguments):
        changed["source_hash"] = changed.pop("model_args_hash")
    return [_described(key, *values) for key, values in changed.items() if key not in unknown]


def _file_changed(was: Mapping[str, Any], now: Mapping[str, Any]) -> bool:
    return was.get("source_hash") != now.get("source_hash")


def _asked_for(
    arguments: Mapping[str, Any], setup: Setup, run: Mapping[str, Any], epochs: int | None
) -> dict[str, Any]:
    generation = json.loads(setup.generation or "{}")
    counts = {
        "samples": run["samples"],
        "epochs": epochs,
        "task_file_hash": run.get("task_file_hash"),
    }
    return dict(as_logged({**generation, **arguments, **counts}))


def _described(key: str, was: object, now: object) -> str:
    if key in _NAMES:
        return _NAMES[key]
    if key.endswith("_hash") and key in about_fields():
        return about_fields()[key].label
    return f"{key} (was {_shown(was)}, is {_shown(now)})"


def _shown(value: object) -> str:
    return "not set" if value is None else str(value)
