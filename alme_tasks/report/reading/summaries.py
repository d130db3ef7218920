"""A log's sample summaries, as plain dictionaries."""

from typing import Any

from alme_tasks.providers.inspect_internals.summaries import stored_summaries

Summary = dict[str, Any]
"""The fields of Inspect's `EvalSampleSummary`."""


def read_summaries(file: str) -> list[Summary]:
    """Those of the samples that ended. One that was cancelled in flight has not failed."""
    return [
        each
        for each in stored_summaries(file)
        if not str(each.get("error")).startswith("CancelledError")
    ]
