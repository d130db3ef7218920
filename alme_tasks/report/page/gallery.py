"""Choose the failures to show, and fetch them from their logs."""

from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

import numpy as np
from inspect_ai.log import EvalSample, read_eval_log_samples_by_id

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis.alme.hearing import HEARD, tdr_subsets
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.wording import plain_name
from alme_tasks.report.page.cases import Case, conflict_case, triplet_case
from alme_tasks.report.page.media import Media
from alme_tasks.report.reading.logs import noting_corruption
from alme_tasks.report.reading.run import Run
from alme_tasks.scorers.triplet_metrics import VERDICT_KEYS

_FAILURES = (
    Outcome.FOLLOWED_TEXT,
    Outcome.OTHER,
    Outcome.INVALID,
    Outcome.PARTLY_CORRECT,
    Outcome.ALL_WRONG,
)
_TAGS = {Outcome.FOLLOWED_TEXT: "followed the text", Outcome.OTHER: "gave a third value"}


class Gallery(NamedTuple):
    cases: list[Case]
    problems: list[str]
    """Logs whose samples could not be read."""


def gallery(run_set: RunSet, size: int, media: Media) -> Gallery:
    """Up to `size` failures of the main runs, taken in turn from each run and each language."""
    # The authors' result files hold neither what was said nor what was written.
    runs = run_set.main if run_set.kind != "imported" else []
    turns = zip_longest(*([(run, row) for row in _failures(run_set, run, size)] for run in runs))
    chosen = list(islice(filter(None, chain.from_iterable(turns)), size))
    problems: list[str] = []
    samples = dict(_samples([row for _, row in chosen], problems))
    cases = [
        _case(run_set, run, row, samples[_key(row)], media)
        for run, row in sorted(chosen, key=lambda each: runs.index(each[0]))
        if _key(row) in samples
    ]
    return Gallery(cases, problems)


def _failures(run_set: RunSet, run: Run, size: int) -> list[dict[str, Any]]:
    """In an order that the ids fix. Those that the model can hear come first in each language."""
    tally = run_set.tally(run)
    subsets = tdr_subsets(run_set, run) if isinstance(run_set, AlmeRunSet) else {}
    heard = np.isin(tally.items, subsets[HEARD].items if HEARD in subsets else [])
    trials = run.answered.assign(heard=heard, draw=tally.items)
    failures = trials[trials["outcome"].isin(_FAILURES)].drop_duplicates("item_id")
    failures = failures.sort_values(["heard", "draw"], ascending=[False, True])
    kind = failures["language"].mask(failures["outcome"] == Outcome.INVALID, Outcome.INVALID)
    turns = failures.assign(turn=failures.groupby(kind).cumcount())
    return list(turns.sort_values("turn", kind="stable").head(size).to_dict("records"))


def _key(row: dict[str, Any]) -> tuple[str, str, int]:
    return row["log"], row["sample_id"], row["epoch"]


def _samples(
    rows: list[dict[str, Any]], problems: list[str]
) -> Iterator[tuple[tuple[str, str, int], EvalSample]]:
    for log in dict.fromkeys(row["log"] for row in rows):
        keys = [_key(row) for row in rows if row["log"] == log]
        with noting_corruption(log, problems):
            wanted = [key[1:] for key in keys]
            yield from zip(
                keys,
                read_eval_log_samples_by_id(log, wanted, resolve_attachments=True),
                strict=True,
            )


def _case(run_set: RunSet, run: Run, row: dict[str, Any], sample: EvalSample, media: Media) -> Case:
    label = run_set.label(run)
    if not isinstance(run_set, AlmeRunSet):
        return triplet_case(sample, label, [row[key] for key in VERDICT_KEYS], run.setup, media)
    outcome = _TAGS.get(row["outcome"]) or f"invalid: {plain_name(row['reason'])}"
    tags = [outcome, *([HEARD.lower()] if row["heard"] else [])]
    return conflict_case(sample, label, tags, run.setup, media)
