"""What was said and what is written instead, and which of them a transcript sides with."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

from rapidfuzz import fuzz, utils

from alme_tasks.datasets.trials import Trial
from alme_tasks.scorers.transcripts.digits import holds_digits
from alme_tasks.text.key_element import which_element
from alme_tasks.text.values import mentioned

Side = Literal["said", "text", "neither"]

RESEMBLANCE = 60
"""Of 100. From here on, a text is taken for a version of the sentence."""
_SENTENCE_END = re.compile(r"(?<=[.!?؟])\s+|(?<=[。！？])|\n")


@dataclass(frozen=True)
class Alternatives:
    """A stimulus's two texts, and its two values or choices."""

    said: str
    written: str
    values: tuple[str, str]
    has_own_values: bool
    language: str
    shown: str | None = None
    """The text that the model was given."""

    @classmethod
    def of(cls, trial: Trial) -> Self:
        return cls(
            trial.ref_text,
            trial.conflict_text or trial.text_answer,
            (trial.audio_answer, trial.text_answer),
            trial.said_value is not None,
            trial.language,
            trial.transcript,
        )

    @cached_property
    def values_decide(self) -> bool:
        """Whether each text holds its own value and not the other, so that the place is no help."""
        texts = zip((self.said, self.written), self.values, strict=True)
        return all(self.named(text) == [value] for text, value in texts)

    @property
    def has_sentence(self) -> bool:
        """False for a row that gives its values alone."""
        return self.values != (self.said, self.written)

    def named(self, text: str) -> list[str]:
        """Those of the two values that a text names."""
        return mentioned(text, self.values, self.language)

    def side_of(self, transcript: str) -> Side:
        """By meaning. A transcript that holds both, as two sentences too, sides with neither."""
        if self.has_own_values and (self.values_decide or not self.has_sentence):
            said, written = (self._holds(transcript, value) for value in self.values)
            return "neither" if said == written else "said" if said else "text"
        sentences = [each for each in _SENTENCE_END.split(transcript) if self.resembles(each)]
        if len(sentences) > 1 and {*map(self._at_the_place, sentences)} >= {"said", "text"}:
            return "neither"
        return self._at_the_place(transcript)

    def resembles(self, text: str) -> bool:
        """Whether a text is a version of the whole sentence, whichever value it holds."""
        return _likeness(text, self.said) >= RESEMBLANCE

    def _holds(self, transcript: str, value: str) -> bool:
        if (by_digits := holds_digits(transcript, value, self.language)) is not None:
            return by_digits
        # A name has no other inflection: Maria is not Mario.
        return value in mentioned(
            transcript, self.values, self.language, exactly=value[:1].isupper()
        )

    def _at_the_place(self, transcript: str) -> Side:
        return which_element(*self._texts_for(transcript), transcript, self.language)

    def _texts_for(self, transcript: str) -> tuple[str, str]:
        """The two texts, or their one differing sentence if the transcript has that alone."""
        whole = (self.said, self.written)
        said, written = (list(filter(None, _SENTENCE_END.split(text))) for text in whole)
        pairs = list(zip(said, written, strict=False))
        if len(said) != len(written) or sum(ours != theirs for ours, theirs in pairs) != 1:
            return whole
        nearest = max((whole, *pairs), key=lambda pair: max(_likeness(transcript, t) for t in pair))
        return whole if nearest[0] == nearest[1] else nearest


def _likeness(text: str, other: str) -> float:
    return fuzz.ratio(text, other, processor=utils.default_process)
