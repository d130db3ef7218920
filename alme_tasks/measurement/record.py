"""What a task writes in its log's metadata: its setup, and facts about its samples."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import Field

from alme_tasks.common.errors import CodedWarning
from alme_tasks.measurement.setup import Setup

LOG_FORMAT = 1
"""Of the task's and the samples' metadata, and the scores' values: see docs/logs.md."""
TASK_VERSION = "1-A"
"""The number rises when results stop being comparable. Any change stops a run from resuming."""

_UNCODED_OPENINGS = {
    "This is the bundled demo set": "demo_data",
    "Intervals resample": "few_clusters",
}
"""The first release stored its warnings without codes. These are the ones that readers look for."""


class TaskRecord(Setup, frozen=True):
    """docs/logs.md gives the fields' meanings. Only those that a task sets are written."""

    log_format: int = Field(LOG_FORMAT, alias="alme_log_format")
    precision: float | None = None
    audio_seconds: float = 0.0
    warnings: tuple[str, ...] = ()
    warning_codes: tuple[str, ...] = Field((), alias="alme_warning_codes")
    trust: str | None = None
    # The cascade
    key_element: dict[str, dict[str, int]] = Field(default_factory=dict)
    n_left_out: int = 0

    def metadata(self) -> dict[str, Any]:
        """As the task's metadata."""
        written = self.model_dump(mode="json", by_alias=True, exclude_unset=True)
        return {"alme_log_format": self.log_format, **written}

    @classmethod
    def read(cls, metadata: Mapping[str, Any] | None) -> Self:
        """From a task's or a log's metadata."""
        return cls.model_validate(
            {
                **cls.without_users_keys(metadata or {}),
                **dict.fromkeys(_NOT_THE_TASKS),
                "model": "",
            },
            by_name=False,
        )

    def with_warnings(self, warnings: Sequence[CodedWarning]) -> Self:
        texts, codes = tuple(map(str, warnings)), tuple(each.code for each in warnings)
        return self.model_copy(update={"warnings": texts, "warning_codes": codes})

    @property
    def coded_warnings(self) -> tuple[CodedWarning, ...]:
        codes = self.warning_codes or map(_code_of_uncoded, self.warnings)
        return tuple(map(CodedWarning, codes, self.warnings))


class TripletRecord(TaskRecord, frozen=True):
    """docs/triplets.md gives the fields' meanings."""

    language: str
    blind: bool
    licence: str | None
    requests_per_sample: int


_NOT_THE_TASKS = ("generation", "model_args_hash", "own_task", "added_steps", "model_roles")
"""Fields of the setup that Inspect records. In the metadata, such a key is the user's own."""


def _code_of_uncoded(text: str) -> str:
    codes = (code for opening, code in _UNCODED_OPENINGS.items() if text.startswith(opening))
    return next(codes, "uncoded")
