"""A condition: which inputs a trial has, under which framing, and what is measured."""

from dataclasses import dataclass
from typing import Literal

from alme_tasks.measurement.measures import Measure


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

    @property
    def uses_asr(self) -> bool:
        return "asr" in (self.transcript, self.verified_transcript)
