"""One task's logs in a run's folder, on a disk or S3, in Inspect's own shard layout."""

import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import fsspec
from botocore.exceptions import BotoCoreError
from filelock import FileLock, Timeout
from inspect_ai import Task
from inspect_ai.log import (
    EvalLog,
    EvalSampleSummary,
    ShardSetError,
    merge_eval_log_shards,
    read_eval_log,
    read_eval_log_sample,
    read_eval_log_sample_summaries,
    write_eval_log,
)
from inspect_ai.scorer import Score

from alme_tasks.common.errors import InputError
from alme_tasks.common.progress import notice
from alme_tasks.common.seeding import digest
from alme_tasks.measurement.outcomes import holds_outcome
from alme_tasks.measurement.record import TaskRecord
from alme_tasks.runs.watch import TrialKey, answering_version
from alme_tasks.scorers.replies import READER_VERSION
from alme_tasks.scorers.versions import reader_version

RUN_FORMAT = 1
"""Of a run's folder and of `alme_run` in its logs' metadata: see docs/runs.md."""
_LONGEST_SLUG = 80


def slug(text: str) -> str:
    """Text as part of a file's name. It has no underscore, which parts a task from its model."""
    words = "-".join(re.findall(r"[a-z0-9.]+", re.sub(r"=-", "=minus", text.lower()))).strip(".-")
    if words and text.isascii() and len(words) <= _LONGEST_SLUG:
        return words
    return f"{words[:_LONGEST_SLUG]}-{digest(text)[:8]}".lstrip("-")


def run_record(log: EvalLog) -> dict[str, Any]:
    """What `alme run` added to a log's metadata. Empty for any other log."""
    record: dict[str, Any] = (log.eval.metadata or {}).get("alme_run", {})
    if record.get("format", RUN_FORMAT) > RUN_FORMAT:
        raise InputError(f"{log.location} is from a later release. Upgrade alme-tasks.")
    return record


@dataclass(frozen=True)
class Shard:
    """A shard's newest attempt, which holds all that the older ones did."""

    log: EvalLog
    scored: int
    errors: dict[TrialKey, str]
    model_version: str | None
    reader_version: int
    """The oldest that read any of its replies."""
    is_done: bool


