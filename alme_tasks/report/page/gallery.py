"""Count the failures, choose those to show, and fetch them from their logs."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from inspect_ai.log import EvalSample, read_eval_log_samples_by_id

from alme_tasks.measurement.outcomes import Outcome
from alme_tasks.report.analysis.alme.hearing import HEARD, tdr_subsets
from alme_tasks.report.analysis.alme.run_set import AlmeRunSet
from alme_tasks.report.analysis.run_set import RunSet
from alme_tasks.report.analysis.wording import group_name, plain_name
from alme_tasks.report.page.cases import Contents, conflict_contents, triplet_contents
from alme_tasks.report.page.media import Media
from alme_tasks.report.reading.logs import noting_corruption
from alme_tasks.report.reading.run import Run

CARDS_AN_EXAMPLE = 20
"""For each card with media, the page holds this many in all."""
MOST_EXAMPLES = 500
# Samples that are held at once. With its media, or a reply that loops, one can take megabytes.
_AT_ONCE_WITH_MEDIA, _AT_ONCE = 24, 500
_FILTERS = ["model", "language", "kind", "failure"]
_FAILURES = {
    Outcome.FOLLOWED_TEXT: "followed the text",
    Outcome.OTHER: "gave a third value",
    Outcome.PARTLY_CORRECT: "partly correct",
    Outcome.ALL_WRONG: "all wrong",
    Outcome.INVALID: "invalid",
}

Row = dict[str, Any]


class Group(NamedTuple):
    """What the page's filters tell apart."""

    model: str
    """A run's label."""
    language: str
    kind: str
    """The flip type, or a triplet's category."""
    outcome: str


class Case(NamedTuple):
    group: Group
    item: str
    tags: Sequence[str]
    contents: Contents


class Gallery(NamedTuple):
    cases: Sequence[Case] = ()
    counts: Sequence[tuple[Group, int]] = ()
    """Of all the failures, with a card or without."""
    options: Sequence[tuple[str, dict[str, str]]] = ()
    """Each field of `Group`, with its values and their names, even those that never failed."""
    n_unanswered: int = 0
    problems: Sequence[str] = ()
    """Logs whose samples could not be read."""

    @property
    def total(self) -> int:
        return sum(count for _, count in self.counts)

    @property
    def fullest(self) -> tuple[int, int]:
        """The `--examples` that gives the most failures a card, and how many those are."""
        examples = min(math.ceil(self.total / CARDS_AN_EXAMPLE), MOST_EXAMPLES)
        return examples, min(self.total, examples * CARDS_AN_EXAMPLE)


def gallery(run_set: RunSet, examples: int, media: Media) -> Gallery:
    """The main runs' failures: `examples` cards with media, and then cards without."""
    # The authors' result files hold neither what was said nor what was written.
    if not examples or not run_set.main or run_set.kind == "imported":
        return Gallery()
    runs = {run_set.label(run): run for run in run_set.main}
    trials = pd.concat([_trials(run_set, run) for run in runs.values()], ignore_index=True)
    failures = trials[trials["failure"].notna()]
    rows: list[Row] = _in_turns(failures).head(examples * CARDS_AN_EXAMPLE).to_dict("records")
    problems: list[str] = []
    cases = [
        _case(run_set, runs[row["model"]], row, sample, source)
        for part, source in ((rows[:examples], media), (rows[examples:], None))
        for row, sample in _samples(part, problems, with_media=source is not None)
    ]
    counts = failures.groupby(_FILTERS).size()
    return Gallery(
        cases,
        [(Group(*values), int(count)) for values, count in counts.items()],
        [
            ("model", {label: label for label in runs}),
            ("language", _options(trials["language"], plain_name)),
            ("kind", _options(trials["kind"], partial(_kind_name, run_set))),
            ("outcome", _options(trials["failure"], str)),
        ],
        sum(run.n_failed for run in runs.values()),
        list(dict.fromkeys(problems)),
    )


def _trials(run_set: RunSet, run: Run) -> pd.DataFrame:
    """The run's answered trials, with `_FILTERS`. `failure` is missing where there is none."""
    trials, tally = run.answered, run_set.tally(run)
    subsets = tdr_subsets(run_set, run) if isinstance(run_set, AlmeRunSet) else {}
    failure = trials["outcome"].map(_FAILURES).astype(trials["outcome"].dtype)
    invalid = "invalid: " + trials["reason"].str.replace("_", " ")
    return trials.assign(
        model=run_set.label(run),
        kind=trials["flip_type"].fillna(trials["category"]).fillna(""),
        failure=invalid.where(failure.notna()).fillna(failure),
        heard=np.isin(tally.items, subsets[HEARD].items if HEARD in subsets else []),
        draw=tally.items,
    )


def _in_turns(failures: pd.DataFrame) -> pd.DataFrame:
    """Each model and language takes its turn, so one with few failures has a card for them all.

    Within its turns, each kind and outcome takes its own. Stimuli that the model can hear come
    first, and those that failed in an earlier epoch or order last. The ids fix the rest.
    """
    order = failures.assign(again=failures.duplicated(["model", "item_id"]))
    order = order.sort_values(["again", "heard", "draw"], ascending=[True, False, True])
    for columns in (_FILTERS, ["model", "language"]):
        order = order.iloc[np.argsort(order.groupby(columns).cumcount(), kind="stable")]
    return order


def _options(values: pd.Series, name: Callable[[str], str]) -> dict[str, str]:
    return {value: name(value) for value in sorted(filter(None, set(values.dropna())), key=name)}


def _kind_name(run_set: RunSet, kind: str) -> str:
    return group_name("flip_type" if isinstance(run_set, AlmeRunSet) else "category", kind)


def _samples(
    rows: list[Row], problems: list[str], *, with_media: bool
) -> Iterator[tuple[Row, EvalSample]]:
    """In the rows' order, less those whose log cannot be read."""
    size = _AT_ONCE_WITH_MEDIA if with_media else _AT_ONCE
    for start in range(0, len(rows), size):
        batch = dict(enumerate(rows[start : start + size]))
        found: dict[int, EvalSample] = {}
        for log in dict.fromkeys(row["log"] for row in batch.values()):
            own = {place: row for place, row in batch.items() if row["log"] == log}
            with noting_corruption(log, problems):
                samples = read_eval_log_samples_by_id(
                    log,
                    [(row["sample_id"], row["epoch"]) for row in own.values()],
                    resolve_attachments=with_media,
                    exclude_fields=None if with_media else {"events", "messages", "attachments"},
                )
                found |= zip(own, samples, strict=True)
        yield from ((batch[place], found[place]) for place in sorted(found))


def _case(run_set: RunSet, run: Run, row: Row, sample: EvalSample, media: Media | None) -> Case:
    group = Group(*(row[column] for column in _FILTERS))
    tags = (
        *(group.outcome, plain_name(group.language), _kind_name(run_set, group.kind)),
        row["country"],
        row["heard"] and HEARD.lower(),
        row["decided_by"] == "grader" and "read by the grader",
    )
    contents = conflict_contents if isinstance(run_set, AlmeRunSet) else triplet_contents
    return Case(
        group,
        row["sample_id"] + f", epoch {row['epoch']}" * (row["epoch"] > 1),
        [tag for tag in tags if isinstance(tag, str) and tag],
        contents(sample, row, run.setup, media),
    )
