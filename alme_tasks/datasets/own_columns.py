"""A user's own columns, which go with a row to its trials, so that results can be split by them."""

import math
from collections.abc import Mapping
from itertools import islice

from alme_tasks.datasets.rows import Question
from alme_tasks.datasets.value_rows import ValueStimulus

MOST_COLUMNS = 50
LONGEST_VALUE = 200
_ROW_FIELDS = frozenset(
    (
        *ValueStimulus.model_fields,
        *Question.model_fields,
        *("audio", "file_name", "accent_bucket", "client_id", "source"),
    )
)

OwnColumns = Mapping[str, str | int | float | bool]


def is_row_field(name: str) -> bool:
    """Whether a column of this name is read as a part of a stimulus, or written by a build."""
    return name in _ROW_FIELDS or name.startswith(("question", "choice_"))


def own_columns(fields: Mapping[str, object]) -> OwnColumns:
    """The other fields that hold a number or a short text."""
    kept = (
        (name, value.strip() if isinstance(value, str) else value)
        for name, value in fields.items()
        if name and not is_row_field(name) and isinstance(value, str | int | float)
        if (0 < len(value.strip()) <= LONGEST_VALUE if isinstance(value, str) else _is_real(value))
    )
    return dict(islice(kept, MOST_COLUMNS))


def _is_real(number: float) -> bool:
    return isinstance(number, int) or math.isfinite(number)
