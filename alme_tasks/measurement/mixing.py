"""Tell samples of different data apart. Inspect's retries reuse a sample by its id alone."""

from collections.abc import Iterable, Mapping
from typing import Any

from alme_tasks.common.errors import InputError
from alme_tasks.common.seeding import digest

DATA_KEY = "alme_data"
"""Where a sample's metadata has its `data_hash`. The first release's samples have none."""
MIXED_CURE = "Results are not mixed: move that log away, and run the task again from its start."

_HASHES = (
    *("dataset_hash", "audio_hash", "image_hash"),
    *("prompt_hash", "degradation_hash", "asr_hash"),
)
"""Logs store a hash of these, so the list cannot change."""


def data_hash(task_metadata: Mapping[str, Any]) -> str:
    """Of all that a task read from files: rows, clips, images, prompt, noise and transcripts."""
    return digest([task_metadata.get(name) for name in _HASHES])[:10]


def refuse_mixed(sample_metadata: Iterable[Mapping[str, Any]]) -> None:
    """Raise unless these samples were all made from the same data."""
    if len({each.get(DATA_KEY) for each in sample_metadata} - {None}) > 1:
        raise InputError(
            "This eval reuses trials from an earlier log, and the rows, media or prompt have "
            f"changed since. {MIXED_CURE}",
            code="mixed_data",
        )
