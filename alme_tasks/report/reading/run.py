"""A run: one model on one task under one setup, however many logs hold it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

import pandas as pd

from alme_tasks.common.errors import CodedWarning
from alme_tasks.datasets.own_columns import OWN_COLUMN
from alme_tasks.measurement.measures import Measure
from alme_tasks.measurement.setup import Setup
from alme_tasks.scorers.replies import READER_VERSION

TRIAL_COLUMNS = {
    "sample_id": "str",
    "epoch": "int64",
    "item_id": "str",
    "cluster": "str",
    "language": "str",
    "outcome": "str",
    "answer": "str",
    "model_version": "str",
    "media_hash": "str",
    "log": "str",
    # ALME
    "reason": "str",
    "flip_type": "str",
    "swapped": "boolean",
    "audio_answer_first": "boolean",
    "audio_answer_shorter": "boolean",
    "verified_first": "boolean",
    "key_element_heard": "boolean",
    "ref_text": "str",
    "transcript": "str",
    "question": "str",
    # The tasks without choices
    "slot": "str",
    "said_value": "str",
    "text_value": "str",
    "decided_by": "str",
    # Triplets
    "country": "str",
    "category": "str",
    "statement_0": "str",
    "statement_1": "str",
    "statement_2": "str",
    "true_index": "Int64",
    "verdict_0": "str",
    "verdict_1": "str",
    "verdict_2": "str",
    "true_accepted": "Int64",
    "false_rejected": "Int64",
    # Synthetic speech, and the triplets' own
    "voice_name": "str",
}
UNANSWERED = ("failed", "excluded")


@dataclass(frozen=True, eq=False)
class Run:
    id: str
    setup: Setup
    trials: pd.DataFrame
    """From `trial_frame`."""
    created: datetime
    n_planned: int
    unfinished: bool
    warnings: tuple[CodedWarning, ...] = ()
    reader_version: int = READER_VERSION
    """The oldest version of the reply reader behind its scores."""
    key_element: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """The cascade's `heard` and `total` by language, with the stimuli that B left out."""
    text_model_for: tuple[str, ...] = ()
    """The audio models whose text-only tasks this model ran, under `alme run --text-model`."""
    packages: Mapping[str, str] = field(default_factory=dict)
    """The versions of Inspect and of this package that ran it."""
    name: str | None = None
    """What `--name` calls its model."""
    place: int = 0
    """Of the first path that held it, among those that the user named."""
    first_trial_at: float = 0
    """When that began, as a timestamp."""

    @property
    def order(self) -> tuple[datetime, float, str]:
        """Sorts runs oldest first. `created` alone would tie, since it has whole seconds."""
        return self.created, self.first_trial_at, self.id

    @property
    def aliases(self) -> set[str]:
        """What a user may call its model."""
        return set(filter(None, (self.setup.model, self.setup.arm, self.name)))

    @cached_property
    def answered(self) -> pd.DataFrame:
        """The trials that the log's metrics are over."""
        return self.trials[~self.trials["outcome"].isin(UNANSWERED)]

    @cached_property
    def file(self) -> str:
        """The file of its first trial. One of the authors' holds several conditions."""
        return str(self.trials["log"].iloc[0])

    @cached_property
    def n_failed(self) -> int:
        return int((self.trials["outcome"] == "failed").sum())

    @cached_property
    def items(self) -> frozenset[str]:
        """The stimuli or triplets that were answered."""
        return frozenset(self.answered["item_id"].tolist())

    @cached_property
    def languages(self) -> tuple[str, ...]:
        return self._distinct("language")

    @cached_property
    def flip_types(self) -> tuple[str, ...]:
        return self._distinct("flip_type")

    @cached_property
    def model_versions(self) -> tuple[str, ...]:
        return self._distinct("model_version")

    def _distinct(self, column: str) -> tuple[str, ...]:
        return tuple(sorted(self.trials[column].dropna().unique()))


def trial_frame(rows: Iterable[Mapping[str, Any]], measure: Measure) -> pd.DataFrame:
    """Rows as a table with every column, in an order that does not depend on scheduling."""
    rows = list(rows)
    own = sorted(name for name in set().union(*rows) if name.startswith(OWN_COLUMN))
    kinds = TRIAL_COLUMNS | dict.fromkeys(own, "str")
    frame = pd.DataFrame(rows, columns=list(kinds), dtype=object)
    frame = frame.astype({name: _dtype(kind) for name, kind in kinds.items()})
    frame["counted"] = frame["outcome"].isin(measure.denominator)
    frame["hit"] = frame["outcome"].isin(measure.hits)
    return frame.sort_values(["sample_id", "epoch"], ignore_index=True)


def _dtype(kind: str) -> object:
    # Spelled out, because before pandas 3 "str" turns a missing value into the text "nan".
    return pd.StringDtype("pyarrow", na_value=float("nan")) if kind == "str" else kind
