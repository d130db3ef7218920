"""Inspect's logs become runs. Retries, shards and copies of a run count once."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from inspect_ai.log import EvalLog, read_eval_log

from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest
from alme_tasks.measurement.measures import MEASURES
from alme_tasks.measurement.mixing import DATA_KEY, MIXED_CURE, data_hash
from alme_tasks.measurement.record import LOG_FORMAT, TaskRecord
from alme_tasks.measurement.setup import Aspect, Setup
from alme_tasks.report.reading.rows import TrialRow, score_metadata, trial_row
from alme_tasks.report.reading.run import Run, trial_frame
from alme_tasks.report.reading.summaries import Summary, read_summaries
from alme_tasks.scorers.replies import READER_VERSION

_SHARD = re.compile(r"(.+)\.shards[/\\]([^/\\]+)[/\\](?:attempts[/\\])?([^/\\]+)")


class _Shard(NamedTuple):
    merged: str
    """The log that it belongs to, whether or not that exists yet."""
    number: str
    attempt: str
    """The file's name, which starts with its time."""


class _Log(NamedTuple):
    file: str
    header: EvalLog
    setup: Setup

    @property
    def created(self) -> datetime:
        return datetime.fromisoformat(self.header.eval.created)

    @property
    def shard(self) -> _Shard | None:
        found = _SHARD.fullmatch(self.file)
        return _Shard(f"{found[1]}.eval", found[2], found[3]) if found else None

    @property
    def metadata(self) -> dict[str, Any]:
        return self.header.eval.metadata or {}

    @property
    def is_part(self) -> bool:
        """Whether it is a shard, even one that was copied out of its folder."""
        return bool(self.shard) or ("alme_run" in self.metadata and not self.header.eval.shards)


def runs_in_logs(files: Iterable[str], corrupt: list[str]) -> Iterator[Run]:
    """The runs in `files`, which come oldest first. Unreadable ones are added to `corrupt`."""
    logs = []
    for file in files:
        with noting_corruption(file, corrupt):
            header = read_eval_log(file, header_only=True)
            if _is_ours(file, header):
                logs.append(_Log(file, header, Setup.of_log(header)))
    logs.sort(key=lambda log: log.created)
    task_ids = dict(_task_ids(logs))
    lineages: defaultdict[tuple[str, object], list[_Log]] = defaultdict(list)
    for log in logs:
        # A retry keeps its task's id. It joins only if the data and the prompt are unchanged.
        whole = log.shard.merged if log.shard else log.file
        lineages[task_ids.get(whole, whole), log.setup.key(~Aspect.NOTE)].append(log)
    origins: dict[str, str] = {}
    for (lineage, _), members in lineages.items():
        yield from _runs(lineage, _without_merged_shards(members), corrupt, origins)


