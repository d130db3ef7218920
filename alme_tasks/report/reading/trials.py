"""The one table of trials."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from alme_tasks.common.errors import InputError, summarise
from alme_tasks.common.progress import notice
from alme_tasks.datasets.own_columns import OWN_COLUMN
from alme_tasks.measurement.setup import Setup
from alme_tasks.report.reading.authors import runs_in_results, without_totals
from alme_tasks.report.reading.logs import runs_in_logs
from alme_tasks.report.reading.replies import REPLY_COLUMNS, with_replies
from alme_tasks.report.reading.run import Run
from alme_tasks.report.reading.sources import Location, find_sources

_DTYPES: dict[object, str] = {float | None: "float64", int: "int64", bool: "bool"}
_ONLY_OF_TRIPLETS = ("country", "category")


class Found(NamedTuple):
    runs: list[Run]
    """Oldest first."""
    corrupt: list[str]
    """What is wrong with each file that was skipped."""


def load_trials(
    paths: Location | Iterable[Location], *, skip_corrupt: bool = False, replies: bool = False
) -> pd.DataFrame:
    """Every trial under `paths`, one a row. docs/report.md describes the columns.

    Retried logs, shards and their merged log count once. Other tasks' logs are passed over.

    Args:
        paths: Folders of logs, logs, or result files of the ALME authors' harness.
        skip_corrupt: Name an unreadable file on stderr and go on, rather than raise.
        replies: Add the text of each reply. This reads every sample, which takes longer.

    Raises:
        InputError: A path does not exist, a file is corrupt, or there is no run of these tasks.
    """
    trials = trial_table(read_runs(paths, skip_corrupt=skip_corrupt).runs)
    return with_replies(trials) if replies else trials


def read_runs(paths: Location | Iterable[Location], *, skip_corrupt: bool = False) -> Found:
    """The runs behind `load_trials`, with those that have no trial yet."""
    locations = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    sources, corrupt = find_sources(locations), list[str]()
    runs = {run.id: run for run in runs_in_logs(sources.logs, corrupt)}
    for file in without_totals(sources.results, has_logs=bool(runs)):
        try:
            runs = {run.id: run for run in runs_in_results(file)} | runs
        except InputError as error:
            corrupt.append(str(error).rstrip("."))
    if corrupt and not (skip_corrupt and runs):
        raise InputError(f"{summarise(corrupt)}. Replace or remove what is corrupt.")
    for problem in corrupt:
        notice(f"Warning: {problem}. It is left out.")
    if not runs:
        raise InputError(
            f"No log of an alme-tasks task is in {', '.join(map(str, locations))}. "
            "Name the --log-dir of `alme run` or `inspect eval`."
        )
    placed = (
        replace(run, place=sources.places.get(run.file, 0)) if len(run.trials) else run
        for run in runs.values()
    )
    return Found(sorted(placed, key=lambda run: run.order), corrupt)


def trial_table(runs: Sequence[Run]) -> pd.DataFrame:
    """The runs' trials, each row after its run's identity and setup."""
    about = pd.DataFrame(
        {
            "run": run.id,
            **run.setup.model_dump(),
            "created": run.created,
            "unfinished": run.unfinished,
            "n_planned": run.n_planned,
        }
        for run in runs
    )
    text = runs[0].trials["outcome"].dtype
    kinds = {name: _DTYPES.get(each.annotation, text) for name, each in Setup.model_fields.items()}
    about = about.astype({"run": text, **kinds})
    about["created"] = pd.to_datetime(about["created"], utc=True)
    repeated = about.loc[about.index.repeat([len(run.trials) for run in runs])]
    trials = pd.concat([run.trials for run in runs], ignore_index=True)
    return _with_own_names(pd.concat([repeated.reset_index(drop=True), trials], axis=1))


def _with_own_names(table: pd.DataFrame) -> pd.DataFrame:
    """The user's columns under their own names, after `row_` where the table has that name."""
    for key in [name for name in table.columns if name.startswith(OWN_COLUMN)]:
        name, values = key.removeprefix(OWN_COLUMN), table.pop(key)
        if name in _ONLY_OF_TRIPLETS:
            table[name] = table[name].fillna(values)
            continue
        while name in table or name in REPLY_COLUMNS:
            name = f"row_{name}"
        table[name] = values
    return table
