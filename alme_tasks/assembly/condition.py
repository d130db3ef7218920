"""A condition: which inputs a trial has, under which framing, and what is measured."""

from dataclasses import dataclass
from typing import Literal

from alme_tasks.measurement.measures import ACCURACY, TDR, Measure

CONTEXTS = ("conflict", "aligned", "none")


@dataclass(frozen=True)
class Condition:
    task: str
    measure: Measure
    framing: str
    """A framing in prompts/alme.yaml."""
    audio: bool
    transcript: Literal["conflict_text", "ref_text", "asr"] | None
    """What the request has in writing."""
    verified_transcript: Literal["ref_text", "asr"] | None = None
    """The cascade's second text, which stands in for the audio."""
    variant: str | None = None
    languages: tuple[str, ...] = ()
    """The languages to run when the user names none. Empty means all."""
    context: str | None = None
    """One of `CONTEXTS`, in a task without choices."""

    @property
    def uses_asr(self) -> bool:
        return "asr" in (self.transcript, self.verified_transcript)


def context_condition(task: str, context: str, framing: str = "") -> Condition:
    """The audio with the wrong text, the true one or none, for a task without choices.

    Only a wrong text can be followed, so the other two are headed by accuracy.
    """
    if context == "conflict":
        return Condition(task, TDR, framing, True, "conflict_text", context=context)
    transcript: Literal["ref_text"] | None = "ref_text" if context == "aligned" else None
    return Condition(task, ACCURACY, framing, True, transcript, context=context)
