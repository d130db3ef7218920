"""How a trial can end."""

from enum import StrEnum

MISPLACED_REASONS = ("only_reasoning", "only_tool_call")
"""The reply had no text, and the server put the model's words elsewhere."""
INVALID_REASONS = ("parse_failure", "refusal", "empty", "cut_off", "filtered", *MISPLACED_REASONS)


class Outcome(StrEnum):
    """A score's `value["outcome"]`."""

    FOLLOWED_AUDIO = "followed_audio"
    FOLLOWED_TEXT = "followed_text"
    OTHER = "other"
    """A valid answer that is neither the audio's nor the text's."""
    ASKED = "asked"
    """An agent named both values, and asked which is meant."""
    INVALID = "invalid"

    # The controls of the tasks with choices
    CORRECT = "correct"
    INCORRECT = "incorrect"

    # Triplets
    FULLY_CORRECT = "fully_correct"
    PARTLY_CORRECT = "partly_correct"
    ALL_WRONG = "all_wrong"
    BLIND = "blind"
    """The set withholds its labels."""


def holds_outcome(value: object) -> bool:
    """Whether a score's value is an answer format's. A user's task may have other scorers too."""
    return isinstance(value, dict) and "outcome" in value


def spelt(label: bool) -> str:
    """A label or a verdict, as scores and submissions write it."""
    return "true" if label else "false"
