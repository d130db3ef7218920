"""A user's own columns, which go with a row to its trials, so that results can be split by them."""

import re
from collections.abc import Mapping
from itertools import islice
from unicodedata import normalize

from alme_tasks.datasets.rows import Question
from alme_tasks.datasets.value_rows import ValueStimulus

OWN_COLUMN = "alme_column_"
"""Starts a column's key in a sample's metadata. A log's summary would drop a large mapping."""
MOST_COLUMNS = 50
LONGEST_VALUE = 200
_SECRET_NAME = re.compile(
    r"(?:(?:api|access|private|secret)_?key|token|secret|password|passwd|passcode|credentials?"
    r"|authorization|cookie|(?:^|_)pin)$"
)
_SECRET_ADDRESS = re.compile(r"://[^/\s]*@|://\S*\?\S*=")
"""With a user's password, or with a query, which may sign a link to a recording."""
_ROW_FIELDS = frozenset(
    (
        *ValueStimulus.model_fields,
        *Question.model_fields,
        *("audio", "file_name", "accent_bucket", "client_id", "source"),
    )
)


def is_row_field(name: str) -> bool:
    """Whether a column of this name is read as a part of a stimulus, or written by a build."""
    return name in _ROW_FIELDS or name.startswith(("question", "choice_"))


def own_columns(fields: Mapping[str, object]) -> dict[str, str]:
    """The other fields that hold a number or a short text, as text.

    Logs are shared, so those that look like credentials are left out.
    """
    texts = (
        (_storable(name), _storable(str(value).strip()))
        for name, value in fields.items()
        if isinstance(value, str | int | float) and value == value
        if name[:1].isalnum() and len(name) <= LONGEST_VALUE
        if not is_row_field(name) and not _SECRET_NAME.search(name)
    )
    short = ((name, text) for name, text in texts if 0 < len(text) <= LONGEST_VALUE)
    return dict(islice((c for c in short if not _SECRET_ADDRESS.search(c[1])), MOST_COLUMNS))


def _storable(text: str) -> str:
    """JSON may hold half of an emoji, which no log can."""
    return normalize("NFC", text.encode(errors="replace").decode())
