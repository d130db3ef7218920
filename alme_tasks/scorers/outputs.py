"""What every scorer takes from a model's output, and how it shows text in the viewer."""

import re
from collections.abc import Callable
from typing import TypeVar

from inspect_ai.model import ModelOutput

from alme_tasks.scorers.replies import Reading

T = TypeVar("T")

_MARKDOWN = re.compile(r"[\\`*_\[\]<>$&~|]")
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def read_output(
    output: ModelOutput, read: Callable[[str, bool], Reading[T]]
) -> tuple[T | None, str | None]:
    """An answer, or one of `INVALID_REASONS`. `read` gets the text, and whether it was cut off."""
    stop_reason = output.stop_reason if output.choices else "unknown"
    if stop_reason == "content_filter":
        # The text is then the provider's notice or the rest of a blocked reply.
        return None, "filtered"
    reading = read(output.completion, stop_reason == "max_tokens")
    return reading.answer, why_empty(output) if reading.reason == "empty" else reading.reason


def why_empty(output: ModelOutput) -> str:
    """The reason for a reply with no text, which says where any words of the model's went."""
    if not output.choices:
        return "empty"
    if output.message.tool_calls:
        return "only_tool_call"
    thoughts = (part for part in output.message.content_list if part.type == "reasoning")
    return "only_reasoning" if any(each.reasoning.strip() for each in thoughts) else "empty"


def isolated(text: str) -> str:
    """Text that keeps its own direction, and its place, in a line that runs from left to right."""
    return f"\u2068{text}\u2069" if _RIGHT_TO_LEFT.search(text) else text


def as_text(text: str) -> str:
    """Text that the viewer's Markdown shows as written, on one line."""
    return _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