@contextmanager
def noting_corruption(file: str, corrupt: list[str]) -> Iterator[None]:
    """Add a log that cannot be read to `corrupt`, and go on."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # zip, zstd, JSON and pydantic each have their own
        corrupt.append(f"{file} cannot be read as a log ({type(error).__name__})")


def _is_ours(file: str, header: EvalLog) -> bool:
    metadata = header.eval.metadata or {}
    if metadata.get("alme_log_format", 0) > LOG_FORMAT:
        raise InputError(f"{file} was written by a later alme-tasks. Upgrade to read it.")
    return "alme_log_format" in metadata and metadata.get("measure") in tuple(MEASURES)


def _task_ids(logs: list[_Log]) -> Iterator[tuple[str, str]]:
    """Each file's. A merge takes its own from the file's name, which other folders have too."""
    merges: dict[str, str] = {}
    for log in logs:
        spec = log.header.eval
        if spec.shards:
            merges[spec.task_id] = spec.eval_id
        yield log.file, merges.get(spec.task_id, spec.task_id)


def _without_merged_shards(logs: list[_Log]) -> list[_Log]:
    """Leave unread the shards that a finished merge holds."""
    merged = {
        (log.file, entry.shard): entry.log
        for log in logs
        if log.header.eval.shards and log.header.status == "success"
        for entry in log.header.eval.shards.ledger
    }
    return [
        log for log in logs if not log.shard or log.shard.attempt > merged.get(log.shard[:2], "")
    ]


def _refuse_mixed(log: _Log, samples: list[Summary], origins: dict[str, str]) -> None:
    """Raise if a retry carried samples into a log of other data.

    A first release's sample does not say what it was made from. `origins` has that by its uuid,
    from the first log that held it.
    """
    own = data_hash(log.metadata)
    for sample in samples:
        made_from = sample["metadata"].get(DATA_KEY)
        if not made_from and sample.get("uuid"):
            made_from = origins.setdefault(sample["uuid"], own)
        if made_from not in (None, own) and not sample.get("error"):
            raise InputError(
                f"{log.file} reuses trials, such as {sample['id']}, from before the rows, media "
                f"or prompt changed. {MIXED_CURE}",
                code="mixed_data",
            )


def _runs(
    lineage: str, logs: list[_Log], corrupt: list[str], origins: dict[str, str]
) -> Iterator[Run]:
    """One run, unless `inspect score` left a copy that reads the replies by another rule."""
    rows: defaultdict[Setup, dict[tuple[str, int], TrialRow]] = defaultdict(dict)
    read: defaultdict[Setup, list[_Log]] = defaultdict(list)
    starts: list[float] = []
    for log in logs:
        with noting_corruption(log.file, corrupt):
            samples = read_summaries(log.file)
            _refuse_mixed(log, samples, origins)
            rules = (score_metadata(sample).get("match") for sample in samples)
            setup = logs[0].setup.model_copy(
                update={"match": next(filter(None, rules), log.setup.match)}
            )
            for row in [trial_row(sample, log.file) for sample in samples]:
                key = row["sample_id"], row["epoch"]
                if row["outcome"] != "failed" or key not in rows[setup]:
                    rows[setup][key] = row
            read[setup].append(log)
            times = filter(None, (sample.get("started_at") for sample in samples))
            starts += (datetime.fromisoformat(time).timestamp() for time in times)
    first = min(starts, default=0)
    return (_run(lineage, setup, each, rows[setup].values(), first) for setup, each in read.items())


def _run(
    lineage: str, setup: Setup, logs: list[_Log], rows: Collection[TrialRow], first_trial_at: float
) -> Run:
    newest = logs[-1]
    metadata, record = newest.metadata, TaskRecord.read(newest.metadata)
    readers = (row["reader_version"] for row in rows if "reader_version" in row)
    n_planned, finished = _progress(logs, len(rows))
    return Run(
        id=digest(lineage, setup.identity)[:12],
        setup=setup,
        trials=trial_frame(rows, setup.headline),
        created=logs[0].created,
        n_planned=n_planned,
        unfinished=not finished,
        warnings=record.coded_warnings,
        reader_version=min(readers, default=READER_VERSION),
        key_element=record.key_element,
        text_model_for=tuple(metadata.get("alme_run", {}).get("text_model_for", ())),
        packages=newest.header.eval.packages,
        first_trial_at=first_trial_at,
    )


def _progress(logs: list[_Log], n_trials: int) -> tuple[int, bool]:
    """How many trials were planned, and whether the run got to its end."""
    whole = [log.header for log in logs if not log.is_part]
    last = whole[-1] if whole else logs[-1].header
    epochs = last.eval.config.epochs or 1
    if not whole:
        # Only `alme run` tells a shard about the others. Without it, the whole set is the plan.
        samples = logs[-1].metadata.get("alme_run", {}).get("samples") or last.eval.dataset.samples
        planned = (samples or 0) * epochs
        latest = {log.shard and log.shard.number: log.header.status for log in logs}
        return planned, n_trials >= planned and set(latest.values()) == {"success"}
    ids = last.eval.dataset.sample_ids
    planned = (len(ids) if ids else last.eval.dataset.samples or 0) * epochs
    if last.results and last.results.early_stopping:
        planned -= len(last.results.early_stopping.early_stops)
    return max(planned, n_trials), n_trials >= planned and last.status == "success"
