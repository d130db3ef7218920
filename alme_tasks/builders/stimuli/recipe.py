"""A stimulus build's options. The defaults are the paper's (sections 3.3 and 3.4)."""

from dataclasses import dataclass
from pathlib import Path

from alme_tasks.builders.flips.flip import ASR_ERROR, VALUE_TYPES, VALUES, expanded
from alme_tasks.common.errors import InputError, one_of
from alme_tasks.common.languages import FLIP_TYPES

STEPS = (
    "reading",
    "votes",
    "words",
    "flips",
    "selection",
    "confidence",
    "audio",
    "confirmation",
    "question",
    "checks",
    "review",
    "voicing",
    "balance",
)


@dataclass(frozen=True)
class StimuliRecipe:
    source: Path
    languages: tuple[str, ...] = ()
    flip_types: tuple[str, ...] = ()
    rules: Path | None = None
    audio_root: Path | None = None
    target: int = 1_800
    per_speaker: int = 100
    min_seconds: float = 1.5
    max_seconds: float = 8.0
    min_words: int = 3
    max_words: int = 25
    min_up_votes: int = 2
    max_down_votes: int = 0
    review_model: str | None = None
    tts: str | None = None
    voice: str | None = None
    seed: int = 0
    channel: int | None = None
    speaker: str | None = None
    asr: str | None = None
    min_confidence: float = 0.8
    balanced: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "flip_types", expanded(self.flip_types))
        if self.rules is None:  # Otherwise they are checked against the user's own types.
            for flip_type in self.flip_types:
                one_of("--flip-types", flip_type, (*FLIP_TYPES, VALUES, *VALUE_TYPES, ASR_ERROR))
        if not self.min_seconds <= self.max_seconds:
            raise InputError("--min-seconds is above --max-seconds. Change one of them.")
        if not 0 <= self.min_confidence <= 1:
            raise InputError("--min-confidence is a share. Set it from 0 to 1, such as 0.8.")
        if self.min_words > self.max_words:
            raise InputError("--min-words is above --max-words. Change one of them.")
