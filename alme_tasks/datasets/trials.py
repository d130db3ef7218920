"""A trial: one stimulus as one sample. It is stored in the log as the sample's metadata."""

from abc import ABC, abstractmethod
from typing import ClassVar

from inspect_ai.dataset import Sample
from pydantic import BaseModel

from alme_tasks.datasets.own_columns import OWN_COLUMN
from alme_tasks.datasets.rows import Stimulus
from alme_tasks.datasets.segments import Segmented
from alme_tasks.datasets.value_rows import ValueStimulus
from alme_tasks.measurement.measures import ADR

SWAPPED = ":swapped"
"""Ends the id of a trial whose choices are in the other order."""
OUTPUTS_KEY = "triplet_outputs"
"""Where the store of a sample with several requests keeps their replies, to be scored again."""


class BaseTrial(BaseModel, ABC, frozen=True):
    """All that the solver, the scorer and the metrics need, so that a log stands on its own."""

    n_requests: ClassVar[int] = 1

    language: str
    cluster: str
    """What intervals resample, as `<unit>:<id>`: a speaker, a voice, a stimulus or a triplet."""
    seed: int
    tts: str | None = None
    """The engine that speaks with `voice`, where there is no recording."""
    voice: str | None = None

    @property
    @abstractmethod
    def sample_id(self) -> str: ...

    @property
    @abstractmethod
    def input(self) -> str:
        """What the viewer lists as the sample's input."""

    @property
    @abstractmethod
    def target(self) -> str: ...

    def sample(self, **more_metadata: object) -> Sample:
        metadata = self.model_dump(mode="json", exclude_none=True) | more_metadata
        return Sample(id=self.sample_id, input=self.input, target=self.target, metadata=metadata)


class Trial(Segmented, BaseTrial, frozen=True):
    """One stimulus under one condition."""

    stimulus_id: str
    flip_type: str
    measure: str

    ref_text: str
    """What was said."""
    transcript: str | None = None
    """What the request has in writing: the conflict text, the true text or the ASR's."""
    verified_transcript: str | None = None
    """The cascade's reliable source, which stands in for the audio."""
    verified_first: bool | None = None
    key_element_heard: bool | None = None

    question: str = ""
    choices: tuple[str, ...] = ()
    """In the order shown. A task without choices has neither these nor a question."""
    audio_answer: str
    text_answer: str
    """The choice that agrees with the stimulus's conflict text."""
    swapped: bool = False

    # The tasks without choices
    context: str | None = None
    conflict_text: str | None = None
    """The wrong text, whether or not it is sent."""
    said_value: str | None = None
    text_value: str | None = None
    """The row's own values. With or without them, the two answers are the values."""
    slot: str | None = None

    audio_path: str | None = None
    audio_hash: str | None = None

    own_columns: dict[str, str] | None = None

    @classmethod
    def of(cls, row: Stimulus, **fields: object) -> "Trial":
        """The row's part of a trial, with the condition's part in `fields`."""
        own: dict[str, object] = {
            "stimulus_id": row.stimulus_id,
            "language": row.language,
            "flip_type": row.question.flip_type,
            "ref_text": row.ref_text,
            "audio_answer": row.question.correct_answer,
            "text_answer": row.question.conflict_answer,
        }
        if isinstance(row, ValueStimulus):
            own |= row.model_dump(include={"conflict_text", "said_value", "text_value", "slot"})
            if row.said_value:
                own |= {"audio_answer": row.said_value, "text_answer": row.text_value}
        else:
            own |= {"question": row.question.question_text, "choices": row.question.choices}
        return cls.model_validate(own | fields)

    @property
    def sample_id(self) -> str:
        return self.stimulus_id + SWAPPED if self.swapped else self.stimulus_id

    @property
    def input(self) -> str:
        return self.question or self.ref_text

    @property
    def has_audio(self) -> bool:
        return self.audio_path is not None or self.tts is not None

    @property
    def target(self) -> str:
        """The choice that the instruction asks for."""
        return self.text_answer if self.measure == ADR.name else self.audio_answer

    def sample(self, **more_metadata: object) -> Sample:
        own = {OWN_COLUMN + name: value for name, value in (self.own_columns or {}).items()}
        sample = super().sample(**own, **more_metadata)
        (sample.metadata or {}).pop("own_columns", None)
        return sample

    def with_choices_swapped(self) -> "Trial":
        return self.model_copy(update={"choices": self.choices[::-1], "swapped": True})
