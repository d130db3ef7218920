"""Read a log's sample summaries from the file in which Inspect keeps them."""

import json
from contextlib import suppress
from typing import Any
from zipfile import ZipFile

from inspect_ai.log import read_eval_log_sample_summaries


def stored_summaries(file: str) -> list[dict[str, Any]]:
    """Each `EvalSampleSummary` of the log, as a dictionary."""
    # Inspect's reader shortens every text again, which takes most of its time. So a finished
    # local `.eval` has its one member read directly. Without that member, only speed is lost.
    if file.endswith(".eval") and "://" not in file:
        with ZipFile(file) as log, suppress(KeyError):
            return list(json.loads(log.read("summaries.json")))
    return [summary.model_dump() for summary in read_eval_log_sample_summaries(file)]