class TaskLogs:
    """`<folder>/<name>.eval` once finished, and `<folder>/<name>.shards/<k>/` until then."""

    def __init__(self, folder: str, name: str) -> None:
        self.folder, self.name = folder, name
        self.location = f"{folder}/{name}.eval"
        self._shards_dir = f"{folder}/{name}.shards"
        self._is_local = not folder.startswith("s3://")
        self._done: dict[int, Shard] = {}

    @property
    def _files(self) -> Any:
        # Other workers write here too, so a listing must never come from a cache.
        return fsspec.filesystem("file" if self._is_local else "s3", use_listings_cache=False)

    def check_writable(self) -> None:
        probe = f"{self.folder}/.{uuid.uuid4().hex}"
        try:
            if self._is_local:
                self._files.makedirs(self.folder, exist_ok=True)
            self._files.pipe_file(probe, b"probe")
            self._files.rm_file(probe)
        except OSError as error:
            raise InputError(
                f"Logs cannot be written to {self.folder}: {error}. Use another --log-dir."
            ) from None

    def attempts_dir(self, number: int) -> str:
        """Where a shard runs: `eval_set` will not resume a log that is directly in a shard."""
        return f"{self._shards_dir}/{number}/attempts"

    def mark_done(self, number: int, attempt: EvalLog) -> None:
        """Move a successful attempt to where the merge looks for it."""
        name = attempt.location.rpartition("/")[2]
        self._files.mv(f"{self.attempts_dir(number)}/{name}", f"{self._shards_dir}/{number}/{name}")

    def merged(self) -> EvalLog | None:
        """The finished log's header. A part that the user has merged for a look is not one."""
        if f"{self.name}.eval" not in self._names(self.folder):
            return None
        try:
            log = read_eval_log(self.location, header_only=True)
        except (BadZipFile, ValueError):
            raise InputError(f"{self.location} is not a readable log. Move it away.") from None
        if not (record := run_record(log)):
            raise InputError(f"{self.location} was not made by `alme run`. Move it away.")
        may_stop_early = TaskRecord.read(log.eval.metadata).precision
        is_whole = may_stop_early or len(log.eval.dataset.sample_ids or []) == record["samples"]
        return log if log.status == "success" and is_whole else None

    def shards(self) -> dict[int, Shard]:
        """Each shard that has begun. Ask `merged` afterwards: a merge deletes them."""
        numbers = (name for name in self._names(self._shards_dir) if name.isdecimal())
        found = {number: self.shard(number) for number in sorted(map(int, numbers))}
        return {number: shard for number, shard in found.items() if shard}

    def shard(self, number: int, *, repair: bool = False) -> Shard | None:
        """One shard. With `repair`, logs that a crash left unreadable are deleted."""
        if number in self._done:
            return self._done[number]
        done = self._logs_in(f"{self._shards_dir}/{number}")
        for file in done or self._logs_in(self.attempts_dir(number)):
            try:
                shard = _read_shard(file, is_done=bool(done))
            except (FileNotFoundError, IndexError):  # another worker has just moved or merged it
                continue
            except (BadZipFile, ValueError):
                if repair:
                    notice(f"Warning: {file} is damaged, so its trials will run again.")
                    self._files.rm(file)
                continue
            if shard.is_done:
                self._done[number] = shard
            return shard
        return None

    def of_other_models(self) -> list["TaskLogs"]:
        """The same task's other logs in the folder."""
        task = self.name.partition("_")[0]
        matches = (re.fullmatch(r"(.+)\.(eval|shards)", name) for name in self._names(self.folder))
        names = {found[1] for found in matches if found and found[1].startswith(f"{task}_")}
        return [TaskLogs(self.folder, name) for name in sorted(names - {self.name})]

    def merge(self, task: Task, samples: int) -> EvalLog:
        """Write the finished log, and delete the shards."""
        with self._lock("merge"):
            if self._is_local:
                # Inspect's own lock outlives a killed merge. Ours does not, and we hold it.
                Path(self.folder, f"{self.name}.merge.lock").unlink(missing_ok=True)
            try:
                return merge_eval_log_shards(
                    self.location, task, sample_count=samples, delete_shards=True
                ).log
            except Exception as error:
                # S3 has no lock, so two last workers both merge, and either may win.
                if merged := self.merged():
                    return merged
                if isinstance(error, ShardSetError):
                    raise InputError(str(error)) from None
                raise

    def delete_shards(self) -> None:
        self._done.clear()
        if self._names(self._shards_dir):
            with suppress(FileNotFoundError):  # the worker that merged is deleting them too
                self._files.rm(self._shards_dir, recursive=True)

    @contextmanager
    def claim(self, number: int) -> Iterator[None]:
        """Keep a second command on the same disk from paying for the same shard."""
        try:
            with self._lock(str(number), timeout=0):
                yield
        except Timeout:
            raise InputError(
                f"Another `alme run` is working on {self._shards_dir}. Let it finish, or "
                "give each command its own --shard K/N."
            ) from None

    @contextmanager
    def _lock(self, purpose: str, timeout: float = -1) -> Iterator[None]:
        if not self._is_local:
            yield
            return
        with FileLock(Path(self.folder, ".locks", f"{self.name}.{purpose}"), timeout=timeout):
            yield

    def _logs_in(self, folder: str) -> list[str]:
        """The newest first."""
        names = reversed(self._names(folder))
        return [f"{folder}/{name}" for name in names if re.fullmatch(r"[^.].*\.eval", name)]

    def _names(self, folder: str) -> list[str]:
        try:
            paths = self._files.ls(folder, detail=False)
        except FileNotFoundError:
            return []
        except BotoCoreError as error:
            raise InputError(
                f"{self.folder} cannot be reached: {error}. Check the AWS_ settings."
            ) from None
        return sorted(path.rstrip("/").rpartition("/")[2] for path in paths)


def headline_score(trial: EvalSampleSummary) -> list[Score]:
    """The score behind the headline, if the trial has one. A user's task may add others."""
    return [score for score in (trial.scores or {}).values() if holds_outcome(score.value)][:1]


def reopen_if_cut_short(attempt: EvalLog, *, gave_up: bool = False) -> bool:
    """Mark as cancelled an attempt that skipped trials or gave up. Inspect takes it for done."""
    results = attempt.results  # there are none if every trial was skipped
    skipped = not results or (results.early_stopping and results.early_stopping.early_stops)
    if attempt.status != "success" or not (gave_up or skipped):
        return False
    header = read_eval_log(attempt.location, header_only=True)
    header.status, header.results = "cancelled", None
    write_eval_log(header, attempt.location, header_only=True)
    return True


def _read_shard(file: str, *, is_done: bool) -> Shard:
    header = read_eval_log(file, header_only=True)
    trials = read_eval_log_sample_summaries(file)
    scored = [trial for trial in trials if trial.error is None]
    outputs = (read_eval_log_sample(file, trial.id, trial.epoch).output for trial in scored)
    return Shard(
        header,
        len(scored),
        errors={(each.id, each.epoch): each.error for each in trials if each.error is not None},
        model_version=next(filter(None, map(answering_version, outputs)), None),
        reader_version=min(
            (reader_version(each.metadata) for trial in scored for each in headline_score(trial)),
            default=READER_VERSION,
        ),
        is_done=is_done,
    )
