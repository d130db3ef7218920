"""Audio tokens, which are priced apart and which Inspect's `ModelUsage` does not keep apart."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from inspect_ai.model import ModelOutput

if TYPE_CHECKING:
    from google.genai.types import ModalityTokenCount

AUDIO_INPUT_TOKENS = "audio_input_tokens"
"""A key of `ModelOutput.metadata`. They are part of the usage's input, cached or not."""
AUDIO_OUTPUT_TOKENS = "audio_output_tokens"
"""The same for output. Either key is missing where the provider did not say."""


def record_audio_tokens(output: ModelOutput, heard: int | None, spoken: int | None) -> None:
    """Put the counts that the provider gave in the output's metadata."""
    counts = {AUDIO_INPUT_TOKENS: heard, AUDIO_OUTPUT_TOKENS: spoken}
    if known := {key: count for key, count in counts.items() if count is not None}:
        output.metadata = (output.metadata or {}) | known


def gemini_audio_tokens(details: "Iterable[ModalityTokenCount] | None") -> int | None:
    """From Gemini's counts by modality."""
    if details is None:
        return None
    return sum(each.token_count or 0 for each in details if each.modality == "AUDIO")
